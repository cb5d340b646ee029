/* The window's layout and views. Its other sides are in the files window-*.c. */

#include "window/window-private.h"

#include "editing/names/declare.h"
#include "panels/inspector.h"
#include "panels/outline.h"
#include "panels/problems.h"
#include "views/code-view.h"
#include "views/table-view.h"
#include "widgets/text-field.h"
#include "window/help.h"
#include "window/shortcuts.h"
#include "window/welcome.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(EtWindow, et_window, ADW_TYPE_APPLICATION_WINDOW)

void et_window_update_title(EtWindow *self)
{
    g_autofree char *name = et_document_file_name(self->file);
    g_autofree char *marked =
        g_strconcat(et_editor_is_modified(self->editor) ? "• " : "", name, NULL);
    g_autofree char *title = g_strconcat(marked, " – Étape", NULL);
    const char *path = et_document_file_path(self->file);
    g_autofree char *place = path ? g_filename_display_name(path) : NULL;
    gtk_window_set_title(GTK_WINDOW(self), self->has_document ? title : "Étape");
    gtk_label_set_text(self->name_label, marked);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->name_label), place);
}

void et_window_offer(EtWindow *self, const char *text, const char *label, const char *action)
{
    g_autofree char *sentence = et_capitalised(text);
    GtkWidget *title = et_paragraph_new(sentence, "heading");
    gtk_label_set_max_width_chars(GTK_LABEL(title), 70);
    adw_toast_overlay_add_toast(
        self->toasts,
        g_object_new(ADW_TYPE_TOAST, "custom-title", title, "button-label", label, "action-name",
                     action, "timeout", label ? 10 : 3, "priority", ADW_TOAST_PRIORITY_HIGH, NULL));
}

void et_window_toast(EtWindow *self, const char *text)
{
    et_window_offer(self, text, NULL, NULL);
}

void et_window_finish_editing(EtWindow *self)
{
    et_canvas_finish_editing(self->canvas);
    et_text_field_commit_focused(GTK_WIDGET(self));
}

static void update_actions(EtWindow *self)
{
    static const char *const need_document[] = {
        "save",   "save-as",  "export-code", "export-file", "find",         "view",
        "canvas", "simulate", "inspect",     "declare-all", "export-again",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(need_document); i++)
        et_enable_action(self->actions, need_document[i], self->has_document);
    et_enable_action(self->actions, "undo", et_editor_can_undo(self->editor));
    et_enable_action(self->actions, "redo", et_editor_can_redo(self->editor));
    et_window_update_title(self);
}

void et_window_show_view(EtWindow *self, const char *name)
{
    if (*name)
        gtk_stack_set_visible_child_name(self->views, name);
    et_window_uncover_view(self);
    gtk_widget_grab_focus(gtk_stack_get_visible_child(self->views));
}

static GtkWidget *popover_with_focus(EtWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    return focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
}

/* GTK can leave the focus in a menu that has closed, where no key reaches the window. */
static void rescue_focus(EtWindow *self)
{
    GtkWidget *popover = popover_with_focus(self);
    if (popover && !gtk_widget_get_visible(popover))
        gtk_widget_grab_focus(self->has_document ? gtk_stack_get_visible_child(self->views)
                                                 : self->welcome);
}

static void queue_rescue(EtWindow *self)
{
    et_soon(self, rescue_focus);
}

static void on_focus_moved(EtWindow *self)
{
    GtkWidget *popover = popover_with_focus(self);
    if (!popover)
        return;
    g_signal_handlers_disconnect_by_func(popover, queue_rescue, self);
    et_follow(self, popover, "closed", queue_rescue);
    queue_rescue(self);
}

void et_window_show_document(EtWindow *self, EtDocument *document)
{
    self->has_document = true;
    et_window_show_mode(self, "edit");
    et_editor_load(self->editor, document);
    gtk_stack_set_visible_child(self->pages, GTK_WIDGET(self->rows));
    gtk_widget_show(GTK_WIDGET(self->pages));
    gtk_widget_show(self->document_start);
    gtk_widget_show(self->document_end);
    gtk_widget_show(self->modes);
    update_actions(self);
    et_window_show_view(self, "diagram");
}

