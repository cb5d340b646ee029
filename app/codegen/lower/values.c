/* The user's guards and code. */

#include "codegen/lower/lowering.h"

#include "lang/arithmetic.h"

bool et_lower_mentions(const EtPlan *plan, EtNodeKind kind, bool guards)
{
    for (int s = 0; s < plan->n_states; s++)
        for (int moment = 0; moment < ET_N_MOMENTS; moment++)
            if (et_node_contains(plan->states[s].code[moment], kind))
                return true;
    for (int t = 0; t < plan->n_transitions; t++) {
        const EtPlanTransition *transition = &plan->transitions[t];
        if (et_node_contains(transition->code, kind) || et_node_contains(transition->delay, kind) ||
            (guards && et_node_contains(transition->guard, kind)))
            return true;
    }
    return false;
}

EtExpr *et_lower_literal(EtLowering *l, const EtType *type, EtValue value)
{
    EtExpr *literal = et_literal(l->module, type, value);
    literal->notation = type->is_time && value.i != 0 ? ET_AS_DURATION : ET_AS_USUAL;
    return literal;
}

EtExpr *et_lower_seconds(EtExpr *time)
{
    return et_operation(ET_EXPR_EXACT, ET_OP_TO_FLOAT, ET_TYPE_FLOAT, &time, 1);
}

/* For a comparison of something with a whole constant, that something; else NULL. */
static const EtNode *compared_with_constant(const EtNode *node, gint64 *constant)
{
    if (node->kind != ET_NODE_OPERATION || !et_op_compares(node->op) ||
        node->kids[0]->type == ET_TYPE_FLOAT)
        return NULL;
    for (int i = 0; i < 2; i++) {
        EtValue value;
        if (et_node_constant(node->kids[i], &value)) {
            *constant = value.i;
            return node->kids[1 - i];
        }
    }
    return NULL;
}

static bool compare_at(const EtNode *comparison, const EtNode *subject, gint64 constant,
                       gint64 point)
{
    bool subject_first = comparison->kids[0] == subject;
    EtValue operands[] = {{subject_first ? point : constant}, {subject_first ? constant : point}};
    return et_operate(comparison->op, ET_TYPE_TIME, operands).i;
}

/* `x > 5 && x < 3`: each side changes only next to its constant, so those points tell all. */
static int outcome_of_ranges(const EtNode *node)
{
    gint64 constants[2];
    const EtNode *first = compared_with_constant(node->kids[0], &constants[0]);
    const EtNode *second = compared_with_constant(node->kids[1], &constants[1]);
    if (!first || !second || !et_node_equal(first, second))
        return -1;
    bool seen[2] = {false, false};
    for (int i = 0; i < 6; i++) {
        gint64 point = (gint64)((guint64)constants[i / 3] + (guint64)(i % 3 - 1));
        bool left = compare_at(node->kids[0], first, constants[0], point);
        bool right = compare_at(node->kids[1], second, constants[1], point);
        seen[node->op == ET_OP_AND ? left && right : left || right] = true;
    }
    return seen[0] && seen[1] ? -1 : seen[1];
}

/* `(x & 4) == 3` */
static int outcome_of_mask(const EtNode *node)
{
    gint64 constant = 0;
    gint64 mask = 0;
    const EtNode *masked = node->op == ET_OP_EQUAL || node->op == ET_OP_NOT_EQUAL
                               ? compared_with_constant(node, &constant)
                               : NULL;
    if (!masked || masked->kind != ET_NODE_OPERATION ||
        (masked->op != ET_OP_BIT_AND && masked->op != ET_OP_BIT_OR))
        return -1;
    EtValue value;
    if (!et_node_constant(masked->kids[0], &value) && !et_node_constant(masked->kids[1], &value))
        return -1;
    mask = value.i;
    bool possible = masked->op == ET_OP_BIT_AND ? (constant & ~mask) == 0 : (mask & ~constant) == 0;
    return possible ? -1 : node->op == ET_OP_NOT_EQUAL;
}

/* The value of a test that can only go one way, else -1. Compilers warn of those. */
static int foregone_outcome(const EtNode *node)
{
    if (node->op == ET_OP_AND || node->op == ET_OP_OR)
        return outcome_of_ranges(node);
    if (!et_op_compares(node->op))
        return -1;
    bool reflexive =
        node->op == ET_OP_EQUAL || node->op == ET_OP_LESS_EQUAL || node->op == ET_OP_GREATER_EQUAL;
    if (node->kids[0]->type != ET_TYPE_FLOAT && et_node_equal(node->kids[0], node->kids[1]))
        return reflexive;
    return outcome_of_mask(node);
}

static EtExpr **lower_kids(EtLowering *l, const EtNode *node)
{
    EtExpr **kids = et_module_alloc(l->module, sizeof(EtExpr *) * (gsize)node->n_kids);
    for (int i = 0; i < node->n_kids; i++)
        kids[i] = et_lower_value(l, node->kids[i]);
    return kids;
}

static EtExpr *lower_operation(EtLowering *l, const EtNode *node)
{
    int outcome = foregone_outcome(node);
    if (outcome >= 0)
        return et_truth(l->module, outcome);
    return et_operation(node->type == ET_TYPE_BOOL ? ET_EXPR_PLAIN : ET_EXPR_EXACT, node->op,
                        node->type, lower_kids(l, node), node->n_kids);
}

EtExpr *et_lower_value(EtLowering *l, const EtNode *node)
{
    switch (node->kind) {
    case ET_NODE_VARIABLE:
        return et_use(l->program->variables[node->index]);
    case ET_NODE_CONDITION:
        return et_call(l->program->conditions[node->index], NULL);
    case ET_NODE_PARAMETER:
        return et_use(l->parameters[node->index]);
    case ET_NODE_DT:
        return et_use(l->dt);
    case ET_NODE_ELAPSED:
        return et_element(l->clocks,
                          et_number(l->module, l->plan->states[node->index].clock_slots.first));
    case ET_NODE_IN:
        return et_call(l->is_in, et_lower_state(l, node->index), NULL);
    case ET_NODE_OPERATION:
        return lower_operation(l, node);
    default:
        return node->index >= 0 ? et_use(l->program->variables[node->index])
                                : et_lower_literal(l, node->type, node->value);
    }
}

void et_lower_code(EtLowering *l, EtBlock *block, const EtNode *code)
{
    if (!code)
        return;
    switch (code->kind) {
    case ET_NODE_ASSIGN:
        et_put_assign(block, et_lower_value(l, code->kids[0]), et_lower_value(l, code->kids[1]));
        break;
    case ET_NODE_CALL:
        et_lower_trace_call(l, block, code->index, lower_kids(l, code));
        et_put_do(block, et_call_with(l->program->actions[code->index], lower_kids(l, code),
                                      code->n_kids));
        break;
    case ET_NODE_RAISE:
        et_lower_raise(l, block, code->index, code->n_kids > 0 ? lower_kids(l, code) : NULL);
        break;
    case ET_NODE_IF:
        et_lower_code(l, et_put_if(block, et_lower_value(l, code->kids[0])), code->kids[1]);
        if (code->n_kids > 2)
            et_lower_code(l, et_put_otherwise(block), code->kids[2]);
        break;
    default:
        for (int i = 0; i < code->n_kids; i++)
            et_lower_code(l, block, code->kids[i]);
    }
}
