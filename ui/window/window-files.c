/* New, open, save and close. */

#include "window/window-private.h"

#include "base/files.h"
#include "common/preferences.h"
#include "dialogs/choosers.h"
#include "dialogs/messages.h"
#include "editing/names/rename.h"
#include "formats/native/native.h"
#include "formats/registry.h"
#include "model/exports.h"
#include "window/welcome.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *machine_name(EtWindow *self)
{
    const char *name = et_document_machine(et_editor_document(self->editor))->state.name;
    return name ? name : ET_UNNAMED_MACHINE;
}

static const char *source_path(EtWindow *self)
{
    return self->path ? self->path : self->imported_path;
}

char *et_window_document_name(EtWindow *self)
{
    if (source_path(self))
        return g_filename_display_basename(source_path(self));
    return g_strdup(g_str_equal(machine_name(self), ET_UNNAMED_MACHINE) ? _("New Machine")
                                                                        : machine_name(self));
}

static char *stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *suffix = g_str_has_suffix(name, ET_NATIVE_SUFFIX) ? g_strrstr(name, ET_NATIVE_SUFFIX)
                                                            : strrchr(name, '.');
    if (suffix && suffix != name)
        *suffix = '\0';
    return name;
}

char *et_window_suggest_path(EtWindow *self, const char *suffix)
{
    const char *source = source_path(self);
    g_autofree char *folder = source ? g_path_get_dirname(source) : g_get_current_dir();
    g_autofree char *stem =
        source ? stem_of(source) : g_strdelimit(g_strdup(machine_name(self)), "/", '_');
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    return g_build_filename(folder, name, NULL);
}

bool et_window_holds_file(EtWindow *self, const char *path)
{
    return source_path(self) && et_same_file(source_path(self), path);
}

/* Opening */

static bool is_unused(EtWindow *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    return !source_path(self) && !et_editor_is_modified(self->editor) &&
           et_document_all(document, ET_KIND_STATE).n == 0;
}

static EtWindow *present_document(EtWindow *self, EtDocument *document, bool here)
{
    EtWindow *window = here ? self : et_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    /* In this order, the focus stays on the diagram of a new window. */
    gtk_window_present(GTK_WINDOW(window));
    et_window_show_document(window, document);
    return window;
}

EtWindow *et_window_with_file(EtWindow *self, const char *path)
{
    GList *each = gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(self)));
    for (; each; each = each->next)
        if (ET_IS_WINDOW(each->data) && et_window_holds_file(each->data, path))
            return each->data;
    return NULL;
}

static void report_on_file(EtWindow *self, char *heading, const EtDiagnostics *problems,
                           const char *name)
{
    et_show_diagnostics(GTK_WINDOW(self), heading, problems, name);
    g_free(heading);
}

static void print_problems(const EtDiagnostics *problems, const char *path)
{
    g_autofree char *place = g_filename_display_name(path);
    g_autofree char *messages = et_diagnostics_format(problems, place);
    g_printerr("%s", messages);
}

static void read_literally(EtWindow *self)
{
    EtDocument *document =
        et_document_load(self->imported_path, (EtReadOptions){.literal_commas = true}, NULL, NULL);
    if (document)
        et_window_show_document(self, document);
}

static void report_changes(EtWindow *self, const EtDiagnostics *problems, const char *name)
{
    g_autofree char *heading = g_strdup_printf(_("“%s” Opened with Warnings"), name);
    AdwMessageDialog *dialog = et_show_diagnostics(GTK_WINDOW(self), heading, problems, name);
    for (guint i = 0; i < problems->len && !adw_message_dialog_has_response(dialog, "literal"); i++)
        if (g_strcmp0(((EtDiagnostic *)problems->pdata[i])->code, ET_COMMA_WARNING) == 0)
            adw_message_dialog_add_response(dialog, "literal", _("Read Commas _Literally"));
    g_signal_connect_object(dialog, "response::literal", G_CALLBACK(read_literally), self,
                            G_CONNECT_SWAPPED);
}

