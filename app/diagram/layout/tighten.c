/* Once the arrows are routed it is known what room they need. This slides states, lines and labels
 * along one axis at a time, keeping their order, to close the gaps that nothing uses and to open
 * one wherever a label covers something. Arrows are left displaced, to be routed again. */

#include "diagram/layout/layout-private.h"
#include "diagram/layout/sliders.h"
#include "diagram/route/router.h"

enum {
    STATE_GAP = 30,
    LINE_GAP = 20,
    LEAST_LINE_GAP = 10,
    LABEL_GAP = 4,
    NEARLY_IN_LINE = 30,
    NEARBY = 250,
    SHORTEST_ARROW = 40,
    PARENT_PULL = 3, /* beside an arrow's 1 */
    PAGE_PULL = 30,
    PAGE_REACH = 1000, /* beyond the states, to take in every arrow */
};

typedef enum {
    STATE,
    SIDE, /* of a parent */
    LINE,
    LABEL, /* or other text */
} Kind;

/* Its rectangle is turned so that x is the axis. */
typedef struct {
    Kind kind;
    int slider;
    EtRect rect;
    const EtBox *box;
    const EtArrow *arrow;
} Piece;

typedef struct {
    EtGraph *graph;
    const EtBox *top;
    bool upright, closing;
    EtRect *rects; /* by handle */
    EtSliders *sliders;
    GArray *pieces;
    int (*sides)[2]; /* by handle: the sliders of a state's two sides; 0 if it is outside */
    int *labels;     /* likewise */
    EtInts points;   /* the slider of each point of each arrow in turn */
} Press;

static EtPoint turned_point(const Press *press, EtPoint point)
{
    return et_transposed(point, press->upright);
}

static EtRect turned(const Press *press, EtRect rect)
{
    return et_rect_transposed(rect, press->upright);
}

static void add_piece(Press *press, Piece piece)
{
    g_array_append_val(press->pieces, piece);
}

/* Keeps a gap that is now `gap` from falling below `least`, unless it is below that already. */
static void keep(Press *press, int low, int high, double gap, double least)
{
    if (low && high)
        et_sliders_keep(press->sliders, low, high, et_min(least - gap, 0));
}

static void add_parent(Press *press, const EtBox *box)
{
    EtRect rect = turned(press, press->rects[box->handle]);
    int *sides = press->sides[box->handle];
    for (int i = 0; i < 2; i++) {
        sides[i] = et_sliders_add(press->sliders);
        add_piece(press,
                  (Piece){SIDE, sides[i], {rect.x + i * rect.width, rect.y, 0, rect.height}, box});
    }
    et_sliders_pull(press->sliders, sides[0], sides[1],
                    box == press->top ? PAGE_PULL : PARENT_PULL);
    if (box->handle == ET_ROOT)
        return;
    keep(press, sides[0], sides[1], rect.width,
         press->upright ? box->least_height : box->least_width);
    EtRect text = et_box_title_rect(box);
    ET_EACH_IN (EtRow, row, box->rows)
        text = et_rect_union(text, et_box_row_rect(press->graph, box, row));
    EtPoint moved =
        et_step(et_rect_corner(press->rects[box->handle]), et_rect_corner(box->outline.rect), -1);
    add_piece(press, (Piece){LABEL, sides[0], turned(press, et_rect_shift(text, moved)), box});
}

static void add_box(Press *press, const EtBox *box)
{
    EtRect rect = turned(press, press->rects[box->handle]);
    int *sides = press->sides[box->handle];
    if (box->open) {
        add_parent(press, box);
        ET_EACH (child, box->children)
            add_box(press, et_box(press->graph, child));
    } else {
        sides[0] = sides[1] = et_sliders_add(press->sliders);
        add_piece(press, (Piece){STATE, sides[0], rect, box});
    }
    if (box == press->top)
        return;
    EtRect outer = turned(press, press->rects[box->parent]);
    double before = press->upright ? et_box_header(et_box(press->graph, box->parent))
                                   : ET_PADDING + (box->initial ? ET_MARKER_ROOM : 0);
    keep(press, press->sides[box->parent][0], sides[0], rect.x - outer.x,
         box->parent == ET_ROOT ? 0 : before);
    keep(press, sides[1], press->sides[box->parent][1], et_rect_right(outer) - et_rect_right(rect),
         ET_PADDING);
}

