#include "diagram/paint/svg.h"

#include "base/text.h"
#include "model/outputs.h"

#include <string.h>

struct EtSvg {
    const EtDocument *document;
    GString *out;
    GHashTable *ids; /* each with how often it was asked for */
    const char *name;
};

/* XML has no way to write most control characters. */
static void put_escaped(GString *out, const char *text, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, length);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool allowed = (c >= ' ' || c == '\t' || c == '\n') && c != 0xFFFE && c != 0xFFFF;
        if (c < 128 && strchr("<>&\"\t\n", (int)c))
            g_string_append_printf(out, "&#%u;", c);
        else
            g_string_append_unichar(out, allowed ? c : 0xFFFD);
    }
}

static void put_attribute(GString *out, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(out, " %s=\"", name);
    put_escaped(out, value, -1);
    g_string_append_c(out, '"');
}

static void put_number(GString *out, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(
        out, g_ascii_formatd(digits, sizeof digits, "%.12g", round(number * 100) / 100 + 0.0));
}

static void put_numbers(GString *out, const char *name, const double *numbers, int n)
{
    g_string_append_printf(out, " %s=\"", name);
    for (int i = 0; i < n; i++) {
        put_number(out, numbers[i]);
        g_string_append_c(out, i + 1 < n ? ' ' : '"');
    }
}

static void put_measure(GString *out, const char *name, double number)
{
    put_numbers(out, name, &number, 1);
}

static void put_color(GString *out, const char *name, const EtColor *color)
{
    g_string_append_printf(out, " %s=\"#%02lx%02lx%02lx\"", name, lround(color->red * 255),
                           lround(color->green * 255), lround(color->blue * 255));
    if (color->alpha < 1) {
        g_autofree char *opacity = g_strconcat(name, "-opacity", NULL);
        put_measure(out, opacity, color->alpha);
    }
}

static void put_title(GString *out, const char *title)
{
    g_string_append(out, "<title>");
    put_escaped(out, title ? title : "", -1);
    g_string_append(out, "</title>\n");
}

/* The font that the text was measured in comes first, and then narrow ones. */
static void put_font_family(GString *out)
{
    g_autofree char *family = et_font_family();
    g_autofree char *list =
        g_strdup_printf("'%s', Helvetica, Arial, sans-serif", g_strdelimit(family, "'\\", ' '));
    put_attribute(out, "font-family", list);
}

EtSvg *et_svg_new(const EtDocument *document, EtRect area, double scale, EtColor background)
{
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"etape\"");
    put_measure(out, "width", ceil(area.width * scale - 1e-6));
    put_measure(out, "height", ceil(area.height * scale - 1e-6));
    put_numbers(out, "viewBox", (double[]){area.x, area.y, area.width, area.height}, 4);
    put_font_family(out);
    g_string_append(out, " stroke-linecap=\"round\" stroke-linejoin=\"round\">\n");
    put_title(out, et_document_state(document, ET_ROOT)->name);
    g_string_append(out, "<rect class=\"background\"");
    put_measure(out, "x", area.x);
    put_measure(out, "y", area.y);
    put_measure(out, "width", area.width);
    put_measure(out, "height", area.height);
    put_color(out, "fill", &background);
    g_string_append(out, "/>\n");
    EtSvg *svg = g_new(EtSvg, 1);
    *svg = (EtSvg){document, out, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return svg;
}

char *et_svg_finish(EtSvg *svg)
{
    char *text = g_string_free(g_string_append(svg->out, "</svg>\n"), FALSE);
    g_hash_table_unref(svg->ids);
    g_free(svg);
    return text;
}

/* Groups */

/* An id that both XML and a CSS selector take as it is. Its words hold no hyphen, and a repeat is
 * numbered after two, so no two are alike. */
