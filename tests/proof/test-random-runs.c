/* No run may contradict a proof. The machines are small and full of what a search finds hard, and
 * the runs give any value at any instant, also before the start. */

#include "proof/prove.h"
#include "runs/coverage.h"
#include "support/runs.h"
#include "support/support.h"

#include <math.h>

enum {
    N_MACHINES = 500,
    N_GOALS = 4,
    N_RUNS = 60,
    RUN_LENGTH = 30,
    N_REGIONS = 3,
    N_STATES = 3, /* in a region */
};

#define PICK(dice, list) (list)[g_rand_int_range(dice, 0, G_N_ELEMENTS(list))]

/* A machine keeps to one theme or two, so that no one gap in a search hides another. */
typedef struct {
    const char *triggers[4], *guards[4];
    const char *proviso; /* a part of half the goals */
    const char *fixed;   /* transitions that every such machine has, or NULL */
} Theme;

#define ON_A "'on': 'a'"
#define ON_B "'on': 'b'"
#define AFTER_1S "'after': '1s'"

static const Theme themes[] = {
    {{ON_A, "'on': '*'", "'on': '*'", "'on': 'a', 'weight': 1"},
     {"ready", "!ready", "ready", "!ready"},
     "!ready"},
    {{ON_A, "'on': 'read', 'do': 'kept = raw'", "'on': 'read', 'do': 'kept = raw / 3'",
      "'on': 'b', 'do': 'kept = level'"},
     {"level > 20", "level * 3 == 51", "level > kept + 17", "kept == 13"},
     "kept > 12"},
    {{"'on': 'a', 'do': 'raise read(level + 3)'", "'on': 'b', 'do': 'raise c; raise c; raise a'",
      "'on': 'c', 'do': 'if (level * 2 == 26) { k = 2 }'", "'on': 'read', 'do': 'kept = raw'"},
     {"k == 2", "kept == 13", "kept < 5", "in(S11)"},
     "k == 2"},
    {{ON_A, ON_B, "'on': 'fixed_update'", "'on': 'a', 'weight': 1"},
     {"x > 0.5 && x < 0.6", "x * x > 0.3 && x < 0.6", "!(x < 0.5) && !(x >= 0.5)", "x < 0.2"},
     "x < 0.3"},
    {{ON_A, "'on': 'update', 'do': 'n += 1'", "'on': 'b', 'do': 'n += 1500000000'",
      "'on': 'c', 'do': 'k = (k + 1) % 3'"},
     {"n > 2", "n < 0", "k == 1", "n < 0"},
     "n < 0"},
    {{ON_A, "'on': 'update'", "'on': 'update', 'do': 't += dt'", "'on': 'fixed_update'"},
     {"dt > 20ms && dt < 30ms", "t > 1s && t < 2s", "dt * 3 == 600ms", "t == 150ms"},
     "t > 1s"},
    {{ON_A, ON_B, "'on': 'c', 'do': 't = elapsed'", AFTER_1S},
     {"elapsed < 1s", "elapsed > 1s", "elapsed > 0s", "elapsed > 0s && elapsed < 1s"},
     "t > 1s"},
    {{ON_A, ON_B, "'on': 'c', 'do': 't = elapsed'", "'after': 'max(level, 1)'"},
     {"elapsed * 7 > 2s && elapsed * 3 < 1s", "elapsed * 3 == 450ms", "elapsed > level", "t < 1s"},
     "t > 0s"},
    {{ON_A, ON_B, ON_A, ON_B},
     {"elapsed > 0s", "elapsed > 0s", "in(S11)", "in(S22)"},
     "k == 0",
     "{'from': 'All', 'after': '1s', 'do': 'k = 1'},"},
    {{ON_A, ON_B, ON_A, ON_B},
     {"k == 0", "k == 0", "true", "!in(S10)"},
     "k == 321",
     "{'from': 'S00', 'to': 'S01', 'on': 'a', 'guard': 'k == 0'},"
     "{'from': 'S10', 'to': 'S11', 'on': 'b', 'guard': 'k == 0'},"
     "{'from': 'S20', 'to': 'S21', 'on': 'c', 'guard': 'k == 0'},"
     "{'from': 'S01', 'after': '1s', 'do': 'k = k * 10 % 1000 + 1'},"
     "{'from': 'S11', 'after': '1s', 'do': 'k = k * 10 % 1000 + 2'},"
     "{'from': 'S21', 'after': '1s', 'do': 'k = k * 10 % 1000 + 3'},"},
    {{ON_A, ON_B, AFTER_1S, AFTER_1S}, {"in(S00)", "in(S11)", "in(S21)", "!in(S10)"}, "true"},
    {{"'on': 'b', 'do': 'k = (k + 1) % 3'", AFTER_1S, "'after': '2s'", "'after': '1s * (1 + k)'"},
     {"in(S01)", "k == 1", "!in(S22)", "!in(S10)"},
     "k == 2"},
};

