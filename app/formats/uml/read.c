/* Reads PlantUML or Mermaid a line at a time, into a sketch. */

#include "formats/uml/uml.h"

#include "base/text.h"
#include "formats/common/patterns.h"
#include "formats/native/native.h"
#include "formats/prose/text-diagram.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    LONGEST_LINE = 1 << 17,
    MOST_QUOTED = 60, /* characters of a line, in a message */
};

#define NAME "(?:\"[^\"]+\"|[$w.$@]++(?:-[$w]++(?!-*>|-+[\\[ ]))*+)"
#define CLASS "(?::::[$w-]+)?"
#define END                                                                                        \
    "(\\[\\*\\]|(?:" NAME ")?\\[H\\*?\\]|" NAME ")" CLASS                                          \
    "(?:\\s*<<\\s*([^>]*?)\\s*>>)?(?:\\s*#[$w]+)?"
#define SHAFT                                                                                      \
    "[-.]*+(?:\\[[^\\]]*\\])?(?:left|right|up|down|le|ri|do|[lrud])?(?:\\[[^\\]]*\\])?[-.]*+"

typedef struct {
    EtSketch sketch;
    EtDialect dialect;
    char **lines;
    int at;
    GHashTable *notes; /* the aliases of floating ones */
} Reader;

static char *unescaped(const Reader *reader, const char *text)
{
    return et_uml_unescape(text, reader->dialect);
}

static char *unquoted(const Reader *reader, const char *name)
{
    g_autofree char *inside = *name == '"' ? g_strndup(name + 1, strlen(name) - 2) : NULL;
    return inside ? unescaped(reader, inside) : g_strdup(name);
}

static EtHandle mention(Reader *reader, const char *name, bool declares)
{
    g_autofree char *alias = unquoted(reader, name);
    /* In PlantUML, A.B is the B inside A. */
    char *dot = *name == '"' || reader->dialect == ET_MERMAID ? NULL : strrchr(alias, '.');
    if (dot && dot[1] && !g_hash_table_contains(reader->sketch.by_alias, alias)) {
        g_autofree char *path = g_strndup(alias, (gsize)(dot - alias));
        const char *last = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
        EtHandle parent = GPOINTER_TO_INT(g_hash_table_lookup(reader->sketch.by_alias, last));
        if (parent) {
            et_sketch_open(&reader->sketch, parent);
            EtHandle state = et_sketch_state(&reader->sketch, dot + 1, false);
            et_sketch_close(&reader->sketch);
            return state;
        }
    }
    /* In Mermaid, naming a state inside another is what puts it there. */
    bool claims = declares || (reader->dialect == ET_MERMAID && !reader->sketch.is_own);
    return et_sketch_state(&reader->sketch, alias, claims);
}

static void leave_out(Reader *reader, const char *line, const char *why)
{
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MOST_QUOTED));
    et_sketch_warn(&reader->sketch, _("“%s” is left out: %s"), start, why);
}

/* The lines up to one that ends a block, which is passed over too. */
static char *take_block(Reader *reader, const char *ending)
{
    GString *text = g_string_new(NULL);
    while (reader->lines[reader->at + 1] &&
           !et_matches(ending, g_strstrip(reader->lines[++reader->at])))
        g_string_append_printf(text, text->len > 0 ? "\n%s" : "%s", reader->lines[reader->at]);
    if (!et_matches(ending, reader->lines[reader->at]))
        et_sketch_warn(&reader->sketch,
                       _("this block never ends, so it takes the rest of the file"));
    return g_string_free(text, FALSE);
}

/* Statements. Each is given its pattern's match. */

static EtHandle arrow_end(Reader *reader, const char *end, const char *type, bool is_source)
{
    EtSketch *sketch = &reader->sketch;
    g_auto(GStrv) history = et_match("^(.*)\\[H(\\*?)\\]$", end);
    if (g_str_equal(end, "[*]"))
        return is_source ? et_sketch_start(sketch, et_sketch_scope(sketch))
                         : et_sketch_special(sketch, et_sketch_scope(sketch), ET_STATE_FINAL);
    if (history)
        return et_sketch_special(
            sketch, *history[1] ? mention(reader, history[1], false) : et_sketch_scope(sketch),
            *history[2] ? ET_STATE_DEEP_HISTORY : ET_STATE_HISTORY);
    EtHandle state = mention(reader, end, false);
    et_sketch_set_type(sketch, state, type);
    return state;
}

