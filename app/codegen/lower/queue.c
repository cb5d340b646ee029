/* Waiting events, and running to completion. */

#include "codegen/lower/lowering.h"

typedef struct {
    EtSymbol *events, *head, *count;
    EtExpr *size;
    GPtrArray *values; /* a field for each type, with a row for each place in the queue */
    EtSymbol *enqueue;
} Queue;

/* Which of its event's values of the same type a parameter is. */
static int column_of(const EtPlan *plan, int parameter)
{
    int column = 0;
    for (int p = plan->events[plan->parameters[parameter].event].parameters.first; p < parameter;
         p++)
        column += plan->parameters[p].record->type == plan->parameters[parameter].record->type;
    return column;
}

static EtExpr *cell(EtLowering *l, EtSymbol *values, EtExpr *place, int column)
{
    EtExpr *width = et_number(l->module, values->length / l->plan->queue_size);
    return et_element(values, et_plus(et_plain(place, ET_OP_MULTIPLY, width), column));
}

static EtExpr *cell_of(EtLowering *l, const Queue *queue, int parameter, EtExpr *place)
{
    EtSymbol *const *values = (EtSymbol **)queue->values->pdata;
    while (*values && (*values)->type != l->plan->parameters[parameter].record->type)
        values++;
    g_assert(*values);
    return cell(l, *values, place, column_of(l->plan, parameter));
}

static void make_enqueue(EtLowering *l, Queue *queue)
{
    bool has_values = l->plan->n_parameters > 0;
    queue->enqueue = et_lower_function(
        l, has_values ? ET_CODE_INDEX : ET_CODE_VOID, "enqueue",
        has_values ? "Gives the event's place in the queue, or -1 if that is full." : NULL);
    EtBlock *body = queue->enqueue->body;
    EtExpr *event = et_parameter(queue->enqueue, ET_CODE_INDEX, "event");
    EtBlock *full = et_put_if(body, et_plain(et_use(queue->count), ET_OP_EQUAL, queue->size));
    et_put_assign(full, et_use(l->program->status), et_lower_status(l, ET_CODE_QUEUE_FULL));
    et_put_return(full, has_values ? et_number(l->module, -1) : NULL);
    EtExpr *place = et_put_local(body, ET_CODE_INDEX, "place",
                                 et_plain(et_use(queue->head), ET_OP_ADD, et_use(queue->count)));
    et_put_update(et_put_if(body, et_plain(place, ET_OP_GREATER_EQUAL, queue->size)), place,
                  ET_OP_SUBTRACT, queue->size);
    et_put_assign(body, et_element(queue->events, place), event);
    for (EtSymbol **values = (EtSymbol **)queue->values->pdata; *values; values++)
        for (int column = 0; column < (*values)->length / l->plan->queue_size; column++)
            et_put_assign(body, cell(l, *values, place, column), (*values)->value);
    et_put_update(body, et_use(queue->count), ET_OP_ADD, et_number(l->module, 1));
    if (has_values)
        et_put_return(body, place);
    et_lower_finish(l, queue->enqueue);
}

static Queue *queue_of(EtLowering *l)
{
    Queue *queue = et_lower_find(l, "queue", 0);
    if (queue)
        return queue;
    const EtPlan *plan = l->plan;
    queue = et_lower_keep(l, "queue", 0, et_module_alloc(l->module, sizeof *queue));
    queue->size = et_lower_constant(l, "queue_size", et_number(l->module, plan->queue_size), NULL);
    queue->head = et_lower_field(l, ET_CODE_INDEX, "queue_head", 0, plan->queue_size, NULL);
    queue->count = et_lower_field(l, ET_CODE_INDEX, "queue_count", 0, plan->queue_size, NULL);
    queue->events =
        et_lower_field(l, ET_CODE_INDEX, "queue", plan->queue_size, plan->n_events,
                       "events raised, or dispatched by an action, that wait their turn");
    queue->events->value = NULL;
    queue->values = et_module_list(l->module);
    for (const EtType *const *type = et_types; *type; type++) {
        int width = 0;
        for (int p = 0; p < plan->n_parameters; p++)
            if (plan->parameters[p].record->type == *type)
                width = MAX(width, column_of(plan, p) + 1);
        if (width > 0)
            g_ptr_array_add(queue->values,
                            et_lower_field(l, *type,
                                           et_module_text(l->module, "queued_%ss", (*type)->name),
                                           plan->queue_size * width, 0, "their values"));
    }
    make_enqueue(l, queue);
    return queue;
}

void et_lower_enqueue(EtLowering *l, EtBlock *block, EtExpr *event)
{
    et_put_do(block, et_call(queue_of(l)->enqueue, event, NULL));
}

static EtSymbol *raiser(EtLowering *l, int event)
{
    const Queue *queue = queue_of(l);
    EtSymbol *function = NULL;
    const char *name = et_module_text(l->module, "raise_%s", l->program->events[event]->name);
    if (!et_lower_begin(l, &function, event, ET_CODE_VOID, name, NULL))
        return function;
    EtSpan span = l->plan->events[event].parameters;
    et_lower_add_parameters(function, l->plan->events[event].record);
    EtExpr *place = et_put_local(function->body, ET_CODE_INDEX, "place",
                                 et_call(queue->enqueue, et_lower_trigger(l, event), NULL));
    EtBlock *queued =
        et_put_if(function->body, et_plain(place, ET_OP_GREATER_EQUAL, et_number(l->module, 0)));
    for (int p = span.first; p < span.end; p++)
        et_put_assign(queued, cell_of(l, queue, p, place),
                      et_use(function->parameters->pdata[p - span.first]));
    return et_lower_finish(l, function);
}

