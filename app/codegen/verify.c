#include "codegen/verify.h"

#include "base/files.h"
#include "codegen/verify-protocol.h"
#include "runs/random-inputs.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    MOST_SHORTENINGS = 24,
    MOST_CANDIDATES = 64
};

/* A list of EtInput pointers, borrowed, for a machine that starts with seed 0. */
typedef GPtrArray Script;

/* One build of one machine. */
typedef struct {
    EtVerification *verification;
    bool with_hook;
    char *folder;
    GPtrArray *scripts; /* to run next */
    Script *shortest;   /* that has shown a difference, or NULL */
    char *expected, *actual;
} Build;

typedef struct {
    const EtVerifyOptions *options;
    char *folder;
    GPtrArray *builds;
    GPtrArray *owners; /* the lists that own the inputs */
    EtDiagnostics *problems;
} Verifier;

static GPtrArray *list_of_lists(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static void build_free(gpointer data)
{
    Build *build = data;
    g_free(build->folder);
    g_ptr_array_unref(build->scripts);
    g_clear_pointer(&build->shortest, g_ptr_array_unref);
    g_free(build->expected);
    g_free(build->actual);
    g_free(build);
}

void et_verification_clear(EtVerification *verification)
{
    g_clear_pointer(&verification->difference, g_free);
    g_clear_pointer(&verification->expected, g_free);
    g_clear_pointer(&verification->actual, g_free);
}

/* Generated code has no expect() or choose(), and no name for a frame event that nothing hears. */
static bool can_be_sent(const EtPlan *plan, const EtInput *input)
{
    if (input->kind == ET_INPUT_EVENT)
        return input->index <= plan->other_event || plan->events[input->index].named;
    return input->kind != ET_INPUT_EXPECT && input->kind != ET_INPUT_CHOOSE;
}

static bool add_script(Verifier *verifier, const EtPlan *plan, const char *text,
                       const EtScenario *scenario, GPtrArray *scripts)
{
    g_autoptr(EtDiagnostics) found = et_diagnostics_new();
    GPtrArray *inputs = et_inputs_parse(plan, text ? text : "", found);
    Script *script = g_ptr_array_new();
    g_ptr_array_add(scripts, script);
    if (inputs)
        g_ptr_array_add(verifier->owners, inputs);
    for (guint i = 0; inputs && i < inputs->len; i++) {
        EtInput *input = inputs->pdata[i];
        if (input->kind == ET_INPUT_FRAME && input->value.i > G_MAXUINT32)
            et_report(found, ET_ERROR, input->line,
                      _("%s: generated code takes frames of at most 71 minutes"), input->text);
        if (can_be_sent(plan, input))
            g_ptr_array_add(script, input);
    }
    const EtDiagnostic *error = et_diagnostics_first_error(found);
    if (!error)
        return true;
    g_autofree char *message = et_diagnostic_format(error, NULL);
    EtDiagnostic *diagnostic = et_report(verifier->problems, ET_ERROR, 0, "%s", message);
    if (scenario)
        et_diagnostic_place(diagnostic, plan->document, scenario, "inputs");
    return false;
}

static GPtrArray *gather_scripts(Verifier *verifier, EtVerification *verification)
{
    EtPlan *plan = verification->plan;
    g_autoptr(GPtrArray) scripts = list_of_lists();
    bool sound =
        !verification->script || add_script(verifier, plan, verification->script, NULL, scripts);
    ET_EACH (handle, et_document_all(plan->document, ET_KIND_SCENARIO)) {
        const EtScenario *scenario = et_document_scenario(plan->document, handle);
        sound &= add_script(verifier, plan, scenario->inputs, scenario, scripts);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(verifier->options->seed);
    for (int run = 0; run < verifier->options->runs || scripts->len == 0; run++) {
        g_autofree char *text = et_random_inputs(plan, random, verifier->options->length);
        sound &= add_script(verifier, plan, text, NULL, scripts);
    }
    verification->n_scripts = (int)scripts->len;
    for (guint i = 0; i < scripts->len; i++)
        verification->n_steps += (int)((Script *)scripts->pdata[i])->len + 1;
    return sound ? g_steal_pointer(&scripts) : NULL;
}

static bool add_build(Verifier *verifier, EtVerification *verification, GPtrArray *scripts,
                      bool with_hook)
{
    Build *build = g_new(Build, 1);
    *build = (Build){verification, with_hook,
                     g_strdup_printf("%s/%u", verifier->folder, verifier->builds->len),
                     g_ptr_array_ref(scripts)};
    g_ptr_array_add(verifier->builds, build);
    EtCodeOptions code = verifier->options->code;
    code.extras |= with_hook ? ET_WITH_HOOK : 0;
    g_autoptr(GPtrArray) files = et_generate_driven(verification->plan, &code, verifier->problems);
    return files && et_sources_write(files, build->folder, NULL, verifier->problems) &&
           (!code.target->build || code.target->build(build->folder, files, verifier->problems));
}

static bool write_orders(const Build *build, EtDiagnostics *problems)
{
    g_autoptr(GString) orders = g_string_new(NULL);
    for (guint s = 0; s < build->scripts->len; s++) {
        const Script *script = build->scripts->pdata[s];
        et_protocol_order(orders, build->verification->plan, NULL, 0);
        for (guint i = 0; i < script->len; i++)
            et_protocol_order(orders, build->verification->plan, script->pdata[i], 0);
    }
    g_autofree char *path = g_build_filename(build->folder, ET_DRIVER_INPUT, NULL);
    g_autofree char *old_answers = g_build_filename(build->folder, ET_DRIVER_OUTPUT, NULL);
    (void)g_remove(old_answers);
    return et_file_write(path, orders->str, (gssize)orders->len, problems);
}

static Script *script_without(const Script *script, guint from, guint count)
{
    Script *rest = g_ptr_array_new();
    for (guint i = 0; i < script->len; i++)
        if (i < from || i - from >= count)
            g_ptr_array_add(rest, script->pdata[i]);
    return rest;
}

/* Compares one script's answers, and keeps it if it shows the shortest difference so far. */
static bool compare_script(Build *build, const Script *script, char ***answers)
{
    g_autoptr(EtSim) sim = et_sim_new(build->verification->plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    g_autoptr(GString) expected = g_string_new(NULL);
    bool improved = false;
    for (guint step = 0; step <= script->len; step++) {
        const EtInput *input = step > 0 ? script->pdata[step - 1] : NULL;
        const char *actual = **answers ? *(*answers)++ : "";
        if (build->shortest && step >= build->shortest->len)
            continue;
        if (!input)
            et_sim_start(sim, reaction);
        bool taken = input && et_sim_apply(sim, input, reaction);
        g_string_truncate(expected, 0);
        et_protocol_answer(expected, sim, input, taken, reaction, build->with_hook);
        if (g_str_equal(g_strchomp(expected->str), actual))
            continue;
        g_clear_pointer(&build->shortest, g_ptr_array_unref);
        g_free(build->expected);
        g_free(build->actual);
        build->shortest = script_without(script, step, script->len);
        build->expected = g_strdup(expected->str);
        build->actual = g_strdup(actual);
        improved = true;
    }
    return improved;
}

/* Sets the next scripts to the shortest one with pieces cut out, halves first. */
static void propose_shorter(Build *build, bool improved)
{
    g_ptr_array_unref(build->scripts);
    build->scripts = list_of_lists();
    for (guint size = improved ? build->shortest->len / 2 : 0; size > 0; size /= 2)
        for (guint from = 0;
             from < build->shortest->len && (size == 1 || build->scripts->len < MOST_CANDIDATES);
             from += size)
            g_ptr_array_add(build->scripts, script_without(build->shortest, from, size));
}

/* False if the driver gave no answers at all. */
static bool compare(Build *build)
{
    g_autofree char *path = g_build_filename(build->folder, ET_DRIVER_OUTPUT, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return false;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        g_ptr_array_add(lines, g_strchomp(line));
    }
    char **answers = (char **)lines->pdata;
    bool improved = false;
    /* A driver that crashed is blamed for the script that it died in, not for those after it. */
    for (guint s = 0; s < build->scripts->len && (*answers || !build->shortest); s++)
        improved |= compare_script(build, build->scripts->pdata[s], &answers);
    propose_shorter(build, improved);
    return true;
}

/* Runs every build that has scripts waiting. `*more` tells whether any had. */
static bool run_round(Verifier *verifier, bool *more)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < verifier->builds->len; i++) {
        Build *build = verifier->builds->pdata[i];
        if (build->scripts->len == 0)
            continue;
        g_ptr_array_add(folders, build->folder);
        if (!write_orders(build, verifier->problems))
            return false;
    }
    *more = folders->len > 0;
    if (!*more)
        return true;
    bool ran = verifier->options->code.target->run((const char *const *)folders->pdata,
                                                   verifier->problems);
    bool differs = false;
    for (guint i = 0; i < verifier->builds->len; i++) {
        Build *build = verifier->builds->pdata[i];
        if (build->scripts->len > 0 && !compare(build)) {
            if (ran)
                et_report(verifier->problems, ET_ERROR, 0,
                          _("the generated code gave no answer, so nothing was verified"));
            return false;
        }
        differs |= build->shortest != NULL;
    }
    *more = ran;
    return ran || differs;
}

static void report_difference(const Build *build)
{
    EtVerification *verification = build->verification;
    if (!build->shortest || verification->difference)
        return;
    GString *script = g_string_new(NULL);
    for (guint i = 0; i < build->shortest->len; i++)
        g_string_append_printf(script, "%s\n", ((EtInput *)build->shortest->pdata[i])->text);
    verification->difference = g_string_free(script, FALSE);
    verification->expected =
        et_protocol_describe(verification->plan, build->expected, build->actual);
    verification->actual = et_protocol_describe(verification->plan, build->actual, build->expected);
}

static bool verify_all(Verifier *verifier, EtVerification *verifications, int count)
{
    bool hooked = verifier->options->code.extras & ET_WITH_HOOK;
    for (int i = 0; i < count; i++) {
        g_autoptr(GPtrArray) scripts = gather_scripts(verifier, &verifications[i]);
        if (!scripts || !add_build(verifier, &verifications[i], scripts, true) ||
            (!hooked && !add_build(verifier, &verifications[i], scripts, false)))
            return false;
    }
    bool more = true;
    for (int round = 0; more && round <= MOST_SHORTENINGS; round++)
        if (!run_round(verifier, &more))
            return false;
    for (guint i = 0; i < verifier->builds->len; i++)
        report_difference(verifier->builds->pdata[i]);
    return true;
}

bool et_verify(EtVerification *verifications, int count, const EtVerifyOptions *options,
               EtDiagnostics *problems)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *made = g_dir_make_tmp("etape-verify-XXXXXX", &error);
    if (!made)
        return et_fail(problems, 0, "%s", error->message);
    g_autofree char *folder = g_canonicalize_filename(made, NULL);
    g_autoptr(GPtrArray) builds = g_ptr_array_new_with_free_func(build_free);
    g_autoptr(GPtrArray) owners = list_of_lists();
    bool decided =
        verify_all(&(Verifier){options, folder, builds, owners, problems}, verifications, count);
    et_folder_remove(folder);
    return decided;
}
