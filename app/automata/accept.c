#include "automata/accept.h"

bool et_alphabet_needs_spaces(const GPtrArray *alphabet)
{
    for (guint i = 0; i < alphabet->len; i++)
        if (*g_utf8_next_char((const char *)alphabet->pdata[i]))
            return true;
    return false;
}

static bool is_symbol(const GPtrArray *alphabet, const char *text)
{
    return et_alphabet_find(alphabet, text) < (int)alphabet->len;
}

GStrv et_word_split(const GPtrArray *alphabet, const char *text)
{
    bool spaced = et_alphabet_needs_spaces(alphabet);
    g_autofree char *given = g_utf8_make_valid(text, -1);
    /* A letter and its accent are one symbol, however they were typed. */
    g_autofree char *valid =
        spaced ? g_strdup(given) : g_utf8_normalize(given, -1, G_NORMALIZE_NFC);
    GPtrArray *symbols = g_ptr_array_new();
    bool is_empty = g_str_equal(valid, ET_EPSILON_SIGN) && !is_symbol(alphabet, valid);
    for (const char *at = valid, *end; *at && !is_empty; at = end) {
        bool is_space = g_unichar_isspace(g_utf8_get_char(at));
        end = g_utf8_next_char(at);
        while (spaced && !is_space && *end && !g_unichar_isspace(g_utf8_get_char(end)))
            end = g_utf8_next_char(end);
        g_autofree char *symbol = g_strndup(at, (gsize)(end - at));
        if (!is_space || (!spaced && is_symbol(alphabet, symbol)))
            g_ptr_array_add(symbols, g_steal_pointer(&symbol));
    }
    g_ptr_array_add(symbols, NULL);
    return (GStrv)g_ptr_array_free(symbols, FALSE);
}

char *et_word_join(const GPtrArray *alphabet, const char *const *symbols)
{
    if (!*symbols && !is_symbol(alphabet, ET_EPSILON_SIGN))
        return g_strdup(ET_EPSILON_SIGN);
    return g_strjoinv(et_alphabet_needs_spaces(alphabet) ? " " : "", (GStrv)symbols);
}

EtReading et_reading_start(const EtAutomaton *automaton)
{
    EtReading reading = {automaton, et_state_set_new(automaton->n_states),
                         et_state_set_new(automaton->n_states)};
    ET_EACH (state, automaton->initial)
        et_state_set_add(&reading.active, state);
    et_state_set_close(&reading.active, automaton);
    return reading;
}

void et_reading_clear(EtReading *reading)
{
    et_state_set_clear(&reading->active);
    et_state_set_clear(&reading->former);
}

void et_reading_step(EtReading *reading, const char *symbol)
{
    int wanted = et_alphabet_find(reading->automaton->symbols, symbol);
    EtStateSet former = reading->active;
    reading->active = reading->former;
    reading->former = former;
    et_state_set_empty(&reading->active);
    ET_EACH (state, former)
        ET_EACH_EDGE (edge, reading->automaton, state)
            if (edge->symbol == wanted)
                et_state_set_add(&reading->active, edge->to);
    et_state_set_close(&reading->active, reading->automaton);
}

bool et_reading_accepts(const EtReading *reading)
{
    return et_state_set_accepts(&reading->active, reading->automaton);
}

bool et_accepts(const EtAutomaton *automaton, const char *word)
{
    g_auto(GStrv) symbols = et_word_split(automaton->symbols, word);
    g_auto(EtReading) reading = et_reading_start(automaton);
    for (int i = 0; symbols[i]; i++)
        et_reading_step(&reading, symbols[i]);
    return et_reading_accepts(&reading);
}
