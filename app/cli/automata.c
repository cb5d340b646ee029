#include "cli/automata.h"

#include "automata/drawing.h"

EtAutomaton *et_cli_automaton(const EtDocument *document, const char *path)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtAutomaton *automaton = document ? et_automaton_read(document, problems) : NULL;
    et_cli_report(problems, path);
    return automaton;
}

EtAutomaton *et_cli_load_automaton(const char *path)
{
    g_autoptr(EtDocument) document = et_cli_load(path);
    return et_cli_automaton(document, path);
}

EtExit et_cli_give_up(EtDiagnostics *problems, const char *path)
{
    EtExit status = et_is_too_big(problems) ? ET_EXIT_UNDECIDED : ET_EXIT_UNUSABLE;
    et_cli_report(problems, path);
    return status;
}

static char *output;

const GOptionEntry et_result_options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     N_("Write the result here; - is standard output"), N_("OUT")},
    G_OPTION_ENTRY_NULL,
};

bool et_cli_has_result_path(const EtCommand *command)
{
    if (!output)
        et_cli_usage_error(command, _("Say where to write, with -o OUT."));
    return output != NULL;
}

EtExit et_cli_save_result(const EtAutomaton *result, const EtDocument *like, const char *source,
                          EtDiagnostics *problems)
{
    const char *name = like ? et_document_machine(like)->state.name : "regex";
    g_autoptr(EtDocument) document =
        result ? et_automaton_draw(result, name, like, problems) : NULL;
    if (!document)
        return et_cli_give_up(problems, source);
    et_cli_report(problems, source);
    return et_cli_save(document, source, output) ? ET_EXIT_OK : ET_EXIT_UNUSABLE;
}
