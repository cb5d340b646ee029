#include "modes/simulate/run.h"

#include "base/text.h"
#include "editing/names/rename.h"
#include "runs/sendable.h"

#include <glib/gi18n-lib.h>

enum {
    STEP_MS = 600,
    TICK_MS = 30,
    /* After a stall the machine loses time, rather than stalling again to catch up. */
    LONGEST_TICK_US = 250000,
};

G_DEFINE_FINAL_TYPE(EtRun, et_run, G_TYPE_OBJECT)

static const char *script_of(EtRun *self)
{
    return et_sequence_text(et_session_sequence(self->session));
}

static int position_of(EtRun *self)
{
    const EtStep *now = et_session_now(self->session);
    return now ? now->number : 0;
}

static void advance(EtRun *self);

static void halt(EtRun *self)
{
    et_cancel(self, advance);
    self->mode = ET_RUN_PAUSED;
}

static void emit_changed(EtRun *self)
{
    if (!et_run_ready_sim(self) && !et_session_can_step(self->session))
        halt(self);
    self->changes = et_session_take_changes(self->session);
    if (self->script_loaded)
        self->changes.byte = 0;
    self->script_loaded = false;
    g_signal_emit_by_name(self, "changed");
}

void et_run_say(EtRun *self, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_signal_emit_by_name(self, "message", text, FALSE);
}

/* Keeps the sequence that `script` and `position` describe, for et_run_restore(). */
static void offer_restore(EtRun *self, const char *script, int position, const char *text)
{
    g_free(self->replaced_script);
    self->replaced_script = g_strdup(script);
    self->replaced_position = position;
    g_signal_emit_by_name(self, "message", text, TRUE);
}

static void follow_renames(EtRun *self, EtPlan *plan)
{
    g_autoptr(EtPlan) before = self->last_plan;
    self->last_plan = et_plan_ref(plan);
    g_autofree char *script =
        before && *script_of(self)
            ? et_script_follow_renames(script_of(self), before->document, plan->document)
            : NULL;
    if (!script)
        return;
    /* Without a plan, a new script keeps the position. */
    et_session_set_plan(self->session, NULL);
    et_session_set_script(self->session, script);
    self->script_loaded = true;
}

static void follow_plan(EtRun *self)
{
    if (!self->active)
        return;
    EtPlan *plan = et_editor_plan(self->editor);
    if (plan)
        follow_renames(self, plan);
    et_session_set_plan(self->session, plan);
    emit_changed(self);
}

/* Handles mean nothing in another document. The sequence stays, as the file may be the same. */
static void on_loaded(EtRun *self)
{
    halt(self);
    g_auto(EtInts) breakpoints = et_ints_copy(et_session_breakpoints(self->session));
    ET_EACH (handle, breakpoints)
        et_session_toggle_breakpoint(self->session, handle);
    g_clear_pointer(&self->last_plan, et_plan_unref);
    et_session_set_plan(self->session, NULL);
    et_session_go_to(self->session, 0);
    emit_changed(self);
}

