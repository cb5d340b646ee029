/* Arrows are routed one at a time, so an early one may take the way that a later one needed. Each
 * arrow in trouble gets to go first among those in its way, and the better outcome stays. */

#include "diagram/route/lattice.h"

enum {
    ROUNDS = 3,
    MOST_RIVALS = 5,
    DETOUR = 160, /* more than this over the plainest way is trouble */
};

static bool share_a_stretch(EtPoint a, EtPoint b, EtPoint c, EtPoint d)
{
    EtRect first = et_rect_spanning(a, b), second = et_rect_spanning(c, d);
    return (first.height == 0) == (second.height == 0) &&
           et_rect_overlaps(et_rect_grow(first, 2), et_rect_grow(second, 2));
}

static double lines_toll(EtPolyline a, EtPolyline b, bool same_target)
{
    double toll = 0;
    for (int i = 1; i < a.n; i++) {
        for (int j = 1; j < b.n; j++) {
            if (et_segments_cross(a.at[i - 1], a.at[i], b.at[j - 1], b.at[j]))
                toll += ET_TOLL_CROSSING;
            else if (!same_target && share_a_stretch(a.at[i - 1], a.at[i], b.at[j - 1], b.at[j]))
                toll += ET_TOLL_FAULT;
        }
    }
    return toll;
}

static bool has_label(const EtArrow *arrow)
{
    return arrow->label.string && arrow->kind != ET_ARROW_ROW;
}

/* For what two arrows do to each other. */
static double pair_toll(const EtArrow *a, const EtArrow *b)
{
    if (a == b || !et_rect_overlaps(a->bounds, b->bounds) || a->kind == ET_ARROW_ROW ||
        b->kind == ET_ARROW_ROW)
        return 0;
    bool same_target = a->to.n == 1 && b->to.n == 1 && a->to.at[0] == b->to.at[0] &&
                       a->kind == ET_ARROW_LINK && b->kind == ET_ARROW_LINK;
    bool covered = has_label(a) && has_label(b) && et_rect_overlaps(a->label_rect, b->label_rect);
    double toll = 0;
    for (int i = 0; i < a->ends.n; i++) {
        for (int j = 0; j < b->ends.n; j++) {
            EtPolyline first = et_arrow_branch(a, i), second = et_arrow_branch(b, j);
            toll += lines_toll(first, second, same_target);
            covered = covered || (has_label(a) && et_path_meets(second, a->label_rect)) ||
                      (has_label(b) && et_path_meets(first, b->label_rect));
        }
    }
    return toll + (covered ? ET_TOLL_FAULT : 0);
}

static bool is_faulty(const EtArrow *arrow)
{
    return arrow->route_cost > 0 || arrow->crowded;
}

static double length_toll(const EtArrow *arrow)
{
    double toll = 0;
    for (int i = 0; i < arrow->ends.n; i++) {
        EtPolyline path = et_arrow_branch(arrow, i);
        toll += et_path_length(path) + ET_TOLL_TURN * (path.n - 2);
    }
    return toll;
}

/* All that depends on these arrows. */
static double toll_of(const EtGraph *graph, EtInts arrows)
{
    double toll = 0;
    ET_EACH (handle, arrows) {
        const EtArrow *arrow = et_arrow(graph, handle);
        toll += length_toll(arrow) +
                (is_faulty(arrow) ? ET_TOLL_FAULT : et_min(arrow->label_cost, ET_COST_FAULT));
        ET_EACH (other, graph->arrow_order) {
            double pair = pair_toll(arrow, et_arrow(graph, other));
            toll += pair > 0 && et_ints_has(arrows, other) ? pair / 2 : pair;
        }
    }
    return toll;
}

EtReview et_route_review(EtGraph *graph)
{
    et_route_all(graph);
    EtReview review = {0};
    ET_EACH (handle, graph->arrow_order) {
        const EtArrow *arrow = et_arrow(graph, handle);
        review.faults += is_faulty(arrow);
        review.length += length_toll(arrow) + 2 * et_min(arrow->label_cost, ET_COST_FAULT);
        for (int i = 0; i < handle_at; i++) {
            double toll = pair_toll(arrow, et_arrow(graph, graph->arrow_order.at[i]));
            review.faults += toll >= ET_TOLL_FAULT;
            if (toll > 0) {
                review.crossings++;
                et_ints_add(&review.crossed, handle);
                et_ints_add(&review.crossed, graph->arrow_order.at[i]);
            }
        }
    }
    return review;
}

