#include "support/scene-checks.h"

#include "diagram/scene/scene-private.h"

EtHandle state_named(const EtDocument *document, const char *id)
{
    EtHandle handle = et_document_find(document, ET_KIND_STATE, id);
    g_assert_cmpint(handle, !=, ET_NONE);
    return handle;
}

EtHandle nth_transition(const EtDocument *document, int position)
{
    return et_document_all(document, ET_KIND_TRANSITION).at[position];
}

double label_width_of(EtScene *scene, EtHandle transition)
{
    return et_arrow_label(scene->graph, et_arrow(scene->graph, transition))->width;
}

EtRect box_of(EtScene *scene, EtHandle handle)
{
    EtRect box;
    g_assert_true(et_scene_box(scene, handle, &box));
    return box;
}

EtRect text_box_of(EtScene *scene, EtHandle handle)
{
    EtRect box;
    g_assert_true(et_scene_text_box(scene, handle, &box));
    return box;
}

static EtInts all_boxes(EtScene *scene)
{
    return et_scene_boxes_in(scene, et_rect_grow(scene->graph->box_bounds, 1));
}

static EtHandle owner_of(EtScene *scene, EtHandle handle)
{
    return et_document_get(et_scene_document(scene), handle)->owner;
}

void assert_states_nest(EtScene *scene)
{
    g_auto(EtInts) boxes = all_boxes(scene);
    ET_EACH (handle, boxes) {
        EtRect box = box_of(scene, handle);
        g_assert_true(et_rect_encloses(box, text_box_of(scene, handle)));
        EtHandle parent = owner_of(scene, handle);
        if (parent == ET_ROOT)
            continue;
        g_assert_true(et_rect_encloses(box_of(scene, parent), box));
        g_assert_cmpfloat(box.y, >, et_rect_bottom(text_box_of(scene, parent)));
    }
}

void assert_boxes_apart(EtScene *scene)
{
    g_auto(EtInts) boxes = all_boxes(scene);
    ET_EACH (handle, boxes) {
        g_auto(EtInts) others = et_scene_boxes_in(scene, box_of(scene, handle));
        ET_EACH (other, others)
            if (other != handle && owner_of(scene, other) == owner_of(scene, handle))
                g_error("%s overlaps %s", et_document_describe(et_scene_document(scene), handle),
                        et_document_describe(et_scene_document(scene), other));
    }
}

static bool is_on_outline(EtScene *scene, EtHandle state, EtPoint point)
{
    EtOutline outline = et_box(scene->graph, et_scene_shown_as(scene, state))->outline;
    return fabs(et_outline_distance(outline, point)) < 0.5;
}

static bool ends_on_a_target(EtScene *scene, const EtTransition *transition, EtPolyline path)
{
    ET_EACH (target, transition->to.states)
        if (is_on_outline(scene, target, path.at[path.n - 1]))
            return true;
    return false;
}

void assert_arrows_attach(EtScene *scene)
{
    const EtDocument *document = et_scene_document(scene);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(document, handle);
        for (int i = 0; transition->to.states.n > 0 && i < et_scene_n_branches(scene, handle);
             i++) {
            EtPolyline path = et_scene_branch(scene, handle, i);
            g_assert_true(i > 0 || is_on_outline(scene, transition->record.owner, path.at[0]));
            g_assert_true(ends_on_a_target(scene, transition, path));
        }
    }
}

static bool concerns(const EtDocument *document, const EtTransition *transition, EtHandle state)
{
    ET_EACH (target, transition->to.states)
        if (et_document_is_within(document, target, state))
            return true;
    return et_document_is_within(document, transition->record.owner, state);
}

static bool runs_through(EtScene *scene, EtHandle transition, EtRect box)
{
    for (int i = 0; i < et_scene_n_branches(scene, transition); i++)
        if (et_path_meets(et_scene_branch(scene, transition, i), box))
            return true;
    return false;
}

