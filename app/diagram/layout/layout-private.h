#pragma once

#include "diagram/layout/layout.h"
#include "diagram/layout/level.h"
#include "diagram/route/route.h"

/* A transition with one of its targets, as one parent's children see it. */
typedef struct {
    EtHandle transition;
    EtHandle from, to; /* children of that parent, or the parent itself */
} EtInnerArrow;

/* What is known of one parent's children while they are placed. */
typedef struct {
    GArray *arrows; /* of EtInnerArrow, or NULL */
    double spread;
} EtInterior;

/* An array by handle. */
EtInterior *et_interiors_new(const EtGraph *graph);
void et_interiors_free(const EtGraph *graph, EtInterior *interiors);
/* The level of some of a parent's children, in the order given. Free its two arrays. */
EtLevel et_interior_level(EtGraph *graph, const EtInterior *interior, EtInts members);

/* Moves what is inside `top`, all of which has guessed positions, to make room where its routed
 * arrows lack it, and if `closing` to take it away where they do not need it. */
void et_tighten(EtGraph *graph, const EtBox *top, bool closing);

/* Sets a box's extent from its text and its children's extents. */
void et_box_fit(const EtGraph *graph, EtBox *box);
/* Fits and positions every box, and forgets the routes that this affects. */
void et_boxes_fit_all(EtGraph *graph);

/* The corner of the nearest place to `wanted` that is clear of the EtRects in `taken`, and not
 * above or left of `limit`. */
EtPoint et_find_nearest_place(const GArray *taken, EtRect wanted, EtPoint limit);
/* A place for a box of `size` beside `near`, clear of the EtRects in `taken`, with room for an
 * arrow with `label`, and not above or left of `limit`. With `on_top`, `near` itself is tried
 * first. */
EtPoint et_find_place(const GArray *taken, EtRect near, EtPoint size, const EtText *label,
                      EtPoint limit, bool on_top);
