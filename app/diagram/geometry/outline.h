#pragma once

/* The shapes of states, and where arrows meet them. */

#include "diagram/geometry/geometry.h"

typedef enum {
    ET_SHAPE_BOX,
    ET_SHAPE_ROUND, /* a circle, or a pill where it is wider than high */
    ET_SHAPE_DIAMOND,
} EtShape;

typedef struct {
    EtShape shape;
    EtRect rect;
} EtOutline;

double et_outline_radius(EtOutline outline);
/* How far outside the outline a point is; negative inside. */
double et_outline_distance(EtOutline outline, EtPoint point);
EtPoint et_outline_nearest(EtOutline outline, EtPoint point);
/* Where the ray from `inner` through `toward` leaves the outline. */
EtPoint et_outline_exit(EtOutline outline, EtPoint inner, EtPoint toward);
/* What arrows aim at: a box without a margin, or the centre of any other shape. */
EtRect et_outline_core(EtOutline outline, double margin);
/* Where an arrow that comes from a point, outside or inside, ends. */
EtPoint et_outline_port(EtOutline outline, EtPoint from);
