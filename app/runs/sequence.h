#pragma once

/* An input script and its inputs, kept small enough for millions of them: equal inputs are stored
 * once. The inputs are those before the script's first error. Steps count from 1. */

#include "sim/input.h"

typedef struct EtSequence EtSequence;

/* Without a plan it has only its text. */
EtSequence *et_sequence_new(EtPlan *plan, const char *script);
void et_sequence_free(EtSequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSequence, et_sequence_free)

const char *et_sequence_text(const EtSequence *sequence);
const EtDiagnostics *et_sequence_problems(const EtSequence *sequence);
int et_sequence_length(const EtSequence *sequence);
/* Shared among equal inputs, so its place means nothing: ask et_sequence_span(). */
const EtInput *et_sequence_input(const EtSequence *sequence, int step);
/* The bytes of a step in the text. */
void et_sequence_span(const EtSequence *sequence, int step, int *start, int *end);
/* How many inputs two sequences start with alike. */
int et_sequence_common_length(const EtSequence *a, const EtSequence *b);

/* Replaces all after the first `keep` inputs with one. Returns the first byte of the text that
 * changed; or, if `text` is not exactly one right input, changes nothing and returns -1. */
int et_sequence_branch(EtSequence *sequence, int keep, const char *text, EtDiagnostics *problems);
