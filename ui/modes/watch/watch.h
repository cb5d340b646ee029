#pragma once

/* The Watch mode of one document: a running program's trace, the instance and step that are shown,
 * and their highlights on the canvas.
 *
 * Signal: "changed". */

#include "modes/mode.h"
#include "runs/follower.h"

#define ET_TYPE_WATCH (et_watch_get_type())
G_DECLARE_FINAL_TYPE(EtWatch, et_watch, ET, WATCH, GObject)

/* Views read it, and change it through the functions below. */
struct _EtWatch {
    GObject parent_instance;
    EtModeHost host; /* whose canvas is only touched while active */
    char *path;      /* this and the next two may be NULL */
    EtFollower *follower;
    EtTraceLine *line;
    int run;      /* differs whenever the instances were all replaced */
    guint chosen; /* a position among the follower's instances */
    int step;
    bool live; /* shows the latest step */

    /* Private */
    gint64 shown_at;
    bool active, stale;
    char *awaited;  /* the chosen instance's name, until it is seen again after a restart */
    guint searched; /* instances that are not it */
    char *chosen_name;
    GHashTable *unknown;
};

EtWatch *et_watch_new(const EtModeHost *host);

/* NULL stops following. */
void et_watch_follow(EtWatch *self, const char *path);
/* Only an active watch reads the file and marks the canvas. It catches up when it returns. */
void et_watch_set_active(EtWatch *self, bool active);

/* The chosen one, borrowed until "changed", or NULL. */
const EtInstance *et_watch_instance(EtWatch *self);
/* The states seen so far that the document lacks, or NULL. */
char *et_watch_unknown_states(EtWatch *self);

/* The choice outlasts a restart of the program. */
void et_watch_choose(EtWatch *self, guint position);
/* Stays on a step, while more are read. */
void et_watch_go_to(EtWatch *self, int step);
void et_watch_set_live(EtWatch *self, bool live);