static double plainest_toll(const EtGraph *graph, const EtArrow *arrow)
{
    if (arrow->kind != ET_ARROW_LINK)
        return arrow->label.width / 2 + 2 * ET_TOLL_TURN;
    EtRect from = et_box(graph, arrow->from)->outline.rect;
    EtPoint head =
        et_rect_nearest(et_box(graph, arrow->to.at[0])->outline.rect, et_rect_centre(from));
    EtPoint tail = et_rect_nearest(from, head);
    return fabs(head.x - tail.x) + fabs(head.y - tail.y) + ET_TOLL_TURN;
}

static void add_rivals(const EtGraph *graph, const EtArrow *arrow, EtInts *group)
{
    ET_EACH (handle, graph->arrow_order)
        if (group->n <= MOST_RIVALS && pair_toll(arrow, et_arrow(graph, handle)) > 0)
            et_ints_add_once(group, handle);
}

/* A copy that owns the route; the arrow is left with none. */
static EtArrow take_route(EtArrow *arrow)
{
    EtArrow copy = *arrow;
    arrow->points = NULL;
    arrow->ends = (EtInts){0};
    arrow->routed = arrow->labelled = false;
    return copy;
}

static void drop_route(EtArrow *arrow)
{
    g_clear_pointer(&arrow->points, g_array_unref);
    et_ints_clear(&arrow->ends);
}

static void restore_route(EtGraph *graph, EtArrow *arrow, const EtArrow *copy)
{
    drop_route(arrow);
    *arrow = *copy;
    et_route_index(graph, arrow);
}

/* The arrow itself, those that it meets, and those that it would meet if it had its way. */
static EtInts find_group(EtGraph *graph, EtArrow *arrow)
{
    EtInts group = {0};
    et_ints_add(&group, arrow->handle);
    add_rivals(graph, arrow, &group);
    EtArrow copy = take_route(arrow);
    et_route_afresh(graph, arrow, ET_ROUTE_ALONE);
    add_rivals(graph, arrow, &group);
    restore_route(graph, arrow, &copy);
    return group;
}

/* An arrow that is `settled`, by its order, is not tried again until another has moved it. */
static bool improve(EtGraph *graph, EtArrow *arrow, bool *settled)
{
    if (settled[arrow->order])
        return false;
    settled[arrow->order] = true;
    if (toll_of(graph, (EtInts){&arrow->handle, 1}) <= plainest_toll(graph, arrow) + DETOUR)
        return false;
    g_auto(EtInts) group = find_group(graph, arrow);
    double before = toll_of(graph, group);
    EtArrow copies[MOST_RIVALS + 1];
    ET_EACH (handle, group)
        copies[handle_at] = take_route(et_arrow(graph, handle));
    ET_EACH (handle, group)
        et_route_afresh(graph, et_arrow(graph, handle), ET_ROUTE_FAR);
    bool better = toll_of(graph, group) < before - 1;
    ET_EACH (handle, group) {
        settled[et_arrow(graph, handle)->order] &= !better || handle_at == 0;
        if (better)
            drop_route(&copies[handle_at]);
        else
            restore_route(graph, et_arrow(graph, handle), &copies[handle_at]);
    }
    return better;
}

void et_untangle(EtGraph *graph)
{
    bool improved = true, settled[ET_FEW_ARROWS] = {false};
    for (int round = 0; round < ROUNDS && improved; round++) {
        improved = false;
        /* Faults come first, in case there is not time for all. */
        for (int pass = 0; pass < 2; pass++) {
            ET_EACH (handle, graph->arrow_order) {
                EtArrow *arrow = et_arrow(graph, handle);
                if (arrow->kind != ET_ARROW_ROW && is_faulty(arrow) == (pass == 0) &&
                    graph->work < et_work_allowed(graph))
                    improved |= improve(graph, arrow, settled);
            }
        }
    }
}
