/* From rows and columns to coordinates, with each gap as wide as the labels in it need. */

#include "diagram/layout/level.h"

enum {
    GAP = 40,
    LINKED_GAP = 60,
    /* A state wider than twice this may overhang the columns beside it, in other rows. */
    WIDEST_HALF = 120,
};

/* A row or a column. */
typedef struct {
    double before, after;             /* what its vertices take on each side of its centre line */
    double gap;                       /* from the one before */
    double label_before, label_after; /* the same for labels of arrows that run along it */
    double centre;
    bool used;
} Track;

static void widen(double *room, double needed)
{
    *room = et_max(*room, needed);
}

static int count_tracks(const int *indexes, int n)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        count = MAX(count, indexes[i] + 1);
    return count;
}

static void make_room_along(Track *track, const EtEdge *edge, bool horizontal)
{
    double breadth = et_edge_breadth(edge, horizontal);
    if (edge->count > 1) {
        widen(&track->label_before, breadth / 2);
        widen(&track->label_after, breadth / 2);
    } else {
        widen(horizontal ? &track->label_before : &track->label_after, breadth);
    }
}

static void make_room_for_edge(const EtEdge *edge, Track *columns, Track *rows, const int *column,
                               const int *row, double *left_gaps)
{
    int a = edge->from, b = edge->to;
    int right = column[a] > column[b] ? a : b, lower = row[a] > row[b] ? a : b;
    double arch = edge->count > 2 ? 1.3 : 1;
    if (row[a] == row[b]) {
        widen(&left_gaps[right], et_max(LINKED_GAP, edge->label_width * arch + GAP));
        make_room_along(&rows[row[a]], edge, true);
    } else if (column[a] == column[b]) {
        widen(&rows[row[lower]].gap, et_max(LINKED_GAP, (edge->label_height + GAP) * arch));
        make_room_along(&columns[column[a]], edge, false);
    } else {
        widen(&rows[row[lower]].gap, MIN(edge->count, 3) * edge->label_height + LINKED_GAP);
        widen(&columns[column[right]].gap, edge->label_width * 0.6 + GAP / 2.0);
    }
}

static double next_centre(const Track *previous, const Track *track, double spread)
{
    if (!previous)
        return 0;
    return previous->centre + spread +
           et_max(previous->after + et_max(GAP, track->gap) + track->before,
                  previous->label_after + track->label_before + ET_GRID);
}

static void space_rows(Track *rows, int n, double spread)
{
    const Track *previous = NULL;
    for (int i = 0; i < n; i++) {
        if (rows[i].used) {
            rows[i].centre = et_grid_up(next_centre(previous, &rows[i], spread));
            previous = &rows[i];
        }
    }
}

static void space_columns(const EtLevel *level, Track *columns, int n_columns, const int *column,
                          const int *row, const double *left_gaps)
{
    g_autofree EtInts *members = g_new0(EtInts, (gsize)n_columns);
    g_autofree int *last_in_row = g_new0(int, (gsize)count_tracks(row, level->n_vertices));
    for (int i = 0; i < level->n_vertices; i++)
        et_ints_add(&members[column[i]], i);

    const Track *previous = NULL;
    for (int c = 0; c < n_columns; c++) {
        double centre = next_centre(previous, &columns[c], level->spread);
        ET_EACH (i, members[c]) {
            int before = last_in_row[row[i]] - 1;
            last_in_row[row[i]] = i + 1;
            if (before < 0)
                continue;
            const EtVertex *a = &level->vertices[before], *b = &level->vertices[i];
            double gap = et_max(left_gaps[i], a->right + GAP + b->left) + level->spread;
            widen(&centre, columns[column[before]].centre + (a->width + b->width) / 2 + gap);
        }
        columns[c].centre = et_grid_up(centre);
        previous = members[c].n > 0 ? &columns[c] : previous;
        et_ints_clear(&members[c]);
    }
}

void et_level_space_cells(EtLevel *level, const int *columns, const int *rows)
{
    int n_columns = count_tracks(columns, level->n_vertices);
    int n_rows = count_tracks(rows, level->n_vertices);
    g_autofree Track *across = g_new0(Track, (gsize)n_columns);
    g_autofree Track *down = g_new0(Track, (gsize)n_rows);
    g_autofree double *left_gaps = g_new0(double, (gsize)level->n_vertices);
    for (int i = 0; i < level->n_vertices; i++) {
        const EtVertex *vertex = &level->vertices[i];
        widen(&across[columns[i]].before, et_min(vertex->width / 2, WIDEST_HALF));
        widen(&across[columns[i]].after, et_min(vertex->width / 2, WIDEST_HALF));
        widen(&down[rows[i]].before, vertex->height / 2 + et_max(0, vertex->above - GAP / 4.0));
        widen(&down[rows[i]].after, vertex->height / 2 + et_max(0, vertex->below - GAP / 4.0));
        down[rows[i]].used = true;
    }
    for (int i = 0; i < level->n_edges; i++)
        make_room_for_edge(&level->edges[i], across, down, columns, rows, left_gaps);
    space_rows(down, n_rows, level->spread);
    space_columns(level, across, n_columns, columns, rows, left_gaps);
    for (int i = 0; i < level->n_vertices; i++)
        level->vertices[i].centre = (EtPoint){across[columns[i]].centre, down[rows[i]].centre};
}
