#include "support/command.h"
#include "support/support.h"

#include <string.h>

#define AB "'states': [{'id': 'A'}, {'id': 'B'}],"
#define ABC "'states': [{'id': 'A'}, {'id': 'B'}, {'id': 'C'}],"
#define TWO_REGIONS                                                                                \
    "'states': [{'id': 'P', 'type': 'parallel', 'states': [{'id': 'L', 'states': [{'id': 'A'}, "   \
    "{'id': 'B'}, {'id': 'C'}]}, {'id': 'R', 'states': [{'id': 'X'}, {'id': 'Y'}]}]}],"
#define N "'variables': [{'name': 'n', 'type': 'int'}],"

typedef struct {
    const char *name, *machine, *never, *range;
    int status;
    const char *script, *said;
} Case;

static const Case cases[] = {
    {"at-the-start", AB "'transitions': []", "A", "", 1, "", "true from the start"},
    {"condition",
     "'conditions': [{'name': 'ok'}]," AB
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'ok'}]",
     "in(B) && !ok", "", 1, "ok=true\ngo\nok=false\n", ""},
    {"event-for-two-regions",
     TWO_REGIONS "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'X', 'to': 'Y', "
                 "'on': 'go'}]",
     "in(B) != in(Y)", "", 0, "", "all 2 situations"},
    {"event-that-runs-code",
     N "'states': [{'id': 'A', 'exit': 'n = n * 2 + 1'}, {'id': 'B'}, {'id': 'C', 'entry': 'n = n "
       "* 3'}], 'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'B', 'to': 'C', "
       "'on': 'go'}]",
     "n == 3", "", 1, "go\ngo\n", ""},
    {"idle-counter", N ABC "'transitions': [{'from': 'A', 'on': 'go', 'do': 'n += 1'}]", "C", "", 0,
     "", "the 1 situation"},
    {"compared-counter",
     N ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n > 2'}, {'from': 'A', "
           "'on': 'up', 'do': 'n += 1'}]",
     "C", "", 0, "", "never true"},
    {"overflow", N AB "'transitions': [{'from': 'A', 'on': 'up', 'do': 'n += 1'}]", "n < 0", "", 3,
     "", "untried: counting until n overflows"},
    {"count-that-stops",
     N AB "'transitions': [{'from': 'A', 'on': 'up', 'guard': 'n <= 5', 'do': 'n += 1'}]", "n < 0",
     "", 0, "", "never true"},
    {"endless", N ABC "'transitions': [{'from': 'A', 'on': 'go', 'do': 'n += 2'}]", "n % 2 == 1",
     "", 3, "", "limit of 1000 situations"},
    {"guessed-parameter",
     "'events': [{'name': 'hit', 'params': [{'name': 'force', 'type': 'int'}]}]," AB
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'hit', 'guard': 'force > 40'}]",
     "B", "", 1, "hit(41)\n", ""},
    {"given-range", N AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n > 9'}]",
     "B", "n=0..5,7", 0, "", "only these values: n=0..5,7"},
    {"one-wait",
     ABC "'transitions': [{'from': 'A', 'to': 'B', 'after': '2s'}, {'from': 'B', 'to': 'C', "
         "'after': '3s'}]",
     "C", "", 1, "wait(5s)\n", ""},
    {"input-between-timers",
     TWO_REGIONS "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'in(X)'}, {'from': "
                 "'B', 'to': 'C', 'after': '1s'}, {'from': 'X', 'to': 'Y', 'after': '1s'}]",
     "in(B) && in(Y)", "", 1, "wait(500ms)\ngo\nwait(500ms)\n", ""},
    {"clock-is-capped",
     ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'update', 'guard': 'elapsed > 2s'}]", "C",
     "", 0, "", "never true"},
    {"polled",
     "'conditions': [{'name': 'ok'}]," AB
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'update', 'guard': 'ok && elapsed < 1s'}]",
     "B", "", 1, "ok=true\nupdate(16ms)\n", ""},
    {"chance",
     ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'weight': 65535}, {'from': 'A', "
         "'to': 'C', 'on': 'go', 'weight': 1}]",
     "C", "", 1, "choose(2)\ngo\n", ""},
    {"runaway",
     ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'B', 'to': 'B'}]", "C", "",
     0, "", "runs away after: go"},
    {"compared-with-a-variable",
     "'variables': [{'name': 'xp', 'type': 'int'}, {'name': 'need', 'type': 'int', 'initial': "
     "100}]," AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'xp >= need', "
     "'do': 'need += 50'}]",
     "B", "", 1, "xp=100\ngo\n", ""},
    {"arithmetic",
     N AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n / 2 >= 20'}]", "B", "",
     1, "n=40\ngo\n", ""},
    {"owns-up-to-a-guess",
     N AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n == 144'}]", "B", "",
     3, "", "untried: other values of n;"},
    {"range-for-a-guess",
     N AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n == 144'}]", "B",
     "n=0..11", 0, "", "n=0..11"},
    {"guess-beside-the-point",
     N ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n == 144'}]", "C",
     "", 0, "", "never true"},
    {"guess-among-weights",
     N ABC
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n == 144', 'weight': 1}]",
     "C", "", 0, "", "never true"},
    {"stored-and-compared",
     "'events': [{'name': 'set', 'params': [{'name': 'v', 'type': 'int'}]}]," N AB
     "'transitions': [{'from': 'A', 'on': 'set', 'guard': 'v < 9', 'do': 'n = v'}]",
     "n > 20", "", 0, "", "never true"},
    {"not-a-number",
     "'conditions': [{'name': 'x', 'type': 'float'}]," AB
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': '!(x < 1) && !(x >= 1)'}]",
     "B", "", 3, "", "untried: x being NaN"},
    {"timers-keep-their-order",
     TWO_REGIONS "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'B', 'to': 'C', "
                 "'after': '2s'}, {'from': 'X', 'to': 'Y', 'after': '1s'}]",
     "in(C) && in(X)", "", 0, "", "never true"},
    {"timer-between-ticks",
     TWO_REGIONS "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'elapsed == "
                 "100ms'}, {'from': 'X', 'to': 'Y', 'after': '30ms'}]",
     "B", "tick=100ms", 1, "wait(100ms)\ngo\n", ""},
    /* wait(7ms) go */
    {"arithmetic-on-elapsed",
     AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'elapsed * 3 == 21ms'}]",
     "B", "", 3, "", ""},
    /* wait(3500us) go wait(1s) */
    {"delays-that-vary",
     "'variables': [{'name': 'd', 'type': 'time'}, {'name': 'open', 'type': 'bool'}]," TWO_REGIONS
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'B', 'to': 'C', 'after': "
     "'1s', 'guard': 'open'}, {'from': 'X', 'to': 'Y', 'after': 'd + 1003ms', 'do': 'open = true; "
     "d = 1ms'}, {'from': 'Y', 'after': 'd', 'do': 'open = false'}]",
     "C", "", 3, "", ""},
    {"timer-due-at-a-pop",
     "'states': [{'id': 'P', 'states': [{'id': 'A'}, {'id': 'B'}]}, {'id': 'X'}], 'transitions': "
     "[{'from': 'P', 'to': 'X', 'after': '1s', 'mode': 'push'}, {'from': 'X', 'on': 'back', "
     "'mode': 'pop'}, {'from': 'A', 'to': 'B', 'after': '1s'}]",
     "B", "", 1, "wait(1s)\nback\nwait(0s)\n", ""},
    {"frame-that-nobody-hears", AB "'transitions': [{'from': 'A', 'to': 'B', 'guard': 'dt > 5ms'}]",
     "B", "", 1, "update(16ms)\n", ""},
    {"frame-past-a-wildcard",
     "'conditions': [{'name': 'ok'}]," ABC
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': '!ok'}, {'from': 'B', 'to': "
     "'C', 'guard': 'ok'}, {'from': 'B', 'to': 'A', 'on': '*'}]",
     "C", "", 1, "go\nok=true\nupdate(16ms)\n", ""},
    {"frame-event-without-a-frame",
     N "'states': [{'id': 'A', 'update': 'n = 1'}, {'id': 'B'}], 'transitions': [{'from': 'A', "
       "'to': 'B', 'on': 'update', 'guard': 'n == 0'}]",
     "B", "", 0, "", "assuming that the event “update” comes only with a frame"},
    {"overflow-spoils-a-script",
     N ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'do': 'n += 1500000000'}, "
           "{'from': 'B', 'to': 'C', 'on': 'go', 'do': 'n += 1500000000'}]",
     "in(C) && n > 0", "", 3, "", "untried: counting until n overflows"},
    {"count-in-large-steps",
     N ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n > 20000'}, {'from': "
           "'A', 'on': 'up', 'do': 'n += 5000'}]",
     "C", "", 0, "", "never true"},
    {"long-frame",
     AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'update', 'guard': 'dt > 100ms'}]", "B", "",
     1, "update(200ms)\n", ""},
    {"taps-in-a-window",
     "'states': [{'id': 'P', 'states': [{'id': 'A'}, {'id': 'B'}, {'id': 'C'}]}, {'id': 'X'}], "
     "'transitions': [{'from': 'P', 'to': 'X', 'after': '1s'},"
     " {'from': 'A', 'to': 'B', 'on': 'tap', 'guard': 'elapsed > 0s'}, {'from': 'B', 'to': 'C', "
     "'on': 'tap', 'guard': 'elapsed > 0s'}]",
     "C", "", 1, "wait(100ms)\ntap\nwait(100ms)\ntap\n", ""},
    {"zero-under-a-longer-name",
     "'events': [{'name': 'e', 'params': [{'name': 'x', 'type': 'int'}]}]," AB
     "'transitions': [{'from': 'A', 'to': 'B', 'on': 'e', 'guard': 'x == 0'}]",
     "B", "e.x=1..3", 0, "", "assuming that no event with a longer name makes e.x zero"},
    {"time-that-grows",
     "'variables': [{'name': 't', 'type': 'time'}]," AB
     "'transitions': [{'from': 'A', 'on': 'up', 'do': 't += 1000000000h'}, {'from': 'A', 'to': "
     "'B', 'on': 'go', 'guard': 't < 0s'}]",
     "B", "", 0, "", "assuming that t does not overflow"},
    {"unknown-name", AB "'transitions': []", "in(Z)", "", 2, "", "never “in(Z)”"},
    {"wrong-range", N AB "'transitions': []", "B", "n=3..1", 2, "", "range “n=3..1”: "},
    {"unknown-range", N AB "'transitions': []", "B", "speed=1", 2, "", "“speed” is not a variable"},
};