static void read_arrow(Reader *reader, GStrv match)
{
    const char *shaft = match[3];
    g_autofree char *label = unescaped(reader, match[6]);
    bool is_backward = *shaft == '<';
    EtHandle left = arrow_end(reader, match[1], match[2], !is_backward);
    EtHandle right = arrow_end(reader, match[4], match[5], is_backward);
    if (!et_matches("\\bhidden\\b", shaft))
        et_sketch_add_stroke(&reader->sketch, is_backward ? right : left,
                             is_backward ? left : right, label);
}

static void describe(Reader *reader, EtHandle handle, const char *text)
{
    EtState *state = et_sketch_edit(&reader->sketch, handle);
    /* Mermaid draws a state's first description in place of its id. */
    if (reader->dialect == ET_MERMAID && !reader->sketch.is_own && !state->name &&
        !strchr(text, '/'))
        et_text_set(&state->name, text);
    else if (*text)
        et_sketch_add_stroke(&reader->sketch, handle, ET_NONE, text);
}

static void read_description(Reader *reader, GStrv match)
{
    g_autofree char *text = unescaped(reader, match[2]);
    describe(reader, mention(reader, match[1], false), text);
}

static void read_state(Reader *reader, GStrv match)
{
    const char *first = match[1], *second = match[2], *decoration = match[3], *braces = match[5];
    g_autofree char *text = unescaped(reader, match[4]);
    bool title_is_second = *second == '"' && *first != '"';
    /* StateSmith's way of drawing a parent's arrows inside it. */
    if (g_str_equal(first, "\"$parent_alias\"") && *second &&
        et_sketch_scope(&reader->sketch) != ET_ROOT) {
        g_hash_table_insert(reader->sketch.by_alias, g_strdup(second),
                            GINT_TO_POINTER(et_sketch_scope(&reader->sketch)));
        et_sketch_warn(&reader->sketch, _("“%s” stands for its parent, which got its arrows"),
                       second);
        return;
    }
    EtHandle handle = mention(reader, *second && !title_is_second ? second : first, true);
    EtState *state = et_sketch_edit(&reader->sketch, handle);
    g_autofree char *title = *second ? unquoted(reader, title_is_second ? second : first) : NULL;
    if (title && !g_str_equal(title, state->id))
        et_text_set(&state->name, title);
    g_auto(GStrv) words = g_strsplit_set(decoration, "<>[] \t", -1);
    for (int i = 0; words[i]; i++)
        et_sketch_set_type(&reader->sketch, handle, words[i]);
    describe(reader, handle, text);
    if (*braces && !strchr(braces, '}'))
        et_sketch_open(&reader->sketch, handle);
}

static void read_lone_name(Reader *reader, GStrv match)
{
    mention(reader, match[1], false);
}

static void add_note(Reader *reader, const char *text)
{
    EtNote *note = et_document_add(reader->sketch.document, ET_KIND_NOTE, ET_ROOT);
    note->text = g_strdup(text);
}

static char *note_text(Reader *reader, const char *given)
{
    g_autofree char *text = *given ? g_strdup(given + 1) : take_block(reader, "^end\\s*note$");
    return unescaped(reader, g_strstrip(text));
}

static void read_note(Reader *reader, GStrv match)
{
    const char *name = match[1];
    g_autofree char *text = note_text(reader, match[2]);
    g_autofree char *alias = *name && !g_str_equal(name, "[*]") ? unquoted(reader, name) : NULL;
    EtSketch *sketch = &reader->sketch;
    if (alias)
        et_add_line(&et_sketch_edit(sketch, et_sketch_state(sketch, alias, false))->note, text);
    else
        add_note(reader, text);
}

static void read_floating_note(Reader *reader, GStrv match)
{
    g_autofree char *text = *match[1] ? unquoted(reader, match[1]) : note_text(reader, match[3]);
    g_hash_table_add(reader->notes, g_strdup(match[2]));
    add_note(reader, text);
}

static void read_title(Reader *reader, GStrv match)
{
    g_autofree char *text = *match[1] ? g_strdup(match[1]) : take_block(reader, "^end\\s*title$");
    g_autofree char *title = unescaped(reader, text);
    et_add_line(&et_sketch_edit(&reader->sketch, ET_ROOT)->note, title);
}

