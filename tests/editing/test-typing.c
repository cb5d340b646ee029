#include "editing/bench.h"

#include "analysis/check.h"
#include "editing/commands/field-text.h"
#include "editing/commands/quick-entry.h"
#include "editing/names/examples.h"
#include "editing/tools/clear-spot.h"

#include <string.h>

static Bench *bench_of(const char *lines)
{
    Bench *bench = bench_new(et_document_new("m"));
    bench_enter(bench, lines);
    return bench;
}

static EtHandle nth_transition(Bench *bench, int position)
{
    return bench_transition(bench, position)->record.handle;
}

static void type_in(Bench *bench, EtHandle handle, const char *key, const char *text)
{
    g_assert_true(et_field_text_set(et_editor_begin(bench->editor), handle, key, text, NULL));
    et_editor_commit(bench->editor);
}

static void assert_field(const EtDocument *document, EtHandle handle, const char *key,
                         const char *expected)
{
    g_autofree char *text = et_field_text_get(document, handle, key);
    g_assert_cmpstr(text, ==, expected);
}

static void test_labels(void)
{
    static const char *const cases[][2] = {
        {"insert coin", "insert_coin"},
        {"insert  coin, кнопка 2 [n > 0]", "insert_coin, кнопка_2 [n > 0]"},
        {"double tap", "\"double tap\""},
        {"\"a b\"", "\"a b\""},
        {"after 30s", "after(30s)"},
        {"After 30 seconds / n = 0", "after(30s) / n = 0"},
        {"after(2 minutes)", "after(2min)"},
        {"timeout 30s", "after(30s)"},
        {"timeout(250ms) [n > 0]", "after(250ms) [n > 0]"},
        {"wait 1.5", "after(1.5s)"},
        {"30 s", "after(30s)"},
        {"after pause", "after(pause)"},
        {"after(2)", "after(2)"},
        {"after(pause / 2)", "after(pause / 2)"},
        {"timeout", "timeout"},
        {"coin / n++", "coin / n += 1"},
        {"/ --n; if (n > 0) ++n else { n-- }", "/ n -= 1; if (n > 0) n += 1 else { n -= 1 }"},
        {"n++", "/ n += 1"},
        {"go / n = (n) --n // n++", "go / n = (n) --n // n++"},
        {"go / say(\"a; n++\")", "go / say(\"a; n++\")"},
        {"coin [else] / n++", "coin / n += 1"},
        {"coin(amount) / n += amount", "coin / n += amount"},
        {"n >= 3", "[n >= 3]"},
        {"n>3 && n<9 / n--", "[n>3 && n<9] / n -= 1"},
        {"go / beep; n++; if (n > 0) { ring }", "go / beep(); n += 1; if (n > 0) { ring() }"},
        {"coin else", "coin"},
        {"[else]", ""},
        {"else / n = 0", "/ n = 0"},
    };
    g_autoptr(Bench) bench = bench_of("int n\ntime pause\naction say(string text)\nA -> B\n"
                                      "action beep\naction ring\n"
                                      "B -> A : \"double tap\"");
    EtInPlace piece = {ET_IN_PLACE_LABEL, nth_transition(bench, 0)};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDocument) document = et_document_snapshot(bench_document(bench));
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_test_message("%s", cases[i][0]);
        g_assert_null(et_in_place_mistake(document, piece, cases[i][0], problems));
        g_assert_true(et_in_place_store(document, piece, cases[i][0], NULL));
        assert_field(document, piece.handle, "label", cases[i][1]);

        g_assert_true(et_field_text_set(document, piece.handle, "label", "", NULL));
        g_assert_true(et_field_text_set(document, piece.handle, "trigger", cases[i][0], NULL));
        assert_field(document, piece.handle, "label", cases[i][1]);

        g_auto(EtInts) made = {0};
        g_autofree char *line = g_strconcat("B -> A : ", cases[i][0], NULL);
        g_assert_true(et_quick_entry(document, line, ET_NONE, ET_ROOT, &made, NULL));
        assert_field(document, made.at[0], "label", cases[i][1]);
    }
}

static void test_mistakes_keep_their_place(void)
{
    static const char *const cases[][2] = {
        {"after 30 seconds [oops]", "oops"},
        {"insert coin / n++; m = 1; n--", "m"},
        {"after 30 parsecs", "30 parsecs"},
        {"every 2s", "2s"},
        {"coin(n)", "(n)"},
        {"coin(5)", "(5)"},
        {"go / n", "n"},
        {"coin n = 1", "n = 1"},
    };
    g_autoptr(Bench) bench = bench_of("int n\nA -> B");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        const EtDiagnostic *mistake = et_in_place_mistake(
            bench_document(bench), (EtInPlace){ET_IN_PLACE_LABEL, nth_transition(bench, 0)},
            cases[i][0], problems);
        g_assert_nonnull(mistake);
        g_autofree char *faulty =
            g_strndup(cases[i][0] + mistake->start, (gsize)(mistake->end - mistake->start));
        g_assert_cmpstr(faulty, ==, cases[i][1]);
    }
}

