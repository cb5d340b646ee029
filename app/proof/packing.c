#include "proof/packing.h"

#include "sim/machine.h"

#include <math.h>
#include <string.h>

typedef enum {
    FORM_WIDE,   /* 64 bits in the block */
    FORM_SIGNED, /* the same, of which 32 count */
    FORM_NARROW, /* 32 bits in the block; all but 0 are kept less `bias` */
} Form;

typedef struct {
    gsize offset; /* in the block, in bytes */
    Form form;
    guint32 bias;
    int word, shift;
    guint64 mask;
} Field;

typedef struct {
    int index; /* of a variable, or of the state that has a clock */
    bool is_float;
    EtValue most, above;
} Cap;

struct EtPacking {
    GArray *fields;    /* in the order of the block */
    int *first_field;  /* by word of the block */
    int n_words, used; /* of a key, and the bits taken in its last one */
    GArray *state_bits;
    GArray *capped_variables, *clocks;
    gint64 *kept_clocks, *phases;
    const EtSpace *space;
};

static void add_field(EtPacking *packing, const EtSim *sim, const void *part, Form form, guint bits)
{
    if (packing->used + (int)bits > 64) {
        packing->n_words++;
        packing->used = 0;
    }
    Field field = {(gsize)((const char *)part - (const char *)sim->head),
                   form,
                   0,
                   packing->n_words - 1,
                   packing->used,
                   bits == 64 ? G_MAXUINT64 : ((guint64)1 << bits) - 1};
    packing->used += (int)bits;
    g_array_append_val(packing->fields, field);
}

static void add_values(EtPacking *packing, const EtSpace *space, const EtSim *sim)
{
    /* Conditions follow variables in the block as they do among quantities. */
    for (int quantity = 0; quantity < et_quantity_of_parameter(space->plan, 0); quantity++) {
        const EtUse *use = &space->influence->uses[quantity];
        const EtType *type = et_quantity_type(space->plan, quantity);
        if (use->matters)
            add_field(packing, sim, &sim->variables[quantity],
                      type == ET_TYPE_INT ? FORM_SIGNED : FORM_WIDE,
                      type == ET_TYPE_BOOL  ? 1
                      : type == ET_TYPE_INT ? 32
                                            : 64);
        if (!et_space_caps(space, quantity))
            continue;
        Cap cap = {quantity, false, {(gint64)use->most}, {(gint64)use->most + 1}};
        if (type == ET_TYPE_FLOAT)
            cap = (Cap){quantity, true, {.f = use->most}, {.f = 2 * use->most + 1}};
        g_array_append_val(packing->capped_variables, cap);
    }
}

static void add_times(EtPacking *packing, const EtSpace *space, const EtSim *sim)
{
    const EtPlan *plan = space->plan;
    g_autofree bool *is_read = g_new0(bool, (gsize)plan->n_clock_slots + 1);
    for (int s = 0; s < plan->n_states; s++) {
        int quantity = et_quantity_of_clock(plan, s);
        const EtUse *use = &space->influence->uses[quantity];
        if (!use->matters)
            continue;
        gint64 most = et_space_caps(space, quantity) ? (gint64)use->most : G_MAXINT64 - 1;
        g_array_append_val(packing->clocks, ((Cap){s, false, {most}, {most + 1}}));
        is_read[plan->states[s].clock_slots.first] = true;
    }
    for (int i = 0; i < plan->n_timer_slots; i++)
        add_field(packing, sim, &sim->timers[i], FORM_WIDE, 64);
    for (int i = 0; i < plan->n_clock_slots; i++)
        if (is_read[i])
            add_field(packing, sim, &sim->clocks[i], FORM_WIDE, 64);
    for (int i = 0; i < plan->n_saved_timers; i++)
        add_field(packing, sim, &sim->saved_timers[i], FORM_WIDE, 64);
    for (int i = 0; packing->clocks->len > 0 && i < plan->n_saved_clocks; i++)
        add_field(packing, sim, &sim->saved_clocks[i], FORM_WIDE, 64);
    packing->kept_clocks = g_new(gint64, (gsize)plan->n_clock_slots + 1);
    packing->phases = g_new(gint64, (gsize)(plan->n_timer_slots + plan->n_clock_slots) + 1);
}

static void add_regions(EtPacking *packing, const EtPlan *plan, const EtSim *sim)
{
    g_autofree EtSpan *held = g_new0(EtSpan, (gsize)plan->n_regions);
    for (int s = 1; s < plan->n_states; s++) {
        EtSpan *span = &held[plan->states[s].region];
        *span = (EtSpan){span->end > 0 ? span->first : s, s + 1};
    }
    for (int slot = 0; slot < plan->n_regions; slot++) {
        add_field(packing, sim, &sim->regions[slot], FORM_NARROW,
                  g_bit_storage((gulong)et_span_size(held[slot])));
        Field *field = &g_array_index(packing->fields, Field, packing->fields->len - 1);
        field->bias = (guint32)held[slot].first - 1;
        g_array_set_size(packing->state_bits, (guint)packing->n_words);
        g_array_index(packing->state_bits, guint64, field->word) |= field->mask << field->shift;
    }
    for (int i = 0; i < plan->n_saved_regions; i++)
        add_field(packing, sim, &sim->saved_regions[i], FORM_NARROW,
                  g_bit_storage((gulong)plan->n_states));
    for (int i = 0; i < plan->n_stacks; i++)
        add_field(packing, sim, &sim->stack_sizes[i], FORM_NARROW,
                  g_bit_storage((gulong)plan->stack_depth));
}

