#pragma once

/* Calls `update` on a widget soon after et_refresh_queue(), once for many requests, and not until
 * the widget is on screen. So a hidden view costs nothing. */

#include "common/lifetime.h"

#include <gtk/gtk.h>

#define et_refresh_install(widget, update) et_refresh_install_callback(widget, G_CALLBACK(update))
void et_refresh_install_callback(gpointer widget, GCallback update);
void et_refresh_queue(gpointer widget);
/* Queues a refresh whenever `source` emits a signal. */
#define et_refresh_on(widget, source, signal) et_follow(widget, source, signal, et_refresh_queue)
/* Runs a queued refresh now. */
void et_refresh_flush(gpointer widget);
