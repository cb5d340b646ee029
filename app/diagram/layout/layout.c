/* A small diagram is placed several times, and the attempt whose arrows route best is kept. */

#include "diagram/layout/placer.h"

#include <string.h>

enum {
    QUICK_ROUNDS = 4,
    THOROUGH_ROUNDS = 7,
    FEW_STATES = 25,
    MOST_REVIEWED = 400, /* arrows */
    SPREAD_STEP = 20,
    GRAPHVIZ_GRAPHS = 60,
    FRESH_STARTS = 8, /* floorplans, before the best is reworked in parts */
    MOST_REPAIRS = 3,
    STEPS_PER_SEARCH_STEP = 30,
};

/* In units of length. */
enum {
    COST_CROSSING = 1200,
    COST_REPAIR = 900, /* of a fault that more room will probably mend */
    COST_FAULT = 10000,
};

#define QUICK_EFFORT 1.2e7
#define THOROUGH_EFFORT 3e7

/* The best of the layouts tried. */
typedef struct {
    EtRect *guesses; /* in `box_order` */
    double cost;
    int faults;
} Best;

static void offer(const EtGraph *graph, Best *best, double cost, int faults)
{
    if (cost >= best->cost)
        return;
    *best = (Best){best->guesses ? best->guesses : g_new(EtRect, (gsize)graph->box_order.n), cost,
                   faults};
    ET_EACH (handle, graph->box_order)
        best->guesses[handle_at] = et_box(graph, handle)->guess;
}

static void take(EtGraph *graph, Best *best)
{
    if (!best->guesses)
        return; /* it was cancelled */
    ET_EACH (handle, graph->box_order)
        et_box(graph, handle)->guess = best->guesses[handle_at];
    g_free(best->guesses);
    et_boxes_fit_all(graph);
}

/* Offers the present layout, and spreads the interiors in which an arrow is cramped. */
static bool review_curves(EtPlacer *placer, Best *best)
{
    EtGraph *graph = placer->graph;
    et_route_all(graph);
    g_auto(EtInts) cramped = {0};
    double cost = (graph->box_bounds.width + graph->box_bounds.height) / 8;
    ET_EACH (handle, graph->arrow_order) {
        const EtArrow *arrow = et_arrow(graph, handle);
        cost += arrow->route_cost + arrow->label_cost;
        if (arrow->label_cost >= 0.7 * ET_COST_FAULT || arrow->route_cost >= 2 * ET_COST_FAULT)
            et_ints_add_once(&cramped, et_arrow_room(graph, arrow)->handle);
    }
    ET_EACH (handle, cramped)
        placer->interiors[handle].spread += SPREAD_STEP;
    offer(graph, best, cost, cramped.n);
    return cramped.n > 0;
}

static void place_best_of(EtPlacer *placer, guint32 rounds)
{
    Best best = {.cost = INFINITY};
    for (bool cramped = true; placer->round < rounds && cramped; placer->round++) {
        et_place_states(placer);
        cramped = review_curves(placer, &best);
    }
    take(placer->graph, &best);
}

/* Offers the present layout, and gives its review. */
static EtReview review_right_angles(EtPlacer *placer, Best *best, double fault_cost)
{
    EtGraph *graph = placer->graph;
    EtReview review = et_route_review(graph);
    placer->spent += STEPS_PER_SEARCH_STEP * graph->work;
    EtRect page = graph->box_bounds;
    ET_EACH (handle, graph->arrow_order)
        page = et_rect_union(page, et_arrow(graph, handle)->bounds);
    double cost = review.faults * fault_cost + review.crossings * COST_CROSSING +
                  review.length / 3 + placer->backflow +
                  et_page_cost(et_page_size(page.width, page.height), placer->fresh.n);
    offer(graph, best, cost, review.faults);
    return review;
}

/* The state whose whole inside, and nothing else, is being placed; or NULL. */
static const EtBox *placed_whole(const EtPlacer *placer)
{
    const EtBox *top = et_box(placer->graph, et_box(placer->graph, placer->fresh.at[0])->parent);
    int inside = 0;
    ET_EACH (handle, placer->fresh)
        inside += handle != top->handle && et_box_holds(top, et_box(placer->graph, handle));
    return top->open && top->shown == top->handle && inside > 0 && inside == placer->fresh.n &&
                   inside == top->last - top->order
               ? top
               : NULL;
}

/* Whether less than this share of the budget is spent. */
static bool can_go_on(const EtPlacer *placer, double share)
{
    return placer->spent < share * et_floorplan_budget(placer) &&
           !g_cancellable_is_cancelled(placer->how->cancellable);
}

/* Unsettles some of the levels that an arrow passes through. */
static void unsettle(EtPlacer *placer, const EtArrow *arrow, GRand *random)
{
    const EtGraph *graph = placer->graph;
    const EtBox *room = et_arrow_room(graph, arrow);
    g_auto(EtInts) levels = {0};
    et_ints_add(&levels, room->handle);
    for (int end = 0; end <= MIN(arrow->to.n, 1); end++)
        for (const EtBox *box = et_box(graph, end ? arrow->to.at[0] : arrow->from);
             box->order > room->order; box = et_box(graph, box->parent))
            et_ints_add(&levels, box->parent);
    placer->settled[levels.at[g_rand_int_range(random, 0, levels.n)]] = false;
}

