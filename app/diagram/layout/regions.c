#include "diagram/layout/level.h"

enum {
    REGION_GAP = 20,
};

/* Lays the regions out in order, so many to a row, and gives the size of the whole. */
static EtPoint tile(EtLevel *level, int columns, bool stretch)
{
    int rows = (level->n_vertices + columns - 1) / columns;
    double gap = REGION_GAP + (level->n_edges > 0 ? 2 * REGION_GAP + level->spread : 0);
    g_autofree double *xs = g_new0(double, (gsize)columns + 1);
    g_autofree double *ys = g_new0(double, (gsize)rows + 1);
    for (int i = 0; i < level->n_vertices; i++) {
        EtRect ground = et_vertex_ground(&level->vertices[i]);
        xs[i % columns + 1] = et_max(xs[i % columns + 1], et_grid_up(ground.width) + gap);
        ys[i / columns + 1] = et_max(ys[i / columns + 1], et_grid_up(ground.height) + gap);
    }
    for (int i = 0; i < columns; i++)
        xs[i + 1] += xs[i];
    for (int i = 0; i < rows; i++)
        ys[i + 1] += ys[i];
    for (int i = 0; stretch && i < level->n_vertices; i++) {
        EtVertex *vertex = &level->vertices[i];
        int column = i % columns, row = i / columns;
        EtPoint from = {xs[column] + vertex->left, ys[row] + vertex->above};
        EtPoint to = {xs[i + 1 == level->n_vertices ? columns : column + 1] - gap - vertex->right,
                      ys[row + 1] - gap - vertex->below};
        vertex->width = to.x - from.x;
        vertex->height = to.y - from.y;
        vertex->centre = et_between(from, to, 0.5);
    }
    return (EtPoint){xs[columns], ys[rows]};
}

void et_level_tile_regions(EtLevel *level)
{
    int best = 1;
    double best_cost = INFINITY;
    for (int columns = 1; columns <= level->n_vertices; columns += 1 + columns / 16) {
        EtPoint size = tile(level, columns, false);
        double cost = et_page_size(size.x, size.y) + 2 * sqrt(size.x * size.y);
        if (cost < best_cost) {
            best = columns;
            best_cost = cost;
        }
    }
    tile(level, best, true);
}
