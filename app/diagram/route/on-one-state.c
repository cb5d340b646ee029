/* Candidates for the arrows that stand on one state: loops, stubs, initial markers, and those to
 * and from a parent's border. Each is tried at places all round the state. */

#include "diagram/route/router.h"

enum {
    MOST_PORTS = 4 * 7,
    LOOP_HEIGHT = 30,
    STUB_LENGTH = 34,
    MARKER_LENGTH = 27,
};

typedef enum {
    TOP,
    RIGHT,
    BOTTOM,
    LEFT,
    N_SIDES,
} Side;

static const EtPoint outward[N_SIDES] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* A point of an outline, with the way out. */
typedef struct {
    EtPoint foot, out;
    double bias;
} Port;

static int add_side_ports(EtOutline outline, Side side, double bias, double margin, Port *ports)
{
    EtPoint centre = et_rect_centre(outline.rect), out = outward[side], along = et_normal(out);
    if (outline.shape != ET_SHAPE_BOX) {
        EtPoint slant = et_direction(centre, et_step(et_step(centre, out, 1), along, 1));
        ports[0] = (Port){et_outline_exit(outline, centre, et_step(centre, out, 1)), out, bias};
        ports[1] =
            (Port){et_outline_exit(outline, centre, et_step(centre, slant, 1)), slant, bias + 20};
        return 2;
    }
    bool level = side == TOP || side == BOTTOM;
    EtPoint middle = et_step(centre, out, (level ? outline.rect.height : outline.rect.width) / 2);
    double reach = et_max(0, (level ? outline.rect.width : outline.rect.height) / 2 - margin);
    int steps = MIN(3, (int)(reach / 10));
    int n = 0;
    ports[n++] = (Port){middle, out, bias};
    for (int i = 1; i <= steps; i++)
        for (int sign = -1; sign <= 1; sign += 2)
            ports[n++] =
                (Port){et_step(middle, along, sign * reach * i / steps), out, bias + 8 + i};
    return n;
}

/* `biases` says how much each side is disliked, and `margin` how far to keep from corners. */
static int find_ports(EtOutline outline, const double biases[N_SIDES], double margin,
                      Port ports[MOST_PORTS])
{
    int n = 0;
    for (Side side = 0; side < N_SIDES; side++)
        n += add_side_ports(outline, side, biases[side], margin, ports + n);
    return n;
}

static void try_segment(EtRouter *router, EtPoint from, EtPoint to, double bias)
{
    et_points_add(router->trial, from);
    et_points_add(router->trial, to);
    et_router_try(router, bias);
}

static bool wants_more_room(const EtRouter *router, int attempt)
{
    return attempt == 0 || (attempt < 4 && router->best_trouble >= ET_COST_FAULT);
}

void et_try_loop(EtRouter *router, EtOutline state)
{
    Port ports[MOST_PORTS];
    int n = find_ports(state, (double[]){0, 6, 4, 10}, 18, ports);
    for (int size = 0; wants_more_room(router, size); size++) {
        for (int i = 0; i < n; i++) {
            EtPoint apex = et_step(ports[i].foot, ports[i].out, LOOP_HEIGHT + 26 * size);
            et_curve_loop(router->trial, state, ports[i].foot, apex);
            et_router_try(router, ports[i].bias);
        }
    }
}

void et_try_stub(EtRouter *router, EtOutline state)
{
    Port ports[MOST_PORTS];
    int n = find_ports(state, (double[]){8, 0, 3, 10}, 10, ports);
    for (int size = 0; wants_more_room(router, size); size++)
        for (int i = 0; i < n; i++)
            try_segment(router, ports[i].foot,
                        et_step(ports[i].foot, ports[i].out, STUB_LENGTH + 26 * size),
                        ports[i].bias);
}

void et_try_marker(EtRouter *router, EtOutline state)
{
    Port ports[MOST_PORTS];
    int n = find_ports(state, (double[]){8, 30, 30, 0}, 10, ports);
    for (int i = 0; i < n; i++)
        try_segment(router, et_step(ports[i].foot, ports[i].out, MARKER_LENGTH), ports[i].foot,
                    ports[i].bias);
}

void et_try_nested(EtRouter *router, EtOutline outer, EtOutline inner, bool inward)
{
    Port ports[MOST_PORTS];
    int n = find_ports(inner, (double[]){12, 2, 4, 0}, 10, ports);
    for (int i = 0; i < n; i++) {
        EtPoint foot = ports[i].foot;
        EtPoint border = et_outline_exit(outer, foot, et_step(foot, ports[i].out, 1));
        double cramped = 6 * et_max(0, 36 - et_distance(foot, border));
        try_segment(router, inward ? border : foot, inward ? foot : border,
                    ports[i].bias + cramped);
    }
    if (router->best_trouble < ET_COST_BLOCKED)
        return;
    /* Hemmed in on every side: wind a way to a point of the border. */
    for (Side side = 0; side < N_SIDES; side++) {
        EtPoint centre = et_rect_centre(inner.rect);
        EtPoint border = et_outline_exit(outer, centre, et_step(centre, outward[side], 1));
        EtOutline gate = {ET_SHAPE_ROUND, et_rect_around(border, 0.1, 0.1)};
        et_try_detour(router, inward ? gate : inner, inward ? inner : gate, 16);
    }
}
