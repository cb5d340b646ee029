#pragma once

/* Where control can go, whatever the guards say. Each state has two nodes: entering it leads
 * through its defaults to leaves, and trying it leads along its transitions and up to its parent.
 * So the graph is no bigger than the machine, however deep that is. */

#include "plan/plan.h"

typedef struct {
    int from, to;
    int transition; /* or -1 */
} EtFlowEdge;

typedef struct {
    int n_nodes;
    EtFlowEdge *edges;
    int *first_edge; /* a node's edges end where the next node's begin */
} EtFlow;

EtFlow et_flow_new(const EtPlan *plan);
void et_flow_clear(EtFlow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtFlow, et_flow_clear)

static inline int et_flow_entering(int state)
{
    return 2 * state;
}

static inline int et_flow_trying(int state)
{
    return 2 * state + 1;
}

static inline int et_flow_state(int node)
{
    return node / 2;
}

/* Whether nothing but its trigger decides that a transition is enabled. */
bool et_is_unconditional(const EtPlanTransition *transition);

static inline bool et_is_immediate(const EtPlan *plan, const EtPlanTransition *transition)
{
    return transition->triggers.n == 1 && transition->triggers.at[0] == plan->immediate;
}

/* Whether entering the state ends the machine. */
static inline bool et_is_the_end(const EtPlanState *state)
{
    return state->parent == 0 && state->record->type == ET_STATE_FINAL;
}
