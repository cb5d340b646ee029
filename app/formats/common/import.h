#pragma once

/* What every reader of another format needs. */

#include "base/diagnostics.h"
#include "model/document.h"

/* A new name of the language, made from the first words of any text. `names`, a table that frees
 * its keys, holds those that are taken and owns the result. */
const char *et_import_name(GHashTable *names, const char *text, const char *fallback);
/* `wanted`, numbered if `ids` has it already. That table, of the same kind, owns the result. */
const char *et_import_id(GHashTable *ids, const char *wanted);

/* False, with an error, once a document has more states than a file may. */
bool et_import_has_room(const EtDocument *document, int line, EtDiagnostics *problems);

/* Makes an imported statechart run: whatever cannot is simplified or left out, with a warning. */
void et_import_make_runnable(EtDocument *document, EtDiagnostics *problems);

/* Adds `own`, which it takes, to `problems`, in the order of the lines. Gives the document, or
 * frees it if there is an error. Either of those may be NULL. */
EtDocument *et_import_finish(EtDocument *document, EtDiagnostics *own, EtDiagnostics *problems);

/* Adds a line to a text, which may be NULL. */
void et_add_line(char **text, const char *line);
