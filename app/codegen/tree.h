#pragma once

/* A small imperative language that knows nothing of states or of any target's syntax. lower/ writes
 * a module in it, and one printer for each language spells it. The module owns every node. */

#include "lang/syntax.h"
#include "model/records.h"

typedef struct EtModule EtModule;
typedef struct EtExpr EtExpr;
typedef struct EtBlock EtBlock;

typedef enum {
    ET_CODE_BOOL, /* these five are the user's types; a save's fingerprint holds their numbers */
    ET_CODE_INT,
    ET_CODE_FLOAT,
    ET_CODE_TIME,
    ET_CODE_STRING,
    ET_CODE_VOID,
    ET_CODE_INDEX,    /* a small whole number: a position, a count, a state, a trigger */
    ET_CODE_UNSIGNED, /* 32 bits */
    ET_CODE_STATE,    /* these four are the public enumerations */
    ET_CODE_EVENT,
    ET_CODE_STATUS,
    ET_CODE_CHANGE,
    ET_CODE_HANDLER, /* a state's function */
} EtCodeType;

EtCodeType et_code_type(const EtType *type);

/* Printers name symbols in this order, so what users write against is never displaced. */
typedef enum {
    ET_ROLE_PUBLIC, /* a function */
    ET_ROLE_ACTION, /* the host supplies these three */
    ET_ROLE_CONDITION,
    ET_ROLE_HOOK,
    ET_ROLE_MARKER, /* a member of the states or events that the user did not name */
    ET_ROLE_MEMBER, /* of a public enumeration, which its type gives */
    ET_ROLE_VARIABLE,
    ET_ROLE_USER_CONSTANT,
    ET_ROLE_FIELD,
    ET_ROLE_CONSTANT,
    ET_ROLE_TABLE,
    ET_ROLE_PRIVATE,   /* a function */
    ET_ROLE_PRIMITIVE, /* a private function that the printer defines */
    ET_ROLE_LOCAL,
    ET_N_ROLES,
} EtRole;

typedef struct {
    EtModule *module;
    EtRole role;
    EtCodeType type; /* of its value, its elements or its result */
    const char *name;
    const char *comment;
    const char *spelling; /* set by the printer */
    bool used;

    EtExpr *value;       /* of a constant; a field's or variable's first value */
    int length;          /* of an array, else 0 */
    int largest;         /* that a field or table of small numbers must hold */
    bool saved;          /* a field that lasts from one input to the next */
    GPtrArray *elements; /* of a table */

    GPtrArray *parameters;
    EtBlock *body;
    bool reads_only;  /* it changes nothing in the machine */
    bool pure;        /* it does not even read it */
    bool is_method;   /* a call's first kid is then the state whose object it goes to */
    EtHandle subject; /* the record that it is written for */
    bool main_place;  /* of all that is, this is the one to show */
} EtSymbol;

typedef enum {
    ET_EXPR_LITERAL,
    ET_EXPR_SYMBOL,
    ET_EXPR_ELEMENT, /* symbol[kid] */
    ET_EXPR_CALL,    /* symbol(kids) */
    ET_EXPR_INVOKE,  /* calls the handler that is its first kid */
    ET_EXPR_PLAIN,   /* an operator that cannot overflow or divide by zero */
    ET_EXPR_EXACT,   /* the user's arithmetic, which must match lang/arithmetic.c */
    ET_EXPR_CHOICE,  /* kid ? kid : kid */
    ET_EXPR_DRAW,    /* advances the seed in `symbol`, and gives a random number */
} EtExprKind;

struct EtExpr {
    EtModule *module;
    EtExprKind kind;
    EtCodeType type;
    EtOp op;
    EtValue value;
    bool is_duration; /* a literal that is worth explaining as a time */
    EtSymbol *symbol;
    int n_kids;
    EtExpr **kids;
};

typedef enum {
    ET_STMT_COMMENT,
    ET_STMT_DO,      /* value */
    ET_STMT_ASSIGN,  /* target = value */
    ET_STMT_DECLARE, /* target = value, for a new local */
    ET_STMT_RETURN,  /* value, or NULL */
    ET_STMT_IF,      /* value; body; otherwise */
    ET_STMT_SWITCH,  /* value; cases; otherwise. No case runs on into the next. */
    ET_STMT_WHILE,   /* value; body */
    ET_STMT_FOR,     /* target from value up to before limit; or the same numbers backwards */
} EtStmtKind;

