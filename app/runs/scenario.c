#include "runs/scenario.h"

#include "base/text.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>

void et_outcome_free(EtOutcome *outcome)
{
    if (!outcome)
        return;
    g_free(outcome->message);
    g_free(outcome);
}

char *et_scenario_describe_failure(const EtSim *sim, const EtInput *input)
{
    g_autofree char *text = et_text_one_line(input->text);
    g_autofree char *values = et_sim_describe_values(sim, input->expression);
    g_autofree char *active = et_trace_active(sim);
    if (*values == '\0' || input->expression->kind == ET_NODE_IN)
        return g_strdup_printf(_("%s failed; active: %s"), text, active);
    return g_strdup_printf(_("%s failed: %s; active: %s"), text, values, active);
}

/* False if the run ends here. */
static bool judge(EtOutcome *outcome, const EtSim *sim, const EtInput *input)
{
    if (et_sim_has_fault(sim)) {
        outcome->verdict = ET_SCENARIO_FAULT;
        outcome->message = et_sim_describe_fault(sim);
    } else if (input && input->kind == ET_INPUT_EXPECT) {
        if (et_trace_is_failed_expect(sim, input)) {
            outcome->verdict = ET_SCENARIO_FAILED;
            outcome->message = et_scenario_describe_failure(sim, input);
        } else {
            outcome->n_expects++;
        }
    }
    return outcome->verdict == ET_SCENARIO_PASSED;
}

EtOutcome *et_scenario_run(EtPlan *plan, const char *script, EtCoverage *coverage,
                           EtDiagnostics *problems)
{
    EtOutcome *outcome = g_new0(EtOutcome, 1);
    g_autoptr(EtDiagnostics) found = et_diagnostics_new();
    g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script ? script : "", found);
    const EtDiagnostic *error = et_diagnostics_first_error(found);
    if (problems)
        g_ptr_array_extend_and_steal(problems, g_steal_pointer(&found));
    if (!inputs) {
        *outcome = (EtOutcome){ET_SCENARIO_INVALID, g_strdup(error->message), .line = error->line};
        return outcome;
    }

    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = coverage ? et_reaction_new() : NULL;
    for (guint step = 0; step <= inputs->len; step++) {
        const EtInput *input = step ? inputs->pdata[step - 1] : NULL;
        if (input)
            et_sim_apply(sim, input, reaction);
        else
            et_sim_start(sim, reaction);
        if (coverage)
            et_coverage_add(coverage, reaction);
        if (!judge(outcome, sim, input)) {
            outcome->step = (int)step;
            outcome->line = input ? input->line : 0;
            break;
        }
    }
    return outcome;
}
