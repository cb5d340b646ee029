#pragma once

/* How verify.c talks to the driver of any language, in numbers, so that nothing is lost to quoting
 * or rounding.
 *
 * The driver reads lines of `order index value…`. An order is an EtInputKind, or
 * ET_ORDER_START, whose value is the seed of a fresh machine. An event has a value for each of its
 * parameters, and any other order has one. For each it writes one line of words,
 * each a space, a letter and a number:
 *
 *   X E R  a state exited, entered or resumed (only with the hook)     C  an action called
 *   T      what dispatch returned       A  an active state      V  a variable
 *   S      the status                   D  the next deadline
 *   =      a value of the C or V before it: a whole number; a float's bits, with 0 for both zeros
 *          and -1 for any NaN; or text as hexadecimal UTF-8 */

#include "codegen/tree/program.h"
#include "sim/sim.h"

/* Both append a line. For a start, `input` is NULL. */
void et_protocol_order(GString *out, const EtPlan *plan, const EtInput *input, guint32 seed);
void et_protocol_answer(GString *out, const EtSim *sim, const EtInput *input, bool taken,
                        const EtReaction *reaction, bool with_hook);

/* A line of a driver's in words, around its first difference from `other`. */
char *et_protocol_describe(const EtPlan *plan, const char *line, const char *other);
