#include "codegen/curly/writer.h"

#include "base/text.h"

#include <string.h>

static const char *string_literal(EtCWriter *w, const char *text)
{
    bool csharp = w->dialect == ET_DIALECT_CSHARP;
    g_autoptr(GString) out = g_string_new("\"");
    for (const char *p = text; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (c == '"' || c == '\\' || (c == '?' && !csharp && p > text && p[-1] == '?'))
            g_string_append_printf(out, "\\%c", *p);
        else if (c == '\n')
            g_string_append(out, "\\n");
        else if (csharp && c != ' ' && !(g_unichar_isprint(c) && !g_unichar_isspace(c)))
            g_string_append_printf(out, c > 0xFFFF ? "\\U%08X" : "\\u%04X", c);
        else if (g_unichar_isprint(c))
            g_string_append_unichar(out, c);
        else
            for (const char *byte = p; byte < g_utf8_next_char(p); byte++)
                g_string_append_printf(out, "\\%03o", (guchar)*byte);
    }
    return et_c_text(w, "%s\"", out->str);
}

static const struct {
    EtCodeType type;
    gint64 number;
    const char *in_c, *in_csharp;
} limits[] = {
    {ET_CODE_UNSIGNED, G_MAXUINT32, "UINT32_MAX", "uint.MaxValue"},
    {ET_CODE_INT, G_MININT32, "INT32_MIN", "int.MinValue"},
    {ET_CODE_TIME, G_MAXINT64, "INT64_MAX", "long.MaxValue"},
    {ET_CODE_TIME, G_MININT64, "INT64_MIN", "long.MinValue"},
};

static const char *literal(EtCWriter *w, const EtExpr *expr)
{
    gint64 number = expr->value.i;
    if (expr->type == ET_CODE_STRING)
        return string_literal(w, expr->value.s);
    if (expr->type == ET_CODE_HANDLER && w->dialect == ET_DIALECT_CPP)
        return "nullptr";
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++)
        if (expr->type == limits[i].type && number == limits[i].number)
            return w->dialect == ET_DIALECT_CSHARP ? limits[i].in_csharp : limits[i].in_c;
    if (expr->type == ET_CODE_UNSIGNED)
        return et_c_text(w, "%uu", (guint)number);
    g_autoptr(GString) text = g_string_new(NULL);
    if (expr->type == ET_CODE_BOOL || expr->type == ET_CODE_FLOAT)
        et_append_value(text, expr->type == ET_CODE_BOOL ? ET_TYPE_BOOL : ET_TYPE_FLOAT,
                        expr->value);
    else
        g_string_append_printf(text, "%" G_GINT64_FORMAT, number);
    if (expr->is_duration) {
        g_string_append(text, " /* ");
        et_append_duration(text, number);
        g_string_append(text, " */");
    }
    return et_c_text(w, "%s", text->str);
}

static const char *reference(EtCWriter *w, const EtSymbol *symbol)
{
    static const char *const ways[][ET_N_ROLES] = {
        [ET_DIALECT_C] = {[ET_ROLE_VARIABLE] = "m->vars.", [ET_ROLE_FIELD] = "m->"},
        [ET_DIALECT_CPP] = {[ET_ROLE_VARIABLE] = "vars."},
        [ET_DIALECT_CSHARP] = {[ET_ROLE_VARIABLE] = "Vars.",
                               [ET_ROLE_USER_CONSTANT] = "Constants.",
                               [ET_ROLE_ACTION] = "_host.",
                               [ET_ROLE_CONDITION] = "_host.",
                               [ET_ROLE_HOOK] = "_host."},
    };
    if (w->dialect != ET_DIALECT_C &&
        (symbol->role == ET_ROLE_MEMBER || symbol->role == ET_ROLE_MARKER))
        return et_c_text(w, "%s%s%s", et_c_type(w, symbol->type),
                         w->dialect == ET_DIALECT_CPP ? "::" : ".", symbol->spelling);
    const char *way = ways[w->dialect][symbol->role];
    return way ? et_c_text(w, "%s%s", way, symbol->spelling) : symbol->spelling;
}

