/* Exporting code, pictures and other formats. */

#include "window/window-private.h"

#include "base/files.h"
#include "codegen/remembered.h"
#include "dialogs/choosers.h"
#include "dialogs/export-dialog.h"
#include "dialogs/messages.h"
#include "dialogs/remembered-exports.h"
#include "formats/picture/picture.h"
#include "views/code-view.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_FILES_NAMED = 4
};

static GBytes *write_pages(const EtDocument *document, EtDiagnostics *problems)
{
    return et_pdf_pages(document, ET_ROOT, problems);
}

static const EtFormat pages_format = {"pages", N_("PDF with a page for each parent"), ".pdf",
                                      .write = write_pages};

/* A picture is of what the diagram shows. */
static bool save_as(EtWindow *self, const EtDocument *document, const char *path,
                    const EtFormat *format, EtDiagnostics *problems)
{
    EtHandle opened = et_editor_opened(self->editor);
    if (!format->draw || opened == ET_ROOT)
        return et_document_save(document, path, format, problems);
    g_autoptr(GBytes) bytes = et_picture_inside(format, document, opened, problems);
    return bytes && et_file_write(path, g_bytes_get_data(bytes, NULL),
                                  (gssize)g_bytes_get_size(bytes), problems);
}

static void export_to_chosen(gpointer parent, const char *path, gpointer data)
{
    EtWindow *self = ET_WINDOW(parent);
    const EtFormat *format = data;
    if (et_document_file_is(self->file, path)) {
        et_show_message(parent, _("Choose Another Name"),
                        _("An export does not replace the file that is open."));
        return;
    }
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *report = g_strdup_printf(_("Exported %s"), name);
    g_autoptr(EtDocument) moved = et_document_snapshot(et_editor_document(self->editor));
    et_exports_move(moved, et_document_file_path(self->file), path);
    if (!save_as(self, moved, path, format, problems))
        et_show_diagnostics(parent, _("Cannot Export"), problems, NULL);
    else if (problems->len > 0)
        et_show_diagnostics(parent, _("Exported with Warnings"), problems, NULL);
    else
        et_window_toast(self, report);
}

/* So that the picture of one parent does not replace that of the whole. */
static char *name_ending(EtWindow *self, const EtFormat *format)
{
    EtHandle opened = et_editor_opened(self->editor);
    if (!format->draw || opened == ET_ROOT)
        return g_strdup(format->suffix);
    const char *title = et_crumb(et_editor_document(self->editor), opened);
    return g_strdelimit(g_strconcat("-", title, format->suffix, NULL), "/\\\n", '-');
}

static void export_file(EtWindow *self, GVariant *parameter)
{
    const char *name = g_variant_get_string(parameter, NULL);
    const EtFormat *format =
        g_str_equal(name, pages_format.name) ? &pages_format : et_format_find(name);
    g_return_if_fail(format && format->write);
    et_window_finish_editing(self);
    g_autofree char *ending = name_ending(self, format);
    g_autofree char *suggested = et_document_file_suggest(self->file, ending);
    if (et_document_file_is(self->file, suggested)) {
        g_autofree char *suffix = g_strconcat("-export", format->suffix, NULL);
        g_free(suggested);
        suggested = et_document_file_suggest(self->file, suffix);
    }
    et_choose_destination(GTK_WINDOW(self), _("Export"), suggested, format->suffix,
                          export_to_chosen, (gpointer)format);
}

/* One exporting of code. Its plan is made once, as an automaton's may take long. */
typedef struct {
    guint revision;
    EtPlan *plan;
    EtDiagnostics *problems;
    GPtrArray *written; /* the names of the files that changed */
} Export;

static void export_free(Export *export)
{
    g_clear_pointer(&export->plan, et_plan_unref);
    g_ptr_array_unref(export->problems);
    g_ptr_array_unref(export->written);
    g_free(export);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)

/* NULL after saying what is wrong. */
static Export *begin_export(EtWindow *self)
{
    et_window_finish_editing(self);
    et_editor_check_now(self->editor);
    g_autoptr(Export) export = g_new(Export, 1);
    *export = (Export){et_editor_revision(self->editor), NULL, et_diagnostics_new(),
                       g_ptr_array_new_null_terminated(0, g_free, TRUE)};
    export->plan = et_editor_code_plan(self->editor, export->problems);
    if (export->plan)
        return g_steal_pointer(&export);
    et_show_diagnostics(
        GTK_WINDOW(self), _("Mend the Errors Before Exporting Code"),
        export->problems->len > 0 ? export->problems : et_editor_problems(self->editor), NULL);
    return NULL;
}

static void write_code(Export *export, const EtCodeOptions *options, const char *folder)
{
    g_autoptr(GPtrArray) files = et_generate(export->plan, options, export->problems);
    g_auto(EtInts) outcomes = {0};
    if (!files || !et_sources_write(files, folder, &outcomes, export->problems))
        return;
    ET_EACH (outcome, outcomes)
        if (outcome == ET_SOURCE_WRITTEN)
            g_ptr_array_add(export->written,
                            g_strdup(((EtSourceFile *)files->pdata[outcome_at])->name));
}

static char *describe_written(const GPtrArray *written)
{
    if (written->len == 0)
        return g_strdup(_("The exported code is already up to date"));
    if (written->len > MAX_FILES_NAMED)
        return g_strdup_printf(ngettext("Exported %u file", "Exported %u files", written->len),
                               written->len);
    g_autofree char *names = g_strjoinv(", ", (char **)written->pdata);
    return g_strdup_printf(_("Exported %s"), names);
}

