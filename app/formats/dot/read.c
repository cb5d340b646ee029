/* DOT has no states or starts, only habits of drawing them. These are the usual ones. */

#include "formats/dot/dot.h"

#include "base/arrays.h"
#include "base/text.h"
#include "formats/common/patterns.h"
#include "formats/prose/text-diagram.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define EMPTY_WORD "(?-i)^(?:|ε|ϵ|λ|eps|epsilon|lambda|<eps>|\\$?\\\\(?:var)?epsilon\\$?)$"
#define BETWEEN_WORDS " \t\n\"<>[]=;,{}-/\\"
#define STATE_CODE "(?m)^\\W*(?:entry|enter|exit|do)\\s*[/:]"
#define PROBABILITY "(?s)^(.+):\\s*((?:0|1|[01]?\\.\\d+|\\d(?:\\.\\d+)?e-\\d+))$"

enum {
    WEIGHT_OF_ONE = 10000
};

typedef enum {
    KIND_AUTOMATON,
    KIND_TRANSDUCER, /* a Mealy or Moore machine, or a process of chance */
    KIND_SKETCH,
} Kind;

typedef struct {
    const char *text;
    const EtDotGraph *graph;
    EtSketch sketch;
    bool is_own, has_probabilities, has_edge_outputs;
    GHashTable *first_lines; /* of each word of the text */
} Reader;

static const EtDotNode *node_at(const Reader *reader, int index)
{
    return &g_array_index(reader->graph->nodes, EtDotNode, index);
}

/* Graphviz keeps no lines, so a thing is placed where its first word first stands. */
static void index_lines(Reader *reader)
{
    int line = 1;
    for (const char *at = reader->text; *at;) {
        gsize length = strcspn(at, BETWEEN_WORDS);
        g_autofree char *word = g_strndup(at, length);
        if (length > 0 && !g_hash_table_contains(reader->first_lines, word))
            g_hash_table_insert(reader->first_lines, g_steal_pointer(&word), GINT_TO_POINTER(line));
        line += *at == '\n';
        at += MAX(length, 1);
    }
}

static void go_to(Reader *reader, const char *text)
{
    text += strspn(text, BETWEEN_WORDS);
    g_autofree char *word = g_strndup(text, strcspn(text, BETWEEN_WORDS));
    reader->sketch.line = GPOINTER_TO_INT(g_hash_table_lookup(reader->first_lines, word));
}

static bool is_accepting(const EtDotNode *node)
{
    return g_str_has_prefix(node->shape, "double") ||
           g_ascii_strtoll(node->peripheries, NULL, 10) > 1;
}

/* Whether a node is only the tail of a start arrow. */
static bool is_tail(const EtDotNode *node)
{
    bool is_unseen = strstr(node->style, "invis") || g_str_has_prefix(node->name, "__start") ||
                     et_matches("^(?:point|none|plain|plaintext)$", node->shape) ||
                     et_text_is_blank(node->name);
    return node->n_in == 0 && !node->has_labelled_exit && is_unseen &&
           (node->n_out > 0 || !g_str_has_prefix(node->shape, "plain"));
}

/* The two fields of a record such as `{ A | beep }`, or NULL. */
static GStrv record_fields(const EtDotNode *node)
{
    g_auto(GStrv) match =
        g_str_has_suffix(node->shape, "record")
            ? et_match("(?s)^\\s*\\{?((?:[^|\\\\{}]|\\\\.)*)\\|((?:[^\\\\{}]|\\\\.)*)\\}?\\s*$",
                       node->label)
            : NULL;
    GStrv fields = match ? g_new0(char *, 3) : NULL;
    for (int i = 0; match && i < 2; i++)
        fields[i] = et_dot_unescape(match[i + 1]);
    return fields;
}