static void read_separator(Reader *reader, GStrv match)
{
    et_sketch_next_region(&reader->sketch);
}

static void read_closing(Reader *reader, GStrv match)
{
    et_sketch_close(&reader->sketch);
}

static void skip_braces(Reader *reader, GStrv match)
{
    for (int depth = 0;; reader->at++) {
        for (const char *at = reader->lines[reader->at]; *at; at++)
            depth += (*at == '{') - (*at == '}');
        if (depth <= 0 || !reader->lines[reader->at + 1])
            return;
    }
}

static void skip_block(Reader *reader, GStrv match)
{
    g_free(take_block(reader, "</style>$|^end\\s*(?:legend|header|footer)$"));
}

static void refuse_macro(Reader *reader, GStrv match)
{
    const char *line = match[0];
    leave_out(reader, line, _("the preprocessor is not run, and no other file is read"));
    if (et_matches("^!(?:unquoted\\s+)?(?:procedure|function|definelong)\\b(?!.*!return)", line))
        g_free(take_block(reader, "^!end\\s*(?:procedure|function|definelong)"));
}

static void refuse_kind(Reader *reader, GStrv match)
{
    et_report(reader->sketch.problems, ET_ERROR, reader->sketch.line,
              _("this is not a state diagram: “%s” belongs to another kind"), match[1]);
}

static void read_mark(Reader *reader, GStrv match)
{
    const char *key = match[1], *alias = match[2];
    g_autofree char *value = unescaped(reader, match[3]);
    EtHandle state = et_sketch_state(&reader->sketch, alias, false);
    EtHandle variable = et_document_find(reader->sketch.document, ET_KIND_VARIABLE, value);
    EtState *record = et_sketch_edit(&reader->sketch, state);
    if (g_str_equal(key, "id"))
        et_text_set(&record->id, value);
    else if (g_str_equal(key, "type"))
        et_sketch_set_type(&reader->sketch, state, value);
    else if (g_str_equal(key, "says"))
        et_sketch_add_stroke(&reader->sketch, state, ET_NONE, value);
    else if (variable)
        et_document_set_owner(reader->sketch.document, variable, state);
    if (g_strcmp0(record->id, record->name) == 0)
        et_text_set(&record->name, NULL);
}

/* The first that matches is used. One without a function only affects the looks. */
static const struct {
    const char *pattern;
    void (*read)(Reader *reader, GStrv match);
} statements[] = {
    {"^(?:'|%%) " ET_UML_MARK "(id|type|says|owns) (\\S+) (.*)$", read_mark},
    {"^(?:$|'|%%|#)"},
    {"^" END "\\s*([ox]?(?=[-.])" SHAFT ">[ox]?(?=\\s)|(?=[-.])" SHAFT ">|<" SHAFT ")\\s*" END
     "\\s*(?::(.*)|;)?$",
     read_arrow},
    {"^(?:\\}|end\\s*state);?$", read_closing},
    {"^(?:--+|\\|\\|+)$", read_separator},
    {"^state\\s+(" NAME ")(?:\\s+as\\s+(" NAME "))?" CLASS "((?:\\s*(?:<<.*?>>|\\[\\[.*?\\]\\]|"
     "#(?:[^\\s{:]|:(?=[$w#]))*))*)\\s*(?::(.*)|(\\{\\s*\\}?|begin))?;?$",
     read_state},
    {"^note\\s+(?:(\"[^\"]+\")\\s+)?as\\s+(\\S+)(?:\\s*#\\S+)?()$", read_floating_note},
    {"^note\\s*(?:left|right|top|bottom)?\\s*(?:(?:on|of)\\s+link|of\\s+(" NAME
     "|\\[\\*\\]))?\\s*(?:#[$w]+)?\\s*(:.*)?$",
     read_note},
    {"^(?:title(?:\\s+|$)|accTitle\\s*:|accDescr\\s*:)(.*)$", read_title},
    {"^(?:skinparam\\b|accDescr\\s*\\{)", skip_braces},
    {"^(?:<style>(?!.*</"
     "style>)|(?:(?:left|right|center)\\s+)?(?:header|footer)$|legend(?:\\s+(?:top|bottom|left|"
     "right|center))*$)",
     skip_block},
    {"^(?:!(?:theme|pragma)\\b|<style>|(?:left to right|top to bottom) direction|allow_?mixing|"
     "(?:hide|show|scale|skin|direction|classDef|style|click|caption|header|footer|legend|"
     "mainframe)\\s+[^\\s:]|"
     "class\\s+[^{]*[^\\s{]\\s+[$w-]+;?$)"},
    {"^!(?s:.*)", refuse_macro},
    {"^(participant|actor|class|interface|usecase|component|package|activate|autonumber|entity|"
     "database|"
     "object)(?:\\s+[^\\s:]|$(?<=autonumber))",
     refuse_kind},
    {"^(:)[^:]*;$", refuse_kind},
    {"^(" NAME ")" CLASS "\\s*;?$", read_lone_name},
    {"^(" NAME ")" CLASS "\\s*:(.*)$", read_description},
};

