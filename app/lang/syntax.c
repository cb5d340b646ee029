#include "lang/syntax.h"

const EtOpInfo et_ops[ET_N_OPS] = {
    [ET_OP_OR] = {"||", 1, 2, ET_TYPE_BOOL, ET_TYPE_BOOL},
    [ET_OP_AND] = {"&&", 2, 2, ET_TYPE_BOOL, ET_TYPE_BOOL},
    [ET_OP_BIT_OR] = {"|", 3, 2, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_BIT_XOR] = {"^", 4, 2, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_BIT_AND] = {"&", 5, 2, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_EQUAL] = {"==", 6, 2, NULL, ET_TYPE_BOOL},
    [ET_OP_NOT_EQUAL] = {"!=", 6, 2, NULL, ET_TYPE_BOOL},
    [ET_OP_LESS] = {"<", 7, 2, NULL, ET_TYPE_BOOL},
    [ET_OP_LESS_EQUAL] = {"<=", 7, 2, NULL, ET_TYPE_BOOL},
    [ET_OP_GREATER] = {">", 7, 2, NULL, ET_TYPE_BOOL},
    [ET_OP_GREATER_EQUAL] = {">=", 7, 2, NULL, ET_TYPE_BOOL},
    [ET_OP_SHIFT_LEFT] = {"<<", 8, 2, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_SHIFT_RIGHT] = {">>", 8, 2, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_ADD] = {"+", 9, 2},
    [ET_OP_SUBTRACT] = {"-", 9, 2},
    [ET_OP_MULTIPLY] = {"*", 10, 2},
    [ET_OP_DIVIDE] = {"/", 10, 2},
    [ET_OP_REMAINDER] = {"%", 10, 2, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_NOT] = {"!", 0, 1, ET_TYPE_BOOL, ET_TYPE_BOOL},
    [ET_OP_COMPLEMENT] = {"~", 0, 1, ET_TYPE_INT, ET_TYPE_INT},
    [ET_OP_NEGATE] = {"-", 0, 1},
    [ET_OP_ABS] = {"abs", 0, 1},
    [ET_OP_MIN] = {"min", 0, 2},
    [ET_OP_MAX] = {"max", 0, 2},
    [ET_OP_CLAMP] = {"clamp", 0, 3},
    [ET_OP_LERP] = {"lerp", 0, 3, ET_TYPE_FLOAT, ET_TYPE_FLOAT},
    [ET_OP_INT] = {"int", 0, 1, ET_TYPE_FLOAT, ET_TYPE_INT},
    [ET_OP_TO_FLOAT] = {"float", 0, 1},
    [ET_OP_TO_TIME] = {"time", 0, 1},
};

EtNode *et_node_new(EtNodeKind kind, int start, int end)
{
    EtNode *node = g_new(EtNode, 1);
    *node = (EtNode){.kind = kind, .index = -1, .start = start, .end = end};
    return node;
}

void et_node_add(EtNode *node, EtNode *kid)
{
    node->kids = g_renew(EtNode *, node->kids, (gsize)node->n_kids + 1);
    node->kids[node->n_kids++] = kid;
    node->height = MAX(node->height, kid->height + 1);
    node->start = MIN(node->start, kid->start);
    node->end = MAX(node->end, kid->end);
}

void et_node_free(EtNode *node)
{
    if (!node)
        return;
    for (int i = 0; i < node->n_kids; i++)
        et_node_free(node->kids[i]);
    g_free(node->kids);
    g_free(node->name);
    g_free(node);
}

void et_node_walk(const EtNode *node, void (*visit)(const EtNode *node, gpointer data),
                  gpointer data)
{
    if (!node)
        return;
    visit(node, data);
    for (int i = 0; i < node->n_kids; i++)
        et_node_walk(node->kids[i], visit, data);
}

bool et_node_contains(const EtNode *node, EtNodeKind kind)
{
    for (int i = 0; node && i < node->n_kids; i++)
        if (et_node_contains(node->kids[i], kind))
            return true;
    return node && node->kind == kind;
}

bool et_node_equal(const EtNode *a, const EtNode *b)
{
    if (a->kind != b->kind || a->type != b->type || a->n_kids != b->n_kids)
        return false;
    if (a->kind == ET_NODE_LITERAL)
        return a->value.i == b->value.i;
    for (int i = 0; i < a->n_kids; i++)
        if (!et_node_equal(a->kids[i], b->kids[i]))
            return false;
    return a->op == b->op && a->index == b->index;
}
