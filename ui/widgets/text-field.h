#pragma once

/* Edits one field of a record (see field-text.h) as text. It completes names, shows
 * mistakes under the text, and offers to declare new names. Enter or leaving the field makes the
 * change, as one step of undo; Escape drops it. The widget's name is the key.
 *
 * Signal: "entered", after Enter made a change or found none to make. */

#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_TYPE_TEXT_FIELD (et_text_field_get_type())
G_DECLARE_FINAL_TYPE(EtTextField, et_text_field, ET, TEXT_FIELD, GtkBox)

/* `hint`, shown while the field is empty, may be NULL. */
GtkWidget *et_text_field_new(EtEditor *editor, EtHandle handle, const char *key, const char *title,
                             const char *hint);
/* The name of an event that has no declaration. */
GtkWidget *et_text_field_new_for_event(EtEditor *editor, const char *event, const char *title);
/* That name, after any renaming. */
const char *et_text_field_event(EtTextField *self);

/* Makes the change that is being typed. False if it is refused. */
bool et_text_field_commit(EtTextField *self);
/* The same for whichever field has the focus in a window. */
void et_text_field_commit_focused(GtkWidget *in_window);
