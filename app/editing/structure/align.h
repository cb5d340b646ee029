#pragma once

/* Lining states and notes up: on request, and by snapping during a drag. */

#include "diagram/scene/scene.h"

typedef enum {
    ET_ALIGN_LEFT,
    ET_ALIGN_CENTRE,
    ET_ALIGN_RIGHT,
    ET_ALIGN_TOP,
    ET_ALIGN_MIDDLE,
    ET_ALIGN_BOTTOM,
} EtAlignment;

/* The states and notes among the handles that are drawn and lie within no other of them, but
 * for the opened parent. The caller clears the list. */
EtInts et_movable(EtScene *scene, EtInts handles);

void et_align(EtScene *scene, EtDocument *document, EtInts handles, EtAlignment alignment);
/* Makes the gaps between neighbours equal, keeping the first and the last where they are. */
void et_distribute(EtScene *scene, EtDocument *document, EtInts handles, bool vertically);
void et_nudge(EtScene *scene, EtDocument *document, EtInts handles, EtPoint offset);

/* A line that shows what a box has snapped to. */
typedef struct {
    bool shown;
    EtPoint from, to;
} EtGuide;

/* Where to put the top left of `box`: in line with a box nearby if that is within `reach`, else on
 * the grid. `ignored`, indexed by handle, marks the boxes not to line up with. It fills in a
 * vertical and a horizontal guide. */
EtPoint et_snap(EtScene *scene, EtRect box, double reach, const bool *ignored, EtGuide guides[2]);
