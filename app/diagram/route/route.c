/* Which arrows need routing, and when. */

#include "diagram/route/router.h"

enum {
    MANY_ARROWS = 1000,
    DISTANT = 1200,
    ON_ONE_STATE = 250, /* such an arrow goes after straight ones up to this length */
    LIKELY_REACH = 220, /* how far from its states an arrow or its label may turn out to be */
};

static EtSpatial *index_of(const EtGraph *graph, const EtArrow *arrow)
{
    return arrow->distant ? graph->distant_index : graph->arrow_index;
}

void et_route_forget(EtGraph *graph, EtArrow *arrow)
{
    if (!arrow || arrow->kind == ET_ARROW_HIDDEN)
        return;
    EtRect span = et_arrow_span(graph, arrow);
    et_spatial_remove(index_of(graph, arrow), arrow->handle);
    arrow->distant = graph->arrow_order.n > MANY_ARROWS && arrow->kind == ET_ARROW_LINK &&
                     span.width + span.height > DISTANT;
    arrow->routed = arrow->labelled = false;
    arrow->bounds = et_rect_grow(span, LIKELY_REACH);
    if (arrow->label_moved)
        arrow->bounds =
            et_rect_union(arrow->bounds, et_rect_shift(arrow->bounds, arrow->label_offset));
    et_spatial_put(index_of(graph, arrow), arrow->handle, arrow->bounds);
}

void et_route_forget_at(EtGraph *graph, const EtBox *box)
{
    ET_EACH (handle, box->arrows)
        et_route_forget(graph, et_arrow(graph, handle));
}

static bool runs_through(const EtArrow *arrow, EtRect area)
{
    return et_path_meets(et_points_path(arrow->points), et_rect_grow(area, ET_END_RADIUS)) ||
           (arrow->labelled && et_rect_overlaps(arrow->label_rect, area));
}

void et_route_forget_near(EtGraph *graph, EtRect area)
{
    g_auto(EtInts) near = {0};
    et_spatial_find(graph->arrow_index, area, &near);
    ET_EACH (handle, near)
        if (et_arrow(graph, handle)->routed && runs_through(et_arrow(graph, handle), area))
            et_route_forget(graph, et_arrow(graph, handle));
}

void et_route_index(EtGraph *graph, EtArrow *arrow)
{
    arrow->bounds = et_rect_grow(et_path_bounds(et_points_path(arrow->points)), ET_END_RADIUS);
    if (arrow->kind == ET_ARROW_STUB)
        arrow->bounds = et_rect_union(arrow->bounds, et_stub_ring(et_arrow_branch(arrow, 0)));
    if (arrow->labelled && arrow->label.string)
        arrow->bounds = et_rect_union(arrow->bounds, arrow->label_rect);
    et_spatial_put(index_of(graph, arrow), arrow->handle, arrow->bounds);
}

/* A row's arrow is the dash before its label. */
static void route_row(const EtGraph *graph, EtArrow *arrow)
{
    const EtBox *box = et_box(graph, arrow->from);
    const EtRow *row = &g_array_index(box->rows, EtRow, 0);
    while (row->transition != arrow->handle)
        row++;
    EtRect rect = et_box_row_rect(graph, box, row);
    et_points_add(arrow->points, (EtPoint){rect.x, rect.y + 7});
    et_points_add(arrow->points, (EtPoint){rect.x + ET_GLYPH_ROOM - 7, rect.y + 7});
    et_ints_add(&arrow->ends, 2);
    arrow->label_rect = (EtRect){rect.x + ET_GLYPH_ROOM, rect.y, arrow->label.width, rect.height};
}

static void label(EtGraph *graph, EtArrow *arrow)
{
    const EtText *text = et_arrow_label(graph, arrow);
    arrow->label_cost = 0;
    arrow->crowded = false;
    if (arrow->kind != ET_ARROW_ROW && arrow->label_moved &&
        !et_arrow_is_right_angled(graph, arrow)) {
        EtPoint middle = et_path_point(et_arrow_branch(arrow, 0), 0.5, NULL);
        arrow->label_rect =
            et_rect_shift(et_rect_around(middle, text->width, text->height), arrow->label_offset);
    } else if (arrow->kind != ET_ARROW_ROW) {
        et_label_place(arrow, graph, NULL);
    }
    arrow->labelled = true;
    et_route_index(graph, arrow);
}

static void route(EtGraph *graph, EtArrow *arrow, EtRouteManner manner)
{
    if (!arrow->points)
        arrow->points = et_points_new();
    g_array_set_size(arrow->points, 0);
    et_ints_clear(&arrow->ends);
    arrow->route_cost = 0;
    et_arrow_label(graph, arrow);
    if (arrow->kind == ET_ARROW_ROW)
        route_row(graph, arrow);
    else
        et_find_path(graph, arrow, manner);
    arrow->routed = true;
}

