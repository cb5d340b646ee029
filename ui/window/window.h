#pragma once

/* One document with its views, or the welcome page while there is none. */

#include "modes/simulate/simulator.h"

#include <adwaita.h>

#define ET_TYPE_WINDOW (et_window_get_type())
G_DECLARE_FINAL_TYPE(EtWindow, et_window, ET, WINDOW, AdwApplicationWindow)

EtWindow *et_window_new(GtkApplication *application);

/* Shows a file: in the window that already has it, in this one if it is unused, else in a new one.
 * A file that cannot be read gets a message, and changes nothing. */
void et_window_open(EtWindow *self, GFile *file);

/* Shows a running program on the document, from the trace that it writes. NULL stops. */
void et_window_follow(EtWindow *self, const char *trace);

EtEditor *et_window_editor(EtWindow *self);
EtCanvas *et_window_canvas(EtWindow *self);
EtSimulator *et_window_simulator(EtWindow *self);

/* Asks about the unsaved work that a crash left, if there is any. */
void et_window_offer_drafts(EtWindow *self);
