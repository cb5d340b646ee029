#include "diagram/paint/painter.h"

#include <string.h>

enum {
    HEAD_LENGTH = 10,
    HEAD_CORNERS = 4,
    CORNER_RADIUS = 8,
};

/* Paths are curves cut into short lines. This smooths them again, up to `end`, which replaces all
 * from point `last` on. */
static void add_smooth(cairo_t *cr, EtPolyline path, int last, EtPoint end)
{
    cairo_move_to(cr, path.at[0].x, path.at[0].y);
    for (int i = 1; i < last; i++) {
        EtPoint before = path.at[i - 1], at = path.at[i];
        EtPoint after = i + 1 < last ? path.at[i + 1] : end;
        double reach = et_min(et_distance(before, at), et_distance(at, after)) / 2;
        if ((before.x == at.x && at.y == after.y) || (before.y == at.y && at.x == after.x))
            reach = et_min(reach, CORNER_RADIUS);
        EtPoint in = et_step(at, et_direction(at, before), reach);
        EtPoint out = et_step(at, et_direction(at, after), reach);
        EtPoint first = et_between(in, at, 2.0 / 3), second = et_between(out, at, 2.0 / 3);
        cairo_line_to(cr, in.x, in.y);
        cairo_curve_to(cr, first.x, first.y, second.x, second.y, out.x, out.y);
    }
    cairo_line_to(cr, end.x, end.y);
}

/* The first point of the path that a head covers. */
static int under_head(EtPolyline path, double head)
{
    int last = path.n - 1;
    while (last > 1 && et_distance(path.at[last - 1], path.at[path.n - 1]) < head)
        last--;
    return last;
}

static EtPoint heading(EtPolyline path, double head)
{
    return et_direction(path.at[under_head(path, head) - 1], path.at[path.n - 1]);
}

static void add_shaft(cairo_t *cr, EtPolyline path, double head)
{
    add_smooth(cr, path, under_head(path, head),
               et_step(path.at[path.n - 1], heading(path, head), -head * 0.7));
}

static void find_head(EtPolyline path, double head, EtPoint corners[HEAD_CORNERS])
{
    EtPoint tip = path.at[path.n - 1], direction = heading(path, head);
    EtPoint base = et_step(tip, direction, -head);
    corners[0] = tip;
    corners[1] = et_step(base, et_normal(direction), head * 0.4);
    corners[2] = et_step(tip, direction, -head * 0.8);
    corners[3] = et_step(base, et_normal(direction), -head * 0.4);
}

static void add_head(cairo_t *cr, EtPolyline path, double head)
{
    EtPoint corners[HEAD_CORNERS];
    find_head(path, head, corners);
    et_pen_polygon(cr, corners, HEAD_CORNERS);
}

EtRect et_head_rect(EtPolyline path)
{
    EtPoint corners[HEAD_CORNERS];
    find_head(path, HEAD_LENGTH + 2, corners);
    return et_path_bounds((EtPolyline){corners, HEAD_CORNERS});
}

void et_paint_arrow(cairo_t *cr, EtPoint from, EtPoint to)
{
    EtPolyline path = {(EtPoint[]){from, to}, 2};
    add_shaft(cr, path, HEAD_LENGTH);
    cairo_stroke(cr);
    add_head(cr, path, HEAD_LENGTH);
    cairo_fill(cr);
}

bool et_is_crossed(const EtPainter *painter, const EtArrow *arrow, EtRect place)
{
    g_auto(EtInts) near = {0};
    et_spatial_find(painter->graph->arrow_index, place, &near);
    ET_EACH (handle, near) {
        const EtArrow *other = et_arrow(painter->graph, handle);
        for (int i = 0; other != arrow && other->routed && i < other->ends.n; i++)
            if (et_path_meets(et_arrow_branch(other, i), place))
                return true;
    }
    return false;
}

/* A pop ends on a little stack, and a transition whose target is unknown on an empty ring. */
static void paint_stub_end(const EtPainter *painter, const EtArrow *arrow, EtColor color)
{
    EtPoint at = et_rect_centre(et_stub_ring(et_arrow_branch(arrow, 0)));
    et_pen_circle(painter->cr, at, ET_END_RADIUS - 0.5);
    et_pen_shape(painter, painter->theme->background, color, painter->theme->line_width);
    if (et_document_transition(et_scene_document(painter->scene), arrow->handle)->mode !=
        ET_MODE_POP)
        return;
    for (int i = -1; i <= 1; i++)
        et_pen_line(painter->cr, (EtPoint){at.x - 2.6, at.y + 2.6 * i},
                    (EtPoint){at.x + 2.6, at.y + 2.6 * i});
    et_pen_stroke(painter, color, 1.1);
}

/* An initial marker is filed under its parent, whose marks are not its own. */
static guint marks_of(const EtPainter *painter, const EtArrow *arrow)
{
    return arrow->kind == ET_ARROW_INITIAL ? 0 : painter->shown_marks[arrow->handle];
}

