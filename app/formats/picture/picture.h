#pragma once

/* The diagram as a picture, in the light theme on white. These formats are only written. */

#include "diagram/scene/scene.h"
#include "formats/common/format.h"

extern const EtFormat et_svg_format, et_png_format, et_pdf_format;

/* Where a picture of the scene would draw each state, arrow and label, as JSON. */
GBytes *et_geometry_write(EtScene *scene);
extern const EtFormat et_geometry_format;