void et_route_afresh(EtGraph *graph, EtArrow *arrow, EtRouteManner manner)
{
    route(graph, arrow, manner);
    arrow->labelled = true;
    et_route_index(graph, arrow);
}

/* A curved link's label has many places to choose from, so it waits until all the rest is in place.
 */
static void route_curves(EtGraph *graph, EtInts arrows)
{
    ET_EACH (handle, arrows) {
        EtArrow *arrow = et_arrow(graph, handle);
        route(graph, arrow, ET_ROUTE_NEAR);
        (arrow->kind != ET_ARROW_LINK || arrow->label_moved ? label : et_route_index)(graph, arrow);
    }
    ET_EACH (handle, arrows)
        if (!et_arrow(graph, handle)->labelled)
            label(graph, et_arrow(graph, handle));
}

/* Those with the least choice go first: shaped by hand, straight, on one state, then by length. */
static double turn_of(const EtGraph *graph, const EtArrow *arrow)
{
    if (arrow->bends || arrow->corners)
        return -1;
    if (arrow->kind != ET_ARROW_LINK)
        return ON_ONE_STATE + (arrow->kind != ET_ARROW_INITIAL);
    EtRect a = et_box(graph, arrow->from)->outline.rect,
           b = et_box(graph, arrow->to.at[0])->outline.rect;
    double x = et_max(a.x - et_rect_right(b), b.x - et_rect_right(a));
    double y = et_max(a.y - et_rect_bottom(b), b.y - et_rect_bottom(a));
    return et_min(x, y) < -ET_GRID ? et_max(x, y) : ON_ONE_STATE + 2 + et_max(x, 0) + et_max(y, 0);
}

static int compare_turns(gconstpointer first, gconstpointer second, gpointer graph)
{
    double a = turn_of(graph, et_arrow(graph, *(const int *)first));
    double b = turn_of(graph, et_arrow(graph, *(const int *)second));
    return (a > b) - (a < b);
}

static void route_right_angles(EtGraph *graph, EtInts arrows)
{
    g_qsort_with_data(arrows.at, arrows.n, sizeof(int), compare_turns, graph);
    graph->work = 0;
    ET_EACH (handle, arrows)
        et_route_afresh(graph, et_arrow(graph, handle), ET_ROUTE_NEAR);
    if (et_graph_is_small(graph) && !graph->rough && arrows.n == graph->arrow_order.n)
        et_untangle(graph);
    ET_EACH (handle, arrows)
        label(graph, et_arrow(graph, handle));
}

static void route_and_label(EtGraph *graph, EtInts arrows)
{
    g_auto(EtInts) waiting = {0};
    ET_EACH (handle, arrows)
        if (!et_arrow(graph, handle)->routed)
            et_ints_add(&waiting, handle);
    if (waiting.n > 0)
        (graph->right_angled ? route_right_angles : route_curves)(graph, waiting);
}

void et_route_all(EtGraph *graph)
{
    route_and_label(graph, graph->arrow_order);
}

/* A distant arrow's bounds cover much that it comes nowhere near. */
static bool may_pass_through(const EtGraph *graph, const EtArrow *arrow, EtRect area)
{
    const EtBox *from = et_box(graph, arrow->from), *to = et_box(graph, arrow->to.at[0]);
    if (arrow->labelled)
        return runs_through(arrow, area);
    if (arrow->to.n > 1 || from->open || to->open || et_arrow_n_bends(arrow) > 0 ||
        arrow->label_moved)
        return true;
    return et_segment_meets(et_rect_centre(from->outline.rect), et_rect_centre(to->outline.rect),
                            et_rect_grow(area, 2 * LIKELY_REACH));
}

EtInts et_route_area(EtGraph *graph, EtRect area)
{
    if (et_graph_is_small(graph))
        et_route_all(graph);
    EtInts found = {0};
    g_auto(EtInts) distant = {0};
    et_spatial_find(graph->arrow_index, area, &found);
    et_spatial_find(graph->distant_index, area, &distant);
    ET_EACH (handle, distant)
        if (may_pass_through(graph, et_arrow(graph, handle), area))
            et_ints_add(&found, handle);

    ET_EACH (handle, found)
        found.at[handle_at] = et_arrow(graph, handle)->order;
    et_ints_sort(&found);
    ET_EACH (order, found)
        found.at[order_at] = graph->arrow_order.at[order];
    route_and_label(graph, found);
    return found;
}

void et_route_one(EtGraph *graph, EtArrow *arrow)
{
    if (!arrow->labelled && !arrow->distant) {
        EtInts neighbours = et_route_area(graph, arrow->bounds);
        et_ints_clear(&neighbours);
    }
    route_and_label(graph, (EtInts){&arrow->handle, 1});
}
