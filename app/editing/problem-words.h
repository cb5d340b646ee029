#pragma once

/* Problems as the window tells them. */

#include "base/diagnostics.h"
#include "model/document.h"

/* Whether a warning only says that something is not drawn yet. */
bool et_problem_is_unfinished_work(const EtDiagnostic *problem);

/* Adds a copy whose place has the window's word for the field, not the file's key. */
void et_problem_retell(EtDiagnostics *list, const EtDocument *document,
                       const EtDiagnostic *problem);