static void put_id(EtSvg *svg, const char *kind, const char *first, const char *second)
{
    GString *id = g_string_new(kind);
    const char *words[] = {first, second};
    for (gsize i = 0; i < G_N_ELEMENTS(words) && words[i] && *words[i]; i++) {
        g_autofree char *word = g_utf8_make_valid(words[i], -1);
        g_string_append_c(id, '-');
        for (const char *at = word; *at; at = g_utf8_next_char(at)) {
            gunichar c = g_utf8_get_char(at);
            g_string_append_unichar(id, g_unichar_isalnum(c) && (c < 128 || c >= 0xC0) ? c : '_');
        }
    }
    int count = GPOINTER_TO_INT(g_hash_table_lookup(svg->ids, id->str)) + 1;
    g_string_append_printf(svg->out, count > 1 ? " id=\"%s--%d\"" : " id=\"%s\"", id->str, count);
    g_hash_table_insert(svg->ids, g_string_free(id, FALSE), GINT_TO_POINTER(count));
}

static const char *id_of(const EtSvg *svg, EtHandle handle)
{
    const EtState *state = handle == ET_ROOT ? NULL : et_document_state(svg->document, handle);
    return state ? state->id : NULL;
}

/* These write a group's attributes, and give its title. */

static char *describe_state(EtSvg *svg, const EtState *state, const EtBox *box)
{
    g_string_append_printf(svg->out, " class=\"state %s%s%s%s\"", et_state_type_names[state->type],
                           box->children.n > 0 ? " parent" : "", box->tag ? " outside" : "",
                           state->accepting ? " accepting" : "");
    put_id(svg, "state", state->id, NULL);
    put_attribute(svg->out, "data-id", state->id);
    put_attribute(svg->out, "data-parent", id_of(svg, state->record.owner));
    return g_strjoin("\n", et_state_title(state), state->note, NULL);
}

static char *describe_transition(EtSvg *svg, const EtTransition *transition)
{
    const char *from = id_of(svg, transition->record.owner);
    g_autoptr(GString) to = g_string_new(NULL);
    ET_EACH (target, transition->to.states)
        if (id_of(svg, target))
            g_string_append_printf(to, to->len > 0 ? " %s" : "%s", id_of(svg, target));
    g_string_append_printf(svg->out, " class=\"transition %s\"", et_mode_names[transition->mode]);
    put_id(svg, "transition", from, to->str);
    put_attribute(svg->out, "data-id", transition->id);
    put_attribute(svg->out, "data-from", from);
    put_attribute(svg->out, "data-to", to->len > 0 ? to->str : NULL);

    g_autofree char *label = et_drawn_label(svg->document, transition->record.handle);
    GString *title = g_string_new(from);
    if (to->len > 0)
        g_string_append_printf(title, " → %s", to->str);
    if (*label)
        g_string_append_printf(title, ": %s", label);
    if (transition->note)
        g_string_append_printf(title, "\n%s", transition->note);
    return g_string_free(title, FALSE);
}

void et_svg_open(EtSvg *svg, EtHandle handle, const EtBox *box)
{
    const EtState *state = et_document_state(svg->document, handle);
    const EtTransition *transition = et_document_transition(svg->document, handle);
    g_autofree char *title = NULL;
    g_string_append(svg->out, "<g");
    if (transition) {
        title = describe_transition(svg, transition);
    } else if (state && box) {
        title = describe_state(svg, state, box);
    } else {
        put_attribute(svg->out, "class", state ? "initial" : "note");
        put_attribute(svg->out, "data-parent", id_of(svg, handle));
    }
    g_string_append(svg->out, ">\n");
    if (title)
        put_title(svg->out, title);
}

void et_svg_close(EtSvg *svg)
{
    g_string_append(svg->out, "</g>\n");
}

/* Shapes and text */

void et_svg_name(EtSvg *svg, const char *name)
{
    svg->name = name;
}

