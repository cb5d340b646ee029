#include "automata/tape.h"

#include "automata/accept.h"
#include "base/arrays.h"
#include "model/outputs.h"
#include "sim/sim.h"

static void cell_clear(gpointer data)
{
    EtCell *cell = data;
    g_free(cell->symbol);
    g_free(cell->output);
    et_ints_clear(&cell->active);
    et_ints_clear(&cell->taken);
}

static EtTape *tape_new(const GPtrArray *alphabet, const char *word)
{
    EtTape *tape = g_new0(EtTape, 1);
    g_auto(GStrv) symbols = et_word_split(alphabet, word);
    tape->cells = g_array_new(FALSE, TRUE, sizeof(EtCell));
    tape->path_symbols = g_ptr_array_new();
    g_array_set_clear_func(tape->cells, cell_clear);
    g_array_append_val(tape->cells, ((EtCell){.is_known = true}));
    for (int i = 0; symbols[i]; i++) {
        EtCell cell = {g_strdup(symbols[i]),
                       et_alphabet_find(alphabet, symbols[i]) < (int)alphabet->len};
        g_array_append_val(tape->cells, cell);
    }
    return tape;
}

void et_tape_free(EtTape *tape)
{
    if (!tape)
        return;
    g_array_unref(tape->cells);
    et_ints_clear(&tape->path);
    g_ptr_array_unref(tape->path_symbols);
    g_free(tape->output);
    g_free(tape);
}

/* How a state first became active at some point in the word. */
typedef struct {
    int state;
    int from; /* an earlier arrival, or -1 */
    const EtEdge *edge;
} Arrival;

typedef struct {
    const EtAutomaton *automaton;
    GArray *arrivals;
    EtStateSet reached;
} Trail;

static EtHandle transition_of(const EtAutomaton *automaton, const EtEdge *edge)
{
    return automaton->transitions.at[edge - et_automaton_edges(automaton, 0)];
}

static void arrive(Trail *trail, Arrival arrival)
{
    if (!et_state_set_has(&trail->reached, arrival.state))
        g_array_append_val(trail->arrivals, arrival);
    et_state_set_add(&trail->reached, arrival.state);
}

static void follow(Trail *trail, guint from, int symbol, EtCell *cell)
{
    int state = g_array_index(trail->arrivals, Arrival, from).state;
    ET_EACH_EDGE (edge, trail->automaton, state) {
        if (edge->symbol != symbol)
            continue;
        et_ints_add(&cell->taken, transition_of(trail->automaton, edge));
        arrive(trail, (Arrival){edge->to, (int)from, edge});
    }
}

static void trace_back(EtTape *tape, const Trail *trail, int last)
{
    const EtAutomaton *automaton = trail->automaton;
    g_auto(EtInts) backward = {0};
    for (int at = last; at >= 0; at = g_array_index(trail->arrivals, Arrival, at).from)
        et_ints_add(&backward, at);
    for (int i = backward.n - 1; i >= 0; i--) {
        const Arrival *arrival = &g_array_index(trail->arrivals, Arrival, backward.at[i]);
        if (arrival->edge) {
            int symbol = arrival->edge->symbol;
            et_ints_add(&tape->path, transition_of(automaton, arrival->edge));
            g_ptr_array_add(tape->path_symbols,
                            symbol == ET_EPSILON ? NULL : automaton->symbols->pdata[symbol]);
        }
        et_ints_add(&tape->path, automaton->states.at[arrival->state]);
    }
}

EtTape *et_tape_of_automaton(const EtAutomaton *automaton, const char *word)
{
    EtTape *tape = tape_new(automaton->symbols, word);
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    Trail trail = {automaton, arrivals, et_state_set_new(automaton->n_states)};
    guint first = 0; /* of the latest cell's arrivals */
    ET_EACH (state, automaton->initial)
        arrive(&trail, (Arrival){state, -1});
    ET_EACH_IN (EtCell, cell, tape->cells) {
        if (cell->symbol) {
            et_state_set_empty(&trail.reached);
            for (guint end = arrivals->len; first < end; first++)
                follow(&trail, first, et_alphabet_find(automaton->symbols, cell->symbol), cell);
        }
        for (guint i = first; i < arrivals->len; i++)
            follow(&trail, i, ET_EPSILON, cell);
        et_ints_sort(&(EtInts){trail.reached.at, trail.reached.n});
        ET_EACH (state, trail.reached)
            et_ints_add(&cell->active, automaton->states.at[state]);
    }
    for (guint i = first; i < arrivals->len && !tape->accepted; i++) {
        tape->accepted =
            et_automaton_accepts_in(automaton, g_array_index(arrivals, Arrival, i).state);
        if (tape->accepted)
            trace_back(tape, &trail, (int)i);
    }
    et_state_set_clear(&trail.reached);
    return tape;
}

static void fill_cell(EtCell *cell, const EtSim *sim, const EtReaction *reaction)
{
    const EtPlan *plan = et_sim_plan(sim);
    g_auto(EtInts) active = et_sim_active(sim, false);
    ET_EACH (state, active)
        et_ints_add(&cell->active, plan->states[state].record->record.handle);
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        if (effect->kind == ET_EFFECT_TRANSITION)
            et_ints_add(&cell->taken, plan->transitions[effect->index].record->record.handle);
        if (effect->kind != ET_EFFECT_CALL ||
            !g_str_equal(plan->actions[effect->index]->name, ET_OUTPUT_ACTION))
            continue;
        g_autofree char *before = cell->output;
        cell->output =
            g_strconcat(before ? before : "",
                        g_array_index(reaction->values, EtValue, effect->values_at).s, NULL);
    }
}

GPtrArray *et_transducer_alphabet(const EtPlan *plan)
{
    g_autoptr(GHashTable) events = g_hash_table_new(g_str_hash, g_str_equal);
    for (int event = 0; event < plan->other_event; event++)
        g_hash_table_add(events, plan->events[event].name);
    return et_alphabet_new(events);
}

EtTape *et_tape_of_transducer(EtPlan *plan, const char *word)
{
    g_autoptr(GPtrArray) alphabet = et_transducer_alphabet(plan);
    EtTape *tape = tape_new(alphabet, word);
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    ET_EACH_IN (EtCell, cell, tape->cells) {
        if (cell->symbol)
            et_sim_apply(sim, &(EtInput){ET_INPUT_EVENT, et_plan_find_event(plan, cell->symbol)},
                         reaction);
        else
            et_sim_start(sim, reaction);
        fill_cell(cell, sim, reaction);
        if (cell->output && *cell->output)
            g_ptr_array_add(outputs, cell->output);
    }
    const char *separator = et_alphabet_needs_spaces(outputs) ? " " : "";
    g_ptr_array_add(outputs, NULL);
    tape->output = g_strjoinv(separator, (GStrv)outputs->pdata);
    return tape;
}
