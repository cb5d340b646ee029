/* Saves: the variables and the lasting fields in order, low bytes first unless the engine encodes
 * them, and then a checksum. Every release must be able to restore them. */

#include "codegen/lower/lowering.h"

#include "base/text.h"

enum {
    CHECKSUM_SIZE = 4,
    FNV_PRIME = 16777619,
};

typedef struct {
    EtLowering *l;
    const EtSaveForms *forms;
    EtSymbol *put_bytes, *get_bytes, *checksum;
    GPtrArray *saved; /* a use of each variable and field in a save */
} Saving;

static int place_among_types(const EtType *type)
{
    int place = 0;
    while (et_types[place] != type)
        place++;
    return place;
}

/* Differs between machines whose saves do not fit each other. Guards and code are left out, so that
 * saves outlive the tuning of a machine. */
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
                                   place_among_types(plan->variables[v].record->type));
    g_string_append_printf(shape, "\n%d %d %d", plan->n_saved_regions, plan->states[0].stack,
                           plan->has_weights);
    return et_hash_text(ET_HASH_START, shape->str);
}

static EtExpr *reinterpret(EtModule *module, EtRole role, const char *name, const EtType *type,
                           EtExpr *value)
{
    EtSymbol *function = et_symbol_find(module, role, name);
    if (!function) {
        function = et_symbol_add(module, role, type, name);
        et_parameter(function, type->is_float ? ET_CODE_BITS : ET_TYPE_FLOAT, "value");
    }
    return et_call(function, value, NULL);
}

EtExpr *et_lower_to_bits(EtModule *module, EtRole role, EtExpr *value)
{
    if (value->type->is_flag)
        return et_choice(value, et_number(module, 1),
                         et_literal(module, ET_CODE_BITS, (EtValue){0}));
    return value->type->is_float ? reinterpret(module, role, "bits_of", ET_CODE_BITS, value)
                                 : value;
}

EtExpr *et_lower_from_bits(EtModule *module, EtRole role, const EtType *type, EtExpr *bits)
{
    if (type->is_flag)
        return et_plain(bits, ET_OP_NOT_EQUAL, et_number(module, 0));
    return type->is_float ? reinterpret(module, role, "float_of", ET_TYPE_FLOAT, bits) : bits;
}

static EtExpr *element_as(const EtType *type, EtExpr *array, EtExpr *index)
{
    EtExpr *element = et_element(array->symbol, index);
    element->type = type;
    return element;
}

static EtSymbol *make_put_bytes(EtModule *module)
{
    EtSymbol *function = et_symbol_add(module, ET_ROLE_HELPER, ET_CODE_VOID, "put_bytes");
    EtExpr *bytes = et_parameter(function, ET_CODE_BYTES, "bytes");
    EtExpr *at = et_parameter(function, ET_CODE_INDEX, "at");
    EtExpr *value = et_parameter(function, ET_CODE_BITS, "value");
    EtExpr *i = NULL;
    EtBlock *loop = et_put_for(function->body, "i", et_number(module, 0),
                               et_parameter(function, ET_CODE_INDEX, "count"), &i);
    et_put_assign(loop, element_as(ET_CODE_BYTE, bytes, et_plain(at, ET_OP_ADD, i)),
                  et_plain(value, ET_OP_BIT_AND, et_hexadecimal(module, 0xFF)));
    et_put_update(loop, value, ET_OP_SHIFT_RIGHT, et_number(module, 8));
    return function;
}

static EtSymbol *make_get_bytes(EtModule *module)
{
    EtSymbol *function = et_symbol_add(module, ET_ROLE_HELPER, ET_CODE_BITS, "get_bytes");
    EtExpr *bytes = et_parameter(function, ET_CODE_READ_BYTES, "bytes");
    EtExpr *at = et_parameter(function, ET_CODE_INDEX, "at");
    EtExpr *value = et_put_local(function->body, ET_CODE_BITS, "value", et_number(module, 0));
    EtExpr *i = NULL;
    EtBlock *loop = et_put_for(function->body, "i", et_number(module, 0),
                               et_parameter(function, ET_CODE_INDEX, "count"), &i);
    EtExpr *part = et_put_local(loop, ET_CODE_BITS, "part",
                                element_as(ET_CODE_BYTE, bytes, et_plain(at, ET_OP_ADD, i)));
    EtExpr *place = et_plain(i, ET_OP_MULTIPLY, et_number(module, 8));
    et_put_update(loop, value, ET_OP_BIT_OR, et_plain(part, ET_OP_SHIFT_LEFT, place));
    et_put_return(function->body, value);
    return function;
}

