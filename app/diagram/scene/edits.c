/* Turns absolute coordinates back into what a document stores. */

#include "diagram/scene/scene-private.h"

/* Hundredths keep files tidy, and are finer than any pointer. */
static double tidy(double value)
{
    return round(et_bounded(value) * 100) / 100 + 0.0;
}

EtPoint et_tidy_point(EtPoint point)
{
    return (EtPoint){tidy(point.x), tidy(point.y)};
}

void et_set_position(EtDocument *document, EtHandle handle, EtPoint position)
{
    if (et_document_state(document, handle)) {
        EtState *state = et_document_edit(document, handle);
        state->x = position.x;
        state->y = position.y;
    } else if (et_document_note(document, handle)) {
        EtNote *note = et_document_edit(document, handle);
        note->x = position.x;
        note->y = position.y;
    }
}

static void fill_in(double *first, double *second, EtPoint values)
{
    *first = et_given_or(*first, tidy(values.x));
    *second = et_given_or(*second, tidy(values.y));
}

void et_scene_pin(const EtScene *scene, EtDocument *document)
{
    ET_EACH (handle, scene->graph->box_order) {
        const EtBox *box = et_box(scene->graph, handle);
        const EtRecord *record = et_document_get(document, handle);
        if ((!et_box_is_loose(box) && !box->guessed_size) || !record ||
            record->owner != box->parent)
            continue;
        if (box->note && record->kind == ET_KIND_NOTE) {
            EtNote *note = et_document_edit(document, handle);
            fill_in(&note->x, &note->y, et_rect_corner(box->guess));
        } else if (!box->note && record->kind == ET_KIND_STATE) {
            EtState *state = et_document_edit(document, handle);
            fill_in(&state->x, &state->y, et_box_position(box));
            if (box->guessed_size && box->guess.width > 0)
                fill_in(&state->width, &state->height,
                        (EtPoint){box->guess.width, box->guess.height});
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
    EtPoint base = origin_in(scene, document, et_document_get(document, handle)->owner);
    et_set_position(document, handle, et_tidy_point(et_step(origin, base, -1)));
}

void et_scene_move(const EtScene *scene, EtDocument *document, EtHandle handle, EtPoint corner)
{
    const EtBox *box = et_box(scene->graph, handle);
    EtRect extent = box ? box->extent : (EtRect){0};
    if (handle != ET_ROOT && et_document_get(document, handle))
        set_origin(scene, document, handle, (EtPoint){corner.x - extent.x, corner.y - extent.y});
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
    set_origin(scene, document, box->handle, et_rect_corner(rect));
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
    g_array_index(edited->bends, EtPoint, index) = et_tidy_point(et_step(point, base, -1));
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
    g_clear_pointer(&transition->corners, g_array_unref);
    transition->label_dx = transition->label_dy = NAN;
}
