#include "diagram/layout/layout.h"

#include <string.h>

static bool ints_equal(EtInts a, EtInts b)
{
    return a.n == b.n && (a.n == 0 || memcmp(a.at, b.at, sizeof(int) * (gsize)a.n) == 0);
}

static bool same_order(const EtDocument *a, const EtDocument *b)
{
    for (EtKind kind = 0; kind < ET_N_KINDS; kind++)
        if (!ints_equal(et_document_all(a, kind), et_document_all(b, kind)))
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
        return ints_equal(a->to.states, b->to.states) && a->mode == b->mode &&
               !a->to.missing == !b->to.missing;
    }
    if (new->kind == ET_KIND_STATE) {
        const EtState *a = (const EtState *)old, *b = (const EtState *)new;
        return a->type == b->type && a->collapsed == b->collapsed &&
               ints_equal(a->initial.states, b->initial.states) &&
               !a->initial.missing == !b->initial.missing;
    }
    return new->kind != ET_KIND_MACHINE;
}

static void mark_stale(EtScene *scene, EtHandle handle)
{
    if (et_figure(scene, handle))
        et_figure(scene, handle)->stale = true;
}

static void note_change(EtScene *scene, const EtRecord *record)
{
    if (!record)
        return;
    mark_stale(scene, record->handle);
    if (record->kind == ET_KIND_TRANSITION || record->kind == ET_KIND_VARIABLE)
        mark_stale(scene, record->owner);
}

static void read_record(EtScene *scene, EtFigure *figure)
{
    const EtState *state = et_document_state(scene->document, figure->handle);
    const EtNote *note = et_document_note(scene->document, figure->handle);
    EtRect given = state ? (EtRect){state->x, state->y, state->width, state->height}
                         : (EtRect){note->x, note->y, note->width, NAN};
    figure->state = state;
    figure->given = (EtRect){et_bounded(given.x), et_bounded(given.y), et_bounded(given.width),
                             et_bounded(given.height)};
}

static void forget_wording(EtScene *scene, EtHandle handle)
{
    EtArrow *arrow = et_arrow(scene, handle);
    if (arrow)
        arrow->worded = false;
}

static void refresh_figure(EtScene *scene, EtFigure *figure)
{
    read_record(scene, figure);
    forget_wording(scene, figure->handle);
    ET_EACH (transition, figure->transitions)
        forget_wording(scene, transition);
    if (figure->handle != ET_ROOT)
        et_figure_word(scene, figure);
    figure->stale = false;
}

/* Gives the figures that were stale. */
static EtInts refresh_figures(EtScene *scene)
{
    EtInts refreshed = {0};
    if (et_figure(scene, ET_ROOT)->stale)
        et_ints_add(&refreshed, ET_ROOT);
    ET_EACH (handle, scene->figure_order)
        if (et_figure(scene, handle)->stale)
            et_ints_add(&refreshed, handle);
    ET_EACH (handle, refreshed)
        refresh_figure(scene, et_figure(scene, handle));
    return refreshed;
}

EtScene *et_scene_new_unplaced(const EtDocument *document)
{
    EtScene *scene = g_new0(EtScene, 1);
    scene->document = et_document_snapshot(document);
    scene->fonts = et_fonts_new();
    scene->figures = g_ptr_array_new_with_free_func((GDestroyNotify)et_figure_free);
    scene->arrows = g_ptr_array_new_with_free_func((GDestroyNotify)et_arrow_free);
    scene->figure_index = et_spatial_new();
    scene->arrow_index = et_spatial_new();
    scene->distant_index = et_spatial_new();
    et_structure_build(scene);
    EtInts refreshed = refresh_figures(scene);
    et_ints_clear(&refreshed);
    return scene;
}

EtScene *et_scene_new(const EtDocument *document)
{
    EtScene *scene = et_scene_new_unplaced(document);
    et_place(scene, &(EtPlacing){0});
    return scene;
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
        note_change(scene, old);
        note_change(scene, new);
    }
    if (!changed)
        return;

    g_autoptr(EtDocument) previous = scene->document;
    scene->document = et_document_snapshot(document);
    if (restructured)
        et_structure_build(scene);
    g_auto(EtInts) refreshed = refresh_figures(scene);
    et_place(scene, &(EtPlacing){0});
    ET_EACH (handle, refreshed) {
        if (et_arrow(scene, handle))
            et_arrow_unsettle(scene, et_arrow(scene, handle));
        ET_EACH (arrow, et_figure(scene, handle)->arrows)
            et_arrow_unsettle(scene, et_arrow(scene, arrow));
    }
}