static EtSymbol *make_checksum(EtModule *module, const EtPlan *plan)
{
    EtSymbol *function = et_symbol_add(module, ET_ROLE_HELPER, ET_CODE_UNSIGNED, "checksum");
    function->comment =
        "It starts from a number that stands for this machine's states and variables.";
    EtExpr *bytes = et_parameter(function, ET_CODE_READ_BYTES, "bytes");
    EtExpr *sum = et_put_local(function->body, ET_CODE_UNSIGNED, "sum",
                               et_hexadecimal(module, fingerprint(plan)));
    EtExpr *i = NULL;
    EtBlock *loop = et_put_for(function->body, "i", et_number(module, 0),
                               et_parameter(function, ET_CODE_INDEX, "count"), &i);
    et_put_assign(loop, sum,
                  et_exact(et_plain(sum, ET_OP_BIT_XOR, element_as(ET_CODE_BYTE, bytes, i)),
                           ET_OP_MULTIPLY,
                           et_literal(module, ET_CODE_UNSIGNED, (EtValue){FNV_PRIME})));
    et_put_return(function->body, sum);
    return function;
}

/* Gives the block that runs for each of a field's values, that value, and its index. */
static EtBlock *put_for_each(EtBlock *block, EtSymbol *field, EtExpr **value, EtExpr **i)
{
    block = et_put_for(block, "i", et_number(block->module, 0),
                       et_number(block->module, MAX(field->length, 1)), i);
    *value = et_lower_slot_at(field, *i);
    return block;
}

static void put_resets(EtBlock *block, bool saved)
{
    for (EtRole role = ET_ROLE_VARIABLE; role <= ET_ROLE_FIELD; role++)
        ET_EACH_SYMBOL (field, block->module, role) {
            if (role == ET_ROLE_USER_CONSTANT || field->saved != saved || !field->value)
                continue;
            EtExpr *value = NULL, *i = NULL;
            EtBlock *each = put_for_each(block, field, &value, &i);
            et_put_assign(each, value, field->value);
        }
}

/* Copies every value to or from the bytes, and gives how many those are. */
static EtExpr *put_copying(const Saving *saving, EtBlock *block, EtExpr *bytes, bool restoring)
{
    EtModule *module = block->module;
    int offset = 0;
    for (EtExpr **use = (EtExpr **)saving->saved->pdata; *use; use++) {
        EtSymbol *field = (*use)->symbol;
        EtExpr *size = et_number(module, et_stored_type(field)->saved_size);
        EtExpr *value = NULL, *i = NULL;
        EtBlock *each = put_for_each(block, field, &value, &i);
        EtExpr *at = et_plus(field->length > 1 ? et_plain(i, ET_OP_MULTIPLY, size) : i, offset);
        if (restoring)
            et_put_assign(each, value,
                          et_lower_from_bits(module, ET_ROLE_HELPER, field->type,
                                             et_call(saving->get_bytes, bytes, at, size, NULL)));
        else
            et_put_do(each, et_call(saving->put_bytes, bytes, at,
                                    et_lower_to_bits(module, ET_ROLE_HELPER, value), size, NULL));
        offset += (int)size->value.i * MAX(field->length, 1);
    }
    return et_number(module, offset);
}

static EtExpr *part_of(EtExpr *save, const char *form, const EtType *type)
{
    return form ? et_in_form(save->module, form, type, &save, 1) : save;
}

