#include "analysis/check.h"
#include "base/text.h"
#include "cli/commands.h"

#include <glib/gi18n-lib.h>

static void append_member(GString *out, const char *key, const char *text)
{
    if (!text)
        return;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_printf(out, "%s\"%s\":", out->str[out->len - 1] == '{' ? "" : ",", key);
    et_append_quoted(out, valid);
}

static void append_problem(GString *out, const EtDiagnostic *problem, const char *path)
{
    g_string_append(out, out->len > 0 ? ",\n  {" : "\n  {");
    append_member(out, "file", path);
    if (problem->line > 0)
        g_string_append_printf(out, ",\"line\":%d", problem->line);
    append_member(out, "severity", problem->severity == ET_ERROR ? "error" : "warning");
    append_member(out, "message", problem->message);
    append_member(out, "where", problem->where);
    append_member(out, "field", problem->field);
    if (problem->field && problem->end > problem->start)
        g_string_append_printf(out, ",\"start\":%d,\"end\":%d", problem->start, problem->end);
    append_member(out, "code", problem->code);
    append_member(out, "name", problem->name);
    g_string_append_c(out, '}');
}

static void print_summary(const EtDiagnostics *problems, const char *path)
{
    int n_errors = et_diagnostics_count(problems, ET_ERROR);
    int n_warnings = et_diagnostics_count(problems, ET_WARNING);
    g_autofree char *errors =
        g_strdup_printf(ngettext("%d error", "%d errors", n_errors), n_errors);
    g_autofree char *warnings =
        g_strdup_printf(ngettext("%d warning", "%d warnings", n_warnings), n_warnings);
    if (n_errors + n_warnings == 0)
        g_print(_("%s: no problems\n"), path);
    else
        /* Translators: a file, a number of errors, a number of warnings. */
        g_print(_("%s: %s, %s\n"), path, errors, warnings);
}

/* Adds to `json`, or prints if that is NULL. */
static EtExit check_file(const char *path, GString *json)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtDocument) document = et_cli_read(path, NULL, problems);
    g_autoptr(EtPlan) plan = document ? et_check(document, problems) : NULL;
    for (guint i = 0; json && i < problems->len; i++)
        append_problem(json, problems->pdata[i], path);
    if (!json || !document) {
        g_autofree char *text = et_diagnostics_format(problems, path);
        g_printerr("%s", text);
    }
    if (!document)
        return ET_EXIT_UNUSABLE;
    if (!json)
        print_summary(problems, path);
    return et_diagnostics_first_error(problems) ? ET_EXIT_NO : ET_EXIT_OK;
}

static gboolean as_json;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print the problems as one JSON array")},
    G_OPTION_ENTRY_NULL,
};

static EtExit check(const EtCommand *command, char **files)
{
    EtExit status = ET_EXIT_OK;
    g_autoptr(GString) json = as_json ? g_string_new(NULL) : NULL;
    for (int i = 0; files[i]; i++) {
        EtExit outcome = check_file(files[i], json);
        status = MAX(status, outcome);
    }
    if (json)
        g_print("[%s%s]\n", json->str, json->len > 0 ? "\n" : "");
    return status;
}

const EtCommand et_check_command = {
    .name = "check",
    .usage = N_("FILE… [--json]"),
    .summary = N_("List errors and warnings"),
    .details = N_("The exit status is 1 if there is an error. Warnings leave it at 0."),
    .max_operands = ET_ANY_NUMBER,
    .run = check,
    .options = {options},
};
