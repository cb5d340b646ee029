/* Entries. */

#include "codegen/lower/lowering.h"

#include "lang/arithmetic.h"

/* Drops a last statement that sets the slot, when the next one is about to set it again. */
static void drop_last_setting(EtLowering *l, EtBlock *block, int state)
{
    const EtStmt *last = et_block_last(block);
    if (last && last->kind == ET_STMT_ASSIGN &&
        et_expr_equal(last->target, et_lower_slot(l, l->active, state)))
        g_ptr_array_remove_index(block->statements, block->statements->len - 1);
}

void et_lower_set_active(EtLowering *l, EtBlock *block, int state, int value)
{
    drop_last_setting(l, block, state);
    et_put_assign(block, et_lower_slot(l, l->active, state), et_lower_state(l, value));
}

static void activate(EtLowering *l, EtBlock *block, int state)
{
    et_lower_set_active(l, block, state, state);
    if (l->handlers && l->plan->states[state].shape == ET_SHAPE_LEAF)
        et_put_assign(block, et_lower_slot(l, l->handlers, state), et_use(l->handler_of[state]));
}

void et_lower_report(EtLowering *l, EtBlock *block, EtChange change, int state)
{
    et_lower_trace_change(l, block, change, state);
    if (l->program->hook)
        et_put_do(block, et_call(l->program->hook, et_use(l->program->changes[change]),
                                 et_lower_state(l, state), NULL));
}

/* NULL if it never is. */
static EtExpr *is_finished(EtLowering *l, int index)
{
    const EtPlanState *state = &l->plan->states[index];
    EtExpr *test = NULL;
    ET_EACH (child, state->children) {
        if (state->shape == ET_SHAPE_PARALLEL) {
            EtExpr *region = is_finished(l, child);
            if (!region)
                return NULL;
            test = et_plain(test, ET_OP_AND, region);
        } else if (l->plan->states[child].record->type == ET_STATE_FINAL) {
            test = et_plain(test, ET_OP_OR,
                            et_plain(et_lower_slot(l, l->active, child), ET_OP_EQUAL,
                                     et_lower_state(l, child)));
        }
    }
    return test;
}

static void raise_done(EtLowering *l, EtBlock *block, int state)
{
    const EtPlan *plan = l->plan;
    if (plan->states[state].done_event == plan->other_event)
        et_put_comment(block,
                       et_module_text(l->module, "done.state.%s", plan->states[state].record->id),
                       ET_NONE);
    et_lower_raise(l, block, plan->states[state].done_event, NULL);
}

static EtBlock *make_check_done(EtLowering *l, int parallel)
{
    EtBlock *work = et_block_new(l->module);
    EtExpr *finished = is_finished(l, parallel);
    if (!finished)
        return work;
    raise_done(l, et_put_if(work, finished), parallel);
    return et_lower_outline(l, work, "check_done", parallel);
}

void et_lower_announce_final(EtLowering *l, EtBlock *block, int state)
{
    const EtPlanState *states = l->plan->states;
    int parent = states[state].parent;
    if (states[state].record->type != ET_STATE_FINAL)
        return;
    if (parent == 0) {
        EtExpr *no_fault = l->has_host || l->plan->raises
                               ? et_lower_has_status(l, ET_OP_EQUAL, ET_CODE_RUNNING)
                               : NULL;
        et_put_assign(et_put_if(block, no_fault), et_use(l->program->status),
                      et_lower_status(l, ET_CODE_DONE));
        return;
    }
    raise_done(l, block, parent);
    int above = states[parent].parent;
    if (states[above].shape == ET_SHAPE_PARALLEL) {
        EtBlock *check = et_lower_find(l, "check_done", above);
        et_put_all(block, check ? check
                                : et_lower_keep(l, "check_done", above, make_check_done(l, above)));
    }
}

