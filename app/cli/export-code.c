#include "cli/export-code.h"

#include "codegen/remembered.h"
#include "formats/registry.h"

#include <glib/gi18n-lib.h>

static void print_outcome(const char *path, EtSourceOutcome outcome)
{
    switch (outcome) {
    case ET_SOURCE_WRITTEN:
        g_print(_("wrote %s\n"), path);
        break;
    case ET_SOURCE_UNCHANGED:
        g_print(_("%s is up to date\n"), path);
        break;
    case ET_SOURCE_KEPT:
        g_print(_("kept your %s\n"), path);
        break;
    }
}

static EtExit write_files(const GPtrArray *files, const char *folder)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_auto(EtInts) outcomes = {0};
    bool written = et_sources_write(files, folder, &outcomes, problems);
    et_cli_report(problems, "etape");
    if (!written)
        return ET_EXIT_UNUSABLE;
    for (int i = 0; i < outcomes.n; i++) {
        const EtSourceFile *file = files->pdata[i];
        g_autofree char *place = g_build_filename(folder, file->name, NULL);
        print_outcome(place, outcomes.at[i]);
    }
    return ET_EXIT_OK;
}

static EtExit check_files(const GPtrArray *files, const char *folder)
{
    EtExit status = ET_EXIT_OK;
    for (guint i = 0; i < files->len; i++) {
        const EtSourceFile *file = files->pdata[i];
        g_autofree char *place = g_build_filename(folder, file->name, NULL);
        if (file->starter)
            continue;
        if (et_source_is_current(file, place)) {
            print_outcome(place, ET_SOURCE_UNCHANGED);
            continue;
        }
        g_printerr(g_file_test(place, G_FILE_TEST_EXISTS) ? _("%s is stale\n")
                                                          : _("%s is missing\n"),
                   place);
        status = ET_EXIT_NO;
    }
    return status;
}

/* `line` is that of the remembered export, or 0. */
static EtExit export_plan(const EtPlan *plan, const char *path, int line, const EtCodeOptions *code,
                          const char *folder, EtExportMode mode)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GPtrArray) files = et_generate(plan, code, problems);
    for (guint i = 0; !files && i < problems->len; i++) {
        EtDiagnostic *problem = problems->pdata[i];
        problem->line = problem->line ? problem->line : line;
    }
    et_cli_report(problems, path);
    if (!files)
        return ET_EXIT_UNUSABLE;
    return mode == ET_EXPORT_CHECK ? check_files(files, folder) : write_files(files, folder);
}

static bool remember(const EtDocument *document, const char *path, const EtCodeOptions *code,
                     const char *folder)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtDocument) changed = et_document_snapshot(document);
    bool saved = et_export_remember(changed, path, code, folder, problems) &&
                 (et_document_equal(document, changed) ||
                  et_document_save(changed, path, &et_native_format, problems));
    et_cli_report(problems, path);
    if (saved)
        g_print(_("%s remembers this export\n"), path);
    return saved;
}

EtExit et_cli_export_code(const char *path, const EtCodeOptions *code, const char *folder,
                          EtExportMode mode)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    const EtFormat *format = NULL;
    g_autoptr(EtDocument) document = et_cli_read(path, &format, problems);
    bool refused = document && mode == ET_EXPORT_REMEMBER &&
                   (format != &et_native_format || !g_file_test(path, G_FILE_TEST_IS_REGULAR));
    if (refused)
        et_report(problems, ET_ERROR, 0,
                  _("only Étape's own files remember exports; make one with --to json"));
    et_cli_report(problems, path);
    g_autoptr(EtPlan) plan = document && !refused ? et_cli_plan(document, path) : NULL;
    EtExit status = plan ? export_plan(plan, path, 0, code, folder, mode) : ET_EXIT_UNUSABLE;
    if (status == ET_EXIT_OK && mode == ET_EXPORT_REMEMBER &&
        !remember(document, path, code, folder))
        return ET_EXIT_UNUSABLE;
    return status;
}

static EtExit redo(const EtPlan *plan, const char *path, const EtExport *export, EtExportMode mode)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtCodeOptions code;
    bool known = et_export_options(export, &code, problems);
    et_cli_report(problems, path);
    if (!known)
        return ET_EXIT_UNUSABLE;
    g_autofree char *folder = et_export_folder(export, path);
    /* Messages name a folder below the current one briefly. */
    g_autofree char *near = et_export_path(folder, "./-");
    return export_plan(plan, path, export->record.line, &code,
                       g_str_has_prefix(near, "..") ? folder : near, mode);
}

EtExit et_cli_export_remembered(const EtCommand *command, const char *path, EtExportMode mode)
{
    g_autoptr(EtDocument) document = et_cli_load(path);
    if (!document)
        return ET_EXIT_UNUSABLE;
    if (et_document_all(document, ET_KIND_EXPORT).n == 0)
        return et_cli_usage_error(command, _("--to is missing, and %s remembers no export"), path);
    g_autoptr(EtPlan) plan = et_cli_plan(document, path);
    if (!plan)
        return ET_EXIT_UNUSABLE;
    EtExit status = ET_EXIT_OK;
    ET_EACH (handle, et_document_all(document, ET_KIND_EXPORT)) {
        EtExit outcome = redo(plan, path, et_document_export(document, handle), mode);
        status = MAX(status, outcome);
    }
    return status;
}
