/* Generated GDScript as a Godot user meets it. The scripts that do the checking are in godot/. */

#include "codegen/targets.h"
#include "codegen/tree/names.h"
#include "codegen/verify-protocol.h"
#include "codegen/verify.h"
#include "formats/native/native.h"
#include "support/command.h"
#include "support/kept-answers.h"
#include "support/runs.h"
#include "support/support.h"

#include <json-glib/json-glib.h>
#include <string.h>

#define EXAMPLE "data/examples/godot"
#define PLATFORMER "data/examples/platformer.fsm.json"

static bool has_godot(void)
{
    g_autoptr(GPtrArray) command = et_tool_command("GODOT", "godot", NULL);
    if (!command)
        g_test_skip("godot is not installed");
    return command != NULL;
}

/* Runs Godot in the shell's folder. It must neither fail nor warn. */
static char *run_godot(const Shell *shell, const char *arguments)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GPtrArray) command = et_tool_command("GODOT", "godot", problems);
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
    g_ptr_array_add(command, g_strdup("--headless"));
    for (int i = 0; words[i]; i++)
        g_ptr_array_add(command, g_strdup(words[i]));
    char *output = NULL;
    if (!et_tool_run(command, shell->folder, &output, problems) || strstr(output, "ERROR") ||
        strstr(output, "WARNING"))
        g_error("%s", output);
    return output;
}

static void copy_in(const Shell *shell, const char *folder, const char *name)
{
    g_autofree char *relative = g_build_filename(folder, name, NULL);
    g_autofree char *path = source_path(relative);
    g_autofree char *text = read_text(path);
    shell_write(shell, name, text);
}

static void assert_checks_pass(const Shell *shell, const char *script)
{
    copy_in(shell, "tests/codegen/godot", "checks.gd");
    copy_in(shell, "tests/codegen/godot", script);
    g_autofree char *arguments = g_strconcat("--fixed-fps 60 --quit-after 2000 -s ", script, NULL);
    g_autofree char *output = run_godot(shell, arguments);
    assert_contains(output, "passed");
}

