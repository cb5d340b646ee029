/* The objects style: each state is an object, whose methods hold its own code and transitions. They
 * are called even where the diagram gives them nothing to do, as users may override them. */

#include "codegen/lower/lowering.h"

static EtSymbol *new_method(EtLowering *l, EtMethod method)
{
    static const char *const names[ET_N_METHODS] = {"enter",  "exit",         "resume",
                                                    "update", "fixed_update", "handle_event"};
    bool answers = method == ET_METHOD_HANDLE_EVENT && !l->plan->has_parallel;
    EtSymbol *function = et_symbol_add(l->module, ET_ROLE_METHOD,
                                       answers ? ET_TYPE_BOOL : ET_CODE_VOID, names[method]);
    if (method == ET_METHOD_HANDLE_EVENT)
        et_parameter(function, ET_CODE_INDEX, "event");
    else if (method >= ET_METHOD_UPDATE)
        et_parameter(function, ET_TYPE_FLOAT, "delta");
    return function;
}

void et_lower_declare_objects(EtLowering *l)
{
    static const char *const comments[ET_N_METHODS] = {
        "Runs when the state is entered.",
        "Runs when the state is left.",
        "Runs in place of enter when a pop comes back to the state.",
        "Runs each frame while the state is active, outer states first.",
        "Runs each fixed frame while the state is active, outer states first.",
        "Tries the state's transitions, then passes the event to the state around it.",
    };
    EtProgram *program = l->program;
    if (program->style != ET_STYLE_OBJECTS)
        return;
    program->objects = et_module_alloc(l->module, sizeof(EtObject) * (gsize)l->plan->n_states);
    for (EtMethod method = 0; method < ET_N_METHODS; method++) {
        EtSymbol *function = program->base.methods[method] = new_method(l, method);
        function->comment = comments[method];
        if (function->type == ET_TYPE_BOOL)
            et_put_return(function->body, et_truth(l->module, false));
    }
}

EtSymbol *et_lower_override(EtLowering *l, int state, EtMethod method)
{
    EtSymbol *function = l->program->objects[state].methods[method] = new_method(l, method);
    function->overrides = l->program->base.methods[method];
    function->subject = et_lower_subject(l, state);
    return function;
}

void et_lower_state_code(EtLowering *l, EtBlock *block, int state, EtMoment moment, EtExpr *us)
{
    const EtNode *code = l->plan->states[state].code[moment];
    if (!l->program->objects || state == 0) {
        et_lower_code(l, block, code);
        return;
    }
    EtMethod method = (EtMethod)moment;
    if (code && !l->program->objects[state].methods[method])
        et_lower_code(l, et_lower_override(l, state, method)->body, code);
    et_put_do(block, et_call(l->program->base.methods[method], et_lower_state(l, state),
                             us ? et_lower_seconds(us) : NULL, NULL));
}
