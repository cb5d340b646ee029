#pragma once

/* The rows of a log of steps, one of which is current. They are filled from their positions when
 * they are shown, so a million cost nothing. */

#include <gtk/gtk.h>

#define ET_TYPE_STEP_LOG (et_step_log_get_type())
G_DECLARE_FINAL_TYPE(EtStepLog, et_step_log, ET, STEP_LOG, GObject)

typedef void (*EtStepFiller)(GtkWidget *row, int position, gpointer data);
/* It belongs to the GtkListView that shows it. */
EtStepLog *et_step_log_new(GtkWidget *list, GtkWidget *(*make)(void), EtStepFiller fill,
                           gpointer data);
/* The rows from `stale` on are filled again. `current` may be -1. */
void et_step_log_update(EtStepLog *self, int length, int stale, int current);
/* Scrolls to the current row, as an update does when another becomes current. */
void et_step_log_reveal(EtStepLog *self);
