/* Why an input did nothing. */

#include "base/text.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_REASONS = 8,
    MAX_STATES_NAMED = 4,
};

static bool has_effect(const EtReaction *reaction, EtEffectKind kind)
{
    ET_EACH_IN (EtEffect, effect, reaction->effects)
        if (effect->kind == kind)
            return true;
    return false;
}

static char *name_some_states(const EtPlan *plan, EtInts states)
{
    GString *text = g_string_new(NULL);
    et_trace_append_states(text, plan, (EtInts){states.at, MIN(states.n, MAX_STATES_NAMED)});
    return g_string_free(g_string_append(text, states.n > MAX_STATES_NAMED ? "…" : ""), FALSE);
}

static char *list_refusals(const EtPlan *plan, const EtReaction *reaction)
{
    GString *text = g_string_new(NULL);
    g_auto(EtInts) listed = {0};
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        if (effect->kind != ET_EFFECT_REFUSED || listed.n == MAX_REASONS ||
            !et_ints_add_once(&listed, effect->index))
            continue;
        g_autoptr(GString) transition = g_string_new(NULL);
        et_trace_append_transition(transition, plan, effect->index);
        g_autofree char *reason = et_text_one_line(et_reaction_values(reaction, effect)->s);
        if (text->len > 0)
            g_string_append_c(text, '\n');
        /* Translators: a transition, then the reason. */
        g_string_append_printf(text, _("%s was not taken: %s"), transition->str, reason);
    }
    return g_string_free(text, FALSE);
}

static char *explain_event(const EtSim *sim, int event)
{
    const EtPlan *plan = et_sim_plan(sim);
    g_auto(EtInts) hearers = {0};
    for (int i = 0; i < plan->n_transitions && hearers.n <= MAX_STATES_NAMED; i++)
        if (et_ints_has(plan->transitions[i].triggers, event))
            et_ints_add_once(&hearers, plan->transitions[i].source);
    if (hearers.n == 0)
        return g_strdup(_("No transition in the machine hears this event."));
    ET_EACH (state, hearers)
        if (et_sim_is_in(sim, state))
            return g_strdup(_("No transition that hears this event is enabled."));
    g_auto(EtInts) leaves = et_sim_active(sim, true);
    g_autofree char *here = name_some_states(plan, leaves);
    g_autofree char *elsewhere = name_some_states(plan, hearers);
    /* Translators: each %s is one or more states. */
    return g_strdup_printf(_("No transition hears this event in %s. It is heard in %s."), here,
                           elsewhere);
}

static char *explain_time(const EtSim *sim, const EtInput *input)
{
    const EtPlan *plan = et_sim_plan(sim);
    bool is_frame = input->kind == ET_INPUT_FRAME;
    gint64 deadline = et_sim_next_deadline(sim);
    if (deadline < 0)
        return g_strdup(is_frame ? _("No transition hears this frame, and no timer is running.")
                                 : _("No timer is running."));
    if (is_frame && input->index != (int)plan->clock)
        return g_strdup_printf(_("No transition hears this frame, and only %s moves time."),
                               et_frame_names[plan->clock]);
    g_autofree char *left = et_value_to_text(ET_TYPE_TIME, (EtValue){.i = deadline});
    return g_strdup_printf(_("The next timer fires in %s."), left);
}

/* Newcomers expect an immediate transition to be taken as soon as its guard becomes true. */
static char *explain_setting(const EtSim *sim)
{
    const EtPlan *plan = et_sim_plan(sim);
    if (!plan->has_immediate || et_sim_status(sim) != ET_STATUS_RUNNING)
        return NULL;
    g_auto(EtInts) active = et_sim_active(sim, false);
    ET_EACH (state, active) {
        ET_EACH (index, plan->states[state].transitions) {
            const EtPlanTransition *transition = &plan->transitions[index];
            if (!et_ints_has(transition->triggers, plan->immediate) || !transition->guard ||
                !et_sim_evaluate(sim, transition->guard).i)
                continue;
            g_autoptr(GString) name = g_string_new(NULL);
            et_trace_append_transition(name, plan, index);
            return g_strdup_printf(
                _("Setting a value runs nothing: %s waits for the next event or frame."),
                name->str);
        }
    }
    return NULL;
}

char *et_trace_explain(const EtSim *sim, const EtInput *input, const EtReaction *reaction)
{
    if (!input || et_sim_has_fault(sim) || has_effect(reaction, ET_EFFECT_TRANSITION) ||
        has_effect(reaction, ET_EFFECT_ENTER))
        return NULL;
    if (input->kind == ET_INPUT_SET_VARIABLE || input->kind == ET_INPUT_SET_CONDITION)
        return explain_setting(sim);
    if (!et_input_runs_machine(input))
        return NULL;
    if (et_sim_status(sim) == ET_STATUS_ASLEEP)
        return g_strdup(_("The machine is asleep, and ignores this until wake()."));
    if (et_sim_status(sim) == ET_STATUS_DONE)
        return g_strdup(_("The machine is done: it has reached a final state."));
    if (has_effect(reaction, ET_EFFECT_REFUSED))
        return list_refusals(et_sim_plan(sim), reaction);
    if (input->kind == ET_INPUT_EVENT)
        return explain_event(sim, input->index);
    if (input->kind == ET_INPUT_FORCE || has_effect(reaction, ET_EFFECT_CALL) ||
        has_effect(reaction, ET_EFFECT_SET))
        return NULL;
    return explain_time(sim, input);
}
