#include "runs/real-time.h"

/* Such a guard is examined after every frame, as after any event, but not after a wait. A choice
 * is left as soon as it is entered, so its guards do not count. */
static bool has_guarded_immediate(const EtPlan *plan)
{
    for (int i = 0; plan->has_immediate && i < plan->n_transitions; i++) {
        const EtPlanTransition *transition = &plan->transitions[i];
        if (transition->guard && et_ints_has(transition->triggers, plan->immediate) &&
            plan->states[transition->source].record->type != ET_STATE_CHOICE)
            return true;
    }
    return false;
}

bool et_real_time_needs_frame(const EtPlan *plan, EtFrame frame)
{
    if (plan->events[et_plan_frame_event(plan, frame)].named)
        return true;
    for (int i = 0; i < plan->n_states; i++)
        if (plan->states[i].code[ET_ON_UPDATE + frame])
            return true;
    return frame == plan->clock && has_guarded_immediate(plan);
}

/* Stops at each timer, so that every firing has its own step and its own time in the log. */
static EtStop send_waits(EtRealTime *real_time, EtSession *session, gint64 microseconds)
{
    gint64 *owed = &real_time->owed[ET_FRAME_UPDATE];
    *owed += microseconds;
    EtStop stop = ET_STOP_NONE;
    while (stop == ET_STOP_NONE && *owed >= G_TIME_SPAN_MILLISECOND) {
        gint64 length = *owed - *owed % G_TIME_SPAN_MILLISECOND;
        gint64 deadline = et_sim_next_deadline(et_session_now(session)->sim);
        if (deadline >= 0)
            length = MIN(length, MAX(deadline, G_TIME_SPAN_MILLISECOND));
        *owed -= length;
        stop = et_session_pass_time(session, length);
    }
    return stop;
}

/* The frame that has been due longest, or -1. Physics goes first in a tie, as in game engines. */
static int next_frame(const EtRealTime *real_time)
{
    gint64 update = real_time->owed[ET_FRAME_UPDATE] - real_time->frame_length[ET_FRAME_UPDATE];
    gint64 fixed =
        real_time->owed[ET_FRAME_FIXED_UPDATE] - real_time->frame_length[ET_FRAME_FIXED_UPDATE];
    if (MAX(update, fixed) < 0)
        return -1;
    return fixed >= update ? ET_FRAME_FIXED_UPDATE : ET_FRAME_UPDATE;
}

static EtStop send_frames(EtRealTime *real_time, EtSession *session)
{
    EtStop stop = ET_STOP_NONE;
    for (int frame = next_frame(real_time); frame >= 0 && !stop; frame = next_frame(real_time)) {
        real_time->owed[frame] -= real_time->frame_length[frame];
        g_autofree char *text =
            et_time_input(et_frame_names[frame], real_time->frame_length[frame]);
        stop = et_session_send(session, text, NULL);
    }
    return stop;
}

EtStop et_real_time_advance(EtRealTime *real_time, EtSession *session, gint64 microseconds)
{
    const EtPlan *plan = et_session_plan(session);
    if (!plan)
        return ET_STOP_END;
    bool update = et_real_time_needs_frame(plan, ET_FRAME_UPDATE);
    bool fixed = et_real_time_needs_frame(plan, ET_FRAME_FIXED_UPDATE);
    if (update || (fixed && plan->clock == ET_FRAME_UPDATE))
        real_time->owed[ET_FRAME_UPDATE] += microseconds;
    if (fixed || (update && plan->clock == ET_FRAME_FIXED_UPDATE))
        real_time->owed[ET_FRAME_FIXED_UPDATE] += microseconds;
    EtStop stop = update || fixed ? send_frames(real_time, session)
                                  : send_waits(real_time, session, microseconds);
    if (stop != ET_STOP_NONE)
        real_time->owed[ET_FRAME_UPDATE] = real_time->owed[ET_FRAME_FIXED_UPDATE] = 0;
    return stop;
}
