#pragma once

/* Input scripts for automata: symbols, whole words, and expect(accepted), expect(rejected) or
 * expect(STATE). */

#include "automata/accept.h"

typedef struct {
    char *text;   /* the symbol, or the expect as typed */
    int expected; /* a state, or one of these three */
    int line;
} EtWordInput;

enum {
    ET_EXPECT_NOTHING = -1,
    ET_EXPECT_ACCEPTED = -2,
    ET_EXPECT_REJECTED = -3,
};

/* An array of EtWordInput; NULL if the script has errors. */
GArray *et_word_inputs_parse(const EtAutomaton *automaton, const char *script,
                             EtDiagnostics *problems);
/* False for an expect() that does not hold. */
bool et_word_input_apply(EtReading *reading, const EtWordInput *input);
/* The active states' ids, with commas between. */
char *et_reading_describe(const EtReading *reading);
