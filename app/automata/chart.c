#include "automata/chart.h"

#include "automata/drawing.h"
#include "automata/operations.h"
#include "base/text.h"

#include <string.h>

/* In a statechart, these would hear more than themselves, or come with the frames. */
static void make_plain(char **event)
{
    if (!strpbrk(*event, ".*") && !g_strv_contains(et_frame_names, *event))
        return;
    g_autoptr(GString) name = g_string_new("symbol ");
    g_string_append(name, *event);
    g_string_replace(name, ".", " dot ", 0);
    g_string_replace(name, "*", " star ", 0);
    et_text_set(event, g_strchomp(name->str));
}

static void add_behaviour(EtDocument *chart)
{
    g_auto(EtInts) states = et_ints_copy(et_document_all(chart, ET_KIND_STATE));
    ET_EACH (handle, et_document_all(chart, ET_KIND_TRANSITION))
        for (char **event = ((EtTransition *)et_document_edit(chart, handle))->on; *event; event++)
            make_plain(event);
    ET_EACH (handle, et_document_all(chart, ET_KIND_EVENT))
        make_plain(&((EtDeclaration *)et_document_edit(chart, handle))->name);
    g_autoptr(GString) id = g_string_new("rejected");
    while (et_document_find(chart, ET_KIND_STATE, id->str))
        g_string_append_c(id, '_');
    EtState *dead = et_document_add_state(chart, ET_ROOT, id->str);
    dead->code[ET_ON_ENTRY] = g_strdup("accepted = false");
    ET_EACH (handle, states) {
        EtState *state = et_document_edit(chart, handle);
        state->code[ET_ON_ENTRY] =
            g_strdup(state->accepting ? "accepted = true" : "accepted = false");
        state->accepting = false;
        et_document_add_transition(chart, handle, dead->record.handle, "*");
    }
    et_document_declare(chart, ET_KIND_VARIABLE, "accepted", ET_TYPE_BOOL);
}

EtPlan *et_runnable_plan(const EtDocument *document, EtDiagnostics *problems)
{
    if (!et_traits(document)->reads_words)
        return et_plan_new(document, problems);
    g_autoptr(EtAutomaton) dfa = et_automaton_read(document, problems);
    if (dfa && !et_automaton_is_deterministic(dfa)) {
        g_autoptr(EtAutomaton) drawn = dfa;
        dfa = et_minimize(drawn, problems);
    }
    const EtMachine *machine = et_document_machine(document);
    g_autoptr(EtDocument) chart =
        dfa ? et_automaton_draw(dfa, machine->state.name, NULL, problems) : NULL;
    if (!chart)
        return NULL;
    EtMachine *settings = et_document_edit(chart, ET_ROOT);
    settings->kind = ET_STATECHART;
    settings->prefix = g_strdup(machine->prefix);
    settings->state.symbol = g_strdup(machine->state.symbol);
    add_behaviour(chart);
    EtPlan *plan = et_plan_new(chart, problems);
    if (plan)
        plan->automaton = et_document_snapshot(document);
    return plan;
}
