#pragma once

/* Gives any step of a run, from a bounded number of checkpoints. Step 0 is the start. */

#include "runs/sequence.h"
#include "sim/sim.h"

/* One input, and what it did. All zero is none. */
typedef struct {
    int number;
    const EtInput *input; /* NULL for the start */
    EtSim *before, *sim;
    EtReaction *reaction;
} EtStep;

void et_step_clear(EtStep *step);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtStep, et_step_clear)

typedef struct EtReplay EtReplay;

enum {
    ET_MAX_CHECKPOINTS = 256
};

EtReplay *et_replay_new(EtPlan *plan, guint32 seed);
void et_replay_free(EtReplay *replay);

/* Makes `step` that step of the sequence, or the earlier one at which the machine has a fault. It
 * goes on from what `step` holds if that is quicker. */
void et_replay_seek(EtReplay *replay, const EtSequence *sequence, EtStep *step, int number);
/* Call it when the inputs after the first `keep` have changed, and clear any later EtStep. */
void et_replay_forget(EtReplay *replay, int keep);
int et_replay_n_checkpoints(const EtReplay *replay);

/* The steps that have been run, as the rows of a log. Frames and waits that follow one another and
 * take no transition share a row. */
int et_replay_n_rows(const EtReplay *replay);
void et_replay_row(const EtReplay *replay, int row, int *first, int *last);
int et_replay_row_of(const EtReplay *replay, int number);