typedef struct {
    GPtrArray *labels; /* of EtExpr */
    EtBlock *body;
    EtHandle subject;
} EtCase;

typedef struct {
    EtStmtKind kind;
    EtExpr *target, *value, *limit;
    bool backwards;
    EtBlock *body, *otherwise;
    GPtrArray *cases;
    const char *text;
    EtHandle subject;
} EtStmt;

struct EtBlock {
    EtModule *module;
    GPtrArray *statements;
};

struct EtModule {
    GPtrArray *symbols[ET_N_ROLES]; /* a private function comes after those that it calls */
    GPtrArray *memory, *lists;
};

EtModule *et_module_new(void);
void et_module_free(EtModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtModule, et_module_free)

gpointer et_module_alloc(EtModule *module, gsize size);
GPtrArray *et_module_list(EtModule *module);
const char *et_module_text(EtModule *module, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A symbol that is not yet in the module's lists, and one that is. */
EtSymbol *et_symbol_new(EtModule *module, EtRole role, EtCodeType type, const char *name);
EtSymbol *et_symbol_add(EtModule *module, EtRole role, EtCodeType type, const char *name);
/* Drops the private symbols that no public function or marked symbol leads to. */
void et_module_prune(EtModule *module);
void et_symbol_mark_used(EtSymbol *symbol);
/* Adds a parameter to a function, and returns a use of it. */
EtExpr *et_parameter(EtSymbol *function, EtCodeType type, const char *name);

EtExpr *et_literal(EtModule *module, EtCodeType type, EtValue value);
EtExpr *et_number(EtModule *module, gint64 number);
EtExpr *et_truth(EtModule *module, bool truth);
EtExpr *et_use(EtSymbol *symbol);
EtExpr *et_element(EtSymbol *array, EtExpr *index);
EtExpr *et_expr_new(EtModule *module, EtExprKind kind, EtCodeType type, EtExpr *const *kids,
                    int n_kids);
EtExpr *et_call_with(EtSymbol *function, EtExpr *const *arguments, int n_arguments);
/* The arguments end on NULL. */
EtExpr *et_call(EtSymbol *function, ...) G_GNUC_NULL_TERMINATED;
/* For && and ||, a NULL operand is left out. Adding 0 and multiplying by 1 are too. */
EtExpr *et_plain(EtExpr *left, EtOp op, EtExpr *right);
EtExpr *et_plus(EtExpr *left, int number);
EtExpr *et_not(EtExpr *operand);
EtExpr *et_choice(EtExpr *test, EtExpr *yes, EtExpr *no);
bool et_expr_equal(const EtExpr *a, const EtExpr *b);

EtBlock *et_block_new(EtModule *module);
bool et_block_is_empty(const EtBlock *block);
/* The last statement, or NULL. */
EtStmt *et_block_last(const EtBlock *block);
/* Whether running it always ends in a return. */
bool et_block_returns(const EtBlock *block);
/* With a NULL symbol: whether it needs the machine at all. */
bool et_block_uses(const EtBlock *block, const EtSymbol *symbol);
void et_put_all(EtBlock *block, const EtBlock *more);

void et_put_comment(EtBlock *block, const char *text, EtHandle subject);
void et_put_do(EtBlock *block, EtExpr *call);
void et_put_assign(EtBlock *block, EtExpr *target, EtExpr *value);
/* target = target op amount */
void et_put_update(EtBlock *block, EtExpr *target, EtOp op, EtExpr *amount);
EtExpr *et_put_local(EtBlock *block, EtCodeType type, const char *name, EtExpr *value);
void et_put_return(EtBlock *block, EtExpr *value);

/* These return the new body. With a NULL test, et_put_if() adds nothing and returns `block`. */
EtBlock *et_put_if(EtBlock *block, EtExpr *test);
/* Of the if or switch that ends the block. */
EtBlock *et_put_otherwise(EtBlock *block);
EtBlock *et_put_while(EtBlock *block, EtExpr *test);
/* A loop of one round is written out, and then `block` itself is returned. */
EtBlock *et_put_for(EtBlock *block, const char *name, EtExpr *from, EtExpr *limit,
                    EtExpr **counter);

/* A switch is built apart, as it may come to nothing. */
EtStmt *et_switch_new(EtExpr *value);
/* An empty body adds no case, and a simple one that equals the last joins it. */
void et_switch_add(EtStmt *choice, GPtrArray *labels, EtBlock *body, EtHandle subject);
void et_put_switch(EtBlock *block, EtStmt *choice);
