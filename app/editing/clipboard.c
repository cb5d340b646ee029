#include "editing/clipboard.h"

#include "base/arrays.h"
#include "base/text.h"
#include "diagram/arrange.h"
#include "editing/names/rename.h"
#include "editing/names/uses.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Records on their way from one document to another. */
typedef struct {
    const EtDocument *from;
    EtDocument *to;
    EtHandle *map;       /* by handle in `from`; ET_NONE for what stays behind */
    bool takes_outgoing; /* transitions to states that stay behind go too, without those targets */
} Transfer;

static gpointer transfer_record(Transfer *transfer, EtHandle handle, EtHandle owner)
{
    EtRecord *copy =
        et_document_add_copy(transfer->to, et_document_get(transfer->from, handle), owner);
    transfer->map[handle] = copy->handle;
    return copy;
}

static void transfer_tree(Transfer *transfer, EtHandle handle, EtHandle parent)
{
    transfer_record(transfer, handle, parent);
    ET_EACH (variable, et_document_owned(transfer->from, handle, ET_KIND_VARIABLE))
        transfer_record(transfer, variable, transfer->map[handle]);
    ET_EACH (child, et_children(transfer->from, handle))
        transfer_tree(transfer, child, transfer->map[handle]);
}

static void map_targets(const Transfer *transfer, EtInts *states)
{
    int kept = 0;
    ET_EACH (state, *states)
        if (transfer->map[state] != ET_NONE)
            states->at[kept++] = transfer->map[state];
    states->n = kept;
}

static bool stays_among_copied(const Transfer *transfer, const EtTransition *transition)
{
    bool reaches_one = transition->to.states.n == 0 || transfer->takes_outgoing;
    ET_EACH (target, transition->to.states)
        reaches_one = reaches_one || transfer->map[target] != ET_NONE;
    return reaches_one && transfer->map[transition->record.owner] != ET_NONE;
}

