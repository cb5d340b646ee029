#include "canvas/canvas-private.h"

const EtTheme *et_canvas_theme(void)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    return et_theme(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style));
}

static void define_colors(GtkCssProvider *provider)
{
    EtColor color = et_canvas_theme()->enabled;
    g_autofree char *css = g_strdup_printf("@define-color enabled_color rgb(%.0f, %.0f, %.0f);",
                                           255 * color.red, 255 * color.green, 255 * color.blue);
    gtk_css_provider_load_from_data(provider, css, -1);
}

void et_canvas_share_colors(void)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    define_colors(provider);
    et_follow(provider, adw_style_manager_get_default(), "notify", define_colors);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void paint_area(cairo_t *cr, EtRect area, EtColor color)
{
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, 0.12);
    cairo_fill_preserve(cr);
    et_set_color(cr, color);
    cairo_stroke(cr);
}

static void paint_feedback(cairo_t *cr, const EtFeedback *feedback, EtColor color, double zoom)
{
    et_set_color(cr, color);
    cairo_set_line_width(cr, 1.5);
    if (feedback->has_arrow)
        et_paint_arrow(cr, feedback->arrow_from, feedback->arrow_to);
    cairo_set_line_width(cr, 1 / zoom);
    if (feedback->has_marquee)
        paint_area(cr, feedback->marquee, color);
    double dash = 4 / zoom;
    cairo_set_dash(cr, &dash, 1, 0);
    if (feedback->has_ghost)
        paint_area(cr, feedback->ghost, color);
    for (gsize i = 0; i < G_N_ELEMENTS(feedback->guides); i++) {
        const EtGuide *guide = &feedback->guides[i];
        if (!guide->shown)
            continue;
        cairo_move_to(cr, guide->from.x, guide->from.y);
        cairo_line_to(cr, guide->to.x, guide->to.y);
        cairo_stroke(cr);
    }
}

/* A dot on the border under the pointer shows that a drag from there draws an arrow. */
static void paint_port(EtCanvas *self, cairo_t *cr, EtColor color)
{
    EtHit hover = et_tools_feedback(self->tools)->hover;
    EtRect box;
    if (hover.part != ET_PART_BORDER || !self->pointer_inside ||
        et_tools_is_dragging(self->tools) ||
        !et_scene_box(et_canvas_scene(self), hover.handle, &box))
        return;
    EtPoint port = et_scene_border_point(et_canvas_scene(self), hover.handle,
                                         et_viewport_to_diagram(&self->view, self->pointer));
    et_set_color(cr, color);
    cairo_new_path(cr);
    cairo_arc(cr, port.x, port.y, 4.5 / self->view.zoom, 0, 2 * G_PI);
    cairo_fill(cr);
}

typedef struct {
    EtCanvas *canvas;
    cairo_t *cr;
} Painting;

static void paint_adder(gpointer data, EtPoint at, EtHit hit)
{
    const Painting *painting = data;
    cairo_t *cr = painting->cr;
    const EtTheme *theme = et_canvas_theme();
    EtHit hover = et_tools_feedback(painting->canvas->tools)->hover;
    bool lit = hover.part == hit.part && hover.index == hit.index;
    double pixel = 1 / painting->canvas->view.zoom, arm = 4 * pixel;
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, (ET_ADDER_RADIUS - 0.5) * pixel, 0, 2 * G_PI);
    et_set_color(cr, lit ? theme->accent : theme->background);
    cairo_fill_preserve(cr);
    et_set_color(cr, theme->accent);
    cairo_set_line_width(cr, pixel);
    cairo_stroke(cr);
    cairo_rectangle(cr, at.x - arm, at.y - 0.8 * pixel, 2 * arm, 1.6 * pixel);
    cairo_rectangle(cr, at.x - 0.8 * pixel, at.y - arm, 1.6 * pixel, 2 * arm);
    et_set_color(cr, lit ? theme->background : theme->accent);
    cairo_fill(cr);
}

void et_canvas_paint(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer canvas)
{
    EtCanvas *self = canvas;
    const EtTheme *theme = et_canvas_theme();
    et_set_color(cr, theme->background);
    cairo_paint(cr);
    cairo_scale(cr, self->view.zoom, self->view.zoom);
    cairo_translate(cr, -self->view.corner.x, -self->view.corner.y);
    et_scene_paint(et_canvas_scene(self), cr, theme, self->marks);
    paint_port(self, cr, theme->accent);
    if (self->typing.piece.kind == ET_IN_PLACE_NONE)
        et_tools_each_adder(self->tools, self->view.zoom, paint_adder, &(Painting){self, cr});
    paint_feedback(cr, et_tools_feedback(self->tools), theme->accent, self->view.zoom);
}
