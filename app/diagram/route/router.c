#include "diagram/route/router.h"

enum {
    VIEW = 130,      /* how far around its states an arrow looks */
    FORK_AFTER = 36, /* where an arrow with several targets divides */
};

void et_router_try(EtRouter *router, double bias)
{
    EtPolyline path = et_points_path(router->trial);
    double own = bias + et_path_length(path) / 4;
    double trouble = own < router->best_cost
                         ? et_surroundings_path_cost(&router->near, path, router->best_cost - own)
                         : 0;
    const EtArrow *arrow = router->arrow;
    if (arrow->kind == ET_ARROW_STUB)
        trouble += et_surroundings_label_cost(&router->near, et_stub_ring(path), INFINITY);
    else if (arrow->kind == ET_ARROW_INITIAL)
        trouble +=
            et_surroundings_label_cost(&router->near, et_rect_around(path.at[0], 6, 6), INFINITY);
    if (own + trouble < router->best_cost && arrow->kind != ET_ARROW_LINK && arrow->label.string &&
        arrow->ends.n == 0) {
        EtRect box;
        trouble += et_label_search(&router->near, arrow, path, &box);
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

static void add_branch(EtArrow *arrow, EtPolyline path)
{
    g_array_append_vals(arrow->points, path.at, (guint)path.n);
    et_ints_add(&arrow->ends, (int)arrow->points->len);
}

static void keep_best(EtRouter *router)
{
    add_branch(router->arrow, et_points_path(router->best));
    router->arrow->route_cost += router->best_trouble;
    router->best_cost = INFINITY;
}

EtRect et_arrow_row_box(const EtScene *scene, const EtArrow *arrow)
{
    const EtFigure *figure = et_figure(scene, arrow->from);
    const EtRow *row = &g_array_index(figure->rows, EtRow, 0);
    while (row->transition != arrow->handle)
        row++;
    return et_figure_row_box(scene, figure, row);
}

static void route_row(const EtScene *scene, EtArrow *arrow)
{
    EtRect box = et_arrow_row_box(scene, arrow);
    EtPoint dash[] = {{box.x, box.y + 7}, {box.x + ET_GLYPH_ROOM - 7, box.y + 7}};
    add_branch(arrow, (EtPolyline){dash, 2});
}

static void route_bent(EtRouter *router, int n_bends)
{
    const EtArrow *arrow = router->arrow;
    EtOutline from = et_figure(router->scene, arrow->from)->outline;
    EtPoint first = et_scene_bend(router->scene, arrow->handle, 0);
    EtPoint last = et_scene_bend(router->scene, arrow->handle, n_bends - 1);
    g_array_set_size(router->best, 0);
    if (arrow->kind == ET_ARROW_LOOP && n_bends == 1) {
        et_curve_loop(router->best, from, et_outline_nearest(from, first), first);
        return;
    }
    g_autoptr(GArray) through = et_points_new();
    et_points_add(through, et_outline_port(from, first));
    for (int i = 0; i < n_bends; i++)
        et_points_add(through, et_scene_bend(router->scene, arrow->handle, i));
    if (arrow->to.n > 0)
        et_points_add(through,
                      et_outline_port(et_figure(router->scene, arrow->to.at[0])->outline, last));
    et_curve_through(router->best, et_points_path(through));
}

static void route_first_branch(EtRouter *router)
{
    const EtArrow *arrow = router->arrow;
    const EtFigure *from = et_figure(router->scene, arrow->from);
    const EtFigure *to = arrow->to.n > 0 ? et_figure(router->scene, arrow->to.at[0]) : from;
    int n_bends = et_arrow_n_bends(router->scene, arrow);
    if (n_bends > 0)
        route_bent(router, n_bends);
    else if (arrow->kind == ET_ARROW_LINK)
        et_route_link(router, from->outline, to->outline);
    else if (arrow->kind == ET_ARROW_LOOP)
        et_route_loop(router, from->outline);
    else if (arrow->kind == ET_ARROW_STUB)
        et_route_stub(router, from->outline);
    else if (arrow->kind == ET_ARROW_INITIAL)
        et_route_marker(router, to->outline);
    else if (et_figure_holds(from, to))
        et_route_nested(router, from->outline, to->outline, true);
    else
        et_route_nested(router, to->outline, from->outline, false);
}

static void route_other_branch(EtRouter *router, EtOutline to)
{
    if (router->arrow->kind == ET_ARROW_INITIAL) {
        et_route_marker(router, to);
        return;
    }
    EtPolyline trunk = et_arrow_branch(router->arrow, 0);
    double fraction = et_min(0.4, FORK_AFTER / et_max(1, et_path_length(trunk)));
    EtOutline fork = {ET_SHAPE_ROUND, et_rect_around(et_path_point(trunk, fraction, NULL), 2, 2)};
    et_route_link(router, fork, to);
}

void et_route(EtScene *scene, EtArrow *arrow)
{
    if (!arrow->points)
        arrow->points = et_points_new();
    g_array_set_size(arrow->points, 0);
    et_ints_clear(&arrow->ends);
    arrow->route_cost = 0;
    const EtText *label = et_arrow_text(scene, arrow);
    if (arrow->kind == ET_ARROW_ROW) {
        route_row(scene, arrow);
        return;
    }

    EtRouter router = {scene, arrow, .trial = et_points_new(), .best = et_points_new(),
                       .best_cost = INFINITY};
    double view = VIEW + (arrow->kind == ET_ARROW_LINK ? 0 : et_max(label->width, label->height));
    et_surroundings_init(&router.near, scene, arrow,
                         et_rect_grow(et_arrow_span(scene, arrow), view));
    route_first_branch(&router);
    keep_best(&router);
    for (int i = 1; i < arrow->to.n; i++) {
        route_other_branch(&router, et_figure(scene, arrow->to.at[i])->outline);
        keep_best(&router);
    }
    et_surroundings_clear(&router.near);
    g_array_unref(router.trial);
    g_array_unref(router.best);
}
