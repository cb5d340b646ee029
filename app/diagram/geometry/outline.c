#include "diagram/geometry/outline.h"

enum {
    CORNER_RADIUS = 8,
    PORT_MARGIN = 20,
};

double et_outline_radius(EtOutline outline)
{
    double most = et_min(outline.rect.width, outline.rect.height) / 2;
    return outline.shape == ET_SHAPE_ROUND ? most : et_min(most, CORNER_RADIUS);
}

double et_outline_distance(EtOutline outline, EtPoint point)
{
    EtPoint centre = et_rect_centre(outline.rect);
    double x = fabs(point.x - centre.x), y = fabs(point.y - centre.y);
    double a = outline.rect.width / 2, b = outline.rect.height / 2;
    if (outline.shape == ET_SHAPE_DIAMOND) {
        double distance = et_segment_distance((EtPoint){a, 0}, (EtPoint){0, b}, (EtPoint){x, y});
        return x * b + y * a < a * b ? -distance : distance;
    }
    double radius = et_outline_radius(outline);
    x -= a - radius;
    y -= b - radius;
    return (x > 0 && y > 0 ? sqrt(x * x + y * y) : et_max(x, y)) - radius;
}

EtPoint et_outline_exit(EtOutline outline, EtPoint inner, EtPoint toward)
{
    if (et_outline_distance(outline, inner) > 0)
        inner = et_rect_centre(outline.rect);
    EtPoint direction = et_direction(inner, toward);
    double low = 0, high = outline.rect.width + outline.rect.height;
    while (high - low > 0.01) {
        double middle = (low + high) / 2;
        if (et_outline_distance(outline, et_step(inner, direction, middle)) > 0)
            high = middle;
        else
            low = middle;
    }
    return et_step(inner, direction, high);
}

EtPoint et_outline_nearest(EtOutline outline, EtPoint point)
{
    EtRect rect = outline.rect;
    EtPoint centre = et_rect_centre(rect);
    if (outline.shape == ET_SHAPE_DIAMOND)
        return et_outline_exit(outline, centre, point);
    double radius = et_outline_radius(outline);
    EtPoint inner = et_rect_nearest(et_rect_grow(rect, -radius), point);
    if (et_distance(inner, point) > 1e-6)
        return et_step(inner, et_direction(inner, point), radius);
    if (rect.width / 2 - fabs(point.x - centre.x) < rect.height / 2 - fabs(point.y - centre.y))
        return (EtPoint){point.x < centre.x ? rect.x : et_rect_right(rect), point.y};
    return (EtPoint){point.x, point.y <= centre.y ? rect.y : et_rect_bottom(rect)};
}

EtRect et_outline_core(EtOutline outline, double margin)
{
    EtRect rect = outline.rect;
    if (outline.shape != ET_SHAPE_BOX)
        return et_rect_around(et_rect_centre(rect), 0, 0);
    return et_rect_around(et_rect_centre(rect), et_max(0, rect.width - 2 * margin),
                          et_max(0, rect.height - 2 * margin));
}

EtPoint et_outline_port(EtOutline outline, EtPoint from)
{
    if (et_outline_distance(outline, from) <= 0)
        return et_outline_nearest(outline, from);
    return et_outline_exit(outline, et_rect_nearest(et_outline_core(outline, PORT_MARGIN), from),
                           from);
}
