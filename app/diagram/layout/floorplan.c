/* Makes a floorplan's rooms and links from the graph. */

#include "diagram/layout/floorplan.h"

enum {
    LEAST_FOR_TRUNK = 3,
    PORT_SPACING = 34,
    LANE = 20,       /* for each arrow between the same two states */
    BARE_DEPTH = 20, /* of an arrow without a label */
};

static bool is_link(const EtArrow *arrow)
{
    return arrow->kind == ET_ARROW_LINK;
}

static int count_incoming(const EtGraph *graph, const EtBox *box)
{
    int count = 0;
    ET_EACH (handle, box->arrows)
        count += is_link(et_arrow(graph, handle)) && et_arrow(graph, handle)->from != box->handle;
    return count;
}

/* A state with many arrows is made big enough for them to leave it apart. */
static void size_for_ports(const EtGraph *graph, EtBox *box)
{
    int ports = 0, joining = 0, lanes = 0;
    ET_EACH (handle, box->arrows) {
        const EtArrow *arrow = et_arrow(graph, handle);
        lanes = MAX(lanes, arrow->lanes);
        if (is_link(arrow) && arrow->from != box->handle && arrow->lanes == 1 &&
            ++joining > LEAST_FOR_TRUNK)
            continue;
        ports += (arrow->kind != ET_ARROW_ROW) + (arrow->kind == ET_ARROW_LOOP);
    }
    double lacking = et_max(0, ports * PORT_SPACING / 2.0 - box->least_width - box->least_height);
    if (box->children.n > 0 || box->outline.shape != ET_SHAPE_BOX)
        return;
    box->guess.width = box->least_width + 2 * et_grid_round(lacking / 4);
    box->guess.height = et_max(box->least_height + 2 * et_grid_up(lacking / 4), lanes * LANE);
    /* A size that nothing asked for would outlast the text that it was made for. */
    if (box->guess.width == box->least_width && box->guess.height == box->least_height)
        box->guess.width = box->guess.height = 0;
    et_box_fit(graph, box);
}

static EtFloor *add_floor(EtFloorplan *plan, EtGraph *graph, EtInts members, const bool *absorbed)
{
    EtFloor *floor = g_new(EtFloor, 1);
    gsize n = (gsize)members.n;
    *floor = (EtFloor){et_box(graph, et_box(graph, members.at[0])->parent),
                       .rooms = g_new0(EtRoom, n),
                       .n = members.n,
                       .links = g_array_new(FALSE, FALSE, sizeof(EtLink)),
                       .order = {g_new(int, n), g_new(int, n)},
                       .model = floor};
    g_ptr_array_add(plan->floors, floor);
    ET_EACH (handle, members) {
        EtBox *box = et_box(graph, handle);
        size_for_ports(graph, box);
        EtRoom *room = plan->rooms[handle] = &floor->rooms[handle_at];
        *room = (EtRoom){
            box, floor,
            .size = {(int)et_grid_up(box->extent.width), (int)et_grid_up(box->extent.height)}};
        floor->order[0][handle_at] = floor->order[1][handle_at] = handle_at;
        plan->n_rooms++;
        if (absorbed[handle]) {
            room->inside = add_floor(plan, graph, box->children, absorbed);
            room->inside->owner = room;
        }
    }
    return floor;
}

static EtRoom *room_around(const EtFloorplan *plan, const EtGraph *graph, EtHandle state)
{
    while (et_box(graph, state) && !plan->rooms[state])
        state = et_box(graph, state)->parent;
    return et_box(graph, state) ? plan->rooms[state] : NULL;
}

static int end_on(const EtFloor *floor, const EtRoom *state)
{
    if (!state || state == floor->owner)
        return ET_END_BORDER;
    while (state && state->floor != floor)
        state = state->floor->owner;
    return state ? (int)(state - floor->rooms) : ET_END_OUTSIDE;
}

static EtLink *link_between(EtFloor *floor, const EtRoom *from, const EtRoom *to)
{
    ET_EACH_IN (EtLink, link, floor->links)
        if (from != to && ((link->state[0] == from && link->state[1] == to) ||
                           (link->state[0] == to && link->state[1] == from)))
            return link;
    EtLink link = {{end_on(floor, from), end_on(floor, to)}, {from, to}, .labelled = -1};
    for (int end = 0; end < 2; end++)
        if (link.room[end] >= 0)
            floor->rooms[link.room[end]].degree++;
    g_array_append_val(floor->links, link);
    return &g_array_index(floor->links, EtLink, floor->links->len - 1);
}

static void add_label(EtLink *link, const EtRoom *holder, const EtText *label, int extra)
{
    int size[] = {(int)ceil(label->width), (int)ceil(label->height)};
    if (link->labelled < 0)
        link->labelled = link->state[0] != holder;
    for (int axis = 0; axis < 2; axis++) {
        link->depth[axis] = MAX(link->depth[axis], MAX(BARE_DEPTH, size[axis] + ET_GRID) + extra);
        link->breadth[axis] += MAX(size[!axis], ET_GRID) + (axis ? 6 : 2);
    }
}

/* A label goes by its source, unless a strip along a whole parent would be kept for it. */
static const EtRoom *label_holder(const EtGraph *graph, const EtRoom *from, const EtRoom *to)
{
    if (!from || (to && from->box->handle != to->box->handle && et_box_holds(from->box, to->box)))
        return to;
    if (!to || to->inside || count_incoming(graph, to->box) >= LEAST_FOR_TRUNK)
        return from;
    bool deeper = from->floor != to->floor && end_on(to->floor, from) >= 0;
    return from->inside || deeper ? to : from;
}

