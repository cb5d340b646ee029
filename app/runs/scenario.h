#pragma once

/* Saved input scripts as tests. */

#include "runs/coverage.h"

typedef enum {
    ET_SCENARIO_PASSED,
    ET_SCENARIO_FAILED,  /* an expect() did not hold */
    ET_SCENARIO_FAULT,   /* the machine ran away */
    ET_SCENARIO_INVALID, /* the script has errors, and was not run */
} EtVerdict;

typedef struct {
    EtVerdict verdict;
    char *message; /* what went wrong first, with the values involved; NULL if it passed */
    int step;      /* the input at fault, from 1; 0 for the start, and if it was not run */
    int line;      /* of the script, or 0 */
    int n_expects; /* how many held */
} EtOutcome;

void et_outcome_free(EtOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtOutcome, et_outcome_free)

/* Runs a script, which may be NULL, from the start up to its first failure. What it reaches is
 * added to `coverage`, and the script's errors and warnings to `problems`; either may be NULL. */
EtOutcome *et_scenario_run(EtPlan *plan, const char *script, EtCoverage *coverage,
                           EtDiagnostics *problems);

/* For an expect() that does not hold: `expect(hp == 3) failed: hp = 2; active: Idle`. */
char *et_scenario_describe_failure(const EtSim *sim, const EtInput *input);

/* A script that repeats the inputs (EtInput pointers) from this seed. It expects the active states
 * wherever they changed, and at its end the variables too. The inputs' own expects are kept if
 * they hold. NULL if the seed matters to the start, which no input comes before. */
char *et_scenario_record(EtPlan *plan, guint32 seed, const GPtrArray *inputs);
