#include "lang/arithmetic.h"

#include <math.h>

static EtValue operate_on_whole(EtOp op, const EtType *type, const EtValue *operands)
{
    gint64 a = operands[0].i;
    gint64 b = et_ops[op].n_operands > 1 ? operands[1].i : 0;
    switch (op) {
    case ET_OP_OR:
    case ET_OP_BIT_OR:
        return (EtValue){a | b};
    case ET_OP_AND:
    case ET_OP_BIT_AND:
        return (EtValue){a & b};
    case ET_OP_BIT_XOR:
        return (EtValue){a ^ b};
    case ET_OP_EQUAL:
        return (EtValue){a == b};
    case ET_OP_NOT_EQUAL:
        return (EtValue){a != b};
    case ET_OP_LESS:
        return (EtValue){a < b};
    case ET_OP_LESS_EQUAL:
        return (EtValue){a <= b};
    case ET_OP_GREATER:
        return (EtValue){a > b};
    case ET_OP_GREATER_EQUAL:
        return (EtValue){a >= b};
    case ET_OP_SHIFT_LEFT:
        return et_type_wrap(type, (guint64)a << (b & 31));
    case ET_OP_SHIFT_RIGHT:
        return (EtValue){a >> (b & 31)};
    case ET_OP_ADD:
        return et_type_wrap(type, (guint64)a + (guint64)b);
    case ET_OP_SUBTRACT:
        return et_type_wrap(type, (guint64)a - (guint64)b);
    case ET_OP_MULTIPLY:
        return et_type_wrap(type, (guint64)a * (guint64)b);
    case ET_OP_DIVIDE:
        if (b == -1)
            return et_type_wrap(type, -(guint64)a);
        return (EtValue){b == 0 ? 0 : a / b};
    case ET_OP_REMAINDER:
        return (EtValue){b == 0 || b == -1 ? 0 : a % b};
    case ET_OP_NOT:
        return (EtValue){!a};
    case ET_OP_COMPLEMENT:
        return (EtValue){~a};
    case ET_OP_NEGATE:
        return et_type_wrap(type, -(guint64)a);
    case ET_OP_ABS:
        return et_type_wrap(type, a < 0 ? -(guint64)a : (guint64)a);
    case ET_OP_MIN:
        return (EtValue){MIN(a, b)};
    case ET_OP_MAX:
        return (EtValue){MAX(a, b)};
    case ET_OP_CLAMP:
        return (EtValue){MIN(MAX(a, b), operands[2].i)};
    case ET_OP_TO_FLOAT:
        return (EtValue){.f = (double)a / type->unit};
    case ET_OP_TO_TIME:
        return (EtValue){a * G_TIME_SPAN_SECOND};
    default:
        return operands[0];
    }
}

static gint64 saturated_int(double number)
{
    return isnan(number) ? 0 : (gint64)CLAMP(number, G_MININT32, G_MAXINT32);
}

/* Rounds halves away from zero, by steps that any target language can repeat. */
static gint64 nearest_microsecond(double seconds)
{
    double scaled = isnan(seconds) ? 0 : CLAMP(seconds * 1e6, -9e18, 9e18);
    return (gint64)(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
}

static EtValue operate_on_float(EtOp op, const EtValue *operands)
{
    double a = operands[0].f;
    double b = et_ops[op].n_operands > 1 ? operands[1].f : 0;
    switch (op) {
    case ET_OP_EQUAL:
        return (EtValue){a == b};
    case ET_OP_NOT_EQUAL:
        return (EtValue){a != b};
    case ET_OP_LESS:
        return (EtValue){a < b};
    case ET_OP_LESS_EQUAL:
        return (EtValue){a <= b};
    case ET_OP_GREATER:
        return (EtValue){a > b};
    case ET_OP_GREATER_EQUAL:
        return (EtValue){a >= b};
    case ET_OP_ADD:
        return (EtValue){.f = a + b};
    case ET_OP_SUBTRACT:
        return (EtValue){.f = a - b};
    case ET_OP_MULTIPLY:
        return (EtValue){.f = a * b};
    case ET_OP_DIVIDE:
        return (EtValue){.f = b == 0 ? 0 : a / b};
    case ET_OP_NEGATE:
        return (EtValue){.f = -a};
    case ET_OP_ABS:
        return (EtValue){.f = a < 0 ? -a : a};
    case ET_OP_MIN:
        return (EtValue){.f = b < a ? b : a};
    case ET_OP_MAX:
        return (EtValue){.f = a < b ? b : a};
    case ET_OP_CLAMP:
        a = a < b ? b : a;
        return (EtValue){.f = operands[2].f < a ? operands[2].f : a};
    case ET_OP_LERP:
        return (EtValue){.f = a + (b - a) * operands[2].f};
    case ET_OP_INT:
        return (EtValue){saturated_int(a)};
    case ET_OP_TO_TIME:
        return (EtValue){nearest_microsecond(a)};
    default:
        return operands[0];
    }
}

EtValue et_operate(EtOp op, const EtType *type, const EtValue *operands)
{
    return type->is_float ? operate_on_float(op, operands) : operate_on_whole(op, type, operands);
}

bool et_node_constant(const EtNode *node, EtValue *value)
{
    *value = node->value;
    if (node->kind != ET_NODE_OPERATION)
        return node->kind == ET_NODE_LITERAL;
    EtValue operands[3] = {{0}};
    for (int i = 0; i < node->n_kids; i++)
        if (!et_node_constant(node->kids[i], &operands[i]))
            return false;
    *value = et_operate(node->op, node->kids[0]->type, operands);
    return true;
}
