/* The public functions. */

#include "codegen/lower/lowering.h"

static void set_status(EtLowering *l, EtBlock *block, int status)
{
    et_put_assign(block, et_use(l->program->status), et_lower_status(l, status));
}

static void refuse_reentry(EtLowering *l, EtBlock *block)
{
    if (l->program->busy)
        set_status(l, et_put_if(block, et_use(l->program->busy)), ET_CODE_REENTERED);
}

static void set_busy(EtLowering *l, EtBlock *block, bool busy)
{
    if (l->program->busy)
        et_put_assign(block, et_use(l->program->busy), et_truth(l->module, busy));
}

/* With a trace, it comes after the input's line instead. */
static void put_after_input(EtLowering *l, EtBlock *block)
{
    if (l->after_input && !l->tracing)
        et_put_do(block, et_call(l->after_input, NULL));
}

/* Does an input's work if the machine has the given status, and `also` holds. */
static void put_input(EtLowering *l, EtBlock *block, int status, EtExpr *also, const EtBlock *work)
{
    refuse_reentry(l, block);
    if (et_block_is_empty(work))
        return;
    et_put_return(et_put_if(block, et_plain(et_lower_has_status(l, ET_OP_NOT_EQUAL, status),
                                            ET_OP_OR, also ? et_not(also) : NULL)),
                  NULL);
    set_busy(l, block, true);
    et_put_all(block, work);
    set_busy(l, block, false);
    put_after_input(l, block);
}

static void put_settling(EtLowering *l, EtBlock *block)
{
    if (l->settles)
        et_put_do(block, et_lower_run(l, et_lower_trigger(l, l->plan->immediate)));
}

static void add_start(EtLowering *l)
{
    if (l->random) {
        EtSymbol *seed = et_lower_public(l, ET_CODE_VOID, "seed",
                                         "Sets where the random numbers start. The default is 0.");
        refuse_reentry(l, seed->body);
        et_put_assign(seed->body, et_use(l->random), et_parameter(seed, ET_CODE_UNSIGNED, "value"));
    }
    EtSymbol *function = et_lower_public(l, ET_CODE_VOID, "start", "Enters the initial states.");
    EtBlock *work = et_block_new(l->module);
    set_status(l, work, ET_CODE_RUNNING);
    et_lower_default(l, work, 0);
    put_settling(l, work);
    put_input(l, function->body, ET_CODE_NOT_STARTED, NULL, work);
}

/* Returns from dispatch or a sender unless the event can be handled now. Gives the block in which
 * to queue it, or NULL. */
static EtBlock *put_event_guards(EtLowering *l, EtBlock *block)
{
    if (!l->has_queue)
        refuse_reentry(l, block);
    et_put_return(et_put_if(block, et_lower_has_status(l, ET_OP_NOT_EQUAL, ET_CODE_RUNNING)),
                  et_truth(l->module, false));
    return l->has_queue && l->program->busy ? et_put_if(block, et_use(l->program->busy)) : NULL;
}

static EtSymbol *add_dispatch(EtLowering *l)
{
    EtSymbol *function = et_lower_public(
        l, ET_TYPE_BOOL, "dispatch",
        l->has_queue && l->has_host
            ? "Handles an event to completion. True if a transition was taken. Called "
              "from an action, it queues the event and gives false."
            : "Handles an event to completion. True if a transition was taken.");
    EtExpr *event = et_parameter(function, ET_CODE_EVENT, "event");
    /* A stray number must not pass for a timer or for no event at all. */
    if (l->timers || l->plan->has_immediate)
        et_put_assign(et_put_if(function->body, et_plain(event, ET_OP_GREATER_EQUAL,
                                                         et_use(l->program->event_count))),
                      event, et_lower_trigger(l, l->plan->other_event));
    EtBlock *later = put_event_guards(l, function->body);
    if (later) {
        et_lower_enqueue(l, later, event);
        et_put_return(later, et_truth(l->module, false));
    }
    set_busy(l, function->body, true);
    EtExpr *taken = et_lower_run(l, event);
    if (l->program->busy || l->after_input)
        taken = et_put_local(function->body, ET_TYPE_BOOL, "taken", taken);
    set_busy(l, function->body, false);
    put_after_input(l, function->body);
    et_put_return(function->body, taken);
    return function;
}

static void add_sender(EtLowering *l, int event, EtSymbol *dispatch)
{
    const EtPlanEvent *entry = &l->plan->events[event];
    EtSymbol *function = l->program->senders[event] = et_lower_public(
        l, ET_TYPE_BOOL, et_module_text(l->module, "send_%s", l->program->events[event]->name),
        et_module_text(l->module, "Dispatches %s with its values.", entry->name));
    et_lower_add_parameters(function, entry->record);
    EtExpr **values = et_module_alloc(l->module, sizeof(EtExpr *) * function->parameters->len);
    for (guint i = 0; i < function->parameters->len; i++)
        values[i] = et_use(function->parameters->pdata[i]);
    EtBlock *later = put_event_guards(l, function->body);
    if (later) {
        et_lower_raise(l, later, event, values);
        et_put_return(later, et_truth(l->module, false));
    }
    for (int p = entry->parameters.first; p < entry->parameters.end; p++)
        et_put_assign(function->body, et_use(l->parameters[p]),
                      values[p - entry->parameters.first]);
    et_put_return(function->body, et_call(dispatch, et_lower_trigger(l, event), NULL));
}

