/* Which arrows need routing, and when. */

#include "diagram/route/router.h"

enum {
    MANY_ARROWS = 1000,
    DISTANT = 1200,
    LIKELY_REACH = 220, /* how far from its states an arrow or its label may turn out to be */
};

EtPolyline et_arrow_branch(const EtArrow *arrow, int branch)
{
    int start = branch > 0 ? arrow->ends.at[branch - 1] : 0;
    return (EtPolyline){&g_array_index(arrow->points, EtPoint, start),
                        arrow->ends.at[branch] - start};
}

int et_arrow_n_bends(const EtScene *scene, const EtArrow *arrow)
{
    const EtTransition *transition = et_document_transition(scene->document, arrow->handle);
    if (!transition || !transition->bends || arrow->kind == ET_ARROW_ROW ||
        transition->record.owner != arrow->from ||
        (arrow->to.n > 0 && transition->to.states.at[0] != arrow->to.at[0]))
        return 0;
    return (int)transition->bends->len;
}

static EtSpatial *index_of(const EtScene *scene, const EtArrow *arrow)
{
    return arrow->distant ? scene->distant_index : scene->arrow_index;
}

EtRect et_arrow_span(const EtScene *scene, const EtArrow *arrow)
{
    EtHandle first = arrow->kind == ET_ARROW_INITIAL ? arrow->to.at[0] : arrow->from;
    EtRect span = et_figure(scene, first)->outline.box;
    ET_EACH (target, arrow->to)
        span = et_rect_union(span, et_figure(scene, target)->outline.box);
    for (int i = et_arrow_n_bends(scene, arrow) - 1; i >= 0; i--)
        span = et_rect_union(span, et_rect_around(et_scene_bend(scene, arrow->handle, i), 0, 0));
    return span;
}

static bool label_is_moved(const EtTransition *transition)
{
    return transition && (!isnan(transition->label_dx) || !isnan(transition->label_dy));
}

static EtPoint label_offset(const EtTransition *transition)
{
    return (EtPoint){isnan(transition->label_dx) ? 0 : et_bounded(transition->label_dx),
                     isnan(transition->label_dy) ? 0 : et_bounded(transition->label_dy)};
}

void et_arrow_unsettle(EtScene *scene, EtArrow *arrow)
{
    if (arrow->kind == ET_ARROW_HIDDEN)
        return;
    EtRect span = et_arrow_span(scene, arrow);
    et_spatial_remove(index_of(scene, arrow), arrow->handle);
    arrow->distant = scene->arrow_order.n > MANY_ARROWS && arrow->kind == ET_ARROW_LINK &&
                     span.width + span.height > DISTANT;
    arrow->routed = arrow->labelled = scene->settled = false;
    arrow->bounds = et_rect_grow(span, LIKELY_REACH);
    const EtTransition *transition = et_document_transition(scene->document, arrow->handle);
    if (label_is_moved(transition))
        arrow->bounds =
            et_rect_union(arrow->bounds, et_rect_shift(arrow->bounds, label_offset(transition)));
    et_spatial_put(index_of(scene, arrow), arrow->handle, arrow->bounds);
}

static bool runs_through(const EtArrow *arrow, EtRect area)
{
    return et_path_meets(et_points_path(arrow->points), et_rect_grow(area, ET_END_RADIUS)) ||
           (arrow->labelled && et_rect_overlaps(arrow->label_box, area));
}

void et_arrows_unsettle_near(EtScene *scene, EtRect area)
{
    g_auto(EtInts) near = {0};
    et_spatial_find(scene->arrow_index, area, &near);
    ET_EACH (handle, near)
        if (et_arrow(scene, handle)->routed && runs_through(et_arrow(scene, handle), area))
            et_arrow_unsettle(scene, et_arrow(scene, handle));
}

static void update_bounds(EtScene *scene, EtArrow *arrow)
{
    arrow->bounds = et_rect_grow(et_path_bounds(et_points_path(arrow->points)), ET_END_RADIUS);
    if (arrow->kind == ET_ARROW_STUB)
        arrow->bounds = et_rect_union(arrow->bounds, et_stub_ring(et_arrow_branch(arrow, 0)));
    if (arrow->labelled && arrow->label.string)
        arrow->bounds = et_rect_union(arrow->bounds, arrow->label_box);
    et_spatial_put(index_of(scene, arrow), arrow->handle, arrow->bounds);
}

