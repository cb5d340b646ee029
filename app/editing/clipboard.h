#pragma once

/* Copying part of a machine. The copy is a small machine of its own, which travels between windows
 * as the text of a native file. */

#include "base/diagnostics.h"
#include "diagram/scene/scene.h"

/* The states and notes among `handles`, with all inside them, the transitions among them, and the
 * declarations that their code needs. Positions are absolute. NULL if there are none. */
EtDocument *et_copy(EtScene *scene, EtInts handles);

/* Adds a copy to `parent`, at or near `corner` where it covers nothing. States and their own
 * variables get new names where theirs are taken; a declaration is shared with a like one of the
 * same name. It changes `copy`. Returns the outermost new states and the notes, for the caller to
 * clear; none, with a reason, if they cannot go there. */
EtInts et_paste(EtDocument *document, EtDocument *copy, EtHandle parent, EtPoint corner,
                EtDiagnostics *problems);

/* The same for a whole machine, which is arranged if it has no positions. A document without states
 * also takes its kind, its start and its settings. */
EtInts et_paste_machine(EtDocument *document, EtDocument *copy, EtHandle parent, EtPoint corner,
                        EtDiagnostics *problems);

/* Copies states and notes beside themselves, with the arrows that leave them; or if there are
 * none, transitions. */
EtInts et_duplicate(EtScene *scene, EtDocument *document, EtInts handles);
