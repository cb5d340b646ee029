#include "panels/inspector.h"

#include "panels/inspector-forms.h"
#include "widgets/controls.h"
#include "widgets/text-field.h"

struct _EtInspector {
    AdwBin parent_instance;
    GtkScrolledWindow *scroller;
    EtEditor *editor;
    EtForm *form;
    char *event; /* shown in place of the selection, or NULL */
    char *shape; /* see et_form_shape() */
};

G_DEFINE_FINAL_TYPE(EtInspector, et_inspector, ADW_TYPE_BIN)

static GtkWidget *find_named(GtkWidget *widget, const char *name)
{
    if (g_str_equal(gtk_widget_get_name(widget), name))
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_named(child, name);
    return found;
}

/* Controls are named after their keys; other widgets answer with the name of their class. */
static char *focused_key(EtInspector *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (!focus || !gtk_widget_is_ancestor(focus, GTK_WIDGET(self)))
        return NULL;
    while (focus != GTK_WIDGET(self) &&
           g_str_equal(gtk_widget_get_name(focus), G_OBJECT_TYPE_NAME(focus)))
        focus = gtk_widget_get_parent(focus);
    return g_strdup(gtk_widget_get_name(focus));
}

static void focus_key(EtInspector *self, const char *key)
{
    GtkWidget *control = find_named(GTK_WIDGET(self->form), key);
    if (control)
        et_form_rows_uncover(control);
    if (!control || !gtk_widget_grab_focus(control))
        et_form_focus_first(self->form);
}

static void refresh(EtInspector *self)
{
    g_autofree char *shape = et_form_shape(self->editor, self->event);
    if (g_strcmp0(shape, self->shape) == 0) {
        et_form_update(self->form);
        return;
    }
    g_autofree char *key = focused_key(self);
    if (key) {
        et_text_field_commit_focused(GTK_WIDGET(self));
        gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    }
    g_free(self->shape);
    self->shape = et_form_shape(self->editor, self->event);
    EtHandle before = self->form ? et_form_subject(self->form) : ET_NONE;
    bool shows_more = self->form && et_form_rows_shows_more(et_form_rows(self->form));
    self->form = et_form_for_selection(self->editor, self->event);
    if (shows_more)
        et_form_rows_show_more(et_form_rows(self->form), true);
    gtk_viewport_set_child(GTK_VIEWPORT(gtk_scrolled_window_get_child(self->scroller)),
                           GTK_WIDGET(self->form));
    if (et_form_subject(self->form) != before)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    if (key)
        focus_key(self, et_form_subject(self->form) == before ? key : "");
}

static void on_selection_changed(EtInspector *self)
{
    g_clear_pointer(&self->event, g_free);
    et_refresh_queue(self);
}

static void on_loaded(EtInspector *self)
{
    g_clear_pointer(&self->shape, g_free);
    on_selection_changed(self);
}

static void et_inspector_class_init(EtInspectorClass *class)
{
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "win.view", "s",
                                        "");
}

static void et_inspector_init(EtInspector *self)
{
    et_own_member(self, event, g_free);
    et_own_member(self, shape, g_free);
    self->scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                     g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL), NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->scroller));
    et_refresh_install(self, refresh);
}

GtkWidget *et_inspector_new(EtEditor *editor)
{
    EtInspector *self = g_object_new(ET_TYPE_INSPECTOR, NULL);
    self->editor = et_hold(self, editor);
    et_refresh_on(self, editor, "committed");
    et_refresh_on(self, editor, "checked");
    et_follow(self, editor, "selection-changed", on_selection_changed);
    et_follow(self, editor, "loaded", on_loaded);
    return GTK_WIDGET(self);
}

void et_inspector_show_event(EtInspector *self, const char *name)
{
    g_free(self->event);
    self->event = g_strdup(name);
    et_refresh_queue(self);
}

void et_inspector_focus(EtInspector *self, const char *key)
{
    et_refresh_flush(self);
    focus_key(self, key);
}
