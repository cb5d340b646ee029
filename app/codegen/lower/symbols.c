/* The names and fields of a machine. */

#include "codegen/lower/lowering.h"

#include "base/text.h"
#include "codegen/tree/names.h"
#include "lang/arithmetic.h"

gpointer et_lower_find(EtLowering *l, const char *word, int number)
{
    g_autofree char *key = g_strdup_printf("%s %d", word, number);
    return g_hash_table_lookup(l->made, key);
}

gpointer et_lower_keep(EtLowering *l, const char *word, int number, gpointer made)
{
    g_hash_table_insert(l->made, g_strdup_printf("%s %d", word, number), made);
    return made;
}

EtSymbol *et_lower_function(EtLowering *l, const EtType *type, const char *name,
                            const char *comment)
{
    EtSymbol *function = et_symbol_new(l->module, ET_ROLE_PRIVATE, type, name);
    function->comment = comment;
    return function;
}

bool et_lower_begin(EtLowering *l, EtSymbol **function, int number, const EtType *type,
                    const char *name, const char *comment)
{
    *function = et_lower_find(l, name, number);
    if (*function)
        return false;
    *function = et_lower_keep(l, name, number, et_lower_function(l, type, name, comment));
    return true;
}

EtSymbol *et_lower_finish(EtLowering *l, EtSymbol *function)
{
    if (function->role == ET_ROLE_PRIVATE)
        g_ptr_array_add(l->module->symbols[ET_ROLE_PRIVATE], function);
    return function;
}

const char *et_lower_name(EtLowering *l, const char *verb, int state)
{
    return et_module_text(l->module, "%s_%s", verb,
                          state == 0 ? "top" : l->program->states[state]->name);
}

EtSymbol *et_lower_public(EtLowering *l, const EtType *type, const char *name, const char *comment)
{
    EtSymbol *function = et_symbol_add(l->module, ET_ROLE_PUBLIC, type, name);
    function->comment = comment;
    return function;
}

EtSymbol *et_lower_wrapper(EtLowering *l, EtSymbol *function, const char *private_name)
{
    EtSymbol *wrapper = et_symbol_new(l->module, ET_ROLE_PUBLIC, function->type, function->name);
    wrapper->comment = g_steal_pointer(&function->comment);
    for (EtSymbol **parameter = (EtSymbol **)function->parameters->pdata; *parameter; parameter++)
        et_parameter(wrapper, (*parameter)->type, (*parameter)->name);
    guint place = 0;
    g_ptr_array_find(l->module->symbols[ET_ROLE_PUBLIC], function, &place);
    l->module->symbols[ET_ROLE_PUBLIC]->pdata[place] = wrapper;
    function->role = ET_ROLE_PRIVATE;
    function->name = private_name;
    et_lower_finish(l, function);
    return wrapper;
}

EtSymbol *et_lower_table(EtLowering *l, const char *name, int length, int largest,
                         const char *comment)
{
    EtSymbol *table = et_symbol_add(l->module, ET_ROLE_TABLE, ET_CODE_INDEX, name);
    table->length = length;
    table->largest = largest;
    table->comment = comment;
    table->numbers = et_module_alloc(l->module, sizeof(int) * (gsize)length);
    return table;
}

EtSymbol *et_lower_field(EtLowering *l, const EtType *type, const char *name, int length,
                         int largest, const char *comment)
{
    EtSymbol *field = et_symbol_add(l->module, ET_ROLE_FIELD, type, name);
    field->length = length;
    field->largest = largest;
    field->comment = comment;
    field->value = et_literal(l->module, type, (EtValue){0});
    return field;
}

EtExpr *et_lower_constant(EtLowering *l, const char *name, EtExpr *value, const char *comment)
{
    EtSymbol *constant = et_lower_find(l, name, -1);
    if (!constant) {
        constant = et_lower_keep(
            l, name, -1,
            et_symbol_add(l->module, ET_ROLE_CONSTANT,
                          value->type->is_enumeration ? ET_CODE_INDEX : value->type, name));
        constant->value = value;
        constant->comment = comment;
    }
    return et_use(constant);
}

EtExpr *et_lower_status(EtLowering *l, int status)
{
    return et_use(l->program->statuses[status]);
}

EtExpr *et_lower_has_status(EtLowering *l, EtOp op, int status)
{
    return et_plain(et_use(l->program->status), op, et_lower_status(l, status));
}

EtExpr *et_lower_state(EtLowering *l, int state)
{
    return et_use(l->program->states[state]);
}

EtHandle et_lower_subject(EtLowering *l, int state)
{
    return l->plan->states[state].record->record.handle;
}

