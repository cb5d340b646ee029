#pragma once

#include "base/diagnostics.h"
#include "diagram/geometry/typeset.h"
#include "diagram/scene/scene.h"

#include <cairo.h>

typedef struct {
    double red, green, blue, alpha;
} EtColor;

typedef struct {
    double line_width;
    EtColor background;
    EtColor state, parent, inner_parent, note, pill; /* fills; parents alternate as they nest */
    EtColor border, parent_border, pill_border, arrow;
    EtColor text, guard, code, dim_text;
    EtColor accent;                                   /* selection, hover, and what tools draw */
    EtColor active, enabled, covered, error, warning; /* as the marks of those names */
} EtTheme;

const EtTheme *et_theme(bool dark, bool high_contrast);

/* The words that a state's `color` may hold, ending on NULL; marked for translation. "#rrggbb"
 * is taken too. */
extern const char *const et_color_names[];
/* False if the text is NULL or no colour. */
bool et_color_parse(const char *text, EtColor *color);
void et_set_color(cairo_t *cr, EtColor color);

typedef enum {
    ET_MARK_SELECTED = 1 << 0, /* also shows its handles */
    ET_MARK_HOVER = 1 << 1,
    ET_MARK_TARGET = 1 << 2,  /* a state that a drag would drop into or connect to */
    ET_MARK_ACTIVE = 1 << 3,  /* a state */
    ET_MARK_TAKEN = 1 << 4,   /* a transition */
    ET_MARK_ENABLED = 1 << 5, /* a transition that could be taken now */
    ET_MARK_BREAKPOINT = 1 << 6,
    ET_MARK_COVERED = 1 << 7,
    ET_MARK_UNCOVERED = 1 << 8,
    ET_MARK_EDITING = 1 << 9, /* its name, label or text is left out, as an editor covers it */
    /* Only et_marks_set_problems() sets these. */
    ET_MARK_ERROR = ET_MARK_EDITING << 1,
    ET_MARK_WARNING = ET_MARK_EDITING << 2,
} EtMark;

/* What is shown over one record. */
typedef struct {
    guint set; /* of EtMark */
    char *caption;
    GArray *problems; /* of EtDiagnostic, holding only a severity and a place; or NULL */
} EtMarked;

/* One of those for each handle. A collapsed state shows the activity, breakpoints and problems of
 * what it hides. */
typedef GArray EtMarks;

EtMarks *et_marks_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtMarks, g_array_unref)

/* Puts a mark on these records, and takes it off all others. */
void et_marks_set(EtMarks *marks, EtMark mark, EtInts handles);
/* The same for one record, or none for ET_NONE. */
void et_marks_set_one(EtMarks *marks, EtMark mark, EtHandle handle);
/* Never NULL, though `marks` may be. */
const EtMarked *et_marked(const EtMarks *marks, EtHandle handle);
/* A few words beside a state or a label, such as a timer's count. NULL removes them. */
void et_marks_set_caption(EtMarks *marks, EtHandle handle, const char *text);
void et_marks_clear_captions(EtMarks *marks);
/* Copies what it needs. NULL removes them. */
void et_marks_set_problems(EtMarks *marks, const EtDiagnostics *problems);

/* Paints what falls inside the clip, without the background. The caller has scaled and moved `cr`
 * to diagram units; the smaller the scale, the less detail. `marks` may be NULL. */
void et_scene_paint(EtScene *scene, cairo_t *cr, const EtTheme *theme, const EtMarks *marks);
/* The same in full detail whatever the scale, for a picture. */
void et_scene_print(EtScene *scene, cairo_t *cr, const EtTheme *theme);
/* The same as the text of an SVG file, which shows `area` with `scale` pixels to a unit. */
char *et_scene_svg(EtScene *scene, EtRect area, double scale, const EtTheme *theme);
/* Only the boxes, for a minimap. */
void et_scene_paint_overview(EtScene *scene, cairo_t *cr, const EtTheme *theme,
                             const EtMarks *marks);

/* An arrow like the diagram's, in the current colour and width, for one that is being drawn. */
void et_paint_arrow(cairo_t *cr, EtPoint from, EtPoint to);
