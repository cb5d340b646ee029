/* Small things that both states and arrows are drawn with. */

#include "diagram/paint/painter.h"

void et_pen_polygon(cairo_t *cr, const EtPoint *corners, int n)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < n; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
}

void et_pen_outline(cairo_t *cr, EtOutline outline)
{
    EtRect box = outline.rect;
    double right = et_rect_right(box), bottom = et_rect_bottom(box);
    if (outline.shape == ET_SHAPE_DIAMOND) {
        EtPoint c = et_rect_centre(box);
        et_pen_polygon(cr, (EtPoint[]){{c.x, box.y}, {right, c.y}, {c.x, bottom}, {box.x, c.y}}, 4);
        return;
    }
    double r = et_outline_radius(outline);
    cairo_new_sub_path(cr);
    cairo_arc(cr, right - r, box.y + r, r, -G_PI_2, 0);
    cairo_arc(cr, right - r, bottom - r, r, 0, G_PI_2);
    cairo_arc(cr, box.x + r, bottom - r, r, G_PI_2, G_PI);
    cairo_arc(cr, box.x + r, box.y + r, r, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

void et_pen_circle(cairo_t *cr, EtPoint centre, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
    cairo_close_path(cr);
}

void et_pen_line(cairo_t *cr, EtPoint from, EtPoint to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

void et_pen_name(const EtPainter *painter, const char *name)
{
    if (painter->svg)
        et_svg_name(painter->svg, name);
}

static void draw(const EtPainter *painter, const EtColor *fill, const EtColor *border, double width)
{
    cairo_t *cr = painter->cr;
    cairo_set_line_width(cr, et_max(width, 0.7 * painter->pixel));
    if (painter->svg) {
        et_svg_path(painter->svg, cr, fill, border);
        return;
    }
    if (fill) {
        et_set_color(cr, *fill);
        cairo_fill_preserve(cr);
    }
    if (border) {
        et_set_color(cr, *border);
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

void et_pen_fill(const EtPainter *painter, EtColor color)
{
    draw(painter, &color, NULL, 0);
}

void et_pen_stroke(const EtPainter *painter, EtColor color, double width)
{
    draw(painter, NULL, &color, width);
}

void et_pen_shape(const EtPainter *painter, EtColor fill, EtColor border, double width)
{
    draw(painter, &fill, &border, width);
}

static void show_line(cairo_t *cr, const EtTextLine *line, const EtColor *colors)
{
    double x = line->start.x;
    for (GSList *each = line->shaped->runs; each; each = each->next) {
        PangoGlyphItem *run = each->data;
        et_set_color(cr, colors[et_typeset_font_at(line->text, run->item->offset, NULL)]);
        cairo_move_to(cr, x, line->start.y);
        pango_cairo_show_glyph_item(cr, line->text->string, run);
        x += pango_units_to_double(pango_glyph_string_get_width(run->glyphs));
    }
    cairo_new_path(cr);
}

void et_pen_text(const EtPainter *painter, EtText *text, EtPoint corner, EtColor color)
{
    const EtTheme *theme = painter->theme;
    EtColor colors[ET_N_FONTS] = {
        [ET_FONT_GUARD] = et_color_faded(theme->guard, painter->details),
        [ET_FONT_CODE] = et_color_faded(theme->code, painter->details),
        [ET_FONT_ASIDE] = et_color_faded(theme->dim_text, painter->details),
    };
    colors[text->font] = color;
    g_autoptr(GArray) lines = et_typeset_lines(text, corner);
    if (painter->svg) {
        et_svg_text(painter->svg, lines, colors);
        return;
    }
    ET_EACH_IN (EtTextLine, line, lines)
        show_line(painter->cr, line, colors);
}

void et_pen_problem(const EtPainter *painter, EtText *text, EtPoint corner,
                    const EtDiagnostic *problem, int offset, int length)
{
    bool whole = problem->start >= problem->end;
    /* A mistake just past the end, such as a missing operand, marks the last character. */
    int start = whole ? 0 : MIN(problem->start, length - 1);
    int end = whole ? length : MIN(problem->end, length);
    et_typeset_underline(text, painter->cr, corner, offset + start, offset + end);
    const EtTheme *theme = painter->theme;
    et_pen_stroke(painter, problem->severity == ET_ERROR ? theme->error : theme->warning, 1.1);
}
