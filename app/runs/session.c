#include "runs/session.h"

#include "runs/scenario.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>

struct EtSession {
    EtPlan *plan;
    guint32 seed;
    EtSequence *sequence;
    EtReplay *replay;
    EtStep now, peeked;
    int wanted; /* the position to return to after an edit that kept the run from reaching it */
    int part;
    EtInts breakpoints;
    EtHandle hit;
    EtSessionChanges changes;
};

EtSession *et_session_new(void)
{
    EtSession *session = g_new0(EtSession, 1);
    session->sequence = et_sequence_new(NULL, "");
    session->changes = (EtSessionChanges){G_MAXINT, G_MAXINT};
    return session;
}

static void drop_run(EtSession *session)
{
    et_step_clear(&session->now);
    et_step_clear(&session->peeked);
    g_clear_pointer(&session->replay, et_replay_free);
    session->changes.step = 0;
}

void et_session_free(EtSession *session)
{
    drop_run(session);
    et_sequence_free(session->sequence);
    g_clear_pointer(&session->plan, et_plan_unref);
    et_ints_clear(&session->breakpoints);
    g_free(session);
}

static void seek(EtSession *session, int number)
{
    session->part = 0;
    session->hit = ET_NONE;
    if (session->plan)
        et_replay_seek(session->replay, session->sequence, &session->now,
                       CLAMP(number, 0, et_sequence_length(session->sequence)));
}

void et_session_go_to(EtSession *session, int number)
{
    seek(session, number);
    session->wanted = session->now.number;
}

static void run_again(EtSession *session)
{
    drop_run(session);
    if (session->plan)
        session->replay = et_replay_new(session->plan, session->seed);
    seek(session, session->wanted);
}

void et_session_set_plan(EtSession *session, EtPlan *plan)
{
    if (plan == session->plan)
        return;
    g_clear_pointer(&session->plan, et_plan_unref);
    session->plan = plan ? et_plan_ref(plan) : NULL;
    g_autoptr(EtSequence) old = session->sequence;
    session->sequence = et_sequence_new(plan, et_sequence_text(old));
    run_again(session);
}

void et_session_set_seed(EtSession *session, guint32 seed)
{
    if (seed == session->seed)
        return;
    session->seed = seed;
    run_again(session);
}

static void forget_after(EtSession *session, int keep)
{
    et_replay_forget(session->replay, keep);
    et_step_clear(&session->peeked);
    if (session->now.number > keep)
        et_step_clear(&session->now);
    session->changes.step = MIN(session->changes.step, keep + 1);
}

void et_session_set_script(EtSession *session, const char *script)
{
    g_autoptr(EtSequence) old = session->sequence;
    session->sequence = et_sequence_new(session->plan, script);
    session->changes.byte = G_MAXINT;
    if (!session->plan)
        return;
    int keep = et_sequence_common_length(old, session->sequence);
    int position = session->now.number;
    forget_after(session, keep);
    if (position > keep)
        et_session_go_to(session, keep);
    else if (position > 0)
        session->now.input = et_sequence_input(session->sequence, position);
    session->wanted = session->now.number;
}

EtPlan *et_session_plan(const EtSession *session)
{
    return session->plan;
}

guint32 et_session_seed(const EtSession *session)
{
    return session->seed;
}

const EtSequence *et_session_sequence(const EtSession *session)
{
    return session->sequence;
}

const EtReplay *et_session_replay(const EtSession *session)
{
    return session->replay;
}

const EtStep *et_session_now(const EtSession *session)
{
    return session->plan ? &session->now : NULL;
}

const EtStep *et_session_peek(EtSession *session, int number)
{
    if (number == session->now.number)
        return &session->now;
    et_replay_seek(session->replay, session->sequence, &session->peeked, number);
    return &session->peeked;
}

int et_session_n_parts(const EtSession *session)
{
    return session->plan ? session->now.reaction->n_parts : 0;
}

int et_session_part(const EtSession *session)
{
    return session->part;
}

bool et_session_is_midway(const EtSession *session)
{
    return session->part > 0 && session->part < et_session_n_parts(session);
}

static EtHandle stopping_place(const EtPlan *plan, const EtEffect *effect)
{
    if (effect->kind == ET_EFFECT_TRANSITION)
        return plan->transitions[effect->index].record->record.handle;
    if (effect->kind == ET_EFFECT_ENTER || effect->kind == ET_EFFECT_RESUME)
        return plan->states[effect->index].record->record.handle;
    return ET_NONE;
}

/* Rests on the first breakpoint after the parts already shown. */
static void look_for_breakpoint(EtSession *session, int n_shown)
{
    ET_EACH_IN (EtEffect, effect, session->now.reaction->effects) {
        EtHandle place = effect->part > n_shown ? stopping_place(session->plan, effect) : ET_NONE;
        if (place != ET_NONE && et_ints_has(session->breakpoints, place)) {
            session->hit = place;
            session->part = MIN(effect->part, et_session_n_parts(session));
            return;
        }
    }
}

static EtStop reason_to_stop(const EtSession *session)
{
    if (session->hit != ET_NONE)
        return ET_STOP_BREAKPOINT;
    if (et_sim_has_fault(session->now.sim) && !et_session_is_midway(session))
        return ET_STOP_FAULT;
    if (et_trace_is_failed_expect(session->now.sim, session->now.input))
        return ET_STOP_FAILED_EXPECT;
    return ET_STOP_NONE;
}

