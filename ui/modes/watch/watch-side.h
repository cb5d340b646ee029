#pragma once

/* The file that is followed, the choice of instance, and its states and variables. */

#include "modes/watch/watch.h"

#include <adwaita.h>

#define ET_TYPE_WATCH_SIDE (et_watch_side_get_type())
G_DECLARE_FINAL_TYPE(EtWatchSide, et_watch_side, ET, WATCH_SIDE, AdwBin)

GtkWidget *et_watch_side_new(EtWatch *watch);
