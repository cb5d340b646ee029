#pragma once

/* What the parts of the random generator share.
 *
 * No expression draws twice unless C fixes the order, so every compiler makes the same charts. */

#include "model/document.h"

typedef enum {
    WITH_NESTING,
    WITH_PARALLEL,
    WITH_HISTORY,
    WITH_FINALS,
    WITH_CHOICES,
    WITH_INITIALS, /* deep, several, to a history, with code */
    WITH_MANY_TARGETS,
    WITH_LOCAL,
    WITH_STACKS,
    WITH_IMMEDIATES,
    WITH_RAISES,
    WITH_PATTERNS, /* dotted events, lists of events and "*" */
    WITH_PARAMETERS,
    WITH_VARIABLES,
    WITH_STATE_VARIABLES,
    WITH_CONSTANTS,
    WITH_CONDITIONS,
    WITH_ACTIONS,
    WITH_TIMERS,
    WITH_COMPUTED_DELAYS,
    WITH_TIMES, /* time values, with elapsed and dt */
    WITH_FRAMES,
    WITH_WEIGHTS,
    WITH_FLOATS,
    WITH_EXTREMES, /* numbers that overflow */
    WITH_IN,
    WITH_SMALL_LIMITS,
    WITH_AWKWARD_NAMES,
    N_FEATURES,
} Feature;

/* An int that only scripts refill. Whatever could loop for ever spends one. */
#define FUEL "fuel"

typedef struct {
    GRand *dice;
    EtDocument *document;
    bool has[N_FEATURES];
    bool has_fuel;
    bool slow;         /* its timers run for minutes or hours */
    GHashTable *names; /* of variables, conditions, actions and parameters */
    GPtrArray *events; /* the names that transitions hear */
} Maker;

/* Where some code stands. */
typedef struct {
    EtHandle state;
    const EtDeclaration *event; /* whose parameters it may read, or NULL */
    int first_safe_event;       /* raising those before it could start a loop */
} Place;

static inline int below(GRand *dice, int count)
{
    return g_rand_int_range(dice, 0, count);
}

static inline bool chance(GRand *dice, int percent)
{
    return below(dice, 100) < percent;
}

static inline int pick_from(GRand *dice, EtInts list)
{
    return list.at[below(dice, list.n)];
}

#define PICK(dice, array) ((array)[below(dice, G_N_ELEMENTS(array))])

static inline bool maybe(const Maker *maker, Feature feature, int percent)
{
    return maker->has[feature] && chance(maker->dice, percent);
}

const char *random_literal(GRand *dice, const EtType *type, bool extreme);
/* Fills a pattern's $b, $i, $f and $t with a bool, an int, a float and a time. */
char *random_text(const Maker *maker, Place place, const char *pattern);
/* NULL if there is nothing that code could do. */
char *random_code(const Maker *maker, Place place);

/* Adds some states strictly inside `parent` that can be entered together. */
void random_targets(const Maker *maker, EtHandle parent, EtInts *targets);
void add_random_transitions(const Maker *maker, EtHandle state);
