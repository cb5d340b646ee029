/* The prover against plain enumeration, which tries every short sequence of inputs on whole copies
 * of the simulator: it packs nothing, leaves nothing out and caps no clock. */

#include "proof/prove.h"
#include "proof/quantities.h"
#include "sim/sim.h"
#include "support/random-chart.h"
#include "support/runs.h"

#include "base/text.h"
#include "lang/lexer.h"

#include <string.h>

enum {
    N_CHARTS = 160,
    N_GOALS = 10,
    DEEPEST = 5,
    WIDEST = 120,
    TICK = 250000,
};

typedef struct {
    EtPlan *plan;
    GString *ranges;
    GPtrArray *inputs;
    char *texts[N_GOALS];
    EtNode *goals[N_GOALS];
    int depths[N_GOALS]; /* of the shortest way found to each, or -1 */
} Trial;

static const char *sample(const EtType *type, bool second)
{
    if (!second)
        return type->zero;
    return type->is_flag ? "true" : type->is_whole ? "2" : type->is_float ? "1.5" : "500ms";
}

static void list_inputs(Trial *trial)
{
    const EtPlan *plan = trial->plan;
    g_autoptr(GString) script = g_string_new("update(250ms) fixed_update(250ms) unheard_of\n");
    trial->ranges = g_string_new("dt=250ms; tick=250ms");
    EtQuantities all = et_quantities_new(trial->plan);
    for (const EtQuantity *quantity = all.variables; quantity < all.dt; quantity++) {
        const char *name = quantity->name;
        const char *values[] = {sample(quantity->type, false), sample(quantity->type, true)};
        if (quantity < all.conditions && plan->variables[quantity - all.variables].record->constant)
            continue;
        g_string_append_printf(trial->ranges, ";%s=%s,%s", name, values[0], values[1]);
        if (quantity < all.parameters)
            g_string_append_printf(script, "%s=%s %s=%s\n", name, values[0], name, values[1]);
    }
    et_quantities_clear(&all);
    for (int e = 0; e < 2 * plan->other_event; e++) {
        EtSpan span = plan->events[e / 2].parameters;
        if (g_str_has_prefix(plan->events[e / 2].name, "done.state.") ||
            (e % 2 && et_span_size(span) == 0))
            continue;
        et_append_script_event(script, plan->events[e / 2].name, et_span_size(span) > 0);
        for (int p = span.first; p < span.end; p++)
            g_string_append_printf(script, "%c%s", p == span.first ? '(' : ',',
                                   sample(plan->parameters[p].record->type, e % 2));
        g_string_append(script, et_span_size(span) > 0 ? ")\n" : "\n");
    }
    trial->inputs = et_inputs_parse(plan, script->str, NULL);
    g_assert_nonnull(trial->inputs);
}

static void choose_goals(Trial *trial, guint32 seed)
{
    const EtPlan *plan = trial->plan;
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    for (int g = 0; g < N_GOALS; g++) {
        GString *text = g_string_new(NULL);
        for (int part = 0; part <= g % 2; part++) {
            int state = g_rand_int_range(dice, 1, plan->n_states);
            if (plan->states[state].shape == ET_SHAPE_HISTORY)
                state = plan->states[plan->states[state].parent].children.at[0];
            g_string_append(text, part ? " && in(" : "in(");
            et_append_state_name(text, plan->states[state].record->id);
            g_string_append_c(text, ')');
        }
        if (g % 3 == 2 && plan->n_variables > 0) {
            const EtDeclaration *variable =
                plan->variables[g_rand_int_range(dice, 0, plan->n_variables)].record;
            g_string_append_printf(text, variable->type == ET_TYPE_BOOL ? " && %s" : " && %s > 2",
                                   variable->name);
        }
        trial->texts[g] = g_string_free(text, FALSE);
        trial->goals[g] = et_plan_check_expression(plan, trial->texts[g], ET_TYPE_BOOL, NULL);
        g_assert_nonnull(trial->goals[g]);
        trial->depths[g] = -1;
    }
}

/* Takes the simulator. */
static void visit(Trial *trial, EtSim *sim, int depth, GPtrArray *level)
{
    bool keep = !et_sim_has_fault(sim);
    for (int g = 0; keep && g < N_GOALS; g++)
        if (trial->depths[g] < 0 && et_sim_evaluate(sim, trial->goals[g]).i)
            trial->depths[g] = depth;
    keep &= level->len < WIDEST;
    for (guint i = 0; keep && i < level->len; i++)
        keep = !et_sim_equal(sim, level->pdata[i]);
    if (keep)
        g_ptr_array_add(level, sim);
    else
        et_sim_free(sim);
}

