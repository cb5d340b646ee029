#pragma once

/* A small imperative language that knows nothing of states or of any target's syntax. lower/ writes
 * a module in it, passes/ rework that, and print/ spells it. The module owns every node. */

#include "codegen/tree/types.h"
#include "lang/syntax.h"
#include "model/records.h"

typedef struct EtModule EtModule;
typedef struct EtSymbol EtSymbol;
typedef struct EtExpr EtExpr;
typedef struct EtBlock EtBlock;

/* Symbols are named in this order, so what users write against is never displaced. */
typedef enum {
    ET_ROLE_PUBLIC, /* a function */
    ET_ROLE_ACTION, /* the host supplies these three */
    ET_ROLE_CONDITION,
    ET_ROLE_HOOK,
    ET_ROLE_METHOD, /* of a state's object; a call's first kid is that state */
    ET_ROLE_MARKER, /* a member of the states or events that the user did not name */
    ET_ROLE_MEMBER, /* of a public enumeration, which its type gives */
    ET_ROLE_VARIABLE,
    ET_ROLE_USER_CONSTANT,
    ET_ROLE_FIELD,
    ET_ROLE_CONSTANT,
    ET_ROLE_TABLE,
    ET_ROLE_PRIVATE,   /* a function */
    ET_ROLE_PRIMITIVE, /* a private function whose body each language supplies */
    ET_ROLE_HELPER,    /* a pure function that could serve any machine */
    ET_ROLE_LOCAL,
    ET_N_ROLES,
} EtRole;

struct EtSymbol {
    EtModule *module;
    EtRole role;
    const EtType *type; /* of its value, its elements or its result */
    const char *name;
    const char *comment;
    const char *spelling; /* set by the printer */
    bool used;

    EtExpr *value; /* of a constant; a field's or variable's first value */
    int length;    /* of an array, else 0 */
    int largest;   /* that a field or table of small numbers must hold */
    bool saved;    /* a field that lasts from one input to the next */
    int *numbers;  /* of a table */

    GPtrArray *parameters;
    EtBlock *body;
    const char *text; /* a form that stands in place of the body */
    const EtSymbol *overrides;
    bool reads_only;  /* it changes nothing in the machine */
    bool pure;        /* it does not even read it */
    bool is_property; /* it is read without brackets, in a language that can */
    EtHandle subject; /* the record that it is written for */
    bool main_place;  /* of all that is, this is the one to show */
};

typedef enum {
    ET_EXPR_LITERAL,
    ET_EXPR_SYMBOL,
    ET_EXPR_ELEMENT, /* symbol[kid] */
    ET_EXPR_CALL,    /* symbol(kids) */
    ET_EXPR_INVOKE,  /* calls the handler that is its first kid */
    ET_EXPR_PLAIN,   /* an operator that cannot overflow or divide by zero */
    ET_EXPR_EXACT,   /* arithmetic that must match lang/arithmetic.c; no printer meets it */
    ET_EXPR_CHOICE,  /* kid ? kid : kid */
    ET_EXPR_FORM,    /* one language's own text, in `value`, around the kids */
} EtExprKind;

typedef enum {
    ET_AS_USUAL,
    ET_AS_DURATION,
    ET_AS_HEXADECIMAL,
} EtNotation;

struct EtExpr {
    EtModule *module;
    EtExprKind kind;
    const EtType *type;
    EtOp op;
    EtValue value;
    EtNotation notation; /* of a literal */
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

/* Runs the following statement with `symbol` set to each of a module's symbols of one role. */
#define ET_EACH_SYMBOL(symbol, module, role)                                                       \
    for (EtSymbol **symbol##_at = (EtSymbol **)(module)->symbols[role]->pdata, *(symbol) = NULL;   \
         ((symbol) = *symbol##_at); symbol##_at++)

gpointer et_module_alloc(EtModule *module, gsize size);
GPtrArray *et_module_list(EtModule *module);
const char *et_module_text(EtModule *module, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A symbol that is not yet in the module's lists, and one that is. */
EtSymbol *et_symbol_new(EtModule *module, EtRole role, const EtType *type, const char *name);
EtSymbol *et_symbol_add(EtModule *module, EtRole role, const EtType *type, const char *name);
/* NULL if there is none. */
EtSymbol *et_symbol_find(const EtModule *module, EtRole role, const char *name);
/* Its type, or for small numbers the narrowest that holds them. */
const EtType *et_stored_type(const EtSymbol *symbol);
/* Adds a parameter to a function, and returns a use of it. */
EtExpr *et_parameter(EtSymbol *function, const EtType *type, const char *name);

EtExpr *et_literal(EtModule *module, const EtType *type, EtValue value);
EtExpr *et_number(EtModule *module, gint64 number);
EtExpr *et_string(EtModule *module, const char *text);
EtExpr *et_hexadecimal(EtModule *module, guint32 bits);
EtExpr *et_truth(EtModule *module, bool truth);
EtExpr *et_use(EtSymbol *symbol);
EtExpr *et_element(EtSymbol *array, EtExpr *index);
EtExpr *et_expr_new(EtModule *module, EtExprKind kind, const EtType *type, EtExpr *const *kids,
                    int n_kids);
EtExpr *et_call_with(EtSymbol *function, EtExpr *const *arguments, int n_arguments);
/* The arguments end on NULL. */
EtExpr *et_call(EtSymbol *function, ...) G_GNUC_NULL_TERMINATED;
/* For && and ||, a NULL operand is left out. Adding 0 and multiplying by 1 are too. */
EtExpr *et_plain(EtExpr *left, EtOp op, EtExpr *right);
/* The result is of the first operand's type. */
EtExpr *et_exact(EtExpr *left, EtOp op, EtExpr *right);
EtExpr *et_operation(EtExprKind kind, EtOp op, const EtType *type, EtExpr *const *kids, int n_kids);
EtExpr *et_in_form(EtModule *module, const char *form, const EtType *type, EtExpr *const *kids,
                   int n_kids);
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
void et_put_all(EtBlock *block, const EtBlock *more);

void et_put_comment(EtBlock *block, const char *text, EtHandle subject);
void et_put_do(EtBlock *block, EtExpr *call);
void et_put_assign(EtBlock *block, EtExpr *target, EtExpr *value);
/* target = target op amount */
void et_put_update(EtBlock *block, EtExpr *target, EtOp op, EtExpr *amount);
EtExpr *et_put_local(EtBlock *block, const EtType *type, const char *name, EtExpr *value);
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
/* Adds a case for one value, and gives its body. */
EtBlock *et_switch_case(EtStmt *choice, EtExpr *label);
void et_put_switch(EtBlock *block, EtStmt *choice);

/* uses.c */
typedef void (*EtVisit)(EtExpr *expr, gpointer data);
/* Visits every expression in every function, kids first. One that is shared is met again. */
void et_module_walk(EtModule *module, EtVisit visit, gpointer data);
/* Whether it is part of an instance, or a function that takes one. */
bool et_symbol_needs_machine(const EtSymbol *symbol);
/* With a NULL symbol: whether it needs the machine at all. */
bool et_block_uses(const EtBlock *block, const EtSymbol *symbol);
/* Drops the private symbols that no other function or symbol that is `used` leads to. */
void et_module_prune(EtModule *module);
