/* Decides what is in view, and how much detail it is worth. */

#include "diagram/paint/painter.h"
#include "diagram/paint/raster.h"

enum {
    OVERHANG = 40,       /* of badges and captions */
    MOST_DRAWN = 700,    /* states in view; any more are sketched */
    MOST_DISTANT = 40,   /* likewise, of arrows that only pass through */
    MOST_SIGNALS = 2000, /* marked states that stand out in a sketch */
};

#define LEAST_SCALE_FOR_DETAILS 0.45
#define LEAST_SCALE_FOR_TITLES 0.25

static EtPainter painter_begin(EtScene *scene, cairo_t *cr, const EtTheme *theme,
                               const EtMarks *marks)
{
    double left, top, right, bottom, x = 1, y = 0;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    cairo_user_to_device_distance(cr, &x, &y);
    EtRect view = et_rect_spanning((EtPoint){left, top}, (EtPoint){right, bottom});
    return (EtPainter){scene,           cr,   theme, marks, et_marks_inherited(marks, scene), view,
                       1 / hypot(x, y), true, true};
}

static void painter_end(EtPainter *painter)
{
    g_hash_table_unref(painter->inherited);
    cairo_restore(painter->cr);
}

static void begin_raster(const EtPainter *painter, EtRaster *raster)
{
    double density, unused;
    cairo_surface_get_device_scale(cairo_get_target(painter->cr), &density, &unused);
    et_raster_begin(raster, painter->view, density / painter->pixel);
}

static bool passes_through(const EtPainter *painter, const EtArrow *arrow)
{
    if (!arrow->distant || arrow->ends.n > 1 || et_marks_get(painter->marks, arrow->handle))
        return false;
    EtPolyline path = et_arrow_branch(arrow, 0);
    return !et_rect_contains(et_rect_grow(painter->view, OVERHANG), path.at[path.n - 1]);
}

/* They go faintly behind the states, which they would otherwise bury. */
static void sketch_passing(const EtPainter *painter, EtInts arrows)
{
    EtRaster raster;
    begin_raster(painter, &raster);
    ET_EACH (handle, arrows) {
        EtPolyline path = et_arrow_branch(et_arrow(painter->scene, handle), 0);
        for (int i = 1; i < path.n; i++)
            et_raster_line(&raster, path.at[i - 1], path.at[i],
                           et_color_faded(painter->theme->arrow, 0.3));
    }
    et_raster_end(&raster, painter->cr);
}

/* Moves the arrows that only pass through to a list of their own, if there are many. */
static EtInts take_passing(const EtPainter *painter, EtInts *arrows)
{
    EtInts passing = {0};
    ET_EACH (handle, *arrows)
        if (passes_through(painter, et_arrow(painter->scene, handle)))
            et_ints_add(&passing, handle);
    if (passing.n <= MOST_DISTANT) {
        et_ints_clear(&passing);
        return passing;
    }
    int kept = 0;
    ET_EACH (handle, *arrows)
        if (!passes_through(painter, et_arrow(painter->scene, handle)))
            arrows->at[kept++] = handle;
    arrows->n = kept;
    return passing;
}

static void paint_all(const EtPainter *painter, EtInts figures, EtInts arrows, EtInts passing)
{
    const EtScene *scene = painter->scene;
    if (passing.n > 0) {
        ET_EACH (handle, figures)
            if (et_figure(scene, handle)->open)
                et_paint_figure(painter, et_figure(scene, handle));
        sketch_passing(painter, passing);
    }
    ET_EACH (handle, figures)
        if (passing.n == 0 || !et_figure(scene, handle)->open)
            et_paint_figure(painter, et_figure(scene, handle));
    ET_EACH (handle, arrows)
        et_paint_arrow_line(painter, et_arrow(scene, handle));
    if (painter->details) {
        ET_EACH (handle, passing)
            et_paint_arrow_label(painter, et_arrow(scene, handle));
        ET_EACH (handle, arrows)
            et_paint_arrow_label(painter, et_arrow(scene, handle));
    }
    if (!painter->marks)
        return;
    ET_EACH (handle, figures)
        et_paint_figure_overlay(painter, et_figure(scene, handle));
    ET_EACH (handle, arrows)
        et_paint_arrow_overlay(painter, et_arrow(scene, handle));
}

/* The colour that a state or an arrow stands out in when it is too small for more, or NULL. */
static const EtColor *signal_color(const EtPainter *painter, EtHandle handle)
{
    guint marks = et_painter_marks(painter, handle);
    if (marks & (ET_MARK_ACTIVE | ET_MARK_TAKEN))
        return &painter->theme->active;
    if (marks & (ET_MARK_SELECTED | ET_MARK_TARGET))
        return &painter->theme->accent;
    return marks & ET_MARK_ERROR ? &painter->theme->error : NULL;
}