/* Once the states are across, their initial marks and transitions follow. */
static void transfer_links(Transfer *transfer)
{
    ET_EACH (state, et_document_all(transfer->from, ET_KIND_STATE))
        if (transfer->map[state] != ET_NONE)
            map_targets(
                transfer,
                &((EtState *)et_document_edit(transfer->to, transfer->map[state]))->initial.states);
    ET_EACH (handle, et_document_all(transfer->from, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(transfer->from, handle);
        if (!stays_among_copied(transfer, transition))
            continue;
        EtTransition *copy =
            transfer_record(transfer, handle, transfer->map[transition->record.owner]);
        map_targets(transfer, &copy->to.states);
    }
}

static bool is_needed(const Transfer *transfer, GHashTable *names, EtHandle handle)
{
    const EtDeclaration *declared = et_document_declaration(transfer->from, handle);
    return transfer->map[handle] == ET_NONE && declared && declared->name &&
           g_hash_table_contains(names, declared->name);
}

/* Adds the names that a text of the copy uses, or the first value of a variable that it needs. With
 * `door.open` goes `door`, whose declaration would also cover it. */
static void collect_names(const Transfer *transfer, const GArray *uses, GHashTable *names)
{
    ET_EACH_IN (const EtOccurrence, use, uses) {
        if (transfer->map[use->subject] == ET_NONE && !is_needed(transfer, names, use->subject))
            continue;
        g_hash_table_add(names, g_strdup(use->name));
        for (const char *dot = use->name; (dot = strchr(dot, '.')); dot++)
            g_hash_table_add(names, g_strndup(use->name, (gsize)(dot - use->name)));
    }
}

static void copy_needed_declarations(Transfer *transfer)
{
    g_autoptr(GArray) uses = et_uses(transfer->from);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* A variable's first value may name constants, and theirs others. */
    for (guint known = G_MAXUINT; known != g_hash_table_size(names);) {
        known = g_hash_table_size(names);
        collect_names(transfer, uses, names);
    }
    for (EtKind kind = ET_KIND_VARIABLE; kind <= ET_KIND_EVENT; kind++)
        ET_EACH (handle, et_document_all(transfer->from, kind))
            if (is_needed(transfer, names, handle))
                transfer_record(transfer, handle, ET_ROOT);
}

static void put_absolute(EtScene *scene, EtHandle original, EtRecord *copy)
{
    EtRect box = {0};
    if (copy->kind == ET_KIND_STATE) {
        ((EtState *)copy)->x = et_scene_origin(scene, original).x;
        ((EtState *)copy)->y = et_scene_origin(scene, original).y;
    } else if (et_scene_box(scene, original, &box)) {
        ((EtNote *)copy)->x = box.x;
        ((EtNote *)copy)->y = box.y;
    }
}

static EtDocument *copy_of(EtScene *scene, EtInts handles, bool takes_outgoing)
{
    const EtDocument *document = et_scene_document(scene);
    g_auto(EtInts) chosen = et_outermost_boxes(document, handles);
    if (chosen.n == 0)
        return NULL;
    g_autofree EtHandle *map = g_new0(EtHandle, (gsize)et_document_handle_limit(document));
    Transfer transfer = {document, et_document_new(et_document_machine(document)->state.name), map,
                         takes_outgoing};
    ((EtMachine *)et_document_edit(transfer.to, ET_ROOT))->kind =
        et_document_machine(document)->kind;
    ET_EACH (handle, chosen) {
        transfer_tree(&transfer, handle, ET_ROOT);
        put_absolute(scene, handle, et_document_edit(transfer.to, map[handle]));
    }
    transfer_links(&transfer);
    copy_needed_declarations(&transfer);
    return transfer.to;
}

EtDocument *et_copy(EtScene *scene, EtInts handles)
{
    return copy_of(scene, handles, false);
}

static void add_names(GHashTable *names, const EtDocument *document, EtKind first, EtKind last)
{
    for (EtKind kind = first; kind <= last; kind++)
        ET_EACH (handle, et_document_all(document, kind))
            if (*et_record_name(et_document_get(document, handle)))
                g_hash_table_add(names,
                                 g_strdup(*et_record_name(et_document_get(document, handle))));
}

/* The declaration of `document` that can stand for one of the copy's, or ET_NONE. */
static EtHandle like_declaration(const EtDocument *document, EtHandle parent,
                                 const EtDeclaration *wanted)
{
    if (!wanted || wanted->record.owner != ET_ROOT)
        return ET_NONE;
    EtHandle handle = et_document_find(document, wanted->record.kind, wanted->name);
    const EtDeclaration *found = et_document_declaration(document, handle);
    if (!found || wanted->record.kind == ET_KIND_EVENT)
        return handle;
    bool alike = found->type == wanted->type && found->constant == wanted->constant &&
                 et_declaration_n_params(found) == et_declaration_n_params(wanted) &&
                 et_document_is_within(document, parent, found->record.owner);
    for (int i = 0; alike && i < et_declaration_n_params(wanted); i++)
        alike = et_declaration_param(found, i)->type == et_declaration_param(wanted, i)->type;
    return alike ? handle : ET_NONE;
}

static void rename_in_copy(EtDocument *copy, EtHandle handle, const char *name)
{
    bool renamed = !et_document_transition(copy, handle) && et_rename(copy, handle, name, NULL);
    EtRecord *record = et_document_edit(copy, handle);
    if (!renamed)
        et_text_set(et_record_name(record), name);
    if (record->kind == ET_KIND_STATE)
        g_clear_pointer(&((EtState *)record)->symbol, g_free);
    else if (record->kind != ET_KIND_TRANSITION)
        g_clear_pointer(&((EtDeclaration *)record)->symbol, g_free);
}

/* Renames, within the copy, the records of some kinds that share one space of names. */
static void avoid_clashes(const EtDocument *document, EtDocument *copy, EtHandle parent,
                          EtKind first, EtKind last)
{
    g_autoptr(GHashTable) theirs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_names(theirs, document, first, last);
    add_names(taken, document, first, last);
    add_names(taken, copy, first, last);
    for (EtKind kind = first; kind <= last; kind++) {
        ET_EACH (handle, et_document_all(copy, kind)) {
            const char *name = *et_record_name(et_document_get(copy, handle));
            if (!name || !g_hash_table_contains(theirs, name) ||
                like_declaration(document, parent, et_document_declaration(copy, handle)) !=
                    ET_NONE)
                continue;
            char *unique = et_unique_name(taken, name);
            g_hash_table_add(taken, unique);
            rename_in_copy(copy, handle, unique);
        }
    }
}

static bool fits(const EtDocument *document, const EtDocument *copy, EtHandle parent)
{
    ET_EACH (state, et_children(copy, ET_ROOT))
        if (!et_can_hold_states(document, parent) ||
            !et_fits_within(copy, state, document, parent) ||
            (!et_traits(document)->nests && et_has_children(copy, state)))
            return false;
    return true;
}

/* Moves the whole copy so that, once in `parent`, its top left is at the corner. */
static void aim(EtDocument *document, EtDocument *copy, EtInts outermost, EtHandle parent,
                EtPoint corner)
{
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    g_autoptr(EtScene) own = et_pinned_scene(copy);
    EtRect box = {0};
    et_joint_box(own, outermost, &box);
    ET_EACH (handle, outermost) {
        EtPoint origin = et_scene_origin(scene, et_document_note(copy, handle) ? ET_ROOT : parent);
        et_shift(own, copy, (EtInts){&handle, 1},
                 (EtPoint){et_on_grid(corner.x - box.x) - origin.x,
                           et_on_grid(corner.y - box.y) - origin.y});
    }
}

EtInts et_paste(EtDocument *document, EtDocument *copy, EtHandle parent, EtPoint corner,
                EtDiagnostics *problems)
{
    EtInts pasted = {0};
    if (!fits(document, copy, parent)) {
        et_report(problems, ET_ERROR, 0, _("These states cannot be nested here"));
        return pasted;
    }
    g_auto(EtInts) outermost = et_ints_copy(et_children(copy, ET_ROOT));
    ET_EACH (note, et_document_all(copy, ET_KIND_NOTE))
        et_ints_add(&outermost, note);
    avoid_clashes(document, copy, parent, ET_KIND_STATE, ET_KIND_STATE);
    avoid_clashes(document, copy, parent, ET_KIND_TRANSITION, ET_KIND_TRANSITION);
    avoid_clashes(document, copy, parent, ET_KIND_VARIABLE, ET_KIND_ACTION);
    et_expand(document, parent);
    aim(document, copy, outermost, parent, corner);

    g_autofree EtHandle *map = g_new0(EtHandle, (gsize)et_document_handle_limit(copy));
    Transfer transfer = {copy, document, map};
    for (EtKind kind = ET_KIND_VARIABLE; kind <= ET_KIND_EVENT; kind++)
        ET_EACH (handle, et_document_owned(copy, ET_ROOT, kind))
            if (like_declaration(document, parent, et_document_declaration(copy, handle)) ==
                ET_NONE)
                transfer_record(&transfer, handle, ET_ROOT);
    ET_EACH (handle, outermost) {
        transfer_tree(&transfer, handle, et_document_note(copy, handle) ? ET_ROOT : parent);
        et_ints_add(&pasted, map[handle]);
    }
    transfer_links(&transfer);
    et_move_clear(document, pasted, parent);
    return pasted;
}

static EtInts duplicate_transitions(EtDocument *document, EtInts handles)
{
    EtInts copies = {0};
    ET_EACH (handle, handles) {
        if (!et_document_transition(document, handle))
            continue;
        EtTransition *copy = et_document_add_copy(document, et_document_get(document, handle),
                                                  et_owner(document, handle));
        g_clear_pointer(&copy->id, g_free);
        et_transition_reset_route(copy);
        et_ints_add(&copies, copy->record.handle);
    }
    return copies;
}

EtInts et_paste_machine(EtDocument *document, EtDocument *copy, EtHandle parent, EtPoint corner,
                        EtDiagnostics *problems)
{
    bool was_empty = et_document_all(document, ET_KIND_STATE).n == 0;
    EtMachineKind kind = et_document_machine(copy)->kind;
    if (!was_empty && kind != et_document_machine(document)->kind) {
        et_report(
            problems, ET_ERROR, 0,
            _("An automaton and a statechart cannot be joined; paste this into a new machine"));
        return (EtInts){0};
    }
    bool is_placed = true;
    ET_EACH (state, et_document_all(copy, ET_KIND_STATE))
        is_placed &= !isnan(et_document_state(copy, state)->x);
    if (!is_placed)
        et_arrange(copy, (EtInts){0});
    if (was_empty)
        ((EtMachine *)et_document_edit(document, ET_ROOT))->kind = kind;
    EtInts pasted = et_paste(document, copy, parent, corner, problems);
    if (!was_empty)
        return pasted;
    const EtMachine *given = et_document_machine(copy);
    EtMachine *machine = et_document_edit(document, ET_ROOT);
    et_targets_set(&machine->state.initial, ET_NONE);
    ET_EACH (start, given->state.initial.states)
        et_ints_add(&machine->state.initial.states,
                    et_document_find(document, ET_KIND_STATE, et_document_state(copy, start)->id));
    et_text_set(&machine->state.code[ET_ON_INITIAL], given->state.code[ET_ON_INITIAL]);
    machine->clock = given->clock;
    machine->stack_depth = given->stack_depth;
    machine->queue_size = given->queue_size;
    return pasted;
}

static bool is_within_any(const EtDocument *document, EtHandle state, EtInts others)
{
    ET_EACH (other, others)
        if (et_document_is_within(document, state, other))
            return true;
    return false;
}

/* Gives the transitions in a duplicate back their targets outside of what was `chosen`. */
static void lead_out(EtDocument *document, EtInts chosen, EtHandle original, EtHandle duplicate)
{
    g_auto(EtInts) twins = et_ints_copy(et_document_owned(document, duplicate, ET_KIND_TRANSITION));
    ET_EACH (twin, twins) {
        EtHandle model = et_document_owned(document, original, ET_KIND_TRANSITION).at[twin_at];
        ET_EACH (target, et_document_transition(document, model)->to.states) {
            if (is_within_any(document, target, chosen))
                continue;
            EtTransition *transition = et_document_edit(document, twin);
            et_ints_add(&transition->to.states, target);
            et_transition_reset_route(transition);
        }
    }
    ET_EACH (child, et_children(document, duplicate))
        lead_out(document, chosen, et_children(document, original).at[child_at], child);
}

EtInts et_duplicate(EtScene *scene, EtDocument *document, EtInts handles)
{
    g_autoptr(EtDocument) copy = copy_of(scene, handles, true);
    if (!copy)
        return duplicate_transitions(document, handles);
    g_auto(EtInts) chosen = et_outermost_boxes(document, handles);
    EtRect box = {0};
    et_joint_box(scene, chosen, &box);
    EtInts pasted =
        et_paste(document, copy, et_owner(document, chosen.at[0]), et_rect_corner(box), NULL);
    ET_EACH (duplicate, pasted)
        lead_out(document, chosen, chosen.at[duplicate_at], duplicate);
    return pasted;
}
