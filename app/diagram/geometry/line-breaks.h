#pragma once

#include "diagram/geometry/typeset.h"

/* Breaks the lines of a label or of code, as et_typeset_code() describes. A word that is still too
 * long is left for Pango to wrap. */
void et_break_lines(EtText *text, double tidy);
