/* Other people's SCXML files, which are kept outside the repository. */

#include "base/text.h"
#include "formats/native/native.h"
#include "formats/registry.h"
#include "sim/sim.h"
#include "support/support.h"

#include <json-glib/json-glib.h>
#include <string.h>

#define SUITE "jbeard4+scxml-test-framework"

static EtPlan *plan_of(const char *path)
{
    g_autoptr(EtDocument) imported = load_document(path);
    /* What runs is what a user would save. */
    g_autofree char *text = et_native_write(imported);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtDocument) document = et_native_read(text, problems);
    EtPlan *plan = document ? et_plan_new(document, problems) : NULL;
    if (!plan)
        g_error("%s", et_diagnostics_format(problems, path));
    return plan;
}

static void assert_active(const EtSim *sim, JsonArray *ids, const char *path)
{
    g_auto(EtInts) active = et_sim_active(sim, true);
    bool same = active.n == (int)json_array_get_length(ids);
    for (guint i = 0; i < json_array_get_length(ids); i++)
        same &= et_ints_has(
            active, et_plan_find_state(et_sim_plan(sim), json_array_get_string_element(ids, i)));
    if (!same)
        g_error("%s: the wrong states are active", path);
}

static void run_case(const char *path)
{
    g_autofree char *answers_path =
        g_strdup_printf("%.*s.json", (int)(strrchr(path, '.') - path), path);
    g_autofree char *text = read_text(answers_path);
    g_autoptr(JsonNode) root = json_from_string(text, NULL);
    JsonObject *answers = json_node_get_object(root);

    g_autoptr(EtPlan) plan = plan_of(path);
    g_autoptr(EtSim) sim = et_sim_new(plan);
    et_sim_start(sim, NULL);
    assert_active(sim, json_object_get_array_member(answers, "initialConfiguration"), path);
    JsonArray *steps = json_object_get_array_member(answers, "events");
    for (guint i = 0; i < json_array_get_length(steps); i++) {
        JsonObject *step = json_array_get_object_element(steps, i);
        g_autoptr(GString) script = g_string_new(NULL);
        g_string_printf(script, "wait(%dms) ",
                        (int)json_object_get_int_member_with_default(step, "after", 0));
        et_append_quoted(script, json_object_get_string_member(
                                     json_object_get_object_member(step, "event"), "name"));
        g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script->str, NULL);
        for (guint n = 0; n < inputs->len; n++)
            et_sim_apply(sim, inputs->pdata[n], NULL);
        assert_active(sim, json_object_get_array_member(step, "nextConfiguration"), path);
    }
}

static void test_required_cases(void)
{
    g_autofree char *corpus = find_corpus("scxml");
    if (!corpus)
        return;
    g_autofree char *list_path = g_build_filename(corpus, SUITE, "MUST_PASS.txt", NULL);
    g_autofree char *list = read_text(list_path);
    g_auto(GStrv) names = g_strsplit(g_strchomp(list), "\n", -1);
    g_assert_cmpuint(g_strv_length(names), ==, 101);
    for (int i = 0; names[i]; i++) {
        g_autofree char *path = g_build_filename(corpus, SUITE, names[i], NULL);
        run_case(path);
    }
}

static void test_cases_with_scripts_and_timers(void)
{
    static const char *const names[] = {
        "assign-current-small-step/test0",
        "assign/assign_obj_literal",
        "data/data_obj_literal",
        "delayedSend/send1",
        "delayedSend/send3",
        "internal-transitions/test0",
        "script/test0",
        "script/test1",
        "script/test2",
    };
    g_autofree char *corpus = find_corpus("scxml");
    for (gsize i = 0; corpus && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf("%s/" SUITE "/test/%s.scxml", corpus, names[i]);
        run_case(path);
    }
}

static int start_all(const char *path)
{
    if (g_str_has_suffix(path, ".scxml") || g_str_has_suffix(path, ".xml")) {
        g_autoptr(EtPlan) plan = plan_of(path);
        g_autoptr(EtSim) sim = et_sim_new(plan);
        et_sim_start(sim, NULL);
        if (et_sim_has_fault(sim))
            g_error("%s: %s", path, et_sim_describe_fault(sim));
        return 1;
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        count += start_all(entry);
    }
    return count;
}

static void test_every_file_starts(void)
{
    g_autofree char *corpus = find_corpus("scxml");
    if (corpus)
        g_assert_cmpint(start_all(corpus), >, 101);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scxml-corpus/required-cases", test_required_cases);
    g_test_add_func("/scxml-corpus/scripts-and-timers", test_cases_with_scripts_and_timers);
    g_test_add_func("/scxml-corpus/every-file-starts", test_every_file_starts);
    return g_test_run();
}
