/* Candidates for an arrow between two states that are apart: straight, bowed, or by a detour. */

#include "diagram/route/router.h"

enum {
    LANE = 18, /* between the ends of arrows that join the same two states */
    NARROW_LANE = 10,
    WIDEST_BOW = 120, /* between their middles */
    CORNER_MARGIN = 12,
    AIM_MARGIN = 36,
    THICKET = 50, /* arrows nearby */
    LEEWAY = 6,   /* a line this far off centre looks better than one that slants a little */
};

typedef struct {
    EtOutline from, to;
    EtPoint tail, head; /* what the two ends aim at */
    EtPoint across;     /* the same for both directions between these states */
} Link;

/* A coordinate inside both spans, as near the middle of the shorter as can be; else NAN. */
static double shared(double a, double a_size, double b, double b_size)
{
    double low = et_max(a, b), high = et_min(a + a_size, b + b_size);
    double middle = a_size < b_size ? a + a_size / 2 : b + b_size / 2;
    if (low > high + LEEWAY)
        return NAN;
    return a_size == b_size || low > high ? (low + high) / 2 : et_clamp(middle, low, high);
}

/* Level or upright where the states face each other, and otherwise about centre to centre. */
static Link aim(EtOutline from, EtOutline to, double half_width)
{
    EtRect a = et_outline_core(from, CORNER_MARGIN + half_width);
    EtRect b = et_outline_core(to, CORNER_MARGIN + half_width);
    EtRect a_inner = et_outline_core(from, AIM_MARGIN + half_width);
    EtRect b_inner = et_outline_core(to, AIM_MARGIN + half_width);
    Link link = {from, to, et_rect_nearest(a_inner, et_rect_centre(to.rect)),
                 et_rect_nearest(b_inner, et_rect_centre(from.rect))};
    double x = shared(a.x, a.width, b.x, b.width), y = shared(a.y, a.height, b.y, b.height);
    if (!isnan(x) && !isnan(y)) {
        link.tail = et_rect_centre(from.rect);
        link.head = et_rect_centre(to.rect);
    } else if (!isnan(x)) {
        link.tail.x = link.head.x = x;
    } else if (!isnan(y)) {
        link.tail.y = link.head.y = y;
    }
    link.across = et_normal(et_direction(link.tail, link.head));
    return link;
}

/* Moves a point sideways, but not out of its state. */
static EtPoint sidestep(EtOutline outline, EtPoint point, EtPoint across, double shift)
{
    if (shift == 0)
        return point;
    EtPoint wanted = et_step(point, across, shift);
    double room = et_distance(point, et_outline_exit(outline, point, wanted)) - 3;
    return et_step(point, across, copysign(et_clamp(room, 0, fabs(shift)), shift));
}

/* A bow that aimed at the middle of a box would graze its side. This makes it meet the corner. */
static EtPoint near_border(EtOutline outline, EtPoint inner, EtPoint border)
{
    if (outline.shape != ET_SHAPE_BOX)
        return inner;
    return et_step(inner, et_direction(inner, border),
                   et_max(0, et_distance(inner, border) - CORNER_MARGIN));
}

static void try_line(EtRouter *router, const Link *link, double tail_shift, double head_shift,
                     double bow, double bias)
{
    if (bias >= router->best_cost)
        return;
    EtPoint tail = sidestep(link->from, link->tail, link->across, tail_shift);
    EtPoint head = sidestep(link->to, link->head, link->across, head_shift);
    EtPoint through[3] = {et_outline_exit(link->from, tail, head),
                          et_outline_exit(link->to, head, tail)};
    if (bow != 0) {
        EtPoint middle = et_between(through[0], through[1], 0.5);
        EtPoint beyond = et_step(middle, link->across, bow * 1.4);
        tail = near_border(link->from, tail, through[0]);
        head = near_border(link->to, head, through[1]);
        through[0] = et_outline_exit(link->from, tail, beyond);
        through[1] = et_step(middle, link->across, bow);
        through[2] = et_outline_exit(link->to, head, beyond);
    }
    et_curve_through(router->trial, (EtPolyline){through, bow != 0 ? 3 : 2});
    et_router_try(router, bias);
}

