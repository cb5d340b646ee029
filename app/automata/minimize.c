/* Hopcroft's refinement, for a DFA that need not be complete: states that cannot reach an accepting
 * one are left out first, and every starting block is then used as a splitter. */

#include "automata/operations.h"

typedef struct {
    int first, end;
    int marked; /* the states from `first` to here */
} Block;

typedef struct {
    int block; /* or -1 for a dead state */
    int place;
} Member;

typedef struct {
    const EtAutomaton *dfa, *inward;
    int *order; /* the live states, block by block */
    Member *members;
    Block *blocks;
    int n_blocks;
    int *touched, n_touched;
} Refinement;

/* The accepting states are one block, and the others that lead to them a second. */
static void start_blocks(Refinement *refinement)
{
    const EtAutomaton *dfa = refinement->dfa;
    int count = 0;
    for (int state = 0; state < dfa->n_states; state++) {
        refinement->members[state] = (Member){et_automaton_accepts_in(dfa, state) ? 0 : -1, count};
        if (et_automaton_accepts_in(dfa, state))
            refinement->order[count++] = state;
    }
    int n_accepting = count;
    for (int i = 0; i < count; i++) {
        ET_EACH_EDGE (edge, refinement->inward, refinement->order[i]) {
            if (refinement->members[edge->to].block >= 0)
                continue;
            refinement->members[edge->to] = (Member){1, count};
            refinement->order[count++] = edge->to;
        }
    }
    refinement->blocks[0] = (Block){0, n_accepting, 0};
    refinement->blocks[1] = (Block){n_accepting, count, n_accepting};
    refinement->n_blocks = 2;
}

static void mark(Refinement *refinement, int state)
{
    Member *member = &refinement->members[state];
    Block *block = &refinement->blocks[member->block];
    if (block->end - block->first == 1)
        return;
    if (block->marked == block->first)
        refinement->touched[refinement->n_touched++] = member->block;
    int other = refinement->order[block->marked];
    refinement->order[member->place] = other;
    refinement->members[other].place = member->place;
    refinement->order[block->marked] = state;
    member->place = block->marked++;
}

/* The smaller part becomes the new block, and so a splitter still to come. */
static void split_touched(Refinement *refinement)
{
    while (refinement->n_touched > 0) {
        Block *block = &refinement->blocks[refinement->touched[--refinement->n_touched]];
        Block marked = {block->first, block->marked, block->first};
        Block rest = {block->marked, block->end, block->marked};
        bool is_smaller = marked.end - marked.first <= rest.end - rest.first;
        Block part = is_smaller ? marked : rest;
        *block = is_smaller ? rest : marked;
        if (part.first == part.end)
            continue;
        for (int i = part.first; i < part.end; i++)
            refinement->members[refinement->order[i]].block = refinement->n_blocks;
        refinement->blocks[refinement->n_blocks++] = part;
    }
}

static void refine(Refinement *refinement)
{
    /* The edges into the splitter, as a linked list for each symbol; 0 ends one. */
    g_autofree int *heads = g_new0(int, refinement->dfa->symbols->len + 1);
    g_autofree int *symbols = g_new(int, refinement->dfa->symbols->len + 1);
    g_autofree int *links = g_new(int, refinement->dfa->edges->len + 1);
    const EtEdge *edges = et_automaton_edges(refinement->inward, 0);
    for (int splitter = 0; splitter < refinement->n_blocks; splitter++) {
        int n_symbols = 0;
        Block block = refinement->blocks[splitter];
        for (int i = block.first; i < block.end; i++) {
            ET_EACH_EDGE (edge, refinement->inward, refinement->order[i]) {
                if (heads[edge->symbol] == 0)
                    symbols[n_symbols++] = edge->symbol;
                links[edge - edges] = heads[edge->symbol];
                heads[edge->symbol] = (int)(edge - edges) + 1;
            }
        }
        for (int i = 0; i < n_symbols; i++) {
            for (int e = heads[symbols[i]]; e > 0; e = links[e - 1])
                mark(refinement, edges[e - 1].to);
            heads[symbols[i]] = 0;
            split_touched(refinement);
        }
    }
}

static EtAutomaton *collapse(const Refinement *refinement)
{
    const EtAutomaton *dfa = refinement->dfa;
    EtAutomaton *result = et_automaton_new(dfa->symbols);
    g_autofree int *number = g_new0(int, (gsize)refinement->n_blocks); /* by block, from 1 */
    g_auto(EtInts) chosen = {0};                                       /* a state of each */
    et_ints_add(&result->initial, 0);
    et_ints_add(&chosen, dfa->initial.at[0]);
    if (refinement->members[chosen.at[0]].block >= 0)
        number[refinement->members[chosen.at[0]].block] = 1;
    ET_EACH (state, chosen) {
        et_automaton_add_state(result, et_automaton_accepts_in(dfa, state), NULL);
        ET_EACH_EDGE (edge, dfa, state) {
            int block = refinement->members[edge->to].block;
            if (block < 0)
                continue;
            if (number[block] == 0) {
                et_ints_add(&chosen, edge->to);
                number[block] = chosen.n;
            }
            et_automaton_add_edge(result, edge->symbol, number[block] - 1);
        }
    }
    return result;
}

EtAutomaton *et_minimize(const EtAutomaton *automaton, EtDiagnostics *problems)
{
    g_autoptr(EtAutomaton) dfa = et_determinize(automaton, problems);
    if (!dfa)
        return NULL;
    gsize count = (gsize)dfa->n_states + 2;
    g_autofree int *order = g_new0(int, count);
    g_autofree int *touched = g_new(int, count);
    g_autofree Member *members = g_new0(Member, count);
    g_autofree Block *blocks = g_new(Block, count);
    g_autoptr(EtAutomaton) inward = et_automaton_reverse(dfa);
    Refinement refinement = {dfa, inward, order, members, blocks, .touched = touched};
    start_blocks(&refinement);
    refine(&refinement);
    return collapse(&refinement);
}
