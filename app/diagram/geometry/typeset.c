#include "diagram/geometry/typeset.h"

#include <string.h>

enum {
    ASCII = 128,
    PALE = 0xB000,
};

static const struct {
    const char *description;
    int max_characters, max_lines;
} styles[ET_N_FONTS] = {
    [ET_FONT_TITLE] = {ET_TITLE_FONT, 160, 4},
    [ET_FONT_LABEL] = {ET_LABEL_FONT, 260, 9},
    [ET_FONT_CODE] = {"Sans 11px", 600, 14},
    [ET_FONT_NOTE] = {ET_LABEL_FONT, 8000, 200},
};

/* Shaping takes Pango tens of microseconds a text, too long for a big document. Plain ASCII is
 * measured by adding up its letters instead, which is within a pixel or two. */
typedef struct {
    PangoLayout *ruler;
    double line_height, baseline;
    double advances[ASCII]; /* 0 until first needed */
} Font;

/* Without hinting, text has the same size at every zoom and in every export. */
static PangoLayout *unhinted_layout(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    return layout;
}

static EtRect extent_of(PangoLayout *layout)
{
    PangoRectangle r;
    pango_layout_get_extents(layout, NULL, &r);
    return (EtRect){pango_units_to_double(r.x), pango_units_to_double(r.y),
                    pango_units_to_double(r.width), pango_units_to_double(r.height)};
}

static void fonts_free(gpointer data)
{
    Font *fonts = data;
    for (int i = 0; i < ET_N_FONTS; i++)
        g_clear_object(&fonts[i].ruler);
    g_free(fonts);
}

/* Each thread has its own, as it has its own font map in Pango. */
static Font *get_font(EtFont which)
{
    static GPrivate fonts = G_PRIVATE_INIT(fonts_free);
    if (!g_private_get(&fonts))
        g_private_set(&fonts, g_new0(Font, ET_N_FONTS));
    Font *font = (Font *)g_private_get(&fonts) + which;
    if (!font->ruler) {
        g_autoptr(PangoFontDescription) description =
            pango_font_description_from_string(styles[which].description);
        font->ruler = unhinted_layout();
        pango_layout_set_font_description(font->ruler, description);
        pango_layout_set_text(font->ruler, "x", 1);
        font->line_height = extent_of(font->ruler).height;
        font->baseline = pango_units_to_double(pango_layout_get_baseline(font->ruler));
    }
    return font;
}

static double shaped_width(Font *font, const char *string, int length)
{
    pango_layout_set_text(font->ruler, string, length);
    return extent_of(font->ruler).width;
}

/* NAN unless it is all printable ASCII. */
static double plain_width(Font *font, const char *string, int length)
{
    double width = 0;
    for (int i = 0; i < length; i++) {
        if (!g_ascii_isprint(string[i]))
            return NAN;
        double *advance = &font->advances[(guchar)string[i]];
        if (*advance == 0)
            *advance = shaped_width(font, string + i, 1);
        width += *advance;
    }
    return width;
}

double et_typeset_width(EtFont font, const char *string, int length)
{
    double width = plain_width(get_font(font), string, length);
    return isnan(width) ? shaped_width(get_font(font), string, length) : width;
}

static void add_span(PangoAttrList *list, PangoAttribute *attribute, gssize start, gssize end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(list, attribute);
}

static PangoLayout *shape(const EtText *text)
{
    PangoLayout *layout = pango_layout_copy(get_font(text->font)->ruler);
    pango_layout_set_text(layout, text->string, -1);
    pango_layout_set_width(layout, pango_units_from_double(text->wrap));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, text->centred ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);

    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    /* The slash before a label's code must not be left alone on a line. */
    for (const char *slash = text->string; (slash = strstr(slash, "\n/ ")); slash++)
        add_span(attributes, pango_attr_allow_breaks_new(FALSE), slash + 1 - text->string,
                 g_utf8_next_char(slash + 3) - text->string);
    int length = (int)strlen(text->string);
    if (text->head > 0)
        add_span(attributes, pango_attr_foreground_alpha_new(PALE), 0, text->head);
    if (text->tail < length)
        add_span(attributes, pango_attr_foreground_alpha_new(PALE), text->tail, length);
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

