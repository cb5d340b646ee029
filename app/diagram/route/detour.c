/* The shortest way between two states around the corners of what is in between. Only obstacles
 * that an earlier attempt ran into are looked at, which keeps the search small. */

#include "diagram/route/router.h"

enum {
    MOST_OBSTACLES = 20,
    MOST_STOPS = 2 + 4 * MOST_OBSTACLES,
    START = 0,
    GOAL = 1,
    TURN_COST = 20,
    KEEP_OFF = 7,
};

typedef struct {
    const EtObstacles *near;
    EtOutline from, to;
    double clearance;
    EtRect obstacles[MOST_OBSTACLES];
    int n_obstacles;
    EtPoint stops[MOST_STOPS]; /* the first two stand for the states, which have no fixed point */
    int n_stops;
} Maze;

static bool is_open_ground(const Maze *maze, EtPoint point)
{
    ET_EACH_IN (EtRect, solid, maze->near->solids)
        if (et_rect_contains(et_rect_grow(*solid, 3), point))
            return false;
    return et_outline_distance(maze->from, point) > 10 && et_outline_distance(maze->to, point) > 14;
}

static void add_obstacle(Maze *maze, EtRect rect)
{
    for (int i = 0; i < maze->n_obstacles; i++)
        if (et_rect_equal(maze->obstacles[i], rect))
            return;
    maze->obstacles[maze->n_obstacles++] = rect;
    EtRect around = et_rect_grow(rect, maze->clearance);
    for (int i = 0; i < 4; i++) {
        EtPoint corner = {i % 2 ? et_rect_right(around) : around.x,
                          i < 2 ? around.y : et_rect_bottom(around)};
        if (maze->near->room)
            corner = et_rect_nearest(et_rect_grow(*maze->near->room, -KEEP_OFF - 2), corner);
        if (is_open_ground(maze, corner))
            maze->stops[maze->n_stops++] = corner;
    }
}

static void leg(const Maze *maze, int from, int to, EtPoint *a, EtPoint *b)
{
    *a = maze->stops[from];
    *b = maze->stops[to];
    if (to == GOAL)
        *b = et_outline_port(maze->to, *a);
    if (from == START)
        *a = et_outline_port(maze->from, *b);
}

static bool is_clear(const Maze *maze, int from, int to, EtPoint a, EtPoint b)
{
    for (int i = 0; i < maze->n_obstacles; i++)
        if (et_segment_meets(a, b, et_rect_grow(maze->obstacles[i], KEEP_OFF)))
            return false;
    return (from == START || !et_segment_meets(a, b, maze->from.rect)) &&
           (to == GOAL || !et_segment_meets(a, b, maze->to.rect));
}

/* A*, over straight legs between stops. False if there is no way. */
static bool search(const Maze *maze, int previous[MOST_STOPS])
{
    double cost[MOST_STOPS], left[MOST_STOPS];
    bool done[MOST_STOPS] = {false};
    for (int i = 0; i < MOST_STOPS; i++) {
        cost[i] = i == START ? 0 : INFINITY;
        left[i] = i > GOAL && i < maze->n_stops ? et_outline_distance(maze->to, maze->stops[i]) : 0;
    }
    for (int at = START; at != GOAL;) {
        done[at] = true;
        int next = GOAL;
        for (int i = GOAL; i < maze->n_stops; i++) {
            if (done[i])
                continue;
            EtPoint a, b;
            leg(maze, at, i, &a, &b);
            double through = cost[at] + et_distance(a, b) + TURN_COST;
            if (through < cost[i] && is_clear(maze, at, i, a, b)) {
                cost[i] = through;
                previous[i] = at;
            }
            if (cost[i] + left[i] < cost[next] + left[next])
                next = i;
        }
        at = next;
    }
    return isfinite(cost[GOAL]);
}

static void trace_back(const Maze *maze, const int *previous, GArray *corners)
{
    g_array_set_size(corners, 0);
    for (int at = GOAL; at != START; at = previous[at]) {
        EtPoint a, b;
        leg(maze, previous[at], at, &a, &b);
        g_array_prepend_val(corners, b);
        if (previous[at] == START)
            g_array_prepend_val(corners, a);
    }
}

static void learn_obstacles(Maze *maze, const GArray *rects, EtPolyline path)
{
    ET_EACH_IN (EtRect, rect, rects) {
        bool unavoidable =
            et_rect_encloses(*rect, maze->from.rect) || et_rect_encloses(*rect, maze->to.rect);
        if (maze->n_obstacles < MOST_OBSTACLES && !unavoidable &&
            et_path_meets(path, et_rect_grow(*rect, KEEP_OFF)))
            add_obstacle(maze, *rect);
    }
}

void et_try_detour(EtRouter *router, EtOutline from, EtOutline to, double clearance)
{
    Maze maze = {&router->near, from, to, clearance, .n_stops = 2};
    maze.stops[START] = et_rect_centre(from.rect);
    maze.stops[GOAL] = et_rect_centre(to.rect);
    g_autoptr(GArray) corners = et_points_new();
    int previous[MOST_STOPS] = {START};
    for (int known = -1; known < maze.n_obstacles && search(&maze, previous);) {
        known = maze.n_obstacles;
        trace_back(&maze, previous, corners);
        learn_obstacles(&maze, router->near.solids, et_points_path(corners));
        learn_obstacles(&maze, router->near.texts, et_points_path(corners));
    }
    if (corners->len < 2)
        return;
    et_curve_rounded(router->trial, et_points_path(corners), clearance * 2.5);
    et_router_try(router, 40 + 8.0 * corners->len);
}