/* What Godot's editor would note on opening the project, which takes it many seconds. */
static void register_classes(Shell *shell, const char *const *files)
{
    g_autoptr(GString) list = g_string_new("list=[");
    for (int i = 0; files[i]; i++) {
        g_autofree char *text = shell_read(shell, files[i]);
        const char *name = text ? strstr(text, "\nclass_name ") + strlen("\nclass_name ") : NULL;
        if (name)
            g_string_append_printf(
                list,
                "{\"base\": &\"Node\", \"class\": &\"%.*s\", \"icon\": \"\", \"is_abstract\": "
                "false, \"is_tool\": false, \"language\": &\"GDScript\", \"path\": \"res://%s\"},",
                (int)strcspn(name, "\n"), name, files[i]);
    }
    g_string_append(list, "]\n");
    g_autofree char *folder = g_build_filename(shell->folder, ".godot", NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    shell_write(shell, ".godot/global_script_class_cache.cfg", list->str);
}

static void test_example_is_fresh(void)
{
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *machine = source_path(PLATFORMER);
    assert_etape(shell, 0, "export", machine, "--to", "gdscript", "-o", ".");
    g_autofree char *fresh = shell_read(shell, "platformer.gd");
    g_autofree char *path = source_path(EXAMPLE "/platformer.gd");
    g_autofree char *shipped = read_text(path);
    if (!g_str_equal(fresh, shipped))
        g_error("stale; run: etape export " PLATFORMER " --to gdscript -o " EXAMPLE);
}

static void test_example_plays(void)
{
    static const char *const files[] = {"project.godot", "level.tscn", "player.gd", "platformer.gd",
                                        "platformer_host.gd"};
    if (!has_godot())
        return;
    g_autoptr(Shell) shell = shell_new();
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        copy_in(shell, EXAMPLE, files[i]);
    register_classes(shell, (const char *[]){"platformer.gd", NULL});
    assert_checks_pass(shell, "play.gd");
}

static void test_node(gconstpointer style)
{
    if (!has_godot())
        return;
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *gun = source_path("tests/codegen/godot/gun.fsm.json");
    g_autofree char *platformer = source_path(PLATFORMER);
    assert_etape(shell, 0, "export", gun, "--to", "gdscript", "--style", style, "--trace", "-o",
                 ".");
    assert_etape(shell, 0, "export", platformer, "--to", "gdscript", "--style", style, "--trace",
                 "-o", ".");
    shell_write(shell, "project.godot", "config_version=5\n");
    copy_in(shell, "tests/codegen/godot", "my_firing.gd");
    shell_write(shell, "state.gd", "extends Node\nclass_name State\n");
    shell_write(shell, "machine.gd", "extends Node\nclass_name Machine\n");
    register_classes(shell, (const char *[]){"gun.gd", "gun_state.gd", "state.gd", "machine.gd",
                                             "platformer.gd", "platformer_state.gd", NULL});
    assert_checks_pass(shell, "node.gd");
}

static void test_users_file_is_kept(void)
{
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *machine = source_path(PLATFORMER);
    assert_etape(shell, 0, "export", machine, "--to", "gdscript", "--style", "nodes", "-o", ".");
    shell_write(shell, "platformer_host.gd", "# mine\n");
    assert_etape(shell, 0, "export", machine, "--to", "gdscript", "--style", "nodes", "-o", ".");
    g_autofree char *host = shell_read(shell, "platformer_host.gd");
    g_assert_cmpstr(host, ==, "# mine\n");
}

/* Writes a machine, its driver and the orders for the inputs that generated code can trace. Gives
 * the lines of `etape run`, less those for setting values, which is no call in generated code. */
static GPtrArray *prepare_trace(Shell *shell, EtPlan *plan, const char *script, const char *style)
{
    EtCodeOptions options = {&et_gdscript_target, style, ET_WITH_TRACE};
    g_autoptr(GPtrArray) files = et_generate_driven(plan, &options, NULL);
    g_assert_true(et_sources_write(files, shell->folder, NULL, NULL));
    g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
    g_autoptr(GString) orders = g_string_new(NULL);
    g_autoptr(GString) kept = g_string_new(NULL);
    g_auto(EtInts) traced = {0};
    et_protocol_order(orders, plan, NULL, 0);
    et_ints_add(&traced, true);
    for (guint i = 0; i < inputs->len; i++) {
        const EtInput *input = inputs->pdata[i];
        bool is_long = (input->kind == ET_INPUT_WAIT || input->kind == ET_INPUT_FRAME) &&
                       input->value.i > G_MAXUINT32;
        if (is_long || input->kind == ET_INPUT_EXPECT || input->kind == ET_INPUT_CHOOSE ||
            (input->kind == ET_INPUT_EVENT && !plan->events[input->index].named))
            continue;
        et_protocol_order(orders, plan, input, 0);
        g_string_append_printf(kept, "%s\n", input->text);
        et_ints_add(&traced, input->kind != ET_INPUT_SET_VARIABLE &&
                                 input->kind != ET_INPUT_SET_CONDITION &&
                                 input->kind != ET_INPUT_SEED);
    }
    g_autofree char *machine = et_native_write(plan->document);
    shell_write(shell, "machine.fsm.json", machine);
    shell_write(shell, "script", kept->str);
    shell_write(shell, ET_DRIVER_INPUT, orders->str);
    assert_etape(shell, 0, "run", "machine.fsm.json", "script", "--json");
    g_auto(GStrv) lines = g_strsplit(shell->out, "\n", -1);
    GPtrArray *expected = g_ptr_array_new_with_free_func(g_free);
    ET_EACH (has_line, traced)
        if (has_line)
            g_ptr_array_add(expected, g_strdup(lines[has_line_at]));
    return expected;
}

/* An input in one spelling, as a trace gives times in microseconds. */
static char *order_of(EtPlan *plan, JsonObject *line)
{
    const char *text = json_object_get_string_member(line, "input");
    g_autoptr(GPtrArray) inputs = text ? et_inputs_parse(plan, text, NULL) : NULL;
    GString *order = g_string_new(NULL);
    et_protocol_order(order, plan, text ? inputs->pdata[0] : NULL, 0);
    return g_string_free(order, FALSE);
}

static void assert_same_line(EtPlan *plan, const char *actual, const char *expected)
{
    g_autoptr(JsonNode) ours = json_from_string(actual, NULL);
    g_autoptr(JsonNode) theirs = json_from_string(expected, NULL);
    g_assert_nonnull(ours);
    JsonObject *line = json_node_get_object(ours);
    g_assert_cmpstr(json_object_get_string_member(line, "instance"), ==, "driven");
    g_autofree char *our_input = order_of(plan, line);
    g_autofree char *their_input = order_of(plan, json_node_get_object(theirs));
    g_assert_cmpstr(our_input, ==, their_input);
    json_object_remove_member(line, "instance");
    json_object_remove_member(line, "input");
    json_object_remove_member(json_node_get_object(theirs), "input");
    if (!json_node_equal(ours, theirs))
        g_error("%s\nGodot:     %s\nsimulator: %s", plan->name, actual, expected);
}

static void test_trace(gconstpointer style)
{
    if (!has_godot())
        return;
    g_autoptr(GPtrArray) stems = reference_machines();
    g_autoptr(GPtrArray) shells = g_ptr_array_new_with_free_func((GDestroyNotify)shell_free);
    g_autoptr(GPtrArray) plans = g_ptr_array_new_with_free_func((GDestroyNotify)et_plan_unref);
    g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < stems->len; i++) {
        g_autofree char *path = g_strconcat(stems->pdata[i], ET_NATIVE_SUFFIX, NULL);
        g_autofree char *inputs = g_strconcat(stems->pdata[i], ".inputs", NULL);
        g_autofree char *script = read_text(inputs);
        Shell *shell = shell_new();
        g_ptr_array_add(shells, shell);
        g_ptr_array_add(folders, shell->folder);
        g_ptr_array_add(plans, plan_taking(load_document(path)));
        g_ptr_array_add(traces, prepare_trace(shell, plans->pdata[i], script, style));
    }
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    const EtTarget *target = keeping_answers(&et_gdscript_target, "godot");
    if (!target->run((const char *const *)folders->pdata, problems))
        g_error("%s", et_diagnostics_format(problems, NULL));
    for (guint i = 0; i < stems->len; i++) {
        const GPtrArray *expected = traces->pdata[i];
        g_autofree char *text = shell_read(shells->pdata[i], "trace.jsonl");
        g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
        g_assert_cmpuint(g_strv_length(lines), ==, expected->len);
        for (guint line = 0; line < expected->len; line++)
            assert_same_line(plans->pdata[i], lines[line], expected->pdata[line]);
    }
}

