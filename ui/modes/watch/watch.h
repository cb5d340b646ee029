#pragma once

/* The Watch mode of one document: a running program's trace, the instance and step that are shown,
 * and their highlights on the canvas.
 *
 * Signal: "changed". */

#include "canvas/canvas.h"
#include "runs/follower.h"

#define ET_TYPE_WATCH (et_watch_get_type())
G_DECLARE_FINAL_TYPE(EtWatch, et_watch, ET, WATCH, GObject)

EtWatch *et_watch_new(EtEditor *editor, EtCanvas *canvas);

/* NULL stops following. */
void et_watch_follow(EtWatch *self, const char *path);
const char *et_watch_path(EtWatch *self);
/* Only an active watch reads the file and marks the canvas. It catches up when it returns. */
void et_watch_set_active(EtWatch *self, bool active);

/* These are borrowed until "changed", and each may be NULL. */
const EtFollower *et_watch_follower(EtWatch *self);
const EtInstance *et_watch_instance(EtWatch *self);
const EtTraceLine *et_watch_line(EtWatch *self);
/* The states seen so far that the document lacks, or NULL. */
char *et_watch_unknown_states(EtWatch *self);
/* Differs whenever the instances were all replaced. */
int et_watch_run(EtWatch *self);

/* A position among the follower's instances. The choice outlasts a restart of the program. */
void et_watch_choose(EtWatch *self, guint position);
guint et_watch_chosen(EtWatch *self);

int et_watch_step(EtWatch *self);
/* Stays on a step, while more are read. */
void et_watch_go_to(EtWatch *self, int step);
/* While live, it shows the latest step. */
bool et_watch_is_live(EtWatch *self);
void et_watch_set_live(EtWatch *self, bool live);
