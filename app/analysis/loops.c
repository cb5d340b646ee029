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

typedef struct {
    const EtChecker *checker;
    bool with_guards;
    int *depth; /* by node: 0 before its visit, its place on the path from 1 during it, then -1 */
    bool *reported; /* by node */
    EtInts path;    /* the edge being followed from each node on it */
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

static bool can_follow(const Search *search, const EtFlowEdge *edge)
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
static const EtNode *read_edge(const EtFlowEdge *edge, Reading *reading)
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

static void list_written(const EtPlan *plan, const EtFlowEdge *edge, EtInts *written)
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

static bool is_endless(const Search *search, EtInts cycle)
{
    const EtPlan *plan = search->checker->plan;
    const EtFlowEdge *edges = search->checker->flow->edges;
    g_auto(EtInts) taken = {0}; /* symbols that no further guard may read */
    const EtNode *previous = NULL;
    ET_EACH (e, cycle)
        list_written(plan, &edges[e], &taken);
    bool endless = true;
    ET_EACH (e, cycle) {
        Reading reading = {plan};
        const EtNode *guard = read_edge(&edges[e], &reading);
        if (!guard || !previous || !et_node_equal(guard, previous))
            ET_EACH (symbol, reading.symbols)
                endless &= et_ints_add_once(&taken, symbol);
        endless &= !reading.unsteady;
        previous = guard ? guard : previous;
        et_ints_clear(&reading.symbols);
    }
    return endless;
}

static void report(Search *search, EtInts cycle)
{
    const EtPlan *plan = search->checker->plan;
    const EtPlanTransition *blamed = NULL;
    const EtPlanTransition *first = NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    ET_EACH (e, cycle) {
        const EtFlowEdge *edge = &search->checker->flow->edges[e];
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

static void judge(Search *search, int start)
{
    int from = search->depth[start] - 1;
    EtInts cycle = {search->path.at + from, search->path.n - from};
    if (search->reported[start] ||
        (search->with_guards && (cycle.n > LONGEST_JUDGED || !is_endless(search, cycle))))
        return;
    report(search, cycle);
}

static void descend(Search *search, int node)
{
    et_ints_add(&search->path, search->checker->flow->first_edge[node] - 1);
    search->depth[node] = search->path.n;
}

/* Depth first, with a list for a stack, since a path may be as long as the machine is big. */
static void search_from(Search *search, int root)
{
    const EtFlow *flow = search->checker->flow;
    EtInts *path = &search->path;
    descend(search, root);
    while (path->n > 0) {
        int node = path->n > 1 ? flow->edges[path->at[path->n - 2]].to : root;
        int e = ++path->at[path->n - 1];
        if (e == flow->first_edge[node + 1]) {
            search->depth[node] = -1;
            et_ints_remove_at(path, path->n - 1);
            continue;
        }
        int next = flow->edges[e].to;
        if (search->depth[next] < 0 || !can_follow(search, &flow->edges[e]))
            continue;
        if (search->depth[next] > 0)
            judge(search, next);
        else
            descend(search, next);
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
    int n_nodes = checker->flow->n_nodes;
    g_autofree bool *reported = g_new0(bool, (gsize)n_nodes);
    for (int pass = 0; pass < 2 && checker->plan->has_immediate; pass++) {
        g_autofree int *depth = g_new0(int, (gsize)n_nodes);
        Search search = {checker, pass == 1, depth, reported};
        for (int state = 1; state < checker->plan->n_states; state++)
            if (depth[et_flow_entering(state)] == 0)
                search_from(&search, et_flow_entering(state));
        et_ints_clear(&search.path);
    }
    if (checker->problems->len == earlier)
        check_start(checker);
}
