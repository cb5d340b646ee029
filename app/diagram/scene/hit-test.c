#include "diagram/scene/scene-private.h"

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

static void offer_handle(gpointer pick, EtPoint place, EtHit hit)
{
    offer(pick, et_distance(place, ((Pick *)pick)->point), hit);
}

static int target_position(const EtScene *scene, const EtArrow *arrow, int branch)
{
    ET_EACH (target, arrow->targets)
        if (branch < arrow->to.n && et_scene_shown_as(scene, target) == arrow->to.at[branch])
            return target_at;
    return 0;
}

/* A state is resized by its corners, and a note by its sides. */
static void visit_box_handles(const EtBox *box, EtHandleVisitor visit, gpointer data)
{
    EtRect rect = box->outline.rect;
    for (int i = 0; i < (box->note ? 2 : 4); i++) {
        int sides = i % 2 ? ET_SIDE_RIGHT : ET_SIDE_LEFT;
        EtPoint place = {i % 2 ? et_rect_right(rect) : rect.x, et_rect_centre(rect).y};
        if (!box->note) {
            sides |= i < 2 ? ET_SIDE_TOP : ET_SIDE_BOTTOM;
            place.y = i < 2 ? rect.y : et_rect_bottom(rect);
        }
        visit(data, place, (EtHit){ET_PART_RESIZE, box->handle, sides});
    }
}

void et_scene_each_handle(const EtScene *scene, EtHandle selected, EtHandleVisitor visit,
                          gpointer data)
{
    const EtBox *box = et_box(scene->graph, selected);
    if (box) {
        if (box->open || box->children.n == 0)
            visit_box_handles(box, visit, data);
        return;
    }
    const EtArrow *arrow = et_arrow(scene->graph, selected);
    visit(data, et_arrow_branch(arrow, 0).at[0], (EtHit){ET_PART_TAIL, selected});
    for (int i = 0; i < arrow->ends.n; i++) {
        EtPolyline path = et_arrow_branch(arrow, i);
        visit(data, path.at[path.n - 1],
              (EtHit){ET_PART_HEAD, selected, target_position(scene, arrow, i)});
    }
    for (int i = 0; i < et_arrow_n_bends(arrow); i++)
        visit(data, et_arrow_bend(scene->graph, arrow, i), (EtHit){ET_PART_BEND, selected, i});
}

static EtHit hit_handle(EtScene *scene, EtPoint point, double zoom, EtInts selection, EtInts arrows)
{
    Pick pick = {point, ET_HANDLE_REACH / zoom};
    ET_EACH (handle, selection) {
        const EtBox *box = et_scene_drawn_box(scene, handle);
        if (box ? box->outline.rect.width * zoom >= ET_LEAST_WIDTH_FOR_HANDLES
                : !et_box(scene->graph, handle) && et_ints_has(arrows, handle))
            et_scene_each_handle(scene, handle, offer_handle, &pick);
    }
    return pick.hit;
}

static int bends_before(const EtScene *scene, const EtArrow *arrow, EtPoint point)
{
    EtPolyline path = et_arrow_branch(arrow, 0);
    int segment = et_path_nearest_segment(path, point), count = 0;
    for (int i = 0; i < et_arrow_n_bends(arrow); i++)
        count += et_path_nearest_segment(path, et_arrow_bend(scene->graph, arrow, i)) < segment;
    return count;
}

static EtHit hit_line(const EtScene *scene, EtPoint point, double reach, EtInts arrows)
{
    Pick pick = {point, reach};
    ET_EACH (handle, arrows) {
        const EtArrow *arrow = et_arrow(scene->graph, handle);
        for (int i = 0; i < arrow->ends.n; i++)
            offer(&pick, et_path_distance(et_arrow_branch(arrow, i), point),
                  arrow->kind == ET_ARROW_INITIAL ? (EtHit){ET_PART_INITIAL, arrow->to.at[i]}
                                                  : (EtHit){ET_PART_ARROW, handle});
    }
    if (pick.hit.part == ET_PART_ARROW)
        pick.hit.index = bends_before(scene, et_arrow(scene->graph, pick.hit.handle), point);
    return pick.hit;
}

