/* The boxes of states and notes, and the places of the things in them. */

#include "diagram/scene/scene-private.h"

enum {
    KEYWORD_GAP = 4,
    ROUTE_REACH = 40, /* how far from a box an arrow may be that was routed around it */
};

bool et_figure_is_region(const EtScene *scene, const EtFigure *figure)
{
    return figure->state && figure->outline.shape == ET_SHAPE_BOX &&
           et_figure(scene, figure->parent)->state->type == ET_STATE_PARALLEL;
}

EtRect et_figure_contents(const EtScene *scene, const EtFigure *figure)
{
    EtRect hull = {0};
    ET_EACH (handle, figure->children) {
        const EtFigure *child = et_figure(scene, handle);
        EtRect box = et_rect_shift(child->extent, et_figure_position(child));
        if (child->initial) {
            box.x -= ET_MARKER_ROOM;
            box.width += ET_MARKER_ROOM;
        }
        hull = handle_at == 0 ? box : et_rect_union(hull, box);
    }
    double top = et_grid_up(figure->text_height) + ET_GRID;
    return (EtRect){hull.x - ET_PADDING, hull.y - top, hull.width + 2 * ET_PADDING,
                    hull.height + top + ET_PADDING};
}

static double either(double given, double otherwise)
{
    return isnan(given) ? otherwise : given;
}

void et_figure_fit(const EtScene *scene, EtFigure *figure)
{
    EtRect extent = {0, 0, figure->least_width, figure->least_height};
    bool collapsed = figure->children.n > 0 && !figure->open;
    if (figure->state && !collapsed) {
        EtRect guess = figure->guessed_size ? figure->guess : extent;
        extent.width = et_max(extent.width, either(figure->given.width, guess.width));
        extent.height = et_max(extent.height, either(figure->given.height, guess.height));
    }
    figure->extent =
        figure->open ? et_rect_union(extent, et_figure_contents(scene, figure)) : extent;
}

static void move_box(EtScene *scene, EtFigure *figure, EtRect box, bool unsettle)
{
    if (unsettle) {
        et_arrows_unsettle_near(scene, et_rect_grow(figure->outline.box, ROUTE_REACH));
        et_arrows_unsettle_near(scene, et_rect_grow(box, ROUTE_REACH));
    }
    figure->outline.box = box;
    et_spatial_put(scene->figure_index, figure->handle, box);
}

/* Gives the figures whose boxes changed. */
static EtInts position_figures(EtScene *scene, bool unsettle)
{
    EtInts moved = {0};
    int covered = 0; /* what is inside a box that moved needs no search of its own */
    scene->figure_bounds = (EtRect){0};
    ET_EACH (handle, scene->figure_order) {
        EtFigure *figure = et_figure(scene, handle);
        EtPoint base = et_figure(scene, figure->parent)->origin,
                position = et_figure_position(figure);
        figure->origin = (EtPoint){base.x + position.x, base.y + position.y};
        EtRect box = et_rect_shift(figure->extent, figure->origin);
        if (figure->parent == ET_ROOT)
            scene->figure_bounds = handle_at == 0 ? box : et_rect_union(scene->figure_bounds, box);
        if (figure->shown != handle || et_rect_equal(box, figure->outline.box))
            continue;
        move_box(scene, figure, box, unsettle && figure->order > covered);
        covered = MAX(covered, figure->last);
        et_ints_add(&moved, handle);
    }
    return moved;
}

void et_boxes_update(EtScene *scene)
{
    for (int i = scene->figure_order.n - 1; i >= 0; i--)
        et_figure_fit(scene, et_figure(scene, scene->figure_order.at[i]));
    bool all = scene->reindex || et_scene_is_small(scene);
    g_auto(EtInts) moved = position_figures(scene, !all);
    if (all) {
        ET_EACH (handle, scene->arrow_order)
            et_arrow_unsettle(scene, et_arrow(scene, handle));
    } else {
        ET_EACH (handle, moved)
            ET_EACH (arrow, et_figure(scene, handle)->arrows)
                et_arrow_unsettle(scene, et_arrow(scene, arrow));
    }
    scene->reindex = false;
}

double et_figure_glyph_room(const EtFigure *figure)
{
    bool glyph = figure->state->type == ET_STATE_FINAL || figure->state->type == ET_STATE_PARALLEL;
    return glyph ? ET_GLYPH_ROOM : 0;
}

/* Text starts at the top of a box with rows or children, and is centred in anything else. */
static double text_top(const EtFigure *figure)
{
    EtRect box = figure->outline.box;
    if (figure->outline.shape == ET_SHAPE_BOX && (figure->rows || figure->open))
        return box.y;
    return box.y + (box.height - figure->text_height) / 2;
}

EtRect et_figure_title_box(const EtFigure *figure)
{
    EtRect box = figure->outline.box;
    const EtText *title = &figure->title;
    if (!figure->state)
        return (EtRect){box.x + ET_TEXT_MARGIN, box.y + ET_TEXT_MARGIN - 2,
                        box.width - 2 * ET_TEXT_MARGIN, box.height - 2 * ET_TEXT_MARGIN + 4};
    double glyph = et_figure_glyph_room(figure);
    double x = figure->children.n > 0 ? box.x + ET_TEXT_MARGIN + glyph
                                      : box.x + (box.width - title->width + glyph) / 2;
    return (EtRect){x, text_top(figure) + (figure->title_height - title->height) / 2, title->width,
                    title->height};
}

EtRect et_figure_row_box(const EtScene *scene, const EtFigure *figure, const EtRow *row)
{
    EtRect box = {figure->outline.box.x + ET_TEXT_MARGIN, text_top(figure) + row->top};
    if (row->transition != ET_NONE) {
        const EtText *label = &et_arrow(scene, row->transition)->label;
        box.width = ET_GLYPH_ROOM + label->width;
        box.height = et_max(label->height, 13);
    } else {
        box.width = row->code.width + (row->keyword.string ? row->keyword.width + KEYWORD_GAP : 0);
        box.height = et_max(row->code.height, row->keyword.height);
    }
    if (figure->outline.shape == ET_SHAPE_DIAMOND)
        box.x = et_rect_centre(figure->outline.box).x - box.width / 2;
    return box;
}

EtRect et_figure_toggle_box(const EtFigure *figure)
{
    EtPoint centre = {et_rect_right(figure->outline.box) - 16,
                      text_top(figure) + figure->title_height / 2};
    return et_rect_around(centre, 16, 16);
}

int et_figure_handles(const EtFigure *figure, EtPoint places[4], int sides[4])
{
    EtRect box = figure->outline.box;
    if (figure->children.n > 0 && !figure->open)
        return 0;
    int n = figure->state ? 4 : 2;
    for (int i = 0; i < n; i++) {
        sides[i] = i % 2 ? ET_SIDE_RIGHT : ET_SIDE_LEFT;
        places[i] = (EtPoint){i % 2 ? et_rect_right(box) : box.x, et_rect_centre(box).y};
        if (figure->state) {
            sides[i] |= i < 2 ? ET_SIDE_TOP : ET_SIDE_BOTTOM;
            places[i].y = i < 2 ? box.y : et_rect_bottom(box);
        }
    }
    return n;
}
