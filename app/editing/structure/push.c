/* Siblings are pushed left, right, up and then down, the deepest first, as their parents may grow.
 * In each direction a box pushes only those that come after it, so pushing always ends. */

#include "editing/structure/push.h"

#include "diagram/geometry/graph.h"

enum {
    CLEARANCE = 40,    /* between states without arrows */
    REGION_GAP = 20,   /* and between regions */
    LABEL_MARGIN = 50, /* for an arrow to show on both sides of its label */
    SHORTEST_ARROW = 60,
    REACH = 400,       /* no wider gap is kept */
    MOST_ALIGNED = 300 /* among more siblings, only those in the way move */
};

#define SLIGHT 0.01

typedef struct {
    EtHandle parent; /* ET_NONE if there was no such box */
    EtRect rect;
    bool collapsed;
} Place;

typedef enum {
    ACROSS,
    DOWN
} Axis;

typedef struct {
    double low, high;
} Span;

/* One of some siblings. Each array is by Axis. */
typedef struct {
    const EtBox *box;
    Span old[2];     /* before the edit, but carried along with any move */
    Span edited[2];  /* as the edit left it */
    double moved[2]; /* by the edit; NAN if it is new here */
    double pushed[2];
    bool intrudes; /* it is new, or has moved or grown */
    bool queued;
} Item;

typedef struct {
    EtScene *scene;
    const EtGraph *graph;
    EtDocument *document;
    const EtPlaces *before;
    EtInts *arrows;   /* by state: the transitions that cross its border. NULL until needed */
    EtSpatial *index; /* of the items, from 1, each with all the ground that it has crossed */
    GArray *items;
    double clearance;
    bool pinned;
} Pusher;

EtPlaces *et_places_new(const EtScene *scene)
{
    const EtGraph *graph = et_scene_graph(scene);
    EtPlaces *places = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Place)), graph->boxes->len);
    ET_EACH (handle, graph->box_order) {
        const EtBox *box = et_box(graph, handle);
        g_array_index(places, Place, handle) =
            (Place){box->parent, et_box_in_parent(box), box->children.n > 0 && !box->open};
    }
    return places;
}

static const Place *old_place(const Pusher *pusher, const EtBox *box)
{
    if ((guint)box->handle >= pusher->before->len)
        return NULL;
    const Place *place = &g_array_index(pusher->before, Place, box->handle);
    return place->parent == box->parent ? place : NULL;
}

static bool was_expanded(const Pusher *pusher, const EtBox *box)
{
    return box->open && old_place(pusher, box) && old_place(pusher, box)->collapsed;
}

/* A note may lie wherever it is put. */
static bool intrudes(const Pusher *pusher, const EtBox *box)
{
    const Place *old = old_place(pusher, box);
    return !box->note &&
           (!old || !et_rect_encloses(et_rect_grow(old->rect, SLIGHT), et_box_in_parent(box)));
}

static Span span_of(EtRect rect, Axis axis)
{
    return axis == ACROSS ? (Span){rect.x, et_rect_right(rect)}
                          : (Span){rect.y, et_rect_bottom(rect)};
}

static Span shifted(Span span, double by)
{
    return (Span){span.low + by, span.high + by};
}

/* Negative if they overlap. */
static double gap_between(Span a, Span b)
{
    return et_max(b.low - a.high, a.low - b.high);
}

/* How far both its ends went the same way; the rest is growing or shrinking. */
static double travel(Span from, Span to)
{
    double low = to.low - from.low, high = to.high - from.high;
    return et_clamp(0, et_min(low, high), et_max(low, high));
}

static Item item_for(const Pusher *pusher, const EtBox *box)
{
    Item item = {box, .intrudes = intrudes(pusher, box)};
    const Place *old = old_place(pusher, box);
    for (Axis axis = ACROSS; axis <= DOWN; axis++) {
        Span now = item.edited[axis] = span_of(et_box_in_parent(box), axis);
        item.moved[axis] = old ? travel(span_of(old->rect, axis), now) : NAN;
        item.old[axis] = old ? shifted(span_of(old->rect, axis), item.moved[axis]) : now;
    }
    return item;
}

