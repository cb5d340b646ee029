#pragma once

/* An arrow takes the best of some candidate paths, each judged against what is near it. */

#include "diagram/route/route.h"

typedef struct {
    EtPolyline path;
    EtRect bounds;
} EtStroke;

/* What is near an arrow. */
typedef struct {
    GArray *solids;     /* of EtRect: states and notes that it has nothing to do with */
    GArray *ends;       /* of EtOutline: its own states, unless it runs inside them */
    GArray *frames;     /* of EtRect: states that it runs inside */
    GArray *texts;      /* of EtRect: their names and code, and labels */
    GArray *strokes;    /* of EtStroke: other arrows */
    const EtRect *room; /* the state that it should stay in, or NULL */
} EtObstacles;

void et_obstacles_init(EtObstacles *near, const EtGraph *graph, const EtArrow *arrow, EtRect area);
void et_obstacles_clear(EtObstacles *near);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtObstacles, et_obstacles_clear)
/* Both may stop counting once the cost reaches `limit`. */
double et_obstacles_path_cost(const EtObstacles *near, EtPolyline path, double limit);
double et_obstacles_label_cost(const EtObstacles *near, EtRect rect, double limit);

/* Whether another arrow runs between two points, so that a label there would seem to be its. */
bool et_obstacles_divide(const EtObstacles *near, EtPoint a, EtPoint b);

typedef struct {
    EtGraph *graph;
    EtArrow *arrow;
    EtObstacles near;
    GArray *trial, *best; /* of EtPoint */
    double best_cost;
    double best_trouble; /* the part of that cost that comes from obstacles */
} EtRouter;

/* Judges the path in `trial`, keeps it if it is the best so far, and empties `trial`. */
void et_router_try(EtRouter *router, double bias);

void et_find_path(EtGraph *graph, EtArrow *arrow);

/* Each of these tries candidates. */
void et_try_between_states(EtRouter *router, EtOutline from, EtOutline to);
void et_try_detour(EtRouter *router, EtOutline from, EtOutline to, double clearance);
/* For a loop, a stub or an initial marker. */
void et_try_on_state(EtRouter *router, EtOutline state);
void et_try_nested(EtRouter *router, EtOutline outer, EtOutline inner, bool inward);

/* labels.c */
void et_label_place(EtGraph *graph, EtArrow *arrow);
/* The best box for the arrow's label if it took this path; gives its cost. */
double et_label_search(const EtObstacles *near, const EtArrow *arrow, EtPolyline path, EtRect *box);

/* curves.c: each appends to an array of EtPoint. */

GArray *et_points_new(void);
void et_points_add(GArray *points, EtPoint point);
/* A smooth curve through all the points. */
void et_curve_through(GArray *points, EtPolyline through);
/* Straight lines between the points, with the corners rounded. */
void et_curve_rounded(GArray *points, EtPolyline corners, double radius);
/* A loop that leaves the outline on both sides of `foot`, and turns at `apex`. */
void et_curve_loop(GArray *points, EtOutline outline, EtPoint foot, EtPoint apex);
