#include "editing/bench.h"

#include "editing/clipboard.h"
#include "editing/commands/commands.h"
#include "editing/structure/structure.h"
#include "formats/native/native.h"

static Bench *bench_typed(const char *lines)
{
    Bench *bench = bench_new(et_document_new("m"));
    bench_enter(bench, lines);
    return bench;
}

static void run(Bench *bench, const char *ids, const char *command, const char *word)
{
    if (ids)
        bench_select(bench, ids);
    g_assert_true(et_apply_command(bench->editor, bench_scene(bench), command, word));
}

static bool is_initial(Bench *bench, const char *id)
{
    return et_is_initial(bench_document(bench), bench_state(bench, id));
}

/* By way of text, as between two windows. */
static void copy_and_paste(Bench *from, const char *ids, Bench *to)
{
    bench_select(from, ids);
    g_autoptr(EtDocument) copy = et_copy(bench_scene(from), et_editor_selection(from->editor));
    g_autofree char *text = et_native_write(copy);
    g_autoptr(EtDocument) read = et_native_read(text, NULL);
    g_auto(EtInts) pasted =
        et_paste(et_editor_begin(to->editor), read, ET_ROOT, (EtPoint){0, 0}, NULL);
    et_editor_commit(to->editor);
    g_assert_cmpint(pasted.n, >, 0);
}

static void test_delete_and_reopen(void)
{
    g_autoptr(Bench) bench =
        bench_typed("A -> B -> C -> A : next\nB { B1 }\nB : int own\nC -> B1 : in\ninitial B");
    run(bench, "B", "delete", NULL);
    g_autofree char *saved = et_native_write(bench_document(bench));
    g_autoptr(EtDocument) reopened = et_native_read(saved, NULL);
    assert_outline(reopened, "A C; C>A next");
    g_assert_cmpint(et_document_all(reopened, ET_KIND_VARIABLE).n, ==, 0);
    assert_runs(reopened);
}

static void test_wrap_keeps_places_and_start(void)
{
    g_autoptr(Bench) bench = bench_typed("A -> B -> C -> D : next\ninitial C");
    EtRect before = bench_box(bench, "C");
    bench_select(bench, "C B");
    et_wrap(et_editor_begin(bench->editor), et_editor_selection(bench->editor));
    et_editor_commit(bench->editor);
    assert_outline(bench_document(bench), "A Group{B C} D; A>B next; B>C next; C>D next");
    g_assert_true(et_rect_equal(before, bench_box(bench, "C")));
    g_assert_true(is_initial(bench, "Group") && is_initial(bench, "C"));
    run(bench, "C", "move-out", NULL);
    assert_outline(bench_document(bench), "A Group{B} D C; A>B next; B>C next; C>D next");
    assert_runs(bench_document(bench));
    assert_siblings_apart(bench);
}

static void test_regions(void)
{
    g_autoptr(Bench) bench = bench_typed("P { A, initial B }");
    for (int i = 0; i < 2; i++) {
        et_add_region(et_editor_begin(bench->editor), bench_state(bench, "P"));
        et_editor_commit(bench->editor);
    }
    assert_outline(bench_document(bench), "P(parallel){Region{A B} Region2 Region3}");
    g_assert_true(is_initial(bench, "B"));
    assert_siblings_apart(bench);
    EtRect inside = et_scene_interior(bench_scene(bench), bench_state(bench, "Region2"));
    bench_double_click(bench, (EtPoint){inside.x + ET_GRID, inside.y + ET_GRID});
    assert_outline(bench_document(bench), "P(parallel){Region{A B} Region2{State} Region3}");
    assert_runs(bench_document(bench));
}

static void test_refusals(void)
{
    g_autoptr(Bench) bench = bench_typed("P { A }, final F");
    const EtDocument *document = bench_document(bench);
    g_assert_false(et_can_nest(document, bench_state(bench, "P"), bench_state(bench, "A")));
    g_assert_false(et_can_nest(document, bench_state(bench, "P"), bench_state(bench, "P")));
    g_assert_false(et_can_nest(document, bench_state(bench, "A"), bench_state(bench, "F")));
    run(bench, "P A", "state-type", "choice");
    assert_outline(bench_document(bench), "P{A(choice)} F(final)");
}

static void test_order_and_modes(void)
{
    g_autoptr(Bench) bench = bench_typed("A -> B : one\nB -> A : other\nA -> B : two");
    et_editor_select_one(bench->editor, bench_transition(bench, 0)->record.handle);
    run(bench, NULL, "move-later", NULL);
    run(bench, NULL, "mode", "pop");
    assert_outline(bench_document(bench), "A B; B>A other; A>B two; A>(pop) one");
    run(bench, "B", "move-earlier", NULL);
    assert_outline(bench_document(bench), "B A; B>A other; A>B two; A>(pop) one");
    g_assert_true(is_initial(bench, "A"));
}

