#include "codegen/lower/lowering.h"

#include "codegen/tree/names.h"

static const char *identifier_from(EtModule *module, const char *name)
{
    g_autofree char *snake = et_snake_case(name);
    return et_module_text(module, "%s%s", g_ascii_isdigit(*snake) ? "machine_" : "", snake);
}

static bool has_nested_final(const EtPlan *plan)
{
    for (int s = 0; s < plan->n_states; s++)
        if (plan->states[s].done_event >= 0)
            return true;
    return false;
}

EtProgram *et_lower(const EtPlan *plan, const EtCodeOptions *options, const EtSyntax *syntax,
                    bool with_driver)
{
    EtStyle style = g_str_equal(options->style, "functions") ? ET_STYLE_FUNCTIONS : ET_STYLE_SWITCH;
    if (g_str_equal(options->style, "nodes"))
        style = ET_STYLE_OBJECTS;
    EtExtras extras = options->extras;
    const EtMachine *machine = et_document_machine(plan->document);
    EtProgram *program = g_new(EtProgram, 1);
    *program = (EtProgram){et_module_new(), plan, syntax, style, extras, options};
    program->handlers = et_module_list(program->module);
    program->stem = identifier_from(program->module,
                                    machine->state.symbol ? machine->state.symbol : plan->name);
    program->prefix =
        machine->prefix ? identifier_from(program->module, machine->prefix) : program->stem;

    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EtLowering lowering = {program, plan, program->module, made};
    lowering.has_host = (extras & ET_WITH_HOOK) || style == ET_STYLE_OBJECTS ||
                        et_lower_mentions(plan, ET_NODE_CALL, false);
    lowering.has_queue = plan->queue_size > 0 && (plan->raises || lowering.has_host);
    lowering.settles = lowering.has_queue || plan->has_immediate;
    lowering.exact_exits = et_lower_mentions(plan, ET_NODE_IN, false) ||
                           (plan->has_parallel && has_nested_final(plan));
    et_lower_declarations(&lowering);
    program->active = lowering.active;
    if (syntax->wants_after_input)
        lowering.after_input =
            et_symbol_add(program->module, ET_ROLE_PRIMITIVE, ET_CODE_VOID, "after_input");
    et_lower_declare_objects(&lowering);
    et_lower_declare_trace(&lowering);
    et_lower_interface(&lowering);
    et_lower_trace_inputs(&lowering);
    et_lower_skipping(&lowering);
    et_module_prune(program->module);
    et_lower_saving(&lowering);
    et_lower_recogniser(&lowering);
    program->driver = with_driver ? et_lower_driver(program) : NULL;
    return program;
}

void et_program_free(EtProgram *program)
{
    g_clear_pointer(&program->driver, et_module_free);
    et_module_free(program->module);
    g_free(program);
}
