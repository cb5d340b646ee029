#pragma once

/* Building guards and code out of declared names, without typing. */

#include "model/document.h"

typedef enum {
    ET_JOIN_AND,
    ET_JOIN_OR,
} EtJoin;

/* The guard, which may be empty, joined as a whole to a test of a condition or a variable. */
char *et_guard_add(const char *guard, EtJoin join, bool negated, const EtDeclaration *tested);

/* The code followed by a call of an action, with a zero or empty value for each parameter. */
char *et_code_add(const char *code, const EtDeclaration *action);