static void append_transition(GString *out, GRand *dice, const Theme *theme, int region, int from)
{
    int kind = g_rand_int_range(dice, 0, 12);
    int to = (from + (g_rand_int_range(dice, 0, 4) == 0 ? 2 : 1)) % N_STATES;
    g_string_append_printf(out, "{'from': 'S%d%d', ", region, from);
    if (kind == 0)
        g_string_append(out, "'mode': 'pop', ");
    else
        g_string_append_printf(out, "'to': 'S%d%d', ", region, to);
    if (kind == 1)
        g_string_append(out, "'mode': 'push', ");
    /* Immediate ones only go forward, since running away takes long. */
    bool is_immediate = kind >= 9 && to > from;
    if (!is_immediate)
        g_string_append_printf(out, "%s, ", PICK(dice, theme->triggers));
    g_string_append_printf(out, "'guard': '%s'},",
                           is_immediate || g_rand_boolean(dice) ? PICK(dice, theme->guards)
                                                                : "true");
}

static char *random_machine(GRand *dice, const Theme *first, const Theme *second)
{
    GString *out = g_string_new(
        "'stack_depth': 1, 'queue_size': 3, 'events': ['a', 'b', 'c', {'name': 'read', 'params': "
        "[{'name': 'raw', "
        "'type': 'int'}]}], 'conditions': [{'name': 'ready'}, {'name': 'level', 'type': 'int'}, "
        "{'name': 'x', 'type': 'float'}], 'variables': [{'name': 'kept', 'type': 'int'}, {'name': "
        "'k', 'type': 'int'}, {'name': 'n', 'type': 'int'}, {'name': 't', 'type': 'time'}], "
        "'states': [{'id': 'All', 'type': 'parallel', 'states': [");
    for (int r = 0; r < N_REGIONS; r++)
        g_string_append_printf(
            out, "%s{'id': 'R%d', 'states': [{'id': 'S%d0'}, {'id': 'S%d1'}, {'id': 'S%d2'}]}",
            r > 0 ? ", " : "", r, r, r, r);
    g_string_append_printf(out, "]}], 'transitions': [%s", first->fixed ? first->fixed : "");
    for (int r = 0; r < N_REGIONS; r++)
        for (int from = 0; from < g_rand_int_range(dice, 1, 6); from++)
            append_transition(out, dice, g_rand_boolean(dice) ? first : second, r, from % N_STATES);
    /* This makes all the variables the machine's own. */
    g_string_append(out, "{'from': 'All', 'on': 'clear', 'guard': 'false', 'do': 'kept = 0; k = 0; "
                         "n = 0; t = 0s'}]");
    return g_string_free(out, FALSE);
}

static EtInput random_setting(GRand *dice)
{
    EtValue values[] = {
        {g_rand_boolean(dice)}, {g_rand_int_range(dice, -2, 45)}, {.f = g_rand_double(dice)}};
    values[2].f = values[2].f < 0.1 ? NAN : values[2].f;
    int condition = g_rand_int_range(dice, 0, G_N_ELEMENTS(values));
    return (EtInput){ET_INPUT_SET_CONDITION, condition, values[condition]};
}