int count_blocked_arrows(EtScene *scene)
{
    const EtDocument *document = et_scene_document(scene);
    g_auto(EtInts) boxes = all_boxes(scene);
    int count = 0;
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        bool blocked = false;
        ET_EACH (state, boxes)
            blocked =
                blocked || (!concerns(document, et_document_transition(document, handle), state) &&
                            runs_through(scene, handle, box_of(scene, state)));
        count += blocked;
    }
    return count;
}

static bool has_free_label(EtScene *scene, EtHandle transition)
{
    const EtArrow *arrow = et_scene_arrow(scene, transition);
    return arrow && arrow->kind != ET_ARROW_ROW && arrow->label.string;
}

static bool covers_something(EtScene *scene, EtHandle transition)
{
    EtRect label = text_box_of(scene, transition);
    bool worn = et_arrow_wears_label(scene->graph, et_scene_arrow(scene, transition));
    if (worn && !runs_through(scene, transition, label))
        return true;
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, label);
    ET_EACH (handle, boxes) {
        const EtBox *box = et_box(scene->graph, handle);
        EtPoint nearest = et_rect_nearest(label, et_rect_centre(box->outline.rect));
        if (box->open ? et_rect_overlaps(text_box_of(scene, handle), label)
                      : et_outline_distance(box->outline, nearest) < 0)
            return true;
    }
    ET_EACH (other, et_document_all(et_scene_document(scene), ET_KIND_TRANSITION))
        if (((other != transition || !worn) && runs_through(scene, other, label)) ||
            (other != transition && has_free_label(scene, other) &&
             et_rect_overlaps(text_box_of(scene, other), label)))
            return true;
    return false;
}

int count_covering_labels(EtScene *scene)
{
    int count = 0;
    ET_EACH (handle, et_document_all(et_scene_document(scene), ET_KIND_TRANSITION))
        count += has_free_label(scene, handle) && covers_something(scene, handle);
    return count;
}

static bool run_together(EtPolyline a, EtPolyline b)
{
    for (int i = 1; i < a.n; i++)
        for (int j = 1; j < b.n; j++)
            if ((a.at[i].y == a.at[i - 1].y) == (b.at[j].y == b.at[j - 1].y) &&
                et_rect_overlaps(et_rect_grow(et_rect_spanning(a.at[i - 1], a.at[i]), 1),
                                 et_rect_spanning(b.at[j - 1], b.at[j])))
                return true;
    return false;
}

int count_shared_lines(EtScene *scene, bool same_target)
{
    EtInts all = et_document_all(et_scene_document(scene), ET_KIND_TRANSITION);
    int count = 0;
    ET_EACH (handle, all) {
        const EtArrow *a = et_scene_arrow(scene, handle);
        for (int i = 0; a && a->to.n > 0 && i < handle_at; i++) {
            const EtArrow *b = et_scene_arrow(scene, all.at[i]);
            count += b && b->to.n > 0 && (a->to.at[0] == b->to.at[0]) == same_target &&
                     et_arrow_is_right_angled(scene->graph, a) &&
                     et_arrow_is_right_angled(scene->graph, b) &&
                     run_together(et_arrow_branch(a, 0), et_arrow_branch(b, 0));
        }
    }
    return count;
}

static void assert_right_angles(EtScene *scene)
{
    ET_EACH (handle, et_document_all(et_scene_document(scene), ET_KIND_TRANSITION)) {
        const EtArrow *arrow = et_scene_arrow(scene, handle);
        for (int i = 0; arrow && et_arrow_is_right_angled(scene->graph, arrow) && i < arrow->ends.n;
             i++) {
            EtPolyline path = et_arrow_branch(arrow, i);
            for (int j = 1; j < path.n; j++)
                g_assert_true(path.at[j].x == path.at[j - 1].x || path.at[j].y == path.at[j - 1].y);
        }
    }
}

void assert_readable(EtScene *scene)
{
    assert_states_nest(scene);
    assert_boxes_apart(scene);
    assert_arrows_attach(scene);
    assert_right_angles(scene);
    g_assert_cmpint(count_shared_lines(scene, false), ==, 0);
    g_assert_cmpint(count_blocked_arrows(scene), ==, 0);
    g_assert_cmpint(count_covering_labels(scene), ==, 0);
}
