#pragma once

/* The run that all of the simulator's views show: a session that follows the editor's plan, and the
 * clock that plays it.
 *
 * Signals:
 *   "changed"                                   anything about it differs
 *   "message" (const char *text, bool restore)  for a toast, which may offer et_run_restore() */

#include "editing/editor.h"
#include "runs/real-time.h"
#include "widgets/controls.h"

typedef enum {
    ET_RUN_PAUSED,
    ET_RUN_PLAYING, /* the input sequence, a step at a time */
    ET_RUN_REAL_TIME,
} EtRunMode;

#define ET_TYPE_RUN (et_run_get_type())
G_DECLARE_FINAL_TYPE(EtRun, et_run, ET, RUN, GObject)

/* Views may set the speed and the pace. They change the rest through the functions below. */
struct _EtRun {
    GObject parent;
    EtEditor *editor;
    EtSession *session;
    EtSessionChanges changes; /* what differs, while "changed" is being emitted */
    bool active;
    EtRunMode mode;
    double speed;
    EtRealTime pace;

    /* Private */
    EtPlan *last_plan;  /* whose names the script uses */
    bool script_loaded; /* since the last "changed" */
    gint64 last_tick;
    char *replaced_script;
    int replaced_position;
    GHashTable *arguments; /* an event's name to the text of its arguments */
};

EtRun *et_run_new(EtEditor *editor);

/* Calls `refresh(view, self)` on "changed". The view holds the run, which is returned. */
EtRun *et_run_add_view(EtRun *self, gpointer view, GCallback refresh);

/* The machine, if it can take an input; else NULL. */
const EtSim *et_run_ready_sim(EtRun *self);

/* Only an active run follows edits. */
void et_run_set_active(EtRun *self, bool active);
void et_run_set_mode(EtRun *self, EtRunMode mode);

/* Each of these pauses first. */
void et_run_step(EtRun *self);
void et_run_step_into(EtRun *self);
void et_run_back(EtRun *self);
void et_run_finish(EtRun *self);
void et_run_go_to(EtRun *self, int step);
/* The user typed in the sequence. */
void et_run_edit_script(EtRun *self, const char *script);
/* Another sequence takes its place, and is run up to `step`. */
void et_run_load_script(EtRun *self, const char *script, int step);
/* Brings back the sequence that was last replaced. */
void et_run_restore(EtRun *self);

/* False, after a message, if the input is wrong. */
bool et_run_send(EtRun *self, const char *input);
void et_run_set_seed(EtRun *self, guint32 seed);
void et_run_toggle_breakpoint(EtRun *self, EtHandle handle);
void et_run_say(EtRun *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An event as an input, with the values last chosen for its parameters. */
char *et_run_event_input(EtRun *self, int event);
/* NULL gives zeros again. */
void et_run_set_arguments(EtRun *self, const char *event, const char *arguments);