static Item *item_at(const Pusher *pusher, int number)
{
    return &g_array_index(pusher->items, Item, number - 1);
}

static int number_of(const Pusher *pusher, const Item *item)
{
    return (int)(item - item_at(pusher, 1)) + 1;
}

static Span now(const Item *item, Axis axis)
{
    return shifted(item->edited[axis], item->pushed[axis]);
}

static EtRect ground_of(const Item *item)
{
    EtRect start = et_box_in_parent(item->box);
    return et_rect_union(start,
                         et_rect_shift(start, (EtPoint){item->pushed[ACROSS], item->pushed[DOWN]}));
}

/* Twice the middle of what it covered both before and after the edit. */
static double rank(const Item *item, Axis axis)
{
    return et_max(item->old[axis].low, item->edited[axis].low) +
           et_min(item->old[axis].high, item->edited[axis].high);
}

/* Of two in the same place, the one that intrudes comes first. */
static bool precedes(const Item *a, const Item *b, Axis axis)
{
    if (rank(a, axis) != rank(b, axis))
        return rank(a, axis) < rank(b, axis);
    return a->intrudes != b->intrudes ? a->intrudes : a < b;
}

static void note_crossings(Pusher *pusher, const EtArrow *arrow, EtHandle target)
{
    const EtGraph *graph = pusher->graph;
    EtHandle above = et_common_ancestor(graph, arrow->source, target)->handle;
    for (int end = 0; end < 2; end++)
        for (EtHandle state = end ? target : arrow->source; state != above;
             state = et_box(graph, state)->parent)
            et_ints_add(&pusher->arrows[state], arrow->handle);
    if (target == arrow->source)
        et_ints_add(&pusher->arrows[target], arrow->handle);
}

static EtInts arrows_at(Pusher *pusher, EtHandle state)
{
    if (pusher->arrows)
        return pusher->arrows[state];
    pusher->arrows = g_new0(EtInts, pusher->graph->boxes->len);
    ET_EACH (source, pusher->graph->box_order) {
        ET_EACH (transition, et_box(pusher->graph, source)->transitions) {
            const EtArrow *arrow = et_arrow(pusher->graph, transition);
            ET_EACH (target, arrow->targets)
                note_crossings(pusher, arrow, target);
        }
    }
    return pusher->arrows[state];
}

/* The gap that any arrow of either could need, were it to run between them. */
static double room_between(Pusher *pusher, const Item *a, const Item *b, Axis axis)
{
    double room = pusher->clearance;
    for (int i = 0; i < 2; i++) {
        EtInts arrows = arrows_at(pusher, (i ? b : a)->box->handle);
        ET_EACH (handle, arrows) {
            const EtText *label = et_arrow_label(pusher->graph, et_arrow(pusher->graph, handle));
            double size = axis == ACROSS ? label->width : label->height;
            room = et_max(room, et_max(SHORTEST_ARROW, size + LABEL_MARGIN));
        }
    }
    return et_min(room, REACH);
}

static bool kept_their_relation(const Item *a, const Item *b)
{
    return fabs(a->moved[ACROSS] - b->moved[ACROSS]) < SLIGHT &&
           fabs(a->moved[DOWN] - b->moved[DOWN]) < SLIGHT;
}

/* The gap in their order, so that one which was pushed right past the other still counts. */
static double gap_in_order(const Item *a, const Item *b, Axis axis)
{
    return precedes(a, b, axis) ? now(b, axis).low - now(a, axis).high
                                : now(a, axis).low - now(b, axis).high;
}

/* How far apart two must go along an axis: 0 if they have room, or if `choosy` and the other axis
 * serves better. */
