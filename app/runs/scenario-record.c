/* Writes a run as a script that checks itself. */

#include "lang/lexer.h"
#include "runs/scenario.h"
#include "runs/trace.h"

#include <string.h>

enum {
    LINE_BYTES = 72,
    TERMS_PER_EXPECT = 4,
};

typedef struct {
    const EtSim *sim;
    GString *script;
    gsize line_start;
    EtInts leaves; /* active after the latest input */
} Recorder;

static void end_line(Recorder *recorder)
{
    if (recorder->script->len > recorder->line_start)
        g_string_append_c(recorder->script, '\n');
    recorder->line_start = recorder->script->len;
}

static void add_input(Recorder *recorder, const char *text)
{
    if (recorder->script->len - recorder->line_start + strlen(text) > LINE_BYTES)
        end_line(recorder);
    if (recorder->script->len > recorder->line_start)
        g_string_append_c(recorder->script, ' ');
    g_string_append(recorder->script, text);
}

static void add_expects(Recorder *recorder, const GPtrArray *terms)
{
    for (guint first = 0; first < terms->len; first += TERMS_PER_EXPECT) {
        g_autoptr(GString) text = g_string_new("expect(");
        for (guint i = first; i < MIN(terms->len, first + TERMS_PER_EXPECT); i++)
            g_string_append_printf(text, i > first ? " && %s" : "%s", (char *)terms->pdata[i]);
        add_input(recorder, g_string_append_c(text, ')')->str);
    }
    end_line(recorder);
}

static EtNode *check_term(const EtSim *sim, const char *term)
{
    return et_plan_check_expression(et_sim_plan(sim), term, ET_TYPE_BOOL, NULL);
}

static char *state_term(const EtSim *sim, int state, bool alone)
{
    const char *id = et_sim_plan(sim)->states[state].record->id;
    if (alone && et_is_identifier(id)) {
        /* The bare name reads best, but a variable may have it too. */
        g_autoptr(EtNode) bare = check_term(sim, id);
        if (bare && bare->kind == ET_NODE_IN)
            return g_strdup(id);
    }
    GString *term = g_string_new("in(");
    et_append_state_name(term, id);
    return g_string_free(g_string_append_c(term, ')'), FALSE);
}

/* `is_told` is whether the user wrote an expect here, which then says what matters. */
static void expect_leaves_if_changed(Recorder *recorder, bool is_told)
{
    g_auto(EtInts) before = recorder->leaves;
    EtInts now = recorder->leaves = et_sim_active(recorder->sim, true);
    if (is_told || et_ints_equal(now, before))
        return;
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    ET_EACH (state, now)
        g_ptr_array_add(terms, state_term(recorder->sim, state, now.n == 1));
    add_expects(recorder, terms);
}

static char *variable_term(const EtDeclaration *variable, EtValue value)
{
    if (variable->type->is_flag)
        return g_strconcat(value.i ? "" : "!", variable->name, NULL);
    g_autofree char *text = et_value_to_text(variable->type, value);
    return g_strconcat(variable->name, " == ", text, NULL);
}

static void expect_variables(Recorder *recorder)
{
    const EtPlan *plan = et_sim_plan(recorder->sim);
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < plan->n_variables; i++) {
        const EtPlanVariable *variable = &plan->variables[i];
        if (variable->record->constant ||
            (variable->owner > 0 && !et_sim_is_in(recorder->sim, variable->owner)))
            continue;
        g_autofree char *term = variable_term(variable->record, et_sim_variable(recorder->sim, i));
        /* A value such as NaN cannot be written. */
        g_autoptr(EtNode) node = check_term(recorder->sim, term);
        if (node && et_sim_evaluate(recorder->sim, node).i)
            g_ptr_array_add(terms, g_steal_pointer(&term));
    }
    add_expects(recorder, terms);
}

static bool seed_can_follow_start(const EtSim *started, EtPlan *plan, guint32 seed)
{
    g_autoptr(EtSim) seeded_late = et_sim_new(plan);
    et_sim_start(seeded_late, NULL);
    et_sim_seed(seeded_late, seed);
    return et_sim_equal(started, seeded_late);
}

char *et_scenario_record(EtPlan *plan, guint32 seed, const GPtrArray *inputs)
{
    g_autoptr(EtSim) sim = et_sim_new(plan);
    et_sim_seed(sim, seed);
    et_sim_start(sim, NULL);
    bool seeded = seed != 0 && plan->has_weights;
    if (seeded && !seed_can_follow_start(sim, plan, seed))
        return NULL;

    Recorder recorder = {.sim = sim, .script = g_string_new(NULL)};
    if (seeded) {
        g_autofree char *text = g_strdup_printf("seed(%u)", seed);
        add_input(&recorder, text);
    }
    for (guint next = 0; !et_sim_has_fault(sim); next++) {
        const EtInput *input = next < inputs->len ? inputs->pdata[next] : NULL;
        bool failed = et_trace_is_failed_expect(sim, input);
        expect_leaves_if_changed(&recorder, input && input->kind == ET_INPUT_EXPECT && !failed);
        if (!input) {
            expect_variables(&recorder);
            break;
        }
        et_sim_apply(sim, input, NULL);
        if (!failed)
            add_input(&recorder, input->text);
        if (input->kind == ET_INPUT_EXPECT)
            end_line(&recorder);
    }
    et_ints_clear(&recorder.leaves);
    return g_strchomp(g_string_free(recorder.script, FALSE));
}