static void report_code(EtWindow *self, const Export *export)
{
    const GPtrArray *written = export->written;
    const EtDiagnostics *problems = export->problems;
    bool failed = et_diagnostics_first_error(problems) != NULL;
    g_autofree char *report = describe_written(written);
    g_autofree char *explained =
        g_strjoin("\n", failed && written->len == 0 ? _("Cannot Export") : report,
                  _("The machine now remembers this export. Save to keep that."), NULL);
    if (export->revision != et_editor_revision(self->editor))
        et_window_offer(self, explained, _("_Save"), "win.save");
    else if (!failed || written->len > 0)
        et_window_toast(self, report);
    if (problems->len > 0)
        et_show_diagnostics(GTK_WINDOW(self),
                            failed ? _("Cannot Export") : _("Exported with Warnings"), problems,
                            NULL);
}

static void on_export_answer(EtExportDialog *dialog, const char *answer, EtWindow *self)
{
    g_autoptr(Export) export = g_object_steal_data(G_OBJECT(dialog), "export");
    /* The file may have been reloaded meanwhile. */
    if (export->revision != et_editor_revision(self->editor)) {
        export_free(export);
        export = begin_export(self);
    }
    if (!export)
        return;
    g_autofree char *folder = et_export_dialog_folder(dialog);
    EtCodeOptions options = et_export_dialog_options(dialog);
    write_code(export, &options, folder);
    /* Even one that failed, so that a key tries again once the cause is mended. */
    et_export_remember(et_editor_begin(self->editor), et_document_file_path(self->file), &options,
                       folder, export->problems);
    et_editor_commit(self->editor);
    et_code_chooser_set(et_code_view_chooser(ET_CODE_VIEW(self->code_view)),
                        (EtCodeOptions){options.target, options.style, options.extras});
    report_code(self, export);
}

/* The parameter names a target. If it is empty, the Code view's choice counts while that is in
 * sight or nothing is remembered. */
static void export_code(EtWindow *self, GVariant *parameter)
{
    Export *export = begin_export(self);
    if (!export)
        return;
    EtCodeOptions shown = et_code_chooser_get(et_code_view_chooser(ET_CODE_VIEW(self->code_view)));
    bool in_sight = gtk_widget_get_mapped(self->code_view);
    const EtTarget *target = et_target_find(g_variant_get_string(parameter, NULL));
    if (!target && in_sight)
        target = shown.target;
    EtCodeOptions options = target && target != shown.target ? (EtCodeOptions){target} : shown;
    const EtExport *earlier = et_export_recall(et_editor_document(self->editor), target, &options);
    if (in_sight && options.target == shown.target) {
        options.style = shown.style;
        options.extras = shown.extras;
    }
    g_autofree char *beside = et_document_file_suggest(self->file, ".x");
    g_autofree char *home = g_path_get_dirname(beside);
    g_autofree char *folder =
        earlier ? et_export_folder(earlier, et_document_file_path(self->file)) : g_strdup(home);
    GtkWidget *dialog = et_export_dialog_new(GTK_WINDOW(self), options, home, folder);
    g_object_set_data_full(G_OBJECT(dialog), "export", export, (GDestroyNotify)export_free);
    g_signal_connect_object(dialog, "response::export", G_CALLBACK(on_export_answer), self, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void export_again(EtWindow *self)
{
    if (et_document_all(et_editor_document(self->editor), ET_KIND_EXPORT).n == 0) {
        gtk_widget_activate_action(GTK_WIDGET(self), "win.export-code", "s", "");
        return;
    }
    g_autoptr(Export) export = begin_export(self);
    if (!export)
        return;
    const EtDocument *document = et_editor_document(self->editor);
    ET_EACH (handle, et_document_all(document, ET_KIND_EXPORT)) {
        const EtExport *earlier = et_document_export(document, handle);
        g_autofree char *folder = et_export_folder(earlier, et_document_file_path(self->file));
        EtCodeOptions options;
        if (et_export_options(earlier, &options, export->problems))
            write_code(export, &options, folder);
    }
    report_code(self, export);
}

static void show_remembered(EtWindow *self)
{
    et_window_finish_editing(self);
    et_show_remembered_exports(GTK_WINDOW(self), self->editor);
}

static void append_export(GMenu *menu, const char *title, const char *action, const char *name)
{
    g_autofree char *label = g_strconcat(title, "…", NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, action, "s", name);
    g_menu_append_item(menu, item);
}

void et_window_set_up_export(EtWindow *self)
{
    et_add_action(self->actions, "export-file", "s", self, export_file);
    et_add_action(self->actions, "export-code", "s", self, export_code);
    et_add_action(self->actions, "export-again", NULL, self, export_again);
    et_add_action(self->actions, "remembered-exports", NULL, self, show_remembered);
    g_autoptr(GMenu) code = g_menu_new();
    for (const EtTarget *const *target = et_targets; *target; target++)
        append_export(code, (*target)->title, "win.export-code", (*target)->name);
    g_menu_append(code, _("Export Code _Again"), "win.export-again");
    g_menu_append(code, _("_Remembered Exports"), "win.remembered-exports");
    g_autoptr(GMenu) files = g_menu_new();
    for (const EtFormat *const *format = et_formats; *format; format++)
        if ((*format)->write)
            append_export(files, _((*format)->title), "win.export-file", (*format)->name);
    append_export(files, _(pages_format.title), "win.export-file", pages_format.name);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, _("Code"), G_MENU_MODEL(code));
    g_menu_append_section(menu, _("Files and Pictures"), G_MENU_MODEL(files));
    gtk_menu_button_set_menu_model(self->export_button, G_MENU_MODEL(menu));
}