/* After a few fresh starts, each attempt reworks the best so far around two of its arrows: ones
 * that cross, while any do. */
static void find_floorplan(EtPlacer *placer, Best *best)
{
    EtGraph *graph = placer->graph;
    gsize bytes = graph->boxes->len * sizeof *placer->ranks;
    g_autofree void *best_ranks = g_malloc0(bytes);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_auto(EtInts) crossed = {0};
    double backflow = 0;
    for (; placer->round < (guint32)placer->fresh.n && can_go_on(placer, 1); placer->round++) {
        EtInts choice = crossed.n > 0 ? crossed : graph->arrow_order;
        memset(placer->settled, placer->round >= FRESH_STARTS || !can_go_on(placer, 0.5),
               graph->boxes->len);
        for (int i = 0; i < 2 && choice.n > 0; i++)
            unsettle(placer, et_arrow(graph, choice.at[g_rand_int_range(random, 0, choice.n)]),
                     random);
        et_place_states(placer);
        double before = best->cost;
        EtInts now_crossed = review_right_angles(placer, best, COST_REPAIR).crossed;
        if (best->cost < before) {
            memcpy(best_ranks, placer->ranks, bytes);
            backflow = placer->backflow;
            et_ints_clear(&crossed);
            crossed = et_ints_copy(now_crossed);
        }
        memcpy(placer->ranks, best_ranks, bytes);
        et_ints_clear(&now_crossed);
    }
    placer->backflow = backflow;
}

static int count_faults(EtPlacer *placer, Best *best)
{
    EtReview review = review_right_angles(placer, best, COST_FAULT);
    et_ints_clear(&review.crossed);
    return review.faults;
}

static bool can_repair(const EtPlacer *placer)
{
    return can_go_on(placer, 1.7);
}

/* What cannot be tightened, or mended that way, is spread. */
static void place_right_angles(EtPlacer *placer)
{
    EtGraph *graph = placer->graph;
    const EtBox *top = placed_whole(placer);
    Best plan = {.cost = INFINITY}, best = {.cost = INFINITY, .faults = 1};
    graph->rough = true;
    find_floorplan(placer, &plan);
    graph->rough = false;
    take(graph, &plan);
    for (int attempt = 0; attempt < 2 && best.faults > 0 && can_repair(placer); attempt++) {
        if (attempt > 0) {
            for (guint handle = 0; handle < graph->boxes->len; handle++)
                placer->interiors[handle].spread += SPREAD_STEP;
            memset(placer->settled, true, graph->boxes->len);
            et_place_states(placer);
        }
        int faults = count_faults(placer, &best);
        for (int i = 0; top && i <= MOST_REPAIRS && (i == 0 || (faults > 0 && can_repair(placer)));
             i++) {
            et_tighten(graph, top, i == 0);
            et_boxes_fit_all(graph);
            faults = count_faults(placer, &best);
        }
    }
    take(graph, &best);
}

static EtInts find_fresh(const EtGraph *graph)
{
    EtInts fresh = {0};
    ET_EACH (handle, graph->box_order) {
        EtBox *box = et_box(graph, handle);
        box->guessed_size = et_box_is_loose(box) && box->children.n == 0 && !box->note;
        if (!et_box_is_loose(box))
            continue;
        et_box(graph, box->parent)->guessed_size = true;
        if (!box->has_guess && !box->note)
            et_ints_add(&fresh, handle);
    }
    return fresh;
}

static void place_states(EtGraph *graph, const EtLayoutOptions *how, EtInts fresh)
{
    EtPlacer placer = {graph, how, fresh, et_interiors_new(graph)};
    placer.effort = (how->thorough ? THOROUGH_EFFORT : QUICK_EFFORT) / fresh.n;
    placer.graphviz_left = how->thorough ? GRAPHVIZ_GRAPHS : 0;
    et_placer_choose_floorplans(&placer);
    if (fresh.n > 1 && placer.absorbed && graph->right_angled && et_graph_is_small(graph))
        place_right_angles(&placer);
    else if (fresh.n > 1 && et_graph_is_small(graph))
        place_best_of(&placer,
                      how->thorough && fresh.n <= FEW_STATES ? THOROUGH_ROUNDS : QUICK_ROUNDS);
    else if (how->thorough && graph->arrow_order.n <= MOST_REVIEWED)
        place_best_of(&placer, 2);
    else
        et_place_states(&placer);
    et_interiors_free(graph, placer.interiors);
    g_free(placer.absorbed);
    g_free(placer.settled);
    g_free(placer.ranks);
}

void et_layout(EtGraph *graph, const EtLayoutOptions *how)
{
    g_auto(EtInts) fresh = find_fresh(graph);
    if (fresh.n > 0)
        place_states(graph, how, fresh);
    et_place_notes(graph);
    et_boxes_fit_all(graph);
}
