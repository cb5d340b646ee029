#include "diagram/paint/painter.h"

#include <string.h>

enum {
    FOLD = 10, /* a note's turned corner */
};

static EtPoint corner_of(EtRect box)
{
    return (EtPoint){box.x, box.y};
}

EtColor et_figure_fill(const EtPainter *painter, const EtFigure *figure, guint marks)
{
    const EtTheme *theme = painter->theme;
    if (!figure->state)
        return theme->note;
    EtColor fill = figure->open ? theme->parent : theme->state, tint;
    double strength = figure->open ? 0.35 : 1;
    if (marks & ET_MARK_ACTIVE)
        return et_color_mix(fill, theme->active, 0.2 * strength);
    if (marks & (ET_MARK_COVERED | ET_MARK_UNCOVERED))
        return et_color_mix(fill, marks & ET_MARK_COVERED ? theme->accent : theme->warning,
                            0.12 * strength);
    if (et_color_parse(figure->state->color, &tint))
        return et_color_mix(theme->parent, tint, 0.22 * strength);
    return fill;
}

static EtColor border_color(const EtPainter *painter, const EtFigure *figure, guint marks)
{
    const EtTheme *theme = painter->theme;
    EtColor tint;
    if (marks & ET_MARK_ACTIVE)
        return theme->active;
    if (marks & ET_MARK_ERROR)
        return theme->error;
    if (marks & ET_MARK_UNCOVERED)
        return theme->warning;
    if (et_color_parse(figure->state->color, &tint))
        return et_color_mix(theme->border, tint, 0.6);
    return theme->border;
}

static EtOutline grown(EtOutline outline, double margin)
{
    EtRect box = outline.box;
    if (outline.shape != ET_SHAPE_DIAMOND)
        return (EtOutline){outline.shape, et_rect_grow(box, margin)};
    double scale = 1 + 2 * margin * hypot(box.width, box.height) / (box.width * box.height);
    return (EtOutline){outline.shape,
                       et_rect_around(et_rect_centre(box), box.width * scale, box.height * scale)};
}

static void paint_glow(const EtPainter *painter, const EtFigure *figure, guint marks)
{
    if (!(marks & (ET_MARK_SELECTED | ET_MARK_TARGET | ET_MARK_HOVER)))
        return;
    bool strong = marks & (ET_MARK_SELECTED | ET_MARK_TARGET);
    double width = (marks & ET_MARK_TARGET ? 8 : 6) * painter->pixel;
    et_pen_outline(painter->cr, figure->outline);
    et_pen_stroke(painter, et_color_faded(painter->theme->accent, strong ? 0.4 : 0.25), width);
}

static void paint_body(const EtPainter *painter, const EtFigure *figure, guint marks)
{
    cairo_t *cr = painter->cr;
    const EtTheme *theme = painter->theme;
    EtColor fill = et_figure_fill(painter, figure, marks),
            border = border_color(painter, figure, marks);
    double width = theme->line_width;
    if (marks & ET_MARK_ACTIVE)
        width = et_max(width + (figure->open ? 1 : 2), 2 * painter->pixel);
    if (marks & ET_MARK_TARGET)
        fill = et_color_mix(fill, theme->accent, 0.1);

    if (marks & ET_MARK_UNCOVERED)
        cairo_set_dash(cr, (double[]){1, 4}, 2, 0);
    else if (painter->titles && et_figure_is_region(painter->scene, figure))
        cairo_set_dash(cr, (double[]){6, 5}, 2, 0);
    et_pen_outline(cr, figure->outline);
    et_pen_shape(painter, fill, marks & ET_MARK_SELECTED ? theme->accent : border, width);
    cairo_set_dash(cr, NULL, 0, 0);

    if (figure->state->accepting || figure->state->type == ET_STATE_FINAL) {
        et_pen_outline(cr, grown(figure->outline, figure->rows ? -3 : -4));
        et_pen_stroke(painter, border, theme->line_width * 0.8);
    }
}

static void paint_type_glyph(const EtPainter *painter, const EtFigure *figure, EtRect title)
{
    cairo_t *cr = painter->cr;
    EtColor ink = painter->theme->text;
    EtPoint at = {title.x - ET_GLYPH_ROOM + 6.5, et_rect_centre(title).y};
    if (figure->state->type == ET_STATE_FINAL) {
        et_pen_circle(cr, at, 5.5);
        et_pen_stroke(painter, ink, 1.1);
        et_pen_circle(cr, at, 3.2);
        et_pen_fill(painter, ink);
    } else if (figure->state->type == ET_STATE_PARALLEL) {
        et_pen_line(cr, (EtPoint){at.x - 2, at.y - 5}, (EtPoint){at.x - 2, at.y + 5});
        et_pen_line(cr, (EtPoint){at.x + 2, at.y - 5}, (EtPoint){at.x + 2, at.y + 5});
        et_pen_stroke(painter, ink, 1.5);
    }
}

static void paint_toggle(const EtPainter *painter, const EtFigure *figure)
{
    EtPoint at = et_rect_centre(et_figure_toggle_box(figure));
    et_pen_circle(painter->cr, at, 6);
    et_pen_line(painter->cr, (EtPoint){at.x - 3, at.y}, (EtPoint){at.x + 3, at.y});
    if (!figure->open)
        et_pen_line(painter->cr, (EtPoint){at.x, at.y - 3}, (EtPoint){at.x, at.y + 3});
    et_pen_stroke(painter, painter->theme->dim_text, 1);
}

