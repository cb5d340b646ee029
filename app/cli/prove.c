#include "cli/commands.h"
#include "cli/proofs.h"

#include <glib/gi18n-lib.h>

static bool save_scenarios(const EtPlan *plan, const EtProof *proof, const char *path,
                           const char *output)
{
    ET_EACH (handle, proof->untaken) {
        g_autofree char *what = et_document_describe(plan->document, handle);
        g_printerr(proof->answer == ET_ANSWER_NEVER ? _("  never taken: %s\n")
                                                    : _("  not taken: %s\n"),
                   what);
    }
    g_autoptr(EtDocument) document = et_document_snapshot(plan->document);
    et_proof_save_scenarios(proof, document);
    return et_cli_save(document, path, output);
}

static EtExit answer(const char *path, EtQuestion *question, const char *output)
{
    g_autoptr(EtPlan) plan = et_cli_load_plan(path);
    if (plan && plan->automaton && output) {
        g_printerr(_("%s: --cover is for statecharts\n"), path);
        return ET_EXIT_UNUSABLE;
    }
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtProof) proof = plan ? et_cli_prove(plan, question, problems) : NULL;
    et_cli_report(problems, path);
    if (!proof)
        return ET_EXIT_UNUSABLE;
    g_printerr("%s: %s\n", path, proof->summary);
    et_cli_explain_proof(proof);
    if (proof->script)
        g_print("%s", proof->script);
    if (output && !save_scenarios(plan, proof, path, output))
        return ET_EXIT_UNUSABLE;
    return et_cli_proof_status(proof);
}

static struct {
    char *never, *output;
    GStrv ranges;
    gboolean stuck, cover;
} given;

static const GOptionEntry options[] = {
    {"never", 0, 0, G_OPTION_ARG_FILENAME, &given.never, N_("Look for inputs that make this true"),
     N_("EXPR")},
    {"stuck", 0, 0, G_OPTION_ARG_NONE, &given.stuck,
     N_("Look for inputs after which nothing changes the states")},
    {"cover", 0, 0, G_OPTION_ARG_NONE, &given.cover,
     N_("Write scenarios that take every transition that can be taken")},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
     N_("Where --cover saves the machine with them; it may be FILE"), N_("OUT")},
    {"range", 'r', 0, G_OPTION_ARG_FILENAME_ARRAY, &given.ranges,
     N_("Values that the host gives, as in hp=0..3 or hit.damage=1,5"), N_("RANGE")},
    G_OPTION_ENTRY_NULL,
};

static EtExit prove(const EtCommand *command, char **files)
{
    EtQuestion question = {0};
    if (!et_limit_options_read(command, &question))
        return ET_EXIT_UNUSABLE;
    if ((given.never != NULL) + given.stuck + given.cover != 1)
        return et_cli_usage_error(command, _("Give one of --never, --stuck and --cover."));
    if (given.cover != (given.output != NULL))
        return et_cli_usage_error(command, _("--cover and -o OUT go together."));
    g_autofree char *ranges = given.ranges ? g_strjoinv(";", given.ranges) : NULL;
    question.ask = given.never ? ET_ASK_NEVER : given.stuck ? ET_ASK_STUCK : ET_ASK_COVER;
    question.never = given.never;
    question.ranges = ranges;
    return answer(files[0], &question, given.output);
}

const EtCommand et_prove_command = {
    .name = "prove",
    .usage = N_("FILE --never EXPR | --stuck | --cover -o OUT [--range RANGE]…"),
    .summary = N_("Search everything that the machine can do"),
    .details = N_(
        "A shortest counterexample goes to standard output, as a script for “etape run”.\n"
        "The exit status is 0 for a proof that there is none, and 1 if there is one. It is 3 if a\n"
        "limit came first, or if something that went untried could change the answer."),
    .run = prove,
    .options = {options, et_limit_options},
};
