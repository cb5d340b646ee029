#pragma once

/* Runs words on a document as it stands: an automaton, or a Mealy or Moore machine. */

#include "automata/tape.h"
#include "editing/editor.h"

typedef struct {
    EtAutomaton *automaton;
    EtPlan *plan;
    GPtrArray *alphabet; /* NULL if the document has errors, or takes no words */
} EtWordRunner;

EtWordRunner et_word_runner_new(EtEditor *editor);
void et_word_runner_clear(EtWordRunner *runner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtWordRunner, et_word_runner_clear)

/* NULL if it has no alphabet. */
EtTape *et_word_runner_run(const EtWordRunner *runner, const char *word);
