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

static void pin_state(const EtFigure *figure, EtDocument *document)
{
    const EtState *state = et_document_state(document, figure->handle);
    if (!state || state->record.owner != figure->parent)
        return;
    EtState *edited = et_document_edit(document, figure->handle);
    fill_in(&edited->x, et_figure_position(figure).x);
    fill_in(&edited->y, et_figure_position(figure).y);
    if (figure->guessed_size && figure->guess.width > 0) {
        fill_in(&edited->width, figure->guess.width);
        fill_in(&edited->height, figure->guess.height);
    }
}

void et_scene_pin(const EtScene *scene, EtDocument *document)
{
    ET_EACH (handle, scene->figure_order) {
        const EtFigure *figure = et_figure(scene, handle);
        if (!et_figure_is_loose(figure) && !figure->guessed_size)
            continue;
        if (figure->state) {
            pin_state(figure, document);
        } else if (et_document_note(document, handle)) {
            EtNote *note = et_document_edit(document, handle);
            fill_in(&note->x, figure->guess.x);
            fill_in(&note->y, figure->guess.y);
        }
    }
}

/* A state's position in a document that may be ahead of the scene. */
static EtPoint position_in(const EtScene *scene, const EtState *state)
{
    const EtFigure *figure = et_figure(scene, state->record.handle);
    EtPoint shown = figure ? et_figure_position(figure) : (EtPoint){0, 0};
    return (EtPoint){isnan(state->x) ? shown.x : et_bounded(state->x),
                     isnan(state->y) ? shown.y : et_bounded(state->y)};
}

static EtPoint origin_in(const EtScene *scene, const EtDocument *document, EtHandle handle)
{
    EtPoint origin = {0, 0};
    while (handle > ET_ROOT) {
        const EtState *state = et_document_state(document, handle);
        origin = et_step(origin, position_in(scene, state), 1);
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
        const EtFigure *figure = et_figure(scene, handle);
        EtRect extent = figure ? figure->extent : (EtRect){0};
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

static void resize_state(const EtScene *scene, EtDocument *document, const EtFigure *figure,
                         EtRect box)
{
    if (figure->open)
        box = et_rect_union(box, et_rect_shift(et_figure_contents(scene, figure), figure->origin));
    hold_least(&box.x, &box.width, figure->outline.box.x, figure->least_width);
    hold_least(&box.y, &box.height, figure->outline.box.y, figure->least_height);
    set_origin(scene, document, figure->handle, (EtPoint){box.x, box.y});
    EtState *state = et_document_edit(document, figure->handle);
    state->width = tidy(box.width);
    state->height = tidy(box.height);
    ET_EACH (child, figure->children)
        if (figure->open && et_document_state(document, child))
            set_origin(scene, document, child, et_figure(scene, child)->origin);
}

void et_scene_resize(const EtScene *scene, EtDocument *document, EtHandle handle, EtRect box)
{
    const EtFigure *figure = et_figure(scene, handle);
    if (!figure || handle == ET_ROOT)
        return;
    if (figure->state && et_document_state(document, handle)) {
        resize_state(scene, document, figure, box);
    } else if (et_document_note(document, handle)) {
        EtNote *note = et_document_edit(document, handle);
        hold_least(&box.x, &box.width, figure->outline.box.x, ET_STATE_WIDTH);
        note->x = tidy(box.x);
        note->y = tidy(figure->origin.y);
        note->width = tidy(box.width);
    }
}

static EtPoint bend_base(const EtScene *scene, const EtTransition *transition)
{
    EtHandle source = transition->record.owner;
    EtHandle target = transition->to.states.n > 0 ? transition->to.states.at[0] : source;
    return et_between(et_scene_origin(scene, source), et_scene_origin(scene, target), 0.5);
}

EtPoint et_scene_bend(const EtScene *scene, EtHandle transition, int index)
{
    const EtTransition *record = et_document_transition(scene->document, transition);
    g_return_val_if_fail(record && record->bends && (guint)index < record->bends->len,
                         (EtPoint){0});
    EtPoint offset = g_array_index(record->bends, EtPoint, index), base = bend_base(scene, record);
    return (EtPoint){base.x + et_bounded(offset.x), base.y + et_bounded(offset.y)};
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
    EtPoint base = bend_base(scene, edited);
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
    const EtArrow *arrow = et_arrow_settled(scene, transition);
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
