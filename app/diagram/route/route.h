#pragma once

/* From boxes to paths: gives a graph's arrows their points, and their labels a place. An arrow
 * keeps both until they are forgotten, and gets them only when asked for. */

#include "diagram/geometry/graph.h"

/* Costs, on a scale where a unit of length costs a quarter. */
enum {
    ET_COST_CROSSING = 25,
    ET_COST_FAULT = 100, /* from here on, something is hard to read */
    ET_COST_BLOCKED = 1000,
};

typedef struct {
    int faults;     /* arrows and labels on top of something */
    int crossings;  /* pairs of arrows */
    EtInts crossed; /* the arrows of those pairs; free it */
    double length;  /* of all arrows, with something for each turn */
} EtReview;

void et_route_all(EtGraph *graph);
/* Routes them all, and judges the result. It is for right-angled arrows. */
EtReview et_route_review(EtGraph *graph);
/* Routes the arrows in an area, and lists them in order. The caller frees the list. */
EtInts et_route_area(EtGraph *graph, EtRect area);
/* Routes one that is drawn, with those that could be in its way. */
void et_route_one(EtGraph *graph, EtArrow *arrow);

/* NULL is taken too. */
void et_route_forget(EtGraph *graph, EtArrow *arrow);
/* Forgets the arrows to and from a box. */
void et_route_forget_at(EtGraph *graph, const EtBox *box);
/* Forgets those that run through an area. */
void et_route_forget_near(EtGraph *graph, EtRect area);
