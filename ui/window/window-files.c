/* New, open, reload, save and close: the questions and messages around the document's file. */

#include "window/window-private.h"

#include "common/preferences.h"
#include "dialogs/choosers.h"
#include "dialogs/messages.h"
#include "formats/native/native.h"
#include "window/welcome.h"

#include <glib/gi18n-lib.h>

/* Opening */

static bool is_unused(EtWindow *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    return !et_document_file_source(self->file) && !et_document_file_is_saving(self->file) &&
           !et_editor_is_modified(self->editor) && et_document_all(document, ET_KIND_STATE).n == 0;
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
        if (ET_IS_WINDOW(each->data) && et_document_file_is(ET_WINDOW(each->data)->file, path))
            return each->data;
    return NULL;
}

static void on_read_literally(EtWindow *self, EtReading *reading)
{
    et_window_finish_editing(self);
    if (reading->document)
        present_document(self, g_steal_pointer(&reading->document),
                         !et_editor_is_modified(self->editor) && !et_window_is_busy(self) &&
                             !et_document_file_path(self->file));
}

static void read_literally(EtWindow *self)
{
    et_read_file(self, et_document_file_source(self->file), (EtReadOptions){.literal_commas = true},
                 G_CALLBACK(on_read_literally));
}

static void report_changes(EtWindow *self, const EtReading *reading)
{
    const EtDiagnostics *problems = reading->problems;
    g_autofree char *heading = g_strdup_printf(_("“%s” Opened with Warnings"), reading->name);
    AdwMessageDialog *dialog =
        et_show_diagnostics(GTK_WINDOW(self), heading, problems, reading->name);
    for (guint i = 0; i < problems->len && !adw_message_dialog_has_response(dialog, "literal"); i++)
        if (g_strcmp0(((EtDiagnostic *)problems->pdata[i])->code, ET_COMMA_WARNING) == 0)
            adw_message_dialog_add_response(dialog, "literal", _("Read Commas _Literally"));
    et_follow(self, dialog, "response::literal", read_literally);
}

/* Returns the window that shows it, or NULL. */
static EtWindow *present_reading(EtWindow *self, EtReading *reading)
{
    EtWindow *window = et_window_with_file(self, reading->path);
    if (window) {
        gtk_window_present(GTK_WINDOW(window));
        return window;
    }
    g_autofree char *place = g_filename_display_name(reading->path);
    g_autofree char *messages = et_diagnostics_format(reading->problems, place);
    g_printerr("%s", messages);
    if (!reading->document) {
        g_autofree char *heading = g_strdup_printf(_("Cannot Open “%s”"), reading->name);
        et_show_diagnostics(GTK_WINDOW(self), heading, reading->problems, reading->name);
        return NULL;
    }
    et_window_finish_editing(self);
    window = present_document(self, g_steal_pointer(&reading->document), is_unused(self));
    et_document_file_adopt(window->file, reading);
    et_window_update_title(window);
    et_recent_files_add(reading->path);
    if (reading->problems->len > 0)
        report_changes(window, reading);
    return window;
}

static void open_next(EtWindow *self);

static void on_read(EtWindow *self, EtReading *reading)
{
    g_auto(GStrv) opening = g_queue_pop_head(&self->openings);
    EtWindow *window = present_reading(self, reading);
    if (window && opening[1])
        gtk_widget_activate_action(GTK_WIDGET(window), "watch.follow", "^ay", opening[1]);
    open_next(self);
}

/* It would flash up whenever the editor is started on a file. */
static void show_welcome(EtWindow *self, bool shown)
{
    /* GTK 4.8 never frees a widget that is hidden with the focus, if another is before a frame. */
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->pages), shown);
    if (shown)
        gtk_widget_grab_focus(self->welcome);
}

static void open_next(EtWindow *self)
{
    GStrv opening = g_queue_peek_head(&self->openings);
    if (!self->has_document)
        show_welcome(self, !opening);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), opening ? "progress" : NULL);
    if (opening)
        et_read_file(self, opening[0], ET_READ_AS_USUAL, G_CALLBACK(on_read));
}

