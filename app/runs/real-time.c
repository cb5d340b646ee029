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

bool et_pace_needs_frame(const EtPlan *plan, EtFrame frame)
{
    if (plan->events[et_plan_frame_event(plan, frame)].named)
        return true;
    EtMoment moment = frame == ET_FRAME_UPDATE ? ET_ON_UPDATE : ET_ON_FIXED_UPDATE;
    for (int i = 0; i < plan->n_states; i++)
        if (plan->states[i].code[moment])
            return true;
    return frame == plan->clock && has_guarded_immediate(plan);
}

char *et_pace_frame_input(const EtPace *pace, EtFrame frame)
{
    g_autofree char *length =
        et_value_to_text(ET_TYPE_TIME, (EtValue){.i = pace->frame_length[frame]});
    return g_strdup_printf("%s(%s)", et_frame_names[frame], length);
}

/* Stops at each timer, so that every firing has its own step and its own time in the log. */
static EtStop send_waits(EtPace *pace, EtSession *session, gint64 microseconds)
{
    gint64 *owed = &pace->owed[ET_FRAME_UPDATE];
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
static int next_frame(const EtPace *pace)
{
    gint64 update = pace->owed[ET_FRAME_UPDATE] - pace->frame_length[ET_FRAME_UPDATE];
    gint64 fixed = pace->owed[ET_FRAME_FIXED_UPDATE] - pace->frame_length[ET_FRAME_FIXED_UPDATE];
    if (MAX(update, fixed) < 0)
        return -1;
    return fixed >= update ? ET_FRAME_FIXED_UPDATE : ET_FRAME_UPDATE;
}

static EtStop send_frames(EtPace *pace, EtSession *session)
{
    EtStop stop = ET_STOP_NONE;
    for (int frame = next_frame(pace); frame >= 0 && !stop; frame = next_frame(pace)) {
        pace->owed[frame] -= pace->frame_length[frame];
        g_autofree char *text = et_pace_frame_input(pace, (EtFrame)frame);
        stop = et_session_send(session, text, NULL);
    }
    return stop;
}

EtStop et_pace_advance(EtPace *pace, EtSession *session, gint64 microseconds)
{
    const EtPlan *plan = et_session_plan(session);
    if (!plan)
        return ET_STOP_END;
    bool update = et_pace_needs_frame(plan, ET_FRAME_UPDATE);
    bool fixed = et_pace_needs_frame(plan, ET_FRAME_FIXED_UPDATE);
    if (update || (fixed && plan->clock == ET_FRAME_UPDATE))
        pace->owed[ET_FRAME_UPDATE] += microseconds;
    if (fixed || (update && plan->clock == ET_FRAME_FIXED_UPDATE))
        pace->owed[ET_FRAME_FIXED_UPDATE] += microseconds;
    EtStop stop =
        update || fixed ? send_frames(pace, session) : send_waits(pace, session, microseconds);
    if (stop != ET_STOP_NONE)
        pace->owed[ET_FRAME_UPDATE] = pace->owed[ET_FRAME_FIXED_UPDATE] = 0;
    return stop;
}
