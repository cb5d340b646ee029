#include "automata/operations.h"
#include "cli/automata.h"
#include "cli/commands.h"

static EtExit to_regex(const EtCommand *command, char **files)
{
    g_autoptr(EtAutomaton) automaton = et_cli_load_automaton(files[0]);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autofree char *regex = automaton ? et_to_regex(automaton, problems) : NULL;
    if (!regex)
        return et_cli_give_up(problems, files[0]);
    g_print("%s\n", regex);
    return ET_EXIT_OK;
}

const EtCommand et_to_regex_command = {
    .name = "to-regex",
    .usage = N_("FILE"),
    .summary = N_("Print a regular expression for an automaton"),
    .details = ET_TOO_BIG_HELP,
    .run = to_regex,
};
