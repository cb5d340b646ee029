#include "automata/drawing.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/load-plan.h"
#include "cli/run-automaton.h"
#include "runs/scenario.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    EtSim *sim;
    EtReaction *reaction;
    const char *origin; /* of the script, for messages */
    bool as_json;
    EtExit status;
} Run;

static void fail(Run *run, const EtInput *input, const char *message)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    et_report(problems, ET_ERROR, input ? input->line : 0, "%s", message);
    et_cli_report(problems, run->origin);
    run->status = ET_EXIT_NO;
}

/* Prints what an input, or the start for NULL, has just done. */
static void show(Run *run, const EtInput *input)
{
    g_autoptr(GString) text = g_string_new(NULL);
    (run->as_json ? et_trace_append_json : et_trace_append_text)(text, run->sim, input,
                                                                 run->reaction);
    g_print("%s", text->str);
    g_autofree char *fault = et_sim_describe_fault(run->sim);
    if (fault)
        fail(run, input, fault);
}

static bool can_go_on(const Run *run)
{
    return !et_sim_has_fault(run->sim) && !ferror(stdout);
}

static void apply(Run *run, const GPtrArray *inputs)
{
    for (guint i = 0; i < inputs->len && can_go_on(run); i++) {
        const EtInput *input = inputs->pdata[i];
        bool holds = et_sim_apply(run->sim, input, run->reaction);
        show(run, input);
        if (input->kind == ET_INPUT_EXPECT && !holds) {
            g_autofree char *message = et_scenario_describe_failure(run->sim, input);
            fail(run, input, message);
        }
    }
}

/* Checks a script's text, which may be NULL, and prints all the problems. */
static GPtrArray *parse(const EtPlan *plan, const char *script, const char *origin,
                        EtDiagnostics *problems)
{
    GPtrArray *inputs = script ? et_inputs_parse(plan, script, problems) : NULL;
    et_cli_report(problems, origin);
    return inputs;
}

/* Takes a line at a time from a terminal, where a mistake ends nothing. */
static void converse(Run *run)
{
    g_printerr("%s\n", _("Type inputs, such as an event's name or wait(1s). Ctrl+D ends the run."));
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    char line[4096]; /* the most that a terminal delivers */
    while (can_go_on(run)) {
        g_printerr("> ");
        if (!fgets(line, sizeof line, stdin)) {
            g_printerr("\n");
            return;
        }
        g_autofree char *script = et_text_decode(line, strlen(line), problems);
        g_autoptr(GPtrArray) inputs = parse(et_sim_plan(run->sim), script, run->origin, problems);
        if (inputs)
            apply(run, inputs);
    }
}

/* The script in `text`, else in the file at `path`, else on standard input. */
static char *read_script(const char *text, const char *path, EtDiagnostics *problems)
{
    if (text)
        return et_text_decode(text, strlen(text), problems);
    if (path)
        return et_file_read_text(path, problems);
    g_autoptr(GBytes) bytes = et_stream_read(stdin, problems);
    return et_bytes_decode(bytes, problems);
}

static EtExit read_word(const EtDocument *document, const char *file, const char *text,
                        const char *path, const char *origin, bool as_json)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) automaton = et_automaton_read(document, problems);
    et_cli_report(problems, file);
    g_autofree char *script = automaton ? read_script(text, path, problems) : NULL;
    EtExit status = script ? et_cli_run_automaton(automaton, script,
                                                  as_json ? ET_TRACE_JSON : ET_TRACE_TEXT, problems)
                           : ET_EXIT_UNUSABLE;
    et_cli_report(problems, origin);
    return status;
}

static EtExit simulate(const char *file, const char *text, const char *path, guint32 seed,
                       bool as_json)
{
    const char *origin = path ? path : text ? _("(inputs)") : _("(standard input)");
    g_autoptr(EtDocument) document = et_cli_load(file);
    if (document && et_is_automaton(document))
        return read_word(document, file, text, path, origin, as_json);
    g_autoptr(EtPlan) plan = document ? et_cli_plan(document, file) : NULL;
    if (!plan)
        return ET_EXIT_UNUSABLE;
    g_autoptr(GPtrArray) inputs = NULL;
    if (text || path || !et_cli_is_terminal(ET_STDIN)) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autofree char *script = read_script(text, path, problems);
        inputs = parse(plan, script, origin, problems);
        if (!inputs)
            return ET_EXIT_UNUSABLE;
    }

    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    reaction->explain = !as_json;
    Run run = {sim, reaction, .origin = file, .as_json = as_json};
    et_sim_seed(sim, seed);
    et_sim_start(sim, reaction);
    show(&run, NULL);
    run.origin = origin;
    if (inputs)
        apply(&run, inputs);
    else if (can_go_on(&run))
        converse(&run);
    return run.status;
}

static EtExit run_machine(const EtCommand *command, char **arguments)
{
    g_auto(GStrv) inputs = NULL;
    g_autofree char *seed_text = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"inputs", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs,
         N_("The inputs, in place of a script"), N_("INPUTS")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print a line of JSON for each input")},
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed_text,
         N_("The seed of weighted choices (default 0)"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    EtExit status = ET_EXIT_OK;
    g_auto(GStrv) files = et_cli_parse(command, arguments, options, NULL, &status);
    if (!files)
        return status;
    guint32 seed = 0;
    if (!et_cli_number(command, "--seed", seed_text, 0, G_MAXUINT32, &seed))
        return ET_EXIT_UNUSABLE;
    if (inputs && files[1])
        return et_cli_usage_error(command,
                                  _("both -i and the script “%s” were given; to pass several "
                                    "inputs to -i, put them in quotes"),
                                  files[1]);
    g_autofree char *text = inputs ? g_strjoinv("\n", inputs) : NULL;
    return simulate(files[0], text, g_strcmp0(files[1], "-") == 0 ? NULL : files[1], seed, as_json);
}

const EtCommand et_run_command = {
    .name = "run",
    .usage = N_("FILE [-i INPUTS | SCRIPT] [--json] [--seed N]"),
    .summary = N_("Simulate a machine and print what each input does"),
    .details = N_("With neither -i nor SCRIPT, inputs are read from standard input. For example:\n"
                  "  etape run door.fsm.json -i 'push blocked=true wait(5s) expect(Open)'\n"
                  "The exit status is 1 if an expect() fails or the machine runs away."),
    .min_operands = 1,
    .max_operands = 2,
    .run = run_machine,
};
