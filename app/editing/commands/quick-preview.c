/* What a line of quick entry would do, told while it is typed. */

#include "analysis/check.h"
#include "editing/commands/quick-entry.h"
#include "editing/names/declare.h"

#include <glib/gi18n-lib.h>

/* Naming what is new shows a slip in a state's name before it makes a state. */
static char *list_additions(const EtDocument *document, EtHandle first_new)
{
    GString *list = g_string_new(NULL);
    for (EtHandle handle = first_new; handle < et_document_handle_limit(document); handle++) {
        const EtDeclaration *declaration = et_document_declaration(document, handle);
        g_autofree char *description = et_document_describe(document, handle);
        g_autofree char *types = declaration ? et_signature(declaration) : g_strdup("");
        g_string_append_printf(list, "%s%s%s", list->len ? ", " : "", description, types);
    }
    return g_string_free(list, FALSE);
}

/* Declares them too, so that they hide no real mistake. */
static char *list_undeclared(EtDocument *trial, EtInts subjects)
{
    GString *list = g_string_new(NULL);
    ET_EACH (subject, subjects) {
        g_autoptr(GPtrArray) proposals = et_undeclared(trial, subject);
        for (guint i = 0; i < proposals->len; i++) {
            const EtDeclaration *proposal = proposals->pdata[i];
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", proposal->name);
            et_declare(trial, proposal);
        }
    }
    return g_string_free(list, FALSE);
}

/* A state just made may well be unfinished, but not the text that was typed for it. */
static const EtDiagnostic *mistake_in(const EtDocument *trial, EtInts subjects, EtHandle first_new,
                                      EtDiagnostics *problems)
{
    et_check_errors(trial, problems);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        bool is_own = problem->subject >= first_new || et_ints_has(subjects, problem->subject);
        if (is_own && problem->severity == ET_ERROR &&
            (!et_document_state(trial, problem->subject) ||
             (problem->field && g_strv_contains(et_moment_names, problem->field))))
            return problem;
    }
    return NULL;
}

char *et_quick_preview(const EtDocument *document, const char *text, EtHandle context,
                       EtHandle home, bool *is_mistake)
{
    g_autoptr(EtDocument) trial = et_document_snapshot(document);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_auto(EtInts) subjects = {0};
    EtHandle first_new = et_document_handle_limit(document);
    *is_mistake = !et_quick_entry(trial, text, context, home, &subjects, problems);
    if (*is_mistake)
        return g_strdup(et_diagnostics_first_error(problems)->message);
    g_autofree char *added = list_additions(trial, first_new);
    g_autofree char *undeclared = list_undeclared(trial, subjects);
    const EtDiagnostic *mistake = mistake_in(trial, subjects, first_new, problems);
    *is_mistake = mistake != NULL;
    if (mistake)
        return g_strdup(mistake->message);
    GString *status = g_string_new(NULL);
    if (*added)
        g_string_printf(status, _("Adds %s"), added);
    if (*added && *undeclared)
        g_string_append(status, " · ");
    if (*undeclared)
        g_string_append_printf(status, _("Ctrl+Enter also declares %s"), undeclared);
    return g_string_free(status, FALSE);
}
