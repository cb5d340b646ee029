#include "model/document.h"

#include "model/fields.h"

#include <glib/gi18n-lib.h>

/* One kind's records grouped by owner: those of owner h lie from start[h] to start[h + 1]. */
typedef struct {
    int *start;
    int *handles;
} OwnerIndex;

struct EtDocument {
    GPtrArray *records; /* by handle; NULL where one was removed */
    EtInts order[ET_N_KINDS];
    OwnerIndex *indexes; /* one for each kind, each built when first asked for */
};

static EtDocument *document_alloc(guint size)
{
    EtDocument *document = g_new0(EtDocument, 1);
    document->records = g_ptr_array_new_full(size, (GDestroyNotify)et_record_unref);
    document->indexes = g_new0(OwnerIndex, ET_N_KINDS);
    return document;
}

static void forget_index(EtDocument *document, EtKind kind)
{
    g_clear_pointer(&document->indexes[kind].start, g_free);
    g_clear_pointer(&document->indexes[kind].handles, g_free);
}

EtDocument *et_document_new(const char *name)
{
    EtDocument *document = document_alloc(0);
    g_ptr_array_add(document->records, NULL);
    EtMachine *machine = et_document_add(document, ET_KIND_MACHINE, ET_NONE);
    machine->state.name = g_strdup(name);
    return document;
}

EtDocument *et_document_snapshot(const EtDocument *document)
{
    EtDocument *copy = document_alloc(document->records->len);
    for (guint i = 0; i < document->records->len; i++)
        g_ptr_array_add(copy->records, et_record_ref(document->records->pdata[i]));
    for (int kind = 0; kind < ET_N_KINDS; kind++)
        copy->order[kind] = et_ints_copy(document->order[kind]);
    return copy;
}

void et_document_free(EtDocument *document)
{
    if (!document)
        return;
    for (EtKind kind = 0; kind < ET_N_KINDS; kind++) {
        forget_index(document, kind);
        et_ints_clear(&document->order[kind]);
    }
    g_ptr_array_unref(document->records);
    g_free(document->indexes);
    g_free(document);
}

bool et_document_equal(const EtDocument *a, const EtDocument *b)
{
    for (int kind = 0; kind < ET_N_KINDS; kind++) {
        if (!et_ints_equal(a->order[kind], b->order[kind]))
            return false;
        ET_EACH (handle, a->order[kind])
            if (!et_record_equal(et_document_get(a, handle), et_document_get(b, handle)))
                return false;
    }
    return true;
}

const EtTraits *et_traits(const EtDocument *document)
{
    static const EtTraits traits[] = {
        [ET_STATECHART] = {.nests = true, .has_code = true},
        [ET_AUTOMATON] = {.reads_words = true, .is_nondeterministic = true},
    };
    return &traits[et_document_machine(document)->kind];
}

int et_document_handle_limit(const EtDocument *document)
{
    return (int)document->records->len;
}

const EtRecord *et_document_get(const EtDocument *document, EtHandle handle)
{
    return (guint)handle < document->records->len ? document->records->pdata[handle] : NULL;
}

static gconstpointer get_of_kinds(const EtDocument *document, EtHandle handle, EtKind first,
                                  EtKind last)
{
    const EtRecord *record = et_document_get(document, handle);
    return record && record->kind >= first && record->kind <= last ? record : NULL;
}

const EtMachine *et_document_machine(const EtDocument *document)
{
    return document->records->pdata[ET_ROOT];
}

const EtState *et_document_state(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_MACHINE, ET_KIND_STATE);
}

const EtTransition *et_document_transition(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_TRANSITION, ET_KIND_TRANSITION);
}

const EtDeclaration *et_document_declaration(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_VARIABLE, ET_KIND_EVENT);
}

const EtScenario *et_document_scenario(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_SCENARIO, ET_KIND_SCENARIO);
}

const EtProperty *et_document_property(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_PROPERTY, ET_KIND_PROPERTY);
}

const EtNote *et_document_note(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_NOTE, ET_KIND_NOTE);
}

const EtExport *et_document_export(const EtDocument *document, EtHandle handle)
{
    return get_of_kinds(document, handle, ET_KIND_EXPORT, ET_KIND_EXPORT);
}

EtInts et_document_all(const EtDocument *document, EtKind kind)
{
    return document->order[kind];
}

EtHandle et_owner(const EtDocument *document, EtHandle handle)
{
    const EtRecord *record = et_document_get(document, handle);
    return record ? record->owner : ET_NONE;
}

