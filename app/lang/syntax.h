#pragma once

/* The tree of a guard or of code, and its parser. check.h then gives names and types a meaning. */

#include "base/diagnostics.h"
#include "lang/types.h"

typedef enum {
    ET_NODE_LITERAL,   /* value */
    ET_NODE_NAME,      /* name; checking turns it into one of the next five, or a literal */
    ET_NODE_VARIABLE,  /* index */
    ET_NODE_CONDITION, /* index */
    ET_NODE_PARAMETER, /* index */
    ET_NODE_DT,
    ET_NODE_ELAPSED,   /* index of the state */
    ET_NODE_IN,        /* name, then index of the state */
    ET_NODE_OPERATION, /* op; kids are the operands */
    ET_NODE_CALL,      /* name, then index of the action; kids are the arguments */
    ET_NODE_RAISE,     /* name, then index of the event; kids are the arguments */
    ET_NODE_ASSIGN,    /* kids are the variable and the value; `x += e` is read as `x = x + e` */
    ET_NODE_IF,        /* kids are the test, a block, and perhaps a block or another if */
    ET_NODE_BLOCK,     /* kids are statements */
} EtNodeKind;

typedef enum {
    ET_OP_OR,
    ET_OP_AND,
    ET_OP_BIT_OR,
    ET_OP_BIT_XOR,
    ET_OP_BIT_AND,
    ET_OP_EQUAL,
    ET_OP_NOT_EQUAL,
    ET_OP_LESS,
    ET_OP_LESS_EQUAL,
    ET_OP_GREATER,
    ET_OP_GREATER_EQUAL,
    ET_OP_SHIFT_LEFT,
    ET_OP_SHIFT_RIGHT,
    ET_OP_ADD,
    ET_OP_SUBTRACT,
    ET_OP_MULTIPLY,
    ET_OP_DIVIDE,
    ET_OP_REMAINDER,
    ET_OP_NOT,
    ET_OP_COMPLEMENT,
    ET_OP_NEGATE,
    ET_OP_ABS,
    ET_OP_MIN,
    ET_OP_MAX,
    ET_OP_CLAMP,
    ET_OP_LERP,
    ET_OP_INT,      /* of a float */
    ET_OP_TO_FLOAT, /* of an int, or of a time as seconds; only checking makes these last two */
    ET_OP_TO_TIME,  /* of an int or a float, as seconds */
    ET_N_OPS,
} EtOp;

typedef struct {
    const char *spelling;
    int precedence; /* of a binary operator, from 1 for ||; else 0 */
    int n_operands;
    const EtType *takes, *gives; /* each NULL if it depends on the operands */
} EtOpInfo;

extern const EtOpInfo et_ops[ET_N_OPS];

static inline bool et_op_compares(EtOp op)
{
    return op >= ET_OP_EQUAL && op <= ET_OP_GREATER_EQUAL;
}

static inline bool et_op_scales(EtOp op)
{
    return op == ET_OP_MULTIPLY || op == ET_OP_DIVIDE;
}

/* Whether a name is `dt` or `elapsed`. */
static inline bool et_is_clock(const char *name)
{
    return g_str_equal(name, "dt") || g_str_equal(name, "elapsed");
}

typedef struct EtNode EtNode;
struct EtNode {
    EtNodeKind kind;
    EtOp op;
    const EtType *type;
    EtValue value;
    int index;
    int n_kids;
    EtNode **kids;
    char *name;               /* also a string literal's text, and a named constant's name */
    int start, end;           /* the node's bytes in the text */
    int name_start, name_end; /* the name's bytes, with any quotes */
    int height;
};

EtNode *et_node_new(EtNodeKind kind, int start, int end);
void et_node_add(EtNode *node, EtNode *kid);
void et_node_free(EtNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtNode, et_node_free)

/* Calls `visit` on a node, which may be NULL, and on all below it, in the order of the text.
 * The variable in `x += e` is visited twice, at the same place. */
void et_node_walk(const EtNode *node, void (*visit)(const EtNode *node, gpointer data),
                  gpointer data);
bool et_node_contains(const EtNode *node, EtNodeKind kind);
/* Whether two checked expressions are the same. */
bool et_node_equal(const EtNode *a, const EtNode *b);

/* An expression, or for no type a block of code. NULL after reporting the first mistake. */
EtNode *et_parse(const char *text, const EtType *type, EtDiagnostics *problems);
#define et_parse_expression(text, problems) et_parse(text, ET_TYPE_BOOL, problems)
#define et_parse_code(text, problems) et_parse(text, NULL, problems)
