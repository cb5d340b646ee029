#pragma once

/* The names that could finish the word before the cursor. */

#include "model/document.h"

typedef enum {
    ET_TEXT_LABEL,       /* event [guard] / code */
    ET_TEXT_QUICK_ENTRY, /* Source -> Target : label */
    ET_TEXT_TRIGGER,     /* a label's first part: events, or after(…) */
    ET_TEXT_EXPRESSION,
    ET_TEXT_CODE,
    ET_TEXT_STATES, /* states' ids, with commas between */
    ET_TEXT_SCRIPT, /* inputs */
} EtTextKind;

typedef struct {
    char *text;   /* what to insert */
    char *detail; /* what it is, in words */
} EtCompletion;

/* A list of EtCompletion pointers, the best first. Each replaces the bytes from `*start` to
 * `cursor`. `subject` is the state or transition that holds the text, which decides what is
 * visible; with ET_NONE all variables are. */
GPtrArray *et_complete(const EtDocument *document, EtHandle subject, EtTextKind kind,
                       const char *text, int cursor, int *start);
