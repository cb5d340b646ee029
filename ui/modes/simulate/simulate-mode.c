/* The Simulate mode: a run of the machine, two panels that show and steer it, the highlights on the
 * canvas, and the actions of the group "sim". The run is kept while the mode is inactive. */

#include "base/text.h"
#include "modes/mode.h"
#include "modes/simulate/bottom-panel.h"
#include "modes/simulate/highlights.h"
#include "modes/simulate/side-panel.h"

#include <glib/gi18n-lib.h>

G_DECLARE_FINAL_TYPE(EtSimulator, et_simulator, ET, SIMULATOR, GObject)

struct _EtSimulator {
    GObject parent;
    EtRun *run;
    EtCanvas *canvas;
    GtkWidget *bottom_panel;
    GActionMap *actions;
    AdwToast *toast;
    int shown_step, shown_part;
};

G_DEFINE_FINAL_TYPE(EtSimulator, et_simulator, G_TYPE_OBJECT)

static void reset(EtRun *run)
{
    et_run_go_to(run, 0);
}

static void play(EtRun *run)
{
    et_run_set_mode(run, run->mode == ET_RUN_PAUSED ? ET_RUN_PLAYING : ET_RUN_PAUSED);
}

static void real_time(EtRun *run)
{
    et_run_set_mode(run, run->mode == ET_RUN_REAL_TIME ? ET_RUN_PAUSED : ET_RUN_REAL_TIME);
}

static void clear(EtRun *run)
{
    et_run_load_script(run, "", 0);
}

static void break_on_selection(EtRun *run)
{
    EtEditor *editor = run->editor;
    g_auto(EtInts) places = {0};
    ET_EACH (handle, et_editor_selection(editor)) {
        EtKind kind = et_document_get(et_editor_document(editor), handle)->kind;
        if (kind == ET_KIND_STATE || kind == ET_KIND_TRANSITION)
            et_ints_add(&places, handle);
    }
    if (places.n == 0)
        et_run_say(run, _("Select a state or a transition to put a breakpoint on"));
    ET_EACH (handle, places)
        et_run_toggle_breakpoint(run, handle);
}

static bool has_plan(EtRun *run)
{
    return et_session_plan(run->session) != NULL;
}

static bool has_text(EtRun *run)
{
    return *et_sequence_text(et_session_sequence(run->session)) != '\0';
}

static bool has_moved(EtRun *run)
{
    return has_plan(run) && et_session_now(run->session)->number > 0;
}

static bool can_step(EtRun *run)
{
    return et_session_can_step(run->session);
}

static bool can_play(EtRun *run)
{
    return can_step(run) || has_moved(run) || run->mode != ET_RUN_PAUSED;
}

static bool can_pass_time(EtRun *run)
{
    return et_run_ready_sim(run) && et_sim_status(et_run_ready_sim(run)) != ET_STATUS_DONE;
}

typedef struct {
    const char *name;
    const char *keys;
    void (*perform)(EtRun *run);
    bool (*is_possible)(EtRun *run);         /* NULL if it always is */
    void (*ask_panel)(EtBottomPanel *panel); /* in place of `perform` */
} Command;

static const Command commands[] = {
    {"step", "F8", et_run_step, can_step},
    {"back", "<Shift>F8", et_run_back, has_moved},
    {"step-into", "F7", et_run_step_into, can_step},
    {"reset", "<Shift>F7", reset, has_moved},
    {"finish", "<Control>F8", et_run_finish, can_step},
    {"play", "F6", play, can_play},
    {"real-time", "<Shift>F6", real_time, can_pass_time},
    {"breakpoint", "<Control>b", break_on_selection},
    {"focus-inputs", "<Control>i", NULL, NULL, et_bottom_panel_focus_inputs},
    {"save-scenario", NULL, NULL, has_plan, et_bottom_panel_save_scenario},
    {"clear", NULL, clear, has_text},
};

static void on_replay(EtSimulator *self, GVariant *parameter)
{
    const char *script = NULL;
    guint32 seed = 0;
    g_variant_get(parameter, "(&su)", &script, &seed);
    g_autofree char *line = et_text_one_line(script);
    gtk_widget_activate_action(self->bottom_panel, "win.mode", "s", "simulate");
    et_run_set_seed(self->run, seed);
    et_run_load_script(self->run, line, G_MAXINT);
}

/* While simulating, a key whose action is disabled is swallowed: GtkPaned would take F6 and F8. */
static gboolean on_key(GtkWidget *window, GVariant *name, gpointer data)
{
    EtSimulator *self = data;
    if (self->run->active)
        g_action_group_activate_action(G_ACTION_GROUP(self->actions),
                                       g_variant_get_string(name, NULL), NULL);
    return self->run->active;
}

