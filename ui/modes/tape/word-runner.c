#include "modes/tape/word-runner.h"

#include "automata/drawing.h"
#include "model/outputs.h"

EtWordRunner et_word_runner_new(EtEditor *editor)
{
    const EtDocument *document = et_editor_document(editor);
    EtWordRunner runner = {0};
    if (et_traits(document)->reads_words) {
        runner.automaton = et_automaton_read(document, NULL);
        runner.alphabet = runner.automaton ? g_ptr_array_ref(runner.automaton->symbols) : NULL;
    } else if (et_is_transducer(document) && et_editor_plan(editor)) {
        runner.plan = et_plan_ref(et_editor_plan(editor));
        runner.alphabet = et_transducer_alphabet(runner.plan);
    }
    return runner;
}

void et_word_runner_clear(EtWordRunner *runner)
{
    g_clear_pointer(&runner->automaton, et_automaton_free);
    g_clear_pointer(&runner->plan, et_plan_unref);
    g_clear_pointer(&runner->alphabet, g_ptr_array_unref);
}

EtTape *et_word_runner_run(const EtWordRunner *runner, const char *word)
{
    if (runner->automaton)
        return et_tape_of_automaton(runner->automaton, word);
    return runner->plan ? et_tape_of_transducer(runner->plan, word) : NULL;
}
