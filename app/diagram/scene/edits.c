/* Turns absolute coordinates back into what a document stores. */

#include "diagram/scene/scene-private.h"

/* Hundredths keep files tidy, and are finer than any pointer. */
static double tidy(double value)
{
    return round(et_bounded(value) * 100) / 100 + 0.0;
}

static void fill_in(double *field, double value)
{
    if (isnan(*field))
        *field = tidy(value);
}

static void pin_state(const EtBox *box, EtDocument *document)
{
    const EtState *state = et_document_state(document, box->handle);
    if (!state || state->record.owner != box->parent)
        return;
    EtState *edited = et_document_edit(document, box->handle);
    fill_in(&edited->x, et_box_position(box).x);
    fill_in(&edited->y, et_box_position(box).y);
    if (box->guessed_size && box->guess.width > 0) {
        fill_in(&edited->width, box->guess.width);
        fill_in(&edited->height, box->guess.height);
    }
}

void et_scene_pin(const EtScene *scene, EtDocument *document)
{
    ET_EACH (handle, scene->graph->box_order) {
        const EtBox *box = et_box(scene->graph, handle);
        if (!et_box_is_loose(box) && !box->guessed_size)
            continue;
        if (!box->note) {
            pin_state(box, document);
        } else if (et_document_note(document, handle)) {
            EtNote *note = et_document_edit(document, handle);
            fill_in(&note->x, box->guess.x);
            fill_in(&note->y, box->guess.y);
        }
    }
}

/* A state's origin in a document that may be ahead of the scene. */
static EtPoint origin_in(const EtScene *scene, const EtDocument *document, EtHandle handle)
{
    EtPoint origin = {0, 0};
    while (handle > ET_ROOT) {
        const EtState *state = et_document_state(document, handle);
        const EtBox *box = et_box(scene->graph, handle);
        EtPoint shown = box ? et_box_position(box) : (EtPoint){0, 0};
        origin.x += et_given_or(et_bounded(state->x), shown.x);
        origin.y += et_given_or(et_bounded(state->y), shown.y);
        handle = state->record.owner;
    }
    return origin;
}

static void set_origin(const EtScene *scene, EtDocument *document, EtHandle handle, EtPoint origin)
{
    EtState *state = et_document_edit(document, handle);
    EtPoint base = origin_in(scene, document, state->record.owner);
    state->x = tidy(origin.x - base.x);
    state->y = tidy(origin.y - base.y);
}

void et_scene_move(const EtScene *scene, EtDocument *document, EtHandle handle, EtPoint corner)
{
    if (et_document_note(document, handle)) {
        EtNote *note = et_document_edit(document, handle);
        note->x = tidy(corner.x);
        note->y = tidy(corner.y);
    } else if (handle != ET_ROOT && et_document_state(document, handle)) {
        const EtBox *box = et_box(scene->graph, handle);
        EtRect extent = box ? box->extent : (EtRect){0};
        set_origin(scene, document, handle, (EtPoint){corner.x - extent.x, corner.y - extent.y});
    }
}

/* Widens a span to `least`, on the side that was dragged away from `old_start`. */
static void hold_least(double *start, double *size, double old_start, double least)
{
    if (*size >= least)
        return;
    if (*start != old_start)
        *start -= least - *size;
    *size = least;
}

static void resize_state(const EtScene *scene, EtDocument *document, const EtBox *box, EtRect rect)
{
    if (box->open)
        rect = et_rect_union(rect, et_rect_shift(et_box_contents(scene->graph, box), box->origin));
    hold_least(&rect.x, &rect.width, box->outline.rect.x, box->least_width);
    hold_least(&rect.y, &rect.height, box->outline.rect.y, box->least_height);
    set_origin(scene, document, box->handle, (EtPoint){rect.x, rect.y});
    EtState *state = et_document_edit(document, box->handle);
    state->width = tidy(rect.width);
    state->height = tidy(rect.height);
    ET_EACH (child, box->children)
        if (box->open && et_document_state(document, child))
            set_origin(scene, document, child, et_box(scene->graph, child)->origin);
}

void et_scene_resize(const EtScene *scene, EtDocument *document, EtHandle handle, EtRect rect)
{
    const EtBox *box = et_box(scene->graph, handle);
    if (!box || handle == ET_ROOT)
        return;
    if (!box->note && et_document_state(document, handle)) {
        resize_state(scene, document, box, rect);
    } else if (et_document_note(document, handle)) {
        EtNote *note = et_document_edit(document, handle);
        hold_least(&rect.x, &rect.width, box->outline.rect.x, ET_STATE_WIDTH);
        note->x = tidy(rect.x);
        note->y = tidy(box->origin.y);
        note->width = tidy(rect.width);
    }
}

void et_scene_insert_bend(const EtScene *scene, EtDocument *document, EtHandle transition,
                          int index, EtPoint point)
{
    EtTransition *edited = et_document_edit(document, transition);
    if (!edited->bends)
        edited->bends = g_array_new(FALSE, FALSE, sizeof(EtPoint));
    index = CLAMP(index, 0, (int)edited->bends->len);
    g_array_insert_val(edited->bends, (guint)index, point);
    et_scene_move_bend(scene, document, transition, index, point);
}

void et_scene_move_bend(const EtScene *scene, EtDocument *document, EtHandle transition, int index,
                        EtPoint point)
{
    EtTransition *edited = et_document_edit(document, transition);
    g_return_if_fail(edited->bends && (guint)index < edited->bends->len);
    EtPoint base = et_bend_base(scene->graph, edited->record.owner, edited->to.states);
    g_array_index(edited->bends, EtPoint, index) =
        (EtPoint){tidy(point.x - base.x), tidy(point.y - base.y)};
}

void et_transition_remove_bend(EtTransition *transition, int index)
{
    g_return_if_fail(transition->bends && (guint)index < transition->bends->len);
    g_array_remove_index(transition->bends, (guint)index);
    if (transition->bends->len == 0)
        g_clear_pointer(&transition->bends, g_array_unref);
}

void et_scene_move_label(EtScene *scene, EtDocument *document, EtHandle transition, EtPoint centre)
{
    const EtArrow *arrow = et_scene_arrow(scene, transition);
    if (!arrow || arrow->kind == ET_ARROW_ROW)
        return;
    EtPoint middle = et_path_point(et_arrow_branch(arrow, 0), 0.5, NULL);
    EtTransition *edited = et_document_edit(document, transition);
    edited->label_dx = round(centre.x - middle.x) + 0.0;
    edited->label_dy = round(centre.y - middle.y) + 0.0;
}

void et_transition_reset_route(EtTransition *transition)
{
    g_clear_pointer(&transition->bends, g_array_unref);
    transition->label_dx = transition->label_dy = NAN;
}
