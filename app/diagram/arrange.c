/* Arranging is showing a copy of the document from which some positions have been erased. */

#include "diagram/arrange.h"

#include "diagram/layout/layout.h"

typedef struct {
    EtHandle handle, parent;
    EtPoint position, size;
} Move;

static void erase_inside(EtDocument *document, EtHandle handle, bool *chosen)
{
    ET_EACH (child, et_document_owned(document, handle, ET_KIND_STATE)) {
        EtState *state = et_document_edit(document, child);
        state->x = state->y = state->width = state->height = NAN;
        chosen[child] = true;
        erase_inside(document, child, chosen);
    }
}

static void erase_all(EtDocument *document, bool *chosen)
{
    erase_inside(document, ET_ROOT, chosen);
    ET_EACH (handle, et_document_all(document, ET_KIND_NOTE)) {
        et_set_position(document, handle, (EtPoint){NAN, NAN});
        chosen[handle] = true;
    }
}

static void erase_some(EtDocument *document, EtInts states, bool *chosen)
{
    ET_EACH (handle, states) {
        if (chosen[handle])
            continue;
        EtState *state = et_document_edit(document, handle);
        state->width = state->height = NAN;
        if (states.n > 1)
            state->x = state->y = NAN;
        chosen[handle] = true;
        erase_inside(document, handle, chosen);
    }
}

static bool crosses_into(const EtTransition *transition, const bool *chosen)
{
    ET_EACH (target, transition->to.states)
        if (chosen[target])
            return true;
    return chosen[transition->record.owner];
}

static void reset_routes(EtDocument *document, const bool *moved)
{
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(document, handle);
        bool automatic =
            !transition->bends && isnan(transition->label_dx) && isnan(transition->label_dy);
        if (!automatic && crosses_into(transition, moved))
            et_transition_reset_route(et_document_edit(document, handle));
    }
}

static EtArrangement *read_off(const EtGraph *graph, const bool *chosen)
{
    EtArrangement *arrangement = g_array_new(FALSE, FALSE, sizeof(Move));
    ET_EACH (handle, graph->box_order) {
        const EtBox *box = et_box(graph, handle);
        Move move = {handle, box->parent, et_box_position(box)};
        /* A collapsed state's size is the one that it opens to. */
        move.size = box->children.n > 0 && !box->open
                        ? (EtPoint){box->guess.width, box->guess.height}
                        : (EtPoint){et_rect_right(box->extent), et_rect_bottom(box->extent)};
        if (chosen[handle])
            g_array_append_val(arrangement, move);
    }
    return arrangement;
}

EtArrangement *et_arrange(const EtDocument *document, EtInts selection, GCancellable *cancellable)
{
    g_auto(EtInts) states = {0};
    ET_EACH (handle, selection)
        if (handle != ET_ROOT && et_document_state(document, handle))
            et_ints_add(&states, handle);

    g_autoptr(EtDocument) copy = et_document_snapshot(document);
    g_autofree bool *chosen = g_new0(bool, (gsize)et_document_handle_limit(copy));
    g_autoptr(EtScene) before = states.n > 0 ? et_scene_new(document) : NULL;
    if (before) {
        et_scene_pin(before, copy);
        erase_some(copy, states, chosen);
    } else {
        erase_all(copy, chosen);
    }
    reset_routes(copy, chosen);

    g_autoptr(EtScene) scene = et_scene_new_unplaced(copy);
    EtGraph *graph = et_scene_graph(scene);
    et_layout(graph, &(EtLayoutOptions){true, before ? et_scene_graph(before) : NULL, cancellable});
    return g_cancellable_is_cancelled(cancellable) ? NULL : read_off(graph, chosen);
}

void et_arrangement_apply(const EtArrangement *arrangement, EtDocument *document)
{
    g_autofree bool *moved = g_new0(bool, (gsize)et_document_handle_limit(document));
    ET_EACH_IN (Move, move, arrangement) {
        const EtRecord *record = et_document_get(document, move->handle);
        if (!record || record->owner != move->parent)
            continue;
        if (record->kind == ET_KIND_STATE) {
            EtState *state = et_document_edit(document, move->handle);
            state->width = move->size.x;
            state->height = move->size.y;
            moved[move->handle] = true;
        }
        et_set_position(document, move->handle, move->position);
    }
    reset_routes(document, moved);
}

typedef struct {
    EtDocument *document;
    EtInts selection;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    et_document_free(request->document);
    et_ints_clear(&request->selection);
    g_free(request);
}

static void arrange_in_thread(GTask *task, gpointer source, gpointer data,
                              GCancellable *cancellable)
{
    const Request *request = data;
    EtArrangement *arrangement = et_arrange(request->document, request->selection, cancellable);
    g_task_return_pointer(task, arrangement, (GDestroyNotify)g_array_unref);
}

void et_arrange_async(const EtDocument *document, EtInts selection, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer data)
{
    Request *request = g_new(Request, 1);
    *request = (Request){et_document_snapshot(document), et_ints_copy(selection)};
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, request, request_free);
    g_task_run_in_thread(task, arrange_in_thread);
}

EtArrangement *et_arrange_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

EtPoint et_scene_free_place(EtScene *scene, EtHandle parent, EtHandle near, const char *title,
                            const char *label)
{
    EtGraph *graph = et_scene_graph(scene);
    g_auto(EtText) text = {0};
    et_typeset(graph->fonts, &text, title, ET_FONT_TITLE, 260);
    double width = et_max(ET_STATE_WIDTH, 2 * et_grid_up(text.width / 2 + ET_TEXT_MARGIN));
    et_typeset(graph->fonts, &text, label, ET_FONT_LABEL, 240);
    return et_layout_free_place(graph, parent, near, (EtPoint){width, ET_STATE_HEIGHT}, &text);
}
