#include "lang/infer.h"

static const EtType *known_type(EtInference *inference, const EtNode *node, int position)
{
    const EtType *type =
        inference && inference->known ? inference->known(inference, node, position) : NULL;
    return type ? type->read_as : NULL;
}

const EtType *et_infer_again(const EtType *first, const EtType *second)
{
    return !first || (first->is_whole && second && second->is_number) ? second : first;
}

const EtType *et_infer_declarable(const EtType *guess, EtTypeUse use)
{
    if (guess && guess->uses & use)
        return guess;
    return guess && guess->is_number ? ET_TYPE_FLOAT : ET_TYPE_INT;
}

static const EtType *widest_operand(const EtNode *node, EtInference *inference)
{
    const EtType *widest = NULL;
    bool has_unknown = false;
    for (int i = 0; i < node->n_kids; i++) {
        const EtType *type = et_infer_type(node->kids[i], inference);
        has_unknown |= !type;
        if (type && !type->is_text)
            widest = type->is_float || widest == ET_TYPE_BOOL ? type : et_infer_again(widest, type);
    }
    /* An unknown factor of a time is most likely a speed. */
    return widest == ET_TYPE_TIME && has_unknown && et_op_scales(node->op) ? ET_TYPE_FLOAT : widest;
}

const EtType *et_infer_type(const EtNode *node, EtInference *inference)
{
    if (node->kind == ET_NODE_OPERATION)
        return et_ops[node->op].gives ? et_ops[node->op].gives : widest_operand(node, inference);
    if (node->kind == ET_NODE_NAME)
        return et_is_clock(node->name) ? ET_TYPE_TIME : known_type(inference, node, -1);
    return node->kind == ET_NODE_IN ? ET_TYPE_BOOL : node->type;
}

static const EtType *wanted_of_operands(const EtNode *node, const EtType *wanted,
                                        EtInference *inference)
{
    if (et_ops[node->op].takes)
        return et_ops[node->op].takes;
    const EtType *widest = widest_operand(node, inference);
    if (et_op_compares(node->op) || wanted == ET_TYPE_BOOL)
        return widest;
    return wanted == ET_TYPE_FLOAT || !widest ? wanted : widest;
}

void et_infer_names(const EtNode *node, const EtType *wanted, EtInference *inference)
{
    if (node->kind == ET_NODE_NAME) {
        inference->suggest(inference, node, ET_USE_READ, wanted);
    } else if (node->kind == ET_NODE_ASSIGN) {
        const EtNode *target = node->kids[0], *value = node->kids[1];
        inference->suggest(inference, target, ET_USE_WRITE, et_infer_type(value, inference));
        et_infer_names(value, et_infer_type(target, inference), inference);
    } else if (node->kind == ET_NODE_CALL || node->kind == ET_NODE_RAISE) {
        for (int i = 0; i < node->n_kids; i++)
            et_infer_names(node->kids[i], known_type(inference, node, i), inference);
        inference->suggest(inference, node, ET_USE_STATEMENT, NULL);
    } else {
        /* Of the other nodes' kids, only the test of an `if` takes notice. */
        wanted = node->kind == ET_NODE_OPERATION ? wanted_of_operands(node, wanted, inference)
                                                 : ET_TYPE_BOOL;
        for (int i = 0; i < node->n_kids; i++)
            et_infer_names(node->kids[i], wanted, inference);
    }
}
