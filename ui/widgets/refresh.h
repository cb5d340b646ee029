#pragma once

/* Calls `update` on a widget soon after et_refresh_queue(), once for many requests, and not until
 * the widget is on screen. So a hidden view costs nothing. */

#include "common/lifetime.h"

#include <gtk/gtk.h>

void et_refresh_install(gpointer widget, void (*update)(GtkWidget *widget));
void et_refresh_queue(gpointer widget);
/* Queues a refresh whenever `source` emits a signal. */
#define et_refresh_on(widget, source, signal) et_follow(widget, source, signal, et_refresh_queue)
/* Runs a queued refresh now. */
void et_refresh_flush(gpointer widget);
