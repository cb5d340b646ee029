#include "analysis/check.h"
#include "editing/commands/fixes.h"
#include "runs/coverage.h"
#include "support/random-chart.h"
#include "support/runs.h"
#include "support/support.h"

#define ABC "'states': [{'id': 'A'}, {'id': 'B'}, {'id': 'C', 'type': 'final'}],"
#define NESTED "'states': [{'id': 'P', 'states': [{'id': 'A'}]}, {'id': 'C', 'type': 'final'}],"
#define REGIONS                                                                                    \
    "'states': [{'id': 'P', 'type': 'parallel', 'states': [{'id': 'L', 'states': [{'id': 'A'}, "   \
    "{'id': 'B'}]}, {'id': 'R', 'states': [{'id': 'X'}]}]}],"
#define CHOICE                                                                                     \
    "'states': [{'id': 'A'}, {'id': 'B', 'type': 'choice'}, {'id': 'C', 'type': 'final'}],"
#define X "'conditions': [{'name': 'x'}],"
#define N "'variables': [{'name': 'n', 'type': 'int'}],"
#define GO(from, to, more) "{'from': '" from "', 'to': '" to "', " more "}"
#define BLANK(from, to) "{'from': '" from "', 'to': '" to "'}"
#define LIST(...) "'transitions': [" __VA_ARGS__ "]"
#define A_TO_B GO("A", "B", "'on': 'go'")
#define B_TO_C GO("B", "C", "'on': 'end'")
#define PUSH GO("A", "B", "'on': 'go', 'mode': 'push'") "," GO("A", "C", "'on': 'end'")
#define POP "{'from': 'B', 'on': 'back', 'mode': 'pop'}"

typedef struct {
    const char *name, *machine;
    const char *codes; /* of the warnings, in order */
    bool has_fix;      /* the first one has, and it ends that warning */
} Case;

