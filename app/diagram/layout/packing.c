/* From a floor's two orders to positions, and how tangled its arrows would then be. */

#include "diagram/layout/floorplan.h"

enum {
    MARGIN = 20,
    REGION_MARGIN = 10,
    INSET = 10,
    SHORT_STEP = 150,
    VERY_UNLIKE = 100,  /* in size: the smaller need only face the larger somewhere */
    BUSY = 6,           /* a state with more links gets more room around it */
    LONGEST_NUDGE = 60, /* how far a room may push others, to line up with a neighbour */
};

/* In units of length. */
enum {
    COST_TURN = 60,
    COST_CROSSING = 900,
    COST_OBSTACLE = 120,
    COST_LEFTWARD = 700,
    COST_UPWARD = 500,
    COST_NEW_ROW = 160,      /* down and to the left */
    COST_BEFORE_START = 350, /* of having anything to the left of the initial state, or above it */
    COST_OUT_OF_ORDER = 500, /* of two regions, or states without arrows */
};

static int on_grid(int value)
{
    return (value + ET_GRID - 1) / ET_GRID * ET_GRID;
}

EtPoint et_floor_inset(const EtFloor *floor)
{
    return (EtPoint){INSET, et_box_header(floor->parent) -
                                (floor->parent->type == ET_STATE_PARALLEL ? REGION_MARGIN : INSET)};
}

static EtRect rect_of(const EtRoom *room)
{
    return (EtRect){room->at[0], room->at[1], room->size[0], room->size[1]};
}

static EtPoint corner_of_floor(const EtFloor *floor)
{
    if (!floor->owner)
        return (EtPoint){0, 0};
    EtPoint corner = et_step(corner_of_floor(floor->owner->floor), et_floor_inset(floor), 1);
    return (EtPoint){corner.x + floor->owner->at[0], corner.y + floor->owner->at[1]};
}

static EtHeading side_toward(const EtFloor *floor, EtRect rect)
{
    double beyond[] = {rect.x - floor->size[0], rect.y - floor->size[1], -et_rect_right(rect),
                       -et_rect_bottom(rect)};
    EtHeading side = ET_EAST;
    for (EtHeading i = ET_SOUTH; i < ET_N_HEADINGS; i++)
        side = beyond[i] > beyond[side] ? i : side;
    return side;
}

void et_floor_survey(EtFloor *floor)
{
    EtPoint corner = corner_of_floor(floor);
    floor->surveyed[0] = floor->size[0];
    floor->surveyed[1] = floor->size[1];
    ET_EACH_IN (EtLink, link, floor->links) {
        link->side = ET_SOUTH;
        for (int end = 0; end < 2; end++) {
            int room = link->room[end];
            if (room == ET_END_BORDER)
                continue;
            EtPoint base = room < 0
                               ? corner
                               : et_step(corner, et_rect_corner(rect_of(&floor->rooms[room])), 1);
            link->rect[end] =
                et_rect_shift(rect_of(link->state[end]),
                              et_step(corner_of_floor(link->state[end]->floor), base, -1));
            if (room < 0)
                link->side = side_toward(floor, link->rect[end]);
        }
    }
}

/* Each room's place in the two orders. */
typedef struct {
    int of[ET_MOST_ROOMS][2];
} Ranks;

static EtHeading heading_between(const Ranks *ranks, int a, int b)
{
    bool first = ranks->of[a][0] < ranks->of[b][0], second = ranks->of[a][1] < ranks->of[b][1];
    return first ? (second ? ET_EAST : ET_SOUTH) : (second ? ET_NORTH : ET_WEST);
}

