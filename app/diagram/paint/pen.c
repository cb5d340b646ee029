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

void et_pen_fill(const EtPainter *painter, EtColor color)
{
    et_set_color(painter->cr, color);
    cairo_fill(painter->cr);
}

void et_pen_choose(const EtPainter *painter, EtColor color, double width)
{
    et_set_color(painter->cr, color);
    cairo_set_line_width(painter->cr, et_max(width, 0.7 * painter->pixel));
}

void et_pen_stroke(const EtPainter *painter, EtColor color, double width)
{
    et_pen_choose(painter, color, width);
    cairo_stroke(painter->cr);
}

void et_pen_shape(const EtPainter *painter, EtColor fill, EtColor border, double width)
{
    et_set_color(painter->cr, fill);
    cairo_fill_preserve(painter->cr);
    et_pen_stroke(painter, border, width);
}

static EtColor font_color(const EtPainter *painter, const EtText *text, EtFont font, EtColor own)
{
    if (font == text->font)
        return own;
    if (font == ET_FONT_GUARD)
        return painter->theme->guard;
    return font == ET_FONT_CODE ? painter->theme->code : painter->theme->dim_text;
}

static void show_line(const EtPainter *painter, const EtTextLine *line, EtColor color)
{
    double x = line->start.x;
    for (GSList *each = line->shaped->runs; each; each = each->next) {
        PangoGlyphItem *run = each->data;
        EtFont font = et_typeset_font_at(line->text, run->item->offset, NULL);
        et_set_color(painter->cr, font_color(painter, line->text, font, color));
        cairo_move_to(painter->cr, x, line->start.y);
        pango_cairo_show_glyph_item(painter->cr, line->text->string, run);
        x += pango_units_to_double(pango_glyph_string_get_width(run->glyphs));
    }
    cairo_new_path(painter->cr);
}

void et_pen_text(const EtPainter *painter, EtText *text, EtPoint corner, EtColor color)
{
    g_autoptr(GArray) lines = et_typeset_lines(text, corner);
    ET_EACH_IN (EtTextLine, line, lines)
        show_line(painter, line, color);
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

static void paint_problem(const EtPainter *painter, EtPoint at, bool error)
{
    cairo_t *cr = painter->cr;
    const EtTheme *theme = painter->theme;
    EtPoint triangle[] = {{at.x, at.y - 9.5}, {at.x + 9, at.y + 6.5}, {at.x - 9, at.y + 6.5}};
    if (error)
        et_pen_circle(cr, at, 7.5);
    else
        et_pen_polygon(cr, triangle, 3);
    et_pen_shape(painter, error ? theme->error : theme->warning, theme->background, 1);
    et_pen_line(cr, (EtPoint){at.x, at.y - 3.5}, (EtPoint){at.x, at.y + 0.3});
    et_pen_line(cr, (EtPoint){at.x, at.y + 3.6}, (EtPoint){at.x, at.y + 3.7});
    et_pen_stroke(painter, theme->background, 1.9);
}

static void paint_breakpoint(const EtPainter *painter, EtPoint at)
{
    cairo_t *cr = painter->cr;
    for (int i = 0; i < 8; i++) {
        double angle = (i + 0.5) * G_PI_4;
        cairo_line_to(cr, at.x + 8 * cos(angle), at.y + 8 * sin(angle));
    }
    cairo_close_path(cr);
    et_pen_shape(painter, painter->theme->error, painter->theme->background, 1);
    cairo_rectangle(cr, at.x - 3, at.y - 3, 2, 6);
    cairo_rectangle(cr, at.x + 1, at.y - 3, 2, 6);
    et_pen_fill(painter, painter->theme->background);
}

void et_pen_badges(const EtPainter *painter, guint marks, EtPoint place)
{
    if (marks & (ET_MARK_ERROR | ET_MARK_WARNING)) {
        paint_problem(painter, place, marks & ET_MARK_ERROR);
        place.x -= 18;
    }
    if (marks & ET_MARK_BREAKPOINT)
        paint_breakpoint(painter, place);
}

void et_pen_caption(const EtPainter *painter, EtHandle handle, EtPoint centre)
{
    const char *caption = et_marked(painter->marks, handle)->caption;
    if (!caption || !painter->details)
        return;
    g_auto(EtText) text = {0};
    et_typeset(&text, caption, ET_FONT_CODE, 240);
    EtRect box = et_rect_around(centre, text.width, text.height);
    et_pen_outline(painter->cr, (EtOutline){ET_SHAPE_BOX, et_rect_around(centre, box.width + 14,
                                                                         box.height + 3)});
    et_pen_shape(painter, painter->theme->active, painter->theme->background, 1);
    et_pen_text(painter, &text, et_rect_corner(box), painter->theme->background);
}

static void paint_handle(gpointer data, EtPoint place, EtHit hit)
{
    const EtPainter *painter = data;
    double pixel = painter->pixel;
    if (hit.part == ET_PART_RESIZE || hit.part == ET_PART_BEND)
        cairo_rectangle(painter->cr, place.x - 3.5 * pixel, place.y - 3.5 * pixel, 7 * pixel,
                        7 * pixel);
    else
        et_pen_circle(painter->cr, place, 4.5 * pixel);
    et_pen_shape(painter, painter->theme->background, painter->theme->accent, 1.5 * pixel);
}

void et_pen_handles(const EtPainter *painter, EtHandle selected)
{
    et_scene_each_handle(painter->scene, selected, paint_handle, (gpointer)painter);
}
