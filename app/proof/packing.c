#include "proof/packing.h"

#include "base/arrays.h"
#include "sim/machine.h"

#include <string.h>

typedef struct {
    gsize offset;   /* in the block, in bytes */
    bool is_narrow; /* 32 bits there, not 64 */
    guint32 bias;   /* a narrow one, unless it is 0, is kept less this */
    int word, shift;
    guint64 mask;
} Field;

struct EtPacking {
    const EtSpace *space;
    GArray *fields;    /* in the order of the block */
    int *first_field;  /* by word of the block */
    int n_words, used; /* of a key, and the bits taken in its last one */
    gint64 *scratch;   /* one for each slot of a timer or a clock */
};

static void add_field(EtPacking *packing, const EtSim *sim, const void *part, guint bits)
{
    if (packing->used + (int)bits > 64) {
        packing->n_words++;
        packing->used = 0;
    }
    gsize offset = (gsize)((const char *)part - (const char *)sim->head);
    bool is_narrow = part == &sim->head->status || part >= (const void *)sim->regions;
    Field field = {
        offset, is_narrow, 0, packing->n_words - 1, packing->used, G_MAXUINT64 >> (64 - bits)};
    packing->used += (int)bits;
    g_array_append_val(packing->fields, field);
}

static void add_values(EtPacking *packing, const EtQuantities *all, const EtSim *sim)
{
    for (const EtQuantity *quantity = all->variables; quantity < all->parameters; quantity++) {
        if (quantity->matters)
            add_field(packing, sim, &sim->variables[quantity - all->variables],
                      quantity->type->is_flag         ? 1
                      : quantity->type == ET_TYPE_INT ? 32
                                                      : 64);
    }
}

static void add_times(EtPacking *packing, const EtSpace *space, const EtSim *sim)
{
    const EtPlan *plan = space->plan;
    g_autofree bool *is_read = g_new0(bool, (gsize)plan->n_clock_slots + 1);
    ET_EACH (state, space->clocks)
        is_read[plan->states[state].clock_slots.first] = true;
    for (int i = 0; i < plan->n_timer_slots; i++)
        add_field(packing, sim, &sim->timers[i], 64);
    for (int i = 0; i < plan->n_clock_slots; i++)
        if (is_read[i])
            add_field(packing, sim, &sim->clocks[i], 64);
    for (int i = 0; i < plan->n_saved_timers; i++)
        add_field(packing, sim, &sim->saved_timers[i], 64);
    for (int i = 0; space->clocks.n > 0 && i < plan->n_saved_clocks; i++)
        add_field(packing, sim, &sim->saved_clocks[i], 64);
    packing->scratch = g_new(gint64, (gsize)(plan->n_timer_slots + plan->n_clock_slots) + 1);
}

static void add_regions(EtPacking *packing, const EtPlan *plan, const EtSim *sim)
{
    g_autofree EtSpan *held = g_new0(EtSpan, (gsize)plan->n_regions);
    for (int s = 1; s < plan->n_states; s++) {
        EtSpan *span = &held[plan->states[s].region];
        *span = (EtSpan){span->end > 0 ? span->first : s, s + 1};
    }
    for (int slot = 0; slot < plan->n_regions; slot++) {
        add_field(packing, sim, &sim->regions[slot],
                  g_bit_storage((gulong)et_span_size(held[slot])));
        g_array_index(packing->fields, Field, packing->fields->len - 1).bias =
            (guint32)held[slot].first - 1;
    }
    for (int i = 0; i < plan->n_saved_regions; i++)
        add_field(packing, sim, &sim->saved_regions[i], g_bit_storage((gulong)plan->n_states));
    for (int i = 0; i < plan->n_stacks; i++)
        add_field(packing, sim, &sim->stack_sizes[i], g_bit_storage((gulong)plan->stack_depth));
}

EtPacking *et_packing_new(const EtSpace *space, int *n_words)
{
    g_autoptr(EtSim) sim = et_sim_new(space->plan);
    EtPacking *packing = g_new(EtPacking, 1);
    *packing = (EtPacking){space, g_array_new(FALSE, FALSE, sizeof(Field)), .n_words = 1};
    add_field(packing, sim, &sim->head->status, g_bit_storage(ET_STATUS_QUEUE_FULL));
    add_values(packing, &space->all, sim);
    add_times(packing, space, sim);
    add_regions(packing, space->plan, sim);

    gsize block_words = sim->size / sizeof(guint64);
    packing->first_field = g_new0(int, block_words + 1);
    ET_EACH_IN (Field, field, packing->fields)
        packing->first_field[field->offset / 8 + 1]++;
    for (gsize word = 0; word < block_words; word++)
        packing->first_field[word + 1] += packing->first_field[word];
    *n_words = packing->n_words;
    return packing;
}

