#include "diagram/paint/painter.h"

#include "base/text.h"

#include <string.h>

enum {
    FOLD = 10, /* a note's turned corner */
};

static const EtState *state_of(const EtPainter *painter, const EtBox *box)
{
    return et_document_state(et_scene_document(painter->scene), box->handle);
}

static EtColor parent_fill(const EtPainter *painter, const EtBox *box)
{
    bool inner = false;
    for (; box->parent > ET_ROOT; box = et_box(painter->graph, box->parent))
        inner = !inner;
    return inner ? painter->theme->inner_parent : painter->theme->parent;
}

EtColor et_box_fill(const EtPainter *painter, const EtBox *box, guint marks)
{
    const EtTheme *theme = painter->theme;
    if (box->note)
        return theme->note;
    EtColor fill = box->open ? parent_fill(painter, box) : theme->state, tint;
    double strength = box->open ? 0.35 : 1;
    if (marks & ET_MARK_ACTIVE)
        return et_color_mix(fill, theme->active, 0.2 * strength);
    if (marks & (ET_MARK_COVERED | ET_MARK_UNCOVERED))
        return et_color_mix(fill, marks & ET_MARK_COVERED ? theme->covered : theme->warning,
                            0.12 * strength);
    if (box->tag)
        return et_color_mix(theme->background, theme->text, 0.12);
    if (et_color_parse(state_of(painter, box)->color, &tint))
        return et_color_mix(box->open ? fill : theme->inner_parent, tint, 0.22 * strength);
    return fill;
}

static EtColor border_color(const EtPainter *painter, const EtBox *box, guint marks)
{
    const EtTheme *theme = painter->theme;
    EtColor tint;
    if (marks & ET_MARK_ACTIVE)
        return theme->active;
    if (marks & ET_MARK_ERROR)
        return theme->error;
    if (marks & ET_MARK_UNCOVERED)
        return theme->warning;
    if (box->tag)
        return et_color_mix(theme->background, theme->border, theme->line_width > 1.5 ? 1 : 0.3);
    if (et_color_parse(state_of(painter, box)->color, &tint))
        return et_color_mix(theme->border, tint, 0.6);
    return box->open ? theme->parent_border : theme->border;
}

static EtOutline grown(EtOutline outline, double margin)
{
    EtRect rect = outline.rect;
    if (outline.shape != ET_SHAPE_DIAMOND)
        return (EtOutline){outline.shape, et_rect_grow(rect, margin)};
    double scale = 1 + 2 * margin * hypot(rect.width, rect.height) / (rect.width * rect.height);
    return (EtOutline){outline.shape, et_rect_around(et_rect_centre(rect), rect.width * scale,
                                                     rect.height * scale)};
}

static void paint_glow(const EtPainter *painter, const EtBox *box, guint marks)
{
    if (!(marks & (ET_MARK_SELECTED | ET_MARK_TARGET | ET_MARK_HOVER)))
        return;
    bool strong = marks & (ET_MARK_SELECTED | ET_MARK_TARGET);
    double width = (marks & ET_MARK_TARGET ? 8 : 6) * painter->pixel;
    et_pen_outline(painter->cr, box->outline);
    et_pen_stroke(painter, et_color_faded(painter->theme->accent, strong ? 0.4 : 0.25), width);
}

static void paint_body(const EtPainter *painter, const EtBox *box, guint marks)
{
    cairo_t *cr = painter->cr;
    const EtTheme *theme = painter->theme;
    EtColor fill = et_box_fill(painter, box, marks), border = border_color(painter, box, marks);
    double width = theme->line_width;
    if (marks & ET_MARK_ACTIVE)
        width = et_max(width + (box->open ? 1 : 2), 2 * painter->pixel);
    if (marks & ET_MARK_TARGET)
        fill = et_color_mix(fill, theme->accent, 0.1);

    if (marks & ET_MARK_UNCOVERED)
        cairo_set_dash(cr, (double[]){1, 4}, 2, 0);
    else if (painter->ornaments && box->outline.shape == ET_SHAPE_BOX &&
             et_box(painter->graph, box->parent)->type == ET_STATE_PARALLEL)
        cairo_set_dash(cr, (double[]){6, 5}, 2, 0);
    et_pen_name(painter, "outline");
    EtColor edge = marks & ET_MARK_SELECTED ? theme->accent : border;
    if (box->open || cairo_get_dash_count(cr) > 0) {
        et_pen_outline(cr, box->outline);
        et_pen_shape(painter, fill, edge, width);
    } else {
        et_pen_plate(painter, box->outline, fill, edge, width);
    }
    cairo_set_dash(cr, NULL, 0, 0);

    if (state_of(painter, box)->accepting || box->type == ET_STATE_FINAL) {
        et_pen_name(painter, "ring");
        et_pen_outline(cr, grown(box->outline, box->rows ? -3 : -4));
        et_pen_stroke(painter, border, theme->line_width * 0.8);
    }
}

void et_paint_title(const EtPainter *painter, const EtBox *box, EtText *title, EtPoint corner,
                    bool with_symbol)
{
    cairo_t *cr = painter->cr;
    EtColor ink = painter->theme->text;
    et_pen_name(painter, "name");
    et_pen_text(painter, title, corner, ink);
    if (!with_symbol)
        return;
    EtPoint at = {corner.x - ET_GLYPH_ROOM + 6.5, corner.y + title->height / 2};
    if (box->type == ET_STATE_FINAL) {
        et_pen_circle(cr, at, 5.5);
        et_pen_stroke(painter, ink, 1.1);
        et_pen_circle(cr, at, 3.2);
        et_pen_fill(painter, ink);
    } else if (box->type == ET_STATE_PARALLEL) {
        et_pen_line(cr, (EtPoint){at.x - 2, at.y - 5}, (EtPoint){at.x - 2, at.y + 5});
        et_pen_line(cr, (EtPoint){at.x + 2, at.y - 5}, (EtPoint){at.x + 2, at.y + 5});
        et_pen_stroke(painter, ink, 1.5);
    }
}

