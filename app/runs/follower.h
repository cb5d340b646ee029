#pragma once

/* Follows a JSON trace that another program is writing. It keeps only where each line starts, and
 * reads a line again when it is wanted. */

#include "runs/trace-line.h"

typedef struct {
    char *name;
    int first, last; /* the steps that can be read, counted from 0 */
    EtInts notable;  /* those among them that are more than time passing, rising */
    GArray *offsets; /* private */
} EtInstance;

typedef struct {
    int run;              /* rises when the file starts afresh, which frees all the instances */
    GPtrArray *instances; /* of EtInstance, in order of appearance */
    gint64 n_lines;
    gint64 n_skipped;     /* lines that are not steps of a trace */
    gint64 first_skipped; /* from 1 */
    bool behind;          /* the last poll left some of the file unread */
    bool absent;          /* there is no such file just now */
    const char *failure;  /* why else it cannot be read, or NULL */
} EtFollowed;

typedef struct EtFollower EtFollower;

/* The file need not exist yet. Past `max_steps`, each instance forgets its older half. */
EtFollower *et_follower_new(const char *path, int max_steps);
void et_follower_free(EtFollower *follower);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtFollower, et_follower_free)

/* Reads at most `max_bytes` of what is new. True if the result differs. */
bool et_follower_poll(EtFollower *follower, gsize max_bytes);
const EtFollowed *et_follower_result(const EtFollower *follower);

/* NULL if the step is forgotten, or the file no longer holds it. */
EtTraceLine *et_follower_read(const EtFollower *follower, const EtInstance *instance, int step);