static void test_paste_two_of_three(void)
{
    g_autoptr(Bench) bench =
        bench_typed("A -> B : ab [in(A) && !in(C)]\nB -> C : bc\nC -> A : ca\nB : tick");
    copy_and_paste(bench, "A B", bench);
    assert_outline(bench_document(bench), "A B C A2 B2; A>B ab [in(A) && !in(C)]; B>C bc; C>A ca; "
                                          "B> tick; A2>B2 ab [in(A2) && !in(C)]; B2> tick");
    assert_runs(bench_document(bench));
    assert_siblings_apart(bench);
}

static void test_paste_brings_declarations(void)
{
    g_autoptr(Bench) from =
        bench_typed("const int MAX = 3\nint hp = MAX\nint unused\ncondition near\naction "
                    "say(string text)\nevent hit.hard(int n)\nevent ping(int k)\n"
                    "P { A, B }\nP : int outer\nA : int own\nA -> B : hit.hard [near] / hp -= n + "
                    "own + outer; say(\"ow\"); raise ping(1)");
    g_autoptr(Bench) to = bench_typed("X\naction near\naction say(string other)");
    copy_and_paste(from, "A B", to);
    copy_and_paste(from, "A B", to);
    assert_runs(bench_document(to));
    const EtDocument *document = bench_document(to);
    g_assert_cmpint(et_document_find(document, ET_KIND_VARIABLE, "unused"), ==, ET_NONE);
    g_assert_cmpint(et_document_all(document, ET_KIND_ACTION).n, ==, 2);
    g_assert_cmpint(et_document_all(document, ET_KIND_EVENT).n, ==, 2);
    g_assert_cmpstr(bench_transition(to, 0)->guard, ==, "near2");
    assert_contains(bench_transition(to, 1)->code, "hp -= n + own2 + outer");
}

static void test_duplicate(void)
{
    g_autoptr(Bench) bench = bench_typed("P { Q { A, initial B } }\nA -> B : go");
    bench_select(bench, "Q A");
    EtScene *scene = bench_scene(bench);
    g_auto(EtInts) copies =
        et_duplicate(scene, et_editor_begin(bench->editor), et_editor_selection(bench->editor));
    et_editor_commit(bench->editor);
    assert_outline(bench_document(bench), "P{Q{A B} Q2{A2 B2}}; A>B go; A2>B2 go");
    g_assert_true(is_initial(bench, "B2"));
    assert_siblings_apart(bench);
}

static bool store(Bench *bench, EtInPlace piece, const char *text)
{
    bool stored = et_in_place_store(et_editor_begin(bench->editor), piece, text, NULL);
    et_editor_commit(bench->editor);
    return stored;
}

static void test_names_in_place(void)
{
    g_autoptr(Bench) bench = bench_typed("parallel P { L { Off, On }, R { X } }");
    g_assert_false(store(bench, (EtInPlace){ET_IN_PLACE_NAME, bench_state(bench, "On")}, "Off"));
    g_assert_true(store(bench, (EtInPlace){ET_IN_PLACE_NAME, bench_state(bench, "X")}, " Off "));
    assert_outline(bench_document(bench), "P(parallel){L{Off On} R{Off2}}");
    g_assert_cmpstr(
        et_state_title(et_document_state(bench_document(bench), bench_state(bench, "Off2"))), ==,
        "Off");
}

static void test_label_mistakes(void)
{
    static const char *const cases[][2] = {
        {"go [hp > 0", "[hp > 0"}, {"go   [ hq > 0 ]", "hq"}, {"é  /  hp = 1; jump()", "jump"}};
    g_autoptr(Bench) bench = bench_typed("int hp\nA -> B");
    EtInPlace piece = {ET_IN_PLACE_LABEL, bench_transition(bench, 0)->record.handle};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        const EtDiagnostic *mistake =
            et_in_place_mistake(bench_document(bench), piece, cases[i][0], problems);
        g_assert_nonnull(mistake);
        g_autofree char *marked =
            g_strndup(cases[i][0] + mistake->start, (gsize)(mistake->end - mistake->start));
        g_assert_cmpstr(marked, ==, cases[i][1]);
    }
    g_assert_true(store(bench, piece, "go [hp > 0"));
    assert_outline(bench_document(bench), "A B; A>B go [hp > 0");
    assert_reopens(bench_document(bench));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/structure/delete-and-reopen", test_delete_and_reopen);
    g_test_add_func("/structure/wrap-keeps-places-and-start", test_wrap_keeps_places_and_start);
    g_test_add_func("/structure/regions", test_regions);
    g_test_add_func("/structure/refusals", test_refusals);
    g_test_add_func("/structure/order-and-modes", test_order_and_modes);
    g_test_add_func("/structure/paste-two-of-three", test_paste_two_of_three);
    g_test_add_func("/structure/paste-brings-declarations", test_paste_brings_declarations);
    g_test_add_func("/structure/duplicate", test_duplicate);
    g_test_add_func("/structure/names-in-place", test_names_in_place);
    g_test_add_func("/structure/label-mistakes", test_label_mistakes);
    return g_test_run();
}
