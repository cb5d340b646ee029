#include "runs/real-time.h"
#include "runs/sendable.h"
#include "runs/trace.h"
#include "support/random-chart.h"
#include "support/runs.h"
#include "support/support.h"

#include <string.h>

/* `go` passes through B and C in one reaction. */
static const char chain[] =
    "'variables': [{'name': 'n', 'type': 'int'}],"
    "'events': [{'name': 'hit', 'params': [{'name': 'harm', 'type': 'int'}]}],"
    "'states': [{'id': 'A'}, {'id': 'B', 'entry': 'n += 1'}, {'id': 'C', 'entry': 'n *= 10'}, "
    "{'id': 'D'}, {'id': 'Loop'}],"
    "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'B', 'to': 'C'}, {'from': 'C', "
    "'to': 'D'},"
    " {'from': 'D', 'to': 'A', 'on': 'home'}, {'from': 'A', 'to': 'D', 'on': 'hit', 'guard': 'harm "
    "> 2'},"
    " {'from': 'A', 'to': 'Loop', 'on': 'spin'}, {'from': 'Loop', 'to': 'Loop'}]";

static const char blinker[] = "'states': [{'id': 'On'}, {'id': 'Off'}],"
                              "'transitions': [{'from': 'On', 'to': 'Off', 'after': '1s'}, "
                              "{'from': 'Off', 'to': 'On', 'after': '1s'}]";

static const char counter[] =
    "'variables': [{'name': 'frames', 'type': 'int'}, {'name': 'ticks', 'type': 'int'}],"
    "'states': [{'id': 'S', 'update': 'frames += 1', 'fixed_update': 'ticks += 1'}]";

static int position(const EtSession *session)
{
    return et_session_now(session)->number;
}

static const char *script_of(const EtSession *session)
{
    return et_sequence_text(et_session_sequence(session));
}

static EtHandle state_named(const EtSession *session, const char *id)
{
    return et_document_find(et_session_plan(session)->document, ET_KIND_STATE, id);
}

static void test_step_and_back(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go expect(A) home");
    assert_active(session, "A");
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_NONE);
    assert_active(session, "D");
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_FAILED_EXPECT);
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_NONE);
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_END);
    assert_active(session, "A");
    et_session_back(session);
    assert_active(session, "D");
    et_session_go_to(session, 0);
    et_session_back(session);
    g_assert_cmpint(position(session), ==, 0);
    g_assert_cmpint(et_session_variable(session, 0).i, ==, 0);
}

static void test_going_on_differently(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go, home # twice\ngo home # end");
    et_session_go_to(session, 4);
    et_session_send(session, "n=5", NULL);
    g_assert_cmpstr(script_of(session), ==, "go, home # twice\ngo home # end\nn=5");

    et_session_go_to(session, 1);
    g_assert_false(et_session_would_replace(session, "home"));
    et_session_send(session, "home", NULL);
    g_assert_cmpint(et_sequence_length(et_session_sequence(session)), ==, 5);

    et_session_take_changes(session);
    g_assert_true(et_session_would_replace(session, "hit(3)"));
    et_session_send(session, "hit(3)", NULL);
    g_assert_cmpstr(script_of(session), ==, "go, home # twice\nhit(3)");
    assert_active(session, "D");
    EtSessionChanges changes = et_session_take_changes(session);
    g_assert_cmpint(changes.step, ==, 3);
    g_assert_cmpint(changes.byte, ==, (int)strlen("go, home # twice\n"));
}

static void test_a_wrong_input_changes_nothing(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go home");
    const char *const wrong[] = {"n=true", "go home", "", "wait("};
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_cmpint(et_session_send(session, wrong[i], problems), ==, ET_STOP_END);
        g_assert_nonnull(et_diagnostics_first_error(problems));
        g_assert_cmpstr(script_of(session), ==, "go home");
        g_assert_cmpint(position(session), ==, 0);
    }
}

