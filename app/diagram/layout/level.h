#pragma once

/* The children of one parent as a flat graph. Layouts of it are offered, and the best is taken. */

#include "diagram/geometry/geometry.h"

#include <gio/gio.h>

typedef struct {
    double width, height;
    double left, right, above, below; /* room wanted around it, for loops and markers */
    bool initial;
    EtPoint centre; /* what a layout sets */
} EtVertex;

/* All the arrows between two vertices, in either direction. */
typedef struct {
    int from, to;
    int count;
    double label_width, label_height; /* of the largest label */
} EtEdge;

typedef struct {
    EtVertex *vertices;
    EtEdge *edges;
    int n_vertices, n_edges;
    double spread; /* room to add to every gap */
    EtPoint *best; /* the centres of the best offer, or NULL */
    double best_score;
} EtLevel;

EtRect et_vertex_box(const EtVertex *vertex);
/* The same with the room around it. */
EtRect et_vertex_ground(const EtVertex *vertex);
/* The room that an edge's arrows and labels take across it, when it is horizontal or else upright.
 */
double et_edge_breadth(const EtEdge *edge, bool horizontal);
/* What the vertices and the likely places of labels cover. */
EtRect et_level_bounds(const EtLevel *level);
#define ET_PAGE_SHAPE 1.6
/* The height of the smallest landscape page that holds this. */
double et_page_size(double width, double height);

/* What a page of that height is worth in length of arrows, for a diagram of so many states. */
double et_page_cost(double size, int states);

/* Offers the present centres. `favour`, near 1, scales the score: lower wins. */
void et_level_offer(EtLevel *level, double favour);
/* Sets the centres from the best offer, and frees that. */
void et_level_take_best(EtLevel *level);

/* Offers layouts that put the vertices in rows and columns, with about `effort` basic steps. */
void et_offer_rows_and_columns(EtLevel *level, guint32 seed, double effort);
/* Offers Graphviz's layouts, or none if it is missing, fails or takes too long; then it gives
 * false, as asking again is unlikely to help. */
bool et_offer_graphviz(EtLevel *level, GCancellable *cancellable);
/* Places regions side by side or stacked, and enlarges them to fill their rows and columns. */
void et_level_tile_regions(EtLevel *level);
/* Sets the centres from a column and a row for each vertex. */
void et_level_space_cells(EtLevel *level, const int *columns, const int *rows);
