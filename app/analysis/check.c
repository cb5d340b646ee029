#include "analysis/check.h"

#include "analysis/warnings.h"
#include "automata/drawing.h"

EtDiagnostic *et_warn(const EtChecker *checker, const char *code, gconstpointer record,
                      const char *format, ...)
{
    va_list args;
    va_start(args, format);
    EtDiagnostic *warning = et_report_valist(checker->problems, ET_WARNING, 0, format, args);
    va_end(args);
    warning->code = code;
    et_diagnostic_place(warning, checker->document, record, NULL);
    return warning;
}

EtPlan *et_check(const EtDocument *document, EtDiagnostics *problems)
{
    if (et_traits(document)->reads_words) {
        et_check_automaton(&(EtChecker){document, problems});
        return NULL;
    }
    EtPlan *plan = et_plan_new(document, problems);
    if (!plan || !problems)
        return plan;
    g_autoptr(EtAutomaton) flow = et_flow_new(plan);
    EtChecker checker = {plan->document, problems, plan, flow};
    et_check_loops(&checker);
    et_check_reach(&checker);
    et_check_rivals(&checker);
    et_check_stacks(&checker);
    et_check_unused(&checker);
    return plan;
}

void et_check_errors(const EtDocument *document, EtDiagnostics *problems)
{
    if (et_traits(document)->reads_words)
        et_automaton_free(et_automaton_read(document, problems));
    else
        et_plan_unref(et_plan_new(document, problems));
}
