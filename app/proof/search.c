#include "proof/search.h"

#include "base/arrays.h"

#include <string.h>

enum {
    MOST_FALLS = 1 << 16,
    LONGEST_WAIT = 4096, /* in ticks and firings, so that an endless one cannot starve the rest */
    WORK_PER_CHECK = 1 << 14,
};

enum {
    EXPANDED = 1,
    WAITED = 2,    /* time has been let pass from it */
    CAN_LEAVE = 4, /* or is the machine's end */
};

typedef struct {
    guint32 from, earlier; /* the way to the same situation before this one, as in last_ways */
} Way;

typedef struct {
    EtStep step;
    guint32 hash, situation;
    bool is_sure, changes; /* it is real; it changes the states, if that is asked */
} Successor;

EtInput et_step_input(const EtSpace *space, EtStep step)
{
    if (step.move >= 0)
        return g_array_index(space->moves, EtInput, step.move);
    return (EtInput){step.move == ET_MOVE_WAIT ? ET_INPUT_WAIT : ET_INPUT_FRAME,
                     (int)space->plan->clock,
                     {step.duration}};
}

bool et_draws_advance(EtDraws *draws)
{
    int n = draws->n;
    draws->n = 0;
    for (int i = n - 1; i >= 0; i--) {
        if (++draws->picks[i] < draws->n_candidates[i])
            return true;
        draws->picks[i] = 0;
    }
    return false;
}

/* What one situation leads to */

static Successor *successor(const EtSearch *search, guint position)
{
    return &g_array_index(search->steps, Successor, position);
}

static guint64 *successor_key(const EtSearch *search, guint position)
{
    return search->keys + position * search->seen.words;
}

static void load(EtSearch *search, guint32 situation)
{
    et_unpack(search->packing, et_seen_key(&search->seen, situation), search->before);
    memcpy(search->sim->head, search->before->head, search->sim->size);
    search->n_steps = 0;
}

static void note_taken(EtSearch *search, EtWitness witness)
{
    ET_EACH_IN (EtEffect, effect, search->reaction->effects) {
        if (effect->kind == ET_EFFECT_TRANSITION && !search->takers[effect->index].known) {
            search->takers[effect->index] = witness;
            if (--search->n_untaken == 0)
                search->stop = ET_STOP_ANSWERED;
        }
    }
}

/* Lists the situation that the simulator has come to, and puts the simulator back. */
static inline void arrive(EtSearch *search, guint32 from, const guint64 *from_key, EtStep step)
{
    bool ran_away = search->sim->head->status >= ET_STATUS_TOO_MANY_STEPS;
    if (search->n_steps == search->steps->len) {
        g_array_set_size(search->steps, 2 * search->n_steps + 16);
        search->keys = g_renew(guint64, search->keys, search->steps->len * search->seen.words + 1);
    }
    guint64 *key = successor_key(search, search->n_steps);
    key[0] = from_key[0];
    for (gsize i = 1; i < search->seen.words; i++)
        key[i] = from_key[i];
    bool changes = (search->from_trap || search->question->ask == ET_ASK_STUCK) &&
                   memcmp(search->sim->regions, search->before->regions,
                          sizeof(int) * (gsize)search->space->plan->n_regions) != 0;
    et_repack(search->packing, search->sim, search->before, key);
    if (ran_away) {
        search->work += ET_MAX_STEPS;
        if (!search->runaway.known)
            search->runaway = (EtWitness){true, from, step};
        return;
    }
    if (changes && search->from_trap && from != ET_NO_SITUATION)
        search->stop = ET_STOP_ANSWERED;
    if (search->reaction)
        note_taken(search, (EtWitness){true, from, step});
    guint32 hash = et_seen_hash(&search->seen, key);
    __builtin_prefetch(&search->seen.slots[hash & search->seen.slot_mask]);
    *successor(search, search->n_steps++) =
        (Successor){step, hash, 0, !search->met_unknown, changes};
}

static inline bool has_another_fall(EtSearch *search, int fall)
{
    if (search->draws.n == 0)
        return false;
    search->work++;
    bool more = et_draws_advance(&search->draws);
    if (!search->draws.overflowed && fall < MOST_FALLS)
        return more;
    search->draws = (EtDraws){0};
    search->stop = ET_STOP_CHANCE;
    return false;
}

