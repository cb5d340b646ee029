#pragma once

/* A searchable list of what can go into a field, for building it with the pointer: conditions
 * joined with and, or and not for a guard, actions for code, events for a trigger, or states. */

#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_TYPE_PICKER (et_picker_get_type())
G_DECLARE_FINAL_TYPE(EtPicker, et_picker, ET, PICKER, GtkBox)

/* Whether there is such a list for the field. */
bool et_picker_serves(EtEditor *editor, EtHandle handle, const char *key);
/* Inside a popover, it closes that once there is no more to pick. */
GtkWidget *et_picker_new(EtEditor *editor, EtHandle handle, const char *key);
