/* A* over a lattice. A step is a point, a heading, and whether the label has found a place yet, so
 * that an arrow goes out of its way to carry its label rather than leave it on top of something. */

#include "diagram/route/lattice.h"

enum {
    HEADING_BITS = 3,
    LABELLED = 4,
    STEPS_PER_POINT = 8,
    POINTS_PER_PAGE = 32,
    PATIENCE = 20000, /* steps; then any way will do */
    MOST_EAGER = 300,
    N_STACKS = 8192,
    STACK_RANGE = 4,
    TOLL_CRAMPED_HEAD = 200, /* for a turn inside the arrowhead */
};

/* The cheapest way to a step so far. */
typedef struct {
    guint16 cost;  /* plus one, so that 0 is none */
    guint8 before; /* the heading and label bits of the step before; at a start, the opposite
                      heading */
    bool taken;
} Reached;

/* What is known of a point. */
typedef struct {
    Reached ways[STEPS_PER_POINT];
    int finish; /* 0, or one more than a place in the errand's finishes */
} Spot;

typedef struct {
    int step;
    int below; /* 0 for none */
} Waiting;

typedef struct {
    const EtLattice *lattice;
    const EtErrand *errand;
    int goal[ET_N_HEADINGS]; /* its sides, in columns and rows */
    int eagerness;
    Spot **pages; /* each made when first needed, as a search sees little of its lattice */
    /* Steps wait in a stack for each range of estimates, which is quicker than a heap. */
    Waiting *waiting;
    int n_waiting, capacity, lowest;
    int stacks[N_STACKS];
    int best_cost, best_step;
    const EtGate *best;
} Search;

static inline Spot *spot_at(const Search *search, int index)
{
    Spot **page = &search->pages[index / POINTS_PER_PAGE];
    if (!*page)
        *page = g_new0(Spot, POINTS_PER_PAGE);
    return *page + index % POINTS_PER_PAGE;
}

static inline Reached *way_to(const Search *search, int step)
{
    return &spot_at(search, step / STEPS_PER_POINT)->ways[step % STEPS_PER_POINT];
}

static inline void push(Search *search, int step, int estimate)
{
    if (++search->n_waiting >= search->capacity) {
        search->capacity = 2 * search->capacity + 1024;
        search->waiting = g_renew(Waiting, search->waiting, (gsize)search->capacity);
    }
    int stack = estimate / STACK_RANGE;
    search->waiting[search->n_waiting] = (Waiting){step, search->stacks[stack]};
    search->stacks[stack] = search->n_waiting;
    search->lowest = MIN(search->lowest, stack);
}

/* Gives -1 once nothing that waits could do better than the best way found. */
static int pop(Search *search)
{
    while (search->lowest * STACK_RANGE < search->best_cost) {
        int *top = &search->stacks[search->lowest];
        if (*top == 0) {
            search->lowest++;
            continue;
        }
        Waiting next = search->waiting[*top];
        *top = next.below;
        if (!way_to(search, next.step)->taken)
            return next.step;
    }
    return -1;
}

static inline int estimate(const Search *search, int x, int y, EtHeading heading)
{
    const int *goal = search->goal;
    if (search->errand->from_inside)
        return ET_GRID * MAX(0, MIN(MIN(x - goal[ET_WEST], goal[ET_EAST] - x),
                                    MIN(y - goal[ET_NORTH], goal[ET_SOUTH] - y)) -
                                    2);
    int dx = CLAMP(x, goal[ET_WEST], goal[ET_EAST]) - x;
    int dy = CLAMP(y, goal[ET_NORTH], goal[ET_SOUTH]) - y;
    int ahead = (heading & 1 ? dy : dx) * (heading < ET_WEST ? 1 : -1);
    int turns = ahead < 0 ? 2 : (heading & 1 ? dx : dy) != 0;
    return (ET_GRID * (abs(dx) + abs(dy)) + ET_TOLL_TURN * turns) * search->eagerness / 100;
}

/* `step` has just reached its point, before paying that point's toll. */
static void try_finish(Search *search, int step, int cost, int toll)
{
    const EtGate *gate = &g_array_index(search->errand->finishes, EtGate,
                                        spot_at(search, step / STEPS_PER_POINT)->finish - 1);
    EtHeading heading = step & HEADING_BITS;
    if (heading == et_opposite(gate->heading))
        return;
    cost += gate->toll + (step & LABELLED ? 0 : ET_TOLL_FAULT) + (gate->trunk ? 0 : toll);
    if (heading != gate->heading)
        cost += ET_TOLL_TURN + (gate->trunk ? 0 : TOLL_CRAMPED_HEAD);
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->best_step = step;
        search->best = gate;
    }
}

static inline bool is_no_better(int cost, Reached earlier)
{
    return earlier.cost != 0 && earlier.cost <= cost + 1;
}

/* Whether the point has been reached in a way that could do all that this step can. */
static inline bool is_outdone(const Reached *ways, int way, int cost)
{
    return is_no_better(cost, ways[way]) || is_no_better(cost, ways[way | LABELLED]) ||
           is_no_better(cost - ET_TOLL_TURN, ways[way ^ 1]) ||
           is_no_better(cost - ET_TOLL_TURN, ways[way ^ 3]);
}

