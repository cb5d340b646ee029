/* Finds one branch of a right-angled arrow: says where it may start and finish, and searches. */

#include "diagram/route/lattice.h"

enum {
    MOST_POINTS = 250 * 1000, /* of a lattice; a longer arrow takes the plainest way */
    LEAST_FOR_TRUNK = 3,  /* sources of arrows to one box; other shapes have fewer ports to spare */
    TOLL_OWN_PORT = 70,   /* for not joining a trunk */
    TOLL_FROM_ABOVE = 60, /* through a parent's name */
    LANE = 20,
    TAIL_ROOM = 4, /* between a state and the label of an arrow that leaves it */
};

/* Where lines between two rectangles would be straight on each axis; else the first one's centre.
 * Arrows between the same two states keep to lanes on either side of that. */
static EtPoint liked_place(const EtArrow *arrow, EtRect own, EtRect other)
{
    EtPoint low = {et_max(own.x, other.x), et_max(own.y, other.y)};
    EtPoint high = {et_min(et_rect_right(own), et_rect_right(other)),
                    et_min(et_rect_bottom(own), et_rect_bottom(other))};
    EtPoint place = et_rect_centre(own);
    double lane = arrow->lane - (arrow->lanes - 1) / 2.0;
    if (high.x - low.x >= LANE)
        place.x = (low.x + high.x) / 2 + lane * et_min(et_max(2 * LANE, arrow->label.width + LANE),
                                                       (high.x - low.x) / arrow->lanes);
    if (high.y - low.y >= LANE)
        place.y = (low.y + high.y) / 2 + lane * et_min(et_max(2 * LANE, arrow->label.height + LANE),
                                                       (high.y - low.y) / arrow->lanes);
    return place;
}

/* The ports of a state, each at the first point of the lattice that is clear of it. */
static void add_gates(GArray *gates, const EtLattice *lattice, EtOutline outline, bool outward,
                      EtPoint liked)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(EtGate));
    et_add_ports(ports, outline, outward, liked);
    ET_EACH_IN (EtGate, port, ports) {
        EtPoint away = et_headings[port->heading];
        EtPoint edge =
            outward ? et_rect_nearest(outline.rect, et_step(port->foot, away, 1e7)) : port->foot;
        port->index = et_lattice_index(lattice, et_step(edge, away, ET_GRID - 0.01));
        port->toll += !outward && port->heading == ET_SOUTH ? TOLL_FROM_ABOVE : 0;
        if (port->index >= 0)
            g_array_append_val(gates, *port);
    }
}

/* A loop leaves by one half of a side, and comes back by another. */
static void keep_half(GArray *gates, EtPoint centre, double sign)
{
    for (guint i = gates->len; i-- > 0;) {
        const EtGate *gate = &g_array_index(gates, EtGate, i);
        EtPoint along = et_normal(et_headings[gate->heading]);
        double offset = (gate->foot.x - centre.x) * along.x + (gate->foot.y - centre.y) * along.y;
        if (offset * sign < ET_GRID / 2.0)
            g_array_remove_index(gates, i);
    }
}

/* A gate at each point of a line from its end back to its label, with the toll of what is left. */
static void add_gates_along(GArray *gates, const EtLattice *lattice, const EtStroke *stroke,
                            const EtArrow *labelled)
{
    bool stops = labelled && labelled->label.string;
    EtPolyline path = stroke->path;
    int toll = 0;
    for (int i = path.n - 1; i > 0; i--) {
        EtHeading heading = et_heading(path.at[i - 1], path.at[i]);
        EtPoint end = {et_grid_round(path.at[i].x), et_grid_round(path.at[i].y)};
        if (heading & 1 ? end.x != path.at[i - 1].x : end.y != path.at[i - 1].y)
            return; /* it is off the grid */
        int steps = (int)(et_distance(path.at[i - 1], end) / ET_GRID) - (i == 1);
        for (int step = i == path.n - 1 ? 3 : 1; step <= steps; step++) {
            EtPoint point = et_step(end, et_headings[heading], -step * ET_GRID);
            int index = et_lattice_index(lattice, point);
            if (index < 0 ||
                (stops && et_rect_contains(et_rect_grow(labelled->label_rect, ET_GRID), point)))
                return;
            int here = lattice->toll[heading & 1][index];
            toll += ET_GRID * 4 / 5 + (here >= ET_TOLL_CROSSING ? here : 0);
            if (here < ET_TOLL_CROSSING)
                g_array_append_vals(gates, &(EtGate){index, heading, toll, point, stroke, i}, 1);
        }
    }
}

