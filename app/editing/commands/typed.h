#pragma once

/* Labels as people type them, such as `insert coin [else] / credit++`, put in the language's form.
 */

#include "base/diagnostics.h"
#include "model/document.h"

/* What is not understood stays as it is, for the check to explain. `transition`, which may be
 * ET_NONE, is the one being labelled: a bare `else` takes the event of its rivals. */
char *et_typed_label(const EtDocument *document, EtHandle transition, const char *text);
/* The same for code alone: `n++; beep` is `n += 1; beep()`. */
char *et_typed_code(const EtDocument *document, const char *text);
/* Whether a label, or a guard alone, says `else`. */
bool et_typed_says_else(const EtDocument *document, const char *text);

/* Once a label typed as `coin(amount) / …` is stored, gives the event those parameters. */
void et_typed_declare_event(EtDocument *document, EtHandle transition, const char *text);
/* Stores such a label, with its event's parameters, and keeps an else last. */
void et_type_label(EtDocument *document, EtHandle transition, const char *text);

/* Moves a mistake's bytes from the text as it is written to the text as it was typed. */
void et_typed_locate(EtDiagnostic *mistake, const char *typed, const char *written);
