/* The commands that make an automaton from one or two. They differ only in name. */

#include "automata/operations.h"
#include "cli/automata.h"
#include "cli/commands.h"

static EtExit operate(const EtCommand *command, char **files)
{
    g_autoptr(EtDocument) document = et_cli_has_result_path(command) ? et_cli_load(files[0]) : NULL;
    g_autoptr(EtAutomaton) first = et_cli_automaton(document, files[0]);
    g_autoptr(EtAutomaton) second = first && files[1] ? et_cli_load_automaton(files[1]) : NULL;
    if (!first || (files[1] && !second))
        return ET_EXIT_UNUSABLE;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) result =
        et_operation_apply(et_operation_find(command->name), first, second, problems);
    return et_cli_save_result(result, document, files[0], problems);
}

#define OPERATION .details = ET_TOO_BIG_HELP, .run = operate, .options = {et_result_options}
#define OF_ONE OPERATION, .usage = N_("FILE -o OUT")
#define OF_TWO OPERATION, .usage = N_("A B -o OUT"), .min_operands = 2, .max_operands = 2

const EtCommand et_determinize_command = {
    .name = "determinize", .summary = N_("Make a DFA of subsets"), OF_ONE};
const EtCommand et_minimize_command = {
    .name = "minimize", .summary = N_("Make the minimal DFA, without a dead state"), OF_ONE};
const EtCommand et_remove_epsilon_command = {
    .name = "remove-epsilon", .summary = N_("Make an automaton without ε"), OF_ONE};
const EtCommand et_complete_command = {
    .name = "complete", .summary = N_("Add a dead state for the missing transitions"), OF_ONE};
const EtCommand et_complement_command = {
    .name = "complement", .summary = N_("Accept the words that an automaton rejects"), OF_ONE};
const EtCommand et_union_command = {
    .name = "union", .summary = N_("Accept the words that either automaton accepts"), OF_TWO};
const EtCommand et_intersection_command = {
    .name = "intersection", .summary = N_("Accept the words that both automata accept"), OF_TWO};