static Kind classify(Reader *reader)
{
    bool accepts = false, has_records = false, is_prose = false, has_code = false,
         has_stack = false;
    int labelled = 0, with_output = 0, with_probability = 0;
    ET_EACH_IN (const EtDotNode, node, reader->graph->nodes) {
        g_auto(GStrv) fields = record_fields(node);
        accepts |= is_accepting(node);
        has_records |= fields != NULL;
        has_code |= et_matches(STATE_CODE, fields ? fields[1] : node->label);
    }
    ET_EACH_IN (const EtDotEdge, edge, reader->graph->edges) {
        if (is_tail(node_at(reader, edge->from)))
            continue;
        labelled++;
        with_output +=
            et_matches("(?s)^.+/", edge->label) || (edge->is_html && strchr(edge->label, '\n'));
        with_probability += et_matches(PROBABILITY, edge->label);
        is_prose |= !et_matches("^\\S(?:\\s*[,\\n]\\s*\\S)*$", edge->label) &&
                    !et_matches("^(?:eps|epsilon|lambda)$", edge->label);
        has_code |=
            et_matches("(?:^|\\s)\\[(?!.-.\\])[^\\]]+\\]\\s*(?:/|$)|^after\\W*\\d", edge->label);
        has_stack |= et_matches("/\\s*(?:push|pop)\\(", edge->label);
    }
    if (reader->is_own) {
        reader->has_edge_outputs = true;
        return g_str_equal(reader->graph->own_kind, "automaton") ? KIND_AUTOMATON : KIND_TRANSDUCER;
    }
    if (accepts && has_stack)
        et_report(reader->sketch.problems, ET_ERROR, 0,
                  _("this graph is a pushdown automaton (PDA), and not a finite one"));
    reader->has_probabilities = labelled > 0 && with_probability == labelled;
    reader->has_edge_outputs = labelled > 0 && with_output == labelled;
    if (has_code)
        return KIND_SKETCH;
    if (reader->has_edge_outputs || (!accepts && (has_records || reader->has_probabilities)))
        return KIND_TRANSDUCER;
    return accepts || !is_prose ? KIND_AUTOMATON : KIND_SKETCH;
}

static EtHandle state_of(Reader *reader, int index)
{
    return et_sketch_state(&reader->sketch, node_at(reader, index)->name, false);
}

static void read_node(Reader *reader, int index, Kind kind)
{
    const EtDotNode *node = node_at(reader, index);
    go_to(reader, node->name);
    EtState *state = et_sketch_edit(&reader->sketch, state_of(reader, index));
    g_auto(GStrv) fields = record_fields(node);
    const char *title = fields ? fields[0] : node->label;
    if (!g_str_equal(title, state->id))
        et_text_set(&state->name, title);
    if (et_text_is_blank(state->id))
        et_text_set(&state->id, et_import_id(reader->sketch.ids, "q"));
    if (fields && kind == KIND_TRANSDUCER && *fields[1])
        state->code[ET_ON_ENTRY] = et_output_code(fields[1]);
    else if (fields && kind == KIND_SKETCH)
        et_sketch_add_stroke(&reader->sketch, state->record.handle, ET_NONE, fields[1]);
    else if (fields)
        et_text_set(&state->note, fields[1]);
    if (state->note)
        ((EtMachine *)et_document_edit(reader->sketch.document, ET_ROOT))->show_notes = true;
    if (kind == KIND_SKETCH && is_accepting(node) && node->n_out == 0)
        state->type = ET_STATE_FINAL;
    state->accepting = kind == KIND_AUTOMATON && is_accepting(node);
    if (kind == KIND_TRANSDUCER && is_accepting(node))
        et_sketch_warn(&reader->sketch,
                       _("a machine with outputs accepts nothing, so “%s” is a plain state"),
                       state->id);
    if (kind == KIND_SKETCH && g_str_equal(node->shape, "diamond"))
        state->type = ET_STATE_CHOICE;
}

/* Splits at the separators that are outside brackets. A separator alone is itself the symbol. */
static GStrv split_list(const char *text, const char *separators)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    int depth = 0;
    bool has_brackets = et_matches("[$w]\\(.*\\)", text);
    for (const char *at = text, *start = text;; at++) {
        depth += has_brackets ? (*at == '(') - (*at == ')') : 0;
        if (*at && (depth > 0 || !strchr(separators, *at)))
            continue;
        g_autofree char *item = g_strstrip(g_strndup(start, (gsize)(at - start)));
        if (*at && !*item && *at != '\n')
            continue;
        if (*item || start == text)
            g_strv_builder_add(items, item);
        if (!*at)
            return g_strv_builder_end(items);
        start = at + 1;
    }
}

