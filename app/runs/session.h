#pragma once

/* A run that a person steers: a script, and a position in it that can move either way. Step 0 is
 * the start, and step n is just after the nth input. A reaction has parts, each one set of
 * transitions taken together, and the position may rest after any of them.
 *
 * While there is no plan, because the machine has errors, there are no steps; the script and the
 * position wait for the next plan. */

#include "runs/replay.h"

typedef struct EtSession EtSession;

typedef enum {
    ET_STOP_NONE,
    ET_STOP_END, /* there was no input to run */
    ET_STOP_BREAKPOINT,
    ET_STOP_FAILED_EXPECT,
    ET_STOP_FAULT,
} EtStop;

EtSession *et_session_new(void);
void et_session_free(EtSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSession, et_session_free)

/* These two run the inputs again, up to the same position. `plan` may be NULL. */
void et_session_set_plan(EtSession *session, EtPlan *plan);
void et_session_set_seed(EtSession *session, guint32 seed);
/* The position stays, or goes back to just before the first input that differs. */
void et_session_set_script(EtSession *session, const char *script);

EtPlan *et_session_plan(const EtSession *session);
guint32 et_session_seed(const EtSession *session);
const EtSequence *et_session_sequence(const EtSession *session);
/* These two are NULL without a plan. */
const EtReplay *et_session_replay(const EtSession *session);
const EtStep *et_session_now(const EtSession *session);
/* Any step that has been run, without moving. Valid until the next call on the session. */
const EtStep *et_session_peek(EtSession *session, int number);

bool et_session_can_step(const EtSession *session);
/* Finishes this input if it is partly shown, else runs the next. Breakpoints stop it midway. */
EtStop et_session_step(EtSession *session);
/* The same, for one part. */
EtStop et_session_step_into(EtSession *session);
void et_session_back(EtSession *session);
/* Goes as near as the script and any fault allow, past breakpoints. */
void et_session_go_to(EtSession *session, int number);

/* Runs one input now. Unless it is the script's next, it replaces all that follows the position.
 * ET_STOP_END, with a problem, if it is wrong or the machine cannot take any. */
EtStop et_session_send(EtSession *session, const char *text, EtDiagnostics *problems);
/* Whether sending this would take away any of the script. */
bool et_session_would_replace(const EtSession *session, const char *text);
/* Sends a wait. If the last input is a wait that took no transition, it is lengthened instead. */
EtStop et_session_pass_time(EtSession *session, gint64 microseconds);

/* How many parts this step has, and how many of them are shown; 0 if it was run whole. */
int et_session_n_parts(const EtSession *session);
int et_session_part(const EtSession *session);
bool et_session_is_midway(const EtSession *session);
/* What holds at the position, even midway. Lists are of the plan's indices; clear them. */
EtInts et_session_active(const EtSession *session);
EtInts et_session_taken(const EtSession *session);
EtValue et_session_variable(const EtSession *session, int variable);

/* A breakpoint is on a state, for when it is entered or resumed, or on a transition. */
void et_session_toggle_breakpoint(EtSession *session, EtHandle handle);
EtInts et_session_breakpoints(const EtSession *session); /* borrowed */
/* The one that the position rests on, or ET_NONE. */
EtHandle et_session_breakpoint_hit(const EtSession *session);

/* The run up to the position, as et_scenario_record() gives it. */
char *et_session_record(const EtSession *session);

/* What views must redo: all from this byte of the script, and from this step. */
typedef struct {
    int byte, step; /* each G_MAXINT if nothing */
} EtSessionChanges;

/* The changes since the last call. The text given to et_session_set_script() counts as none. */
EtSessionChanges et_session_take_changes(EtSession *session);
