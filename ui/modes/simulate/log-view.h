#pragma once

/* The steps that have been run. A click on one goes to it. */

#include "modes/simulate/run.h"

GtkWidget *et_log_view_new(EtRun *run);
