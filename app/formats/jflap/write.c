/* Writes the format of JFLAP 7, which 8 also opens. */

#include "formats/jflap/jflap.h"

#include "formats/common/export.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>

enum {
    MARGIN = 60
};

typedef struct {
    const EtDocument *document;
    EtDiagnostics *problems;
    GString *out;
    bool is_mealy, is_moore;
    GHashTable *mentioned; /* symbols */
} Writer;

static void append_element(GString *out, const char *name, const char *text)
{
    g_string_append_printf(out, "<%s>", name);
    et_append_xml(out, text);
    g_string_append_printf(out, "</%s>", name);
}

static void append_state(Writer *writer, const EtState *state, EtPoint centre, bool is_initial)
{
    g_autofree char *output = et_output_of(state->code[ET_ON_ENTRY]);
    g_string_append_printf(writer->out, "\t\t<state id=\"%d\" name=\"", state->record.handle);
    et_append_xml(writer->out, et_state_title(state));
    g_string_append_printf(writer->out, "\"><x>%d.0</x><y>%d.0</y>",
                           (int)(centre.x / ET_JFLAP_SCALE) + MARGIN,
                           (int)(centre.y / ET_JFLAP_SCALE) + MARGIN);
    if (state->note)
        append_element(writer->out, "label", state->note);
    g_string_append(writer->out, is_initial ? "<initial/>" : "");
    g_string_append(writer->out,
                    state->accepting || state->type == ET_STATE_FINAL ? "<final/>" : "");
    if (writer->is_moore)
        append_element(writer->out, "output", output);
    g_string_append(writer->out, "</state>\n");
}

static void append_transition(Writer *writer, EtHandle from, EtHandle to, const char *symbol,
                              const char *output)
{
    g_string_append_printf(writer->out, "\t\t<transition><from>%d</from><to>%d</to>", from, to);
    append_element(writer->out, "read", symbol);
    if (writer->is_mealy || writer->is_moore)
        append_element(writer->out, "transout", output);
    g_string_append(writer->out, "</transition>\n");
}

static void append_arrow(Writer *writer, const EtTransition *arrow)
{
    EtHandle from = arrow->record.owner;
    g_autofree char *output = writer->is_mealy ? et_output_of(arrow->code) : NULL;
    EtInts targets = arrow->to.states.n > 0 ? arrow->to.states : (EtInts){&from, 1};
    if (arrow->to.states.n == 0 && writer->is_moore)
        et_warn_of_change(writer->problems, arrow->record.line,
                          _("a transition without a target became a loop"));
    for (int i = 0; from && (i == 0 || (arrow->on && arrow->on[i])); i++) {
        const char *symbol =
            arrow->on && !g_str_equal(arrow->on[i], ET_EPSILON_SIGN) ? arrow->on[i] : "";
        if ((g_utf8_strlen(symbol, -1) > 1 || g_str_equal(symbol, "λ")) &&
            g_hash_table_add(writer->mentioned, (gpointer)symbol))
            et_warn_of_change(
                writer->problems, arrow->record.line,
                _("JFLAP’s symbols are single letters other than λ, so it will misread “%s”"),
                symbol);
        ET_EACH (to, targets)
            append_transition(writer, from, to, symbol, output);
    }
}

static void append_states(Writer *writer)
{
    g_autoptr(EtScene) scene = et_scene_unfolded(writer->document);
    EtRect bounds = et_scene_bounds(scene);
    EtInts starts = et_first_states(writer->document, ET_ROOT);
    ET_EACH (handle, et_document_all(writer->document, ET_KIND_STATE)) {
        EtRect box = {0};
        et_scene_box(scene, handle, &box);
        EtPoint centre = et_rect_centre(box);
        append_state(writer, et_document_state(writer->document, handle),
                     (EtPoint){centre.x - bounds.x, centre.y - bounds.y},
                     starts.n == 1 && starts.at[0] == handle);
    }
    if (starts.n < 2)
        return;
    append_state(writer, &(EtState){.id = (char[]){"start"}}, (EtPoint){0, 0}, true);
    ET_EACH (start, starts)
        append_transition(writer, ET_NONE, start, "", "");
    et_report(writer->problems, ET_WARNING, 0,
              _("JFLAP has one start, so a new state leads to each of these by λ"));
}

GBytes *et_jflap_write(const EtDocument *document, EtDiagnostics *problems)
{
    if (et_find_losses(document, ET_LOSS_NESTING))
        return et_fail(problems, 0, _("%s cannot hold %s"), "JFLAP", _("nested states"));
    g_autoptr(GHashTable) mentioned = g_hash_table_new(g_str_hash, g_str_equal);
    Writer writer = {document, problems, g_string_new(NULL), .mentioned = mentioned};
    bool has_outputs = et_is_transducer(document), on_arrows = false;
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        writer.is_moore |= has_outputs && et_document_state(document, handle)->code[ET_ON_ENTRY];
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        on_arrows |= et_document_transition(document, handle)->code != NULL;
    writer.is_mealy = has_outputs && !writer.is_moore;
    et_report_losses(document, "JFLAP", ET_LOSS_ALL_BUT_FLAT | (has_outputs ? 0 : ET_LOSS_OUTPUTS),
                     problems);
    if (writer.is_moore && on_arrows)
        et_warn_of_change(
            problems, 0,
            _("JFLAP has outputs on states or on transitions; only the states’ are kept"));
    if (!has_outputs && !et_traits(document)->reads_words)
        et_warn_of_change(problems, 0,
                          _("this statechart became a finite automaton, which rejects an event "
                            "that it does not expect"));

    g_string_printf(writer.out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\" "
                    "standalone=\"no\"?>\n<structure>\n\t<type>%s</type>\n\t<automaton>\n",
                    writer.is_moore   ? "moore"
                    : writer.is_mealy ? "mealy"
                                      : "fa");
    append_states(&writer);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        append_arrow(&writer, et_document_transition(document, handle));
    return g_string_free_to_bytes(g_string_append(writer.out, "\t</automaton>\n</structure>\n"));
}
