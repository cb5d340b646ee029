#pragma once

/* W3C SCXML, as docs/import.md describes it. */

#include "formats/common/format.h"

extern const EtFormat et_scxml_format;

GBytes *et_scxml_write(const EtDocument *document, EtDiagnostics *problems);
