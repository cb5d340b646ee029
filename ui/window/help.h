#pragma once

#include <gtk/gtk.h>

/* Opens the manual in the desktop's browser, or says why it cannot. */
void et_show_help(GtkWindow *parent);