static void paint_row(const EtPainter *painter, const EtFigure *figure, EtRow *row)
{
    EtRect box = et_figure_row_box(painter->scene, figure, row);
    EtPoint code = {et_rect_right(box) - row->code.width, box.y};
    EtPoint keyword = {box.x, box.y + row->code.baseline - row->keyword.baseline};
    et_pen_text(painter, &row->keyword, keyword, painter->theme->dim_text);
    et_pen_text(painter, &row->code, code, painter->theme->text);

    const GArray *flaws = et_marks_flaws(painter->marks, figure->handle);
    for (guint i = 0; flaws && row->moment != ET_VARIABLES_ROW && i < flaws->len; i++) {
        const EtFlaw *flaw = &g_array_index(flaws, EtFlaw, i);
        if (g_strcmp0(flaw->field, et_moment_names[row->moment]) == 0)
            et_pen_flaw(painter, &row->code, code, flaw, 0, (int)strlen(row->code.string));
    }
}

static void paint_rows(const EtPainter *painter, const EtFigure *figure, guint marks)
{
    EtRect box = figure->outline.box;
    if (figure->outline.shape == ET_SHAPE_BOX) {
        double y = box.y + figure->title_height;
        et_pen_line(painter->cr, (EtPoint){box.x + 1, y}, (EtPoint){et_rect_right(box) - 1, y});
        et_pen_stroke(painter, et_color_faded(border_color(painter, figure, marks), 0.4), 1);
    }
    for (guint i = 0; i < figure->rows->len; i++)
        if (g_array_index(figure->rows, EtRow, i).transition == ET_NONE)
            paint_row(painter, figure, &g_array_index(figure->rows, EtRow, i));
}

static void paint_state(const EtPainter *painter, EtFigure *figure, guint marks)
{
    paint_body(painter, figure, marks);
    EtRect title = et_figure_title_box(figure);
    if (painter->titles && !(marks & ET_MARK_EDITING)) {
        et_pen_text(painter, &figure->title, corner_of(title), painter->theme->text);
        paint_type_glyph(painter, figure, title);
    }
    if (!painter->details)
        return;
    if (figure->rows)
        paint_rows(painter, figure, marks);
    /* On paper there is nothing to click, so only what is hidden is pointed out. */
    if (figure->children.n > 0 && (!figure->open || painter->marks))
        paint_toggle(painter, figure);
}

static void paint_note(const EtPainter *painter, EtFigure *figure, guint marks)
{
    cairo_t *cr = painter->cr;
    const EtTheme *theme = painter->theme;
    EtRect box = figure->outline.box;
    double right = et_rect_right(box), bottom = et_rect_bottom(box);
    EtColor border = et_color_mix(theme->note, theme->text, theme->line_width > 1.5 ? 1 : 0.35);
    cairo_move_to(cr, box.x, box.y);
    cairo_line_to(cr, right - FOLD, box.y);
    cairo_line_to(cr, right, box.y + FOLD);
    cairo_line_to(cr, right, bottom);
    cairo_line_to(cr, box.x, bottom);
    cairo_close_path(cr);
    et_pen_shape(painter, theme->note, marks & ET_MARK_SELECTED ? theme->accent : border, 1);
    cairo_move_to(cr, right - FOLD, box.y);
    cairo_line_to(cr, right - FOLD, box.y + FOLD);
    cairo_line_to(cr, right, box.y + FOLD);
    et_pen_stroke(painter, border, 1);
    if (painter->details && !(marks & ET_MARK_EDITING))
        et_pen_text(painter, &figure->title, corner_of(et_figure_title_box(figure)), theme->text);
}

void et_paint_figure(const EtPainter *painter, EtFigure *figure)
{
    guint marks = et_painter_marks(painter, figure->handle);
    paint_glow(painter, figure, marks);
    if (figure->state)
        paint_state(painter, figure, marks);
    else
        paint_note(painter, figure, marks);
}

/* A "playing" sign, so that an active state differs in shape as well as in colour. */
static void paint_active_sign(const EtPainter *painter, EtPoint at)
{
    cairo_t *cr = painter->cr;
    et_pen_circle(cr, at, 8);
    et_pen_shape(painter, painter->theme->active, painter->theme->background, 1);
    cairo_move_to(cr, at.x - 2.5, at.y - 4);
    cairo_line_to(cr, at.x + 4.5, at.y);
    cairo_line_to(cr, at.x - 2.5, at.y + 4);
    et_pen_fill(painter, painter->theme->background);
}

void et_paint_figure_overlay(const EtPainter *painter, const EtFigure *figure)
{
    guint marks = et_painter_marks(painter, figure->handle);
    EtRect box = figure->outline.box;
    et_pen_caption(painter, figure->handle,
                   (EtPoint){et_rect_centre(box).x, et_rect_bottom(box) + 3});
    if (marks == 0)
        return;
    if (marks & ET_MARK_ACTIVE && !figure->open)
        paint_active_sign(painter, et_outline_nearest(figure->outline, corner_of(box)));
    et_pen_badges(
        painter, marks,
        et_outline_nearest(figure->outline, (EtPoint){et_rect_right(box) - 12, box.y - 1}));
    if (!(marks & ET_MARK_SELECTED) || box.width < 20 * painter->pixel)
        return;
    EtPoint places[4];
    int sides[4];
    int n = et_figure_handles(figure, places, sides);
    for (int i = 0; i < n; i++)
        et_pen_handle(painter, places[i], true);
}
