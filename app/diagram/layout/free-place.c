#include "diagram/layout/layout-private.h"

enum {
    CLEARANCE = 30,
    BLOCK_GAP = 60,
    RINGS = 6,
};

static bool is_free(const GArray *taken, EtRect rect, double clearance)
{
    ET_EACH_IN (EtRect, other, taken)
        if (et_rect_overlaps(*other, et_rect_grow(rect, clearance)))
            return false;
    return true;
}

static bool is_in_sight(const GArray *taken, EtRect near, EtRect rect)
{
    EtPoint from = et_rect_centre(near), to = et_rect_centre(rect);
    ET_EACH_IN (EtRect, other, taken)
        if (!et_rect_overlaps(*other, near) && et_segment_meets(from, to, *other))
            return false;
    return true;
}

/* The start of a span of `size` that is `steps` places before or after another span. */
static double beside(double start, double length, double size, double gap, int steps)
{
    if (steps == 0)
        return et_grid_round(start + (length - size) / 2);
    double skipped = (abs(steps) - 1) * (size + gap);
    return et_grid_round(steps > 0 ? start + length + gap + skipped : start - gap - size - skipped);
}

/* Right is best, then down, then up, then left; slants come after those. */
static double dislike(int column, int row)
{
    return abs(column) + 1.1 * abs(row) + (column < 0 ? 0.9 : 0) + (row < 0 ? 0.7 : 0) -
           (column > 0 && row > 0 ? 0.4 : 0);
}

EtPoint et_find_place(const GArray *taken, EtRect near, EtPoint size, const EtText *label,
                      EtPoint limit, bool on_top)
{
    EtPoint gap = {et_grid_up(et_max(80, label->width + 50)),
                   et_grid_up(et_max(60, label->height + 46))};
    EtRect own = {et_grid_round(et_max(near.x, limit.x)), et_grid_round(et_max(near.y, limit.y)),
                  size.x, size.y};
    if (on_top && is_free(taken, own, ET_GRID))
        return et_rect_corner(own);

    /* If all around is taken, there is always room below everything. */
    EtPoint best = et_rect_corner(own);
    ET_EACH_IN (EtRect, other, taken)
        best.y = et_max(best.y, et_grid_up(et_rect_bottom(*other) + gap.y));
    double best_cost = INFINITY;
    for (int i = 0; i < (2 * RINGS + 1) * (2 * RINGS + 1); i++) {
        /* 0, 1, -1, 2, -2…, so that the nearest come first and spare the rest the search. */
        int a = i % (2 * RINGS + 1), b = i / (2 * RINGS + 1);
        int column = a % 2 ? (a + 1) / 2 : -a / 2, row = b % 2 ? (b + 1) / 2 : -b / 2;
        EtRect rect = {beside(near.x, near.width, size.x, gap.x, column),
                       beside(near.y, near.height, size.y, gap.y, row), size.x, size.y};
        rect.x = column == 0 ? et_max(rect.x, et_grid_up(limit.x)) : rect.x;
        rect.y = row == 0 ? et_max(rect.y, et_grid_up(limit.y)) : rect.y;
        double cost = dislike(column, row);
        if (i == 0 || cost >= best_cost || rect.x < limit.x || rect.y < limit.y ||
            !is_free(taken, rect, CLEARANCE))
            continue;
        cost += is_in_sight(taken, near, rect) ? 0 : 2;
        if (cost < best_cost) {
            best = et_rect_corner(rect);
            best_cost = cost;
        }
    }
    return best;
}

EtPoint et_find_nearest_place(const GArray *taken, EtRect wanted, EtPoint limit)
{
    EtPoint start = {et_grid_up(et_max(wanted.x, limit.x)), et_grid_up(et_max(wanted.y, limit.y))};
    EtPoint best = start;
    double least = is_free(taken, (EtRect){start.x, start.y, wanted.width, wanted.height}, ET_GRID)
                       ? 0
                       : INFINITY;
    ET_EACH_IN (EtRect, other, taken) {
        EtRect clear = et_rect_grow(*other, BLOCK_GAP);
        double xs[] = {start.x, et_grid_up(et_rect_right(clear)),
                       et_grid_round(clear.x - wanted.width)};
        double ys[] = {start.y, et_grid_up(et_rect_bottom(clear)),
                       et_grid_round(clear.y - wanted.height)};
        for (int i = 1; i < 9; i++) {
            EtRect rect = {xs[i % 3], ys[i / 3], wanted.width, wanted.height};
            double distance = et_distance(start, et_rect_corner(rect));
            if (distance < least && rect.x >= limit.x && rect.y >= limit.y &&
                is_free(taken, rect, CLEARANCE)) {
                best = et_rect_corner(rect);
                least = distance;
            }
        }
    }
    return best;
}

/* Everything but the parent and what holds it, for the parent grows around the new state. */
static GArray *taken_around(EtGraph *graph, const EtBox *parent, EtRect near)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(EtRect));
    ET_EACH (handle, graph->box_order) {
        const EtBox *box = et_box(graph, handle);
        bool sibling = box->parent == parent->handle;
        if (!sibling &&
            (et_box_holds(box, parent) || !et_box_holds(et_box(graph, box->parent), parent)))
            continue;
        EtRect rect =
            et_rect_grow(et_rect_shift(box->extent, box->origin), sibling ? 0 : ET_PADDING);
        g_array_append_val(taken, rect);
    }
    g_auto(EtInts) arrows = et_route_area(graph, et_rect_grow(near, 300));
    ET_EACH (handle, arrows) {
        const EtArrow *arrow = et_arrow(graph, handle);
        EtRect inner = et_rect_grow(arrow->label_rect, -ET_GRID / 2.0);
        if (arrow->label.string && arrow->kind != ET_ARROW_ROW)
            g_array_append_val(taken, inner);
    }
    return taken;
}

EtPoint et_layout_free_place(EtGraph *graph, EtHandle parent, EtHandle near, EtPoint size,
                             const EtText *label)
{
    const EtBox *holder = et_box(graph, parent), *neighbour = et_box(graph, near);
    if (!holder || holder->note)
        holder = et_box(graph, ET_ROOT);
    while (neighbour && neighbour->parent != holder->handle)
        neighbour = et_box(graph, neighbour->parent);
    if (!neighbour && holder->children.n > 0)
        neighbour = et_box(graph, holder->children.at[holder->children.n - 1]);

    EtPoint limit = {-1e7, -1e7};
    EtRect start = {2 * ET_PADDING + ET_MARKER_ROOM, 2 * ET_PADDING + ET_MARKER_ROOM};
    if (holder->handle != ET_ROOT) {
        EtRect rect = et_rect_shift(holder->extent, holder->origin);
        limit =
            (EtPoint){et_grid_up(rect.x + ET_PADDING), et_grid_up(rect.y + et_box_header(holder))};
        start = (EtRect){limit.x + ET_MARKER_ROOM, limit.y};
        if (!neighbour)
            return et_rect_corner(start);
    }
    EtRect from = neighbour ? et_rect_shift(neighbour->extent, neighbour->origin) : start;
    g_autoptr(GArray) taken = taken_around(graph, holder, from);
    return et_find_place(taken, from, size, label, limit, !neighbour);
}