static const Case cases[] = {
    {"clean", ABC LIST(A_TO_B "," B_TO_C), ""},
    {"one-state", "'states': [{'id': 'A'}]", ""},
    {"unreachable", ABC LIST(GO("A", "C", "'on': 'go'") "," B_TO_C), "unreachable", true},
    {"only-the-outermost-is-unreachable",
     "'states': [{'id': 'A', 'type': 'final'}, {'id': 'P', 'states': [{'id': 'B'}]}]",
     "unreachable", true},
    {"dead-end", ABC LIST(A_TO_B "," GO("A", "C", "'on': 'end'")), "dead-end", true},
    {"left-by-another-region", REGIONS LIST(A_TO_B "," GO("X", "P", "'on': 'again'")), ""},
    {"shadowed", X ABC LIST(A_TO_B "," GO("A", "C", "'on': 'go', 'guard': 'x'") "," B_TO_C),
     "shadowed", true},
    {"shadowed-by-a-prefix", ABC LIST(A_TO_B "," GO("A", "C", "'on': 'go.far'") "," B_TO_C),
     "shadowed", true},
    {"same-guard",
     N ABC LIST(GO("A", "B", "'on': 'go', 'guard': 'n > 1'") "," GO(
         "A", "C", "'on': 'go', 'guard': 'n>1'") "," B_TO_C),
     "shadowed"},
    {"later-timer-after-a-pop",
     ABC LIST("{'from': 'A', 'to': 'B', 'after': '1s', 'mode': 'push'}, {'from': 'A', 'to': 'C', "
              "'after': '1s'}, {'from': 'A', 'to': 'C', 'after': '2s'}," POP),
     ""},
    {"half-shadowed", ABC LIST(A_TO_B "," GO("A", "C", "'on': ['go', 'run']") "," B_TO_C), ""},
    {"weights-share",
     ABC LIST(GO("A", "B", "'on': 'go', 'weight': 1") "," GO("A", "C",
                                                             "'on': 'go', 'weight': 2") "," B_TO_C),
     ""},
    {"blank-cycle", ABC LIST(BLANK("A", "B") "," BLANK("B", "A") "," B_TO_C),
     "immediate-cycle shadowed"},
    {"cycle-through-a-parent", NESTED LIST(BLANK("P", "A") "," GO("A", "C", "'on': 'end'")),
     "immediate-cycle"},
    {"cycle-on-a-steady-guard",
     X ABC LIST(GO("A", "B", "'guard': 'x'") "," BLANK("B", "A") "," B_TO_C),
     "immediate-cycle shadowed"},
    {"cycle-without-a-target", X ABC LIST("{'from': 'A', 'guard': 'x'}," A_TO_B "," B_TO_C),
     "immediate-cycle"},
    {"opposite-guards",
     X ABC LIST(GO("A", "B", "'guard': 'x'") "," GO("B", "A", "'guard': '!x'") "," B_TO_C), ""},
    {"counted-loop",
     N ABC LIST(
         GO("A", "C", "'guard': 'n > 3'") "," BLANK("A", "B") "," GO("B", "A", "'do': 'n += 1'")),
     ""},
    {"no-fallback",
     N CHOICE LIST(A_TO_B
                   "," GO("B", "A", "'guard': 'n > 1'") "," GO("B", "C", "'guard': 'n < 1'")),
     "no-fallback", true},
    {"complete-choice",
     N CHOICE LIST(A_TO_B
                   "," GO("B", "A", "'guard': 'n > 1'") "," GO("B", "C", "'guard': 'n <= 1'")),
     ""},
    {"three-way-choice",
     N CHOICE LIST(A_TO_B "," GO("B", "A", "'guard': 'n > 0'") "," GO(
         "B", "C", "'guard': 'n < 0'") "," GO("B", "A", "'guard': 'n == 0'")),
     ""},
    {"forgotten-label", ABC LIST(GO("A", "C", "'on': 'go'") "," BLANK("A", "B") "," B_TO_C),
     "shadowed"},
    {"longer-timer",
     ABC LIST(GO("A", "C", "'after': '2s'") "," GO("A", "B", "'after': '1s'") "," B_TO_C),
     "shadowed"},
    {"narrower-guard",
     N X ABC LIST(GO("A", "B", "'on': 'go', 'guard': 'x'") "," GO(
         "A", "C", "'on': 'go', 'guard': 'n > 5 && x'") "," B_TO_C),
     "shadowed"},
    {"overlapping-guards",
     N ABC LIST(GO("A", "B", "'guard': 'n >= 0'") "," GO("B", "A", "'guard': 'n <= 0'") "," B_TO_C),
     "runs-away"},
    {"from-the-parallel-state", REGIONS LIST(A_TO_B "," GO("P", "B", "'on': 'end'")),
     "resets-regions"},
    {"children-take-turns",
     X "'states': [{'id': 'P', 'states': [{'id': 'A'}, {'id': 'B'}]}, {'id': 'C', 'type': "
       "'final'}]," LIST(GO("A", "B", "'on': 'update'") "," GO("B", "A", "'on': 'update'") "," GO(
           "P", "C", "'on': 'update', 'guard': 'x'")),
     "starves-parent"},
    {"never-done",
     "'states': [{'id': 'P', 'states': [{'id': 'A'}, {'id': 'B'}]}, {'id': 'C', 'type': "
     "'final'}]," LIST(A_TO_B "," GO("P", "C", "'on': 'done.state.P'")),
     "dead-end", true},
    {"paired", ABC LIST(PUSH "," POP "," B_TO_C), ""},
    {"pop-without-push", ABC LIST(A_TO_B "," POP "," B_TO_C), "pop-without-push"},
    {"push-without-pop", ABC LIST(PUSH "," GO("B", "A", "'on': 'back'")), "push-without-pop", true},
    {"left-without-pop", ABC LIST(PUSH "," POP "," GO("B", "A", "'on': 'skip'")),
     "left-without-pop", true},
    {"starves-parent",
     N NESTED LIST("{'from': 'A', 'on': 'update', 'do': 'n += 1'}," GO(
         "P", "C", "'on': 'update', 'guard': 'n > 9'")),
     "starves-parent", true},
    {"polls-beside-its-parent",
     X NESTED LIST("{'from': 'A', 'on': 'update', 'guard': 'x'}," GO("P", "C", "'on': 'update'")),
     ""},
    {"crosses-regions", REGIONS LIST(A_TO_B "," GO("B", "X", "'on': 'end'")), "resets-regions"},
    {"leaves-its-region", REGIONS LIST(A_TO_B "," GO("L", "A", "'on': 'end'")), "resets-regions",
     true},
    {"unused",
     N X "'actions': [{'name': 'beep'}], 'events': ['spare']," ABC LIST(A_TO_B "," B_TO_C),
     "unused unused unused unused", true},
    {"folded-constant",
     "'variables': [{'name': 'k', 'type': 'int', 'initial': 2, 'const': true}]," ABC LIST(
         GO("A", "B", "'after': 'k * 2'") "," B_TO_C),
     ""},
};

