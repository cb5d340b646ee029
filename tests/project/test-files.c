/* Nothing is lost: old files open, saved files fit the schema, failed saves keep the old file, and
 * what is past a limit is refused. */

#include "base/bounds.h"
#include "formats/native/native.h"
#include "formats/registry.h"
#include "model/fields.h"
#include "support/programs.h"
#include "support/random-automaton.h"
#include "support/random-chart.h"
#include "support/support.h"

#include <string.h>

/* A release that changes the format adds a folder, and never edits these. */
static void test_released_files_open_whole(void)
{
    g_autofree char *folder = source_path("tests/released/1");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(Shell) shell = shell_new();
    int count = 0;
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, ".fsm.json"))
            continue;
        count++;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = read_text(path);
        assert_etape(shell, 0, "export", path, "--to", "json", "-o", "-");
        g_assert_cmpstr(shell->out, ==, text);
        assert_etape(shell, g_str_has_prefix(name, "draft") ? 2 : 0, "test", path);
    }
    g_assert_cmpint(count, ==, 7);
}

static void test_schema(void)
{
    g_autofree char *path = source_path("data/etape.schema.json");
    g_autofree char *schema = read_text(path);
    for (EtKind kind = 0; kind < ET_N_KINDS; kind++) {
        for (const EtField *field = et_fields_of(kind); field->key; field++) {
            g_autofree char *key = g_strdup_printf("\"%s\": {", field->key);
            assert_contains(schema, key);
        }
    }
    g_autoptr(Shell) shell = shell_new();
    for (guint32 seed = 0; seed < 80; seed++) {
        g_autoptr(EtDocument) document = seed < 70 ? random_chart(seed) : random_automaton(seed);
        g_autofree char *name = g_strdup_printf("%u.fsm.json", seed);
        g_autofree char *text = et_native_write(document);
        shell_write(shell, name, text);
    }
    shell_write(shell, "valid.py",
                "import json, sys, jsonschema\n"
                "judge = jsonschema.Draft202012Validator(json.load(open(sys.argv[1])))\n"
                "judge.check_schema(judge.schema)\n"
                "for path in sys.argv[2:]: judge.validate(json.load(open(path)))\n"
                "print(judge.is_valid({'etape': 1, 'states': [{'id': 'A', 'type': 'round'}]}))\n");
    assert_output(
        shell,
        "cd \"$ETAPE_SOURCE_DIR\"; /usr/bin/python3 \"$OLDPWD/valid.py\" data/etape.schema.json "
        "data/examples/*.fsm.json tests/released/1/*.fsm.json \"$OLDPWD\"/*.fsm.json",
        "False\n");
}

static void test_failed_saves(void)
{
    g_autoptr(Shell) shell = shell_new();
    assert_output(
        shell,
        "cp \"$ETAPE_SOURCE_DIR/data/examples/swordsman.fsm.json\" m.fsm.json; echo old >out.json",
        "");
    /* A limit on the size of files fails a write half way, as a full disk does. */
    assert_output(shell,
                  "(trap '' XFSZ; ulimit -f 1; \"$ETAPE\" export m.fsm.json --to json -o out.json "
                  "2>&1 || echo $?);"
                  "cat out.json; ls -A",
                  "etape: cannot write “out.json”: File too large\n2\nold\nm.fsm.json\nout.json\n");
    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "json", "-o", "/dev/full");
    assert_contains(shell->err, "No space left on device");
    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "json", "-o", "gone/out.json");
    assert_contains(shell->err, "cannot write “gone/out.json”: No such file");
    /* Not even root can write there. */
    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "json", "-o", "/proc/sys/out.json");
    assert_contains(shell->err, "cannot write");
    assert_output(shell,
                  "chmod 640 out.json; ln -s out.json link.json; \"$ETAPE\" export m.fsm.json --to "
                  "json -o link.json;"
                  "stat -c '%a %F' out.json link.json; cmp m.fsm.json out.json",
                  "640 regular file\n777 symbolic link\n");
}