static bool is_enumeration(EtCodeType type)
{
    return type >= ET_CODE_STATE && type <= ET_CODE_CHANGE;
}

/* A symbol's type may have been narrowed to an enumeration since the tree was made. */
static EtCodeType type_of(const EtExpr *expr)
{
    if (expr->kind == ET_EXPR_CHOICE && et_c_same_enumeration(expr->kids[1], expr->kids[2]))
        return type_of(expr->kids[1]);
    if (expr->symbol && expr->type != ET_CODE_HANDLER)
        return expr->symbol->type;
    return is_enumeration(expr->type) ? ET_CODE_INDEX : expr->type;
}

bool et_c_same_enumeration(const EtExpr *a, const EtExpr *b)
{
    return is_enumeration(type_of(a)) && type_of(a) == type_of(b);
}

static bool is_operator(const EtExpr *expr)
{
    return expr->kind == ET_EXPR_PLAIN ||
           (expr->kind == ET_EXPR_EXACT && !et_c_needs_helper(expr) && expr->op != ET_OP_TO_FLOAT);
}

static const char *bracketed_if(EtCWriter *w, const EtExpr *expr, bool needed)
{
    const char *text = et_c_expr(w, expr);
    return needed || expr->kind == ET_EXPR_CHOICE ? et_c_text(w, "(%s)", text) : text;
}

const char *et_c_cast(EtCWriter *w, const char *type, const char *simple)
{
    return et_c_text(w, w->dialect == ET_DIALECT_CPP ? "static_cast<%s>(%s)" : "(%s)%s", type,
                     simple);
}

static const char *cast(EtCWriter *w, const char *type, const EtExpr *expr)
{
    return et_c_cast(w, type,
                     w->dialect == ET_DIALECT_CPP ? et_c_expr(w, expr)
                                                  : bracketed_if(w, expr, is_operator(expr)));
}

static bool is_no_number(const EtCWriter *w, const EtExpr *expr)
{
    return w->dialect != ET_DIALECT_C && is_enumeration(type_of(expr));
}

const char *et_c_number(EtCWriter *w, const EtExpr *expr)
{
    return is_no_number(w, expr) ? cast(w, "int", expr) : et_c_expr(w, expr);
}

static const char *operand(EtCWriter *w, const EtExpr *parent, int position)
{
    const EtExpr *kid = parent->kids[position];
    bool is_choice = parent->kind == ET_EXPR_CHOICE;
    bool alike = (is_choice || et_op_compares(parent->op)) &&
                 et_c_same_enumeration(parent->kids[is_choice], parent->kids[is_choice + 1]);
    if (is_no_number(w, kid) && !alike)
        return et_c_number(w, kid);
    return bracketed_if(w, kid,
                        !is_choice && is_operator(kid) &&
                            et_needs_brackets(parent->op, kid->op, position > 0));
}

static const char *call(EtCWriter *w, const char *name, bool with_machine, const EtExpr *expr)
{
    g_autoptr(GString) text = g_string_new(with_machine && w->dialect == ET_DIALECT_C ? "m" : "");
    for (int i = expr->kind == ET_EXPR_INVOKE; i < expr->n_kids; i++) {
        const EtSymbol *parameter =
            expr->kind == ET_EXPR_CALL ? expr->symbol->parameters->pdata[i] : NULL;
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "",
                               parameter
                                   ? et_c_converted(w, expr->kids[i], et_c_type(w, parameter->type))
                                   : et_c_expr(w, expr->kids[i]));
    }
    return et_c_text(w, "%s(%s)", name, text->str);
}

static bool is_foregone(const EtExpr *expr)
{
    bool foregone = !expr->symbol || expr->symbol->role == ET_ROLE_USER_CONSTANT;
    for (int i = 0; foregone && i < expr->n_kids; i++)
        foregone = is_foregone(expr->kids[i]);
    return foregone;
}

/* Mono warns of `false && x` in a way that no pragma stops. Tests change nothing, so `&` serves. */
static const char *sign_of(const EtCWriter *w, const EtExpr *expr)
{
    bool eager = w->dialect == ET_DIALECT_CSHARP &&
                 (expr->op == ET_OP_AND || expr->op == ET_OP_OR) && is_foregone(expr->kids[0]);
    return et_ops[expr->op].spelling + eager;
}

