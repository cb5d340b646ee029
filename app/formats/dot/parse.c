/* Graphviz parses DOT, in a child process. It is gvpr that does, since dot itself opens any file
 * that an attribute names. */

#include "formats/dot/dot.h"

#include "formats/common/patterns.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <string.h>

#define FIELD "\x1f"
#define RECORD "\x1e"

/* It prints records of fields: G for the graph, then N for each node, then E for each edge. */
static const char program[] =
    "BEGIN { graph_t part; int clusters; int number[node_t]; int count; string text;"
    "  string get(obj_t o, string key) { if (hasAttr(o, key)) return aget(o, key); return \"\"; }"
    "  void field(string value) { printf(\"" FIELD "%s\", value); }"
    "  void whole(int value) { printf(\"" FIELD "%d\", value); } }"
    "BEG_G { for (part = fstsubg($G); part; part = nxtsubg(part))"
    "    if (part.name == \"cluster*\") clusters = 1;"
    "  printf(\"" RECORD "G\"); field($G.name); whole(isDirect($G)); whole(clusters);"
    "  field(get($G, \"etape_kind\")); }"
    "N { number[$] = count++; printf(\"" RECORD "N\"); field($.name);"
    "  whole(ishtml(get($, \"label\"))); field(get($, \"label\")); field(get($, \"shape\"));"
    "  field(get($, \"style\")); field(get($, \"peripheries\")); field(\"\"); }"
    "BEG_G { }"
    "E { printf(\"" RECORD "E\"); whole(number[$.tail]); whole(number[$.head]);"
    "  whole(ishtml(get($, \"label\"))); field(get($, \"label\")); text = get($, \"xlabel\");"
    "  if (text == \"\") text = get($, \"taillabel\");"
    "  if (text == \"\") text = get($, \"headlabel\");"
    "  field(text); field(get($, \"style\")); field(get($, \"dir\")); }";

enum {
    N_FIELDS = 8
};

static gboolean decode_sign(const GMatchInfo *match, GString *out, gpointer data)
{
    static const char *const names[][2] = {
        {"&amp;", "&"},  {"&lt;", "<"},      {"&gt;", ">"},     {"&quot;", "\""}, {"&apos;", "'"},
        {"&nbsp;", " "}, {"&epsilon;", "ε"}, {"&lambda;", "λ"}, {"&empty;", "∅"}, {"&Sigma;", "Σ"}};
    g_autofree char *sign = g_match_info_fetch(match, 0);
    const char *meaning = sign + (*sign == '\\');
    bool is_hex = sign[1] == '#' && g_ascii_tolower(sign[2]) == 'x';
    gunichar code = *sign == '&' && sign[1] == '#'
                        ? (gunichar)g_ascii_strtoull(sign + 2 + is_hex, NULL, is_hex ? 16 : 10)
                        : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        meaning = g_str_equal(sign, names[i][0]) ? names[i][1] : meaning;
    if (code && g_unichar_validate(code))
        g_string_append_unichar(out, code);
    else
        g_string_append(out, *sign == '\\' && strchr("nlr", sign[1]) ? "\n" : meaning);
    return FALSE;
}

char *et_dot_unescape(const char *label)
{
    return et_replace_with("\\\\.|&#?[a-z0-9]{1,8};", label, decode_sign);
}

static char *plain_text(const char *label, bool is_html)
{
    if (!is_html)
        return et_dot_unescape(label);
    g_autofree char *broken = et_replace("<br[^>]*>", label, "\n");
    g_autofree char *bare = et_replace("<[^>]*>", broken, "");
    return et_replace_with("&#?[a-z0-9]{1,8};", g_strstrip(bare), decode_sign);
}

static const char *keep(EtDotGraph *graph, char *text)
{
    g_ptr_array_add(graph->texts, text);
    return text;
}

static void add_node(EtDotGraph *graph, GStrv fields)
{
    bool is_record = et_matches("record$", fields[4]) && *fields[2] == '0';
    g_autoptr(GString) label = g_string_new(fields[3]);
    if (!strstr(label->str, "\\\\N"))
        g_string_replace(label, "\\N", fields[1], 0);
    EtDotNode node = {
        keep(graph, g_strdup(fields[1])),
        keep(graph, is_record ? g_strdup(label->str) : plain_text(label->str, *fields[2] != '0')),
        keep(graph, g_ascii_strdown(fields[4], -1)), keep(graph, g_ascii_strdown(fields[5], -1)),
        keep(graph, g_strdup(fields[6]))};
    g_array_append_val(graph->nodes, node);
}

