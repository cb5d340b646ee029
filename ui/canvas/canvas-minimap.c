/* The overview in the corner, shown while the diagram is much bigger than the view. */

#include "canvas/canvas-private.h"

#define OVERFLOW_TO_SHOW 1.3
#define PADDING 6.0

static EtViewport minimap_view(EtCanvas *self)
{
    EtRect bounds = et_scene_bounds(et_canvas_scene(self));
    EtViewport view = {.width = gtk_widget_get_width(self->minimap),
                       .height = gtk_widget_get_height(self->minimap)};
    view.zoom = et_min((view.width - 2 * PADDING) / et_max(bounds.width, 1),
                       (view.height - 2 * PADDING) / et_max(bounds.height, 1));
    et_viewport_centre(&view, et_rect_centre(bounds));
    return view;
}

static cairo_surface_t *render_overview(EtCanvas *self, const EtViewport *view)
{
    int scale = gtk_widget_get_scale_factor(self->minimap);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)view->width * scale, (int)view->height * scale);
    cairo_surface_set_device_scale(surface, scale, scale);
    cairo_t *cr = cairo_create(surface);
    et_set_color(cr, et_canvas_theme()->background);
    cairo_paint(cr);
    cairo_scale(cr, view->zoom, view->zoom);
    cairo_translate(cr, -view->corner.x, -view->corner.y);
    et_scene_paint_overview(et_canvas_scene(self), cr, et_canvas_theme(), self->marks);
    cairo_destroy(cr);
    return surface;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    EtCanvas *self = data;
    EtViewport view = minimap_view(self);
    if (!self->minimap_cache)
        self->minimap_cache = render_overview(self, &view);
    cairo_set_source_surface(cr, self->minimap_cache, 0, 0);
    cairo_paint(cr);
    EtRect frame = et_rect_grow(et_viewport_to_screen(&view, et_viewport_visible(&self->view)), 1);
    et_set_color(cr, et_canvas_theme()->accent);
    cairo_rectangle(cr, frame.x, frame.y, frame.width, frame.height);
    cairo_stroke(cr);
}

static void on_drag(GtkGestureDrag *gesture, double x, double y, EtCanvas *self)
{
    EtViewport view = minimap_view(self);
    gtk_gesture_get_point(GTK_GESTURE(gesture),
                          gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)), &x,
                          &y);
    et_viewport_centre(&self->view,
                       et_viewport_to_diagram(
                           &view, (EtPoint){CLAMP(x, 0, view.width), CLAMP(y, 0, view.height)}));
    et_canvas_view_changed(self);
}

void et_canvas_update_minimap(EtCanvas *self, bool diagram_changed)
{
    if (diagram_changed)
        g_clear_pointer(&self->minimap_cache, cairo_surface_destroy);
    if (self->view.width == 0)
        return;
    EtRect bounds = et_scene_bounds(et_canvas_scene(self));
    EtRect visible = et_viewport_visible(&self->view);
    bool overflows = bounds.width > visible.width * OVERFLOW_TO_SHOW ||
                     bounds.height > visible.height * OVERFLOW_TO_SHOW;
    bool is_lost = bounds.width > 0 && !et_rect_overlaps(bounds, visible);
    gtk_widget_set_visible(self->minimap, overflows || is_lost);
    gtk_widget_queue_draw(self->minimap);
}

void et_canvas_init_minimap(EtCanvas *self)
{
    GtkGesture *drag = et_add_controller(self->minimap, gtk_gesture_drag_new(), GTK_PHASE_BUBBLE);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->minimap), draw, self, NULL);
}
