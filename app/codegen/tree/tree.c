#include "codegen/tree/tree.h"

EtModule *et_module_new(void)
{
    EtModule *module = g_new0(EtModule, 1);
    module->memory = g_ptr_array_new_with_free_func(g_free);
    module->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (int role = 0; role < ET_N_ROLES; role++)
        module->symbols[role] = et_module_list(module);
    return module;
}

void et_module_free(EtModule *module)
{
    g_ptr_array_unref(module->memory);
    g_ptr_array_unref(module->lists);
    g_free(module);
}

gpointer et_module_alloc(EtModule *module, gsize size)
{
    gpointer memory = g_malloc0(MAX(size, 1));
    g_ptr_array_add(module->memory, memory);
    return memory;
}

GPtrArray *et_module_list(EtModule *module)
{
    GPtrArray *list = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(module->lists, list);
    return list;
}

const char *et_module_text(EtModule *module, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_ptr_array_add(module->memory, text);
    return text;
}

EtSymbol *et_symbol_new(EtModule *module, EtRole role, const EtType *type, const char *name)
{
    EtSymbol *symbol = et_module_alloc(module, sizeof *symbol);
    *symbol = (EtSymbol){module, role, type, et_module_text(module, "%s", name),
                         .pure = role == ET_ROLE_HELPER};
    if (role <= ET_ROLE_METHOD || (role >= ET_ROLE_PRIVATE && role <= ET_ROLE_HELPER)) {
        symbol->parameters = et_module_list(module);
        symbol->body = et_block_new(module);
    }
    return symbol;
}

EtSymbol *et_symbol_add(EtModule *module, EtRole role, const EtType *type, const char *name)
{
    EtSymbol *symbol = et_symbol_new(module, role, type, name);
    g_ptr_array_add(module->symbols[role], symbol);
    return symbol;
}

EtSymbol *et_symbol_find(const EtModule *module, EtRole role, const char *name)
{
    ET_EACH_SYMBOL (symbol, module, role)
        if (g_str_equal(symbol->name, name))
            return symbol;
    return NULL;
}

const EtType *et_stored_type(const EtSymbol *symbol)
{
    return symbol->type == ET_CODE_INDEX ? et_narrowest_type(symbol->largest) : symbol->type;
}

EtExpr *et_parameter(EtSymbol *function, const EtType *type, const char *name)
{
    EtSymbol *parameter = et_symbol_add(function->module, ET_ROLE_LOCAL, type, name);
    g_ptr_array_add(function->parameters, parameter);
    return et_use(parameter);
}

EtExpr *et_expr_new(EtModule *module, EtExprKind kind, const EtType *type, EtExpr *const *kids,
                    int n_kids)
{
    EtExpr *expr = et_module_alloc(module, sizeof *expr + sizeof(EtExpr *) * (gsize)n_kids);
    *expr = (EtExpr){module, kind, type, .n_kids = n_kids, .kids = (EtExpr **)(expr + 1)};
    for (int i = 0; i < n_kids; i++)
        expr->kids[i] = kids[i];
    return expr;
}

EtExpr *et_literal(EtModule *module, const EtType *type, EtValue value)
{
    EtExpr *expr = et_expr_new(module, ET_EXPR_LITERAL, type, NULL, 0);
    expr->value = value;
    return expr;
}

EtExpr *et_number(EtModule *module, gint64 number)
{
    return et_literal(module, ET_CODE_INDEX, (EtValue){number});
}

EtExpr *et_string(EtModule *module, const char *text)
{
    return et_literal(module, ET_TYPE_STRING, (EtValue){.s = text});
}

EtExpr *et_hexadecimal(EtModule *module, guint32 bits)
{
    EtExpr *literal = et_literal(module, ET_CODE_UNSIGNED, (EtValue){bits});
    literal->notation = ET_AS_HEXADECIMAL;
    return literal;
}

EtExpr *et_truth(EtModule *module, bool truth)
{
    return et_literal(module, ET_TYPE_BOOL, (EtValue){truth});
}

static EtExpr *with_symbol(EtExprKind kind, EtSymbol *symbol, EtExpr *const *kids, int n_kids)
{
    EtExpr *expr = et_expr_new(symbol->module, kind, symbol->type, kids, n_kids);
    expr->symbol = symbol;
    return expr;
}

EtExpr *et_use(EtSymbol *symbol)
{
    EtExpr *expr = with_symbol(ET_EXPR_SYMBOL, symbol, NULL, 0);
    if (symbol->body)
        expr->type = ET_CODE_HANDLER;
    return expr;
}

EtExpr *et_element(EtSymbol *array, EtExpr *index)
{
    return with_symbol(ET_EXPR_ELEMENT, array, &index, 1);
}