static void test_signatures(void)
{
    static const char *const cases[][3] = {
        {"int n\nA -> B : coin(amount) / n += amount", "coin", "coin(int)"},
        {"A -> B : coin\nB -> A : coin(big, mass) [big && mass > 0.5]", "coin",
         "coin(bool, float)"},
        {"A -> B : coin(bool t, mass: float)\nB -> A : coin(t, mass)", "coin", "coin(bool, float)"},
        {"credit: int\nA", "credit", "credit: int"},
        {"pause : time = 2s\nA", "pause", "pause: time"},
        {"const price = 1.5;\nA", "price", "price: float"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Bench) bench = bench_of(cases[i][0]);
        const EtDocument *document = bench_document(bench);
        EtHandle event = et_document_find(document, ET_KIND_EVENT, cases[i][1]);
        g_autofree char *summary =
            et_record_summary(document, event ? event : et_find_named(document, cases[i][1]));
        g_assert_cmpstr(summary, ==, cases[i][2]);
        assert_runs(document);
    }
}

static void test_refused_lines(void)
{
    static const char *const cases[][2] = {
        {"* -> Broken : fault", "several states"},     {"A -> B : coin(other)", "name alone"},
        {"A -> B : coin(float amount)", "name alone"}, {"action refund(int)", "type and name"},
        {"const title = \"a\"", "start with"},
    };
    g_autoptr(Bench) bench = bench_of("event coin(int amount)\nA");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bool is_mistake = false;
        g_autofree char *said =
            et_quick_preview(bench_document(bench), cases[i][0], ET_NONE, ET_ROOT, &is_mistake);
        g_assert_true(is_mistake);
        g_assert_nonnull(strstr(said, cases[i][1]));
    }
}

static void test_state_code(void)
{
    g_autoptr(Bench) bench = bench_of("int n\nA / n++");
    type_in(bench, bench_state(bench, "A"), "exit", "n--\nbeep\n++n");
    assert_field(bench_document(bench), bench_state(bench, "A"), "entry", "n += 1");
    assert_field(bench_document(bench), bench_state(bench, "A"), "exit", "n -= 1\nbeep()\nn += 1");
}

static void test_else_stays_last(void)
{
    g_autoptr(Bench) bench = bench_of("A -> B : coin [n > 2]\nA -> C : else\nA -> D : kick\n"
                                      "A -> D : coin [n > 1]");
    assert_outline(bench_document(bench),
                   "A B C D; A>B coin [n > 2]; A>D coin [n > 1]; A>C coin; A>D kick");
    type_in(bench, nth_transition(bench, 2), "guard", "[n > 0]");
    type_in(bench, nth_transition(bench, 0), "guard", "else");
    assert_outline(bench_document(bench),
                   "A B C D; A>D coin [n > 1]; A>C coin [n > 0]; A>D kick; A>B coin");

    /* An order that was chosen by hand is not undone by a change of code. */
    type_in(bench, nth_transition(bench, 3), "priority", "1");
    type_in(bench, nth_transition(bench, 0), "label", "coin / n = 0");
    g_assert_cmpstr(bench_transition(bench, 0)->code, ==, "n = 0");

    g_autoptr(Bench) choice = bench_of("choice C -> A : [else]\nC -> B : [ok]");
    assert_outline(bench_document(choice), "C(choice) A B; C>B [ok]; C>A");
}

static void test_quick_preview(void)
{
    static const struct {
        const char *line, *status;
        bool is_mistake;
    } cases[] = {
        {"uint8_t len = 0", "Adds variable “len”: int", false},
        {"unsigned long ticks = 0;", "Adds variable “ticks”: int", false},
        {"A : double speed = 1.5", "Adds variable “speed”: float", false},
        {"double jump", "Adds state “double jump”", false},
        {"Vector2 at = 0", "start with bool, int, float or time", true},
        {"uint64_t big", "start with bool, int, float or time", true},
        {"len = 0", "looks like code", true},
        {"beep()", "looks like code", true},
        {"\"len = 0\"", "Adds state", false},
        {"A -> B : go / n = = 1", "", true},
        {"A / n = true", "bool", true},
        {"A -> B : go [ready] / m++", "Ctrl+Enter also declares ready, m", false},
    };
    g_autoptr(Bench) bench = bench_of("int n\nA -> B");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bool is_mistake = false;
        g_autofree char *status =
            et_quick_preview(bench_document(bench), cases[i].line, ET_NONE, ET_ROOT, &is_mistake);
        g_test_message("%s: %s", cases[i].line, status);
        g_assert_nonnull(strstr(status, cases[i].status));
        g_assert_cmpint(is_mistake, ==, cases[i].is_mistake);
    }
}