static void add_save(const Saving *saving)
{
    EtModule *module = saving->l->module;
    const EtSaveForms *forms = saving->forms;
    EtSymbol *function =
        et_lower_public(saving->l, forms->fresh ? ET_CODE_SAVE : ET_CODE_VOID, "save",
                        "The whole running machine, with its variables, history, stacks, timers "
                        "and chance. A save holds no pointers, and is the same on any processor.");
    function->reads_only = true;
    EtExpr *save =
        forms->fresh
            ? et_put_local(function->body, ET_CODE_SAVE, forms->made,
                           et_in_form(module, forms->fresh, ET_CODE_SAVE,
                                      (EtExpr **)saving->saved->pdata, (int)saving->saved->len))
            : et_parameter(function, ET_CODE_SAVE, forms->made);
    EtExpr *bytes = part_of(save, forms->bytes, ET_CODE_BYTES);
    EtExpr *length = forms->decode ? part_of(save, forms->length, ET_CODE_INDEX)
                                   : put_copying(saving, function->body, bytes, false);
    et_put_do(function->body, et_call(saving->put_bytes, bytes, length,
                                      et_call(saving->checksum, bytes, length, NULL),
                                      et_number(module, CHECKSUM_SIZE), NULL));
    if (forms->fresh)
        et_put_return(function->body, save);
    if (!forms->decode)
        saving->l->program->save_size = (int)length->value.i + CHECKSUM_SIZE;
}

static void put_decoding(const Saving *saving, EtBlock *block, EtExpr *save)
{
    EtExpr *values = et_put_local(block, ET_CODE_LIST, "values",
                                  part_of(save, saving->forms->decode, ET_CODE_LIST));
    for (guint i = 0; i < saving->saved->len; i++) {
        EtExpr *field = saving->saved->pdata[i];
        et_put_assign(block, field, element_as(field->type, values, et_number(block->module, i)));
    }
}

static void add_restore(const Saving *saving)
{
    EtLowering *l = saving->l;
    const EtSaveForms *forms = saving->forms;
    EtSymbol *function =
        et_lower_public(l, ET_TYPE_BOOL, "restore",
                        "Goes on from a save, and runs no state's code. False, with nothing "
                        "changed, if the save is damaged or another machine's.");
    EtBlock *body = function->body;
    EtExpr *save = et_parameter(function, ET_CODE_READ_SAVE, forms->given);
    if (l->program->busy) {
        EtBlock *refusal = et_put_if(body, et_use(l->program->busy));
        et_put_assign(refusal, et_use(l->program->status), et_lower_status(l, ET_CODE_REENTERED));
        et_put_return(refusal, et_truth(l->module, false));
    }
    if (forms->misfit)
        et_put_return(et_put_if(body, part_of(save, forms->misfit, ET_TYPE_BOOL)),
                      et_truth(l->module, false));
    EtExpr *bytes = part_of(save, forms->bytes, ET_CODE_READ_BYTES);
    EtExpr *length = forms->decode ? part_of(save, forms->length, ET_CODE_INDEX)
                                   : et_number(l->module, l->program->save_size - CHECKSUM_SIZE);
    EtExpr *stored =
        et_call(saving->get_bytes, bytes, length, et_number(l->module, CHECKSUM_SIZE), NULL);
    et_put_return(et_put_if(body, et_plain(stored, ET_OP_NOT_EQUAL,
                                           et_call(saving->checksum, bytes, length, NULL))),
                  et_truth(l->module, false));

    if (forms->decode)
        put_decoding(saving, body, save);
    else
        put_copying(saving, body, bytes, true);
    put_resets(body, false);
    if (l->after_restore)
        et_put_do(body, et_call(l->after_restore, NULL));
    if (l->after_input)
        et_put_do(body, et_call(l->after_input, NULL));
    et_put_return(body, et_truth(l->module, true));
}

void et_lower_saving(EtLowering *l)
{
    Saving saving = {l, &l->program->syntax->save, .saved = et_module_list(l->module)};
    saving.put_bytes = make_put_bytes(l->module);
    saving.get_bytes = make_get_bytes(l->module);
    saving.checksum = make_checksum(l->module, l->plan);
    for (EtRole role = ET_ROLE_VARIABLE; role <= ET_ROLE_FIELD; role++)
        ET_EACH_SYMBOL (field, l->module, role)
            if (field->saved)
                g_ptr_array_add(saving.saved, et_use(field));
    add_save(&saving);
    add_restore(&saving);
    l->program->reset = et_block_new(l->module);
    put_resets(l->program->reset, true);
    put_resets(l->program->reset, false);
}
