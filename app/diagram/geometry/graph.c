#include "diagram/geometry/graph.h"

enum {
    KEYWORD_GAP = 4,
};

EtGraph *et_graph_new(void)
{
    EtGraph *graph = g_new0(EtGraph, 1);
    graph->boxes = g_ptr_array_new_with_free_func((GDestroyNotify)et_box_free);
    graph->arrows = g_ptr_array_new_with_free_func((GDestroyNotify)et_arrow_free);
    graph->box_index = et_spatial_new();
    graph->arrow_index = et_spatial_new();
    graph->distant_index = et_spatial_new();
    return graph;
}

void et_graph_free(EtGraph *graph)
{
    g_ptr_array_unref(graph->boxes);
    g_ptr_array_unref(graph->arrows);
    et_ints_clear(&graph->box_order);
    et_ints_clear(&graph->arrow_order);
    et_spatial_free(graph->box_index);
    et_spatial_free(graph->arrow_index);
    et_spatial_free(graph->distant_index);
    g_free(graph);
}

void et_box_free(EtBox *box)
{
    if (!box)
        return;
    et_ints_clear(&box->children);
    et_ints_clear(&box->transitions);
    et_ints_clear(&box->arrows);
    et_typeset_clear(&box->title);
    g_clear_pointer(&box->rows, g_array_unref);
    g_free(box);
}

void et_arrow_free(EtArrow *arrow)
{
    if (!arrow)
        return;
    et_ints_clear(&arrow->to);
    et_ints_clear(&arrow->ends);
    g_clear_pointer(&arrow->points, g_array_unref);
    et_typeset_clear(&arrow->label);
    g_free(arrow);
}

EtBox *et_common_ancestor(const EtGraph *graph, EtHandle a, EtHandle b)
{
    EtBox *above = et_box(graph, a);
    while (!et_box_holds(above, et_box(graph, b)))
        above = et_box(graph, above->parent);
    return above;
}

EtRect et_box_in_parent(const EtBox *box)
{
    return et_rect_shift(box->extent, et_box_position(box));
}

double et_box_header(const EtBox *box)
{
    return et_grid_up(box->text_height) + ET_GRID;
}

EtRect et_box_contents(const EtGraph *graph, const EtBox *box)
{
    EtRect hull = {0};
    ET_EACH (handle, box->children) {
        const EtBox *child = et_box(graph, handle);
        EtRect rect = et_box_in_parent(child);
        if (child->initial) {
            rect.x -= ET_MARKER_ROOM;
            rect.width += ET_MARKER_ROOM;
        }
        hull = handle_at == 0 ? rect : et_rect_union(hull, rect);
    }
    double top = et_box_header(box);
    return (EtRect){hull.x - ET_PADDING, hull.y - top, hull.width + 2 * ET_PADDING,
                    hull.height + top + ET_PADDING};
}

double et_box_glyph_room(const EtBox *box)
{
    bool glyph = box->type == ET_STATE_FINAL || box->type == ET_STATE_PARALLEL;
    return glyph ? ET_GLYPH_ROOM : 0;
}

/* Text starts at the top of a box with rows or children, and is centred in anything else. */
static double text_top(const EtBox *box)
{
    EtRect rect = box->outline.rect;
    if (box->outline.shape == ET_SHAPE_BOX && (box->rows || box->open))
        return rect.y;
    return rect.y + (rect.height - box->text_height) / 2;
}

EtRect et_box_title_rect(const EtBox *box)
{
    EtRect rect = box->outline.rect;
    const EtText *title = &box->title;
    if (box->note)
        return (EtRect){rect.x + ET_TEXT_MARGIN, rect.y + ET_TEXT_MARGIN - 2,
                        rect.width - 2 * ET_TEXT_MARGIN, rect.height - 2 * ET_TEXT_MARGIN + 4};
    double glyph = et_box_glyph_room(box);
    double x = box->children.n > 0 ? rect.x + ET_TEXT_MARGIN + glyph
                                   : rect.x + (rect.width - title->width + glyph) / 2;
    return (EtRect){x, text_top(box) + (box->title_height - title->height) / 2, title->width,
                    title->height};
}

