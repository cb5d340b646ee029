/* Small things that both states and arrows are drawn with. */

#include "diagram/paint/painter.h"

#define THINNEST 0.7 /* of a line, in screen pixels */

void et_pen_polygon(cairo_t *cr, const EtPoint *corners, int n)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < n; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
}

/* A curve for each corner is cheaper than cairo's arcs. */
static void add_rounded(cairo_t *cr, EtRect box, double r)
{
    double left = box.x, top = box.y, right = et_rect_right(box), bottom = et_rect_bottom(box);
    double k = r * 0.4477; /* from a corner to the control points of a quarter circle */
    cairo_move_to(cr, right - r, top);
    cairo_curve_to(cr, right - k, top, right, top + k, right, top + r);
    cairo_line_to(cr, right, bottom - r);
    cairo_curve_to(cr, right, bottom - k, right - k, bottom, right - r, bottom);
    cairo_line_to(cr, left + r, bottom);
    cairo_curve_to(cr, left + k, bottom, left, bottom - k, left, bottom - r);
    cairo_line_to(cr, left, top + r);
    cairo_curve_to(cr, left, top + k, left + k, top, left + r, top);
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
    add_rounded(cr, box, et_outline_radius(outline));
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
    cairo_set_line_width(cr, et_max(width, THINNEST * painter->pixel));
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

/* On the screen it is one fill over another, which is quicker than a stroke. A big diagram has
 * hundreds in view, and their corners are smoothed less finely. */
void et_pen_plate(const EtPainter *painter, EtOutline outline, EtColor fill, EtColor border,
                  double width)
{
    if (!painter->on_screen || outline.shape == ET_SHAPE_DIAMOND) {
        et_pen_outline(painter->cr, outline);
        et_pen_shape(painter, fill, border, width);
        return;
    }
    double half = et_max(width, THINNEST * painter->pixel) / 2, radius = et_outline_radius(outline);
    if (!et_graph_is_small(painter->graph))
        cairo_set_antialias(painter->cr, CAIRO_ANTIALIAS_FAST);
    add_rounded(painter->cr, et_rect_grow(outline.rect, half), radius + half);
    et_pen_fill(painter, border);
    add_rounded(painter->cr, et_rect_grow(outline.rect, -half), et_max(radius - half, 0));
    et_pen_fill(painter, fill);
    cairo_set_antialias(painter->cr, CAIRO_ANTIALIAS_DEFAULT);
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