static void on_checked(EtWindow *self)
{
    const EtDiagnostics *problems = et_editor_problems(self->editor);
    int listed = 0;
    for (guint i = 0; i < problems->len; i++)
        listed += et_problem_is_listed(problems->pdata[i]);
    g_autofree char *count = g_strdup_printf("%d", listed);
    gtk_label_set_text(self->problems_label, count);
    gtk_widget_set_visible(GTK_WIDGET(self->problems_label), listed > 0);
    et_show_severity(self->problems_icon,
                     et_diagnostics_first_error(problems) ? ET_ERROR : ET_WARNING, listed > 0);
}

static void inspect(EtWindow *self, GVariant *key)
{
    et_window_show_mode(self, "edit");
    et_window_uncover_view(self);
    adw_flap_set_reveal_flap(self->side_flap, TRUE);
    et_inspector_focus(ET_INSPECTOR(self->inspector), g_variant_get_string(key, NULL));
}

static void reveal(EtCanvas *canvas, GVariant *handle)
{
    et_canvas_reveal(canvas, g_variant_get_int32(handle));
}

static void undo(EtWindow *self)
{
    et_window_finish_editing(self);
    et_editor_undo(self->editor);
}

static void redo(EtWindow *self)
{
    et_window_finish_editing(self);
    et_editor_redo(self->editor);
}

static void find(EtWindow *self)
{
    adw_flap_set_reveal_flap(self->left_flap, TRUE);
    et_outline_find(ET_OUTLINE(self->outline));
}

static void choose_view(EtWindow *self, GVariant *parameter)
{
    et_window_show_view(self, g_variant_get_string(parameter, NULL));
}

static void ask_canvas(EtWindow *self, GVariant *parameter)
{
    et_window_show_view(self, "diagram");
    gtk_widget_activate_action(GTK_WIDGET(self->canvas), g_variant_get_string(parameter, NULL),
                               NULL);
}

static void fold(EtWindow *self, GVariant *parameter)
{
    GtkToggleButton *button = GTK_TOGGLE_BUTTON(gtk_widget_get_template_child(
        GTK_WIDGET(self), ET_TYPE_WINDOW, g_variant_get_string(parameter, NULL)));
    gtk_toggle_button_set_active(button, !gtk_toggle_button_get_active(button));
}

static void declare_all(EtWindow *self)
{
    et_window_finish_editing(self);
    guint count = et_declare_undeclared(et_editor_begin(self->editor), ET_NONE);
    et_editor_commit(self->editor);
    g_autofree char *report = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Declared %u name", "Declared %u names", count), count);
    et_window_toast(self, count ? report : _("Every name is already declared"));
}

static void add_views(EtWindow *self)
{
    self->canvas = ET_CANVAS(et_canvas_new(self->editor));
    self->code_view = et_code_view_new(self->editor);
    gtk_stack_add_titled(self->views, GTK_WIDGET(self->canvas), "diagram", _("Diagram"));
    gtk_stack_add_titled(self->views, et_table_view_new(self->editor), "table", _("Table"));
    gtk_stack_add_titled(self->views, self->code_view, "code", _("Code"));
    adw_bin_set_child(ADW_BIN(self->breadcrumb), et_canvas_breadcrumb(self->canvas));
    et_follow(self, self->canvas, "message", et_window_toast);
}

static void add_panels(EtWindow *self)
{
    self->outline = et_outline_new(self->editor);
    self->inspector = et_inspector_new(self->editor);
    self->problems = et_problems_new(self->editor);
    adw_bin_set_child(ADW_BIN(adw_flap_get_flap(self->left_flap)), self->outline);
    gtk_stack_add_child(self->side, self->inspector);
    gtk_stack_add_child(self->bottom, self->problems);
    et_follow(self->inspector, self->outline, "event-chosen", et_inspector_show_event);
}

static void add_actions(EtWindow *self)
{
    self->actions = et_action_group_new(self, "win");
    et_add_action(self->actions, "undo", NULL, self, undo);
    et_add_action(self->actions, "redo", NULL, self, redo);
    et_add_action(self->actions, "find", NULL, self, find);
    et_add_action(self->actions, "inspect", "s", self, inspect);
    et_add_action(self->actions, "reveal", "i", self->canvas, reveal);
    et_add_action(self->actions, "view", "s", self, choose_view);
    et_add_action(self->actions, "canvas", "s", self, ask_canvas);
    et_add_action(self->actions, "fold", "s", self, fold);
    et_add_action(self->actions, "declare-all", NULL, self, declare_all);
    et_add_action(self->actions, "help", NULL, self, et_show_help);
    et_add_action(self->actions, "shortcuts", NULL, self, et_show_shortcuts);
}

