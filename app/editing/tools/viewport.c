#include "editing/tools/viewport.h"

/* Pixels kept free round what is fitted or revealed. */
#define MARGIN 40.0

EtPoint et_viewport_to_diagram(const EtViewport *view, EtPoint pixel)
{
    return et_step(view->corner, pixel, 1 / view->zoom);
}

EtRect et_viewport_to_screen(const EtViewport *view, EtRect box)
{
    return (EtRect){(box.x - view->corner.x) * view->zoom, (box.y - view->corner.y) * view->zoom,
                    box.width * view->zoom, box.height * view->zoom};
}

EtRect et_viewport_visible(const EtViewport *view)
{
    return (EtRect){view->corner.x, view->corner.y, view->width / view->zoom,
                    view->height / view->zoom};
}

/* Lines stay sharp when the diagram lies on whole pixels. */
static void move_corner(EtViewport *view, double x, double y)
{
    view->corner =
        (EtPoint){round(x * view->zoom) / view->zoom, round(y * view->zoom) / view->zoom};
}

void et_viewport_pan(EtViewport *view, double dx, double dy)
{
    view->corner = et_viewport_to_diagram(view, (EtPoint){dx, dy});
}

void et_viewport_zoom(EtViewport *view, double zoom, EtPoint pixel)
{
    EtPoint anchor = et_viewport_to_diagram(view, pixel);
    view->zoom = CLAMP(zoom, ET_MIN_ZOOM, ET_MAX_ZOOM);
    view->corner = et_step(anchor, pixel, -1 / view->zoom);
}

void et_viewport_centre(EtViewport *view, EtPoint point)
{
    move_corner(view, point.x - view->width / 2 / view->zoom,
                point.y - view->height / 2 / view->zoom);
}

void et_viewport_fit(EtViewport *view, EtRect box, double max_zoom)
{
    double zoom = et_min((view->width - 2 * MARGIN) / et_max(box.width, 1),
                         (view->height - 2 * MARGIN) / et_max(box.height, 1));
    view->zoom = CLAMP(zoom, ET_MIN_ZOOM, max_zoom);
    et_viewport_centre(view, et_rect_centre(box));
}

static double revealing_start(double start, double extent, double from, double size, double margin)
{
    if (from >= start && from + size <= start + extent)
        return start;
    return et_min(et_max(start, from + size + margin - extent), from - margin);
}

void et_viewport_reveal(EtViewport *view, EtRect box)
{
    EtRect visible = et_viewport_visible(view);
    double margin = MARGIN / view->zoom;
    if (!et_rect_encloses(visible, box))
        move_corner(view, revealing_start(visible.x, visible.width, box.x, box.width, margin),
                    revealing_start(visible.y, visible.height, box.y, box.height, margin));
}
