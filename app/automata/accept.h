#pragma once

/* Words, and automata reading them. */

#include "automata/automaton.h"

/* Whether some symbol is longer than a character, so that spaces must part them. */
bool et_alphabet_needs_spaces(const GPtrArray *alphabet);
/* A word's symbols. ε alone is the empty word, and spaces count only if they are a symbol. */
GStrv et_word_split(const GPtrArray *alphabet, const char *text);
/* Reads back the same; the empty word is ε. */
char *et_word_join(const GPtrArray *alphabet, const char *const *symbols);

/* An automaton part of the way through a word. */
typedef struct {
    const EtAutomaton *automaton;
    EtStateSet active, former; /* sorted */
} EtReading;

EtReading et_reading_start(const EtAutomaton *automaton);
void et_reading_clear(EtReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtReading, et_reading_clear)
/* A symbol that is not in the alphabet leaves no state active. */
void et_reading_step(EtReading *reading, const char *symbol);
bool et_reading_accepts(const EtReading *reading);

bool et_accepts(const EtAutomaton *automaton, const char *word);
