#pragma once

/* Finding room for what is new, without moving what is there. */

#include "diagram/scene/scene.h"

/* The nearest multiple of ET_GRID. */
double et_on_grid(double value);

/* How many states have no position. */
int et_count_unplaced(const EtDocument *document);

/* The scene of a document, whose states and notes are all given the positions that it shows. */
EtScene *et_pinned_scene(EtDocument *document);

/* The box round those of the records that are drawn. False if none is. */
bool et_joint_box(EtScene *scene, EtInts handles, EtRect *box);

/* Whether a state shows children, or has been given the room for some. */
bool et_is_open_parent(EtScene *scene, EtHandle state);

/* Moves states and notes from where the scene has them. None may lie within another. */
void et_shift(EtScene *scene, EtDocument *document, EtInts handles, EtPoint offset);

/* Moves children of `parent`, and notes, together and as little as it takes to cover no other. */
void et_move_clear(EtDocument *document, EtInts handles, EtHandle parent);

/* Lays every state out afresh if one covers another, or a label has no room between two. */
void et_lay_out_if_cramped(EtDocument *document);

/* Adds a state without a position. et_pin() then lays out all such states together. */
EtHandle et_new_loose_state(EtDocument *document, EtHandle parent, const char *id);
void et_pin(EtDocument *document);

/* Adds a state at a free place; beside `near`, if that is not ET_NONE, with room for `label`. */
EtHandle et_new_state_near(EtDocument *document, EtHandle parent, const char *name, EtHandle near,
                           const char *label);
/* Adds a state with a default name, centred on a point. */
EtHandle et_new_state_at(EtScene *scene, EtDocument *document, EtHandle parent, EtPoint centre);
EtHandle et_new_note_at(EtDocument *document, EtPoint corner);
