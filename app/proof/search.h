#pragma once

/* The breadth-first search. A situation keeps only its key and the one that it was found from: the
 * inputs between them are worked out again when a script is wanted. */

#include "proof/packing.h"
#include "proof/prove.h"
#include "proof/seen.h"
#include "sim/machine.h"

#define ET_NO_SITUATION G_MAXUINT32

enum {
    ET_MOVE_WAIT = -1,
    ET_MOVE_FREE_FRAME = -2,
    ET_MOVE_START = -3,
};

/* One input, and one way for chance to fall in it. */
typedef struct {
    int move;        /* among the space's, or one of the three above */
    int fall;        /* counts the ways in the order of et_draws_advance(); -1 if none is forced */
    gint64 duration; /* of a wait or a free frame */
} EtStep;

/* A step from a situation, or the start. */
typedef struct {
    bool known;
    guint32 from;
    EtStep step;
} EtWitness;

typedef enum {
    ET_STOP_NONE,
    ET_STOP_ANSWERED,
    ET_STOP_CHANCE, /* too many ways for it to fall in one input */
    ET_STOP_SITUATIONS,
    ET_STOP_MEMORY,
    ET_STOP_SECONDS,
    ET_STOP_CANCELLED,
} EtStop;

typedef struct {
    const EtSpace *space;
    const EtQuestion *question; /* with all its limits filled in */
    const EtNode *goal;
    bool from_trap;
    EtPacking *packing;
    EtSeen seen;
    GArray *parents;    /* of guint32, by situation */
    GByteArray *flags;  /* by situation */
    GArray *quiet_ways; /* steps that leave the states as they are, when looking for traps */
    GArray *last_ways;  /* of guint32, by situation: 1 + the last of those that leads to it, or 0 */
    EtSim *origin, *sim, *before, *probe;
    EtReaction *reaction; /* only when covering */
    bool *is_plain;       /* by transition: whether it does nothing but swap one leaf for another */
    EtDraws draws;
    bool met_unknown; /* in this step, which therefore may not be a real one */
    GArray *steps;    /* what one situation leads to */
    guint n_steps;
    guint64 *keys; /* one for each of those, and a spare */
    gint64 deadline;
    guint work;

    EtStop stop;
    guint32 found;  /* or ET_NO_SITUATION */
    EtInts wrapped; /* the counts that were seen to pass their caps */
    EtWitness runaway;
    EtWitness *takers; /* by transition, when covering */
    int n_untaken;
} EtSearch;

/* Runs to its end. Given a `trap`, it starts there, and stops at any change of states. */
EtSearch *et_search_run(const EtSpace *space, const EtQuestion *question, const EtNode *goal,
                        const EtSim *trap);
void et_search_free(EtSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSearch, et_search_free)

/* Goes on to start with every other choice of the host's values, which a script cannot do. A sample
 * stops at the first that leads to anything new, and gives it as `ready=true`. Else NULL.
 * No way can be asked for after this. */
char *et_search_other_starts(EtSearch *search);

/* The steps, from the start itself, that first led to a situation: an array of EtStep. */
GArray *et_search_way(EtSearch *search, guint32 situation);

EtInput et_step_input(const EtSpace *space, EtStep step);
/* After a run with these draws, sets the next way for them to fall. False after the last. */
bool et_draws_advance(EtDraws *draws);

/* The script for that way, then for `last` unless it is NULL, and the seed that it starts from.
 * NULL if no seed could be found that makes chance fall so. */
char *et_search_script(EtSearch *search, guint32 situation, const EtStep *last, guint32 *seed);
