#pragma once

#include "formats/common/format.h"

extern const EtFormat et_jflap_format;

/* The code of the warning that `a,b` was read as “a or b”. */
#define ET_COMMA_WARNING "jflap-comma"

/* The same format, read as JFLAP itself does: a comma is a symbol like any other. */
extern const EtFormat et_jflap_literal_format;

GBytes *et_jflap_write(const EtDocument *document, EtDiagnostics *problems);

/* JFLAP's circles are smaller than ours, and its positions are their centres. */
#define ET_JFLAP_SCALE 1.25