/* From afar a label is only its event, on one line in the middle. */
static bool label_covers(const EtArrow *arrow, EtPoint point, double zoom)
{
    EtRect rect = et_rect_grow(arrow->label_rect, 1);
    if (zoom >= ET_LEAST_ZOOM_FOR_ROWS)
        return et_rect_contains(rect, point);
    return arrow->label.parts.guard > arrow->label.parts.event &&
           et_rect_contains(et_rect_around(et_rect_centre(rect), rect.width, 2 * ET_GRID), point);
}

static EtHit hit_label(const EtScene *scene, EtPoint point, double zoom, EtInts arrows)
{
    for (int i = arrows.n - 1; i >= 0; i--) {
        const EtArrow *arrow = et_arrow(scene->graph, arrows.at[i]);
        if (arrow->label.string && label_covers(arrow, point, zoom))
            return arrow->kind == ET_ARROW_INITIAL ? (EtHit){ET_PART_INITIAL, arrow->to.at[0]}
                                                   : (EtHit){ET_PART_LABEL, arrow->handle};
    }
    return (EtHit){0};
}

static EtHit hit_inside(const EtScene *scene, const EtBox *box, EtPoint point, double zoom)
{
    if (et_rect_contains(et_rect_grow(et_box_title_rect(box), 3), point))
        return (EtHit){ET_PART_TITLE, box->handle};
    ET_EACH_IN (EtRow, row, box->rows)
        if (row->transition == ET_NONE && row->moment != ET_NOTE_ROW &&
            zoom >= ET_LEAST_ZOOM_FOR_ROWS &&
            et_rect_contains(et_rect_grow(et_box_row_rect(scene->graph, box, row), 1), point))
            return (EtHit){ET_PART_CODE, box->handle, row->moment};
    return (EtHit){ET_PART_BODY, box->handle};
}

static EtHit hit_one_box(const EtScene *scene, const EtBox *box, EtPoint point, double zoom)
{
    EtRect rect = box->outline.rect;
    if (box->note)
        return et_rect_contains(rect, point) ? (EtHit){ET_PART_NOTE, box->handle} : (EtHit){0};
    double distance = et_outline_distance(box->outline, point);
    if (distance > et_min(BORDER_OUTSIDE / zoom, ET_PADDING / 2.0))
        return (EtHit){0};
    if (box->children.n > 0 && et_rect_contains(et_box_toggle_rect(box), point))
        return (EtHit){ET_PART_TOGGLE, box->handle};
    /* However small a state is on the screen, most of it stays for moving it by. */
    if (distance >= -et_min(BORDER_INSIDE / zoom, et_min(rect.width, rect.height) / 6))
        return (EtHit){ET_PART_BORDER, box->handle};
    return hit_inside(scene, box, point, zoom);
}

EtInts et_scene_boxes_in(EtScene *scene, EtRect area)
{
    EtInts found = {0};
    et_spatial_find(scene->graph->box_index, area, &found);
    ET_EACH (handle, found)
        found.at[handle_at] = et_box(scene->graph, handle)->order;
    et_ints_sort(&found);
    ET_EACH (order, found)
        found.at[order_at] = scene->graph->box_order.at[order - 1];
    return found;
}

EtInts et_scene_arrows_in(EtScene *scene, EtRect area)
{
    return et_route_area(scene->graph, area);
}

bool et_scene_arrows_meet(EtScene *scene, EtRect area)
{
    g_auto(EtInts) arrows = et_scene_arrows_in(scene, area);
    ET_EACH (handle, arrows) {
        const EtArrow *arrow = et_arrow(scene->graph, handle);
        if (arrow->label.string && et_rect_overlaps(arrow->label_rect, area))
            return true;
        for (int i = 0; i < arrow->ends.n; i++)
            if (et_path_meets(et_arrow_branch(arrow, i), area))
                return true;
    }
    return false;
}

static EtHit hit_box(EtScene *scene, EtPoint point, double zoom)
{
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, et_rect_around(point, ET_PADDING, ET_PADDING));
    EtHit hit = {0};
    for (int i = boxes.n - 1; i >= 0 && hit.part == ET_PART_NONE; i--)
        hit = hit_one_box(scene, et_box(scene->graph, boxes.at[i]), point, zoom);
    return hit;
}

