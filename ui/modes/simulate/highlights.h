#pragma once

/* The run on the canvas: highlights one way, and clicks the other. */

#include "canvas/canvas.h"
#include "modes/simulate/run.h"

/* Shows the active states, the transitions just taken and those that could be, timers and
 * breakpoints; only the last while the run is inactive. */
void et_highlight_run(EtCanvas *canvas, EtRun *run);
/* Scrolls to where the last transition led. */
void et_highlight_reveal(EtCanvas *canvas, EtRun *run);

/* Sends what a transition waits for: its event, a frame, or the time left on its timer. */
void et_activate_transition(EtRun *run, EtHandle handle);
