#include "analysis/check.h"
#include "automata/drawing.h"
#include "automata/script.h"
#include "formats/native/native.h"
#include "runs/scenario.h"
#include "support/scene-checks.h"
#include "support/support.h"

static void assert_scenarios_cover(const EtDocument *document)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_check(document, problems);
    g_assert_nonnull(plan);
    g_autoptr(EtCoverage) coverage = et_coverage_new(plan);
    ET_EACH (handle, et_document_all(document, ET_KIND_SCENARIO)) {
        g_autoptr(EtOutcome) outcome = et_scenario_run(
            plan, et_document_scenario(document, handle)->inputs, coverage, problems);
        g_assert_cmpstr(outcome->message, ==, NULL);
        g_assert_cmpint(outcome->n_expects, >, 0);
    }
    g_autofree char *messages = et_diagnostics_format(problems, NULL);
    g_assert_cmpstr(messages, ==, "");
    g_auto(EtInts) states = et_coverage_list(coverage, ET_KIND_STATE, false);
    g_auto(EtInts) transitions = et_coverage_list(coverage, ET_KIND_TRANSITION, false);
    g_assert_cmpint(states.n + transitions.n, ==, 0);
}

static void assert_words_hold(const EtDocument *document)
{
    g_autoptr(EtAutomaton) automaton = et_automaton_read(document, NULL);
    g_assert_cmpint(et_document_all(document, ET_KIND_SCENARIO).n, >, 1);
    ET_EACH (handle, et_document_all(document, ET_KIND_SCENARIO)) {
        g_autoptr(GArray) inputs =
            et_word_inputs_parse(automaton, et_document_scenario(document, handle)->inputs, NULL);
        g_auto(EtReading) reading = et_reading_start(automaton);
        for (guint i = 0; i < inputs->len; i++)
            g_assert_true(et_word_input_apply(&reading, &g_array_index(inputs, EtWordInput, i)));
    }
}

static void test_example(gconstpointer path)
{
    g_autoptr(EtDocument) document = load_document(path);
    assert_contains(et_document_machine(document)->state.note, ". ");
    g_assert_cmpint(et_document_all(document, ET_KIND_NOTE).n, >, 0);
    (et_traits(document)->reads_words ? assert_words_hold : assert_scenarios_cover)(document);

    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);

    /* Nothing is left to be placed, and saving would change no line. */
    et_scene_pin(scene, document);
    g_autofree char *saved = et_native_write(document);
    g_autofree char *shipped = read_text(path);
    g_assert_cmpstr(saved, ==, shipped);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *path = source_path("data/examples");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_assert_nonnull(folder);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".fsm.json"))
            continue;
        g_autofree char *test = g_strconcat("/examples/", name, NULL);
        char *file = g_build_filename(path, name, NULL);
        g_ptr_array_add(files, file);
        g_test_add_data_func(test, file, test_example);
    }
    return g_test_run();
}
