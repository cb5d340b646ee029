#pragma once

/* What every writer of another format needs. */

#include "base/diagnostics.h"
#include "diagram/scene/scene.h"

typedef enum {
    /* Without these, a machine still behaves the same. */
    ET_LOSS_PLACES = 1 << 0,
    ET_LOSS_TESTS = 1 << 1,
    ET_LOSS_NOTES = 1 << 2, /* on the canvas */
    /* Without these it does not, and their warnings have the code "changes-behaviour". */
    ET_LOSS_DRAFT = 1 << 3, /* arrows to states that do not exist */
    ET_LOSS_NESTING = 1 << 4,
    ET_LOSS_TYPES = 1 << 5,
    ET_LOSS_CODE = 1 << 6, /* with guards and delays; but not outputs */
    ET_LOSS_OUTPUTS = 1 << 7,
    ET_LOSS_CHANCE = 1 << 8,
    ET_LOSS_STACKS = 1 << 9,
    ET_LOSS_FRAMES = 1 << 10,
} EtLosses;

#define ET_LOSS_ALL_BUT_FLAT                                                                       \
    (ET_LOSS_TESTS | ET_LOSS_NOTES | ET_LOSS_DRAFT | ET_LOSS_NESTING | ET_LOSS_TYPES |             \
     ET_LOSS_CODE | ET_LOSS_CHANCE | ET_LOSS_STACKS)

/* Those of the kinds that a document has. */
EtLosses et_find_losses(const EtDocument *document, EtLosses kinds);
/* The same, with a warning for each at the first place that has it. */
EtLosses et_report_losses(const EtDocument *document, const char *format, EtLosses kinds,
                          EtDiagnostics *problems);
void et_warn_of_change(EtDiagnostics *problems, int line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A scene in which every state is drawn, though some be collapsed. */
EtScene *et_scene_unfolded(const EtDocument *document);
/* The states that a state or the machine starts in. Borrowed. */
EtInts et_first_states(const EtDocument *document, EtHandle parent);
/* Appends text as XML takes it in an attribute or an element. */
void et_append_xml(GString *out, const char *text);