EtExpr *et_call_with(EtSymbol *function, EtExpr *const *arguments, int n_arguments)
{
    return with_symbol(ET_EXPR_CALL, function, arguments, n_arguments);
}

EtExpr *et_call(EtSymbol *function, ...)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    va_list args;
    va_start(args, function);
    for (EtExpr *argument; (argument = va_arg(args, EtExpr *));)
        g_ptr_array_add(arguments, argument);
    va_end(args);
    return et_call_with(function, (EtExpr **)arguments->pdata, (int)arguments->len);
}

static bool is_number(const EtExpr *expr, gint64 number)
{
    return expr->kind == ET_EXPR_LITERAL && expr->type == ET_CODE_INDEX && expr->value.i == number;
}

EtExpr *et_operation(EtExprKind kind, EtOp op, const EtType *type, EtExpr *const *kids, int n_kids)
{
    EtExpr *expr = et_expr_new(kids[0]->module, kind, type, kids, n_kids);
    expr->op = op;
    return expr;
}

EtExpr *et_exact(EtExpr *left, EtOp op, EtExpr *right)
{
    return et_operation(ET_EXPR_EXACT, op, left->type, (EtExpr *[]){left, right}, 2);
}

EtExpr *et_in_form(EtModule *module, const char *form, const EtType *type, EtExpr *const *kids,
                   int n_kids)
{
    EtExpr *expr = et_expr_new(module, ET_EXPR_FORM, type, kids, n_kids);
    expr->value.s = form;
    return expr;
}

EtExpr *et_plain(EtExpr *left, EtOp op, EtExpr *right)
{
    if (!left || !right)
        return left ? left : right;
    if (((op == ET_OP_ADD || op == ET_OP_SUBTRACT) && is_number(right, 0)) ||
        (op == ET_OP_MULTIPLY && is_number(right, 1)))
        return left;
    if (op == ET_OP_ADD && is_number(left, 0))
        return right;
    const EtType *type = left->type->is_enumeration ? ET_CODE_INDEX : left->type;
    if (right->type == ET_TYPE_TIME || (type == ET_CODE_INDEX && right->type == ET_CODE_UNSIGNED))
        type = right->type;
    return et_operation(ET_EXPR_PLAIN, op, et_op_compares(op) ? ET_TYPE_BOOL : type,
                        (EtExpr *[]){left, right}, 2);
}

EtExpr *et_plus(EtExpr *left, int number)
{
    if (left->kind == ET_EXPR_LITERAL)
        return et_number(left->module, left->value.i + number);
    return et_plain(left, number < 0 ? ET_OP_SUBTRACT : ET_OP_ADD,
                    et_number(left->module, ABS(number)));
}

EtExpr *et_not(EtExpr *operand)
{
    return et_operation(ET_EXPR_PLAIN, ET_OP_NOT, ET_TYPE_BOOL, &operand, 1);
}

EtExpr *et_choice(EtExpr *test, EtExpr *yes, EtExpr *no)
{
    return et_expr_new(test->module, ET_EXPR_CHOICE,
                       yes->kind == ET_EXPR_LITERAL ? no->type : yes->type,
                       (EtExpr *[]){test, yes, no}, 3);
}

bool et_expr_equal(const EtExpr *a, const EtExpr *b)
{
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->op != b->op || a->symbol != b->symbol ||
        a->value.i != b->value.i || a->n_kids != b->n_kids)
        return false;
    for (int i = 0; i < a->n_kids; i++)
        if (!et_expr_equal(a->kids[i], b->kids[i]))
            return false;
    return true;
}

EtBlock *et_block_new(EtModule *module)
{
    EtBlock *block = et_module_alloc(module, sizeof *block);
    *block = (EtBlock){module, et_module_list(module)};
    return block;
}

bool et_block_is_empty(const EtBlock *block)
{
    for (guint i = 0; block && i < block->statements->len; i++)
        if (((EtStmt *)block->statements->pdata[i])->kind != ET_STMT_COMMENT)
            return false;
    return true;
}

EtStmt *et_block_last(const EtBlock *block)
{
    return block && block->statements->len > 0
               ? block->statements->pdata[block->statements->len - 1]
               : NULL;
}

bool et_block_returns(const EtBlock *block)
{
    const EtStmt *last = et_block_last(block);
    if (last && last->kind == ET_STMT_IF)
        return et_block_returns(last->body) && et_block_returns(last->otherwise);
    return last && last->kind == ET_STMT_RETURN;
}

void et_put_all(EtBlock *block, const EtBlock *more)
{
    if (more)
        g_ptr_array_extend(block->statements, more->statements, NULL, NULL);
}

static EtStmt *put(EtBlock *block, EtStmt content)
{
    EtStmt *statement = et_module_alloc(block->module, sizeof *statement);
    *statement = content;
    g_ptr_array_add(block->statements, statement);
    return statement;
}

