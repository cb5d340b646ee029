/* Where a running machine keeps its regions, timers, clocks, histories and stacks. */

#include "plan/builder.h"

#include "lang/arithmetic.h"

static bool same_delay(const EtNode *a, const EtNode *b)
{
    EtValue first;
    EtValue second;
    if (et_node_constant(a, &first) && et_node_constant(b, &second))
        return first.i == second.i;
    return et_node_equal(a, b);
}

static void add_timers(EtPlan *plan, int index)
{
    EtPlanState *state = &plan->states[index];
    ET_EACH (t, state->transitions) {
        EtPlanTransition *transition = &plan->transitions[t];
        if (!transition->delay)
            continue;
        ET_EACH (timer, state->timers)
            if (same_delay(plan->timers[timer].delay, transition->delay))
                transition->timer = timer;
        if (transition->timer >= 0)
            continue;
        transition->timer = plan->n_timers++;
        plan->timers[transition->timer] = (EtPlanTimer){.state = index, .delay = transition->delay};
        et_ints_add(&state->timers, transition->timer);
    }
}

static void note_clock(const EtNode *node, gpointer data)
{
    EtPlan *plan = data;
    if (node->kind == ET_NODE_ELAPSED)
        plan->states[node->index].has_clock = true;
}

/* A compound state's children share slots; a parallel state's children take them in turn. */
static void assign_slots(EtPlan *plan, int index, int region, int timer, int clock)
{
    EtPlanState *state = &plan->states[index];
    state->region = region;
    state->regions = (EtSpan){region, region + 1};
    state->timer_slots = (EtSpan){timer, timer + state->timers.n};
    state->clock_slots = (EtSpan){clock, clock + state->has_clock};
    ET_EACH (own, state->timers)
        plan->timers[own].slot = timer + own_at;

    int first_timer = state->timer_slots.end;
    int first_clock = state->clock_slots.end;
    ET_EACH (child, state->children) {
        if (state->shape == ET_SHAPE_PARALLEL)
            assign_slots(plan, child, state->regions.end, state->timer_slots.end,
                         state->clock_slots.end);
        else
            assign_slots(plan, child, region, first_timer, first_clock);
        state->regions.end = MAX(state->regions.end, plan->states[child].regions.end);
        state->timer_slots.end = MAX(state->timer_slots.end, plan->states[child].timer_slots.end);
        state->clock_slots.end = MAX(state->clock_slots.end, plan->states[child].clock_slots.end);
    }
    ET_EACH (h, state->histories) {
        EtPlanState *history = &plan->states[h];
        history->region = region;
        history->regions = history->record->type == ET_STATE_DEEP_HISTORY
                               ? state->regions
                               : (EtSpan){region, region + 1};
        history->saved_at = plan->n_saved_regions;
        plan->n_saved_regions += et_span_size(history->regions);
    }
}

static int take_frames(const EtPlan *plan, int *total, EtSpan frame)
{
    int start = *total;
    *total += et_span_size(frame) * plan->stack_depth;
    return start;
}

static int stack_of(EtPlan *plan, int index)
{
    EtPlanState *owner = &plan->states[index];
    if (owner->stack >= 0)
        return owner->stack;
    owner->stack = plan->n_stacks++;
    plan->stacks = g_renew(EtPlanStack, plan->stacks, (gsize)plan->n_stacks);
    EtPlanStack *stack = &plan->stacks[owner->stack];
    stack->owner = index;
    stack->regions = owner->regions;
    stack->timers = (EtSpan){owner->timer_slots.first + owner->timers.n, owner->timer_slots.end};
    stack->clocks = (EtSpan){owner->clock_slots.first + owner->has_clock, owner->clock_slots.end};
    stack->regions_at = take_frames(plan, &plan->n_saved_regions, stack->regions);
    stack->timers_at = take_frames(plan, &plan->n_saved_timers, stack->timers);
    stack->clocks_at = take_frames(plan, &plan->n_saved_clocks, stack->clocks);
    return owner->stack;
}

void et_plan_lay_out(EtPlan *plan)
{
    plan->timers = g_new0(EtPlanTimer, (gsize)plan->n_transitions + 1);
    for (int s = 0; s < plan->n_states; s++)
        add_timers(plan, s);
    et_plan_walk(plan, note_clock, plan);
    assign_slots(plan, 0, 0, 0, 0);
    plan->n_regions = plan->states[0].regions.end;
    plan->n_timer_slots = plan->states[0].timer_slots.end;
    plan->n_clock_slots = plan->states[0].clock_slots.end;
    for (int t = 0; t < plan->n_transitions; t++) {
        EtPlanTransition *transition = &plan->transitions[t];
        if (transition->mode == ET_MODE_PUSH || transition->mode == ET_MODE_POP)
            transition->stack = stack_of(plan, et_plan_stack_owner(plan, transition->source));
    }
}