static void test_mistakes_in_the_script(void)
{
    const char *script = "go ёж\nhome force(Nowhere) go wait(";
    g_autoptr(EtSession) session = session_from(chain, script);
    g_assert_cmpint(et_sequence_length(et_session_sequence(session)), ==, 3);
    const EtDiagnostics *problems = et_sequence_problems(et_session_sequence(session));
    g_assert_cmpint(et_diagnostics_count(problems, ET_WARNING), ==, 1);
    g_assert_cmpint(et_diagnostics_count(problems, ET_ERROR), ==, 2);
    const EtDiagnostic *error = et_diagnostics_first_error(problems);
    g_assert_cmpint(error->line, ==, 2);
    g_assert_cmpmem(script + error->start, error->end - error->start, "force(Nowhere)", 14);

    et_session_go_to(session, 3);
    et_session_send(session, "go", NULL);
    g_assert_cmpstr(script_of(session), ==, "go ёж\nhome go");
    g_assert_null(et_diagnostics_first_error(problems));
}

static void test_a_long_script(void)
{
    enum {
        ROUNDS = 20000
    };
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < ROUNDS; i++)
        g_string_append(script, "go expect(in(D) &&\n n >= 0 ||\n n < 0) home\n");
    g_string_append(script, "n=x wait(");
    g_autoptr(EtSession) session = session_from(chain, script->str);
    const EtSequence *sequence = et_session_sequence(session);
    g_assert_cmpint(et_sequence_length(sequence), ==, (gint64)3 * ROUNDS);
    const EtDiagnostics *problems = et_sequence_problems(sequence);
    g_assert_cmpuint(problems->len, ==, 2);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        g_assert_cmpint(problem->line, ==, 3 * ROUNDS + 1);
        g_assert_cmpuint(problem->start, >=, script->len - strlen("n=x wait("));
        g_assert_cmpuint(problem->end, <=, script->len);
    }
}

static void test_editing_the_script(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go home go");
    et_session_go_to(session, 2);
    et_session_set_script(session, "go\n\nhome spin");
    g_assert_cmpint(position(session), ==, 2);
    g_assert_cmpstr(et_session_now(session)->input->text, ==, "home");
    et_session_set_script(session, "go go spin");
    g_assert_cmpint(position(session), ==, 1);
    assert_active(session, "D");
}

static void test_one_transition_at_a_time(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go home");
    const char *const states[] = {"B", "C", "D"};
    const int values[] = {1, 10, 10};
    for (int i = 0; i < 3; i++) {
        et_session_step_into(session);
        assert_active(session, states[i]);
        g_auto(EtInts) taken = et_session_taken(session);
        g_assert_cmpint(taken.n, ==, 1);
        g_assert_cmpint(taken.at[0], ==, i);
        g_assert_cmpint(et_session_variable(session, 0).i, ==, values[i]);
        g_assert_cmpint(et_session_is_midway(session), ==, i < 2);
    }
    et_session_back(session);
    assert_active(session, "C");
    et_session_step(session);
    g_assert_cmpint(position(session), ==, 1);
    g_auto(EtInts) all = et_session_taken(session);
    g_assert_cmpint(all.n, ==, 3);
}

static void test_breakpoints(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go home");
    EtHandle last_arrow = et_session_plan(session)->transitions[2].record->record.handle;
    et_session_toggle_breakpoint(session, state_named(session, "B"));
    et_session_toggle_breakpoint(session, last_arrow);
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_BREAKPOINT);
    g_assert_cmpint(et_session_breakpoint_hit(session), ==, state_named(session, "B"));
    assert_active(session, "B");
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_BREAKPOINT);
    g_assert_cmpint(et_session_breakpoint_hit(session), ==, last_arrow);
    assert_active(session, "D");
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_NONE);
    g_assert_cmpint(position(session), ==, 2);

    et_session_toggle_breakpoint(session, state_named(session, "B"));
    et_session_toggle_breakpoint(session, last_arrow);
    g_assert_cmpint(et_session_send(session, "go", NULL), ==, ET_STOP_NONE);
}

static void test_a_runaway_ends_the_run(void)
{
    g_autoptr(EtSession) session = session_from(chain, "go home spin go home");
    et_session_go_to(session, 5);
    g_assert_cmpint(position(session), ==, 3);
    g_assert_true(et_sim_has_fault(et_session_now(session)->sim));
    g_assert_cmpint(et_session_n_parts(session), >, ET_MAX_STEPS);
    g_assert_false(et_session_can_step(session));
    g_assert_cmpint(et_session_send(session, "go", NULL), ==, ET_STOP_END);
    et_session_back(session);
    g_assert_cmpint(et_session_send(session, "go", NULL), ==, ET_STOP_NONE);
    g_assert_cmpint(et_session_send(session, "home", NULL), ==, ET_STOP_NONE);
    g_assert_cmpint(position(session), ==, 4);
}

