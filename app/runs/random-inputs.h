#pragma once

#include "plan/plan.h"

/* A script of at most `length` inputs, made up while running the machine so that it gets far: it
 * favours events that the active states hear, waits that end near a timer, and values near the
 * machine's own constants. */
char *et_random_inputs(EtPlan *plan, GRand *random, int length);
