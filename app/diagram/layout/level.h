#pragma once

/* The children of one state as a flat graph, which is all that a layout sees. */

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
} EtGraph;

EtRect et_vertex_box(const EtVertex *vertex);
/* The same with the room around it. */
EtRect et_vertex_ground(const EtVertex *vertex);
/* The room that an edge's arrows and labels take across it, when it is level or else upright. */
double et_edge_breadth(const EtEdge *edge, bool level);
/* What the vertices and the likely places of labels cover. */
EtRect et_graph_bounds(const EtGraph *graph);

/* Keeps the best of several layouts of a graph. */
typedef struct {
    EtGraph *graph;
    EtPoint *best; /* NULL until one is entered */
    double best_score;
} EtContest;

/* Enters the graph's present centres. `favour`, near 1, scales the score: lower wins. */
void et_contest_enter(EtContest *contest, double favour);
/* Gives the graph the winner's centres, and frees what the contest holds. */
void et_contest_end(EtContest *contest);

/* Enters layouts that put the vertices in rows and columns, with about `effort` basic steps. */
void et_layout_grid(EtContest *contest, guint32 seed, double effort);
/* Enters Graphviz's layouts, or none if it is missing, fails or takes too long; then it gives
 * false, as asking again is unlikely to help. */
bool et_layout_graphviz(EtContest *contest, GCancellable *cancellable);
/* Places regions side by side or stacked, and enlarges them to fill their rows and columns. */
void et_layout_regions(EtGraph *graph);
/* Sets the centres from a column and a row for each vertex. */
void et_graph_space_cells(EtGraph *graph, const int *columns, const int *rows);
