#pragma once

/* The side panel's sections that follow from a machine's names. Each is built for one plan, stays
 * right for any plan with the same signature, and follows the run by itself. Each is NULL if it
 * would be empty. */

#include "modes/simulate/run.h"

/* Equal for plans whose sections would be the same. */
char *et_sections_signature(const EtPlan *plan);

/* A button for each event that the filter lets through. */
GtkWidget *et_events_section_new(EtRun *run, const char *filter);
/* Buttons for the frames that the machine needs, and for waiting. */
GtkWidget *et_time_section_new(EtRun *run);
/* A switch or a field for each ET_KIND_CONDITION or ET_KIND_VARIABLE. */
GtkWidget *et_values_section_new(EtRun *run, EtKind kind, const char *filter);
/* The running timers, and the stacks. */
GtkWidget *et_timers_section_new(EtRun *run);
GtkWidget *et_stacks_section_new(EtRun *run);

/* For those above. */
GtkWidget *et_section_new(const char *title);
/* Says how many were left out, if any were. */
void et_section_add_remainder(GtkWidget *section, int n_matching);
/* A small field for a value. */
GtkWidget *et_value_entry_new(const char *text, const char *name);
/* Calls `refresh(widget, run)` now, and whenever the run changes and has a plan. */
void et_section_follow(GtkWidget *widget, EtRun *run, void (*refresh)(GtkWidget *, EtRun *));
