/* Finds a label a place on its arrow, or beside it, where it covers nothing. */

#include "diagram/route/router.h"

enum {
    GAP = 4,
    GAP_STEP = 12,
    FARTHEST_GAP = 52, /* enough to clear the states at the ends of a short arrow */
    NEAR_SOURCE = 130, /* on a long arrow, the label comes this far along */
    MOST_PLACES = 300, /* on one segment */
};

typedef struct {
    const EtObstacles *near;
    const EtText *text;
    EtPolyline path;
    EtRect ring, head;  /* at the end of a stub, and of any arrow */
    double liked, pull; /* how far along the path, and the cost of each unit away from there */
    int lean;           /* 1 or -1 if it should be off centre, to the right and down or else not */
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

/* A corner is better seen than hidden, and worst at the label's edge, where the line grazes it. */
static double corners_cost(EtPolyline path, EtRect box)
{
    double cost = 0;
    for (int i = 1; i < path.n - 1; i++)
        if (et_rect_contains(et_rect_grow(box, ET_GRID / 2.0), path.at[i]))
            cost = et_max(
                cost, et_rect_contains(et_rect_grow(box, -ET_GRID / 2.0), path.at[i]) ? 25 : 95);
    return cost;
}

/* `across` is along an axis if the label may lean that way, and otherwise zero. */
static void consider_on(Search *search, EtPoint point, EtPoint across, double along)
{
    double width = search->text->width, height = search->text->height;
    double base = fabs(along - search->liked) * search->pull;
    int most = et_label_lean(across.x * width + across.y * height);
    for (int i = 0; i <= 2 * most && base < search->best_cost; i++) {
        int lean = i % 2 ? (i + 1) / 2 : -i / 2;
        double cost = base + (search->lean ? 4.0 * abs(lean - search->lean * most)
                                           : 2.0 * abs(lean) + (lean ? 6 : 0));
        EtRect box = et_rect_around(et_step(point, across, lean * ET_GRID), width, height);
        if (cost >= search->best_cost)
            continue;
        if (et_rect_overlaps(search->head, box) || et_rect_overlaps(search->ring, box))
            cost += 3 * ET_COST_FAULT;
        if (across.x + across.y > 0)
            cost += corners_cost(search->path, box);
        cost += et_obstacles_label_cost(search->near, box, search->best_cost - cost);
        if (cost < search->best_cost) {
            search->best = box;
            search->best_cost = cost;
        }
    }
}

/* The liked place first, as it spares most of the rest; then the points of the grid. */
static void consider_along(Search *search)
{
    EtPolyline path = search->path;
    for (int pass = 0; pass < 2; pass++) {
        double walked = 0;
        for (int i = 1; i < path.n; i++) {
            EtPoint a = path.at[i - 1], way = et_direction(a, path.at[i]);
            EtPoint across = {way.x == 0, way.y == 0};
            double length = et_distance(a, path.at[i]), start = a.x * way.x + a.y * way.y;
            if (pass == 0 && search->liked >= walked && search->liked <= walked + length + 1e-6)
                consider_on(search, et_step(a, way, search->liked - walked), across, search->liked);
            double first = et_grid_up(start) - start;
            for (int j = 0; pass == 1 && j < MOST_PLACES && first + j * ET_GRID <= length; j++)
                consider_on(search, et_step(a, way, first + j * ET_GRID), across,
                            walked + first + j * ET_GRID);
            walked += length;
        }
    }
}

/* How far along a path its nearest point to another is. */
static double distance_along(EtPolyline path, EtPoint point)
{
    int i = et_path_nearest_segment(path, point);
    EtPoint a = path.at[i - 1], way = et_direction(a, path.at[i]);
    return et_path_length((EtPolyline){path.at, i}) +
           et_clamp((point.x - a.x) * way.x + (point.y - a.y) * way.y, 0,
                    et_distance(a, path.at[i]));
}

static void search_on_arrow(Search *search, const EtArrow *arrow)
{
    EtPolyline path = search->path;
    /* The middle of what the arrowhead leaves. */
    double middle = et_max(0, et_path_length(path) - (path.n == 2 ? ET_GRID : 0)) / 2;
    search->liked = path.n == 2 || arrow->kind == ET_ARROW_LOOP ? et_min(middle, 2 * NEAR_SOURCE)
                                                                : et_min(middle, NEAR_SOURCE);
    search->pull = 0.06;
    search->head = et_head_room(path);
    if (arrow->label_moved) {
        search->liked =
            distance_along(path, et_step(et_path_point(path, 0.5, NULL), arrow->label_offset, 1));
        search->pull = 2;
    }
    consider_along(search);
}

static void search_beside(Search *search, const EtArrow *arrow)
{
    consider_tip(search, arrow->kind);
    consider_sides(search, GAP, arrow->kind == ET_ARROW_LINK ? 0 : 6);
    for (int gap = GAP + GAP_STEP; gap <= FARTHEST_GAP; gap += GAP_STEP)
        consider_sides(search, gap, 15 + 2 * gap);
}

static Search find(const EtGraph *graph, const EtObstacles *near, const EtArrow *arrow,
                   EtPolyline path, int lean)
{
    Search search = {near, &arrow->label, path, .lean = lean, .best_cost = INFINITY};
    if (arrow->kind == ET_ARROW_STUB)
        search.ring = et_stub_ring(path);
    if (!arrow->label.string && !graph->textbook)
        return (Search){.best = et_rect_around(et_path_point(path, 0.5, NULL), 0, 0)};
    (et_arrow_wears_label(graph, arrow) ? search_on_arrow : search_beside)(&search, arrow);
    return search;
}

double et_label_search(const EtRouter *router, EtPolyline path, EtRect *box)
{
    Search search = find(router->graph, &router->near, router->arrow, path, 0);
    *box = search.best;
    return search.best_cost;
}

void et_label_place(EtArrow *arrow, const EtGraph *graph, const EtObstacles *near)
{
    EtPolyline path = et_arrow_branch(arrow, 0);
    g_auto(EtObstacles) own = {0};
    if (!near) {
        double reach = et_max(arrow->label.width, arrow->label.height) + FARTHEST_GAP + ET_GRID;
        et_obstacles_init(&own, graph, arrow, et_rect_grow(et_path_bounds(path), reach),
                          ET_ROUTE_NEAR);
        for (int i = 1; i < arrow->ends.n; i++) {
            EtPolyline branch = et_arrow_branch(arrow, i);
            EtStroke stroke = {branch, et_rect_grow(et_path_bounds(branch), 1), arrow};
            g_array_append_val(own.strokes, stroke);
        }
    }
    int lean = (arrow->lane == arrow->lanes - 1) - (arrow->lane == 0);
    Search search = find(graph, near ? near : &own, arrow, path, near ? lean : 0);
    arrow->label_rect = search.best;
    arrow->label_cost = arrow->label.string ? search.best_cost : 0;
    arrow->crowded = arrow->label_cost >= 2 * ET_COST_FAULT;
}
