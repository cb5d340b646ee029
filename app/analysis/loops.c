/* Cycles of immediate transitions. One is reported only if it can really go round for ever: nothing
 * on it changes what its guards read, and no two of those guards could contradict each other. */

#include "analysis/warnings.h"
#include "sim/sim.h"

#include <glib/gi18n-lib.h>

enum {
    LONGEST_JUDGED = 64, /* in edges; a longer cycle is reported only if it has no guard */
    MOST_RIVALS = 16,
    MOST_NAMED = 6,
};

/* A node on the path, and the edge being followed from it. */
typedef struct {
    int from, edge; /* the next of its edges to try */
    int to, transition;
} Hop;

typedef struct {
    const EtChecker *checker;
    bool with_guards;
    int *depth; /* by node: 0 before its visit, its place on the path from 1 during it, then -1 */
    bool *reported; /* by node */
    Hop *path, *top;
} Search;

/* Variables, then conditions, that decide whether one edge is followed. */
typedef struct {
    const EtPlan *plan;
    EtInts symbols;
    bool unsteady; /* it also depends on something that going round changes */
} Reading;

static void note_read(const EtNode *node, gpointer data)
{
    Reading *reading = data;
    if (node->kind == ET_NODE_VARIABLE)
        et_ints_add_once(&reading->symbols, node->index);
    else if (node->kind == ET_NODE_CONDITION)
        et_ints_add_once(&reading->symbols, reading->plan->n_variables + node->index);
    else if (node->kind == ET_NODE_IN || node->kind == ET_NODE_ELAPSED)
        reading->unsteady = true;
}

static void note_written(const EtNode *node, gpointer written)
{
    if (node->kind == ET_NODE_ASSIGN)
        et_ints_add_once(written, node->kids[0]->index);
}

static bool is_trying(int node)
{
    return node == et_flow_trying(et_flow_state(node));
}

static bool can_follow(const Search *search, const Hop *edge)
{
    const EtPlan *plan = search->checker->plan;
    if (!is_trying(edge->from))
        return true;
    if (edge->transition >= 0 && !et_is_immediate(plan, &plan->transitions[edge->transition]))
        return false;
    int rivals = 0;
    ET_EACH (t, plan->states[et_flow_state(edge->from)].transitions) {
        const EtPlanTransition *transition = &plan->transitions[t];
        if (!et_is_immediate(plan, transition))
            continue;
        bool always = et_is_unconditional(transition);
        if ((!always && !search->with_guards) || transition->weight > 0 || transition->stack >= 0 ||
            ++rivals > MOST_RIVALS)
            return false;
        if (t == edge->transition || always)
            return t == edge->transition;
    }
    return true;
}

/* Gives the edge's own guard if that alone decides. */
static const EtNode *read_edge(const Hop *edge, Reading *reading)
{
    const EtPlan *plan = reading->plan;
    int tried = 0;
    if (!is_trying(edge->from))
        return NULL;
    ET_EACH (t, plan->states[et_flow_state(edge->from)].transitions) {
        if (!et_is_immediate(plan, &plan->transitions[t]))
            continue;
        et_node_walk(plan->transitions[t].guard, note_read, reading);
        if (t == edge->transition)
            return tried == 0 ? plan->transitions[t].guard : NULL;
        tried++;
    }
    return NULL;
}

static void list_written(const EtPlan *plan, const Hop *edge, EtInts *written)
{
    if (edge->transition >= 0)
        et_node_walk(plan->transitions[edge->transition].code, note_written, written);
    if (edge->from == edge->to)
        return;
    for (int index = et_flow_state(edge->from); index > 0; index = plan->states[index].parent) {
        const EtPlanState *state = &plan->states[index];
        et_node_walk(state->code[ET_ON_ENTRY], note_written, written);
        et_node_walk(state->code[ET_ON_EXIT], note_written, written);
        et_node_walk(state->code[ET_ON_INITIAL], note_written, written);
        ET_EACH (variable, state->variables)
            et_ints_add_once(written, variable);
    }
}

