#include "lang/check.h"

#include "lang/arithmetic.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EtScope *scope;
    EtDiagnostics *problems;
} Checker;

static bool check_value(Checker *checker, EtNode **slot);

static bool has_named_constant(const EtNode *node)
{
    for (int i = 0; i < node->n_kids; i++)
        if (has_named_constant(node->kids[i]))
            return true;
    return node->kind == ET_NODE_LITERAL && node->index >= 0;
}

/* Named constants stay, for the reader of generated code, unless they need converting: that could
 * bring floating point into a machine that has none. */
static void fold(EtNode **slot)
{
    EtNode *node = *slot;
    EtValue value;
    if (!et_node_constant(node, &value) || !et_value_is_finite(node->type, value))
        return;
    /* Compilers take `TEN ^ 2` for a mistaken power, and warn. */
    bool stays = node->op < ET_OP_INT && node->op != ET_OP_BIT_XOR && node->type != ET_TYPE_BOOL;
    if (stays && has_named_constant(node))
        return;
    *slot = et_node_new(ET_NODE_LITERAL, node->start, node->end);
    (*slot)->type = node->type;
    (*slot)->value = value;
    et_node_free(node);
}

static void convert(EtNode **slot, const EtType *type)
{
    if ((*slot)->type == type)
        return;
    EtNode *conversion = et_node_new(ET_NODE_OPERATION, (*slot)->start, (*slot)->end);
    conversion->op = type == ET_TYPE_FLOAT ? ET_OP_TO_FLOAT : ET_OP_TO_TIME;
    conversion->type = type;
    et_node_add(conversion, *slot);
    *slot = conversion;
    fold(slot);
}

static bool report_mismatch(Checker *checker, const EtNode *node, const char *wanted,
                            const char *advice)
{
    /* Translators: two of "a bool", "an int"…, then perhaps advice that starts with "; ". */
    return et_fail_span(checker->problems, node->start, node->end,
                        _("%s is needed here, but this is %s%s"), wanted, _(node->type->in_words),
                        advice);
}

static bool coerce(Checker *checker, EtNode **slot, const EtType *wanted)
{
    const EtType *type = (*slot)->type;
    if (et_type_converts(type, wanted)) {
        convert(slot, wanted->read_as);
        return true;
    }
    const char *advice = "";
    if (type->is_number && wanted->is_whole)
        advice = _("; int(…) drops the fraction");
    else if (type->is_number && wanted->is_flag)
        advice = _("; compare it, as in “… != 0”");
    return report_mismatch(checker, *slot, _(wanted->in_words), advice);
}

static bool check_as(Checker *checker, EtNode **slot, const EtType *wanted)
{
    return check_value(checker, slot) && coerce(checker, slot, wanted);
}

static bool coerce_operands(Checker *checker, EtNode *node, const EtType *type)
{
    for (int i = 0; i < node->n_kids; i++)
        if (!coerce(checker, &node->kids[i], type))
            return false;
    node->type = type;
    return true;
}

/* Ints stay ints and times stay times where that is exact. Any other mix is done in floats. */
static bool type_arithmetic(Checker *checker, EtNode *node)
{
    const EtType *common = node->kids[0]->type;
    for (int i = 0; i < node->n_kids; i++) {
        if (!node->kids[i]->type->is_number)
            return report_mismatch(checker, node->kids[i], _("a number"), "");
        if (node->kids[i]->type != common)
            common = ET_TYPE_FLOAT;
    }
    bool scales = et_op_scales(node->op);
    if (node->op == ET_OP_MULTIPLY && node->kids[0]->type == ET_TYPE_INT &&
        node->kids[1]->type == ET_TYPE_TIME) {
        EtNode *factor = node->kids[0];
        node->kids[0] = node->kids[1];
        node->kids[1] = factor;
    }
    if (scales && node->kids[0]->type == ET_TYPE_TIME && node->kids[1]->type == ET_TYPE_INT) {
        node->type = ET_TYPE_TIME;
        return true;
    }
    if (node->op == ET_OP_LERP || (common == ET_TYPE_TIME && (scales || node->op == ET_OP_INT)))
        common = ET_TYPE_FLOAT;
    coerce_operands(checker, node, common);
    if (et_ops[node->op].gives)
        node->type = et_ops[node->op].gives;
    return true;
}

