#pragma once

/* Which states and transitions some runs of one plan have reached. */

#include "sim/sim.h"

typedef struct EtCoverage EtCoverage;

EtCoverage *et_coverage_new(EtPlan *plan);
void et_coverage_free(EtCoverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtCoverage, et_coverage_free)

void et_coverage_add(EtCoverage *coverage, const EtReaction *reaction);

/* The handles of the states or of the transitions that were reached, or that never were, in
 * document order. History states are never active, so they do not count. Clear it after use. */
EtInts et_coverage_list(const EtCoverage *coverage, EtKind kind, bool reached);

/* `5 of 6 states, 7 of 9 transitions`. */
char *et_coverage_summary(const EtCoverage *coverage);
