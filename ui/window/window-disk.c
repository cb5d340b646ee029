/* What happens to a file behind the window's back: another program changes it, or the editor dies.
 */

#include "window/window-private.h"

#include "base/files.h"
#include "dialogs/messages.h"
#include "formats/registry.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* A checkout removes a file and writes it again, and only the outcome matters. */
enum {
    SETTLE_MS = 400
};

char *et_file_stamp(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%jd.%ld %jd", (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                           (intmax_t)status.st_size);
}

static void reload(EtWindow *self)
{
    g_autofree char *name = et_window_document_name(self);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDocument *document = et_document_load(self->path, ET_READ_AS_USUAL, NULL, problems);
    if (!document) {
        g_autofree char *heading = g_strdup_printf(_("Cannot Reload “%s”"), name);
        et_editor_mark_unsaved(self->editor);
        et_show_diagnostics(GTK_WINDOW(self), heading, problems, name);
        return;
    }
    et_editor_load(self->editor, document);
    et_window_adopt_path(self, self->path);
    et_window_toast(self, _("The file changed on disk, and was reloaded"));
}

static void on_reload_answer(EtWindow *self, const char *answer)
{
    self->asks_to_reload = false;
    if (g_str_equal(answer, "reload"))
        reload(self);
}

static void ask_to_reload(EtWindow *self)
{
    g_autofree char *name = et_window_document_name(self);
    g_autofree char *heading = g_strdup_printf(_("“%s” Changed on Disk"), name);
    AdwMessageDialog *dialog =
        et_question_new(GTK_WINDOW(self), heading, _("Reloading it loses your unsaved changes."),
                        "reload", _("_Reload"));
    adw_message_dialog_set_response_label(dialog, "cancel", _("_Keep Mine"));
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_reload_answer), self,
                            G_CONNECT_SWAPPED);
    self->asks_to_reload = true;
    gtk_window_present(GTK_WINDOW(dialog));
}

static gboolean look_at_disk(gpointer data)
{
    EtWindow *self = data;
    g_autofree char *stamp = et_file_stamp(self->path);
    self->disk_timer = 0;
    if (g_strcmp0(stamp, self->seen_stamp) == 0 || self->asks_to_reload)
        return G_SOURCE_REMOVE;
    g_free(self->seen_stamp);
    self->seen_stamp = g_strdup(stamp);
    et_window_finish_editing(self);
    if (!stamp) {
        et_editor_mark_unsaved(self->editor);
        et_window_toast(self, _("The file is gone from the disk; save to keep this machine"));
    } else if (et_editor_is_modified(self->editor)) {
        ask_to_reload(self);
    } else {
        reload(self);
    }
    return G_SOURCE_REMOVE;
}

static void on_disk_changed(EtWindow *self)
{
    g_clear_handle_id(&self->disk_timer, g_source_remove);
    self->disk_timer = g_timeout_add(SETTLE_MS, look_at_disk, self);
}

static void stop_monitoring(EtWindow *self)
{
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    g_clear_handle_id(&self->disk_timer, g_source_remove);
    g_clear_pointer(&self->seen_stamp, g_free);
    g_clear_pointer(&self->stamp, g_free);
}

void et_window_adopt_path(EtWindow *self, const char *path)
{
    g_autofree char *old = self->path;
    g_autofree char *real = et_real_path(path);
    g_autoptr(GFile) file = g_file_new_for_path(real);
    stop_monitoring(self);
    self->path = g_strdup(path);
    self->stamp = et_file_stamp(path);
    self->seen_stamp = g_strdup(self->stamp);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_changed), self,
                                G_CONNECT_SWAPPED);
    et_draft_keeper_set_file(self->keeper, self->path, self->stamp);
    et_window_update_title(self);
}

static void recover(EtWindow *self, EtDraft *draft)
{
    EtWindow *window = draft->path ? et_window_with_file(self, draft->path) : NULL;
    if (window && !et_editor_is_modified(window->editor))
        et_window_show_document(window, g_steal_pointer(&draft->document));
    else
        window = et_window_present_new(self, g_steal_pointer(&draft->document));
    et_editor_mark_unsaved(window->editor);
    if (draft->path) {
        /* With the old stamp, saving asks first if the file has changed since. */
        et_window_adopt_path(window, draft->path);
        g_free(window->stamp);
        window->stamp = g_strdup(draft->stamp);
        et_draft_keeper_set_file(window->keeper, window->path, window->stamp);
    }
    if (et_draft_keeper_flush(window->keeper))
        et_draft_remove(draft);
}

static void on_recovery_answer(AdwMessageDialog *dialog, const char *answer, EtWindow *self)
{
    g_autoptr(GPtrArray) drafts = g_object_steal_data(G_OBJECT(dialog), "drafts");
    for (guint i = 0; drafts && i < drafts->len; i++) {
        if (g_str_equal(answer, "recover"))
            recover(self, drafts->pdata[i]);
        else if (g_str_equal(answer, "discard"))
            et_draft_remove(drafts->pdata[i]);
    }
}

void et_window_offer_drafts(EtWindow *self)
{
    g_autoptr(GPtrArray) drafts = et_drafts_abandoned();
    if (drafts->len == 0)
        return;
    g_autoptr(GString) body = g_string_new(_("Étape stopped before these changes were saved:"));
    for (guint i = 0; i < drafts->len; i++) {
        const EtDraft *draft = drafts->pdata[i];
        g_autofree char *name =
            draft->path ? g_filename_display_basename(draft->path) : g_strdup(_("New Machine"));
        g_autofree char *time = g_date_time_format(draft->time, "%x %X");
        g_string_append_printf(body, "\n%s (%s)", name, time);
    }
    AdwMessageDialog *dialog = et_question_new(GTK_WINDOW(self), _("Recover Unsaved Work?"),
                                               body->str, "discard", _("_Discard"));
    adw_message_dialog_set_response_label(dialog, "cancel", _("_Later"));
    adw_message_dialog_add_response(dialog, "recover", _("_Recover"));
    adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "recover");
    g_object_set_data_full(G_OBJECT(dialog), "drafts", g_steal_pointer(&drafts),
                           (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_recovery_answer), self, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_draft_failed(gpointer window, const char *why)
{
    g_autofree char *text = g_strdup_printf(_("Unsaved work is not safe from a crash: %s"), why);
    et_window_toast(window, text);
}

void et_window_set_up_disk(EtWindow *self)
{
    self->keeper = et_draft_keeper_new(self->editor, on_draft_failed, self);
}

void et_window_leave_disk(EtWindow *self)
{
    stop_monitoring(self);
    g_clear_pointer(&self->keeper, et_draft_keeper_free);
}
