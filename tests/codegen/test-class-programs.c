/* Generated C++ and C# in programs written against their interfaces. */

#include "codegen/targets.h"
#include "codegen/targets/csharp/stand-in.h"
#include "support/programs.h"
#include "support/runs.h"
#include "support/support.h"

#define STRICT "-std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Werror -fno-exceptions -fno-rtti"

static void copy_in(const Shell *shell, const char *relative, const char *name)
{
    g_autofree char *path = source_path(relative);
    g_autofree char *text = read_text(path);
    shell_write(shell, name, text);
}

static void export_cpp(const Shell *shell, const char *name, EtCodeOptions options)
{
    g_autofree char *path = g_build_filename(shell->folder, name, NULL);
    g_autoptr(EtPlan) plan = plan_taking(load_document(path));
    options.target = et_target_find("cpp");
    g_autoptr(GPtrArray) files = et_generate(plan, &options, NULL);
    g_assert_true(et_sources_write(files, shell->folder, NULL, NULL));
}

static void test_butterflies(void)
{
    if (!have("g++"))
        return;
    g_autoptr(Shell) shell = shell_new();
    copy_in(shell, "data/examples/papillon.fsm.json", "papillon.fsm.json");
    copy_in(shell, "data/examples/butterflies/butterflies.cpp", "butterflies.cpp");
    export_cpp(shell, "papillon.fsm.json", (EtCodeOptions){.settings[ET_SETTING_EVERY] = "4"});
    assert_output(shell,
                  "g++ " STRICT " -O2 -c papillon.cpp; nm -uC papillon.o | grep -E "
                  "'alloc|operator|cxa' | grep -v pure_virtual || true",
                  "");
    g_autofree char *out =
        output_of(shell, "g++ " STRICT " -O2 butterflies.cpp papillon.o; ./a.out");
    assert_contains(out, "30 s: 10000 flying, 10000 frightened");
    assert_contains(out, "10000 butterflies of");
    g_assert_true(
        g_regex_match_simple("60 s: +\\d{3,4} flying, +0 frightened, +\\d{5,} sips", out, 0, 0));
}

static void test_base_class_and_skipping(void)
{
    if (!have("g++"))
        return;
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json",
                        "'variables': [{'name': 'total', 'type': 'time'}], 'actions': [{'name': "
                        "'act'}], 'states': [{'id': 'A', 'update': 'total += dt; act()'}]");
    shell_write(shell, "engine.h",
                "namespace engine { struct Actor { explicit Actor(int n) : id(n) {} virtual "
                "~Actor() = default; int id; }; }\n");
    copy_in(shell, "tests/codegen/hosts/skipping.cpp.in", "main.cpp");
    export_cpp(
        shell, "m.fsm.json",
        (EtCodeOptions){.extras = ET_WITH_STARTER, .settings = {"engine::Actor", "engine.h", "3"}});
    assert_output(shell, "g++ " STRICT " main.cpp test.cpp; ./a.out",
                  "0/10 0/10 30/10 30/40 30/40 60/40 60/70 0 1 90 9\n");
}

static void test_unity(void)
{
    if (!have("mcs"))
        return;
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json",
                        "'actions': [{'name': 'flag'}, {'name': 'jump'}, {'name': 'unassigned'}, "
                        "{'name': 'count', 'params': [{'name': 'n', 'type': 'int'}]},"
                        " {'name': 'speed', 'params': [{'name': 'x', 'type': 'float'}]}],"
                        "'states': [{'id': 'A', 'entry': 'flag(); unassigned(); count(3)', "
                        "'update': 'speed(dt)', 'fixed_update': 'if (dt == 10ms) { jump() }'}]");
    copy_in(shell, "data/examples/papillon.fsm.json", "papillon.fsm.json");
    copy_in(shell, "tests/codegen/hosts/unity.cs.in", "Game.cs");
    shell_write(shell, "UnityEngine.cs", ET_UNITY_STAND_IN);
    assert_etape(shell, 0, "export", "m.fsm.json", "--to", "csharp", "--style", "unity",
                 "--starter", "-o", "a");
    assert_etape(shell, 0, "export", "papillon.fsm.json", "--to", "csharp", "--style", "unity",
                 "--starter", "-o", "b");
    assert_output(shell, "mcs -warnaserror -checked+ -out:game.exe *.cs */*.cs; mono game.exe",
                  "flag=True count=3 speed=0.02 jump! \n0 True Running\nFalse True\nTrue\n");
}

static const char awkward[] =
    "'note': '</summary> & $T %s \\u2028 x \\\\',"
    "'events': [{'name': 'event', 'params': [{'name': 'trigger', 'type': 'int'}, {'name': 'out', "
    "'type': 'bool'}, {'name': 'at', 'type': 'float'}]}],"
    "'variables': [{'name': 'Variables', 'type': 'int'}, {'name': 'equals', 'type': 'float'}, "
    "{'name': 'errno', 'type': 'bool'}, {'name': 'save_size', 'type': 'time', 'initial': 2, "
    "'const': true}],"
    "'conditions': [{'name': 'status'}, {'name': 'free', 'type': 'int'}, {'name': 'name', 'type': "
    "'time'}, {'name': 'to_string', 'type': 'float'}],"
    "'actions': [{'name': 'draw', 'note': 'a \\\\'}, {'name': 'update'}, {'name': 'save'}, "
    "{'name': 'exact'}, {'name': 'assert'}, {'name': 'State'}, {'name': 'value'},"
    " {'name': 'class', 'params': [{'name': 'string', 'type': 'string'}, {'name': 'this', 'type': "
    "'int'}]}],"
    "'states': [{'id': 'None', 'entry': 'draw(); save(); class(`é?\?/`, free + 1)'}, {'id': 'level "
    "2'}, {'id': 'level2'}, {'id': '2D'}, {'id': 'State'}, {'id': 'num states'}],"
    "'transitions': [{'from': 'None', 'to': 'level2', 'after': 'save_size', 'weight': 1}, {'from': "
    "'level2', 'to': 'None', 'on': 'event', 'guard': 'status && out', 'do': 'equals = to_string / "
    "at; Variables = trigger'}]";

static void test_awkward_names(void)
{
    if (!have("clang++") || !have("mcs"))
        return;
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "m.fsm.json", awkward);
    shell_write(shell, "UnityEngine.cs", ET_UNITY_STAND_IN);
    static const char *const kinds[][2] = {
        {"cpp", "functions"}, {"csharp", "plain"}, {"csharp", "unity"}};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        assert_etape(shell, 0, "export", "m.fsm.json", "--to", kinds[i][0], "--style", kinds[i][1],
                     "--starter", "--trace", "--hook", "--names", "-o", ".");
    shell_write(
        shell, "main.cpp",
        "#include <assert.h>\n#include <errno.h>\n#include \"my_test.hxx\"\nMyTest machine;\n");
    assert_output(
        shell,
        "clang++ " STRICT
        " -fsyntax-only *.cpp; mcs -warnaserror -langversion:6 -t:library -out:all.dll *.cs",
        "");
    assert_etape(shell, 0, "verify", "m.fsm.json", "--to", "cpp", "--runs", "3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cpp/butterflies", test_butterflies);
    g_test_add_func("/cpp/base-class-and-skipping", test_base_class_and_skipping);
    g_test_add_func("/csharp/unity", test_unity);
    g_test_add_func("/classes/awkward-names", test_awkward_names);
    return g_test_run();
}