static bool measure_plainly(Font *font, EtText *text)
{
    for (const char *line = text->string;; line++) {
        int length = (int)strcspn(line, "\n");
        double width = plain_width(font, line, length);
        if (isnan(width) || width > text->wrap - 4)
            return false;
        text->width = et_max(text->width, width);
        text->height += font->line_height;
        line += length;
        if (!*line)
            return true;
    }
}

static char *shortened(const char *string, EtFont font)
{
    g_autofree char *valid = g_utf8_make_valid(string, -1);
    const char *end = valid;
    for (int characters = 0, lines = 1; *end; end = g_utf8_next_char(end))
        if (++characters > styles[font].max_characters ||
            (*end == '\n' && ++lines > styles[font].max_lines))
            return g_strdup_printf("%.*s…", (int)(end - valid), valid);
    return g_strchomp(g_steal_pointer(&valid));
}

void et_typeset(EtText *text, const char *string, EtFont font, double wrap)
{
    et_typeset_clear(text);
    if (!string || !*string)
        return;
    *text = (EtText){shortened(string, font), font, .tail = G_MAXINT, .wrap = wrap,
                     .baseline = get_font(font)->baseline};
    if (measure_plainly(get_font(font), text))
        return;
    g_autoptr(PangoLayout) layout = shape(text);
    EtRect extent = extent_of(layout);
    text->width = extent.width;
    text->height = extent.height;
    text->baseline = pango_units_to_double(pango_layout_get_baseline(layout));
}

void et_typeset_clear(EtText *text)
{
    g_free(text->string);
    g_clear_object(&text->layout);
    *text = (EtText){0};
}

/* Where Pango's origin goes for the text to fill the box at `corner`. */
static EtPoint layout_origin(EtText *text, EtPoint corner)
{
    if (!text->layout)
        text->layout = shape(text);
    EtRect extent = extent_of(text->layout);
    double slack = text->centred ? (text->width - extent.width) / 2 : 0;
    return (EtPoint){corner.x - extent.x + slack, corner.y};
}

void et_typeset_paint(EtText *text, cairo_t *cr, EtPoint corner)
{
    if (!text->string)
        return;
    EtPoint origin = layout_origin(text, corner);
    cairo_move_to(cr, origin.x, origin.y);
    pango_cairo_show_layout(cr, text->layout);
    cairo_new_path(cr);
}

static void add_wave(cairo_t *cr, double left, double right, double y)
{
    int steps = MAX(3, (int)((right - left) / 2));
    cairo_move_to(cr, left, y);
    for (int i = 1; i <= steps; i++)
        cairo_line_to(cr, left + 2 * i, y + (i % 2 ? 1.6 : 0));
}

void et_typeset_underline(EtText *text, cairo_t *cr, EtPoint corner, int start, int end)
{
    if (!text->string)
        return;
    EtPoint origin = layout_origin(text, corner);
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(text->layout);
    do {
        PangoLayoutLine *line = pango_layout_iter_get_line_readonly(iter);
        int from = MAX(start, line->start_index), to = MIN(end, line->start_index + line->length);
        g_autofree int *ranges = NULL;
        int n = 0;
        if (from < to)
            pango_layout_line_get_x_ranges(line, from, to, &ranges, &n);
        double y = origin.y + pango_units_to_double(pango_layout_iter_get_baseline(iter)) + 2;
        for (int i = 0; i < 2 * n; i += 2)
            add_wave(cr, origin.x + pango_units_to_double(ranges[i]),
                     origin.x + pango_units_to_double(ranges[i + 1]), y);
    } while (pango_layout_iter_next_line(iter));
}