static inline void try_fall(EtSearch *search, guint32 from, const EtInput *input, EtStep step)
{
    search->met_unknown = false;
    if (input->kind == ET_INPUT_WAIT && search->space->breadth == ET_WHOLE_UNTIMED)
        search->sim->timers[input->index] = 0;
    bool took = et_sim_apply(search->sim, input, search->reaction);
    step.fall = search->draws.n > 0 ? step.fall : -1;
    if (took || input->kind != ET_INPUT_EVENT)
        arrive(search, from, et_seen_key(&search->seen, from), step);
}

static inline void try_input(EtSearch *search, guint32 from, const EtInput *input, EtStep step)
{
    guint first = search->n_steps;
    do
        try_fall(search, from, input, step);
    while (has_another_fall(search, step.fall++));
    /* An input that changes the states however it falls surely does so, whatever was unknown. */
    bool changes = search->n_steps == first + (guint)step.fall;
    for (guint i = first; i < search->n_steps; i++)
        changes &= successor(search, i)->changes;
    for (guint i = first; changes && i < search->n_steps; i++)
        successor(search, i)->is_sure = true;
}

static bool is_idle(const EtSim *sim, const EtInput *move)
{
    if (move->kind == ET_INPUT_SET_VARIABLE)
        return sim->variables[move->index].i == move->value.i;
    if (move->kind == ET_INPUT_SET_CONDITION)
        return sim->conditions[move->index].i == move->value.i;
    return move->kind == ET_INPUT_WAIT && move->value.i == 0 &&
           sim->timers[move->index] == ET_TIMER_OFF;
}

static bool is_open(const EtSim *sim, const EtNode *comparison)
{
    EtSearch *search = sim->is_open_data;
    const EtSpace *space = search->space;
    bool open = false;
    for (int i = 0; i < 2; i++) {
        const EtNode *side = et_unwidened(comparison->kids[i]);
        open |=
            et_is_unknown(&space->all, side) ||
            (side->kind == ET_NODE_VARIABLE && et_space_may_have_wrapped(space, sim, side->index));
    }
    search->met_unknown |= open;
    return open;
}

static bool is_bare(const EtPlanState *state, int parent)
{
    return state->parent == parent && state->shape == ET_SHAPE_LEAF &&
           state->record->type == ET_STATE_NORMAL && !state->code[ET_ON_ENTRY] &&
           !state->code[ET_ON_EXIT] && !state->has_clock &&
           state->timers.n + state->variables.n == 0;
}

static bool is_plain(const EtPlan *plan, const EtPlanTransition *transition)
{
    return !plan->has_immediate && !transition->guard && !transition->code &&
           transition->weight == 0 && transition->stack < 0 && transition->targets.n == 1 &&
           is_bare(&plan->states[transition->source], transition->domain) &&
           is_bare(&plan->states[transition->targets.at[0]], transition->domain);
}

/* Spares the simulator an event that only one leaf hears, and takes with a plain transition. */
static bool takes_plainly(EtSearch *search, int event)
{
    const EtPlan *plan = search->space->plan;
    int *leaf = &search->sim->regions[plan->listeners[event].first];
    ET_EACH (t, plan->states[*leaf].transitions) {
        if (!et_ints_has(plan->transitions[t].triggers, event))
            continue;
        if (!search->is_plain[t] || et_span_size(plan->listeners[event]) != 1)
            break;
        *leaf = plan->transitions[t].targets.at[0];
        search->met_unknown = false;
        return true;
    }
    return false;
}

static void list_moves(EtSearch *search, guint32 from)
{
    const GArray *moves = search->space->moves;
    load(search, from);
    search->work += moves->len + 1;
    for (guint i = 0; i < moves->len; i++) {
        const EtInput *move = &g_array_index(moves, EtInput, i);
        if (move->kind == ET_INPUT_EVENT && takes_plainly(search, move->index))
            arrive(search, from, et_seen_key(&search->seen, from), (EtStep){(int)i, -1});
        else if (!is_idle(search->sim, move))
            try_input(search, from, move, (EtStep){(int)i});
    }
}

/* A frame at this instant, then a wait until the next. True if that wait, the last in the list,
 * leaves nothing to chance, and so may go on as part of the same input. */