static void add_way(EtDotGraph *graph, GStrv fields, bool is_backward)
{
    EtDotEdge edge = {(int)g_ascii_strtoll(fields[1 + is_backward], NULL, 10),
                      (int)g_ascii_strtoll(fields[2 - is_backward], NULL, 10), NULL,
                      *fields[3] != '0'};
    if (strstr(fields[6], "invis") || (guint)edge.from >= graph->nodes->len ||
        (guint)edge.to >= graph->nodes->len)
        return;
    edge.label = keep(graph, g_strstrip(plain_text(fields[*fields[4] ? 4 : 5], edge.is_html)));
    EtDotNode *from = &g_array_index(graph->nodes, EtDotNode, edge.from);
    from->n_out++;
    from->has_labelled_exit |= !et_matches("^(?:start|init|initial)?$", edge.label);
    g_array_index(graph->nodes, EtDotNode, edge.to).n_in++;
    g_array_append_val(graph->edges, edge);
}

static void add_edge(EtDotGraph *graph, GStrv fields)
{
    if (!et_matches("^back$", fields[7]))
        add_way(graph, fields, false);
    if (et_matches("^(?:back|both)$", fields[7]))
        add_way(graph, fields, true);
}

static EtDotGraph *read_records(const char *output)
{
    g_auto(GStrv) records = g_strsplit(output, RECORD, -1);
    EtDotGraph *graph = g_new0(EtDotGraph, 1);
    graph->nodes = g_array_new(FALSE, FALSE, sizeof(EtDotNode));
    graph->edges = g_array_new(FALSE, FALSE, sizeof(EtDotEdge));
    graph->texts = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; records[i] && !graph->has_more_graphs; i++) {
        g_auto(GStrv) fields = g_strsplit(records[i], FIELD, -1);
        guint count = g_strv_length(fields);
        if (*records[i] == 'G' && graph->name) {
            graph->has_more_graphs = true;
        } else if (*records[i] == 'G' && count == 5) {
            graph->name = *fields[1] == '%' ? "" : keep(graph, g_strdup(fields[1]));
            graph->is_directed = *fields[2] != '0';
            graph->has_clusters = *fields[3] != '0';
            graph->own_kind = keep(graph, g_strdup(fields[4]));
        } else if (count == N_FIELDS) {
            (*records[i] == 'N' ? add_node : add_edge)(graph, fields);
        }
    }
    return graph;
}

static void report_refusal(const char *messages, EtDiagnostics *problems)
{
    g_auto(GStrv) match =
        et_match("(?m)^Error: (?:\\S+: )?(.*?)(?: in line (\\d+)(.*))?$", messages);
    const char *near = match ? match[3] : "";
    et_report(problems, ET_ERROR, match ? (int)g_ascii_strtoll(match[2], NULL, 10) : 0,
              _("Graphviz cannot read this: %s%s%s"), match ? match[1] : _("it holds no graph"),
              *near ? " " : "", near);
}

static char *text_in(GBytes *bytes)
{
    gsize size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    return g_utf8_make_valid(size > 0 ? data : "", (gssize)size);
}

EtDotGraph *et_dot_parse(const char *text, EtDiagnostics *problems)
{
    /* If the child dies before reading, writing to it must not end this process too. */
    (void)signal(SIGPIPE, SIG_IGN);
    g_autoptr(GSubprocess) child =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                             G_SUBPROCESS_FLAGS_STDERR_PIPE,
                         NULL, "gvpr", program, NULL);
    if (!child)
        return et_fail(
            problems, 0,
            _("reading DOT needs Graphviz’s program gvpr; install the package graphviz"));
    g_autoptr(GBytes) input =
        g_bytes_new_take(g_strdelimit(g_strdup(text), FIELD RECORD, ' '), strlen(text));
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) errors = NULL;
    g_subprocess_communicate(child, input, NULL, &output, &errors, NULL);
    g_autofree char *records = text_in(output);
    g_autofree char *messages = text_in(errors);
    g_autoptr(EtDotGraph) graph = read_records(records);
    if (graph->name && g_subprocess_get_successful(child) && !strstr(messages, "Error"))
        return g_steal_pointer(&graph);
    report_refusal(messages, problems);
    return NULL;
}

void et_dot_graph_free(EtDotGraph *graph)
{
    g_ptr_array_unref(graph->texts);
    g_array_unref(graph->nodes);
    g_array_unref(graph->edges);
    g_free(graph);
}
