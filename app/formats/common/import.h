#pragma once

/* What every reader of another format needs. */

#include "base/diagnostics.h"
#include "model/document.h"

/* A new name of the language, made from the first words of any text. `names`, a table that frees
 * its keys, holds those that are taken and owns the result. */
const char *et_import_name(GHashTable *names, const char *text, const char *fallback);
/* `wanted`, numbered if `ids` has it already. That table, of the same kind, owns the result. */
const char *et_import_id(GHashTable *ids, const char *wanted);

/* The names that an import has given out in its document. */
typedef struct {
    EtDocument *document;
    GHashTable *taken;    /* as et_import_name() wants it */
    GHashTable *declared; /* to each declaration, from the file's name or what it stands for */
} EtImportNames;

EtImportNames et_import_names(EtDocument *document);
void et_import_names_clear(EtImportNames *names);
/* The name of the condition or action that stands for `original`, which goes in its note. If that
 * is new it is named after `words`, and put in `*made` unless that is NULL. */
const char *et_import_stand_in(const EtImportNames *names, EtKind kind, const char *original,
                               const char *words, int line, EtDeclaration **made);

/* False, with an error, once a document has more states than a file may. */
bool et_import_has_room(const EtDocument *document, int line, EtDiagnostics *problems);

/* Makes an imported statechart run: whatever cannot is simplified or left out, with a warning. */
void et_import_make_runnable(EtDocument *document, EtDiagnostics *problems);

/* For a diagram that showed the notes of its states: if there are any, the machine shows them. */
void et_import_show_notes(EtDocument *document);

/* Adds `own`, which it takes, to `problems`, in the order of the lines. Gives the document, or
 * frees it if there is an error. Either of those may be NULL. */
EtDocument *et_import_finish(EtDocument *document, EtDiagnostics *own, EtDiagnostics *problems);
