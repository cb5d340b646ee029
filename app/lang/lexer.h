#pragma once

#include "base/diagnostics.h"
#include "lang/types.h"

typedef enum {
    ET_TOKEN_END,
    ET_TOKEN_NEWLINE,
    ET_TOKEN_NAME,   /* keywords too */
    ET_TOKEN_NUMBER, /* an int, a character, a float or a time */
    ET_TOKEN_STRING,
    ET_TOKEN_SIGN,    /* an operator or a bracket */
    ET_TOKEN_MISTAKE, /* reported; lexing can go on after it */
} EtTokenKind;

typedef struct {
    EtTokenKind kind;
    int start, end;     /* bytes of the text */
    const EtType *type; /* of a number */
    EtValue value;      /* a decimal int may be 2^31 here, for the parser to negate */
} EtToken;

/* The first token at or after `offset`. Comments, written as in C, are skipped. */
EtToken et_lex(const char *text, int offset, EtDiagnostics *problems);

bool et_token_is(const char *text, EtToken token, const char *spelling);

/* A name's spelling, or a string's content with its escapes undone. */
char *et_token_text(const char *text, EtToken token);

/* Whether the text is one name of the language, reserved or not. */
bool et_is_identifier(const char *text);

bool et_is_reserved(const char *name);

/* Appends a state's id as `in()` and `force()` take it: quoted unless it is an identifier. */
void et_append_state_name(GString *out, const char *id);
/* Appends an event's name as `raise` takes it: quoted unless it is identifiers joined by dots. */
void et_append_raised_name(GString *out, const char *event);
