#pragma once

/* The machine as a list: its tree of states with their transitions, and its declarations. It is
 * also the diagram for a screen reader.
 *
 * Signal: "event-chosen" (const char *name), for an event that has no declaration. */

#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_TYPE_OUTLINE (et_outline_get_type())
G_DECLARE_FINAL_TYPE(EtOutline, et_outline, ET, OUTLINE, GtkBox)

GtkWidget *et_outline_new(EtEditor *editor);
/* Puts the cursor in the search field. */
void et_outline_find(EtOutline *self);
