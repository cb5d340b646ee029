/* The operations that rearrange edges or put two automata together. */

#include "automata/operations.h"

static void copy_state(EtAutomaton *result, const EtAutomaton *from, int state, bool accepting)
{
    et_automaton_add_state(result, accepting, et_automaton_name(from, state));
}

EtAutomaton *et_remove_epsilon(const EtAutomaton *automaton, EtDiagnostics *problems)
{
    g_autoptr(EtAutomaton) result = et_automaton_new(automaton->symbols);
    g_auto(EtStateSet) closure = et_state_set_new(automaton->n_states);
    result->initial = et_ints_copy(automaton->initial);
    gsize work = 0;
    for (int state = 0; state < automaton->n_states; state++) {
        et_state_set_empty(&closure);
        et_state_set_add(&closure, state);
        et_state_set_close(&closure, automaton);
        copy_state(result, automaton, state, et_state_set_accepts(&closure, automaton));
        ET_EACH (member, closure)
            ET_EACH_EDGE (edge, automaton, member)
                if (edge->symbol != ET_EPSILON)
                    et_automaton_add_edge(result, edge->symbol, edge->to);
        work += (gsize)closure.n + result->edges->len - (guint)result->first_edge.at[state];
        et_automaton_tidy_edges(result);
        if (et_exceeds_limits(0, work, problems))
            return NULL;
    }
    return g_steal_pointer(&result);
}

EtAutomaton *et_add_dead_state(const EtAutomaton *automaton, EtDiagnostics *problems)
{
    g_autoptr(EtAutomaton) result = et_automaton_new(automaton->symbols);
    int n_symbols = (int)automaton->symbols->len, dead = automaton->n_states;
    bool needs_dead = false;
    result->initial = et_ints_copy(automaton->initial);
    for (int state = 0; state < automaton->n_states; state++) {
        copy_state(result, automaton, state, et_automaton_accepts_in(automaton, state));
        const EtEdge *edge = et_automaton_edges(automaton, state);
        const EtEdge *end = et_automaton_edges(automaton, state + 1);
        for (int symbol = ET_EPSILON; symbol < n_symbols; symbol++) {
            if (symbol != ET_EPSILON && (edge == end || edge->symbol != symbol)) {
                et_automaton_add_edge(result, symbol, dead);
                needs_dead = true;
            }
            for (; edge < end && edge->symbol == symbol; edge++)
                et_automaton_add_edge(result, symbol, edge->to);
        }
        if (et_exceeds_limits(result->n_states, result->edges->len, problems))
            return NULL;
    }
    if (needs_dead)
        et_automaton_add_state(result, false, g_strdup("∅"));
    for (int symbol = 0; needs_dead && symbol < n_symbols; symbol++)
        et_automaton_add_edge(result, symbol, dead);
    return g_steal_pointer(&result);
}

EtAutomaton *et_complement(const EtAutomaton *automaton, EtDiagnostics *problems)
{
    g_autoptr(EtAutomaton) dfa = NULL;
    if (!et_automaton_is_deterministic(automaton) && !(dfa = et_determinize(automaton, problems)))
        return NULL;
    EtAutomaton *result = et_add_dead_state(dfa ? dfa : automaton, problems);
    for (int state = 0; result && state < result->n_states; state++)
        result->accepting->data[state] ^= 1;
    return result;
}

static void append_whole(EtAutomaton *result, const EtAutomaton *part)
{
    int offset = result->n_states;
    g_autofree int *symbols = g_new0(int, part->symbols->len + 1);
    for (guint i = 0; i < part->symbols->len; i++)
        symbols[i] = et_alphabet_find(result->symbols, part->symbols->pdata[i]);
    for (int state = 0; state < part->n_states; state++) {
        copy_state(result, part, state, et_automaton_accepts_in(part, state));
        ET_EACH_EDGE (edge, part, state)
            et_automaton_add_edge(result,
                                  edge->symbol == ET_EPSILON ? ET_EPSILON : symbols[edge->symbol],
                                  offset + edge->to);
    }
    ET_EACH (state, part->initial)
        et_ints_add(&result->initial, offset + state);
}

EtAutomaton *et_side_by_side(const EtAutomaton *a, const EtAutomaton *b)
{
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < a->symbols->len; i++)
        g_hash_table_add(symbols, a->symbols->pdata[i]);
    for (guint i = 0; i < b->symbols->len; i++)
        g_hash_table_add(symbols, b->symbols->pdata[i]);
    g_autoptr(GPtrArray) alphabet = et_alphabet_new(symbols);
    EtAutomaton *result = et_automaton_new(alphabet);
    append_whole(result, a);
    append_whole(result, b);
    return result;
}

EtAutomaton *et_union(const EtAutomaton *a, const EtAutomaton *b, EtDiagnostics *problems)
{
    EtAutomaton *result = et_side_by_side(a, b);
    et_automaton_add_state(result, false, g_strdup("s"));
    ET_EACH (state, result->initial)
        et_automaton_add_edge(result, ET_EPSILON, state);
    et_ints_clear(&result->initial);
    et_ints_add(&result->initial, result->n_states - 1);
    return result;
}
