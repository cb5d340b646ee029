#pragma once

/* Plain lines and boxes written straight into pixels. For tens of thousands of them this is many
 * times faster than cairo's paths. */

#include "diagram/paint/paint.h"

typedef struct {
    cairo_surface_t *image;
    guint32 *pixels;
    int width, height, stride; /* in pixels */
    EtRect view;
    double scale;
} EtRaster;

/* Starts a transparent image of the view, with `scale` pixels a unit. */
EtRaster et_raster_begin(EtRect view, double scale);
void et_raster_box(EtRaster *raster, EtRect box, EtColor fill, EtColor border);
void et_raster_line(EtRaster *raster, EtPoint from, EtPoint to, EtColor color);
/* Paints the image over the view, and frees it. */
void et_raster_end(EtRaster *raster, cairo_t *cr);
