/* The built-in layout. Each vertex gets a cell beside its neighbours, and simulated annealing then
 * swaps cells to shorten edges, uncross them and keep them off other vertices. */

#include "diagram/layout/level.h"

#include <string.h>

enum {
    EMPTY = -1,
    SEARCH_RADIUS = 4,
    MOST_CHECKED = 400, /* edges; with more, only their lengths count */
    MOST_TRIES = 8,
    SHAPES = 4,
    STEPS_PER_VERTEX = 250,
};

#define CROSSING_COST 2.5
#define OBSTACLE_COST 4.0

typedef struct {
    EtLevel *level;
    EtInts *incident; /* each vertex's edges */
    int width, height;
    int *cells;   /* the vertex in each, or EMPTY */
    int *x, *y;   /* by vertex */
    int unfilled; /* no cell before this one is empty */
    bool checked; /* crossings and obstacles count, and not only lengths */
    bool winding; /* vertices are put in one line, back and forth, which suits chains */
    GRand *random;
} Board;

static int *cell(const Board *board, int x, int y)
{
    return &board->cells[y * board->width + x];
}

static bool is_on(const Board *board, int x, int y)
{
    return x >= 0 && y >= 0 && x < board->width && y < board->height;
}

static void put(Board *board, int vertex, int x, int y)
{
    *cell(board, x, y) = vertex;
    if (vertex != EMPTY) {
        board->x[vertex] = x;
        board->y[vertex] = y;
    }
}

static int other_end(const Board *board, int edge, int vertex)
{
    const EtEdge *e = &board->level->edges[edge];
    return e->from == vertex ? e->to : e->from;
}

static void put_near(Board *board, int vertex, int neighbour)
{
    if (board->winding) {
        int row = board->unfilled / board->width, column = board->unfilled++ % board->width;
        put(board, vertex, row % 2 ? board->width - 1 - column : column, row);
        return;
    }
    for (int radius = 1; neighbour != EMPTY && radius <= SEARCH_RADIUS; radius++) {
        for (int i = 0; i < 4 * radius; i++) {
            int along = (i + 1) / 2, dx = radius - along;
            int dy = (i % 2 ? -1 : 1) * (radius - abs(dx));
            int x = board->x[neighbour] + dx, y = board->y[neighbour] + dy;
            if (is_on(board, x, y) && *cell(board, x, y) == EMPTY) {
                put(board, vertex, x, y);
                return;
            }
        }
    }
    while (board->cells[board->unfilled] != EMPTY)
        board->unfilled++;
    put(board, vertex, board->unfilled % board->width, board->unfilled / board->width);
}

static void put_component(Board *board, int start)
{
    if (board->x[start] != EMPTY)
        return;
    g_auto(EtInts) queue = {0};
    put_near(board, start, EMPTY);
    et_ints_add(&queue, start);
    ET_EACH (vertex, queue) {
        ET_EACH (edge, board->incident[vertex]) {
            int next = other_end(board, edge, vertex);
            if (board->x[next] == EMPTY) {
                put_near(board, next, vertex);
                et_ints_add(&queue, next);
            }
        }
    }
}

static void fill(Board *board)
{
    int n = board->level->n_vertices;
    memset(board->cells, EMPTY, sizeof(int) * (gsize)board->width * (gsize)board->height);
    memset(board->x, EMPTY, sizeof(int) * (gsize)n);
    board->unfilled = 0;
    for (int i = 0; i < n; i++)
        if (board->level->vertices[i].initial)
            put_component(board, i);
    for (int i = 0; i < n; i++)
        put_component(board, i);
}

/* Twice the signed area of the triangle of three vertices. */
static int turn(const Board *board, int a, int b, int c)
{
    const int *x = board->x, *y = board->y;
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
}

static bool cross(const Board *board, const EtEdge *a, const EtEdge *b)
{
    return turn(board, a->from, a->to, b->from) * turn(board, a->from, a->to, b->to) < 0 &&
           turn(board, b->from, b->to, a->from) * turn(board, b->from, b->to, a->to) < 0;
}

static bool obstructs(const Board *board, int vertex, const EtEdge *edge)
{
    const int *x = board->x, *y = board->y;
    int a = edge->from, b = edge->to;
    return (x[vertex] - x[a]) * (x[vertex] - x[b]) <= 0 &&
           (y[vertex] - y[a]) * (y[vertex] - y[b]) <= 0 && vertex != a && vertex != b &&
           5 * abs(turn(board, a, b, vertex)) < 3 * (abs(x[a] - x[b]) + abs(y[a] - y[b])) - 3;
}

static double length_cost(const Board *board, const EtEdge *edge)
{
    int dx = board->x[edge->to] - board->x[edge->from];
    int dy = board->y[edge->to] - board->y[edge->from];
    double cost = sqrt((double)dx * dx + (double)dy * dy) + (dx && dy ? 0.3 : 0);
    /* Reading goes right and down, and several labels stack best over level arrows. */
    cost += (dx < 0 || dy < 0 ? 0.05 : 0) + (dy ? 0.25 * (MIN(edge->count, 5) - 1) : 0);
    return cost * (edge->count > 1 ? 1.4 : 1);
}