static bool list_time(EtSearch *search, guint32 from)
{
    const EtSpace *space = search->space;
    load(search, from);
    search->work += 2;
    EtStep step = {ET_MOVE_FREE_FRAME};
    EtInput input = et_step_input(space, step);
    if (space->free_frame)
        try_input(search, from, &input, step);
    gint64 deadline = et_sim_next_deadline(search->sim);
    step = (EtStep){ET_MOVE_WAIT, 0,
                    deadline < 0 || (space->tick > 0 && space->tick < deadline) ? space->tick
                                                                                : deadline};
    guint before = search->n_steps;
    input = et_step_input(space, step);
    /* A pop can bring back a timer that is due at once. */
    if (step.duration > 0 || deadline == 0)
        try_input(search, from, &input, step);
    return search->n_steps > before && successor(search, before)->step.fall < 0;
}

/* The search */

static gsize memory_used(const EtSearch *search)
{
    return et_seen_size(&search->seen) + search->seen.n * (sizeof(guint32) + 1) +
           search->quiet_ways->len * sizeof(Way) + search->last_ways->len * sizeof(guint32);
}

static void check_limits(EtSearch *search)
{
    const EtQuestion *question = search->question;
    if (search->stop || search->work < WORK_PER_CHECK)
        return;
    search->work = 0;
    if (g_get_monotonic_time() > search->deadline)
        search->stop = ET_STOP_SECONDS;
    else if (question->progress && !question->progress(search->seen.n, question->data))
        search->stop = ET_STOP_CANCELLED;
}

static void welcome(EtSearch *search, guint32 situation, guint32 parent)
{
    et_unpack(search->packing, et_seen_key(&search->seen, situation), search->probe);
    guint8 flags = search->probe->head->status == ET_STATUS_DONE ? CAN_LEAVE : 0;
    g_array_append_val(search->parents, parent);
    g_byte_array_append(search->flags, &flags, 1);
    ET_EACH (count, search->space->capped)
        if (et_space_may_have_wrapped(search->space, search->probe, count))
            et_ints_add_once(&search->wrapped, count);
    bool meets_goal = false;
    for (int fall = 0; search->goal && (fall == 0 || has_another_fall(search, fall)); fall++)
        meets_goal |= et_sim_evaluate(search->probe, search->goal).i != 0;
    if (meets_goal) {
        search->found = situation;
        search->stop = ET_STOP_ANSWERED;
    } else if (search->seen.n > search->question->max_situations) {
        search->stop = ET_STOP_SITUATIONS;
    } else if (memory_used(search) >> 20 >= search->question->max_mebibytes) {
        search->stop = ET_STOP_MEMORY;
    }
}

static void note_ways(EtSearch *search, guint32 from)
{
    g_array_set_size(search->last_ways, search->seen.n);
    for (guint i = 0; i < search->n_steps; i++)
        if (successor(search, i)->is_sure && successor(search, i)->changes)
            search->flags->data[from] |= CAN_LEAVE;
    for (guint i = 0; i < search->n_steps && !(search->flags->data[from] & CAN_LEAVE); i++) {
        guint32 *last = &g_array_index(search->last_ways, guint32, successor(search, i)->situation);
        if (successor(search, i)->is_sure && successor(search, i)->situation != from)
            *last = g_array_append_val(search->quiet_ways, ((Way){from, *last}))->len;
    }
}

static void add_listed(EtSearch *search, guint32 from, guint32 parent)
{
    EtSeen *seen = &search->seen;
    for (guint i = 0; i < search->n_steps; i++) {
        guint32 held = seen->slots[successor(search, i)->hash & seen->slot_mask];
        if (held)
            __builtin_prefetch(et_seen_key(seen, held - 1));
    }
    for (guint i = 0; i < search->n_steps && !search->stop; i++) {
        Successor *next = successor(search, i);
        guint32 count = seen->n;
        next->situation = et_seen_add(seen, successor_key(search, i), next->hash);
        if (next->situation == count)
            welcome(search, count, parent);
    }
    if (search->question->ask == ET_ASK_STUCK && from != ET_NO_SITUATION && !search->stop)
        note_ways(search, from);
    check_limits(search);
}

/* A wait of any length is one input, so all that it passes through has the same parent. Whoever
 * first waits from a situation is the nearest to the start, so nobody need do it again. */