static void read_statement(Reader *reader, const char *line)
{
    g_auto(GStrv) link = et_match("^(" NAME ")\\s*[-.][-.a-z]*>?\\s*(" NAME ")$", line);
    if (link && (g_hash_table_contains(reader->notes, link[1]) ||
                 g_hash_table_contains(reader->notes, link[2])))
        return;
    /* A state may be called Title or Note. */
    g_auto(GStrv) described = et_match("^(title|note)\\s*:(.*)$", line);
    if (described && g_hash_table_contains(reader->sketch.by_alias, described[1])) {
        read_description(reader, described);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(statements); i++) {
        g_auto(GStrv) match = et_match(statements[i].pattern, line);
        if (match && statements[i].read)
            statements[i].read(reader, match);
        if (match)
            return;
    }
    leave_out(reader, line, _("it is not understood"));
}

/* A line may hold a whole parent in braces, or in Mermaid, statements with semicolons between. */
static void read_line(Reader *reader, const char *line)
{
    g_autofree char *opened =
        et_replace("^(state\\s[^:{]*\\{)\\s*([^{}\\s][^{}]*)\\}$", line, "\\1\n\\2\n}");
    g_autofree char *parted =
        reader->dialect == ET_MERMAID && !g_str_has_prefix(line, "%%")
            ? et_replace("[#&][$w]+;(*SKIP)(*FAIL)|(?m);\\h*(?=$|[^;:]*-->)", opened, "\n")
            : g_strdup(opened);
    g_auto(GStrv) parts = g_strsplit(parted, "\n", -1);
    for (int i = 0; parts[i]; i++)
        read_statement(reader, g_strstrip(parts[i]));
}

