#pragma once

/* A quantity is anything that an expression can read. One table holds what a search knows of each:
 * the values that the host gives it, whether it can change what the machine does, and how finely.
 * A search leaves out the rest: a counter that no guard reads would make every machine endless. */

#include "plan/plan.h"

typedef struct {
    char *name; /* as in a range; NULL for a clock */
    const EtType *type;
    EtValue initial;
    GArray *range; /* of EtValue, or NULL */
    bool unlisted; /* no list of values can stand for all that the host may give it */

    bool matters;  /* to a guard, a delay or the goal, directly or not */
    bool assigned; /* by the machine's code */
    bool grows;    /* by `x += …` */
    bool exact;    /* it is read otherwise than to grow, be copied or meet something bounded */
    bool unknown;  /* it is unlisted, or may be given the value of one that is */
    double step;   /* the most that it grows by, if that is a constant */
    double most;   /* of what it is compared with, in its own unit; a time's is the microsecond */
    GArray *marks; /* of double: numbers that are compared near it */
} EtQuantity;

typedef struct {
    EtPlan *plan;
    /* Parts of one array. Conditions follow variables here as they do in a simulator's block.
     * `tick` is the search's step of time, and `clocks` holds each state's `elapsed`. */
    EtQuantity *variables, *conditions, *parameters, *dt, *tick, *clocks, *end;
    GArray *numbers; /* of double: the first few in what matters; times in seconds */
    gint64 grain;    /* divides every time that a clock is compared with; 0 if there is none */
    bool changed;    /* by the latest round of a study */
} EtQuantities;

EtQuantities et_quantities_new(EtPlan *plan);
void et_quantities_clear(EtQuantities *all);
/* What a node reads, or NULL. */
EtQuantity *et_quantity_of(const EtQuantities *all, const EtNode *node);

/* Reads `hp=0..3; dir=-1,0,1; hit.damage=0..10 by 5; dt=16ms; tick=100ms`, or NULL. */
bool et_ranges_parse(EtQuantities *all, const char *text, EtDiagnostics *problems);
/* Appends `hp=0..3`, which reads back the same. */
void et_range_append(GString *out, const EtQuantity *quantity);

/* Works out how the machine, and `goal` unless it is NULL, use each quantity. One that is never
 * assigned is bounded by its range, so a study is repeated once there are more ranges. */
void et_influence_study(EtQuantities *all, const EtNode *goal);
/* Whether an unknown goes into a number. A bool is always known, as comparisons go both ways. */
bool et_is_unknown(const EtQuantities *all, const EtNode *node);
/* A number as it is before it is made a float. */
const EtNode *et_unwidened(const EtNode *node);
gint64 et_common_divisor(gint64 a, gint64 b);
