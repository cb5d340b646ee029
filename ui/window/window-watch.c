/* The Watch mode, which appears while a trace is followed. */

#include "window/window-private.h"

#include "dialogs/choosers.h"
#include "modes/watch/watch-log.h"
#include "modes/watch/watch-side.h"

#include <glib/gi18n-lib.h>

enum {
    LOG_HEIGHT = 190
};

static void on_watch_toggled(EtWindow *self)
{
    bool watching = gtk_toggle_button_get_active(self->watch_button);
    et_window_finish_editing(self);
    gtk_stack_set_visible_child_name(self->side, watching ? "watch" : "edit");
    gtk_stack_set_visible_child_name(self->bottom, watching ? "watch" : "edit");
    g_object_set(self->rows, "position-set", FALSE, NULL);
    et_watch_set_active(self->watch, watching);
    if (watching) {
        gtk_widget_show(GTK_WIDGET(self->side));
        gtk_widget_show(GTK_WIDGET(self->bottom));
        gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", "diagram");
    }
}

void et_window_follow(EtWindow *self, const char *trace)
{
    if (!self->has_document)
        return;
    et_watch_follow(self->watch, trace);
    gtk_widget_set_visible(GTK_WIDGET(self->watch_button), trace != NULL);
    gtk_toggle_button_set_active(trace ? self->watch_button : self->edit_button, TRUE);
}

static void follow_chosen(gpointer parent, const char *path, gpointer data)
{
    if (path)
        et_window_follow(ET_WINDOW(parent), path);
}

static void choose_trace(GtkWidget *widget, const char *action, GVariant *parameter)
{
    EtWindow *self = ET_WINDOW(widget);
    g_autofree char *beside = et_window_suggest_path(self, ".jsonl");
    const char *followed = et_watch_path(self->watch);
    et_choose_file(GTK_WINDOW(self), _("Follow a Trace"), NULL, followed ? followed : beside,
                   follow_chosen);
}

static void stop_following(GtkWidget *widget, const char *action, GVariant *parameter)
{
    et_window_follow(ET_WINDOW(widget), NULL);
}

void et_window_install_watch_actions(GtkWidgetClass *class)
{
    gtk_widget_class_bind_template_child(class, EtWindow, watch_button);
    gtk_widget_class_install_action(class, "win.follow", NULL, choose_trace);
    gtk_widget_class_install_action(class, "win.stop-following", NULL, stop_following);
}

void et_window_set_up_watch(EtWindow *self)
{
    self->watch = et_watch_new(self->editor, self->canvas);
    GtkWidget *log = et_watch_log_new(self->watch);
    gtk_widget_set_size_request(log, -1, LOG_HEIGHT);
    gtk_stack_add_named(self->side, et_watch_side_new(self->watch), "watch");
    gtk_stack_add_named(self->bottom, log, "watch");
    g_signal_connect_swapped(self->watch_button, "toggled", G_CALLBACK(on_watch_toggled), self);
}
