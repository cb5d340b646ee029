/* Each operation against all short words, judged by a search that shares no code with them. */

#include "automata/accept.h"
#include "automata/drawing.h"
#include "automata/operations.h"
#include "automata/tape.h"
#include "formats/native/native.h"
#include "support/random-automaton.h"
#include "support/support.h"

#include <string.h>

enum {
    N_AUTOMATA = 150,
    LONGEST = 5,
};

static GPtrArray *words; /* over a, b and c, shortest first */

/* As a user gets it: drawn, saved and opened again. Takes the automaton. */
static EtDocument *reopened(EtAutomaton *automaton)
{
    g_assert_nonnull(automaton);
    g_autoptr(EtDocument) drawn = et_automaton_draw(automaton, "result", NULL, NULL);
    g_autofree char *text = et_native_write(drawn);
    et_automaton_free(automaton);
    return et_native_read(text, NULL);
}

static void assert_same_language(const EtDocument *a, EtAutomaton *taken)
{
    g_autoptr(EtDocument) b = reopened(taken);
    for (guint i = 0; i < words->len; i++)
        g_assert_cmpint(judge_word(a, words->pdata[i]), ==, judge_word(b, words->pdata[i]));
}

static void assert_path_spells(const EtDocument *document, const EtTape *tape, const char *word)
{
    g_autoptr(GString) spelt = g_string_new(NULL);
    g_assert_true(
        et_ints_has(et_document_state(document, ET_ROOT)->initial.states, tape->path.at[0]));
    for (int i = 1; i < tape->path.n; i += 2) {
        const EtTransition *transition = et_document_transition(document, tape->path.at[i]);
        const char *symbol = tape->path_symbols->pdata[i / 2];
        g_assert_cmpint(transition->record.owner, ==, tape->path.at[i - 1]);
        g_assert_true(et_ints_has(transition->to.states, tape->path.at[i + 1]));
        g_assert_true(symbol ? g_strv_contains((const char *const *)transition->on, symbol)
                             : !transition->on);
        g_string_append(spelt, symbol ? symbol : "");
    }
    g_assert_cmpstr(spelt->str, ==, word);
    g_assert_true(et_document_state(document, tape->path.at[tape->path.n - 1])->accepting);
}

static void test_reading(void)
{
    for (guint32 seed = 0; seed < N_AUTOMATA; seed++) {
        g_autoptr(EtDocument) document = random_automaton(seed);
        g_autoptr(EtAutomaton) automaton = et_automaton_read(document, NULL);
        for (guint i = 0; i < words->len; i += 3) {
            g_autoptr(EtTape) tape = et_tape_of_automaton(automaton, words->pdata[i]);
            g_assert_cmpint(tape->accepted, ==, judge_word(document, words->pdata[i]));
            g_assert_cmpint(tape->accepted, ==, et_accepts(automaton, words->pdata[i]));
            if (tape->accepted)
                assert_path_spells(document, tape, words->pdata[i]);
        }
    }
}

/* No two states accept the same words, and each accepts some. */
static void assert_minimal(EtAutomaton *dfa)
{
    g_assert_true(et_automaton_is_deterministic(dfa));
    g_autoptr(EtAutomaton) other = et_remove_epsilon(dfa, NULL);
    g_autoptr(EtAutomaton) nothing = et_from_regex("∅", NULL);
    for (int i = 0; i < dfa->n_states && dfa->edges->len > 0; i++) {
        dfa->initial.at[0] = i;
        for (int j = 0; j <= i; j++) {
            EtDifference difference;
            other->initial.at[0] = j;
            g_assert_true(et_compare(dfa, j == i ? nothing : other, &difference, NULL));
            g_assert_nonnull(difference.word);
            g_free(difference.word);
        }
    }
    dfa->initial.at[0] = 0;
}

static void test_same_language(void)
{
    for (guint32 seed = 0; seed < N_AUTOMATA; seed++) {
        g_autoptr(EtDocument) document = random_automaton(seed);
        g_autoptr(EtAutomaton) automaton = et_automaton_read(document, NULL);
        EtAutomaton *plain = et_remove_epsilon(automaton, NULL);
        for (guint i = 0; i < plain->edges->len; i++)
            g_assert_cmpint(g_array_index(plain->edges, EtEdge, i).symbol, !=, ET_EPSILON);
        assert_same_language(document, plain);
        EtAutomaton *dfa = et_determinize(automaton, NULL);
        g_assert_true(et_automaton_is_deterministic(dfa));
        EtAutomaton *complete = et_add_dead_state(dfa, NULL);
        g_assert_cmpuint(complete->edges->len, ==, (guint)complete->n_states * dfa->symbols->len);
        assert_same_language(document, dfa);
        assert_same_language(document, complete);
        assert_same_language(document, et_add_dead_state(automaton, NULL));
        EtAutomaton *minimal = et_minimize(automaton, NULL);
        assert_minimal(minimal);
        assert_same_language(document, minimal);
        g_autofree char *regex = et_to_regex(automaton, NULL);
        g_autoptr(EtAutomaton) read = et_from_regex(regex, NULL);
        assert_same_language(document, et_minimize(read, NULL));
    }
}

