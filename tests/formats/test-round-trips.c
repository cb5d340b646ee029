/* Export, then import: unless the export says that it changes behaviour, nothing differs. */

#include "automata/drawing.h"
#include "automata/operations.h"
#include "automata/tape.h"
#include "formats/registry.h"
#include "model/outputs.h"
#include "runs/trace.h"
#include "support/programs.h"
#include "support/random-automaton.h"
#include "support/random-chart.h"
#include "support/runs.h"
#include "support/support.h"

#include <string.h>

static const char *const awkward[] = {
    "a\"b",    "back\\slash\\", "*/ /' '/", "<b>x</b> &amp;", "%s %date() $x",  "two\nlines",
    "../x",    "?\?/",          "a;b:c#1;", "{x|y}",          "**bold** --x--", "état 待机",
    "@enduml", "direction LR",  "[[x]]",    "%% x",           "“q” «r»",
};

/* NULL if the export says that it changes behaviour. */
static EtDocument *through(const EtDocument *document, const char *name, guint32 seed)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GBytes) bytes = et_format_find(name)->write(document, problems);
    for (guint i = 0; i < problems->len; i++)
        if (g_strcmp0(((EtDiagnostic *)problems->pdata[i])->code, "changes-behaviour") == 0)
            return NULL;
    const EtFormat *format = NULL;
    EtDocument *back = et_document_read(bytes, NULL, ET_READ_AS_USUAL, &format, problems);
    if (!back || format != et_format_find(name))
        g_error("%s %u: %s", name, seed, et_diagnostics_format(problems, NULL));
    return back;
}

static void append_calls(GString *out, const EtPlan *plan, const EtReaction *reaction)
{
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        if (effect->kind <= ET_EFFECT_RESUME)
            g_string_append_printf(out, " %c%d", "-+^"[effect->kind], effect -> index);
        if (effect->kind != ET_EFFECT_CALL)
            continue;
        const EtDeclaration *action = plan->actions[effect->index];
        g_string_append_printf(out, " %s", action->name);
        for (int p = 0; p < et_declaration_n_params(action); p++) {
            const EtType *type = et_declaration_param(action, p)->type;
            EtValue value = et_reaction_values(reaction, effect)[p];
            /* ECMAScript has one type of number. */
            et_append_value(g_string_append_c(out, ','), type == ET_TYPE_INT ? ET_TYPE_FLOAT : type,
                            type == ET_TYPE_INT ? (EtValue){.f = (double)value.i} : value);
        }
    }
}

/* States are given by number, since a format may have to change an id. */
static char *behaviour_of(const EtDocument *document, const char *script)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_plan_new(document, problems);
    g_autoptr(GPtrArray) inputs = plan ? et_inputs_parse(plan, script, problems) : NULL;
    if (!inputs)
        return et_diagnostics_format(problems, NULL);
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    GString *out = g_string_new(NULL);
    et_sim_start(sim, reaction);
    for (guint i = 0; i < inputs->len; i++) {
        append_calls(out, plan, reaction);
        g_string_append_printf(out, "\n%s:", ((EtInput *)inputs->pdata[i])->text);
        et_sim_apply(sim, inputs->pdata[i], reaction);
    }
    return g_string_free(out, FALSE);
}

/* SCXML holds positions, and finding them takes ten times as long as the rest of a round trip. */
static void place_in_a_row(EtDocument *document)
{
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        EtState *state = et_document_edit(document, handle);
        state->x = 200 * handle_at;
        state->y = 0;
    }
}

static void test_statecharts(gconstpointer name)
{
    bool is_scxml = g_str_equal(name, "scxml");
    int compared = 0;
    for (guint32 seed = 0; seed < (is_scxml ? 2500 : 400); seed++) {
        g_autoptr(EtDocument) document = random_chart(seed);
        if (is_scxml && seed >= 100)
            place_in_a_row(document);
        g_autoptr(EtDocument) back =
            et_document_all(document, ET_KIND_STATE).n < 20 ? through(document, name, seed) : NULL;
        if (!back)
            continue;
        g_autofree char *whole = random_script(document, seed, 60);
        g_autoptr(GRegex) forcing = g_regex_new("^force\\(.*$", G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *script =
            is_scxml ? g_regex_replace(forcing, whole, -1, 0, "", 0, NULL) : g_strdup(whole);
        g_autofree char *before = behaviour_of(document, script);
        g_autofree char *after = behaviour_of(back, script);
        gsize same = 0;
        while (before[same] && before[same] == after[same])
            same++;
        same -= MIN(same, 40);
        if (!g_str_equal(before, after))
            g_test_fail_printf("chart %u differs", seed);
        if (!g_str_equal(before, after))
            g_test_message("chart %u: %.100s <> %.200s", seed, g_strescape(before + same, NULL),
                           g_strescape(after + same, NULL));
        compared++;
    }
    g_test_message("%d compared", compared);
    g_assert_cmpint(compared, >, 150);
}

static void test_automata(gconstpointer name)
{
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(EtDocument) document = random_automaton(seed);
        g_autoptr(EtDocument) back = through(document, name, seed);
        g_autoptr(EtAutomaton) before = et_automaton_read(document, NULL);
        g_autoptr(EtAutomaton) after = et_automaton_read(back, NULL);
        EtDifference difference;
        g_assert_true(et_compare(before, after, &difference, NULL));
        g_assert_cmpstr(difference.word, ==, NULL);
    }
}

