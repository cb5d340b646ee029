#include "diagram/route/router.h"

enum {
    SPAN_STEPS = 6,
    CORNER_STEPS = 6,
    LOOP_STEPS = 16,
};

GArray *et_points_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(EtPoint));
}

void et_points_add(GArray *points, EtPoint point)
{
    g_array_append_val(points, point);
}

static EtPoint quadratic_point(EtPoint a, EtPoint b, EtPoint c, double t)
{
    return et_between(et_between(a, b, t), et_between(b, c, t), t);
}

/* Leaves out the first point, which the caller has added. */
static void add_cubic(GArray *points, const EtPoint control[4], int steps)
{
    for (int i = 1; i <= steps; i++) {
        double t = (double)i / steps;
        et_points_add(points,
                      et_between(quadratic_point(control[0], control[1], control[2], t),
                                 quadratic_point(control[1], control[2], control[3], t), t));
    }
}

/* Halfway between the directions in and out, so that a short span beside a long one cannot kink. */
static EtPoint tangent_at(EtPolyline path, int i)
{
    EtPoint in = et_direction(path.at[i - 1], path.at[i]);
    EtPoint out = et_direction(path.at[i], path.at[i + 1]);
    return et_direction((EtPoint){-in.x, -in.y}, out);
}

void et_curve_through(GArray *points, EtPolyline through)
{
    et_points_add(points, through.at[0]);
    if (through.n == 2) {
        et_points_add(points, through.at[1]);
        return;
    }
    for (int i = 0; i < through.n - 1; i++) {
        EtPoint a = through.at[i], b = through.at[i + 1];
        EtPoint control[4] = {a, a, b, b};
        double pull = et_distance(a, b) * 0.36;
        if (i > 0)
            control[1] = et_step(a, tangent_at(through, i), pull);
        if (i < through.n - 2)
            control[2] = et_step(b, tangent_at(through, i + 1), -pull);
        if (i == 0)
            control[1] = et_between(a, control[2], 0.5);
        if (i == through.n - 2)
            control[2] = et_between(b, control[1], 0.5);
        add_cubic(points, control, SPAN_STEPS);
    }
}

void et_curve_rounded(GArray *points, EtPolyline corners, double radius)
{
    et_points_add(points, corners.at[0]);
    for (int i = 1; i < corners.n - 1; i++) {
        EtPoint before = corners.at[i - 1], corner = corners.at[i], after = corners.at[i + 1];
        double in = et_min(radius, et_distance(before, corner) * (i == 1 ? 0.7 : 0.48));
        double out = et_min(radius, et_distance(corner, after) * (i == corners.n - 2 ? 0.6 : 0.48));
        EtPoint start = et_step(corner, et_direction(corner, before), in);
        EtPoint end = et_step(corner, et_direction(corner, after), out);
        for (int step = 0; step <= CORNER_STEPS; step++)
            et_points_add(points, quadratic_point(start, corner, end, (double)step / CORNER_STEPS));
    }
    et_points_add(points, corners.at[corners.n - 1]);
}

void et_curve_loop(GArray *points, EtOutline outline, EtPoint foot, EtPoint apex)
{
    EtPoint left = et_normal(et_direction(foot, apex));
    double height = et_distance(foot, apex);
    double stance = et_clamp(height * 0.3, 8, 16);
    EtPoint start = et_outline_nearest(outline, et_step(foot, left, stance));
    EtPoint end = et_outline_nearest(outline, et_step(foot, left, -stance));
    /* The middle of the two inner control points that puts the middle of the curve at the apex. */
    EtPoint middle = et_between(et_between(start, end, 0.5), apex, 4.0 / 3);
    double spread = stance + et_min(height * 0.6, 40);
    EtPoint control[4] = {start, et_step(middle, left, spread), et_step(middle, left, -spread),
                          end};
    et_points_add(points, start);
    add_cubic(points, control, LOOP_STEPS);
}
