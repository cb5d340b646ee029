#include "dialogs/export-dialog.h"

#include "dialogs/choosers.h"
#include "widgets/code-chooser.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

struct _EtExportDialog {
    AdwMessageDialog parent_instance;
    GtkBox *content;
    GtkEditable *folder;
    GtkWidget *chooser;
    GtkWidget *settings[ET_N_SETTINGS]; /* entries, each in a row with its label */
    char *home;
};

G_DEFINE_FINAL_TYPE(EtExportDialog, et_export_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void show_folder(gpointer dialog, const char *path, gpointer data)
{
    g_autofree char *name = g_filename_display_name(path);
    gtk_editable_set_text(ET_EXPORT_DIALOG(dialog)->folder, name);
}

static void on_browse(EtExportDialog *self)
{
    g_autofree char *folder = et_export_dialog_folder(self);
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    et_choose_folder(self, inside, show_folder);
}

static void check_settings(EtExportDialog *self)
{
    EtCodeOptions options = et_export_dialog_options(self);
    bool usable = true;
    for (int i = 0; i < ET_N_SETTINGS; i++) {
        bool wrong = options.settings[i] && !et_setting_accepts((EtSetting)i, options.settings[i]);
        gtk_widget_set_visible(gtk_widget_get_parent(self->settings[i]),
                               (options.target->settings >> i & 1) != 0);
        et_set_css_class(self->settings[i], "error", wrong);
        usable = usable && !wrong;
    }
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(self), "export", usable);
}

static void add_settings(EtExportDialog *self)
{
    for (int i = ET_N_SETTINGS - 1; i >= 0; i--) {
        GtkWidget *label = et_paragraph_new(_(et_settings[i].title), NULL);
        gtk_widget_set_hexpand(label, TRUE);
        self->settings[i] =
            g_object_new(GTK_TYPE_ENTRY, "name", et_settings[i].name, "placeholder-text",
                         _(et_settings[i].placeholder), "activates-default", TRUE, NULL);
        et_set_accessible_name(self->settings[i], _(et_settings[i].title));
        et_follow(self, self->settings[i], "changed", check_settings);
        gtk_box_insert_child_after(self->content, et_line_new(6, label, self->settings[i], NULL),
                                   self->chooser);
    }
    et_follow(self, self->chooser, "changed", check_settings);
}

static void et_export_dialog_class_init(EtExportDialogClass *class)
{
    GtkWidgetClass *widget_class = et_use_template(class, "dialogs/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, EtExportDialog, content);
    gtk_widget_class_bind_template_child(widget_class, EtExportDialog, folder);
    gtk_widget_class_bind_template_callback(widget_class, on_browse);
}

static void et_export_dialog_init(EtExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chooser = et_code_chooser_new(GTK_ORIENTATION_VERTICAL);
    gtk_box_prepend(self->content, self->chooser);
    add_settings(self);
    et_name_icon_buttons(GTK_WIDGET(self->content));
}

GtkWidget *et_export_dialog_new(GtkWindow *parent, EtCodeOptions options, const char *home,
                                const char *folder)
{
    EtExportDialog *self = g_object_new(ET_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
    self->home = et_own(self, g_strdup(home), g_free);
    et_code_chooser_set(ET_CODE_CHOOSER(self->chooser), options);
    for (int i = 0; i < ET_N_SETTINGS; i++)
        if (options.settings[i])
            gtk_editable_set_text(GTK_EDITABLE(self->settings[i]), options.settings[i]);
    show_folder(self, folder, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->folder));
    return GTK_WIDGET(self);
}

EtCodeOptions et_export_dialog_options(EtExportDialog *self)
{
    EtCodeOptions options = et_code_chooser_get(ET_CODE_CHOOSER(self->chooser));
    for (int i = 0; i < ET_N_SETTINGS; i++) {
        const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->settings[i]));
        options.settings[i] = *typed && (options.target->settings >> i & 1) ? typed : NULL;
    }
    return options;
}

char *et_export_dialog_folder(EtExportDialog *self)
{
    const char *typed = gtk_editable_get_text(self->folder);
    if (g_str_has_prefix(typed, "~/"))
        return g_build_filename(g_get_home_dir(), typed + 2, NULL);
    return g_canonicalize_filename(typed, self->home);
}
