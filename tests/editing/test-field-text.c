#include "editing/commands/field-text.h"
#include "editing/commands/picking.h"
#include "plan/plan.h"
#include "support/support.h"

static const char machine[] =
    "'variables': [{'name': 'hp', 'type': 'int'}], 'conditions': [{'name': 'wet'}],"
    "'actions': [{'name': 'play', 'params': [{'name': 'clip', 'type': 'string'}, {'name': 'v', "
    "'type': 'float'}]}],"
    "'states': [{'id': 'A', 'states': [{'id': 'x, y'}]}, {'id': 'B'}],"
    "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'hp > 0'}, {'from': 'A', 'on': "
    "'stop'}]";

static void test_round_trips(void)
{
    static const struct {
        EtKind kind;
        const char *key, *text;
    } cases[] = {
        {ET_KIND_TRANSITION, "trigger", "after(2s)"},
        {ET_KIND_TRANSITION, "trigger", "a, \"b c\""},
        {ET_KIND_TRANSITION, "to", "B, \"x, y\""},
        {ET_KIND_TRANSITION, "to", ""},
        {ET_KIND_TRANSITION, "priority", "2"},
        {ET_KIND_TRANSITION, "from", "B"},
        {ET_KIND_TRANSITION, "weight", "7"},
        {ET_KIND_TRANSITION, "mode", "push"},
        {ET_KIND_TRANSITION, "label", "go [oops"},
        {ET_KIND_STATE, "type", "parallel"},
        {ET_KIND_STATE, "initial", "\"x, y\""},
        {ET_KIND_STATE, "parent", "B"},
        {ET_KIND_STATE, "entry", "hp = 1\nhp = 2"},
        {ET_KIND_VARIABLE, "const", "true"},
        {ET_KIND_VARIABLE, "parent", "B"},
        {ET_KIND_ACTION, "param.1.type", "int"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDocument) document = document_from(machine);
        EtHandle handle = et_document_all(document, cases[i].kind).at[0];
        g_assert_true(et_field_text_set(document, handle, cases[i].key, cases[i].text, NULL));
        g_autofree char *text = et_field_text_get(document, handle, cases[i].key);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

static void test_refusals(void)
{
    static const struct {
        EtKind kind;
        const char *key, *text, *reason;
    } cases[] = {
        {ET_KIND_TRANSITION, "to", "B, Nowhere", "no state “Nowhere”"},
        {ET_KIND_TRANSITION, "from", "", "one state"},
        {ET_KIND_TRANSITION, "weight", "1.5", "whole number"},
        {ET_KIND_TRANSITION, "priority", "0", "priority 1"},
        {ET_KIND_TRANSITION, "trigger", "after(", "never closed"},
        {ET_KIND_STATE, "type", "final", "normal or parallel"},
        {ET_KIND_STATE, "initial", "B", "inside it"},
        {ET_KIND_STATE, "parent", "x, y", "cannot hold"},
    };
    g_autoptr(EtDocument) document = document_from(machine);
    g_autoptr(EtDocument) before = et_document_snapshot(document);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_false(et_field_text_set(document, et_document_all(document, cases[i].kind).at[0],
                                         cases[i].key, cases[i].text, problems));
        assert_contains(et_diagnostics_first_error(problems)->message, cases[i].reason);
        g_assert_true(et_document_equal(document, before));
    }
}

static void test_locating_a_mistake(void)
{
    g_autoptr(EtDocument) document = document_from(machine);
    EtHandle transition = et_document_all(document, ET_KIND_TRANSITION).at[0];
    et_field_text_set(document, transition, "guard", "hp > lost", NULL);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_assert_null(et_plan_new(document, problems));
    const EtDiagnostic *problem = et_diagnostics_first_error(problems);
    int start = 0, end = 0;
    g_assert_false(et_field_text_locate(document, transition, "trigger", problem, &start, &end));
    g_assert_true(et_field_text_locate(document, transition, "guard", problem, &start, &end));
    g_assert_true(start == 5 && end == 9);
    g_assert_true(et_field_text_locate(document, transition, "label", problem, &start, &end));
    g_assert_true(start == 9 && end == 13);
}

static void assert_made(char *made, const char *expected)
{
    g_assert_cmpstr(made, ==, expected);
    g_free(made);
}

static void test_picking(void)
{
    g_autoptr(EtDocument) document = document_from(machine);
    const EtDeclaration *hp =
        et_document_declaration(document, et_document_find(document, ET_KIND_VARIABLE, "hp"));
    const EtDeclaration *wet =
        et_document_declaration(document, et_document_find(document, ET_KIND_CONDITION, "wet"));
    const EtDeclaration *play =
        et_document_declaration(document, et_document_find(document, ET_KIND_ACTION, "play"));
    assert_made(et_guard_add("", ET_JOIN_OR, true, wet), "not wet");
    assert_made(et_guard_add("a || b // why", ET_JOIN_AND, false, hp),
                "(a || b) and hp != 0 // why");
    assert_made(et_guard_add("(a or b)", ET_JOIN_AND, true, hp), "(a or b) and hp == 0");
    assert_made(et_code_add("", play), "play(\"\", 0.0)");
    assert_made(et_code_add("hp = 1", play), "hp = 1; play(\"\", 0.0)");
    assert_made(et_code_add("hp = 1 // why", play), "hp = 1 // why\nplay(\"\", 0.0)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field-text/round-trips", test_round_trips);
    g_test_add_func("/field-text/refusals", test_refusals);
    g_test_add_func("/field-text/locating-a-mistake", test_locating_a_mistake);
    g_test_add_func("/field-text/picking", test_picking);
    return g_test_run();
}
