/* Takes chosen transitions: exits, then their code, then entries. */

#include "sim/machine.h"

#include <string.h>

/* The child of `state` that is, or holds, `descendant`. */
static int child_towards(const EtPlan *plan, int state, int descendant)
{
    while (plan->states[descendant].parent != state)
        descendant = plan->states[descendant].parent;
    return descendant;
}

static void copy_slots(void *to, const void *from, gsize slot_size, EtSpan span)
{
    memcpy(to, from, slot_size * (gsize)et_span_size(span));
}

EtStackFrame et_sim_frame(const EtSim *sim, int stack, int frame)
{
    const EtPlanStack *layout = &sim->plan->stacks[stack];
    return (EtStackFrame){
        &sim->saved_regions[layout->regions_at + frame * et_span_size(layout->regions)],
        &sim->saved_timers[layout->timers_at + frame * et_span_size(layout->timers)],
        &sim->saved_clocks[layout->clocks_at + frame * et_span_size(layout->clocks)],
    };
}

static void push(EtSim *sim, int stack)
{
    const EtPlanStack *layout = &sim->plan->stacks[stack];
    EtStackFrame frame = et_sim_frame(sim, stack, sim->stack_sizes[stack]++);
    copy_slots(frame.regions, sim->regions + layout->regions.first, sizeof(int), layout->regions);
    copy_slots(frame.timers, sim->timers + layout->timers.first, sizeof(gint64), layout->timers);
    copy_slots(frame.clocks, sim->clocks + layout->clocks.first, sizeof(gint64), layout->clocks);
}

static void drop_frame(EtSim *sim, int stack)
{
    const EtPlanStack *layout = &sim->plan->stacks[stack];
    EtStackFrame frame = et_sim_frame(sim, stack, --sim->stack_sizes[stack]);
    memset(frame.regions, 0, sizeof(int) * (gsize)et_span_size(layout->regions));
    memset(frame.timers, 0, sizeof(gint64) * (gsize)et_span_size(layout->timers));
    memset(frame.clocks, 0, sizeof(gint64) * (gsize)et_span_size(layout->clocks));
}

static void empty_stack(EtSim *sim, int stack)
{
    while (stack >= 0 && sim->stack_sizes[stack] > 0)
        drop_frame(sim, stack);
}

static void record_history(EtSim *sim, int index)
{
    const EtPlan *plan = sim->plan;
    ET_EACH (h, plan->states[index].histories) {
        const EtPlanState *history = &plan->states[h];
        copy_slots(sim->saved_regions + history->saved_at, sim->regions + history->region,
                   sizeof(int), history->regions);
    }
}

static void leave_inside(EtSim *sim, int index);

static void leave(EtSim *sim, int index)
{
    const EtPlanState *state = &sim->plan->states[index];
    record_history(sim, index);
    leave_inside(sim, index);
    et_sim_note(sim, ET_EFFECT_EXIT, index);
    et_sim_run(sim, state->code[ET_ON_EXIT], index);
    for (int i = 0; i < state->timers.n; i++)
        sim->timers[state->timer_slots.first + i] = ET_TIMER_OFF;
    empty_stack(sim, state->stack);
    sim->regions[state->region] =
        sim->plan->states[state->parent].shape == ET_SHAPE_PARALLEL ? 0 : state->parent;
}

static void leave_inside(EtSim *sim, int index)
{
    const EtPlanState *state = &sim->plan->states[index];
    if (state->shape == ET_SHAPE_COMPOUND)
        leave(sim, child_towards(sim->plan, index, sim->regions[state->region]));
    else
        for (int i = state->children.n - 1; i >= 0; i--)
            leave(sim, state->children.at[i]);
}

static bool is_finished(const EtSim *sim, int index)
{
    const EtPlanState *state = &sim->plan->states[index];
    if (state->shape == ET_SHAPE_PARALLEL) {
        ET_EACH (region, state->children)
            if (!is_finished(sim, region))
                return false;
        return true;
    }
    const EtPlanState *deepest = &sim->plan->states[sim->regions[state->region]];
    return deepest->parent == index && deepest->record->type == ET_STATE_FINAL;
}

static void announce_final(EtSim *sim, int index)
{
    const EtPlanState *states = sim->plan->states;
    int parent = states[index].parent;
    if (parent == 0) {
        if (sim->head->status == ET_STATUS_RUNNING)
            sim->head->status = ET_STATUS_DONE;
        return;
    }
    et_sim_raise(sim, states[parent].done_event, NULL, index);
    int above = states[parent].parent;
    if (states[above].shape == ET_SHAPE_PARALLEL && is_finished(sim, above))
        et_sim_raise(sim, states[above].done_event, NULL, index);
}

static void enter(EtSim *sim, int index)
{
    const EtPlan *plan = sim->plan;
    const EtPlanState *state = &plan->states[index];
    sim->regions[state->region] = index;
    et_sim_note(sim, ET_EFFECT_ENTER, index);
    ET_EACH (variable, state->variables)
        et_sim_set(sim, variable, plan->variables[variable].initial);
    if (state->has_clock)
        sim->clocks[state->clock_slots.first] = 0;
    et_sim_run(sim, state->code[ET_ON_ENTRY], index);
    ET_EACH (timer, state->timers) {
        gint64 delay = et_sim_evaluate(sim, plan->timers[timer].delay).i;
        sim->timers[plan->timers[timer].slot] = CLAMP(delay, 1, ET_TIMER_OFF - 1);
    }
    if (state->record->type == ET_STATE_FINAL)
        announce_final(sim, index);
}

