/* Finds one arrow its path, a branch at a time. */

#include "diagram/route/router.h"

enum {
    VIEW = 130, /* how far around its states an arrow looks */
    FAR_VIEW = 300,
    MOST_TRIES = 4,
    FORK_AFTER = 36, /* where an arrow with several targets divides */
};

void et_router_try(EtRouter *router, double bias)
{
    EtPolyline path = et_points_path(router->trial);
    double own = bias + et_path_length(path) / 4;
    double trouble = own < router->best_cost
                         ? et_obstacles_path_cost(&router->near, path, router->best_cost - own)
                         : 0;
    const EtArrow *arrow = router->arrow;
    if (arrow->kind == ET_ARROW_STUB)
        trouble += et_obstacles_label_cost(&router->near, et_stub_ring(path), INFINITY);
    else if (arrow->kind == ET_ARROW_INITIAL)
        trouble +=
            et_obstacles_label_cost(&router->near, et_rect_around(path.at[0], 6, 6), INFINITY);
    if (own + trouble < router->best_cost && arrow->kind != ET_ARROW_LINK && arrow->label.string &&
        arrow->ends.n == 0) {
        EtRect rect;
        trouble += et_label_search(router, path, &rect);
    }
    if (own + trouble < router->best_cost) {
        GArray *spare = router->best;
        router->best = router->trial;
        router->trial = spare;
        router->best_cost = own + trouble;
        router->best_trouble = trouble;
    }
    g_array_set_size(router->trial, 0);
}

static void keep_best(EtRouter *router)
{
    EtArrow *arrow = router->arrow;
    g_array_append_vals(arrow->points, router->best->data, router->best->len);
    et_ints_add(&arrow->ends, (int)arrow->points->len);
    arrow->route_cost += router->best_trouble;
    router->best_cost = INFINITY;
}

static void route_bent(EtRouter *router, int n_bends)
{
    const EtArrow *arrow = router->arrow;
    EtOutline from = et_box(router->graph, arrow->from)->outline;
    EtPoint first = et_arrow_bend(router->graph, arrow, 0);
    EtPoint last = et_arrow_bend(router->graph, arrow, n_bends - 1);
    g_array_set_size(router->best, 0);
    if (arrow->kind == ET_ARROW_LOOP && n_bends == 1) {
        et_curve_loop(router->best, from, et_outline_nearest(from, first), first);
        return;
    }
    g_autoptr(GArray) through = et_points_new();
    et_points_add(through, et_outline_port(from, first));
    for (int i = 0; i < n_bends; i++)
        et_points_add(through, et_arrow_bend(router->graph, arrow, i));
    if (arrow->to.n > 0)
        et_points_add(through,
                      et_outline_port(et_box(router->graph, arrow->to.at[0])->outline, last));
    et_curve_through(router->best, et_points_path(through));
}

static bool turns_corners(const EtRouter *router)
{
    return router->graph->right_angled && !router->arrow->distant &&
           router->arrow->kind != ET_ARROW_INITIAL && router->arrow->kind != ET_ARROW_STUB;
}

static void route_first_branch(EtRouter *router)
{
    const EtArrow *arrow = router->arrow;
    const EtBox *from = et_box(router->graph, arrow->from);
    const EtBox *to = arrow->to.n > 0 ? et_box(router->graph, arrow->to.at[0]) : from;
    int n_bends = et_arrow_n_bends(arrow);
    if (n_bends > 0)
        route_bent(router, n_bends);
    else if (turns_corners(router)) {
        if (!et_follow_corners(router, from, to))
            et_find_right_angles(router, from, to);
    } else if (arrow->kind == ET_ARROW_LINK)
        et_try_between_states(router, from->outline, to->outline);
    else if (arrow->kind != ET_ARROW_NESTED)
        et_try_on_state(router, to->outline);
    else if (et_box_holds(from, to))
        et_try_nested(router, from->outline, to->outline, true);
    else
        et_try_nested(router, to->outline, from->outline, false);
}

static void route_other_branch(EtRouter *router, const EtBox *target)
{
    EtOutline to = target->outline;
    if (router->arrow->kind == ET_ARROW_INITIAL) {
        et_try_on_state(router, to);
        return;
    }
    if (turns_corners(router)) {
        et_find_right_angles(router, et_box(router->graph, router->arrow->from), target);
        return;
    }
    EtPolyline trunk = et_arrow_branch(router->arrow, 0);
    double fraction = et_min(0.4, FORK_AFTER / et_max(1, et_path_length(trunk)));
    EtOutline fork = {ET_SHAPE_ROUND, et_rect_around(et_path_point(trunk, fraction, NULL), 2, 2)};
    et_try_between_states(router, fork, to);
}

/* A right-angled arrow seldom gains by straying far from the state that holds both its ends. */
static EtRect area_for(const EtGraph *graph, const EtArrow *arrow, EtRouteManner manner)
{
    double label = et_max(arrow->label.width, arrow->label.height);
    EtRect span = et_arrow_span(graph, arrow);
    if (!graph->right_angled || arrow->kind != ET_ARROW_LINK)
        return et_rect_grow(span, VIEW + (arrow->kind == ET_ARROW_LINK ? 0 : label));
    EtRect area = et_rect_grow(span, manner == ET_ROUTE_FAR ? FAR_VIEW : VIEW);
    const EtBox *room = et_arrow_room(graph, arrow);
    EtRect limit = et_rect_grow(room->handle == ET_ROOT ? graph->box_bounds : room->outline.rect,
                                et_max(VIEW / 2.0, label));
    limit = et_rect_union(limit, span);
    return et_rect_spanning(
        et_rect_nearest(limit, et_rect_corner(area)),
        et_rect_nearest(limit, (EtPoint){et_rect_right(area), et_rect_bottom(area)}));
}

static void look_around(EtRouter *router, EtRouteManner manner)
{
    const EtText *label = &router->arrow->label;
    et_obstacles_clear(&router->near);
    et_obstacles_init(&router->near, router->graph, router->arrow,
                      et_rect_grow(router->area, et_max(label->width, label->height) / 2), manner);
}

/* Takes in the way round each state that the best path runs through. False if there is none. */
static bool widen_area(EtRouter *router)
{
    EtRect before = router->area;
    ET_EACH_IN (EtRect, solid, router->near.solids)
        if (et_path_meets(et_points_path(router->best), *solid))
            router->area = et_rect_union(router->area, et_rect_grow(*solid, VIEW));
    return !et_rect_equal(before, router->area);
}

static void route_branch(EtRouter *router, int branch, EtRouteManner manner)
{
    for (int i = 0; i == 0 || (i < MOST_TRIES && turns_corners(router) &&
                               router->best_trouble > 0 && widen_area(router));
         i++) {
        if (i > 0 || branch == 0)
            look_around(router, manner);
        if (branch == 0)
            route_first_branch(router);
        else
            route_other_branch(router, et_box(router->graph, router->arrow->to.at[branch]));
    }
    keep_best(router);
}

void et_find_path(EtGraph *graph, EtArrow *arrow, EtRouteManner manner)
{
    g_autoptr(GArray) trial = et_points_new();
    g_autoptr(GArray) best = et_points_new();
    EtRouter router = {graph,          arrow,        area_for(graph, arrow, manner),
                       .trial = trial, .best = best, .best_cost = INFINITY};
    route_branch(&router, 0, manner);
    if (graph->right_angled)
        et_label_place(arrow, graph, &router.near);
    for (int i = 1; i < arrow->to.n; i++)
        route_branch(&router, i, manner);
    et_obstacles_clear(&router.near);
}
