#include "editing/structure/structure.h"

#include "base/bounds.h"
#include "base/text.h"
#include "diagram/arrange.h"
#include "editing/structure/placement.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    /* The room that a new parent leaves beside and above its children. */
    WRAP_MARGIN = 20,
    WRAP_HEADER = 40,
    /* An empty region has room for the double-click that makes its first state. */
    REGION_WIDTH = 240,
    REGION_HEIGHT = 120,
    REGION_GAP = 20,
};

char *et_unique_id(const EtDocument *document, const char *wanted)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        if (et_document_state(document, handle)->id)
            g_hash_table_add(taken, et_document_state(document, handle)->id);
    return et_unique_name(taken, wanted);
}

char *et_unique_name(GHashTable *taken, const char *wanted)
{
    int length = (int)strlen(wanted), stem = length;
    while (stem > 0 && g_ascii_isdigit(wanted[stem - 1]) && length - stem < 9)
        stem--;
    guint64 number = stem < length ? g_ascii_strtoull(wanted + stem, NULL, 10) : 1;
    char *name = g_strdup(wanted);
    while (g_hash_table_contains(taken, name)) {
        g_free(name);
        name = g_strdup_printf("%.*s%" G_GUINT64_FORMAT, stem, wanted, ++number);
    }
    return name;
}

/* How many levels a state and its descendants take. */
static int height_of(const EtDocument *document, EtHandle state)
{
    int below = 0;
    ET_EACH (child, et_children(document, state)) {
        int height = height_of(document, child);
        below = MAX(below, height);
    }
    return below + 1;
}

bool et_fits_within(const EtDocument *from, EtHandle state, const EtDocument *into, EtHandle parent)
{
    return et_depth(into, parent) + height_of(from, state) < ET_MAX_STATE_DEPTH;
}

bool et_can_hold_states(const EtDocument *document, EtHandle state)
{
    const EtState *record = et_document_state(document, state);
    if (state == ET_ROOT || !record)
        return record != NULL;
    return et_traits(document)->nests && et_depth(document, state) + 1 < ET_MAX_STATE_DEPTH &&
           (record->type == ET_STATE_NORMAL || record->type == ET_STATE_PARALLEL);
}

EtHandle et_new_state(EtDocument *document, EtHandle parent, const char *name)
{
    return et_new_state_near(document, parent, name, ET_NONE, NULL);
}

bool et_can_set_state_type(const EtDocument *document, EtHandle state, EtStateType type)
{
    if (state == ET_ROOT || !et_document_state(document, state))
        return false;
    return type == ET_STATE_NORMAL ||
           (et_traits(document)->nests &&
            (type == ET_STATE_PARALLEL || !et_has_children(document, state)));
}

void et_set_state_type(EtDocument *document, EtHandle state, EtStateType type)
{
    if (!et_can_set_state_type(document, state, type))
        return;
    EtState *record = et_document_edit(document, state);
    record->type = type;
    if (type != ET_STATE_PARALLEL)
        return;
    /* A parallel state has no default, and entry is the nearest moment for that code. */
    et_targets_set(&record->initial, ET_NONE);
    g_autofree char *code = g_steal_pointer(&record->code[ET_ON_INITIAL]);
    if (code)
        et_add_line(&record->code[ET_ON_ENTRY], code);
}

bool et_is_initial(const EtDocument *document, EtHandle state)
{
    const EtState *parent = et_document_state(document, et_owner(document, state));
    if (!parent || parent->type == ET_STATE_PARALLEL)
        return false;
    ET_EACH (marked, parent->initial.states)
        if (et_document_is_within(document, marked, state))
            return true;
    EtInts siblings = et_children(document, parent->record.handle);
    return parent->initial.states.n == 0 && !parent->initial.missing && siblings.n > 0 &&
           siblings.at[0] == state;
}

static void set_initial(EtDocument *document, EtHandle parent, EtHandle state)
{
    EtState *record = et_document_edit(document, parent);
    et_targets_set(&record->initial, state);
}

void et_keep_start(EtDocument *document, EtHandle parent)
{
    EtInts children = et_children(document, parent);
    if (children.n > 0 && et_document_state(document, parent)->initial.states.n == 0 &&
        et_is_initial(document, children.at[0]))
        set_initial(document, parent, children.at[0]);
}

void et_mark_initial(EtDocument *document, EtHandle state)
{
    const EtState *parent = et_document_state(document, et_owner(document, state));
    if (!parent || parent->type == ET_STATE_PARALLEL)
        return;
    if (!et_traits(document)->is_nondeterministic) {
        set_initial(document, parent->record.handle, state);
        return;
    }
    EtInts *marks = &((EtState *)et_document_edit(document, parent->record.handle))->initial.states;
    if (!et_ints_add_once(marks, state) && marks->n > 1)
        et_ints_remove_at(marks, et_ints_find(*marks, state));
}

