#include "dialogs/remembered-exports.h"

#include "codegen/remembered.h"
#include "dialogs/messages.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

static char *describe(const EtExport *export)
{
    EtCodeOptions options;
    if (!et_export_options(export, &options, NULL))
        return g_strdup_printf(_("%s, which this version cannot redo"),
                               export->to ? export->to : "");
    GString *text = g_string_new(options.target->title);
    g_string_append_printf(text, " (%s)",
                           options.style ? options.style : options.target->styles[0]);
    for (int i = 0; export->extras && export->extras[i]; i++)
        g_string_append_printf(text, ", %s", export->extras[i]);
    for (int i = 0; i < ET_N_SETTINGS; i++)
        if (options.settings[i])
            g_string_append_printf(text, ", %s %s", et_settings[i].name, options.settings[i]);
    return g_string_free(text, FALSE);
}

static void on_forget(GtkWidget *button, EtEditor *editor)
{
    EtHandle handle = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "export"));
    et_document_remove_one(et_editor_begin(editor), handle);
    et_editor_commit(editor);
}

static GtkWidget *row_new(const EtExport *export, EtEditor *editor)
{
    g_autofree char *description = describe(export);
    g_autofree char *title = g_markup_escape_text(description, -1);
    g_autofree char *folder = g_markup_escape_text(export->path ? export->path : ".", -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", folder, NULL);
    GtkWidget *forget = et_icon_button_new("user-trash-symbolic", _("Forget This Export"));
    gtk_widget_set_valign(forget, GTK_ALIGN_CENTER);
    g_object_set_data(G_OBJECT(forget), "export", GINT_TO_POINTER(export->record.handle));
    g_signal_connect_object(forget, "clicked", G_CALLBACK(on_forget), editor, 0);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), forget);
    return row;
}

static void fill(GtkScrolledWindow *holder, EtEditor *editor)
{
    const EtDocument *document = et_editor_document(editor);
    EtInts exports = et_document_all(document, ET_KIND_EXPORT);
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    ET_EACH (handle, exports)
        gtk_list_box_append(GTK_LIST_BOX(list),
                            row_new(et_document_export(document, handle), editor));
    if (exports.n == 0)
        gtk_list_box_append(
            GTK_LIST_BOX(list),
            g_object_new(ADW_TYPE_ACTION_ROW, "title", _("None. Exporting code adds one."), NULL));
    gtk_scrolled_window_set_child(holder, list);
}

void et_show_remembered_exports(GtkWindow *parent, EtEditor *editor)
{
    GtkScrolledWindow *holder = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                             GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                             "max-content-height", 360, "width-request", 380, NULL);
    fill(holder, editor);
    et_follow(holder, editor, "committed", fill);
    et_show_details(parent, _("Remembered Exports"),
                    _("Export Code Again redoes them all. Forgetting one leaves its files alone."),
                    GTK_WIDGET(holder));
}
