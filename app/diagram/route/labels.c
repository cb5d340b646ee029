/* Finds a label a place beside its arrow where it covers nothing. */

#include "diagram/route/router.h"

enum {
    GAP = 4,
    GAP_STEP = 12,
    FARTHEST_GAP = 52, /* enough to clear the states at the ends of a short arrow */
};

typedef struct {
    const EtObstacles *near;
    const EtText *text;
    EtPolyline path;
    EtRect ring; /* at the end of a stub */
    EtRect best;
    double best_cost;
} Search;

/* The box that lies wholly beyond `point` in this direction. */
static EtRect box_beyond(const EtText *text, EtPoint point, EtPoint direction, double gap)
{
    double width = text->width, height = text->string ? text->height : 14;
    /* Beside a slanting line it is the corner that comes nearest, so the corner goes there. */
    EtPoint corner = {et_clamp(direction.x * 3, -1, 1), et_clamp(direction.y * 3, -1, 1)};
    EtPoint centre = {point.x + corner.x * width / 2, point.y + corner.y * height / 2};
    double short_by = (fabs(direction.x) * (1 - fabs(corner.x)) * width +
                       fabs(direction.y) * (1 - fabs(corner.y)) * height) /
                      2;
    return et_rect_around(et_step(centre, direction, gap + short_by + 2 * fabs(direction.x)), width,
                          height);
}

static void consider(Search *search, EtPoint point, EtPoint direction, double gap, double cost)
{
    if (cost >= search->best_cost)
        return;
    EtRect box = box_beyond(search->text, point, direction, gap);
    if (et_path_meets(search->path, et_rect_grow(box, 1)) || et_rect_overlaps(search->ring, box))
        cost += 3 * ET_COST_FAULT;
    if (gap > GAP && et_obstacles_divide(search->near, point, et_rect_nearest(box, point)))
        cost += 4 * ET_COST_FAULT;
    cost += et_obstacles_label_cost(search->near, box, search->best_cost - cost);
    if (cost < search->best_cost) {
        search->best = box;
        search->best_cost = cost;
    }
}

/* The side that a curve bulges to; for a straight line, above it or else to its right. */
static double outer_side(EtPolyline path)
{
    EtPoint first = path.at[0], last = path.at[path.n - 1];
    EtPoint left = et_normal(et_direction(first, last)), middle = et_path_point(path, 0.5, NULL);
    double bulge = (middle.x - first.x) * left.x + (middle.y - first.y) * left.y;
    if (fabs(bulge) > 2)
        return bulge > 0 ? 1 : -1;
    return left.y < -0.1 || (left.y < 0.1 && left.x > 0) ? 1 : -1;
}

static void consider_sides(Search *search, double gap, double bias)
{
    static const double fractions[] = {0.5,  0.42, 0.58, 0.34, 0.66, 0.26,
                                       0.74, 0.18, 0.82, 0.1,  0.9};
    double side = outer_side(search->path);
    for (gsize i = 0; i < G_N_ELEMENTS(fractions); i++) {
        double cost = bias + fabs(fractions[i] - 0.5) * 60;
        if (cost >= search->best_cost)
            return;
        EtPoint heading;
        EtPoint point = et_path_point(search->path, fractions[i], &heading);
        EtPoint out = et_step((EtPoint){0, 0}, et_normal(heading), side);
        consider(search, point, out, gap, cost);
        consider(search, point, (EtPoint){-out.x, -out.y}, gap, cost + 4);
    }
}

/* Past an arrow's free end, or past the turn of a loop. */
static void consider_tip(Search *search, EtArrowKind kind)
{
    EtPolyline path = search->path;
    EtPoint first = path.at[0], last = path.at[path.n - 1];
    if (kind == ET_ARROW_STUB) {
        consider(search, last, et_direction(path.at[path.n - 2], last), 2 * ET_END_RADIUS + GAP - 1,
                 0);
    } else if (kind == ET_ARROW_INITIAL) {
        consider(search, first, et_direction(last, first), ET_END_RADIUS + 1, 0);
    } else if (kind == ET_ARROW_LOOP) {
        EtPoint apex = path.at[path.n / 2];
        consider(search, apex, et_direction(et_between(first, last, 0.5), apex), GAP, 0);
    }
}

double et_label_search(const EtObstacles *near, const EtArrow *arrow, EtPolyline path, EtRect *box)
{
    Search search = {near, &arrow->label, path, .best_cost = INFINITY};
    if (arrow->kind == ET_ARROW_STUB)
        search.ring = et_stub_ring(path);
    consider_tip(&search, arrow->kind);
    consider_sides(&search, GAP, arrow->kind == ET_ARROW_LINK ? 0 : 6);
    for (int gap = GAP + GAP_STEP; gap <= FARTHEST_GAP; gap += GAP_STEP)
        consider_sides(&search, gap, 15 + 2 * gap);
    *box = search.best;
    return search.best_cost;
}

void et_label_place(EtGraph *graph, EtArrow *arrow)
{
    EtPolyline path = et_arrow_branch(arrow, 0);
    double reach = et_max(arrow->label.width, arrow->label.height) + FARTHEST_GAP + ET_GRID;
    g_auto(EtObstacles) near;
    et_obstacles_init(&near, graph, arrow, et_rect_grow(et_path_bounds(path), reach));
    for (int i = 1; i < arrow->ends.n; i++) {
        EtPolyline branch = et_arrow_branch(arrow, i);
        EtStroke stroke = {branch, et_rect_grow(et_path_bounds(branch), 1)};
        g_array_append_val(near.strokes, stroke);
    }
    double cost = et_label_search(&near, arrow, path, &arrow->label_rect);
    arrow->label_cost = arrow->label.string ? cost : 0;
}
