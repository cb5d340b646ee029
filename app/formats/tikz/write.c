/* A whole LaTeX document with one picture, drawn with TikZ's automata library. */

#include "formats/tikz/tikz.h"

#include "base/text.h"
#include "formats/common/export.h"
#include "formats/common/patterns.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define CM_PER_UNIT 0.024
#define LONGEST_CURVE_CM 25
#define MOST_COMPARED 300
#define WIDEST_CM 400.0 /* TeX's dimensions end near 575 */

typedef struct {
    const EtDocument *document;
    EtScene *scene;
    GString *out;
    EtRect bounds;
    double scale;
    EtInts foreign;    /* characters that pdflatex lacks */
    GHashTable *pairs; /* of states, to the label of all the arrows between them */
} Writer;

static void append_text(Writer *writer, const char *text)
{
    static const char *const signs[][2] = {{"\\", "\\textbackslash{}"},
                                           {"~", "\\textasciitilde{}"},
                                           {"^", "\\textasciicircum{}"},
                                           {"<", "\\textless{}"},
                                           {">", "\\textgreater{}"},
                                           {"|", "\\textbar{}"},
                                           {"\"", "\\textquotedbl{}"},
                                           {"\n", "\\\\{}"},
                                           {"[", "{[}"},
                                           {"]", "{]}"},
                                           {"-", "-{}"},
                                           {"`", "\\textasciigrave{}"},
                                           {"ε", "$\\varepsilon$"},
                                           {"λ", "$\\lambda$"},
                                           {"∅", "$\\emptyset$"},
                                           {"′", "$'$"}};
    for (const char *at = text ? text : ""; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        const char *command = NULL;
        for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
            command = g_str_has_prefix(at, signs[i][0]) ? signs[i][1] : command;
        if (command)
            g_string_append(writer->out, command);
        else if (strchr("#$%&_{}", *at))
            g_string_append_printf(writer->out, "\\%c", *at);
        else
            g_string_append_unichar(writer->out, g_unichar_iscntrl(character) ? ' ' : character);
        if (!command && (character > 0x17E || g_utf8_strchr("ĦħĸĿŀŉŦŧ", -1, character)))
            et_ints_add_once(&writer->foreign, (int)character);
    }
}

static void append_name(Writer *writer, const EtState *state)
{
    const char *title = et_state_title(state);
    g_auto(GStrv) indexed = et_match("(?-i)^([A-Za-z])_?([0-9]+)\\z", title);
    if (et_state_is_history(state))
        g_string_append(writer->out, state->type == ET_STATE_HISTORY ? "H" : "H*");
    else if (indexed)
        g_string_append_printf(writer->out, "$%c_{%s}$", *title, indexed[2]);
    else
        append_text(writer, title);
    g_autofree char *output = et_output_of(state->code[ET_ON_ENTRY]);
    g_string_append(writer->out, output ? "/" : "");
    append_text(writer, output);
}

static void append_length(Writer *writer, const char *before, double length)
{
    g_string_append(writer->out, before);
    et_append_number(writer->out, round(length * writer->scale * 100) / 100 + 0.0);
}

static EtRect box_of(const Writer *writer, EtHandle state)
{
    EtRect box = {0};
    et_scene_box(writer->scene, state, &box);
    return box;
}

static void write_states(Writer *writer, EtHandle parent)
{
    const EtState *above = et_document_state(writer->document, parent);
    bool is_parallel = above->type == ET_STATE_PARALLEL;
    EtInts starts = is_parallel ? above->initial.states : et_first_states(writer->document, parent);
    ET_EACH (handle, et_children(writer->document, parent)) {
        const EtState *state = et_document_state(writer->document, handle);
        bool is_parent = et_has_children(writer->document, handle);
        EtRect box = box_of(writer, handle);
        g_string_append_printf(
            writer->out, "  \\node[state%s%s", et_ints_has(starts, handle) ? ", initial" : "",
            state->accepting || state->type == ET_STATE_FINAL ? ", accepting" : "");
        if (is_parallel)
            g_string_append(writer->out, ", dashed");
        if (is_parent || box.width > 1.2 * box.height)
            g_string_append(writer->out, ", rectangle, rounded corners");
        if (is_parent) {
            append_length(writer, ", minimum width=", box.width);
            append_length(writer, "cm, minimum height=", box.height);
            g_string_append(writer->out, "cm");
        }
        g_string_append_printf(writer->out, "] (s%d)", handle);
        append_length(writer, " at (", et_rect_centre(box).x - writer->bounds.x);
        append_length(writer, ", ", writer->bounds.y - et_rect_centre(box).y);
        g_string_append_printf(
            writer->out, is_parent ? ") {};\n  \\node[below right] at (s%d.north west) {" : ") {",
            handle);
        append_name(writer, state);
        g_string_append(writer->out, "};\n");
        write_states(writer, handle);
    }
}