static void open_path(gpointer window, const char *path, gpointer trace)
{
    EtWindow *self = window;
    g_queue_push_tail(&self->openings, g_strdupv((char *[]){(char *)path, trace, NULL}));
    if (self->openings.length == 1)
        open_next(self);
}

void et_window_open(EtWindow *self, GFile *file, const char *trace)
{
    if (et_require_local(GTK_WINDOW(self), file))
        open_path(self, g_file_peek_path(file), (gpointer)trace);
}

bool et_window_is_busy(EtWindow *self)
{
    return self->openings.length > 0 || et_is_pending(self, on_read_literally) ||
           et_document_file_is_saving(self->file);
}

EtWindow *et_window_present_new(EtWindow *self, EtDocument *document)
{
    return present_document(self, document, !self->has_document);
}

static void new_document(EtWindow *self)
{
    et_window_present_new(self, et_document_new(ET_UNNAMED_MACHINE));
}

static void choose_file_to_open(EtWindow *self)
{
    g_autofree char *beside = et_document_file_suggest(self->file, "");
    et_choose_machine(GTK_WINDOW(self), beside, open_path, NULL);
}

static void open_recent(EtWindow *self, GVariant *parameter)
{
    open_path(GTK_WINDOW(self), g_variant_get_bytestring(parameter), NULL);
}

static void open_example(EtWindow *self, GVariant *parameter)
{
    EtDocument *document = et_example_load(g_variant_get_string(parameter, NULL));
    et_window_finish_editing(self);
    if (document)
        present_document(self, document, is_unused(self));
}

static gboolean on_drop(EtWindow *self, const GValue *value)
{
    for (GSList *each = g_value_get_boxed(value); each; each = each->next)
        et_window_open(self, each->data, NULL);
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

/* Reloading */

static void on_reload_answer(EtWindow *self, const char *answer)
{
    self->asks_to_reload = false;
    if (g_str_equal(answer, "reload"))
        et_document_file_reload(self->file);
}

static void ask_to_reload(EtWindow *self)
{
    if (self->asks_to_reload)
        return;
    self->asks_to_reload = true;
    g_autofree char *name = et_document_file_name(self->file);
    g_autofree char *heading = g_strdup_printf(_("“%s” Changed on Disk"), name);
    AdwMessageDialog *dialog =
        et_ask(GTK_WINDOW(self), heading, _("Reloading it loses your unsaved changes."), "reload",
               _("_Reload"), G_CALLBACK(on_reload_answer));
    adw_message_dialog_set_response_label(dialog, "cancel", _("_Keep Mine"));
}

static void on_unreadable(EtWindow *self, const EtReading *reading)
{
    g_autofree char *heading = g_strdup_printf(_("Cannot Reload “%s”"), reading->name);
    et_show_diagnostics(GTK_WINDOW(self), heading, reading->problems, reading->name);
}

/* Saving. `closes` goes along with a save that the window is to close after. */

static void begin_save(EtWindow *self, const char *path, bool closes)
{
    self->closing |= closes;
    et_document_file_save(self->file, path);
}

static void on_replace_answer(EtWindow *self, const char *answer, GObject *dialog)
{
    if (g_str_equal(answer, "replace"))
        begin_save(self, g_object_get_data(dialog, "path"), g_object_get_data(dialog, "closes"));
}

static void ask_before_replacing(EtWindow *self, const char *path, bool closes, const char *reason)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
    AdwMessageDialog *dialog = et_ask(GTK_WINDOW(self), heading, reason, "replace", _("_Replace"),
                                      G_CALLBACK(on_replace_answer));
    g_object_set_data_full(G_OBJECT(dialog), "path", g_strdup(path), g_free);
    g_object_set_data(G_OBJECT(dialog), "closes", GINT_TO_POINTER(closes));
}

