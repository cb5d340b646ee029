/* A running machine, and what each input from outside does to it. */

#include "sim/machine.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A runaway is blamed on the states whose transitions were among this many last ones. */
enum {
    BLAMED = 100,
    MOST_NAMED = 12
};

EtReaction *et_reaction_new(void)
{
    EtReaction *reaction = g_new0(EtReaction, 1);
    reaction->effects = g_array_new(FALSE, FALSE, sizeof(EtEffect));
    reaction->values = g_array_new(FALSE, FALSE, sizeof(EtValue));
    reaction->reasons = g_ptr_array_new_with_free_func(g_free);
    return reaction;
}

void et_reaction_free(EtReaction *reaction)
{
    if (!reaction)
        return;
    g_array_unref(reaction->effects);
    g_array_unref(reaction->values);
    g_ptr_array_unref(reaction->reasons);
    g_free(reaction);
}

void et_sim_record(EtSim *sim, EtEffectKind kind, int index, const EtValue *values, int n_values)
{
    EtReaction *reaction = sim->reaction;
    EtEffect effect = {kind, index, (int)reaction->values->len, reaction->n_parts + 1};
    g_array_append_val(reaction->effects, effect);
    g_array_append_vals(reaction->values, values, (guint)n_values);
    reaction->n_parts += kind == ET_EFFECT_STEP_END;
}

static EtSim *sim_alloc(EtPlan *plan)
{
    EtSim *sim = g_new0(EtSim, 1);
    sim->plan = et_plan_ref(plan);
    int wide = plan->n_variables + plan->n_conditions + plan->n_timer_slots + plan->n_clock_slots +
               plan->n_saved_timers + plan->n_saved_clocks;
    int narrow = plan->n_regions + plan->n_saved_regions + plan->n_stacks;
    narrow += narrow % 2;
    sim->size =
        sizeof(EtSimHead) + sizeof(gint64) * ((gsize)wide + 1) + sizeof(int) * (gsize)narrow;
    sim->head = g_malloc0(sim->size);
    sim->variables = (EtValue *)(sim->head + 1);
    sim->conditions = sim->variables + plan->n_variables;
    sim->timers = (gint64 *)(sim->conditions + plan->n_conditions);
    sim->clocks = sim->timers + plan->n_timer_slots;
    sim->saved_timers = sim->clocks + plan->n_clock_slots;
    sim->saved_clocks = sim->saved_timers + plan->n_saved_timers;
    sim->regions = (int *)(sim->saved_clocks + plan->n_saved_clocks);
    sim->saved_regions = sim->regions + plan->n_regions;
    sim->stack_sizes = sim->saved_regions + plan->n_saved_regions;
    sim->time = (gint64 *)(sim->regions + narrow);

    sim->parameters = g_new0(EtValue, (gsize)plan->n_parameters + 1);
    sim->chosen = g_new(EtChosen, (gsize)plan->n_regions);
    sim->examined = g_new0(bool, (gsize)plan->n_regions);
    return sim;
}

EtSim *et_sim_new(EtPlan *plan)
{
    EtSim *sim = sim_alloc(plan);
    for (int i = 0; i < plan->n_variables; i++)
        sim->variables[i] = plan->variables[i].initial;
    for (int i = 0; i < plan->n_timer_slots; i++)
        sim->timers[i] = ET_TIMER_OFF;
    return sim;
}

EtSim *et_sim_copy(const EtSim *sim)
{
    EtSim *copy = sim_alloc(sim->plan);
    memcpy(copy->head, sim->head, sim->size);
    copy->involved = et_ints_copy(sim->involved);
    return copy;
}

void et_sim_free(EtSim *sim)
{
    if (!sim)
        return;
    et_plan_unref(sim->plan);
    g_free(sim->head);
    g_free(sim->parameters);
    g_free(sim->chosen);
    g_free(sim->examined);
    et_ints_clear(&sim->involved);
    g_free(sim);
}

bool et_sim_equal(const EtSim *a, const EtSim *b)
{
    return memcmp(a->head, b->head, a->size) == 0;
}

static bool is_running(const EtSim *sim)
{
    return sim->head->status == ET_STATUS_RUNNING;
}

static bool step_on_event(EtSim *sim, int trigger, const EtValue *values)
{
    if (!values)
        return et_sim_step(sim, trigger);
    EtSpan span = sim->plan->events[trigger].parameters;
    gsize size = sizeof(EtValue) * (gsize)et_span_size(span);
    memcpy(sim->parameters + span.first, values, size);
    bool taken = et_sim_step(sim, trigger);
    memset(sim->parameters + span.first, 0, size);
    return taken;
}

