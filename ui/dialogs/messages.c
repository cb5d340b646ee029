#include "dialogs/messages.h"

#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_PROBLEMS_SHOWN = 500
};

static AdwMessageDialog *dialog_new(GtkWindow *parent, const char *heading, const char *body,
                                    const char *answer, const char *label)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, body));
    adw_message_dialog_add_response(dialog, answer, label);
    adw_message_dialog_set_default_response(dialog, answer);
    adw_message_dialog_set_close_response(dialog, answer);
    return dialog;
}

AdwMessageDialog *et_show_details(GtkWindow *parent, const char *heading, const char *body,
                                  GtkWidget *details)
{
    AdwMessageDialog *dialog = dialog_new(parent, heading, body, "close", _("_Close"));
    adw_message_dialog_set_extra_child(dialog, details);
    gtk_window_present(GTK_WINDOW(dialog));
    return dialog;
}

AdwMessageDialog *et_show_diagnostics(GtkWindow *parent, const char *heading,
                                      const EtDiagnostics *problems, const char *file)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(problems->len, MAX_PROBLEMS_SHOWN); i++) {
        EtDiagnostic problem = *(EtDiagnostic *)problems->pdata[i];
        /* Without a file, the line would be of a version that has since been edited. */
        problem.line = file ? problem.line : 0;
        g_autofree char *line = et_diagnostic_format(&problem, file);
        g_string_append_printf(text, "%s%s", i ? "\n\n" : "", line);
    }
    if (problems->len > MAX_PROBLEMS_SHOWN)
        g_string_append_printf(g_string_append(text, "\n\n"), _("…and %u more"),
                               problems->len - MAX_PROBLEMS_SHOWN);
    GtkWidget *details = et_paragraph_new(text->str, NULL);
    g_object_set(details, "selectable", TRUE, "focusable", FALSE, "max-width-chars", 60, NULL);
    return et_show_details(parent, heading, NULL,
                           g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", details,
                                        "hscrollbar-policy", GTK_POLICY_NEVER,
                                        "propagate-natural-height", TRUE, "max-content-height", 280,
                                        "width-request", 380, NULL));
}

/* An answer may close the parent while the click still holds the dialog, which GTK 4.8 would leave
 * pointing at a freed window. */
static void leave_parent(GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
}

AdwMessageDialog *et_ask(GtkWindow *parent, const char *heading, const char *body,
                         const char *answer, const char *label, GCallback answered)
{
    AdwMessageDialog *dialog = dialog_new(parent, heading, body, "cancel", _("_Cancel"));
    adw_message_dialog_add_response(dialog, answer, label);
    adw_message_dialog_set_response_appearance(dialog, answer, ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect(dialog, "response", G_CALLBACK(leave_parent), NULL);
    et_follow(parent, dialog, "response", answered);
    gtk_window_present(GTK_WINDOW(dialog));
    return dialog;
}

void et_suggest_answer(AdwMessageDialog *dialog, const char *answer, const char *label)
{
    adw_message_dialog_add_response(dialog, answer, label);
    adw_message_dialog_set_response_appearance(dialog, answer, ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, answer);
    gtk_window_set_focus(GTK_WINDOW(dialog), gtk_window_get_default_widget(GTK_WINDOW(dialog)));
}
