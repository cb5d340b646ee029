#pragma once

/* The diagram as a picture, in the light theme on white. These formats are only written. */

#include "formats/common/format.h"

extern const EtFormat et_svg_format, et_png_format, et_pdf_format;
