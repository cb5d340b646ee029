#include "automata/accept.h"
#include "cli/automata.h"
#include "cli/commands.h"

static EtExit accept_words(const EtCommand *command, char **operands)
{
    g_autoptr(EtAutomaton) automaton = et_cli_load_automaton(operands[0]);
    for (int i = 1; automaton && operands[i]; i++)
        g_print("%s\n", et_accepts(automaton, operands[i]) ? "accept" : "reject");
    return automaton ? ET_EXIT_OK : ET_EXIT_UNUSABLE;
}

const EtCommand et_accept_command = {
    .name = "accept",
    .usage = N_("FILE WORD…"),
    .summary = N_("Print accept or reject for each word"),
    .details = ET_WORD_HELP,
    .min_operands = 2,
    .max_operands = ET_ANY_NUMBER,
    .run = accept_words,
};
