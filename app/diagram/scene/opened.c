/* The view inside one parent. Each state outside that an arrow joins to it is a tag beyond its
 * border, level with the arrow's other end, and far enough out for the label to fit between. */

#include "diagram/scene/scene-private.h"

#include <glib/gi18n-lib.h>

enum {
    TAG_HEIGHT = 30,
    TAG_WRAP = 160,
    LABEL_MARGIN = 60, /* for an arrow to show on both sides of its label */
    SPACING = 14,      /* between labels, and between tags */
    MOST_STACKED = 3,
    /* What counts against a side, as the length of arrow that is as bad. */
    COST_OBSTACLE = 200,
    COST_UPSTREAM = 120,
    COST_HEADER = 100,
};

#define WINDOW_SHAPE 1.2

typedef enum {
    LEFT,
    RIGHT,
    TOP,
    BOTTOM,
    N_SIDES
} Side;

/* What a tag would take on one side. */
typedef struct {
    EtBox *box;
    double middle, length; /* along the side, with its labels */
    double low, high;      /* of the states inside that it is joined to; infinite for none */
    double gap;            /* from the border */
    double cost;
} Berth;

typedef struct {
    GArray *berths;
    double length, gap; /* of them all */
} Quay;

bool et_view_holds(const EtDocument *document, EtHandle opened, EtHandle handle)
{
    const EtTransition *transition = et_document_transition(document, handle);
    for (int i = 0; transition && i < transition->to.states.n; i++)
        if (et_document_is_within(document, transition->to.states.at[i], opened))
            return true;
    return opened == ET_ROOT || et_document_is_within(document, handle, opened);
}

const char *et_crumb(const EtDocument *document, EtHandle state)
{
    const char *title = et_state_title(et_document_state(document, state));
    return *title || state != ET_ROOT ? title : _("Machine");
}

EtHandle et_scene_opened(const EtScene *scene)
{
    return scene->opened;
}

bool et_scene_is_tag(const EtScene *scene, EtHandle handle)
{
    const EtBox *box = et_box(scene->graph, handle);
    return box && box->tag;
}

EtHandle et_scene_far_end(const EtScene *scene, EtHandle transition)
{
    const EtArrow *arrow = et_arrow(scene->graph, transition);
    if (!arrow || arrow->kind == ET_ARROW_HIDDEN)
        return ET_NONE;
    ET_EACH (target, arrow->to)
        if (et_scene_is_tag(scene, target))
            return target;
    return et_scene_is_tag(scene, arrow->from) ? arrow->from : ET_NONE;
}

EtInts et_scene_arrows_at(const EtScene *scene, EtHandle state)
{
    return et_box(scene->graph, state)->arrows;
}

EtInts et_outside_states(const EtDocument *document, EtHandle opened)
{
    g_autofree bool *joined = g_new0(bool, (gsize)et_document_handle_limit(document));
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(document, handle);
        if (et_document_is_within(document, handle, opened))
            ET_EACH (target, transition->to.states)
                joined[target] = true;
        else if (et_view_holds(document, opened, handle))
            joined[transition->record.owner] = true;
    }
    EtInts states = {0};
    ET_EACH (state, et_document_all(document, ET_KIND_STATE))
        if (joined[state] && !et_document_is_within(document, state, opened))
            et_ints_add(&states, state);
    return states;
}

void et_tag_measure(EtScene *scene, EtBox *box)
{
    const char *title = et_state_title(et_document_state(scene->document, box->handle));
    g_clear_pointer(&box->rows, g_array_unref);
    et_typeset(&box->title, *title ? title : " ", ET_FONT_TITLE, TAG_WRAP);
    box->title.centred = true;
    box->title_height = box->text_height = box->title.height;
    box->outline.shape = ET_SHAPE_BOX;
    box->least_width = 2 * et_grid_up(box->title.width / 2 + ET_TEXT_MARGIN);
    box->least_height = et_max(TAG_HEIGHT, et_grid_up(box->title.height + ET_TEXT_MARGIN));
}