static EtExpr *lower_delay(EtLowering *l, const EtNode *delay)
{
    EtValue constant;
    if (et_node_constant(delay, &constant)) {
        EtExpr *literal =
            et_lower_literal(l, ET_TYPE_TIME, (EtValue){CLAMP(constant.i, 1, G_MAXINT64 - 1)});
        return constant.i == literal->value.i ? et_lower_value(l, delay) : literal;
    }
    EtExpr *bounds[] = {et_lower_value(l, delay), et_literal(l->module, ET_TYPE_TIME, (EtValue){1}),
                        et_plus(et_lower_timer_off(l), -1)};
    return et_operation(ET_EXPR_EXACT, ET_OP_CLAMP, ET_TYPE_TIME, bounds, 3);
}

/* All that entering a state does after it is shown as active. */
static EtBlock *entry_work(EtLowering *l, int index)
{
    const EtPlanState *state = &l->plan->states[index];
    EtBlock *work = et_block_new(l->module);
    et_lower_report(l, work, ET_CHANGE_ENTER, index);
    ET_EACH (v, state->variables)
        if (!l->plan->variables[v].record->constant)
            et_put_assign(work, et_use(l->program->variables[v]), l->program->variables[v]->value);
    if (state->has_clock)
        et_put_assign(work, et_element(l->clocks, et_number(l->module, state->clock_slots.first)),
                      l->clocks->value);
    et_lower_state_code(l, work, index, ET_ON_ENTRY, NULL);
    ET_EACH (timer, state->timers)
        et_put_assign(work,
                      et_element(l->timers, et_number(l->module, l->plan->timers[timer].slot)),
                      lower_delay(l, l->plan->timers[timer].delay));
    et_lower_announce_final(l, work, index);
    return work;
}

/* A call of the state's entry function; empty if entering it only makes it active. */
static EtBlock *entry_call(EtLowering *l, int index)
{
    EtBlock *call = et_lower_find(l, "enter", index);
    if (call)
        return call;
    call = entry_work(l, index);
    if (!et_block_is_empty(call)) {
        EtBlock *body = et_block_new(l->module);
        activate(l, body, index);
        et_put_all(body, call);
        call = et_lower_outline(l, body, "enter", index);
    }
    return et_lower_keep(l, "enter", index, call);
}

void et_lower_enter(EtLowering *l, EtBlock *block, int state)
{
    EtBlock *call = entry_call(l, state);
    if (!et_block_is_empty(call)) {
        drop_last_setting(l, block, state);
        et_put_all(block, call);
    } else if (l->plan->states[state].shape != ET_SHAPE_COMPOUND || l->exact_exits) {
        activate(l, block, state);
    }
}

static bool only_becomes_active(EtLowering *l, int state)
{
    return et_block_is_empty(entry_call(l, state)) &&
           !(l->handlers && l->plan->states[state].shape == ET_SHAPE_LEAF);
}

void et_lower_enter_any(EtLowering *l, EtBlock *block, EtExpr *state)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_CODE_VOID, "enter_one",
                       "Enters a state, and none of those inside it.")) {
        EtExpr *which = et_parameter(function, ET_CODE_INDEX, "state");
        EtStmt *choice = et_switch_new(which);
        for (int s = 1; s < l->plan->n_states; s++) {
            if (l->plan->states[s].shape == ET_SHAPE_HISTORY || only_becomes_active(l, s))
                continue;
            EtBlock *branch = et_block_new(l->module);
            et_lower_enter(l, branch, s);
            et_switch_add(choice, et_lower_label(et_lower_state(l, s)), branch, ET_NONE);
        }
        choice->otherwise = et_block_new(l->module);
        et_put_assign(choice->otherwise, et_lower_slot_at(l->active, et_lower_region_of(l, which)),
                      which);
        et_put_switch(function->body, choice);
        et_lower_finish(l, function);
    }
    et_put_do(block, et_call(function, state, NULL));
}

