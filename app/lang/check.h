#pragma once

/* Gives a parsed tree its types, makes conversions explicit, and folds constants. */

#include "lang/syntax.h"

typedef enum {
    ET_USE_READ,
    ET_USE_WRITE,
    ET_USE_STATEMENT, /* of a call or a raise */
} EtUse;

/* What the names mean where the text stands. */
typedef struct EtScope EtScope;
struct EtScope {
    /* Gives a name, in(), call or raise its kind, index and type; for the last two, also adds each
     * parameter's type to `signature`. False after reporting a mistake. */
    bool (*resolve)(EtScope *scope, EtNode *node, EtUse use, GPtrArray *signature,
                    EtDiagnostics *problems);
};

/* Checks an expression as the type wanted, or for no type, code. It may replace the node, and gives
 * false after reporting mistakes. With no scope, no name has a meaning. */
bool et_check_tree(EtNode **node, const EtType *wanted, EtScope *scope, EtDiagnostics *problems);