static void expand(EtSearch *search, guint32 situation)
{
    list_moves(search, situation);
    add_listed(search, situation, situation);
    guint32 at = situation;
    for (int i = 0; search->space->has_time && i < LONGEST_WAIT; i++) {
        if (search->stop || search->flags->data[at] & WAITED)
            break;
        search->flags->data[at] |= WAITED;
        bool goes_on = list_time(search, at);
        add_listed(search, at, situation);
        if (goes_on && !search->stop)
            at = successor(search, search->n_steps - 1)->situation;
    }
    if (!search->stop)
        search->flags->data[situation] |= EXPANDED;
}

static void list_starts(EtSearch *search, bool every_fall)
{
    search->work++;
    /* A block of zeros has a key of zeros. */
    g_autofree guint64 *key = g_new0(guint64, search->seen.words + 1);
    memset(search->before->head, 0, search->sim->size);
    search->sim->draws = every_fall ? &search->draws : NULL;
    search->n_steps = 0;
    int fall = 0;
    do {
        memcpy(search->sim->head, search->origin->head, search->sim->size);
        et_sim_start(search->sim, search->reaction);
        arrive(search, ET_NO_SITUATION, key, (EtStep){ET_MOVE_START, every_fall ? fall : -1});
    } while (has_another_fall(search, fall++));
    search->sim->draws = &search->draws;
}

/* Counts through the host's values as an odometer does, each from its initial one. */
static bool next_values(const EtQuantities *all, EtValue *values, guint *picks)
{
    for (int i = 0; all->variables + i < all->parameters; i++) {
        const EtQuantity *quantity = &all->variables[i];
        while (quantity->range && picks[i] < quantity->range->len) {
            values[i] = g_array_index(quantity->range, EtValue, picks[i]++);
            if (values[i].i != quantity->initial.i)
                return true;
        }
        values[i] = quantity->initial;
        picks[i] = 0;
    }
    return false;
}

static char *describe_values(const EtQuantities *all, const EtValue *value)
{
    GString *out = g_string_new(NULL);
    for (EtQuantity *quantity = all->variables; quantity < all->parameters; quantity++, value++) {
        if (value->i != quantity->initial.i) {
            g_string_append_printf(out, "%s%s=", out->len ? " " : "", quantity->name);
            et_append_value(out, quantity->type, *value);
        }
    }
    return g_string_free(out, FALSE);
}

char *et_search_other_starts(EtSearch *search)
{
    const EtQuantities *all = &search->space->all;
    g_autofree guint *picks = g_new0(guint, (gsize)(all->end - all->variables));
    guint32 n_seen = search->seen.n;
    int n_untaken = search->n_untaken;
    while (!search->stop && next_values(all, search->origin->variables, picks)) {
        list_starts(search, true);
        add_listed(search, ET_NO_SITUATION, ET_NO_SITUATION);
        if (!search->space->is_whole &&
            (search->stop || search->seen.n > n_seen || search->n_untaken < n_untaken))
            return describe_values(all, search->origin->variables);
    }
    return NULL;
}

/* What has not been looked into may well have a way out. */
static guint32 find_stuck(EtSearch *search)
{
    guint8 *flags = search->flags->data;
    g_auto(EtInts) free_ones = {0};
    g_array_set_size(search->last_ways, search->seen.n);
    for (guint32 situation = 0; situation < search->seen.n; situation++) {
        if (!(flags[situation] & EXPANDED))
            flags[situation] |= CAN_LEAVE;
        if (flags[situation] & CAN_LEAVE)
            et_ints_add(&free_ones, (int)situation);
    }
    ET_EACH (situation, free_ones) {
        for (guint32 at = g_array_index(search->last_ways, guint32, situation); at > 0;) {
            Way way = g_array_index(search->quiet_ways, Way, at - 1);
            if (!(flags[way.from] & CAN_LEAVE))
                et_ints_add(&free_ones, (int)way.from);
            flags[way.from] |= CAN_LEAVE;
            at = way.earlier;
        }
    }
    for (guint32 situation = 0; situation < search->seen.n; situation++)
        if (!(flags[situation] & CAN_LEAVE))
            return situation;
    return ET_NO_SITUATION;
}