EtExpr *et_lower_trigger(EtLowering *l, int trigger)
{
    if (trigger < l->plan->immediate && l->program->events[trigger])
        return et_use(l->program->events[trigger]);
    /* A frame event that nothing names only has the immediate transitions examined. */
    EtExpr *immediate =
        et_lower_constant(l, "immediate", et_use(l->program->event_count),
                          "in place of an event, to take the transitions that wait for none");
    int slot = trigger - et_plan_timer_trigger(l->plan, 0);
    if (slot < 0)
        return immediate;
    return et_lower_constant(l, et_module_text(l->module, "timeout_%d", slot),
                             et_plus(immediate, slot + 1),
                             et_module_text(l->module, "the event of timer %d", slot));
}

EtExpr *et_lower_timer_off(EtLowering *l)
{
    gint64 largest = l->timers->type == ET_TYPE_TIME ? G_MAXINT64 : G_MAXUINT32;
    return et_lower_constant(l, "timer_off",
                             et_literal(l->module, l->timers->type, (EtValue){largest}), NULL);
}

static EtSymbol **symbol_array(EtLowering *l, int count)
{
    return et_module_alloc(l->module, sizeof(EtSymbol *) * (gsize)count);
}

static EtSymbol *add_member(EtLowering *l, EtRole role, const EtType *type, const char *name,
                            const char *comment)
{
    EtSymbol *member = et_symbol_add(l->module, role, type, name);
    member->comment = comment;
    return member;
}

/* The user's name, where the identifier does not show it. */
static const char *unless_plain(const char *name, const char *identifier)
{
    g_autofree char *pascal = et_pascal_case(identifier);
    return g_str_equal(name, pascal) || g_ascii_strcasecmp(name, identifier) == 0 ? NULL : name;
}

static void declare_states(EtLowering *l)
{
    const EtPlan *plan = l->plan;
    g_autofree EtNaming *names = g_new(EtNaming, (gsize)plan->n_states);
    for (int s = 1; s < plan->n_states; s++)
        names[s - 1] = (EtNaming){plan->states[s].record->id, plan->states[s].record->symbol};
    g_auto(GStrv) identifiers = et_identifiers(names, plan->n_states - 1, false);
    EtSymbol **states = l->program->states = symbol_array(l, plan->n_states);
    states[0] = add_member(l, ET_ROLE_MARKER, ET_CODE_STATE, "no_state", NULL);
    for (int s = 1; s < plan->n_states; s++)
        states[s] = add_member(l, ET_ROLE_MEMBER, ET_CODE_STATE, identifiers[s - 1],
                               unless_plain(names[s - 1].name, identifiers[s - 1]));
    l->program->state_count = add_member(l, ET_ROLE_MARKER, ET_CODE_STATE, "num_states", NULL);
}

static void declare_events(EtLowering *l)
{
    const EtPlan *plan = l->plan;
    g_autofree EtNaming *names = g_new(EtNaming, (gsize)plan->n_events);
    int count = 0;
    for (int e = 0; e < plan->n_events; e++)
        if (plan->events[e].named)
            names[count++] =
                (EtNaming){plan->events[e].name,
                           plan->events[e].record ? plan->events[e].record->symbol : NULL};
    g_auto(GStrv) identifiers = et_identifiers(names, count, false);
    EtSymbol **events = l->program->events = symbol_array(l, plan->n_events);
    char **identifier = identifiers;
    for (int e = 0; e < plan->n_events; e++) {
        if (!plan->events[e].named)
            continue;
        events[e] = add_member(l, ET_ROLE_MEMBER, ET_CODE_EVENT, *identifier,
                               unless_plain(plan->events[e].name, *identifier));
        identifier++;
    }
    events[plan->other_event] = add_member(l, ET_ROLE_MARKER, ET_CODE_EVENT, "other_event",
                                           "any that the machine does not name");
    l->program->event_count = add_member(l, ET_ROLE_MARKER, ET_CODE_EVENT, "num_events", NULL);
    l->program->senders = symbol_array(l, plan->n_events);
}

