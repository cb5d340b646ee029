#include "automata/tape.h"
#include "cli/automata.h"
#include "cli/commands.h"
#include "model/outputs.h"

static EtExit translate(const EtCommand *command, char **operands)
{
    g_autoptr(EtPlan) plan = et_cli_load_plan(operands[0]);
    if (plan && !et_is_transducer(plan->document))
        g_printerr(
            _("%s: this is no Mealy or Moore machine, as it lacks the action output(string)\n"),
            operands[0]);
    if (!plan || !et_is_transducer(plan->document))
        return ET_EXIT_UNUSABLE;
    for (int i = 1; operands[i]; i++) {
        g_autoptr(EtTape) tape = et_tape_of_transducer(plan, operands[i]);
        g_print("%s\n", tape->output);
    }
    return ET_EXIT_OK;
}

const EtCommand et_translate_command = {
    .name = "translate",
    .usage = N_("FILE WORD…"),
    .summary = N_("Print a Mealy or Moore machine’s output for each word"),
    .details = ET_WORD_HELP,
    .min_operands = 2,
    .max_operands = ET_ANY_NUMBER,
    .run = translate,
};
