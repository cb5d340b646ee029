#include "codegen/lower/lowering.h"

#include "base/text.h"
#include "codegen/backend.h"
#include "codegen/names.h"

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

/* Guards and code are left out, so that saves outlive the tuning of a machine. */
static guint32 fingerprint(const EtPlan *plan)
{
    g_autoptr(GString) shape = g_string_new(plan->name);
    for (int s = 1; s < plan->n_states; s++) {
        const EtPlanState *state = &plan->states[s];
        g_string_append_printf(shape, "\n%s %d %d %d %d %d", state->record->id, state->parent,
                               (int)state->record->type, state->timers.n, state->has_clock,
                               state->stack);
    }
    for (int v = 0; v < plan->n_variables; v++)
        if (!plan->variables[v].record->constant)
            g_string_append_printf(shape, "\n%s %d", plan->variables[v].record->name,
                                   (int)et_code_type(plan->variables[v].record->type));
    g_string_append_printf(shape, "\n%d %d %d", plan->n_saved_regions, plan->states[0].stack,
                           plan->has_weights);
    return et_hash_text(ET_HASH_START, shape->str);
}

/* Constants are made as they are needed, but read better by kind. */
static int constant_group(gconstpointer slot)
{
    static const char *const starts[] = {"top_region", "region_", "history_",  "immediate",
                                         "timeout_",   "from_",   "pop_from_", "within_"};
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix((*(EtSymbol *const *)slot)->name, starts[i]))
            return (int)i;
    return -1;
}

static int compare_constants(gconstpointer a, gconstpointer b)
{
    return constant_group(a) - constant_group(b);
}

EtProgram *et_program_new(const EtPlan *plan, const EtCodeOptions *options, bool keep_case)
{
    EtStyle style = g_str_equal(options->style, "functions") ? ET_STYLE_FUNCTIONS : ET_STYLE_SWITCH;
    if (g_str_equal(options->style, "nodes"))
        style = ET_STYLE_OBJECTS;
    EtExtras extras = options->extras;
    const EtMachine *machine = et_document_machine(plan->document);
    EtProgram *program = g_new(EtProgram, 1);
    *program = (EtProgram){et_module_new(), plan,    style,
                           extras,          options, .fingerprint = fingerprint(plan)};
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
    et_lower_declarations(&lowering, keep_case);
    program->active = lowering.active;
    if (options->target->backend->wants_after_input)
        program->after_input =
            et_symbol_add(program->module, ET_ROLE_PRIMITIVE, ET_CODE_VOID, "after_input");
    et_lower_declare_objects(&lowering);
    et_lower_declare_trace(&lowering);
    et_lower_interface(&lowering);
    et_lower_trace_inputs(&lowering);
    et_symbol_mark_used(program->after_restore);
    et_lower_keep_objects(&lowering);
    et_module_prune(program->module);
    g_ptr_array_sort(program->module->symbols[ET_ROLE_CONSTANT], compare_constants);
    return program;
}

void et_program_free(EtProgram *program)
{
    et_module_free(program->module);
    g_free(program);
}