static bool is_endless(const Search *search, const Hop *first)
{
    const EtPlan *plan = search->checker->plan;
    if (search->top - first >= LONGEST_JUDGED)
        return false;
    g_auto(EtInts) taken = {0}; /* symbols that no further guard may read */
    const EtNode *previous = NULL;
    for (const Hop *edge = first; edge <= search->top; edge++)
        list_written(plan, edge, &taken);
    bool endless = true;
    for (const Hop *edge = first; edge <= search->top; edge++) {
        Reading reading = {plan};
        const EtNode *guard = read_edge(edge, &reading);
        if (!guard || !previous || !et_node_equal(guard, previous))
            ET_EACH (symbol, reading.symbols)
                endless &= et_ints_add_once(&taken, symbol);
        endless &= !reading.unsteady;
        previous = guard ? guard : previous;
        et_ints_clear(&reading.symbols);
    }
    return endless;
}

static void report(Search *search, const Hop *start)
{
    const EtPlan *plan = search->checker->plan;
    const EtPlanTransition *blamed = NULL;
    const EtPlanTransition *first = NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (const Hop *edge = start; edge <= search->top; edge++) {
        search->reported[edge->from] = true;
        if (edge->transition < 0)
            continue;
        const EtPlanTransition *transition = &plan->transitions[edge->transition];
        first = first ? first : transition;
        if (!blamed || !transition->guard)
            blamed = transition;
        if (++count <= MOST_NAMED)
            g_string_append_printf(names, "%s → ", plan->states[transition->source].record->id);
    }
    if (!blamed)
        return;
    g_string_append(names, count > MOST_NAMED ? "…" : plan->states[first->source].record->id);
    et_warn(search->checker, "immediate-cycle", blamed->record,
            search->with_guards
                ? _("%s can go round for ever without waiting, as nothing on the way changes what "
                    "its guards read; give a transition an event or a delay")
                : _("%s goes round for ever without waiting; give a transition an event, a delay "
                    "or a guard"),
            names->str);
}

static void descend(Search *search, int node)
{
    *++search->top = (Hop){node, search->checker->flow->first_edge.at[node]};
    search->depth[node] = (int)(search->top - search->path);
}

/* Depth first, with an array for a stack, since a path may be as long as the machine is big. */
static void search_from(Search *search, int root)
{
    const EtAutomaton *flow = search->checker->flow;
    descend(search, root);
    while (search->top > search->path) {
        Hop *hop = search->top;
        if (hop->edge == flow->first_edge.at[hop->from + 1]) {
            search->depth[hop->from] = -1;
            search->top--;
            continue;
        }
        EtEdge edge = g_array_index(flow->edges, EtEdge, hop->edge);
        *hop = (Hop){hop->from, hop->edge + 1, edge.to, edge.symbol};
        if (search->depth[edge.to] < 0 || !can_follow(search, hop))
            continue;
        const Hop *start = &search->path[search->depth[edge.to]];
        if (start == search->path)
            descend(search, edge.to);
        else if (!search->reported[edge.to] && (!search->with_guards || is_endless(search, start)))
            report(search, start);
    }
}

/* Whatever the cause, a machine that freezes as it starts is simply seen to. */
static void check_start(const EtChecker *checker)
{
    g_autoptr(EtSim) sim = et_sim_new(checker->plan);
    et_sim_start(sim, NULL);
    g_autofree char *fault = et_sim_describe_fault(sim);
    if (fault)
        et_warn(checker, "runs-away", et_document_machine(checker->document), "%s", fault);
}

void et_check_loops(const EtChecker *checker)
{
    guint earlier = checker->problems->len;
    int n_nodes = checker->flow->n_states;
    g_autofree Hop *path = g_new(Hop, (gsize)n_nodes + 1);
    g_autofree bool *reported = g_new0(bool, (gsize)n_nodes);
    for (int pass = 0; pass < 2 && checker->plan->has_immediate; pass++) {
        g_autofree int *depth = g_new0(int, (gsize)n_nodes);
        Search search = {checker, pass == 1, depth, reported, path, path};
        for (int state = 1; state < checker->plan->n_states; state++)
            if (depth[et_flow_entering(state)] == 0)
                search_from(&search, et_flow_entering(state));
    }
    if (checker->problems->len == earlier)
        check_start(checker);
}
