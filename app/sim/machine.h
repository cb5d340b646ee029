#pragma once

/* The simulator's insides, shared by the files of this folder that run a machine, and by the
 * prover, which packs and unpacks the flat block. */

#include "sim/sim.h"

#define ET_TIMER_OFF G_MAXINT64

typedef struct {
    int transition;
    int domain;
} EtChosen;

typedef struct {
    int event;
    EtValue values[]; /* one for each of its parameters */
} EtQueued;

/* The start of the flat block. */
typedef struct {
    EtStatus status;
    guint32 random;
    int choice; /* set by choose(), or 0 */
    int unused;
} EtSimHead;

enum {
    ET_MAX_DRAWS = 24
};

/* Takes the place of chance during one input, and notes what was drawn among. */
typedef struct {
    int n;
    int picks[ET_MAX_DRAWS]; /* from 0 */
    int n_candidates[ET_MAX_DRAWS];
    bool overflowed;
} EtDraws;

/* Gives the candidate that this draw is to fall on, from 0. */
int et_draws_take(EtDraws *draws, int n_candidates);

struct EtSim {
    EtPlan *plan;
    EtDraws *draws; /* or NULL */
    /* If it is set, a comparison for which it gives true is drawn, not worked out. */
    bool (*is_open)(const EtSim *sim, const EtNode *comparison);
    gpointer is_open_data;

    /* The flat block, and its parts. */
    EtSimHead *head;
    gsize size;
    EtValue *variables, *conditions;
    gint64 *timers, *clocks, *saved_timers, *saved_clocks;
    int *regions, *saved_regions, *stack_sizes;
    gint64 *time;

    /* These matter only during one input. */
    EtReaction *reaction;
    gint64 dt;
    EtValue *parameters;
    EtChosen *chosen;
    int n_chosen;
    bool *examined; /* by region: whether a leaf has reached the parallel state there */
    GQueue queue;   /* of EtQueued */
    bool took_any;
    EtInts involved; /* the states to name in a fault */
};

void et_sim_record(EtSim *sim, EtEffectKind kind, int index, const EtValue *values, int n_values);

static inline void et_sim_note(EtSim *sim, EtEffectKind kind, int index)
{
    if (sim->reaction)
        et_sim_record(sim, kind, index, NULL, 0);
}

/* Adds to `list`, in document order, the states inside `state` that some settled regions show as
 * active. `regions[0]` is slot `first`. */
void et_regions_list(const EtPlan *plan, const int *regions, int first, int state, EtInts *list);

/* Runs code, which may be NULL, that belongs to a state. */
void et_sim_run(EtSim *sim, const EtNode *code, int state);
void et_sim_set(EtSim *sim, int variable, EtValue value);
void et_sim_raise(EtSim *sim, int event, const EtValue *values, int state);

/* One frame of a stack. Each array starts at the first slot of the stack's span. */
typedef struct {
    int *regions;
    gint64 *timers, *clocks;
} EtStackFrame;

EtStackFrame et_sim_frame(const EtSim *sim, int stack, int frame);

/* Fills `chosen`. */
void et_sim_select(EtSim *sim, int trigger);
/* Takes the transitions that a trigger selects. False if there are none. */
bool et_sim_step(EtSim *sim, int trigger);
void et_sim_take_default(EtSim *sim, int index);
void et_sim_force(EtSim *sim, int state);