/* Blanks PlantUML's block comments, keeping their line ends. */
static void drop_block_comments(char *text)
{
    for (char *at = text; *at;) {
        char *first = at + strspn(at, " \t");
        char *end = first + strcspn(first, "\n");
        char *open = *first == '\'' ? NULL : g_strstr_len(first, end - first, "/'");
        char *close = open ? strstr(open + 2, "'/") : NULL;
        if (open && !close)
            return;
        if (!open || (open != first && close > end)) {
            at = end + (*end != '\0');
            continue;
        }
        for (at = open; at < close + 2; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
}

/* The statement that starts on the current line, without a comment after it. */
static char *take_statement(Reader *reader)
{
    GString *line = g_string_new(g_strstrip(reader->lines[reader->at]));
    while (reader->dialect == ET_PLANTUML && g_str_has_suffix(line->str, "\\") &&
           !g_str_has_suffix(line->str, "\\\\") && reader->lines[reader->at + 1]) {
        g_string_truncate(line, line->len - 1);
        g_string_append(line, g_strchomp(reader->lines[++reader->at]));
    }
    if (reader->lines[reader->at + 1] &&
        g_str_equal(g_strstrip(reader->lines[reader->at + 1]), "{") &&
        !et_matches("^(?:'|%%)", line->str))
        g_string_append_printf(line, " %s", reader->lines[++reader->at]);
    const char *comment = reader->dialect == ET_MERMAID ? strstr(line->str, "%%") : NULL;
    if (comment && comment > line->str)
        g_string_truncate(line, (gsize)(comment - line->str));
    return g_strchomp(g_string_free(line, FALSE));
}

static int find_line(char **lines, int from, const char *pattern)
{
    for (int at = from; lines[at]; at++)
        if (et_matches(pattern, lines[at]))
            return at;
    return -1;
}

/* The declarations and settings that Étape puts in comments, or NULL. */
static EtDocument *read_header(char **lines, int from, EtDiagnostics *problems)
{
    g_autoptr(GString) json = g_string_new(NULL);
    int at = find_line(lines, from, "^\\h*(?:'|%%) " ET_UML_MARK "\\| |^\\h*(?:@end|```)");
    for (int blank = 0; blank < at; blank++)
        g_string_append_c(json, '\n');
    for (; at >= 0 && lines[at] && strstr(lines[at], ET_UML_MARK "| "); at++)
        g_string_append_printf(json, "%s\n", strchr(lines[at], '|') + 1);
    EtDocument *base = et_text_is_blank(json->str) ? NULL : et_native_read(json->str, problems);
    if (base)
        et_document_remove(base, et_document_all(base, ET_KIND_STATE));
    return base;
}

/* The first line of the diagram's body, or -1 after refusing the text. */
static int find_body(char **lines, EtDialect dialect, EtDiagnostics *problems)
{
    int at = find_line(lines, 0, dialect == ET_MERMAID ? "^\\h*stateDiagram" : "^\\h*@startuml");
    int other = find_line(
        lines, 0,
        dialect == ET_MERMAID
            ? "^\\h*(?:[a-z]+Diagram|flowchart|graph|gantt|pie|journey|mindmap|gitGraph)\\b"
            : "^\\h*@start");
    if (at >= 0 || other < 0)
        return at + 1;
    et_report(problems, ET_ERROR, other + 1,
              _("this is not a state diagram: “%s” belongs to another kind"),
              g_strstrip(lines[other]));
    return -1;
}

static void read_body(Reader *reader)
{
    EtSketch *sketch = &reader->sketch;
    for (; reader->lines[reader->at] && !et_sketch_has_failed(sketch); reader->at++) {
        sketch->line = reader->at + 1;
        g_autofree char *line = take_statement(reader);
        if (et_matches("^(?:@end|```|~~~|</pre>|</div>)", line))
            break;
        if (strlen(line) > LONGEST_LINE)
            et_report(sketch->problems, ET_ERROR, sketch->line,
                      _("this line is over %d bytes long"), LONGEST_LINE);
        else if (g_str_has_prefix(line, "%%{") && !strstr(line, "}%%"))
            g_free(take_block(reader, "\\}%%"));
        else
            read_line(reader, line);
    }
    if (sketch->open.n > 1 && !et_sketch_has_failed(sketch)) {
        sketch->line = et_sketch_edit(sketch, et_sketch_scope(sketch))->record.line;
        et_sketch_warn(sketch, _("the brace of “%s” is never closed"),
                       et_sketch_edit(sketch, et_sketch_scope(sketch))->id);
    }
    sketch->line = 1 + find_line(reader->lines, reader->at, "^\\h*(?:@startuml|stateDiagram)");
    if (sketch->line > 0)
        et_sketch_warn(sketch, _("only a file’s first diagram is read, so this one is left out"));
}

EtDocument *et_uml_read(const char *text, EtDialect dialect, EtDiagnostics *problems)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_autofree char *copy = et_replace("\\x{A0}", composed, " ");
    if (dialect == ET_PLANTUML)
        drop_block_comments(copy);
    g_auto(GStrv) lines = g_strsplit(copy, "\n", -1);
    int body = find_body(lines, dialect, problems);
    g_autoptr(EtDiagnostics) own = et_diagnostics_new();
    EtDocument *base = body < 0 ? NULL : read_header(lines, body, own);
    if (body < 0 || et_diagnostics_first_error(own))
        return et_import_finish(base, g_steal_pointer(&own), problems);

    g_autoptr(GHashTable) notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {et_sketch_new(base), dialect, lines, body, notes};
    g_auto(GStrv) named = body > 0 ? et_match("^\\h*@startuml\\h+(\\S.*)", lines[body - 1]) : NULL;
    if (named && !base)
        et_sketch_edit(&reader.sketch, ET_ROOT)->name = g_strdup(named[1]);
    read_body(&reader);
    /* Arrows alone are a sequence diagram to PlantUML. */
    if (dialect == ET_PLANTUML && !et_sketch_has_failed(&reader.sketch) &&
        !et_matches("(?m)\\[\\*\\]|\\[H\\*?\\]|^\\h*state\\h|^\\h*hide empty description", copy))
        et_report(reader.sketch.problems, ET_ERROR, body,
                  _("this is not a state diagram: it has neither [*] nor the word “state”"));
    return et_sketch_finish(&reader.sketch, problems);
}
