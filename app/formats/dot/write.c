/* An automaton, a Mealy or a Moore machine is written so that it reads back. Any other statechart
 * is a picture, with clusters for parents. */

#include "formats/dot/dot.h"

#include "base/text.h"
#include "formats/common/export.h"
#include "formats/common/import.h"
#include "formats/common/patterns.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    const EtDocument *document;
    GString *out;
    GHashTable *taken;
    const char **names; /* by handle, quoted */
    bool reads_back;
} Writer;

static void append_escaped(GString *out, const char *text, const char *signs)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            g_string_append(out, "\\n");
        else if (*at == '&' && (g_ascii_isalpha(at[1]) || at[1] == '#'))
            g_string_append(out, "&amp;");
        else if ((guchar)*at < ' ')
            g_string_append_printf(out, "&#%d;", *at);
        else
            g_string_append_printf(out, strchr(signs, *at) ? "\\%c" : "%c", *at);
    }
}

static void append_label(GString *out, const char *text)
{
    g_string_append(out, "label=\"");
    append_escaped(out, text, "\\\"");
    g_string_append_c(out, '"');
}

/* A name has no escapes of its own, so one that would need them is replaced. */
static void choose_names(Writer *writer)
{
    ET_EACH (handle, et_document_all(writer->document, ET_KIND_STATE)) {
        const char *id = et_document_state(writer->document, handle)->id;
        bool is_usable =
            !et_text_is_blank(id) && !et_matches("[\\\\\"\\x00-\\x1f]|^__start|^%", id);
        writer->names[handle] = et_import_id(writer->taken, is_usable ? id : "state");
    }
}

static char *describe(const EtState *state)
{
    GString *text =
        g_string_new(et_state_is_history(state) ? (state->type == ET_STATE_HISTORY ? "H" : "H*")
                                                : et_state_title(state));
    for (EtMoment moment = 0; moment < ET_ON_INITIAL; moment++)
        if (!et_text_is_blank(state->code[moment]))
            g_string_append_printf(text, "\n%s / %s", et_moment_names[moment], state->code[moment]);
    return g_string_free(text, FALSE);
}

static void write_node(Writer *writer, const EtState *state)
{
    g_autofree char *output = writer->reads_back ? et_output_of(state->code[ET_ON_ENTRY]) : NULL;
    g_autofree char *text = describe(state);
    g_string_append_printf(writer->out, "\"%s\" [", writer->names[state->record.handle]);
    if (output) {
        g_string_append(writer->out, "shape=Mrecord, label=\"{");
        append_escaped(writer->out, et_state_title(state), "\\\"{}|<>");
        g_string_append_c(writer->out, '|');
        append_escaped(writer->out, output, "\\\"{}|<>");
        g_string_append(writer->out, "}\"");
    } else {
        append_label(writer->out, text);
    }
    g_string_append(writer->out, state->accepting                 ? ", shape=doublecircle"
                                 : state->type == ET_STATE_FINAL  ? ", peripheries=2"
                                 : state->type == ET_STATE_CHOICE ? ", shape=diamond, style=solid"
                                 : et_state_is_history(state)     ? ", shape=circle"
                                                                  : "");
    g_string_append(writer->out, "];\n");
}

/* A parent has an unseen node, for arrows to aim at and be cut off at its border. */
static void write_edge(Writer *writer, const char *from, EtHandle source, EtHandle target,
                       const char *label)
{
    g_string_append_printf(writer->out, "  \"%s\" -> \"%s\" [", from, writer->names[target]);
    append_label(writer->out, label);
    if (source && et_has_children(writer->document, source) &&
        !et_document_is_within(writer->document, target, source))
        g_string_append_printf(writer->out, ", ltail=cluster_%d", source);
    if (et_has_children(writer->document, target) &&
        !et_document_is_within(writer->document, source, target))
        g_string_append_printf(writer->out, ", lhead=cluster_%d", target);
    g_string_append(writer->out, "];\n");
}