/* Its names and outputs are all awkward. */
static EtDocument *random_transducer(guint32 seed)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    EtDocument *document = et_document_new(awkward[seed % G_N_ELEMENTS(awkward)]);
    g_auto(EtInts) states = {0};
    et_declare_output(document);
    for (guint i = 0; i < 4; i++) {
        EtState *state =
            et_document_add_state(document, ET_ROOT, awkward[(seed + i) % G_N_ELEMENTS(awkward)]);
        state->code[ET_ON_ENTRY] =
            seed % 2 ? et_output_code(awkward[g_rand_int_range(dice, 0, G_N_ELEMENTS(awkward))])
                     : NULL;
        et_ints_add(&states, state->record.handle);
    }
    for (int i = 0; i < 8; i++) {
        EtTransition *arrow = et_document_add_transition(
            document, states.at[i / 2], states.at[g_rand_int_range(dice, 0, 4)], i % 2 ? "a" : "b");
        arrow->code =
            seed % 2 ? NULL
                     : et_output_code(awkward[g_rand_int_range(dice, 0, G_N_ELEMENTS(awkward))]);
    }
    return document;
}

static void test_transducers(gconstpointer name)
{
    for (guint32 seed = 0; seed < 32; seed++) {
        g_autoptr(EtPlan) before = plan_taking(random_transducer(seed));
        g_autoptr(EtPlan) after = plan_taking(through(before->document, name, seed));
        g_autoptr(EtTape) expected = et_tape_of_transducer(before, "abbabaaabbbaab");
        g_autoptr(EtTape) got = et_tape_of_transducer(after, "abbabaaabbbaab");
        g_assert_cmpstr(got->output, ==, expected->output);
        for (int s = 1; s < before->n_states && !g_str_equal(name, "scxml"); s++)
            g_assert_cmpstr(et_state_title(after->states[s].record), ==,
                            before->states[s].record->id);
    }
}

static void test_real_program(gconstpointer data)
{
    const char *const *trial = data; /* a format, a program, a command */
    if (!have(trial[1]))
        return;
    g_autoptr(Shell) shell = shell_new();
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(EtDocument) document = seed < 16   ? random_transducer(seed)
                                         : seed < 20 ? random_automaton(seed)
                                                     : random_chart(seed);
        g_autofree char *path =
            g_strdup_printf("%s/m%u%s", shell->folder, seed, et_format_find(trial[0])->suffix);
        if (et_document_all(document, ET_KIND_STATE).n < 20 &&
            (seed < 20 || !g_str_equal(trial[0], "jflap")))
            g_assert_true(et_document_save(document, path, et_format_find(trial[0]), NULL));
    }
    assert_output(shell, trial[2], "");
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"scxml", "plantuml", "mermaid", "jflap", "dot"};
    static const char *const trials[][3] = {
        {"scxml", "xmllint", "xmllint --noout *.scxml"},
        {"jflap", "xmllint", "xmllint --noout *.jff"},
        {"dot", "dot", "for f in *.dot; do dot -q -Tsvg $f -o out.svg || echo $f; done"},
        {"plantuml", "plantuml", "plantuml -charset UTF-8 -checkonly *.puml"},
    };
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *charts = g_strconcat("/round-trip/statecharts/", formats[i], NULL);
        g_autofree char *automata = g_strconcat("/round-trip/automata/", formats[i], NULL);
        g_autofree char *transducers = g_strconcat("/round-trip/transducers/", formats[i], NULL);
        if (i < 3)
            g_test_add_data_func(charts, formats[i], test_statecharts);
        if (i > 0)
            g_test_add_data_func(automata, formats[i], test_automata);
        g_test_add_data_func(transducers, formats[i], test_transducers);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_autofree char *path = g_strconcat("/round-trip/real-program/", trials[i][0], NULL);
        g_test_add_data_func(path, trials[i], test_real_program);
    }
    return g_test_run();
}