static void add_words(GHashTable *names, const char *text)
{
    g_auto(GStrv) words = g_regex_split_simple("[^A-Za-z0-9_]+", text, 0, 0);
    for (int i = 0; words[i]; i++)
        if (g_ascii_isalpha(words[i][words[i][0] == '_']))
            g_hash_table_add(names, et_snake_case(words[i]));
}

typedef struct {
    const char *style;
    EtExtras extras;
    guint most;        /* names in one machine */
    const char *list;  /* where the things go in the machine */
    const char *entry; /* each @ is the name */
    const char *rest;
} Naming;

/* A machine in which things of one kind bear the names, as their symbols. */
static EtPlan *plan_with_names(const Naming *naming, gpointer *names, guint count)
{
    g_autoptr(GString) members = g_string_new(naming->list);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GString) entry = g_string_new(naming->entry);
        g_string_replace(entry, "@", names[i], 0);
        g_string_append_printf(members, "%s%s", i > 0 ? "," : "", entry->str);
    }
    g_string_append(members, naming->rest);
    return plan_taking(document_from(members->str));
}

/* In several machines, as Godot takes very long over a very large enumeration. */
static void assert_names_work(const Naming *naming, GHashTable *names)
{
    guint count = 0;
    g_autofree gpointer *words = g_hash_table_get_keys_as_array(names, &count);
    g_autoptr(GArray) machines = g_array_new(FALSE, FALSE, sizeof(EtVerification));
    for (guint first = 0; first < count; first += naming->most) {
        EtVerification machine = {
            plan_with_names(naming, words + first, MIN(naming->most, count - first))};
        g_array_append_val(machines, machine);
    }
    const EtTarget *target = keeping_answers(&et_gdscript_target, "godot");
    EtVerifyOptions options = {{target, naming->style, ET_WITH_HOOK | naming->extras}, 1, 1, 3};
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    if (!et_verify((EtVerification *)machines->data, (int)machines->len, &options, problems) ||
        et_diagnostics_first_error(problems))
        g_error("%s", et_diagnostics_format(problems, NULL));
    for (guint i = 0; i < machines->len; i++) {
        g_assert_cmpstr(g_array_index(machines, EtVerification, i).difference, ==, NULL);
        et_plan_unref(g_array_index(machines, EtVerification, i).plan);
    }
}

