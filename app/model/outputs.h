#pragma once

/* Labels as textbooks write them. An automaton's is a list of symbols, whatever signs they are. A
 * Mealy or Moore machine is a statechart with the action output(string), and there `a/x` is short
 * for `a / output("x")`. */

#include "model/document.h"

#define ET_OUTPUT_ACTION "output"
#define ET_EPSILON_SIGN "ε"

bool et_is_transducer(const EtDocument *document);
/* Makes a statechart one, unless it is. */
void et_declare_output(EtDocument *document);
/* `output("x")`. */
char *et_output_code(const char *text);
/* The x of code that is just that, else NULL. */
char *et_output_of(const char *code);

/* The short form of a label, or NULL if it has none. */
char *et_short_label(const EtDocument *document, const EtTransition *transition);
/* Whether typed text is in a short form, which has no mistakes. */
bool et_is_short_label(const EtDocument *document, const char *text);
/* A label as pictures show it: short if it can be, and so ε where an automaton reads nothing. */
char *et_drawn_label(const EtDocument *document, EtHandle transition);
/* The same as it is typed, where that one is empty. */
char *et_document_label(const EtDocument *document, EtHandle transition);
void et_document_set_label(EtDocument *document, EtHandle transition, const char *text);
