#include "diagram/route/router.h"

enum {
    LINE_REACH = 5, /* in screen pixels, as are the next two */
    BORDER_INSIDE = 5,
    BORDER_OUTSIDE = 7,
};

/* The nearest of the things offered that is within reach. */
typedef struct {
    EtPoint point;
    double distance;
    EtHit hit;
} Pick;

static void offer(Pick *pick, double distance, EtHit hit)
{
    if (distance <= pick->distance) {
        pick->distance = distance;
        pick->hit = hit;
    }
}

static void offer_handle(Pick *pick, EtPoint place, EtHit hit)
{
    offer(pick, et_distance(place, pick->point), hit);
}

static int target_position(const EtScene *scene, const EtArrow *arrow, int branch)
{
    const EtTransition *transition = et_document_transition(scene->document, arrow->handle);
    ET_EACH (target, transition->to.states)
        if (branch < arrow->to.n && et_scene_shown_as(scene, target) == arrow->to.at[branch])
            return target_at;
    return 0;
}

static void offer_arrow_handles(Pick *pick, const EtScene *scene, const EtArrow *arrow)
{
    EtHandle handle = arrow->handle;
    offer_handle(pick, et_arrow_branch(arrow, 0).at[0], (EtHit){ET_PART_TAIL, handle});
    for (int i = 0; i < arrow->ends.n; i++) {
        EtPolyline path = et_arrow_branch(arrow, i);
        offer_handle(pick, path.at[path.n - 1],
                     (EtHit){ET_PART_HEAD, handle, target_position(scene, arrow, i)});
    }
    for (int i = 0; i < et_arrow_n_bends(scene, arrow); i++)
        offer_handle(pick, et_scene_bend(scene, handle, i), (EtHit){ET_PART_BEND, handle, i});
}

static void offer_figure_handles(Pick *pick, const EtFigure *figure)
{
    EtPoint places[4];
    int sides[4];
    int n = et_figure_handles(figure, places, sides);
    for (int i = 0; i < n; i++)
        offer_handle(pick, places[i], (EtHit){ET_PART_RESIZE, figure->handle, sides[i]});
}

static EtHit hit_handle(EtScene *scene, EtPoint point, double zoom, EtInts selection, EtInts arrows)
{
    Pick pick = {point, ET_HANDLE_REACH / zoom};
    ET_EACH (handle, selection) {
        const EtFigure *figure = et_figure(scene, handle);
        if (figure && handle != ET_ROOT && figure->shown == handle)
            offer_figure_handles(&pick, figure);
        else if (!figure && et_ints_has(arrows, handle))
            offer_arrow_handles(&pick, scene, et_arrow(scene, handle));
    }
    return pick.hit;
}

static int nearest_segment(EtPolyline path, EtPoint point)
{
    int best = 1;
    for (int i = 2; i < path.n; i++)
        if (et_segment_distance(path.at[i - 1], path.at[i], point) <
            et_segment_distance(path.at[best - 1], path.at[best], point))
            best = i;
    return best;
}

static int bends_before(const EtScene *scene, const EtArrow *arrow, EtPoint point)
{
    EtPolyline path = et_arrow_branch(arrow, 0);
    int segment = nearest_segment(path, point), count = 0;
    for (int i = 0; i < et_arrow_n_bends(scene, arrow); i++)
        count += nearest_segment(path, et_scene_bend(scene, arrow->handle, i)) < segment;
    return count;
}

static EtHit hit_line(const EtScene *scene, EtPoint point, double reach, EtInts arrows)
{
    Pick pick = {point, reach};
    ET_EACH (handle, arrows) {
        const EtArrow *arrow = et_arrow(scene, handle);
        for (int i = 0; i < arrow->ends.n; i++)
            offer(&pick, et_path_distance(et_arrow_branch(arrow, i), point),
                  arrow->kind == ET_ARROW_INITIAL ? (EtHit){ET_PART_INITIAL, arrow->to.at[i]}
                                                  : (EtHit){ET_PART_ARROW, handle});
    }
    if (pick.hit.part == ET_PART_ARROW)
        pick.hit.index = bends_before(scene, et_arrow(scene, pick.hit.handle), point);
    return pick.hit;
}

static EtHit hit_label(const EtScene *scene, EtPoint point, EtInts arrows)
{
    for (int i = arrows.n - 1; i >= 0; i--) {
        const EtArrow *arrow = et_arrow(scene, arrows.at[i]);
        if (arrow->label.string && et_rect_contains(et_rect_grow(arrow->label_box, 1), point))
            return arrow->kind == ET_ARROW_INITIAL ? (EtHit){ET_PART_INITIAL, arrow->to.at[0]}
                                                   : (EtHit){ET_PART_LABEL, arrow->handle};
    }
    return (EtHit){0};
}

static EtHit hit_inside(const EtScene *scene, const EtFigure *figure, EtPoint point)
{
    if (et_rect_contains(et_rect_grow(et_figure_title_box(figure), 3), point))
        return (EtHit){ET_PART_TITLE, figure->handle};
    for (guint i = 0; figure->rows && i < figure->rows->len; i++) {
        const EtRow *row = &g_array_index(figure->rows, EtRow, i);
        if (row->transition == ET_NONE &&
            et_rect_contains(et_rect_grow(et_figure_row_box(scene, figure, row), 1), point))
            return (EtHit){ET_PART_CODE, figure->handle, row->moment};
    }
    return (EtHit){ET_PART_BODY, figure->handle};
}