static void resume(EtSim *sim, int index, int stack, EtStackFrame frame)
{
    const EtPlanStack *layout = &sim->plan->stacks[stack];
    const EtPlanState *state = &sim->plan->states[index];
    sim->regions[state->region] = index;
    et_sim_note(sim, ET_EFFECT_RESUME, index);
    for (int slot = state->timer_slots.first; slot < state->timer_slots.first + state->timers.n;
         slot++)
        sim->timers[slot] = frame.timers[slot - layout->timers.first];
    if (state->has_clock)
        sim->clocks[state->clock_slots.first] =
            frame.clocks[state->clock_slots.first - layout->clocks.first];
    et_sim_run(sim, state->code[ET_ON_RESUME], index);
    if (state->record->type == ET_STATE_FINAL)
        announce_final(sim, index);
}

void et_regions_list(const EtPlan *plan, const int *regions, int first, int state, EtInts *list)
{
    const EtPlanState *outer = &plan->states[state];
    int child = outer->shape == ET_SHAPE_COMPOUND
                    ? child_towards(plan, state, regions[outer->region - first])
                    : -1;
    EtInts children = child >= 0 ? (EtInts){&child, 1} : outer->children;
    ET_EACH (inner, children) {
        et_ints_add(list, inner);
        et_regions_list(plan, regions, first, inner, list);
    }
}

static void pop(EtSim *sim, int stack, int domain)
{
    EtStackFrame frame = et_sim_frame(sim, stack, sim->stack_sizes[stack] - 1);
    g_auto(EtInts) states = {0};
    et_regions_list(sim->plan, frame.regions, sim->plan->stacks[stack].regions.first, domain,
                    &states);
    ET_EACH (state, states)
        resume(sim, state, stack, frame);
    drop_frame(sim, stack);
}

/* A default path has no domain: its state has just been entered, and all of it is followed. */
static bool is_inside(const EtPlan *plan, int state, int domain)
{
    return domain == ET_NO_DOMAIN || (state != domain && et_plan_within(plan, state, domain));
}

static void follow(EtSim *sim, EtPath path, int domain);

void et_sim_take_default(EtSim *sim, int index)
{
    et_sim_run(sim, sim->plan->states[index].code[ET_ON_INITIAL], index);
    follow(sim, sim->plan->states[index].default_path, ET_NO_DOMAIN);
}

static void restore(EtSim *sim, int index, int domain)
{
    const EtPlan *plan = sim->plan;
    const EtPlanState *history = &plan->states[index];
    const int *record = sim->saved_regions + history->saved_at;
    int parent = history->parent;
    if (!*record) {
        /* The default's code is part of entering the parent, so it runs only if that happens. */
        if (history->transitions.n > 0)
            et_sim_note(sim, ET_EFFECT_TRANSITION, history->transitions.at[0]);
        if (is_inside(plan, parent, domain))
            et_sim_run(sim, history->code[ET_ON_INITIAL], index);
        follow(sim, history->default_path, domain);
    } else if (history->record->type == ET_STATE_DEEP_HISTORY) {
        g_auto(EtInts) states = {0};
        et_regions_list(plan, record, history->region, parent, &states);
        ET_EACH (state, states)
            if (is_inside(plan, state, domain))
                enter(sim, state);
    } else if (plan->states[parent].shape == ET_SHAPE_PARALLEL) {
        follow(sim, plan->states[parent].default_path, domain);
    } else {
        int child = child_towards(plan, parent, *record);
        enter(sim, child);
        if (plan->states[child].shape != ET_SHAPE_LEAF)
            et_sim_take_default(sim, child);
    }
}

static void follow(EtSim *sim, EtPath path, int domain)
{
    for (int i = 0; i < path.n; i++) {
        int state = path.at[i].state;
        if (path.at[i].op == ET_PATH_HISTORY)
            restore(sim, state, domain);
        else if (!is_inside(sim->plan, state, domain))
            continue;
        else if (path.at[i].op == ET_PATH_ENTER)
            enter(sim, state);
        else
            et_sim_take_default(sim, state);
    }
}

void et_sim_force(EtSim *sim, int state)
{
    empty_stack(sim, sim->plan->states[0].stack);
    leave_inside(sim, 0);
    EtPath path = et_plan_path(sim->plan, 0, (EtInts){&state, 1});
    follow(sim, path, 0);
    g_free(path.at);
}

bool et_sim_step(EtSim *sim, int trigger)
{
    const EtPlanTransition *transitions = sim->plan->transitions;
    et_sim_select(sim, trigger);
    if (sim->n_chosen == 0)
        return false;
    const EtChosen *chosen = sim->chosen;
    for (int i = 0; i < sim->n_chosen; i++) {
        et_sim_note(sim, ET_EFFECT_TRANSITION, chosen[i].transition);
        if (transitions[chosen[i].transition].mode == ET_MODE_PUSH)
            push(sim, transitions[chosen[i].transition].stack);
    }
    for (int i = sim->n_chosen - 1; i >= 0; i--)
        if (chosen[i].domain != ET_NO_DOMAIN)
            leave_inside(sim, chosen[i].domain);
    for (int i = 0; i < sim->n_chosen; i++)
        et_sim_run(sim, transitions[chosen[i].transition].code,
                   transitions[chosen[i].transition].source);
    for (int i = 0; i < sim->n_chosen; i++) {
        const EtPlanTransition *transition = &transitions[chosen[i].transition];
        if (transition->mode == ET_MODE_POP)
            pop(sim, transition->stack, chosen[i].domain);
        else
            follow(sim, transition->path, chosen[i].domain);
    }
    et_sim_note(sim, ET_EFFECT_STEP_END, trigger);
    sim->took_any = true;
    return true;
}