static void open_path(gpointer parent, const char *path, gpointer data)
{
    EtWindow *self = ET_WINDOW(parent);
    if (!path)
        return;
    if (et_window_with_file(self, path)) {
        gtk_window_present(GTK_WINDOW(et_window_with_file(self, path)));
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    const EtFormat *format = NULL;
    EtDocument *document = et_document_load(path, ET_READ_AS_USUAL, &format, problems);
    print_problems(problems, path);
    if (!document) {
        report_on_file(self, g_strdup_printf(_("Cannot Open “%s”"), name), problems, name);
        return;
    }
    et_window_finish_editing(self);
    EtWindow *window = present_document(self, document, is_unused(self));
    if (format == et_format_native())
        et_window_adopt_path(window, path);
    else
        window->imported_path = g_strdup(path);
    et_window_update_title(window);
    et_recent_files_add(path);
    if (problems->len > 0)
        report_changes(window, problems, name);
}

void et_window_open(EtWindow *self, GFile *file)
{
    if (g_file_peek_path(file)) {
        open_path(GTK_WINDOW(self), g_file_peek_path(file), NULL);
        return;
    }
    g_autofree char *name = g_file_get_parse_name(file);
    et_show_message(GTK_WINDOW(self), _("Only Files on This Computer Can Be Opened"), name);
}

EtWindow *et_window_present_new(EtWindow *self, EtDocument *document)
{
    return present_document(self, document, !self->has_document);
}

static void new_document(GtkWidget *widget, const char *action, GVariant *parameter)
{
    et_window_present_new(ET_WINDOW(widget), et_document_new(ET_UNNAMED_MACHINE));
}

static void choose_file_to_open(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *beside = et_window_suggest_path(ET_WINDOW(widget), "");
    et_choose_machine(GTK_WINDOW(widget), beside, open_path, NULL);
}

static void open_recent(GtkWidget *widget, const char *action, GVariant *parameter)
{
    open_path(GTK_WINDOW(widget), g_variant_get_bytestring(parameter), NULL);
}

static void open_example(GtkWidget *widget, const char *action, GVariant *parameter)
{
    EtWindow *self = ET_WINDOW(widget);
    EtDocument *document = et_example_load(g_variant_get_string(parameter, NULL));
    et_window_finish_editing(self);
    if (document)
        present_document(self, document, is_unused(self));
}

static gboolean on_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                        EtWindow *self)
{
    for (GSList *each = g_value_get_boxed(value); each; each = each->next)
        et_window_open(self, each->data);
    return TRUE;
}

static void append_item(GMenu *menu, const char *text, const char *action, GVariant *target)
{
    g_autoptr(GString) label = g_string_new(text);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static void update_open_menu(EtWindow *self)
{
    GMenu *menu = G_MENU(adw_split_button_get_menu_model(self->open_button));
    g_menu_remove_all(menu);
    g_auto(GStrv) paths = et_recent_files();
    for (int i = 0; paths[i]; i++) {
        g_autofree char *name = g_filename_display_basename(paths[i]);
        append_item(menu, name, "win.open-recent", g_variant_new_bytestring(paths[i]));
    }
    g_autoptr(GMenu) examples = g_menu_new();
    g_auto(GStrv) names = et_example_names();
    for (int i = 0; names[i]; i++)
        append_item(examples, names[i], "win.open-example", g_variant_new_string(names[i]));
    g_menu_append_section(menu, _("Examples"), G_MENU_MODEL(examples));
}

/* Saving. Each way through ends in finish_saving(). */

static void finish_saving(EtWindow *self, bool saved)
{
    bool closing = self->closing;
    self->closing = false;
    if (saved && closing)
        gtk_window_close(GTK_WINDOW(self));
}

/* `data` is the old path and the new. */
static void move_exports(EtDocument *document, gconstpointer data)
{
    const char *const *homes = data;
    et_exports_move(document, homes[0], homes[1]);
}

static void write_document(EtWindow *self, const char *path)
{
    if (!self->path && g_str_equal(machine_name(self), ET_UNNAMED_MACHINE)) {
        g_autofree char *stem = stem_of(path);
        g_autofree char *name = g_filename_display_name(stem);
        et_rename(et_editor_begin(self->editor), ET_ROOT, name, NULL);
        et_editor_commit(self->editor);
    }
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    const char *homes[] = {self->path, path};
    g_autoptr(EtDocument) moved = et_document_snapshot(et_editor_document(self->editor));
    move_exports(moved, homes);
    bool saved = et_document_save(moved, path, et_format_native(), problems);
    if (saved) {
        /* The history too, so that undoing brings back no path from the old place. */
        if (g_strcmp0(self->path, path) != 0)
            et_editor_amend(self->editor, move_exports, homes);
        et_recent_files_add(path);
        et_editor_mark_saved(self->editor);
        et_window_adopt_path(self, path);
    } else {
        g_autofree char *name = g_filename_display_basename(path);
        report_on_file(self, g_strdup_printf(_("Cannot Save “%s”"), name), problems, NULL);
    }
    finish_saving(self, saved);
}

static void on_replace_answer(AdwMessageDialog *dialog, const char *answer, EtWindow *self)
{
    if (g_str_equal(answer, "replace"))
        write_document(self, g_object_get_data(G_OBJECT(dialog), "path"));
    else
        finish_saving(self, false);
}

static void ask_before_replacing(EtWindow *self, const char *path, const char *reason)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
    AdwMessageDialog *dialog =
        et_question_new(GTK_WINDOW(self), heading, reason, "replace", _("_Replace"));
    g_object_set_data_full(G_OBJECT(dialog), "path", g_strdup(path), g_free);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_replace_answer), self, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void save_to_chosen(gpointer parent, const char *chosen, gpointer data)
{
    EtWindow *self = ET_WINDOW(parent);
    if (!chosen) {
        finish_saving(self, false);
        return;
    }
    bool has_suffix = g_str_has_suffix(chosen, ".json");
    g_autofree char *path = g_strconcat(chosen, has_suffix ? "" : ET_NATIVE_SUFFIX, NULL);
    if (self->imported_path && et_same_file(self->imported_path, path)) {
        et_show_message(parent, _("Choose Another Name"),
                        _("The file that was imported is never overwritten."));
        finish_saving(self, false);
    } else if (!has_suffix && g_file_test(path, G_FILE_TEST_EXISTS)) {
        ask_before_replacing(self, path, _("A file of that name already exists."));
    } else {
        write_document(self, path);
    }
}

