#include "diagram/scene/scene-private.h"

#include "diagram/layout/layout.h"

static bool same_order(const EtDocument *a, const EtDocument *b)
{
    for (EtKind kind = 0; kind < ET_N_KINDS; kind++)
        if (!et_ints_equal(et_document_all(a, kind), et_document_all(b, kind)))
            return false;
    return true;
}

/* Whether et_structure_build() would make the same of both versions of a record. */
static bool same_structure(const EtRecord *old, const EtRecord *new)
{
    if (!old || !new || old->kind != new->kind || old->owner != new->owner)
        return false;
    if (new->kind == ET_KIND_TRANSITION) {
        const EtTransition *a = (const EtTransition *)old, *b = (const EtTransition *)new;
        return et_ints_equal(a->to.states, b->to.states) && a->mode == b->mode &&
               !a->to.missing == !b->to.missing;
    }
    if (new->kind == ET_KIND_STATE) {
        const EtState *a = (const EtState *)old, *b = (const EtState *)new;
        return a->type == b->type && a->collapsed == b->collapsed &&
               et_ints_equal(a->initial.states, b->initial.states) &&
               !a->initial.missing == !b->initial.missing;
    }
    /* An action can make it a Mealy or Moore machine, which is drawn in another style. */
    return new->kind != ET_KIND_MACHINE &&new->kind != ET_KIND_ACTION;
}

/* A state's text holds its variables, and the label of each transition depends on the others. */
static void mark_stale(EtScene *scene, const EtRecord *record)
{
    if (!record)
        return;
    bool part = record->kind == ET_KIND_TRANSITION || record->kind == ET_KIND_VARIABLE;
    EtBox *box = et_box(scene->graph, part ? record->owner : record->handle);
    if (box)
        box->stale = true;
}

static void read_transition(const EtScene *scene, EtArrow *arrow, const EtTransition *transition)
{
    /* What was shaped by hand does not suit an arrow that ends on a tag. */
    bool whole = et_scene_far_end(scene, arrow->handle) == ET_NONE;
    arrow->source = transition->record.owner;
    arrow->targets = transition->to.states;
    arrow->bends = whole ? transition->bends : NULL;
    arrow->corners = whole ? transition->corners : NULL;
    arrow->label_moved = whole && (!isnan(transition->label_dx) || !isnan(transition->label_dy));
    arrow->label_offset = (EtPoint){et_bounded(et_given_or(transition->label_dx, 0)),
                                    et_bounded(et_given_or(transition->label_dy, 0))};
    arrow->measured = false;
}

static void read_box(EtScene *scene, EtBox *box)
{
    const EtState *state = et_document_state(scene->document, box->handle);
    const EtNote *note = et_document_note(scene->document, box->handle);
    EtRect given = state ? (EtRect){state->x, state->y, state->width, state->height}
                         : (EtRect){note->x, note->y, note->width, NAN};
    if (!box->tag)
        box->given = (EtRect){et_bounded(given.x), et_bounded(given.y), et_bounded(given.width),
                              et_bounded(given.height)};
    if (et_arrow(scene->graph, box->handle))
        et_arrow(scene->graph, box->handle)->measured = false;
    ET_EACH (handle, box->transitions)
        read_transition(scene, et_arrow(scene->graph, handle),
                        et_document_transition(scene->document, handle));
    if (box->tag)
        et_tag_measure(scene, box);
    else if (box->handle != ET_ROOT)
        et_box_measure(scene, box);
    box->stale = false;
}

/* Gives the boxes that were stale. */
static EtInts read_stale_boxes(EtScene *scene)
{
    EtInts stale = {0};
    for (EtHandle handle = ET_ROOT; (guint)handle < scene->graph->boxes->len; handle++) {
        EtBox *box = et_box(scene->graph, handle);
        if (box && box->stale) {
            read_box(scene, box);
            et_ints_add(&stale, handle);
        }
    }
    return stale;
}

static EtScene *read_document(const EtDocument *document, EtHandle opened)
{
    EtScene *scene = g_new(EtScene, 1);
    *scene = (EtScene){et_document_snapshot(document), et_graph_new(), .opened = opened};
    scene->graph->measure_label = et_arrow_measure;
    scene->graph->owner = scene;
    et_structure_build(scene);
    g_auto(EtInts) all = read_stale_boxes(scene);
    return scene;
}

static void lay_out(EtScene *scene)
{
    if (scene->opened != ET_ROOT)
        et_frame_read(scene);
    et_layout(scene->graph, &(EtLayoutOptions){0});
    if (scene->opened != ET_ROOT && et_tags_place(scene))
        et_layout(scene->graph, &(EtLayoutOptions){0});
}

EtScene *et_scene_new_unplaced(const EtDocument *document)
{
    return read_document(document, ET_ROOT);
}

EtScene *et_scene_new_inside(const EtDocument *document, EtHandle parent)
{
    EtScene *scene = read_document(document, parent);
    lay_out(scene);
    return scene;
}

EtScene *et_scene_new(const EtDocument *document)
{
    return et_scene_new_inside(document, ET_ROOT);
}

static void forget_routes(EtScene *scene, const EtDocument *previous, const EtBox *changed)
{
    if (!scene->graph->steady) {
        et_route_forget(scene->graph, et_arrow(scene->graph, changed->handle));
        et_route_forget_at(scene->graph, changed);
    }
    ET_EACH (handle, changed->transitions)
        if (et_document_get(previous, handle) != et_document_get(scene->document, handle))
            et_route_forget(scene->graph, et_arrow(scene->graph, handle));
}