static bool is_blocked(const Writer *writer, EtHandle from, EtHandle to)
{
    EtPoint a = et_rect_centre(box_of(writer, from)), b = et_rect_centre(box_of(writer, to));
    EtInts siblings = et_children(writer->document, et_owner(writer->document, from));
    for (int i = 0; i < MIN(siblings.n, MOST_COMPARED); i++) {
        EtRect box = box_of(writer, siblings.at[i]);
        EtPoint c = et_rect_centre(box);
        double length = hypot(b.x - a.x, b.y - a.y);
        double along = ((c.x - a.x) * (b.x - a.x) + (c.y - a.y) * (b.y - a.y)) / length;
        double aside = fabs((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / length;
        if (siblings.at[i] != from && siblings.at[i] != to && along > 0 && along < length &&
            aside < box.height / 2)
            return true;
    }
    return false;
}

static GString *label_between(const Writer *writer, EtHandle from, EtHandle to, bool make)
{
    g_autofree char *key = g_strdup_printf("%d %d", from, to);
    if (make && !g_hash_table_contains(writer->pairs, key))
        g_hash_table_insert(writer->pairs, g_strdup(key), g_string_new(NULL));
    return g_hash_table_lookup(writer->pairs, key);
}

/* TeX's arithmetic overflows on a very long curve. */
static const char *shape_between(const Writer *writer, EtHandle from, EtHandle to)
{
    EtPoint a = et_rect_centre(box_of(writer, from)), b = et_rect_centre(box_of(writer, to));
    if (from == to)
        return "[loop above]";
    if (hypot(b.x - a.x, b.y - a.y) * writer->scale > LONGEST_CURVE_CM)
        return "";
    return is_blocked(writer, from, to)             ? "[bend left=40]"
           : label_between(writer, to, from, false) ? "[bend left=18]"
                                                    : "";
}

static void write_arrows(Writer *writer)
{
    const char *separator = et_traits(writer->document)->reads_words ? ", " : "\n";
    g_auto(EtInts) ends = {0};
    ET_EACH (handle, et_document_all(writer->document, ET_KIND_TRANSITION)) {
        const EtTransition *arrow = et_document_transition(writer->document, handle);
        g_autofree char *label = et_drawn_label(writer->document, handle);
        for (int i = 0; arrow->record.owner && i < MAX(arrow->to.states.n, 1); i++) {
            EtHandle to = arrow->to.states.n > 0 ? arrow->to.states.at[i] : arrow->record.owner;
            if (!label_between(writer, arrow->record.owner, to, false)) {
                et_ints_add(&ends, arrow->record.owner);
                et_ints_add(&ends, to);
            }
            GString *text = label_between(writer, arrow->record.owner, to, true);
            g_string_append_printf(text, "%s%s", text->len > 0 ? separator : "", label);
        }
    }
    for (int i = 0; i < ends.n; i += 2) {
        EtHandle from = ends.at[i], to = ends.at[i + 1];
        bool goes_in = from != to && et_document_is_within(writer->document, to, from);
        bool goes_out = from != to && et_document_is_within(writer->document, from, to);
        g_string_append_printf(writer->out, "  \\path[->] (s%d%s) edge%s node {", from,
                               goes_in ? ".west" : "",
                               goes_in || goes_out ? "" : shape_between(writer, from, to));
        append_text(writer, label_between(writer, from, to, false)->str);
        g_string_append_printf(writer->out, "} (s%d%s);\n", to, goes_out ? ".east" : "");
    }
}

static void string_free(gpointer string)
{
    g_string_free(string, TRUE);
}

static GBytes *write_tikz(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtScene) scene = et_scene_unfolded(document);
    g_autoptr(GHashTable) pairs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, string_free);
    EtRect bounds = et_scene_bounds(scene);
    double scale = fmin(CM_PER_UNIT, WIDEST_CM / fmax(fmax(bounds.width, bounds.height), 1));
    g_autoptr(GString) picture = g_string_new(NULL);
    Writer writer = {document, scene, picture, bounds, scale, .pairs = pairs};
    write_states(&writer, ET_ROOT);
    write_arrows(&writer);
    et_report_losses(
        document, "TikZ",
        ET_LOSS_TESTS | ET_LOSS_NOTES | ET_LOSS_DRAFT | ET_LOSS_CHANCE | ET_LOSS_STACKS, problems);
    if (et_find_losses(document, ET_LOSS_CODE))
        et_report(problems, ET_WARNING, 0,
                  _("the picture shows the arrows’ labels, but not the states’ own code"));
    if (writer.foreign.n > 0)
        et_report(problems, ET_WARNING, 0,
                  _("pdflatex lacks some of these characters, and shows their numbers; use "
                    "lualatex, with a font that has them"));
    GString *out =
        g_string_new("\\documentclass[tikz, border=4mm]{standalone}\n\\usepackage[T1]{fontenc}\n"
                     "\\usetikzlibrary{automata, arrows.meta}\n");
    ET_EACH (character, writer.foreign)
        g_string_append_printf(
            out,
            "\\ifdefined\\Umathchar\\else\\DeclareUnicodeCharacter{%04X}{{\\tiny U+%04X}}\\fi\n",
            (guint)character, (guint)character);
    et_ints_clear(&writer.foreign);
    g_string_append_printf(
        out,
        "\\begin{document}\n\\begin{tikzpicture}[>={Stealth[round]}, shorten >=1pt, auto, "
        "initial text={}, align=center, font=\\small]\n%s\\end{tikzpicture}\n\\end{document}\n",
        picture->str);
    return g_string_free_to_bytes(out);
}

const EtFormat et_tikz_format = {
    "tikz", N_("TikZ (LaTeX)"), ".tex", .write = write_tikz, {".tikz"}};
