#pragma once

/* A word as a tape with a head. While it is active, the canvas shows where the head has got to. */

#include "canvas/canvas.h"

#define ET_TYPE_TAPE_PANEL (et_tape_panel_get_type())
G_DECLARE_FINAL_TYPE(EtTapePanel, et_tape_panel, ET, TAPE_PANEL, GtkBox)

GtkWidget *et_tape_panel_new(EtEditor *editor, EtCanvas *canvas);
void et_tape_panel_set_active(EtTapePanel *self, bool active);
void et_tape_panel_set_word(EtTapePanel *self, const char *word);
