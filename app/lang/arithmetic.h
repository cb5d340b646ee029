#pragma once

/* What each operator computes. Generated code must give the same bits. */

#include "lang/syntax.h"

/* `type` is that of the first operand. A checked operation's operands all have that type, but for
 * the int that a time is multiplied or divided by. */
EtValue et_operate(EtOp op, const EtType *type, const EtValue *operands);

/* Works out a checked expression that reads nothing but constants. False for any other. */
bool et_node_constant(const EtNode *node, EtValue *value);
