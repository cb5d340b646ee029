/* States that nothing enters or leaves, and transitions that leave more than they seem to. */

#include "analysis/warnings.h"
#include "automata/drawing.h"
#include "lang/label.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void follow(const EtPlanState *states, EtPath path, EtStateSet *entered, bool *defaulted)
{
    for (int i = 0; i < path.n; i++) {
        int state = path.at[i].state;
        et_state_set_add(entered, state);
        /* A history can bring a state back by its default, whichever way it was first entered. */
        if (!defaulted[state] &&
            (path.at[i].op != ET_PATH_ENTER || states[states[state].parent].histories.n > 0)) {
            defaulted[state] = true;
            follow(states, states[state].default_path, entered, defaulted);
        }
    }
}

static EtStateSet find_entered(const EtPlan *plan)
{
    g_autofree bool *defaulted = g_new0(bool, (gsize)plan->n_states);
    EtStateSet entered = et_state_set_new(plan->n_states);
    follow(plan->states, (EtPath){&(EtPathStep){ET_PATH_DEFAULT, 0}, 1}, &entered, defaulted);
    ET_EACH (state, entered)
        ET_EACH (t, plan->states[state].transitions)
            follow(plan->states, plan->transitions[t].path, &entered, defaulted);
    return entered;
}

static bool waits_in_vain(const EtPlan *plan, const EtPlanTransition *transition)
{
    GStrv on = transition->record->on;
    int state = on && !on[1] && g_str_has_prefix(*on, ET_DONE_PREFIX)
                    ? et_plan_find_state(plan, *on + strlen(ET_DONE_PREFIX))
                    : -1;
    return state > 0 && plan->states[state].done_event < 0;
}

/* The states that some transition reacts in or leaves, with all that is inside them. */
static bool *find_lively(const EtPlan *plan)
{
    bool *lively = g_new0(bool, (gsize)plan->n_states);
    for (int t = 0; t < plan->n_transitions; t++) {
        const EtPlanTransition *transition = &plan->transitions[t];
        int source = transition->source;
        if (waits_in_vain(plan, transition))
            continue;
        if (transition->domain == ET_NO_DOMAIN) {
            lively[source] |= plan->states[source].shape == ET_SHAPE_LEAF;
            continue;
        }
        lively[source] = true;
        for (int state = source; state > 0 && state != transition->domain;
             state = plan->states[state].parent)
            lively[state] |= plan->states[state].shape == ET_SHAPE_PARALLEL;
    }
    for (int state = 1; state < plan->n_states; state++)
        lively[state] |= lively[plan->states[state].parent];
    return lively;
}

static bool has_somewhere_to_go(const EtPlan *plan, int index)
{
    const EtPlanState *parent = &plan->states[plan->states[index].parent];
    return parent->shape == ET_SHAPE_COMPOUND && parent->children.n > 1;
}

static void check_reset(const EtChecker *checker, const EtPlanTransition *transition)
{
    const EtPlan *plan = checker->plan;
    if (transition->domain < 0 || transition->targets.n != 1)
        return;
    int target = transition->targets.at[0];
    /* From a parallel state itself, it is as if from the region that it goes to. */
    int start = transition->source;
    ET_EACH (child, plan->states[transition->source].children)
        if (plan->states[transition->source].shape == ET_SHAPE_PARALLEL &&
            et_plan_within(plan, target, child))
            start = child;
    for (int region = start; region != transition->domain && region > 0;
         region = plan->states[region].parent) {
        int above = plan->states[region].parent;
        const EtPlanState *parallel = &plan->states[above];
        if (parallel->shape != ET_SHAPE_PARALLEL || parallel->children.n < 2 || target == above ||
            !et_plan_within(plan, target, above) || plan->states[target].shape == ET_SHAPE_HISTORY)
            continue;
        if (!et_plan_within(plan, target, region))
            et_warn(checker, "resets-regions", transition->record,
                    _("this crosses between regions, so it leaves “%s” and restarts every region "
                      "of it; raise an event that the other region hears instead"),
                    parallel->record->id);
        else if (target != region && start == transition->source &&
                 transition->mode == ET_MODE_EXTERNAL)
            et_warn(checker, "resets-regions", transition->record,
                    _("this leaves “%s” and restarts its other regions too; make it local"),
                    parallel->record->id)
                ->other = plan->states[region].record->record.handle;
        else
            et_warn(checker, "resets-regions", transition->record,
                    _("this leaves “%s” and restarts its other regions too; draw it between states "
                      "inside the region"),
                    parallel->record->id);
        return;
    }
}

static void warn_unreachable(const EtChecker *checker, const EtState *state)
{
    et_warn(checker, "unreachable", state,
            _("nothing leads here from the start; draw a transition to it, or delete it"));
}

/* A state that leads nowhere is usual in an automaton, and gets no warning. */
void et_check_automaton(const EtChecker *checker)
{
    g_autoptr(EtAutomaton) automaton = et_automaton_read(checker->document, checker->problems);
    if (!automaton || !checker->problems)
        return;
    g_auto(EtStateSet) reached = et_state_set_new(automaton->n_states);
    ET_EACH (state, automaton->initial)
        et_state_set_add(&reached, state);
    ET_EACH (state, reached)
        ET_EACH_EDGE (edge, automaton, state)
            et_state_set_add(&reached, edge->to);
    ET_EACH (handle, automaton->states)
        if (!et_state_set_has(&reached, handle_at))
            warn_unreachable(checker, et_document_state(checker->document, handle));
    if (!et_state_set_accepts(&reached, automaton))
        et_warn(checker, "accepts-nothing", et_document_machine(checker->document),
                _("no word is accepted; make a state that can be reached accepting"));
}

void et_check_reach(const EtChecker *checker)
{
    const EtPlan *plan = checker->plan;
    g_auto(EtStateSet) entered = find_entered(plan);
    g_autofree bool *lively = find_lively(plan);
    for (int index = 1; index < plan->n_states; index++) {
        const EtPlanState *state = &plan->states[index];
        bool is_entered = et_state_set_has(&entered, index);
        if (!is_entered && et_state_set_has(&entered, state->parent))
            warn_unreachable(checker, state->record);
        else if (is_entered && !lively[index] && state->shape == ET_SHAPE_LEAF &&
                 state->record->type == ET_STATE_NORMAL && has_somewhere_to_go(plan, index))
            et_warn(checker, "dead-end", state->record,
                    _("nothing leads out of here; draw a transition from it, or make it final"));
    }
    for (int t = 0; plan->has_parallel && t < plan->n_transitions; t++)
        check_reset(checker, &plan->transitions[t]);
}
