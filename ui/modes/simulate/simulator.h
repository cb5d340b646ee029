#pragma once

/* The Simulate mode of one document: a run of its machine, two panels that show and steer the run,
 * and the highlights on the canvas.
 *
 * Its actions are in the group "sim". Their shortcuts work while it is active:
 *   sim.step           F8            Step forward
 *   sim.back           <Shift>F8     Step back
 *   sim.step-into      F7            Step one transition
 *   sim.finish         <Control>F8   Run to the end
 *   sim.play           F6            Play or pause
 *   sim.real-time      <Shift>F6     Run in real time
 *   sim.reset          <Shift>F7     Back to the start
 *   sim.breakpoint     <Control>B    Toggle a breakpoint on the selection
 *   sim.focus-inputs   <Control>I    Type inputs
 *
 * Property: "active". */

#include "canvas/canvas.h"

#define ET_TYPE_SIMULATOR (et_simulator_get_type())
G_DECLARE_FINAL_TYPE(EtSimulator, et_simulator, ET, SIMULATOR, GObject)

EtSimulator *et_simulator_new(EtEditor *editor, EtCanvas *canvas);

/* Both are borrowed, for the window to place. The side panel scrolls, and is at home in 260 to 320
 * pixels of width; the bottom panel, in 170 to 240 of height. */
GtkWidget *et_simulator_side_panel(EtSimulator *self);
GtkWidget *et_simulator_bottom_panel(EtSimulator *self);

/* Gives `host`, a widget that holds the panels and the canvas, the actions and their shortcuts. */
void et_simulator_attach(EtSimulator *self, GtkWidget *host);

/* It also puts the canvas in and out of its simulating mode. The run is kept while inactive. */
void et_simulator_set_active(EtSimulator *self, bool active);
bool et_simulator_get_active(EtSimulator *self);

/* Replaces the input sequence, and goes back to its start. */
void et_simulator_load_script(EtSimulator *self, const char *script);
/* The same from a seed, and run to its end. */
void et_simulator_replay(EtSimulator *self, const char *script, guint32 seed);