/* The machine whose name would give one of Godot's classes gets another class name. */
static void assert_class_is_not_taken(const char *type)
{
    const char *ending = g_str_has_suffix(type, "State") ? "State" : "Machine";
    if (!g_str_has_suffix(type, ending))
        return;
    g_autofree char *members = g_strdup_printf("'prefix':'%.*s','states':[{'id':'A'}]",
                                               (int)(strlen(type) - strlen(ending)), type);
    g_autoptr(EtPlan) plan = plan_taking(document_from(members));
    g_autoptr(GPtrArray) files =
        et_generate(plan, &(EtCodeOptions){&et_gdscript_target, "nodes"}, NULL);
    g_autofree char *line = g_strdup_printf("class_name %s\n", type);
    for (guint i = 0; i < files->len; i++)
        g_assert_null(strstr(((EtSourceFile *)files->pdata[i])->text, line));
}

#define USES_MUCH                                                                                  \
    "'conditions':[{'name':'r','type':'float'}],'states':[{'id':'P','type':'parallel','states':[{" \
    "'id':'A'},"                                                                                   \
    "{'id':'B','states':[{'id':'C'},{'id':'D'}]}]}],'transitions':[{'from':'C','to':'D','on':'go'" \
    ",'weight':2,"                                                                                 \
    "'guard':'int(lerp(r, min(r, dt), max(r, 1) / r)) << 1 >> 1 / int(r) % 2 == "                  \
    "0'},{'from':'D','to':'C','after':'r'}]"

/* Godot's own names, and those in generated code, serve as users' names of every kind. */
static void test_names(void)
{
    static const Naming namings[] = {
        {"nodes", ET_WITH_NAMES | ET_WITH_TRACE, 2000, "'variables':[",
         "{'name':'v_@','symbol':'@','type':'int'}", "]," USES_MUCH},
        {"nodes", ET_WITH_NAMES | ET_WITH_TRACE, 2000, "'variables':[",
         "{'name':'v_@','symbol':'@','type':'int','const':true}", "]," USES_MUCH},
        {"match", 0, 2000, "'actions':[",
         "{'name':'f_@','symbol':'@','params':[{'name':'p','symbol':'@','type':'int'}]}",
         "]," USES_MUCH},
        {"match", 0, 50, "'events':[", "{'name':'e_@','symbol':'@'}", "]," USES_MUCH},
        {"match", 0, 50, "'variables':[{'name':'n','type':'int'}],'states':[",
         "{'id':'@','entry':'n += 1','exit':'n += 2'}", "]"},
    };
    if (!has_godot())
        return;
    g_autoptr(Shell) shell = shell_new();
    g_free(run_godot(shell, "--dump-extension-api"));
    assert_checks_pass(shell, "names.gd");
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *godots = shell_read(shell, "names.txt");
    add_words(names, godots);
    add_words(names, "tree range len load assert await breakpoint class_name namespace trait yield "
                     "pi tau inf nan");
    g_assert_cmpuint(g_hash_table_size(names), >, 400);
    g_autoptr(EtPlan) sample = plan_taking(document_from(USES_MUCH));
    EtCodeOptions options = {&et_gdscript_target, "nodes",
                             ET_WITH_HOOK | ET_WITH_NAMES | ET_WITH_TRACE};
    g_autoptr(GPtrArray) files = et_generate_driven(sample, &options, NULL);
    for (guint i = 0; i < files->len; i++)
        add_words(names, ((EtSourceFile *)files->pdata[i])->text);

    for (gsize i = 0; i < G_N_ELEMENTS(namings); i++)
        assert_names_work(&namings[i], names);

    g_autofree char *classes = shell_read(shell, "classes.txt");
    g_auto(GStrv) types = g_strsplit(classes, " ", -1);
    for (int i = 0; types[i]; i++)
        assert_class_is_not_taken(types[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("ETAPE_GODOT_STRICT", "1", TRUE);
    g_test_add_func("/godot/example/fresh", test_example_is_fresh);
    g_test_add_func("/godot/example/plays", test_example_plays);
    g_test_add_func("/godot/users-file", test_users_file_is_kept);
    g_test_add_data_func("/godot/node/match", "match", test_node);
    g_test_add_data_func("/godot/node/nodes", "nodes", test_node);
    g_test_add_data_func("/godot/trace/match", "match", test_trace);
    g_test_add_data_func("/godot/trace/nodes", "nodes", test_trace);
    g_test_add_func("/godot/names", test_names);
    return g_test_run();
}
