#pragma once

/* Renaming, with every use in labels, code, drafts and scenarios. A name that would clash, or
 * change what the machine does, is refused with the reason, and the document is left as it was.
 * Call these between et_editor_begin() and et_editor_commit(). */

#include "base/diagnostics.h"
#include "model/document.h"

/* Renames a state (its id), a variable, a condition, an action, a declared event, a scenario or
 * the machine. */
bool et_rename(EtDocument *document, EtHandle handle, const char *name, EtDiagnostics *problems);

/* Renames an event, declared or not, and those below it: with `door` goes `door.open`. */
bool et_rename_event(EtDocument *document, const char *old, const char *name,
                     EtDiagnostics *problems);

/* Renames a parameter of an event or an action. */
bool et_rename_parameter(EtDocument *document, EtHandle declaration, int position, const char *name,
                         EtDiagnostics *problems);

/* An input script for one version of a document, with the names that a later version gives the
 * same states, variables, conditions and events. NULL if it stays as it is. */
char *et_script_follow_renames(const char *script, const EtDocument *before,
                               const EtDocument *after);