static void declare_statuses(EtLowering *l)
{
    static const char *const statuses[ET_N_CODE_STATUSES][2] = {
        {"not_started"},
        {"running"},
        {"asleep"},
        {"done", "it reached a final state at the top level"},
        {"too_many_steps", "a fault: one event or timer led to over 1,000 steps"},
        {"too_many_firings", "a fault: timers fired over 1,000,000 times in one call"},
        {"queue_full", "a fault: too many events were waiting"},
        {"reentered", "a fault: an action gave an input that cannot be queued"},
    };
    static const char *const changes[ET_N_CHANGES] = {"exit", "enter", "resume"};
    EtProgram *program = l->program;
    for (int i = 0; i < ET_N_CODE_STATUSES; i++)
        program->statuses[i] =
            add_member(l, ET_ROLE_MEMBER, ET_CODE_STATUS, statuses[i][0], statuses[i][1]);
    if (!(program->extras & ET_WITH_HOOK))
        return;
    for (int i = 0; i < ET_N_CHANGES; i++)
        program->changes[i] = add_member(l, ET_ROLE_MEMBER, ET_CODE_CHANGE, changes[i], NULL);
    program->hook =
        add_member(l, ET_ROLE_HOOK, ET_CODE_VOID, "on_change",
                   "Told of each exit, entry and resumption, before that state's own code runs.");
    et_parameter(program->hook, ET_CODE_CHANGE, "change");
    et_parameter(program->hook, ET_CODE_STATE, "state");
}

void et_lower_add_parameters(EtSymbol *function, const EtDeclaration *record)
{
    int count = et_declaration_n_params(record);
    g_autofree EtNaming *names = g_new(EtNaming, (gsize)count + 1);
    for (int i = 0; i < count; i++)
        names[i] = (EtNaming){et_declaration_param(record, i)->name,
                              et_declaration_param(record, i)->symbol};
    g_auto(GStrv) identifiers = et_identifiers(names, count, false);
    for (int i = 0; i < count; i++)
        et_parameter(function, et_declaration_param(record, i)->type, identifiers[i]);
}

static EtSymbol *declare(EtLowering *l, const EtDeclaration *record, const char *identifier)
{
    static const EtRole roles[ET_N_KINDS] = {[ET_KIND_VARIABLE] = ET_ROLE_VARIABLE,
                                             [ET_KIND_CONDITION] = ET_ROLE_CONDITION,
                                             [ET_KIND_ACTION] = ET_ROLE_ACTION};
    EtRole role = record->constant ? ET_ROLE_USER_CONSTANT : roles[record->record.kind];
    const char *name = unless_plain(record->name, identifier);
    const char *comment = name ? name : record->note;
    if (name && record->note)
        comment = et_module_text(l->module, "%s: %s", name, record->note);
    if (role != ET_ROLE_ACTION && !record->constant && record->type->is_time)
        comment =
            comment ? et_module_text(l->module, "%s (microseconds)", comment) : "microseconds";
    EtSymbol *symbol = add_member(l, role, role == ET_ROLE_ACTION ? ET_CODE_VOID : record->type,
                                  identifier, comment);
    symbol->reads_only = role == ET_ROLE_CONDITION;
    symbol->saved = role == ET_ROLE_VARIABLE;
    symbol->subject = record->record.handle;
    if (role == ET_ROLE_ACTION)
        et_lower_add_parameters(symbol, record);
    if (role == ET_ROLE_CONDITION)
        et_put_return(symbol->body, et_lower_literal(l, record->type, (EtValue){0}));
    return symbol;
}

static EtSymbol **declare_all(EtLowering *l, const EtDeclaration **records, int count)
{
    g_autofree EtNaming *names = g_new(EtNaming, (gsize)count + 1);
    for (int i = 0; i < count; i++)
        names[i] = (EtNaming){records[i]->name, records[i]->symbol};
    g_auto(GStrv) identifiers = et_identifiers(names, count, l->program->syntax->keeps_case);
    EtSymbol **symbols = symbol_array(l, count);
    for (int i = 0; i < count; i++)
        symbols[i] = declare(l, records[i], identifiers[i]);
    return symbols;
}

static void declare_users_names(EtLowering *l)
{
    const EtPlan *plan = l->plan;
    g_autofree const EtDeclaration **records =
        g_new(const EtDeclaration *, (gsize)plan->n_variables + 1);
    for (int v = 0; v < plan->n_variables; v++)
        records[v] = plan->variables[v].record;
    l->program->variables = declare_all(l, records, plan->n_variables);
    for (int v = 0; v < plan->n_variables; v++)
        l->program->variables[v]->value =
            et_lower_literal(l, records[v]->type, plan->variables[v].initial);
    l->program->conditions = declare_all(l, plan->conditions, plan->n_conditions);
    l->program->actions = declare_all(l, plan->actions, plan->n_actions);
}

static EtSymbol *saved_field(EtLowering *l, const EtType *type, const char *name, int length,
                             int largest, const char *comment)
{
    EtSymbol *field = et_lower_field(l, type, name, length, largest, comment);
    field->saved = true;
    return field;
}