/* Labels wait in the margin on the side that their arrow leaves by, and loops on an empty side. */
static void set_margins(EtFloor *floor, const Ranks *ranks)
{
    int breadths[ET_MOST_ROOMS][ET_N_HEADINGS];
    int least = floor->parent->type == ET_STATE_PARALLEL ? REGION_MARGIN : MARGIN + floor->spread;
    for (int i = 0; i < floor->n; i++) {
        for (EtHeading side = 0; side < ET_N_HEADINGS; side++) {
            floor->rooms[i].margin[side] =
                least + (floor->rooms[i].degree > BUSY && !floor->rooms[i].inside ? MARGIN : 0);
            breadths[i][side] = 0;
        }
        floor->rooms[i].margin[ET_WEST] += floor->rooms[i].box->initial ? ET_MARKER_ROOM : 0;
    }
    for (int loops = 0; loops < 2; loops++) {
        ET_EACH_IN (EtLink, link, floor->links) {
            if (link->labelled < 0 || (link->room[0] == link->room[1]) != loops)
                continue;
            int own = link->room[link->labelled], other = link->room[!link->labelled];
            EtHeading side = other < 0 ? link->side : heading_between(ranks, own, other);
            if (loops)
                side = breadths[own][ET_NORTH] <= breadths[own][ET_SOUTH] ? ET_NORTH : ET_SOUTH;
            int *margin = &floor->rooms[own].margin[side];
            *margin =
                MAX(*margin, on_grid(link->depth[side & 1]) + floor->spread + loops * ET_GRID);
            breadths[own][side] += link->breadth[side & 1];
        }
    }
    for (int i = 0; i < floor->n; i++) {
        EtRoom *room = &floor->rooms[i];
        for (EtHeading side = 0; side < ET_N_HEADINGS; side++) {
            int across = MAX(breadths[i][(side + 1) % 4], breadths[i][(side + 3) % 4]);
            room->margin[side] =
                MAX(room->margin[side], on_grid((across - room->size[side & 1]) / 2));
        }
    }
}

static inline EtRect end_rect(const EtFloor *floor, const EtLink *link, int end)
{
    const EtRoom *room = &floor->rooms[link->room[end]];
    return link->state[end] == room ? rect_of(room)
                                    : et_rect_shift(link->rect[end], et_rect_corner(rect_of(room)));
}

/* How far a room must move for its arrow to the nearest room on that side to be straight; or
 * G_MININT if there is none. */
static inline int misalignment(const EtFloor *floor, const int *partners, int room, EtHeading side)
{
    int index = partners[room * ET_N_HEADINGS + (int)side], axis = !(side & 1);
    if (index < 0)
        return G_MININT;
    const EtLink *link = &g_array_index(floor->links, EtLink, index);
    int end = link->room[1] == room;
    EtRect own = et_rect_transposed(end_rect(floor, link, end), axis);
    EtRect other = et_rect_transposed(end_rect(floor, link, !end), axis);
    int apart = (int)(other.x - own.x + (other.width - own.width) / 2),
        unlike = (int)fabs(other.width - own.width);
    int leeway = unlike > VERY_UNLIKE ? unlike / 2 - ET_GRID : 0;
    return (apart - CLAMP(apart, -leeway, leeway)) / ET_GRID * ET_GRID;
}

static void find_partners(const EtFloor *floor, const Ranks *ranks, int *partners)
{
    int nearest[ET_MOST_ROOMS * ET_N_HEADINGS];
    for (int i = 0; i < floor->n * ET_N_HEADINGS; i++) {
        partners[i] = -1;
        nearest[i] = G_MAXINT;
    }
    for (guint i = 0; i < floor->links->len; i++) {
        const int *room = g_array_index(floor->links, EtLink, i).room;
        if (room[0] < 0 || room[1] < 0 || room[0] == room[1])
            continue;
        const int *a = ranks->of[room[0]], *b = ranks->of[room[1]];
        int distance = abs(a[0] - b[0]) + abs(a[1] - b[1]);
        for (int end = 0; end < 2; end++) {
            int slot =
                room[end] * ET_N_HEADINGS + (int)heading_between(ranks, room[end], room[!end]);
            if (distance < nearest[slot]) {
                nearest[slot] = distance;
                partners[slot] = (int)i;
            }
        }
    }
}

/* Up and to the left, but for a nudge into line with what is there. */
static void pack_forward(EtFloor *floor, const Ranks *ranks, const int *partners)
{
    int ends[ET_MOST_ROOMS][2], seconds[ET_MOST_ROOMS];
    floor->size[0] = floor->size[1] = 0;
    for (int i = 0; i < floor->n; i++) {
        int index = floor->model->order[0][i], start[2] = {0, 0};
        EtRoom *room = &floor->rooms[index];
        seconds[i] = ranks->of[index][1];
        for (int j = 0; j < i; j++) {
            start[0] = MAX(start[0], seconds[j] < seconds[i] ? ends[j][0] : 0);
            start[1] = MAX(start[1], seconds[j] < seconds[i] ? 0 : ends[j][1]);
        }
        for (int axis = 0; axis < 2; axis++) {
            room->at[axis] = start[axis] + room->margin[ET_WEST + axis];
            int nudge = misalignment(floor, partners, index, axis ? ET_WEST : ET_NORTH);
            room->at[axis] += nudge > 0 && nudge <= LONGEST_NUDGE ? nudge : 0;
            ends[i][axis] = room->at[axis] + room->size[axis] + room->margin[axis];
            floor->size[axis] = MAX(floor->size[axis], ends[i][axis]);
        }
    }
}

