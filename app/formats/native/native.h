#pragma once

/* NAME.fsm.json, as docs/file-format.md describes it. */

#include "base/diagnostics.h"
#include "model/document.h"

enum {
    ET_FORMAT_VERSION = 1
};
#define ET_NATIVE_SUFFIX ".fsm.json"

/* NULL if the text does not have a document's shape. A draft with mistakes in it is read. */
EtDocument *et_native_read(const char *text, EtDiagnostics *problems);

/* The same document always gives the same text, with each state and transition on its own line. */
char *et_native_write(const EtDocument *document);
