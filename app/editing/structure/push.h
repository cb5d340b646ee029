#pragma once

/* A state that grows, or is put among others, pushes them aside. */

#include "diagram/scene/scene.h"

/* Where every state and note is in its parent, noted before an edit. */
typedef GArray EtPlaces;

EtPlaces *et_places_new(const EtScene *scene);

/* Moves what the edit has crowded, in `document`, which the scene shows before and after.
 * Neighbours keep the gap that they had, up to what their labels need; boxes that overlapped
 * before, and have not been moved apart, are left alone. */
void et_push_aside(EtScene *scene, EtDocument *document, const EtPlaces *before);