static void add_arrow(EtGraph *graph, EtArrow *arrow, const EtRoom *from, const EtRoom *to)
{
    const EtRoom *holder = label_holder(graph, from, to), *ends[] = {from, to};
    for (int end = 0; end < (from == to ? 1 : 2); end++) {
        for (const EtRoom *room = ends[end]; room; room = room->floor->owner) {
            int other = end_on(room->floor, ends[!end]);
            bool holds_other = from != to && other == room - room->floor->rooms;
            if (holds_other || (other >= 0 && end == 1))
                break;
            EtLink *link = link_between(room->floor, from, to);
            link->count++;
            link->both_ways |= link->state[0] != from;
            link->trunk = to && count_incoming(graph, to->box) > LEAST_FOR_TRUNK;
            if (holder->floor == room->floor)
                add_label(link, holder, et_arrow_label(graph, arrow),
                          arrow->targets.n == 0 ? 4 * ET_GRID : 0);
            if (other != ET_END_OUTSIDE)
                break;
        }
    }
}

static void add_arrows_of(EtFloorplan *plan, EtGraph *graph, const EtBox *source)
{
    const EtFloor *top = plan->floors->pdata[0];
    const EtRoom *from = room_around(plan, graph, source->handle);
    ET_EACH (handle, source->transitions) {
        EtArrow *arrow = et_arrow(graph, handle);
        bool own = from && from->box == source;
        if (own && arrow->targets.n == 0 && !arrow->row)
            add_arrow(graph, arrow, from, from);
        ET_EACH (target, arrow->targets) {
            const EtRoom *to = room_around(plan, graph, target);
            bool known = (from || source == top->parent) && (to || target == top->parent->handle);
            if (known && (from != to || (own && target == source->handle)))
                add_arrow(graph, arrow, from, to);
        }
    }
}

static void turn_round(EtLink *link)
{
    EtLink old = *link;
    for (int end = 0; end < 2; end++) {
        link->room[end] = old.room[!end];
        link->state[end] = old.state[!end];
    }
    link->labelled = old.labelled < 0 ? -1 : !old.labelled;
}

/* A link is forward if it is a shortest way from the initial state to its far room. */
static void mark_forward(EtFloor *floor)
{
    g_autofree int *steps = g_new0(int, (gsize)floor->n);
    for (int i = 0; i < floor->n; i++)
        steps[i] = floor->rooms[i].box->initial;
    for (int step = 1; step < floor->n; step++) {
        ET_EACH_IN (EtLink, link, floor->links) {
            int *room = link->room;
            if (room[0] < 0 || room[1] < 0)
                continue;
            if (link->both_ways && steps[room[1]] == step && !steps[room[0]]) {
                turn_round(link);
            }
            if (steps[room[0]] == step && !steps[room[1]]) {
                steps[room[1]] = step + 1;
                link->forward = true;
            }
        }
    }
}

static bool joins_rooms(const EtLink *link)
{
    return link->room[0] >= 0 && link->room[1] >= 0;
}

/* Whether each link among the first floor's rooms is also among the second's. */
static bool has_links_of(const EtFloor *floor, const EtFloor *other)
{
    ET_EACH_IN (EtLink, link, other->links) {
        bool found = !joins_rooms(link);
        ET_EACH_IN (EtLink, own, floor->links)
            found = found || (own->room[0] == link->room[0] && own->room[1] == link->room[1]);
        if (!found)
            return false;
    }
    return true;
}

static bool are_alike(const EtFloor *a, const EtFloor *b)
{
    if (a->n != b->n || a->parent->type != b->parent->type)
        return false;
    for (int i = 0; i < a->n; i++) {
        const EtRoom *first = &a->rooms[i], *second = &b->rooms[i];
        if (first->box->type != second->box->type || first->box->initial != second->box->initial ||
            !first->inside != !second->inside ||
            (first->inside && !are_alike(first->inside, second->inside)))
            return false;
    }
    return has_links_of(a, b) && has_links_of(b, a);
}

/* Two states with an arrow between them are too common to be a pattern, unless their parents are
 * siblings. */
static void find_model(const EtFloorplan *plan, guint index)
{
    EtFloor *floor = plan->floors->pdata[index];
    for (guint i = 1; i < index; i++) {
        EtFloor *model = plan->floors->pdata[i];
        bool cousins = floor->owner && model->owner->floor == floor->owner->floor;
        if (model->model == model && (floor->n > 2 || cousins) && are_alike(model, floor)) {
            floor->model = model;
            floor->next_alike = model->next_alike;
            model->next_alike = floor;
            return;
        }
    }
}

static void floor_free(gpointer data)
{
    EtFloor *floor = data;
    g_free(floor->rooms);
    g_free(floor->order[0]);
    g_free(floor->order[1]);
    g_array_unref(floor->links);
    g_free(floor);
}

EtFloorplan *et_floorplan_new(EtGraph *graph, EtInts members, const bool *absorbed)
{
    EtFloorplan *plan = g_new(EtFloorplan, 1);
    *plan = (EtFloorplan){g_ptr_array_new_with_free_func(floor_free),
                          g_new0(EtRoom *, graph->boxes->len)};
    add_floor(plan, graph, members, absorbed);
    ET_EACH (handle, graph->box_order)
        add_arrows_of(plan, graph, et_box(graph, handle));
    for (guint i = 0; i < plan->floors->len; i++)
        mark_forward(plan->floors->pdata[i]);
    for (guint i = 0; i < plan->floors->len; i++)
        find_model(plan, i);
    return plan;
}

void et_floorplan_free(EtFloorplan *plan)
{
    g_ptr_array_unref(plan->floors);
    g_free(plan->rooms);
    g_free(plan);
}