static double shortfall(Pusher *pusher, const Item *a, const Item *b, Axis along, bool choosy)
{
    bool kept = kept_their_relation(a, b);
    /* Collapsing moves nothing, so a parent that still fits where it was needs no more room. */
    bool expanded = was_expanded(pusher, a->box) || was_expanded(pusher, b->box);
    double had[2], has[2], lacks[2];
    for (Axis axis = ACROSS; axis <= DOWN; axis++) {
        had[axis] = SLIGHT + (kept ? gap_between(a->old[axis], b->old[axis])
                                   : gap_between(a->edited[axis], b->edited[axis]));
        has[axis] = 2 * SLIGHT + (had[axis] >= 0 ? gap_in_order(a, b, axis)
                                                 : gap_between(now(a, axis), now(b, axis)));
        if (has[axis] >= et_max(had[axis], 0) || (expanded && has[axis] >= ET_GRID))
            return 0;
    }
    bool overlapped = had[ACROSS] < 0 && had[DOWN] < 0;
    if (overlapped && (kept || (!a->intrudes && !b->intrudes)))
        return 0;
    for (Axis axis = ACROSS; axis <= DOWN; axis++) {
        double room = room_between(pusher, a, b, axis);
        double needs = had[axis] >= 0 ? et_min(had[axis], room) : room;
        if (has[axis] >= needs)
            return 0;
        lacks[axis] = needs - gap_in_order(a, b, axis) - 2 * SLIGHT;
    }
    /* Those that were side by side stay so. */
    Axis best =
        (had[ACROSS] >= 0) != (had[DOWN] >= 0) ? had[DOWN] >= 0 : lacks[DOWN] < lacks[ACROSS];
    return choosy && best != along ? 0 : et_max(lacks[along], SLIGHT);
}

typedef struct {
    Axis axis;
    int sign;
    EtInts queue;
} Pass;

static void enqueue(const Pusher *pusher, Pass *pass, Item *item)
{
    if (!item->queued)
        et_ints_add(&pass->queue, number_of(pusher, item));
    item->queued = true;
}

static void push_to(Pusher *pusher, Pass *pass, Item *item, double pushed)
{
    item->pushed[pass->axis] = pushed;
    et_spatial_put(pusher->index, number_of(pusher, item), ground_of(item));
    enqueue(pusher, pass, item);
}

static bool are_aligned(Span a, Span b)
{
    return fabs(a.low - b.low) < 1 || fabs(a.low + a.high - b.low - b.high) < 1;
}

static bool is_ahead(const Pass *pass, const Item *from, const Item *item)
{
    return precedes(from, item, pass->axis) == (pass->sign > 0);
}

/* A row or a column moves as one, but for what the edit itself has placed. */
static void bring_along(Pusher *pusher, Pass *pass, const Item *from, const Item *pushed)
{
    Axis axis = pass->axis;
    ET_EACH_IN (Item, item, pusher->items)
        if (item != from && is_ahead(pass, from, item) && kept_their_relation(item, pushed) &&
            (pass->sign > 0 || !item->intrudes) &&
            are_aligned(item->old[axis], pushed->old[axis]) &&
            pass->sign * item->pushed[axis] < pass->sign * pushed->pushed[axis] &&
            gap_between(item->old[axis], from->old[axis]) > -SLIGHT)
            push_to(pusher, pass, item, pushed->pushed[axis]);
}

/* What intrudes gives way only to the right and downward, and so stays put where it can. */
static void part(Pusher *pusher, Pass *pass, Item *a, Item *b)
{
    Item *from = is_ahead(pass, a, b) ? a : b, *item = from == a ? b : a;
    if (pass->sign < 0 && item->intrudes)
        return;
    double distance = shortfall(pusher, a, b, pass->axis, pass->axis == ACROSS);
    if (distance == 0)
        return;
    push_to(pusher, pass, item, item->pushed[pass->axis] + pass->sign * et_grid_up(distance));
    if (pusher->items->len <= MOST_ALIGNED)
        bring_along(pusher, pass, from, item);
}