static EtTransition *add_arrow(Reader *reader, const EtDotEdge *edge)
{
    EtTransition *arrow = et_document_add_transition(
        reader->sketch.document, state_of(reader, edge->from), state_of(reader, edge->to), NULL);
    arrow->record.line = reader->sketch.line;
    return arrow;
}

static void add_symbols(Reader *reader, GStrvBuilder *symbols, const char *item)
{
    g_auto(GStrv) range = et_match("(?-i)^\\[?([0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z])\\]?$", item);
    const char *ends = range ? range[1] : NULL;
    if (ends && ends[0] < ends[2]) {
        for (char symbol[] = {ends[0], 0}; *symbol <= ends[2]; ++*symbol)
            g_strv_builder_add(symbols, symbol);
        return;
    }
    if (et_matches("\\S[\\s/]|^\\[.+\\]$", item))
        et_sketch_warn(&reader->sketch, _("“%s” is read as one symbol"), item);
    g_strv_builder_add(symbols, item);
}

static void read_symbols(Reader *reader, const EtDotEdge *edge)
{
    g_auto(GStrv) items = split_list(edge->label, ",|\n");
    g_autoptr(GStrvBuilder) symbols = g_strv_builder_new();
    for (int i = 0; items[i]; i++) {
        if (et_matches(EMPTY_WORD, items[i]))
            add_arrow(reader, edge);
        else
            add_symbols(reader, symbols, items[i]);
    }
    g_auto(GStrv) on = g_strv_builder_end(symbols);
    if (*on)
        add_arrow(reader, edge)->on = g_steal_pointer(&on);
}

static void read_reaction(Reader *reader, const EtDotEdge *edge, const char *text)
{
    EtTransition *arrow = add_arrow(reader, edge);
    g_auto(GStrv) chance = reader->has_probabilities ? et_match(PROBABILITY, text) : NULL;
    g_autofree char *inputs = g_strdup(chance ? chance[1] : text);
    bool is_stacked = edge->is_html && strchr(inputs, '\n') && !et_matches("^[^\\n]+/", inputs);
    char *divide =
        reader->has_edge_outputs && *inputs ? strchr(inputs + 1, is_stacked ? '\n' : '/') : NULL;
    if (divide) {
        *divide = '\0';
        arrow->code =
            et_matches(EMPTY_WORD, g_strstrip(divide + 1)) ? NULL : et_output_code(divide + 1);
    }
    if (!et_matches(EMPTY_WORD, g_strstrip(inputs)))
        arrow->on = split_list(inputs, is_stacked ? "|" : ",\n");
    /* A pushdown automaton's `a, Z/AZ` and a weighted one's `a:x/0.5` look the same as these. */
    if (divide && !is_stacked && arrow->on && (arrow->on[1] || et_matches("^[^(]+:", inputs)))
        et_sketch_warn(&reader->sketch, _("“%s” is read as inputs, then a slash and an output"),
                       text);
    if (chance)
        arrow->weight =
            (int)CLAMP(round(g_ascii_strtod(chance[2], NULL) * WEIGHT_OF_ONE), 1, WEIGHT_OF_ONE);
}

/* One edge may list several reactions, a line each or with commas between. */
static void read_reactions(Reader *reader, const EtDotEdge *edge)
{
    g_auto(GStrv) parts = split_list(edge->label, ",\n");
    bool each_has_output = reader->has_edge_outputs;
    for (int i = 0; parts[i]; i++)
        each_has_output &= et_matches("^.+/", parts[i]);
    for (int i = 0; each_has_output && parts[i]; i++)
        read_reaction(reader, edge, parts[i]);
    if (!each_has_output)
        read_reaction(reader, edge, edge->label);
}

