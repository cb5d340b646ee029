#include "diagram/layout/level.h"

enum {
    MOST_COMPARED = 1500, /* edges; the search for crossings is quadratic */
};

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

double et_edge_breadth(const EtEdge *edge, bool horizontal)
{
    return MIN(edge->count, 8) * ((horizontal ? edge->label_height : edge->label_width) + 16);
}

static void edge_ends(const EtLevel *level, const EtEdge *edge, EtPoint *a, EtPoint *b)
{
    EtRect from = et_vertex_box(&level->vertices[edge->from]);
    EtRect to = et_vertex_box(&level->vertices[edge->to]);
    *a = et_rect_nearest(et_rect_grow(from, -12), et_rect_centre(to));
    *b = et_rect_nearest(et_rect_grow(to, -12), et_rect_centre(from));
}

static EtRect label_room(const EtLevel *level, const EtEdge *edge)
{
    EtPoint a, b;
    edge_ends(level, edge, &a, &b);
    bool horizontal = fabs(a.x - b.x) > fabs(a.y - b.y);
    double breadth = et_edge_breadth(edge, horizontal) - 16;
    EtRect room =
        et_rect_around(et_between(a, b, 0.5), horizontal ? 0 : breadth, horizontal ? breadth : 0);
    /* A lone label goes above its arrow, or to its right. */
    if (edge->count == 1)
        room = et_rect_shift(room, (EtPoint){room.width / 2, -room.height / 2});
    return room;
}

EtRect et_level_bounds(const EtLevel *level)
{
    EtRect bounds = et_vertex_ground(&level->vertices[0]);
    for (int i = 1; i < level->n_vertices; i++)
        bounds = et_rect_union(bounds, et_vertex_ground(&level->vertices[i]));
    for (int i = 0; i < level->n_edges; i++)
        bounds = et_rect_union(bounds, label_room(level, &level->edges[i]));
    return bounds;
}

double et_page_size(double width, double height)
{
    return et_max(width / ET_PAGE_SHAPE, height);
}

double et_page_cost(double size, int states)
{
    return log(size) * (1200 + 200 * states);
}

static double conflicts(const EtLevel *level, const EtPoint *ends, int edge)
{
    const EtEdge *own = &level->edges[edge];
    EtPoint a = ends[edge], b = ends[level->n_edges + edge];
    double cost = 0;
    for (int i = 0; i < level->n_vertices; i++)
        if (i != own->from && i != own->to &&
            et_segment_meets(a, b, et_rect_grow(et_vertex_box(&level->vertices[i]), 8)))
            cost += 400;
    for (int i = 0; i < edge; i++)
        cost += et_segments_cross(a, b, ends[i], ends[level->n_edges + i]) ? 250 : 0;
    return cost;
}

static double score(const EtLevel *level)
{
    EtRect bounds = et_level_bounds(level);
    double total =
        (et_page_size(bounds.width, bounds.height) + sqrt(bounds.width * bounds.height)) *
        sqrt(level->n_vertices) / 2;
    g_autofree EtPoint *ends = g_new(EtPoint, 2 * (gsize)level->n_edges + 1);
    for (int i = 0; i < level->n_edges; i++) {
        EtPoint *a = &ends[i], *b = &ends[level->n_edges + i];
        edge_ends(level, &level->edges[i], a, b);
        total += et_distance(*a, *b) / 2 + (a->x != b->x && a->y != b->y ? 40 : 0);
        if (level->n_edges <= MOST_COMPARED && level->n_vertices <= MOST_COMPARED)
            total += conflicts(level, ends, i);
    }
    for (int i = 0; i < level->n_vertices; i++) {
        EtRect ground = et_vertex_ground(&level->vertices[i]);
        if (level->vertices[i].initial)
            total += 0.3 * (ground.x - bounds.x) + 0.2 * (ground.y - bounds.y);
    }
    return total;
}

void et_level_offer(EtLevel *level, double favour)
{
    double entry = score(level) * favour;
    if (level->best && entry >= level->best_score)
        return;
    if (!level->best)
        level->best = g_new(EtPoint, (gsize)level->n_vertices);
    for (int i = 0; i < level->n_vertices; i++)
        level->best[i] = level->vertices[i].centre;
    level->best_score = entry;
}

void et_level_take_best(EtLevel *level)
{
    for (int i = 0; level->best && i < level->n_vertices; i++)
        level->vertices[i].centre = level->best[i];
    g_clear_pointer(&level->best, g_free);
}