/* The slider of an arrow's end. Across the axis, it can slide along the side of a parent. */
static int slider_at(Press *press, EtHandle state, EtPoint end, bool across)
{
    const int *sides = press->sides[state];
    EtRect rect = turned(press, press->rects[state]);
    if (!sides[0])
        return et_sliders_add(press->sliders);
    if (!across || sides[0] == sides[1])
        return sides[end.x > et_rect_centre(rect).x];
    int slider = et_sliders_add(press->sliders);
    keep(press, sides[0], slider, end.x - rect.x, LINE_GAP);
    keep(press, slider, sides[1], et_rect_right(rect) - end.x, LINE_GAP);
    return slider;
}

/* A marker or a stub goes with its state. */
static void add_appendage(Press *press, const EtArrow *arrow, int branch)
{
    EtPolyline path = et_arrow_branch(arrow, branch);
    bool marker = arrow->kind == ET_ARROW_INITIAL;
    EtRect rect = marker ? et_rect_around(path.at[0], ET_GRID, ET_GRID) : et_stub_ring(path);
    rect = turned(press, et_rect_union(rect, et_path_bounds(path)));
    EtPoint foot = turned_point(press, path.at[marker ? path.n - 1 : 0]);
    int slider = slider_at(press, marker ? arrow->to.at[branch] : arrow->from, foot,
                           rect.height > rect.width);
    add_piece(press, (Piece){LABEL, slider, rect, .arrow = arrow});
    for (int i = 0; i < path.n; i++)
        et_ints_add(&press->points, slider);
    if (branch == 0)
        press->labels[arrow->handle] = slider;
}

/* A label moves with a line across the axis, and slides along one that runs with it. */
static void hold_label(Press *press, const EtArrow *arrow, EtPolyline path, const int *sliders)
{
    EtRect label = turned(press, arrow->label_rect);
    int *slider = &press->labels[arrow->handle];
    int best = et_path_nearest_segment(path, et_rect_centre(arrow->label_rect));
    EtPoint a = turned_point(press, path.at[best - 1]), b = turned_point(press, path.at[best]);
    if (a.x == b.x) {
        *slider = sliders[best];
        return;
    }
    *slider = et_sliders_add(press->sliders);
    for (int i = best - 1; i <= best; i++) {
        double x = i == best ? b.x : a.x;
        bool low = x == et_min(a.x, b.x);
        double gap = low ? label.x - x : x - et_rect_right(label);
        double least = i == path.n - 1 ? ET_HEAD_ROOM + LABEL_GAP : 2 * LABEL_GAP;
        et_sliders_keep(press->sliders, low ? sliders[i] : *slider, low ? *slider : sliders[i],
                        least - gap);
    }
}

static void add_branch(Press *press, const EtArrow *arrow, int branch)
{
    EtPolyline path = et_arrow_branch(arrow, branch);
    int first = press->points.n;
    for (int i = 0; i < path.n; i++) {
        EtPoint point = turned_point(press, path.at[i]);
        bool across = turned_point(press, path.at[i > 0 ? i - 1 : 1]).x == point.x;
        if (i == path.n - 1 || (i == 0 && branch == 0))
            et_ints_add(&press->points,
                        slider_at(press, i ? arrow->to.at[branch] : arrow->from, point, across));
        else
            et_ints_add(&press->points, et_sliders_add(press->sliders));
    }
    g_assert(press->points.at);
    const int *sliders = press->points.at + first;
    for (int i = 1; i < path.n; i++) {
        EtPoint a = turned_point(press, path.at[i - 1]), b = turned_point(press, path.at[i]);
        int low = sliders[a.x < b.x ? i - 1 : i], high = sliders[a.x < b.x ? i : i - 1];
        if (a.x == b.x) {
            et_sliders_join(press->sliders, low, high);
            add_piece(press, (Piece){LINE, low, et_rect_spanning(a, b), .arrow = arrow});
        } else {
            keep(press, low, high, fabs(a.x - b.x), path.n == 2 ? SHORTEST_ARROW : LINE_GAP);
            et_sliders_pull(press->sliders, low, high, 1);
        }
    }
    if (branch == 0 && arrow->label.string)
        hold_label(press, arrow, path, sliders);
}

