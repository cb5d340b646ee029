#include "runs/replay.h"

enum {
    FIRST_INTERVAL = 8
};

struct EtReplay {
    EtPlan *plan;
    guint32 seed;
    GPtrArray *checkpoints; /* the nth is the machine after step n * interval */
    int interval;
    int reached; /* the furthest step run, or -1 */
    bool ends_on_fault;
    EtInts rows;       /* the first step of each */
    EtInts quiet_rows; /* those of them that only let time pass */
};

void et_step_clear(EtStep *step)
{
    g_clear_pointer(&step->before, et_sim_free);
    g_clear_pointer(&step->sim, et_sim_free);
    g_clear_pointer(&step->reaction, et_reaction_free);
    *step = (EtStep){0};
}

EtReplay *et_replay_new(EtPlan *plan, guint32 seed)
{
    EtReplay *replay = g_new0(EtReplay, 1);
    replay->plan = et_plan_ref(plan);
    replay->seed = seed;
    replay->checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)et_sim_free);
    replay->interval = FIRST_INTERVAL;
    replay->reached = -1;
    return replay;
}

void et_replay_free(EtReplay *replay)
{
    g_ptr_array_unref(replay->checkpoints);
    et_ints_clear(&replay->rows);
    et_ints_clear(&replay->quiet_rows);
    et_plan_unref(replay->plan);
    g_free(replay);
}

static void keep_checkpoint(EtReplay *replay, const EtSim *sim)
{
    if (replay->checkpoints->len == ET_MAX_CHECKPOINTS) {
        for (guint i = 1; i <= ET_MAX_CHECKPOINTS / 2; i++)
            g_ptr_array_remove_index(replay->checkpoints, i);
        replay->interval *= 2;
    }
    g_ptr_array_add(replay->checkpoints, et_sim_copy(sim));
}

static void note_step(EtReplay *replay, const EtStep *step, bool took)
{
    if (step->number <= replay->reached)
        return;
    replay->reached = step->number;
    replay->ends_on_fault = et_sim_has_fault(step->sim);
    if (step->number % replay->interval == 0)
        keep_checkpoint(replay, step->sim);

    bool quiet = step->input && !took && !replay->ends_on_fault &&
                 (step->input->kind == ET_INPUT_WAIT || step->input->kind == ET_INPUT_FRAME);
    EtInts *rows = &replay->rows, *quiet_rows = &replay->quiet_rows;
    if (quiet && quiet_rows->n > 0 && quiet_rows->at[quiet_rows->n - 1] == rows->at[rows->n - 1])
        return;
    et_ints_add(rows, step->number);
    if (quiet)
        et_ints_add(quiet_rows, step->number);
}

static void start(EtReplay *replay, EtStep *step)
{
    g_clear_pointer(&step->before, et_sim_free);
    g_clear_pointer(&step->sim, et_sim_free);
    step->number = 0;
    step->input = NULL;
    step->before = et_sim_new(replay->plan);
    et_sim_seed(step->before, replay->seed);
    step->sim = et_sim_copy(step->before);
    et_sim_start(step->sim, step->reaction);
    note_step(replay, step, true);
}

static void advance(EtReplay *replay, const EtSequence *sequence, EtStep *step, bool in_detail)
{
    step->input = et_sequence_input(sequence, ++step->number);
    if (in_detail) {
        g_clear_pointer(&step->before, et_sim_free);
        step->before = et_sim_copy(step->sim);
    }
    bool took = et_sim_apply(step->sim, step->input, in_detail ? step->reaction : NULL);
    note_step(replay, step, took);
}

/* Puts `step` at or before this one, as near as can be had without running anything. */
static void approach(EtReplay *replay, EtStep *step, int number)
{
    int nearest = MIN(number / replay->interval, (int)replay->checkpoints->len - 1);
    if (step->sim && step->number <= number && step->number >= nearest * replay->interval)
        return;
    g_clear_pointer(&step->sim, et_sim_free);
    step->sim = et_sim_copy(replay->checkpoints->pdata[nearest]);
    step->number = nearest * replay->interval;
}

void et_replay_seek(EtReplay *replay, const EtSequence *sequence, EtStep *step, int number)
{
    if (!step->reaction) {
        step->reaction = et_reaction_new();
        step->reaction->explain = true;
    }
    if (replay->reached < 0)
        start(replay, step);
    if (replay->ends_on_fault)
        number = MIN(number, replay->reached);
    if (step->sim && step->number == number)
        return;
    if (number == 0) {
        start(replay, step);
        return;
    }
    approach(replay, step, number - 1);
    while (step->number < number - 1) {
        advance(replay, sequence, step, false);
        if (et_sim_has_fault(step->sim)) {
            /* Run it again, to see what led to the fault. */
            number = step->number;
            approach(replay, step, number - 1);
        }
    }
    advance(replay, sequence, step, true);
}

void et_replay_forget(EtReplay *replay, int keep)
{
    if (keep >= replay->reached)
        return;
    replay->rows.n = et_ints_floor(replay->rows, keep) + 1;
    replay->quiet_rows.n = et_ints_floor(replay->quiet_rows, keep) + 1;
    g_ptr_array_set_size(replay->checkpoints, keep / replay->interval + 1);
    replay->reached = keep;
    replay->ends_on_fault = false;
}

int et_replay_n_checkpoints(const EtReplay *replay)
{
    return (int)replay->checkpoints->len;
}

int et_replay_n_rows(const EtReplay *replay)
{
    return replay->rows.n;
}

void et_replay_row(const EtReplay *replay, int row, int *first, int *last)
{
    *first = replay->rows.at[row];
    *last = row + 1 < replay->rows.n ? replay->rows.at[row + 1] - 1 : replay->reached;
}

int et_replay_row_of(const EtReplay *replay, int number)
{
    return MAX(et_ints_floor(replay->rows, number), 0);
}
