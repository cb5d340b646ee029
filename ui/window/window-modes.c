/* The modes' buttons, and showing their panels. */

#include "window/window-private.h"

enum {
    ROOMY_MODES = 2, /* beside Edit, in half a screen */
};

static const EtWindowMode *mode_of(gpointer button)
{
    return g_object_get_data(button, "mode");
}

/* Edit's button has no mode: it stands for the inspector and the problems. */
static void on_toggled(EtWindow *self, GtkToggleButton *button)
{
    const EtWindowMode *mode = mode_of(button);
    bool active = gtk_toggle_button_get_active(button);
    et_window_finish_editing(self);
    gtk_stack_set_visible_child(self->side, active ? mode->side : self->inspector);
    gtk_stack_set_visible_child(self->bottom,
                                active && mode->bottom ? mode->bottom : self->problems);
    g_object_set(self->rows, "position-set", FALSE, NULL);
    gtk_widget_queue_resize(GTK_WIDGET(self->rows));
    if (active && mode->bottom)
        gtk_widget_show(GTK_WIDGET(self->bottom));
    if (mode->bottom)
        et_window_show_view(self, active ? "diagram" : "");
    self->mode = active ? mode : NULL;
    et_window_share_width(self);
    if (active && mode->unfolds_side)
        adw_flap_set_reveal_flap(self->side_flap, TRUE);
    mode->set_active(mode->self, active);
}

static void offer_modes(EtWindow *self)
{
    int n_offered = 0;
    for (GtkWidget *button = self->edit_button; (button = gtk_widget_get_next_sibling(button));) {
        const EtWindowMode *mode = mode_of(button);
        const char *title = mode->title(mode->self, et_editor_document(self->editor));
        if (title)
            gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), title);
        else if (mode == self->mode)
            et_window_show_mode(self, "edit");
        gtk_widget_set_visible(button, title != NULL);
        n_offered += title != NULL;
    }
    et_set_css_class(GTK_WIDGET(self->modes), "crowded", n_offered > ROOMY_MODES);
}

void et_window_show_mode(EtWindow *self, const char *name)
{
    GtkWidget *chosen = self->edit_button;
    for (GtkWidget *button = chosen; (button = gtk_widget_get_next_sibling(button));)
        if (g_str_equal(mode_of(button)->name, name))
            chosen = button;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(chosen), TRUE);
}

static void choose_mode(EtWindow *self, GVariant *parameter)
{
    offer_modes(self);
    et_window_show_mode(self, g_variant_get_string(parameter, NULL));
}

/* The first mode that is offered is the way to simulate. */
static void switch_mode(EtWindow *self)
{
    GtkWidget *first = gtk_widget_get_next_sibling(self->edit_button);
    while (!gtk_widget_get_visible(first))
        first = gtk_widget_get_next_sibling(first);
    et_window_show_mode(self, mode_of(first) == self->mode ? "edit" : mode_of(first)->name);
}

static void add_mode(EtWindow *self, EtWindowMode mode)
{
    GObject *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "group", self->edit_button,
                                   "focus-on-click", FALSE, "label", "", NULL);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    g_object_set_data(button, "mode", et_own(self, g_memdup2(&mode, sizeof mode), g_free));
    et_follow(self, button, "toggled", on_toggled);
    gtk_box_append(GTK_BOX(self->modes), GTK_WIDGET(button));
    gtk_stack_add_child(self->side, mode.side);
    if (mode.bottom)
        gtk_stack_add_child(self->bottom, mode.bottom);
}

void et_window_set_up_modes(EtWindow *self)
{
    et_add_action(self->actions, "mode", "s", self, choose_mode);
    et_add_action(self->actions, "simulate", NULL, self, switch_mode);
    EtModeHost host = {GTK_WIDGET(self), self->editor, self->file, self->canvas};
    add_mode(self, et_simulate_mode(&host));
    add_mode(self, et_tape_mode(&host));
    add_mode(self, et_prove_mode(&host));
    add_mode(self, et_watch_mode(&host));
    et_follow(self, self->editor, "committed", offer_modes);
}
