#include "editing/bench.h"

#include "editing/commands/quick-entry.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"

static void test_forms(void)
{
    static const char *const cases[][2] = {
        {"Idle -> Run : move [speed > 0]", "Idle Run; Idle>Run move [speed > 0]"},
        {"A->B-->C → A", "A B C; A>B; B>C; C>A"},
        {"Wall Slide -> \"a:b\" [x] / y = a / b", "Wall Slide a:b; Wall Slide>a:b [x] / y = a / b"},
        {"A, B -> C : e", "A B C; A>C e; B>C e"},
        {"parallel P { L { a }, R { b } }\nS -> a, b", "P(parallel){L{a} R{b}} S; S>a,b"},
        {"P { A }\nP -> A\nP -> external A\nA -> push B\nB -> pop : after(1s)",
         "P{A B}; P>A(local); P>A; A>B(push); B>(pop) after(1s)"},
        {"final -> final End, deep-history H, choice C",
         "final End(final) H(deep-history) C(choice); final>End,H,C"},
        {"A, B\nP { B }", "A P{B}"},
        {"time out -> event horizon", "time out event horizon; time out>event horizon"},
        {"A : update [x] / y = 1\nA : exit", "A; A> update [x] / y = 1; A> exit"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Bench) bench = bench_new(et_document_new("m"));
        bench_enter(bench, cases[i][0]);
        assert_outline(bench_document(bench), cases[i][1]);
        assert_siblings_apart(bench);
    }
}

static void test_code_and_declarations(void)
{
    g_autoptr(Bench) bench = bench_new(et_document_new("m"));
    bench_enter(bench,
                "int hp\nint hp = 3;\ncondition float speed\naction play(string clip, int "
                "times)\nA : const time pause = 2s\n"
                "A / hp = 1\nA : entry, resume / play(\"a:b\", 2)\nA : update / hp += int(speed)");
    const EtDocument *document = bench_document(bench);
    const EtState *state = et_document_state(document, bench_state(bench, "A"));
    g_assert_cmpstr(state->code[ET_ON_ENTRY], ==, "hp = 1\nplay(\"a:b\", 2)");
    g_assert_cmpstr(state->code[ET_ON_RESUME], ==, "play(\"a:b\", 2)");
    g_assert_cmpstr(state->code[ET_ON_UPDATE], ==, "hp += int(speed)");
    g_assert_cmpstr(
        et_document_declaration(document, et_document_find(document, ET_KIND_VARIABLE, "hp"))
            ->initial,
        ==, "3");
    g_assert_cmpint(et_owner(document, et_document_find(document, ET_KIND_VARIABLE, "pause")), ==,
                    state->record.handle);
    assert_runs(document);
}

static void test_mistakes(void)
{
    static const struct {
        const char *text, *message;
        int start;
    } cases[] = {
        {"A ->", "name is missing", 4},
        {"-> B", "name is missing", 0},
        {"A { B", "“}” is missing", 5},
        {"A\nA -> B : go [x", "never closed", 14},
        {"final F { A }", "cannot be inside", 10},
        {"A { A }", "cannot be inside", 4},
        {"A -> pop B", "no target", 9},
        {"action f(int)", "type and name", 12},
        {"A : int if", "word of the language", 8},
        {"int x\naction x", "taken", 6},
        {"A } B", "a line reads", 2},
        {"\"A", "", 0},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDocument) document = et_document_new("m");
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_auto(EtInts) subjects = {0};
        g_test_message("%s", cases[i].text);
        g_assert_false(
            et_quick_entry(document, cases[i].text, ET_NONE, ET_ROOT, &subjects, problems));
        assert_contains(et_diagnostics_first_error(problems)->message, cases[i].message);
        g_assert_cmpint(et_diagnostics_first_error(problems)->start, ==, cases[i].start);
    }
}

static void test_any_id_can_be_typed(void)
{
    static const char *const ids[] = {"pop",    "final word", "int x", "a->b",
                                      "q\"{,}", "Жив",        "a-",    "x/y"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(Bench) bench = bench_new(et_document_new("m"));
        g_autofree char *name = et_quick_name(ids[i]);
        g_autofree char *line = g_strdup_printf("%s -> %s", name, name);
        g_autofree char *expected = g_strdup_printf("%s; %s>%s", ids[i], ids[i], ids[i]);
        bench_enter(bench, line);
        assert_outline(bench_document(bench), expected);
    }
}

static void test_placing(void)
{
    g_autoptr(Bench) bench = bench_new(et_document_new("m"));
    bench_enter(bench, "P { A, B }");
    EtRect before = bench_box(bench, "A");
    bench_enter(bench, "P -> Q");
    bench_enter(bench, "A / a_call_that_makes_the_state_much_wider()");
    assert_siblings_apart(bench);
    g_assert_cmpfloat(bench_box(bench, "A").x, ==, before.x);
    g_assert_cmpint(et_count_unplaced(bench_document(bench)), ==, 0);
}

static void test_automaton(void)
{
    g_autoptr(Bench) bench = bench_new(document_from("'kind':'automaton','states':[]"));
    bench_enter(bench, "q0 -> q0, accepting q1 : a, b");
    assert_outline(bench_document(bench), "q0 q1; q0>q0 a, b; q0>q1 a, b");
    g_assert_true(et_document_state(bench_document(bench), bench_state(bench, "q1"))->accepting);
    g_assert_cmpint(et_document_machine(bench_document(bench))->state.initial.states.n, ==, 1);
}

/* No run of the syntax's pieces crashes it, or fails without a reason and a place. */
static void test_random_lines(void)
{
    static const char *const pieces[] = {
        "A",      "Б", " ", " ", "->",  ":",     "{",      "}",    ",",
        "\"",     "[", "]", "/", "pop", "push ", "final ", "int ", "action ",
        "event ", "(", ")", "=", "\n",  "entry", "\\"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 1, 10); n > 0; n--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(EtDocument) document = et_document_new("m");
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_auto(EtInts) subjects = {0};
        if (et_quick_entry(document, text->str, ET_NONE, ET_ROOT, &subjects, problems))
            assert_reopens(document);
        else
            g_assert_cmpint(et_diagnostics_first_error(problems)->end, <=, (int)text->len);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/quick-entry/forms", test_forms);
    g_test_add_func("/quick-entry/code-and-declarations", test_code_and_declarations);
    g_test_add_func("/quick-entry/mistakes", test_mistakes);
    g_test_add_func("/quick-entry/any-id-can-be-typed", test_any_id_can_be_typed);
    g_test_add_func("/quick-entry/placing", test_placing);
    g_test_add_func("/quick-entry/automaton", test_automaton);
    g_test_add_func("/quick-entry/random-lines", test_random_lines);
    return g_test_run();
}