static void put_steps(GString *out, cairo_t *cr)
{
    cairo_path_t *path = cairo_copy_path(cr);
    g_string_append(out, " d=\"");
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        /* Cairo follows each closing with a move. */
        if (step->header.type == CAIRO_PATH_MOVE_TO && i + step->header.length == path->num_data)
            break;
        g_string_append_c(out, "MLCZ"[step->header.type]);
        for (int j = 1; j < step->header.length; j++) {
            g_string_append(out, j > 1 ? " " : "");
            put_number(out, step[j].point.x);
            g_string_append_c(out, ',');
            put_number(out, step[j].point.y);
        }
    }
    g_string_append_c(out, '"');
    cairo_path_destroy(path);
    cairo_new_path(cr);
}

void et_svg_path(EtSvg *svg, cairo_t *cr, const EtColor *fill, const EtColor *stroke)
{
    GString *out = g_string_append(svg->out, "<path");
    put_attribute(out, "class", g_steal_pointer(&svg->name));
    if (fill)
        put_color(out, "fill", fill);
    else
        put_attribute(out, "fill", "none");
    if (stroke) {
        put_color(out, "stroke", stroke);
        put_measure(out, "stroke-width", cairo_get_line_width(cr));
    }
    if (stroke && cairo_get_dash_count(cr) > 0) {
        g_autofree double *dashes = g_new(double, (gsize)cairo_get_dash_count(cr));
        cairo_get_dash(cr, dashes, NULL);
        put_numbers(out, "stroke-dasharray", dashes, cairo_get_dash_count(cr));
    }
    put_steps(out, cr);
    g_string_append(out, "/>\n");
}

static void put_font(GString *out, EtFont font, const EtColor *colors)
{
    const PangoFontDescription *description = et_font_description(font);
    put_measure(out, "font-size", et_font_size(font));
    if (pango_font_description_get_weight(description) >= PANGO_WEIGHT_BOLD)
        put_attribute(out, "font-weight", "bold");
    if (pango_font_description_get_style(description) != PANGO_STYLE_NORMAL)
        put_attribute(out, "font-style", "italic");
    put_color(out, "fill", &colors[font]);
}

static void put_parts(GString *out, const EtTextLine *line, const EtColor *colors)
{
    static const char *const names[ET_N_FONTS] = {[ET_FONT_EVENT] = "event",
                                                  [ET_FONT_GUARD] = "guard",
                                                  [ET_FONT_CODE] = "code",
                                                  [ET_FONT_ASIDE] = "aside"};
    int first = line->shaped->start_index, last = first + line->shaped->length;
    /* Pango gives no width to the space at which it wraps. */
    while (last > first && line->text->string[last - 1] == ' ')
        last--;
    for (int start = first, end = last; start < last; start = end, end = last) {
        EtFont font = et_typeset_font_at(line->text, start, &end);
        g_string_append(out, "<tspan");
        put_attribute(out, "class", names[font]);
        put_font(out, font, colors);
        g_string_append_c(out, '>');
        put_escaped(out, line->text->string + start, end - start);
        g_string_append(out, "</tspan>");
    }
}

/* Each line is in reading order, for the viewer to shape. Its length is given, so that it keeps to
 * its box in another font. */
void et_svg_text(EtSvg *svg, GArray *lines, const EtColor *colors)
{
    const char *name = g_steal_pointer(&svg->name);
    ET_EACH_IN (EtTextLine, line, lines) {
        if (line->width <= 0)
            continue;
        bool backward = line->shaped->resolved_dir == PANGO_DIRECTION_RTL;
        bool centred = line->text->centred || backward;
        GString *out = g_string_append(svg->out, "<text");
        put_attribute(out, "class", name);
        put_measure(out, "x", line->start.x + (centred ? line->width / 2 : 0));
        put_measure(out, "y", line->start.y);
        put_attribute(out, "text-anchor", centred ? "middle" : NULL);
        put_attribute(out, "direction", backward ? "rtl" : NULL);
        put_measure(out, "textLength", line->width);
        g_string_append(out, " lengthAdjust=\"spacingAndGlyphs\" xml:space=\"preserve\">");
        put_parts(out, line, colors);
        g_string_append(out, "</text>\n");
    }
}
