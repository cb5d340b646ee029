/* Arranging is showing a copy of the document from which some positions have been erased. */

#include "diagram/arrange.h"

#include "diagram/layout/layout.h"

typedef struct {
    EtHandle handle, parent;
    EtPoint position, size;
} Move;

struct EtArrangement {
    EtDocument *copy;
    EtInts states;
    GArray *moves;
};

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
        bool automatic = !transition->bends && !transition->corners &&
                         isnan(transition->label_dx) && isnan(transition->label_dy);
        if (!automatic && crosses_into(transition, moved))
            et_transition_reset_route(et_document_edit(document, handle));
    }
}

static void read_off(const EtGraph *graph, const bool *chosen, GArray *moves)
{
    ET_EACH (handle, graph->box_order) {
        const EtBox *box = et_box(graph, handle);
        Move move = {handle, box->parent, et_box_position(box)};
        /* A collapsed state's size is the one that it opens to. */
        move.size = box->children.n > 0 && !box->open
                        ? (EtPoint){box->guess.width, box->guess.height}
                        : (EtPoint){et_rect_right(box->extent), et_rect_bottom(box->extent)};
        if (chosen[handle])
            g_array_append_val(moves, move);
    }
}

EtArrangement *et_arrangement_new(const EtDocument *document, EtInts selection)
{
    EtArrangement *arrangement = g_new0(EtArrangement, 1);
    arrangement->copy = et_document_snapshot(document);
    arrangement->moves = g_array_new(FALSE, FALSE, sizeof(Move));
    ET_EACH (handle, selection)
        if (handle != ET_ROOT && et_document_state(document, handle))
            et_ints_add(&arrangement->states, handle);
    return arrangement;
}

void et_arrangement_free(EtArrangement *arrangement)
{
    et_document_free(arrangement->copy);
    et_ints_clear(&arrangement->states);
    g_array_unref(arrangement->moves);
    g_free(arrangement);
}

void et_arrangement_find(EtArrangement *arrangement, GCancellable *cancellable)
{
    EtDocument *copy = arrangement->copy;
    g_autofree bool *chosen = g_new0(bool, (gsize)et_document_handle_limit(copy));
    g_autoptr(EtScene) before = arrangement->states.n > 0 ? et_scene_new(copy) : NULL;
    if (before) {
        et_scene_pin(before, copy);
        erase_some(copy, arrangement->states, chosen);
    } else {
        erase_all(copy, chosen);
    }
    reset_routes(copy, chosen);

    g_autoptr(EtScene) scene = et_scene_new_unplaced(copy);
    EtGraph *graph = et_scene_graph(scene);
    et_layout(graph, &(EtLayoutOptions){true, before ? et_scene_graph(before) : NULL, cancellable});
    if (!g_cancellable_is_cancelled(cancellable))
        read_off(graph, chosen, arrangement->moves);
}

void et_arrangement_apply(const EtArrangement *arrangement, EtDocument *document)
{
    g_autofree bool *moved = g_new0(bool, (gsize)et_document_handle_limit(document));
    ET_EACH_IN (Move, move, arrangement->moves) {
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

void et_arrange(EtDocument *document, EtInts selection)
{
    g_autoptr(EtArrangement) arrangement = et_arrangement_new(document, selection);
    et_arrangement_find(arrangement, NULL);
    et_arrangement_apply(arrangement, document);
}

EtPoint et_scene_free_place(EtScene *scene, EtHandle parent, EtHandle near, const char *title,
                            const char *label)
{
    g_auto(EtText) text = {0};
    et_typeset(&text, title, ET_FONT_TITLE, 260);
    double width = et_max(ET_STATE_WIDTH, 2 * et_grid_up(text.width / 2 + ET_TEXT_MARGIN));
    et_typeset(&text, label, ET_FONT_LABEL, 160);
    et_typeset_pad(&text);
    return et_layout_free_place(et_scene_graph(scene), parent, near,
                                (EtPoint){width, ET_STATE_HEIGHT}, &text);
}