void et_scene_free(EtScene *scene)
{
    if (!scene)
        return;
    g_ptr_array_unref(scene->figures);
    g_ptr_array_unref(scene->arrows);
    et_ints_clear(&scene->figure_order);
    et_ints_clear(&scene->arrow_order);
    et_spatial_free(scene->figure_index);
    et_spatial_free(scene->arrow_index);
    et_spatial_free(scene->distant_index);
    et_fonts_free(scene->fonts);
    et_document_free(scene->document);
    g_free(scene);
}

const EtDocument *et_scene_document(const EtScene *scene)
{
    return scene->document;
}

EtRect et_scene_bounds(EtScene *scene)
{
    return et_scene_is_small(scene) ? et_scene_exact_bounds(scene)
                                    : et_rect_grow(scene->figure_bounds, 60);
}

EtRect et_scene_exact_bounds(EtScene *scene)
{
    et_arrows_settle_all(scene);
    EtRect bounds = scene->figure_bounds;
    ET_EACH (handle, scene->arrow_order)
        bounds = et_rect_union(bounds, et_arrow(scene, handle)->bounds);
    return bounds;
}

/* The figure of a state or note that is drawn. */
static const EtFigure *drawn_figure(const EtScene *scene, EtHandle handle)
{
    const EtFigure *figure = et_figure(scene, handle);
    return figure && handle != ET_ROOT && figure->shown == handle ? figure : NULL;
}

bool et_scene_box(EtScene *scene, EtHandle handle, EtRect *box)
{
    const EtFigure *figure = drawn_figure(scene, handle);
    const EtArrow *arrow = et_arrow_settled(scene, handle);
    if (figure || arrow)
        *box = figure ? figure->outline.box : arrow->bounds;
    return figure || arrow;
}

EtHandle et_scene_shown_as(const EtScene *scene, EtHandle handle)
{
    const EtRecord *record = et_document_get(scene->document, handle);
    if (!record)
        return ET_NONE;
    if (record->kind == ET_KIND_TRANSITION && et_arrow(scene, handle)->kind != ET_ARROW_HIDDEN)
        return handle;
    const EtFigure *figure = et_figure(scene, et_figure(scene, handle) ? handle : record->owner);
    return figure && figure->handle != ET_ROOT ? figure->shown : ET_NONE;
}

bool et_scene_text_box(EtScene *scene, EtHandle handle, EtRect *box)
{
    const EtFigure *figure = drawn_figure(scene, handle);
    const EtArrow *arrow = et_arrow_settled(scene, handle);
    if (figure)
        *box = et_figure_title_box(figure);
    else if (arrow && arrow->label.string)
        *box = arrow->label_box;
    else if (arrow)
        *box = et_rect_around(et_rect_centre(arrow->label_box), 30, 14);
    return figure || arrow;
}

EtPoint et_scene_origin(const EtScene *scene, EtHandle state)
{
    const EtFigure *figure = et_figure(scene, state);
    return figure ? figure->origin : (EtPoint){0, 0};
}

EtRect et_scene_interior(const EtScene *scene, EtHandle state)
{
    const EtFigure *figure = et_figure(scene, state);
    if (!figure || state == ET_ROOT)
        return scene->figure_bounds;
    EtRect box = figure->outline.box;
    double top = et_grid_up(figure->text_height) + ET_GRID;
    return (EtRect){box.x + ET_PADDING, box.y + top, et_max(0, box.width - 2 * ET_PADDING),
                    et_max(0, box.height - top - ET_PADDING)};
}

EtPoint et_scene_border_point(const EtScene *scene, EtHandle state, EtPoint toward)
{
    const EtFigure *figure = drawn_figure(scene, et_scene_shown_as(scene, state));
    return figure ? et_outline_exit(figure->outline, et_rect_centre(figure->outline.box), toward)
                  : toward;
}

int et_scene_n_branches(EtScene *scene, EtHandle transition)
{
    const EtArrow *arrow = et_arrow_settled(scene, transition);
    return arrow ? arrow->ends.n : 0;
}

EtPolyline et_scene_branch(EtScene *scene, EtHandle transition, int branch)
{
    g_return_val_if_fail(branch >= 0 && branch < et_scene_n_branches(scene, transition),
                         (EtPolyline){0});
    return et_arrow_branch(et_arrow(scene, transition), branch);
}
