/* Warnings, proofs and automata, in the window. */

#include "harness.h"

#include "formats/native/native.h"

static EtWindow *other_window(EtWindow *window)
{
    gui_wait(gui_count_windows() == 2);
    GList *windows = gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(window)));
    return windows->data == window ? windows->next->data : windows->data;
}

static EtWindow *start_on_machine(const char *members)
{
    g_autoptr(EtDocument) document = document_from(members);
    g_autofree char *text = et_native_write(document);
    g_assert_true(g_file_set_contents("game.fsm.json", text, -1, NULL));
    return gui_start_on("game.fsm.json");
}

static void test_warning_and_fix(void)
{
    EtWindow *window =
        start_on_machine("'states': [{'id': 'Play'}, {'id': 'Over'}], 'transitions': "
                         "[{'from': 'Play', 'to': 'Over', 'on': 'die'}]");
    EtHandle over = gui_state(window, "Over");
    g_assert_false(gui_is_marked(window, over, ET_MARK_WARNING));
    gui_press(window, "Show 1 unfinished part");
    gui_wait(gui_is_marked(window, over, ET_MARK_WARNING));
    gui_press(window, "state “Over”");
    g_assert_true(et_editor_is_selected(et_window_editor(window), over));
    gui_screenshot("warning");
    gui_press(window, "Make It Final");
    g_assert_cmpint(et_document_state(gui_document(window), over)->type, ==, ET_STATE_FINAL);
    gui_wait(!gui_is_marked(window, over, ET_MARK_WARNING));
}

static void test_counterexample(void)
{
    EtWindow *window = gui_start_on_example("airlock");
    gui_press(window, "Prove");
    gui_fill(window, "What must never be true", "in(InnerOpen) && in(Outer_Open)");
    gui_wait(gui_shows(window, "did you mean “OuterOpen”?"));
    gui_fill(window, "What must never be true", "in(InnerOpen) && in(OuterOpen)");
    gui_wait(gui_shows(window, "open_inner wait(3s) close_inner open_outer blocked wait(3s)"));
    gui_screenshot("counterexample");
    gui_press(window, "Save as a Property");
    g_assert_cmpint(et_document_all(gui_document(window), ET_KIND_PROPERTY).n, ==, 1);
    gui_press(window, "Replay in the Simulator");
    gui_wait(gui_is_marked(window, gui_state(window, "OuterOpen"), ET_MARK_ACTIVE));
    g_assert_true(gui_is_marked(window, gui_state(window, "InnerOpen"), ET_MARK_ACTIVE));
    gui_screenshot("replayed");

    gui_press(window, "Prove");
    gui_press(window, "Find Traps");
    gui_wait(gui_shows(window, "Never stuck"));
    gui_screenshot("no-traps");
    gui_press(window, "Cover All");
    gui_press(window, "Save the Scenarios");
    g_assert_cmpint(et_document_all(gui_document(window), ET_KIND_SCENARIO).n, >, 2);
}

static void test_untried(void)
{
    EtWindow *window = start_on_machine(
        "'variables': [{'name': 'n', 'type': 'int'}], 'states': [{'id': 'A'}, {'id': 'B'}], "
        "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n == 144'}]");
    gui_press(window, "Prove");
    gui_fill(window, "What must never be true", "B");
    gui_wait(gui_shows(window, "Untried: other values of n;"));
    g_assert_false(gui_shows(window, "Never true"));
    gui_screenshot("untried");
}

/* Each of its millions of situations has thousands of inputs, so it would take hours. */
static void test_cancel(void)
{
    EtWindow *window = start_on_machine(
        "'events': [{'name': 'hit', 'params': [{'name': 'force', 'type': 'int'}]}], 'variables': "
        "[{'name': 'n', 'type': 'int'}], 'states': [{'id': 'A'}], 'transitions': [{'from': 'A', "
        "'on': 'hit', 'guard': 'force > 0', 'do': 'n += 2'}]");
    gui_press(window, "Prove");
    gui_fill(window, "Values that the host gives, as in name=0..3; event.parameter=1,5; dt=16ms",
             "hit.force=0..9000");
    gui_fill(window, "What must never be true", "n % 2 == 1");
    gui_press(window, "Cancel");
    gui_wait(gui_shows(window, "No answer: cancelled"));
}

