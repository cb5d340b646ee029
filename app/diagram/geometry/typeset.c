#include "diagram/geometry/typeset.h"

#include "diagram/geometry/line-breaks.h"

#include <string.h>

enum {
    ASCII = 128,
    /* A label's lines are this far apart whatever fonts they need, so that its pill is small. */
    LABEL_PITCH = 13,
    LABEL_BASELINE = 10,
    PILL_SIDE = 5,
};

#define PILL_TOP 2.5

static const struct {
    const char *description;
    int max_characters, max_lines;
} styles[ET_N_FONTS] = {
    [ET_FONT_TITLE] = {"Sans Bold 13px", 160, 4},
    [ET_FONT_LABEL] = {ET_LABEL_FONT, 260, 9},
    [ET_FONT_EVENT] = {"Sans Bold 11px", 400, 12},
    [ET_FONT_GUARD] = {"Sans Italic 10.5px", 600, 14},
    [ET_FONT_CODE] = {"Sans 10.5px", 600, 14},
    [ET_FONT_ASIDE] = {"Sans 10px", 300, 8},
    [ET_FONT_REMARK] = {"Sans Italic 10px", 400, 12},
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

const PangoFontDescription *et_font_description(EtFont font)
{
    return pango_layout_get_font_description(get_font(font)->ruler);
}

double et_font_size(EtFont font)
{
    return pango_units_to_double(pango_font_description_get_size(et_font_description(font)));
}

char *et_font_family(void)
{
    g_autoptr(PangoFont) font =
        pango_context_load_font(pango_layout_get_context(get_font(ET_FONT_LABEL)->ruler),
                                et_font_description(ET_FONT_LABEL));
    g_autoptr(PangoFontDescription) found = font ? pango_font_describe(font) : NULL;
    const char *family = found ? pango_font_description_get_family(found) : NULL;
    return g_strdup(family ? family : "Sans");
}

EtFont et_typeset_font_at(const EtText *text, int start, int *end)
{
    EtLabelParts parts = text->parts;
    bool rich = text->font == ET_FONT_EVENT;
    const int ends[] = {parts.event, parts.guard, parts.code, parts.remarks, G_MAXINT};
    const EtFont fonts[] = {ET_FONT_ASIDE, text->font, rich ? ET_FONT_GUARD : text->font,
                            rich ? ET_FONT_CODE : text->font, ET_FONT_ASIDE};
    gsize part = 0;
    while (part + 1 < G_N_ELEMENTS(ends) && start >= ends[part])
        part++;
    if (end)
        *end = MIN(*end, ends[part]);
    return fonts[part];
}

/* Without `shaping`, NAN unless it is all printable ASCII. */
static double width_of(const EtText *text, int start, int end, bool shaping)
{
    double total = 0;
    for (int stop = end; start < end; start = stop, stop = end) {
        Font *font = get_font(et_typeset_font_at(text, start, &stop));
        double width = plain_width(font, text->string + start, stop - start);
        total += isnan(width) && shaping ? shaped_width(font, text->string + start, stop - start)
                                         : width;
    }
    return total;
}

double et_typeset_width(const EtText *text, int start, int end)
{
    return width_of(text, start, end, true);
}

static void add_span(PangoAttrList *list, PangoAttribute *attribute, gssize start, gssize end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(list, attribute);
}

/* Lines that were measured without Pango are not wrapped by it, as kerning may widen them. */
static PangoLayout *shape(const EtText *text)
{
    PangoLayout *layout = pango_layout_copy(get_font(text->font)->ruler);
    pango_layout_set_text(layout, text->string, -1);
    pango_layout_set_width(layout, text->wrap > 0 ? pango_units_from_double(text->wrap) : -1);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);

    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    int length = (int)strlen(text->string);
    for (int start = 0, end = length; start < length; start = end, end = length) {
        EtFont font = et_typeset_font_at(text, start, &end);
        if (font != text->font)
            add_span(attributes, pango_attr_font_desc_new(et_font_description(font)), start, end);
        /* The slash before a label's code must not be left alone on a line. */
        if (start == text->parts.code && end > start + 2 && text->string[start] == '/')
            add_span(attributes, pango_attr_allow_breaks_new(FALSE), start,
                     g_utf8_next_char(text->string + start + 2) - text->string);
    }
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

static bool has_own_pitch(const EtText *text)
{
    return text->font == ET_FONT_EVENT;
}

static bool measure_plainly(EtText *text)
{
    Font *font = get_font(text->font);
    for (int start = 0, end = 0; start == 0 || text->string[end]; start = end + 1) {
        end = start + (int)strcspn(text->string + start, "\n\r");
        double width = width_of(text, start, end, false);
        if (isnan(width) || width > text->wrap)
            return false;
        text->width = et_max(text->width, width);
        text->height += has_own_pitch(text) ? LABEL_PITCH : font->line_height;
    }
    text->baseline = font->baseline;
    text->wrap = 0;
    return true;
}

static void measure(EtText *text)
{
    if (!measure_plainly(text)) {
        g_autoptr(PangoLayout) layout = shape(text);
        text->width = 0;
        for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
            PangoRectangle extent;
            pango_layout_line_get_extents(line->data, NULL, &extent);
            text->width = et_max(text->width, pango_units_to_double(extent.width));
        }
        text->height = has_own_pitch(text) ? LABEL_PITCH * pango_layout_get_line_count(layout)
                                           : extent_of(layout).height;
        text->baseline = pango_units_to_double(pango_layout_get_baseline(layout));
    }
    if (has_own_pitch(text))
        text->baseline = LABEL_BASELINE;
}