static bool was_pushed(const Item *item)
{
    return item->pushed[ACROSS] != 0 || item->pushed[DOWN] != 0;
}

static void push_one_way(Pusher *pusher, Axis axis, int sign)
{
    Pass pass = {axis, sign};
    ET_EACH_IN (Item, item, pusher->items)
        if (item->intrudes || was_pushed(item))
            enqueue(pusher, &pass, item);
    ET_EACH (number, pass.queue) {
        Item *item = item_at(pusher, number);
        item->queued = false;
        g_auto(EtInts) near = {0};
        et_spatial_find(pusher->index, et_rect_grow(ground_of(item), REACH), &near);
        et_ints_sort(&near);
        ET_EACH (other, near)
            if (other != number)
                part(pusher, &pass, item, item_at(pusher, other));
    }
    et_ints_clear(&pass.queue);
}

static void enlist(Pusher *pusher, EtInts handles)
{
    ET_EACH (handle, handles) {
        Item item = item_for(pusher, et_box(pusher->graph, handle));
        g_array_append_val(pusher->items, item);
        et_spatial_put(pusher->index, (int)pusher->items->len, ground_of(&item));
    }
}

static void store(Pusher *pusher, const Item *item)
{
    if (!pusher->pinned)
        et_scene_pin(pusher->scene, pusher->document);
    pusher->pinned = true;
    EtPoint position = et_box_position(item->box);
    et_set_position(pusher->document, item->box->handle,
                    (EtPoint){position.x + item->pushed[ACROSS], position.y + item->pushed[DOWN]});
}

/* True if any moved. */
static bool push_children(Pusher *pusher, const EtBox *parent)
{
    pusher->clearance = parent->type == ET_STATE_PARALLEL ? REGION_GAP : CLEARANCE;
    enlist(pusher, parent->children);
    if (parent->handle == ET_ROOT)
        enlist(pusher, et_document_all(pusher->document, ET_KIND_NOTE));
    for (Axis axis = ACROSS; axis <= DOWN; axis++) {
        push_one_way(pusher, axis, -1);
        push_one_way(pusher, axis, 1);
    }
    bool any = false;
    ET_EACH_IN (Item, item, pusher->items) {
        et_spatial_remove(pusher->index, number_of(pusher, item));
        if (was_pushed(item))
            store(pusher, item);
        any |= was_pushed(item);
    }
    g_array_set_size(pusher->items, 0);
    return any;
}

static bool has_intruder(const Pusher *pusher, const EtBox *parent)
{
    ET_EACH (child, parent->children)
        if (intrudes(pusher, et_box(pusher->graph, child)))
            return true;
    return false;
}

/* The states in `parents` are all as deep as each other. */
static void push_within(Pusher *pusher, EtInts parents)
{
    g_auto(EtInts) deeper = {0};
    ET_EACH (parent, parents)
        ET_EACH (child, et_box(pusher->graph, parent)->children)
            if (et_box(pusher->graph, child)->children.n > 0)
                et_ints_add(&deeper, child);
    if (deeper.n > 0)
        push_within(pusher, deeper);
    bool any = false;
    ET_EACH (parent, parents)
        if (has_intruder(pusher, et_box(pusher->graph, parent)))
            any |= push_children(pusher, et_box(pusher->graph, parent));
    if (any)
        et_scene_update(pusher->scene, pusher->document);
}

void et_push_aside(EtScene *scene, EtDocument *document, const EtPlaces *before)
{
    g_autoptr(EtSpatial) index = et_spatial_new();
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    Pusher pusher = {scene,  et_scene_graph(scene), document,
                     before, .index = index,        .items = items};
    push_within(&pusher, (EtInts){(int[]){ET_ROOT}, 1});
    for (guint i = 0; pusher.arrows && i < pusher.graph->boxes->len; i++)
        et_ints_clear(&pusher.arrows[i]);
    g_free(pusher.arrows);
}