static EtDiagnostics *warnings_of(const EtDocument *document)
{
    EtDiagnostics *problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_check(document, problems);
    g_autofree char *text = et_diagnostics_format(problems, NULL);
    g_test_message("%s", text);
    g_assert_nonnull(plan);
    return problems;
}

static void test_case(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(EtDocument) document = document_from(wanted->machine);
    g_autoptr(EtDiagnostics) problems = warnings_of(document);
    g_autoptr(GString) codes = g_string_new(NULL);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        g_string_append_printf(codes, i > 0 ? " %s" : "%s", problem->code);
        g_assert_cmpint(problem->subject, >=, ET_ROOT);
        assert_contains(problem->message, "; "); /* what to do follows what is wrong */
    }
    g_assert_cmpstr(codes->str, ==, wanted->codes);
    if (problems->len == 0)
        return;
    g_assert_cmpint(et_fix_title(document, problems->pdata[0]) != NULL, ==, wanted->has_fix);
    et_fix_apply(document, problems->pdata[0]);
    g_autoptr(EtDiagnostics) after = warnings_of(document);
    g_assert_cmpuint(after->len, ==, problems->len - wanted->has_fix);
}

static void test_examples_are_clean(void)
{
    g_autofree char *folder = source_path("data/examples");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, ".fsm.json"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(EtDocument) document = load_document(path);
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtPlan) plan = et_check(document, problems);
        g_autofree char *text = et_diagnostics_format(problems, name);
        g_assert_cmpstr(text, ==, "");
        count++;
    }
    g_assert_cmpint(count, >=, 9);
}

/* What is said never to happen does not, in any run that forces nothing. */
static void test_claims_hold(void)
{
    int claims = 0;
    for (guint32 seed = 0; seed < 400; seed++) {
        g_autoptr(EtDocument) document = random_chart(seed);
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtPlan) plan = et_check(document, problems);
        g_autofree char *script = random_script(document, seed, 150);
        g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
        g_autoptr(EtSim) sim = et_sim_new(plan);
        g_autoptr(EtReaction) reaction = et_reaction_new();
        g_autoptr(EtCoverage) coverage = et_coverage_new(plan);
        et_sim_start(sim, reaction);
        for (guint i = 0; i < inputs->len; i++) {
            et_coverage_add(coverage, reaction);
            if (((EtInput *)inputs->pdata[i])->kind != ET_INPUT_FORCE)
                et_sim_apply(sim, inputs->pdata[i], reaction);
        }
        for (guint i = 0; i < problems->len; i++) {
            const EtDiagnostic *problem = problems->pdata[i];
            const char *const nevers[] = {"unreachable", "shadowed", "pop-without-push", NULL};
            if (!g_strv_contains(nevers, problem->code))
                continue;
            EtKind kind = et_document_get(document, problem->subject)->kind;
            g_auto(EtInts) reached = et_coverage_list(coverage, kind, true);
            if (et_ints_has(reached, problem->subject))
                g_error("chart %u: %s: %s", seed, problem->where, problem->message);
            claims++;
        }
    }
    g_assert_cmpint(claims, >, 200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/warnings/case/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/warnings/examples-are-clean", test_examples_are_clean);
    g_test_add_func("/warnings/claims-hold", test_claims_hold);
    return g_test_run();
}