void et_lower_raise(EtLowering *l, EtBlock *block, int event, EtExpr *const *values)
{
    if (!l->has_queue)
        et_put_assign(block, et_use(l->program->status), et_lower_status(l, ET_CODE_QUEUE_FULL));
    else if (values)
        et_put_do(block, et_call_with(raiser(l, event), values,
                                      et_span_size(l->plan->events[event].parameters)));
    else
        et_lower_enqueue(l, block, et_lower_trigger(l, event));
}

/* An event's values are zero but while it is handled, which is what a transition reads when it
 * hears the event under a longer name. */
static EtExpr *step(EtLowering *l, EtExpr *trigger)
{
    if (l->plan->n_parameters == 0)
        return et_lower_react(l, trigger);
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_TYPE_BOOL, "react_and_forget",
                       "An event's values last only while it is handled.")) {
        EtExpr *taken =
            et_put_local(function->body, ET_TYPE_BOOL, "taken",
                         et_lower_react(l, et_parameter(function, ET_CODE_INDEX, "event")));
        for (int p = 0; p < l->plan->n_parameters; p++)
            et_put_assign(function->body, et_use(l->parameters[p]), l->parameters[p]->value);
        et_put_return(function->body, taken);
        et_lower_finish(l, function);
    }
    return et_call(function, trigger, NULL);
}

static EtSymbol *make_dequeue(EtLowering *l)
{
    const Queue *queue = queue_of(l);
    EtSymbol *function = et_lower_function(l, ET_CODE_INDEX, "dequeue", NULL);
    EtExpr *head = et_use(queue->head);
    EtExpr *event =
        et_put_local(function->body, ET_CODE_INDEX, "event", et_element(queue->events, head));
    EtStmt *load = et_switch_new(event);
    for (int e = 0; e < l->plan->n_events; e++) {
        EtBlock *values = et_block_new(l->module);
        for (int p = l->plan->events[e].parameters.first; p < l->plan->events[e].parameters.end;
             p++)
            et_put_assign(values, et_use(l->parameters[p]), cell_of(l, queue, p, head));
        et_switch_add(load, et_lower_label(et_lower_trigger(l, e)), values, ET_NONE);
    }
    et_put_switch(function->body, load);
    et_put_update(function->body, head, ET_OP_ADD, et_number(l->module, 1));
    et_put_assign(et_put_if(function->body, et_plain(head, ET_OP_EQUAL, queue->size)), head,
                  et_number(l->module, 0));
    et_put_update(function->body, et_use(queue->count), ET_OP_SUBTRACT, et_number(l->module, 1));
    et_put_return(function->body, event);
    return et_lower_finish(l, function);
}

/* One loop with one call of react(), so that a compiler can inline it. */
static EtSymbol *make_run(EtLowering *l)
{
    EtSymbol *function = et_lower_function(
        l, ET_TYPE_BOOL, "run",
        "Handles an event and all that follows from it. True if any transition was taken.");
    EtExpr *event = et_parameter(function, ET_CODE_INDEX, "event");
    EtExpr *steps = et_put_local(function->body, ET_CODE_INDEX, "steps", et_number(l->module, 0));
    EtExpr *any = et_plain(steps, ET_OP_GREATER, et_number(l->module, 0));
    EtExpr *running = et_lower_has_status(l, ET_OP_EQUAL, ET_CODE_RUNNING);
    EtBlock *loop = et_put_while(function->body, running);
    EtExpr *taken = et_put_local(loop, ET_TYPE_BOOL, "taken", step(l, event));
    et_put_update(et_put_if(loop, taken), steps, ET_OP_ADD, et_number(l->module, 1));

    EtExpr *too_many =
        et_plain(steps, ET_OP_GREATER,
                 et_lower_constant(l, "max_steps", et_number(l->module, ET_MAX_STEPS), NULL));
    et_put_assign(et_put_if(loop, et_plain(too_many, ET_OP_AND, running)),
                  et_use(l->program->status), et_lower_status(l, ET_CODE_TOO_MANY_STEPS));
    EtBlock *next = et_put_otherwise(loop);
    if (l->plan->has_immediate) {
        EtExpr *immediate = et_lower_trigger(l, l->plan->immediate);
        et_put_assign(
            et_put_if(next, et_plain(taken, ET_OP_OR, et_plain(event, ET_OP_NOT_EQUAL, immediate))),
            event, immediate);
        next = et_put_otherwise(next);
    }
    if (l->has_queue) {
        et_put_assign(et_put_if(next, et_plain(et_use(queue_of(l)->count), ET_OP_GREATER,
                                               et_number(l->module, 0))),
                      event, et_call(make_dequeue(l), NULL));
        next = et_put_otherwise(next);
    }
    et_put_return(next, any);
    et_put_return(function->body, any);
    return et_lower_finish(l, function);
}

EtExpr *et_lower_run(EtLowering *l, EtExpr *trigger)
{
    if (!l->settles)
        return step(l, trigger);
    EtSymbol *function = et_lower_find(l, "run", 0);
    return et_call(function ? function : et_lower_keep(l, "run", 0, make_run(l)), trigger, NULL);
}
