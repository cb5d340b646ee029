#pragma once

/* The diagram as a picture, in the light theme on white. These formats are only written. */

#include "diagram/scene/scene.h"
#include "formats/common/format.h"

extern const EtFormat et_svg_format, et_png_format, et_pdf_format;

/* Where a picture of the scene would draw each state, arrow and label, as JSON. */
GBytes *et_geometry_write(EtScene *scene);
extern const EtFormat et_geometry_format;

/* The view inside a parent, in a format that draws. */
GBytes *et_picture_inside(const EtFormat *format, const EtDocument *document, EtHandle parent,
                          EtDiagnostics *problems);
/* A titled and bookmarked page for that view, or for ET_ROOT, and then for each parent in it. */
GBytes *et_pdf_pages(const EtDocument *document, EtHandle parent, EtDiagnostics *problems);