/* From afar a name is enlarged, and may cover its state's border or its children. */
static EtHit hit_far_name(EtScene *scene, EtPoint point)
{
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, et_rect_around(point, 1, 1));
    ET_EACH (handle, boxes) {
        const EtBox *box = et_box(scene->graph, handle);
        if (box->far_name.width > 0 &&
            et_rect_contains(et_rect_shift(box->far_name, et_rect_corner(box->outline.rect)),
                             point))
            return (EtHit){ET_PART_TITLE, handle};
    }
    return (EtHit){0};
}

/* An arrow that passes over a childless state does not keep it from being picked. */
static bool wins_over_lines(const EtScene *scene, EtHit under, EtHit line, EtPoint point)
{
    const EtBox *box = et_box(scene->graph, under.handle);
    if (under.part == ET_PART_TOGGLE)
        return true;
    if (line.part == ET_PART_ARROW && et_arrow(scene->graph, line.handle)->kind == ET_ARROW_ROW)
        return false;
    return box && !box->open && et_outline_distance(box->outline, point) <= 0.5;
}

EtHit et_scene_hit(EtScene *scene, EtPoint point, double zoom, EtInts selection)
{
    double reach = 2 * ET_HANDLE_REACH / zoom;
    g_auto(EtInts) arrows = et_route_area(scene->graph, et_rect_around(point, reach, reach));
    for (int i = arrows.n - 1; i >= 0 && zoom < ET_LEAST_ZOOM_FOR_ROWS; i--)
        if (et_arrow(scene->graph, arrows.at[i])->kind == ET_ARROW_ROW)
            et_ints_remove_at(&arrows, i);
    EtHit hit = hit_handle(scene, point, zoom, selection, arrows);
    EtHit name = zoom < ET_LEAST_ZOOM_FOR_PLAIN_NAMES ? hit_far_name(scene, point) : (EtHit){0};
    if (name.part != ET_PART_NONE && (hit.part == ET_PART_NONE || hit.part == ET_PART_RESIZE))
        return name;
    if (hit.part == ET_PART_NONE)
        hit = hit_label(scene, point, zoom, arrows);
    if (hit.part != ET_PART_NONE)
        return hit;
    EtHit under = hit_box(scene, point, zoom);
    EtHit line = hit_line(scene, point, LINE_REACH / zoom, arrows);
    return line.part == ET_PART_NONE || wins_over_lines(scene, under, line, point) ? under : line;
}

static bool is_ignored(const EtScene *scene, const EtBox *box, EtInts ignored)
{
    ET_EACH (handle, ignored)
        if (et_box(scene->graph, handle) && et_box_holds(et_box(scene->graph, handle), box))
            return true;
    return false;
}

EtHandle et_scene_state_at(EtScene *scene, EtPoint point, double margin, EtInts ignored)
{
    double side = 2 * et_max(margin, 0) + 1;
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, et_rect_around(point, side, side));
    for (int i = boxes.n - 1; i >= 0; i--) {
        const EtBox *box = et_box(scene->graph, boxes.at[i]);
        if (!box->note && et_rect_contains(et_rect_grow(box->outline.rect, margin), point) &&
            !is_ignored(scene, box, ignored))
            return box->handle;
    }
    return ET_ROOT;
}

EtInts et_scene_enclosed(EtScene *scene, EtRect area)
{
    EtInts enclosed = {0};
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, area);
    ET_EACH (handle, boxes)
        if (et_rect_encloses(area, et_box(scene->graph, handle)->outline.rect))
            et_ints_add(&enclosed, handle);

    /* A marquee around thousands of states must not wait for their arrows to be routed. */
    if (et_graph_is_small(scene->graph))
        et_route_all(scene->graph);
    ET_EACH (handle, scene->graph->arrow_order) {
        const EtArrow *arrow = et_arrow(scene->graph, handle);
        if (arrow->kind != ET_ARROW_INITIAL &&
            et_rect_encloses(area, arrow->routed ? et_path_bounds(et_points_path(arrow->points))
                                                 : et_arrow_span(scene->graph, arrow)))
            et_ints_add(&enclosed, handle);
    }
    return enclosed;
}
