/* The generator is only a good judge of other code if its charts are sound, lively and varied. */

#include "formats/native/native.h"
#include "sim/sim.h"
#include "support/random-chart.h"

#include <string.h>

enum {
    N_CHARTS = 600,
    N_INPUTS = 60,
};

typedef struct {
    int transitions, resumes;
    int endings[ET_STATUS_QUEUE_FULL + 1];
} Census;

static void run_chart(guint32 seed, Census *census)
{
    g_autoptr(EtDocument) document = random_chart(seed);
    g_autofree char *script = random_script(document, seed, N_INPUTS);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_plan_new(document, problems);
    g_autoptr(GPtrArray) inputs = plan ? et_inputs_parse(plan, script, problems) : NULL;
    if (!inputs)
        g_error("seed %u: %s%s", seed, et_diagnostics_format(problems, NULL),
                et_native_write(document));
    g_assert_cmpint(inputs->len, ==, N_INPUTS);

    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    et_sim_start(sim, reaction);
    for (guint i = 0; i < inputs->len; i++) {
        census->transitions += et_sim_apply(sim, inputs->pdata[i], reaction);
        for (guint e = 0; e < reaction->effects->len; e++)
            census->resumes +=
                g_array_index(reaction->effects, EtEffect, e).kind == ET_EFFECT_RESUME;
    }
    census->endings[et_sim_status(sim)]++;
}

static void test_charts_run(void)
{
    Census census = {0};
    for (guint32 seed = 0; seed < N_CHARTS; seed++)
        run_chart(seed, &census);
    const int *endings = census.endings;
    g_test_message("%d inputs took a transition; %d resumes; %d done, %d loops, %d full queues",
                   census.transitions, census.resumes, endings[ET_STATUS_DONE],
                   endings[ET_STATUS_TOO_MANY_STEPS], endings[ET_STATUS_QUEUE_FULL]);
    g_assert_cmpint(endings[ET_STATUS_RUNNING] + endings[ET_STATUS_ASLEEP], >, N_CHARTS * 3 / 4);
    g_assert_cmpint(endings[ET_STATUS_DONE], >, 0);
    g_assert_cmpint(endings[ET_STATUS_TOO_MANY_STEPS], >, 0);
    g_assert_cmpint(endings[ET_STATUS_QUEUE_FULL], >, 0);
    g_assert_cmpint(endings[ET_STATUS_TOO_MANY_FIRINGS], ==, 0);
    g_assert_cmpint(census.transitions, >, N_CHARTS * N_INPUTS / 4);
    g_assert_cmpint(census.resumes, >, N_CHARTS);
}

static char *chart_text(guint32 seed)
{
    g_autoptr(EtDocument) document = random_chart(seed);
    return et_native_write(document);
}

static void test_charts_repeat_and_reopen(void)
{
    for (guint32 seed = 0; seed < 100; seed++) {
        g_autofree char *text = chart_text(seed);
        g_autofree char *again = chart_text(seed);
        g_assert_cmpstr(again, ==, text);
        g_autoptr(EtDocument) reopened = et_native_read(text, NULL);
        g_assert_nonnull(reopened);
        g_autofree char *saved = et_native_write(reopened);
        g_assert_cmpstr(saved, ==, text);
    }
}

static void test_each_feature_is_in_some_charts_only(void)
{
    static const char *const marks[] = {
        "\"parallel\"",
        "\"history\"",
        "\"deep-history\"",
        "\"final\"",
        "\"choice\"",
        "\"initial\": [",
        "\"initial_do\"",
        "\"to\": [",
        "\"on\": [",
        "\"*\"",
        "done.state.",
        "\"local\"",
        "\"push\"",
        "\"pop\"",
        "\"resume\"",
        "\"after\"",
        "\"weight\"",
        "\"const\"",
        "\"string\"",
        "\"float\"",
        "\"time\"",
        "\"conditions\"",
        "\"fixed_update\"",
        "\"clock\"",
        "\"queue_size\": 0",
        "\"stack_depth\"",
        "raise ",
        "else if",
        "elapsed",
        "dt",
        "(in(",
        "abs(",
        "min(",
        "max(",
        "clamp(",
        "lerp(",
        "int(",
        " << ",
        " >>= ",
        " % ",
        " ^ ",
        "~",
        " and ",
        "2147483647",
        "状态",
    };
    int counts[G_N_ELEMENTS(marks)] = {0};
    for (guint32 seed = 0; seed < N_CHARTS; seed++) {
        g_autofree char *text = chart_text(seed);
        for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
            counts[i] += strstr(text, marks[i]) != NULL;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
        if (counts[i] < N_CHARTS / 50 || counts[i] > N_CHARTS * 4 / 5)
            g_test_fail_printf("%s is in %d of %d charts", marks[i], counts[i], N_CHARTS);
}

static void test_untraced_runs_match(void)
{
    for (guint32 seed = 0; seed < N_CHARTS; seed++) {
        g_autoptr(EtDocument) document = random_chart(seed);
        g_autoptr(EtPlan) plan = et_plan_new(document, NULL);
        g_autofree char *script = random_script(document, seed, 5 * N_INPUTS);
        g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
        g_autoptr(EtSim) traced = et_sim_new(plan);
        g_autoptr(EtSim) untraced = et_sim_new(plan);
        g_autoptr(EtReaction) reaction = et_reaction_new();
        et_sim_start(traced, reaction);
        et_sim_start(untraced, NULL);
        for (guint i = 0; i < inputs->len; i++) {
            bool took = et_sim_apply(traced, inputs->pdata[i], reaction);
            if (et_sim_apply(untraced, inputs->pdata[i], NULL) != took ||
                !et_sim_equal(traced, untraced))
                g_error("chart %u differs at input %u", seed, i + 1);
        }
        g_autofree char *fault = et_sim_describe_fault(traced);
        g_autofree char *untraced_fault = et_sim_describe_fault(untraced);
        g_assert_cmpstr(untraced_fault, ==, fault);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/random-chart/run", test_charts_run);
    g_test_add_func("/random-chart/repeat-and-reopen", test_charts_repeat_and_reopen);
    g_test_add_func("/random-chart/features", test_each_feature_is_in_some_charts_only);
    g_test_add_func("/random-chart/untraced", test_untraced_runs_match);
    return g_test_run();
}
