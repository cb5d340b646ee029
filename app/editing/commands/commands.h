#pragma once

/* Named edits of the selection that ask the user nothing, for menus and keys. */

#include "diagram/scene/scene.h"
#include "editing/editor.h"

/* What is true of a selection. "On" speaks of the record chosen last. */
typedef enum {
    ET_HAS_DRAWN = 1 << 0, /* a state, a transition or a note */
    ET_HAS_BOX = 1 << 1,   /* a state or a note */
    ET_HAS_TWO_BOXES = 1 << 2,
    ET_HAS_THREE_BOXES = 1 << 3,
    ET_ON_STATE = 1 << 4,
    ET_ON_HOLDER = 1 << 5, /* a state that can have children */
    ET_ON_PARENT = 1 << 6, /* one that has some */
    ET_ON_CHILD = 1 << 7,
    ET_ON_ALTERNATIVE = 1 << 8, /* a state that is not a region */
    ET_ON_TRANSITION = 1 << 9,
    ET_ON_ARROW = 1 << 10, /* a transition with a target */
    ET_IN_STATECHART = 1 << 11,
    ET_IN_AUTOMATON = 1 << 12,
    ET_HAS_STATE = 1 << 13,
} EtSituation;

EtSituation et_situation(const EtDocument *document, EtInts selection);

/* Selects what was chosen all at once. The states go last, so that commands are about them. */
void et_select_group(EtEditor *editor, EtInts handles);

typedef struct EtCommandCall EtCommandCall;

typedef struct {
    const char *name;
    EtSituation needs;
    bool takes_word;
    /* It runs once for the whole selection, or else for each selected record of one kind. */
    void (*run)(const EtCommandCall *call);
    EtKind each;
    void (*run_each)(const EtCommandCall *call, EtHandle handle);
    const char *field; /* without run_each, the word is put in this: see field-text.h */
} EtCommand;

/* Ends on one whose name is NULL. */
extern const EtCommand et_commands[];

/* Runs one as a step of undo. False if there is no such command, or the selection does not suit it.
 * `scene` shows the editor's document. */
bool et_apply_command(EtEditor *editor, EtScene *scene, const char *name, const char *word);
