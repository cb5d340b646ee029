/* Edit, Simulate, Tape and Prove: which of them a document has, and their panels. */

#include "window/window-private.h"

#include "automata/drawing.h"
#include "model/outputs.h"
#include "modes/prove/proof-panel.h"
#include "modes/tape/tape-panel.h"
#include "modes/tape/word-table.h"

#include <glib/gi18n-lib.h>

enum {
    SIMULATOR_PANEL_HEIGHT = 190
};

/* Beside both side panels, a diagram in a narrow window is too small to follow a run on. */
static void make_room_to_simulate(EtWindow *self, bool simulating)
{
    enum {
        NARROW_WIDTH = 1100
    };
    bool gives_way = simulating && gtk_widget_get_visible(self->left) &&
                     gtk_widget_get_width(GTK_WIDGET(self)) < NARROW_WIDTH;
    if (gives_way || self->outline_gave_way)
        gtk_widget_set_visible(self->left, !gives_way);
    self->outline_gave_way = gives_way;
}

static void show_panels(EtWindow *self, const char *side, const char *bottom)
{
    et_window_finish_editing(self);
    gtk_stack_set_visible_child_name(self->side, side);
    gtk_stack_set_visible_child_name(self->bottom, bottom);
    g_object_set(self->rows, "position-set", FALSE, NULL);
    gtk_widget_queue_resize(GTK_WIDGET(self->rows));
}

static bool show_run(EtWindow *self, GtkToggleButton *button, const char *name)
{
    bool running = gtk_toggle_button_get_active(button);
    show_panels(self, running ? name : "edit", running ? name : "edit");
    if (running)
        gtk_widget_show(GTK_WIDGET(self->bottom));
    make_room_to_simulate(self, running);
    return running;
}

static void on_simulate_toggled(EtWindow *self)
{
    bool simulating = show_run(self, self->simulate_button, "simulate");
    et_simulator_set_active(self->simulator, simulating);
    et_window_show_view(self, simulating ? "diagram" : "");
}

static void on_tape_toggled(EtWindow *self)
{
    bool running = show_run(self, self->tape_button, "tape");
    et_window_show_view(self, running ? "diagram" : "");
    et_tape_panel_set_active(ET_TAPE_PANEL(self->tape_panel), running);
}

static void on_prove_toggled(EtWindow *self)
{
    bool proving = gtk_toggle_button_get_active(self->prove_button);
    show_panels(self, proving ? "prove" : "edit", "edit");
    if (!proving)
        return;
    gtk_widget_show(GTK_WIDGET(self->side));
    gtk_widget_grab_focus(self->proof_panel);
}

static void on_replay(EtWindow *self, const char *script, guint seed)
{
    gtk_toggle_button_set_active(self->simulate_button, TRUE);
    et_simulator_replay(self->simulator, script, seed);
}

static void on_simulator_active(EtWindow *self)
{
    bool active = et_simulator_get_active(self->simulator);
    if (active != gtk_toggle_button_get_active(self->simulate_button))
        gtk_toggle_button_set_active(active ? self->simulate_button : self->edit_button, TRUE);
}

static void offer_mode(EtWindow *self, GtkToggleButton *button, bool offered)
{
    if (!offered && gtk_toggle_button_get_active(button))
        gtk_toggle_button_set_active(self->edit_button, TRUE);
    gtk_widget_set_visible(GTK_WIDGET(button), offered);
}

/* For an automaton, the tape is the way to simulate. */
static void offer_modes(EtWindow *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    bool is_automaton = et_is_automaton(document);
    offer_mode(self, self->simulate_button, !is_automaton);
    offer_mode(self, self->prove_button, !is_automaton);
    offer_mode(self, self->tape_button, is_automaton || et_is_transducer(document));
    gtk_button_set_label(GTK_BUTTON(self->tape_button), is_automaton ? _("Simulate") : _("Tape"));
    gtk_widget_set_visible(GTK_WIDGET(self->automaton_button), is_automaton);
}

static void switch_mode(GtkWidget *widget, const char *action, GVariant *parameter)
{
    EtWindow *self = ET_WINDOW(widget);
    GtkToggleButton *button = et_is_automaton(et_editor_document(self->editor))
                                  ? self->tape_button
                                  : self->simulate_button;
    gtk_toggle_button_set_active(gtk_toggle_button_get_active(button) ? self->edit_button : button,
                                 TRUE);
}

static void add_simulator(EtWindow *self)
{
    self->simulator = et_simulator_new(self->editor, self->canvas);
    et_simulator_attach(self->simulator, GTK_WIDGET(self));
    GtkWidget *bottom = et_simulator_bottom_panel(self->simulator);
    gtk_widget_set_size_request(bottom, -1, SIMULATOR_PANEL_HEIGHT);
    gtk_stack_add_named(self->side, et_simulator_side_panel(self->simulator), "simulate");
    gtk_stack_add_named(self->bottom, bottom, "simulate");
    g_signal_connect_object(self->simulator, "notify::active", G_CALLBACK(on_simulator_active),
                            self, G_CONNECT_SWAPPED);
}

void et_window_install_mode_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.simulate", NULL, switch_mode);
    gtk_widget_class_bind_template_child(class, EtWindow, tape_button);
    gtk_widget_class_bind_template_child(class, EtWindow, prove_button);
    gtk_widget_class_bind_template_callback(class, on_simulate_toggled);
    gtk_widget_class_bind_template_callback(class, on_tape_toggled);
    gtk_widget_class_bind_template_callback(class, on_prove_toggled);
}

void et_window_set_up_modes(EtWindow *self)
{
    add_simulator(self);
    GtkWidget *table = et_word_table_new(self->editor);
    self->tape_panel = et_tape_panel_new(self->editor, self->canvas);
    self->proof_panel = et_proof_panel_new(self->editor);
    gtk_stack_add_named(self->side, table, "tape");
    gtk_stack_add_named(self->bottom, self->tape_panel, "tape");
    gtk_stack_add_named(self->side, self->proof_panel, "prove");
    g_signal_connect_swapped(table, "chosen", G_CALLBACK(et_tape_panel_set_word), self->tape_panel);
    g_signal_connect_swapped(self->proof_panel, "replay", G_CALLBACK(on_replay), self);
    g_signal_connect_swapped(self->editor, "committed", G_CALLBACK(offer_modes), self);
}
