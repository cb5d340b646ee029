/* Stretches a drawing from another program, whose boxes and labels were smaller than ours. */

#include "diagram/arrange.h"
#include "diagram/route/route.h"

enum {
    MOST_ROUNDS = 12,
    LABEL_ROUNDS = 6,
    LEAST_GAP = 10,
};

#define LABEL_STRETCH 1.12
#define MOST_STRETCH 3.0

/* The factor that would part two spans if their starts were scaled by it. */
static double parting_factor(double a, double a_size, double b, double b_size)
{
    return ((a < b ? a_size : b_size) + LEAST_GAP) / et_max(fabs(a - b), 1);
}

static void part_siblings(EtScene *scene, const EtBox *box, EtPoint *stretch)
{
    EtRect a = box->outline.rect;
    g_auto(EtInts) others = et_scene_boxes_in(scene, a);
    ET_EACH (handle, others) {
        const EtBox *other = et_box(et_scene_graph(scene), handle);
        EtRect b = other->outline.rect;
        double x = parting_factor(a.x, a.width, b.x, b.width);
        double y = parting_factor(a.y, a.height, b.y, b.height);
        /* States that were drawn on top of each other would take the drawing too far. */
        if (other->parent != box->parent || other == box || et_min(x, y) > MOST_STRETCH)
            continue;
        if (x < y)
            stretch->x = et_max(stretch->x, x);
        else
            stretch->y = et_max(stretch->y, y);
    }
}

static void widen_for_labels(EtGraph *graph, EtPoint *stretches)
{
    et_route_all(graph);
    ET_EACH (handle, graph->arrow_order) {
        const EtArrow *arrow = et_arrow(graph, handle);
        if (arrow->kind != ET_ARROW_LINK || arrow->label_cost < ET_COST_FAULT)
            continue;
        EtPoint *stretch = &stretches[et_arrow_room(graph, arrow)->handle];
        *stretch = (EtPoint){et_max(stretch->x, LABEL_STRETCH), et_max(stretch->y, LABEL_STRETCH)};
    }
}

static void stretch_children(const EtGraph *graph, EtDocument *document, const EtBox *parent,
                             EtPoint stretch)
{
    EtPoint low = {INFINITY, INFINITY};
    ET_EACH (child, parent->children) {
        EtPoint position = et_box_position(et_box(graph, child));
        low = (EtPoint){et_min(low.x, position.x), et_min(low.y, position.y)};
    }
    ET_EACH (child, parent->children) {
        EtState *state = et_document_edit(document, child);
        state->x = round(low.x + (state->x - low.x) * et_max(stretch.x, 1));
        state->y = round(low.y + (state->y - low.y) * et_max(stretch.y, 1));
    }
}

static bool stretch_once(EtScene *scene, EtDocument *document, bool for_labels)
{
    EtGraph *graph = et_scene_graph(scene);
    g_autofree EtPoint *stretches = g_new0(EtPoint, graph->boxes->len);
    ET_EACH (handle, graph->box_order) {
        const EtBox *box = et_box(graph, handle);
        if (box->shown == handle)
            part_siblings(scene, box, &stretches[box->parent]);
    }
    if (for_labels && et_graph_is_small(graph))
        widen_for_labels(graph, stretches);

    bool changed = false;
    for (EtHandle handle = ET_ROOT; (guint)handle < graph->boxes->len; handle++) {
        if (stretches[handle].x > 1 || stretches[handle].y > 1) {
            stretch_children(graph, document, et_box(graph, handle), stretches[handle]);
            changed = true;
        }
    }
    return changed;
}

void et_make_room(EtDocument *document)
{
    EtInts states = et_document_all(document, ET_KIND_STATE);
    if (states.n < 2)
        return;
    ET_EACH (handle, states)
        if (isnan(et_document_state(document, handle)->x + et_document_state(document, handle)->y))
            return;
    g_autoptr(EtScene) scene = et_scene_new(document);
    for (int i = 0; i < MOST_ROUNDS && stretch_once(scene, document, i < LABEL_ROUNDS); i++)
        et_scene_update(scene, document);
}