/* Rooms move into line wherever there is space to spare. */
static void align_backward(EtFloor *floor, const Ranks *ranks, const int *partners)
{
    int starts[ET_MOST_ROOMS][2], seconds[ET_MOST_ROOMS];
    for (int i = floor->n - 1; i >= 0; i--) {
        int index = floor->model->order[0][i], end[2] = {floor->size[0], floor->size[1]};
        EtRoom *room = &floor->rooms[index];
        seconds[i] = ranks->of[index][1];
        for (int j = i + 1; j < floor->n; j++) {
            end[0] = MIN(end[0], seconds[j] > seconds[i] ? starts[j][0] : G_MAXINT);
            end[1] = MIN(end[1], seconds[j] > seconds[i] ? G_MAXINT : starts[j][1]);
        }
        for (int axis = 0; axis < 2; axis++) {
            int spare = end[axis] - room->margin[axis] - room->size[axis] - room->at[axis];
            int nudge = misalignment(floor, partners, index, axis ? ET_EAST : ET_SOUTH);
            if (nudge < 0 || nudge > spare)
                nudge = misalignment(floor, partners, index, axis ? ET_WEST : ET_NORTH);
            room->at[axis] += nudge > 0 && nudge <= spare ? nudge : 0;
            starts[i][axis] = room->at[axis] - room->margin[ET_WEST + axis];
        }
    }
}

void et_floor_pack(EtFloor *floor)
{
    Ranks ranks;
    int partners[ET_MOST_ROOMS * ET_N_HEADINGS];
    for (int i = 0; i < floor->n; i++) {
        ranks.of[floor->model->order[0][i]][0] = i;
        ranks.of[floor->model->order[1][i]][1] = i;
    }
    set_margins(floor, &ranks);
    find_partners(floor, &ranks, partners);
    pack_forward(floor, &ranks, partners);
    align_backward(floor, &ranks, partners);
    if (floor->owner) {
        floor->owner->size[0] = MAX((int)floor->parent->least_width, floor->size[0] + 2 * INSET);
        floor->owner->size[1] = (int)et_floor_inset(floor).y + floor->size[1] + INSET;
    }
}

/* What is outside a floor keeps its distance as the floor changes size. */
static double follow(double value, int old_size, int size)
{
    return value + (size - old_size) * et_clamp(value / MAX(old_size, 1), 0, 1);
}

static EtRect far_rect(const EtFloor *floor, const EtLink *link, int end)
{
    if (link->room[end] == ET_END_BORDER)
        return (EtRect){0, floor->size[1] + INSET, floor->size[0], 0};
    EtRect rect = link->rect[end];
    return et_rect_spanning(
        (EtPoint){follow(rect.x, floor->surveyed[0], floor->size[0]),
                  follow(rect.y, floor->surveyed[1], floor->size[1])},
        (EtPoint){follow(et_rect_right(rect), floor->surveyed[0], floor->size[0]),
                  follow(et_rect_bottom(rect), floor->surveyed[1], floor->size[1])});
}

/* A link as a straight line. */
typedef struct {
    EtPoint a, b;
    EtRect bounds;
    const EtLink *link;
} Line;

/* From the middle of a small state, but from the near part of a big one. */
static inline EtPoint aim_from(EtRect own, EtRect other)
{
    EtRect core =
        et_rect_around(et_rect_centre(own), et_max(0, own.width - 80), et_max(0, own.height - 80));
    return et_rect_nearest(core, et_rect_centre(other));
}

static double trace(const EtFloor *floor, const EtLink *link, Line *line)
{
    EtRect a = link->room[0] < 0 ? far_rect(floor, link, 0) : end_rect(floor, link, 0);
    EtRect b = link->room[1] < 0 ? far_rect(floor, link, 1) : end_rect(floor, link, 1);
    *line = (Line){aim_from(a, b), aim_from(b, a), .link = link};
    line->bounds = et_rect_grow(et_rect_spanning(line->a, line->b), 1);
    double x = et_max(a.x - et_rect_right(b), b.x - et_rect_right(a));
    double y = et_max(a.y - et_rect_bottom(b), b.y - et_rect_bottom(a));
    double cost = (et_max(x, 0) + et_max(y, 0)) / 2 + (et_min(x, y) > -2 * ET_GRID ? COST_TURN : 0);
    return cost * (link->count > 1 ? 1.5 : 1);
}

