#include "editing/problem-words.h"

#include <glib/gi18n-lib.h>

bool et_problem_is_unfinished_work(const EtDiagnostic *problem)
{
    static const char *const codes[] = {"unreachable",      "dead-end",    "unused",
                                        "accepts-nothing",  "no-fallback", "push-without-pop",
                                        "pop-without-push", NULL};
    return problem->severity == ET_WARNING && problem->code &&
           g_strv_contains(codes, problem->code);
}

/* NULL where the record alone says enough. */
static const char *field_title(const char *key)
{
    static const char *const titles[][2] = {
        {"on", N_("Event")},
        {"after", N_("Event")},
        {"guard", N_("Guard")},
        {"do", N_("Actions")},
        {"entry", N_("On entry")},
        {"exit", N_("On exit")},
        {"resume", N_("On resume")},
        {"update", N_("Each update")},
        {"fixed_update", N_("Each fixed update")},
        {"initial_do", N_("On starting there")},
        {"weight", N_("Weight, for chance")},
        {"stack_depth", N_("Stack depth")},
        {"queue_size", N_("Queue size")},
        {"symbol", N_("Name in generated code")},
        {"prefix", N_("Prefix of generated names")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
        if (g_strcmp0(key, titles[i][0]) == 0)
            return _(titles[i][1]);
    return NULL;
}

static char *place_of(const EtDocument *document, const EtDiagnostic *problem)
{
    if (!problem->field || !et_document_get(document, problem->subject))
        return g_strdup(problem->where);
    g_autofree char *record = et_document_describe(document, problem->subject);
    const char *title = field_title(problem->field);
    return title ? g_strconcat(record, " › ", title, NULL) : g_steal_pointer(&record);
}

void et_problem_retell(EtDiagnostics *list, const EtDocument *document, const EtDiagnostic *problem)
{
    EtDiagnostic *copy = et_report(list, problem->severity, problem->line, "%s", problem->message);
    char *message = copy->message;
    *copy = *problem;
    copy->message = message;
    copy->name = g_strdup(problem->name);
    copy->where = place_of(document, problem);
}