static void try_all(Trial *trial, const EtSim *from, int depth, GPtrArray *level)
{
    gint64 deadline = et_sim_next_deadline(from);
    EtInput waits[] = {{ET_INPUT_WAIT, 0, {deadline < 0 ? TICK : MIN(deadline, TICK)}},
                       {ET_INPUT_WAIT, 0, {deadline > 0 && deadline < 100L * TICK ? deadline : 0}}};
    for (guint i = 0; i < trial->inputs->len + 2; i++) {
        for (guint32 seed = 0; seed < (trial->plan->has_weights ? 3 : 1); seed++) {
            EtSim *sim = et_sim_copy(from);
            et_sim_seed(sim, seed);
            et_sim_apply(sim, i < 2 ? &waits[i] : trial->inputs->pdata[i - 2], NULL);
            et_sim_seed(sim, 0);
            visit(trial, sim, depth, level);
        }
    }
}

static void enumerate(Trial *trial)
{
    g_autoptr(GPtrArray) level = g_ptr_array_new_with_free_func((GDestroyNotify)et_sim_free);
    EtSim *start = et_sim_new(trial->plan);
    et_sim_start(start, NULL);
    visit(trial, start, 0, level);
    for (int depth = 1; depth <= DEEPEST; depth++) {
        g_autoptr(GPtrArray) previous = level;
        level = g_ptr_array_new_with_free_func((GDestroyNotify)et_sim_free);
        for (guint i = 0; i < previous->len; i++)
            try_all(trial, previous->pdata[i], depth, level);
    }
}

/* The number of inputs, without those that only steer chance; -1 if it does not end on the goal. */
static int replay(const Trial *trial, const EtProof *proof, const EtNode *goal)
{
    g_autoptr(GPtrArray) inputs = et_inputs_parse(trial->plan, proof->script, NULL);
    g_autoptr(EtSim) sim = et_sim_new(trial->plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    et_sim_seed(sim, proof->seed);
    et_sim_start(sim, reaction);
    int length = 0;
    for (guint i = 0; inputs && i < inputs->len; i++) {
        const EtInput *input = inputs->pdata[i];
        et_sim_apply(sim, input, reaction);
        length += input->kind != ET_INPUT_SEED && input->kind != ET_INPUT_CHOOSE;
    }
    return inputs && !et_sim_has_fault(sim) && et_sim_evaluate(sim, goal).i ? length : -1;
}

static void test_random_charts(void)
{
    int answers[3] = {0}, equally_short = 0;
    for (guint32 seed = 0; seed < N_CHARTS; seed++) {
        g_autoptr(EtPlan) plan = plan_taking(random_chart(seed));
        Trial trial = {plan};
        if (plan->n_states > 16)
            continue;
        list_inputs(&trial);
        choose_goals(&trial, seed);
        enumerate(&trial);
        for (int g = 0; g < N_GOALS; g++) {
            EtQuestion question = {ET_ASK_NEVER, trial.texts[g], trial.ranges->str, 2000, 0, 3600};
            g_autoptr(EtProof) proof = et_prove(plan, &question, NULL);
            g_assert_nonnull(proof);
            int length = proof->script ? replay(&trial, proof, trial.goals[g]) : 0;
            int known = trial.depths[g];
            if (length < 0 || (known >= 0 && (proof->answer == ET_ANSWER_NEVER || length > known)))
                g_error("chart %u, %s: enumeration takes %d, but %s\n%s", seed, trial.texts[g],
                        known, proof->summary, proof->script);
            answers[proof->answer]++;
            equally_short += known > 0 && length == known;
            g_free(trial.texts[g]);
            et_node_free(trial.goals[g]);
        }
        g_string_free(trial.ranges, TRUE);
        g_ptr_array_unref(trial.inputs);
    }
    g_test_message("%d never, %d found, %d undecided; %d as short as enumeration's", answers[0],
                   answers[1], answers[2], equally_short);
    g_assert_cmpint(answers[ET_ANSWER_NEVER], >, 100);
    g_assert_cmpint(equally_short, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/proof/enumeration", test_random_charts);
    return g_test_run();
}
