#pragma once

/* An arrow takes the best of some candidate paths, each judged against its surroundings. */

#include "diagram/scene/scene-private.h"

enum {
    ET_END_RADIUS = 7, /* of what is drawn at an arrow's ends */
};

/* Costs, on a scale where a unit of length costs a quarter. */
enum {
    ET_COST_CROSSING = 25,
    ET_COST_FAULT = 100, /* from here on, something is hard to read */
    ET_COST_BLOCKED = 1000,
};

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
} EtSurroundings;

void et_surroundings_init(EtSurroundings *near, const EtScene *scene, const EtArrow *arrow,
                          EtRect area);
void et_surroundings_clear(EtSurroundings *near);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtSurroundings, et_surroundings_clear)
/* Both may stop counting once the cost reaches `limit`. */
double et_surroundings_path_cost(const EtSurroundings *near, EtPolyline path, double limit);
double et_surroundings_label_cost(const EtSurroundings *near, EtRect box, double limit);

/* Whether another arrow runs between two points, so that a label there would seem to be its. */
bool et_surroundings_divide(const EtSurroundings *near, EtPoint a, EtPoint b);

typedef struct {
    EtScene *scene;
    EtArrow *arrow;
    EtSurroundings near;
    GArray *trial, *best; /* of EtPoint */
    double best_cost;
    double best_trouble; /* the part of that cost that comes from the surroundings */
} EtRouter;

/* Judges the path in `trial`, keeps it if it is the best so far, and empties `trial`. */
void et_router_try(EtRouter *router, double bias);

void et_route(EtScene *scene, EtArrow *arrow);
/* The smallest rectangle around an arrow's states and bends. */
EtRect et_arrow_span(const EtScene *scene, const EtArrow *arrow);
/* The state, or the root, that an arrow should stay inside. */
const EtFigure *et_arrow_room(const EtScene *scene, const EtArrow *arrow);
EtRect et_arrow_row_box(const EtScene *scene, const EtArrow *arrow);

/* links.c: each tries candidates. */
void et_route_link(EtRouter *router, EtOutline from, EtOutline to);
/* detour.c */
void et_route_detour(EtRouter *router, EtOutline from, EtOutline to, double clearance);
/* satellites.c */
void et_route_loop(EtRouter *router, EtOutline state);
void et_route_stub(EtRouter *router, EtOutline state);
/* The box of the ring that a stub ends on. */
EtRect et_stub_ring(EtPolyline path);
void et_route_marker(EtRouter *router, EtOutline state);
void et_route_nested(EtRouter *router, EtOutline outer, EtOutline inner, bool inward);

/* labels.c */
void et_label_place(EtScene *scene, EtArrow *arrow);
/* The best box for the arrow's label if it took this path; gives its cost. */
double et_label_search(const EtSurroundings *near, const EtArrow *arrow, EtPolyline path,
                       EtRect *box);

/* curves.c: each appends to an array of EtPoint. */

static inline EtPolyline et_points_path(const GArray *points)
{
    return (EtPolyline){(const EtPoint *)(gconstpointer)points->data, (int)points->len};
}

GArray *et_points_new(void);
void et_points_add(GArray *points, EtPoint point);
/* A smooth curve through all the points. */
void et_curve_through(GArray *points, EtPolyline through);
/* Straight lines between the points, with the corners rounded. */
void et_curve_rounded(GArray *points, EtPolyline corners, double radius);
/* A loop that leaves the outline on both sides of `foot`, and turns at `apex`. */
void et_curve_loop(GArray *points, EtOutline outline, EtPoint foot, EtPoint apex);