static bool type_operation(Checker *checker, EtNode *node)
{
    const EtType *takes = et_ops[node->op].takes;
    if ((node->op == ET_OP_EQUAL || node->op == ET_OP_NOT_EQUAL) && node->kids[0]->type->is_flag)
        takes = ET_TYPE_BOOL;
    return takes && !takes->is_float ? coerce_operands(checker, node, takes)
                                     : type_arithmetic(checker, node);
}

static bool check_count(Checker *checker, const EtNode *node, const char *name, int wanted)
{
    if (node->n_kids != wanted)
        et_report_span(checker->problems, node->start, node->end,
                       g_dngettext(GETTEXT_PACKAGE, "“%s” takes %d value, but is given %d",
                                   "“%s” takes %d values, but is given %d", (gulong)wanted),
                       name, wanted, node->n_kids);
    return node->n_kids == wanted;
}

static bool check_operation(Checker *checker, EtNode **slot)
{
    EtNode *node = *slot;
    bool sound = check_count(checker, node, et_ops[node->op].spelling, et_ops[node->op].n_operands);
    for (int i = 0; i < node->n_kids; i++)
        sound &= check_value(checker, &node->kids[i]);
    if (!sound || !type_operation(checker, node))
        return false;
    if (node->op == ET_OP_INT && node->kids[0]->type == ET_TYPE_INT) {
        *slot = g_steal_pointer(&node->kids[0]);
        et_node_free(node);
    } else {
        fold(slot);
    }
    return true;
}

static bool resolve(Checker *checker, EtNode *node, EtUse use, GPtrArray *signature)
{
    if (checker->scope)
        return checker->scope->resolve(checker->scope, node, use, signature, checker->problems);
    return et_fail_span(checker->problems, node->start, node->end,
                        _("a plain value is needed here, not “%s”"), node->name);
}

static bool check_value(Checker *checker, EtNode **slot)
{
    if ((*slot)->kind == ET_NODE_OPERATION)
        return check_operation(checker, slot);
    if ((*slot)->kind != ET_NODE_LITERAL && !resolve(checker, *slot, ET_USE_READ, NULL))
        return false;
    (*slot)->type = (*slot)->type->read_as;
    return true;
}

static bool check_call(Checker *checker, EtNode *node)
{
    g_autoptr(GPtrArray) signature = g_ptr_array_new();
    if (!resolve(checker, node, ET_USE_STATEMENT, signature) ||
        !check_count(checker, node, node->name, (int)signature->len))
        return false;
    bool sound = true;
    for (int i = 0; i < node->n_kids; i++)
        sound &= check_as(checker, &node->kids[i], signature->pdata[i]);
    return sound;
}

static bool check_statement(Checker *checker, EtNode *node)
{
    if (node->kind == ET_NODE_CALL || node->kind == ET_NODE_RAISE)
        return check_call(checker, node);
    if (node->kind == ET_NODE_ASSIGN)
        return resolve(checker, node->kids[0], ET_USE_WRITE, NULL) &&
               check_as(checker, &node->kids[1], node->kids[0]->type);
    bool is_if = node->kind == ET_NODE_IF;
    bool sound = !is_if || check_as(checker, &node->kids[0], ET_TYPE_BOOL);
    for (int i = is_if; i < node->n_kids; i++)
        sound &= check_statement(checker, node->kids[i]);
    return sound;
}

bool et_check_tree(EtNode **node, const EtType *wanted, EtScope *scope, EtDiagnostics *problems)
{
    Checker checker = {scope, problems};
    return wanted ? check_as(&checker, node, wanted) : check_statement(&checker, *node);
}