static void et_run_class_init(EtRunClass *klass)
{
    et_signal_new(klass, "changed", G_TYPE_NONE);
    g_signal_new("message", ET_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void et_run_init(EtRun *self)
{
    et_own_member(self, session, et_session_free);
    et_own_member(self, last_plan, et_plan_unref);
    et_own_member(self, replaced_script, g_free);
    et_own_member(self, arguments, g_hash_table_unref);
    self->session = et_session_new();
    self->speed = 1;
    self->pace = ET_REAL_TIME_DEFAULT;
    self->arguments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

EtRun *et_run_new(EtEditor *editor)
{
    EtRun *self = g_object_new(ET_TYPE_RUN, NULL);
    self->editor = et_hold(self, editor);
    et_follow(self, editor, "checked", follow_plan);
    et_follow(self, editor, "loaded", on_loaded);
    return self;
}

EtRun *et_run_add_view(EtRun *self, gpointer view, GCallback refresh)
{
    et_follow(view, self, "changed", refresh);
    return et_hold(view, self);
}

const EtSim *et_run_ready_sim(EtRun *self)
{
    const EtStep *now = et_session_now(self->session);
    return now && !et_sim_has_fault(now->sim) ? now->sim : NULL;
}

void et_run_set_active(EtRun *self, bool active)
{
    halt(self);
    if (active)
        et_editor_check_now(self->editor);
    self->active = active;
    if (active)
        follow_plan(self);
    else
        emit_changed(self);
}

static bool was_idle_frame(EtRun *self)
{
    const EtInput *input = et_session_now(self->session)->input;
    g_auto(EtInts) taken = et_session_taken(self->session);
    return input && input->kind == ET_INPUT_FRAME && taken.n == 0;
}

static void play_next(EtRun *self)
{
    if (et_session_step(self->session) != ET_STOP_NONE || !et_session_can_step(self->session))
        halt(self);
    else
        et_after(self, (guint)((was_idle_frame(self) ? TICK_MS : STEP_MS) / self->speed), advance);
}

static void tick(EtRun *self)
{
    et_after(self, TICK_MS, advance);
    gint64 now = g_get_monotonic_time();
    gint64 passed = MIN(now - self->last_tick, LONGEST_TICK_US);
    self->last_tick = now;
    EtStop stop =
        et_real_time_advance(&self->pace, self->session, (gint64)((double)passed * self->speed));
    if (stop != ET_STOP_NONE || et_sim_status(et_session_now(self->session)->sim) == ET_STATUS_DONE)
        halt(self);
}

static void advance(EtRun *self)
{
    if (self->mode == ET_RUN_REAL_TIME)
        tick(self);
    else
        play_next(self);
    emit_changed(self);
}

static void start_real_time(EtRun *self)
{
    if (et_session_would_replace(self->session, ""))
        offer_restore(self, script_of(self), position_of(self),
                      _("Real time replaces the rest of the sequence"));
    self->last_tick = g_get_monotonic_time();
    et_after(self, TICK_MS, advance);
}

void et_run_set_mode(EtRun *self, EtRunMode mode)
{
    halt(self);
    self->mode = mode;
    if (mode == ET_RUN_REAL_TIME) {
        start_real_time(self);
    } else if (mode == ET_RUN_PLAYING && et_session_can_step(self->session)) {
        play_next(self);
    } else if (mode == ET_RUN_PLAYING) {
        et_session_go_to(self->session, 0);
        et_after(self, (guint)(STEP_MS / self->speed), advance);
    }
    emit_changed(self);
}

void et_run_step(EtRun *self)
{
    halt(self);
    et_session_step(self->session);
    emit_changed(self);
}

void et_run_step_into(EtRun *self)
{
    halt(self);
    et_session_step_into(self->session);
    emit_changed(self);
}

void et_run_back(EtRun *self)
{
    halt(self);
    et_session_back(self->session);
    emit_changed(self);
}

void et_run_finish(EtRun *self)
{
    halt(self);
    EtStop stop = ET_STOP_NONE;
    while (stop == ET_STOP_NONE && et_session_can_step(self->session))
        stop = et_session_step(self->session);
    emit_changed(self);
}

void et_run_go_to(EtRun *self, int step)
{
    halt(self);
    et_session_go_to(self->session, step);
    emit_changed(self);
}

void et_run_edit_script(EtRun *self, const char *script)
{
    halt(self);
    et_session_set_script(self->session, script);
    emit_changed(self);
}

static bool is_worth_restoring(EtRun *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    EtInts scenarios = et_document_all(document, ET_KIND_SCENARIO);
    ET_EACH (handle, scenarios)
        if (g_strcmp0(et_document_scenario(document, handle)->inputs, script_of(self)) == 0)
            return false;
    return !et_text_is_blank(script_of(self));
}

static void put_script(EtRun *self, const char *script, int step)
{
    et_session_set_script(self->session, script);
    self->script_loaded = true;
    et_run_go_to(self, step);
}

void et_run_load_script(EtRun *self, const char *script, int step)
{
    if (is_worth_restoring(self) && !g_str_equal(script, script_of(self)))
        offer_restore(self, script_of(self), position_of(self),
                      *script ? _("Sequence replaced") : _("Sequence cleared"));
    put_script(self, script, step);
}

void et_run_restore(EtRun *self)
{
    g_autofree char *script = g_steal_pointer(&self->replaced_script);
    if (script)
        put_script(self, script, self->replaced_position);
}

bool et_run_send(EtRun *self, const char *input)
{
    bool replaces = et_session_would_replace(self->session, input);
    g_autofree char *script = replaces ? g_strdup(script_of(self)) : NULL;
    int position = position_of(self);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtStop stop = et_session_send(self->session, input, problems);
    if (stop == ET_STOP_END) {
        g_autofree char *message = et_capitalised(et_diagnostics_first_error(problems)->message);
        et_run_say(self, "%s", message);
        return false;
    }
    if (replaces)
        offer_restore(self, script, position, _("The rest of the sequence was replaced"));
    if (stop != ET_STOP_NONE || self->mode == ET_RUN_PLAYING)
        halt(self);
    emit_changed(self);
    return true;
}

void et_run_set_seed(EtRun *self, guint32 seed)
{
    et_session_set_seed(self->session, seed);
    emit_changed(self);
}

void et_run_toggle_breakpoint(EtRun *self, EtHandle handle)
{
    et_session_toggle_breakpoint(self->session, handle);
    emit_changed(self);
}

char *et_run_event_input(EtRun *self, int event)
{
    const EtPlan *plan = et_session_plan(self->session);
    return et_sendable_event_input(plan, event,
                                   g_hash_table_lookup(self->arguments, plan->events[event].name));
}

void et_run_set_arguments(EtRun *self, const char *event, const char *arguments)
{
    g_hash_table_insert(self->arguments, g_strdup(event), g_strdup(arguments));
}
