/* What is near an arrow, and what it costs a path or a label to come close. */

#include "diagram/route/router.h"

enum {
    APART = 9,          /* lines nearer than this read as one */
    MOST_STROKES = 300, /* in a thicket, more care would only cost time */
    SAMPLES = 7,
};

static bool holds_an_end(const EtGraph *graph, const EtBox *box, const EtArrow *arrow)
{
    ET_EACH (target, arrow->to)
        if (target != box->handle && et_box_holds(box, et_box(graph, target)))
            return true;
    return arrow->from != box->handle && et_box_holds(box, et_box(graph, arrow->from));
}

static void add_text(EtObstacles *near, EtRect rect)
{
    g_array_append_val(near->texts, rect);
}

static void add_frame(EtObstacles *near, const EtGraph *graph, const EtBox *box)
{
    g_array_append_val(near->frames, box->outline.rect);
    EtRect title = et_box_title_rect(box);
    title.x -= et_box_glyph_room(box);
    title.width += et_box_glyph_room(box) + (graph->right_angled ? ET_GRID / 2.0 : 0);
    add_text(near, title);
    ET_EACH_IN (EtRow, row, box->rows)
        add_text(near, et_box_row_rect(graph, box, row));
}

static void add_box(EtObstacles *near, const EtGraph *graph, const EtArrow *arrow, const EtBox *box)
{
    if (holds_an_end(graph, box, arrow))
        add_frame(near, graph, box);
    else if (box->handle == arrow->from || et_ints_has(arrow->to, box->handle))
        g_array_append_val(near->ends, box->outline);
    else if (box->parent == ET_ROOT || holds_an_end(graph, et_box(graph, box->parent), arrow))
        g_array_append_val(near->solids, box->outline.rect);
}

static void add_arrow(EtObstacles *near, const EtArrow *other)
{
    for (int i = 0; i < other->ends.n && near->strokes->len < MOST_STROKES; i++) {
        EtPolyline path = et_arrow_branch(other, i);
        EtStroke stroke = {path, et_rect_grow(et_path_bounds(path), APART), other};
        g_array_append_val(near->strokes, stroke);
    }
    if (other->kind == ET_ARROW_STUB)
        add_text(near, et_stub_ring(et_arrow_branch(other, 0)));
    if (other->kind == ET_ARROW_INITIAL && !near->snug)
        add_text(near, et_rect_around(et_arrow_branch(other, 0).at[0], 18, 18));
    if (other->labelled && other->label.string)
        add_text(near, other->label_rect);
}

void et_obstacles_init(EtObstacles *near, const EtGraph *graph, const EtArrow *arrow, EtRect area,
                       EtRouteManner manner)
{
    const EtBox *room = et_arrow_room(graph, arrow);
    *near = (EtObstacles){
        g_array_new(FALSE, FALSE, sizeof(EtRect)),
        g_array_new(FALSE, FALSE, sizeof(EtOutline)),
        g_array_new(FALSE, FALSE, sizeof(EtRect)),
        g_array_new(FALSE, FALSE, sizeof(EtRect)),
        g_array_new(FALSE, FALSE, sizeof(EtStroke)),
        graph->textbook,
        room->handle == ET_ROOT ? NULL : &room->outline.rect,
    };
    if (arrow->distant)
        return;
    g_auto(EtInts) boxes = {0};
    g_auto(EtInts) arrows = {0};
    et_spatial_find(graph->box_index, area, &boxes);
    if (manner != ET_ROUTE_ALONE)
        et_spatial_find(graph->arrow_index, area, &arrows);
    /* Sorted, so that ties fall the same way whatever the indexes have been through. */
    et_ints_sort(&boxes);
    et_ints_sort(&arrows);
    ET_EACH (handle, boxes)
        add_box(near, graph, arrow, et_box(graph, handle));
    ET_EACH (handle, arrows) {
        const EtArrow *other = et_arrow(graph, handle);
        if (other != arrow && other->routed && other->kind != ET_ARROW_ROW)
            add_arrow(near, other);
    }
}

void et_obstacles_clear(EtObstacles *near)
{
    if (!near->solids)
        return;
    g_array_unref(near->solids);
    g_array_unref(near->ends);
    g_array_unref(near->frames);
    g_array_unref(near->texts);
    g_array_unref(near->strokes);
}

static int count_met(const GArray *rects, EtPolyline path, EtRect bounds, double margin)
{
    int count = 0;
    ET_EACH_IN (EtRect, obstacle, rects) {
        EtRect rect = et_rect_grow(*obstacle, margin);
        count += et_rect_overlaps(rect, bounds) && et_path_meets(path, rect);
    }
    return count;
}

static bool crosses(EtPolyline path, const EtStroke *stroke)
{
    EtPolyline other = stroke->path;
    for (int i = 1; i < path.n; i++) {
        if (!et_rect_overlaps(et_rect_spanning(path.at[i - 1], path.at[i]), stroke->bounds))
            continue;
        for (int j = 1; j < other.n; j++)
            if (et_segments_cross(path.at[i - 1], path.at[i], other.at[j - 1], other.at[j]))
                return true;
    }
    return false;
}

bool et_obstacles_divide(const EtObstacles *near, EtPoint a, EtPoint b)
{
    ET_EACH_IN (EtStroke, stroke, near->strokes)
        if (crosses((EtPolyline){(EtPoint[]){a, b}, 2}, stroke))
            return true;
    return false;
}

static bool is_beside(const EtStroke *stroke, EtPoint point)
{
    return et_rect_contains(stroke->bounds, point) && et_path_distance(stroke->path, point) < APART;
}

