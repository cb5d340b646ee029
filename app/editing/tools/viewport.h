#pragma once

/* Which part of the diagram is on screen. */

#include "diagram/geometry/geometry.h"

#define ET_MIN_ZOOM 0.01
#define ET_MAX_ZOOM 8.0

typedef struct {
    EtPoint corner;       /* the point of the diagram at the top left */
    double zoom;          /* pixels per unit */
    double width, height; /* in pixels */
} EtViewport;

EtPoint et_viewport_to_diagram(const EtViewport *view, EtPoint pixel);
EtRect et_viewport_to_screen(const EtViewport *view, EtRect box);
EtRect et_viewport_visible(const EtViewport *view);

/* Scrolls by some pixels. */
void et_viewport_pan(EtViewport *view, double dx, double dy);
/* What is at `pixel` stays there. */
void et_viewport_zoom(EtViewport *view, double zoom, EtPoint pixel);
void et_viewport_centre(EtViewport *view, EtPoint point);
/* Shows all of a box, as large as fits but at no more than `max_zoom`. */
void et_viewport_fit(EtViewport *view, EtRect box, double max_zoom);
/* Scrolls as little as shows the box, or else its top left. */
void et_viewport_reveal(EtViewport *view, EtRect box);
