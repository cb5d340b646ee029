/* The commands about automata and words. */

#include "automata/accept.h"
#include "automata/drawing.h"
#include "automata/operations.h"
#include "automata/tape.h"
#include "cli/commands.h"
#include "cli/load-plan.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EtDocument *document;
    EtAutomaton *automaton;
} Loaded;

static void loaded_clear(Loaded *loaded)
{
    g_clear_pointer(&loaded->document, et_document_free);
    et_automaton_free(loaded->automaton);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, loaded_clear)

static bool load(const char *path, Loaded *loaded)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    loaded->document = et_cli_load(path);
    loaded->automaton = loaded->document ? et_automaton_read(loaded->document, problems) : NULL;
    et_cli_report(problems, path);
    return loaded->automaton != NULL;
}

static EtExit give_up(EtDiagnostics *problems, const char *path)
{
    EtExit status = et_is_too_big(problems) ? ET_EXIT_UNDECIDED : ET_EXIT_UNUSABLE;
    et_cli_report(problems, path);
    return status;
}

static EtExit accept_words(const EtCommand *command, char **arguments)
{
    EtExit status = ET_EXIT_UNUSABLE;
    g_auto(GStrv) operands = et_cli_parse(command, arguments, NULL, NULL, &status);
    g_auto(Loaded) loaded = {0};
    if (!operands)
        return status;
    if (!load(operands[0], &loaded))
        return ET_EXIT_UNUSABLE;
    for (int i = 1; operands[i]; i++)
        g_print("%s\n", et_accepts(loaded.automaton, operands[i]) ? "accept" : "reject");
    return ET_EXIT_OK;
}

static EtExit translate(const EtCommand *command, char **arguments)
{
    EtExit status = ET_EXIT_UNUSABLE;
    g_auto(GStrv) operands = et_cli_parse(command, arguments, NULL, NULL, &status);
    if (!operands)
        return status;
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

/* NULL, with `*status` set, if the command ends here. */
static GStrv parse_with_output(const EtCommand *command, char **arguments, char **output,
                               EtExit *status)
{
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, output,
         N_("Write the result here; - is standard output"), N_("OUT")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = et_cli_parse(command, arguments, options, NULL, status);
    if (operands && !*output)
        *status = et_cli_usage_error(command, _("Say where to write, with -o OUT."));
    return *output ? g_steal_pointer(&operands) : NULL;
}

static EtExit write_result(const EtAutomaton *result, const EtDocument *like, const char *source,
                           const char *output, EtDiagnostics *problems)
{
    const char *name = like ? et_document_machine(like)->state.name : "regex";
    g_autoptr(EtDocument) document =
        result ? et_automaton_draw(result, name, like, problems) : NULL;
    if (!document)
        return give_up(problems, source);
    et_cli_report(problems, source);
    return et_cli_save(document, source, output) ? ET_EXIT_OK : ET_EXIT_UNUSABLE;
}

static EtExit transform(const EtCommand *command, char **arguments)
{
    EtExit status = ET_EXIT_UNUSABLE;
    g_autofree char *output = NULL;
    g_auto(GStrv) files = parse_with_output(command, arguments, &output, &status);
    g_auto(Loaded) first = {0};
    g_auto(Loaded) second = {0};
    if (!files)
        return status;
    if (!load(files[0], &first) || (files[1] && !load(files[1], &second)))
        return ET_EXIT_UNUSABLE;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) result = et_operation_apply(et_operation_find(command->name),
                                                       first.automaton, second.automaton, problems);
    return write_result(result, first.document, files[0], output, problems);
}

static EtExit from_regex(const EtCommand *command, char **arguments)
{
    EtExit status = ET_EXIT_UNUSABLE;
    g_autofree char *output = NULL;
    g_auto(GStrv) operands = parse_with_output(command, arguments, &output, &status);
    if (!operands)
        return status;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) result = et_from_regex(operands[0], problems);
    return write_result(result, NULL, _("(expression)"), output, problems);
}

