/* The subset construction. Comparing two automata is the same walk, and so is their intersection,
 * whose subsets are pairs. */

#include "automata/accept.h"
#include "automata/operations.h"
#include "base/arrays.h"

#include <string.h>

enum {
    LONGEST_NAME = 24,      /* characters */
    MOST_NAMED = 1 << 12,   /* beyond it, nobody reads the names */
    MOST_BYTES = 128 << 20, /* for all subsets together */
};

/* Subsets are kept end to end, each as the gaps between its members, seven bits to a byte. */
typedef struct {
    const EtAutomaton *automaton;
    GByteArray *bytes;
    EtInts starts;          /* by subset, and one more for the end */
    guint32 *buckets, mask; /* a hash table of their numbers, from 1 */
    guint8 *scratch;
    EtStateSet members, next;
    EtInts *targets; /* by symbol, for the subset being looked at */
    EtInts symbols;  /* those of them that are not empty */
} Subsets;

static Subsets subsets_new(const EtAutomaton *automaton)
{
    Subsets subsets = {
        .automaton = automaton,
        .bytes = g_byte_array_new(),
        .buckets = g_new0(guint32, 64),
        .mask = 63,
        .scratch = g_new(guint8, 5 * (gsize)automaton->n_states + 1),
        .members = et_state_set_new(automaton->n_states),
        .next = et_state_set_new(automaton->n_states),
        .targets = g_new0(EtInts, automaton->symbols->len + 1),
        .symbols = {g_new(int, automaton->symbols->len + 1)},
    };
    et_ints_add(&subsets.starts, 0);
    g_autofree int *room = g_new0(int, automaton->symbols->len + 1);
    ET_EACH_IN (EtEdge, edge, automaton->edges)
        room[edge->symbol + 1]++;
    for (guint symbol = 0; symbol < automaton->symbols->len; symbol++)
        subsets.targets[symbol].at = g_new(int, (gsize)room[symbol + 1]);
    return subsets;
}

static void subsets_clear(Subsets *subsets)
{
    for (guint symbol = 0; symbol < subsets->automaton->symbols->len; symbol++)
        g_free(subsets->targets[symbol].at);
    g_byte_array_unref(subsets->bytes);
    et_ints_clear(&subsets->starts);
    g_free(subsets->buckets);
    g_free(subsets->scratch);
    et_state_set_clear(&subsets->members);
    et_state_set_clear(&subsets->next);
    g_free(subsets->targets);
    g_free(subsets->symbols.at);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subsets, subsets_clear)

static int count_of(const Subsets *subsets)
{
    return subsets->starts.n - 1;
}

static guint32 *bucket_for(const Subsets *subsets, const guint8 *bytes, int length)
{
    guint64 hash = 0;
    for (int i = 0; i < length; i++)
        hash = (hash + bytes[i] + 1) * 0x9E3779B97F4A7C15U;
    for (guint32 at = (guint32)((hash ^ hash >> 31) * 0xBF58476D1CE4E5B9U >> 32);; at++) {
        guint32 *bucket = &subsets->buckets[at & subsets->mask];
        if (*bucket == 0)
            return bucket;
        const int *start = &subsets->starts.at[*bucket - 1];
        if (start[1] - start[0] == length &&
            memcmp(subsets->bytes->data + *start, bytes, (gsize)length) == 0)
            return bucket;
    }
}

static void double_buckets(Subsets *subsets)
{
    g_free(subsets->buckets);
    subsets->mask = 2 * subsets->mask + 1;
    subsets->buckets = g_new0(guint32, (gsize)subsets->mask + 1);
    const int *starts = subsets->starts.at;
    for (int i = 0; i < count_of(subsets); i++)
        *bucket_for(subsets, subsets->bytes->data + starts[i], starts[i + 1] - starts[i]) =
            (guint32)i + 1;
}