static EtColor ink(const EtTheme *theme, guint marks, EtColor plain)
{
    if (marks & ET_MARK_TAKEN)
        return theme->active;
    if (marks & ET_MARK_ENABLED && !(marks & ET_MARK_HOVER))
        return theme->enabled;
    if (marks & (ET_MARK_SELECTED | ET_MARK_HOVER))
        return theme->accent;
    if (marks & ET_MARK_ERROR)
        return theme->error;
    if (marks & ET_MARK_UNCOVERED)
        return theme->warning;
    return marks & ET_MARK_COVERED ? theme->covered : plain;
}

/* An initial marker's dot is hollow where it belongs to a state further out than the parent. */
static void paint_tail(const EtPainter *painter, const EtArrow *arrow, int branch, EtColor color)
{
    bool marker = arrow->kind == ET_ARROW_INITIAL;
    if (!marker && branch == 0)
        return;
    bool hollow = marker && et_box(painter->graph, arrow->to.at[branch])->parent != arrow->from;
    et_pen_circle(painter->cr, et_arrow_branch(arrow, branch).at[0], marker ? 4.4 : 2.4);
    et_pen_shape(painter, hollow ? painter->theme->background : color, color, 1.25);
}

typedef struct {
    EtColor color;
    double width, head;
} Stroke;

static Stroke stroke_of(const EtPainter *painter, const EtArrow *arrow)
{
    guint marks = marks_of(painter, arrow);
    const EtTheme *theme = painter->theme;
    EtColor color = ink(theme, marks, arrow->kind == ET_ARROW_ROW ? theme->dim_text : theme->arrow);
    double width = theme->line_width;
    if (marks & ET_MARK_TAKEN)
        width = et_max(width + 1.75, 2 * painter->pixel);
    else if (marks & ET_MARK_ENABLED)
        width = et_max(width + 1, 1.5 * painter->pixel);
    else if (marks & ET_MARK_SELECTED)
        width += 0.5;
    double head = arrow->kind == ET_ARROW_ROW ? 5 + width : HEAD_LENGTH + 2 * (width - 1.25);
    return (Stroke){color, width, head};
}

void et_paint_arrow_heads(const EtPainter *painter, const EtArrow *arrow)
{
    if (arrow->kind == ET_ARROW_ROW && painter->details == 0)
        return;
    Stroke stroke = stroke_of(painter, arrow);
    for (int i = 0; i < arrow->ends.n; i++) {
        et_pen_name(painter, "head");
        add_head(painter->cr, et_arrow_branch(arrow, i), stroke.head);
        et_pen_fill(painter, stroke.color);
    }
}

/* The length of the last stretch that two paths have in common. */
static double shared_length(EtPolyline a, EtPolyline b)
{
    double length = 0;
    for (int i = a.n - 1, j = b.n - 1;
         i > 0 && j > 0 && et_distance(a.at[i], b.at[j]) == 0 &&
         et_distance(et_direction(a.at[i], a.at[i - 1]), et_direction(b.at[j], b.at[j - 1])) == 0;
         i--, j--)
        length += et_min(et_distance(a.at[i], a.at[i - 1]), et_distance(b.at[j], b.at[j - 1]));
    return length;
}

/* Soft edges add up, so that a trunk painted for each of its arrows would look bold. This adds the
 * arrow up to where an earlier one takes over, and is false if none does. */
static bool add_branch_of_trunk(const EtPainter *painter, const EtArrow *arrow)
{
    const EtGraph *graph = painter->graph;
    if (painter->svg || arrow->kind != ET_ARROW_LINK || arrow->to.n > 1 ||
        marks_of(painter, arrow) || !et_graph_is_small(graph))
        return false;
    EtPolyline path = et_arrow_branch(arrow, 0);
    double spared = 0;
    ET_EACH (handle, et_box(graph, arrow->to.at[0])->arrows) {
        const EtArrow *other = et_arrow(graph, handle);
        if (other->order < arrow->order && other->routed && !marks_of(painter, other))
            spared =
                et_max(spared, shared_length(path, et_arrow_branch(other, 0)) - 2 * CORNER_RADIUS);
    }
    if (spared <= HEAD_LENGTH)
        return false;
    int last = path.n - 1;
    for (; last > 1 && spared >= et_distance(path.at[last], path.at[last - 1]); last--)
        spared -= et_distance(path.at[last], path.at[last - 1]);
    add_smooth(painter->cr, path, last,
               et_step(path.at[last], et_direction(path.at[last], path.at[last - 1]), spared));
    return true;
}

