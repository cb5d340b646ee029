#pragma once

/* A popover that offers names while the user types, or on Ctrl+Space. Tab takes the first; the
 * arrow keys choose another, and then Enter takes it too. Otherwise Enter and Escape reach the
 * field as usual (Escape only closes the popover once a name is chosen). It never takes focus. */

#include "editing/editor.h"
#include "editing/names/completion.h"

#include <gtk/gtk.h>

/* `field` is any GtkEditable or a GtkTextView, and owns the completer. Call it again to change the
 * kind or the subject (see et_complete). */
void et_completer_attach(GtkWidget *field, EtEditor *editor, EtTextKind kind, EtHandle subject);
/* Stops the offers in a text view, until the next attach. */
void et_completer_detach(GtkWidget *text_view);
