#include "automata/operations.h"
#include "cli/automata.h"
#include "cli/commands.h"

static EtExit from_regex(const EtCommand *command, char **operands)
{
    if (!et_cli_has_result_path(command))
        return ET_EXIT_UNUSABLE;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) result = et_from_regex(operands[0], problems);
    return et_cli_save_result(result, NULL, _("(expression)"), problems);
}

const EtCommand et_from_regex_command = {
    .name = "from-regex",
    .usage = N_("EXPRESSION -o OUT"),
    .summary = N_("Make an automaton from a regular expression"),
    .details =
        N_("An expression has | * + ? {2,5} ( ) [a-z] ε ∅, \"long symbols\" and \\ before a sign."),
    .run = from_regex,
    .options = {et_result_options},
};