static bool may_join(const EtArrow *arrow)
{
    return arrow && arrow->kind == ET_ARROW_LINK && arrow->to.n == 1;
}

static bool has_trunk(const EtGraph *graph, const EtArrow *arrow)
{
    if (!may_join(arrow))
        return false;
    const EtBox *target = et_box(graph, arrow->to.at[0]);
    g_auto(EtInts) sources = {0};
    ET_EACH (handle, target->arrows) {
        const EtArrow *other = et_arrow(graph, handle);
        if (may_join(other) && other->to.at[0] == arrow->to.at[0])
            et_ints_add_once(&sources, other->from);
        if (sources.n == (target->outline.shape == ET_SHAPE_BOX ? LEAST_FOR_TRUNK : 2))
            return true;
    }
    return false;
}

/* Enters the other arrows, and gives whether it can join one of them. */
static bool add_lines(const EtRouter *router, EtLattice *lattice, GArray *finishes)
{
    const EtArrow *arrow = router->arrow;
    bool joins = has_trunk(router->graph, arrow);
    g_autoptr(GPtrArray) mates = g_ptr_array_new();
    ET_EACH_IN (EtStroke, stroke, router->near.strokes) {
        if (joins && may_join(stroke->arrow) && stroke->arrow->to.at[0] == arrow->to.at[0])
            g_ptr_array_add(mates, stroke);
        else
            et_lattice_add_line(lattice, stroke->path);
    }
    for (guint i = 0; i < mates->len; i++) {
        const EtStroke *mate = mates->pdata[i];
        add_gates_along(finishes, lattice, mate, mate->arrow);
    }
    for (guint i = 0; i < mates->len; i++)
        et_lattice_add_line(lattice, ((EtStroke *)mates->pdata[i])->path);
    return finishes->len > 0;
}

/* A further branch turns off the first, after its label if there is room. */
static void add_forks(GArray *starts, EtLattice *lattice, const EtArrow *arrow)
{
    EtStroke first = {et_arrow_branch(arrow, 0)};
    g_autoptr(GArray) along = g_array_new(FALSE, FALSE, sizeof(EtGate));
    add_gates_along(along, lattice, &first, arrow);
    if (along->len == 0)
        add_gates_along(along, lattice, &first, NULL);
    ET_EACH_IN (EtGate, gate, along) {
        for (EtHeading turn = 1; turn <= 3; turn += 2) {
            EtGate fork = {.heading = (gate->heading + turn) % ET_N_HEADINGS, .foot = gate->foot};
            fork.index =
                et_lattice_index(lattice, et_step(gate->foot, et_headings[fork.heading], ET_GRID));
            if (fork.index >= 0)
                g_array_append_val(starts, fork);
        }
    }
    for (int i = 0; i < arrow->ends.n; i++)
        et_lattice_add_line(lattice, et_arrow_branch(arrow, i));
    if (arrow->label.string)
        et_lattice_add_text(lattice, arrow->label_rect);
}

static void search(EtRouter *router, const EtBox *from, const EtBox *to)
{
    const EtArrow *arrow = router->arrow;
    EtRect source = from->outline.rect, target = to->outline.rect;
    bool first = arrow->ends.n == 0, loop = from == to;
    bool hasty =
        !et_graph_is_small(router->graph) || router->graph->work > et_work_allowed(router->graph);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(EtGate));
    g_autoptr(GArray) finishes = g_array_new(FALSE, FALSE, sizeof(EtGate));
    EtErrand errand = {starts, finishes, target, !loop && et_box_holds(to, from),
                       first && arrow->label.string};
    g_auto(EtLattice) lattice;
    et_lattice_init(&lattice, router->area, &router->near, errand.labelled ? &arrow->label : NULL);
    bool joins = add_lines(router, &lattice, finishes), inward = !loop && et_box_holds(from, to);
    errand.eagerness = hasty ? 250 : joins ? 85 : 100;

    if (!first)
        add_forks(starts, &lattice, arrow);
    if (starts->len == 0)
        add_gates(starts, &lattice, from->outline, !inward, liked_place(arrow, source, target));
    guint own = finishes->len;
    add_gates(finishes, &lattice, to->outline, !errand.from_inside,
              liked_place(arrow, target, source));
    if (loop) {
        keep_half(starts, et_rect_centre(source), 1);
        keep_half(finishes, et_rect_centre(source), -1);
    }
    for (; own < finishes->len; own++) {
        EtGate *gate = &g_array_index(finishes, EtGate, own);
        gate->heading = et_opposite(gate->heading);
        gate->toll +=
            joins ? TOLL_OWN_PORT + (to->outline.shape == ET_SHAPE_BOX ? 0 : gate->toll) : 0;
    }
    if (!inward)
        et_lattice_bar_label(&lattice, et_rect_grow(source, TAIL_ROOM));
    if (errand.from_inside)
        et_lattice_bar_border(&lattice, target, ET_HEAD_ROOM);
    else
        et_lattice_bar_label(&lattice,
                             et_rect_grow(target, ET_HEAD_ROOM + (loop ? ET_GRID / 2.0 : 0)));
    router->graph->work += et_lattice_search(&lattice, &errand, router->best);
}