static void test_replay_on_a_changed_machine(void)
{
    g_autoptr(EtSession) session = session_from(chain, "n=1 go home");
    et_session_go_to(session, 2);
    et_session_set_plan(session, NULL);
    g_assert_null(et_session_now(session));
    g_assert_cmpint(et_session_step(session), ==, ET_STOP_END);

    g_autoptr(EtPlan) without_n = plan_taking(document_from(blinker));
    et_session_set_plan(session, without_n);
    g_assert_cmpint(position(session), ==, 0);

    g_autoptr(EtPlan) other = plan_taking(document_from(
        "'variables': [{'name': 'n', 'type': 'int'}], 'states': [{'id': 'X'}, {'id': 'Y'}],"
        "'transitions': [{'from': 'X', 'to': 'Y', 'on': 'go', 'guard': 'n == 1'}]"));
    et_session_set_plan(session, other);
    g_assert_cmpint(position(session), ==, 2);
    assert_active(session, "Y");
}

static void test_real_time_waits(void)
{
    g_autoptr(EtSession) session = session_from(blinker, "");
    EtRealTime pace = ET_REAL_TIME_DEFAULT;
    for (int i = 0; i < 100; i++)
        g_assert_cmpint(et_real_time_advance(&pace, session, 23450), ==, ET_STOP_NONE);
    g_assert_cmpstr(script_of(session), ==, "wait(1s) wait(1s) wait(345ms)");

    et_session_toggle_breakpoint(session, state_named(session, "Off"));
    g_assert_cmpint(et_real_time_advance(&pace, session, 9000000), ==, ET_STOP_BREAKPOINT);
    g_assert_cmpint(et_sim_time(et_session_now(session)->sim), ==, 3000000);
}

static void test_real_time_frames(void)
{
    g_autoptr(EtSession) session = session_from(counter, "");
    EtRealTime pace = ET_REAL_TIME_DEFAULT;
    for (int i = 0; i < 40; i++)
        et_real_time_advance(&pace, session, 25000);
    g_assert_cmpint(et_session_variable(session, 0).i, ==, 62);
    g_assert_cmpint(et_session_variable(session, 1).i, ==, 50);
    g_assert_cmpint(et_replay_n_rows(et_session_replay(session)), ==, 2);
}

static void test_polled_guards_need_frames(void)
{
    const char *const types[] = {"normal", "choice"};
    for (int i = 0; i < 2; i++) {
        g_autofree char *machine = g_strdup_printf(
            "'conditions': [{'name': 'ready'}], 'states': [{'id': 'A', 'type': '%s'}, {'id': "
            "'B'}], 'transitions': [{'from': 'A', 'to': 'B', 'guard': 'ready'}]",
            types[i]);
        g_autoptr(EtPlan) plan = plan_taking(document_from(machine));
        g_assert_cmpint(et_real_time_needs_frame(plan, ET_FRAME_UPDATE), ==, i == 0);
    }
}

static void test_sendable(void)
{
    g_autoptr(EtSession) session = session_from(chain, "");
    const EtPlan *plan = et_session_plan(session);
    const EtSim *sim = et_session_now(session)->sim;
    g_autofree char *harmless = et_sendable_event_input(plan, et_sendable_event_of(plan, 4), NULL);
    g_assert_cmpstr(harmless, ==, "hit(0)");
    g_assert_cmpint(et_sendable_would_take(sim, harmless).n, ==, 0);
    g_auto(EtInts) taken = et_sendable_would_take(sim, "hit(3)");
    g_assert_cmpint(taken.n, ==, 1);
    g_assert_cmpint(taken.at[0], ==, 4);
    g_assert_cmpint(et_sendable_event_of(plan, 1), ==, -1);
    assert_active(session, "A");
}

static void test_a_million_steps(void)
{
    enum {
        STEPS = 1000000
    };
    g_autoptr(EtSession) session = session_from(counter, "");
    for (int i = 0; i < STEPS; i++)
        et_session_send(session, "update(1ms)", NULL);
    g_assert_cmpint(et_replay_n_checkpoints(et_session_replay(session)), <=, ET_MAX_CHECKPOINTS);
    const int visits[] = {STEPS - 1, 1, 654321, 4096, 4097, STEPS};
    for (gsize i = 0; i < G_N_ELEMENTS(visits); i++) {
        et_session_go_to(session, visits[i]);
        g_assert_cmpint(et_session_variable(session, 0).i, ==, visits[i]);
    }
}

