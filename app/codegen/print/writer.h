#pragma once

/* The one printer. It spells a module by its language's EtSyntax; a target lays out the files. */

#include "codegen/print/source.h"
#include "codegen/tree/program.h"

/* How the file being printed reaches the machine. Each is a form, or NULL for nothing. */
typedef struct {
    const char *self;       /* the instance, where a call must pass it */
    const char *instance;   /* before what an instance holds */
    const char *shared;     /* before constants and pure functions */
    const char *types;      /* before the machine's types */
    const EtSymbol *object; /* the state whose own file this is */
} EtView;

struct EtWriter {
    EtProgram *program;
    EtModule *module;
    const EtSyntax *syntax;
    const char *type; /* Door in C, else DoorMachine */
    const char *stem;
    EtView view;

    GPtrArray *files; /* those that are finished */
    GString *text;
    GArray *marks;
    int line, depth;

    GHashTable *taken; /* identifiers, with the locals of the blocks that are open */
    GPtrArray *locals;
    GHashTable *bound;    /* what each $name stands for in this function */
    const EtType *result; /* of this function */
};

#define et_text(writer, ...) et_module_text((writer)->module, __VA_ARGS__)

/* lines.c */
/* The list of EtSourceFile pointers that `print` makes. */
GPtrArray *et_print_program(EtProgram *program, void (*print)(EtWriter *w));
/* Adds all that was printed since the last file to the list. `name` is a form. */
EtSourceFile *et_end_file(EtWriter *w, const char *name);
void et_print(EtWriter *w, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* An empty line, unless one is there. */
void et_print_gap(EtWriter *w);
/* The gap before a function, unless that is the first thing in its block. */
void et_part_functions(EtWriter *w);
/* Prints words in lines that fit the page. */
void et_print_wrapped(EtWriter *w, const char *first_start, const char *next_start,
                      const char *words);
/* Notes that the next line belongs to a record, unless that is ET_NONE. */
void et_mark(EtWriter *w, EtHandle subject, bool main_place);

/* forms.c. Each takes a form and what it is given; a form that is NULL comes to nothing. */
const char *et_fill_form(EtWriter *w, const char *const *parts);
void et_print_form(EtWriter *w, const char *const *parts);
#define et_form(writer, ...) et_fill_form(writer, (const char *const[]){__VA_ARGS__, NULL})
#define et_lines(writer, ...) et_print_form(writer, (const char *const[]){__VA_ARGS__, NULL})
/* For a whole function. */
#define et_fixed(writer, ...)                                                                      \
    (et_part_functions(writer), et_lines(writer, __VA_ARGS__), et_close_scope(writer, 0))

/* comments.c. A text may be the user's, or NULL. */
const char *et_comment_text(EtWriter *w, const EtCommentStyle *style, const char *text);
void et_comment_in(EtWriter *w, const EtCommentStyle *style, const char *text);
void et_comment(EtWriter *w, const char *text);
/* In the style that the language's tools show to a caller. */
void et_document(EtWriter *w, const char *text);
/* The words that open a generated file, and a starter file. */
const char *et_origin(EtWriter *w);
const char *et_starter_origin(EtWriter *w);

/* naming.c */
const char *et_in_case(EtWriter *w, const char *name, EtLetterCase letters);
/* A set of identifiers, from lists of words that end on NULL. */
GHashTable *et_names_new(EtWriter *w, const char *const *reserved);
/* Takes the identifier, or else the first free one with a suffix. */
const char *et_names_take(EtWriter *w, GHashTable *names, const char *wanted);
/* Spells every symbol of the module, once `type` is set. */
void et_name_symbols(EtWriter *w, const char *type);
const char *et_take_local(EtWriter *w, const char *wanted);
void et_name_local(EtWriter *w, EtSymbol *local, const char *prefix);
/* Frees the locals taken since there were `count`. */
void et_close_scope(EtWriter *w, guint count);
const char *et_type_name(EtWriter *w, const EtType *type);
/* The name of one of the machine's types, without the way to it. */
const char *et_own_type_name(EtWriter *w, const EtType *type);
const char *et_declaration(EtWriter *w, const EtType *type, const char *name);

/* expressions.c */
const char *et_expr(EtWriter *w, const EtExpr *expr);
/* The same, cast unless the language takes it as that type by itself. */
const char *et_expr_as(EtWriter *w, const EtExpr *expr, const EtType *type);
/* The same, cast if it is of an enumeration that is no number in this language. */
const char *et_expr_as_number(EtWriter *w, const EtExpr *expr);
/* With a line for each operand of an `and` or an `or`. */
const char *et_expr_in_lines(EtWriter *w, const EtExpr *expr);
const EtType *et_expr_type(const EtExpr *expr);
bool et_spelled_alike(const EtWriter *w, const EtType *a, const EtType *b);

/* statements.c */
/* Its statements, one indent further in. */
void et_print_block(EtWriter *w, const EtBlock *block);

/* declarations.c. A function's form is given its head. */
/* Opens a scope for the parameters. `first` is a form that goes before them, or NULL. */
const char *et_parameters(EtWriter *w, const EtSymbol *function, const char *first);
const char *et_function_name(const EtSymbol *function);
void et_print_function(EtWriter *w, const EtSymbol *function, const char *form);
void et_print_functions(EtWriter *w, const EtModule *module, EtRole first, EtRole last,
                        const char *form);
void et_print_prototype(EtWriter *w, const EtSymbol *function, const char *form);
void et_print_prototypes(EtWriter *w, const EtModule *module, EtRole first, EtRole last,
                         const char *form);
/* A datum's form is given its declaration, its value, its length, its name and its type. One that
 * ends on an opening bracket is followed by a list of the values. */
void et_print_datum(EtWriter *w, const EtSymbol *symbol, const char *form);
/* `array` is for arrays that start as zeros, and `list` for the others. */
void et_print_data(EtWriter *w, EtRole role, const char *single, const char *array,
                   const char *list);
/* The first and last forms are given the name, and the smallest type that could hold the members.
 */
void et_print_enumerations(EtWriter *w, const char *opening, const char *last_member,
                           const char *closing);
