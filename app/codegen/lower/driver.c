/* The program through which `etape verify` feeds generated code; see verify-protocol.h. After about
 * half the orders it goes on with a new machine restored from a save, to verify saves too.
 *
 * A target supplies the primitives, declares the machine `driver__m` and an array `driver__answers`
 * of 64-bit numbers, one for each condition, and calls `driver__run`. No user's name has two
 * underscores in a row. */

#include "codegen/lower/lowering.h"

#include "sim/input.h"

typedef struct {
    const EtProgram *program;
    EtModule *module;
    EtSymbol *read, *show, *show_text, *show_float, *answers;
} Driver;

static EtSymbol *add_primitive(const Driver *d, const EtType *type, const char *name)
{
    return et_symbol_add(d->module, ET_ROLE_PRIMITIVE, type, name);
}

static EtExpr *call_machine(const Driver *d, const char *name, EtExpr *argument)
{
    return et_call(et_symbol_find(d->program->module, ET_ROLE_PUBLIC, name), argument, NULL);
}

static EtExpr *value_from(const Driver *d, const EtType *type, EtExpr *number)
{
    return et_lower_from_bits(d->module, ET_ROLE_PRIMITIVE, type, number);
}

static void put_word(const Driver *d, EtBlock *block, const char *letter, EtExpr *number)
{
    et_put_do(block, et_call(d->show, et_string(d->module, letter),
                             et_lower_to_bits(d->module, ET_ROLE_PRIMITIVE, number), NULL));
}

static void put_value(const Driver *d, EtBlock *block, EtExpr *value)
{
    if (value->type->is_text || value->type->is_float)
        et_put_do(block, et_call(value->type->is_text ? d->show_text : d->show_float, value, NULL));
    else
        put_word(d, block, "=", value);
}

static EtSymbol *make_show_float(const Driver *d)
{
    EtSymbol *function = et_symbol_add(d->module, ET_ROLE_PRIVATE, ET_CODE_VOID, "show_float");
    EtExpr *value = et_parameter(function, ET_TYPE_FLOAT, "value");
    EtExpr *zero = et_literal(d->module, ET_TYPE_FLOAT, (EtValue){0});
    put_word(d,
             et_put_if(function->body, et_plain(et_plain(value, ET_OP_LESS, zero), ET_OP_OR,
                                                et_plain(value, ET_OP_GREATER, zero))),
             "=", value);
    put_word(d, et_put_otherwise(function->body), "=",
             et_choice(et_plain(value, ET_OP_EQUAL, zero), et_number(d->module, 0),
                       et_number(d->module, -1)));
    return function;
}

static EtSymbol *add_override(const Driver *d, const EtSymbol *asked)
{
    EtSymbol *function = et_symbol_add(d->module, asked->role, asked->type, asked->name);
    function->overrides = asked;
    function->reads_only = asked->reads_only;
    for (EtSymbol **parameter = (EtSymbol **)asked->parameters->pdata; *parameter; parameter++)
        et_parameter(function, (*parameter)->type, (*parameter)->name);
    return function;
}

static void add_host(const Driver *d)
{
    static const char *const letters[ET_N_CHANGES] = {"X", "E", "R"};
    const EtProgram *program = d->program;
    for (int i = 0; i < program->plan->n_actions; i++) {
        EtSymbol *action = add_override(d, program->actions[i]);
        put_word(d, action->body, "C", et_number(d->module, i));
        for (guint p = 0; p < action->parameters->len; p++)
            put_value(d, action->body, et_use(action->parameters->pdata[p]));
    }
    for (int i = 0; i < program->plan->n_conditions; i++) {
        EtSymbol *condition = add_override(d, program->conditions[i]);
        et_put_return(condition->body, value_from(d, condition->type,
                                                  et_element(d->answers, et_number(d->module, i))));
    }
    if (!program->hook)
        return;
    EtSymbol *hook = add_override(d, program->hook);
    EtStmt *choice = et_switch_new(et_use(hook->parameters->pdata[0]));
    for (EtChange change = 0; change < ET_N_CHANGES; change++)
        put_word(d, et_switch_case(choice, et_use(program->changes[change])), letters[change],
                 et_use(hook->parameters->pdata[1]));
    et_put_switch(hook->body, choice);
}

