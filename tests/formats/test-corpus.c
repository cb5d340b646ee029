/* Other people's diagrams: each imports and runs, or is refused by name. */

#include "automata/accept.h"
#include "automata/drawing.h"
#include "formats/registry.h"
#include "sim/sim.h"
#include "support/support.h"

#include <string.h>

static void try_file(const char *path, int *imported)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    const EtFormat *format = NULL;
    g_autoptr(EtDocument) document = et_document_load(path, ET_READ_AS_USUAL, &format, problems);
    g_assert_true(format == et_format_for_name(path));
    g_autoptr(EtAutomaton) automaton = NULL;
    g_autoptr(EtPlan) plan = NULL;
    if (document && et_traits(document)->reads_words)
        automaton = et_automaton_read(document, problems);
    else if (document)
        plan = et_plan_new(document, problems);
    g_autofree char *said = et_diagnostics_format(problems, path);
    if (strstr(said, "left out") ||
        (!plan && !automaton && !strstr(said, "(PDA)") && !strstr(said, "Turing machine")))
        g_error("%s", said);
    *imported += document != NULL;
    if (!plan)
        return;
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    et_sim_start(sim, NULL);
    for (int i = 0; i < 200; i++)
        et_sim_apply(sim,
                     &(EtInput){ET_INPUT_EVENT, g_rand_int_range(dice, 0, plan->other_event + 1)},
                     NULL);
    if (et_sim_has_fault(sim))
        g_error("%s: %s", path, et_sim_describe_fault(sim));
}

static void try_folder(const char *folder, int *tried, int *imported)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            try_folder(path, tried, imported);
        } else if (et_format_for_name(name)) {
            try_file(path, imported);
            ++*tried;
        }
    }
}

static void test_all_import(gconstpointer name)
{
    g_autofree char *corpus = find_corpus(name);
    int tried = 0, imported = 0;
    if (!corpus)
        return;
    try_folder(corpus, &tried, &imported);
    g_test_message("%d of %d import", imported, tried);
    g_assert_cmpint(tried, >, 30);
    g_assert_cmpint(100 * imported, >=, 95 * tried);
}

static void test_expected_words(void)
{
    g_autofree char *corpus = find_corpus("jflap");
    if (!corpus)
        return;
    g_autofree char *table_path = g_build_filename(corpus, "EXPECTED.tsv", NULL);
    g_autofree char *table = read_text(table_path);
    g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
    for (int i = 1; rows[i]; i++) {
        g_auto(GStrv) cells = g_strsplit(rows[i], "\t", 3);
        g_autofree char *path = g_build_filename(corpus, cells[0], NULL);
        g_autoptr(EtDocument) document = et_document_load(path, ET_READ_AS_USUAL, NULL, NULL);
        g_autoptr(EtAutomaton) automaton = et_automaton_read(document, NULL);
        if (et_accepts(automaton, cells[1]) != g_str_has_prefix(cells[2], "accept"))
            g_test_fail_printf("%s", rows[i]);
    }
    g_assert_cmpuint(g_strv_length(rows), >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/corpus/plantuml", "plantuml", test_all_import);
    g_test_add_data_func("/corpus/mermaid", "mermaid", test_all_import);
    g_test_add_data_func("/corpus/jflap", "jflap", test_all_import);
    g_test_add_data_func("/corpus/dot", "dot", test_all_import);
    g_test_add_func("/corpus/expected-words", test_expected_words);
    return g_test_run();
}
