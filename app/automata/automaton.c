#include "automata/automaton.h"

#include "base/arrays.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

EtAutomaton *et_automaton_new(GPtrArray *symbols)
{
    EtAutomaton *automaton = g_new0(EtAutomaton, 1);
    automaton->symbols = g_ptr_array_ref(symbols);
    automaton->edges = g_array_sized_new(FALSE, FALSE, sizeof(EtEdge), 1);
    automaton->accepting = g_byte_array_new();
    automaton->names = g_ptr_array_new_with_free_func(g_free);
    et_ints_add(&automaton->first_edge, 0);
    return automaton;
}

void et_automaton_add_state(EtAutomaton *automaton, bool accepting, char *name)
{
    guint8 flag = accepting;
    g_byte_array_append(automaton->accepting, &flag, 1);
    if (name) {
        g_ptr_array_set_size(automaton->names, automaton->n_states);
        g_ptr_array_add(automaton->names, name);
    }
    automaton->n_states++;
    et_ints_add(&automaton->first_edge, (int)automaton->edges->len);
}

void et_automaton_add_edge(EtAutomaton *automaton, int symbol, int to)
{
    g_array_append_val(automaton->edges, ((EtEdge){symbol, to}));
    automaton->first_edge.at[automaton->n_states]++;
}

static int compare_edges(const void *a, const void *b)
{
    const EtEdge *first = a, *second = b;
    return first->symbol != second->symbol ? first->symbol - second->symbol
                                           : first->to - second->to;
}

void et_automaton_tidy_edges(EtAutomaton *automaton)
{
    int first = automaton->first_edge.at[automaton->n_states - 1];
    int count = (int)automaton->edges->len - first, kept = 0;
    EtEdge *edges = &g_array_index(automaton->edges, EtEdge, first);
    qsort(edges, (gsize)count, sizeof *edges, compare_edges);
    for (int i = 0; i < count; i++)
        if (kept == 0 || compare_edges(&edges[kept - 1], &edges[i]) != 0)
            edges[kept++] = edges[i];
    g_array_set_size(automaton->edges, (guint)(first + kept));
    automaton->first_edge.at[automaton->n_states] = first + kept;
}

EtAutomaton *et_automaton_reverse(const EtAutomaton *automaton)
{
    EtAutomaton *reverse = et_automaton_new(automaton->symbols);
    for (int state = 0; state < automaton->n_states; state++)
        et_automaton_add_state(reverse, false, NULL);
    g_array_set_size(reverse->edges, automaton->edges->len);
    int *first = reverse->first_edge.at;
    ET_EACH_IN (EtEdge, edge, automaton->edges)
        first[edge->to]++;
    for (int state = 0; state < automaton->n_states; state++)
        first[state + 1] += first[state];
    for (int state = 0; state < automaton->n_states; state++)
        ET_EACH_EDGE (edge, automaton, state)
            g_array_index(reverse->edges, EtEdge, --first[edge->to]) =
                (EtEdge){edge->symbol, state};
    return reverse;
}

void et_automaton_free(EtAutomaton *automaton)
{
    if (!automaton)
        return;
    g_ptr_array_unref(automaton->symbols);
    et_ints_clear(&automaton->initial);
    et_ints_clear(&automaton->first_edge);
    g_array_unref(automaton->edges);
    g_byte_array_unref(automaton->accepting);
    g_ptr_array_unref(automaton->names);
    et_ints_clear(&automaton->states);
    et_ints_clear(&automaton->transitions);
    g_free(automaton);
}

static int compare_symbols(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *et_alphabet_new(GHashTable *symbols)
{
    GPtrArray *alphabet = g_ptr_array_new_full(1, g_free);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, symbols);
    for (gpointer symbol; g_hash_table_iter_next(&iterator, &symbol, NULL);)
        g_ptr_array_add(alphabet, g_strdup(symbol));
    g_ptr_array_sort(alphabet, compare_symbols);
    return alphabet;
}

int et_alphabet_find(const GPtrArray *alphabet, const char *symbol)
{
    const gpointer *found =
        bsearch(&symbol, alphabet->pdata, alphabet->len, sizeof(gpointer), compare_symbols);
    return found ? (int)(found - alphabet->pdata) : (int)alphabet->len;
}

char *et_automaton_name(const EtAutomaton *automaton, int state)
{
    const char *name = state < (int)automaton->names->len ? automaton->names->pdata[state] : NULL;
    return name ? g_strdup(name) : g_strdup_printf("q%d", state);
}

bool et_automaton_is_deterministic(const EtAutomaton *automaton)
{
    for (int state = 0; state < automaton->n_states; state++) {
        int previous = ET_EPSILON;
        ET_EACH_EDGE (edge, automaton, state) {
            if (edge->symbol == previous)
                return false;
            previous = edge->symbol;
        }
    }
    return automaton->initial.n == 1;
}

EtStateSet et_state_set_new(int n_states)
{
    return (EtStateSet){g_new(int, (gsize)n_states + 1), 0, g_new0(guint, (gsize)n_states + 1), 1};
}

void et_state_set_clear(EtStateSet *set)
{
    g_free(set->at);
    g_free(set->stamps);
}

void et_state_set_close(EtStateSet *set, const EtAutomaton *automaton)
{
    bool sorted = true;
    for (int i = 0; i < set->n; i++) {
        sorted &= i == 0 || set->at[i - 1] < set->at[i];
        ET_EACH_EDGE (edge, automaton, set->at[i]) {
            if (edge->symbol != ET_EPSILON)
                break;
            et_state_set_add(set, edge->to);
        }
    }
    if (!sorted)
        et_ints_sort(&(EtInts){set->at, set->n});
}

bool et_state_set_accepts(const EtStateSet *set, const EtAutomaton *automaton)
{
    for (int i = 0; i < set->n; i++)
        if (et_automaton_accepts_in(automaton, set->at[i]))
            return true;
    return false;
}

void et_report_too_big(EtDiagnostics *problems, int most_states, int most_edges)
{
    EtDiagnostic *problem = et_report(
        problems, ET_ERROR, 0,
        _("the automaton blows up: it would pass the limit of %d states, or of %d transitions"),
        most_states, most_edges);
    if (problem)
        problem->code = "too-big";
}

bool et_exceeds_limits(int n_states, gsize n_edges, EtDiagnostics *problems)
{
    bool exceeds = n_states > ET_MAX_SUBSETS || n_edges > ET_MAX_EDGES;
    if (exceeds)
        et_report_too_big(problems, ET_MAX_SUBSETS, ET_MAX_EDGES);
    return exceeds;
}

bool et_is_too_big(const EtDiagnostics *problems)
{
    const EtDiagnostic *error = et_diagnostics_first_error(problems);
    return error && g_strcmp0(error->code, "too-big") == 0;
}
