#pragma once

/* The line under the diagram in which a machine is typed.
 *
 * Signals:
 *   "applied"  a line was accepted, and what it was about is selected
 *   "closed"   it hid itself, and the focus should go back to the diagram */

#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_TYPE_QUICK_BAR (et_quick_bar_get_type())
G_DECLARE_FINAL_TYPE(EtQuickBar, et_quick_bar, ET, QUICK_BAR, GtkBox)

/* Call it once, before the rest. */
void et_quick_bar_set_editor(EtQuickBar *self, EtEditor *editor);
/* Shows it and takes the focus. With `text`, the start of a line, it closes after that one line. */
void et_quick_bar_open(EtQuickBar *self, const char *text);