static void test_case(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json", wanted->machine);
    assert_etape(shell, wanted->status, "prove", "m.fsm.json", "--never", wanted->never, "--range",
                 wanted->range, "--max-situations", "1000");
    g_assert_cmpstr(shell->out, ==, wanted->script);
    assert_contains(shell->err, wanted->said);
}

typedef struct {
    const char *name, *never, *untried;
    const char *inputs; /* that make it true, if a script can */
} Gap;

static const Gap gaps[] = {
    {"scaled_reading", "in(Charging) && temp > 60", "other values of adc.raw", "adc(700)"},
    {"three_timers", "order == 321", "inputs at other instants",
     "c wait(100ms) b wait(100ms) a wait(1s)"},
    {"start_condition", "in(Bad)", "starting with other values, such as ready=true"},
    {"short_frames", "t * 3 == 21ms", "frames of other lengths", "update(7ms)"},
};

static void test_gap(gconstpointer data)
{
    const Gap *gap = data;
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *file = g_strdup_printf("tests/machines/proofs/%s.fsm.json", gap->name);
    g_autofree char *path = source_path(file);
    g_autofree char *line = g_strconcat("  untried: ", gap->untried, NULL);
    assert_etape(shell, 3, "prove", path, "--never", gap->never, "--max-situations", "20000");
    g_assert_cmpstr(shell->out, ==, "");
    assert_contains(shell->err, line);
    if (gap->inputs) {
        g_autofree char *script = g_strdup_printf("%s expect(%s)", gap->inputs, gap->never);
        assert_etape(shell, 0, "run", path, "-i", script);
    }
}

