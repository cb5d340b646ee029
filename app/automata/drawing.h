#pragma once

/* Between an automaton and the document that draws it. */

#include "automata/automaton.h"

/* NULL if the document has errors, or is a statechart. States keep their document order. */
EtAutomaton *et_automaton_read(const EtDocument *document, EtDiagnostics *problems);

/* A new document. If `like`, which may be NULL, has all the same states, they keep their places.
 * NULL if it is too big for a file. */
EtDocument *et_automaton_draw(const EtAutomaton *automaton, const char *name,
                              const EtDocument *like, EtDiagnostics *problems);
