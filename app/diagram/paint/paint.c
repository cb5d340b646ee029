/* Decides what is in view, and how much detail it is worth. */

#include "diagram/paint/painter.h"
#include "diagram/paint/raster.h"

enum {
    OVERHANG = 40,       /* of badges and captions */
    MOST_DRAWN = 700,    /* states in view; any more are sketched */
    MOST_DISTANT = 40,   /* likewise, of arrows that only pass through */
    MOST_SIGNALS = 2000, /* marked states that stand out in a sketch */
};

/* Zooms, each the least for something. A small diagram keeps its events and ornaments longer. */
#define ZOOM_FOR_FULL_DETAILS 0.65
#define ZOOM_FOR_EVENTS 0.45
#define ZOOM_FOR_ORNAMENTS 0.25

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
    EtPainter painter = {scene, et_scene_graph(scene),       cr, theme,
                         marks, et_marks_shown(marks, scene)};
    painter.view = et_rect_spanning((EtPoint){left, top}, (EtPoint){right, bottom});
    painter.pixel = 1 / hypot(x, y);
    painter.details = 1;
    painter.captions = painter.ornaments = true;
    painter.taken = g_new0(EtTaken, 1);
    return painter;
}

static void painter_end(EtPainter *painter)
{
    g_free(painter->shown_marks);
    g_clear_pointer(&painter->taken->index, et_spatial_free);
    g_free(painter->taken);
    cairo_restore(painter->cr);
}

static EtRaster begin_raster(const EtPainter *painter)
{
    double density, unused;
    cairo_surface_get_device_scale(cairo_get_target(painter->cr), &density, &unused);
    return et_raster_begin(painter->view, density / painter->pixel);
}

static bool passes_through(const EtPainter *painter, EtHandle handle)
{
    const EtArrow *arrow = et_arrow(painter->graph, handle);
    if (!arrow->distant || arrow->ends.n > 1 || painter->shown_marks[arrow->handle])
        return false;
    EtPolyline path = et_arrow_branch(arrow, 0);
    return !et_rect_contains(et_rect_grow(painter->view, OVERHANG), path.at[path.n - 1]);
}

/* They go faintly behind the states, which they would otherwise bury. */
static void sketch_passing(const EtPainter *painter, EtInts arrows)
{
    EtRaster raster = begin_raster(painter);
    ET_EACH (handle, arrows) {
        EtPolyline path = et_arrow_branch(et_arrow(painter->graph, handle), 0);
        for (int i = 1; i < path.n; i++)
            et_raster_line(&raster, path.at[i - 1], path.at[i],
                           et_color_faded(painter->theme->arrow, 0.3));
    }
    et_raster_end(&raster, painter->cr);
}

/* Where arrows share a stretch, the one that matters most is seen. */
static EtInts back_to_front(const EtPainter *painter, EtInts arrows)
{
    EtInts layers[4] = {0};
    ET_EACH (handle, arrows) {
        guint marks = painter->shown_marks[handle];
        int layer = marks & (ET_MARK_SELECTED | ET_MARK_HOVER | ET_MARK_ENABLED) ? 2 : marks != 0;
        et_ints_add(&layers[marks & ET_MARK_TAKEN ? 3 : layer], handle);
    }
    for (gsize i = 1; i < G_N_ELEMENTS(layers); i++) {
        ET_EACH (handle, layers[i])
            et_ints_add(&layers[0], handle);
        et_ints_clear(&layers[i]);
    }
    return layers[0];
}

static void paint_all(const EtPainter *painter, EtInts boxes, EtInts unsorted, EtInts passing)
{
    const EtGraph *graph = painter->graph;
    g_auto(EtInts) arrows = back_to_front(painter, unsorted);
    painter->taken->arrows = unsorted;
    if (passing.n > 0) {
        ET_EACH (handle, boxes)
            if (et_box(graph, handle)->open)
                et_paint_box(painter, et_box(graph, handle));
        sketch_passing(painter, passing);
    }
    ET_EACH (handle, boxes)
        if (passing.n == 0 || !et_box(graph, handle)->open)
            et_paint_box(painter, et_box(graph, handle));
    ET_EACH (handle, arrows)
        et_paint_arrow_line(painter, et_arrow(graph, handle));
    if (painter->details > 0) {
        ET_EACH (handle, passing)
            et_paint_arrow_label(painter, et_arrow(graph, handle));
        ET_EACH (handle, arrows)
            et_paint_arrow_label(painter, et_arrow(graph, handle));
    }
    if (painter->marks) {
        ET_EACH (handle, boxes)
            et_paint_box_overlay(painter, et_box(graph, handle));
        ET_EACH (handle, arrows)
            et_paint_arrow_overlay(painter, et_arrow(graph, handle));
    }
    ET_EACH (handle, arrows)
        et_paint_arrow_heads(painter, et_arrow(graph, handle));
    bool events = painter->details == 0 && painter->captions;
    if (painter->mapped)
        et_paint_map(painter, boxes, events ? unsorted : (EtInts){0}, true);
}

