#pragma once

/* The controls for stepping, the input sequence, and the log, timeline and scenarios. */

#include "canvas/canvas.h"
#include "modes/simulate/run.h"

#define ET_TYPE_BOTTOM_PANEL (et_bottom_panel_get_type())
G_DECLARE_FINAL_TYPE(EtBottomPanel, et_bottom_panel, ET, BOTTOM_PANEL, AdwBin)

GtkWidget *et_bottom_panel_new(EtRun *run, EtCanvas *canvas);
void et_bottom_panel_focus_inputs(EtBottomPanel *self);
void et_bottom_panel_save_scenario(EtBottomPanel *self);