static bool is_pressed(const Press *press, const EtArrow *arrow)
{
    bool inside = arrow->kind != ET_ARROW_INITIAL &&
                  et_box_holds(press->top, et_box(press->graph, arrow->from)) &&
                  arrow->from != press->top->handle;
    ET_EACH (target, arrow->to)
        inside = inside || (target != press->top->handle &&
                            et_box_holds(press->top, et_box(press->graph, target)));
    return inside && arrow->kind != ET_ARROW_ROW;
}

static void add_arrow(Press *press, const EtArrow *arrow)
{
    for (int i = 0; i < arrow->ends.n; i++)
        (arrow->kind == ET_ARROW_INITIAL || arrow->kind == ET_ARROW_STUB
             ? add_appendage
             : add_branch)(press, arrow, i);
    if (arrow->label.string)
        add_piece(press, (Piece){LABEL, press->labels[arrow->handle],
                                 turned(press, arrow->label_rect), .arrow = arrow});
}

static double gap_wanted(const Piece *a, const Piece *b)
{
    if (a->kind > b->kind)
        return gap_wanted(b, a);
    if (b->kind == LABEL && a->kind <= SIDE && b->arrow)
        return et_ints_has(b->arrow->to, a->box->handle) ? ET_HEAD_ROOM + LABEL_GAP : 2 * LABEL_GAP;
    if (b->kind == LABEL)
        return a->kind == LINE ? 2 * LABEL_GAP : LABEL_GAP;
    return b->kind == STATE ? STATE_GAP : LINE_GAP;
}

static bool form_a_trunk(const Piece *a, const Piece *b)
{
    return a->kind == LINE && b->kind == LINE && a->arrow && b->arrow && a->rect.x == b->rect.x &&
           a->arrow->to.at[0] == b->arrow->to.at[0];
}

/* `a` has its centre before `b`'s. */
static void part(Press *press, const Piece *a, const Piece *b)
{
    double across =
        et_max(a->rect.y - et_rect_bottom(b->rect), b->rect.y - et_rect_bottom(a->rect));
    if (across >= LINE_GAP)
        return;
    double wanted = gap_wanted(a, b), gap = b->rect.x - et_rect_right(a->rect);
    bool own = a->arrow && a->arrow == b->arrow && (a->kind == LABEL || b->kind == LABEL);
    if (across >= et_min(wanted, a->kind == LINE || b->kind == LINE ? LEAST_LINE_GAP : LINE_GAP))
        return;
    bool labels = a->kind == LABEL || b->kind == LABEL;
    /* An overlap is mended along the axis on which that takes less. */
    bool covers = labels && !own && gap < 0 && across < 0 &&
                  (gap > across || a->rect.width == 0 || b->rect.width == 0);
    if (form_a_trunk(a, b))
        et_sliders_join(press->sliders, a->slider, b->slider);
    else if (a->kind == LINE && b->kind == LINE && gap == 0)
        et_sliders_keep(press->sliders, a->slider, b->slider, LEAST_LINE_GAP);
    else if (covers || (gap >= 0 && !labels && press->closing))
        et_sliders_keep(press->sliders, a->slider, b->slider, wanted - gap);
    else if (gap >= 0)
        keep(press, a->slider, b->slider, gap, wanted);
}

/* Siblings that are nearly in line become so: parents by their first sides, others by their
 * centres. */
static void line_up(Press *press, const EtBox *parent)
{
    ET_EACH (handle, parent->children) {
        const EtBox *box = et_box(press->graph, handle), *nearest = NULL;
        EtRect a = turned(press, press->rects[handle]);
        double least = NEARBY, offset = 0;
        ET_EACH (sibling, parent->children) {
            const EtBox *other = et_box(press->graph, sibling);
            EtRect b = turned(press, press->rects[sibling]);
            double miss = b.x - a.x + (box->open ? 0 : (b.width - a.width) / 2),
                   apart = b.y - et_rect_bottom(a);
            if (other->open == box->open && fabs(miss) <= NEARLY_IN_LINE && apart > 0 &&
                apart + fabs(miss) < least) {
                nearest = other;
                least = apart + fabs(miss);
                offset = trunc(miss / ET_GRID) * ET_GRID;
            }
        }
        if (nearest) {
            et_sliders_keep(press->sliders, press->sides[nearest->handle][0],
                            press->sides[handle][0], offset);
            et_sliders_keep(press->sliders, press->sides[handle][0],
                            press->sides[nearest->handle][0], -offset);
        }
        if (box->open)
            line_up(press, box);
    }
}

