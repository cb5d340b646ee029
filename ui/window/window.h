#pragma once

/* One document with its views, or the welcome page while there is none. */

#include "canvas/canvas.h"

#include <adwaita.h>

#define ET_TYPE_WINDOW (et_window_get_type())
G_DECLARE_FINAL_TYPE(EtWindow, et_window, ET, WINDOW, AdwApplicationWindow)

EtWindow *et_window_new(GtkApplication *application);

/* Shows a file: in the window that already has it, in this one if it is unused, else in a new one.
 * Files are read in the background, in turn. One that cannot be read gets a message, and changes
 * nothing. `trace`, unless it is NULL, is a running program's, to watch on it. */
void et_window_open(EtWindow *self, GFile *file, const char *trace);
/* Whether it is opening or saving a file. */
bool et_window_is_busy(EtWindow *self);

EtEditor *et_window_editor(EtWindow *self);
EtCanvas *et_window_canvas(EtWindow *self);

/* Asks about the unsaved work that a crash left, if there is any. */
void et_window_offer_drafts(EtWindow *self);