/* The colour that a state or an arrow stands out in when it is too small for more, or NULL. */
static const EtColor *signal_color(const EtPainter *painter, EtHandle handle)
{
    guint marks = painter->shown_marks[handle];
    if (marks & (ET_MARK_ACTIVE | ET_MARK_TAKEN))
        return &painter->theme->active;
    if (marks & (ET_MARK_SELECTED | ET_MARK_TARGET))
        return &painter->theme->accent;
    return marks & ET_MARK_ERROR ? &painter->theme->error : NULL;
}

static void sketch_boxes(const EtPainter *painter, EtRaster *raster, EtInts boxes, bool open)
{
    const EtTheme *theme = painter->theme;
    EtColor border = et_color_mix(theme->background, theme->border, open ? 0.5 : 0.8);
    ET_EACH (handle, boxes) {
        const EtBox *box = et_box(painter->graph, handle);
        if (box->open != open)
            continue;
        const EtColor *signal = signal_color(painter, handle);
        EtColor fill = et_box_fill(painter, box, painter->shown_marks[handle]);
        et_raster_box(raster, box->outline.rect, signal && !open ? *signal : fill,
                      signal ? *signal : border);
    }
}

/* Straight, without waiting for them to be routed. */
static void sketch_links(const EtPainter *painter, EtRaster *raster)
{
    const EtGraph *graph = painter->graph;
    EtColor plain[] = {et_color_faded(painter->theme->arrow, 0.45),
                       et_color_faded(painter->theme->arrow, 0.1)};
    ET_EACH (handle, graph->arrow_order) {
        const EtArrow *arrow = et_arrow(graph, handle);
        /* Arrows and their targets are scattered in memory, and waiting is most of the work. */
        if (handle_at + 16 < graph->arrow_order.n) {
            __builtin_prefetch(&et_arrow(graph, graph->arrow_order.at[handle_at + 16])->to);
            __builtin_prefetch(et_arrow(graph, graph->arrow_order.at[handle_at + 8])->to.at);
        }
        if (arrow->kind != ET_ARROW_LINK)
            continue;
        EtRect from = et_box(graph, arrow->from)->outline.rect;
        EtRect to = et_box(graph, arrow->to.at[0])->outline.rect;
        const EtColor *signal = signal_color(painter, handle);
        et_raster_line(raster, et_rect_nearest(from, et_rect_centre(to)),
                       et_rect_nearest(to, et_rect_centre(from)),
                       signal ? *signal : plain[arrow->distant]);
    }
}

/* Rings the marked states that would be only a pixel or two. */
static void ring_signals(const EtPainter *painter, EtInts boxes)
{
    int count = 0;
    ET_EACH (handle, boxes) {
        const EtColor *signal = signal_color(painter, handle);
        EtRect rect =
            et_rect_grow(et_box(painter->graph, handle)->outline.rect, 2 * painter->pixel);
        if (!signal || rect.width > 16 * painter->pixel || ++count > MOST_SIGNALS)
            continue;
        cairo_rectangle(painter->cr, rect.x, rect.y, rect.width, rect.height);
        et_pen_stroke(painter, *signal, 1.5 * painter->pixel);
    }
}

static void sketch_all(const EtPainter *painter, EtInts boxes, bool links)
{
    if (painter->view.width <= 0 || painter->view.height <= 0)
        return;
    EtRaster raster = begin_raster(painter);
    sketch_boxes(painter, &raster, boxes, true);
    if (links)
        sketch_links(painter, &raster);
    sketch_boxes(painter, &raster, boxes, false);
    et_raster_end(&raster, painter->cr);
    ring_signals(painter, boxes);
}