/* What is cut off takes its parts with it, so that none starts inside an ellipsis or beyond. */
static void drop_parts_after(EtText *text, int kept)
{
    int *starts[] = {&text->parts.event, &text->parts.guard, &text->parts.code,
                     &text->parts.remarks};
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        if (*starts[i] > kept)
            *starts[i] = (int)strlen(text->string);
}

static void shorten(EtText *text)
{
    const char *end = text->string;
    int characters = 0, lines = 1;
    while (*end && ++characters <= styles[text->font].max_characters &&
           (!strchr("\n\r", *end) || ++lines <= styles[text->font].max_lines))
        end = g_utf8_next_char(end);
    if (!*end)
        return;
    int kept = (int)(end - text->string);
    g_autofree char *whole = text->string;
    text->string = g_strdup_printf("%.*s…", kept, whole);
    drop_parts_after(text, kept);
}

static bool begin(EtText *text, const char *string, EtFont font, const EtLabelParts *parts,
                  double wrap)
{
    et_typeset_clear(text);
    if (!string || !*string)
        return false;
    *text = (EtText){g_utf8_make_valid(string, -1), font, .wrap = wrap};
    g_strchomp(g_strdelimit(text->string, "\r", ' '));
    int length = (int)strlen(text->string);
    bool parted = parts && g_utf8_validate(string, -1, NULL);
    text->parts = parted ? *parts : (EtLabelParts){0, length, length, length};
    drop_parts_after(text, length);
    shorten(text);
    return true;
}

void et_typeset(EtText *text, const char *string, EtFont font, double wrap)
{
    if (begin(text, string, font, NULL, wrap))
        measure(text);
}

void et_typeset_code(EtText *text, const char *string, EtFont font, const EtLabelParts *parts,
                     double tidy, double wrap)
{
    if (!begin(text, string, font, parts, wrap))
        return;
    et_break_lines(text, tidy);
    shorten(text);
    measure(text);
}

void et_typeset_pad(EtText *text)
{
    if (!text->string)
        return;
    text->padded = true;
    text->width = ceil(text->width) + 2 * PILL_SIDE;
    text->height += 2 * PILL_TOP;
}

void et_typeset_clear(EtText *text)
{
    g_free(text->string);
    g_clear_object(&text->layout);
    if (text->brief)
        et_typeset_clear(text->brief);
    g_free(text->brief);
    *text = (EtText){0};
}

GArray *et_typeset_lines(EtText *text, EtPoint corner)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(EtTextLine));
    if (!text->string)
        return lines;
    if (!text->layout)
        text->layout = shape(text);
    double side = text->padded ? PILL_SIDE : 0, top = corner.y + (text->padded ? PILL_TOP : 0);
    for (GSList *each = pango_layout_get_lines_readonly(text->layout); each; each = each->next) {
        EtTextLine line = {text, each->data};
        PangoRectangle extent;
        pango_layout_line_get_extents(line.shaped, NULL, &extent);
        line.width = pango_units_to_double(extent.width);
        double slack = text->width - 2 * side - line.width;
        double share = line.shaped->resolved_dir == PANGO_DIRECTION_RTL;
        line.start.x = corner.x + side + slack * (text->centred ? 0.5 : share);
        line.start.y =
            top + (has_own_pitch(text) ? LABEL_BASELINE : -pango_units_to_double(extent.y));
        top += has_own_pitch(text) ? LABEL_PITCH : pango_units_to_double(extent.height);
        g_array_append_val(lines, line);
    }
    return lines;
}

static void add_wave(cairo_t *cr, double left, double right, double y)
{
    int steps = MAX(3, (int)((right - left) / 2));
    cairo_move_to(cr, left, y);
    for (int i = 1; i <= steps; i++)
        cairo_line_to(cr, left + 2 * i, y + (i % 2 ? 1.6 : 0));
}

/* An offset in the string that was given, once breaks have been added to it. */
static int after_breaks(const EtText *text, int offset)
{
    for (int at = 0; at < offset && text->string[at]; at++)
        offset += text->string[at] == '\r';
    return offset;
}

void et_typeset_underline(EtText *text, cairo_t *cr, EtPoint corner, int start, int end)
{
    g_autoptr(GArray) lines = et_typeset_lines(text, corner);
    ET_EACH_IN (EtTextLine, line, lines) {
        PangoLayoutLine *shaped = line->shaped;
        int from = MAX(after_breaks(text, start), shaped->start_index);
        int to = MIN(after_breaks(text, end), shaped->start_index + shaped->length);
        if (from >= to)
            continue;
        int first, last;
        pango_layout_line_index_to_x(shaped, from, FALSE, &first);
        pango_layout_line_index_to_x(
            shaped, (int)(g_utf8_prev_char(text->string + to) - text->string), TRUE, &last);
        add_wave(cr, line->start.x + pango_units_to_double(MIN(first, last)),
                 line->start.x + pango_units_to_double(MAX(first, last)), line->start.y + 2);
    }
}
