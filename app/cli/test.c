#include "automata/drawing.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/proofs.h"
#include "cli/run-automaton.h"
#include "model/fields.h"
#include "runs/scenario.h"

#include <glib/gi18n-lib.h>

typedef struct {
    int passed, failed, undecided;
} Totals;

/* Places a problem of a scenario's script in the file that holds the scenario. */
static void place_in_file(EtDiagnostic *problem, const EtScenario *scenario, const char *name)
{
    g_free(problem->where);
    problem->where = problem->line > 1
                         ? g_strdup_printf(_("scenario “%s”, line %d"), name, problem->line)
                         : g_strdup_printf(_("scenario “%s”"), name);
    problem->line = et_record_line(&scenario->record, "inputs");
}

static EtExit test_scenario(EtPlan *plan, const EtScenario *scenario, EtCoverage *coverage,
                            const char *path)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtOutcome) outcome = et_scenario_run(plan, scenario->inputs, coverage, problems);
    const char *name = scenario->name ? scenario->name : _("(unnamed)");
    bool passed = outcome->verdict == ET_SCENARIO_PASSED;
    if (!passed)
        g_print(_("  FAIL  %s\n"), name);
    else if (outcome->n_expects == 0)
        g_print(_("  pass  %s (it has no expect)\n"), name);
    else
        g_print(_("  pass  %s\n"), name);

    if (!passed && outcome->verdict != ET_SCENARIO_INVALID)
        et_report(problems, ET_ERROR, outcome->line, "%s", outcome->message);
    for (guint i = 0; i < problems->len; i++)
        place_in_file(problems->pdata[i], scenario, name);
    et_cli_report(problems, path);
    return passed ? ET_EXIT_OK : ET_EXIT_NO;
}

static void print_unreached(const EtPlan *plan, const EtCoverage *coverage, EtKind kind)
{
    g_auto(EtInts) unreached = et_coverage_list(coverage, kind, false);
    ET_EACH (handle, unreached) {
        g_autofree char *what = et_document_describe(plan->document, handle);
        const EtTransition *transition = et_document_transition(plan->document, handle);
        g_autofree char *label = transition ? et_transition_label(transition) : NULL;
        g_autofree char *line = label ? et_text_one_line(label) : NULL;
        if (!transition)
            g_print(_("  never entered: %s\n"), what);
        else if (et_text_is_blank(line))
            g_print(_("  never taken: %s\n"), what);
        else
            g_print(_("  never taken: %s: %s\n"), what, line);
    }
}

static EtExit test_property(EtPlan *plan, const EtProperty *property, EtQuestion question,
                            const char *path)
{
    question.never = property->never;
    question.ranges = property->ranges;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtProof) proof = et_cli_prove(plan, &question, problems);
    EtExit status = proof ? et_cli_proof_status(proof) : ET_EXIT_NO;
    g_autofree char *never = g_strdup_printf(_("never %s"), property->never ? property->never : "");
    g_print(status == ET_EXIT_OK   ? _("  pass  %s\n")
            : status == ET_EXIT_NO ? _("  FAIL  %s\n")
                                   : _("  ????  %s\n"),
            property->name ? property->name : never);
    g_autofree char *script = proof && proof->script ? et_text_one_line(proof->script) : NULL;
    if (proof && status != ET_EXIT_OK)
        et_diagnostic_place(et_report(problems, ET_ERROR, 0, script && *script ? "%s: %s" : "%s",
                                      proof->summary, script),
                            plan->document, property, NULL);
    for (guint i = 0; i < problems->len; i++)
        ((EtDiagnostic *)problems->pdata[i])->line = property->record.line;
    et_cli_report(problems, path);
    if (proof && status != ET_EXIT_OK)
        et_cli_explain_proof(proof);
    return status;
}

static void count(Totals *totals, EtExit outcome)
{
    totals->passed += outcome == ET_EXIT_OK;
    totals->failed += outcome == ET_EXIT_NO;
    totals->undecided += outcome == ET_EXIT_UNDECIDED;
}

static bool test_automaton(const EtDocument *document, const char *path, Totals *totals)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) automaton = et_automaton_read(document, problems);
    et_cli_report(problems, path);
    if (!automaton)
        return false;
    EtInts scenarios = et_document_all(document, ET_KIND_SCENARIO);
    g_print(scenarios.n == 0 ? _("%s: no saved scenarios\n") : "%s\n", path);
    ET_EACH (handle, scenarios) {
        const EtScenario *scenario = et_document_scenario(document, handle);
        const char *name = scenario->name ? scenario->name : _("(unnamed)");
        bool passed = et_cli_run_automaton(automaton, scenario->inputs, ET_TRACE_NONE, problems) ==
                      ET_EXIT_OK;
        g_print(passed ? _("  pass  %s\n") : _("  FAIL  %s\n"), name);
        for (guint i = 0; i < problems->len; i++)
            place_in_file(problems->pdata[i], scenario, name);
        et_cli_report(problems, path);
        count(totals, passed ? ET_EXIT_OK : ET_EXIT_NO);
    }
    return true;
}

/* False if the file cannot be used. */
static bool test_file(const char *path, const EtQuestion *limits, Totals *totals)
{
    g_autoptr(EtDocument) document = et_cli_load(path);
    if (document && et_traits(document)->reads_words)
        return test_automaton(document, path, totals);
    g_autoptr(EtPlan) plan = document ? et_cli_plan(document, path) : NULL;
    if (!plan)
        return false;
    EtInts scenarios = et_document_all(plan->document, ET_KIND_SCENARIO);
    EtInts properties = et_document_all(plan->document, ET_KIND_PROPERTY);
    g_print(scenarios.n + properties.n == 0 ? _("%s: no saved scenarios\n") : "%s\n", path);
    g_autoptr(EtCoverage) coverage = et_coverage_new(plan);
    ET_EACH (handle, scenarios)
        count(totals,
              test_scenario(plan, et_document_scenario(plan->document, handle), coverage, path));
    ET_EACH (handle, properties)
        count(totals,
              test_property(plan, et_document_property(plan->document, handle), *limits, path));
    if (scenarios.n == 0)
        return true;
    g_autofree char *summary = et_coverage_summary(coverage);
    g_print(_("  coverage: %s\n"), summary);
    print_unreached(plan, coverage, ET_KIND_STATE);
    print_unreached(plan, coverage, ET_KIND_TRANSITION);
    return true;
}

static EtExit test(const EtCommand *command, char **files)
{
    EtQuestion limits = {0};
    if (!et_limit_options_read(command, &limits))
        return ET_EXIT_UNUSABLE;
    Totals totals = {0};
    bool usable = true;
    for (int i = 0; files[i]; i++)
        usable &= test_file(files[i], &limits, &totals);
    if (totals.undecided > 0)
        g_print(_("%d passed, %d failed, %d without an answer\n"), totals.passed, totals.failed,
                totals.undecided);
    else if (totals.passed + totals.failed > 0)
        g_print(_("%d passed, %d failed\n"), totals.passed, totals.failed);
    if (!usable)
        return ET_EXIT_UNUSABLE;
    return totals.failed > 0 ? ET_EXIT_NO : totals.undecided > 0 ? ET_EXIT_UNDECIDED : ET_EXIT_OK;
}

const EtCommand et_test_command = {
    .name = "test",
    .usage = N_("FILE…"),
    .summary = N_("Run the saved scenarios, and prove the saved properties"),
    .details = N_(
        "The exit status is 1 if one fails, else 3 if a property is not proved. Coverage does not "
        "change it."),
    .max_operands = ET_ANY_NUMBER,
    .run = test,
    .options = {et_limit_options},
};
