/* Generated code against the simulator. For a longer run, set ETAPE_CHARTS to a count, and perhaps
 * ETAPE_FIRST_CHART to the first seed. */

#include "codegen/verify.h"
#include "formats/native/native.h"
#include "support/kept-answers.h"
#include "support/random-chart.h"
#include "support/runs.h"
#include "support/support.h"

#define WARNINGS "-Wall -Wextra -Wpedantic -Wconversion -Werror"
#define STRICT "-std=c99 " WARNINGS

enum {
    BATCH = 50
};

typedef struct {
    const char *name;
    const char *target, *style;
    const char *compiler, *flags;
    int first_chart, n_charts;
} Setup;

static const Setup setups[] = {
    {"c-switch", "c", "switch", "gcc", STRICT, 0, 200},
    {"c-functions", "c", "functions", "gcc", STRICT, 0, 200},
    {"c-switch-clang-ubsan", "c", "switch", "clang",
     STRICT " -fsanitize=undefined -fsanitize-trap=undefined", 200, 40},
    {"c-functions-clang-ubsan", "c", "functions", "clang",
     STRICT " -fsanitize=undefined -fsanitize-trap=undefined", 240, 40},
    {"c-optimised", "c", "switch", "gcc", "-Wall -Wextra -Werror -O2 -march=native", 280, 20},
    {"cpp", "cpp", NULL, "g++", WARNINGS " -fno-exceptions -fno-rtti", 300, 12},
    {"cpp-clang", "cpp", NULL, "clang++", WARNINGS, 312, 6},
    {"csharp-plain", "csharp", "plain", "mcs", "-warnaserror", 320, 50},
    {"csharp-unity", "csharp", "unity", "mcs", "-warnaserror", 370, 25},
    {"gdscript-match", "gdscript", "match", NULL, NULL, 0, 60},
    {"gdscript-nodes", "gdscript", "nodes", NULL, NULL, 60, 30},
};

static bool prepare(const Setup *setup)
{
    const char *tool = setup->compiler ? setup->compiler : g_getenv("GODOT");
    g_autofree char *path = g_find_program_in_path(tool ? tool : "godot");
    if (!path) {
        g_test_skip_printf("%s is not installed", tool ? tool : "godot");
        return false;
    }
    if (setup->compiler) {
        /* Meson has freed memory overwritten, which is meant for the drivers. */
        g_autofree char *compiler = g_strconcat("env -u MALLOC_PERTURB_ ", setup->compiler, NULL);
        /* It links a driver in half the time. */
        g_autofree char *gold = g_find_program_in_path("ld.gold");
        g_autofree char *flags = g_strconcat(setup->flags, " -pipe -fno-asynchronous-unwind-tables",
                                             gold ? " -fuse-ld=gold" : "", NULL);
        g_setenv("CC", compiler, TRUE);
        g_setenv("CFLAGS", flags, TRUE);
        g_setenv("CXX", compiler, TRUE);
        g_setenv("CXXFLAGS", flags, TRUE);
        g_setenv("CSC", setup->compiler, TRUE);
        g_setenv("CSFLAGS", setup->flags, TRUE);
    }
    return true;
}

/* Verifies the machines, and empties the list. */
static void assert_agreement(const Setup *setup, GArray *machines, EtExtras extras)
{
    const EtTarget *target = keeping_answers(et_target_find(setup->target), setup->name);
    EtVerifyOptions options = {{target, setup->style, extras}, 1, 6, 50};
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    if (!et_verify((EtVerification *)machines->data, (int)machines->len, &options, problems))
        g_error("%s", et_diagnostics_format(problems, NULL));
    for (guint i = 0; i < machines->len; i++) {
        EtVerification *machine = &g_array_index(machines, EtVerification, i);
        if (machine->difference)
            g_error("%s%s\n%s\nsimulator: %s\ngenerated: %s", et_diagnostics_format(problems, NULL),
                    et_native_write(machine->plan->document), machine->difference,
                    machine->expected, machine->actual);
        g_assert_cmpint(machine->n_steps, >, machine->n_scripts);
        et_plan_unref(machine->plan);
        g_free((char *)machine->script);
    }
    g_array_set_size(machines, 0);
}

/* The simulator gives each of these machines' traces, so code that agrees with it does too. */
static void test_reference_machines(gconstpointer data)
{
    if (!prepare(data))
        return;
    g_autoptr(GPtrArray) stems = reference_machines();
    g_autoptr(GArray) machines = g_array_new(FALSE, FALSE, sizeof(EtVerification));
    for (guint i = 0; i < stems->len; i++) {
        g_autofree char *path = g_strconcat(stems->pdata[i], ET_NATIVE_SUFFIX, NULL);
        g_autofree char *inputs = g_strconcat(stems->pdata[i], ".inputs", NULL);
        EtVerification machine = {plan_taking(load_document(path)), read_text(inputs)};
        g_array_append_val(machines, machine);
    }
    assert_agreement(data, machines, ET_WITH_NAMES);
}

static int number_from(const char *variable, int otherwise)
{
    const char *text = g_getenv(variable);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : otherwise;
}

static void test_random_charts(gconstpointer data)
{
    const Setup *setup = data;
    if (!prepare(setup))
        return;
    int first = number_from("ETAPE_FIRST_CHART", setup->first_chart);
    int end = first + number_from("ETAPE_CHARTS", setup->n_charts);
    g_autoptr(GArray) machines = g_array_new(FALSE, FALSE, sizeof(EtVerification));
    for (int seed = first; seed < end; seed++) {
        EtDocument *document = random_chart((guint32)seed);
        char *script = random_script(document, (guint32)seed, 50);
        EtVerification machine = {plan_taking(document), script};
        g_array_append_val(machines, machine);
        if (machines->len == BATCH || seed + 1 == end) {
            assert_agreement(setup, machines, 0);
            g_test_message("charts up to %d agree", seed);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autofree char *references = g_strdup_printf("/agreement/%s/references", setups[i].name);
        g_autofree char *random = g_strdup_printf("/agreement/%s/random", setups[i].name);
        g_test_add_data_func(references, &setups[i], test_reference_machines);
        g_test_add_data_func(random, &setups[i], test_random_charts);
    }
    return g_test_run();
}
