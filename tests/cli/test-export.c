#include "support/command.h"
#include "support/support.h"

static Shell *shell_with_lamp(void)
{
    Shell *shell = shell_new();
    shell_write_machine(
        shell, "lamp.fsm.json",
        "'name': 'lamp', 'actions': [{'name': 'click'}], 'states': [{'id': 'Off'}, {'id': 'On'}],"
        "'transitions': [{'from': 'Off', 'to': 'On', 'on': 'press', 'do': 'click()'}]");
    return shell;
}

static void assert_file_has(const Shell *shell, const char *name, const char *part)
{
    g_autofree char *text = shell_read(shell, name);
    assert_contains(text, part);
}

static void test_code(void)
{
    g_autoptr(Shell) shell = shell_with_lamp();
    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "-o", "new/folder");
    assert_contains(shell->out, "wrote new/folder/lamp.c");
    assert_file_has(shell, "new/folder/lamp.h", "lamp_dispatch");
    g_autofree char *plain = shell_read(shell, "new/folder/lamp.c");

    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "--style", "switch", "-o",
                 "new/folder");
    assert_contains(shell->out, "new/folder/lamp.c is up to date");
    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "--style", "functions", "-o",
                 "new/folder");
    g_autofree char *other = shell_read(shell, "new/folder/lamp.c");
    g_assert_cmpstr(other, !=, plain);

    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "--post", "--starter", "-o",
                 ".");
    assert_file_has(shell, "lamp.h", "lamp_post");
    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "--starter", "-o", ".");
    assert_contains(shell->out, "kept your ");
}

static void test_nothing_is_lost(void)
{
    g_autoptr(Shell) shell = shell_with_lamp();
    shell_write(shell, "lamp.c", "/* mine */\n");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "c", "-o", ".");
    assert_contains(shell->err, "lamp.c");
    assert_file_has(shell, "lamp.c", "mine");
    g_assert_null(shell_read(shell, "lamp.h"));

    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "svg", "-o", "./lamp.fsm.json");
    assert_contains(shell->err, "would replace this file");
    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "json", "-o", "lamp.fsm.json");
    assert_file_has(shell, "lamp.fsm.json", "\"press\"");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "json", "-o", "no/such/folder.json");
    assert_contains(shell->err, "no/such/folder.json");
}

static void test_formats(void)
{
    static const char *const starts[][2] = {
        {"json", "{"}, {"svg", "<"}, {"png", "\x89PNG"}, {"pdf", "%PDF"}};
    g_autoptr(Shell) shell = shell_with_lamp();
    g_autofree char *path = g_build_filename(shell->folder, "out", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
        assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", starts[i][0], "-o", "out");
        g_autofree char *bytes = NULL;
        g_assert_true(g_file_get_contents(path, &bytes, NULL, NULL));
        g_assert_true(g_str_has_prefix(bytes, starts[i][1]));
    }
    shell_write(shell, "bell.scxml",
                "<scxml><state id='Quiet'>\n<invoke src='x'/></state></scxml>");
    assert_etape(shell, 0, "export", "bell.scxml", "--to", "json", "-o", "-");
    assert_contains(shell->out, "\"name\": \"bell\"");
    assert_contains(shell->err, "bell.scxml:2: warning: ");
}

static void test_views(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(
        shell, "m.fsm.json",
        "'states': [{'id': 'Off'}, {'id': 'Far'}, {'id': 'Running', 'collapsed': true, 'states': ["
        "{'id': 'Lit', 'states': [{'id': 'Warm'}]}]}], 'transitions': [{'from': 'Off', 'to': "
        "'Warm'}]");
    assert_etape(shell, 0, "export", "m.fsm.json", "--to", "geometry", "--inside", "Running", "-o",
                 "-");
    assert_contains(shell->out, "{\"id\": \"Warm\"");
    assert_contains(shell->out, "\"outside\": true");
    g_assert_null(strstr(shell->out, "Far"));

    assert_etape(shell, 0, "export", "m.fsm.json", "--to", "pdf", "--pages", "-o", "m.pdf");
    g_autofree char *path = g_build_filename(shell->folder, "m.pdf", NULL), *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    /* A later cairo compresses the list of pages and the bookmarks. */
    if (!strstr(text, "/ObjStm")) {
        assert_contains(text, "/Count 3");
        assert_contains(text, "/Title (Lit)");
    }

    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "png", "--inside", "Runing", "-o", "x");
    assert_contains(shell->err, "no state has the id “Runing”; did you mean “Running”?");
    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "svg", "--inside", "Off", "-o", "x");
    assert_contains(shell->err, "“Off” has no states inside it");
    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "svg", "--pages", "-o", "x");
    assert_contains(shell->err, "--pages does not apply to svg");
    assert_etape(shell, 2, "export", "m.fsm.json", "--to", "c", "--inside", "Lit", "-o", "x");
    assert_contains(shell->err, "--inside does not apply to c");
    g_assert_null(shell_read(shell, "x"));
}

static void test_drafts(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "draft.fsm.json", "'states': [{'id': 'A', 'entry': 'oops('}]");
    assert_etape(shell, 2, "export", "draft.fsm.json", "--to", "c", "-o", "out");
    assert_contains(shell->err, "state “A”, entry");
    assert_etape(shell, 0, "export", "draft.fsm.json", "--to", "json", "-o", "-");
    assert_contains(shell->out, "oops(");
    assert_etape(shell, 0, "export", "draft.fsm.json", "--to", "svg", "-o", "draft.svg");
}

static void test_bad_usage(void)
{
    g_autoptr(Shell) shell = shell_with_lamp();
    assert_etape(shell, 2, "export", "lamp.fsm.json", "-o", "out");
    assert_contains(shell->err, "--to is missing");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "c");
    assert_contains(shell->err, "-o is missing");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "fortran77", "-o", "out");
    assert_contains(shell->err, "choose from: c, ");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "c", "--style", "swich", "-o", "out");
    assert_contains(shell->err, "did you mean “switch”?");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "svg", "--names", "-o", "out");
    assert_contains(shell->err, "--names does not apply to svg");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "c", "-o", "-");
    assert_etape(shell, 0, "export", "--help");
    assert_contains(shell->out, "switch, functions");
    assert_contains(shell->out, "--starter");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/export/code", test_code);
    g_test_add_func("/cli/export/nothing-is-lost", test_nothing_is_lost);
    g_test_add_func("/cli/export/formats", test_formats);
    g_test_add_func("/cli/export/views", test_views);
    g_test_add_func("/cli/export/drafts", test_drafts);
    g_test_add_func("/cli/export/bad-usage", test_bad_usage);
    return g_test_run();
}
