#pragma once

/* Edits of a machine's structure, for every view. Call them between et_editor_begin() and
 * et_editor_commit(). They keep marks of initial states valid, and give a state that is new to its
 * parent a free place there; no other state moves until the commit. */

#include "model/document.h"

/* `wanted` if no state has that id, else the same with the lowest number that makes it new. */
char *et_unique_id(const EtDocument *document, const char *wanted);
/* The same among any set of strings. */
char *et_unique_name(GHashTable *taken, const char *wanted);

/* Whether states can be put in this one: the machine, or a normal or parallel state of a
 * statechart that is not nested too deep. */
bool et_can_hold_states(const EtDocument *document, EtHandle state);

/* Adds a state at a free place. `name` is made unique, and may be NULL for a default. */
EtHandle et_new_state(EtDocument *document, EtHandle parent, const char *name);
/* Adds a transition without a label; it is local if it goes from a state to one inside it.
 * `to` may be ET_NONE. */
EtHandle et_connect(EtDocument *document, EtHandle from, EtHandle to);

/* A state with children can only be normal or parallel, and an automaton's only normal. */
bool et_can_set_state_type(const EtDocument *document, EtHandle state, EtStateType type);
void et_set_state_type(EtDocument *document, EtHandle state, EtStateType type);

/* Whether its parent starts in this state, by a mark or as the first child. */
bool et_is_initial(const EtDocument *document, EtHandle state);
/* Marks the first child of a parent that starts there by default, before their order changes. */
void et_keep_start(EtDocument *document, EtHandle parent);
/* Makes its parent start in it. An automaton may start in several, so there the mark is toggled. */
void et_mark_initial(EtDocument *document, EtHandle state);

/* Whether a state of one document, with its descendants, is not too deep in a parent of another. */
bool et_fits_within(const EtDocument *from, EtHandle state, const EtDocument *into,
                    EtHandle parent);
bool et_can_nest(const EtDocument *document, EtHandle state, EtHandle parent);
/* Makes a state the last child of `parent`, which may be ET_ROOT. False if it cannot be. */
bool et_nest(EtDocument *document, EtHandle state, EtHandle parent);
/* The same, leaving its position to the caller. */
bool et_reparent(EtDocument *document, EtHandle state, EtHandle parent);

/* Puts the states among `handles` in a new parent, where they stand. ET_NONE if there are none. */
EtHandle et_wrap(EtDocument *document, EtInts handles);
/* Makes a state parallel, its children so far becoming the first region, and returns a new region.
 * ET_NONE if it cannot hold states. */
EtHandle et_add_region(EtDocument *document, EtHandle state);

/* Opens a state and all those above it that are collapsed. */
void et_expand(EtDocument *document, EtHandle state);
/* Does nothing to a state without children. */
void et_toggle_collapsed(EtDocument *document, EtHandle state);

/* Moves a transition among its source's, or a state among its siblings, by `steps` places; a
 * negative number is earlier. False if it was already at that end. */
bool et_shift_order(EtDocument *document, EtHandle handle, int steps);

/* Both straighten the arrow. `target` may be ET_NONE; giving a pop a target makes it external. */
void et_set_source(EtDocument *document, EtHandle transition, EtHandle source);
void et_set_target(EtDocument *document, EtHandle transition, EtHandle target);
/* The same for the target at one position among several. */
void et_replace_target(EtDocument *document, EtHandle transition, int position, EtHandle target);
/* Adds a target to those that a transition has, or takes it away, for entering several regions. */
void et_toggle_target(EtDocument *document, EtHandle transition, EtHandle target);
/* A pop loses its targets. */
void et_set_mode(EtDocument *document, EtHandle transition, EtMode mode);

/* Those of the handles that are of this kind and lie within no other of them, in document
 * order. The caller clears the list. */
EtInts et_outermost(const EtDocument *document, EtInts handles, EtKind kind);
/* The same for states, followed by notes. */
EtInts et_outermost_boxes(const EtDocument *document, EtInts handles);
