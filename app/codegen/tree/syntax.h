#pragma once

/* A language, as a table that lowering, the passes and the printer read.
 *
 * Its texts are forms, in which each four leading spaces are one indent, and these are filled in:
 *
 * - $1…$9: what the form is given; $*: all of that, a line each
 * - $R: the function's result type; $T: the machine's type
 * - $P, $U: its prefix, small and in capitals; $S: its files' stem
 * - $I, $O: the way to what an instance holds, and to one of the machine's types
 * - $C: the instance and a comma, where a call must pass it
 * - $name: a parameter, or a local that gets a name which hides none of the user's
 *
 * What is filled in is never read as a form again, so it may be the user's text. */

#include "codegen/tree/tree.h"

typedef struct EtWriter EtWriter;

typedef struct {
    const char *statement, *local, *function;
    const char *when, *else_when, *otherwise, *loop;
    /* Given the counter's declaration, its name, the least number, the limit, and one less than
     * the least. */
    const char *count_up, *count_from_zero, *count_down;
    const char *branch, *labels, *default_label, *end_case;
    const char *between_labels, *between_long_labels;
    const char *end;     /* of a block; NULL if its indent tells */
    const char *nothing; /* in an empty block, or NULL */
    const char *end_list;

    const char *declaration; /* given a type and a name */
    const char *choice;
    const char *signs[ET_N_OPS]; /* NULL where it is as in a guard */
    const char *long_test;       /* given a line for each operand; NULL to leave it long */
    bool has_increments;
} EtGrammar;

typedef struct {
    const char *first, *next, *last; /* the starts of lines, and the end of the last */
    const char *const *escapes;      /* pairs of texts, ending on NULL; or NULL */
} EtCommentStyle;

/* Exact arithmetic, where the language's own operator would not do. */
typedef struct {
    EtOp op;
    const EtType *types[3]; /* that its first operand may have */
    const char *helper;     /* its name after the type's; NULL if `text` is an expression */
    const char *text;       /* of $a, $b and $t, or for clamp of $a, $low and $high */
    bool mends_result;      /* it is given what the operator gives, not the operands */
    bool guards_divisor;    /* it is not needed to divide by a positive number */
} EtArithmetic;

typedef struct {
    const char *name, *body;
} EtPrimitive;

typedef enum {
    ET_CASE_KEPT,
    ET_CASE_UPPER,
    ET_CASE_PASCAL,
    ET_CASE_CAMEL,
} EtLetterCase;

typedef struct {
    const char *form; /* given the name, and its type's in capitals; NULL for just the name */
    EtLetterCase letters;
    /* For names that live apart from the rest, the words that they must avoid. Roles that share
     * this list live together, except for the members of different enumerations. */
    const char *const *apart;
    const char *renamed[2][2]; /* names that are not kept, and what they become */
    const char *way;           /* before each use of one */
} EtNamingRule;

typedef struct {
    const char *made, *given; /* what `save` and `restore` call it */
    const char *fresh;        /* a new one; NULL if the caller of `save` supplies it */
    const char *bytes;        /* of one; NULL if that is what it is */
    const char *misfit;       /* a test that one is of the wrong size, or NULL */
    /* For an engine that encodes the values itself, which `fresh` is then given. */
    const char *length; /* of one, up to its checksum */
    const char *decode; /* one, to a list */
} EtSaveForms;

typedef struct {
    EtLanguage language;
    const EtGrammar *grammar;
    const char *indent;
    bool braces_apart; /* they stand on lines of their own */
    bool indents_cases;
    bool needs_default; /* in every switch */
    bool has_headers;   /* which is where public functions are explained */
    bool has_properties;
    bool wide_gaps; /* two empty lines part functions */
    const EtCommentStyle *comment, *documentation;
    const char *trailing_comment; /* given the code and the comment; or NULL */

    bool keeps_case;             /* of variables, conditions and actions */
    const char *const *reserved; /* lists of words, ending on NULL */
    EtNamingRule names[ET_N_ROLES];
    const char *member;           /* given an enumeration's own name, and its member's */
    const char *handler, *invoke; /* a state's function as a value, and a call of one */
    const char *object;           /* the way to a method of the state $1 */
    const char *unused;           /* a statement that excuses an unused parameter, or NULL */
    const char *unused_name;      /* or what does so before its name */

    const char *cast;             /* given a type, and a value that needs no brackets */
    const char *cast_bits;        /* the same if some may be dropped, where that differs */
    bool casts_in_brackets;       /* so that no value needs more */
    bool has_strict_enumerations; /* they are no numbers */
    bool converts_constants;      /* to any type that holds them, as it does literals */
    bool packs_fields;            /* small numbers are stored as narrowly as they fit */
    int escape_digits;            /* for a character past U+FFFF; 0 to escape bytes, as in C */
    const char *(*number)(EtWriter *w, const EtExpr *literal);
    /* A function's first line, less what opens its body. */
    const char *(*head)(EtWriter *w, const EtSymbol *function);

    /* Lists that end on an entry with no text. The first is looked through first. */
    const EtArithmetic *operations[2];
    const EtPrimitive *primitives[2];
    const char *exactly; /* around the body of an operation's helper, or NULL */
    EtSaveForms save;
    /* Given the table of rows, a row, the table of columns, a text and a position in it. Without
     * this, an automaton gets no `accepts`. */
    const char *recogniser_step;
    bool wants_after_input; /* a primitive called once an input is over, so another may begin */
} EtSyntax;
