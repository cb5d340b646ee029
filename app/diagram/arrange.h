#pragma once

/* Choosing where states go. Graphviz runs as a child process; where it is missing, fails or would
 * take too long, a built-in layout serves, so arranging always gives a result. */

#include "diagram/scene/scene.h"

#include <gio/gio.h>

/* New positions and sizes for some states. */
typedef GArray EtArrangement;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtArrangement, g_array_unref)

/* Arranges the states in `selection` with all that is inside them, or everything if it holds no
 * state. One state alone keeps its place and has its inside arranged. It blocks, may run in any
 * thread, and gives NULL only when cancelled. */
EtArrangement *et_arrange(const EtDocument *document, EtInts selection, GCancellable *cancellable);

/* The same in a thread, on copies of the document and the selection. */
void et_arrange_async(const EtDocument *document, EtInts selection, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer data);
EtArrangement *et_arrange_finish(GAsyncResult *result, GError **error);

/* Writes x, y, width and height, and resets the routes of the arrows that this moves. The document
 * may have been edited meanwhile: states that are gone or have another parent are skipped. */
void et_arrangement_apply(const EtArrangement *arrangement, EtDocument *document);

/* For an imported drawing: moves states apart, keeping their pattern, until their text and labels
 * fit. It does nothing unless every state has a position. */
void et_make_room(EtDocument *document);

/* The top left of a free place for a new state in `parent`, in absolute coordinates, on the grid.
 * It is beside `near` if that is not ET_NONE, with room between for an arrow with this label
 * (which may be NULL); `title` (which may be NULL too) gives the new state's size. */
EtPoint et_scene_free_place(EtScene *scene, EtHandle parent, EtHandle near, const char *title,
                            const char *label);