void et_scene_update(EtScene *scene, const EtDocument *document)
{
    bool changed = !same_order(scene->document, document), restructured = changed;
    int limit = MAX(et_document_handle_limit(scene->document), et_document_handle_limit(document));
    for (EtHandle handle = ET_ROOT; handle < limit; handle++) {
        const EtRecord *old = et_document_get(scene->document, handle);
        const EtRecord *new = et_document_get(document, handle);
        if (old == new)
            continue;
        changed = true;
        restructured = restructured || !same_structure(old, new);
        mark_stale(scene, old);
        mark_stale(scene, new);
    }
    if (!changed)
        return;

    g_autoptr(EtDocument) previous = scene->document;
    scene->document = et_document_snapshot(document);
    if (restructured)
        et_structure_build(scene);
    g_auto(EtInts) stale = read_stale_boxes(scene);
    lay_out(scene);
    ET_EACH (handle, stale)
        forget_routes(scene, previous, et_box(scene->graph, handle));
}

void et_scene_set_steady(EtScene *scene, bool steady)
{
    EtGraph *graph = scene->graph;
    if (graph->steady && !steady && et_graph_is_small(graph))
        ET_EACH (handle, graph->arrow_order)
            et_route_forget(graph, et_arrow(graph, handle));
    graph->steady = steady;
}

void et_scene_free(EtScene *scene)
{
    if (!scene)
        return;
    et_graph_free(scene->graph);
    et_document_free(scene->document);
    g_free(scene);
}

const EtDocument *et_scene_document(const EtScene *scene)
{
    return scene->document;
}

EtGraph *et_scene_graph(const EtScene *scene)
{
    return scene->graph;
}

EtRect et_scene_bounds(EtScene *scene)
{
    return et_graph_is_small(scene->graph) ? et_scene_exact_bounds(scene)
                                           : et_rect_grow(scene->graph->box_bounds, 60);
}

EtRect et_scene_exact_bounds(EtScene *scene)
{
    et_route_all(scene->graph);
    EtRect bounds = scene->graph->box_bounds;
    ET_EACH (handle, scene->graph->arrow_order)
        bounds = et_rect_union(bounds, et_arrow(scene->graph, handle)->bounds);
    return bounds;
}

const EtBox *et_scene_drawn_box(const EtScene *scene, EtHandle handle)
{
    const EtBox *box = et_box(scene->graph, handle);
    return box && handle != ET_ROOT && box->shown == handle ? box : NULL;
}

EtArrow *et_scene_arrow(EtScene *scene, EtHandle transition)
{
    EtArrow *arrow = et_arrow(scene->graph, transition);
    if (!arrow || arrow->kind == ET_ARROW_HIDDEN || et_box(scene->graph, transition))
        return NULL;
    et_route_one(scene->graph, arrow);
    return arrow;
}

bool et_scene_box(EtScene *scene, EtHandle handle, EtRect *rect)
{
    const EtBox *box = et_scene_drawn_box(scene, handle);
    const EtArrow *arrow = et_scene_arrow(scene, handle);
    if (box || arrow)
        *rect = box ? box->outline.rect : arrow->bounds;
    return box || arrow;
}

EtHandle et_scene_shown_as(const EtScene *scene, EtHandle handle)
{
    const EtRecord *record = et_document_get(scene->document, handle);
    if (!record)
        return ET_NONE;
    if (record->kind == ET_KIND_TRANSITION &&
        et_arrow(scene->graph, handle)->kind != ET_ARROW_HIDDEN)
        return handle;
    const EtBox *box = et_box(scene->graph, et_box(scene->graph, handle) ? handle : record->owner);
    if (!box || box->handle == ET_ROOT || (box->tag && box->handle != handle))
        return ET_NONE;
    return box->shown;
}

bool et_scene_text_box(EtScene *scene, EtHandle handle, EtRect *rect)
{
    const EtBox *box = et_scene_drawn_box(scene, handle);
    const EtArrow *arrow = et_scene_arrow(scene, handle);
    if (box)
        *rect = et_box_title_rect(box);
    else if (arrow && arrow->label.string)
        *rect = arrow->label_rect;
    else if (arrow)
        *rect = et_rect_around(et_rect_centre(arrow->label_rect), 30, 14);
    return box || arrow;
}

EtPoint et_scene_origin(const EtScene *scene, EtHandle state)
{
    const EtBox *box = et_box(scene->graph, state);
    return box ? box->origin : (EtPoint){0, 0};
}

EtRect et_scene_interior(const EtScene *scene, EtHandle state)
{
    const EtBox *box = et_box(scene->graph, state);
    if (!box || state == ET_ROOT)
        return scene->graph->box_bounds;
    EtRect rect = box->outline.rect;
    double top = et_box_header(box);
    return (EtRect){rect.x + ET_PADDING, rect.y + top, et_max(0, rect.width - 2 * ET_PADDING),
                    et_max(0, rect.height - top - ET_PADDING)};
}

EtPoint et_scene_border_point(const EtScene *scene, EtHandle state, EtPoint toward)
{
    const EtBox *box = et_scene_drawn_box(scene, et_scene_shown_as(scene, state));
    return box ? et_outline_exit(box->outline, et_rect_centre(box->outline.rect), toward) : toward;
}

int et_scene_n_branches(EtScene *scene, EtHandle transition)
{
    const EtArrow *arrow = et_scene_arrow(scene, transition);
    return arrow ? arrow->ends.n : 0;
}

EtPolyline et_scene_branch(EtScene *scene, EtHandle transition, int branch)
{
    g_return_val_if_fail(branch >= 0 && branch < et_scene_n_branches(scene, transition),
                         (EtPolyline){0});
    return et_arrow_branch(et_arrow(scene->graph, transition), branch);
}
