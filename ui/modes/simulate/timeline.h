#pragma once

/* The active states as bars, a column for each row of the log. It goes in a scrolled window. */

#include "modes/simulate/run.h"

#define ET_TYPE_TIMELINE (et_timeline_get_type())
G_DECLARE_FINAL_TYPE(EtTimeline, et_timeline, ET, TIMELINE, GtkWidget)

GtkWidget *et_timeline_new(EtRun *run);