static void assert_same_as_a_straight_run(EtSession *session, const EtStep *step)
{
    g_autoptr(GPtrArray) inputs =
        et_inputs_parse(et_session_plan(session), script_of(session), NULL);
    g_autoptr(EtSim) sim = et_sim_new(et_session_plan(session));
    g_autoptr(EtReaction) reaction = et_reaction_new();
    et_sim_start(sim, reaction);
    for (int i = 0; i < step->number; i++)
        et_sim_apply(sim, inputs->pdata[i], reaction);
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autoptr(GString) got = g_string_new(NULL);
    et_trace_append_json(wanted, sim, step->number ? inputs->pdata[step->number - 1] : NULL,
                         reaction);
    et_trace_append_json(got, step->sim, step->input, step->reaction);
    g_assert_cmpstr(got->str, ==, wanted->str);
    g_assert_true(et_sim_equal(sim, step->sim));
}

static void wander(EtSession *session, GRand *dice, const GPtrArray *stock)
{
    int length = et_sequence_length(et_session_sequence(session));
    g_autofree char *script = g_strdup(script_of(session));
    switch (g_rand_int_range(dice, 0, 7)) {
    case 0:
        et_session_go_to(session, g_rand_int_range(dice, 0, length + 1));
        break;
    case 1:
        et_session_back(session);
        break;
    case 2:
        et_session_step_into(session);
        break;
    case 3:
        et_session_set_script(session, script);
        break;
    case 4:
        et_session_pass_time(session, 1000);
        break;
    default:
        for (int n = g_rand_int_range(dice, 1, 20); n > 0; n--) {
            const EtInput *input = stock->pdata[g_rand_int_range(dice, 0, (int)stock->len)];
            et_session_send(session, input->text, NULL);
        }
    }
}

static void test_wandering_matches_a_straight_run(void)
{
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(EtPlan) plan = plan_taking(random_chart(seed));
        g_autofree char *script = random_script(plan->document, seed, 40);
        g_autoptr(GPtrArray) stock = et_inputs_parse(plan, script, NULL);
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autoptr(EtSession) session = et_session_new();
        et_session_set_script(session, script);
        et_session_set_plan(session, plan);
        for (int i = 0; i < 30; i++) {
            wander(session, dice, stock);
            assert_same_as_a_straight_run(session, et_session_now(session));
            const EtReplay *replay = et_session_replay(session);
            int first = 0;
            int last = 0;
            et_replay_row(replay, g_rand_int_range(dice, 0, et_replay_n_rows(replay)), &first,
                          &last);
            g_assert_cmpint(et_session_peek(session, last)->number, ==, last);
            assert_same_as_a_straight_run(session, et_session_peek(session, first));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/session/step-and-back", test_step_and_back);
    g_test_add_func("/session/going-on-differently", test_going_on_differently);
    g_test_add_func("/session/a-wrong-input-changes-nothing", test_a_wrong_input_changes_nothing);
    g_test_add_func("/session/mistakes-in-the-script", test_mistakes_in_the_script);
    g_test_add_func("/session/a-long-script", test_a_long_script);
    g_test_add_func("/session/editing-the-script", test_editing_the_script);
    g_test_add_func("/session/one-transition-at-a-time", test_one_transition_at_a_time);
    g_test_add_func("/session/breakpoints", test_breakpoints);
    g_test_add_func("/session/a-runaway-ends-the-run", test_a_runaway_ends_the_run);
    g_test_add_func("/session/replay-on-a-changed-machine", test_replay_on_a_changed_machine);
    g_test_add_func("/session/real-time-waits", test_real_time_waits);
    g_test_add_func("/session/real-time-frames", test_real_time_frames);
    g_test_add_func("/session/polled-guards-need-frames", test_polled_guards_need_frames);
    g_test_add_func("/session/sendable", test_sendable);
    g_test_add_func("/session/a-million-steps", test_a_million_steps);
    g_test_add_func("/session/wandering-matches-a-straight-run",
                    test_wandering_matches_a_straight_run);
    return g_test_run();
}
