/* The order and the types of a machine's data. */

#include "codegen/passes/passes.h"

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

/* Constants are made as they are needed, but read better by kind. */
void et_pass_group_constants(EtProgram *program)
{
    g_ptr_array_sort(program->module->symbols[ET_ROLE_CONSTANT], compare_constants);
}

static int compare_fields(gconstpointer a, gconstpointer b)
{
    const EtSymbol *first = *(EtSymbol *const *)a;
    const EtSymbol *second = *(EtSymbol *const *)b;
    int order = (first->length >= 8) - (second->length >= 8);
    return order != 0 ? order
                      : et_stored_type(second)->saved_size - et_stored_type(first)->saved_size;
}

/* Wide fields first, to waste no padding; but long arrays last, so that short instructions can
 * still reach the small fields that every call reads. */
void et_pass_pack_fields(EtProgram *program)
{
    g_ptr_array_sort(program->module->symbols[ET_ROLE_FIELD], compare_fields);
}

/* Lowering holds states and events as plain numbers, which would need a cast at every turn. */
void et_pass_type_enumerations(EtProgram *program)
{
    ET_EACH_SYMBOL (field, program->module, ET_ROLE_FIELD)
        if (field->value && field->value->type->is_enumeration)
            field->type = field->value->type;
    ET_EACH_SYMBOL (constant, program->module, ET_ROLE_CONSTANT)
        if (g_str_equal(constant->name, "immediate") ||
            g_str_has_prefix(constant->name, "timeout_"))
            constant->type = ET_CODE_EVENT;
    ET_EACH_SYMBOL (function, program->module, ET_ROLE_PRIVATE)
        for (EtSymbol **parameter = (EtSymbol **)function->parameters->pdata; *parameter;
             parameter++)
            if ((*parameter)->type == ET_CODE_INDEX && g_str_equal((*parameter)->name, "event"))
                (*parameter)->type = ET_CODE_EVENT;
}

void et_pass_narrow_numbers(EtProgram *program)
{
    ET_EACH_SYMBOL (field, program->module, ET_ROLE_FIELD)
        field->type = et_stored_type(field);
    ET_EACH_SYMBOL (table, program->module, ET_ROLE_TABLE)
        table->type = et_stored_type(table);
}
