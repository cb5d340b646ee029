#include "codegen/print/writer.h"

#include <string.h>

static const char *string_literal(EtWriter *w, const char *text)
{
    int digits = w->syntax->escape_digits;
    g_autoptr(GString) out = g_string_new("\"");
    for (const char *p = text; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        bool starts_trigraph = digits == 0 && c == '?' && p > text && p[-1] == '?';
        if (c == '"' || c == '\\' || starts_trigraph)
            g_string_append_printf(out, "\\%c", *p);
        else if (c == '\n')
            g_string_append(out, "\\n");
        else if (c == ' ' || (g_unichar_isprint(c) && !g_unichar_isspace(c)))
            g_string_append_unichar(out, c);
        else if (digits > 0)
            g_string_append_printf(out, "\\%c%0*X", c > 0xFFFF ? 'U' : 'u', c > 0xFFFF ? digits : 4,
                                   c);
        else
            for (const char *byte = p; byte < g_utf8_next_char(p); byte++)
                g_string_append_printf(out, "\\%03o", (guchar)*byte);
    }
    return et_text(w, "%s\"", out->str);
}

static const char *literal(EtWriter *w, const EtExpr *expr)
{
    if (expr->type->is_flag)
        return expr->value.i ? "true" : "false";
    return expr->type->is_text ? string_literal(w, expr->value.s) : w->syntax->number(w, expr);
}

static const char *reference(EtWriter *w, const EtSymbol *symbol)
{
    if (symbol->role == ET_ROLE_LOCAL)
        return symbol->spelling;
    if (symbol->role == ET_ROLE_MEMBER || symbol->role == ET_ROLE_MARKER)
        return et_form(w, w->syntax->member, et_own_type_name(w, symbol->type), symbol->spelling);
    const char *holder = w->view.shared;
    if (et_symbol_needs_machine(symbol))
        holder = symbol->body && w->view.self ? NULL : w->view.instance;
    return et_text(w, "%s%s%s", et_form(w, holder), et_form(w, w->syntax->names[symbol->role].way),
                   symbol->spelling);
}

/* A pass may have changed the type of a symbol since an expression was made of it. */
const EtType *et_expr_type(const EtExpr *expr)
{
    if (expr->kind == ET_EXPR_CHOICE && expr->type->is_enumeration &&
        et_expr_type(expr->kids[1]) != et_expr_type(expr->kids[2]))
        return ET_CODE_INDEX;
    bool is_datum = expr->kind == ET_EXPR_SYMBOL
                        ? !expr->symbol->body
                        : expr->kind == ET_EXPR_ELEMENT && expr->symbol->length > 0;
    return is_datum ? expr->symbol->type : expr->type;
}

bool et_spelled_alike(const EtWriter *w, const EtType *a, const EtType *b)
{
    return g_strcmp0(a->spellings[w->syntax->language], b->spellings[w->syntax->language]) == 0;
}

static bool is_operator(const EtExpr *expr)
{
    return expr->kind == ET_EXPR_PLAIN && expr->op != ET_OP_TO_FLOAT;
}

/* Whether any operator would take it apart. A form tells by a space outside its brackets. */
static bool is_loose(const EtExpr *expr)
{
    int depth = 0;
    for (const char *p = expr->value.s; expr->kind == ET_EXPR_FORM && *p; p++) {
        depth += (*p == '(' || *p == '[') - (*p == ')' || *p == ']');
        if (*p == ' ' && depth == 0)
            return true;
    }
    return expr->kind == ET_EXPR_CHOICE;
}

static const char *bracketed_if(EtWriter *w, const EtExpr *expr, bool needed)
{
    return needed ? et_text(w, "(%s)", et_expr(w, expr)) : et_expr(w, expr);
}

static const char *cast(EtWriter *w, const EtExpr *expr, const EtType *type)
{
    const EtSyntax *syntax = w->syntax;
    return et_form(
        w, expr->type == ET_CODE_BITS && syntax->cast_bits ? syntax->cast_bits : syntax->cast,
        et_type_name(w, type),
        bracketed_if(w, expr, !syntax->casts_in_brackets && (is_operator(expr) || is_loose(expr))));
}

static bool is_constant(const EtExpr *expr)
{
    if (expr->kind == ET_EXPR_PLAIN && expr->n_kids == 2)
        return is_constant(expr->kids[0]) && is_constant(expr->kids[1]);
    return expr->kind == ET_EXPR_LITERAL ||
           (expr->kind == ET_EXPR_SYMBOL && expr->symbol->role != ET_ROLE_LOCAL &&
            !et_symbol_needs_machine(expr->symbol));
}

/* Also under the strictest warnings. */
static bool converts_by_itself(EtWriter *w, const EtExpr *expr, const EtType *type)
{
    const EtType *own = et_expr_type(expr);
    if (et_spelled_alike(w, own, type) || !(own->is_number || own->is_enumeration))
        return true;
    if (own == ET_CODE_BITS ||
        (w->syntax->has_strict_enumerations && (own->is_enumeration || type->is_enumeration)))
        return false;
    if (w->syntax->converts_constants ? is_constant(expr) : expr->kind == ET_EXPR_LITERAL)
        return true;
    return !type->is_enumeration && (et_spelled_alike(w, type, ET_TYPE_TIME) ||
                                     (own->least >= type->least && own->most <= type->most));
}

const char *et_expr_as(EtWriter *w, const EtExpr *expr, const EtType *type)
{
    return converts_by_itself(w, expr, type) ? et_expr(w, expr) : cast(w, expr, type);
}