void et_paint_arrow_line(const EtPainter *painter, const EtArrow *arrow)
{
    if (arrow->kind == ET_ARROW_ROW && painter->details == 0)
        return;
    guint marks = marks_of(painter, arrow);
    const EtTheme *theme = painter->theme;
    Stroke stroke = stroke_of(painter, arrow);
    for (int i = 0; i < arrow->ends.n; i++) {
        EtPolyline path = et_arrow_branch(arrow, i);
        if (marks & ET_MARK_SELECTED) {
            add_smooth(painter->cr, path, path.n - 1, path.at[path.n - 1]);
            et_pen_stroke(painter, et_color_faded(theme->accent, 0.25), 7 * painter->pixel);
        }
        /* Round ends cost time, and would show only on dots. */
        if (marks & ET_MARK_UNCOVERED)
            cairo_set_dash(painter->cr, (double[]){1, 4}, 2, 0);
        else
            cairo_set_line_cap(painter->cr, CAIRO_LINE_CAP_BUTT);
        if (marks & ET_MARK_ENABLED && !(marks & ET_MARK_TAKEN))
            cairo_set_dash(painter->cr, (double[]){3.5 * stroke.width, 2 * stroke.width}, 2, 0);
        et_pen_name(painter, "line");
        if (!add_branch_of_trunk(painter, arrow))
            add_shaft(painter->cr, path, stroke.head);
        et_pen_stroke(painter, stroke.color, stroke.width);
        cairo_set_dash(painter->cr, NULL, 0, 0);
        cairo_set_line_cap(painter->cr, CAIRO_LINE_CAP_ROUND);
        paint_tail(painter, arrow, i, stroke.color);
    }
    if (arrow->kind == ET_ARROW_STUB)
        paint_stub_end(painter, arrow, stroke.color);
}

static const char *field_text(const EtTransition *transition, const char *field)
{
    if (transition->draft)
        return NULL;
    if (g_strcmp0(field, "guard") == 0)
        return transition->guard;
    if (g_strcmp0(field, "after") == 0)
        return transition->after;
    return g_strcmp0(field, "do") == 0 ? transition->code : NULL;
}

static void underline_problem(const EtPainter *painter, EtArrow *arrow, EtDiagnostic problem)
{
    const EtTransition *transition =
        et_document_transition(et_scene_document(painter->scene), arrow->handle);
    EtText *label = &arrow->label;
    EtPoint corner = et_rect_corner(arrow->label_rect);
    EtLabelParts parts = label->parts;
    if (!transition) {
        if (g_strcmp0(problem.field, et_moment_names[ET_ON_INITIAL]) == 0)
            et_pen_problem(painter, label, corner, &problem, parts.code,
                           parts.remarks - parts.code);
    } else if (field_text(transition, problem.field)) {
        et_pen_problem(painter, label, corner, &problem,
                       parts.event + et_transition_label_offset(transition, problem.field),
                       (int)strlen(field_text(transition, problem.field)));
    } else if (transition->draft || g_strcmp0(problem.field, "on") == 0) {
        if (!transition->draft)
            problem.end = problem.start;
        et_pen_problem(painter, label, corner, &problem, parts.event, parts.guard - parts.event);
    }
}

/* It is opaque, and its border, which stays inside `rect`, takes the colour of a marked line. */
void et_paint_pill(const EtPainter *painter, EtRect rect, guint marks)
{
    const EtTheme *theme = painter->theme;
    EtColor border = ink(theme, marks, theme->pill_border);
    bool lit = marks & (ET_MARK_SELECTED | ET_MARK_TAKEN);
    double width = theme->line_width * (marks & ET_MARK_ENABLED ? 1.4 : lit ? 1.1 : 0.7);
    et_pen_name(painter, "pill");
    et_pen_plate(painter, (EtOutline){ET_SHAPE_BOX, et_rect_grow(rect, -width / 2)},
                 et_color_mix(theme->pill, border, lit ? 0.12 : 0), border, width);
}

EtColor et_label_color(const EtPainter *painter, guint marks)
{
    return ink(painter->theme, marks & ~(guint)(ET_MARK_ERROR | ET_MARK_COVERED),
               painter->theme->text);
}

void et_paint_arrow_label(const EtPainter *painter, EtArrow *arrow)
{
    const EtTheme *theme = painter->theme;
    guint marks = marks_of(painter, arrow);
    if (!arrow->label.string || marks & ET_MARK_EDITING ||
        !et_rect_overlaps(arrow->label_rect, painter->view))
        return;
    EtColor color = et_label_color(painter, marks);
    bool lit = marks & (ET_MARK_SELECTED | ET_MARK_TAKEN);
    if (arrow->label.padded) {
        et_paint_pill(painter, arrow->label_rect, marks);
    } else if (lit || arrow->crowded) {
        EtRect box = et_rect_grow(arrow->label_rect, 2);
        cairo_rectangle(painter->cr, box.x, box.y + 1, box.width, box.height - 2);
        et_pen_fill(painter,
                    et_color_faded(et_color_mix(theme->background, color, lit ? 0.1 : 0), 0.88));
    }
    et_pen_name(painter, "label");
    et_pen_text(painter, &arrow->label, et_rect_corner(arrow->label_rect), color);
    ET_EACH_IN (EtDiagnostic, problem, et_marked(painter->marks, arrow->handle)->problems)
        underline_problem(painter, arrow, *problem);
}