/* The number of the subset that is these states' closure. */
static int find_or_add(Subsets *subsets, EtInts states)
{
    EtStateSet *set = &subsets->next;
    et_state_set_empty(set);
    ET_EACH (state, states)
        et_state_set_add(set, state);
    et_state_set_close(set, subsets->automaton);
    int length = 0;
    for (int i = 0; i < set->n; i++) {
        guint gap = (guint)(set->at[i] - (i > 0 ? set->at[i - 1] : 0));
        for (; gap >= 0x80; gap >>= 7)
            subsets->scratch[length++] = (guint8)(gap | 0x80);
        subsets->scratch[length++] = (guint8)gap;
    }
    guint32 *bucket = bucket_for(subsets, subsets->scratch, length);
    if (*bucket)
        return (int)*bucket - 1;
    g_byte_array_append(subsets->bytes, subsets->scratch, (guint)length);
    et_ints_add(&subsets->starts, (int)subsets->bytes->len);
    *bucket = (guint32)count_of(subsets);
    if (*bucket > subsets->mask / 2 + 1)
        double_buckets(subsets);
    return count_of(subsets) - 1;
}

/* Fills `members`, `symbols` and `targets`. */
static void look_at(Subsets *subsets, int subset)
{
    const guint8 *byte = subsets->bytes->data + subsets->starts.at[subset];
    const guint8 *end = subsets->bytes->data + subsets->starts.at[subset + 1];
    ET_EACH (symbol, subsets->symbols)
        subsets->targets[symbol].n = 0;
    subsets->symbols.n = subsets->members.n = 0;
    bool sorted = true;
    for (int state = 0; byte < end;) {
        int shift = 0;
        for (; *byte & 0x80; shift += 7)
            state += (*byte++ & 0x7F) << shift;
        state += *byte++ << shift;
        subsets->members.at[subsets->members.n++] = state;
        ET_EACH_EDGE (edge, subsets->automaton, state) {
            if (edge->symbol == ET_EPSILON)
                continue;
            EtInts *targets = &subsets->targets[edge->symbol], *symbols = &subsets->symbols;
            if (targets->n == 0) {
                sorted &= symbols->n == 0 || symbols->at[symbols->n - 1] < edge->symbol;
                symbols->at[symbols->n++] = edge->symbol;
            }
            targets->at[targets->n++] = edge->to;
        }
    }
    if (!sorted)
        et_ints_sort(&subsets->symbols);
}

static bool is_too_big(const Subsets *subsets, gsize n_edges, EtDiagnostics *problems)
{
    int count = subsets->bytes->len > MOST_BYTES ? G_MAXINT : count_of(subsets);
    return et_exceeds_limits(count, n_edges, problems);
}

static char *short_name(const Subsets *subsets)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (int i = 0; i < subsets->members.n; i++) {
        g_autofree char *member = et_automaton_name(subsets->automaton, subsets->members.at[i]);
        g_string_append_printf(name, "%c%s", i == 0 ? '{' : ',', member);
        if (g_utf8_strlen(name->str, -1) >= LONGEST_NAME)
            return NULL;
    }
    return g_strconcat(name->str, "}", NULL);
}

EtAutomaton *et_determinize(const EtAutomaton *automaton, EtDiagnostics *problems)
{
    g_auto(Subsets) subsets = subsets_new(automaton);
    g_autoptr(EtAutomaton) result = et_automaton_new(automaton->symbols);
    et_ints_add(&result->initial, find_or_add(&subsets, automaton->initial));
    for (int subset = 0; subset < count_of(&subsets); subset++) {
        look_at(&subsets, subset);
        et_automaton_add_state(result, et_state_set_accepts(&subsets.members, automaton),
                               subset < MOST_NAMED ? short_name(&subsets) : NULL);
        ET_EACH (symbol, subsets.symbols)
            et_automaton_add_edge(result, symbol, find_or_add(&subsets, subsets.targets[symbol]));
        if (is_too_big(&subsets, result->edges->len, problems))
            return NULL;
    }
    return g_steal_pointer(&result);
}

