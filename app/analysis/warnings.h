#pragma once

/* The warnings about a machine that can run. Each check takes time in proportion to the machine's
 * size, since the editor runs them after every edit. */

#include "automata/automaton.h"
#include "plan/plan.h"

/* Where control can go, whatever the guards say, as an automaton whose symbols are transitions.
 * Each state has two nodes: entering it leads through its defaults to leaves, and trying it leads
 * along its transitions and up to its parent. So it is no bigger than the machine, however deep. */
EtAutomaton *et_flow_new(const EtPlan *plan);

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

typedef struct {
    const EtDocument *document;
    EtDiagnostics *problems;
    EtPlan *plan; /* these two, unless it is an automaton */
    const EtAutomaton *flow;
} EtChecker;

EtDiagnostic *et_warn(const EtChecker *checker, const char *code, gconstpointer record,
                      const char *format, ...) G_GNUC_PRINTF(4, 5);

void et_check_loops(const EtChecker *checker);
void et_check_reach(const EtChecker *checker);
void et_check_rivals(const EtChecker *checker);
void et_check_stacks(const EtChecker *checker);
void et_check_unused(const EtChecker *checker);

/* Reports errors too. */
void et_check_automaton(const EtChecker *checker);
