#pragma once

/* What could be sent to a machine now, and what would come of it. */

#include "sim/sim.h"

/* The events that a person might send, in the plan's order: all that it names but `done.state`
 * and the frames. Clear the list after use. */
EtInts et_sendable_events(const EtPlan *plan);

/* An event as an input. `arguments` is the text between the brackets; NULL gives zeros. */
char *et_sendable_event_input(const EtPlan *plan, int event, const char *arguments);

/* The first transitions that an input would take, as indices; empty if it is wrong, or would take
 * none. The machine is left as it is. Clear the list after use. */
EtInts et_sendable_would_take(const EtSim *sim, const char *text);

/* The sendable event that a transition hears, or -1. */
int et_sendable_event_of(const EtPlan *plan, int transition);
