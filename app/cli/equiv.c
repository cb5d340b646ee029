#include "automata/operations.h"
#include "cli/automata.h"
#include "cli/commands.h"

static EtExit compare_file(const EtAutomaton *reference, const char *reference_path,
                           const char *path)
{
    g_autoptr(EtAutomaton) automaton = et_cli_load_automaton(path);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDifference difference = {0};
    if (!automaton)
        return ET_EXIT_UNUSABLE;
    if (!et_compare(reference, automaton, &difference, problems))
        return et_cli_give_up(problems, path);
    g_autofree char *word = difference.word;
    if (!word)
        g_print(_("%s: equivalent\n"), path);
    else
        g_print(difference.first_accepts ? _("%s: differs: it rejects “%s”, which %s accepts\n")
                                         : _("%s: differs: it accepts “%s”, which %s rejects\n"),
                path, word, reference_path);
    return word ? ET_EXIT_NO : ET_EXIT_OK;
}

static EtExit equiv(const EtCommand *command, char **files)
{
    g_autoptr(EtAutomaton) reference = et_cli_load_automaton(files[0]);
    EtExit status = reference ? ET_EXIT_OK : ET_EXIT_UNUSABLE;
    for (int i = 1; reference && files[i]; i++) {
        EtExit outcome = compare_file(reference, files[0], files[i]);
        status = MAX(status, outcome);
    }
    return status;
}

const EtCommand et_equiv_command = {
    .name = "equiv",
    .usage = N_("REFERENCE FILE…"),
    .summary = N_("Compare automata, giving a shortest word that differs"),
    .details = N_("The exit status is 1 if any differs from the reference."),
    .min_operands = 2,
    .max_operands = ET_ANY_NUMBER,
    .run = equiv,
};
