/* Offering the drafts that a crash left. */

#include "window/window-private.h"

#include "dialogs/messages.h"

#include <glib/gi18n-lib.h>

static void recover(EtWindow *self, EtDraft *draft)
{
    EtWindow *window = draft->path ? et_window_with_file(self, draft->path) : NULL;
    if (window && !et_editor_is_modified(window->editor) &&
        !et_document_file_is_saving(window->file))
        et_window_show_document(window, g_steal_pointer(&draft->document));
    else
        window = et_window_present_new(self, g_steal_pointer(&draft->document));
    et_document_file_recover(window->file, draft);
    et_window_update_title(window);
}

static void on_recovery_answer(EtWindow *self, const char *answer, GObject *dialog)
{
    g_autoptr(GPtrArray) drafts = g_object_steal_data(dialog, "drafts");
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
    AdwMessageDialog *dialog = et_ask(GTK_WINDOW(self), _("Recover Unsaved Work?"), body->str,
                                      "discard", _("_Discard"), G_CALLBACK(on_recovery_answer));
    adw_message_dialog_set_response_label(dialog, "cancel", _("_Later"));
    et_suggest_answer(dialog, "recover", _("_Recover"));
    g_object_set_data_full(G_OBJECT(dialog), "drafts", g_steal_pointer(&drafts),
                           (GDestroyNotify)g_ptr_array_unref);
}
