/* Histories and stacks. Both keep copies of regions' slots in the one array `saved`. */

#include "codegen/lower/lowering.h"

static EtExpr *history_start(EtLowering *l, int history)
{
    return et_lower_constant(l, et_lower_name(l, "history", history),
                             et_number(l->module, l->plan->states[history].saved_at),
                             "its place among the saved states");
}

static void copy_slots(EtLowering *l, EtBlock *block, EtSymbol *saved, EtExpr *start,
                       EtSymbol *live, EtSpan span)
{
    if (et_span_size(span) == 0)
        return;
    EtExpr *i = NULL;
    EtBlock *body = et_put_for(block, "i", et_number(l->module, 0),
                               et_number(l->module, et_span_size(span)), &i);
    et_put_assign(body, et_element(saved, et_plain(start, ET_OP_ADD, i)),
                  et_lower_slot_at(live, et_plus(i, span.first)));
}

void et_lower_record(EtLowering *l, EtBlock *block, int state)
{
    ET_EACH (history, l->plan->states[state].histories)
        copy_slots(l, block, l->saved, history_start(l, history), l->active,
                   l->plan->states[history].regions);
}

/* Loops over the states inside `outer` that a saved copy shows as active. Region 0 of the copy
 * would be at `origin`. */
static EtBlock *put_for_saved(EtLowering *l, EtBlock *block, EtExpr *outer, EtExpr *origin,
                              EtExpr **state)
{
    EtBlock *loop = et_put_for(block, "state", et_plus(outer, 1),
                               et_plus(et_lower_last_inside(l, outer), 1), state);
    EtExpr *deepest =
        et_element(l->saved, et_plain(origin, ET_OP_ADD, et_lower_region_of(l, *state)));
    return et_put_if(loop, et_lower_contains(l, *state, deepest));
}

static void restore_record(EtLowering *l, EtBlock *block, int index, EtExpr *varying)
{
    const EtPlanState *history = &l->plan->states[index];
    const EtPlanState *parent = &l->plan->states[history->parent];
    if (history->record->type == ET_STATE_DEEP_HISTORY) {
        EtExpr *outer = et_lower_domain(l, history->parent);
        if (varying)
            outer =
                et_put_local(block, ET_CODE_INDEX, "outer",
                             et_choice(et_plain(varying, ET_OP_GREATER, outer), varying, outer));
        EtExpr *state = NULL;
        EtBlock *each = put_for_saved(l, block, outer,
                                      et_plus(history_start(l, index), -history->region), &state);
        et_lower_enter_any(l, each, state);
        return;
    }
    if (parent->shape == ET_SHAPE_PARALLEL) {
        et_lower_default(l, block, history->parent);
        return;
    }
    EtStmt *choice = et_switch_new(et_element(l->saved, history_start(l, index)));
    ET_EACH (child, parent->children) {
        EtBlock *branch = et_block_new(l->module);
        et_lower_enter(l, branch, child);
        et_lower_default(l, branch, child);
        et_switch_add(choice, et_lower_slot_values(l, child), branch, ET_NONE);
    }
    et_put_switch(block, choice);
}

static EtExpr *record_is(EtLowering *l, int history, EtOp op)
{
    return et_plain(et_element(l->saved, history_start(l, history)), op, et_lower_state(l, 0));
}

/* The default's code is part of entering the parent, so a history needs up to three functions: for
 * a parent that was entered, for one that stayed active, and for a domain found at run time. */
void et_lower_restore(EtLowering *l, EtBlock *block, int history, int domain, EtExpr *varying)
{
    const EtPlanState *state = &l->plan->states[history];
    bool skips_code = !varying && domain == state->parent && state->code[ET_ON_INITIAL];
    const char *verb = skips_code ? "return_to" : "restore";
    if (varying)
        verb = "restore_within";
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, history, ET_CODE_VOID, et_lower_name(l, verb, history),
                       NULL)) {
        function->subject = et_lower_subject(l, history);
        EtExpr *within = varying ? et_parameter(function, ET_CODE_INDEX, "domain") : NULL;
        EtBlock *fallback = et_put_if(function->body, record_is(l, history, ET_OP_EQUAL));
        if (state->transitions.n > 0)
            et_put_comment(fallback, et_lower_describe(l, state->transitions.at[0]),
                           l->plan->transitions[state->transitions.at[0]].record->record.handle);
        ET_EACH (transition, state->transitions)
            et_lower_trace_transition(l, fallback, et_number(l->module, transition));
        if (state->code[ET_ON_INITIAL] && !skips_code)
            et_lower_code(
                l,
                et_put_if(fallback, within ? et_lower_is_inside(l, state->parent, within) : NULL),
                state->code[ET_ON_INITIAL]);
        et_lower_path(l, fallback, state->default_path, ET_NO_DOMAIN, within);
        restore_record(l, et_put_otherwise(function->body), history, within);
        et_lower_finish(l, function);
    }
    et_put_do(block, et_call(function, varying, NULL));
}