EtRect et_box_row_rect(const EtGraph *graph, const EtBox *box, const EtRow *row)
{
    EtRect rect = {box->outline.rect.x + ET_TEXT_MARGIN, text_top(box) + row->top};
    if (row->transition != ET_NONE) {
        const EtText *label = &et_arrow(graph, row->transition)->label;
        rect.width = ET_GLYPH_ROOM + label->width;
        rect.height = et_max(label->height, 13);
    } else {
        rect.width = row->code.width + (row->keyword.string ? row->keyword.width + KEYWORD_GAP : 0);
        rect.height = et_max(row->code.height, row->keyword.height);
    }
    if (box->outline.shape != ET_SHAPE_BOX)
        rect.x = et_rect_centre(box->outline.rect).x - rect.width / 2;
    return rect;
}

EtRect et_box_toggle_rect(const EtBox *box)
{
    EtPoint centre = {et_rect_right(box->outline.rect) - 16, text_top(box) + box->title_height / 2};
    return et_rect_around(centre, 16, 16);
}

EtText *et_arrow_label(const EtGraph *graph, EtArrow *arrow)
{
    if (!arrow->measured)
        graph->measure_label(graph->owner, arrow);
    arrow->measured = true;
    return &arrow->label;
}

bool et_arrow_wears_label(const EtGraph *graph, const EtArrow *arrow)
{
    return !graph->textbook && arrow->kind != ET_ARROW_ROW && arrow->kind != ET_ARROW_INITIAL;
}

EtPolyline et_arrow_branch(const EtArrow *arrow, int branch)
{
    int start = branch > 0 ? arrow->ends.at[branch - 1] : 0;
    return (EtPolyline){&g_array_index(arrow->points, EtPoint, start),
                        arrow->ends.at[branch] - start};
}

EtPoint et_bend_base(const EtGraph *graph, EtHandle source, EtInts targets)
{
    const EtBox *from = et_box(graph, source);
    const EtBox *to = targets.n > 0 ? et_box(graph, targets.at[0]) : from;
    return et_between(from ? from->origin : (EtPoint){0}, to ? to->origin : (EtPoint){0}, 0.5);
}

bool et_arrow_shows_ends(const EtArrow *arrow)
{
    return arrow->kind != ET_ARROW_ROW && arrow->source == arrow->from &&
           (arrow->to.n == 0 || arrow->targets.at[0] == arrow->to.at[0]);
}

bool et_arrow_is_right_angled(const EtGraph *graph, const EtArrow *arrow)
{
    return graph->right_angled && et_arrow_n_bends(arrow) == 0;
}

int et_arrow_n_bends(const EtArrow *arrow)
{
    return arrow->bends && et_arrow_shows_ends(arrow) ? (int)arrow->bends->len : 0;
}

EtPoint et_arrow_bend(const EtGraph *graph, const EtArrow *arrow, int index)
{
    EtPoint base = et_bend_base(graph, arrow->source, arrow->targets);
    EtPoint offset = g_array_index(arrow->bends, EtPoint, index);
    return (EtPoint){base.x + et_bounded(offset.x), base.y + et_bounded(offset.y)};
}

EtRect et_arrow_span(const EtGraph *graph, const EtArrow *arrow)
{
    EtHandle first = arrow->kind == ET_ARROW_INITIAL ? arrow->to.at[0] : arrow->from;
    EtRect span = et_box(graph, first)->outline.rect;
    ET_EACH (target, arrow->to)
        span = et_rect_union(span, et_box(graph, target)->outline.rect);
    for (int i = et_arrow_n_bends(arrow) - 1; i >= 0; i--)
        span = et_rect_union(span, et_rect_around(et_arrow_bend(graph, arrow, i), 0, 0));
    return span;
}

const EtBox *et_arrow_room(const EtGraph *graph, const EtArrow *arrow)
{
    const EtBox *room = et_box(graph, arrow->from);
    ET_EACH (target, arrow->to)
        room = et_common_ancestor(graph, room->handle, target);
    if ((arrow->kind == ET_ARROW_LOOP || arrow->kind == ET_ARROW_STUB) &&
        room->handle == arrow->from)
        room = et_box(graph, room->parent);
    else if (arrow->kind == ET_ARROW_INITIAL && arrow->to.n == 1)
        room = et_box(graph, et_box(graph, arrow->to.at[0])->parent);
    return room;
}

EtRect et_stub_ring(EtPolyline path)
{
    EtPoint tip = path.at[path.n - 1];
    EtPoint centre = et_step(tip, et_direction(path.at[path.n - 2], tip), ET_END_RADIUS);
    return et_rect_around(centre, 2 * ET_END_RADIUS, 2 * ET_END_RADIUS);
}
