#pragma once

/* An arrow takes the best of some candidate paths, each judged against what is near it. */

#include "diagram/route/route.h"

enum {
    ET_LABEL_CLEARANCE = 2, /* the least room around a label */
    ET_HEAD_ROOM = 12,      /* for an arrowhead */
};

typedef enum {
    ET_ROUTE_NEAR,  /* it looks for a way close to its states */
    ET_ROUTE_FAR,   /* further afield */
    ET_ROUTE_ALONE, /* as if there were no other arrows */
} EtRouteManner;

typedef struct {
    EtPolyline path;
    EtRect bounds;
    const EtArrow *arrow;
} EtStroke;

/* What is near an arrow. */
typedef struct {
    GArray *solids;     /* of EtRect: states and notes that it has nothing to do with */
    GArray *ends;       /* of EtOutline: its own states, unless it runs inside them */
    GArray *frames;     /* of EtRect: states that it runs inside */
    GArray *texts;      /* of EtRect: their names and code, and labels */
    GArray *strokes;    /* of EtStroke: other arrows */
    bool snug;          /* a label may come inside the box of a circle or a diamond */
    const EtRect *room; /* the state that it should stay in, or NULL */
} EtObstacles;

void et_obstacles_init(EtObstacles *near, const EtGraph *graph, const EtArrow *arrow, EtRect area,
                       EtRouteManner manner);
void et_obstacles_clear(EtObstacles *near);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtObstacles, et_obstacles_clear)
/* Both may stop counting once the cost reaches `limit`. */
double et_obstacles_path_cost(const EtObstacles *near, EtPolyline path, double limit);
double et_obstacles_label_cost(const EtObstacles *near, EtRect rect, double limit);
/* Only for running through states and text. */
double et_obstacles_blocking_cost(const EtObstacles *near, EtPolyline path);
EtRect et_head_room(EtPolyline path);

/* Whether another arrow runs between two points, so that a label there would seem to be its. */
bool et_obstacles_divide(const EtObstacles *near, EtPoint a, EtPoint b);

typedef struct {
    EtGraph *graph;
    EtArrow *arrow;
    EtRect area; /* where it looks */
    EtObstacles near;
    GArray *trial, *best; /* of EtPoint */
    double best_cost;
    double best_trouble; /* the part of that cost that comes from obstacles */
} EtRouter;

/* Judges the path in `trial`, keeps it if it is the best so far, and empties `trial`. */
void et_router_try(EtRouter *router, double bias);

void et_find_path(EtGraph *graph, EtArrow *arrow, EtRouteManner manner);

/* route.c */
/* Gives a right-angled arrow its path and its label's first place. */
void et_route_afresh(EtGraph *graph, EtArrow *arrow, EtRouteManner manner);
/* Brings its bounds up to date. */
void et_route_index(EtGraph *graph, EtArrow *arrow);

/* Once the graph's `work` is past this, routing stops improving and gets through the rest quickly.
 */
static inline int et_work_allowed(const EtGraph *graph)
{
    return MIN((2000 + 100 * graph->arrow_order.n) * graph->arrow_order.n, 450 * 1000);
}

void et_untangle(EtGraph *graph);

/* These two set the best path of a right-angled branch. The first fails without usable corners. */
bool et_follow_corners(EtRouter *router, const EtBox *from, const EtBox *to);
void et_find_right_angles(EtRouter *router, const EtBox *from, const EtBox *to);

/* Each of these tries candidates. */
void et_try_between_states(EtRouter *router, EtOutline from, EtOutline to);
void et_try_detour(EtRouter *router, EtOutline from, EtOutline to, double clearance);
/* For a loop, a stub or an initial marker. */
void et_try_on_state(EtRouter *router, EtOutline state);
void et_try_nested(EtRouter *router, EtOutline outer, EtOutline inner, bool inward);

/* labels.c */
/* `near` is NULL for its final place. Until then it leans away from the lanes of other arrows
 * between the same two states, which may have yet to be routed. */
void et_label_place(EtArrow *arrow, const EtGraph *graph, const EtObstacles *near);
/* The best box for the arrow's label if it took this path; gives its cost. */
double et_label_search(const EtRouter *router, EtPolyline path, EtRect *box);
/* How many steps of the grid a label this broad may be off centre, with its line still through it.
 */
static inline int et_label_lean(double breadth)
{
    return (int)et_max(0, (breadth / 2 - et_clamp(breadth / 6, 6, 16)) / ET_GRID);
}

/* curves.c: each appends to an array of EtPoint. */

GArray *et_points_new(void);
void et_points_add(GArray *points, EtPoint point);
/* A smooth curve through all the points. */
void et_curve_through(GArray *points, EtPolyline through);
/* Straight lines between the points, with the corners rounded. */
void et_curve_rounded(GArray *points, EtPolyline corners, double radius);
/* A loop that leaves the outline on both sides of `foot`, and turns at `apex`. */
void et_curve_loop(GArray *points, EtOutline outline, EtPoint foot, EtPoint apex);
