#include "editing/structure/placement.h"

#include "diagram/arrange.h"
#include "editing/structure/structure.h"

#include <glib/gi18n-lib.h>

enum {
    CLEARANCE = 30,
    SEARCH_RINGS = 40,
};

double et_on_grid(double value)
{
    /* Adding zero turns -0 into 0, which is how it should be saved. */
    return round(value / ET_GRID) * ET_GRID + 0.0;
}

int et_count_unplaced(const EtDocument *document)
{
    int count = 0;
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, handle);
        count += isnan(state->x) || isnan(state->y);
    }
    return count;
}

EtScene *et_pinned_scene(EtDocument *document)
{
    EtScene *scene = et_scene_new(document);
    et_scene_pin(scene, document);
    return scene;
}

bool et_joint_box(EtScene *scene, EtInts handles, EtRect *box)
{
    bool any = false;
    ET_EACH (handle, handles) {
        EtRect own;
        if (!et_scene_box(scene, handle, &own))
            continue;
        *box = any ? et_rect_union(*box, own) : own;
        any = true;
    }
    return any;
}

bool et_is_open_parent(EtScene *scene, EtHandle state)
{
    const EtDocument *document = et_scene_document(scene);
    if (state == et_scene_opened(scene))
        return true;
    if (!et_can_hold_states(document, state) || et_document_state(document, state)->collapsed)
        return false;
    return et_has_children(document, state) ||
           et_scene_interior(scene, state).height >= ET_STATE_HEIGHT;
}

void et_shift(EtScene *scene, EtDocument *document, EtInts handles, EtPoint offset)
{
    ET_EACH (handle, handles) {
        EtRect box;
        if (et_scene_box(scene, handle, &box))
            et_scene_move(scene, document, handle, (EtPoint){box.x + offset.x, box.y + offset.y});
    }
}

typedef struct {
    EtScene *scene;
    EtHandle parent;
    const bool *moving; /* by handle */
    EtRect box;
} Search;

static bool is_clear(const Search *search, EtPoint offset)
{
    EtRect area = et_rect_grow(search->box, CLEARANCE);
    area.x += offset.x;
    area.y += offset.y;
    g_auto(EtInts) found = et_scene_boxes_in(search->scene, area);
    ET_EACH (handle, found)
        if (!search->moving[handle] &&
            et_document_get(et_scene_document(search->scene), handle)->owner == search->parent)
            return false;
    return true;
}

/* It looks only to the right and below, where a parent grows without its name moving. */
static EtPoint nearest_clear_offset(const Search *search)
{
    EtPoint step = {et_on_grid(et_max(CLEARANCE, search->box.width / 4)),
                    et_on_grid(et_max(CLEARANCE, search->box.height / 4))};
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        for (int i = 0; i <= ring; i++) {
            EtPoint beside = {ring * step.x, i * step.y}, below = {i * step.x, ring * step.y};
            if (is_clear(search, beside))
                return beside;
            if (is_clear(search, below))
                return below;
        }
    }
    double bottom = et_rect_bottom(et_scene_bounds(search->scene));
    return (EtPoint){0, et_on_grid(bottom + CLEARANCE - search->box.y)};
}

void et_move_clear(EtDocument *document, EtInts handles, EtHandle parent)
{
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    g_autofree bool *moving = g_new0(bool, (gsize)et_document_handle_limit(document));
    ET_EACH (handle, handles)
        moving[handle] = true;
    Search search = {scene, parent, moving};
    if (et_joint_box(scene, handles, &search.box))
        et_shift(scene, document, handles, nearest_clear_offset(&search));
}

static bool covers_sibling(EtScene *scene, EtHandle state)
{
    const EtDocument *document = et_scene_document(scene);
    EtRect box;
    if (!et_scene_box(scene, state, &box))
        return false;
    g_auto(EtInts) found = et_scene_boxes_in(scene, et_rect_grow(box, ET_GRID));
    ET_EACH (other, found)
        if (other != state && et_owner(document, other) == et_owner(document, state))
            return true;
    return false;
}

static bool lacks_room_for_label(EtScene *scene, EtHandle handle)
{
    const EtTransition *transition = et_document_transition(et_scene_document(scene), handle);
    EtRect from, to, label;
    if (transition->to.states.n == 0 || !et_scene_box(scene, transition->record.owner, &from) ||
        !et_scene_box(scene, transition->to.states.at[0], &to) || et_rect_overlaps(from, to) ||
        !et_scene_text_box(scene, handle, &label))
        return false;
    EtRect both = et_rect_union(from, to);
    label = et_rect_grow(label, ET_GRID);
    return both.width - from.width - to.width < label.width &&
           both.height - from.height - to.height < label.height;
}

void et_lay_out_if_cramped(EtDocument *document)
{
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    bool cramped = false;
    ET_EACH (state, et_document_all(document, ET_KIND_STATE))
        cramped = cramped || covers_sibling(scene, state);
    ET_EACH (transition, et_document_all(document, ET_KIND_TRANSITION))
        cramped = cramped || lacks_room_for_label(scene, transition);
    if (!cramped)
        return;
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        EtState *state = et_document_edit(document, handle);
        state->x = state->y = state->width = state->height = NAN;
    }
    et_pin(document);
}

void et_pin(EtDocument *document)
{
    if (et_count_unplaced(document) > 0)
        et_scene_free(et_pinned_scene(document));
}

static char *new_id(const EtDocument *document, const char *name)
{
    const char *usual = et_traits(document)->reads_words ? "q0" : _("State");
    return et_unique_id(document, name ? name : usual);
}

EtHandle et_new_loose_state(EtDocument *document, EtHandle parent, const char *id)
{
    EtHandle state = et_document_add_state(document, parent, id)->record.handle;
    /* An automaton has no default: without a mark it starts nowhere. */
    if (et_traits(document)->is_nondeterministic && et_document_all(document, ET_KIND_STATE).n == 1)
        et_targets_set(&((EtState *)et_document_edit(document, ET_ROOT))->initial, state);
    return state;
}

static EtHandle add_at_corner(const EtScene *scene, EtDocument *document, EtHandle parent,
                              const char *id, EtPoint corner)
{
    EtHandle state = et_new_loose_state(document, parent, id);
    et_scene_move(scene, document, state, corner);
    return state;
}

EtHandle et_new_state_near(EtDocument *document, EtHandle parent, const char *name, EtHandle near,
                           const char *label)
{
    et_expand(document, parent);
    g_autoptr(EtScene) scene = et_pinned_scene(document);
    g_autofree char *id = new_id(document, name);
    return add_at_corner(scene, document, parent, id,
                         et_scene_free_place(scene, parent, near, id, label));
}

EtHandle et_new_state_at(EtScene *scene, EtDocument *document, EtHandle parent, EtPoint centre)
{
    g_autofree char *id = new_id(document, NULL);
    EtPoint corner = {et_on_grid(centre.x - ET_STATE_WIDTH / 2.0),
                      et_on_grid(centre.y - ET_STATE_HEIGHT / 2.0)};
    et_scene_pin(scene, document);
    return add_at_corner(scene, document, parent, id, corner);
}

EtHandle et_new_note_at(EtDocument *document, EtPoint corner)
{
    EtNote *note = et_document_add(document, ET_KIND_NOTE, ET_ROOT);
    note->text = g_strdup(_("Note"));
    note->x = et_on_grid(corner.x);
    note->y = et_on_grid(corner.y);
    return note->record.handle;
}