/* A learned machine may answer one input in several ways. */
static void share_rivals(Reader *reader)
{
    EtDocument *document = reader->sketch.document;
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        EtTransition *arrow = et_document_edit(document, handle);
        for (int i = 0; arrow->on && arrow->on[i]; i++) {
            g_autofree char *key = g_strdup_printf("%d %s", arrow->record.owner, arrow->on[i]);
            EtTransition *first = g_hash_table_lookup(firsts, key);
            if (!first) {
                g_hash_table_insert(firsts, g_steal_pointer(&key), arrow);
                continue;
            }
            reader->sketch.line = arrow->record.line;
            if (first->weight == ET_UNSET)
                et_sketch_warn(&reader->sketch,
                               _("“%s” has several arrows on “%s”, which got equal weights"),
                               et_document_state(document, arrow->record.owner)->id, arrow->on[i]);
            first->weight = arrow->weight = 1;
        }
    }
}

static void read_graph(Reader *reader)
{
    EtSketch *sketch = &reader->sketch;
    Kind kind = classify(reader);
    if (kind == KIND_AUTOMATON)
        ((EtMachine *)et_sketch_edit(sketch, ET_ROOT))->kind = ET_AUTOMATON;
    /* Those two kinds have no labels left for the sketch to interpret. */
    sketch->is_own = kind != KIND_SKETCH;
    if (kind == KIND_TRANSDUCER)
        et_declare_output(sketch->document);
    for (guint i = 0; i < reader->graph->nodes->len && !et_sketch_has_failed(sketch); i++)
        if (!is_tail(node_at(reader, (int)i)))
            read_node(reader, (int)i, kind);
    if (et_diagnostics_first_error(sketch->problems))
        return;
    ET_EACH_IN (const EtDotEdge, edge, reader->graph->edges) {
        go_to(reader, *edge->label ? edge->label : node_at(reader, edge->from)->name);
        if (is_tail(node_at(reader, edge->from)))
            et_sketch_add_stroke(sketch, et_sketch_start(sketch, ET_ROOT),
                                 state_of(reader, edge->to), "");
        else if (kind == KIND_SKETCH)
            et_sketch_add_stroke(sketch, state_of(reader, edge->from), state_of(reader, edge->to),
                                 edge->label);
        else if (reader->is_own)
            et_document_set_label(sketch->document, add_arrow(reader, edge)->record.handle,
                                  edge->label);
        else
            (kind == KIND_AUTOMATON ? read_symbols : read_reactions)(reader, edge);
    }
    sketch->line = 0;
    if (reader->has_probabilities && kind == KIND_TRANSDUCER)
        et_sketch_warn(sketch, _("the probabilities became weights, out of %d"), WEIGHT_OF_ONE);
    else if (kind == KIND_TRANSDUCER && !reader->is_own)
        share_rivals(reader);
}

static EtDocument *read_dot(const char *given, EtReadOptions options, EtDiagnostics *problems)
{
    g_autofree char *text = g_utf8_normalize(given, -1, G_NORMALIZE_NFC);
    g_autoptr(EtDotGraph) graph = et_dot_parse(text, problems);
    if (!graph)
        return NULL;
    if (!graph->is_directed)
        return et_fail(problems, 0, _("this graph has no directions; a machine is a digraph"));
    g_autoptr(GHashTable) first_lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {text, graph, et_sketch_new(NULL), *graph->own_kind != '\0',
                     .first_lines = first_lines};
    index_lines(&reader);
    if (reader.is_own)
        et_text_set(&et_sketch_edit(&reader.sketch, ET_ROOT)->name, graph->name);
    if (graph->has_clusters)
        et_sketch_warn(&reader.sketch,
                       _("clusters are left out, and their nodes are all at one level"));
    if (graph->has_more_graphs)
        et_sketch_warn(&reader.sketch, _("only a file’s first graph is read"));
    read_graph(&reader);
    return et_sketch_finish(&reader.sketch, problems);
}

static bool recognise_dot(const char *text)
{
    return et_matches("(?s)^(?:\\s++|//[^\\n]*+|#[^\\n]*+|/\\*.*?\\*/"
                      ")*+(?:strict\\s+)?(?:digraph\\b|graph\\b[^\\n;]*\\s*\\{)",
                      text);
}

const EtFormat et_dot_format = {
    "dot", N_("Graphviz (DOT)"), ".dot", recognise_dot, read_dot, et_dot_write, {".gv"},
};