static void test_nfa_run(void)
{
    EtWindow *window = gui_start_on_example("third_from_end");
    gui_press(window, "Simulate");
    gui_type("baab");
    gui_find(window, "Accepted");
    g_assert_true(gui_shows(window, "q0 –b→ q0 –a→ q1 –a→ q2 –b→ q3"));
    g_assert_true(gui_is_marked(window, gui_state(window, "q1"), ET_MARK_COVERED));
    gui_screenshot("nfa-accepted");
    gui_press(window, "Step Back");
    g_assert_true(gui_shows(window, "Active: q0, q1, q2"));
    g_assert_true(gui_is_marked(window, gui_state(window, "q0"), ET_MARK_ACTIVE));
    g_assert_true(gui_is_marked(window, gui_state(window, "q2"), ET_MARK_ACTIVE));
    g_assert_false(gui_is_marked(window, gui_state(window, "q3"), ET_MARK_ACTIVE));
    gui_screenshot("nfa-step");
    gui_press(window, "Back to the Start");
    gui_press(window, "Step Forward");
    gui_find(window, "Read 1 of 4");
    gui_press(window, "Read to the End");
    gui_find(window, "Accepted");
    gui_press(window, "Words to test");
    gui_type("abb");
    gui_key("Return");
    gui_type("bbb");
    gui_find(window, "1 of 2 accepted");
    gui_press(window, "reject");
    gui_find(window, "Rejected");
    gui_press(window, "Edit");
    g_assert_false(gui_is_marked(window, gui_state(window, "q0"), ET_MARK_ACTIVE));

    gui_press(window, "Automaton");
    gui_press(NULL, "Determinize");
    EtWindow *result = other_window(window);
    g_assert_cmpint(et_document_all(gui_document(result), ET_KIND_STATE).n, ==, 8);
    gui_state(result, "{q0,q1,q3}");
    gui_screenshot("determinized");
}

static void test_new_automaton(void)
{
    EtWindow *window = gui_start();
    gui_press(window, "New Automaton");
    gui_key("ctrl+k");
    gui_type("q0 -> q0 : +, (");
    gui_key("Return");
    gui_type("q0 -> q1");
    gui_key("Return Escape");
    gui_click_at(et_window_canvas(window), et_rect_centre(gui_box(window, gui_state(window, "q1"))),
                 3);
    gui_press(NULL, "Toggle Accepting");
    gui_press(window, "Simulate");
    gui_type("(+");
    gui_wait(gui_shows(window, "q0 –(→ q0 –+→ q0 –ε→ q1"));
    gui_screenshot("new-automaton");
}

static void test_regex(void)
{
    EtWindow *window = gui_start_on_example("even_zeros");
    gui_press(window, "Automaton");
    gui_press(NULL, "To a Regular Expression");
    gui_wait(gui_shows(NULL, "(1|01*0)*"));
    gui_screenshot("to-regex");
    gui_press(NULL, "Close");
    gui_press(window, "Automaton");
    gui_press(NULL, "From a Regular Expression…");
    gui_fill(NULL, "(a|b)*abb", "(a|b");
    gui_wait(gui_shows(NULL, "never closed"));
    gui_type(")*c");
    gui_key("Return");
    g_assert_cmpint(et_document_all(gui_document(other_window(window)), ET_KIND_STATE).n, ==, 4);
}

static void test_mealy_tape(void)
{
    EtWindow *window = gui_start_on_example("edge_detector");
    gui_press(window, "Tape");
    gui_type("01101");
    gui_find(window, "Output: 01011");
    gui_screenshot("mealy");
    EtHandle loop = et_document_all(gui_document(window), ET_KIND_TRANSITION).at[0];
    gui_double_click_at(et_window_canvas(window), et_rect_centre(gui_box(window, loop)));
    gui_key("ctrl+a");
    gui_type("0/x");
    gui_key("Return");
    gui_find(window, "Output: x1011");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/analysis/warning-and-fix", test_warning_and_fix);
    gui_add("/gui/analysis/counterexample", test_counterexample);
    gui_add("/gui/analysis/cancel", test_cancel);
    gui_add("/gui/analysis/untried", test_untried);
    gui_add("/gui/analysis/nfa-run", test_nfa_run);
    gui_add("/gui/analysis/new-automaton", test_new_automaton);
    gui_add("/gui/analysis/regex", test_regex);
    gui_add("/gui/analysis/mealy-tape", test_mealy_tape);
    return gui_run();
}