bool et_can_nest(const EtDocument *document, EtHandle state, EtHandle parent)
{
    return state != ET_ROOT && et_document_state(document, state) &&
           et_can_hold_states(document, parent) &&
           !et_document_is_within(document, parent, state) &&
           et_fits_within(document, state, document, parent);
}

/* The child of `ancestor` that holds the state, or ET_NONE. */
static EtHandle branch_to(const EtDocument *document, EtHandle ancestor, EtHandle state)
{
    while (state != ET_NONE && et_owner(document, state) != ancestor)
        state = et_owner(document, state);
    return state;
}

static void drop_marks_outside(EtDocument *document, EtHandle state)
{
    for (int i = et_document_state(document, state)->initial.states.n - 1; i >= 0; i--)
        if (!et_document_is_within(document,
                                   et_document_state(document, state)->initial.states.at[i], state))
            et_ints_remove_at(&((EtState *)et_document_edit(document, state))->initial.states, i);
}

bool et_reparent(EtDocument *document, EtHandle state, EtHandle parent)
{
    if (!et_can_nest(document, state, parent))
        return false;
    EtHandle old = et_owner(document, state);
    if (old == parent)
        return true;
    bool was_initial =
        et_is_initial(document, state) && et_document_state(document, old)->initial.states.n < 2;
    et_document_set_owner(document, state, parent);
    et_document_reorder(document, state, ET_NONE);
    /* The start follows a state into its sibling, and does not pass to an unrelated one. */
    if (was_initial && et_document_is_within(document, parent, old))
        set_initial(document, old, branch_to(document, old, state));
    for (EtHandle above = old; above != ET_NONE; above = et_owner(document, above))
        drop_marks_outside(document, above);
    if (!et_has_children(document, old))
        ((EtState *)et_document_edit(document, old))->collapsed = false;
    return true;
}

bool et_nest(EtDocument *document, EtHandle state, EtHandle parent)
{
    if (!et_can_nest(document, state, parent))
        return false;
    if (et_owner(document, state) == parent)
        return true;
    et_expand(document, parent);
    et_expand(document, et_owner(document, state));
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    EtRect box = {0};
    et_scene_box(scene, state, &box);
    EtPoint place = {box.x, box.y};
    if (!et_document_is_within(document, state, parent))
        place = et_scene_free_place(scene, parent, ET_NONE,
                                    et_state_title(et_document_state(document, state)), NULL);
    et_reparent(document, state, parent);
    et_scene_move(scene, document, state, place);
    et_move_clear(document, (EtInts){&state, 1}, parent);
    return true;
}

static EtHandle common_parent(const EtDocument *document, EtInts states)
{
    EtHandle parent = et_owner(document, states.at[0]);
    ET_EACH (state, states)
        while (!et_document_is_within(document, state, parent))
            parent = et_owner(document, parent);
    return parent;
}

static EtHandle wrap_as(EtDocument *document, EtInts states, const char *name)
{
    EtHandle parent = common_parent(document, states);
    ET_EACH (state, states)
        if (!et_can_nest(document, state, parent) ||
            et_depth(document, parent) + 1 + height_of(document, state) >= ET_MAX_STATE_DEPTH)
            return ET_NONE;
    ET_EACH (state, states)
        et_expand(document, et_owner(document, state));
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    EtRect box = {0};
    et_joint_box(scene, states, &box);

    g_autofree char *id = et_unique_id(document, name);
    EtState *record = et_document_add_state(document, parent, id);
    EtHandle wrapper = record->record.handle;
    record->x = box.x - WRAP_MARGIN - et_scene_origin(scene, parent).x;
    record->y = box.y - WRAP_HEADER - et_scene_origin(scene, parent).y;
    bool holds_regions =
        et_document_state(document, parent)->type == ET_STATE_PARALLEL && states.n > 1;
    record->type = holds_regions ? ET_STATE_PARALLEL : ET_STATE_NORMAL;

    EtHandle first = branch_to(document, parent, states.at[0]);
    g_auto(EtInts) start = et_ints_copy(et_document_state(document, parent)->initial.states);
    bool all_start_inside = start.n > 0;
    et_document_reorder(document, wrapper, first == states.at[0] ? first : ET_NONE);
    ET_EACH (state, states) {
        EtPoint origin = et_scene_origin(scene, state);
        et_reparent(document, state, wrapper);
        EtState *child = et_document_edit(document, state);
        child->x = origin.x - (box.x - WRAP_MARGIN);
        child->y = origin.y - (box.y - WRAP_HEADER);
    }
    ET_EACH (state, start)
        all_start_inside = all_start_inside && et_document_is_within(document, state, wrapper);
    if (all_start_inside && !holds_regions) {
        set_initial(document, parent, wrapper);
        ((EtState *)et_document_edit(document, wrapper))->initial.states = et_ints_copy(start);
    }
    return wrapper;
}

EtHandle et_wrap(EtDocument *document, EtInts handles)
{
    g_auto(EtInts) states = et_outermost(document, handles, ET_KIND_STATE);
    return states.n > 0 && et_traits(document)->nests ? wrap_as(document, states, _("Group"))
                                                      : ET_NONE;
}

