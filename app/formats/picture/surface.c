#include "formats/picture/surface.h"

#include "config.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>

cairo_status_t et_collect_bytes(void *bytes, const unsigned char *data, unsigned int length)
{
    if (length > G_MAXINT - ((GByteArray *)bytes)->len)
        return CAIRO_STATUS_WRITE_ERROR;
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *et_pdf_surface_new(GByteArray *bytes, double width, double height)
{
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(et_collect_bytes, bytes, width, height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Etape " ETAPE_VERSION);
    return surface;
}

GBytes *et_surface_finish(cairo_surface_t *surface, cairo_status_t status, GByteArray *bytes,
                          EtDiagnostics *problems)
{
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(bytes);
    g_byte_array_unref(bytes);
    return et_fail(problems, 0, _("The picture could not be drawn: %s."),
                   cairo_status_to_string(status));
}
