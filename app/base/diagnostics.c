#include "base/diagnostics.h"

#include <glib/gi18n-lib.h>

static void diagnostic_free(gpointer data)
{
    EtDiagnostic *diagnostic = data;
    g_free(diagnostic->message);
    g_free(diagnostic->where);
    g_free(diagnostic->name);
    g_free(diagnostic);
}

EtDiagnostics *et_diagnostics_new(void)
{
    return g_ptr_array_new_with_free_func(diagnostic_free);
}

EtDiagnostic *et_report_valist(EtDiagnostics *list, EtSeverity severity, int line,
                               const char *format, va_list args)
{
    if (!list)
        return NULL;
    EtDiagnostic *diagnostic = g_new0(EtDiagnostic, 1);
    diagnostic->severity = severity;
    diagnostic->line = line;
    diagnostic->message = g_strdup_vprintf(format, args);
    g_ptr_array_add(list, diagnostic);
    return diagnostic;
}

EtDiagnostic *et_report(EtDiagnostics *list, EtSeverity severity, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    EtDiagnostic *diagnostic = et_report_valist(list, severity, line, format, args);
    va_end(args);
    return diagnostic;
}

EtDiagnostic *et_report_span(EtDiagnostics *list, int start, int end, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    EtDiagnostic *diagnostic = et_report_valist(list, ET_ERROR, 0, format, args);
    va_end(args);
    if (diagnostic) {
        diagnostic->start = start;
        diagnostic->end = end;
    }
    return diagnostic;
}

void et_diagnostic_suggest(EtDiagnostic *diagnostic, const char *nearest)
{
    if (!diagnostic || !nearest)
        return;
    g_autofree char *message = diagnostic->message;
    /* Translators: a message, then a name close to the one that it complains of. */
    diagnostic->message = g_strdup_printf(_("%s; did you mean “%s”?"), message, nearest);
}

int et_diagnostics_count(const EtDiagnostics *list, EtSeverity severity)
{
    int count = 0;
    for (guint i = 0; list && i < list->len; i++)
        count += ((const EtDiagnostic *)list->pdata[i])->severity == severity;
    return count;
}

const EtDiagnostic *et_diagnostics_first_error(const EtDiagnostics *list)
{
    for (guint i = 0; list && i < list->len; i++)
        if (((const EtDiagnostic *)list->pdata[i])->severity == ET_ERROR)
            return list->pdata[i];
    return NULL;
}

char *et_diagnostic_format(const EtDiagnostic *diagnostic, const char *file)
{
    GString *text = g_string_new(NULL);
    if (file && diagnostic->line > 0)
        g_string_printf(text, "%s:%d: ", file, diagnostic->line);
    else if (file)
        g_string_printf(text, "%s: ", file);
    else if (diagnostic->line > 0)
        g_string_printf(text, _("line %d: "), diagnostic->line);
    if (diagnostic->severity == ET_WARNING)
        g_string_append(text, _("warning: "));
    if (diagnostic->where)
        g_string_append_printf(text, _("%s: "), diagnostic->where);
    g_string_append(text, diagnostic->message);
    return g_string_free(text, FALSE);
}

char *et_diagnostics_format(const EtDiagnostics *list, const char *file)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++) {
        g_autofree char *line = et_diagnostic_format(list->pdata[i], file);
        g_string_append_printf(text, "%s\n", line);
    }
    return g_string_free(text, FALSE);
}
