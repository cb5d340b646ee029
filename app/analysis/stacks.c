/* Pushes and pops that do not pair up. */

#include "analysis/warnings.h"

#include <glib/gi18n-lib.h>

static bool is_push(const EtPlan *plan, const EtEdge *edge)
{
    return edge->symbol != ET_EPSILON && plan->transitions[edge->symbol].mode == ET_MODE_PUSH;
}

/* The nodes from which a pop can be reached without another push. */
static EtStateSet find_ways_back(const EtChecker *checker)
{
    const EtPlan *plan = checker->plan;
    g_autoptr(EtAutomaton) backward = et_automaton_reverse(checker->flow);
    EtStateSet can_pop = et_state_set_new(backward->n_states);
    for (int t = 0; t < plan->n_transitions; t++)
        if (plan->transitions[t].mode == ET_MODE_POP)
            et_state_set_add(&can_pop, et_flow_trying(plan->transitions[t].source));
    ET_EACH (node, can_pop)
        ET_EACH_EDGE (edge, backward, node)
            if (!is_push(plan, edge))
                et_state_set_add(&can_pop, edge->to);
    return can_pop;
}

/* Leaving a region empties its stack, and nothing follows the end, so neither loses a frame. */
static bool keeps_stack(const EtPlan *plan, const EtPlanTransition *transition, int stack)
{
    return transition->domain >= 0 &&
           et_plan_within(plan, transition->domain, plan->stacks[stack].owner) &&
           !et_is_the_end(&plan->states[transition->targets.at[0]]);
}

static void check_push(const EtChecker *checker, const EtPlanTransition *push,
                       const EtStateSet *can_pop, EtStateSet *visited)
{
    const EtPlan *plan = checker->plan;
    int next = visited->n; /* what earlier pushes visited has had its warnings */
    ET_EACH (target, push->targets)
        if (et_state_set_has(can_pop, et_flow_entering(target)))
            et_state_set_add(visited, et_flow_entering(target));
    if (push->targets.n == 1 && !et_state_set_has(can_pop, et_flow_entering(push->targets.at[0])))
        et_warn(checker, "push-without-pop", push->record,
                _("no pop follows this push, so the stack fills up; add a pop to “%s”, or make "
                  "this a plain transition"),
                plan->states[push->targets.at[0]].record->id);
    while (next < visited->n) {
        int node = visited->at[next++];
        ET_EACH_EDGE (edge, checker->flow, node) {
            const EtPlanTransition *way =
                edge->symbol < 0 ? NULL : &plan->transitions[edge->symbol];
            if (way && (is_push(plan, edge) || !keeps_stack(plan, way, push->stack)))
                continue;
            if (!way || et_state_set_has(can_pop, edge->to)) {
                et_state_set_add(visited, edge->to);
            } else if (et_flow_state(edge->to) == way->targets.at[0]) {
                EtDiagnostic *warning = et_warn(
                    checker, "left-without-pop", way->record,
                    _("this leaves the pushed state “%s” without a pop, so “%s” stays on the "
                      "stack; make it a pop, or pop first"),
                    plan->states[push->targets.at[0]].record->id,
                    plan->states[push->source].record->id);
                if (et_plan_within(plan, way->targets.at[0], push->source))
                    warning->other = push->record->record.handle;
            }
        }
    }
}

void et_check_stacks(const EtChecker *checker)
{
    const EtPlan *plan = checker->plan;
    if (plan->n_stacks == 0)
        return;
    g_auto(EtStateSet) can_pop = find_ways_back(checker);
    g_auto(EtStateSet) visited = et_state_set_new(checker->flow->n_states);
    g_autofree bool *is_filled = g_new0(bool, (gsize)plan->n_stacks);
    for (int t = 0; t < plan->n_transitions; t++) {
        if (plan->transitions[t].mode != ET_MODE_PUSH)
            continue;
        is_filled[plan->transitions[t].stack] = true;
        check_push(checker, &plan->transitions[t], &can_pop, &visited);
    }
    for (int t = 0; t < plan->n_transitions; t++)
        if (plan->transitions[t].mode == ET_MODE_POP && !is_filled[plan->transitions[t].stack])
            et_warn(checker, "pop-without-push", plan->transitions[t].record,
                    _("nothing pushes on the stack that this pops, so it is never taken; make the "
                      "transition that leads here a push"));
}
