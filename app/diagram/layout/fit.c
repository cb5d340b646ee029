/* Boxes grow to hold their text and their children. */

#include "diagram/layout/layout-private.h"

enum {
    ROUTE_REACH = 40, /* how far from a box an arrow may be that was routed around it */
};

void et_box_fit(const EtGraph *graph, EtBox *box)
{
    EtRect extent = {0, 0, box->least_width, box->least_height};
    bool collapsed = box->children.n > 0 && !box->open;
    if (!box->note && !collapsed) {
        EtRect guess = box->guessed_size ? box->guess : extent;
        extent.width = et_max(extent.width, et_given_or(box->given.width, guess.width));
        extent.height = et_max(extent.height, et_given_or(box->given.height, guess.height));
    }
    box->extent = box->open ? et_rect_union(extent, et_box_contents(graph, box)) : extent;
}

/* Gives the boxes whose outlines changed. */
static EtInts position_boxes(EtGraph *graph, bool reroute)
{
    EtInts moved = {0};
    int covered = 0; /* what is inside a box that moved needs no search of its own */
    graph->box_bounds = (EtRect){0};
    ET_EACH (handle, graph->box_order) {
        EtBox *box = et_box(graph, handle);
        EtPoint base = et_box(graph, box->parent)->origin, position = et_box_position(box);
        box->origin = (EtPoint){base.x + position.x, base.y + position.y};
        EtRect rect = et_rect_shift(box->extent, box->origin);
        if (box->parent == ET_ROOT)
            graph->box_bounds = handle_at == 0 ? rect : et_rect_union(graph->box_bounds, rect);
        if (box->shown != handle || et_rect_equal(rect, box->outline.rect))
            continue;
        if (reroute && box->order > covered) {
            et_route_forget_near(graph, et_rect_grow(box->outline.rect, ROUTE_REACH));
            et_route_forget_near(graph, et_rect_grow(rect, ROUTE_REACH));
        }
        box->outline.rect = rect;
        et_spatial_put(graph->box_index, handle, rect);
        covered = MAX(covered, box->last);
        et_ints_add(&moved, handle);
    }
    return moved;
}

void et_boxes_fit_all(EtGraph *graph)
{
    for (int i = graph->box_order.n - 1; i >= 0; i--)
        et_box_fit(graph, et_box(graph, graph->box_order.at[i]));
    bool all = graph->reindex || (et_graph_is_small(graph) && !graph->steady);
    g_auto(EtInts) moved = position_boxes(graph, !all);
    if (all) {
        ET_EACH (handle, graph->arrow_order)
            et_route_forget(graph, et_arrow(graph, handle));
    } else {
        ET_EACH (handle, moved)
            et_route_forget_at(graph, et_box(graph, handle));
    }
    graph->reindex = false;
}
