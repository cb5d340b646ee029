#include "cli/commands.h"

#include "cli/target-options.h"
#include "codegen/verify.h"

#include <glib/gi18n-lib.h>

enum {
    DEFAULT_RUNS = 100,
    DEFAULT_LENGTH = 100,
    MOST_RUNS = 10000,
    MOST_LENGTH = 1000
};

static EtExit report(const EtVerification *verification, const EtCodeOptions *code,
                     const char *path)
{
    const char *style = code->style ? code->style : code->target->styles[0];
    if (!verification->difference) {
        /* Translators: a file, a language and a style, then two counts. */
        g_print(_("%s: %s (%s) agrees with the simulator: %d runs, %d steps\n"), path,
                code->target->title, style, verification->n_scripts, verification->n_steps);
        return ET_EXIT_OK;
    }
    g_printerr(*verification->difference
                   ? _("%s: %s (%s) differs from the simulator on the last input of this script\n")
                   : _("%s: %s (%s) differs from the simulator at the start\n"),
               path, code->target->title, style);
    g_print("%s", verification->difference);
    g_printerr(_("  simulator:      %s\n  generated code: %s\n"), verification->expected,
               verification->actual);
    return ET_EXIT_NO;
}

static EtExit verify_file(const char *path, const EtVerifyOptions *options)
{
    g_autoptr(EtPlan) plan = et_cli_load_plan(path);
    if (!plan)
        return ET_EXIT_UNUSABLE;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtVerification verification = {plan};
    bool decided = et_verify(&verification, 1, options, problems);
    et_cli_report(problems, path);
    EtExit status = decided ? report(&verification, &options->code, path) : ET_EXIT_UNUSABLE;
    et_verification_clear(&verification);
    return status;
}

static char *seed, *runs, *length;

static const GOptionEntry entries[] = {
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed,
     N_("Start the random inputs from this number (default 0)"), "N"},
    {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs,
     N_("Make this many runs of random inputs (default 100)"), "N"},
    {"length", 0, 0, G_OPTION_ARG_FILENAME, &length,
     N_("Give each run this many inputs (default 100)"), "N"},
    G_OPTION_ENTRY_NULL,
};

static EtExit verify(const EtCommand *command, char **files)
{
    EtVerifyOptions options = {0};
    guint32 n_runs = DEFAULT_RUNS;
    guint32 n_inputs = DEFAULT_LENGTH;
    if (!et_target_options_resolve(command, &options.code) ||
        !et_cli_number(command, "--seed", seed, 0, G_MAXUINT32, &options.seed) ||
        !et_cli_number(command, "--runs", runs, 0, MOST_RUNS, &n_runs) ||
        !et_cli_number(command, "--length", length, 1, MOST_LENGTH, &n_inputs))
        return ET_EXIT_UNUSABLE;
    options.runs = (int)n_runs;
    options.length = (int)n_inputs;
    EtExit status = ET_EXIT_OK;
    for (int i = 0; files[i]; i++) {
        EtExit outcome = verify_file(files[i], &options);
        status = MAX(status, outcome);
    }
    return status;
}

const EtCommand et_verify_command = {
    .name = "verify",
    .usage = N_("FILE… --to TARGET [--style STYLE]"),
    .summary = N_("Build the generated code, and compare it with the simulator"),
    .details = N_(
        "C is built with $CC (default cc) and $CFLAGS, and C++ with $CXX (c++) and $CXXFLAGS.\n"
        "C# is built with $CSC (mcs, else csc) and $CSFLAGS, and run with $MONO (mono).\n"
        "GDScript is run with $GODOT (godot). On a difference, a short script that shows it\n"
        "goes to standard output and the exit status is 1. If the code cannot be built, it is 2."),
    .max_operands = ET_ANY_NUMBER,
    .run = verify,
    .options = {et_target_options, entries},
};