EtPacking *et_packing_new(const EtSpace *space)
{
    g_autoptr(EtSim) sim = et_sim_new(space->plan);
    EtPacking *packing = g_new0(EtPacking, 1);
    packing->space = space;
    packing->n_words = 1;
    packing->fields = g_array_new(FALSE, FALSE, sizeof(Field));
    packing->state_bits = g_array_new(FALSE, TRUE, sizeof(guint64));
    packing->capped_variables = g_array_new(FALSE, FALSE, sizeof(Cap));
    packing->clocks = g_array_new(FALSE, FALSE, sizeof(Cap));
    add_field(packing, sim, &sim->head->status, FORM_NARROW, g_bit_storage(ET_STATUS_QUEUE_FULL));
    add_values(packing, space, sim);
    add_times(packing, space, sim);
    add_regions(packing, space->plan, sim);

    gsize block_words = sim->size / sizeof(guint64);
    packing->first_field = g_new0(int, block_words + 1);
    for (guint i = 0; i < packing->fields->len; i++)
        packing->first_field[g_array_index(packing->fields, Field, i).offset / 8 + 1]++;
    for (gsize word = 0; word < block_words; word++)
        packing->first_field[word + 1] += packing->first_field[word];
    return packing;
}

void et_packing_free(EtPacking *packing)
{
    g_array_unref(packing->fields);
    g_array_unref(packing->state_bits);
    g_array_unref(packing->capped_variables);
    g_array_unref(packing->clocks);
    g_free(packing->first_field);
    g_free(packing->kept_clocks);
    g_free(packing->phases);
    g_free(packing);
}

int et_packing_words(const EtPacking *packing)
{
    return packing->n_words;
}

void et_unpack(const EtPacking *packing, const guint64 *key, EtSim *sim)
{
    char *block = (char *)sim->head;
    const Field *field = &g_array_index(packing->fields, Field, 0);
    for (const Field *end = field + packing->fields->len; field < end; field++) {
        guint64 code = key[field->word] >> field->shift & field->mask;
        if (field->form == FORM_NARROW) {
            guint32 value = code ? (guint32)code + field->bias : 0;
            memcpy(block + field->offset, &value, sizeof value);
        } else {
            gint64 value = field->form == FORM_SIGNED ? (gint32)code : (gint64)code;
            memcpy(block + field->offset, &value, sizeof value);
        }
    }
}

static inline void pack_field(const Field *field, const char *block, guint64 *key)
{
    guint64 code;
    if (field->form == FORM_NARROW) {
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
    for (guint i = 0; i < packing->capped_variables->len; i++) {
        const Cap *cap = &g_array_index(packing->capped_variables, Cap, i);
        EtValue *value = &sim->variables[cap->index];
        if (cap->is_float ? value->f > cap->most.f : value->i > cap->most.i)
            *value = cap->above;
    }
    gsize size = sizeof(gint64) * (gsize)sim->plan->n_clock_slots;
    memcpy(packing->kept_clocks, sim->clocks, size);
    memset(sim->clocks, 0, size);
    for (guint i = 0; i < packing->clocks->len; i++) {
        const Cap *cap = &g_array_index(packing->clocks, Cap, i);
        int slot = sim->plan->states[cap->index].clock_slots.first;
        if (et_sim_is_in(sim, cap->index))
            sim->clocks[slot] = MIN(packing->kept_clocks[slot], cap->above.i);
    }
}

/* A phase is how long a timer or clock has until it next shows a whole number of grains. All that
 * can follow depends only on which phases are zero, and on their order. So each becomes its rank in
 * microseconds, and then a wait of one microsecond leads to the next order. */
static void rank_phases(const EtPacking *packing, EtSim *sim)
{
    gint64 grain = packing->space->grain, *phases = packing->phases;
    int n_timers = sim->plan->n_timer_slots, n = n_timers + sim->plan->n_clock_slots;
    for (int i = 0; i < n; i++)
        phases[i] = i < n_timers && sim->timers[i] != ET_TIMER_OFF ? sim->timers[i] % grain : grain;
    for (guint i = 0; i < packing->clocks->len; i++) {
        const Cap *cap = &g_array_index(packing->clocks, Cap, i);
        int slot = sim->plan->states[cap->index].clock_slots.first;
        if (et_sim_is_in(sim, cap->index) && sim->clocks[slot] <= cap->most.i)
            phases[n_timers + slot] = (cap->most.i - sim->clocks[slot]) % grain;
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
    if (packing->capped_variables->len + packing->clocks->len > 0)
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

void et_pack_fresh(const EtPacking *packing, const EtSim *sim, guint64 *key)
{
    memset(key, 0, sizeof *key * (gsize)packing->n_words);
    for (guint i = 0; i < packing->fields->len; i++)
        pack_field(&g_array_index(packing->fields, Field, i), (const char *)sim->head, key);
}

bool et_packing_same_states(const EtPacking *packing, const guint64 *a, const guint64 *b)
{
    for (guint word = 0; word < packing->state_bits->len; word++)
        if ((a[word] ^ b[word]) & g_array_index(packing->state_bits, guint64, word))
            return false;
    return true;
}
