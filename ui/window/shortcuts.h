#pragma once

/* One table gives the window its keys, and the shortcuts window its contents. */

#include <gtk/gtk.h>

/* A key reaches the window only if the focused widget has no use for it. */
void et_bind_window_shortcuts(GtkWidgetClass *class);
void et_show_shortcuts(GtkWindow *parent);
