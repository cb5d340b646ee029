#pragma once

/* Every format that a document is read from or written to. Code targets are in codegen/. */

#include "formats/native/native.h"

/* All the formats, the native one first, ending on NULL. */
extern const EtFormat *const et_formats[];
const EtFormat *et_format_find(const char *name);
/* The format whose suffix ends a file's name, or NULL. */
const EtFormat *et_format_for_name(const char *file_name);
/* Whether `path` is the file `source` itself, and that is not in the native format. */
bool et_is_imported_original(const char *source, const char *path);

/* Reads bytes of any format, known by their content, else by `file_name`, which may be NULL and
 * also names a machine that has no name. `format`, which may be NULL, gets the format. */
EtDocument *et_document_read(GBytes *bytes, const char *file_name, EtReadOptions options,
                             const EtFormat **format, EtDiagnostics *problems);
EtDocument *et_document_load(const char *path, EtReadOptions options, const EtFormat **format,
                             EtDiagnostics *problems);
/* Writes the file atomically. */
bool et_document_save(const EtDocument *document, const char *path, const EtFormat *format,
                      EtDiagnostics *problems);