static void test_short_frames(void)
{
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *path = source_path("tests/machines/proofs/short_frames.fsm.json");
    assert_etape(shell, 1, "prove", path, "--never", "n > 30");
    g_autofree char *script = g_strconcat(shell->out, "expect(n > 30)", NULL);
    assert_etape(shell, 0, "run", path, "-i", script);
}

static void test_untried_in_other_questions(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json",
                        N AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n "
                             "== 144'}], 'properties': [{'never': 'B'}]");
    assert_etape(shell, 3, "test", "m.fsm.json");
    assert_contains(shell->out, "  ????  never B");
    assert_contains(shell->err, "untried: other values of n;");
    assert_etape(shell, 3, "prove", "m.fsm.json", "--cover", "-o", "covered.fsm.json");
    assert_contains(shell->err, "0 of 1 transitions; some things went untried");
    assert_contains(shell->err, "  not taken: ");
    assert_etape(shell, 3, "prove", "m.fsm.json", "--stuck");
    assert_contains(shell->err, "no way out of a state was found, but that is no proof");
    assert_contains(shell->err, "untried: other values of n;");
}

static void test_cover_of_a_start_that_draws(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json",
                        ABC "'transitions': [{'from': 'A', 'to': 'B', 'weight': 65535}, {'from': "
                            "'A', 'to': 'C', 'weight': 1}]");
    assert_etape(shell, 3, "prove", "m.fsm.json", "--cover", "-o", "covered.fsm.json");
    assert_contains(shell->err, "untried: other draws of chance");
}

