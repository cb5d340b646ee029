#pragma once

/* Writes what the pen draws as SVG elements, where cairo's own surface would turn text into
 * outlines and lose what belongs to which state. */

#include "diagram/geometry/graph.h"
#include "diagram/paint/paint.h"

typedef struct EtSvg EtSvg;

EtSvg *et_svg_new(const EtDocument *document, EtRect area, double scale, EtColor background);
/* Gives the file's text, and frees the rest. */
char *et_svg_finish(EtSvg *svg);

/* What is drawn until et_svg_close() is a box or, for NULL, the arrow with this handle. */
void et_svg_open(EtSvg *svg, EtHandle handle, const EtBox *box);
void et_svg_close(EtSvg *svg);
/* Gives the next path or text a class. */
void et_svg_name(EtSvg *svg, const char *name);
/* Uses up the path of `cr`, whose line width and dashes apply. Either colour may be NULL. */
void et_svg_path(EtSvg *svg, cairo_t *cr, const EtColor *fill, const EtColor *stroke);
/* `lines` is of EtTextLine, and `colors` has one for each EtFont. */
void et_svg_text(EtSvg *svg, GArray *lines, const EtColor *colors);
