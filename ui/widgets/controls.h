#pragma once

/* The labels, buttons and boxes that panels are built from. */

#include "editing/editor.h"
#include "widgets/input.h"
#include "widgets/refresh.h"

#include <adwaita.h>

#define ET_RESOURCES "/io/github/etape/Etape"

/* Gives a class of widgets the template at a path under ui/, and returns the class. */
GtkWidgetClass *et_use_template(gpointer class, const char *path);

/* Plain text at the start of its line, cut short with an ellipsis. `css_class` may be NULL. */
GtkWidget *et_label_new(const char *text, const char *css_class);
/* The same, wrapped instead. */
GtkWidget *et_paragraph_new(const char *text, const char *css_class);
/* A flat button; its title is its tooltip, and its name for a screen reader. */
GtkWidget *et_icon_button_new(const char *icon, const char *title);
void et_set_accessible_name(gpointer widget, const char *name);
void et_set_css_class(GtkWidget *widget, const char *css_class, bool present);
/* Setting a tooltip, even to the text that it has, would take it off the screen. */
void et_tooltip_update(gpointer widget, const char *text);
/* A horizontal box of widgets, which end on NULL. */
GtkWidget *et_line_new(int spacing, ...) G_GNUC_NULL_TERMINATED;
void et_box_clear(GtkWidget *box);

/* A panel lists at most this many things of a kind; a filter finds the others. */
enum {
    ET_MAX_LISTED = 40
};

/* A copy of what a GtkEditable or a GtkTextView holds. */
char *et_text_of(gpointer widget);
void et_untag(GtkTextBuffer *buffer, const char *tag);
/* Tags the bytes from `start` to `end` of `text`, which is what the buffer holds. */
void et_tag(GtkTextBuffer *buffer, const char *tag, const char *text, int start, int end);

/* A time as a clock shows it, to the millisecond unless it is less than one. */
char *et_clock_text(gint64 microseconds);

/* A message as a sentence of its own, starting with a capital. */
char *et_capitalised(const char *message);

/* Whether a name holds what was typed in a search, whatever the case. `name` may be NULL. */
bool et_text_matches(const char *name, const char *search);

/* Gives each button inside that shows only an icon its tooltip as a name for screen readers. */
void et_name_icon_buttons(GtkWidget *widget);

/* A new machine cannot run, but that is no mistake: the empty canvas already says how to begin. */
static inline bool et_problem_is_listed(const EtDiagnostic *problem)
{
    return g_strcmp0(problem->code, "no-states") != 0;
}

/* Makes an image show an error, a warning, or that there is no problem. */
void et_show_severity(GtkImage *image, EtSeverity severity, bool is_problem);

/* A problem's message, small and in its colour, to go under a field. */
GtkWidget *et_problem_label_new(const EtDiagnostic *problem);