static void label(EtScene *scene, EtArrow *arrow)
{
    const EtTransition *transition = et_document_transition(scene->document, arrow->handle);
    const EtText *text = et_arrow_text(scene, arrow);
    EtPolyline path = et_arrow_branch(arrow, 0);
    arrow->label_cost = 0;
    if (arrow->kind == ET_ARROW_ROW) {
        EtRect row = et_arrow_row_box(scene, arrow);
        arrow->label_box = (EtRect){row.x + ET_GLYPH_ROOM, row.y, text->width, row.height};
    } else if (label_is_moved(transition)) {
        arrow->label_box =
            et_rect_shift(et_rect_around(et_path_point(path, 0.5, NULL), text->width, text->height),
                          label_offset(transition));
    } else {
        et_label_place(scene, arrow);
    }
    arrow->labelled = true;
    update_bounds(scene, arrow);
}

/* A link's label has many places to choose from, so it waits until all the rest is in place. */
static void route(EtScene *scene, EtArrow *arrow)
{
    et_route(scene, arrow);
    arrow->routed = true;
    if (arrow->kind != ET_ARROW_LINK ||
        label_is_moved(et_document_transition(scene->document, arrow->handle)))
        label(scene, arrow);
    else
        update_bounds(scene, arrow);
}

static void settle(EtScene *scene, EtInts arrows)
{
    ET_EACH (handle, arrows)
        if (!et_arrow(scene, handle)->routed)
            route(scene, et_arrow(scene, handle));
    ET_EACH (handle, arrows)
        if (!et_arrow(scene, handle)->labelled)
            label(scene, et_arrow(scene, handle));
}

void et_arrows_settle_all(EtScene *scene)
{
    if (!scene->settled)
        settle(scene, scene->arrow_order);
    scene->settled = true;
}

/* A distant arrow's bounds cover much that it comes nowhere near. */
static bool may_pass_through(const EtScene *scene, const EtArrow *arrow, EtRect area)
{
    const EtFigure *from = et_figure(scene, arrow->from), *to = et_figure(scene, arrow->to.at[0]);
    if (arrow->labelled)
        return runs_through(arrow, area);
    if (arrow->to.n > 1 || from->open || to->open || et_arrow_n_bends(scene, arrow) > 0 ||
        label_is_moved(et_document_transition(scene->document, arrow->handle)))
        return true;
    return et_segment_meets(et_rect_centre(from->outline.box), et_rect_centre(to->outline.box),
                            et_rect_grow(area, 2 * LIKELY_REACH));
}

EtInts et_arrows_in(EtScene *scene, EtRect area)
{
    if (et_scene_is_small(scene))
        et_arrows_settle_all(scene);
    EtInts found = {0};
    g_auto(EtInts) distant = {0};
    et_spatial_find(scene->arrow_index, area, &found);
    et_spatial_find(scene->distant_index, area, &distant);
    ET_EACH (handle, distant)
        if (may_pass_through(scene, et_arrow(scene, handle), area))
            et_ints_add(&found, handle);

    ET_EACH (handle, found)
        found.at[handle_at] = et_arrow(scene, handle)->order;
    et_ints_sort(&found);
    ET_EACH (order, found)
        found.at[order_at] = scene->arrow_order.at[order];
    settle(scene, found);
    return found;
}

EtArrow *et_arrow_settled(EtScene *scene, EtHandle transition)
{
    EtArrow *arrow = et_arrow(scene, transition);
    if (!arrow || arrow->kind == ET_ARROW_HIDDEN || et_figure(scene, transition))
        return NULL;
    if (et_scene_is_small(scene))
        et_arrows_settle_all(scene);
    if (!arrow->labelled && !arrow->distant) {
        EtInts neighbours = et_arrows_in(scene, arrow->bounds);
        et_ints_clear(&neighbours);
    }
    settle(scene, (EtInts){&transition, 1});
    return arrow;
}
