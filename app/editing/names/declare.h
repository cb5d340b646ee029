#pragma once

/* Declaring the names that code uses, each with its kind and types guessed from that use. */

#include "model/document.h"

typedef struct {
    EtKind kind; /* a variable, a condition, an action, or an event raised with values */
    char *name;
    const EtType *type; /* of a variable or a condition */
    GArray *params;     /* of EtParameter, or NULL */
} EtProposal;

/* A list of EtProposal pointers: one for each undeclared name in a state's code or a transition's
 * label, or in the whole document for ET_NONE. */
GPtrArray *et_undeclared(const EtDocument *document, EtHandle subject);

/* The offer in words, for a button: `Declare action beep(int)`. */
char *et_proposal_describe(const EtProposal *proposal);

/* Adds the declaration to the machine. */
EtHandle et_declare(EtDocument *document, const EtProposal *proposal);

/* Adds a declaration of this kind under a name that nothing has yet. */
EtHandle et_declare_new(EtDocument *document, EtKind kind, EtHandle owner);

/* A declaration in short: `hp: int`, `landed`, `play(string)`. */
char *et_signature(EtKind kind, const char *name, const EtType *type, const GArray *params);
