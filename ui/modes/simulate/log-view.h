#pragma once

/* The steps that have been run. A click on one goes to it. */

#include "modes/simulate/run-view.h"

#define ET_TYPE_LOG_VIEW (et_log_view_get_type())
G_DECLARE_FINAL_TYPE(EtLogView, et_log_view, ET, LOG_VIEW, AdwBin)

GtkWidget *et_log_view_new(EtRun *run);