static void test_unfinished_work_waits(void)
{
    g_autoptr(Bench) bench = bench_of("A -> B : go\nint unused");
    g_autoptr(EtDiagnostics) all = et_diagnostics_new();
    et_plan_unref(et_check(bench_document(bench), all));
    g_assert_cmpuint(all->len, ==, 2);
    g_assert_cmpuint(et_editor_problems(bench->editor)->len, ==, 0);
    g_assert_cmpuint(et_editor_count_waiting(bench->editor), ==, 2);

    et_editor_show_waiting(bench->editor, true);
    bench_enter(bench, "C");
    g_assert_cmpuint(et_editor_problems(bench->editor)->len, ==, 2);
    g_assert_cmpuint(et_editor_count_waiting(bench->editor), ==, 1);

    et_editor_show_waiting(bench->editor, false);
    bench_enter(bench, "A -> C : go");
    const EtDiagnostics *shown = et_editor_problems(bench->editor);
    g_assert_cmpuint(shown->len, ==, 1);
    g_assert_cmpstr(((EtDiagnostic *)shown->pdata[0])->code, ==, "shadowed");
}

static void test_places_have_no_file_keys(void)
{
    static const char *const cases[][2] = {
        {"go [", "transition “A” → “B”"},
        {"go / n = 1", "transition “A” → “B” › Actions"},
    };
    g_autoptr(Bench) bench = bench_of("A -> B");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        type_in(bench, nth_transition(bench, 0), "label", cases[i][0]);
        g_assert_cmpstr(et_diagnostics_first_error(et_editor_problems(bench->editor))->where, ==,
                        cases[i][1]);
    }
}

static void test_examples(void)
{
    static const char *const expected[] = {"coin [credit > 0]", "Idle -> Paid : coin [credit > 0]",
                                           "in(Paid) && credit > 0", "credit=0..3"};
    g_autoptr(Bench) bench = bench_of("const int price = 3\nint credit\nIdle -> Paid : coin");
    for (EtExample kind = 0; kind < G_N_ELEMENTS(expected); kind++) {
        g_autofree char *example = et_example(bench_document(bench), kind);
        g_assert_cmpstr(example, ==, expected[kind]);
    }
    int start = 0;
    g_autoptr(GPtrArray) offers =
        et_complete(bench_document(bench), ET_NONE, ET_TEXT_LABEL, "time", 4, &start);
    g_assert_cmpstr(((EtCompletion *)offers->pdata[0])->text, ==, "after(");
}

static void test_field_clears_short_arrow(void)
{
    g_autoptr(Bench) bench = bench_of("A -> B");
    EtViewport view = {{-300, -300}, 1, 900, 700};
    EtRect a = et_viewport_to_screen(&view, bench_box(bench, "A"));
    EtRect b = et_viewport_to_screen(&view, bench_box(bench, "B"));
    EtRect wanted = et_rect_around(et_rect_centre(et_rect_union(a, b)), 300, 28);
    g_assert_true(et_rect_overlaps(wanted, a));
    EtRect spot = et_clear_spot(bench_scene(bench), &view, wanted, (EtRect){0});
    g_assert_false(et_rect_overlaps(spot, a) || et_rect_overlaps(spot, b));
    g_assert_cmpfloat(et_distance(et_rect_centre(spot), et_rect_centre(wanted)), <, 60);
}

static void test_mending_while_simulating(void)
{
    g_autoptr(Bench) bench = bench_of("A -> B : go [oops]");
    EtRect label;
    g_assert_true(et_scene_text_box(bench_scene(bench), nth_transition(bench, 0), &label));
    et_tools_set_simulating(bench->tools, true);
    g_assert_cmpint(bench_double_click(bench, et_rect_centre(label)).edit.kind, ==,
                    ET_IN_PLACE_LABEL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/typing/labels", test_labels);
    g_test_add_func("/typing/mistakes-keep-their-place", test_mistakes_keep_their_place);
    g_test_add_func("/typing/signatures", test_signatures);
    g_test_add_func("/typing/refused-lines", test_refused_lines);
    g_test_add_func("/typing/state-code", test_state_code);
    g_test_add_func("/typing/else-stays-last", test_else_stays_last);
    g_test_add_func("/typing/quick-preview", test_quick_preview);
    g_test_add_func("/typing/unfinished-work-waits", test_unfinished_work_waits);
    g_test_add_func("/typing/places-have-no-file-keys", test_places_have_no_file_keys);
    g_test_add_func("/typing/examples", test_examples);
    g_test_add_func("/typing/field-clears-short-arrow", test_field_clears_short_arrow);
    g_test_add_func("/typing/mending-while-simulating", test_mending_while_simulating);
    return g_test_run();
}
