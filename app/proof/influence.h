#pragma once

/* Which quantities can change what a machine does, and how finely. A search leaves out the rest:
 * a counter that no guard reads would otherwise make every machine endless. */

#include "proof/ranges.h"

typedef struct {
    bool matters;  /* to a guard, a delay or the goal, directly or not */
    bool assigned; /* by the machine's code */
    bool grows;    /* by `x += …` */
    bool exact;    /* it is read otherwise than to grow, be copied or meet something bounded */
    bool unknown;  /* it may hold a number that no value tried stands for */
    double step;   /* the most that it grows by, if that is a constant */
    double most;   /* of what it is compared with, in its own unit; a time's is the microsecond */
    GArray *marks; /* of double: numbers that are compared near it */
} EtUse;

typedef struct {
    EtUse *uses; /* by quantity */
    int n;
    GArray *numbers; /* of double: the first few in what matters; times in seconds */
    gint64 grain;    /* divides every time that a clock is compared with; 0 if there is none */
} EtInfluence;

/* `goal` may be NULL. A quantity that is never assigned is bounded by its range, if it has one.
 * `unknown` tells, by quantity, which are unknown to begin with. */
EtInfluence *et_influence_new(const EtPlan *plan, const EtNode *goal, const EtRanges *ranges,
                              const bool *unknown);
void et_influence_free(EtInfluence *influence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtInfluence, et_influence_free)

/* Whether an unknown goes into a number. A bool is always known, as comparisons go both ways. */
bool et_influence_is_unknown(const EtInfluence *influence, const EtPlan *plan, const EtNode *node);

/* A number as it is before it is made a float. */
const EtNode *et_unwidened(const EtNode *node);
gint64 et_common_divisor(gint64 a, gint64 b);
