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
    GSimpleActionGroup *actions;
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
    et_run_set_mode(run, et_run_mode(run) == ET_RUN_PAUSED ? ET_RUN_PLAYING : ET_RUN_PAUSED);
}

static void real_time(EtRun *run)
{
    et_run_set_mode(run, et_run_mode(run) == ET_RUN_REAL_TIME ? ET_RUN_PAUSED : ET_RUN_REAL_TIME);
}

static void clear(EtRun *run)
{
    et_run_load_script(run, "", 0);
}

static void break_on_selection(EtRun *run)
{
    EtEditor *editor = et_run_editor(run);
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
    return et_session_plan(et_run_session(run)) != NULL;
}

static bool has_text(EtRun *run)
{
    return *et_sequence_text(et_session_sequence(et_run_session(run))) != '\0';
}

static bool has_moved(EtRun *run)
{
    return has_plan(run) && et_session_now(et_run_session(run))->number > 0;
}

static bool can_step(EtRun *run)
{
    return et_session_can_step(et_run_session(run));
}

static bool can_play(EtRun *run)
{
    return can_step(run) || has_moved(run) || et_run_mode(run) != ET_RUN_PAUSED;
}

static bool can_pass_time(EtRun *run)
{
    return et_run_ready_sim(run) && et_sim_status(et_run_ready_sim(run)) != ET_STATUS_DONE;
}

typedef struct {
    const char *name;
    const char *keys;
    void (*perform)(EtRun *run);     /* NULL for those that the bottom panel performs */
    bool (*is_possible)(EtRun *run); /* NULL if it always is */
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
    {"focus-inputs", "<Control>i"},
    {"save-scenario", NULL, NULL, has_plan},
    {"clear", NULL, clear, has_text},
};

static GSimpleAction *action_named(EtSimulator *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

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
    if (et_run_is_active(self->run))
        g_action_activate(G_ACTION(action_named(self, g_variant_get_string(name, NULL))), NULL);
    return et_run_is_active(self->run);
}

static void add_actions(EtSimulator *self, GtkWidget *window)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (const Command *command = commands; command < commands + G_N_ELEMENTS(commands);
         command++) {
        g_autoptr(GSimpleAction) action =
            command->perform == real_time
                ? g_simple_action_new_stateful(command->name, NULL, g_variant_new_boolean(FALSE))
                : g_simple_action_new(command->name, NULL);
        if (command->perform)
            et_follow(self->run, action, "activate", command->perform);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
        if (command->keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new_with_arguments(gtk_shortcut_trigger_parse_string(command->keys),
                                                gtk_callback_action_new(on_key, self, NULL), "s",
                                                command->name));
    }
    et_follow(self->bottom_panel, action_named(self, "focus-inputs"), "activate",
              et_bottom_panel_focus_inputs);
    et_follow(self->bottom_panel, action_named(self, "save-scenario"), "activate",
              et_bottom_panel_save_scenario);
    g_autoptr(GSimpleAction) replay = g_simple_action_new("replay", G_VARIANT_TYPE("(su)"));
    et_follow(self, replay, "activate", on_replay);
    g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(replay));
    gtk_widget_insert_action_group(window, "sim", G_ACTION_GROUP(self->actions));
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(window, keys);
}

static void reveal_if_moved(EtSimulator *self)
{
    EtSession *session = et_run_session(self->run);
    int number = has_plan(self->run) ? et_session_now(session)->number : self->shown_step;
    bool moved = number != self->shown_step || et_session_part(session) != self->shown_part;
    self->shown_step = number;
    self->shown_part = et_session_part(session);
    /* In real time it would fight the user's panning. */
    if (moved && et_run_is_active(self->run) && et_run_mode(self->run) != ET_RUN_REAL_TIME)
        et_highlight_reveal(self->canvas, self->run);
}

static void refresh(EtSimulator *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        g_simple_action_set_enabled(
            action_named(self, commands[i].name),
            et_run_is_active(self->run) &&
                (!commands[i].is_possible || commands[i].is_possible(self->run)));
    g_simple_action_set_state(action_named(self, "real-time"),
                              g_variant_new_boolean(et_run_mode(self->run) == ET_RUN_REAL_TIME));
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
    self->actions = et_own(self, g_simple_action_group_new(), g_object_unref);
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
