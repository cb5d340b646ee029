#pragma once

/* One saved scenario in a list: its verdict, and buttons to rename, replace and delete it. */

#include "modes/simulate/run.h"
#include "runs/scenario.h"

#define ET_TYPE_SCENARIO_ROW (et_scenario_row_get_type())
G_DECLARE_FINAL_TYPE(EtScenarioRow, et_scenario_row, ET, SCENARIO_ROW, GtkListBoxRow)

GtkWidget *et_scenario_row_new(EtRun *run);
void et_scenario_row_set_scenario(EtScenarioRow *self, const EtScenario *scenario);
/* NULL while it has not been run. */
void et_scenario_row_set_outcome(EtScenarioRow *self, const EtOutcome *outcome);
/* Makes it the input sequence, at its start or where it fails. */
void et_scenario_row_load(EtScenarioRow *self);
