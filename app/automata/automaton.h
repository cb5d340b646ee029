#pragma once

/* A finite automaton as numbers, for running and for the textbook's operations. */

#include "base/diagnostics.h"
#include "model/document.h"
#include "model/outputs.h"

enum {
    ET_EPSILON = -1,
    ET_MAX_SUBSETS = 1 << 20, /* states that an operation may make on its way */
    ET_MAX_EDGES = 1 << 23,
};

typedef struct {
    int symbol; /* or ET_EPSILON */
    int to;
} EtEdge;

typedef struct {
    GPtrArray *symbols; /* the alphabet, sorted */
    int n_states;
    EtInts initial;
    EtInts first_edge; /* by state, and one more for the end */
    GArray *edges;     /* of EtEdge: each state's together, by rising symbol */
    GByteArray *accepting;
    GPtrArray *names;   /* by state; a name may be NULL, or missing from the end */
    EtInts states;      /* if it was read from a document: the handle of each state, */
    EtInts transitions; /* and of each edge's transition */
} EtAutomaton;

/* Building: add a state, then its edges by rising symbol, then the next state. An edge may lead to
 * a state that is yet to be added. */
EtAutomaton *et_automaton_new(GPtrArray *symbols);
/* Takes `name`, which may be NULL. */
void et_automaton_add_state(EtAutomaton *automaton, bool accepting, char *name);
void et_automaton_add_edge(EtAutomaton *automaton, int symbol, int to);
/* For edges that were added in any order: sorts the last state's, and drops repeats. */
void et_automaton_tidy_edges(EtAutomaton *automaton);
/* Just the edges, turned round, and in no order. */
EtAutomaton *et_automaton_reverse(const EtAutomaton *automaton);
void et_automaton_free(EtAutomaton *automaton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtAutomaton, et_automaton_free)

/* A sorted alphabet from a set of strings. */
GPtrArray *et_alphabet_new(GHashTable *symbols);
/* A symbol's number, or the size of the alphabet if it is not there. */
int et_alphabet_find(const GPtrArray *alphabet, const char *symbol);

static inline const EtEdge *et_automaton_edges(const EtAutomaton *automaton, int state)
{
    return &g_array_index(automaton->edges, EtEdge, automaton->first_edge.at[state]);
}

#define ET_EACH_EDGE(edge, automaton, state)                                                       \
    for (const EtEdge *(edge) = et_automaton_edges(automaton, state),                              \
                      *edge##_end = et_automaton_edges(automaton, (state) + 1);                    \
         (edge) < edge##_end; (edge)++)

static inline bool et_automaton_accepts_in(const EtAutomaton *automaton, int state)
{
    return automaton->accepting->data[state];
}

/* A state's name, or q and its number. */
char *et_automaton_name(const EtAutomaton *automaton, int state);
bool et_automaton_is_deterministic(const EtAutomaton *automaton);

/* A set of states that is emptied in no time. */
typedef struct {
    int *at;
    int n;
    guint *stamps, stamp;
} EtStateSet;

EtStateSet et_state_set_new(int n_states);
void et_state_set_clear(EtStateSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtStateSet, et_state_set_clear)

static inline void et_state_set_empty(EtStateSet *set)
{
    set->n = 0;
    set->stamp++;
}

static inline bool et_state_set_has(const EtStateSet *set, int state)
{
    return set->stamps[state] == set->stamp;
}

static inline void et_state_set_add(EtStateSet *set, int state)
{
    if (!et_state_set_has(set, state))
        set->at[set->n++] = state;
    set->stamps[state] = set->stamp;
}

/* Adds all that ε leads to, and sorts the set. */
void et_state_set_close(EtStateSet *set, const EtAutomaton *automaton);
bool et_state_set_accepts(const EtStateSet *set, const EtAutomaton *automaton);

/* Reports that an operation passed a limit, with the code "too-big". */
void et_report_too_big(EtDiagnostics *problems, int most_states, int most_edges);
/* Reports that, if these counts are beyond what an operation may make. */
bool et_exceeds_limits(int n_states, gsize n_edges, EtDiagnostics *problems);
bool et_is_too_big(const EtDiagnostics *problems);