static void add_actions(EtSimulator *self, GtkWidget *window)
{
    GtkShortcutController *keys =
        et_add_controller(window, gtk_shortcut_controller_new(), GTK_PHASE_CAPTURE);
    self->actions = et_hold(self, et_action_group_new(window, "sim"));
    for (const Command *command = commands; command < commands + G_N_ELEMENTS(commands);
         command++) {
        GVariant *state = command->perform == real_time ? g_variant_new_boolean(FALSE) : NULL;
        if (command->perform)
            et_add_stateful_action(self->actions, command->name, NULL, state, self->run,
                                   G_CALLBACK(command->perform));
        else
            et_add_action(self->actions, command->name, NULL, self->bottom_panel,
                          command->ask_panel);
        if (command->keys)
            gtk_shortcut_controller_add_shortcut(
                keys, gtk_shortcut_new_with_arguments(
                          gtk_shortcut_trigger_parse_string(command->keys),
                          gtk_callback_action_new(on_key, self, NULL), "s", command->name));
    }
    et_add_action(self->actions, "replay", "(su)", self, on_replay);
}

static void reveal_if_moved(EtSimulator *self)
{
    EtSession *session = self->run->session;
    int number = has_plan(self->run) ? et_session_now(session)->number : self->shown_step;
    bool moved = number != self->shown_step || et_session_part(session) != self->shown_part;
    self->shown_step = number;
    self->shown_part = et_session_part(session);
    /* In real time it would fight the user's panning. */
    if (moved && self->run->active && self->run->mode != ET_RUN_REAL_TIME)
        et_highlight_reveal(self->canvas, self->run);
}

static void refresh(EtSimulator *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        et_enable_action(self->actions, commands[i].name,
                         self->run->active &&
                             (!commands[i].is_possible || commands[i].is_possible(self->run)));
    g_simple_action_set_state(et_action(self->actions, "real-time"),
                              g_variant_new_boolean(self->run->mode == ET_RUN_REAL_TIME));
    et_highlight_run(self->canvas, self->run);
    reveal_if_moved(self);
}

static void dismiss_toast(EtSimulator *self)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_clear_weak_pointer(&self->toast);
}

static void show_message(EtSimulator *self, const char *text, gboolean can_restore)
{
    GtkWidget *overlay = gtk_widget_get_ancestor(GTK_WIDGET(self->canvas), ADW_TYPE_TOAST_OVERLAY);
    if (!overlay)
        return;
    dismiss_toast(self);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    g_set_weak_pointer(&self->toast, adw_toast_new(markup));
    if (can_restore) {
        adw_toast_set_button_label(self->toast, _("_Restore"));
        et_follow(self->run, self->toast, "button-clicked", et_run_restore);
    }
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), self->toast);
}

static void et_simulator_dispose(GObject *object)
{
    g_clear_weak_pointer(&ET_SIMULATOR(object)->toast);
    G_OBJECT_CLASS(et_simulator_parent_class)->dispose(object);
}

static void et_simulator_class_init(EtSimulatorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = et_simulator_dispose;
}

static void et_simulator_init(EtSimulator *self)
{
}

static const char *title(gpointer self, const EtDocument *document)
{
    return et_traits(document)->reads_words ? NULL : _("Simulate");
}

static void set_active(gpointer data, bool active)
{
    EtSimulator *self = data;
    dismiss_toast(self);
    et_canvas_set_simulating(self->canvas, active);
    et_run_set_active(self->run, active);
}

EtWindowMode et_simulate_mode(const EtModeHost *host)
{
    EtSimulator *self = g_object_new(et_simulator_get_type(), NULL);
    self->run = et_own(self, et_run_new(host->editor), g_object_unref);
    self->canvas = et_hold(self, host->canvas);
    GtkWidget *side = et_side_panel_new(self->run);
    self->bottom_panel = et_bottom_panel_new(self->run, self->canvas);
    gtk_widget_set_size_request(self->bottom_panel, -1, ET_LOG_HEIGHT);
    et_own(self->bottom_panel, self, g_object_unref);
    add_actions(self, host->window);
    et_follow(self, self->run, "changed", refresh);
    et_follow(self, self->run, "message", show_message);
    et_follow(self->run, self->canvas, "transition-activated", et_activate_transition);
    et_follow(self->run, self->canvas, "breakpoint-toggled", et_run_toggle_breakpoint);
    refresh(self);
    return (EtWindowMode){"simulate", side,       self->bottom_panel, self,
                          title,      set_active, .needs_room = true};
}
