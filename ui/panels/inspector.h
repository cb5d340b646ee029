#pragma once

/* A form for the selected record, or for the machine when nothing is selected. */

#include "editing/editor.h"

#include <adwaita.h>

#define ET_TYPE_INSPECTOR (et_inspector_get_type())
G_DECLARE_FINAL_TYPE(EtInspector, et_inspector, ET, INSPECTOR, AdwBin)

GtkWidget *et_inspector_new(EtEditor *editor);
/* Shows an event that has no declaration, until the selection changes. */
void et_inspector_show_event(EtInspector *self, const char *name);
/* Puts the cursor in the field that edits this key, else in the first. */
void et_inspector_focus(EtInspector *self, const char *key);
