#include "support/runs.h"

#include "runs/trace.h"
#include "support/support.h"

EtPlan *plan_taking(EtDocument *document)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtPlan *plan = et_plan_new(document, problems);
    if (!plan)
        g_error("%s", et_diagnostics_format(problems, NULL));
    et_document_free(document);
    return plan;
}

EtSession *session_from(const char *members, const char *script)
{
    g_autoptr(EtPlan) plan = plan_taking(document_from(members));
    EtSession *session = et_session_new();
    et_session_set_plan(session, plan);
    et_session_set_script(session, script);
    return session;
}

char *active_states(const EtSession *session)
{
    g_auto(EtInts) active = et_session_active(session);
    GString *text = g_string_new(NULL);
    et_trace_append_states(text, et_session_plan(session), active);
    return g_string_free(text, FALSE);
}