static EtExpr *enclose_saved(EtLowering *l, EtExpr *domain, EtExpr *start, EtSpan regions)
{
    if (!l->plan->has_parallel)
        return et_lower_enclosing(l, domain, et_element(l->saved, start));
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_CODE_INDEX, "enclosing_saved",
                       "Widens a domain until it holds every leaf among some saved states.")) {
        function->reads_only = true;
        EtExpr *widened = et_parameter(function, ET_CODE_INDEX, "domain");
        EtExpr *first = et_parameter(function, ET_CODE_INDEX, "first");
        EtExpr *i = NULL;
        EtBlock *loop = et_put_for(
            function->body, "i", first,
            et_plain(first, ET_OP_ADD, et_parameter(function, ET_CODE_INDEX, "count")), &i);
        EtExpr *state = et_element(l->saved, i);
        et_put_assign(et_put_if(loop, et_lower_is_leaf(l, state)), widened,
                      et_lower_enclosing(l, widened, state));
        et_put_return(function->body, widened);
        et_lower_finish(l, function);
    }
    return et_call(function, domain, start, et_number(l->module, et_span_size(regions)), NULL);
}

/* Widens a domain to hold a target, or all that a history target stands for. */
static EtExpr *enclose_target(EtLowering *l, EtExpr *domain, int target)
{
    const EtPlanState *state = &l->plan->states[target];
    if (state->shape != ET_SHAPE_HISTORY)
        return et_lower_enclosing(l, domain, et_lower_state(l, target));
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, target, ET_CODE_INDEX, et_lower_name(l, "enclosing", target),
                       "Widens a domain until it holds what this history would enter.")) {
        function->reads_only = true;
        EtExpr *widened = et_parameter(function, ET_CODE_INDEX, "domain");
        et_put_return(et_put_if(function->body, record_is(l, target, ET_OP_NOT_EQUAL)),
                      state->record->type == ET_STATE_DEEP_HISTORY
                          ? enclose_saved(l, widened, history_start(l, target), state->regions)
                          : et_lower_enclosing(l, widened, et_lower_state(l, target)));
        ET_EACH (fallback, state->defaults)
            widened = enclose_target(l, widened, fallback);
        et_put_return(function->body, widened);
        et_lower_finish(l, function);
    }
    return et_call(function, domain, NULL);
}

static const char *stack_name(EtLowering *l, const char *word, int stack)
{
    int owner = l->plan->stacks[stack].owner;
    return owner == 0 ? word : et_lower_name(l, et_module_text(l->module, "%s_in", word), owner);
}

/* Where a frame starts in one of the saved arrays. */
static EtExpr *frame_start(EtLowering *l, EtExpr *frame, int offset, EtSpan span)
{
    return et_plus(et_plain(frame, ET_OP_MULTIPLY, et_number(l->module, et_span_size(span))),
                   offset);
}

EtExpr *et_lower_varying_domain(EtLowering *l, const EtPlanTransition *transition)
{
    int lowest = et_plan_lowest_domain(l->plan, transition);
    while (l->plan->states[lowest].shape != ET_SHAPE_COMPOUND)
        lowest = l->plan->states[lowest].parent;
    if (transition->mode != ET_MODE_POP)
        return enclose_target(l, et_lower_domain(l, lowest), transition->targets.at[0]);
    const EtPlanStack *stack = &l->plan->stacks[transition->stack];
    EtExpr *top = et_plus(et_use(l->stack_sizes[transition->stack]), -1);
    return enclose_saved(l, et_lower_domain(l, lowest),
                         frame_start(l, top, stack->regions_at, stack->regions), stack->regions);
}