void et_put_comment(EtBlock *block, const char *text, EtHandle subject)
{
    put(block, (EtStmt){ET_STMT_COMMENT, .text = text, .subject = subject});
}

void et_put_do(EtBlock *block, EtExpr *call)
{
    put(block, (EtStmt){ET_STMT_DO, .value = call});
}

void et_put_assign(EtBlock *block, EtExpr *target, EtExpr *value)
{
    if (!et_expr_equal(target, value))
        put(block, (EtStmt){ET_STMT_ASSIGN, target, value});
}

void et_put_update(EtBlock *block, EtExpr *target, EtOp op, EtExpr *amount)
{
    et_put_assign(block, target, et_plain(target, op, amount));
}

EtExpr *et_put_local(EtBlock *block, const EtType *type, const char *name, EtExpr *value)
{
    return put(block,
               (EtStmt){ET_STMT_DECLARE,
                        et_use(et_symbol_add(block->module, ET_ROLE_LOCAL, type, name)), value})
        ->target;
}

void et_put_return(EtBlock *block, EtExpr *value)
{
    if (!et_block_returns(block))
        put(block, (EtStmt){ET_STMT_RETURN, .value = value});
}

EtBlock *et_put_if(EtBlock *block, EtExpr *test)
{
    return test ? put(block,
                      (EtStmt){ET_STMT_IF, .value = test, .body = et_block_new(block->module)})
                      ->body
                : block;
}

EtBlock *et_put_otherwise(EtBlock *block)
{
    return et_block_last(block)->otherwise = et_block_new(block->module);
}

EtBlock *et_put_while(EtBlock *block, EtExpr *test)
{
    return put(block, (EtStmt){ET_STMT_WHILE, .value = test, .body = et_block_new(block->module)})
        ->body;
}

EtBlock *et_put_for(EtBlock *block, const char *name, EtExpr *from, EtExpr *limit, EtExpr **counter)
{
    if (from->kind == ET_EXPR_LITERAL && is_number(limit, from->value.i + 1)) {
        *counter = from;
        return block;
    }
    *counter = et_use(et_symbol_add(block->module, ET_ROLE_LOCAL, ET_CODE_INDEX, name));
    return put(block,
               (EtStmt){ET_STMT_FOR, *counter, from, limit, .body = et_block_new(block->module)})
        ->body;
}

EtStmt *et_switch_new(EtExpr *value)
{
    EtStmt *choice = et_module_alloc(value->module, sizeof *choice);
    *choice = (EtStmt){ET_STMT_SWITCH, .value = value, .cases = et_module_list(value->module)};
    return choice;
}

static bool same_simple_blocks(const EtBlock *a, const EtBlock *b)
{
    if (a->statements->len != b->statements->len)
        return false;
    for (guint i = 0; i < a->statements->len; i++) {
        const EtStmt *first = a->statements->pdata[i];
        const EtStmt *second = b->statements->pdata[i];
        if (first->kind != second->kind || first->kind == ET_STMT_COMMENT ||
            first->kind > ET_STMT_RETURN || !et_expr_equal(first->target, second->target) ||
            !et_expr_equal(first->value, second->value))
            return false;
    }
    return true;
}

void et_switch_add(EtStmt *choice, GPtrArray *labels, EtBlock *body, EtHandle subject)
{
    if (et_block_is_empty(body))
        return;
    const EtStmt *inner = body->statements->pdata[0];
    if (body->statements->len == 1 && inner->kind == ET_STMT_SWITCH && !inner->otherwise &&
        et_expr_equal(inner->value, choice->value)) {
        g_ptr_array_extend(choice->cases, inner->cases, NULL, NULL);
        return;
    }
    EtCase *previous = choice->cases->len > 0 ? choice->cases->pdata[choice->cases->len - 1] : NULL;
    if (previous && same_simple_blocks(previous->body, body)) {
        g_ptr_array_extend(previous->labels, labels, NULL, NULL);
        return;
    }
    EtCase *branch = et_module_alloc(body->module, sizeof *branch);
    *branch = (EtCase){labels, body, subject};
    g_ptr_array_add(choice->cases, branch);
}

EtBlock *et_switch_case(EtStmt *choice, EtExpr *label)
{
    EtCase *branch = et_module_alloc(label->module, sizeof *branch);
    *branch = (EtCase){et_module_list(label->module), et_block_new(label->module), ET_NONE};
    g_ptr_array_add(branch->labels, label);
    g_ptr_array_add(choice->cases, branch);
    return branch->body;
}

void et_put_switch(EtBlock *block, EtStmt *choice)
{
    if (choice->cases->len > 0)
        g_ptr_array_add(block->statements, choice);
    else
        et_put_all(block, choice->otherwise);
}