/* 32 bits serve if every delay is a constant below 71 minutes. */
static const EtType *timer_type(const EtPlan *plan)
{
    for (int i = 0; i < plan->n_timers; i++) {
        EtValue delay;
        if (!et_node_constant(plan->timers[i].delay, &delay) || delay.i >= G_MAXUINT32)
            return ET_TYPE_TIME;
    }
    return ET_CODE_UNSIGNED;
}

static void declare_time_fields(EtLowering *l)
{
    const EtPlan *plan = l->plan;
    if (plan->n_timer_slots > 0) {
        l->timers =
            saved_field(l, timer_type(plan), "timers", plan->n_timer_slots, 0,
                        "microseconds left; states that are never active together share one");
        l->timers->value = et_lower_timer_off(l);
    }
    if (plan->n_saved_timers > 0)
        l->saved_timers = saved_field(l, l->timers->type, "saved_timers", plan->n_saved_timers, 0,
                                      "the timers as each push found them");
    if (plan->n_clock_slots > 0)
        l->clocks = saved_field(l, ET_TYPE_TIME, "elapsed", plan->n_clock_slots, 0,
                                "microseconds since an active state was entered");
    if (plan->n_saved_clocks > 0)
        l->saved_clocks = saved_field(l, ET_TYPE_TIME, "saved_elapsed", plan->n_saved_clocks, 0,
                                      "those times as each push found them");
    if (et_lower_mentions(plan, ET_NODE_DT, true))
        l->dt = et_lower_field(l, ET_TYPE_TIME, "dt", 0, 0,
                               "the length of the frame being run, in microseconds");
}

static void declare_fields(EtLowering *l)
{
    const EtPlan *plan = l->plan;
    int regions = plan->has_parallel ? plan->n_regions : 0;
    l->active = saved_field(l, ET_CODE_INDEX, regions ? "active" : "state", regions, plan->n_states,
                            regions ? "the innermost active state of each region"
                                    : "the innermost active state");
    l->active->value = et_lower_state(l, 0);
    l->program->status = saved_field(l, ET_CODE_INDEX, "status", 0, ET_N_CODE_STATUSES, NULL);
    l->program->status->value = et_lower_status(l, ET_CODE_NOT_STARTED);
    if (l->has_host)
        l->program->busy =
            et_lower_field(l, ET_TYPE_BOOL, "busy", 0, 0, "an input is being handled");
    if (l->program->style == ET_STYLE_FUNCTIONS)
        l->handlers = et_lower_field(
            l, ET_CODE_HANDLER, regions ? "handlers" : "handler", regions, 0,
            regions ? "the function of each active leaf state" : "the active state's function");
    if (plan->has_weights)
        l->random = saved_field(l, ET_CODE_UNSIGNED, "random", 0, 0,
                                "where the random numbers have got to");
    if (plan->n_saved_regions > 0)
        l->saved = saved_field(l, ET_CODE_INDEX, "saved", plan->n_saved_regions, plan->n_states,
                               "the states that histories and stacks remember");
    l->stack_sizes = symbol_array(l, plan->n_stacks);
    for (int i = 0; i < plan->n_stacks; i++)
        l->stack_sizes[i] = saved_field(
            l, ET_CODE_INDEX,
            plan->stacks[i].owner ? et_lower_name(l, "pushed_in", plan->stacks[i].owner) : "pushed",
            0, plan->stack_depth, "how full the stack is");
    declare_time_fields(l);
    l->parameters = symbol_array(l, plan->n_parameters);
    for (int p = 0; p < plan->n_parameters; p++) {
        const EtPlanParameter *parameter = &plan->parameters[p];
        g_autofree char *name = et_snake_case(parameter->record->symbol ? parameter->record->symbol
                                                                        : parameter->record->name);
        l->parameters[p] = et_lower_field(
            l, parameter->record->type,
            et_module_text(l->module, "%s_%s", l->program->events[parameter->event]->name, name), 0,
            0, "a value of the event being handled");
    }
}

void et_lower_declarations(EtLowering *l)
{
    declare_states(l);
    declare_events(l);
    declare_statuses(l);
    declare_users_names(l);
    declare_fields(l);
}

EtBlock *et_lower_outline(EtLowering *l, EtBlock *work, const char *verb, int state)
{
    EtSymbol *function = et_lower_function(l, ET_CODE_VOID, et_lower_name(l, verb, state), NULL);
    function->body = work;
    function->subject = et_lower_subject(l, state);
    EtBlock *call = et_block_new(l->module);
    et_put_do(call, et_call(et_lower_finish(l, function), NULL));
    return call;
}
