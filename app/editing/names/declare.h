#pragma once

/* Declaring the names that code uses, each with its kind and types guessed from that use. */

#include "model/document.h"

/* Offers, as EtDeclaration pointers that are in no document: one for each undeclared name in a
 * state's code or a transition's label, or in the whole document for ET_NONE. */
GPtrArray *et_undeclared(const EtDocument *document, EtHandle subject);
/* An offer in words, for a button: `Declare action beep(int)`. */
char *et_proposal_describe(const EtDeclaration *proposal);
void et_declare(EtDocument *document, const EtDeclaration *proposal);
/* Accepts every offer, and counts them. */
guint et_declare_undeclared(EtDocument *document, EtHandle subject);

/* Adds a declaration of this kind under a name that nothing has yet. */
EtHandle et_declare_new(EtDocument *document, EtKind kind, EtHandle owner);

/* What follows a declaration's name, in short: `: int`, `(string)` or nothing. */
char *et_signature(const EtDeclaration *declaration);