void et_scene_paint(EtScene *scene, cairo_t *cr, const EtTheme *theme, const EtMarks *marks)
{
    EtPainter painter = painter_begin(scene, cr, theme, marks);
    EtRect area = et_rect_grow(painter.view, OVERHANG);
    double zoom = 1 / painter.pixel, kept = zoom * (et_graph_is_small(painter.graph) ? 1.5 : 1);
    double fading =
        (ZOOM_FOR_FULL_DETAILS - zoom) / (ZOOM_FOR_FULL_DETAILS - ET_LEAST_ZOOM_FOR_ROWS);
    painter.details = fading > 1 ? 0 : 1 - et_max(fading, 0) / 2;
    painter.on_screen = true;
    cairo_set_tolerance(cr, 0.25);
    painter.mapped = zoom < ET_LEAST_ZOOM_FOR_PLAIN_NAMES;
    painter.captions = kept >= ZOOM_FOR_EVENTS;
    painter.ornaments = kept >= ZOOM_FOR_ORNAMENTS;

    g_auto(EtInts) boxes = et_scene_boxes_in(scene, area);
    if (!painter.captions &&
        (boxes.n > MOST_DRAWN || (!painter.ornaments && boxes.n > MOST_DRAWN / 4))) {
        sketch_all(&painter, boxes, true);
        et_paint_map(&painter, boxes, (EtInts){0}, false);
    } else {
        g_auto(EtInts) arrows = et_scene_arrows_in(scene, area);
        g_auto(EtInts) passing = {0};
        g_auto(EtInts) others = {0};
        ET_EACH (handle, arrows)
            et_ints_add(passes_through(&painter, handle) ? &passing : &others, handle);
        bool many = passing.n > MOST_DISTANT;
        paint_all(&painter, boxes, many ? others : arrows, many ? passing : (EtInts){0});
    }
    painter_end(&painter);
}

void et_scene_print(EtScene *scene, cairo_t *cr, const EtTheme *theme)
{
    EtPainter painter = painter_begin(scene, cr, theme, NULL);
    et_scene_exact_bounds(scene); /* routes every arrow */
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, et_rect_grow(painter.view, OVERHANG));
    paint_all(&painter, boxes, painter.graph->arrow_order, (EtInts){0});
    painter_end(&painter);
}

static void group_arrow(const EtPainter *painter, EtArrow *arrow)
{
    et_svg_open(painter->svg, arrow->handle, NULL);
    et_paint_arrow_line(painter, arrow);
    et_paint_arrow_label(painter, arrow);
    et_paint_arrow_heads(painter, arrow);
    et_svg_close(painter->svg);
}

/* A line shares a group with its label, so an arrow whose label is crossed comes after the rest. */
static void group_all(const EtPainter *painter)
{
    g_auto(EtInts) boxes = et_scene_boxes_in(painter->scene, painter->view);
    ET_EACH (handle, boxes) {
        et_svg_open(painter->svg, handle, et_box(painter->graph, handle));
        et_paint_box(painter, et_box(painter->graph, handle));
        et_svg_close(painter->svg);
    }
    g_auto(EtInts) crossed = {0};
    ET_EACH (handle, painter->graph->arrow_order) {
        EtArrow *arrow = et_arrow(painter->graph, handle);
        if (arrow->label.string && et_is_crossed(painter, arrow, arrow->label_rect))
            et_ints_add(&crossed, handle);
        else
            group_arrow(painter, arrow);
    }
    ET_EACH (handle, crossed)
        group_arrow(painter, et_arrow(painter->graph, handle));
}

char *et_scene_svg(EtScene *scene, EtRect area, double scale, const EtTheme *theme)
{
    cairo_surface_t *unused = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(unused);
    EtPainter painter = painter_begin(scene, cr, theme, NULL);
    painter.view = area;
    painter.svg = et_svg_new(et_scene_document(scene), area, scale, theme->background);
    et_scene_exact_bounds(scene); /* routes every arrow */
    group_all(&painter);
    painter_end(&painter);
    cairo_destroy(cr);
    cairo_surface_destroy(unused);
    return et_svg_finish(painter.svg);
}

void et_scene_paint_overview(EtScene *scene, cairo_t *cr, const EtTheme *theme,
                             const EtMarks *marks)
{
    EtPainter painter = painter_begin(scene, cr, theme, marks);
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, painter.view);
    sketch_all(&painter, boxes, false);
    painter_end(&painter);
}
