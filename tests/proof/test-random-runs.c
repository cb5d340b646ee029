/* No run may contradict a proof. The machines are small and full of what a search finds hard, and
 * the runs give any value at any instant, also before the start. */

#include "proof/prove.h"
#include "sim/sim.h"
#include "support/runs.h"
#include "support/support.h"

enum {
    N_MACHINES = 150,
    N_GOALS = 8,
    N_RUNS = 150,
    RUN_LENGTH = 30,
    N_REGIONS = 3,
    N_STATES = 3, /* in a region */
};

#define PICK(dice, list) (list)[g_rand_int_range(dice, 0, G_N_ELEMENTS(list))]

static const char *const triggers[] = {
    "'on': 'a'",
    "'on': 'b'",
    "'on': 'c'",
    "'on': 'a', 'weight': 1",
    "'on': 'update'",
    "'after': '1s'",
    "'after': '1s'",
    "'after': '2s'",
    "'after': '1s * (1 + k)'",
    "'after': 'level'",
    "'on': 'read', 'do': 'kept = raw'",
    "'on': 'read', 'do': 'kept = raw / 3'",
    "'on': 'b', 'do': 'k = (k + 1) % 3'",
    "'on': 'update', 'do': 'n += 1'",
    "'on': 'update', 'do': 't += dt'",
    "'on': 'c', 'do': 't = elapsed'",
};

static const char *const guards[] = {
    "ready",
    "!ready",
    "level > 20",
    "level * 3 == 51",
    "level > kept + 17",
    "kept == 13",
    "k == 1",
    "x > 0.5 && x < 0.6",
    "x * x > 0.3 && x < 0.6",
    "elapsed < 1s",
    "elapsed > 1s",
    "elapsed > 0s",
    "elapsed * 7 > 2s && elapsed * 3 < 1s",
    "dt > 20ms && dt < 30ms",
    "t > 1s && t < 2s",
    "n > 2",
    "in(S00)",
    "in(S11)",
    "in(S21)",
    "!in(S10)",
};

static const char *const provisos[] = {"true",  "true",   "true",  "kept > 12",
                                       "n > 3", "t > 1s", "k == 2"};

static void append_transition(GString *out, GRand *dice, int region, int from)
{
    int kind = g_rand_int_range(dice, 0, 12);
    g_string_append_printf(out, "{'from': 'S%d%d', ", region, from);
    if (kind == 0)
        g_string_append(out, "'mode': 'pop', ");
    else
        g_string_append_printf(out, "'to': 'S%d%d', ", region, (from + 1) % N_STATES);
    if (kind == 1)
        g_string_append(out, "'mode': 'push', ");
    /* The third kind is immediate. */
    if (kind != 2)
        g_string_append_printf(out, "%s, ", PICK(dice, triggers));
    g_string_append_printf(out, "'guard': '%s'},",
                           kind == 2 || g_rand_boolean(dice) ? PICK(dice, guards) : "true");
}

static char *random_machine(GRand *dice)
{
    GString *out = g_string_new(
        "'stack_depth': 1, 'events': ['a', 'b', 'c', {'name': 'read', 'params': [{'name': 'raw', "
        "'type': 'int'}]}], 'conditions': [{'name': 'ready'}, {'name': 'level', 'type': 'int'}, "
        "{'name': 'x', 'type': 'float'}], 'variables': [{'name': 'kept', 'type': 'int'}, {'name': "
        "'k', 'type': 'int'}, {'name': 'n', 'type': 'int'}, {'name': 't', 'type': 'time'}], "
        "'states': [{'id': 'All', 'type': 'parallel', 'states': [");
    for (int r = 0; r < N_REGIONS; r++)
        g_string_append_printf(
            out, "%s{'id': 'R%d', 'states': [{'id': 'S%d0'}, {'id': 'S%d1'}, {'id': 'S%d2'}]}",
            r > 0 ? ", " : "", r, r, r, r);
    g_string_append(out, "]}], 'transitions': [");
    for (int r = 0; r < N_REGIONS; r++)
        for (int from = 0; from < N_STATES - g_rand_int_range(dice, 0, 3); from++)
            append_transition(out, dice, r, from);
    /* This makes all the variables the machine's own. */
    g_string_append(out, "{'from': 'All', 'on': 'clear', 'guard': 'false', 'do': 'kept = 0; k = 0; "
                         "n = 0; t = 0s'}]");
    return g_string_free(out, FALSE);
}

static EtInput random_setting(GRand *dice)
{
    EtValue values[] = {
        {g_rand_boolean(dice)}, {g_rand_int_range(dice, -2, 45)}, {.f = g_rand_double(dice)}};
    int condition = g_rand_int_range(dice, 0, G_N_ELEMENTS(values));
    return (EtInput){ET_INPUT_SET_CONDITION, condition, values[condition]};
}

static void apply_random_input(EtSim *sim, GRand *dice)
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
                        {ET_INPUT_FRAME, ET_FRAME_UPDATE, time}};
    et_sim_apply(sim, &PICK(dice, inputs), NULL);
}

static void run(EtPlan *plan, GRand *dice, EtNode **goals, bool *met)
{
    g_autoptr(EtSim) sim = et_sim_new(plan);
    et_sim_seed(sim, g_rand_int(dice));
    for (int i = 0; i < 3; i++) {
        EtInput setting = random_setting(dice);
        et_sim_apply(sim, &setting, NULL);
    }
    et_sim_start(sim, NULL);
    for (int i = 0; i < RUN_LENGTH && !et_sim_has_fault(sim); i++) {
        for (int g = 0; g < N_GOALS; g++)
            met[g] = met[g] || et_sim_evaluate(sim, goals[g]).i;
        apply_random_input(sim, dice);
    }
}

static void test_random_runs(void)
{
    int n_proved = 0, n_owned_up = 0;
    for (guint32 seed = 0; seed < (g_test_thorough() ? 30 : 1) * N_MACHINES; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autofree char *machine = random_machine(dice);
        g_autoptr(EtPlan) plan = plan_taking(document_from(machine));
        char *texts[N_GOALS];
        EtNode *goals[N_GOALS];
        bool met[N_GOALS] = {0};
        for (int g = 0; g < N_GOALS; g++) {
            int first = g_rand_int_range(dice, 0, N_STATES),
                second = g_rand_int_range(dice, 0, N_STATES);
            texts[g] = g_strdup_printf("in(S%d%d) && in(S%d%d) && %s", g % N_REGIONS, first,
                                       (g + 1) % N_REGIONS, second, PICK(dice, provisos));
            goals[g] = et_plan_check_expression(plan, texts[g], ET_TYPE_BOOL, NULL);
        }
        for (int i = 0; i < N_RUNS; i++)
            run(plan, dice, goals, met);
        for (int g = 0; g < N_GOALS; g++) {
            EtQuestion question = {ET_ASK_NEVER, texts[g], NULL, 1000, 0, 3600};
            g_autoptr(EtProof) proof = et_prove(plan, &question, NULL);
            if (met[g] && proof->answer == ET_ANSWER_NEVER)
                g_error("machine %u: a run makes %s true, but it is %s\n%s", seed, texts[g],
                        proof->summary, machine);
            n_proved += proof->answer == ET_ANSWER_NEVER;
            n_owned_up += met[g] && proof->untried->len > 0;
            g_free(texts[g]);
            et_node_free(goals[g]);
        }
    }
    g_test_message("%d proved; %d true only by what went untried", n_proved, n_owned_up);
    g_assert_cmpint(n_proved, >, 100);
    g_assert_cmpint(n_owned_up, >, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/proof/random-runs", test_random_runs);
    return g_test_run();
}
