/* Badges, captions and handles, which go over the diagram but keep off its arrowheads. */

#include "diagram/paint/painter.h"

enum {
    BADGE_SIZE = 18,
    SIDESTEP = 6,
    SIDESTEPS = 8,
    OUTSTEP = 11,
    OUTSTEPS = 3,
};

static void take_place(EtTaken *taken, EtRect rect)
{
    et_spatial_put(taken->index, ++taken->count, rect);
}

/* Most frames need none of it. */
static EtSpatial *taken_places(const EtPainter *painter)
{
    EtTaken *taken = painter->taken;
    if (taken->index)
        return taken->index;
    taken->index = et_spatial_new();
    ET_EACH (handle, taken->arrows) {
        const EtArrow *arrow = et_arrow(painter->graph, handle);
        if (arrow->kind == ET_ARROW_ROW)
            continue;
        for (int i = 0; i < arrow->ends.n; i++)
            take_place(taken, et_head_rect(et_arrow_branch(arrow, i)));
        if (arrow->label.string && painter->details > 0)
            take_place(taken, et_rect_grow(arrow->label_rect, -3));
    }
    return taken->index;
}

bool et_place_is_free(const EtPainter *painter, EtRect rect)
{
    g_auto(EtInts) found = {0};
    et_spatial_find(taken_places(painter), rect, &found);
    return found.n == 0;
}

/* The centre of the nearest free place: to either side, or else further up (-1) or down (1). */
static EtPoint find_place(const EtPainter *painter, EtRect wanted, int outward)
{
    for (int out = 0; out < OUTSTEPS; out++) {
        for (int i = 0; i <= 2 * SIDESTEPS; i++) {
            int aside = i % 2 ? -(i + 1) / 2 : i / 2;
            EtRect rect =
                et_rect_shift(wanted, (EtPoint){aside * SIDESTEP, out * outward * OUTSTEP});
            if (et_place_is_free(painter, rect)) {
                take_place(painter->taken, rect);
                return et_rect_centre(rect);
            }
        }
    }
    return et_rect_centre(wanted);
}

static EtPoint badge_place(const EtPainter *painter, EtPoint wanted)
{
    return find_place(painter, et_rect_around(wanted, BADGE_SIZE, BADGE_SIZE), -1);
}

static void paint_problem(const EtPainter *painter, EtPoint at, bool error)
{
    cairo_t *cr = painter->cr;
    const EtTheme *theme = painter->theme;
    EtPoint triangle[] = {{at.x, at.y - 9.5}, {at.x + 9, at.y + 6.5}, {at.x - 9, at.y + 6.5}};
    if (error)
        et_pen_circle(cr, at, 7.5);
    else
        et_pen_polygon(cr, triangle, 3);
    et_pen_shape(painter, error ? theme->error : theme->warning, theme->background, 1);
    et_pen_line(cr, (EtPoint){at.x, at.y - 3.5}, (EtPoint){at.x, at.y + 0.3});
    et_pen_line(cr, (EtPoint){at.x, at.y + 3.6}, (EtPoint){at.x, at.y + 3.7});
    et_pen_stroke(painter, theme->background, 1.9);
}

static void paint_breakpoint(const EtPainter *painter, EtPoint at)
{
    cairo_t *cr = painter->cr;
    for (int i = 0; i < 8; i++) {
        double angle = (i + 0.5) * G_PI_4;
        cairo_line_to(cr, at.x + 8 * cos(angle), at.y + 8 * sin(angle));
    }
    cairo_close_path(cr);
    et_pen_shape(painter, painter->theme->error, painter->theme->background, 1);
    cairo_rectangle(cr, at.x - 3, at.y - 3, 2, 6);
    cairo_rectangle(cr, at.x + 1, at.y - 3, 2, 6);
    et_pen_fill(painter, painter->theme->background);
}

/* A "playing" sign, so that an active state differs in shape as well as in colour. */
static void paint_active_sign(const EtPainter *painter, EtPoint at)
{
    EtPoint triangle[] = {{at.x - 2.5, at.y - 4}, {at.x + 4.5, at.y}, {at.x - 2.5, at.y + 4}};
    et_pen_circle(painter->cr, at, 8);
    et_pen_shape(painter, painter->theme->active, painter->theme->background, 1);
    et_pen_polygon(painter->cr, triangle, 3);
    et_pen_fill(painter, painter->theme->background);
}

