#pragma once

/* What the painting files share. */

#include "diagram/geometry/graph.h"
#include "diagram/paint/svg.h"

/* The places that arrowheads, labels and badges have taken in one frame. */
typedef struct {
    EtInts arrows; /* borrowed */
    EtSpatial *index;
    int count;
} EtTaken;

typedef struct {
    EtScene *scene;
    const EtGraph *graph;
    cairo_t *cr;
    const EtTheme *theme;
    const EtMarks *marks;
    guint *shown_marks; /* by handle, with those of what a state hides or owns */
    EtRect view;
    double pixel;   /* the size of a screen pixel in units */
    double details; /* how strongly rows, guards and code show, from 0 to 1 */
    bool mapped;    /* names are left to et_paint_map() */
    bool captions;  /* and the text of notes */
    bool ornaments; /* dashes and toggles */
    bool on_screen;
    EtTaken *taken;
    EtSvg *svg; /* if set, it gets what is drawn, and `cr` only builds paths */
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
/* Says what the next shape or text is, for a style sheet. */
void et_pen_name(const EtPainter *painter, const char *name);
/* These three use up the path. A width is never less than most of a pixel. */
void et_pen_fill(const EtPainter *painter, EtColor color);
void et_pen_stroke(const EtPainter *painter, EtColor color, double width);
void et_pen_shape(const EtPainter *painter, EtColor fill, EtColor border, double width);
/* An outline with an opaque fill and a solid border. */
void et_pen_plate(const EtPainter *painter, EtOutline outline, EtColor fill, EtColor border,
                  double width);
/* The colour is that of the text's own font; a label's other parts have the theme's. */
void et_pen_text(const EtPainter *painter, EtText *text, EtPoint corner, EtColor color);
/* Underlines a problem whose field starts at `offset` in the text and is `length` bytes long. */
void et_pen_problem(const EtPainter *painter, EtText *text, EtPoint corner,
                    const EtDiagnostic *problem, int offset, int length);

/* boxes.c */
EtColor et_box_fill(const EtPainter *painter, const EtBox *box, guint marks);
void et_paint_box(const EtPainter *painter, EtBox *box);
/* The symbol of its type goes to the left of `corner`. */
void et_paint_title(const EtPainter *painter, const EtBox *box, EtText *title, EtPoint corner,
                    bool with_symbol);

/* arrows.c */
void et_paint_arrow_line(const EtPainter *painter, const EtArrow *arrow);
void et_paint_arrow_heads(const EtPainter *painter, const EtArrow *arrow);
void et_paint_arrow_label(const EtPainter *painter, EtArrow *arrow);
void et_paint_pill(const EtPainter *painter, EtRect rect, guint marks);
EtColor et_label_color(const EtPainter *painter, guint marks);
/* What the head at the end of a branch covers at most. */
EtRect et_head_rect(EtPolyline path);
/* Whether the line of any other arrow runs through a place. */
bool et_is_crossed(const EtPainter *painter, const EtArrow *arrow, EtRect place);

/* overlays.c */
bool et_place_is_free(const EtPainter *painter, EtRect rect);
void et_paint_box_overlay(const EtPainter *painter, const EtBox *box);
void et_paint_arrow_overlay(const EtPainter *painter, const EtArrow *arrow);

/* map.c: the names of the boxes, or without `leaves` only of parents, and the arrows' events. */
void et_paint_map(const EtPainter *painter, EtInts boxes, EtInts arrows, bool leaves);