static bool is_no_number(const EtWriter *w, const EtExpr *expr)
{
    return w->syntax->has_strict_enumerations && et_expr_type(expr)->is_enumeration;
}

const char *et_expr_as_number(EtWriter *w, const EtExpr *expr)
{
    return is_no_number(w, expr) ? cast(w, expr, ET_CODE_INDEX) : et_expr(w, expr);
}

static bool is_bitwise(EtOp op)
{
    return (op >= ET_OP_BIT_OR && op <= ET_OP_BIT_AND) || op == ET_OP_SHIFT_LEFT ||
           op == ET_OP_SHIFT_RIGHT;
}

/* Whether an operand must, or for the reader's sake should, be put in brackets. */
static bool needs_brackets(EtOp outer, EtOp inner, bool on_right)
{
    if (inner == ET_OP_NOT)
        return outer != ET_OP_AND && outer != ET_OP_OR;
    if (et_ops[inner].n_operands == 1)
        return et_ops[outer].n_operands == 1;
    if (et_ops[outer].n_operands == 1 || (et_op_compares(outer) && et_op_compares(inner)))
        return true;
    if (outer != inner && (is_bitwise(outer) || is_bitwise(inner) || inner == ET_OP_AND))
        return true;
    if (outer == inner && (outer == ET_OP_AND || outer == ET_OP_OR))
        return false;
    return et_ops[inner].precedence < et_ops[outer].precedence + on_right;
}

static const char *operand(EtWriter *w, const EtExpr *parent, int position)
{
    const EtExpr *kid = parent->kids[position];
    bool is_choice = parent->kind == ET_EXPR_CHOICE;
    bool alike = is_choice ? et_expr_type(parent)->is_enumeration
                           : et_op_compares(parent->op) &&
                                 et_expr_type(parent->kids[0]) == et_expr_type(parent->kids[1]);
    if (is_no_number(w, kid) && !alike)
        return et_expr_as_number(w, kid);
    return bracketed_if(w, kid,
                        is_loose(kid) || (!is_choice && is_operator(kid) &&
                                          needs_brackets(parent->op, kid->op, position > 0)));
}

static const char *sign_of(const EtWriter *w, EtOp op)
{
    return w->syntax->grammar->signs[op] ? w->syntax->grammar->signs[op] : et_ops[op].spelling;
}

static const char *operation(EtWriter *w, const EtExpr *expr)
{
    if (!is_operator(expr))
        return cast(w, expr->kids[0], expr->type);
    if (expr->n_kids == 1)
        return et_text(w, "%s%s", sign_of(w, expr->op), operand(w, expr, 0));
    return et_text(w, "%s %s %s", operand(w, expr, 0), sign_of(w, expr->op), operand(w, expr, 1));
}

const char *et_expr_in_lines(EtWriter *w, const EtExpr *expr)
{
    const char *sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = is_operator(expr->kids[i]) && expr->kids[i]->op == expr->op
                       ? et_expr_in_lines(w, expr->kids[i])
                       : operand(w, expr, i);
    return et_text(w, "%s\n%s %s", sides[0], sign_of(w, expr->op), sides[1]);
}

static const char *call(EtWriter *w, const EtExpr *expr)
{
    const EtSymbol *function = expr->symbol;
    if (function->is_property && w->syntax->has_properties)
        return reference(w, function);
    int first = function->role == ET_ROLE_METHOD;
    g_autoptr(GString) arguments = g_string_new(function->pure ? NULL : w->view.self);
    for (int i = first; i < expr->n_kids; i++)
        g_string_append_printf(
            arguments, "%s%s", arguments->len > 0 ? ", " : "",
            et_expr_as(w, expr->kids[i],
                       ((EtSymbol *)function->parameters->pdata[i - first])->type));
    if (function->role != ET_ROLE_METHOD)
        return et_text(w, "%s(%s)", reference(w, function), arguments->str);
    bool is_own = w->view.object && expr->kids[0]->symbol == w->view.object;
    return et_text(
        w, "%s%s(%s)",
        is_own ? "" : et_form(w, w->syntax->object, et_expr_as(w, expr->kids[0], ET_CODE_STATE)),
        function->spelling, arguments->str);
}

static const char *filled_in(EtWriter *w, const char *form, const EtExpr *expr)
{
    g_autofree const char **parts = g_new0(const char *, (gsize)expr->n_kids + 2);
    parts[0] = form;
    for (int i = 0; i < expr->n_kids; i++)
        parts[i + 1] =
            expr->kind == ET_EXPR_CHOICE ? operand(w, expr, i) : et_expr(w, expr->kids[i]);
    return et_fill_form(w, parts);
}

const char *et_expr(EtWriter *w, const EtExpr *expr)
{
    switch (expr->kind) {
    case ET_EXPR_LITERAL:
        return literal(w, expr);
    case ET_EXPR_SYMBOL:
        return expr->symbol->body ? et_form(w, w->syntax->handler, expr->symbol->spelling)
                                  : reference(w, expr->symbol);
    case ET_EXPR_ELEMENT:
        return et_text(w, "%s[%s]", reference(w, expr->symbol),
                       et_expr_as_number(w, expr->kids[0]));
    case ET_EXPR_CALL:
        return call(w, expr);
    case ET_EXPR_INVOKE:
        return filled_in(w, w->syntax->invoke, expr);
    case ET_EXPR_CHOICE:
        return filled_in(w, w->syntax->grammar->choice, expr);
    case ET_EXPR_FORM:
        return filled_in(w, expr->value.s, expr);
    default:
        return operation(w, expr);
    }
}