static void put_event(const Driver *d, EtBlock *block, EtExpr *index)
{
    EtStmt *choice = et_switch_new(index);
    for (int e = 0; e < d->program->plan->n_events; e++) {
        if (!d->program->events[e])
            continue;
        EtBlock *branch = et_switch_case(choice, et_number(d->module, e));
        EtSymbol *sender = d->program->senders[e];
        GPtrArray *values = et_module_list(d->module);
        /* Through locals, as C may work out a call's arguments in any order. */
        for (guint p = 0; sender && p < sender->parameters->len; p++) {
            const EtType *type = ((EtSymbol *)sender->parameters->pdata[p])->type;
            g_ptr_array_add(values, et_put_local(branch, type, "argument",
                                                 value_from(d, type, et_call(d->read, NULL))));
        }
        put_word(d, branch, "T",
                 sender ? et_call_with(sender, (EtExpr **)values->pdata, (int)values->len)
                        : call_machine(d, "dispatch", et_use(d->program->events[e])));
    }
    et_put_switch(block, choice);
}

static void put_setting(const Driver *d, EtBlock *block, EtExpr *index, EtExpr *value)
{
    EtStmt *choice = et_switch_new(index);
    for (int v = 0; v < d->program->plan->n_variables; v++) {
        EtSymbol *variable = d->program->variables[v];
        if (variable->role == ET_ROLE_VARIABLE)
            et_put_assign(et_switch_case(choice, et_number(d->module, v)), et_use(variable),
                          value_from(d, variable->type, value));
    }
    et_put_switch(block, choice);
}

static void put_time_orders(const Driver *d, EtStmt *orders, EtExpr *index, EtExpr *us)
{
    EtExpr *most = et_literal(d->module, ET_CODE_UNSIGNED, (EtValue){G_MAXUINT32});
    EtBlock *wait = et_switch_case(orders, et_number(d->module, ET_INPUT_WAIT));
    EtBlock *part = et_put_while(wait, et_plain(us, ET_OP_GREATER, most));
    et_put_do(part, call_machine(d, "wait", most));
    et_put_update(part, us, ET_OP_SUBTRACT, most);
    et_put_do(wait, call_machine(d, "wait", us));

    /* Where frames are skipped, the first of them is given all the time. */
    EtExpr *i = NULL;
    EtExpr *zero = et_number(d->module, 0);
    EtBlock *frame = et_put_for(et_switch_case(orders, et_number(d->module, ET_INPUT_FRAME)), "i",
                                zero, et_number(d->module, et_lower_every(d->program)), &i);
    et_put_do(et_put_if(frame, et_plain(index, ET_OP_EQUAL, zero)), call_machine(d, "update", us));
    et_put_do(et_put_otherwise(frame), call_machine(d, "fixed_update", us));
    et_put_assign(frame, us, zero);
}

static void put_order(const Driver *d, EtBlock *block, EtExpr *order, EtExpr *index)
{
    EtModule *module = d->module;
    EtExpr *value = et_put_local(block, ET_TYPE_TIME, "value", et_call(d->read, NULL));
    EtBlock *seed = et_block_new(module);
    if (d->program->plan->has_weights)
        et_put_do(seed, call_machine(
                            d, "seed",
                            et_plain(value, ET_OP_BIT_AND, et_hexadecimal(module, G_MAXUINT32))));
    EtStmt *orders = et_switch_new(order);
    EtBlock *start = et_switch_case(orders, et_number(module, ET_ORDER_START));
    for (int i = 0; i < d->program->plan->n_conditions; i++)
        et_put_assign(start, et_element(d->answers, et_number(module, i)), et_number(module, 0));
    et_put_do(start, et_call(add_primitive(d, ET_CODE_VOID, "renew"), NULL));
    if (d->program->extras & ET_WITH_TRACE)
        et_put_do(start, et_call(add_primitive(d, ET_CODE_VOID, "start_tracing"), NULL));
    et_put_all(start, seed);
    et_put_do(start, call_machine(d, "start", NULL));

    put_setting(d, et_switch_case(orders, et_number(module, ET_INPUT_SET_VARIABLE)), index, value);
    et_put_assign(et_switch_case(orders, et_number(module, ET_INPUT_SET_CONDITION)),
                  et_element(d->answers, index), value);
    put_time_orders(d, orders, index, value);
    et_put_do(et_switch_case(orders, et_number(module, ET_INPUT_SLEEP)),
              call_machine(d, "sleep", NULL));
    et_put_do(et_switch_case(orders, et_number(module, ET_INPUT_WAKE)),
              call_machine(d, "wake", NULL));
    et_put_do(et_switch_case(orders, et_number(module, ET_INPUT_FORCE)),
              call_machine(d, "force", index));
    et_put_all(et_switch_case(orders, et_number(module, ET_INPUT_SEED)), seed);
    et_put_switch(block, orders);
}

