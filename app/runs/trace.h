#pragma once

/* What an input did, for programs and for people. Everywhere here, `sim` is the machine just after
 * the input, `reaction` is what that filled, and an `input` of NULL is the start. */

#include "sim/sim.h"

/* One line of a JSON trace, with its line feed: input, did, active, vars, done, time, transitions
 * (each one's id, else its position in the file from 0), `holds` after an expect(), and `error`
 * after a fault. */
void et_trace_append_json(GString *out, const EtSim *sim, const EtInput *input,
                          const EtReaction *reaction);

/* A few readable lines. They say why nothing happened if the reaction had `explain` set. A failed
 * expect() and a fault are mentioned, but the messages about them are the caller's to give. */
void et_trace_append_text(GString *out, const EtSim *sim, const EtInput *input,
                          const EtReaction *reaction);

/* Why an event, a wait, a frame or a force took no transition, a reason a line; NULL if it took
 * one, or if there is nothing to say. Guards are quoted only if the reaction had `explain` set. */
char *et_trace_explain(const EtSim *sim, const EtInput *input, const EtReaction *reaction);

bool et_trace_is_failed_expect(const EtSim *sim, const EtInput *input);

/* A line for each step of a reaction, up to `max_lines`: its transitions, then what they did. */
void et_trace_append_steps(GString *out, const EtPlan *plan, const EtReaction *reaction,
                           int max_lines);
/* `Idle → Run`, `Jump (pop)`, or `Attack (stays)`. */
void et_trace_append_transition(GString *out, const EtPlan *plan, int transition);
/* The states' ids, with commas between. */
void et_trace_append_states(GString *out, const EtPlan *plan, EtInts states);
/* The same for the active leaves. */
char *et_trace_active(const EtSim *sim);