EtSearch *et_search_run(const EtSpace *space, const EtQuestion *question, const EtNode *goal,
                        const EtSim *trap)
{
    EtSearch *search = g_new(EtSearch, 1);
    int n_words = 0;
    *search = (EtSearch){
        .space = space,
        .question = question,
        .goal = goal,
        .from_trap = trap != NULL,
        .packing = et_packing_new(space, &n_words),
        .parents = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .flags = g_byte_array_new(),
        .quiet_ways = g_array_new(FALSE, FALSE, sizeof(Way)),
        .last_ways = g_array_new(FALSE, TRUE, sizeof(guint32)),
        .origin = trap ? et_sim_copy(trap) : et_sim_new(space->plan),
        .sim = et_sim_new(space->plan),
        .before = et_sim_new(space->plan),
        .probe = et_sim_new(space->plan),
        .reaction = question->ask == ET_ASK_COVER ? et_reaction_new() : NULL,
        .is_plain = g_new0(bool, (gsize)space->plan->n_transitions + 1),
        .steps = g_array_new(FALSE, FALSE, sizeof(Successor)),
        .deadline = g_get_monotonic_time() + (gint64)question->max_seconds * G_USEC_PER_SEC,
        .found = ET_NO_SITUATION,
        .takers = g_new0(EtWitness, (gsize)space->plan->n_transitions + 1),
        .n_untaken = space->plan->n_transitions,
    };
    for (int t = 0; t < space->plan->n_transitions && !search->reaction; t++)
        search->is_plain[t] = is_plain(space->plan, &space->plan->transitions[t]);
    et_seen_init(&search->seen, n_words);
    search->sim->is_open = search->probe->is_open = space->is_whole ? is_open : NULL;
    search->sim->is_open_data = search->probe->is_open_data = search;
    search->probe->draws = &search->draws;
    /* A script cannot steer the start's own draws, so a sample first tries the default seed. */
    guint32 next = 0;
    for (int round = 0; round <= space->plan->has_weights && !search->stop; round++) {
        list_starts(search, round == 1 || space->is_whole);
        add_listed(search, ET_NO_SITUATION, ET_NO_SITUATION);
        if (space->is_whole && !trap && round == 0)
            et_search_other_starts(search);
        while (next < search->seen.n && !search->stop)
            expand(search, next++);
    }
    if (question->ask == ET_ASK_STUCK && search->stop != ET_STOP_CANCELLED)
        search->found = find_stuck(search);
    return search;
}

void et_search_free(EtSearch *search)
{
    et_packing_free(search->packing);
    et_seen_clear(&search->seen);
    g_array_unref(search->parents);
    g_byte_array_unref(search->flags);
    g_array_unref(search->quiet_ways);
    g_array_unref(search->last_ways);
    et_sim_free(search->origin);
    et_sim_free(search->sim);
    et_sim_free(search->before);
    et_sim_free(search->probe);
    et_reaction_free(search->reaction);
    g_array_unref(search->steps);
    g_free(search->keys);
    g_free(search->is_plain);
    g_free(search->takers);
    et_ints_clear(&search->wrapped);
    g_free(search);
}

/* The way back */

static const Successor *find_listed(const EtSearch *search, guint32 situation)
{
    for (guint i = 0; i < search->n_steps; i++)
        if (memcmp(successor_key(search, i), et_seen_key(&search->seen, situation),
                   search->seen.words * sizeof(guint64)) == 0)
            return successor(search, i);
    return NULL;
}

static EtStep step_between(EtSearch *search, guint32 from, guint32 to)
{
    gint64 waited = 0;
    if (from == ET_NO_SITUATION) {
        list_starts(search, false);
        if (!find_listed(search, to))
            list_starts(search, true);
    } else {
        list_moves(search, from);
        if (!find_listed(search, to))
            list_time(search, from);
    }
    while (!find_listed(search, to)) {
        guint last = search->n_steps - 1;
        waited += successor(search, last)->step.duration;
        list_time(search, et_seen_add(&search->seen, successor_key(search, last),
                                      successor(search, last)->hash));
    }
    EtStep step = find_listed(search, to)->step;
    step.duration += waited;
    return step;
}

GArray *et_search_way(EtSearch *search, guint32 situation)
{
    g_auto(EtInts) trail = {0};
    const guint32 *parents = (const guint32 *)(void *)search->parents->data;
    for (guint32 at = situation; at != ET_NO_SITUATION; at = parents[at])
        et_ints_add(&trail, (int)at);
    GArray *way = g_array_new(FALSE, FALSE, sizeof(EtStep));
    EtStop stop = search->stop;
    for (int i = trail.n - 1; i >= 0; i--) {
        EtStep step = step_between(search, parents[trail.at[i]], (guint32)trail.at[i]);
        g_array_append_val(way, step);
    }
    search->stop = stop;
    return way;
}
