#pragma once

/* The rows of a log of steps, one of which is current. They are filled from their positions when
 * they are shown, so a million cost nothing. */

#include "widgets/rows.h"

typedef void (*EtStepFiller)(GtkWidget *row, int position, gpointer data);
/* Makes a GtkListView such a log. */
void et_step_log_install(GtkWidget *list, EtRowMaker make, EtStepFiller fill, gpointer data);
/* The rows from `stale` on are filled again. `current` may be -1. */
void et_step_log_update(GtkWidget *list, int length, int stale, int current);
/* Scrolls to the current row, as an update does when another becomes current. */
void et_step_log_reveal(GtkWidget *list);