static void test_merge_conflict(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write(shell, "m.fsm.json",
                "{\n\"etape\": 1,\n<<<<<<< HEAD\n\"name\": \"a\"\n=======\n\"name\": "
                "\"b\"\n>>>>>>> other\n}\n");
    assert_etape(shell, 2, "check", "m.fsm.json");
    assert_contains(shell->err, "m.fsm.json:3: this is a marker of a merge conflict");
}

static void assert_verdict(const char *start, const char *item, const char *closing, int count,
                           const char *end, int status, const char *said)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(GString) text = g_string_new(start);
    for (int i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%d", i);
        g_autoptr(GString) one = g_string_new(item);
        g_string_replace(one, "@", number, 0);
        g_string_append(text, one->str);
    }
    for (int i = 0; i < count; i++)
        g_string_append(text, closing);
    shell_write(shell, "file", g_strdelimit(g_string_append(text, end)->str, "'", '"'));
    assert_etape(shell, status, "check", "file");
    assert_contains(shell->err, said);
}

static void test_limits(void)
{
    static const char head[] = "{'etape': 1, 'states': [";
    assert_verdict(head, "{'id': 's@', 'states': [", "]}", 64, "]}", 0, "");
    assert_verdict(head, "{'id': 's@', 'states': [", "]}", ET_MAX_STATE_DEPTH + 1, "]}", 2, "100");
    assert_verdict(head, "[", "]", 1000000, "]}", 2, "256");
    assert_verdict(head, "{'id': 's@'},", "", ET_MAX_STATES, "{'id': 'last'}]}", 2, "200000");
    assert_verdict("{'etape': 1, 'x': [", "0,", "", ET_MAX_JSON_VALUES, "0]}", 2, "values");
    assert_verdict("{'etape': 1, 'states': [{'id': 'A', 'entry': 'f(", "(", ")", 5000, ")'}]}", 1,
                   "deep");
    assert_verdict("{'etape': 1, 'states': [{'id': 'A', 'entry': '", "f();", "", 20000, "'}]}", 1,
                   "long");
    assert_verdict("@startuml\n", "state s@ {\n", "}\n", 5000, "@enduml\n", 2, "deep");
    assert_verdict("<scxml>", "<state id='s@'>", "</state>", 5000, "</scxml>", 2, "");
    g_autoptr(Shell) shell = shell_new();
    assert_etape(shell, 2, "check", "/dev/zero");
    assert_contains(shell->err, "64");
}

/* French writes 1,5 for 1.5. */
static void test_decimal_comma(void)
{
    g_autoptr(Shell) shell = shell_new();
    assert_output(
        shell,
        "localedef -i fr_FR -f UTF-8 ./fr_FR.UTF-8; export LOCPATH=$PWD LANGUAGE=en;"
        "LC_ALL=fr_FR.UTF-8 locale decimal_point; "
        "m=$ETAPE_SOURCE_DIR/data/examples/platformer.fsm.json;"
        "for l in C.UTF-8 fr_FR.UTF-8; do mkdir out-$l; cd out-$l; export LC_ALL=$l;"
        " for t in c cpp gdscript csharp json svg scxml plantuml mermaid dot tikz geometry; do"
        "  \"$ETAPE\" export \"$m\" --to $t -o $t >/dev/null 2>&1; done;"
        " for t in scxml plantuml mermaid; do \"$ETAPE\" export $t --to json -o $t.json "
        "2>/dev/null; done;"
        " \"$ETAPE\" run \"$m\" -i 'dir=0.5 fixed_update(20.5ms) fixed_update(20ms)' --json >trace;"
        " \"$ETAPE\" prove \"$m\" --never 'dir > 0.25' -r 'dir=0..1 by 0.5' >script 2>/dev/null || "
        "true;"
        " cd ..; done; diff -r out-*; cat out-C*/script",
        ",\ndir=0.5\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/released", test_released_files_open_whole);
    g_test_add_func("/files/schema", test_schema);
    g_test_add_func("/files/failed-saves", test_failed_saves);
    g_test_add_func("/files/merge-conflict", test_merge_conflict);
    g_test_add_func("/files/limits", test_limits);
    g_test_add_func("/files/decimal-comma", test_decimal_comma);
    return g_test_run();
}
