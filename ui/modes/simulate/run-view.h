#pragma once

/* Small things that the simulator's views share. */

#include "modes/simulate/run.h"
#include "widgets/controls.h"

#include <adwaita.h>

#define ET_SIMULATOR_UI(name) ET_RESOURCES "/modes/simulate/" name ".ui"

/* Calls `refresh(view)` whenever the run changes, for as long as the view lives. The view keeps
 * the run alive. */
EtRun *et_view_follow(gpointer view, EtRun *run, GCallback refresh);

/* These two leave a label or a tooltip alone if it already has the text. */
void et_label_update(gpointer label, const char *text);
void et_tooltip_update(gpointer widget, const char *text);

/* A time as a clock shows it, to the millisecond unless it is less than one. */
char *et_clock_text(gint64 microseconds);

/* A panel lists at most this many things of a kind; a filter finds the others. */
enum {
    ET_MAX_LISTED = 40
};