/* Straight or with two turns, whatever is in the way. */
static void go_plainly(EtRouter *router, const EtBox *from, const EtBox *to)
{
    EtRect a = from->outline.rect, b = to->outline.rect;
    EtPoint tail = liked_place(router->arrow, a, b), head = liked_place(router->arrow, b, a);
    bool level = et_max(a.x - et_rect_right(b), b.x - et_rect_right(a)) >=
                 et_max(a.y - et_rect_bottom(b), b.y - et_rect_bottom(a));
    EtPoint way =
        level ? (EtPoint){head.x < tail.x ? -1 : 1, 0} : (EtPoint){0, head.y < tail.y ? -1 : 1};
    bool nested = et_box_holds(from, to) || et_box_holds(to, from);
    tail =
        et_outline_exit(from->outline, tail, et_step(tail, way, et_box_holds(from, to) ? -1 : 1));
    head = et_outline_exit(to->outline, head, et_step(head, way, et_box_holds(to, from) ? 1 : -1));
    EtPoint middle = et_between(tail, head, 0.5);
    et_points_add(router->best, tail);
    if (!nested && tail.x != head.x && tail.y != head.y) {
        et_points_add(router->best,
                      level ? (EtPoint){middle.x, tail.y} : (EtPoint){tail.x, middle.y});
        et_points_add(router->best,
                      level ? (EtPoint){middle.x, head.y} : (EtPoint){head.x, middle.y});
    }
    et_points_add(router->best, head);
}

/* Moves an end that just misses the tip of a diamond or a circle onto it. */
static void meet_tip(GArray *points, guint end, guint next, EtOutline outline, EtOutline other)
{
    EtPoint *a = &g_array_index(points, EtPoint, end), *b = &g_array_index(points, EtPoint, next);
    EtPoint centre = et_rect_centre(outline.rect);
    bool level = a->y == b->y;
    double miss = level ? centre.y - a->y : centre.x - a->x;
    bool pinned = points->len == 2 &&
                  fabs(et_outline_distance(other, level ? (EtPoint){b->x, centre.y}
                                                        : (EtPoint){centre.x, b->y})) > 0.1;
    if (outline.shape == ET_SHAPE_BOX || pinned || miss == 0 || fabs(miss) > ET_GRID / 2.0)
        return;
    *(level ? &b->y : &b->x) += miss;
    *a = et_rect_nearest(outline.rect, *b);
}

void et_find_right_angles(EtRouter *router, const EtBox *from, const EtBox *to)
{
    EtRect a = from->outline.rect, b = to->outline.rect;
    bool nested = et_box_holds(from, to) || et_box_holds(to, from);
    double apart = router->arrow->label.string ? 0 : 2 * ET_GRID;
    bool touching = !nested && et_rect_overlaps(et_rect_grow(a, apart), b);
    double points = router->area.width * router->area.height / (ET_GRID * ET_GRID);
    g_array_set_size(router->best, 0);
    if (!touching && points <= MOST_POINTS)
        search(router, from, to);
    guint n = router->best->len;
    if (n > 0) {
        if (router->arrow->ends.n == 0)
            meet_tip(router->best, 0, 1, from->outline, to->outline);
        meet_tip(router->best, n - 1, n - 2, to->outline, from->outline);
    } else if (from == to) {
        et_try_on_state(router, from->outline);
    } else {
        go_plainly(router, from, to);
    }
    router->best_trouble = et_obstacles_blocking_cost(&router->near, et_points_path(router->best));
}
