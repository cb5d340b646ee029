#pragma once

/* Points and rectangles in diagram units, which are pixels at 100%. */

#include "base/arrays.h"
#include "model/records.h"

#include <math.h>

enum {
    ET_GRID = 10, /* arranged positions and automatic sizes are multiples of this */
};

typedef struct {
    double x, y, width, height;
} EtRect;

/* A line through some points, borrowed from its owner. */
typedef struct {
    const EtPoint *at;
    int n;
} EtPolyline;

/* Unlike fmin() and fmax(), these compile to one instruction. */
static inline double et_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double et_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double et_clamp(double value, double low, double high)
{
    return et_min(et_max(value, low), high);
}

/* A number that a file leaves out is NAN. */
static inline double et_given_or(double given, double otherwise)
{
    return isnan(given) ? otherwise : given;
}

/* A number from a file, kept within what cairo can draw. NAN stays NAN. */
static inline double et_bounded(double value)
{
    return isnan(value) ? value : et_clamp(value, -2e6, 2e6);
}

static inline double et_grid_up(double value)
{
    return ceil(value / ET_GRID - 1e-6) * ET_GRID;
}

static inline double et_grid_round(double value)
{
    return round(value / ET_GRID) * ET_GRID + 0.0; /* never -0 */
}

static inline double et_distance(EtPoint a, EtPoint b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* The point a fraction `t` of the way from `a` to `b`. */
static inline EtPoint et_between(EtPoint a, EtPoint b, double t)
{
    return (EtPoint){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static inline EtPoint et_step(EtPoint from, EtPoint direction, double length)
{
    return (EtPoint){from.x + direction.x * length, from.y + direction.y * length};
}

/* A quarter turn anticlockwise on the screen: up, for a direction to the right. */
static inline EtPoint et_normal(EtPoint direction)
{
    return (EtPoint){direction.y, -direction.x};
}

/* These two swap the axes if asked, so that one piece of code serves both. */
static inline EtPoint et_transposed(EtPoint p, bool swap)
{
    return swap ? (EtPoint){p.y, p.x} : p;
}

static inline EtRect et_rect_transposed(EtRect r, bool swap)
{
    return swap ? (EtRect){r.y, r.x, r.height, r.width} : r;
}

static inline double et_rect_right(EtRect r)
{
    return r.x + r.width;
}

static inline double et_rect_bottom(EtRect r)
{
    return r.y + r.height;
}

static inline EtPoint et_rect_corner(EtRect r)
{
    return (EtPoint){r.x, r.y};
}

static inline EtPoint et_rect_centre(EtRect r)
{
    return (EtPoint){r.x + r.width / 2, r.y + r.height / 2};
}

static inline EtRect et_rect_around(EtPoint centre, double width, double height)
{
    return (EtRect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline EtRect et_rect_shift(EtRect r, EtPoint by)
{
    return (EtRect){r.x + by.x, r.y + by.y, r.width, r.height};
}

/* The point of the rectangle that is nearest to `p`. */
static inline EtPoint et_rect_nearest(EtRect r, EtPoint p)
{
    return (EtPoint){et_clamp(p.x, r.x, r.x + r.width), et_clamp(p.y, r.y, r.y + r.height)};
}

/* The rectangle with these opposite corners. */
static inline EtRect et_rect_spanning(EtPoint a, EtPoint b)
{
    return (EtRect){et_min(a.x, b.x), et_min(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

static inline EtRect et_rect_grow(EtRect r, double margin)
{
    return (EtRect){r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin};
}

static inline EtRect et_rect_union(EtRect a, EtRect b)
{
    double x = et_min(a.x, b.x), y = et_min(a.y, b.y);
    return (EtRect){x, y, et_max(a.x + a.width, b.x + b.width) - x,
                    et_max(a.y + a.height, b.y + b.height) - y};
}

static inline bool et_rect_contains(EtRect r, EtPoint p)
{
    return p.x >= r.x && p.x <= r.x + r.width && p.y >= r.y && p.y <= r.y + r.height;
}

static inline bool et_rect_encloses(EtRect outer, EtRect inner)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           et_rect_right(inner) <= et_rect_right(outer) &&
           et_rect_bottom(inner) <= et_rect_bottom(outer);
}

/* Rectangles that only touch do not overlap. */
static inline bool et_rect_overlaps(EtRect a, EtRect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline bool et_rect_equal(EtRect a, EtRect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* The line through an array of EtPoint. */
static inline EtPolyline et_points_path(const GArray *points)
{
    return (EtPolyline){(const EtPoint *)(gconstpointer)points->data, (int)points->len};
}

/* The unit vector from one point to another; to the right if they are the same. */
EtPoint et_direction(EtPoint from, EtPoint to);

double et_segment_distance(EtPoint a, EtPoint b, EtPoint point);
/* Whether any of the segment lies inside the rectangle. */
bool et_segment_meets(EtPoint a, EtPoint b, EtRect rect);
/* The same, also shortening the segment to that part. */
bool et_segment_clip(EtPoint *a, EtPoint *b, EtRect rect);
bool et_segments_cross(EtPoint a, EtPoint b, EtPoint c, EtPoint d);

double et_path_length(EtPolyline path);
/* The point at a fraction of the path's length. `direction` may be NULL. */
EtPoint et_path_point(EtPolyline path, double fraction, EtPoint *direction);
double et_path_distance(EtPolyline path, EtPoint point);
EtPoint et_path_nearest(EtPolyline path, EtPoint point);
/* The point that this segment ends at. */
int et_path_nearest_segment(EtPolyline path, EtPoint point);
bool et_path_meets(EtPolyline path, EtRect rect);
EtRect et_path_bounds(EtPolyline path);
