#include "modes/simulate/simulator.h"

#include "base/text.h"
#include "modes/simulate/bottom-panel.h"
#include "modes/simulate/highlights.h"
#include "modes/simulate/scenario-list.h"
#include "modes/simulate/side-panel.h"

#include <glib/gi18n-lib.h>

struct _EtSimulator {
    GObject parent;
    EtRun *run;
    EtCanvas *canvas;
    GtkWidget *side_panel, *bottom_panel;
    GSimpleActionGroup *actions;
    AdwToast *toast;
    int shown_step, shown_part;
};

G_DEFINE_FINAL_TYPE(EtSimulator, et_simulator, G_TYPE_OBJECT)

enum {
    PROP_ACTIVE = 1
};
static GParamSpec *active_property;

static void reset(EtSimulator *self)
{
    et_run_go_to(self->run, 0);
}

static void back(EtSimulator *self)
{
    et_run_back(self->run);
}

static void step(EtSimulator *self)
{
    et_run_step(self->run);
}

static void step_into(EtSimulator *self)
{
    et_run_step_into(self->run);
}

static void finish(EtSimulator *self)
{
    et_run_finish(self->run);
}

static void play(EtSimulator *self)
{
    et_run_set_mode(self->run,
                    et_run_mode(self->run) == ET_RUN_PAUSED ? ET_RUN_PLAYING : ET_RUN_PAUSED);
}

static void real_time(EtSimulator *self)
{
    et_run_set_mode(self->run,
                    et_run_mode(self->run) == ET_RUN_REAL_TIME ? ET_RUN_PAUSED : ET_RUN_REAL_TIME);
}

static void clear(EtSimulator *self)
{
    et_run_load_script(self->run, "", 0);
}

static void break_on_selection(EtSimulator *self)
{
    EtEditor *editor = et_run_editor(self->run);
    g_auto(EtInts) places = {0};
    ET_EACH (handle, et_editor_selection(editor)) {
        EtKind kind = et_document_get(et_editor_document(editor), handle)->kind;
        if (kind == ET_KIND_STATE || kind == ET_KIND_TRANSITION)
            et_ints_add(&places, handle);
    }
    if (places.n == 0)
        et_run_say(self->run, _("Select a state or a transition to put a breakpoint on"));
    ET_EACH (handle, places)
        et_run_toggle_breakpoint(self->run, handle);
}

static void focus_inputs(EtSimulator *self)
{
    et_bottom_panel_focus_inputs(ET_BOTTOM_PANEL(self->bottom_panel));
}

static void save_scenario(EtSimulator *self)
{
    if (et_save_run_as_scenario(self->run))
        et_bottom_panel_show_scenarios(ET_BOTTOM_PANEL(self->bottom_panel));
}

static bool always(EtRun *run)
{
    return true;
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
    void (*perform)(EtSimulator *self);
    bool (*is_possible)(EtRun *run);
} Command;

static const Command commands[] = {
    {"step", "F8", step, can_step},
    {"back", "<Shift>F8", back, has_moved},
    {"step-into", "F7", step_into, can_step},
    {"reset", "<Shift>F7", reset, has_moved},
    {"finish", "<Control>F8", finish, can_step},
    {"play", "F6", play, can_play},
    {"real-time", "<Shift>F6", real_time, can_pass_time},
    {"breakpoint", "<Control>b", break_on_selection, always},
    {"focus-inputs", "<Control>i", focus_inputs, always},
    {"save-scenario", NULL, save_scenario, has_plan},
    {"clear", NULL, clear, has_text},
};

static GSimpleAction *action_named(EtSimulator *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void on_activate(GAction *action, GVariant *parameter, EtSimulator *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i].name, g_action_get_name(action)))
            commands[i].perform(self);
}

static void add_actions(EtSimulator *self)
{
    self->actions = g_simple_action_group_new();
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GSimpleAction) action =
            commands[i].perform == real_time
                ? g_simple_action_new_stateful(commands[i].name, NULL, g_variant_new_boolean(FALSE))
                : g_simple_action_new(commands[i].name, NULL);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), self, 0);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
    }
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
        g_simple_action_set_enabled(action_named(self, commands[i].name),
                                    et_run_is_active(self->run) &&
                                        commands[i].is_possible(self->run));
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

static void et_simulator_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, et_simulator_get_active(ET_SIMULATOR(object)));
}