static void paint_toggle(const EtPainter *painter, const EtBox *box)
{
    EtPoint at = et_rect_centre(et_box_toggle_rect(box));
    et_pen_circle(painter->cr, at, 6);
    et_pen_line(painter->cr, (EtPoint){at.x - 3, at.y}, (EtPoint){at.x + 3, at.y});
    if (!box->open)
        et_pen_line(painter->cr, (EtPoint){at.x, at.y - 3}, (EtPoint){at.x, at.y + 3});
    et_pen_stroke(painter, painter->theme->dim_text, 1);
}

static void paint_row(const EtPainter *painter, const EtBox *box, EtRow *row)
{
    EtRect rect = et_box_row_rect(painter->graph, box, row);
    EtPoint code = {et_rect_right(rect) - row->code.width, rect.y};
    EtPoint keyword = {rect.x, rect.y + row->code.baseline - row->keyword.baseline};
    const EtTheme *theme = painter->theme;
    bool note = row->moment == ET_NOTE_ROW;
    et_pen_text(painter, &row->keyword, keyword, et_color_faded(theme->dim_text, painter->details));
    et_pen_name(painter, note ? "description" : NULL);
    et_pen_text(painter, &row->code, code,
                et_color_faded(note ? theme->dim_text : theme->code, painter->details));

    ET_EACH_IN (EtDiagnostic, problem, et_marked(painter->marks, box->handle)->problems)
        if (row->moment >= 0 && g_strcmp0(problem->field, et_moment_names[row->moment]) == 0)
            et_pen_problem(painter, &row->code, code, problem, 0, (int)strlen(row->code.string));
}

static void paint_rows(const EtPainter *painter, const EtBox *box, guint marks)
{
    EtRect rect = box->outline.rect;
    if (box->outline.shape == ET_SHAPE_BOX) {
        double y = rect.y + box->title_height;
        cairo_rectangle(painter->cr, rect.x + 0.5, y - 0.5, rect.width - 1, 1);
        et_pen_fill(painter, et_color_faded(border_color(painter, box, marks), 0.4));
    }
    ET_EACH_IN (EtRow, row, box->rows)
        if (row->transition == ET_NONE)
            paint_row(painter, box, row);
}

/* A slip of paper in the corner. */
static void paint_note_sign(const EtPainter *painter, const EtBox *box)
{
    const EtTheme *theme = painter->theme;
    EtRect rect = box->outline.rect;
    cairo_rectangle(painter->cr, et_rect_right(rect) - 9, rect.y + 4, 5, 6);
    et_pen_shape(painter, theme->note, theme->dim_text, 0.7);
}

static void paint_state(const EtPainter *painter, EtBox *box, guint marks)
{
    paint_body(painter, box, marks);
    if (!painter->mapped && !(marks & ET_MARK_EDITING))
        et_paint_title(painter, box, &box->title, et_rect_corner(et_box_title_rect(box)), true);
    /* On paper there is nothing to click, so only what is hidden is pointed out. */
    if (painter->ornaments && box->children.n > 0 && (!box->open || painter->marks))
        paint_toggle(painter, box);
    if (painter->details == 0)
        return;
    if (box->rows)
        paint_rows(painter, box, marks);
    if (painter->marks && !box->tag && box->outline.shape == ET_SHAPE_BOX &&
        !et_document_machine(et_scene_document(painter->scene))->show_notes &&
        !et_text_is_blank(state_of(painter, box)->note))
        paint_note_sign(painter, box);
}

static void paint_note(const EtPainter *painter, EtBox *box, guint marks)
{
    cairo_t *cr = painter->cr;
    const EtTheme *theme = painter->theme;
    EtRect rect = box->outline.rect;
    double right = et_rect_right(rect), bottom = et_rect_bottom(rect);
    EtColor border = et_color_mix(theme->note, theme->text, theme->line_width > 1.5 ? 1 : 0.35);
    EtPoint sheet[] = {{rect.x, rect.y},
                       {right - FOLD, rect.y},
                       {right, rect.y + FOLD},
                       {right, bottom},
                       {rect.x, bottom}};
    et_pen_name(painter, "outline");
    et_pen_polygon(cr, sheet, 5);
    et_pen_shape(painter, theme->note, marks & ET_MARK_SELECTED ? theme->accent : border, 1);
    cairo_move_to(cr, right - FOLD, rect.y);
    cairo_line_to(cr, right - FOLD, rect.y + FOLD);
    cairo_line_to(cr, right, rect.y + FOLD);
    et_pen_stroke(painter, border, 1);
    if (painter->captions && !(marks & ET_MARK_EDITING))
        et_pen_text(painter, &box->title, et_rect_corner(et_box_title_rect(box)), theme->text);
}

void et_paint_box(const EtPainter *painter, EtBox *box)
{
    guint marks = painter->shown_marks[box->handle];
    paint_glow(painter, box, marks);
    if (!box->note)
        paint_state(painter, box, marks);
    else
        paint_note(painter, box, marks);
}