/* The first and last samples are the path's ends. */
static double stroke_cost(EtPolyline path, EtRect bounds, const EtPoint *samples,
                          const EtStroke *other)
{
    int beside = 0;
    for (int i = 1; i < SAMPLES - 1; i++)
        beside += is_beside(other, samples[i]);
    int ends = is_beside(other, samples[0]) + is_beside(other, samples[SAMPLES - 1]);
    EtStroke own = {path, et_rect_grow(bounds, APART)};
    if (ends == 0)
        ends = is_beside(&own, other->path.at[0]) ||
               is_beside(&own, other->path.at[other->path.n - 1]);
    return (beside > 1 ? beside * 0.6 * ET_COST_FAULT : 0) + ends * ET_COST_FAULT +
           (crosses(path, other) ? ET_COST_CROSSING : 0);
}

static double frame_cost(const GArray *frames, const EtPoint *samples)
{
    double cost = 0;
    ET_EACH_IN (EtRect, frame, frames) {
        int along = 0;
        for (int j = 1; j < SAMPLES - 1; j++)
            along += fabs(et_outline_distance((EtOutline){ET_SHAPE_BOX, *frame}, samples[j])) < 5;
        cost += along > 2 ? ET_COST_FAULT : 0;
    }
    return cost;
}

static bool reenters(const GArray *ends, EtPolyline path)
{
    ET_EACH_IN (EtOutline, end, ends) {
        EtRect rect = end->rect;
        double inset = end->shape == ET_SHAPE_BOX ? 4 : et_min(rect.width, rect.height) / 4;
        EtRect inside = et_rect_grow(rect, -inset);
        if (end->shape == ET_SHAPE_DIAMOND)
            inside = et_rect_around(et_rect_centre(rect), rect.width * 0.45, rect.height * 0.45);
        if (et_path_meets(path, inside))
            return true;
    }
    return false;
}

double et_obstacles_path_cost(const EtObstacles *near, EtPolyline path, double limit)
{
    EtRect bounds = et_path_bounds(path);
    double cost =
        ET_COST_BLOCKED * (count_met(near->solids, path, bounds, 0) + reenters(near->ends, path));
    if (cost >= limit)
        return cost;
    cost += ET_COST_FAULT * count_met(near->solids, path, bounds, 6);
    cost += 4 * ET_COST_FAULT * count_met(near->texts, path, bounds, 3);
    if (near->room && !et_rect_encloses(et_rect_grow(*near->room, 1), bounds))
        cost += 3 * ET_COST_FAULT;

    EtPoint samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = et_path_point(path, (double)i / (SAMPLES - 1), NULL);
    cost += frame_cost(near->frames, samples);
    for (guint i = 0; i < near->strokes->len && cost < limit; i++) {
        const EtStroke *other = &g_array_index(near->strokes, EtStroke, i);
        if (et_rect_overlaps(other->bounds, bounds))
            cost += stroke_cost(path, bounds, samples, other);
    }
    return cost;
}

double et_obstacles_blocking_cost(const EtObstacles *near, EtPolyline path)
{
    EtRect bounds = et_path_bounds(path);
    return ET_COST_BLOCKED * (count_met(near->solids, path, bounds, 0) +
                              reenters(near->ends, path) + count_met(near->texts, path, bounds, 0));
}

EtRect et_head_room(EtPolyline path)
{
    EtPoint tip = path.at[path.n - 1], back = et_direction(tip, path.at[path.n - 2]);
    return et_rect_around(et_step(tip, back, ET_HEAD_ROOM / 2.0), ET_HEAD_ROOM - 2,
                          ET_HEAD_ROOM - 2);
}

static double cover_cost(EtRect a, EtRect b)
{
    double width = et_min(et_rect_right(a), et_rect_right(b)) - et_max(a.x, b.x);
    double height = et_min(et_rect_bottom(a), et_rect_bottom(b)) - et_max(a.y, b.y);
    return width > 0 && height > 0 ? ET_COST_BLOCKED / 2.0 + width * height : 0;
}

static bool covers_outline(EtOutline outline, EtRect rect)
{
    return outline.shape == ET_SHAPE_BOX ||
           et_outline_distance(outline, et_rect_nearest(rect, et_rect_centre(outline.rect))) < 3;
}

double et_obstacles_label_cost(const EtObstacles *near, EtRect rect, double limit)
{
    double cost = 0;
    EtRect padded = et_rect_grow(rect, ET_LABEL_CLEARANCE), roomy = et_rect_grow(rect, 9);
    ET_EACH_IN (EtRect, solid, near->solids)
        cost += cover_cost(*solid, padded);
    ET_EACH_IN (EtRect, text, near->texts)
        cost += cover_cost(*text, padded) + (et_rect_overlaps(*text, roomy) ? 12 : 0);
    ET_EACH_IN (EtOutline, end, near->ends)
        cost += !near->snug || covers_outline(*end, rect) ? cover_cost(end->rect, padded) : 0;
    ET_EACH_IN (EtRect, frame, near->frames)
        if (et_rect_overlaps(*frame, padded) && !et_rect_encloses(*frame, padded))
            cost += 2 * ET_COST_FAULT;
    if (near->room && !et_rect_overlaps(*near->room, rect))
        cost += 0.8 * ET_COST_FAULT;
    for (guint i = 0; i < near->strokes->len && cost < limit; i++) {
        const EtStroke *other = &g_array_index(near->strokes, EtStroke, i);
        if (et_rect_overlaps(other->bounds, roomy) && et_path_meets(other->path, roomy))
            cost += et_path_meets(other->path, padded) ||
                            et_rect_overlaps(et_head_room(other->path), rect)
                        ? 3 * ET_COST_FAULT
                        : 30;
    }
    return cost;
}