static void run_to_completion(EtSim *sim, int trigger, const EtValue *values)
{
    int steps = is_running(sim) && step_on_event(sim, trigger, values);
    while (is_running(sim)) {
        for (int i = 0; steps > ET_MAX_STEPS - BLAMED && i < sim->n_chosen; i++)
            et_ints_add_once(&sim->involved,
                             sim->plan->transitions[sim->chosen[i].transition].source);
        if (steps > ET_MAX_STEPS) {
            sim->head->status = ET_STATUS_TOO_MANY_STEPS;
        } else if (sim->plan->has_immediate && et_sim_step(sim, sim->plan->immediate)) {
            steps++;
        } else if (sim->queue.length > 0) {
            g_autofree EtQueued *next = g_queue_pop_head(&sim->queue);
            steps += step_on_event(sim, next->event, next->values);
        } else {
            return;
        }
    }
    g_queue_clear_full(&sim->queue, g_free);
}

static void advance(EtSim *sim, gint64 duration)
{
    for (int i = 0; i < sim->plan->n_timer_slots; i++)
        if (sim->timers[i] != ET_TIMER_OFF)
            sim->timers[i] -= duration;
    for (int i = 0; i < sim->plan->n_clock_slots; i++)
        sim->clocks[i] = (gint64)((guint64)sim->clocks[i] + (guint64)duration);
    *sim->time = (gint64)((guint64)*sim->time + (guint64)duration);
}

/* The slot of the timer that is due first, or -1. */
static int next_timer(const EtSim *sim)
{
    int next = -1;
    for (int i = 0; i < sim->plan->n_timer_slots; i++)
        if (sim->timers[i] < (next < 0 ? ET_TIMER_OFF : sim->timers[next]))
            next = i;
    return next;
}

static void blame_timer(EtSim *sim, int slot)
{
    for (int i = 0; i < sim->plan->n_timers; i++)
        if (sim->plan->timers[i].slot == slot && et_sim_is_in(sim, sim->plan->timers[i].state))
            et_ints_add_once(&sim->involved, sim->plan->timers[i].state);
}

static void pass_time(EtSim *sim, gint64 duration)
{
    for (int firings = 0; is_running(sim); firings++) {
        int slot = next_timer(sim);
        if (slot < 0 || sim->timers[slot] > duration) {
            advance(sim, duration);
            return;
        }
        if (firings > ET_MAX_FIRINGS - BLAMED)
            blame_timer(sim, slot);
        if (firings == ET_MAX_FIRINGS) {
            sim->head->status = ET_STATUS_TOO_MANY_FIRINGS;
            return;
        }
        duration -= sim->timers[slot];
        advance(sim, sim->timers[slot]);
        sim->timers[slot] = ET_TIMER_OFF;
        run_to_completion(sim, et_plan_timer_trigger(sim->plan, slot), NULL);
    }
}

static void run_frame(EtSim *sim, EtFrame frame, gint64 duration)
{
    if (frame == sim->plan->clock)
        pass_time(sim, duration);
    if (!is_running(sim))
        return;
    sim->dt = duration;
    g_auto(EtInts) active = et_sim_active(sim, false);
    ET_EACH (state, active)
        et_sim_run(sim, sim->plan->states[state].code[ET_ON_UPDATE + frame], state);
    run_to_completion(sim, et_plan_frame_event(sim->plan, frame), NULL);
    sim->dt = 0;
}

static void begin_input(EtSim *sim, EtReaction *reaction)
{
    sim->reaction = reaction;
    sim->took_any = false;
    if (sim->involved.n > 0 && !et_sim_has_fault(sim))
        et_ints_clear(&sim->involved);
    if (!reaction)
        return;
    g_array_set_size(reaction->effects, 0);
    g_array_set_size(reaction->values, 0);
    g_ptr_array_set_size(reaction->reasons, 0);
    reaction->n_parts = 0;
}

static void settle_after_entry(EtSim *sim)
{
    et_sim_note(sim, ET_EFFECT_STEP_END, sim->plan->immediate);
    run_to_completion(sim, sim->plan->immediate, NULL);
}

void et_sim_start(EtSim *sim, EtReaction *reaction)
{
    begin_input(sim, reaction);
    if (sim->head->status != ET_STATUS_NOT_STARTED)
        return;
    sim->head->status = ET_STATUS_RUNNING;
    et_sim_take_default(sim, 0);
    settle_after_entry(sim);
}

