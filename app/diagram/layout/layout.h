#pragma once

/* From a graph of boxes and labels to positions. */

#include "diagram/geometry/graph.h"

#include <gio/gio.h>

/* All zero is the quick way, for showing a file. */
typedef struct {
    bool thorough;         /* take longer, and ask Graphviz too */
    const EtGraph *before; /* if not NULL, boxes stay near where they are in this graph */
    GCancellable *cancellable;
} EtLayoutOptions;

/* Gives a position to each box that has none, and brings every outline up to date. */
void et_layout(EtGraph *graph, const EtLayoutOptions *how);
/* The top left of a free place in `parent` for a new box of this size, beside `near` if that is a
 * box, with room for an arrow with this label. */
EtPoint et_layout_free_place(EtGraph *graph, EtHandle parent, EtHandle near, EtPoint size,
                             const EtText *label);
