#include "modes/simulate/highlights.h"

#include "runs/sendable.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_EVENTS_TRIED = 100,
    AFTERGLOW_US = 500000,
};

static EtHandle state_handle(const EtPlan *plan, int state)
{
    return plan->states[state].record->record.handle;
}

static EtHandle transition_handle(const EtPlan *plan, int transition)
{
    return plan->transitions[transition].record->record.handle;
}

static void mark(EtCanvas *canvas, EtMark kind, const EtPlan *plan, EtInts indices)
{
    g_auto(EtInts) handles = {0};
    ET_EACH (index, indices)
        et_ints_add(&handles, kind == ET_MARK_ACTIVE ? state_handle(plan, index)
                                                     : transition_handle(plan, index));
    et_canvas_set_mark(canvas, kind, handles);
}

/* In real time a transition would be lit for one frame, too briefly to see. */
static EtInts recently_taken(EtRun *run)
{
    EtSession *session = run->session;
    EtInts taken = et_session_taken(session);
    const EtStep *now = et_session_now(session);
    if (taken.n > 0 || run->mode != ET_RUN_REAL_TIME || now->number == 0)
        return taken;
    const EtReplay *replay = et_session_replay(session);
    int first = 0;
    int last = 0;
    et_replay_row(replay, et_replay_row_of(replay, now->number), &first, &last);
    const EtStep *earlier = et_session_peek(session, first - 1);
    if (et_sim_time(now->sim) - et_sim_time(earlier->sim) > AFTERGLOW_US)
        return taken;
    ET_EACH_IN (EtEffect, effect, earlier->reaction->effects)
        if (effect->kind == ET_EFFECT_TRANSITION)
            et_ints_add_once(&taken, effect->index);
    return taken;
}

static EtInts enabled_transitions(EtRun *run, EtInts active)
{
    EtInts enabled = {0};
    const EtSim *sim = et_run_ready_sim(run);
    if (!sim || et_session_is_midway(run->session))
        return enabled;
    const EtPlan *plan = et_sim_plan(sim);
    g_auto(EtInts) tried = {0};
    ET_EACH (state, active) {
        ET_EACH (transition, plan->states[state].transitions) {
            int event = et_sendable_event_of(plan, transition);
            if (event < 0 || tried.n == MAX_EVENTS_TRIED || !et_ints_add_once(&tried, event))
                continue;
            g_autofree char *input = et_run_event_input(run, event);
            g_auto(EtInts) taken = et_sendable_would_take(sim, input);
            ET_EACH (index, taken)
                et_ints_add(&enabled, index);
        }
    }
    return enabled;
}

static void caption_timers(EtCanvas *canvas, const EtSim *sim, EtInts active)
{
    const EtPlan *plan = et_sim_plan(sim);
    ET_EACH (state, active) {
        ET_EACH (transition, plan->states[state].transitions) {
            int timer = plan->transitions[transition].timer;
            if (timer < 0 || et_sim_timer_left(sim, timer) < 0)
                continue;
            g_autofree char *left = et_clock_text(et_sim_timer_left(sim, timer));
            et_canvas_set_caption(canvas, transition_handle(plan, transition), left);
        }
    }
}

void et_highlight_run(EtCanvas *canvas, EtRun *run)
{
    EtSession *session = run->session;
    const EtPlan *plan = et_session_plan(session);
    g_auto(EtInts) active = {0};
    g_auto(EtInts) taken = {0};
    g_auto(EtInts) enabled = {0};
    et_canvas_clear_captions(canvas);
    if (plan && run->active) {
        active = et_session_active(session);
        taken = recently_taken(run);
        enabled = enabled_transitions(run, active);
        if (!et_session_is_midway(session))
            caption_timers(canvas, et_session_now(session)->sim, active);
    }
    mark(canvas, ET_MARK_ACTIVE, plan, active);
    mark(canvas, ET_MARK_TAKEN, plan, taken);
    mark(canvas, ET_MARK_ENABLED, plan, enabled);
    et_canvas_set_mark(canvas, ET_MARK_BREAKPOINT, et_session_breakpoints(session));
}

void et_highlight_reveal(EtCanvas *canvas, EtRun *run)
{
    EtSession *session = run->session;
    const EtPlan *plan = et_session_plan(session);
    g_auto(EtInts) taken = et_session_taken(session);
    g_auto(EtInts) active = et_session_active(session);
    EtInts targets = taken.n ? plan->transitions[taken.at[taken.n - 1]].targets : (EtInts){0};
    int shown = active.n ? active.at[active.n - 1] : 0;
    ET_EACH (state, active)
        if (targets.n > 0 && et_plan_within(plan, state, targets.at[0]))
            shown = state;
    if (shown > 0)
        et_canvas_reveal(canvas, state_handle(plan, shown));
}

/* The frame after which a transition is examined, or -1. */
static int frame_for(const EtPlan *plan, const EtPlanTransition *transition)
{
    for (int frame = 0; frame < ET_N_FRAMES; frame++)
        if (et_ints_has(transition->triggers, et_plan_frame_event(plan, (EtFrame)frame)))
            return frame;
    return et_ints_has(transition->triggers, plan->immediate) ? (int)plan->clock : -1;
}

/* NULL, after saying why, if nothing can be sent. */
static char *input_for(EtRun *run, const EtSim *sim, int index)
{
    const EtPlan *plan = et_sim_plan(sim);
    const EtPlanTransition *transition = &plan->transitions[index];
    const char *source = plan->states[transition->source].record->id;
    int event = et_sendable_event_of(plan, index);
    if (event >= 0)
        return et_run_event_input(run, event);
    int frame = frame_for(plan, transition);
    if (!et_sim_is_in(sim, transition->source)) {
        et_run_say(run, _("“%s” is not active"), source);
    } else if (frame >= 0) {
        return et_time_input(et_frame_names[frame], run->pace.frame_length[frame]);
    } else if (transition->timer < 0) {
        et_run_say(run, _("This transition has no event that can be sent from here"));
    } else if (et_sim_timer_left(sim, transition->timer) < 0) {
        et_run_say(run, _("This timer has already fired since “%s” was entered"), source);
    } else {
        return et_time_input("wait", et_sim_timer_left(sim, transition->timer));
    }
    return NULL;
}

void et_activate_transition(EtRun *run, EtHandle handle)
{
    const EtSim *sim = et_run_ready_sim(run);
    int index = sim ? et_plan_index(et_sim_plan(sim), handle) : -1;
    g_autofree char *input = index >= 0 ? input_for(run, sim, index) : NULL;
    if (input)
        et_run_send(run, input);
}