static int compare_pieces(gconstpointer first, gconstpointer second)
{
    double a = et_rect_centre(((const Piece *)first)->rect).x,
           b = et_rect_centre(((const Piece *)second)->rect).x;
    return (a > b) - (a < b);
}

static EtPoint travel(const Press *press, int slider)
{
    int origin = press->sides[press->top->handle][0];
    return turned_point(press, (EtPoint){et_sliders_travel(press->sliders, slider) -
                                             et_sliders_travel(press->sliders, origin),
                                         0});
}

static void move_everything(Press *press)
{
    for (guint handle = ET_ROOT; handle < press->graph->boxes->len; handle++) {
        EtRect *rect = &press->rects[handle];
        EtPoint far = {et_rect_right(*rect), et_rect_bottom(*rect)};
        if (press->sides[handle][0])
            *rect = et_rect_spanning(
                et_step(et_rect_corner(*rect), travel(press, press->sides[handle][0]), 1),
                et_step(far, travel(press, press->sides[handle][1]), 1));
    }
    const int *slider = press->points.at;
    ET_EACH (handle, press->graph->arrow_order) {
        EtArrow *arrow = et_arrow(press->graph, handle);
        if (!is_pressed(press, arrow))
            continue;
        ET_EACH_IN (EtPoint, point, arrow->points)
            *point = et_step(*point, travel(press, *slider++), 1);
        if (arrow->label.string)
            arrow->label_rect =
                et_rect_shift(arrow->label_rect, travel(press, press->labels[handle]));
    }
}

static void press_along(EtGraph *graph, const EtBox *top, EtRect *rects, bool upright, bool closing)
{
    g_autoptr(EtSliders) sliders = et_sliders_new();
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Press press = {graph,
                   top,
                   upright,
                   closing,
                   rects,
                   sliders,
                   pieces,
                   g_malloc0_n(graph->boxes->len, sizeof(int[2])),
                   g_new0(int, graph->boxes->len)};
    add_box(&press, top);
    ET_EACH (handle, graph->arrow_order)
        if (is_pressed(&press, et_arrow(graph, handle)))
            add_arrow(&press, et_arrow(graph, handle));
    g_array_sort(pieces, compare_pieces);
    ET_EACH_IN (Piece, piece, pieces)
        for (const Piece *later = piece + 1; later < piece_end; later++)
            part(&press, piece, later);
    if (closing)
        line_up(&press, top);
    et_sliders_solve(sliders, closing);
    move_everything(&press);
    g_free(press.sides);
    g_free(press.labels);
    et_ints_clear(&press.points);
}

void et_tighten(EtGraph *graph, const EtBox *top, bool closing)
{
    g_autofree EtRect *rects = g_new0(EtRect, graph->boxes->len);
    EtRect page = et_box(graph, top->children.at[0])->outline.rect;
    ET_EACH (handle, graph->box_order)
        rects[handle] = et_box(graph, handle)->outline.rect;
    ET_EACH (handle, top->children)
        page = et_rect_union(page, rects[handle]);
    rects[ET_ROOT] = et_rect_grow(page, PAGE_REACH);
    /* The router looks for a label's place on the grid. */
    ET_EACH (handle, graph->arrow_order) {
        EtRect *label = &et_arrow(graph, handle)->label_rect;
        EtPoint centre = et_rect_centre(*label);
        *label = et_rect_around((EtPoint){et_grid_round(centre.x), et_grid_round(centre.y)},
                                label->width, label->height);
    }
    bool tall = page.height > page.width / ET_PAGE_SHAPE;
    for (int pass = 0; pass < (closing ? 4 : 2); pass++)
        press_along(graph, top, rects, tall == (pass % 2 == 0), closing);

    EtPoint least = {INFINITY, INFINITY};
    ET_EACH (handle, top->children)
        least = (EtPoint){et_min(least.x, rects[handle].x), et_min(least.y, rects[handle].y)};
    rects[ET_ROOT] = (EtRect){least.x - page.x, least.y - page.y};
    ET_EACH (handle, graph->box_order) {
        EtBox *box = et_box(graph, handle);
        if (box->note || box->shown != handle || !et_box_holds(top, box))
            continue;
        if (box != top) {
            box->guess.x = rects[handle].x - rects[box->parent].x;
            box->guess.y = rects[handle].y - rects[box->parent].y;
        }
        if (box->open) {
            box->guess.width = rects[handle].width;
            box->guess.height = rects[handle].height;
        }
    }
}