/* start[0] holds how many owners the index covers, as states may be added after it is built. */
static OwnerIndex build_index(const EtDocument *document, EtKind kind)
{
    int limit = et_document_handle_limit(document);
    OwnerIndex index = {g_new0(int, (gsize)limit + 2),
                        g_new(int, (gsize)document->order[kind].n + 1)};
    ET_EACH (handle, document->order[kind])
        index.start[et_owner(document, handle) + 2]++;
    for (int i = 2; i < limit + 2; i++)
        index.start[i] += index.start[i - 1];
    ET_EACH (handle, document->order[kind])
        index.handles[index.start[et_owner(document, handle) + 1]++] = handle;
    index.start[0] = limit;
    return index;
}

EtInts et_document_owned(const EtDocument *document, EtHandle owner, EtKind kind)
{
    OwnerIndex *index = &document->indexes[kind];
    if (!index->start)
        *index = build_index(document, kind);
    if (owner <= ET_NONE || owner >= index->start[0])
        return (EtInts){0};
    return (EtInts){index->handles + index->start[owner],
                    index->start[owner + 1] - index->start[owner]};
}

EtInts et_children(const EtDocument *document, EtHandle state)
{
    return et_document_owned(document, state, ET_KIND_STATE);
}

int et_depth(const EtDocument *document, EtHandle state)
{
    return state > ET_ROOT ? 1 + et_depth(document, et_owner(document, state)) : 0;
}

bool et_has_children(const EtDocument *document, EtHandle state)
{
    return et_children(document, state).n > 0;
}

EtHandle et_document_find(const EtDocument *document, EtKind kind, const char *name)
{
    ET_EACH (handle, document->order[kind])
        if (g_strcmp0(*et_record_name(et_document_get(document, handle)), name) == 0)
            return handle;
    return ET_NONE;
}

EtHandle et_find_named(const EtDocument *document, const char *name)
{
    EtHandle handle = ET_NONE;
    for (EtKind kind = ET_KIND_VARIABLE; kind <= ET_KIND_ACTION && !handle; kind++)
        handle = et_document_find(document, kind, name);
    return handle;
}

bool et_document_is_within(const EtDocument *document, EtHandle handle, EtHandle ancestor)
{
    while (handle != ET_NONE && handle != ancestor)
        handle = et_owner(document, handle);
    return handle != ET_NONE;
}