void et_lower_default(EtLowering *l, EtBlock *block, int state)
{
    const EtPlanState *plan_state = &l->plan->states[state];
    if (plan_state->shape == ET_SHAPE_LEAF)
        return;
    EtBlock *work = et_lower_find(l, "start", state);
    if (!work) {
        work = et_block_new(l->module);
        et_lower_code(l, work, plan_state->code[ET_ON_INITIAL]);
        et_lower_path(l, work, plan_state->default_path, ET_NO_DOMAIN, NULL);
        if (state > 0 && (plan_state->code[ET_ON_INITIAL] || work->statements->len > 2))
            work = et_lower_outline(l, work, "start", state);
        et_lower_keep(l, "start", state, work);
    }
    et_put_all(block, work);
}

EtExpr *et_lower_is_inside(EtLowering *l, int state, EtExpr *domain)
{
    return state == 0
               ? et_truth(l->module, false)
               : et_lower_contains(l, domain, et_lower_domain(l, l->plan->states[state].parent));
}

void et_lower_path(EtLowering *l, EtBlock *block, EtPath path, int domain, EtExpr *varying)
{
    EtBlock *inside = block;
    for (int i = 0; i < path.n; i++) {
        int state = path.at[i].state;
        if (path.at[i].op == ET_PATH_HISTORY) {
            et_lower_restore(l, block, state, domain, varying);
        } else if (path.at[i].op == ET_PATH_DEFAULT) {
            et_lower_default(l, inside, state);
        } else {
            EtBlock *entry = varying ? et_block_new(l->module) : block;
            et_lower_enter(l, entry, state);
            bool more = i + 1 < path.n && path.at[i + 1].op == ET_PATH_DEFAULT;
            if (varying && (more || !et_block_is_empty(entry))) {
                inside = et_put_if(block, et_lower_is_inside(l, state, varying));
                et_put_all(inside, entry);
            }
        }
    }
}

static GPtrArray *all_within(EtLowering *l, int state)
{
    GPtrArray *labels = et_module_list(l->module);
    for (int s = state; s <= l->plan->states[state].last; s++)
        g_ptr_array_add(labels, et_lower_state(l, s));
    return labels;
}

static EtSymbol *make_enter_towards(EtLowering *l, int index)
{
    const EtPlanState *state = &l->plan->states[index];
    EtSymbol *function =
        et_lower_function(l, ET_CODE_VOID, et_lower_name(l, "force_inside", index), NULL);
    EtExpr *target = et_parameter(function, ET_CODE_INDEX, "target");
    EtStmt *choice = et_switch_new(target);
    choice->otherwise = et_block_new(l->module);
    ET_EACH (history, state->histories) {
        EtBlock *branch = et_block_new(l->module);
        et_lower_restore(l, branch, history, 0, NULL);
        et_switch_add(choice, et_lower_label(et_lower_state(l, history)), branch, ET_NONE);
    }
    bool any_plain = false;
    ET_EACH (child, state->children) {
        EtBlock *branch =
            state->shape == ET_SHAPE_PARALLEL ? choice->otherwise : et_block_new(l->module);
        if (index == 0 && l->plan->states[child].shape == ET_SHAPE_LEAF &&
            only_becomes_active(l, child)) {
            any_plain = true;
            continue;
        }
        et_lower_enter(l, branch, child);
        et_lower_enter_towards(l, branch, child, target);
        if (state->shape == ET_SHAPE_COMPOUND)
            et_switch_add(choice, all_within(l, child), branch, ET_NONE);
    }
    if (any_plain)
        et_put_assign(choice->otherwise, et_lower_slot(l, l->active, 0), target);
    else if (index > 0 && state->shape == ET_SHAPE_COMPOUND)
        et_lower_default(l, choice->otherwise, index);
    et_put_switch(function->body, choice);
    return et_lower_finish(l, function);
}

void et_lower_enter_towards(EtLowering *l, EtBlock *block, int state, EtExpr *target)
{
    if (l->plan->states[state].shape != ET_SHAPE_LEAF)
        et_put_do(block, et_call(make_enter_towards(l, state), target, NULL));
}
