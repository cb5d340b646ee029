#pragma once

/* Gives positions to the states and notes of a scene that have none. */

#include "diagram/layout/level.h"
#include "diagram/scene/scene-private.h"

/* All zero is the quick way, for showing a file. */
typedef struct {
    bool thorough;         /* take longer, and ask Graphviz too */
    const EtScene *before; /* if not NULL, states stay near where they are in this scene */
    GCancellable *cancellable;
} EtPlacing;

/* Also brings every box up to date. */
void et_place(EtScene *scene, const EtPlacing *how);

/* One end of a transition, with one of its targets, as one state's children see it. */
typedef struct {
    EtHandle transition;
    EtHandle from, to; /* children of that state, or the state itself */
} EtTie;

typedef struct {
    EtHandle inner, outer;
} EtCrossing;

/* What is known of one state's children while they are placed. */
typedef struct {
    GArray *ties;  /* of EtTie, or NULL */
    GArray *exits; /* of EtCrossing, or NULL: transitions that cross the state's border */
    double spread;
    EtRect area; /* what they cover, from its origin, if all were laid out together */
} EtFamily;

/* families.c */

/* An array by handle. */
EtFamily *et_families_new(const EtScene *scene);
void et_families_free(const EtScene *scene, EtFamily *families);
/* The graph of some of a state's children, in the order given. Free its two arrays. */
EtGraph et_family_graph(EtScene *scene, const EtFamily *family, EtInts members);
/* Mirrors a state's children if that brings them nearer to what they are joined to outside. */
void et_family_face_outward(const EtScene *scene, const EtFigure *parent, const EtFamily *family);

/* free-place.c */

/* A place for a box of `size` beside `near`, clear of the EtRects in `taken`, `gap` away, and not
 * above or left of `limit`. With `on_top`, the place of `near` itself is tried first. */
EtPoint et_find_place(const GArray *taken, EtRect near, EtPoint size, EtPoint gap, EtPoint limit,
                      bool on_top);
/* The gap that an arrow with this label needs between two states. */
EtPoint et_gap_for_label(const EtText *label);
