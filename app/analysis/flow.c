#include "analysis/flow.h"

#include "lang/arithmetic.h"

static void add_edge(GArray *edges, int from, int to, int transition)
{
    EtFlowEdge edge = {from, to, transition};
    g_array_append_val(edges, edge);
}

static void add_entering(const EtPlan *plan, int index, GArray *edges)
{
    const EtPlanState *state = &plan->states[index];
    if (state->shape == ET_SHAPE_LEAF && !et_is_the_end(state))
        add_edge(edges, et_flow_entering(index), et_flow_trying(index), -1);
    EtInts inner = state->shape == ET_SHAPE_PARALLEL ? state->children : state->defaults;
    ET_EACH (target, inner)
        add_edge(edges, et_flow_entering(index), et_flow_entering(target), -1);
}

static void add_trying(const EtPlan *plan, int index, GArray *edges)
{
    const EtPlanState *state = &plan->states[index];
    int node = et_flow_trying(index);
    if (index == 0 || state->shape == ET_SHAPE_HISTORY)
        return;
    ET_EACH (t, state->transitions) {
        if (plan->transitions[t].domain == ET_NO_DOMAIN)
            add_edge(edges, node, node, t);
        ET_EACH (target, plan->transitions[t].targets)
            add_edge(edges, node, et_flow_entering(target), t);
    }
    add_edge(edges, node, et_flow_trying(state->parent), -1);
}

EtFlow et_flow_new(const EtPlan *plan)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(EtFlowEdge));
    int n_nodes = 2 * plan->n_states, *first_edge = g_new0(int, (gsize)n_nodes + 1);
    for (int state = 0; state < plan->n_states; state++) {
        add_entering(plan, state, edges);
        first_edge[et_flow_entering(state) + 1] = (int)edges->len;
        add_trying(plan, state, edges);
        first_edge[et_flow_trying(state) + 1] = (int)edges->len;
    }
    return (EtFlow){n_nodes, (EtFlowEdge *)(void *)g_array_free(edges, FALSE), first_edge};
}

void et_flow_clear(EtFlow *flow)
{
    g_free(flow->edges);
    g_free(flow->first_edge);
}

bool et_is_unconditional(const EtPlanTransition *transition)
{
    EtValue value;
    return transition->stack < 0 &&
           (!transition->guard || (et_node_constant(transition->guard, &value) && value.i));
}