static void write_inside(Writer *writer, EtHandle parent, int depth)
{
    bool is_parallel = et_document_state(writer->document, parent)->type == ET_STATE_PARALLEL;
    if (!is_parallel)
        g_string_append_printf(writer->out, "%*s__start%d [%s];\n", 2 * depth, "", parent - ET_ROOT,
                               writer->reads_back ? "label=\"\", shape=none, width=0"
                                                  : "shape=point, width=0.12");
    ET_EACH (handle, et_children(writer->document, parent)) {
        const EtState *state = et_document_state(writer->document, handle);
        g_string_append_printf(writer->out, "%*s", 2 * depth, "");
        if (!et_has_children(writer->document, handle)) {
            write_node(writer, state);
            continue;
        }
        g_autofree char *text = describe(state);
        g_string_append_printf(writer->out, "subgraph cluster_%d {\n%*s", handle, 2 * depth + 2,
                               "");
        append_label(writer->out, text);
        g_string_append_printf(writer->out, "; style=%s; \"%s\" [shape=point, style=invis];\n",
                               is_parallel ? "dashed" : "rounded", writer->names[handle]);
        write_inside(writer, handle, depth + 1);
        g_string_append_printf(writer->out, "%*s}\n", 2 * depth, "");
    }
}

static void write_edges(Writer *writer, EtHandle handle)
{
    const EtState *state = et_document_state(writer->document, handle);
    EtInts starts = et_first_states(writer->document, handle);
    g_autofree char *tail = g_strdup_printf("__start%d", handle - ET_ROOT);
    for (int i = 0; state->type != ET_STATE_PARALLEL && i < starts.n; i++)
        write_edge(writer, tail, ET_NONE, starts.at[i], "");
    ET_EACH (arrow, et_document_owned(writer->document, handle, ET_KIND_TRANSITION)) {
        EtInts targets = et_document_transition(writer->document, arrow)->to.states;
        g_autofree char *label = et_drawn_label(writer->document, arrow);
        for (int i = 0; i < MAX(targets.n, 1); i++)
            write_edge(writer, writer->names[handle], handle,
                       targets.n > 0 ? targets.at[i] : handle, label);
    }
}

GBytes *et_dot_write(const EtDocument *document, EtDiagnostics *problems)
{
    EtLosses lost = (ET_LOSS_ALL_BUT_FLAT & ~(ET_LOSS_TESTS | ET_LOSS_NOTES)) |
                    (et_is_transducer(document) ? 0 : ET_LOSS_OUTPUTS);
    bool reads_back = !et_find_losses(document, lost);
    ET_EACH (arrow, et_document_all(document, ET_KIND_TRANSITION))
        reads_back &= et_document_transition(document, arrow)->to.states.n > 0;
    et_report_losses(document, "DOT",
                     ET_LOSS_PLACES | ET_LOSS_TESTS | ET_LOSS_NOTES | ET_LOSS_DRAFT |
                         ET_LOSS_CHANCE | ET_LOSS_STACKS,
                     problems);
    if (!reads_back)
        et_warn_of_change(problems, 0,
                          _("DOT holds only flat machines with outputs at the most, so this is a "
                            "picture that will not read back the same"));

    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree const char **names = g_new0(const char *, (gsize)et_document_handle_limit(document));
    Writer writer = {document, g_string_new(NULL), taken, names, reads_back};
    const char *given = et_document_machine(document)->state.name;
    g_autofree char *name = et_replace("[\\\\\"\\x00-\\x1f]", given ? given : "", "_");
    choose_names(&writer);
    g_string_printf(writer.out, "digraph \"%s\" {\n  rankdir=LR;\n", name);
    if (reads_back)
        g_string_append_printf(writer.out, "  etape_kind=%s;\n  node [shape=circle];\n",
                               et_traits(document)->reads_words ? "automaton" : "transducer");
    else /* Without newrank, dot often crashes on labelled edges among clusters. */
        g_string_append(writer.out,
                        "  compound=true;\n  newrank=true;\n  node [shape=box, style=rounded];\n");
    write_inside(&writer, ET_ROOT, 1);
    write_edges(&writer, ET_ROOT);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        write_edges(&writer, handle);
    return g_string_free_to_bytes(g_string_append(writer.out, "}\n"));
}
