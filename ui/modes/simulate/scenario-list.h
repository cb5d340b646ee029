#pragma once

/* The saved scenarios with their verdicts. While it is in view, their coverage shades the canvas.
 */

#include "canvas/canvas.h"
#include "modes/simulate/run.h"

#define ET_TYPE_SCENARIO_LIST (et_scenario_list_get_type())
G_DECLARE_FINAL_TYPE(EtScenarioList, et_scenario_list, ET, SCENARIO_LIST, AdwBin)

/* The page of a stack that it fills asks for attention while a scenario fails. */
GtkWidget *et_scenario_list_new(EtRun *run, EtCanvas *canvas);

/* Adds the run so far to the document, or says why not. */
bool et_save_run_as_scenario(EtRun *run);
