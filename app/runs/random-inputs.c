#include "runs/random-inputs.h"

#include "lang/lexer.h"
#include "sim/sim.h"

#include <stdlib.h>

/* No wait is longer than this many times the time to the next timer, to keep traces short. */
enum {
    MOST_DEADLINES = 40
};

typedef struct {
    const EtPlan *plan;
    EtSim *sim;
    GRand *random;
    GPtrArray *literals; /* the guards' nodes */
} Maker;

static int below(Maker *maker, int limit)
{
    return g_rand_int_range(maker->random, 0, limit);
}

static void collect_literal(const EtNode *node, gpointer literals)
{
    if (node->kind == ET_NODE_LITERAL)
        g_ptr_array_add(literals, (gpointer)node);
}

static EtValue make_value(Maker *maker, const EtType *type)
{
    static const gint64 extremes[] = {G_MININT32, G_MAXINT32, 65536, -1000};
    if (type->is_flag)
        return (EtValue){below(maker, 2)};
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(EtValue));
    for (guint i = 0; i < maker->literals->len; i++) {
        const EtNode *literal = maker->literals->pdata[i];
        if (literal->type == type->read_as)
            g_array_append_val(constants, literal->value);
    }
    bool borrows = constants->len > 0 && below(maker, 3) > 0;
    EtValue value = borrows ? g_array_index(constants, EtValue, below(maker, (int)constants->len))
                            : (EtValue){0};
    gint64 nudge = borrows ? below(maker, 3) - 1 : below(maker, 13) - 4;
    if (!borrows && below(maker, 8) == 0)
        nudge = extremes[below(maker, G_N_ELEMENTS(extremes))];
    if (type->is_float)
        return (EtValue){.f = value.f + (double)nudge / 4};
    if (type->is_whole)
        return et_type_wrap(type, (guint64)(value.i + nudge));
    return (EtValue){value.i % (24 * G_TIME_SPAN_HOUR) +
                     nudge * (borrows ? 1 : 100 * G_TIME_SPAN_MILLISECOND)};
}

static int heard_event(Maker *maker)
{
    const EtPlan *plan = maker->plan;
    g_auto(EtInts) active = et_sim_active(maker->sim, false);
    g_auto(EtInts) heard = {0};
    ET_EACH (state, active) {
        ET_EACH (t, plan->states[state].transitions) {
            EtInts triggers = plan->transitions[t].triggers;
            et_ints_add(&heard, triggers.at[below(maker, triggers.n)]);
        }
    }
    return heard.n > 0 ? heard.at[below(maker, heard.n)] : plan->other_event;
}

static char *make_time(Maker *maker, const char *command)
{
    gint64 deadline = et_sim_next_deadline(maker->sim);
    gint64 duration = llabs(make_value(maker, ET_TYPE_TIME).i);
    if (below(maker, 4) == 0)
        duration = 16667;
    if (deadline >= 0 && deadline < G_MAXUINT32) {
        const gint64 near[] = {deadline,         deadline,     deadline - 1, deadline + 1,
                               deadline * 5 / 2, deadline / 3, duration};
        duration = near[below(maker, G_N_ELEMENTS(near))];
        duration = CLAMP(duration, 0, deadline * MOST_DEADLINES);
    }
    return et_time_input(command, MIN(duration, G_MAXUINT32));
}

static char *make_trigger(Maker *maker, int trigger)
{
    const EtPlan *plan = maker->plan;
    if (trigger > plan->immediate)
        return make_time(maker, "wait");
    if (trigger == plan->other_event || trigger == plan->immediate) {
        GString *name = g_string_new("unknown");
        while (et_plan_find_event(plan, name->str) != plan->other_event)
            g_string_append_c(name, '_');
        return g_string_free(name, FALSE);
    }
    if (trigger > plan->other_event)
        return make_time(maker, plan->events[trigger].name);
    EtSpan span = plan->events[trigger].parameters;
    g_autofree EtValue *values = g_new(EtValue, (gsize)et_span_size(span));
    for (int p = span.first; p < span.end; p++)
        values[p - span.first] = make_value(maker, plan->parameters[p].record->type);
    return et_event_input(plan, trigger, values);
}

/* NULL if it falls on a constant. */
static char *make_setting(Maker *maker)
{
    const EtPlan *plan = maker->plan;
    int pick = below(maker, plan->n_variables + 2 * plan->n_conditions);
    const EtDeclaration *record = pick < plan->n_variables
                                      ? plan->variables[pick].record
                                      : plan->conditions[(pick - plan->n_variables) / 2];
    if (record->constant)
        return NULL;
    g_autofree char *value = et_value_to_text(record->type, make_value(maker, record->type));
    return g_strconcat(record->name, "=", value, NULL);
}

static char *make_input(Maker *maker)
{
    const EtPlan *plan = maker->plan;
    int roll = below(maker, 100);
    if (roll == 1 || (et_sim_status(maker->sim) == ET_STATUS_ASLEEP && roll % 2 == 0))
        return g_strdup("wake()");
    if (roll == 0)
        return g_strdup("sleep()");
    if (roll < 7) {
        GString *text = g_string_new("force(");
        et_append_state_name(text, plan->states[1 + below(maker, plan->n_states - 1)].record->id);
        return g_string_free(g_string_append_c(text, ')'), FALSE);
    }
    if (roll < 27 && plan->n_variables + plan->n_conditions > 0)
        return make_setting(maker);
    if (roll < 36)
        return make_trigger(maker, below(maker, plan->immediate + 2));
    return make_trigger(maker, roll < 42 ? plan->other_event + 1 + roll % 2 : heard_event(maker));
}

char *et_random_inputs(EtPlan *plan, GRand *random, int length)
{
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    Maker maker = {plan, sim, random, literals};
    for (int t = 0; t < plan->n_transitions; t++)
        et_node_walk(plan->transitions[t].guard, collect_literal, literals);

    GString *script = g_string_new(NULL);
    et_sim_start(sim, NULL);
    for (int i = 0; i < length; i++) {
        g_autofree char *input =
            i == 0 && plan->has_weights ? g_strdup_printf("seed(%u)", g_rand_int(random)) : NULL;
        while (!input)
            input = make_input(&maker);
        g_string_append_printf(script, "%s\n", input);
        g_autoptr(GPtrArray) parsed = et_inputs_parse(plan, input, NULL);
        g_assert(parsed && parsed->len == 1);
        /* A machine that has stopped gets two more inputs, to show that it ignores them. */
        if (et_sim_status(sim) >= ET_STATUS_DONE)
            length = MIN(length, i + 2);
        et_sim_apply(sim, parsed->pdata[0], NULL);
    }
    return g_string_free(script, FALSE);
}