static void apply_random_input(EtSim *sim, GRand *dice, EtReaction *reaction)
{
    static const char *const events[] = {"a", "b", "c", "read"};
    static const gint64 units[] = {1, 4000, 50000, 100000, 500000};
    EtValue raw = {g_rand_int_range(dice, -2, 45)};
    EtValue time = {PICK(dice, units)};
    time.i *= g_rand_int_range(dice, 0, 8);
    EtInput event = {ET_INPUT_EVENT, et_plan_find_event(et_sim_plan(sim), PICK(dice, events))};
    event.arguments = event.index == et_plan_find_event(et_sim_plan(sim), "read") ? &raw : NULL;
    EtInput inputs[] = {event,
                        event,
                        random_setting(dice),
                        {ET_INPUT_WAIT, 0, time},
                        {ET_INPUT_FRAME, g_rand_int_range(dice, 0, 4) / 3, time}};
    et_sim_apply(sim, &PICK(dice, inputs), reaction);
}

typedef struct {
    guint32 seed;
    GRand *dice;
    char *machine;
    EtPlan *plan;
    char *texts[N_GOALS];
    EtNode *goals[N_GOALS];
    bool met[N_GOALS];
    EtCoverage *coverage;
    const char *proviso;
    EtNode *provided;                           /* visits count only while it holds */
    int visits[N_STATES * N_STATES * N_STATES]; /* by the active states, a digit for each region */
} Trial;

static struct {
    int proved, owned_up, covered, trapped;
} tally;

static void note_visit(Trial *trial, const EtSim *sim)
{
    g_auto(EtInts) leaves = et_sim_active(sim, true);
    int number = 0;
    ET_EACH (leaf, leaves)
        number = number * N_STATES + trial->plan->states[leaf].record->id[2] - '0';
    trial->visits[number] += (int)et_sim_evaluate(sim, trial->provided).i;
}

static void run(Trial *trial)
{
    g_autoptr(EtSim) sim = et_sim_new(trial->plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    et_sim_seed(sim, g_rand_int(trial->dice));
    for (int i = 0; i < 3; i++) {
        EtInput setting = random_setting(trial->dice);
        et_sim_apply(sim, &setting, NULL);
    }
    et_sim_start(sim, reaction);
    for (int i = 0; i < RUN_LENGTH && !et_sim_has_fault(sim); i++) {
        et_coverage_add(trial->coverage, reaction);
        for (int g = 0; g < N_GOALS; g++)
            trial->met[g] = trial->met[g] || et_sim_evaluate(sim, trial->goals[g]).i;
        note_visit(trial, sim);
        apply_random_input(sim, trial->dice, reaction);
    }
}

static EtProof *ask(const Trial *trial, EtAsk what, const char *never)
{
    return et_prove(trial->plan, &(EtQuestion){what, never, NULL, 1000, 0, 3600}, NULL);
}

static void refute(const Trial *trial, const char *what, const EtProof *proof)
{
    g_error("machine %u: a run %s, but “%s”\n%s", trial->seed, what, proof->summary,
            trial->machine);
}

static void check_never(const Trial *trial, const char *goal, bool met)
{
    g_autoptr(EtProof) proof = ask(trial, ET_ASK_NEVER, goal);
    if (met && proof->answer == ET_ANSWER_NEVER)
        refute(trial, goal, proof);
    tally.proved += proof->answer == ET_ANSWER_NEVER;
    tally.owned_up += met && proof->untried->len > 0;
}

/* What runs seldom come to is what a search is likeliest to miss. */
static void check_rare_states(const Trial *trial)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(trial->visits); i++) {
        g_autofree char *goal =
            g_strdup_printf("in(S0%d) && in(S1%d) && in(S2%d) && %s", i / N_STATES / N_STATES,
                            i / N_STATES % N_STATES, i % N_STATES, trial->proviso);
        if (trial->visits[i] > 0 && trial->visits[i] < N_RUNS)
            check_never(trial, goal, true);
    }
}

