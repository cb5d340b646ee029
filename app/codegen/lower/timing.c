/* Time and frames. */

#include "codegen/lower/lowering.h"

static EtBlock *put_for_all(EtLowering *l, EtBlock *block, EtSymbol *array, EtExpr **element)
{
    EtExpr *i = NULL;
    EtBlock *loop =
        et_put_for(block, "i", et_number(l->module, 0), et_number(l->module, array->length), &i);
    *element = et_element(array, i);
    return loop;
}

static EtSymbol *make_advance(EtLowering *l)
{
    EtSymbol *function = et_lower_function(l, ET_CODE_VOID, "advance", NULL);
    EtExpr *us = et_parameter(function, ET_CODE_UNSIGNED, "us");
    EtExpr *element = NULL;
    if (l->timers) {
        EtBlock *loop = put_for_all(l, function->body, l->timers, &element);
        et_put_update(et_put_if(loop, et_plain(element, ET_OP_NOT_EQUAL, et_lower_timer_off(l))),
                      element, ET_OP_SUBTRACT, us);
    }
    if (l->time)
        et_put_update(function->body, et_use(l->time), ET_OP_ADD, us);
    if (l->clocks) {
        EtBlock *loop = put_for_all(l, function->body, l->clocks, &element);
        et_put_update(loop, element, ET_OP_ADD, us);
    }
    return et_lower_finish(l, function);
}

/* The slot of the timer that is due first. */
static EtExpr *put_next_timer(EtLowering *l, EtBlock *block)
{
    if (l->timers->length == 1)
        return et_number(l->module, 0);
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_CODE_INDEX, "next_timer",
                       "The timer that is due first; of equals, the first.")) {
        function->reads_only = true;
        EtExpr *next = et_put_local(function->body, ET_CODE_INDEX, "next", et_number(l->module, 0));
        EtExpr *i = NULL;
        EtBlock *loop = et_put_for(function->body, "i", et_number(l->module, 1),
                                   et_number(l->module, l->timers->length), &i);
        et_put_assign(et_put_if(loop, et_plain(et_element(l->timers, i), ET_OP_LESS,
                                               et_element(l->timers, next))),
                      next, i);
        et_put_return(function->body, next);
        et_lower_finish(l, function);
    }
    return et_put_local(block, ET_CODE_INDEX, "next", et_call(function, NULL));
}

static EtSymbol *make_pass_time(EtLowering *l)
{
    EtSymbol *advance = make_advance(l);
    if (!l->timers)
        return advance;
    EtSymbol *function =
        et_lower_function(l, ET_CODE_VOID, "pass_time",
                          "Fires the timers that fall due, in order, each at its own instant.");
    EtExpr *us = et_parameter(function, ET_CODE_UNSIGNED, "us");
    EtExpr *firings =
        et_put_local(function->body, ET_CODE_UNSIGNED, "firings", et_number(l->module, 0));
    EtBlock *loop =
        et_put_while(function->body, et_lower_has_status(l, ET_OP_EQUAL, ET_CODE_RUNNING));
    EtExpr *next = put_next_timer(l, loop);
    EtExpr *timer = et_element(l->timers, next);
    EtExpr *left = et_put_local(loop, l->timers->type, "left", timer);

    EtExpr *later = et_plain(left, ET_OP_GREATER, us);
    EtBlock *none = et_put_if(
        loop, l->timers->type == ET_TYPE_TIME
                  ? later
                  : et_plain(later, ET_OP_OR, et_plain(left, ET_OP_EQUAL, et_lower_timer_off(l))));
    et_put_do(none, et_call(advance, us, NULL));
    et_put_return(none, NULL);
    EtExpr *most = et_lower_constant(
        l, "max_firings", et_literal(l->module, ET_CODE_UNSIGNED, (EtValue){ET_MAX_FIRINGS}), NULL);
    EtBlock *runaway = et_put_if(loop, et_plain(firings, ET_OP_EQUAL, most));
    et_put_assign(runaway, et_use(l->program->status),
                  et_lower_status(l, ET_CODE_TOO_MANY_FIRINGS));
    et_put_return(runaway, NULL);

    et_put_update(loop, firings, ET_OP_ADD, et_number(l->module, 1));
    et_put_update(loop, us, ET_OP_SUBTRACT, left);
    et_put_do(loop, et_call(advance, left, NULL));
    et_put_assign(loop, timer, et_lower_timer_off(l));
    et_put_do(loop, et_lower_run(l, et_plain(et_lower_trigger(l, et_plan_timer_trigger(l->plan, 0)),
                                             ET_OP_ADD, next)));
    return et_lower_finish(l, function);
}

