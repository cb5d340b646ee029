#pragma once

/* The pieces of text that are typed in place on the diagram. */

#include "base/diagnostics.h"
#include "editing/names/completion.h"

typedef enum {
    ET_IN_PLACE_NONE,
    ET_IN_PLACE_NAME,
    ET_IN_PLACE_LABEL,
    ET_IN_PLACE_CODE,
    ET_IN_PLACE_NOTE,
    ET_IN_PLACE_DECLARATION, /* one to add to a state or the machine, as in `int hp = 3` */
} EtInPlaceKind;

typedef struct {
    EtInPlaceKind kind;
    EtHandle handle;
    EtMoment moment; /* of code */
} EtInPlace;

/* A state's name, a transition's label or a note's text. */
EtInPlace et_in_place_main(const EtDocument *document, EtHandle handle);

char *et_in_place_text(const EtDocument *document, EtInPlace piece);
/* Typed text in the language's form, as it would be stored. */
char *et_in_place_written(const EtDocument *document, EtInPlace piece, const char *text);

/* Labels and code are kept whatever mistakes are in them. A name or a declaration that cannot be
 * used is refused with the reason. A note left empty is removed. */
bool et_in_place_store(EtDocument *document, EtInPlace piece, const char *text,
                       EtDiagnostics *problems);

/* The first error that storing the text would give it, with `start` and `end` in bytes of that
 * text, or NULL. It belongs to `problems`. In a big document only the syntax is checked. */
const EtDiagnostic *et_in_place_mistake(const EtDocument *document, EtInPlace piece,
                                        const char *text, EtDiagnostics *problems);
