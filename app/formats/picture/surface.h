#pragma once

/* Collecting what cairo writes. */

#include "base/diagnostics.h"

#include <cairo.h>

#define ET_POINTS_PER_PIXEL 0.75
#define ET_LONGEST_PDF_SIDE 14400 /* points: what PDF readers open */

/* A cairo_write_func_t for a GByteArray. */
cairo_status_t et_collect_bytes(void *bytes, const unsigned char *data, unsigned int length);
cairo_surface_t *et_pdf_surface_new(GByteArray *bytes, double width, double height);
/* Takes the surface and the bytes. NULL, with an error, if it or `status` tells of a failure. */
GBytes *et_surface_finish(cairo_surface_t *surface, cairo_status_t status, GByteArray *bytes,
                          EtDiagnostics *problems);