/* With x and y swapped for the top and the bottom, every side is upright. */
static EtRect upright(EtRect rect, Side side)
{
    return et_rect_transposed(rect, side >= TOP);
}

/* The cost of going straight from a state to one side of the frame. */
static double way_out(const EtGraph *graph, const EtBox *frame, const EtBox *inner, Side side)
{
    EtRect from = upright(inner->outline.rect, side), to = upright(frame->outline.rect, side);
    double y = et_rect_centre(from).y;
    EtRect way = side == LEFT || side == TOP
                     ? et_rect_spanning((EtPoint){from.x, y}, (EtPoint){to.x, y + 1})
                     : et_rect_spanning((EtPoint){et_rect_right(from), y},
                                        (EtPoint){et_rect_right(to), y + 1});
    g_auto(EtInts) met = {0};
    et_spatial_find(graph->box_index, upright(way, side), &met);
    double cost = way.width + (side == TOP && inner != frame ? COST_HEADER : 0);
    ET_EACH (handle, met)
        if (!et_box(graph, handle)->tag && !et_box_holds(et_box(graph, handle), inner))
            cost += COST_OBSTACLE;
    return cost;
}

static Berth berth_for(const EtGraph *graph, const EtBox *frame, EtBox *tag, Side side)
{
    Berth berth = {tag, .low = INFINITY, .high = -INFINITY};
    double stack = 0;
    ET_EACH (handle, tag->arrows) {
        EtArrow *arrow = et_arrow(graph, handle);
        bool inward = arrow->from == tag->handle;
        const EtBox *inner = et_box(graph, inward ? arrow->to.at[0] : arrow->from);
        const EtText *text = et_arrow_label(graph, arrow);
        EtRect label = upright((EtRect){0, 0, text->width, text->height}, side);
        berth.gap = et_max(berth.gap, label.width + LABEL_MARGIN);
        berth.length += label.height + SPACING;
        if (handle_at < MOST_STACKED)
            stack += text->height + SPACING;
        if (inner != frame) {
            double level = et_rect_centre(upright(inner->outline.rect, side)).y;
            berth.low = et_min(berth.low, level);
            berth.high = et_max(berth.high, level);
        }
        berth.cost += way_out(graph, frame, inner, side);
        berth.cost += inward == (side == LEFT || side == TOP) ? 0 : COST_UPSTREAM;
    }
    EtRect size = upright((EtRect){0, 0, tag->least_width, tag->least_height}, side);
    /* Upright arrows may run too close for their labels to stand side by side. */
    if (side >= TOP && tag->arrows.n > 1) {
        berth.gap = et_max(berth.gap, stack + LABEL_MARGIN);
        berth.cost += COST_OBSTACLE;
    }
    berth.middle = isinf(berth.low) ? et_rect_centre(upright(frame->outline.rect, side)).y
                                    : (berth.low + berth.high) / 2;
    berth.length = et_grid_up(et_max(berth.length, size.height + SPACING));
    return berth;
}

static void moor(const EtGraph *graph, const EtBox *frame, EtBox *tag, Quay *quays)
{
    Berth best = {.cost = INFINITY};
    Quay *chosen = quays;
    bool is_wide = frame->outline.rect.width > WINDOW_SHAPE * frame->outline.rect.height;
    for (Side side = 0; side < N_SIDES; side++) {
        Berth berth = berth_for(graph, frame, tag, side);
        double room = upright(frame->outline.rect, side).height - quays[side].length;
        berth.cost += 3 * et_clamp(berth.length - room, 0, berth.length);
        /* Growing the way that is tight in a window makes everything smaller. */
        if (is_wide == (side < TOP))
            berth.cost += et_max(0, berth.gap + TAG_HEIGHT - quays[side].gap);
        if (berth.cost < best.cost) {
            best = berth;
            chosen = &quays[side];
        }
    }
    g_array_append_val(chosen->berths, best);
    chosen->length += best.length;
    chosen->gap = et_max(chosen->gap, et_grid_up(best.gap));
}