bool et_session_can_step(const EtSession *session)
{
    return et_session_is_midway(session) ||
           (session->plan && !et_sim_has_fault(session->now.sim) &&
            session->now.number < et_sequence_length(session->sequence));
}

/* Moves to the step that holds the next part, and returns how many of its parts are shown. */
static int move_on(EtSession *session)
{
    int n_shown = et_session_is_midway(session) ? session->part : 0;
    et_session_go_to(session, session->now.number + (n_shown == 0));
    return n_shown;
}

EtStop et_session_step(EtSession *session)
{
    if (!et_session_can_step(session))
        return ET_STOP_END;
    look_for_breakpoint(session, move_on(session));
    return reason_to_stop(session);
}

EtStop et_session_step_into(EtSession *session)
{
    if (!et_session_can_step(session))
        return ET_STOP_END;
    int n_shown = move_on(session);
    session->part = MIN(n_shown + 1, et_session_n_parts(session));
    return reason_to_stop(session);
}

void et_session_back(EtSession *session)
{
    if (session->part > 1) {
        session->part--;
        session->hit = ET_NONE;
    } else {
        et_session_go_to(session, session->now.number - 1);
    }
}

static bool is_next(const EtSession *session, const char *text)
{
    int next = session->now.number + 1;
    return next <= et_sequence_length(session->sequence) &&
           g_str_equal(et_sequence_input(session->sequence, next)->text, text);
}

bool et_session_would_replace(const EtSession *session, const char *text)
{
    return session->plan && !is_next(session, text) &&
           (session->now.number < et_sequence_length(session->sequence) ||
            et_diagnostics_first_error(et_sequence_problems(session->sequence)));
}

EtStop et_session_send(EtSession *session, const char *text, EtDiagnostics *problems)
{
    if (!session->plan || et_sim_has_fault(session->now.sim)) {
        et_report(problems, ET_ERROR, 0, _("The machine is not running"));
        return ET_STOP_END;
    }
    if (!is_next(session, text)) {
        int changed_at = et_sequence_branch(session->sequence, session->now.number, text, problems);
        if (changed_at < 0)
            return ET_STOP_END;
        session->changes.byte = MIN(session->changes.byte, changed_at);
        forget_after(session, session->now.number);
    }
    session->part = 0;
    return et_session_step(session);
}

EtStop et_session_pass_time(EtSession *session, gint64 microseconds)
{
    const EtInput *last = session->now.input;
    if (last && last->kind == ET_INPUT_WAIT && session->now.reaction->effects->len == 0 &&
        session->now.number == et_sequence_length(session->sequence) &&
        last->value.i < G_MAXINT64 - microseconds) {
        microseconds += last->value.i;
        et_session_go_to(session, session->now.number - 1);
    }
    g_autofree char *text = et_time_input("wait", microseconds);
    return et_session_send(session, text, NULL);
}

EtInts et_session_active(const EtSession *session)
{
    if (!session->plan)
        return (EtInts){0};
    if (!et_session_is_midway(session))
        return et_sim_active(session->now.sim, false);
    EtInts active = et_sim_active(session->now.before, false);
    ET_EACH_IN (EtEffect, effect, session->now.reaction->effects) {
        if (effect->part > session->part)
            break;
        if (effect->kind == ET_EFFECT_EXIT && et_ints_has(active, effect->index))
            et_ints_remove_at(&active, et_ints_find(active, effect->index));
        else if (effect->kind == ET_EFFECT_ENTER || effect->kind == ET_EFFECT_RESUME)
            et_ints_add_once(&active, effect->index);
    }
    et_ints_sort(&active);
    return active;
}

EtInts et_session_taken(const EtSession *session)
{
    EtInts taken = {0};
    if (!session->plan)
        return taken;
    g_autofree bool *listed = g_new0(bool, session->plan->n_transitions);
    ET_EACH_IN (EtEffect, effect, session->now.reaction->effects) {
        if (effect->kind == ET_EFFECT_TRANSITION && !listed[effect->index] &&
            (session->part == 0 || effect->part == session->part)) {
            listed[effect->index] = true;
            et_ints_add(&taken, effect->index);
        }
    }
    return taken;
}

EtValue et_session_variable(const EtSession *session, int variable)
{
    if (!et_session_is_midway(session))
        return et_sim_variable(session->now.sim, variable);
    EtValue value = et_sim_variable(session->now.before, variable);
    ET_EACH_IN (EtEffect, effect, session->now.reaction->effects)
        if (effect->kind == ET_EFFECT_SET && effect->index == variable &&
            effect->part <= session->part)
            value = *et_reaction_values(session->now.reaction, effect);
    return value;
}

void et_session_toggle_breakpoint(EtSession *session, EtHandle handle)
{
    if (!et_ints_add_once(&session->breakpoints, handle))
        et_ints_remove_at(&session->breakpoints, et_ints_find(session->breakpoints, handle));
}

EtInts et_session_breakpoints(const EtSession *session)
{
    return session->breakpoints;
}

EtHandle et_session_breakpoint_hit(const EtSession *session)
{
    return session->hit;
}

char *et_session_record(const EtSession *session)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_sized_new((guint)session->now.number);
    for (int step = 1; step <= session->now.number; step++)
        g_ptr_array_add(inputs, (gpointer)et_sequence_input(session->sequence, step));
    return et_scenario_record(session->plan, session->seed, inputs);
}

EtSessionChanges et_session_take_changes(EtSession *session)
{
    EtSessionChanges changes = session->changes;
    session->changes = (EtSessionChanges){G_MAXINT, G_MAXINT};
    return changes;
}