static void save(GtkWidget *widget, const char *action, GVariant *parameter)
{
    EtWindow *self = ET_WINDOW(widget);
    et_window_finish_editing(self);
    if (!self->path || g_str_equal(action, "win.save-as")) {
        g_autofree char *suggested = et_window_suggest_path(self, ET_NATIVE_SUFFIX);
        et_choose_destination(GTK_WINDOW(self), _("Save Machine"), suggested, save_to_chosen, NULL);
        return;
    }
    g_autofree char *stamp = et_file_stamp(self->path);
    if (stamp && g_strcmp0(stamp, self->stamp) != 0)
        ask_before_replacing(self, self->path,
                             _("Another program has changed the file since it was read. Those "
                               "changes would be lost."));
    else
        write_document(self, self->path);
}

/* Closing */

static void on_close_answer(AdwMessageDialog *dialog, const char *answer, EtWindow *self)
{
    self->asking = false;
    self->discarding = g_str_equal(answer, "discard");
    self->closing = g_str_equal(answer, "save");
    if (self->discarding)
        gtk_window_close(GTK_WINDOW(self));
    else if (self->closing)
        save(GTK_WIDGET(self), "win.save", NULL);
}

bool et_window_ask_before_closing(EtWindow *self)
{
    et_window_finish_editing(self);
    if (self->discarding || !et_editor_is_modified(self->editor))
        return false;
    if (self->asking)
        return true;
    self->asking = true;
    g_autofree char *name = et_window_document_name(self);
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that are not saved."), name);
    AdwMessageDialog *dialog =
        et_question_new(GTK_WINDOW(self), _("Save Changes?"), body, "discard", _("_Discard"));
    adw_message_dialog_add_response(dialog, "save", _("_Save"));
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_close_answer), self, 0);
    gtk_window_present(GTK_WINDOW(dialog));
    return true;
}

void et_window_install_file_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.new", NULL, new_document);
    gtk_widget_class_install_action(class, "win.open", NULL, choose_file_to_open);
    gtk_widget_class_install_action(class, "win.open-recent", "ay", open_recent);
    gtk_widget_class_install_action(class, "win.open-example", "s", open_example);
    gtk_widget_class_install_action(class, "win.save", NULL, save);
    gtk_widget_class_install_action(class, "win.save-as", NULL, save);
}

void et_window_set_up_files(EtWindow *self)
{
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
    g_autoptr(GMenu) menu = g_menu_new();
    adw_split_button_set_menu_model(self->open_button, G_MENU_MODEL(menu));
    g_signal_connect_swapped(adw_split_button_get_popover(self->open_button), "show",
                             G_CALLBACK(update_open_menu), self);
}