static bool is_over(const GPtrArray *alphabet, const char *word)
{
    for (; *word; word++)
        if (et_alphabet_find(alphabet, (char[]){*word, 0}) == (int)alphabet->len)
            return false;
    return true;
}

static void test_combinations(void)
{
    for (guint32 seed = 0; seed < N_AUTOMATA; seed++) {
        g_autoptr(EtDocument) first = random_automaton(seed);
        g_autoptr(EtDocument) second = random_automaton(seed + N_AUTOMATA);
        g_autoptr(EtAutomaton) a = et_automaton_read(first, NULL);
        g_autoptr(EtAutomaton) b = et_automaton_read(second, NULL);
        g_autoptr(EtDocument) either = reopened(et_union(a, b, NULL));
        g_autoptr(EtDocument) both = reopened(et_intersection(a, b, NULL));
        g_autoptr(EtDocument) opposite = reopened(et_complement(a, NULL));
        EtDifference difference;
        g_assert_true(et_compare(a, b, &difference, NULL));
        g_autofree char *found = difference.word;
        bool differed = false;
        for (guint i = 0; i < words->len; i++) {
            const char *word = words->pdata[i];
            bool in_a = judge_word(first, word), in_b = judge_word(second, word);
            g_assert_cmpint(judge_word(either, word), ==, in_a || in_b);
            g_assert_cmpint(judge_word(both, word), ==, in_a && in_b);
            g_assert_cmpint(judge_word(opposite, word), ==, !in_a && is_over(a->symbols, word));
            if (in_a != in_b && !differed) {
                g_assert_cmpstr(found, ==, *word ? word : "ε");
                g_assert_cmpint(difference.first_accepts, ==, in_a);
                differed = true;
            }
        }
        g_assert_true(differed || !found || strlen(found) > LONGEST);
    }
}

static void append_random_regex(GString *out, GRand *dice, int depth)
{
    static const char *const atoms[] = {"a", "b", "c", "[ab]", "[b-c]", "()"};
    static const char *const repeats[] = {"*", "+", "?", "{2}", "{0,2}", "{1,}", "{0}", "", "", ""};
    if (depth == 0) {
        g_string_append(out, atoms[g_rand_int_range(dice, 0, G_N_ELEMENTS(atoms))]);
    } else {
        g_string_append_c(out, '(');
        append_random_regex(out, dice, g_rand_int_range(dice, 0, depth));
        g_string_append(out, g_rand_boolean(dice) ? "|" : "");
        append_random_regex(out, dice, depth - 1);
        g_string_append_c(out, ')');
    }
    g_string_append(out, repeats[g_rand_int_range(dice, 0, G_N_ELEMENTS(repeats))]);
}

static void test_regex_against_glib(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int round = 0; round < N_AUTOMATA; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_random_regex(text, dice, round % 4);
        g_autofree char *anchored = g_strdup_printf("^%s$", text->str);
        g_autoptr(GRegex) judge = g_regex_new(anchored, 0, 0, NULL);
        g_autoptr(EtAutomaton) automaton = et_from_regex(text->str, NULL);
        for (guint i = 0; i < words->len; i++)
            if (et_accepts(automaton, words->pdata[i]) !=
                g_regex_match(judge, words->pdata[i], 0, NULL))
                g_error("%s on “%s”", text->str, (char *)words->pdata[i]);
    }
}

static void test_regex_mistakes(void)
{
    static const char *const cases[][2] = {
        {"é(ab", "character 2: this bracket is never closed"},
        {"ab)", "character 3: this bracket was never opened"},
        {"*a", "needs something before it"},
        {"a{3,1}", "a count reads like"},
        {"[ab", "ends too soon"},
        {"\"ab", "ends too soon"},
        {"a.", "list the symbols"},
        {"((a{9999}){9999}){9999}", "blows up"},
        {"((ε{9999}){9999}){9999}", "blows up"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_null(et_from_regex(cases[i][0], problems));
        assert_contains(et_diagnostics_first_error(problems)->message, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    words = short_words(LONGEST);
    g_test_add_func("/automata/reading", test_reading);
    g_test_add_func("/automata/same-language", test_same_language);
    g_test_add_func("/automata/combinations", test_combinations);
    g_test_add_func("/automata/regex-against-glib", test_regex_against_glib);
    g_test_add_func("/automata/regex-mistakes", test_regex_mistakes);
    return g_test_run();
}
