#include "runs/scenario.h"
#include "support/random-chart.h"
#include "support/runs.h"
#include "support/support.h"

static const char lamp[] =
    "'variables': [{'name': 'uses', 'type': 'int'}],"
    "'states': [{'id': 'Off'}, {'id': 'Lit', 'entry': 'uses += 1', 'states': ["
    "  {'id': 'Last', 'type': 'history'}, {'id': 'Half dim'}, {'id': 'Full'}]}, {'id': 'Loop'}],"
    "'transitions': [{'from': 'Off', 'to': 'Last', 'on': 'on'}, {'from': 'Lit', 'to': 'Off', 'on': "
    "'off'},"
    " {'from': 'Half dim', 'to': 'Full', 'on': 'up'}, {'from': 'Off', 'to': 'Loop', 'on': 'spin'},"
    " {'from': 'Loop', 'to': 'Loop'}]";

static void test_verdicts(void)
{
    static const struct {
        const char *script;
        EtVerdict verdict;
        int step, line, n_expects;
        const char *message;
    } cases[] = {
        {NULL, ET_SCENARIO_PASSED},
        {"on expect(Lit) off expect(uses == 1)", ET_SCENARIO_PASSED, 0, 0, 2},
        {"expect(Off)\non up\nexpect(uses == 2) off", ET_SCENARIO_FAILED, 4, 3, 1,
         "expect(uses == 2) failed: uses = 1; active: Full"},
        {"expect(Full)", ET_SCENARIO_FAILED, 1, 1, 0, "expect(Full) failed; active: Off"},
        {"\nspin expect(Loop)", ET_SCENARIO_FAULT, 1, 2, 0, "“Loop”"},
        {"on\nusez=3", ET_SCENARIO_INVALID, 0, 2, 0, "usez"},
    };
    g_autoptr(EtPlan) plan = plan_taking(document_from(lamp));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtOutcome) outcome = et_scenario_run(plan, cases[i].script, NULL, NULL);
        g_assert_cmpint(outcome->verdict, ==, cases[i].verdict);
        g_assert_cmpint(outcome->step, ==, cases[i].step);
        g_assert_cmpint(outcome->line, ==, cases[i].line);
        g_assert_cmpint(outcome->n_expects, ==, cases[i].n_expects);
        if (cases[i].message)
            assert_contains(outcome->message, cases[i].message);
        else
            g_assert_null(outcome->message);
    }
}

static void test_coverage(void)
{
    g_autoptr(EtPlan) plan = plan_taking(document_from(lamp));
    g_autoptr(EtCoverage) coverage = et_coverage_new(plan);
    et_outcome_free(et_scenario_run(plan, "on", coverage, NULL));
    g_autofree char *first = et_coverage_summary(coverage);
    g_assert_cmpstr(first, ==, "3 of 5 states, 1 of 5 transitions");

    /* Runs add up, and what follows a failure is not reached. */
    et_outcome_free(et_scenario_run(plan, "on up off expect(Lit) spin", coverage, NULL));
    g_auto(EtInts) states = et_coverage_list(coverage, ET_KIND_STATE, false);
    g_assert_cmpint(states.n, ==, 1);
    g_assert_cmpstr(et_document_state(plan->document, states.at[0])->id, ==, "Loop");
    g_auto(EtInts) transitions = et_coverage_list(coverage, ET_KIND_TRANSITION, false);
    g_assert_cmpint(transitions.n, ==, 2);
    g_assert_cmpstr(et_document_transition(plan->document, transitions.at[0])->on[0], ==, "spin");
}

static void test_record(void)
{
    g_autoptr(EtSession) session = session_from(lamp, "on on up expect(Lit) expect(Off) off on");
    et_session_go_to(session, 6);
    g_autofree char *script = et_session_record(session);
    g_assert_cmpstr(script, ==,
                    "expect(Off)\n"
                    "on expect(in(\"Half dim\"))\n"
                    "on up expect(Lit)\n"
                    "off expect(Off)\n"
                    "expect(uses == 1)");
}

static void test_record_refuses_a_seeded_start(void)
{
    g_autoptr(EtSession) session = session_from(
        "'states': [{'id': 'Toss', 'type': 'choice'}, {'id': 'Heads'}, {'id': 'Tails'}],"
        "'transitions': [{'from': 'Toss', 'to': 'Heads', 'weight': 1}, {'from': 'Toss', 'to': "
        "'Tails', 'weight': 1}]",
        "");
    et_session_set_seed(session, 7);
    g_assert_null(et_session_record(session));
}

static void test_recorded_runs_pass(void)
{
    int n_passed = 0;
    for (guint32 seed = 0; seed < 150; seed++) {
        g_autoptr(EtPlan) plan = plan_taking(random_chart(seed));
        g_autofree char *inputs = random_script(plan->document, seed, 30);
        g_autoptr(EtSession) session = et_session_new();
        et_session_set_plan(session, plan);
        et_session_set_script(session, inputs);
        et_session_set_seed(session, seed % 3);
        et_session_go_to(session, G_MAXINT);
        g_autofree char *script = et_session_record(session);
        if (!script)
            continue;
        g_autoptr(EtOutcome) outcome = et_scenario_run(plan, script, NULL, NULL);
        if (et_sim_has_fault(et_session_now(session)->sim)) {
            g_assert_cmpint(outcome->verdict, ==, ET_SCENARIO_FAULT);
            continue;
        }
        g_assert_cmpstr(outcome->message, ==, NULL);
        g_assert_cmpint(outcome->n_expects, >, 0);
        n_passed++;
    }
    g_assert_cmpint(n_passed, >, 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scenario/verdicts", test_verdicts);
    g_test_add_func("/scenario/coverage", test_coverage);
    g_test_add_func("/scenario/record", test_record);
    g_test_add_func("/scenario/record-refuses-a-seeded-start", test_record_refuses_a_seeded_start);
    g_test_add_func("/scenario/recorded-runs-pass", test_recorded_runs_pass);
    return g_test_run();
}
