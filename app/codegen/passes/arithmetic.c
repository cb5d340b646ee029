#include "codegen/passes/passes.h"

static bool divides_by_positive(const EtExpr *expr)
{
    const EtExpr *divisor = expr->kids[1];
    return divisor->kind == ET_EXPR_LITERAL &&
           (divisor->type->is_float ? divisor->value.f > 0 : divisor->value.i > 0);
}

/* NULL if the operator is right as it is. */
static const EtArithmetic *find_operation(const EtSyntax *syntax, const EtExpr *expr,
                                          const EtType *type)
{
    for (gsize list = 0; list < G_N_ELEMENTS(syntax->operations); list++)
        for (const EtArithmetic *row = syntax->operations[list]; row && row->text; row++)
            for (gsize i = 0; row->op == expr->op && i < G_N_ELEMENTS(row->types); i++)
                if (row->types[i] == type)
                    return row->guards_divisor && divides_by_positive(expr) ? NULL : row;
    return NULL;
}

static EtSymbol *helper_for(EtModule *module, const EtArithmetic *row, const EtExpr *expr,
                            const EtType *type)
{
    g_autofree char *name = g_strdup_printf("%s_%s", type->name, row->helper);
    EtSymbol *helper = et_symbol_find(module, ET_ROLE_HELPER, name);
    if (helper)
        return helper;
    helper = et_symbol_add(module, ET_ROLE_HELPER, expr->type, name);
    helper->text = row->text;
    static const char *const names[2][3] = {{"a", "b", "t"}, {"a", "low", "high"}};
    for (int i = 0; i < MIN(expr->n_kids, 3); i++)
        et_parameter(helper, type, names[expr->op == ET_OP_CLAMP][i]);
    return helper;
}

static void replace(EtExpr *expr, gpointer data)
{
    EtProgram *program = data;
    if (expr->kind != ET_EXPR_EXACT)
        return;
    const EtType *type = expr->kids[0]->type;
    type = type->read_as ? type->read_as : type;
    program->multiplies_floats |=
        type->is_float && (expr->op == ET_OP_MULTIPLY || expr->op == ET_OP_DIVIDE ||
                           expr->op == ET_OP_LERP || expr->op == ET_OP_TO_TIME);
    const EtArithmetic *row = find_operation(program->syntax, expr, type);
    expr->kind = ET_EXPR_PLAIN;
    if (!row)
        return;
    if (row->mends_result) {
        expr->kids[0] = et_operation(ET_EXPR_PLAIN, expr->op, expr->type, expr->kids, expr->n_kids);
        expr->n_kids = 1;
    }
    *expr =
        row->helper
            ? *et_call_with(helper_for(program->module, row, expr, type), expr->kids, expr->n_kids)
            : *et_in_form(program->module, row->text, expr->type, expr->kids, expr->n_kids);
}

void et_pass_arithmetic(EtProgram *program)
{
    et_module_walk(program->module, replace, program);
}