void et_packing_free(EtPacking *packing)
{
    g_array_unref(packing->fields);
    g_free(packing->first_field);
    g_free(packing->scratch);
    g_free(packing);
}

void et_unpack(const EtPacking *packing, const guint64 *key, EtSim *sim)
{
    char *block = (char *)sim->head;
    ET_EACH_IN (Field, field, packing->fields) {
        guint64 code = key[field->word] >> field->shift & field->mask;
        if (field->is_narrow) {
            guint32 value = code ? (guint32)code + field->bias : 0;
            memcpy(block + field->offset, &value, sizeof value);
        } else {
            gint64 value = field->mask == G_MAXUINT32 ? (gint32)code : (gint64)code;
            memcpy(block + field->offset, &value, sizeof value);
        }
    }
}

static inline void pack_field(const Field *field, const char *block, guint64 *key)
{
    guint64 code;
    if (field->is_narrow) {
        guint32 value;
        memcpy(&value, block + field->offset, sizeof value);
        code = value ? value - field->bias : 0;
    } else {
        memcpy(&code, block + field->offset, sizeof code);
    }
    key[field->word] &= ~(field->mask << field->shift);
    key[field->word] |= (code & field->mask) << field->shift;
}

/* A clock's slot counts on when its state is left, and that must not make a new situation. */
static void apply_caps(const EtPacking *packing, EtSim *sim)
{
    const EtSpace *space = packing->space;
    ET_EACH (variable, space->capped) {
        const EtQuantity *cap = &space->all.variables[variable];
        EtValue *value = &sim->variables[variable];
        if (!cap->type->is_float)
            value->i = MIN(value->i, (gint64)cap->most + 1);
        else if (value->f > cap->most)
            value->f = 2 * cap->most + 1;
    }
    gsize size = sizeof(gint64) * (gsize)sim->plan->n_clock_slots;
    memcpy(packing->scratch, sim->clocks, size);
    memset(sim->clocks, 0, size);
    ET_EACH (state, space->clocks) {
        const EtQuantity *cap = &space->all.clocks[state];
        int slot = sim->plan->states[state].clock_slots.first;
        if (et_sim_is_in(sim, state))
            sim->clocks[slot] =
                MIN(packing->scratch[slot], cap->exact ? G_MAXINT64 : (gint64)cap->most + 1);
    }
}

/* A phase is how long a timer or clock has until it next shows a whole number of grains. All that
 * can follow depends only on which phases are zero, and on their order. So each becomes its rank in
 * microseconds, and then a wait of one microsecond leads to the next order. */
static void rank_phases(const EtPacking *packing, EtSim *sim)
{
    gint64 grain = packing->space->grain, *phases = packing->scratch;
    int n_timers = sim->plan->n_timer_slots, n = n_timers + sim->plan->n_clock_slots;
    for (int i = 0; i < n; i++)
        phases[i] = i < n_timers && sim->timers[i] != ET_TIMER_OFF ? sim->timers[i] % grain : grain;
    ET_EACH (state, packing->space->clocks) {
        gint64 most = (gint64)packing->space->all.clocks[state].most;
        int slot = sim->plan->states[state].clock_slots.first;
        if (et_sim_is_in(sim, state) && sim->clocks[slot] <= most)
            phases[n_timers + slot] = (most - sim->clocks[slot]) % grain;
    }
    /* Clocks follow timers in the block, and count the other way. */
    for (int i = 0; i < n; i++) {
        gint64 rank = 1;
        for (int j = 0; j < n; j++)
            rank += phases[j] < phases[i];
        if (phases[i] > 0 && phases[i] < grain)
            sim->timers[i] += i < n_timers ? rank - phases[i] : phases[i] - rank;
    }
}

void et_repack(const EtPacking *packing, EtSim *sim, const EtSim *before, guint64 *key)
{
    if (packing->space->capped.n + packing->space->clocks.n > 0)
        apply_caps(packing, sim);
    if (packing->space->grain > 0)
        rank_phases(packing, sim);
    for (int i = 0; packing->space->breadth == ET_WHOLE_UNTIMED && i < sim->plan->n_timer_slots;
         i++)
        sim->timers[i] = sim->timers[i] == ET_TIMER_OFF ? ET_TIMER_OFF : ET_TIMER_OFF - 1;
    char *block = (char *)sim->head;
    const char *old = (const char *)before->head;
    const Field *fields = &g_array_index(packing->fields, Field, 0);
    for (gsize at = 0, size = sim->size; at < size; at += 8) {
        if (memcmp(block + at, old + at, 8) == 0)
            continue;
        for (int i = packing->first_field[at / 8]; i < packing->first_field[at / 8 + 1]; i++)
            pack_field(&fields[i], block, key);
        memcpy(block + at, old + at, 8);
    }
}