/* The box for another region: after the last, in the way that those so far run, else below it. */
static EtRect next_region_box(EtScene *scene, EtHandle state)
{
    EtInts regions = et_children(et_scene_document(scene), state);
    EtRect first = {0}, last = {0};
    if (regions.n == 0) {
        EtRect inside = et_scene_interior(scene, state);
        return (EtRect){inside.x, inside.y, REGION_WIDTH, REGION_HEIGHT};
    }
    et_scene_box(scene, regions.at[0], &first);
    et_scene_box(scene, regions.at[regions.n - 1], &last);
    if (last.x >= et_rect_right(first))
        return (EtRect){et_rect_right(last) + REGION_GAP, last.y, REGION_WIDTH,
                        et_max(last.height, REGION_HEIGHT)};
    return (EtRect){last.x, et_rect_bottom(last) + REGION_GAP, et_max(last.width, REGION_WIDTH),
                    REGION_HEIGHT};
}

static EtHandle append_region(EtDocument *document, EtHandle state)
{
    et_expand(document, state);
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    g_autofree char *id = et_unique_id(document, _("Region"));
    EtRect box = next_region_box(scene, state);
    EtState *region = et_document_add_state(document, state, id);
    EtHandle handle = region->record.handle;
    region->width = box.width;
    region->height = box.height;
    et_scene_move(scene, document, handle, (EtPoint){box.x, box.y});
    return handle;
}

/* Gives a state that is not parallel yet its first region, which takes over its default. */
static bool make_parallel(EtDocument *document, EtHandle state)
{
    g_auto(EtInts) children = et_ints_copy(et_children(document, state));
    EtHandle region =
        children.n > 0 ? wrap_as(document, children, _("Region")) : append_region(document, state);
    if (region == ET_NONE)
        return false;
    EtState *inner = et_document_edit(document, region), *outer = et_document_edit(document, state);
    inner->width = REGION_WIDTH;
    inner->code[ET_ON_INITIAL] = g_steal_pointer(&outer->code[ET_ON_INITIAL]);
    et_set_state_type(document, state, ET_STATE_PARALLEL);
    return true;
}

EtHandle et_add_region(EtDocument *document, EtHandle state)
{
    if (state == ET_ROOT || !et_can_hold_states(document, state))
        return ET_NONE;
    if (et_document_state(document, state)->type != ET_STATE_PARALLEL &&
        !make_parallel(document, state))
        return ET_NONE;
    return append_region(document, state);
}

void et_expand(EtDocument *document, EtHandle state)
{
    for (; state > ET_ROOT; state = et_owner(document, state))
        if (et_document_state(document, state)->collapsed)
            ((EtState *)et_document_edit(document, state))->collapsed = false;
}

void et_toggle_collapsed(EtDocument *document, EtHandle state)
{
    if (state == ET_ROOT || !et_has_children(document, state))
        return;
    EtState *record = et_document_edit(document, state);
    record->collapsed = !record->collapsed;
}

bool et_shift_order(EtDocument *document, EtHandle handle, int steps)
{
    EtHandle owner = et_owner(document, handle);
    if (owner == ET_NONE)
        return false;
    EtKind kind = et_document_get(document, handle)->kind;
    g_auto(EtInts) peers = et_ints_copy(et_document_owned(document, owner, kind));
    int from = et_ints_find(peers, handle);
    int to = CLAMP(from + CLAMP(steps, -peers.n, peers.n), 0, peers.n - 1);
    if (to == from)
        return false;
    if (kind == ET_KIND_STATE && (from == 0 || to == 0))
        et_keep_start(document, owner);
    et_document_reorder(document, handle, peers.at[to]);
    if (to > from)
        et_document_reorder(document, peers.at[to], handle);
    return true;
}

EtInts et_outermost(const EtDocument *document, EtInts handles, EtKind kind)
{
    g_autofree bool *chosen = g_new0(bool, (gsize)et_document_handle_limit(document));
    ET_EACH (handle, handles)
        if (handle != ET_ROOT && et_document_get(document, handle))
            chosen[handle] = true;
    EtInts outermost = {0};
    ET_EACH (handle, et_document_all(document, kind)) {
        EtHandle above = chosen[handle] ? et_owner(document, handle) : handle;
        while (chosen[handle] && above != ET_NONE && !chosen[above])
            above = et_owner(document, above);
        if (above == ET_NONE)
            et_ints_add(&outermost, handle);
    }
    return outermost;
}

EtInts et_outermost_boxes(const EtDocument *document, EtInts handles)
{
    EtInts boxes = et_outermost(document, handles, ET_KIND_STATE);
    g_auto(EtInts) notes = et_outermost(document, handles, ET_KIND_NOTE);
    ET_EACH (note, notes)
        et_ints_add(&boxes, note);
    return boxes;
}
