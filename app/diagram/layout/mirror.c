#include "diagram/layout/layout-private.h"

static EtRect absolute_rect(const EtGraph *graph, EtHandle handle)
{
    EtRect rect = et_box(graph, handle)->extent;
    for (; handle != ET_ROOT; handle = et_box(graph, handle)->parent)
        rect = et_rect_shift(rect, et_box_position(et_box(graph, handle)));
    return rect;
}

static void mirror(const EtGraph *graph, const EtBox *parent, EtRect area, bool sideways)
{
    ET_EACH (handle, parent->children) {
        EtBox *child = et_box(graph, handle);
        EtRect rect = et_box_in_parent(child);
        if (sideways)
            child->guess.x += et_grid_round(2 * (et_rect_centre(area).x - et_rect_centre(rect).x));
        else
            child->guess.y += et_grid_round(2 * (et_rect_centre(area).y - et_rect_centre(rect).y));
    }
}

static double exits_cost(const EtGraph *graph, const EtBox *parent, const GArray *exits)
{
    double cost = 0;
    for (guint i = 0; i < MIN(exits->len, 50); i++) {
        EtInnerArrow exit = g_array_index(exits, EtInnerArrow, i);
        EtPoint from = et_rect_centre(absolute_rect(graph, exit.from));
        EtPoint to = et_rect_nearest(absolute_rect(graph, exit.to), from);
        cost += et_distance(from, to);
        ET_EACH (child, parent->children)
            if (!et_box_holds(et_box(graph, child), et_box(graph, exit.from)) &&
                et_segment_meets(from, to, absolute_rect(graph, child)))
                cost += 150;
    }
    return cost;
}

/* Whether every child, with its marker, still fits where the state was sized for. */
static bool fits(const EtGraph *graph, const EtBox *parent)
{
    return !parent->open || et_rect_encloses(parent->extent, et_box_contents(graph, parent));
}

void et_mirror_toward_exits(const EtGraph *graph, const EtBox *parent, const EtInterior *interior)
{
    if (!interior->exits || interior->area.width == 0 || parent->children.n < 2 ||
        parent->type == ET_STATE_PARALLEL)
        return;
    /* Mirroring sideways and upright in turn visits all four ways and ends on the first. */
    int best = 0;
    double best_cost = exits_cost(graph, parent, interior->exits) - 60;
    for (int turn = 1; turn <= 4; turn++) {
        mirror(graph, parent, interior->area, turn % 2);
        double cost = exits_cost(graph, parent, interior->exits);
        if (turn < 4 && cost < best_cost && fits(graph, parent)) {
            best = turn;
            best_cost = cost;
        }
    }
    for (int turn = 1; turn <= best; turn++)
        mirror(graph, parent, interior->area, turn % 2);
}
