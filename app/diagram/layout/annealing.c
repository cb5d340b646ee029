/* Searches for a floorplan's orders. All floors cool together, a few changes to each in turn, so
 * that a parent's shape and its children's places can adapt to what is around them. */

#include "diagram/layout/floorplan.h"

#include <string.h>

enum {
    SWEEPS = 24,
    BIG_FLOOR = 16,
    FEWEST_CHANGES = 200,
    CHANGES_PER_PAIR = 80, /* of rooms; more would find nothing new */
};

#define HOTTEST 600.0
#define COLDEST 15.0

static int position_in(const int *order, int room)
{
    int at = 0;
    while (order[at] != room)
        at++;
    return at;
}

static void move_to(int *order, int from, int to)
{
    int room = order[from];
    memmove(order + MIN(from, to) + (from > to), order + MIN(from, to) + (from < to),
            sizeof(int) * (gsize)abs(from - to));
    order[to] = room;
}

static void put_beside(int *order, int room, int other, bool after)
{
    int from = position_in(order, room), to = position_in(order, other);
    move_to(order, from, to + after - (from < to));
}

static void swap(int *order, int a, int b)
{
    int first = position_in(order, a), second = position_in(order, b);
    order[first] = b;
    order[second] = a;
}

static void reverse(int *order, int from, int to)
{
    for (; from < to; from++, to--)
        swap(order, order[from], order[to]);
}

/* Some room that is linked to this one, or else any other. */
static int pick_other(const EtFloor *floor, int room, bool linked, GRand *random)
{
    guint n = floor->links->len, start = n > 0 ? g_rand_int(random) % n : 0;
    for (guint i = 0; linked && i < n; i++) {
        const int *ends = g_array_index(floor->links, EtLink, (start + i) % n).room;
        if (ends[0] >= 0 && ends[1] >= 0 && (ends[0] == room) != (ends[1] == room))
            return ends[0] + ends[1] - room;
    }
    return (room + 1 + (int)(g_rand_int(random) % (guint)(floor->n - 1))) % floor->n;
}

static void change(EtFloor *floor, GRand *random)
{
    guint32 dice = g_rand_int(random);
    int kind = (int)(dice & 15), which = (int)(dice >> 4 & 1),
        room = (int)((dice >> 8) % (guint)floor->n);
    int other = pick_other(floor, room, kind < 6 || dice & 128, random), **order = floor->order;
    if (kind < 7) {
        put_beside(order[0], room, other, dice & 32);
        put_beside(order[1], room, other, dice & 64);
    } else if (kind < 10) {
        swap(order[0], room, other);
        swap(order[1], room, other);
    } else if (kind < 13) {
        put_beside(order[which], room, other, dice & 32);
    } else if (kind < 15) {
        /* This turns a row into a column. */
        int a = position_in(order[which], room), b = position_in(order[which], other);
        reverse(order[which], dice & 32 ? 0 : MIN(a, b), dice & 32 ? floor->n - 1 : MAX(a, b));
    } else {
        /* And this mirrors the floor. */
        int *first = order[0];
        order[0] = order[1];
        order[1] = first;
        for (int i = 0; which && i < 2; i++)
            reverse(order[i], 0, floor->n - 1);
    }
}

/* A smooth form of et_page_size(), so that the side with room to spare still counts a little. */
static double page_of(const EtFloor *floor)
{
    double width = floor->size[0] / ET_PAGE_SHAPE, height = floor->size[1];
    return sqrt(sqrt(width * width * width * width + height * height * height * height));
}

static double shape_cost(const EtFloor *floor)
{
    return et_floor_backflow(floor) + sqrt((double)floor->size[0] * floor->size[1] * floor->n) / 2;
}

/* Packs the floors like this one and those around them, and gives all that depends on its orders.
 * It may stop counting at `limit`. */
static double cost_of(const EtFloorplan *plan, EtFloor *model, double limit)
{
    double cost = 0;
    for (EtFloor *floor = model; floor; floor = floor->next_alike) {
        et_floor_pack(floor);
        cost += shape_cost(floor);
        if (!floor->next_alike || floor->next_alike->owner->floor != floor->owner->floor)
            for (EtRoom *owner = floor->owner; owner; owner = owner->floor->owner)
                et_floor_pack(owner->floor);
    }
    cost += et_page_cost(page_of(plan->floors->pdata[0]), plan->n_rooms);
    for (EtFloor *floor = model; floor && cost < limit; floor = floor->next_alike)
        cost += et_floor_tangle(floor, limit - cost);
    return cost;
}

static void anneal(const EtFloorplan *plan, EtFloor *model, int changes, double temperature,
                   GRand *random)
{
    int kept[2][ET_MOST_ROOMS];
    gsize bytes = sizeof(int) * (gsize)model->n;
    for (EtFloor *floor = model; floor; floor = floor->next_alike)
        et_floor_survey(floor);
    double cost = cost_of(plan, model, INFINITY);
    for (int i = 0; i < changes; i++) {
        for (int j = 0; j < 2; j++)
            memcpy(kept[j], model->order[j], bytes);
        change(model, random);
        double limit = cost - temperature * log(g_rand_double(random)),
               tried = cost_of(plan, model, limit);
        if (tried < limit)
            cost = tried;
        else
            for (int j = 0; j < 2; j++)
                memcpy(model->order[j], kept[j], bytes);
    }
    cost_of(plan, model, 0);
}

