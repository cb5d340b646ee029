#pragma once

/* What can be sent to the machine and what it holds; or why it cannot run. */

#include "modes/simulate/run.h"

#define ET_TYPE_SIDE_PANEL (et_side_panel_get_type())
G_DECLARE_FINAL_TYPE(EtSidePanel, et_side_panel, ET, SIDE_PANEL, AdwBin)

GtkWidget *et_side_panel_new(EtRun *run);