static EtHit hit_figure(const EtScene *scene, const EtFigure *figure, EtPoint point, double zoom)
{
    EtRect box = figure->outline.box;
    if (!figure->state)
        return et_rect_contains(box, point) ? (EtHit){ET_PART_NOTE, figure->handle} : (EtHit){0};
    double distance = et_outline_distance(figure->outline, point);
    if (distance > et_min(BORDER_OUTSIDE / zoom, ET_PADDING / 2.0))
        return (EtHit){0};
    if (figure->children.n > 0 && et_rect_contains(et_figure_toggle_box(figure), point))
        return (EtHit){ET_PART_TOGGLE, figure->handle};
    /* However small a state is on the screen, most of it stays for moving it by. */
    if (distance >= -et_min(BORDER_INSIDE / zoom, et_min(box.width, box.height) / 6))
        return (EtHit){ET_PART_BORDER, figure->handle};
    return hit_inside(scene, figure, point);
}

EtInts et_scene_boxes_in(EtScene *scene, EtRect area)
{
    EtInts found = {0};
    et_spatial_find(scene->figure_index, area, &found);
    ET_EACH (handle, found)
        found.at[handle_at] = et_figure(scene, handle)->order;
    et_ints_sort(&found);
    ET_EACH (order, found)
        found.at[order_at] = scene->figure_order.at[order - 1];
    return found;
}

static EtHit hit_box(EtScene *scene, EtPoint point, double zoom)
{
    g_auto(EtInts) figures =
        et_scene_boxes_in(scene, et_rect_around(point, ET_PADDING, ET_PADDING));
    EtHit hit = {0};
    for (int i = figures.n - 1; i >= 0 && hit.part == ET_PART_NONE; i--)
        hit = hit_figure(scene, et_figure(scene, figures.at[i]), point, zoom);
    return hit;
}

/* An arrow that passes over a childless state does not keep it from being picked. */
static bool wins_over_lines(const EtScene *scene, EtHit box, EtHit line, EtPoint point)
{
    const EtFigure *figure = et_figure(scene, box.handle);
    if (box.part == ET_PART_TOGGLE)
        return true;
    if (line.part == ET_PART_ARROW && et_arrow(scene, line.handle)->kind == ET_ARROW_ROW)
        return false;
    return figure && !figure->open && et_outline_distance(figure->outline, point) <= 0.5;
}

EtHit et_scene_hit(EtScene *scene, EtPoint point, double zoom, EtInts selection)
{
    double reach = 2 * ET_HANDLE_REACH / zoom;
    g_auto(EtInts) arrows = et_arrows_in(scene, et_rect_around(point, reach, reach));
    EtHit handle = hit_handle(scene, point, zoom, selection, arrows);
    if (handle.part != ET_PART_NONE)
        return handle;
    EtHit label = hit_label(scene, point, arrows);
    if (label.part != ET_PART_NONE)
        return label;
    EtHit box = hit_box(scene, point, zoom);
    EtHit line = hit_line(scene, point, LINE_REACH / zoom, arrows);
    return line.part == ET_PART_NONE || wins_over_lines(scene, box, line, point) ? box : line;
}

static bool is_ignored(const EtScene *scene, const EtFigure *figure, EtInts ignored)
{
    ET_EACH (handle, ignored)
        if (et_figure(scene, handle) && et_figure_holds(et_figure(scene, handle), figure))
            return true;
    return false;
}

EtHandle et_scene_state_at(EtScene *scene, EtPoint point, double margin, EtInts ignored)
{
    double side = 2 * et_max(margin, 0) + 1;
    g_auto(EtInts) figures = et_scene_boxes_in(scene, et_rect_around(point, side, side));
    for (int i = figures.n - 1; i >= 0; i--) {
        const EtFigure *figure = et_figure(scene, figures.at[i]);
        if (figure->state && et_rect_contains(et_rect_grow(figure->outline.box, margin), point) &&
            !is_ignored(scene, figure, ignored))
            return figure->handle;
    }
    return ET_ROOT;
}

EtInts et_scene_enclosed(EtScene *scene, EtRect area)
{
    EtInts enclosed = {0};
    g_auto(EtInts) figures = et_scene_boxes_in(scene, area);
    ET_EACH (handle, figures)
        if (et_rect_encloses(area, et_figure(scene, handle)->outline.box))
            et_ints_add(&enclosed, handle);

    /* A marquee around thousands of states must not wait for their arrows to be routed. */
    if (et_scene_is_small(scene))
        et_arrows_settle_all(scene);
    ET_EACH (handle, scene->arrow_order) {
        const EtArrow *arrow = et_arrow(scene, handle);
        if (arrow->kind != ET_ARROW_INITIAL &&
            et_rect_encloses(area, arrow->routed ? et_path_bounds(et_points_path(arrow->points))
                                                 : et_arrow_span(scene, arrow)))
            et_ints_add(&enclosed, handle);
    }
    return enclosed;
}
