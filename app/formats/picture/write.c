#include "formats/picture/picture.h"

#include "diagram/paint/paint.h"
#include "formats/picture/surface.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MARGIN = 16,
    PNG_SCALE = 2,
    LONGEST_PNG_SIDE = 16384,
    MOST_PNG_PIXELS = 48 * 1000 * 1000,
    LONGEST_SVG_SIDE = 1000 * 1000,
};

#define LEAST_READABLE_SCALE 0.5

typedef struct {
    EtScene *scene;
    EtRect area;
    double scale, width, height;
    GByteArray *bytes;
} Picture;

static Picture picture_begin(EtScene *scene, double scale, double longest_side, double most_pixels)
{
    EtRect area = et_rect_grow(et_scene_exact_bounds(scene), MARGIN);
    area = (EtRect){floor(area.x), floor(area.y), ceil(area.width), ceil(area.height)};
    scale = et_min(scale, longest_side / et_max(area.width, area.height));
    scale = et_min(scale, sqrt(most_pixels / (area.width * area.height)));
    return (Picture){scene,
                     area,
                     scale,
                     ceil(area.width * scale - 1e-6),
                     ceil(area.height * scale - 1e-6),
                     g_byte_array_new()};
}

static cairo_status_t draw(const Picture *picture, cairo_surface_t *surface, bool in_full)
{
    const EtTheme *theme = et_theme(false, false);
    cairo_t *cr = cairo_create(surface);
    et_set_color(cr, theme->background);
    cairo_paint(cr);
    cairo_scale(cr, picture->scale, picture->scale);
    cairo_translate(cr, -picture->area.x, -picture->area.y);
    if (in_full)
        et_scene_print(picture->scene, cr, theme);
    else
        et_scene_paint(picture->scene, cr, theme, NULL);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return status;
}

static GBytes *draw_svg(EtScene *scene, EtDiagnostics *problems)
{
    Picture picture = picture_begin(scene, 1, LONGEST_SVG_SIDE, INFINITY);
    g_byte_array_unref(picture.bytes);
    char *text = et_scene_svg(scene, picture.area, picture.scale, et_theme(false, false));
    return g_bytes_new_take(text, strlen(text));
}

static GBytes *draw_pdf(EtScene *scene, EtDiagnostics *problems)
{
    Picture picture = picture_begin(scene, ET_POINTS_PER_PIXEL, ET_LONGEST_PDF_SIDE, INFINITY);
    cairo_surface_t *surface = et_pdf_surface_new(picture.bytes, picture.width, picture.height);
    return et_surface_finish(surface, draw(&picture, surface, true), picture.bytes, problems);
}

static GBytes *draw_png(EtScene *scene, EtDiagnostics *problems)
{
    Picture picture = picture_begin(scene, PNG_SCALE, LONGEST_PNG_SIDE, MOST_PNG_PIXELS);
    bool readable = picture.scale >= LEAST_READABLE_SCALE;
    if (!readable)
        et_report(problems, ET_WARNING, 0,
                  _("The diagram is too big for a PNG, so it was shrunk to %d%%. SVG and PDF keep "
                    "every detail."),
                  (int)ceil(picture.scale * 100));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)picture.width, (int)picture.height);
    cairo_status_t status = draw(&picture, surface, readable);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, et_collect_bytes, picture.bytes);
    return et_surface_finish(surface, status, picture.bytes, problems);
}

static GBytes *write_svg(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtScene) scene = et_scene_new(document);
    return draw_svg(scene, problems);
}

static GBytes *write_png(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtScene) scene = et_scene_new(document);
    return draw_png(scene, problems);
}

static GBytes *write_pdf(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtScene) scene = et_scene_new(document);
    return draw_pdf(scene, problems);
}

const EtFormat et_svg_format = {"svg", N_("SVG picture"), ".svg", .write = write_svg,
                                .draw = draw_svg};
const EtFormat et_png_format = {"png", N_("PNG picture"), ".png", .write = write_png,
                                .draw = draw_png};
const EtFormat et_pdf_format = {"pdf", N_("PDF document"), ".pdf", .write = write_pdf,
                                .draw = draw_pdf};
