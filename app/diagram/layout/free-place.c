#include "diagram/arrange.h"
#include "diagram/layout/layout.h"

enum {
    CLEARANCE = 30,
    RINGS = 6,
};

EtPoint et_gap_for_label(const EtText *label)
{
    return (EtPoint){et_grid_up(et_max(80, label->width + 50)),
                     et_grid_up(et_max(60, label->height + 46))};
}

static bool is_free(const GArray *taken, EtRect box, double clearance)
{
    for (guint i = 0; i < taken->len; i++)
        if (et_rect_overlaps(g_array_index(taken, EtRect, i), et_rect_grow(box, clearance)))
            return false;
    return true;
}

static bool is_in_sight(const GArray *taken, EtRect near, EtRect box)
{
    EtPoint from = et_rect_centre(near), to = et_rect_centre(box);
    for (guint i = 0; i < taken->len; i++) {
        EtRect other = g_array_index(taken, EtRect, i);
        if (!et_rect_overlaps(other, near) && et_segment_meets(from, to, other))
            return false;
    }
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

EtPoint et_find_place(const GArray *taken, EtRect near, EtPoint size, EtPoint gap, EtPoint limit,
                      bool on_top)
{
    EtRect own = {et_grid_round(et_max(near.x, limit.x)), et_grid_round(et_max(near.y, limit.y)),
                  size.x, size.y};
    if (on_top && is_free(taken, own, ET_GRID))
        return (EtPoint){own.x, own.y};

    /* If all around is taken, there is always room below everything. */
    EtPoint best = {own.x, own.y};
    for (guint i = 0; i < taken->len; i++)
        best.y =
            et_max(best.y, et_grid_up(et_rect_bottom(g_array_index(taken, EtRect, i)) + gap.y));
    double best_cost = INFINITY;
    for (int i = 0; i < (2 * RINGS + 1) * (2 * RINGS + 1); i++) {
        /* 0, 1, -1, 2, -2…, so that the nearest come first and spare the rest the search. */
        int a = i % (2 * RINGS + 1), b = i / (2 * RINGS + 1);
        int column = a % 2 ? (a + 1) / 2 : -a / 2, row = b % 2 ? (b + 1) / 2 : -b / 2;
        EtRect box = {beside(near.x, near.width, size.x, gap.x, column),
                      beside(near.y, near.height, size.y, gap.y, row), size.x, size.y};
        box.x = column == 0 ? et_max(box.x, et_grid_up(limit.x)) : box.x;
        box.y = row == 0 ? et_max(box.y, et_grid_up(limit.y)) : box.y;
        double cost = dislike(column, row);
        if (i == 0 || cost >= best_cost || box.x < limit.x || box.y < limit.y ||
            !is_free(taken, box, CLEARANCE))
            continue;
        cost += is_in_sight(taken, near, box) ? 0 : 2;
        if (cost < best_cost) {
            best = (EtPoint){box.x, box.y};
            best_cost = cost;
        }
    }
    return best;
}

static EtPoint size_for_title(EtScene *scene, const char *title)
{
    EtText text = {0};
    et_typeset(scene->fonts, &text, title, ET_FONT_TITLE, 260);
    double width = 2 * et_grid_up(text.width / 2 + ET_TEXT_MARGIN);
    et_typeset_clear(&text);
    return (EtPoint){et_max(ET_STATE_WIDTH, width), ET_STATE_HEIGHT};
}

static EtPoint gap_for(EtScene *scene, const char *label)
{
    EtText text = {0};
    et_typeset(scene->fonts, &text, label, ET_FONT_LABEL, 240);
    EtPoint gap = et_gap_for_label(&text);
    et_typeset_clear(&text);
    return gap;
}

/* Everything but the parent and what holds it, for the parent grows around the new state. */
static GArray *taken_around(EtScene *scene, const EtFigure *parent, EtRect near)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(EtRect));
    ET_EACH (handle, scene->figure_order) {
        const EtFigure *figure = et_figure(scene, handle);
        bool sibling = figure->parent == parent->handle;
        if (!sibling && (et_figure_holds(figure, parent) ||
                         !et_figure_holds(et_figure(scene, figure->parent), parent)))
            continue;
        EtRect box =
            et_rect_grow(et_rect_shift(figure->extent, figure->origin), sibling ? 0 : ET_PADDING);
        g_array_append_val(taken, box);
    }
    g_auto(EtInts) arrows = et_arrows_in(scene, et_rect_grow(near, 300));
    ET_EACH (handle, arrows) {
        const EtArrow *arrow = et_arrow(scene, handle);
        EtRect inner = et_rect_grow(arrow->label_box, -ET_GRID / 2.0);
        if (arrow->label.string && arrow->kind != ET_ARROW_ROW)
            g_array_append_val(taken, inner);
    }
    return taken;
}

EtPoint et_scene_free_place(EtScene *scene, EtHandle parent, EtHandle near, const char *title,
                            const char *label)
{
    const EtFigure *holder = et_figure(scene, parent), *neighbour = et_figure(scene, near);
    if (!holder || !holder->state)
        holder = et_figure(scene, ET_ROOT);
    while (neighbour && neighbour->parent != holder->handle)
        neighbour = et_figure(scene, neighbour->parent);
    if (!neighbour && holder->children.n > 0)
        neighbour = et_figure(scene, holder->children.at[holder->children.n - 1]);

    EtPoint limit = {-1e7, -1e7};
    EtRect start = {2 * ET_PADDING + ET_MARKER_ROOM, 2 * ET_PADDING + ET_MARKER_ROOM};
    if (holder->handle != ET_ROOT) {
        EtRect box = et_rect_shift(holder->extent, holder->origin);
        limit = (EtPoint){et_grid_up(box.x + ET_PADDING),
                          et_grid_up(box.y + et_grid_up(holder->text_height) + ET_GRID)};
        start = (EtRect){limit.x + ET_MARKER_ROOM, limit.y};
        if (!neighbour)
            return (EtPoint){start.x, start.y};
    }
    EtRect from = neighbour ? et_rect_shift(neighbour->extent, neighbour->origin) : start;
    g_autoptr(GArray) taken = taken_around(scene, holder, from);
    return et_find_place(taken, from, size_for_title(scene, title), gap_for(scene, label), limit,
                         !neighbour);
}