static int compare_middles(gconstpointer first, gconstpointer second)
{
    const Berth *a = first, *b = second;
    return (a->middle > b->middle) - (a->middle < b->middle);
}

/* True if it was different. */
static bool set_given(EtBox *box, EtRect given)
{
    bool same = et_rect_equal(box->given, given);
    box->given = given;
    return !same;
}

/* A tag joined only to the frame can be anywhere, so it keeps out of the way of the others. */
static void step_aside(const Quay *quay, Berth *berth, EtRect frame)
{
    double low = INFINITY, high = -INFINITY;
    ET_EACH_IN (const Berth, other, quay->berths) {
        if (isinf(other->low))
            continue;
        low = et_min(low, et_min(other->low - SPACING, other->middle - other->length / 2));
        high = et_max(high, et_max(other->high + SPACING, other->middle + other->length / 2));
    }
    if (low - frame.y > et_rect_bottom(frame) - high)
        berth->middle = et_min(berth->middle, low - berth->length / 2);
    else
        berth->middle = et_max(berth->middle, high + berth->length / 2);
    berth->low = berth->high = berth->middle;
}

/* Each goes as near its middle as the others and the ends of the side allow. True if any moved. */
static bool line_up(const Quay *quay, EtRect frame, Side side)
{
    frame = upright(frame, side);
    ET_EACH_IN (Berth, berth, quay->berths)
        if (isinf(berth->low))
            step_aside(quay, berth, frame);
    g_array_sort(quay->berths, compare_middles);
    double start = frame.y, rest = quay->length;
    bool moved = false;
    ET_EACH_IN (Berth, berth, quay->berths) {
        EtBox *tag = berth->box;
        start = et_clamp(berth->middle - berth->length / 2, start, et_rect_bottom(frame) - rest);
        EtRect rect = upright((EtRect){0, 0, tag->least_width, tag->least_height}, side);
        if (tag->arrows.n > 1)
            rect.height = berth->length - SPACING;
        rect.x = side == LEFT || side == TOP ? frame.x - quay->gap - rect.width
                                             : et_rect_right(frame) + quay->gap;
        rect.y = et_grid_round(start + (berth->length - rect.height) / 2);
        moved |= set_given(tag, upright(rect, side));
        start += berth->length;
        rest -= berth->length;
    }
    return moved;
}

void et_frame_read(EtScene *scene)
{
    const EtState *state = et_document_state(scene->document, scene->opened);
    EtRect given = {0, 0, et_bounded(state->width), et_bounded(state->height)};
    for (; state->record.handle != ET_ROOT;
         state = et_document_state(scene->document, state->record.owner))
        given = et_rect_shift(given, (EtPoint){et_given_or(et_bounded(state->x), 0),
                                               et_given_or(et_bounded(state->y), 0)});
    et_box(scene->graph, scene->opened)->given = given;
}

bool et_tags_place(EtScene *scene)
{
    const EtGraph *graph = scene->graph;
    EtBox *frame = et_box(graph, scene->opened);
    Quay quays[N_SIDES];
    for (Side side = 0; side < N_SIDES; side++)
        quays[side] = (Quay){g_array_new(FALSE, FALSE, sizeof(Berth))};
    ET_EACH (handle, et_box(graph, ET_ROOT)->children)
        if (handle != scene->opened)
            moor(graph, frame, et_box(graph, handle), quays);

    /* The frame is drawn bigger than it is stored if its sides are too short for the tags. */
    EtRect rect = frame->outline.rect;
    rect.width = et_max(rect.width, et_max(quays[TOP].length, quays[BOTTOM].length));
    rect.height = et_max(rect.height, et_max(quays[LEFT].length, quays[RIGHT].length));
    bool changed = !et_rect_equal(rect, frame->outline.rect);
    frame->given.width = et_rect_right(rect) - frame->origin.x;
    frame->given.height = et_rect_bottom(rect) - frame->origin.y;
    for (Side side = 0; side < N_SIDES; side++) {
        changed |= line_up(&quays[side], rect, side);
        g_array_unref(quays[side].berths);
    }
    return changed;
}
