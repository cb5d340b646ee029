#include "diagram/layout/level.h"

#include "diagram/scene/scene-private.h"

enum {
    MOST_COMPARED = 1500, /* edges; the search for crossings is quadratic */
    REGION_GAP = 20,
};

#define GOOD_ASPECT 1.5

EtRect et_vertex_box(const EtVertex *vertex)
{
    return et_rect_around(vertex->centre, vertex->width, vertex->height);
}

EtRect et_vertex_ground(const EtVertex *vertex)
{
    EtRect box = et_vertex_box(vertex);
    return (EtRect){box.x - vertex->left, box.y - vertex->above,
                    box.width + vertex->left + vertex->right,
                    box.height + vertex->above + vertex->below};
}

double et_edge_breadth(const EtEdge *edge, bool level)
{
    return MIN(edge->count, 8) * ((level ? edge->label_height : edge->label_width) + 16);
}

static void edge_ends(const EtGraph *graph, const EtEdge *edge, EtPoint *a, EtPoint *b)
{
    EtRect from = et_vertex_box(&graph->vertices[edge->from]);
    EtRect to = et_vertex_box(&graph->vertices[edge->to]);
    *a = et_rect_nearest(et_rect_grow(from, -12), et_rect_centre(to));
    *b = et_rect_nearest(et_rect_grow(to, -12), et_rect_centre(from));
}

static EtRect label_room(const EtGraph *graph, const EtEdge *edge)
{
    EtPoint a, b;
    edge_ends(graph, edge, &a, &b);
    bool level = fabs(a.x - b.x) > fabs(a.y - b.y);
    double breadth = et_edge_breadth(edge, level) - 16;
    EtRect room = et_rect_around(et_between(a, b, 0.5), level ? 0 : breadth, level ? breadth : 0);
    /* A lone label goes above its arrow, or to its right. */
    if (edge->count == 1)
        room = et_rect_shift(room, (EtPoint){room.width / 2, -room.height / 2});
    return room;
}

EtRect et_graph_bounds(const EtGraph *graph)
{
    EtRect bounds = et_vertex_ground(&graph->vertices[0]);
    for (int i = 1; i < graph->n_vertices; i++)
        bounds = et_rect_union(bounds, et_vertex_ground(&graph->vertices[i]));
    for (int i = 0; i < graph->n_edges; i++)
        bounds = et_rect_union(bounds, label_room(graph, &graph->edges[i]));
    return bounds;
}

/* The side of the smallest page of a good shape that holds this. */
static double page_size(double width, double height)
{
    return et_max(width / GOOD_ASPECT, height);
}

static double conflicts(const EtGraph *graph, const EtPoint *ends, int edge)
{
    const EtEdge *own = &graph->edges[edge];
    EtPoint a = ends[edge], b = ends[graph->n_edges + edge];
    double cost = 0;
    for (int i = 0; i < graph->n_vertices; i++)
        if (i != own->from && i != own->to &&
            et_segment_meets(a, b, et_rect_grow(et_vertex_box(&graph->vertices[i]), 8)))
            cost += 400;
    for (int i = 0; i < edge; i++)
        cost += et_segments_cross(a, b, ends[i], ends[graph->n_edges + i]) ? 250 : 0;
    return cost;
}

static double score(const EtGraph *graph)
{
    EtRect bounds = et_graph_bounds(graph);
    double total = (page_size(bounds.width, bounds.height) + sqrt(bounds.width * bounds.height)) *
                   sqrt(graph->n_vertices) / 2;
    g_autofree EtPoint *ends = g_new(EtPoint, 2 * (gsize)graph->n_edges + 1);
    for (int i = 0; i < graph->n_edges; i++) {
        EtPoint *a = &ends[i], *b = &ends[graph->n_edges + i];
        edge_ends(graph, &graph->edges[i], a, b);
        total += et_distance(*a, *b) / 2 + (a->x != b->x && a->y != b->y ? 40 : 0);
        if (graph->n_edges <= MOST_COMPARED && graph->n_vertices <= MOST_COMPARED)
            total += conflicts(graph, ends, i);
    }
    for (int i = 0; i < graph->n_vertices; i++) {
        EtRect ground = et_vertex_ground(&graph->vertices[i]);
        if (graph->vertices[i].initial)
            total += 0.3 * (ground.x - bounds.x) + 0.2 * (ground.y - bounds.y);
    }
    return total;
}

void et_contest_enter(EtContest *contest, double favour)
{
    const EtGraph *graph = contest->graph;
    double entry = score(graph) * favour;
    if (contest->best && entry >= contest->best_score)
        return;
    if (!contest->best)
        contest->best = g_new(EtPoint, (gsize)graph->n_vertices);
    for (int i = 0; i < graph->n_vertices; i++)
        contest->best[i] = graph->vertices[i].centre;
    contest->best_score = entry;
}

void et_contest_end(EtContest *contest)
{
    for (int i = 0; contest->best && i < contest->graph->n_vertices; i++)
        contest->graph->vertices[i].centre = contest->best[i];
    g_clear_pointer(&contest->best, g_free);
}

/* Lays the regions out in order, so many to a row, and gives the size of the whole. */
static EtPoint tile(EtGraph *graph, int columns, bool stretch)
{
    int rows = (graph->n_vertices + columns - 1) / columns;
    double gap = REGION_GAP + (graph->n_edges > 0 ? 2 * REGION_GAP + graph->spread : 0);
    g_autofree double *xs = g_new0(double, (gsize)columns + 1);
    g_autofree double *ys = g_new0(double, (gsize)rows + 1);
    for (int i = 0; i < graph->n_vertices; i++) {
        EtRect ground = et_vertex_ground(&graph->vertices[i]);
        xs[i % columns + 1] = et_max(xs[i % columns + 1], et_grid_up(ground.width) + gap);
        ys[i / columns + 1] = et_max(ys[i / columns + 1], et_grid_up(ground.height) + gap);
    }
    for (int i = 0; i < columns; i++)
        xs[i + 1] += xs[i];
    for (int i = 0; i < rows; i++)
        ys[i + 1] += ys[i];
    for (int i = 0; stretch && i < graph->n_vertices; i++) {
        EtVertex *vertex = &graph->vertices[i];
        int column = i % columns, row = i / columns;
        EtPoint from = {xs[column] + vertex->left, ys[row] + vertex->above};
        EtPoint to = {xs[i + 1 == graph->n_vertices ? columns : column + 1] - gap - vertex->right,
                      ys[row + 1] - gap - vertex->below};
        vertex->width = to.x - from.x;
        vertex->height = to.y - from.y;
        vertex->centre = et_between(from, to, 0.5);
    }
    return (EtPoint){xs[columns], ys[rows]};
}

void et_layout_regions(EtGraph *graph)
{
    int best = 1;
    double best_cost = INFINITY;
    for (int columns = 1; columns <= graph->n_vertices; columns += 1 + columns / 16) {
        EtPoint size = tile(graph, columns, false);
        double cost = page_size(size.x, size.y) + 2 * sqrt(size.x * size.y);
        if (cost < best_cost) {
            best = columns;
            best_cost = cost;
        }
    }
    tile(graph, best, true);
}