bool et_leads_inside(const EtDocument *document, const EtTransition *transition, EtHandle state)
{
    ET_EACH (target, transition->to.states)
        if (target == state || !et_document_is_within(document, target, state))
            return false;
    return transition->to.states.n > 0;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static char *describe_transition(const EtDocument *document, const EtTransition *transition)
{
    const EtState *source = et_document_state(document, transition->record.owner);
    const char *from = or_empty(source ? source->id : transition->missing_source);
    const char *to = transition->to.missing ? transition->to.missing[0] : NULL;
    if (transition->to.states.n > 0)
        to = et_document_state(document, transition->to.states.at[0])->id;
    if (to)
        return g_strdup_printf(_("transition “%s” → “%s”"), from, to);
    return g_strdup_printf(_("transition from “%s”"), from);
}

char *et_document_describe(const EtDocument *document, EtHandle handle)
{
    static const char *const wordings[ET_N_KINDS] = {
        [ET_KIND_MACHINE] = N_("machine"),        [ET_KIND_STATE] = N_("state “%s”"),
        [ET_KIND_VARIABLE] = N_("variable “%s”"), [ET_KIND_CONDITION] = N_("condition “%s”"),
        [ET_KIND_ACTION] = N_("action “%s”"),     [ET_KIND_EVENT] = N_("event “%s”"),
        [ET_KIND_SCENARIO] = N_("scenario “%s”"), [ET_KIND_NOTE] = N_("note"),
        [ET_KIND_EXPORT] = N_("export to “%s”"),  [ET_KIND_PROPERTY] = N_("property “%s”"),
    };
    const EtRecord *record = et_document_get(document, handle);
    if (record->kind == ET_KIND_TRANSITION)
        return describe_transition(document, (const EtTransition *)record);
    const char *name = or_empty(*et_record_name(record));
    if (record->kind == ET_KIND_PROPERTY && !*name)
        name = or_empty(((const EtProperty *)record)->never);
    GString *text = g_string_new(_(wordings[record->kind]));
    g_string_replace(text, "%s", name, 1);
    return g_string_free(text, FALSE);
}

static gpointer adopt(EtDocument *document, EtRecord *record, EtHandle owner)
{
    record->handle = et_document_handle_limit(document);
    record->owner = owner;
    g_ptr_array_add(document->records, record);
    et_ints_add(&document->order[record->kind], record->handle);
    forget_index(document, record->kind);
    return record;
}

gpointer et_document_add(EtDocument *document, EtKind kind, EtHandle owner)
{
    return adopt(document, et_record_new(kind), owner);
}

gpointer et_document_add_copy(EtDocument *document, const EtRecord *record, EtHandle owner)
{
    EtRecord *copy = et_record_copy(record);
    copy->line = 0;
    g_clear_pointer(&copy->field_lines, g_free);
    return adopt(document, copy, owner);
}

gpointer et_document_edit(EtDocument *document, EtHandle handle)
{
    g_assert(et_document_get(document, handle));
    EtRecord *record = document->records->pdata[handle];
    if (!g_atomic_ref_count_compare(&record->refs, 1)) {
        document->records->pdata[handle] = et_record_copy(record);
        et_record_unref(record);
    }
    return document->records->pdata[handle];
}

void et_document_set_owner(EtDocument *document, EtHandle handle, EtHandle owner)
{
    g_return_if_fail(!et_document_is_within(document, owner, handle));
    EtRecord *record = et_document_edit(document, handle);
    record->owner = owner;
    if (record->kind == ET_KIND_TRANSITION)
        g_clear_pointer(&((EtTransition *)record)->missing_source, g_free);
    forget_index(document, record->kind);
}

void et_document_reorder(EtDocument *document, EtHandle handle, EtHandle before)
{
    if (handle == before)
        return;
    EtKind kind = et_document_get(document, handle)->kind;
    EtInts *order = &document->order[kind];
    et_ints_remove_at(order, et_ints_find(*order, handle));
    int position = et_ints_find(*order, before);
    et_ints_insert(order, position < 0 ? order->n : position, handle);
    forget_index(document, kind);
}

static bool any_doomed(EtInts handles, const bool *doomed)
{
    ET_EACH (handle, handles)
        if (doomed[handle])
            return true;
    return false;
}

static void drop_doomed(EtInts *handles, const bool *doomed)
{
    int kept = 0;
    ET_EACH (handle, *handles)
        if (!doomed[handle])
            handles->at[kept++] = handle;
    handles->n = kept;
}

static void drop_references(EtDocument *document, EtHandle handle, bool *doomed)
{
    const EtState *state = et_document_state(document, handle);
    const EtTransition *transition = et_document_transition(document, handle);
    if (state && any_doomed(state->initial.states, doomed)) {
        EtState *edited = et_document_edit(document, handle);
        drop_doomed(&edited->initial.states, doomed);
    } else if (transition && any_doomed(transition->to.states, doomed)) {
        EtTransition *edited = et_document_edit(document, handle);
        drop_doomed(&edited->to.states, doomed);
        doomed[handle] = edited->to.states.n == 0;
    }
}

void et_document_remove(EtDocument *document, EtInts handles)
{
    int limit = et_document_handle_limit(document);
    g_autofree bool *doomed = g_new0(bool, (gsize)limit);
    ET_EACH (handle, handles)
        if (handle > ET_ROOT && handle < limit)
            doomed[handle] = true;
    for (EtHandle handle = ET_ROOT; handle < limit; handle++)
        for (EtHandle above = handle; above != ET_NONE && !doomed[handle];
             above = et_owner(document, above))
            doomed[handle] = doomed[above];
    for (EtHandle handle = ET_ROOT; handle < limit; handle++) {
        if (!doomed[handle])
            drop_references(document, handle, doomed);
        if (doomed[handle])
            et_record_unref(g_steal_pointer(&document->records->pdata[handle]));
    }
    for (EtKind kind = 0; kind < ET_N_KINDS; kind++) {
        drop_doomed(&document->order[kind], doomed);
        forget_index(document, kind);
    }
}

void et_document_remove_one(EtDocument *document, EtHandle handle)
{
    et_document_remove(document, (EtInts){&handle, 1});
}

EtState *et_document_add_state(EtDocument *document, EtHandle parent, const char *id)
{
    EtState *state = et_document_add(document, ET_KIND_STATE, parent);
    state->id = g_strdup(id);
    return state;
}

EtTransition *et_document_add_transition(EtDocument *document, EtHandle from, EtHandle to,
                                         const char *label)
{
    EtTransition *transition = et_document_add(document, ET_KIND_TRANSITION, from);
    et_targets_set(&transition->to, to);
    if (label)
        et_transition_set_label(transition, label);
    return transition;
}

EtDeclaration *et_document_declare(EtDocument *document, EtKind kind, const char *name,
                                   const EtType *type)
{
    EtDeclaration *declaration = et_document_add(document, kind, ET_ROOT);
    declaration->name = g_strdup(name);
    if (declaration->type)
        declaration->type = type;
    return declaration;
}
