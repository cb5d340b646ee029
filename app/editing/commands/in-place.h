#pragma once

/* The pieces of text that are typed in place on the diagram. */

#include "base/diagnostics.h"
#include "editing/names/completion.h"

typedef enum {
    ET_SLOT_NONE,
    ET_SLOT_NAME,
    ET_SLOT_LABEL,
    ET_SLOT_CODE,
    ET_SLOT_NOTE,
    ET_SLOT_DECLARATION, /* one to add to a state or the machine, as in `int hp = 3` */
} EtSlotKind;

typedef struct {
    EtSlotKind kind;
    EtHandle handle;
    EtMoment moment; /* of code */
} EtSlot;

/* A state's name, a transition's label or a note's text. */
EtSlot et_main_slot(const EtDocument *document, EtHandle handle);

char *et_slot_text(const EtDocument *document, EtSlot slot);

/* Labels and code are kept whatever mistakes are in them. A name or a declaration that cannot be
 * used is refused with the reason. A note left empty is removed. */
bool et_slot_store(EtDocument *document, EtSlot slot, const char *text, EtDiagnostics *problems);

/* The first error that storing the text would give it, with `start` and `end` in bytes of that
 * text, or NULL. It belongs to `problems`. In a big document only the syntax is checked. */
const EtDiagnostic *et_slot_mistake(const EtDocument *document, EtSlot slot, const char *text,
                                    EtDiagnostics *problems);
