#pragma once

/* An "else" is a transition without a guard that is tried after its rivals: those of its source
 * that wait for the same thing. */

#include "model/document.h"

/* Moves a guarded transition before an else that would hide it, or an else after its rivals. */
void et_keep_else_last(EtDocument *document, EtHandle transition);

/* The transition whose event a bare `else` typed on this one shares, or NULL if it needs none. */
const EtTransition *et_else_partner(const EtDocument *document, EtHandle transition);