static double obstacle_cost(const EtFloor *floor, const Line *line)
{
    double cost = 0;
    for (int i = 0; i < floor->n; i++) {
        const EtRoom *room = &floor->rooms[i];
        EtRect rect = rect_of(room);
        if (et_rect_overlaps(rect, line->bounds) && i != line->link->room[0] &&
            i != line->link->room[1] && et_segment_meets(line->a, line->b, rect))
            cost += COST_OBSTACLE + et_min(rect.width, rect.height) / 2 +
                    COST_CROSSING / 5.0 * CLAMP(room->degree - 2, 0, 4);
    }
    return cost;
}

static bool share_an_end(const EtLink *a, const EtLink *b)
{
    for (int i = 0; i < 2; i++)
        if (a->state[i] == b->state[0] || a->state[i] == b->state[1])
            return true;
    return false;
}

static double link_backflow(const EtFloor *floor, const EtLink *link)
{
    EtRect a = rect_of(&floor->rooms[link->room[0]]), b = rect_of(&floor->rooms[link->room[1]]);
    /* A step across the page loses the reader too. */
    EtPoint head = et_rect_nearest(b, et_rect_centre(a));
    double stride =
        link->trunk ? 0 : et_max(0, et_distance(et_rect_nearest(a, head), head) - SHORT_STEP);
    if (et_rect_right(b) <= a.x)
        return stride + (b.y >= et_rect_bottom(a) ? COST_NEW_ROW : COST_LEFTWARD);
    return stride + (et_rect_bottom(b) > a.y   ? 0
                     : b.x >= et_rect_right(a) ? COST_NEW_ROW
                                               : COST_UPWARD);
}

static double start_backflow(const EtFloor *floor, const EtRoom *start)
{
    double cost = 0;
    for (int axis = 0; axis < 2; axis++) {
        int before = 0;
        for (const EtRoom *room = floor->rooms; room < floor->rooms + floor->n; room++)
            before += room->at[axis] + room->size[axis] <= start->at[axis];
        cost += COST_BEFORE_START * (axis ? 0.6 : 1) * sqrt(before) +
                (start->at[axis] - start->margin[ET_WEST + axis]) * 0.4;
    }
    return cost * (floor->owner ? 1 : 2);
}

static bool reads_on(const EtRoom *first, const EtRoom *second)
{
    return second->at[1] >= first->at[1] + first->size[1] ||
           (second->at[0] >= first->at[0] + first->size[0] &&
            second->at[1] + second->size[1] > first->at[1]);
}

double et_floor_backflow(const EtFloor *floor)
{
    const EtRoom *previous = NULL;
    double cost = 0;
    for (int i = 0; i < floor->n; i++) {
        cost += floor->rooms[i].box->initial ? start_backflow(floor, &floor->rooms[i]) : 0;
        if (floor->parent->type == ET_STATE_PARALLEL || floor->rooms[i].degree == 0) {
            cost += previous && !reads_on(previous, &floor->rooms[i]) ? COST_OUT_OF_ORDER : 0;
            previous = &floor->rooms[i];
        }
    }
    ET_EACH_IN (EtLink, link, floor->links)
        if (link->forward)
            cost +=
                link_backflow(floor, link) * (floor->rooms[link->room[0]].box->initial ? 1.5 : 1);
    return cost;
}

double et_floor_tangle(const EtFloor *floor, double limit)
{
    Line lines[ET_MOST_LINKS];
    double cost = 0;
    int n = 0;
    ET_EACH_IN (EtLink, link, floor->links) {
        if (link->room[0] != link->room[1] && n < ET_MOST_LINKS)
            cost += trace(floor, link, &lines[n++]) * (link->trunk ? 0.5 : 1);
    }
    for (const Line *line = lines; line < lines + n && cost < limit; line++) {
        const EtLink *link = line->link;
        cost += obstacle_cost(floor, line) * (link->trunk ? 0.5 : 1);
        for (const Line *other = lines; other < line; other++)
            if (et_rect_overlaps(line->bounds, other->bounds) && !share_an_end(link, other->link) &&
                et_segments_cross(line->a, line->b, other->a, other->b))
                cost += COST_CROSSING * (double)link->count * other->link->count;
    }
    return cost;
}
