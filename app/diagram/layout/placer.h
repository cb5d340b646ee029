#pragma once

/* One attempt at placing the states that have no position. layout.c makes several. */

#include "diagram/layout/layout-private.h"

typedef struct {
    EtGraph *graph;
    const EtLayoutOptions *how;
    EtInts fresh; /* the states to place */
    EtInterior *interiors;
    guint32 round;
    double effort; /* for each state */
    int graphviz_left;

    /* The rest is for floorplans, and the arrays are by handle. */
    bool *absorbed;  /* its inside is part of a floorplan further out; NULL to use none */
    bool *settled;   /* its children keep their `ranks` */
    int (*ranks)[2]; /* its places in its floor's orders */
    double backflow; /* of the latest attempt */
    double spent;    /* basic steps, in all attempts */
} EtPlacer;

/* The basic steps that all attempts at floorplans may take. */
static inline double et_floorplan_budget(const EtPlacer *placer)
{
    return 4.5e6 * CLAMP(placer->fresh.n, 10, 28);
}

/* Sets `absorbed`, unless there is too much for floorplans or curves are wanted. */
void et_placer_choose_floorplans(EtPlacer *placer);
void et_place_states(EtPlacer *placer);
void et_place_notes(EtGraph *graph);
