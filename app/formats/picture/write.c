#include "formats/picture/picture.h"

#include "config.h"
#include "diagram/paint/paint.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

enum {
    MARGIN = 16,
    PNG_SCALE = 2,
    LONGEST_PNG_SIDE = 16384,
    MOST_PNG_PIXELS = 48 * 1000 * 1000,
    LONGEST_PDF_SIDE = 14400, /* points: what PDF readers open */
    LONGEST_SVG_SIDE = 1000 * 1000,
};

#define POINTS_PER_PIXEL 0.75
#define LEAST_READABLE_SCALE 0.5

typedef struct {
    EtScene *scene;
    EtRect area;
    double scale;
    GByteArray *bytes;
} Picture;

static Picture picture_begin(const EtDocument *document, double scale, double longest_side)
{
    EtScene *scene = et_scene_new(document);
    EtRect area = et_rect_grow(et_scene_exact_bounds(scene), MARGIN);
    area = (EtRect){floor(area.x), floor(area.y), ceil(area.width), ceil(area.height)};
    return (Picture){scene, area, et_min(scale, longest_side / et_max(area.width, area.height)),
                     g_byte_array_new()};
}

static double picture_width(const Picture *picture)
{
    return ceil(picture->area.width * picture->scale - 1e-6);
}

static double picture_height(const Picture *picture)
{
    return ceil(picture->area.height * picture->scale - 1e-6);
}

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned int length)
{
    if (length > G_MAXINT - ((GByteArray *)bytes)->len)
        return CAIRO_STATUS_WRITE_ERROR;
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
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

static GBytes *picture_end(Picture *picture, cairo_surface_t *surface, cairo_status_t status,
                           EtDiagnostics *problems)
{
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    et_scene_free(picture->scene);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(picture->bytes);
    g_byte_array_unref(picture->bytes);
    et_report(problems, ET_ERROR, 0, _("The picture could not be drawn: %s."),
              cairo_status_to_string(status));
    return NULL;
}

static GBytes *write_svg(const EtDocument *document, EtDiagnostics *problems)
{
    Picture picture = picture_begin(document, 1, LONGEST_SVG_SIDE);
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(
        collect, picture.bytes, picture_width(&picture), picture_height(&picture));
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return picture_end(&picture, surface, draw(&picture, surface, true), problems);
}

static GBytes *write_pdf(const EtDocument *document, EtDiagnostics *problems)
{
    Picture picture = picture_begin(document, POINTS_PER_PIXEL, LONGEST_PDF_SIDE);
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        collect, picture.bytes, picture_width(&picture), picture_height(&picture));
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Etape " ETAPE_VERSION);
    return picture_end(&picture, surface, draw(&picture, surface, true), problems);
}

static GBytes *write_png(const EtDocument *document, EtDiagnostics *problems)
{
    Picture picture = picture_begin(document, PNG_SCALE, LONGEST_PNG_SIDE);
    picture.scale =
        et_min(picture.scale, sqrt(MOST_PNG_PIXELS / (picture.area.width * picture.area.height)));
    bool readable = picture.scale >= LEAST_READABLE_SCALE;
    if (!readable)
        et_report(problems, ET_WARNING, 0,
                  _("The diagram is too big for a PNG, so it was shrunk to %d%%. SVG and PDF keep "
                    "every detail."),
                  (int)ceil(picture.scale * 100));
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)picture_width(&picture), (int)picture_height(&picture));
    cairo_status_t status = draw(&picture, surface, readable);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, collect, picture.bytes);
    return picture_end(&picture, surface, status, problems);
}

const EtFormat et_svg_format = {"svg", N_("SVG picture"), ".svg", .write = write_svg};
const EtFormat et_png_format = {"png", N_("PNG picture"), ".png", .write = write_png};
const EtFormat et_pdf_format = {"pdf", N_("PDF document"), ".pdf", .write = write_pdf};