static void put_report(const Driver *d, EtBlock *block)
{
    const EtProgram *program = d->program;
    EtExpr *state = NULL;
    EtBlock *loop = et_put_for(block, "state", et_number(d->module, 1),
                               et_number(d->module, program->plan->n_states), &state);
    put_word(d, et_put_if(loop, call_machine(d, "is_in", state)), "A", state);
    for (int v = 0; v < program->plan->n_variables; v++) {
        if (program->variables[v]->role != ET_ROLE_VARIABLE)
            continue;
        put_word(d, block, "V", et_number(d->module, v));
        put_value(d, block, et_use(program->variables[v]));
    }
    put_word(d, block, "S", call_machine(d, "status", NULL));
    put_word(d, block, "D", call_machine(d, "next_deadline", NULL));
}

static EtSymbol *make_run(const Driver *d)
{
    EtSymbol *function = et_symbol_add(d->module, ET_ROLE_PRIVATE, ET_CODE_VOID, "run");
    EtBlock *loop =
        et_put_while(function->body, et_call(add_primitive(d, ET_TYPE_BOOL, "has_more"), NULL));
    EtExpr *order = et_put_local(loop, ET_CODE_INDEX, "order", et_call(d->read, NULL));
    EtExpr *index = et_put_local(loop, ET_CODE_INDEX, "which", et_call(d->read, NULL));
    put_event(d,
              et_put_if(loop, et_plain(order, ET_OP_EQUAL, et_number(d->module, ET_INPUT_EVENT))),
              index);
    put_order(d, et_put_otherwise(loop), order, index);
    put_report(d, loop);
    EtExpr *is_even = et_plain(et_plain(index, ET_OP_REMAINDER, et_number(d->module, 2)),
                               ET_OP_EQUAL, et_number(d->module, 0));
    EtExpr *moved = et_call(add_primitive(d, ET_TYPE_BOOL, "save_and_restore"), NULL);
    if (!(d->program->extras & ET_WITH_TRACE))
        put_word(d, et_put_if(loop, et_plain(is_even, ET_OP_AND, et_not(moved))), "S",
                 et_number(d->module, -1));
    et_put_do(loop, et_call(add_primitive(d, ET_CODE_VOID, "end_line"), NULL));
    return function;
}

EtModule *et_lower_driver(const EtProgram *program)
{
    Driver d = {program, et_module_new()};
    d.answers = et_symbol_add(d.module, ET_ROLE_TABLE, ET_TYPE_TIME, "answers");
    d.read = add_primitive(&d, ET_TYPE_TIME, "read");
    d.show = add_primitive(&d, ET_CODE_VOID, "show");
    et_parameter(d.show, ET_TYPE_STRING, "letter");
    et_parameter(d.show, ET_TYPE_TIME, "number");
    d.show_text = add_primitive(&d, ET_CODE_VOID, "show_text");
    et_parameter(d.show_text, ET_TYPE_STRING, "text");
    d.show_float = make_show_float(&d);
    add_host(&d);
    make_run(&d)->used = true;
    et_module_prune(d.module);
    for (EtRole role = ET_ROLE_TABLE; role <= ET_ROLE_PRIMITIVE; role++)
        ET_EACH_SYMBOL (symbol, d.module, role) {
            symbol->spelling = et_module_text(d.module, "driver__%s", symbol->name);
            symbol->pure = true;
        }
    return d.module;
}
