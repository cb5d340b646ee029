#pragma once

/* Text that is measured at once, and shaped only when first painted, in the same thread. */

#include "diagram/geometry/geometry.h"

#include <pango/pangocairo.h>

/* The fonts of names, and of labels and notes, as Pango descriptions with sizes in units. */
#define ET_TITLE_FONT "Sans Bold 13px"
#define ET_LABEL_FONT "Sans 12px"

typedef enum {
    ET_FONT_TITLE,
    ET_FONT_LABEL,
    ET_FONT_CODE,
    ET_FONT_NOTE,
    ET_N_FONTS,
} EtFont;

/* All zero is no text. */
typedef struct {
    char *string;
    EtFont font;
    bool centred;
    int head, tail; /* the bytes before `head`, and from `tail` on, are paler */
    double wrap;
    double width, height, baseline;
    PangoLayout *layout;
} EtText;

/* Lines longer than `wrap` are broken, and a very long text is cut short. */
void et_typeset(EtText *text, const char *string, EtFont font, double wrap);
void et_typeset_clear(EtText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtText, et_typeset_clear)
/* The width of the first bytes of a string, on one line. */
double et_typeset_width(EtFont font, const char *string, int length);

void et_typeset_paint(EtText *text, cairo_t *cr, EtPoint corner);
/* Adds a wavy line under some bytes to the path. */
void et_typeset_underline(EtText *text, cairo_t *cr, EtPoint corner, int start, int end);
