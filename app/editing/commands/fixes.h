#pragma once

/* The one obvious edit that answers a warning, where there is one. */

#include "base/diagnostics.h"
#include "model/document.h"

/* The words for its button, translated; NULL if there is no fix, or the document has moved on. */
const char *et_fix_title(const EtDocument *document, const EtDiagnostic *problem);
/* Call it between et_editor_begin() and et_editor_commit(). */
void et_fix_apply(EtDocument *document, const EtDiagnostic *problem);