static void check_cover(const Trial *trial)
{
    g_autoptr(EtProof) proof = ask(trial, ET_ASK_COVER, NULL);
    g_auto(EtInts) taken = et_coverage_list(trial->coverage, ET_KIND_TRANSITION, true);
    ET_EACH (handle, taken)
        if (proof->answer == ET_ANSWER_NEVER && et_ints_has(proof->untaken, handle))
            refute(trial, "takes one more transition", proof);
    tally.covered += proof->answer == ET_ANSWER_NEVER;
}

static void check_trap(const Trial *trial)
{
    g_autoptr(EtProof) proof = ask(trial, ET_ASK_STUCK, NULL);
    if (proof->answer != ET_ANSWER_FOUND)
        return;
    g_autoptr(GPtrArray) inputs = et_inputs_parse(trial->plan, proof->script, NULL);
    g_autoptr(EtSim) sim = et_sim_new(trial->plan);
    et_sim_seed(sim, proof->seed);
    et_sim_start(sim, NULL);
    for (guint i = 0; i < inputs->len; i++)
        et_sim_apply(sim, inputs->pdata[i], NULL);
    g_auto(EtInts) trap = et_sim_active(sim, true);
    for (int i = 0; i < N_RUNS * RUN_LENGTH; i++) {
        apply_random_input(sim, trial->dice, NULL);
        g_auto(EtInts) active = et_sim_active(sim, true);
        if (!et_sim_has_fault(sim) && !et_ints_equal(active, trap))
            refute(trial, "leaves the trap", proof);
    }
    tally.trapped++;
}

static void try_machine(guint32 seed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    const Theme *theme = &PICK(dice, themes);
    g_autofree char *machine = random_machine(dice, theme, seed % 4 ? theme : &PICK(dice, themes));
    g_autoptr(EtPlan) plan = plan_taking(document_from(machine));
    g_autoptr(EtCoverage) coverage = et_coverage_new(plan);
    Trial trial = {seed, dice, machine, plan, .coverage = coverage};
    trial.proviso = g_rand_boolean(dice) ? theme->proviso : "true";
    g_autoptr(EtNode) provided = et_plan_check_expression(plan, trial.proviso, ET_TYPE_BOOL, NULL);
    trial.provided = provided;
    for (int g = 0; g < N_GOALS; g++) {
        int first = g_rand_int_range(dice, 0, N_STATES);
        int second = g_rand_int_range(dice, 0, N_STATES);
        trial.texts[g] =
            g_strdup_printf("in(S%d%d) && in(S%d%d) && %s", g % N_REGIONS, first,
                            (g + 1) % N_REGIONS, second, g % 2 ? theme->proviso : "true");
        trial.goals[g] = et_plan_check_expression(plan, trial.texts[g], ET_TYPE_BOOL, NULL);
    }
    for (int i = 0; i < N_RUNS; i++)
        run(&trial);
    check_rare_states(&trial);
    check_cover(&trial);
    check_trap(&trial);
    for (int g = 0; g < N_GOALS; g++) {
        check_never(&trial, trial.texts[g], trial.met[g]);
        g_free(trial.texts[g]);
        et_node_free(trial.goals[g]);
    }
}

static void test_random_runs(void)
{
    for (guint32 seed = 0; seed < (g_test_thorough() ? 30 : 1) * N_MACHINES; seed++)
        try_machine(seed);
    g_test_message("%d proved; %d true only by what went untried; %d covered; %d traps",
                   tally.proved, tally.owned_up, tally.covered, tally.trapped);
    g_assert_cmpint(tally.proved, >, 100);
    g_assert_cmpint(tally.owned_up, >, 5);
    g_assert_cmpint(tally.covered, >, 100);
    g_assert_cmpint(tally.trapped, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/proof/random-runs", test_random_runs);
    return g_test_run();
}
