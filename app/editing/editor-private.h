#pragma once

#include "editing/editor.h"
#include "editing/structure/push.h"
#include "editing/views.h"

typedef struct {
    EtDocument *document;
    EtInts selection;
} EtUndoStep;

typedef struct EtCheckRun EtCheckRun;

enum {
    PROP_MODIFIED = 1,
    PROP_CAN_UNDO,
    PROP_CAN_REDO,
    N_PROPERTIES
};

struct _EtEditor {
    GObject parent_instance;
    EtDocument *document;
    EtDocument *saved;
    EtUndoStep *before; /* the start of the open gesture */
    EtPlaces *places;   /* likewise */
    int depth;
    GQueue undo, redo;        /* of EtUndoStep, the nearest first */
    bool flags[N_PROPERTIES]; /* as last notified */

    EtInts selection;
    GHashTable *selected; /* the same handles, as a set */
    EtViews views;

    guint revision;
    EtCheckRun *check;
    bool checking;
    EtHandle asked_below; /* the records whose unfinished work is shown */

    GWeakRef typist;
    EtAmendment store_typed;
};

/* The document without the changes of an open gesture. */
static inline const EtDocument *et_editor_committed(EtEditor *self)
{
    return self->before ? self->before->document : self->document;
}

/* editor-checks.c */
EtCheckRun *et_check_run_new(guint revision);
void et_check_run_free(gpointer data);
void et_editor_start_check(EtEditor *self);