static void sketch_figures(const EtPainter *painter, EtRaster *raster, EtInts figures, bool open)
{
    const EtTheme *theme = painter->theme;
    EtColor border = et_color_mix(theme->background, theme->border, open ? 0.5 : 0.8);
    ET_EACH (handle, figures) {
        const EtFigure *figure = et_figure(painter->scene, handle);
        if (figure->open != open)
            continue;
        const EtColor *signal = signal_color(painter, handle);
        EtColor fill = et_figure_fill(painter, figure, et_painter_marks(painter, handle));
        et_raster_box(raster, figure->outline.box, signal && !open ? *signal : fill,
                      signal ? *signal : border);
    }
}

/* Straight, without waiting for them to be routed. */
static void sketch_links(const EtPainter *painter, EtRaster *raster)
{
    const EtScene *scene = painter->scene;
    EtColor plain[] = {et_color_faded(painter->theme->arrow, 0.45),
                       et_color_faded(painter->theme->arrow, 0.1)};
    ET_EACH (handle, scene->arrow_order) {
        const EtArrow *arrow = et_arrow(scene, handle);
        /* Each arrow and its targets are apart in memory, and waiting for them is most of the work.
         */
        if (handle_at + 16 < scene->arrow_order.n) {
            __builtin_prefetch(&et_arrow(scene, scene->arrow_order.at[handle_at + 16])->to);
            __builtin_prefetch(et_arrow(scene, scene->arrow_order.at[handle_at + 8])->to.at);
        }
        if (arrow->kind != ET_ARROW_LINK)
            continue;
        EtRect from = et_figure(scene, arrow->from)->outline.box;
        EtRect to = et_figure(scene, arrow->to.at[0])->outline.box;
        const EtColor *signal = signal_color(painter, handle);
        et_raster_line(raster, et_rect_nearest(from, et_rect_centre(to)),
                       et_rect_nearest(to, et_rect_centre(from)),
                       signal ? *signal : plain[arrow->distant]);
    }
}

/* Rings the marked states that would be only a pixel or two. */
static void ring_signals(const EtPainter *painter, EtInts figures)
{
    int count = 0;
    ET_EACH (handle, figures) {
        const EtColor *signal = signal_color(painter, handle);
        EtRect box =
            et_rect_grow(et_figure(painter->scene, handle)->outline.box, 2 * painter->pixel);
        if (!signal || box.width > 16 * painter->pixel || ++count > MOST_SIGNALS)
            continue;
        cairo_rectangle(painter->cr, box.x, box.y, box.width, box.height);
        et_pen_stroke(painter, *signal, 1.5 * painter->pixel);
    }
}

static void sketch_all(const EtPainter *painter, EtInts figures, bool links)
{
    if (painter->view.width <= 0 || painter->view.height <= 0)
        return;
    EtRaster raster;
    begin_raster(painter, &raster);
    sketch_figures(painter, &raster, figures, true);
    if (links)
        sketch_links(painter, &raster);
    sketch_figures(painter, &raster, figures, false);
    et_raster_end(&raster, painter->cr);
    ring_signals(painter, figures);
}

void et_scene_paint(EtScene *scene, cairo_t *cr, const EtTheme *theme, const EtMarks *marks)
{
    EtPainter painter = painter_begin(scene, cr, theme, marks);
    EtRect area = et_rect_grow(painter.view, OVERHANG);
    double scale = (et_scene_is_small(scene) ? 2 : 1) / painter.pixel;
    painter.details = scale >= LEAST_SCALE_FOR_DETAILS;
    painter.titles = scale >= LEAST_SCALE_FOR_TITLES;

    g_auto(EtInts) figures = et_scene_boxes_in(scene, area);
    if (!painter.details &&
        (figures.n > MOST_DRAWN || (!painter.titles && figures.n > MOST_DRAWN / 4))) {
        sketch_all(&painter, figures, true);
    } else {
        g_auto(EtInts) arrows = et_arrows_in(scene, area);
        g_auto(EtInts) passing = take_passing(&painter, &arrows);
        paint_all(&painter, figures, arrows, passing);
    }
    painter_end(&painter);
}

void et_scene_print(EtScene *scene, cairo_t *cr, const EtTheme *theme)
{
    EtPainter painter = painter_begin(scene, cr, theme, NULL);
    et_arrows_settle_all(scene);
    g_auto(EtInts) figures = et_scene_boxes_in(scene, et_rect_grow(painter.view, OVERHANG));
    paint_all(&painter, figures, scene->arrow_order, (EtInts){0});
    painter_end(&painter);
}

void et_scene_paint_overview(EtScene *scene, cairo_t *cr, const EtTheme *theme,
                             const EtMarks *marks)
{
    EtPainter painter = painter_begin(scene, cr, theme, marks);
    g_auto(EtInts) figures = et_scene_boxes_in(scene, painter.view);
    sketch_all(&painter, figures, false);
    painter_end(&painter);
}