void et_lower_push(EtLowering *l, EtBlock *block, int stack)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, stack, ET_CODE_VOID, stack_name(l, "push", stack), NULL)) {
        const EtPlanStack *layout = &l->plan->stacks[stack];
        EtExpr *size = et_use(l->stack_sizes[stack]);
        copy_slots(l, function->body, l->saved,
                   frame_start(l, size, layout->regions_at, layout->regions), l->active,
                   layout->regions);
        copy_slots(l, function->body, l->saved_timers,
                   frame_start(l, size, layout->timers_at, layout->timers), l->timers,
                   layout->timers);
        copy_slots(l, function->body, l->saved_clocks,
                   frame_start(l, size, layout->clocks_at, layout->clocks), l->clocks,
                   layout->clocks);
        et_put_update(function->body, size, ET_OP_ADD, et_number(l->module, 1));
        et_lower_finish(l, function);
    }
    et_put_do(block, et_call(function, NULL));
}

/* A state's resume code is written once, though several stacks may resume it. */
static void put_resume_code(EtLowering *l, EtBlock *block, int state)
{
    EtBlock *work = et_lower_find(l, "resume", state);
    if (!work) {
        work = et_block_new(l->module);
        et_lower_state_code(l, work, state, ET_ON_RESUME, NULL);
        et_lower_announce_final(l, work, state);
        work = et_lower_keep(l, "resume", state,
                             et_block_is_empty(work) ? work
                                                     : et_lower_outline(l, work, "resume", state));
    }
    et_put_all(block, work);
}

static EtBlock *resume_work(EtLowering *l, int stack, int index)
{
    const EtPlanStack *layout = &l->plan->stacks[stack];
    const EtPlanState *state = &l->plan->states[index];
    EtExpr *frame = et_use(l->stack_sizes[stack]);
    EtBlock *work = et_block_new(l->module);
    if (l->handlers && state->shape == ET_SHAPE_LEAF)
        et_put_assign(work, et_lower_slot(l, l->handlers, index), et_use(l->handler_of[index]));
    et_lower_report(l, work, ET_CHANGE_RESUME, index);
    ET_EACH (timer, state->timers) {
        int slot = l->plan->timers[timer].slot;
        et_put_assign(
            work, et_element(l->timers, et_number(l->module, slot)),
            et_element(l->saved_timers,
                       frame_start(l, frame, layout->timers_at + slot - layout->timers.first,
                                   layout->timers)));
    }
    if (state->has_clock) {
        int slot = state->clock_slots.first;
        et_put_assign(
            work, et_element(l->clocks, et_number(l->module, slot)),
            et_element(l->saved_clocks,
                       frame_start(l, frame, layout->clocks_at + slot - layout->clocks.first,
                                   layout->clocks)));
    }
    put_resume_code(l, work, index);
    return work;
}

void et_lower_pop(EtLowering *l, EtBlock *block, int stack, EtExpr *domain)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, stack, ET_CODE_VOID, stack_name(l, "pop", stack),
                       "Resumes the states last pushed that are inside the domain.")) {
        const EtPlanStack *layout = &l->plan->stacks[stack];
        EtExpr *size = et_use(l->stack_sizes[stack]);
        et_put_update(function->body, size, ET_OP_SUBTRACT, et_number(l->module, 1));
        EtExpr *state = NULL;
        EtBlock *each = put_for_saved(
            l, function->body, et_parameter(function, ET_CODE_INDEX, "domain"),
            frame_start(l, size, layout->regions_at - layout->regions.first, layout->regions),
            &state);
        et_put_assign(each, et_lower_slot_at(l->active, et_lower_region_of(l, state)), state);
        EtStmt *choice = et_switch_new(state);
        for (int s = layout->owner + 1; s <= l->plan->states[layout->owner].last; s++)
            if (l->plan->states[s].shape != ET_SHAPE_HISTORY)
                et_switch_add(choice, et_lower_label(et_lower_state(l, s)),
                              resume_work(l, stack, s), ET_NONE);
        et_put_switch(each, choice);
        et_lower_finish(l, function);
    }
    et_put_do(block, et_call(function, domain, NULL));
}