/* How many different values lie below this one. */
static int track_of(const EtLevel *level, int vertex, bool upright)
{
    g_auto(EtInts) below = {0};
    double own = et_transposed(level->vertices[vertex].centre, upright).x;
    for (int i = 0; i < level->n_vertices; i++)
        if (et_transposed(level->vertices[i].centre, upright).x < own)
            et_ints_add_once(&below, (int)et_transposed(level->vertices[i].centre, upright).x);
    return below.n;
}

/* A change to a big floor is dear to judge, so it starts from a search in rows and columns. */
static void start_from_cells(EtFloor *floor, guint32 seed, double effort)
{
    EtVertex vertices[ET_MOST_ROOMS];
    g_autofree EtEdge *edges = g_new(EtEdge, floor->links->len + 1);
    EtLevel level = {vertices, edges, floor->n};
    for (int i = 0; i < floor->n; i++)
        vertices[i] = (EtVertex){floor->rooms[i].size[0], floor->rooms[i].size[1],
                                 .initial = floor->rooms[i].box->initial};
    ET_EACH_IN (EtLink, link, floor->links)
        if (link->room[0] >= 0 && link->room[1] >= 0 && link->room[0] != link->room[1])
            edges[level.n_edges++] =
                (EtEdge){link->room[0], link->room[1], link->count, link->depth[0], link->depth[1]};
    et_offer_rows_and_columns(&level, seed, effort);
    et_level_take_best(&level);
    for (int which = 0; which < 2; which++) {
        g_auto(EtInts) keys = {0};
        for (int i = 0; i < floor->n; i++) {
            int row = which ? floor->n - track_of(&level, i, true) : track_of(&level, i, true);
            et_ints_add(&keys, (2 * track_of(&level, i, false) + 3 * row) * floor->n + i);
        }
        et_ints_sort(&keys);
        ET_EACH (key, keys)
            floor->order[which][key_at] = key % floor->n;
    }
}

static double steps_to_pack(const EtFloor *floor)
{
    return floor->n * (floor->n + 40.0) + 15.0 * floor->links->len;
}

static double steps_to_judge(const EtFloor *model)
{
    double steps = 0;
    for (const EtFloor *floor = model; floor; floor = floor->next_alike) {
        steps += steps_to_pack(floor) + floor->links->len * (floor->links->len + floor->n + 30.0);
        for (const EtRoom *owner = floor->owner; owner; owner = owner->floor->owner)
            steps += steps_to_pack(owner->floor);
    }
    return steps;
}

/* Rows in the document's order, which is all that states without arrows need. */
static void start_from_rows(EtFloor *floor)
{
    int columns = (int)ceil(sqrt(floor->n)), next = 0;
    for (int first = (floor->n - 1) / columns * columns; first >= 0; first -= columns)
        for (int i = first; i < MIN(first + columns, floor->n); i++)
            floor->order[1][next++] = floor->order[0][i] = i;
}

static double changes_wanted(const EtFloor *floor)
{
    return floor->model != floor
               ? 0
               : CHANGES_PER_PAIR * floor->n * (floor->n - 1.0) / (floor->settled ? 8 : 1);
}

void et_floorplan_search(EtFloorplan *plan, guint32 seed, double effort)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    EtFloor **floors = (EtFloor **)plan->floors->pdata;
    int n = (int)plan->floors->len;
    double wanted = 1;
    for (int i = n - 1; i >= 0; i--) {
        bool afresh = floors[i]->model == floors[i] && !floors[i]->settled;
        if (afresh && floors[i]->links->len == 0 && floors[i]->parent->type != ET_STATE_PARALLEL) {
            start_from_rows(floors[i]);
            floors[i]->settled = true;
        } else if (afresh && floors[i]->n > BIG_FLOOR) {
            start_from_cells(floors[i], seed, effort * floors[i]->n / plan->n_rooms);
            plan->steps += effort * floors[i]->n / plan->n_rooms;
        }
        et_floor_pack(floors[i]);
        wanted += changes_wanted(floors[i]) * steps_to_judge(floors[i]);
    }
    double share = et_min(1, effort / wanted);
    plan->steps += share * wanted;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = n - 1; i >= 0; i--) {
            double hottest =
                floors[i]->n > BIG_FLOOR ? et_max(HOTTEST * share, 4 * COLDEST) : HOTTEST;
            if (floors[i]->settled)
                hottest = 2 * COLDEST;
            /* A small floor is cheap to get right, whatever the big ones take. */
            double changes = changes_wanted(floors[i]);
            changes = et_max(changes * share, et_min(changes, FEWEST_CHANGES));
            if (changes > 0)
                anneal(plan, floors[i], (int)ceil(changes / SWEEPS),
                       hottest * pow(COLDEST / hottest, sweep / (SWEEPS - 1.0)), random);
        }
    }
}
