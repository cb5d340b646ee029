#pragma once

/* NAME.fsm.json, as docs/file-format.md describes it. */

#include "formats/common/format.h"

extern const EtFormat et_native_format;

enum {
    ET_FORMAT_VERSION = 1
};
#define ET_NATIVE_SUFFIX ".fsm.json"

/* NULL if the text does not have a document's shape. A draft with mistakes in it is read. */
EtDocument *et_native_read(const char *text, EtDiagnostics *problems);

/* The same document always gives the same text, with each state and transition on its own line. */
char *et_native_write(const EtDocument *document);
/* The same for a file. NULL if it would be too large to open again. */
GBytes *et_native_save(const EtDocument *document, EtDiagnostics *problems);