static const char *operation(EtCWriter *w, const EtExpr *expr)
{
    w->multiplies_floats |= expr->kids[0]->type == ET_CODE_FLOAT &&
                            (expr->op == ET_OP_MULTIPLY || expr->op == ET_OP_DIVIDE ||
                             expr->op == ET_OP_LERP || expr->op == ET_OP_TO_TIME);
    if (et_c_needs_helper(expr))
        return call(w, et_c_use_helper(w, expr), false, expr);
    if (expr->op == ET_OP_TO_FLOAT)
        return cast(w, "double", expr->kids[0]);
    if (expr->n_kids == 1)
        return et_c_text(w, "%s%s", et_ops[expr->op].spelling, operand(w, expr, 0));
    return et_c_text(w, "%s %s %s", operand(w, expr, 0), sign_of(w, expr), operand(w, expr, 1));
}

const char *et_c_expr(EtCWriter *w, const EtExpr *expr)
{
    bool cpp = w->dialect == ET_DIALECT_CPP;
    switch (expr->kind) {
    case ET_EXPR_LITERAL:
        return literal(w, expr);
    case ET_EXPR_SYMBOL:
        return cpp && expr->symbol->body ? et_c_text(w, "&%s::%s", w->type, expr->symbol->spelling)
                                         : reference(w, expr->symbol);
    case ET_EXPR_ELEMENT:
        return et_c_text(w, "%s[%s]", reference(w, expr->symbol), et_c_number(w, expr->kids[0]));
    case ET_EXPR_CALL:
        return call(w, reference(w, expr->symbol), !expr->symbol->pure, expr);
    case ET_EXPR_INVOKE:
        return call(w, et_c_text(w, cpp ? "(this->*%s)" : "%s", et_c_expr(w, expr->kids[0])), true,
                    expr);
    case ET_EXPR_CHOICE:
        return et_c_text(w, "%s ? %s : %s", operand(w, expr, 0), operand(w, expr, 1),
                         operand(w, expr, 2));
    case ET_EXPR_DRAW:
        return et_c_text(w, "%s(%s%s)", et_c_use_helper(w, expr),
                         w->dialect == ET_DIALECT_CSHARP ? "ref " : "&",
                         reference(w, expr->symbol));
    default:
        return operation(w, expr);
    }
}

static bool is_constant(const EtExpr *expr)
{
    if (expr->kind == ET_EXPR_PLAIN && expr->n_kids == 2)
        return is_constant(expr->kids[0]) && is_constant(expr->kids[1]);
    return expr->kind == ET_EXPR_LITERAL ||
           (expr->kind == ET_EXPR_SYMBOL &&
            (expr->symbol->role == ET_ROLE_MARKER || expr->symbol->role == ET_ROLE_MEMBER ||
             expr->symbol->role == ET_ROLE_CONSTANT ||
             expr->symbol->role == ET_ROLE_USER_CONSTANT));
}

static bool converts_by_itself(EtCWriter *w, const EtExpr *expr, const char *type)
{
    if (w->dialect != ET_DIALECT_C && (is_no_number(w, expr) || g_ascii_isupper(*type)))
        return false;
    if (g_str_equal(type, et_c_type(w, ET_CODE_TIME)) ||
        (g_str_equal(type, "int") && expr->type == ET_CODE_INDEX))
        return true;
    return w->dialect == ET_DIALECT_CSHARP ? expr->kind == ET_EXPR_LITERAL : is_constant(expr);
}

const char *et_c_converted(EtCWriter *w, const EtExpr *expr, const char *type)
{
    bool is_stored =
        expr->kind == ET_EXPR_ELEMENT || (expr->kind == ET_EXPR_SYMBOL && !expr->symbol->body);
    const char *own = is_stored
                          ? et_c_storage(w, expr->symbol)
                          : et_c_type(w, w->dialect == ET_DIALECT_C ? expr->type : type_of(expr));
    return g_str_equal(type, own) || converts_by_itself(w, expr, type) ? et_c_expr(w, expr)
                                                                       : cast(w, type, expr);
}
