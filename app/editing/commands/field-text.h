#pragma once

/* A record's fields as text, for forms and tables. A key is a field's key in the file, or one of:
 *   "label", "trigger"  a transition's whole label, and its events or delay
 *   "priority"          a transition's place among its source's, from 1
 *   "parent"            the state that holds a state or a variable
 *   "param.N.name", "param.N.type"  of the Nth parameter, from 0
 * A flag reads "true" or is empty, and a choice is its word in the file. */

#include "base/diagnostics.h"
#include "editing/names/completion.h"

/* Empty for a field that is absent, or a record that is gone. */
char *et_field_text_get(const EtDocument *document, EtHandle handle, const char *key);

/* Code and labels are kept, right or wrong. Text that the field cannot hold at all is refused with
 * the reason, and changes nothing. A new name reaches all its uses. */
bool et_field_text_set(EtDocument *document, EtHandle handle, const char *key, const char *text,
                       EtDiagnostics *problems);

/* False if the field holds no names to complete. */
bool et_field_text_kind(const EtDocument *document, EtHandle handle, const char *key,
                        EtTextKind *kind);

/* Whether a problem is about this field. If so, gives the bytes of its text that are at fault. */
bool et_field_text_locate(const EtDocument *document, EtHandle handle, const char *key,
                          const EtDiagnostic *problem, int *start, int *end);

/* A record in a few words: `Idle → Run: move [fast]`, `hp: int`. */
char *et_record_summary(const EtDocument *document, EtHandle handle);