/* Adds the number of every pair of these states that has one on each side of `divide`. The states
 * below it come first. */
static void pair_up(Subsets *pairs, EtInts states, int divide, EtInts *numbers)
{
    int n_first = 0;
    while (n_first < states.n && states.at[n_first] < divide)
        n_first++;
    for (int i = 0; i < n_first; i++)
        for (int j = n_first; j < states.n && count_of(pairs) <= ET_MAX_SUBSETS; j++)
            et_ints_add(numbers,
                        find_or_add(pairs, (EtInts){(int[]){states.at[i], states.at[j]}, 2}));
}

EtAutomaton *et_intersection(const EtAutomaton *a, const EtAutomaton *b, EtDiagnostics *problems)
{
    g_autoptr(EtAutomaton) joined = et_side_by_side(a, b);
    g_autoptr(EtAutomaton) both = et_remove_epsilon(joined, problems);
    if (!both)
        return NULL;
    g_auto(Subsets) pairs = subsets_new(both);
    g_autoptr(EtAutomaton) result = et_automaton_new(both->symbols);
    pair_up(&pairs, both->initial, a->n_states, &result->initial);
    for (int pair = 0; pair < count_of(&pairs); pair++) {
        if (is_too_big(&pairs, result->edges->len, problems))
            return NULL;
        look_at(&pairs, pair);
        int first = pairs.members.at[0], second = pairs.members.at[1];
        g_autofree char *first_name = et_automaton_name(both, first);
        g_autofree char *second_name = et_automaton_name(both, second);
        et_automaton_add_state(
            result, et_automaton_accepts_in(both, first) && et_automaton_accepts_in(both, second),
            g_strdup_printf("(%s,%s)", first_name, second_name));
        ET_EACH (symbol, pairs.symbols) {
            g_auto(EtInts) targets = {0};
            pair_up(&pairs, pairs.targets[symbol], a->n_states, &targets);
            ET_EACH (target, targets)
                et_automaton_add_edge(result, symbol, target);
        }
    }
    return g_steal_pointer(&result);
}

static char *spell_way(const EtAutomaton *automaton, EtInts parents, EtInts symbols, int subset)
{
    int length = 0;
    for (int at = subset; at > 0; at = parents.at[at])
        length++;
    g_autofree const char **word = g_new0(const char *, (gsize)length + 1);
    for (int at = subset; at > 0; at = parents.at[at])
        word[--length] = automaton->symbols->pdata[symbols.at[at]];
    return et_word_join(automaton->symbols, word);
}

bool et_compare(const EtAutomaton *a, const EtAutomaton *b, EtDifference *difference,
                EtDiagnostics *problems)
{
    g_autoptr(EtAutomaton) both = et_side_by_side(a, b);
    g_auto(Subsets) subsets = subsets_new(both);
    g_auto(EtInts) parents = {0};
    g_auto(EtInts) symbols = {0};
    et_ints_add(&parents, find_or_add(&subsets, both->initial));
    et_ints_add(&symbols, ET_EPSILON);
    *difference = (EtDifference){0};
    gsize n_edges = 0;
    for (int subset = 0; subset < count_of(&subsets); subset++) {
        look_at(&subsets, subset);
        bool accepts[2] = {false, false};
        ET_EACH (state, subsets.members)
            accepts[state >= a->n_states] |= et_automaton_accepts_in(both, state);
        if (accepts[0] != accepts[1]) {
            *difference = (EtDifference){spell_way(both, parents, symbols, subset), accepts[0]};
            return true;
        }
        ET_EACH (symbol, subsets.symbols) {
            if (find_or_add(&subsets, subsets.targets[symbol]) < parents.n)
                continue;
            et_ints_add(&parents, subset);
            et_ints_add(&symbols, symbol);
        }
        if (is_too_big(&subsets, n_edges += (gsize)subsets.symbols.n, problems))
            return false;
    }
    return true;
}