static void add_time(EtLowering *l)
{
    EtSymbol *function = et_lower_public(l, ET_CODE_VOID, "wait", "Lets some microseconds pass.");
    EtBlock *work = et_block_new(l->module);
    et_lower_pass_time(l, work, et_parameter(function, ET_CODE_UNSIGNED, "us"));
    put_input(l, function->body, ET_CODE_RUNNING, NULL, work);
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++) {
        const char *name = et_frame_names[frame];
        function = et_lower_public(
            l, ET_CODE_VOID, name,
            et_module_text(l->module,
                           frame == l->plan->clock
                               ? "One frame: lets its microseconds pass, runs the "
                                 "active states' %s code, then sends the event %s."
                               : "One frame that moves no time: runs the active states' "
                                 "%s code, then sends the event %s.",
                           name, name));
        work = et_block_new(l->module);
        et_lower_frame(l, work, frame, et_parameter(function, ET_CODE_UNSIGNED, "us"));
        put_input(l, function->body, ET_CODE_RUNNING, NULL, work);
    }
    function =
        et_lower_public(l, ET_CODE_UNSIGNED, "next_deadline",
                        "Microseconds until a timer fires; 4294967295 if none will that soon.");
    function->reads_only = function->is_property = true;
    et_put_return(function->body, et_lower_next_deadline(l, function->body));
}

static void add_status_change(EtLowering *l, const char *name, const char *comment, int from,
                              int to)
{
    EtBlock *body = et_lower_public(l, ET_CODE_VOID, name, comment)->body;
    refuse_reentry(l, body);
    set_status(l, et_put_if(body, et_lower_has_status(l, ET_OP_EQUAL, from)), to);
}

static EtExpr *is_state(EtLowering *l, EtExpr *state)
{
    return et_plain(et_plain(state, ET_OP_GREATER, et_lower_state(l, 0)), ET_OP_AND,
                    et_plain(state, ET_OP_LESS, et_use(l->program->state_count)));
}

static void add_force(EtLowering *l)
{
    EtSymbol *function =
        et_lower_public(l, ET_CODE_VOID, "force", "Leaves every active state and enters this one.");
    EtExpr *state = et_parameter(function, ET_CODE_STATE, "state");
    EtBlock *work = et_block_new(l->module);
    if (l->plan->states[0].stack >= 0)
        et_put_assign(work, et_use(l->stack_sizes[l->plan->states[0].stack]),
                      et_number(l->module, 0));
    et_lower_leave_inside(l, work, 0);
    et_lower_enter_towards(l, work, 0, state);
    put_settling(l, work);
    put_input(l, function->body, ET_CODE_RUNNING, is_state(l, state), work);
}

static void fill_is_in(EtLowering *l)
{
    EtExpr *state = et_parameter(l->is_in, ET_CODE_STATE, "state");
    EtExpr *active = et_lower_slot_at(l->active, et_lower_region_of(l, state));
    const EtPlanState *top = &l->plan->states[0];
    bool flat = top->children.n + top->histories.n == top->last;
    l->is_in->reads_only = true;
    et_put_return(l->is_in->body, flat ? et_plain(active, ET_OP_EQUAL, state)
                                       : et_plain(is_state(l, state), ET_OP_AND,
                                                  et_lower_contains(l, state, active)));
}

static void add_name_of(EtLowering *l, bool of_states)
{
    const EtPlan *plan = l->plan;
    EtSymbol *function = et_lower_public(l, ET_TYPE_STRING, of_states ? "state_name" : "event_name",
                                         of_states ? "A state's id, as in the diagram."
                                                   : "An event's name, as in the diagram.");
    function->pure = true;
    EtStmt *choice = et_switch_new(of_states ? et_parameter(function, ET_CODE_STATE, "state")
                                             : et_parameter(function, ET_CODE_EVENT, "event"));
    for (int i = of_states; i < (of_states ? plan->n_states : plan->n_events); i++) {
        if (!of_states && !plan->events[i].named)
            continue;
        et_put_return(
            et_switch_case(choice, of_states ? et_lower_state(l, i) : et_lower_trigger(l, i)),
            et_string(l->module, of_states ? plan->states[i].record->id : plan->events[i].name));
    }
    et_put_switch(function->body, choice);
    et_put_return(function->body, et_string(l->module, ""));
}

void et_lower_interface(EtLowering *l)
{
    l->is_in = et_symbol_new(l->module, ET_ROLE_PUBLIC, ET_TYPE_BOOL, "is_in");
    l->is_in->comment = "Whether a state, or one inside it, is active.";
    fill_is_in(l);
    if (l->handlers)
        et_lower_declare_handlers(l);

    add_start(l);
    EtSymbol *dispatch = add_dispatch(l);
    for (int e = 0; e < l->plan->n_events; e++)
        if (et_span_size(l->plan->events[e].parameters) > 0)
            add_sender(l, e, dispatch);
    add_time(l);
    add_status_change(l, "sleep",
                      "Makes the machine ignore events, time and force until it is woken.",
                      ET_CODE_RUNNING, ET_CODE_ASLEEP);
    add_status_change(l, "wake", NULL, ET_CODE_ASLEEP, ET_CODE_RUNNING);
    add_force(l);
    g_ptr_array_add(l->module->symbols[ET_ROLE_PUBLIC], l->is_in);
    EtSymbol *status = et_lower_public(l, ET_CODE_STATUS, "status",
                                       "After a fault the machine ignores all input.");
    status->reads_only = status->is_property = true;
    et_put_return(status->body, et_use(l->program->status));
    if (l->program->extras & ET_WITH_NAMES) {
        add_name_of(l, true);
        add_name_of(l, false);
    }
    if (l->after_restore)
        et_lower_finish(l, l->after_restore)->used = true;
}
