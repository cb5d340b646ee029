#include "automata/drawing.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/automata.h"
#include "cli/commands.h"
#include "cli/run-automaton.h"
#include "runs/scenario.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

static struct {
    GStrv inputs;
    char *seed;
    gboolean as_json;
} given;

typedef struct {
    EtSim *sim;
    EtReaction *reaction;
    const char *origin; /* of the script, for messages */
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
    (given.as_json ? et_trace_append_json : et_trace_append_text)(text, run->sim, input,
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

/* The script given with -i, else in the file at `path`, else on standard input. */
static char *read_script(const char *path, EtDiagnostics *problems)
{
    g_autofree char *text = given.inputs ? g_strjoinv("\n", given.inputs) : NULL;
    if (text)
        return et_text_decode(text, strlen(text), problems);
    g_autoptr(GBytes) bytes = path ? et_file_read(path, problems) : et_stream_read(stdin, problems);
    return et_bytes_decode(bytes, problems);
}

static EtExit read_word(const EtDocument *document, const char *file, const char *path,
                        const char *origin)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) automaton = et_cli_automaton(document, file);
    g_autofree char *script = automaton ? read_script(path, problems) : NULL;
    EtTraceStyle style = given.as_json ? ET_TRACE_JSON : ET_TRACE_TEXT;
    EtExit status =
        script ? et_cli_run_automaton(automaton, script, style, problems) : ET_EXIT_UNUSABLE;
    et_cli_report(problems, origin);
    return status;
}

static EtExit simulate(const char *file, const char *path, guint32 seed)
{
    const char *origin = path ? path : given.inputs ? _("(inputs)") : _("(standard input)");
    g_autoptr(EtDocument) document = et_cli_load(file);
    if (document && et_traits(document)->reads_words)
        return read_word(document, file, path, origin);
    g_autoptr(EtPlan) plan = document ? et_cli_plan(document, file) : NULL;
    if (!plan)
        return ET_EXIT_UNUSABLE;
    g_autoptr(GPtrArray) inputs = NULL;
    if (given.inputs || path || !et_cli_is_terminal(ET_STDIN)) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autofree char *script = read_script(path, problems);
        inputs = parse(plan, script, origin, problems);
        if (!inputs)
            return ET_EXIT_UNUSABLE;
    }

    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    reaction->explain = !given.as_json;
    Run run = {sim, reaction, .origin = file};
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

static const GOptionEntry options[] = {
    {"inputs", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &given.inputs,
     N_("The inputs, in place of a script"), N_("INPUTS")},
    {"json", 0, 0, G_OPTION_ARG_NONE, &given.as_json, N_("Print a line of JSON for each input")},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &given.seed,
     N_("The seed of weighted choices (default 0)"), "N"},
    G_OPTION_ENTRY_NULL,
};

static EtExit run_machine(const EtCommand *command, char **files)
{
    guint32 seed = 0;
    if (!et_cli_number(command, "--seed", given.seed, 0, G_MAXUINT32, &seed))
        return ET_EXIT_UNUSABLE;
    if (given.inputs && files[1])
        return et_cli_usage_error(command,
                                  _("both -i and the script “%s” were given; to pass several "
                                    "inputs to -i, put them in quotes"),
                                  files[1]);
    return simulate(files[0], g_strcmp0(files[1], "-") == 0 ? NULL : files[1], seed);
}

const EtCommand et_run_command = {
    .name = "run",
    .usage = N_("FILE [-i INPUTS | SCRIPT] [--json] [--seed N]"),
    .summary = N_("Simulate a machine and print what each input does"),
    .details = N_("With neither -i nor SCRIPT, inputs are read from standard input. For example:\n"
                  "  etape run door.fsm.json -i 'push blocked=true wait(5s) expect(Open)'\n"
                  "The exit status is 1 if an expect() fails or the machine runs away."),
    .max_operands = 2,
    .run = run_machine,
    .options = {options},
};
