#pragma once

/* Text that is measured at once, and shaped only when first painted, in the same thread. */

#include "diagram/geometry/geometry.h"

#include <pango/pangocairo.h>

/* The font of plain labels and of notes, as a Pango description with its size in units. */
#define ET_LABEL_FONT "Sans 12px"

typedef enum {
    ET_FONT_TITLE,
    ET_FONT_LABEL, /* a label that is all in one font, as in a textbook */
    ET_FONT_EVENT, /* a label whose guard and code are in the next two */
    ET_FONT_GUARD,
    ET_FONT_CODE,
    ET_FONT_ASIDE,  /* a priority, or a remark such as «push» */
    ET_FONT_REMARK, /* a state's note */
    ET_FONT_NOTE,
    ET_N_FONTS,
} EtFont;

/* Where the parts of `2: event [guard] / code «remarks»` start, in bytes. One that is absent starts
 * where the next does. */
typedef struct {
    int event, guard, code, remarks;
} EtLabelParts;

/* All zero is no text. */
typedef struct EtText {
    char *string; /* a carriage return is a break that was added where there was no space */
    EtFont font;
    bool centred, padded;
    EtLabelParts parts;
    double wrap;
    double width, height; /* with any padding */
    double baseline;
    PangoLayout *layout;
    struct EtText *brief; /* what stands for it from afar, once a painter has made that; owned */
} EtText;

/* Lines longer than `wrap` are broken, and a very long text is cut short. */
void et_typeset(EtText *text, const char *string, EtFont font, double wrap);
/* The same for a label, or for code if `parts` is NULL. A line longer than `tidy` is broken between
 * parts and statements, and one longer than `wrap` inside them, where that reads best. */
void et_typeset_code(EtText *text, const char *string, EtFont font, const EtLabelParts *parts,
                     double tidy, double wrap);
/* Makes room around it for the pill that it is drawn on. */
void et_typeset_pad(EtText *text);
void et_typeset_clear(EtText *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtText, et_typeset_clear)

/* The font of the byte at `start`. It goes on at least to `*end`, which is brought nearer if need
 * be, and may be NULL. */
EtFont et_typeset_font_at(const EtText *text, int start, int *end);
/* The width of some bytes, on one line. */
double et_typeset_width(const EtText *text, int start, int end);

const PangoFontDescription *et_font_description(EtFont font);
double et_font_size(EtFont font);
/* The family that this system sets the text in. Free it. */
char *et_font_family(void);

typedef struct {
    const EtText *text;
    PangoLayoutLine *shaped;
    EtPoint start; /* the left end of its baseline */
    double width;
} EtTextLine;

/* The lines of a text whose box has its top left at `corner`. Free the array of EtTextLine. */
GArray *et_typeset_lines(EtText *text, EtPoint corner);
/* Adds to the path a wavy line under some bytes of the string that was given. */
void et_typeset_underline(EtText *text, cairo_t *cr, EtPoint corner, int start, int end);
