/* Turns the steps of a search into a script that replays them exactly. */

#include "proof/search.h"

#include "runs/sendable.h"

#include <string.h>

enum {
    MOST_SEEDS = 1 << 20
};

typedef struct {
    const EtSpace *space;
    EtSim *sim, *trial;
    EtReaction *wanted, *got;
    EtStep step;
} Replay;

static void run(const Replay *replay, EtSim *sim, EtReaction *reaction)
{
    EtInput input = et_step_input(replay->space, replay->step);
    if (replay->step.move == ET_MOVE_START)
        et_sim_start(sim, reaction);
    else
        et_sim_apply(sim, &input, reaction);
}

/* Takes the step on a copy of the machine. */
static void rehearse(Replay *replay, guint32 seed, EtReaction *reaction)
{
    memcpy(replay->trial->head, replay->sim->head, replay->sim->size);
    et_sim_seed(replay->trial, seed);
    run(replay, replay->trial, reaction);
}

/* Leaves what the step does in `wanted`. */
static EtDraws force_draws(Replay *replay)
{
    EtDraws draws = {0};
    replay->trial->draws = &draws;
    for (int fall = 0; fall <= replay->step.fall; fall++) {
        et_draws_advance(&draws);
        rehearse(replay, 0, replay->wanted);
    }
    replay->trial->draws = NULL;
    return draws;
}

/* The simulator's `choice` settles the first draw, so the seed need only suit the others. */
static bool find_seed(Replay *replay, guint32 *seed)
{
    const GArray *wanted = replay->wanted->effects;
    const GArray *got = replay->got->effects;
    for (*seed = 0; *seed < MOST_SEEDS; ++*seed) {
        rehearse(replay, *seed, replay->got);
        if (got->len == wanted->len &&
            memcmp(got->data, wanted->data, sizeof(EtEffect) * got->len) == 0) {
            et_sim_seed(replay->sim, *seed);
            return true;
        }
    }
    return false;
}

static char *event_input(const EtPlan *plan, const EtInput *input)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (input->index == plan->other_event) {
        g_string_assign(text, "other");
        for (int number = 2; et_plan_find_event(plan, text->str) != plan->other_event; number++)
            g_string_printf(text, "other%d", number);
        return g_strdup(text->str);
    }
    EtSpan span = plan->events[input->index].parameters;
    for (int i = span.first; i < span.end; i++)
        et_append_value(g_string_append(text, i > span.first ? ", " : ""),
                        plan->parameters[i].record->type, input->arguments[i - span.first]);
    return et_sendable_event_input(plan, input->index, text->str);
}

static void append_input(GString *out, const EtQuantities *all, const EtInput *input)
{
    if (input->kind == ET_INPUT_EVENT) {
        g_autofree char *event = event_input(all->plan, input);
        g_string_append(out, event);
    } else if (input->kind == ET_INPUT_WAIT || input->kind == ET_INPUT_FRAME) {
        et_append_time_input(out, input);
    } else {
        const EtQuantity *kin =
            input->kind == ET_INPUT_SET_VARIABLE ? all->variables : all->conditions;
        g_string_append_printf(out, "%s=", kin[input->index].name);
        et_append_value(out, kin[input->index].type, input->value);
    }
    g_string_append_c(out, '\n');
}

static bool steer(Replay *replay, GString *out, guint32 *start_seed)
{
    EtDraws draws = force_draws(replay);
    if (replay->step.move == ET_MOVE_START)
        return find_seed(replay, start_seed);
    guint32 seed = 0;
    replay->sim->head->choice = draws.picks[0] + 1;
    if (draws.n > 1 && !find_seed(replay, &seed))
        return false;
    if (draws.n > 1)
        g_string_append_printf(out, "seed(%u)\n", seed);
    g_string_append_printf(out, "choose(%d)\n", draws.picks[0] + 1);
    return true;
}

static bool joins_next(const GArray *way, guint position)
{
    const EtStep *step = &g_array_index(way, EtStep, position);
    return position + 1 < way->len && step->move == ET_MOVE_WAIT && step->fall < 0 &&
           step[1].move < 0;
}

char *et_search_script(EtSearch *search, guint32 situation, const EtStep *last, guint32 *seed)
{
    const EtSpace *space = search->space;
    g_autoptr(GArray) way =
        g_array_append_vals(et_search_way(search, situation), last, last != NULL);
    g_autoptr(EtSim) sim = et_sim_new(space->plan);
    g_autoptr(EtSim) trial = et_sim_new(space->plan);
    g_autoptr(EtReaction) wanted = et_reaction_new();
    g_autoptr(EtReaction) got = et_reaction_new();
    g_autoptr(GString) out = g_string_new(NULL);
    Replay replay = {space, sim, trial, wanted, got};
    *seed = 0;
    for (guint i = 0; i < way->len; i++) {
        gint64 waited = 0;
        for (; joins_next(way, i); i++)
            waited += g_array_index(way, EtStep, i).duration;
        replay.step = g_array_index(way, EtStep, i);
        replay.step.duration += waited;
        if (replay.step.fall >= 0 && !steer(&replay, out, seed))
            return NULL;
        EtInput input = et_step_input(space, replay.step);
        if (replay.step.move != ET_MOVE_START)
            append_input(out, &space->all, &input);
        run(&replay, sim, NULL);
    }
    return g_string_free(g_steal_pointer(&out), FALSE);
}