static double edge_conflicts(const Board *board, const EtEdge *edge)
{
    const EtLevel *level = board->level;
    int crossings = 0, obstacles = 0;
    if (abs(board->x[edge->to] - board->x[edge->from]) +
            abs(board->y[edge->to] - board->y[edge->from]) >
        1)
        for (int i = 0; i < level->n_vertices; i++)
            obstacles += obstructs(board, i, edge);
    for (int i = 0; i < level->n_edges; i++)
        crossings += cross(board, edge, &level->edges[i]);
    return crossings * CROSSING_COST + obstacles * OBSTACLE_COST;
}

/* The part of the whole cost that depends on where this vertex is. */
static double vertex_cost(const Board *board, int vertex)
{
    if (vertex == EMPTY)
        return 0;
    const EtLevel *level = board->level;
    double pull = level->vertices[vertex].initial ? 0.5 : 0.2 / board->width;
    double cost = pull * (board->x[vertex] + board->y[vertex]);
    ET_EACH (edge, board->incident[vertex])
        cost += length_cost(board, &level->edges[edge]) +
                (board->checked ? edge_conflicts(board, &level->edges[edge]) : 0);
    for (int i = 0; board->checked && i < level->n_edges; i++)
        cost += obstructs(board, vertex, &level->edges[i]) ? OBSTACLE_COST : 0;
    return cost;
}

static void try_swap(Board *board, double temperature)
{
    GRand *random = board->random;
    int vertex = g_rand_int_range(random, 0, board->level->n_vertices), beside = vertex;
    EtInts edges = board->incident[vertex];
    if (edges.n > 0 && g_rand_boolean(random))
        beside = other_end(board, edges.at[g_rand_int_range(random, 0, edges.n)], vertex);
    int x = board->x[beside] + g_rand_int_range(random, -1, 2);
    int y = board->y[beside] + g_rand_int_range(random, -1, 2);
    if (!is_on(board, x, y) || *cell(board, x, y) == vertex)
        return;

    int other = *cell(board, x, y), old_x = board->x[vertex], old_y = board->y[vertex];
    double before = vertex_cost(board, vertex) + vertex_cost(board, other);
    put(board, vertex, x, y);
    put(board, other, old_x, old_y);
    double worse = vertex_cost(board, vertex) + vertex_cost(board, other) - before;
    if (worse > 0 && g_rand_double(random) >= exp(-worse / temperature)) {
        put(board, vertex, old_x, old_y);
        put(board, other, x, y);
    }
}

/* With too few steps to cool down again, heating would only spoil the first placing. */
static void anneal(Board *board, int steps)
{
    double start =
        et_clamp(2.5 * steps / (STEPS_PER_VERTEX * (double)board->level->n_vertices), 0.1, 2.5);
    for (int i = 0; i < steps; i++)
        try_swap(board, start * pow(0.04 / start, (double)i / steps));
}

static double step_cost(const Board *board)
{
    const EtLevel *level = board->level;
    bool checked = board->checked;
    /* A hub is swapped far more often than other vertices, as so many want to be beside it. */
    double degree = 2.0 * level->n_edges / level->n_vertices, squares = 0;
    for (int i = 0; i < level->n_vertices; i++)
        squares += (double)board->incident[i].n * board->incident[i].n;
    degree = et_max(degree, squares / (4.0 * level->n_edges + 1));
    return 40 + 3 * (degree + 1) * (checked ? level->n_edges + level->n_vertices / 2.0 : 6);
}

static void try_board(Board *board, int attempt, int steps)
{
    /* Columns, as a multiple of those of a square. */
    static const double shapes[SHAPES] = {1.1, 1.4, 0.8, 2};
    int n = board->level->n_vertices;
    board->width = (int)ceil(sqrt(n) * shapes[attempt % SHAPES]);
    board->height = (int)ceil(n * 1.5 / board->width) + 1;
    board->cells = g_renew(int, board->cells, (gsize)board->width *(gsize)board->height);
    fill(board);
    if (board->level->n_edges > 0)
        anneal(board, steps);
    et_level_space_cells(board->level, board->x, board->y);
    et_level_offer(board->level, 1);
}

void et_offer_rows_and_columns(EtLevel *level, guint32 seed, double effort)
{
    gsize n = (gsize)level->n_vertices;
    Board board = {level,
                   g_new0(EtInts, n),
                   .x = g_new(int, n),
                   .y = g_new(int, n),
                   .checked = MAX(level->n_edges, level->n_vertices) <= MOST_CHECKED,
                   .random = g_rand_new_with_seed(seed)};
    for (int i = 0; i < level->n_edges; i++) {
        et_ints_add(&board.incident[level->edges[i].from], i);
        et_ints_add(&board.incident[level->edges[i].to], i);
    }
    double wanted = (double)n * MIN(STEPS_PER_VERTEX, 20 * (double)n);
    double affordable = effort / step_cost(&board);
    int tries = (int)et_clamp(affordable / wanted, 1, MOST_TRIES);
    board.winding = true;
    for (int i = 0; i < (n > 3 ? SHAPES : 0); i++)
        try_board(&board, i, 0);
    board.winding = false;
    for (int i = 0; i < tries; i++)
        try_board(&board, i,
                  (int)et_min(affordable, tries == MOST_TRIES ? wanted : affordable / tries));

    for (gsize i = 0; i < n; i++)
        et_ints_clear(&board.incident[i]);
    g_free(board.incident);
    g_free(board.cells);
    g_free(board.x);
    g_free(board.y);
    g_rand_free(board.random);
}
