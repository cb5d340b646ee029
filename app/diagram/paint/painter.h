#pragma once

/* What the painting files share. */

#include "diagram/paint/paint.h"
#include "diagram/route/router.h"

typedef struct {
    EtSeverity severity;
    const char *field;
    int start, end;
} EtFlaw;

typedef struct {
    EtScene *scene;
    cairo_t *cr;
    const EtTheme *theme;
    const EtMarks *marks;
    GHashTable *inherited; /* by handle, the marks of what a state hides or owns */
    EtRect view;
    double pixel; /* the size of a screen pixel in units */
    bool titles, details;
} EtPainter;

/* theme.c */
EtColor et_color_mix(EtColor base, EtColor tint, double amount);
EtColor et_color_faded(EtColor color, double alpha);

/* marks.c: each takes NULL for `marks`. */
GHashTable *et_marks_inherited(const EtMarks *marks, const EtScene *scene);
const char *et_marks_caption(const EtMarks *marks, EtHandle handle);
/* Of EtFlaw, or NULL. */
const GArray *et_marks_flaws(const EtMarks *marks, EtHandle handle);
guint et_painter_marks(const EtPainter *painter, EtHandle handle);

/* pen.c */
void et_pen_outline(cairo_t *cr, EtOutline outline);
void et_pen_circle(cairo_t *cr, EtPoint centre, double radius);
void et_pen_line(cairo_t *cr, EtPoint from, EtPoint to);
/* These three use up the path. A width is never less than most of a pixel. */
void et_pen_fill(const EtPainter *painter, EtColor color);
void et_pen_stroke(const EtPainter *painter, EtColor color, double width);
void et_pen_shape(const EtPainter *painter, EtColor fill, EtColor border, double width);
void et_pen_text(const EtPainter *painter, EtText *text, EtPoint corner, EtColor color);
/* Underlines a flaw whose field starts at `offset` in the text and is `length` bytes long. */
void et_pen_flaw(const EtPainter *painter, EtText *text, EtPoint corner, const EtFlaw *flaw,
                 int offset, int length);
/* The symbols for a problem and a breakpoint, from `place` leftward. */
void et_pen_badges(const EtPainter *painter, guint marks, EtPoint place);
void et_pen_caption(const EtPainter *painter, EtHandle handle, EtPoint centre);
void et_pen_handle(const EtPainter *painter, EtPoint place, bool square);

/* paint-figures.c and paint-arrows.c. Overlays go on top of everything else. */
EtColor et_figure_fill(const EtPainter *painter, const EtFigure *figure, guint marks);
void et_paint_figure(const EtPainter *painter, EtFigure *figure);
void et_paint_figure_overlay(const EtPainter *painter, const EtFigure *figure);
void et_paint_arrow_line(const EtPainter *painter, const EtArrow *arrow);
void et_paint_arrow_label(const EtPainter *painter, EtArrow *arrow);
void et_paint_arrow_overlay(const EtPainter *painter, const EtArrow *arrow);
