#pragma once

/* Small pieces that several panels are built from. */

#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_RESOURCES "/io/github/etape/Etape"

/* Plain text at the start of its line, cut short with an ellipsis. `css_class` may be NULL. */
GtkWidget *et_label_new(const char *text, const char *css_class);
/* The same, wrapped instead. */
GtkWidget *et_paragraph_new(const char *text, const char *css_class);
/* A flat button; its title is its tooltip, and its name for a screen reader. */
GtkWidget *et_icon_button_new(const char *icon, const char *title);
void et_set_accessible_name(gpointer widget, const char *name);
void et_set_css_class(GtkWidget *widget, const char *css_class, bool present);
void et_box_clear(GtkWidget *box);

/* A message as a sentence of its own, starting with a capital. */
char *et_capitalised(const char *message);

/* Buttons that declare the undeclared names in a record, or only the one called `name`. */
void et_append_declare_buttons(GtkWidget *box, EtEditor *editor, EtHandle subject,
                               const char *name);

/* Calls `update` on a widget soon after et_refresh_queue(), once for many requests, and not until
 * the widget is on screen. So a hidden view costs nothing. */
void et_refresh_install(gpointer widget, void (*update)(GtkWidget *widget));
void et_refresh_queue(gpointer widget);
/* Queues a refresh whenever `source` emits a signal. */
void et_refresh_on(gpointer widget, gpointer source, const char *signal);
/* Runs a queued refresh now. */
void et_refresh_flush(gpointer widget);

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

/* Calls `handler(self, …)` on a signal, for as long as `self` lives. */
#define et_follow(self, source, signal, handler)                                                   \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED)

/* A signal that returns nothing, with one parameter, or none for G_TYPE_NONE. */
guint et_signal_new(gpointer class, const char *name, GType parameter);
/* Connects a handler of GtkEventControllerKey's "key-pressed". */
void et_on_key(GtkWidget *widget, GtkPropagationPhase phase, GCallback handler, gpointer data);

/* A problem's message, small and in its colour, to go under a field. */
GtkWidget *et_problem_label_new(const EtDiagnostic *problem);
