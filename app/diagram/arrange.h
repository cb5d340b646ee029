#pragma once

/* Choosing where states go. Graphviz runs as a child process; where it is missing, fails or would
 * take too long, a built-in layout serves, so arranging always gives a result. */

#include "diagram/scene/scene.h"

#include <gio/gio.h>

/* Arranges the states in `selection` with all that is inside them, or everything if it holds no
 * state. One state alone keeps its place and has its inside arranged. It writes x, y, width and
 * height, and resets the routes of the arrows that this moves. */
void et_arrange(EtDocument *document, EtInts selection);

/* The same in three steps, of which the slow one in the middle may run in any thread. */
typedef struct EtArrangement EtArrangement;

EtArrangement *et_arrangement_new(const EtDocument *document, EtInts selection);
void et_arrangement_find(EtArrangement *arrangement, GCancellable *cancellable);
/* The document may have been edited meanwhile: states that are gone or have another parent are
 * skipped. It does nothing if finding was cancelled. */
void et_arrangement_apply(const EtArrangement *arrangement, EtDocument *document);
void et_arrangement_free(EtArrangement *arrangement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtArrangement, et_arrangement_free)

/* For an imported drawing: moves states apart, keeping their pattern, until their text and labels
 * fit. It does nothing unless every state has a position. */
void et_make_room(EtDocument *document);

/* The top left of a free place for a new state in `parent`, in absolute coordinates, on the grid.
 * It is beside `near` if that is not ET_NONE, with room between for an arrow with this label
 * (which may be NULL); `title` (which may be NULL too) gives the new state's size. */
EtPoint et_scene_free_place(EtScene *scene, EtHandle parent, EtHandle near, const char *title,
                            const char *label);
