#pragma once

/* What the instance did, and the controls for going back through it. */

#include "modes/watch/watch.h"

#include <adwaita.h>

#define ET_TYPE_WATCH_LOG (et_watch_log_get_type())
G_DECLARE_FINAL_TYPE(EtWatchLog, et_watch_log, ET, WATCH_LOG, AdwBin)

GtkWidget *et_watch_log_new(EtWatch *watch);