static EtExit to_regex(const EtCommand *command, char **arguments)
{
    EtExit status = ET_EXIT_UNUSABLE;
    g_auto(GStrv) files = et_cli_parse(command, arguments, NULL, NULL, &status);
    g_auto(Loaded) loaded = {0};
    if (!files)
        return status;
    if (!load(files[0], &loaded))
        return ET_EXIT_UNUSABLE;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autofree char *regex = et_to_regex(loaded.automaton, problems);
    if (!regex)
        return give_up(problems, files[0]);
    g_print("%s\n", regex);
    return ET_EXIT_OK;
}

static EtExit compare_file(const EtAutomaton *reference, const char *reference_path,
                           const char *path)
{
    g_auto(Loaded) loaded = {0};
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDifference difference = {0};
    if (!load(path, &loaded))
        return ET_EXIT_UNUSABLE;
    if (!et_compare(reference, loaded.automaton, &difference, problems))
        return give_up(problems, path);
    g_autofree char *word = difference.word;
    if (!word)
        g_print(_("%s: equivalent\n"), path);
    else
        g_print(difference.first_accepts ? _("%s: differs: it rejects “%s”, which %s accepts\n")
                                         : _("%s: differs: it accepts “%s”, which %s rejects\n"),
                path, word, reference_path);
    return word ? ET_EXIT_NO : ET_EXIT_OK;
}

static EtExit equiv(const EtCommand *command, char **arguments)
{
    EtExit status = ET_EXIT_UNUSABLE;
    g_auto(GStrv) files = et_cli_parse(command, arguments, NULL, NULL, &status);
    g_auto(Loaded) reference = {0};
    if (!files)
        return status;
    if (!load(files[0], &reference))
        return ET_EXIT_UNUSABLE;
    status = ET_EXIT_OK;
    for (int i = 1; files[i]; i++) {
        EtExit outcome = compare_file(reference.automaton, files[0], files[i]);
        status = MAX(status, outcome);
    }
    return status;
}

#define WORD_HELP                                                                                  \
    N_("A word is split at spaces if any symbol is longer than a character, else into "            \
       "characters.\n"                                                                             \
       "The empty word is '' or ε.")
#define LIMIT_HELP N_("The exit status is 3 if the result would be too big.")
#define ONE_FILE(name, summary)                                                                    \
    {                                                                                              \
        name, N_("FILE -o OUT"), summary, LIMIT_HELP, 1, 1, transform                              \
    }
#define TWO_FILES(name, summary)                                                                   \
    {                                                                                              \
        name, N_("A B -o OUT"), summary, LIMIT_HELP, 2, 2, transform                               \
    }

const EtCommand et_automaton_commands[ET_N_AUTOMATON_COMMANDS] = {
    {"accept", N_("FILE WORD…"), N_("Print accept or reject for each word"), WORD_HELP, 2,
     ET_ANY_NUMBER, accept_words},
    {"translate", N_("FILE WORD…"), N_("Print a Mealy or Moore machine’s output for each word"),
     WORD_HELP, 2, ET_ANY_NUMBER, translate},
    {"equiv", N_("REFERENCE FILE…"), N_("Compare automata, giving a shortest word that differs"),
     N_("The exit status is 1 if any differs from the reference."), 2, ET_ANY_NUMBER, equiv},
    ONE_FILE("determinize", N_("Make a DFA of subsets")),
    ONE_FILE("minimize", N_("Make the minimal DFA, without a dead state")),
    ONE_FILE("remove-epsilon", N_("Make an automaton without ε")),
    ONE_FILE("complete", N_("Add a dead state for the missing transitions")),
    ONE_FILE("complement", N_("Accept the words that an automaton rejects")),
    TWO_FILES("union", N_("Accept the words that either automaton accepts")),
    TWO_FILES("intersection", N_("Accept the words that both automata accept")),
    {"from-regex", N_("EXPRESSION -o OUT"), N_("Make an automaton from a regular expression"),
     N_("An expression has | * + ? {2,5} ( ) [a-z] ε ∅, \"long symbols\" and \\ before a sign."), 1,
     1, from_regex},
    {"to-regex", N_("FILE"), N_("Print a regular expression for an automaton"), LIMIT_HELP, 1, 1,
     to_regex},
};
