#include "editing/names/declare.h"
#include "plan/plan.h"
#include "support/support.h"

static const char machine[] =
    "'events': [{'name': 'hit', 'params': [{'name': 'damage', 'type': 'float'}]}],"
    "'variables': [{'name': 'hp', 'type': 'int'}, {'name': 'value', 'type': 'int'}],"
    "'actions': [{'name': 'turn', 'params': [{'name': 'angle', 'type': 'float'}]}],"
    "'states': [{'id': 'A'}]";

static void test_guesses(void)
{
    static const char *const cases[][2] = {
        {"go [ready && !busy]", "Declare condition ready; Declare condition busy; "},
        {"go [speed > 0.5]", "Declare variable speed: float; "},
        {"go [count < hp]", "Declare variable count: int; "},
        {"go [elapsed > limit]", "Declare variable limit: time; "},
        {"after(delay)", "Declare variable delay: time; "},
        {"go [armed] / armed = false", "Declare variable armed: bool; "},
        {"go [x > 0] / x = 1.5", "Declare variable x: float; "},
        {"go / n += 1", "Declare variable n: int; "},
        {"update / y += speed * dt", "Declare variable y: float; Declare variable speed: float; "},
        {"update / t += dt", "Declare variable t: time; "},
        {"hit / total = damage", "Declare variable total: float; "},
        {"go / turn(heading)", "Declare variable heading: float; "},
        {"go / play(\"a\", 1, 2, hp > 0, dt)",
         "Declare action play(string, int, int, bool, float); "},
        {"go / if (wet) { dry() }", "Declare condition wet; Declare action dry(); "},
        {"go / raise heal(hp); raise plain", "Declare event heal(int); "},
        {"go [(flags & 4) == 0]", "Declare variable flags: int; "},
        {"hit [damage > hp && in(A)] / turn(1)", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDocument) document = document_from(machine);
        EtHandle state = et_document_find(document, ET_KIND_STATE, "A");
        EtHandle transition =
            et_document_add_transition(document, state, ET_NONE, cases[i][0])->record.handle;
        g_autoptr(GPtrArray) proposals = et_undeclared(document, transition);
        g_autoptr(GString) offers = g_string_new(NULL);
        for (guint p = 0; p < proposals->len; p++) {
            g_autofree char *offer = et_proposal_describe(proposals->pdata[p]);
            g_string_append_printf(offers, "%s; ", offer);
            et_declare(document, proposals->pdata[p]);
        }
        g_assert_cmpstr(offers->str, ==, cases[i][1]);
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtPlan) plan = et_plan_new(document, problems);
        if (!plan)
            g_error("%s: %s", cases[i][0], et_diagnostics_format(problems, NULL));
    }
}

static void test_whole_document(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'initial_do': 'boot()', 'states': [{'id': 'A', 'entry': 'on = true', 'exit': 'broken('}],"
        "'transitions': [{'from': 'A', 'on': 'go', 'guard': 'on'}]");
    g_autoptr(GPtrArray) proposals = et_undeclared(document, ET_NONE);
    g_assert_cmpuint(proposals->len, ==, 2);
    g_assert_cmpint(((EtDeclaration *)proposals->pdata[0])->record.kind, ==, ET_KIND_ACTION);
    g_assert_cmpint(((EtDeclaration *)proposals->pdata[1])->record.kind, ==, ET_KIND_VARIABLE);
}

static void test_new_names(void)
{
    g_autoptr(EtDocument) document =
        document_from("'conditions': [{'name': 'variable'}], 'states': [{'id': 'A'}], "
                      "'transitions': [{'from': 'A', 'on': 'event'}]");
    EtHandle state = et_document_find(document, ET_KIND_STATE, "A");
    EtHandle variable = et_declare_new(document, ET_KIND_VARIABLE, state);
    g_assert_cmpstr(et_document_declaration(document, variable)->name, ==, "variable2");
    g_assert_cmpint(et_document_get(document, variable)->owner, ==, state);
    EtHandle event = et_declare_new(document, ET_KIND_EVENT, ET_ROOT);
    g_assert_cmpstr(et_document_declaration(document, event)->name, ==, "event2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/declare/guesses", test_guesses);
    g_test_add_func("/declare/whole-document", test_whole_document);
    g_test_add_func("/declare/new-names", test_new_names);
    return g_test_run();
}
