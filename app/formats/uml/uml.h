#pragma once

/* PlantUML's state diagrams and Mermaid's, which are two dialects of one notation. */

#include "formats/common/format.h"

extern const EtFormat et_plantuml_format, et_mermaid_format;

typedef enum {
    ET_PLANTUML,
    ET_MERMAID,
} EtDialect;

/* Comments that start so carry what the notation cannot: see docs/import.md. */
#define ET_UML_MARK "etape "

EtDocument *et_uml_read(const char *text, EtDialect dialect, EtDiagnostics *problems);
GBytes *et_uml_write(const EtDocument *document, EtDialect dialect, EtDiagnostics *problems);

/* Text as the dialect must have it to show just that, and back. */
char *et_uml_escape(const char *text, EtDialect dialect, bool in_quotes);
char *et_uml_unescape(const char *text, EtDialect dialect);