static gboolean et_window_close_request(GtkWindow *window)
{
    return et_window_ask_before_closing(ET_WINDOW(window)) ||
           GTK_WINDOW_CLASS(et_window_parent_class)->close_request(window);
}

static void et_window_dispose(GObject *object)
{
    EtWindow *self = ET_WINDOW(object);
    const EtWindowMode *mode = g_steal_pointer(&self->mode);
    if (mode)
        mode->set_active(mode->self, false);
    g_clear_object(&self->file);
    g_queue_clear_full(&self->openings, (GDestroyNotify)g_strfreev);
    /* Taking the panels down may commit what was being typed. */
    g_signal_handlers_disconnect_by_data(self->editor, self);
    G_OBJECT_CLASS(et_window_parent_class)->dispose(object);
}

static void et_window_class_init(EtWindowClass *window_class)
{
    g_type_ensure(ET_TYPE_WELCOME);
    GtkWidgetClass *class = et_use_template(window_class, "window/window.ui");
    G_OBJECT_CLASS(class)->dispose = et_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = et_window_close_request;
    gtk_widget_class_bind_template_child(class, EtWindow, pages);
    gtk_widget_class_bind_template_child(class, EtWindow, views);
    gtk_widget_class_bind_template_child(class, EtWindow, side);
    gtk_widget_class_bind_template_child(class, EtWindow, bottom);
    gtk_widget_class_bind_template_child(class, EtWindow, left_flap);
    gtk_widget_class_bind_template_child(class, EtWindow, side_flap);
    gtk_widget_class_bind_template_child_full(class, "left_button", FALSE, 0);
    gtk_widget_class_bind_template_child_full(class, "side_button", FALSE, 0);
    gtk_widget_class_bind_template_child_full(class, "bottom_button", FALSE, 0);
    gtk_widget_class_bind_template_child(class, EtWindow, breadcrumb);
    gtk_widget_class_bind_template_child(class, EtWindow, welcome);
    gtk_widget_class_bind_template_child(class, EtWindow, document_start);
    gtk_widget_class_bind_template_child(class, EtWindow, document_end);
    gtk_widget_class_bind_template_child(class, EtWindow, modes);
    gtk_widget_class_bind_template_child(class, EtWindow, rows);
    gtk_widget_class_bind_template_child(class, EtWindow, name_label);
    gtk_widget_class_bind_template_child(class, EtWindow, problems_label);
    gtk_widget_class_bind_template_child(class, EtWindow, problems_icon);
    gtk_widget_class_bind_template_child(class, EtWindow, edit_button);
    gtk_widget_class_bind_template_child(class, EtWindow, export_button);
    gtk_widget_class_bind_template_child(class, EtWindow, automaton_button);
    gtk_widget_class_bind_template_child(class, EtWindow, open_button);
    gtk_widget_class_bind_template_child(class, EtWindow, toasts);
    et_bind_window_shortcuts(class);
}

static void et_window_init(EtWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->editor = et_own(self, et_editor_new(et_document_new(NULL)), g_object_unref);
    self->file = et_document_file_new(self->editor);
    add_views(self);
    add_panels(self);
    add_actions(self);
    et_window_set_up_sidebars(self);
    et_window_set_up_modes(self);
    et_window_set_up_automata(self);
    et_window_set_up_files(self);
    et_window_set_up_export(self);
    et_follow(self, self, "notify::focus-widget", on_focus_moved);
    et_follow(self, self->editor, "notify", update_actions);
    et_follow(self, self->editor, "checked", on_checked);
    update_actions(self);
    et_name_icon_buttons(GTK_WIDGET(self));
    gtk_widget_grab_focus(self->welcome);
}

EtWindow *et_window_new(GtkApplication *application)
{
    return g_object_new(ET_TYPE_WINDOW, "application", application, NULL);
}

EtEditor *et_window_editor(EtWindow *self)
{
    return self->editor;
}

EtCanvas *et_window_canvas(EtWindow *self)
{
    return self->canvas;
}