static void on_saved(EtWindow *self, const EtSaving *saving)
{
    bool closes = self->closing;
    self->closing = false;
    if (saving->was_refused) {
        ask_before_replacing(self, saving->path, closes,
                             _("Another program has changed the file since it was read. Those "
                               "changes would be lost."));
    } else if (!saving->was_written) {
        g_autofree char *name = g_filename_display_basename(saving->path);
        g_autofree char *heading = g_strdup_printf(_("Cannot Save “%s”"), name);
        et_show_diagnostics(GTK_WINDOW(self), heading, saving->problems, NULL);
    } else {
        et_recent_files_add(saving->path);
        et_window_update_title(self);
        if (closes)
            gtk_window_close(GTK_WINDOW(self));
    }
}

static void save_to_chosen(gpointer parent, const char *path, gpointer closes)
{
    EtWindow *self = ET_WINDOW(parent);
    if (et_document_file_was_imported_from(self->file, path))
        et_show_message(parent, _("Choose Another Name"),
                        _("The file that was imported is never overwritten."));
    else
        begin_save(self, path, closes);
}

static void save_somewhere(EtWindow *self, bool elsewhere, bool closes)
{
    et_window_finish_editing(self);
    bool has_file = et_document_file_path(self->file) || et_document_file_is_saving(self->file);
    g_autofree char *suggested = et_document_file_suggest(self->file, ET_NATIVE_SUFFIX);
    if (has_file && !elsewhere)
        begin_save(self, NULL, closes);
    else
        et_choose_destination(self, _("Save Machine"), suggested, ET_NATIVE_SUFFIX, save_to_chosen,
                              GINT_TO_POINTER(closes));
}

static void save(EtWindow *self, GVariant *parameter, GAction *action)
{
    save_somewhere(self, g_str_equal(g_action_get_name(action), "save-as"), false);
}

/* Closing */

static void on_close_answer(EtWindow *self, const char *answer)
{
    self->asks_to_close = false;
    self->discarding = g_str_equal(answer, "discard");
    if (self->discarding)
        gtk_window_close(GTK_WINDOW(self));
    else if (g_str_equal(answer, "save"))
        save_somewhere(self, false, true);
    /* If a save kept the window open, later edits are asked about again. */
    self->discarding = false;
}

bool et_window_ask_before_closing(EtWindow *self)
{
    et_window_finish_editing(self);
    self->closing = et_document_file_is_saving(self->file);
    if (self->closing)
        return true;
    if (self->discarding || !et_editor_is_modified(self->editor))
        return false;
    if (self->asks_to_close)
        return true;
    self->asks_to_close = true;
    g_autofree char *name = et_document_file_name(self->file);
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that are not saved."), name);
    AdwMessageDialog *dialog = et_ask(GTK_WINDOW(self), _("Save Changes?"), body, "discard",
                                      _("_Discard"), G_CALLBACK(on_close_answer));
    et_suggest_answer(dialog, "save", _("_Save"));
    return true;
}

void et_window_set_up_files(EtWindow *self)
{
    et_add_action(self->actions, "new", NULL, self, new_document);
    et_add_action(self->actions, "open", NULL, self, choose_file_to_open);
    et_add_action(self->actions, "open-recent", "ay", self, open_recent);
    et_add_action(self->actions, "open-example", "s", self, open_example);
    et_add_action(self->actions, "save", NULL, self, save);
    et_add_action(self->actions, "save-as", NULL, self, save);
    et_follow(self, self->file, "wants-typing", et_window_finish_editing);
    et_follow(self, self->file, "message", et_window_toast);
    et_follow(self, self->file, "conflict", ask_to_reload);
    et_follow(self, self->file, "unreadable", on_unreadable);
    et_follow(self, self->file, "saved", on_saved);
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    et_follow(self, et_add_controller(self, drop, GTK_PHASE_BUBBLE), "drop", on_drop);
    g_autoptr(GMenu) menu = g_menu_new();
    adw_split_button_set_menu_model(self->open_button, G_MENU_MODEL(menu));
    g_signal_connect_swapped(adw_split_button_get_popover(self->open_button), "show",
                             G_CALLBACK(update_open_menu), self);
}
