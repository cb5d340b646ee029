#pragma once

#include "model/document.h"

/* An input script for one version of a document, with the names that a later version gives the
 * same states, variables, conditions and events. NULL if it stays as it is. */
char *et_script_follow_renames(const char *script, const EtDocument *before,
                               const EtDocument *after);