static EtArrow *in_lane(const EtRouter *router, int lane)
{
    int first = router->arrow->order - router->arrow->lane;
    return et_arrow(router->graph, router->graph->arrow_order.at[first + lane]);
}

static double label_breadth(const EtRouter *router, const Link *link, int lane)
{
    const EtText *label = et_arrow_label(router->graph, in_lane(router, lane));
    return fabs(link->across.x) * label->width + fabs(link->across.y) * label->height;
}

/* How far from the middle line this arrow must pass to clear the labels of those inside it. */
static double lane_distance(EtRouter *router, const Link *link)
{
    int lanes = router->arrow->lanes;
    int step = 2 * router->arrow->lane < lanes - 1 ? -1 : 1;
    int lane = step < 0 ? (lanes - 1) / 2 : lanes / 2;
    double distance = lanes % 2 ? 0 : LANE / 2.0;
    if (lanes % 2 == 0 && et_arrow_wears_label(router->graph, router->arrow))
        distance += label_breadth(router, link, lane) / 2;
    for (; lane != router->arrow->lane; lane += step)
        distance += et_clamp(label_breadth(router, link, lane) * 1.15 + 18, LANE, WIDEST_BOW);
    return distance * step;
}

static double breadth(const Link *link)
{
    EtRect a = link->from.rect, b = link->to.rect;
    double x = fabs(link->across.x), y = fabs(link->across.y);
    return et_min(x * a.width + y * a.height, x * b.width + y * b.height);
}

/* In a thicket every path is near some other, so only running into a state is worth a search. */
static bool needs_better(const EtRouter *router)
{
    if (router->near.strokes->len > THICKET)
        return router->best_trouble >= ET_COST_BLOCKED;
    /* One arrow that left its lane would push all the others out of theirs. */
    return router->best_trouble >= (router->arrow->lanes > 2 ? 3 : 1) * ET_COST_FAULT;
}

static void try_alternatives(EtRouter *router, const Link *link, double shift, double bow)
{
    static const double shifts[] = {12, -12, 24, -24, 40, -40, 60, -60};
    static const double bows[] = {24, -24, 48, -48, 76, -76, 110, -110};
    for (gsize i = 0; i < G_N_ELEMENTS(shifts); i++) {
        double moved = shift + shifts[i], bias = fabs(shifts[i]) / 2;
        try_line(router, link, moved, moved, bow, bias);
        if (i < 4) {
            try_line(router, link, moved, shift, bow, bias + 12);
            try_line(router, link, shift, moved, bow, bias + 12);
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(bows); i++)
        try_line(router, link, shift, shift, bow + bows[i], 30 + fabs(bows[i]) / 4);
    for (int clearance = 16; clearance <= 52 && needs_better(router); clearance += 12)
        et_try_detour(router, link->from, link->to, clearance);
}

void et_try_between_states(EtRouter *router, EtOutline from, EtOutline to)
{
    const EtArrow *arrow = router->arrow;
    bool in_bundle = arrow->lanes > 1 && arrow->ends.n == 0;
    Link link = aim(from, to, in_bundle ? (arrow->lanes - 1) * LANE / 2.0 : 0);
    double shift = 0, bow = 0;
    if (in_bundle) {
        if (arrow->from == in_lane(router, 0)->from)
            link.across = (EtPoint){-link.across.x, -link.across.y};
        double lane = et_clamp((breadth(&link) - 16) / (arrow->lanes - 1), NARROW_LANE, LANE);
        double distance = lane_distance(router, &link);
        shift = (arrow->lane - (arrow->lanes - 1) / 2.0) * lane;
        bow = fabs(distance) > LANE / 2.0 ? distance - shift : 0;
        if (router->graph->textbook && bow == 0)
            bow = shift * 1.4;
    }
    try_line(router, &link, shift, shift, bow, 0);
    if (needs_better(router) && !arrow->distant)
        try_alternatives(router, &link, shift, bow);
}
