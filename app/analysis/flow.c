#include "analysis/warnings.h"

#include "lang/arithmetic.h"

static void add_entering(const EtPlan *plan, int index, EtAutomaton *flow)
{
    const EtPlanState *state = &plan->states[index];
    et_automaton_add_state(flow, false, NULL);
    if (state->shape == ET_SHAPE_LEAF && !et_is_the_end(state))
        et_automaton_add_edge(flow, ET_EPSILON, et_flow_trying(index));
    EtInts inner = state->shape == ET_SHAPE_PARALLEL ? state->children : state->defaults;
    ET_EACH (target, inner)
        et_automaton_add_edge(flow, ET_EPSILON, et_flow_entering(target));
}

static void add_trying(const EtPlan *plan, int index, EtAutomaton *flow)
{
    const EtPlanState *state = &plan->states[index];
    et_automaton_add_state(flow, false, NULL);
    if (index == 0 || state->shape == ET_SHAPE_HISTORY)
        return;
    ET_EACH (t, state->transitions) {
        if (plan->transitions[t].domain == ET_NO_DOMAIN)
            et_automaton_add_edge(flow, t, et_flow_trying(index));
        ET_EACH (target, plan->transitions[t].targets)
            et_automaton_add_edge(flow, t, et_flow_entering(target));
    }
    et_automaton_add_edge(flow, ET_EPSILON, et_flow_trying(state->parent));
}

EtAutomaton *et_flow_new(const EtPlan *plan)
{
    g_autoptr(GPtrArray) no_names = g_ptr_array_new();
    EtAutomaton *flow = et_automaton_new(no_names);
    for (int state = 0; state < plan->n_states; state++) {
        add_entering(plan, state, flow);
        add_trying(plan, state, flow);
    }
    return flow;
}

bool et_is_unconditional(const EtPlanTransition *transition)
{
    EtValue value;
    return transition->stack < 0 &&
           (!transition->guard || (et_node_constant(transition->guard, &value) && value.i));
}
