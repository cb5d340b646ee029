/* Candidates for the arrows that stand on one state: loops, stubs, initial markers, and those to
 * and from a parent's border. Each is tried at places all round the state. */

#include "diagram/route/lattice.h"

typedef enum {
    TOP,
    RIGHT,
    BOTTOM,
    LEFT,
    N_SIDES,
} Side;

static const EtPoint outward[N_SIDES] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static const struct {
    double biases[N_SIDES]; /* how much each side is disliked */
    double margin;          /* how far to keep from corners */
    double length;
    int sizes; /* how many lengths to try while there is trouble, each longer than the last */
} styles[] = {
    [ET_ARROW_NESTED] = {{12, 2, 4, 0}, 10},
    [ET_ARROW_INITIAL] = {{8, 30, 30, 0}, 10, 24, 1},
    [ET_ARROW_LOOP] = {{0, 6, 4, 10}, 18, 30, 4},
    [ET_ARROW_STUB] = {{8, 0, 3, 10}, 10, 34, 4},
};

/* A point of an outline, with the way out. */
typedef struct {
    EtPoint foot, out;
    double bias;
} Port;

static EtPoint exit_along(EtOutline outline, EtPoint inner, EtPoint direction)
{
    return et_outline_exit(outline, inner, et_step(inner, direction, 1));
}

static void add_side_ports(GArray *ports, EtOutline outline, Side side, double bias, double margin)
{
    EtPoint centre = et_rect_centre(outline.rect), out = outward[side], along = et_normal(out);
    if (outline.shape != ET_SHAPE_BOX) {
        EtPoint slant = et_direction(centre, et_step(et_step(centre, out, 1), along, 1));
        g_array_append_val(ports, ((Port){exit_along(outline, centre, out), out, bias}));
        g_array_append_val(ports, ((Port){exit_along(outline, centre, slant), slant, bias + 20}));
        return;
    }
    bool level = side == TOP || side == BOTTOM;
    EtPoint middle = et_step(centre, out, (level ? outline.rect.height : outline.rect.width) / 2);
    double reach = et_max(0, (level ? outline.rect.width : outline.rect.height) / 2 - margin);
    int steps = MIN(3, (int)(reach / 10));
    g_array_append_val(ports, ((Port){middle, out, bias}));
    for (int i = 1; i <= steps; i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            Port port = {et_step(middle, along, sign * reach * i / steps), out, bias + 8 + i};
            g_array_append_val(ports, port);
        }
    }
}

static GArray *find_ports(const EtRouter *router, EtOutline outline, EtArrowKind kind)
{
    GArray *ports = g_array_new(FALSE, FALSE, sizeof(Port));
    if (!router->graph->right_angled) {
        for (Side side = 0; side < N_SIDES; side++)
            add_side_ports(ports, outline, side, styles[kind].biases[side], styles[kind].margin);
        return ports;
    }
    g_autoptr(GArray) gates = g_array_new(FALSE, FALSE, sizeof(EtGate));
    et_add_ports(gates, outline, true, et_rect_centre(outline.rect));
    ET_EACH_IN (EtGate, gate, gates) {
        Port port = {gate->foot, et_headings[gate->heading],
                     styles[kind].biases[(gate->heading + RIGHT) % N_SIDES] + gate->toll / 2.0};
        g_array_append_val(ports, port);
    }
    return ports;
}

static void add_segment(GArray *points, EtPoint foot, EtPoint tip, bool inward)
{
    et_points_add(points, inward ? tip : foot);
    et_points_add(points, inward ? foot : tip);
}

void et_try_on_state(EtRouter *router, EtOutline state)
{
    EtArrowKind kind = router->arrow->kind;
    const EtText *label = &router->arrow->label;
    g_autoptr(GArray) ports = find_ports(router, state, kind);
    for (int size = 0; size < styles[kind].sizes; size++) {
        ET_EACH_IN (Port, port, ports) {
            double length = styles[kind].length + 26 * size;
            if (kind == ET_ARROW_STUB && et_arrow_wears_label(router->graph, router->arrow))
                length += fabs(port->out.x) * label->width + fabs(port->out.y) * label->height;
            EtPoint tip = et_step(port->foot, port->out, length);
            if (kind == ET_ARROW_LOOP)
                et_curve_loop(router->trial, state, port->foot, tip);
            else
                add_segment(router->trial, port->foot, tip, kind == ET_ARROW_INITIAL);
            et_router_try(router, port->bias);
        }
        if (router->best_trouble < ET_COST_FAULT)
            return;
    }
}

void et_try_nested(EtRouter *router, EtOutline outer, EtOutline inner, bool inward)
{
    g_autoptr(GArray) ports = find_ports(router, inner, ET_ARROW_NESTED);
    ET_EACH_IN (Port, port, ports) {
        EtPoint border = exit_along(outer, port->foot, port->out);
        add_segment(router->trial, port->foot, border, inward);
        et_router_try(router, port->bias + 6 * et_max(0, 36 - et_distance(port->foot, border)));
    }
    if (router->best_trouble < ET_COST_BLOCKED)
        return;
    /* Hemmed in on every side: wind a way to a point of the border. */
    for (Side side = 0; side < N_SIDES; side++) {
        EtPoint border = exit_along(outer, et_rect_centre(inner.rect), outward[side]);
        EtOutline gate = {ET_SHAPE_ROUND, et_rect_around(border, 0.1, 0.1)};
        et_try_detour(router, inward ? gate : inner, inward ? inner : gate, 16);
    }
}
