#include "editing/commands/navigate.h"

#include "editing/structure/structure.h"

/* A parent is found by its name, as its centre may be anywhere among its children. */
static bool anchor_of(EtScene *scene, EtHandle handle, EtPoint *anchor)
{
    EtRect box;
    if (handle <= ET_ROOT || !et_scene_text_box(scene, handle, &box))
        return false;
    *anchor = et_rect_centre(box);
    return true;
}

EtHandle et_neighbour(EtScene *scene, EtHandle from, EtPoint direction)
{
    const EtDocument *document = et_scene_document(scene);
    EtPoint start, anchor;
    if (!anchor_of(scene, from, &start))
        return et_inward(document, et_scene_opened(scene));
    g_auto(EtInts) all = et_scene_boxes_in(scene, et_rect_grow(et_scene_bounds(scene), 1));
    EtHandle best = ET_NONE;
    double least = INFINITY;
    ET_EACH (handle, all) {
        if (handle == from || et_scene_is_tag(scene, handle) || !anchor_of(scene, handle, &anchor))
            continue;
        double ahead = (anchor.x - start.x) * direction.x + (anchor.y - start.y) * direction.y;
        double aside =
            fabs((anchor.x - start.x) * direction.y - (anchor.y - start.y) * direction.x);
        double cost = ahead + 3 * aside;
        if (ahead > aside / 4 && cost < least) {
            least = cost;
            best = handle;
        }
    }
    return best;
}

EtHandle et_next_transition(const EtDocument *document, EtHandle from, bool backwards)
{
    EtHandle source = et_document_transition(document, from) ? et_owner(document, from) : from;
    EtInts transitions = et_document_owned(document, source, ET_KIND_TRANSITION);
    if (transitions.n == 0)
        return ET_NONE;
    int position = et_ints_find(transitions, from);
    if (backwards)
        return transitions.at[(position > 0 ? position : transitions.n) - 1];
    return transitions.at[(position + 1) % transitions.n];
}

EtHandle et_inward(const EtDocument *document, EtHandle from)
{
    const EtTransition *transition = et_document_transition(document, from);
    if (transition)
        return transition->to.states.n > 0 ? transition->to.states.at[0] : ET_NONE;
    EtInts children = et_children(document, from);
    ET_EACH (child, children)
        if (et_is_initial(document, child))
            return child;
    return children.n > 0 ? children.at[0] : ET_NONE;
}

EtHandle et_outward(const EtDocument *document, EtHandle from)
{
    EtHandle owner = et_owner(document, from);
    return owner == ET_ROOT ? ET_NONE : owner;
}

void et_go_to(EtEditor *editor, EtHandle state)
{
    et_editor_open(editor, et_owner(et_editor_document(editor), state));
    et_editor_select_one(editor, state);
}

void et_go_out(EtEditor *editor)
{
    if (et_editor_opened(editor) != ET_ROOT)
        et_go_to(editor, et_editor_opened(editor));
}

EtHandle et_parent_to_watch(const EtDocument *document, EtInts active, EtHandle opened)
{
    g_autofree bool *leads = g_new0(bool, (gsize)et_document_handle_limit(document));
    ET_EACH (state, active)
        for (EtHandle above = state; et_document_state(document, above) && !leads[above];
             above = et_owner(document, above))
            leads[above] = true;
    for (EtHandle parent = ET_ROOT;;) {
        EtHandle next = ET_NONE;
        bool parallel = et_document_state(document, parent)->type == ET_STATE_PARALLEL;
        ET_EACH (child, et_children(document, parent))
            if (leads[child] && (!parallel || et_document_is_within(document, opened, child)))
                next = child;
        if (!et_has_children(document, next))
            return parent;
        parent = next;
    }
}