bool et_sim_apply(EtSim *sim, const EtInput *input, EtReaction *reaction)
{
    begin_input(sim, reaction);
    switch (input->kind) {
    case ET_INPUT_EVENT:
        run_to_completion(sim, input->index, input->arguments);
        break;
    case ET_INPUT_SET_VARIABLE:
        sim->variables[input->index] = input->value;
        break;
    case ET_INPUT_SET_CONDITION:
        sim->conditions[input->index] = input->value;
        break;
    case ET_INPUT_WAIT:
        pass_time(sim, input->value.i);
        break;
    case ET_INPUT_FRAME:
        run_frame(sim, (EtFrame)input->index, input->value.i);
        break;
    case ET_INPUT_SLEEP:
        if (is_running(sim))
            sim->head->status = ET_STATUS_ASLEEP;
        break;
    case ET_INPUT_WAKE:
        if (sim->head->status == ET_STATUS_ASLEEP)
            sim->head->status = ET_STATUS_RUNNING;
        break;
    case ET_INPUT_FORCE:
        if (is_running(sim)) {
            et_sim_force(sim, input->index);
            settle_after_entry(sim);
        }
        break;
    case ET_INPUT_EXPECT:
        return et_sim_evaluate(sim, input->expression).i != 0;
    case ET_INPUT_SEED:
        et_sim_seed(sim, (guint32)input->value.i);
        break;
    case ET_INPUT_CHOOSE:
        sim->head->choice = (int)input->value.i;
        break;
    }
    return sim->took_any;
}

const EtPlan *et_sim_plan(const EtSim *sim)
{
    return sim->plan;
}

void et_sim_seed(EtSim *sim, guint32 seed)
{
    sim->head->random = seed;
}

EtStatus et_sim_status(const EtSim *sim)
{
    return sim->head->status;
}

bool et_sim_has_fault(const EtSim *sim)
{
    return sim->head->status >= ET_STATUS_TOO_MANY_STEPS;
}

char *et_sim_describe_fault(const EtSim *sim)
{
    if (!et_sim_has_fault(sim))
        return NULL;
    g_auto(EtInts) involved = et_ints_copy(sim->involved);
    et_ints_sort(&involved);
    g_autoptr(GString) states = g_string_new(NULL);
    for (int i = 0; i < MIN(involved.n, MOST_NAMED); i++)
        g_string_append_printf(states, _("%s“%s”"), i > 0 ? ", " : "",
                               involved.at[i] ? sim->plan->states[involved.at[i]].record->id
                                              : sim->plan->name);
    if (involved.n > MOST_NAMED)
        g_string_append(states, "…");
    if (sim->head->status == ET_STATUS_TOO_MANY_STEPS)
        return g_strdup_printf(_("runaway: over %d steps without settling, through %s; give one of "
                                 "these transitions an event, a delay or a guard"),
                               ET_MAX_STEPS, states->str);
    if (sim->head->status == ET_STATUS_TOO_MANY_FIRINGS)
        return g_strdup_printf(_("runaway: timers fired over %d times in one input, in %s"),
                               ET_MAX_FIRINGS, states->str);
    return g_strdup_printf(
        _("runaway: more events are waiting than the queue_size of %d, raised in %s"),
        sim->plan->queue_size, states->str);
}

bool et_sim_is_in(const EtSim *sim, int state)
{
    return et_plan_within(sim->plan, sim->regions[sim->plan->states[state].region], state);
}

static EtInts leaves_of(const EtPlan *plan, const int *regions, int count)
{
    EtInts leaves = {0};
    for (int i = 0; i < count; i++)
        if (plan->states[regions[i]].shape == ET_SHAPE_LEAF)
            et_ints_add(&leaves, regions[i]);
    return leaves;
}

EtInts et_sim_active(const EtSim *sim, bool leaves_only)
{
    if (leaves_only || sim->head->status == ET_STATUS_NOT_STARTED)
        return leaves_of(sim->plan, sim->regions, sim->plan->n_regions);
    EtInts states = {0};
    et_regions_list(sim->plan, sim->regions, 0, 0, &states);
    return states;
}

EtValue et_sim_variable(const EtSim *sim, int variable)
{
    return sim->variables[variable];
}

EtValue et_sim_condition(const EtSim *sim, int condition)
{
    return sim->conditions[condition];
}

gint64 et_sim_time(const EtSim *sim)
{
    return *sim->time;
}

gint64 et_sim_timer_left(const EtSim *sim, int timer)
{
    gint64 left = sim->timers[sim->plan->timers[timer].slot];
    return left != ET_TIMER_OFF && et_sim_is_in(sim, sim->plan->timers[timer].state) ? left : -1;
}

gint64 et_sim_next_deadline(const EtSim *sim)
{
    int slot = next_timer(sim);
    return slot < 0 ? -1 : sim->timers[slot];
}

int et_sim_stack_size(const EtSim *sim, int stack)
{
    return sim->stack_sizes[stack];
}

EtInts et_sim_stack_frame(const EtSim *sim, int stack, int frame)
{
    return leaves_of(sim->plan, et_sim_frame(sim, stack, frame).regions,
                     et_span_size(sim->plan->stacks[stack].regions));
}
