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
/* Where a pattern, compiled once and blind to case, matches the text; else NULL. `$w` in it stands
 * for the letters, marks and digits of any script, inside brackets. */
GMatchInfo *et_match(const char *pattern, const char *text);
bool et_matches(const char *pattern, const char *text);
/* A group's text, trimmed; empty if it took no part. */
char *et_group(const GMatchInfo *match, int group);
/* The text with every match replaced, as by g_regex_replace(). */
char *et_replace(const char *pattern, const char *text, const char *replacement);
/* The same through a function. */
char *et_replace_with(const char *pattern, const char *text, GRegexEvalCallback replace);
