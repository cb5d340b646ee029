#include "diagram/paint/raster.h"

enum {
    LONGEST_SIDE = 4096,
};

EtRaster et_raster_begin(EtRect view, double scale)
{
    scale = et_min(scale, LONGEST_SIDE / et_max(view.width, view.height));
    int width = (int)ceil(view.width * scale) + 2, height = (int)ceil(view.height * scale) + 2;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_surface_flush(image);
    guint32 *pixels = (guint32 *)(gpointer)cairo_image_surface_get_data(image);
    int stride = cairo_image_surface_get_stride(image) / 4;
    return (EtRaster){image, pixels, width, height, stride, view, scale};
}

static guint32 opaque(EtColor color)
{
    return 0xFF000000U | (guint32)(color.red * 255) << 16 | (guint32)(color.green * 255) << 8 |
           (guint32)(color.blue * 255);
}

/* `weight` is out of 256. Two channels are worked on at once. */
static inline void blend(guint32 *pixel, guint32 color, guint32 weight)
{
    const guint32 mask = 0x00FF00FF;
    guint32 even = (*pixel & mask) * (256 - weight) + (color & mask) * weight;
    guint32 odd = (*pixel >> 8 & mask) * (256 - weight) + (color >> 8 & mask) * weight;
    *pixel = (even >> 8 & mask) | (odd & ~mask);
}

static EtPoint to_pixels(const EtRaster *raster, EtPoint point)
{
    return (EtPoint){(point.x - raster->view.x) * raster->scale,
                     (point.y - raster->view.y) * raster->scale};
}

void et_raster_box(EtRaster *raster, EtRect box, EtColor fill, EtColor border)
{
    EtPoint corner = to_pixels(raster, et_rect_corner(box));
    int left = (int)floor(corner.x), top = (int)floor(corner.y);
    int right = left + (int)(box.width * raster->scale);
    int bottom = top + (int)(box.height * raster->scale);
    guint32 inside = opaque(fill), edge = opaque(border);
    for (int y = MAX(top, 0); y <= MIN(bottom, raster->height - 1); y++) {
        guint32 *row = raster->pixels + (gssize)y * raster->stride;
        for (int x = MAX(left, 0); x <= MIN(right, raster->width - 1); x++)
            row[x] = x == left || x == right || y == top || y == bottom ? edge : inside;
    }
}

/* Steps along the longer axis, sharing each step between the two nearest pixels of the other. */
void et_raster_line(EtRaster *raster, EtPoint from, EtPoint to, EtColor color)
{
    EtPoint a = to_pixels(raster, from), b = to_pixels(raster, to);
    if (!et_segment_clip(&a, &b, (EtRect){0.01, 0.01, raster->width - 2, raster->height - 2}))
        return;
    bool steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    int steps = (int)et_max(fabs(b.x - a.x), fabs(b.y - a.y)) + 1;
    int x = (int)(a.x * 65536), dx = (int)((b.x - a.x) * 65536 / steps);
    int y = (int)(a.y * 65536), dy = (int)((b.y - a.y) * 65536 / steps);
    int beside = steep ? 1 : raster->stride;
    guint32 ink = opaque(color), strength = (guint32)(color.alpha * 256);
    for (int i = 0; i < steps; i++, x += dx, y += dy) {
        guint32 *pixel = raster->pixels + (gssize)(y >> 16) * raster->stride + (x >> 16);
        guint32 share = (((guint32)(steep ? x : y) >> 8 & 0xFF) * strength) >> 8;
        blend(pixel, ink, strength - share);
        blend(pixel + beside, ink, share);
    }
}

void et_raster_end(EtRaster *raster, cairo_t *cr)
{
    cairo_surface_mark_dirty(raster->image);
    cairo_save(cr);
    cairo_translate(cr, raster->view.x, raster->view.y);
    cairo_scale(cr, 1 / raster->scale, 1 / raster->scale);
    cairo_set_source_surface(cr, raster->image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(raster->image);
}
