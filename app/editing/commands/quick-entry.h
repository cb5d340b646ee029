#pragma once

/* Building a machine from lines of text, as docs/drawing.md describes:
 *
 *   Idle -> Run : move [speed > 0]      Alive { Idle, Run }, final Dead
 *   Idle : entry / play("idle")         int hp = 3
 */

#include "base/diagnostics.h"
#include "model/document.h"

/* Makes whatever the lines name that does not exist yet. A line that starts with an arrow or a
 * colon speaks of `context`, a state or ET_NONE. A new state that is not beside another within
 * `home` goes in that parent. `subjects` gets what the lines were about.
 * After a mistake, reported with its bytes, it gives false and the caller cancels the edit. */
bool et_quick_entry(EtDocument *document, const char *text, EtHandle context, EtHandle home,
                    EtInts *subjects, EtDiagnostics *problems);

/* What the lines would add, or their first mistake, in words. */
char *et_quick_preview(const EtDocument *document, const char *text, EtHandle context,
                       EtHandle home, bool *is_mistake);

/* The context for the line after one about `subject`: that state, or where that transition leads.
 */
EtHandle et_quick_context(const EtDocument *document, EtHandle subject);

/* Whether the text starts like a declaration. */
bool et_is_declaration(const char *text);
/* Adds a declaration, or changes the one of that name and kind. A variable belongs to `owner`.
 * ET_NONE after a mistake, which leaves the document as it was. */
EtHandle et_quick_declare(EtDocument *document, EtHandle owner, const char *text,
                          EtDiagnostics *problems);

/* A state's id as a line takes it: quoted only if it must be. */
char *et_quick_name(const char *id);
