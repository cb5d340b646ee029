#include "editing/commands/field-text.h"
#include "editing/names/rename.h"
#include "editing/names/uses.h"
#include "runs/scenario.h"
#include "sim/sim.h"
#include "support/random-chart.h"
#include "support/support.h"

static void rename_record(EtDocument *document, EtKind kind, const char *old, const char *name)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    if (!et_rename(document, et_document_find(document, kind, old), name, problems))
        g_error("%s", et_diagnostics_format(problems, NULL));
}

static void assert_text(const EtDocument *document, EtKind kind, int position, const char *key,
                        const char *expected)
{
    g_autofree char *text =
        et_field_text_get(document, et_document_all(document, kind).at[position], key);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_scenario_passes(const EtDocument *document)
{
    g_autoptr(EtPlan) plan = et_plan_new(document, NULL);
    g_assert_nonnull(plan);
    EtHandle scenario = et_document_all(document, ET_KIND_SCENARIO).at[0];
    g_autoptr(EtOutcome) outcome =
        et_scenario_run(plan, et_document_scenario(document, scenario)->inputs, NULL, NULL);
    g_assert_cmpstr(outcome->message, ==, NULL);
}

static void test_state(void)
{
    g_autoptr(EtDocument) document =
        document_from("'actions': [{'name': 'say', 'params': [{'name': 't', 'type': 'string'}]}],"
                      "'states': [{'id': 'A', 'entry': 'say(`A`) // A', 'states': [{'id': 'A1'}, "
                      "{'id': 'F', 'type': 'final'}]}, {'id': 'B'}],"
                      "'transitions': [{'from': 'A1', 'to': 'F', 'on': 'A', 'guard': 'in( A ) && "
                      "in(`A`) && in(A1)'},"
                      "                {'from': 'A', 'to': 'B', 'on': 'done.state.A'}],"
                      "'scenarios': [{'name': 's', 'inputs': 'expect(A && !B) A expect(B) force( A "
                      ") expect(A) # A'}]");
    rename_record(document, ET_KIND_STATE, "A", "Wall Slide");
    assert_text(document, ET_KIND_STATE, 0, "entry", "say(\"A\") // A");
    assert_text(document, ET_KIND_TRANSITION, 0, "label",
                "A [in( \"Wall Slide\" ) && in(\"Wall Slide\") && in(A1)]");
    assert_text(document, ET_KIND_TRANSITION, 1, "label", "\"done.state.Wall Slide\"");
    assert_scenario_passes(document);
    rename_record(document, ET_KIND_STATE, "Wall Slide", "if");
    assert_scenario_passes(document);
    rename_record(document, ET_KIND_STATE, "if", "Жив");
    assert_text(document, ET_KIND_SCENARIO, 0, "inputs",
                "expect(in(Жив) && !B) A expect(B) force( Жив ) expect(in(Жив)) # A");
    assert_scenario_passes(document);
}

static void test_state_and_variable_of_one_name(void)
{
    static const char machine[] =
        "'variables': [{'name': 'lit', 'type': 'bool'}], 'states': [{'id': 'Off'}],"
        "'scenarios': [{'name': 's', 'inputs': 'expect(Off) expect(Off && !lit) lit=true "
        "expect(lit)'}]";
    g_autoptr(EtDocument) first = document_from(machine);
    rename_record(first, ET_KIND_STATE, "Off", "lit");
    assert_text(first, ET_KIND_SCENARIO, 0, "inputs",
                "expect(in(lit)) expect(in(lit) && !(lit)) lit=true expect((lit))");
    assert_scenario_passes(first);
    g_autoptr(EtDocument) second = document_from(machine);
    rename_record(second, ET_KIND_VARIABLE, "lit", "Off");
    assert_text(second, ET_KIND_SCENARIO, 0, "inputs",
                "expect(Off) expect(in(Off) && !(Off)) Off=true expect((Off))");
    assert_scenario_passes(second);
}

static void test_declarations(void)
{
    g_autoptr(EtDocument) document =
        document_from("'variables': [{'name': 'n', 'type': 'int', 'initial': 2, 'const': true}, "
                      "{'name': 'nn', 'type': 'int', 'initial': 'n + 1'}],"
                      "'actions': [{'name': 'go', 'params': [{'name': 'n', 'type': 'int'}]}], "
                      "'states': [{'id': 'n'}],"
                      "'transitions': [{'from': 'n', 'after': 'n', 'guard': 'in(n) && nn>n', 'do': "
                      "'go(n); raise n; raise go.n'}]");
    rename_record(document, ET_KIND_VARIABLE, "n", "数");
    rename_record(document, ET_KIND_ACTION, "go", "run");
    assert_text(document, ET_KIND_VARIABLE, 1, "initial", "数 + 1");
    assert_text(document, ET_KIND_TRANSITION, 0, "label",
                "after(数) [in(n) && nn>数] / run(数); raise n; raise go.n");
    assert_text(document, ET_KIND_ACTION, 0, "param.0.name", "n");
}

static void test_event(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'events': [{'name': 'door', 'params': [{'name': 'n', 'type': 'int'}]}], 'states': [{'id': "
        "'A'}],"
        "'transitions': [{'from': 'A', 'on': ['door', 'doors'], 'do': 'if (false) { raise "
        "door.open }'}],"
        "'scenarios': [{'name': 's', 'inputs': 'door(1) door.shut(2) doors wait(1s)'}]");
    rename_record(document, ET_KIND_EVENT, "door", "wait");
    assert_text(document, ET_KIND_SCENARIO, 0, "inputs", "\"wait\"(1) wait.shut(2) doors wait(1s)");
    assert_scenario_passes(document);
    rename_record(document, ET_KIND_EVENT, "wait", "a b");
    assert_text(document, ET_KIND_EVENT, 0, "name", "a b");
    assert_text(document, ET_KIND_TRANSITION, 0, "label",
                "\"a b\", doors / if (false) { raise \"a b.open\" }");
    assert_scenario_passes(document);
}

static void test_parameter(void)
{
    g_autoptr(EtDocument) document =
        document_from("'events': [{'name': 'a', 'params': [{'name': 'n', 'type': 'int'}]}, "
                      "{'name': 'b', 'params': [{'name': 'n', 'type': 'int'}]}],"
                      "'variables': [{'name': 'hp', 'type': 'int'}], 'states': [{'id': 'A'}],"
                      "'transitions': [{'from': 'A', 'on': 'a', 'guard': 'n > 0', 'do': 'hp -= "
                      "n'}, {'from': 'A', 'on': 'b', 'guard': 'n > 0'}]");
    EtHandle event = et_document_find(document, ET_KIND_EVENT, "a");
    g_assert_false(et_rename_parameter(document, event, 0, "hp", NULL));
    g_assert_true(et_rename_parameter(document, event, 0, "damage", NULL));
    assert_text(document, ET_KIND_TRANSITION, 0, "label", "a [damage > 0] / hp -= damage");
    assert_text(document, ET_KIND_TRANSITION, 1, "label", "b [n > 0]");
}

static void test_drafts(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'variables': [{'name': 'hp', 'type': 'int'}], 'states': [{'id': 'A', 'entry': 'hp += @ "
        "(hp'}],"
        "'transitions': [{'from': 'A', 'draft_label': 'x, hp [hp > 0 && in(A) / raise hp'}],"
        "'scenarios': [{'name': 's', 'inputs': 'hp=1 ) hp=2 hp'}]");
    rename_record(document, ET_KIND_VARIABLE, "hp", "life");
    rename_record(document, ET_KIND_STATE, "A", "B");
    g_assert_true(et_rename_event(document, "hp", "hurt", NULL));
    assert_text(document, ET_KIND_STATE, 0, "entry", "life += @ (life");
    assert_text(document, ET_KIND_TRANSITION, 0, "label",
                "x, hurt [life > 0 && in(B) / raise hurt");
    assert_text(document, ET_KIND_SCENARIO, 0, "inputs", "life=1 ) life=2 hurt");
}

static void test_refusals(void)
{
    static const struct {
        EtKind kind;
        const char *old, *name, *reason;
    } cases[] = {
        {ET_KIND_STATE, "A", "B", "taken by state “B”"},
        {ET_KIND_STATE, "A", " ", "cannot be empty"},
        {ET_KIND_VARIABLE, "hp", "wet", "taken by condition “wet”"},
        {ET_KIND_VARIABLE, "hp", "n", "taken by a parameter"},
        {ET_KIND_VARIABLE, "hp", "elapsed", "reserved"},
        {ET_KIND_CONDITION, "wet", "very wet", "cannot be written in code"},
        {ET_KIND_EVENT, "hit", "door", "already an event"},
        {ET_KIND_EVENT, "hit", "rehearsed", "already an event"},
        {ET_KIND_EVENT, "hit", "door.hit", "would begin to hear"},
        {ET_KIND_EVENT, "door.open", "opened", "would no longer hear"},
        {ET_KIND_EVENT, "hit", "done", "would begin to hear “done.state.B”"},
        {ET_KIND_EVENT, "hit", "update", "meaning of its own"},
        {ET_KIND_EVENT, "hit", "done.state.A", "meaning of its own"},
        {ET_KIND_EVENT, "hit", "*", "several events"},
    };
    g_autoptr(EtDocument) document = document_from(
        "'events': [{'name': 'hit', 'params': [{'name': 'n', 'type': 'int'}]}, 'door.open'],"
        "'variables': [{'name': 'hp', 'type': 'int'}], 'conditions': [{'name': 'wet'}],"
        "'states': [{'id': 'A'}, {'id': 'B', 'states': [{'id': 'F', 'type': 'final'}]}],"
        "'transitions': [{'from': 'A', 'on': 'hit'}, {'from': 'A', 'on': 'door'}],"
        "'scenarios': [{'name': 's', 'inputs': 'rehearsed'}]");
    g_autoptr(EtDocument) before = et_document_snapshot(document);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_false(et_rename(document, et_document_find(document, cases[i].kind, cases[i].old),
                                 cases[i].name, problems));
        assert_contains(et_diagnostics_first_error(problems)->message, cases[i].reason);
        g_assert_true(et_document_equal(document, before));
    }
}

/* All that the scenario does, by index, so that names play no part. */
static char *behaviour_of(const EtDocument *document)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_plan_new(document, problems);
    EtHandle scenario = et_document_find(document, ET_KIND_SCENARIO, "random");
    g_autoptr(GPtrArray) inputs =
        plan ? et_inputs_parse(plan, et_document_scenario(document, scenario)->inputs, problems)
             : NULL;
    if (!inputs)
        g_error("%s", et_diagnostics_format(problems, NULL));
    GString *record = g_string_new(NULL);
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    et_sim_start(sim, NULL);
    for (guint i = 0; i < inputs->len; i++) {
        et_sim_apply(sim, inputs->pdata[i], reaction);
        for (guint e = 0; e < reaction->effects->len; e++) {
            const EtEffect *effect = &g_array_index(reaction->effects, EtEffect, e);
            if (effect->kind != ET_EFFECT_RAISE && effect->kind != ET_EFFECT_STEP_END)
                g_string_append_printf(record, "%d:%d ", effect->kind, effect->index);
        }
        for (int v = 0; v < plan->n_variables; v++)
            et_append_value(g_string_append_c(record, ' '), plan->variables[v].record->type,
                            et_sim_variable(sim, v));
        g_string_append_c(record, '\n');
    }
    return g_string_free(record, FALSE);
}

static void rename_everything(EtDocument *document, GRand *random)
{
    static const char *const state_names[] = {"S%d", "two words %d", "«%d» \"x\"", "a.b(%d), c"};
    for (EtKind kind = ET_KIND_STATE; kind <= ET_KIND_ACTION; kind++) {
        g_auto(EtInts) handles = et_ints_copy(
            kind == ET_KIND_TRANSITION ? (EtInts){0} : et_document_all(document, kind));
        ET_EACH (handle, handles) {
            g_autoptr(GString) name = g_string_new(
                kind == ET_KIND_STATE ? state_names[g_rand_int_range(random, 0, 4)] : "имя%d");
            g_autofree char *number = g_strdup_printf("%d", handle + 1000);
            g_string_replace(name, "%d", number, 1);
            g_assert_true(et_rename(document, handle, name->str, NULL));
        }
    }
    g_auto(GStrv) events = et_event_names(document);
    for (int i = 0; events[i]; i++) {
        g_autofree char *name = g_strdup_printf(i % 2 ? "new%d" : "new event %d", i);
        /* This may be refused, for a dotted name. */
        et_rename_event(document, events[i], name, NULL);
    }
}

static void test_behaviour_is_kept(void)
{
    for (guint32 seed = 1; seed <= 200; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(EtDocument) document = random_chart(seed);
        char *script = random_script(document, seed, 40);
        EtScenario *scenario = et_document_add(document, ET_KIND_SCENARIO, ET_ROOT);
        scenario->name = g_strdup("random");
        scenario->inputs = script;
        g_autofree char *before = behaviour_of(document);
        rename_everything(document, random);
        g_autofree char *after = behaviour_of(document);
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_properties_follow(void)
{
    g_autoptr(EtDocument) document =
        document_from("'variables': [{'name': 'hp', 'type': 'int'}], 'states': [{'id': 'A'}],"
                      "'properties': [{'never': 'in(A) && hp < 0', 'ranges': 'dt=16ms; hp=0..3'}]");
    et_rename(document, et_document_find(document, ET_KIND_STATE, "A"), "Two words", NULL);
    et_rename(document, et_document_find(document, ET_KIND_VARIABLE, "hp"), "health", NULL);
    const EtProperty *property =
        et_document_property(document, et_document_all(document, ET_KIND_PROPERTY).at[0]);
    g_assert_cmpstr(property->never, ==, "in(\"Two words\") && health < 0");
    g_assert_cmpstr(property->ranges, ==, "dt=16ms; health=0..3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rename/state", test_state);
    g_test_add_func("/rename/state-and-variable-of-one-name", test_state_and_variable_of_one_name);
    g_test_add_func("/rename/declarations", test_declarations);
    g_test_add_func("/rename/event", test_event);
    g_test_add_func("/rename/parameter", test_parameter);
    g_test_add_func("/rename/drafts", test_drafts);
    g_test_add_func("/rename/refusals", test_refusals);
    g_test_add_func("/rename/behaviour-is-kept", test_behaviour_is_kept);
    g_test_add_func("/rename/properties-follow", test_properties_follow);
    return g_test_run();
}
