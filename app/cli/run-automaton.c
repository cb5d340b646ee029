#include "cli/run-automaton.h"

#include "automata/script.h"
#include "base/arrays.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>

static void print_json(const EtReading *reading, const EtWordInput *input, bool holds)
{
    g_autoptr(GString) line = g_string_new("{\"input\":");
    if (input)
        et_append_quoted(line, input->text);
    else
        g_string_append(line, "null");
    g_string_append(line, ",\"did\":[],\"active\":[");
    ET_EACH (state, reading->active) {
        g_string_append(line, state_at > 0 ? "," : "");
        et_append_quoted(line, reading->automaton->names->pdata[state]);
    }
    g_string_append_printf(line, "],\"vars\":{},\"done\":false,\"accepted\":%s",
                           et_reading_accepts(reading) ? "true" : "false");
    if (input && input->expected != ET_EXPECT_NOTHING)
        g_string_append_printf(line, ",\"holds\":%s", holds ? "true" : "false");
    g_print("%s}\n", line->str);
}

static char *describe(const EtReading *reading)
{
    g_autofree char *active = et_reading_describe(reading);
    return g_strdup_printf(et_reading_accepts(reading) ? _("%s (accepted)") : _("%s (rejected)"),
                           active);
}

static void show(const EtReading *reading, const EtWordInput *input, bool holds, EtTraceStyle style)
{
    if (style == ET_TRACE_JSON)
        print_json(reading, input, holds);
    if (style != ET_TRACE_TEXT)
        return;
    g_autofree char *now = describe(reading);
    g_print("%s: %s\n", input ? input->text : _("(start)"), now);
}

EtExit et_cli_run_automaton(const EtAutomaton *automaton, const char *script, EtTraceStyle style,
                            EtDiagnostics *problems)
{
    g_autoptr(GArray) inputs = et_word_inputs_parse(automaton, script, problems);
    if (!inputs)
        return ET_EXIT_UNUSABLE;
    g_auto(EtReading) reading = et_reading_start(automaton);
    EtExit status = ET_EXIT_OK;
    show(&reading, NULL, true, style);
    ET_EACH_IN (const EtWordInput, input, inputs) {
        bool holds = et_word_input_apply(&reading, input);
        show(&reading, input, holds, style);
        if (holds)
            continue;
        g_autofree char *now = describe(&reading);
        et_report(problems, ET_ERROR, input->line, _("%s failed; active: %s"), input->text, now);
        status = ET_EXIT_NO;
    }
    return status;
}
