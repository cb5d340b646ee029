#pragma once

#include "formats/common/format.h"

extern const EtFormat et_jflap_format;

GBytes *et_jflap_write(const EtDocument *document, EtDiagnostics *problems);

/* JFLAP's circles are smaller than ours, and its positions are their centres. */
#define ET_JFLAP_SCALE 1.25
