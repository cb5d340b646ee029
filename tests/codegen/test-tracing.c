/* The trace that generated code writes, against that of `etape run --json`. */

#include "codegen/targets.h"
#include "codegen/verify-protocol.h"
#include "formats/native/native.h"
#include "support/command.h"
#include "support/kept-answers.h"
#include "support/runs.h"
#include "support/support.h"

#include <json-glib/json-glib.h>

#define STRICT "-Wall -Wextra -Wpedantic -Wconversion -Werror"

typedef struct {
    const char *target, *tool;
    guint stride; /* slow compilers get only some of the machines */
} Setup;

static const Setup setups[] = {
    {"c", "cc", 1},
    {"cpp", "c++", 3},
    {"csharp", "mcs", 4},
};

/* The inputs that generated code has a function for, and those that only set a value. */
static bool is_traced(const EtPlan *plan, const EtInput *input)
{
    if (input->kind == ET_INPUT_EVENT)
        return input->index < plan->other_event;
    if (input->kind == ET_INPUT_WAIT || input->kind == ET_INPUT_FRAME)
        return input->value.i <= G_MAXUINT32;
    return input->kind == ET_INPUT_SLEEP || input->kind == ET_INPUT_WAKE ||
           input->kind == ET_INPUT_FORCE;
}

static bool is_silent(const EtInput *input)
{
    return input->kind == ET_INPUT_SET_VARIABLE || input->kind == ET_INPUT_SET_CONDITION ||
           input->kind == ET_INPUT_SEED;
}

static JsonArray *parse_lines(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    JsonArray *all = json_array_new();
    for (char **line = lines; line[1]; line++) {
        JsonNode *node = json_from_string(*line, NULL);
        if (!node)
            g_error("not JSON: %s", *line);
        json_array_add_element(all, node);
    }
    return all;
}

static JsonArray *generated_trace(const Setup *setup, const Shell *shell, const EtPlan *plan,
                                  const GPtrArray *inputs)
{
    const EtTarget *target = keeping_answers(et_target_find(setup->target), "tracing");
    const EtCodeOptions options = {target, NULL, ET_WITH_TRACE};
    g_autoptr(GString) orders = g_string_new(NULL);
    et_protocol_order(orders, plan, NULL, 0);
    for (guint i = 0; i < inputs->len; i++)
        if (is_traced(plan, inputs->pdata[i]) || is_silent(inputs->pdata[i]))
            et_protocol_order(orders, plan, inputs->pdata[i], 0);
    shell_write(shell, ET_DRIVER_INPUT, orders->str);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GPtrArray) files = et_generate_driven(plan, &options, problems);
    if (!et_sources_write(files, shell->folder, NULL, problems) ||
        (target->build && !target->build(shell->folder, files, problems)) ||
        !target->run((const char *[]){shell->folder, NULL}, problems))
        g_error("%s", et_diagnostics_format(problems, NULL));
    g_autofree char *text = shell_read(shell, ET_DRIVER_TRACE);
    return parse_lines(text);
}

static void assert_same_line(JsonObject *ours, JsonObject *theirs, const char *path)
{
    static const char *const keys[] = {"input", "did",  "active",     "vars",
                                       "done",  "time", "transitions"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *actual = json_to_string(json_object_get_member(ours, keys[i]), FALSE);
        g_autofree char *expected = json_to_string(json_object_get_member(theirs, keys[i]), FALSE);
        if (!json_node_equal(json_object_get_member(ours, keys[i]),
                             json_object_get_member(theirs, keys[i])))
            g_error("%s: %s is %s, not %s", path, keys[i], actual, expected);
    }
    g_assert_cmpstr(json_object_get_string_member(ours, "instance"), ==, "driver");
}

/* The simulator is given the inputs as the trace spells them, so those must read back too. */
static void assert_same_trace(const Setup *setup, const char *stem)
{
    g_autofree char *path = g_strconcat(stem, ET_NATIVE_SUFFIX, NULL);
    g_autofree char *script_path = g_strconcat(stem, ".inputs", NULL);
    g_autofree char *script = read_text(script_path);
    g_autoptr(EtPlan) plan = plan_taking(load_document(path));
    g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(JsonArray) ours = generated_trace(setup, shell, plan, inputs);

    g_autoptr(GString) replay = g_string_new(NULL);
    g_auto(EtInts) places = {0};
    et_ints_add(&places, 0);
    for (guint i = 0, place = 0; i < inputs->len; i++) {
        const EtInput *input = inputs->pdata[i];
        if (is_silent(input)) {
            g_string_append_printf(replay, "%s\n", input->text);
            place++;
        } else if (is_traced(plan, input)) {
            JsonObject *line = json_array_get_object_element(ours, (guint)places.n);
            g_string_append_printf(replay, "%s\n", json_object_get_string_member(line, "input"));
            et_ints_add(&places, (int)++place);
        }
    }
    g_assert_cmpuint(json_array_get_length(ours), ==, (guint)places.n);
    assert_etape(shell, 0, "run", path, "--json", "-i", replay->str);
    g_autoptr(JsonArray) theirs = parse_lines(shell->out);
    ET_EACH (place, places)
        assert_same_line(json_array_get_object_element(ours, (guint)place_at),
                         json_array_get_object_element(theirs, (guint)place), path);
}

static void test_same_as_the_simulator(gconstpointer data)
{
    const Setup *setup = data;
    g_autofree char *tool = g_find_program_in_path(setup->tool);
    if (!tool) {
        g_test_skip_printf("%s is not installed", setup->tool);
        return;
    }
    g_autoptr(GPtrArray) stems = reference_machines();
    for (guint i = 0; i < stems->len; i += setup->stride)
        assert_same_trace(setup, stems->pdata[i]);
}

int main(int argc, char **argv)
{
    g_setenv("CFLAGS", "-std=c99 " STRICT, TRUE);
    g_setenv("CXXFLAGS", STRICT, TRUE);
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autofree char *name = g_strdup_printf("/tracing/%s", setups[i].target);
        g_test_add_data_func(name, &setups[i], test_same_as_the_simulator);
    }
    return g_test_run();
}