static void et_simulator_set_property(GObject *object, guint id, const GValue *value,
                                      GParamSpec *spec)
{
    et_simulator_set_active(ET_SIMULATOR(object), g_value_get_boolean(value));
}

static void et_simulator_dispose(GObject *object)
{
    EtSimulator *self = ET_SIMULATOR(object);
    /* The panels may outlive this, and must not be woken by a run that is still playing. */
    if (self->run)
        g_object_run_dispose(G_OBJECT(self->run));
    g_clear_weak_pointer(&self->toast);
    g_clear_object(&self->side_panel);
    g_clear_object(&self->bottom_panel);
    g_clear_object(&self->actions);
    g_clear_object(&self->canvas);
    g_clear_object(&self->run);
    G_OBJECT_CLASS(et_simulator_parent_class)->dispose(object);
}

static void et_simulator_class_init(EtSimulatorClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = et_simulator_get_property;
    object_class->set_property = et_simulator_set_property;
    object_class->dispose = et_simulator_dispose;
    active_property = g_param_spec_boolean("active", NULL, NULL, FALSE,
                                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY);
    g_object_class_install_property(object_class, PROP_ACTIVE, active_property);
}

static void et_simulator_init(EtSimulator *self)
{
    add_actions(self);
}

EtSimulator *et_simulator_new(EtEditor *editor, EtCanvas *canvas)
{
    EtSimulator *self = g_object_new(ET_TYPE_SIMULATOR, NULL);
    self->run = et_run_new(editor);
    self->canvas = g_object_ref(canvas);
    self->side_panel = g_object_ref_sink(et_side_panel_new(self->run));
    self->bottom_panel = g_object_ref_sink(et_bottom_panel_new(self->run, canvas));
    gtk_widget_insert_action_group(self->bottom_panel, "sim", G_ACTION_GROUP(self->actions));

    et_follow(self, self->run, "changed", refresh);
    et_follow(self, self->run, "message", show_message);
    et_follow(self->run, canvas, "transition-activated", et_activate_transition);
    et_follow(self->run, canvas, "breakpoint-toggled", et_run_toggle_breakpoint);
    refresh(self);
    return self;
}

GtkWidget *et_simulator_side_panel(EtSimulator *self)
{
    return self->side_panel;
}

GtkWidget *et_simulator_bottom_panel(EtSimulator *self)
{
    return self->bottom_panel;
}

/* While simulating, a key whose action is disabled is swallowed: GtkPaned would take F6 and F8. */
static gboolean on_key(GtkWidget *host, GVariant *name, gpointer data)
{
    GActionGroup *actions = data;
    if (!g_action_group_get_action_enabled(actions, "focus-inputs"))
        return FALSE;
    g_action_group_activate_action(actions, g_variant_get_string(name, NULL), NULL);
    return TRUE;
}

void et_simulator_attach(EtSimulator *self, GtkWidget *host)
{
    gtk_widget_insert_action_group(host, "sim", G_ACTION_GROUP(self->actions));
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    if (!GTK_IS_ROOT(host))
        gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!commands[i].keys)
            continue;
        GtkShortcut *shortcut = gtk_shortcut_new_with_arguments(
            gtk_shortcut_trigger_parse_string(commands[i].keys),
            gtk_callback_action_new(on_key, g_object_ref(self->actions), g_object_unref), "s",
            commands[i].name);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys), shortcut);
    }
    gtk_widget_add_controller(host, keys);
}

void et_simulator_set_active(EtSimulator *self, bool active)
{
    if (active == et_simulator_get_active(self))
        return;
    dismiss_toast(self);
    et_canvas_finish_editing(self->canvas);
    et_canvas_set_simulating(self->canvas, active);
    et_run_set_active(self->run, active);
    g_object_notify_by_pspec(G_OBJECT(self), active_property);
}

bool et_simulator_get_active(EtSimulator *self)
{
    return et_run_is_active(self->run);
}

void et_simulator_load_script(EtSimulator *self, const char *script)
{
    et_run_load_script(self->run, script, 0);
}

void et_simulator_replay(EtSimulator *self, const char *script, guint32 seed)
{
    g_autofree char *line = et_text_one_line(script);
    et_run_set_seed(self->run, seed);
    et_run_load_script(self->run, line, G_MAXINT);
}