static inline void reach(Search *search, int x, int y, EtHeading heading, int cost, int before)
{
    const EtLattice *lattice = search->lattice;
    if (x < 0 || y < 0 || x >= lattice->width || y >= lattice->height)
        return;
    int index = y * lattice->width + x, toll = lattice->toll[heading & 1][index];
    int way = (before & LABELLED) + (int)heading;
    Spot *spot = spot_at(search, index);
    if (spot->ways[way].taken || (!spot->finish && is_outdone(spot->ways, way, cost + toll)))
        return;
    if (!(way & LABELLED) && et_lattice_takes_label(lattice, index, heading))
        way |= LABELLED;
    if (spot->ways[way].taken || is_no_better(cost + toll, spot->ways[way]) ||
        cost + toll >= G_MAXUINT16)
        return;
    spot->ways[way] = (Reached){(guint16)(cost + toll + 1), (guint8)(before % STEPS_PER_POINT)};
    int step = index * STEPS_PER_POINT + way;
    if (spot->finish)
        try_finish(search, step, cost, toll);
    int whole = cost + toll + estimate(search, x, y, heading);
    if (whole < search->best_cost)
        push(search, step, whole);
}

static void go_on(Search *search, int step)
{
    Reached *reached = way_to(search, step);
    int index = step / STEPS_PER_POINT, cost = reached->cost - 1;
    int x = index % search->lattice->width, y = index / search->lattice->width;
    EtHeading heading = step & HEADING_BITS;
    reached->taken = true;
    for (EtHeading next = 0; next < ET_N_HEADINGS; next++)
        if (next != et_opposite(heading))
            reach(search, x + (next == ET_EAST) - (next == ET_WEST),
                  y + (next == ET_SOUTH) - (next == ET_NORTH), next,
                  cost + ET_GRID + (next == heading ? 0 : ET_TOLL_TURN), step);
}

static EtPoint foot_of_start(const Search *search, int step)
{
    ET_EACH_IN (EtGate, gate, search->errand->starts)
        if (gate->index == step / STEPS_PER_POINT && gate->heading == (step & HEADING_BITS))
            return gate->foot;
    g_return_val_if_reached((EtPoint){0});
}

static void trace_back(const Search *search, GArray *points)
{
    const EtLattice *lattice = search->lattice;
    const int strides[] = {1, lattice->width, -1, -lattice->width};
    const EtGate *gate = search->best;
    guint first = points->len;
    EtHeading after = gate->heading;
    for (int step = search->best_step;;) {
        int index = step / STEPS_PER_POINT, before = way_to(search, step)->before;
        EtHeading heading = step & HEADING_BITS;
        if (heading != after)
            g_array_insert_vals(points, first, (EtPoint[]){et_lattice_point(lattice, index)}, 1);
        if ((EtHeading)(before & HEADING_BITS) == et_opposite(heading)) {
            g_array_insert_vals(points, first, (EtPoint[]){foot_of_start(search, step)}, 1);
            break;
        }
        after = heading;
        step = (index - strides[heading]) * STEPS_PER_POINT + before;
    }
    if (gate->trunk)
        g_array_append_vals(points, gate->trunk->path.at + gate->trunk_rest,
                            (guint)(gate->trunk->path.n - gate->trunk_rest));
    else
        et_points_add(points, gate->foot);
}

static int search_once(const EtLattice *lattice, const EtErrand *errand, int eagerness,
                       int most_steps, GArray *points)
{
    gsize size = (gsize)lattice->width * (gsize)lattice->height;
    gsize n_pages = size / POINTS_PER_PAGE + 1;
    EtRect goal = et_rect_grow(errand->goal, errand->from_inside ? 0 : ET_GRID);
    Search search = {lattice,
                     errand,
                     {(int)ceil(et_rect_right(goal) / ET_GRID) - lattice->left,
                      (int)ceil(et_rect_bottom(goal) / ET_GRID) - lattice->top,
                      (int)floor(goal.x / ET_GRID) - lattice->left,
                      (int)floor(goal.y / ET_GRID) - lattice->top},
                     eagerness,
                     g_new0(Spot *, n_pages),
                     .best_cost = N_STACKS * STACK_RANGE};
    for (int i = (int)errand->finishes->len; i > 0; i--)
        spot_at(&search, g_array_index(errand->finishes, EtGate, i - 1).index)->finish = i;
    ET_EACH_IN (EtGate, gate, errand->starts)
        reach(&search, gate->index % lattice->width, gate->index / lattice->width, gate->heading,
              gate->toll, (int)et_opposite(gate->heading) + (errand->labelled ? 0 : LABELLED));

    int steps = 0;
    for (int step; steps < most_steps && (step = pop(&search)) >= 0; steps++)
        go_on(&search, step);
    if (search.best)
        trace_back(&search, points);
    for (gsize i = 0; i < n_pages; i++)
        if (search.pages[i])
            g_free(search.pages[i]);
    g_free(search.pages);
    g_free(search.waiting);
    return steps + (int)size / 24;
}

int et_lattice_search(const EtLattice *lattice, const EtErrand *errand, GArray *points)
{
    int steps = search_once(lattice, errand, errand->eagerness, PATIENCE, points);
    return steps +
           (points->len == 0 ? search_once(lattice, errand, MOST_EAGER, G_MAXINT, points) : 0);
}
