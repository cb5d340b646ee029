/* The simulator against the judge. ETAPE_CHARTS sets how many random charts are tried, and
 * ETAPE_FIRST_CHART the first one's seed. */

#include "formats/native/native.h"
#include "judge/judge.h"
#include "lang/script.h"
#include "support/random-chart.h"
#include "support/support.h"

#include <stdio.h>

typedef struct {
    const EtPlan *plan;
    EtSim *sim;
    EtReaction *reaction;
    Judge *judge;
    GString *expected;
    bool *active; /* as the simulator's effects have told it so far */
} Trial;

static void assert_configuration_is_legal(const Trial *trial)
{
    for (int s = 0; s < trial->plan->n_states; s++) {
        const EtPlanState *state = &trial->plan->states[s];
        int count = 0;
        ET_EACH (child, state->children)
            count += trial->active[child];
        int wanted = state->shape == ET_SHAPE_COMPOUND ? 1 : state->children.n;
        if (count != (s == 0 || trial->active[s] ? wanted : 0))
            g_error("%s: %d children of state %d are active", trial->plan->name, count, s);
    }
}

static void log_effect(GString *log, const Trial *trial, const EtEffect *effect)
{
    static const char *const verbs[] = {
        [ET_EFFECT_EXIT] = "exit", [ET_EFFECT_ENTER] = "enter", [ET_EFFECT_RESUME] = "resume"};
    const EtPlan *plan = trial->plan;
    if (effect->kind == ET_EFFECT_EXIT || effect->kind == ET_EFFECT_ENTER ||
        effect->kind == ET_EFFECT_RESUME) {
        log_record(log, verbs[effect->kind], plan->document,
                   plan->states[effect->index].record->record.handle);
        trial->active[effect->index] = effect->kind != ET_EFFECT_EXIT;
    } else if (effect->kind == ET_EFFECT_TRANSITION) {
        const EtPlanTransition *transition = &plan->transitions[effect->index];
        if (plan->states[transition->source].shape != ET_SHAPE_HISTORY)
            log_record(log, "take", plan->document, transition->record->record.handle);
    } else if (effect->kind == ET_EFFECT_CALL) {
        const EtDeclaration *action = plan->actions[effect->index];
        log_call(log, action,
                 et_declaration_n_params(action) > 0
                     ? &g_array_index(trial->reaction->values, EtValue, effect->values_at)
                     : NULL);
    } else if (effect->kind == ET_EFFECT_STEP_END) {
        assert_configuration_is_legal(trial);
    }
}

static void log_value(GString *log, const char *name, const EtType *type, EtValue value)
{
    g_string_append_printf(log, "%s = ", name);
    et_append_value(log, type, value);
    g_string_append_c(log, '\n');
}

static void log_situations(GString *got, const Trial *trial)
{
    const EtPlan *plan = trial->plan;
    for (int s = 1; s < plan->n_states; s++) {
        EtHandle handle = plan->states[s].record->record.handle;
        if (et_sim_is_in(trial->sim, s))
            log_record(got, "in", plan->document, handle);
        if (judge_is_in(trial->judge, handle))
            log_record(trial->expected, "in", plan->document, handle);
    }
    for (int v = 0; v < plan->n_variables; v++) {
        const EtDeclaration *variable = plan->variables[v].record;
        log_value(got, variable->name, variable->type, et_sim_variable(trial->sim, v));
        log_value(trial->expected, variable->name, variable->type, judge_variable(trial->judge, v));
    }
    if (judge_status(trial->judge) != ET_STATUS_RUNNING)
        return;
    log_value(got, "deadline", ET_TYPE_TIME, (EtValue){.i = et_sim_next_deadline(trial->sim)});
    log_value(trial->expected, "deadline", ET_TYPE_TIME,
              (EtValue){.i = judge_next_deadline(trial->judge)});
}

/* The two accounts of the last input if they differ, else NULL. */
static char *compare(const Trial *trial)
{
    g_autoptr(GString) got = g_string_new(NULL);
    for (guint i = 0; i < trial->reaction->effects->len; i++)
        log_effect(got, trial, &g_array_index(trial->reaction->effects, EtEffect, i));
    log_situations(got, trial);
    /* How much of its last step a runaway machine finishes is not defined. */
    bool same = et_sim_status(trial->sim) == judge_status(trial->judge) &&
                (et_sim_has_fault(trial->sim) || g_string_equal(got, trial->expected));
    char *report =
        same ? NULL
             : g_strdup_printf("simulator, status %d:\n%.3000s\njudge, status %d:\n%.3000s",
                               et_sim_status(trial->sim), got->str, judge_status(trial->judge),
                               trial->expected->str);
    g_string_truncate(trial->expected, 0);
    return report;
}

static bool agree(const EtDocument *document, const char *script, guint32 seed)
{
    g_autoptr(EtPlan) plan = et_plan_new(document, NULL);
    g_assert_nonnull(plan);
    bool whole = true;
    g_autoptr(GPtrArray) items = et_script_split(script, &whole, NULL);
    g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
    g_assert_nonnull(inputs);

    g_autoptr(GString) expected = g_string_new(NULL);
    g_autoptr(Judge) judge = judge_start(plan, seed, expected);
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    g_autofree bool *active = g_new0(bool, (gsize)plan->n_states);
    Trial trial = {plan, sim, reaction, judge, expected, active};
    et_sim_seed(sim, seed);
    et_sim_start(sim, reaction);
    g_autofree char *difference = compare(&trial);
    int end = 0;
    for (guint i = 0; i < inputs->len && !difference && !et_sim_has_fault(sim); i++) {
        const EtScriptItem *item = items->pdata[i];
        et_sim_apply(sim, inputs->pdata[i], reaction);
        judge_apply(judge, inputs->pdata[i], item->name);
        difference = compare(&trial);
        end = item->end;
    }
    if (difference) {
        g_autofree char *text = et_native_write(document);
        (void)fprintf(stderr, "%s\nwith seed %u, after the last of:\n%.*s\n\n%s\n", text, seed, end,
                      script, difference);
    }
    return !difference;
}

/* Their traces were written without the simulator, so this is what vouches for the judge. */
static void test_reference_machines(void)
{
    g_autoptr(GPtrArray) stems = reference_machines();
    for (guint i = 0; i < stems->len; i++) {
        g_autofree char *path = g_strconcat(stems->pdata[i], ET_NATIVE_SUFFIX, NULL);
        g_autofree char *inputs = g_strconcat(stems->pdata[i], ".inputs", NULL);
        g_autoptr(EtDocument) document = load_document(path);
        g_autofree char *script = read_text(inputs);
        g_assert_true(agree(document, script, 0));
    }
}

static guint32 setting(const char *name, guint32 fallback)
{
    return g_getenv(name) ? (guint32)g_ascii_strtoull(g_getenv(name), NULL, 10) : fallback;
}

static void test_random_charts(void)
{
    guint32 first = setting("ETAPE_FIRST_CHART", 0);
    guint32 count = setting("ETAPE_CHARTS", 2000);
    for (guint32 seed = first; seed < first + count; seed++) {
        g_autoptr(EtDocument) document = random_chart(seed);
        g_autofree char *script = random_script(document, seed, 80);
        if (!agree(document, script, seed))
            g_test_fail_printf("they differ on chart %u", seed);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/judge/reference-machines", test_reference_machines);
    g_test_add_func("/judge/random-charts", test_random_charts);
    return g_test_run();
}
