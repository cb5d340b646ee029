#pragma once

/* What the painting files share. */

#include "diagram/geometry/graph.h"
#include "diagram/paint/paint.h"

typedef struct {
    EtScene *scene;
    const EtGraph *graph;
    cairo_t *cr;
    const EtTheme *theme;
    const EtMarks *marks;
    guint *shown_marks; /* by handle, with those of what a state hides or owns */
    EtRect view;
    double pixel; /* the size of a screen pixel in units */
    bool titles, details;
} EtPainter;

/* theme.c */
EtColor et_color_mix(EtColor base, EtColor tint, double amount);
EtColor et_color_faded(EtColor color, double alpha);

/* marks.c: takes NULL for `marks`. */
guint *et_marks_shown(const EtMarks *marks, const EtScene *scene);

/* pen.c */
void et_pen_outline(cairo_t *cr, EtOutline outline);
void et_pen_circle(cairo_t *cr, EtPoint centre, double radius);
void et_pen_line(cairo_t *cr, EtPoint from, EtPoint to);
void et_pen_polygon(cairo_t *cr, const EtPoint *corners, int n);
/* A width is never less than most of a pixel. */
void et_pen_choose(const EtPainter *painter, EtColor color, double width);
/* These three use up the path. */
void et_pen_fill(const EtPainter *painter, EtColor color);
void et_pen_stroke(const EtPainter *painter, EtColor color, double width);
void et_pen_shape(const EtPainter *painter, EtColor fill, EtColor border, double width);
void et_pen_text(const EtPainter *painter, EtText *text, EtPoint corner, EtColor color);
/* Underlines a problem whose field starts at `offset` in the text and is `length` bytes long. */
void et_pen_problem(const EtPainter *painter, EtText *text, EtPoint corner,
                    const EtDiagnostic *problem, int offset, int length);
/* The symbols for a problem and a breakpoint, from `place` leftward. */
void et_pen_badges(const EtPainter *painter, guint marks, EtPoint place);
void et_pen_caption(const EtPainter *painter, EtHandle handle, EtPoint centre);
void et_pen_handles(const EtPainter *painter, EtHandle selected);

/* boxes.c and arrows.c. Overlays go on top of everything else. */
EtColor et_box_fill(const EtPainter *painter, const EtBox *box, guint marks);
void et_paint_box(const EtPainter *painter, EtBox *box);
void et_paint_box_overlay(const EtPainter *painter, const EtBox *box);
void et_paint_arrow_line(const EtPainter *painter, const EtArrow *arrow);
void et_paint_arrow_label(const EtPainter *painter, EtArrow *arrow);
void et_paint_arrow_overlay(const EtPainter *painter, const EtArrow *arrow);