void et_lower_pass_time(EtLowering *l, EtBlock *block, EtExpr *us)
{
    if (!l->timers && !l->clocks && !l->time)
        return;
    EtSymbol *function = et_lower_find(l, "pass_time", 0);
    et_put_do(block,
              et_call(function ? function : et_lower_keep(l, "pass_time", 0, make_pass_time(l)), us,
                      NULL));
}

/* The frame code of a state and of the active states inside it. */
static void put_frame_code(EtLowering *l, EtBlock *block, int index, EtMoment moment, EtExpr *us)
{
    const EtPlanState *state = &l->plan->states[index];
    et_lower_state_code(l, block, index, moment, us);
    if (state->shape != ET_SHAPE_COMPOUND) {
        ET_EACH (region, state->children)
            put_frame_code(l, block, region, moment, us);
        return;
    }
    EtStmt *choice = et_switch_new(et_lower_slot(l, l->active, index));
    ET_EACH (child, state->children) {
        EtBlock *branch = et_block_new(l->module);
        put_frame_code(l, branch, child, moment, us);
        et_switch_add(choice, et_lower_slot_values(l, child), branch, ET_NONE);
    }
    et_put_switch(block, choice);
}

void et_lower_frame(EtLowering *l, EtBlock *block, EtFrame frame, EtExpr *us)
{
    EtBlock *work = et_block_new(l->module);
    put_frame_code(l, work, 0, (EtMoment)(ET_ON_UPDATE + (int)frame), us);
    int event = et_plan_frame_event(l->plan, frame);
    bool may_stop = !et_block_is_empty(work) && !l->settles && (l->has_host || l->plan->raises);
    if (l->plan->events[event].named || l->plan->has_immediate ||
        (l->has_queue && !et_block_is_empty(work)))
        et_put_do(
            et_put_if(work, may_stop ? et_lower_has_status(l, ET_OP_EQUAL, ET_CODE_RUNNING) : NULL),
            et_lower_run(l, et_lower_trigger(l, event)));

    if (frame == l->plan->clock)
        et_lower_pass_time(l, block, us);
    if (et_block_is_empty(work))
        return;
    if (frame == l->plan->clock && l->timers)
        block = et_put_if(block, et_lower_has_status(l, ET_OP_EQUAL, ET_CODE_RUNNING));
    if (l->dt)
        et_put_assign(block, et_use(l->dt), us);
    et_put_all(block, work);
    if (l->dt)
        et_put_assign(block, et_use(l->dt), l->dt->value);
}

EtExpr *et_lower_next_deadline(EtLowering *l, EtBlock *block)
{
    EtExpr *never = et_literal(l->module, ET_CODE_UNSIGNED, (EtValue){G_MAXUINT32});
    if (!l->timers)
        return never;
    et_put_return(et_put_if(block, et_lower_has_status(l, ET_OP_NOT_EQUAL, ET_CODE_RUNNING)),
                  never);
    EtExpr *left = et_element(l->timers, put_next_timer(l, block));
    return l->timers->type == ET_TYPE_TIME
               ? et_choice(et_plain(left, ET_OP_LESS, never), left, never)
               : left;
}
