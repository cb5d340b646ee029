/* Exits. */

#include "codegen/lower/lowering.h"

/* What leaving this one state does. Its own code gets a function, so that it is written once. */
static EtBlock *make_exit(EtLowering *l, int index)
{
    const EtPlanState *state = &l->plan->states[index];
    EtBlock *work = et_block_new(l->module);
    et_lower_report(l, work, ET_CHANGE_EXIT, index);
    et_lower_state_code(l, work, index, ET_ON_EXIT, NULL);
    ET_EACH (timer, state->timers)
        et_put_assign(work,
                      et_element(l->timers, et_number(l->module, l->plan->timers[timer].slot)),
                      et_lower_timer_off(l));
    if (state->stack >= 0)
        et_put_assign(work, et_use(l->stack_sizes[state->stack]), et_number(l->module, 0));
    return (state->code[ET_ON_EXIT] && !l->program->objects) || work->statements->len > 1
               ? et_lower_outline(l, work, "exit", index)
               : work;
}

static void put_exit(EtLowering *l, EtBlock *block, int index)
{
    EtBlock *work = et_lower_find(l, "exit", index);
    et_put_all(block, work ? work : et_lower_keep(l, "exit", index, make_exit(l, index)));
}

/* Shows a state as no longer active. */
static void deactivate(EtLowering *l, EtBlock *block, int index)
{
    int parent = l->plan->states[index].parent;
    bool is_region = l->plan->states[parent].shape == ET_SHAPE_PARALLEL;
    if (is_region || l->exact_exits)
        et_lower_set_active(l, block, index, is_region ? 0 : parent);
}

static void leave_whole(EtLowering *l, EtBlock *block, int index)
{
    et_lower_record(l, block, index);
    et_lower_leave_inside(l, block, index);
    put_exit(l, block, index);
}

static EtBlock *make_leave_inside(EtLowering *l, int index)
{
    const EtPlanState *state = &l->plan->states[index];
    EtBlock *work = et_block_new(l->module);
    if (state->shape == ET_SHAPE_PARALLEL) {
        for (int i = state->children.n - 1; i >= 0; i--) {
            leave_whole(l, work, state->children.at[i]);
            deactivate(l, work, state->children.at[i]);
        }
    } else if (state->children.n == 1) {
        leave_whole(l, work, state->children.at[0]);
    } else {
        EtStmt *choice = et_switch_new(et_lower_slot(l, l->active, index));
        ET_EACH (child, state->children) {
            EtBlock *branch = et_block_new(l->module);
            leave_whole(l, branch, child);
            et_switch_add(choice, et_lower_slot_values(l, child), branch, ET_NONE);
        }
        et_put_switch(work, choice);
    }
    if (work->statements->len > 1 ||
        (work->statements->len == 1 && et_block_last(work)->kind != ET_STMT_DO))
        work = et_lower_outline(l, work, "leave_inside", index);
    if (state->shape == ET_SHAPE_COMPOUND)
        deactivate(l, work, state->children.at[0]);
    return work;
}

void et_lower_leave_inside(EtLowering *l, EtBlock *block, int state)
{
    if (l->plan->states[state].shape == ET_SHAPE_LEAF)
        return;
    EtBlock *work = et_lower_find(l, "leave_inside", state);
    et_put_all(block,
               work ? work : et_lower_keep(l, "leave_inside", state, make_leave_inside(l, state)));
}

void et_lower_leave(EtLowering *l, EtBlock *block, int source, int domain)
{
    for (int state = source; state != domain; state = l->plan->states[state].parent)
        et_lower_record(l, block, state);
    et_lower_leave_inside(l, block, source);
    for (int state = source; state != domain; state = l->plan->states[state].parent) {
        put_exit(l, block, state);
        deactivate(l, block, state);
    }
}

void et_lower_leave_within(EtLowering *l, EtBlock *block, EtExpr *domain)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_CODE_VOID, "leave_within",
                       "Leaves every active state inside a transition's domain.")) {
        EtStmt *choice = et_switch_new(et_parameter(function, ET_CODE_INDEX, "domain"));
        for (int s = 0; s < l->plan->n_states; s++) {
            if (l->plan->states[s].shape != ET_SHAPE_COMPOUND)
                continue;
            EtBlock *branch = et_block_new(l->module);
            et_lower_leave_inside(l, branch, s);
            et_switch_add(choice, et_lower_label(et_lower_domain(l, s)), branch, ET_NONE);
        }
        et_put_switch(function->body, choice);
        et_lower_finish(l, function);
    }
    if (!et_block_is_empty(function->body))
        et_put_do(block, et_call(function, domain, NULL));
}
