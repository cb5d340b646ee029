#include "diagram/geometry/geometry.h"

EtPoint et_direction(EtPoint from, EtPoint to)
{
    double length = et_distance(from, to);
    if (length < 1e-9)
        return (EtPoint){1, 0};
    return (EtPoint){(to.x - from.x) / length, (to.y - from.y) / length};
}

static EtPoint segment_nearest(EtPoint a, EtPoint b, EtPoint point)
{
    double dx = b.x - a.x, dy = b.y - a.y;
    double square = dx * dx + dy * dy;
    double t = square > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / square : 0;
    return et_between(a, b, et_clamp(t, 0, 1));
}

double et_segment_distance(EtPoint a, EtPoint b, EtPoint point)
{
    return et_distance(segment_nearest(a, b, point), point);
}

/* Narrows [*enter, *leave] to where start + t * delta lies between low and high. */
static bool clip_axis(double start, double delta, double low, double high, double *enter,
                      double *leave)
{
    if (delta == 0)
        return start > low && start < high;
    double first = (low - start) / delta, second = (high - start) / delta;
    *enter = et_max(*enter, et_min(first, second));
    *leave = et_min(*leave, et_max(first, second));
    return *enter < *leave;
}

bool et_segment_clip(EtPoint *a, EtPoint *b, EtRect rect)
{
    EtPoint from = *a, to = *b;
    double enter = 0, leave = 1;
    if (!clip_axis(from.x, to.x - from.x, rect.x, et_rect_right(rect), &enter, &leave) ||
        !clip_axis(from.y, to.y - from.y, rect.y, et_rect_bottom(rect), &enter, &leave))
        return false;
    *a = et_between(from, to, enter);
    *b = et_between(from, to, leave);
    return true;
}

bool et_segment_meets(EtPoint a, EtPoint b, EtRect rect)
{
    return et_rect_overlaps(et_rect_spanning(a, b), rect) && et_segment_clip(&a, &b, rect);
}

static double turn(EtPoint a, EtPoint b, EtPoint c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool et_segments_cross(EtPoint a, EtPoint b, EtPoint c, EtPoint d)
{
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

double et_path_length(EtPolyline path)
{
    double length = 0;
    for (int i = 1; i < path.n; i++)
        length += et_distance(path.at[i - 1], path.at[i]);
    return length;
}

EtPoint et_path_point(EtPolyline path, double fraction, EtPoint *direction)
{
    double left = et_path_length(path) * fraction;
    int i = 1;
    for (; i < path.n - 1 && left > et_distance(path.at[i - 1], path.at[i]); i++)
        left -= et_distance(path.at[i - 1], path.at[i]);
    EtPoint heading = et_direction(path.at[i - 1], path.at[i]);
    if (direction)
        *direction = heading;
    return et_step(path.at[i - 1], heading, left);
}

double et_path_distance(EtPolyline path, EtPoint point)
{
    double nearest = INFINITY;
    for (int i = 1; i < path.n; i++)
        nearest = et_min(nearest, et_segment_distance(path.at[i - 1], path.at[i], point));
    return nearest;
}

EtPoint et_path_nearest(EtPolyline path, EtPoint point)
{
    EtPoint nearest = path.at[0];
    for (int i = 1; i < path.n; i++) {
        EtPoint near = segment_nearest(path.at[i - 1], path.at[i], point);
        if (et_distance(near, point) < et_distance(nearest, point))
            nearest = near;
    }
    return nearest;
}

int et_path_nearest_segment(EtPolyline path, EtPoint point)
{
    int best = 1;
    for (int i = 2; i < path.n; i++)
        if (et_segment_distance(path.at[i - 1], path.at[i], point) <
            et_segment_distance(path.at[best - 1], path.at[best], point))
            best = i;
    return best;
}

bool et_path_meets(EtPolyline path, EtRect rect)
{
    for (int i = 1; i < path.n; i++)
        if (et_segment_meets(path.at[i - 1], path.at[i], rect))
            return true;
    return false;
}

EtRect et_path_bounds(EtPolyline path)
{
    EtPoint low = path.at[0], high = low;
    for (int i = 1; i < path.n; i++) {
        low = (EtPoint){et_min(low.x, path.at[i].x), et_min(low.y, path.at[i].y)};
        high = (EtPoint){et_max(high.x, path.at[i].x), et_max(high.y, path.at[i].y)};
    }
    return et_rect_spanning(low, high);
}
