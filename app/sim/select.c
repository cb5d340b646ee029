/* Which transitions a trigger takes, and how much each of them leaves. */

#include "sim/machine.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static guint32 draw(EtSim *sim)
{
    guint32 z = sim->head->random += 0x9E3779B9U;
    z = (z ^ z >> 16) * 0x21F0AAADU;
    z = (z ^ z >> 15) * 0x735A2D97U;
    return z ^ z >> 15;
}

static bool hears(const EtPlanTransition *transition, int trigger)
{
    ET_EACH (heard, transition->triggers)
        if (heard >= trigger)
            return heard == trigger;
    return false;
}

static bool stack_allows(const EtSim *sim, const EtPlanTransition *transition)
{
    if (transition->stack < 0)
        return true;
    return sim->stack_sizes[transition->stack] !=
           (transition->mode == ET_MODE_POP ? 0 : sim->plan->stack_depth);
}

static bool is_enabled(const EtSim *sim, const EtPlanTransition *transition)
{
    return stack_allows(sim, transition) &&
           (!transition->guard || et_sim_evaluate(sim, transition->guard).i);
}

static void explain_refusal(EtSim *sim, int index)
{
    const EtPlanTransition *transition = &sim->plan->transitions[index];
    char *reason = NULL;
    if (stack_allows(sim, transition)) {
        g_autofree char *values = et_sim_describe_values(sim, transition->guard);
        reason = *values
                     ? g_strdup_printf(_("[%s] is false, as %s"), transition->record->guard, values)
                     : g_strdup_printf(_("[%s] is false"), transition->record->guard);
    } else {
        reason = g_strdup(transition->mode == ET_MODE_POP ? _("the stack is empty")
                                                          : _("the stack is full"));
    }
    g_ptr_array_add(sim->reaction->reasons, reason);
    et_sim_record(sim, ET_EFFECT_REFUSED, index, &(EtValue){.s = reason}, 1);
}

int et_draws_take(EtDraws *draws, int n_candidates)
{
    if (draws->n == ET_MAX_DRAWS) {
        draws->overflowed = true;
        return 0;
    }
    draws->n_candidates[draws->n] = n_candidates;
    return draws->picks[draws->n++];
}

/* The first of the transitions is known to be enabled. */
static int draw_among(EtSim *sim, EtInts transitions, int trigger)
{
    g_auto(EtInts) candidates = {0};
    guint32 total = 0;
    ET_EACH (t, transitions) {
        const EtPlanTransition *transition = &sim->plan->transitions[t];
        if (t_at == 0 ||
            (transition->weight > 0 && hears(transition, trigger) && is_enabled(sim, transition))) {
            et_ints_add(&candidates, t);
            total += (guint32)transition->weight;
        }
    }
    g_assert(total > 0);
    gint64 roll = draw(sim) % total;
    int choice = MIN(sim->head->choice, candidates.n);
    if (sim->draws)
        choice = et_draws_take(sim->draws, candidates.n) + 1;
    sim->head->choice = 0;
    if (choice > 0)
        return candidates.at[choice - 1];
    ET_EACH (t, candidates) {
        roll -= sim->plan->transitions[t].weight;
        if (roll < 0)
            return t;
    }
    g_assert_not_reached();
}

static int examine(EtSim *sim, int state, int trigger)
{
    EtInts transitions = sim->plan->states[state].transitions;
    ET_EACH (t, transitions) {
        const EtPlanTransition *transition = &sim->plan->transitions[t];
        if (!hears(transition, trigger))
            continue;
        EtInts rest = {transitions.at + t_at, transitions.n - t_at};
        if (is_enabled(sim, transition))
            return transition->weight > 0 ? draw_among(sim, rest, trigger) : t;
        if (sim->reaction && sim->reaction->explain && trigger != sim->plan->immediate)
            explain_refusal(sim, t);
    }
    return -1;
}

static int enclose_leaves(const EtPlan *plan, int domain, const int *regions, int count)
{
    for (int i = 0; i < count; i++)
        if (plan->states[regions[i]].shape == ET_SHAPE_LEAF)
            domain = et_plan_enclosing(plan, domain, regions[i]);
    return domain;
}

/* Widens the domain to hold a target, or all that a history target stands for. */
static int enclose_target(const EtSim *sim, int domain, int target)
{
    const EtPlan *plan = sim->plan;
    const EtPlanState *state = &plan->states[target];
    const int *record = sim->saved_regions + state->saved_at;
    if (state->shape != ET_SHAPE_HISTORY || (*record && state->record->type == ET_STATE_HISTORY))
        return et_plan_enclosing(plan, domain, target);
    if (*record)
        return enclose_leaves(plan, domain, record, et_span_size(state->regions));
    ET_EACH (fallback, state->defaults)
        domain = enclose_target(sim, domain, fallback);
    return domain;
}

static int domain_of(const EtSim *sim, const EtPlanTransition *transition)
{
    if (transition->domain != ET_DOMAIN_VARIES)
        return transition->domain;
    int lowest = et_plan_lowest_domain(sim->plan, transition);
    if (transition->mode != ET_MODE_POP)
        return enclose_target(sim, lowest, transition->targets.at[0]);
    const EtPlanStack *stack = &sim->plan->stacks[transition->stack];
    return enclose_leaves(
        sim->plan, lowest,
        et_sim_frame(sim, transition->stack, sim->stack_sizes[transition->stack] - 1).regions,
        et_span_size(stack->regions));
}

static bool overlap(const EtPlan *plan, int a, int b)
{
    return a != ET_NO_DOMAIN && b != ET_NO_DOMAIN &&
           (et_plan_within(plan, a, b) || et_plan_within(plan, b, a));
}

/* Of two transitions that would leave the same state, the earlier wins, unless the later one's
 * source is inside its own. */
static void choose(EtSim *sim, int t)
{
    const EtPlan *plan = sim->plan;
    int source = plan->transitions[t].source;
    int domain = domain_of(sim, &plan->transitions[t]);
    for (int i = 0; i < sim->n_chosen; i++)
        if (overlap(plan, domain, sim->chosen[i].domain) &&
            !et_plan_within(plan, source, plan->transitions[sim->chosen[i].transition].source))
            return;
    int kept = 0;
    for (int i = 0; i < sim->n_chosen; i++)
        if (!overlap(plan, domain, sim->chosen[i].domain))
            sim->chosen[kept++] = sim->chosen[i];
    sim->chosen[kept] = (EtChosen){t, domain};
    sim->n_chosen = kept + 1;
}

static void select_from_leaf(EtSim *sim, int leaf, int trigger)
{
    const EtPlanState *states = sim->plan->states;
    for (int state = leaf; state > 0; state = states[state].parent) {
        /* Only through a parallel state can two leaves reach the same ancestor. */
        if (states[state].shape == ET_SHAPE_PARALLEL) {
            if (sim->examined[states[state].region])
                return;
            sim->examined[states[state].region] = true;
        }
        int transition = examine(sim, state, trigger);
        if (transition >= 0) {
            choose(sim, transition);
            return;
        }
    }
}

void et_sim_select(EtSim *sim, int trigger)
{
    const EtPlan *plan = sim->plan;
    sim->n_chosen = 0;
    EtSpan listeners = plan->listeners[trigger];
    for (int region = listeners.first; region < listeners.end; region++) {
        sim->examined[region] = false;
        if (plan->states[sim->regions[region]].shape == ET_SHAPE_LEAF)
            select_from_leaf(sim, sim->regions[region], trigger);
    }
}