static void paint_badges(const EtPainter *painter, guint marks, EtPoint wanted)
{
    if (marks & (ET_MARK_ERROR | ET_MARK_WARNING))
        paint_problem(painter, badge_place(painter, wanted), marks & ET_MARK_ERROR);
    if (marks & ET_MARK_BREAKPOINT)
        paint_breakpoint(painter, badge_place(painter, wanted));
}

static void paint_caption(const EtPainter *painter, EtHandle handle, EtPoint wanted, int outward)
{
    const char *caption = et_marked(painter->marks, handle)->caption;
    if (!caption || !painter->captions)
        return;
    g_auto(EtText) text = {0};
    et_typeset(&text, caption, ET_FONT_CODE, 240);
    double width = text.width + 14, height = text.height + 3;
    EtPoint centre = find_place(painter, et_rect_around(wanted, width, height), outward);
    et_pen_outline(painter->cr, (EtOutline){ET_SHAPE_BOX, et_rect_around(centre, width, height)});
    et_pen_shape(painter, painter->theme->active, painter->theme->background, 1);
    et_pen_text(painter, &text, et_rect_corner(et_rect_around(centre, text.width, text.height)),
                painter->theme->background);
}

/* At an arrow's ends they are open rings, through which the ends show. */
static void paint_handle(gpointer data, EtPoint place, EtHit hit)
{
    const EtPainter *painter = data;
    double pixel = painter->pixel;
    EtColor accent = painter->theme->accent;
    bool ring = hit.part == ET_PART_HEAD || hit.part == ET_PART_TAIL;
    if (ring)
        et_pen_circle(painter->cr, place, (ET_HANDLE_REACH - 0.5) * pixel);
    else
        cairo_rectangle(painter->cr, place.x - 3.5 * pixel, place.y - 3.5 * pixel, 7 * pixel,
                        7 * pixel);
    et_pen_shape(painter, ring ? et_color_faded(accent, 0.12) : painter->theme->background, accent,
                 (ring ? 1.2 : 1.5) * pixel);
}

void et_paint_box_overlay(const EtPainter *painter, const EtBox *box)
{
    guint marks = painter->shown_marks[box->handle];
    EtRect rect = box->outline.rect;
    paint_caption(painter, box->handle, (EtPoint){et_rect_centre(rect).x, et_rect_bottom(rect) + 4},
                  1);
    if (marks == 0)
        return;
    if (marks & ET_MARK_ACTIVE && !box->open)
        paint_active_sign(
            painter, badge_place(painter, et_outline_nearest(box->outline, et_rect_corner(rect))));
    paint_badges(painter, marks,
                 et_outline_nearest(box->outline, (EtPoint){et_rect_right(rect) - 12, rect.y - 1}));
    if (marks & ET_MARK_SELECTED && rect.width >= ET_LEAST_WIDTH_FOR_HANDLES * painter->pixel)
        et_scene_each_handle(painter->scene, box->handle, paint_handle, (gpointer)painter);
}

void et_paint_arrow_overlay(const EtPainter *painter, const EtArrow *arrow)
{
    guint marks = painter->shown_marks[arrow->handle];
    if (arrow->kind == ET_ARROW_INITIAL ||
        (marks == 0 && !et_marked(painter->marks, arrow->handle)->caption))
        return;
    EtRect label = arrow->label_rect;
    EtPoint middle = et_path_point(et_arrow_branch(arrow, 0), 0.5, NULL);
    EtPoint caption = middle, badge = middle;
    /* A caption goes under a pill, and otherwise on the side of the label away from the arrow. */
    bool under = arrow->label.padded || label.y > middle.y;
    if (arrow->kind == ET_ARROW_ROW) {
        caption.x = et_rect_right(label) + 24;
        badge = (EtPoint){label.x - ET_GLYPH_ROOM - ET_TEXT_MARGIN, middle.y};
    } else if (arrow->label.string) {
        caption =
            (EtPoint){et_rect_centre(label).x, under ? et_rect_bottom(label) + 9 : label.y - 9};
        badge = arrow->label.padded ? (EtPoint){label.x, label.y - 6}
                                    : (EtPoint){label.x - 10, label.y + 6};
    }
    paint_caption(painter, arrow->handle, caption, under ? 1 : -1);
    paint_badges(painter, marks, badge);
    if (marks & ET_MARK_SELECTED)
        et_scene_each_handle(painter->scene, arrow->handle, paint_handle, (gpointer)painter);
}