static void test_trap_whatever_is_guessed(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json",
                        N AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * n "
                             "== 4'}]");
    assert_etape(shell, 1, "prove", "m.fsm.json", "--stuck");
    g_assert_cmpstr(shell->out, ==, "n=2\ngo\n");
    g_assert_null(strstr(shell->err, "untried"));
    assert_contains(shell->err, "assuming that the host sends any event");
}

static void test_way_out_whatever_is_guessed(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json",
                        N ABC "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'n * "
                              "n == 144'}, {'from': 'A', 'to': 'C', 'on': 'go'}, {'from': 'B', "
                              "'to': 'A', 'on': 'go'}, {'from': 'C', 'to': 'A', 'on': 'go'}]");
    assert_etape(shell, 0, "prove", "m.fsm.json", "--stuck");
}

static const char trap[] =
    "'conditions': [{'name': 'ok'}], 'variables': [{'name': 'keys', 'type': 'int', 'initial': "
    "1}]," AB "'transitions': [{'from': 'A', 'to': 'B', 'on': 'lock', 'guard': 'ok'},"
    " {'from': 'B', 'to': 'A', 'on': 'open', 'guard': 'keys > 0', 'do': 'keys -= 1'},"
    " {'from': 'B', 'to': 'A', 'on': 'pick', 'guard': 'keys > 5'}],"
    "'properties': [{'name': 'no debt', 'never': 'keys < 0'}, {'never': 'in(B) && keys == 0'}]";

static void test_stuck(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json", trap);
    assert_etape(shell, 1, "prove", "m.fsm.json", "--stuck");
    g_assert_cmpstr(shell->out, ==, "ok=true\nlock\nopen\nlock\n");
    assert_etape(shell, 0, "prove", "m.fsm.json", "--stuck", "--range", "keys=0..1");
}

static void test_cover_and_properties(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json", trap);
    for (int round = 0; round < 2; round++)
        assert_etape(shell, 0, "prove", "m.fsm.json", "--cover", "-o", "m.fsm.json");
    assert_contains(shell->err, "1 scenario takes 2 of 3 transitions");
    assert_etape(shell, 1, "test", "m.fsm.json");
    assert_contains(shell->out,
                    "  pass  cover 1\n  pass  no debt\n  FAIL  never in(B) && keys == 0");
    assert_contains(shell->out, "2 of 3 transitions");
    assert_contains(shell->err, "ok=true lock open lock");
    assert_etape(shell, 3, "test", "m.fsm.json", "--max-situations", "2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/proof/case/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(gaps); i++) {
        g_autofree char *path = g_strconcat("/proof/untried/", gaps[i].name, NULL);
        g_test_add_data_func(path, &gaps[i], test_gap);
    }
    g_test_add_func("/proof/untried/other-questions", test_untried_in_other_questions);
    g_test_add_func("/proof/untried/start-that-draws", test_cover_of_a_start_that_draws);
    g_test_add_func("/proof/short-frames", test_short_frames);
    g_test_add_func("/proof/way-out-whatever-is-guessed", test_way_out_whatever_is_guessed);
    g_test_add_func("/proof/trap-whatever-is-guessed", test_trap_whatever_is_guessed);
    g_test_add_func("/proof/stuck", test_stuck);
    g_test_add_func("/proof/cover-and-properties", test_cover_and_properties);
    return g_test_run();
}
