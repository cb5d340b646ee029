/* Identifiers, the files that export writes, and `etape verify`. */

#include "base/bounds.h"
#include "codegen/targets.h"
#include "codegen/tree/names.h"
#include "codegen/tree/tree.h"
#include "support/command.h"
#include "support/runs.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>

static const char lamp[] =
    "'name': 'lamp', 'actions': [{'name': 'click'}], 'variables': [{'name': 'uses', 'type': "
    "'int'}],"
    "'states': [{'id': 'Off'}, {'id': 'On', 'entry': 'uses += 1; click()'}, {'id': 'Worn'}],"
    "'transitions': [{'from': 'Off', 'to': 'Worn', 'on': 'press', 'guard': 'uses >= 2'}, {'from': "
    "'Off', 'to': 'On', 'on': 'press'},"
    " {'from': 'On', 'to': 'Off', 'after': '2s'}]";

static void test_snake_case(void)
{
    static const char *const cases[][2] = {
        {"OnGround", "on_ground"},
        {"HTTPServer", "http_server"},
        {"Wall Slide", "wall_slide"},
        {"door.open", "door_open"},
        {"S1", "s1"},
        {"Größe", "grosse"},
        {"Жив", "zhiv"},
        {"待机", "dai_ji"},
        {"+", "u002b"},
        {"../x", "x"},
        {"1st", "1st"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *snake = et_snake_case(cases[i][0]);
        g_assert_cmpstr(snake, ==, cases[i][1]);
    }
}

static void test_identifiers_do_not_shift(void)
{
    const EtNaming names[] = {
        {"a.b"},  {"A B"},   {"a b"}, {"a_b"}, {"A-B"}, {"Idle"}, {"other", "Chosen"},
        {"IDLE"}, {"chosen"}};
    g_auto(GStrv) before = et_identifiers(names + 2, 5, false);
    g_auto(GStrv) after = et_identifiers(names, G_N_ELEMENTS(names), false);
    for (int i = 0; before[i]; i++)
        g_assert_cmpstr(before[i], ==, after[i + 2]);
    g_assert_cmpstr(after[3], ==, "a_b");
    g_assert_cmpstr(after[5], ==, "idle");
    g_assert_cmpstr(after[6], ==, "chosen");
    for (int i = 0; after[i]; i++)
        g_assert_false(g_strv_contains((const char *const *)after + i + 1, after[i]));
}

/* Frees the document. */
static char *all_code(EtDocument *document, const char *target, const char *style)
{
    g_autoptr(EtPlan) plan = plan_taking(document);
    g_autoptr(GPtrArray) files =
        et_generate(plan, &(EtCodeOptions){et_target_find(target), style}, NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++)
        g_string_append(text, ((EtSourceFile *)files->pdata[i])->text);
    return g_string_free(text, FALSE);
}

static void test_positions_change_nothing(void)
{
    for (const EtTarget *const *target = et_targets; *target; target++) {
        EtDocument *moved = document_from(lamp);
        ((EtState *)et_document_edit(moved, et_document_find(moved, ET_KIND_STATE, "On")))->x = 300;
        g_autofree char *before = all_code(document_from(lamp), (*target)->name, NULL);
        g_autofree char *after = all_code(moved, (*target)->name, NULL);
        g_assert_cmpstr(before, ==, after);
    }
}

static void test_unused_features_are_absent(void)
{
    g_autofree char *code =
        all_code(document_from("'states': [{'id': 'A'}, {'id': 'B'}], 'transitions': [{'from': "
                               "'A', 'to': 'B', 'on': 'go'}]"),
                 "c", NULL);
    static const char *const absent[] = {"m->queue", "m->timers", "m->busy",   "m->saved",
                                         "_post",    "_name(",    "on_change", "double"};
    for (gsize i = 0; i < G_N_ELEMENTS(absent); i++)
        g_assert_null(strstr(code, absent[i]));
}

static gsize size_with_regions(int count, const char *style)
{
    EtDocument *document = et_document_new("wide");
    EtState *top = et_document_add_state(document, ET_ROOT, "All");
    top->type = ET_STATE_PARALLEL;
    for (int i = 0; i < count; i++) {
        EtHandle handles[3];
        for (int part = 0; part < 3; part++) {
            g_autofree char *id = g_strdup_printf("S%d_%d", 100 + i, part);
            handles[part] =
                et_document_add_state(document, part ? handles[0] : top->record.handle, id)
                    ->record.handle;
        }
        et_document_add_transition(document, handles[1], handles[2], "flip");
        et_document_add_transition(document, handles[2], handles[1], "after(1s)");
    }
    g_autofree char *code = all_code(document, "c", style);
    return strlen(code);
}

static void test_size_is_linear_in_regions(void)
{
    for (const char *const *style = et_target_find("c")->styles; *style; style++) {
        gsize small = size_with_regions(10, *style);
        gsize medium = size_with_regions(20, *style);
        gsize large = size_with_regions(40, *style);
        g_assert_cmpfloat((double)(large - medium), <, 2.05 * (double)(medium - small));
    }
}

/* In the functions style, each state's function names that of the next. */
static void test_pruning_follows_the_longest_chain(void)
{
    g_autoptr(EtModule) module = et_module_new();
    EtSymbol *last = et_symbol_add(module, ET_ROLE_PUBLIC, ET_CODE_VOID, "start");
    for (int i = 0; i < ET_MAX_STATES; i++) {
        EtSymbol *next = et_symbol_add(module, ET_ROLE_PRIVATE, ET_CODE_VOID, "state");
        et_put_do(last->body, et_call(next, NULL));
        last = next;
    }
    et_symbol_add(module, ET_ROLE_PRIVATE, ET_CODE_VOID, "unused");
    et_module_prune(module);
    g_assert_cmpuint(module->symbols[ET_ROLE_PRIVATE]->len, ==, ET_MAX_STATES);
    g_assert_null(et_symbol_find(module, ET_ROLE_PRIVATE, "unused"));
}

static void test_marks(void)
{
    g_autoptr(EtPlan) plan = plan_taking(document_from(lamp));
    g_autoptr(GPtrArray) files = et_generate(plan, &(EtCodeOptions){et_target_find("c")}, NULL);
    const EtSourceFile *source = files->pdata[0];
    g_auto(GStrv) lines = g_strsplit(source->text, "\n", -1);
    const EtHandle subjects[] = {plan->states[2].record->record.handle,
                                 plan->transitions[2].record->record.handle};
    const char *const expected[] = {"case LAMP_STATE_ON:", "/* after(2s) -> Off */"};
    for (int i = 0; i < 2; i++) {
        const EtSourceMark *mark = (EtSourceMark *)source->marks->data;
        while (mark->subject != subjects[i])
            mark++;
        assert_contains(lines[mark->line], expected[i]);
    }
}

static guint64 inode_of(const Shell *shell, const char *name)
{
    g_autofree char *path = g_build_filename(shell->folder, name, NULL);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    return status.st_ino;
}

static void test_users_files_are_safe(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "lamp.fsm.json", lamp);
    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "--starter", "-o", ".");
    g_autofree char *starter = shell_read(shell, "lamp_host.c");
    assert_contains(starter, "void lamp_action_click(Lamp *m)");
    shell_write(shell, "lamp_host.c", "mine");
    guint64 source = inode_of(shell, "lamp.c");
    assert_etape(shell, 0, "export", "lamp.fsm.json", "--to", "c", "--starter", "-o", ".");
    g_assert_cmpuint(inode_of(shell, "lamp.c"), ==, source);
    g_autofree char *kept = shell_read(shell, "lamp_host.c");
    g_assert_cmpstr(kept, ==, "mine");

    shell_write(shell, "lamp.h", "/* Not Generated by Etape. */\n");
    assert_etape(shell, 2, "export", "lamp.fsm.json", "--to", "c", "--style", "functions", "-o",
                 ".");
    assert_contains(shell->err, "lamp.h");
    g_assert_cmpuint(inode_of(shell, "lamp.c"), ==, source);
}

/* Runs `etape verify` with a compiler that first spoils the generated source with a sed script. */
static void verify_spoiled(Shell *shell, const char *spoiling, int status)
{
    shell_write_machine(shell, "lamp.fsm.json", lamp);
    g_autofree char *script = g_strdup_printf("sed -i '%s' lamp.c && exec cc \"$@\"\n", spoiling);
    g_autofree char *compiler = g_strdup_printf("sh '%s/spoil.sh'", shell->folder);
    shell_write(shell, "spoil.sh", script);
    g_setenv("CC", compiler, TRUE);
    assert_etape(shell, status, "verify", "lamp.fsm.json", "--to", "c");
    g_unsetenv("CC");
}

static void test_verify_catches_broken_code(void)
{
    g_autoptr(Shell) shell = shell_new();
    verify_spoiled(shell, "", 0);
    assert_contains(shell->out, "agrees");

    verify_spoiled(shell, "s/uses >= 2)/uses > 2)/", 1);
    assert_contains(shell->err, "enter Worn");
    assert_contains(shell->err, "click()");
    g_auto(GStrv) inputs = g_strsplit(g_strchomp(shell->out), "\n", -1);
    g_assert_cmpuint(g_strv_length(inputs), <=, 5);
    g_autofree char *replay = g_strconcat(shell->out, " expect(Worn)", NULL);
    assert_etape(shell, 0, "run", "lamp.fsm.json", "-i", replay);

    verify_spoiled(shell, "s/= 2000000 /= 2000001 /", 1);
    assert_contains(shell->err, "2.000001s");
    verify_spoiled(shell, "s/lamp_action_click(m);/__builtin_trap();/", 1);
    assert_contains(shell->err, "no answer");
}

static void test_verify_never_passes_unbuilt(void)
{
    g_autoptr(Shell) shell = shell_new();
    verify_spoiled(shell, "s/return true;/return true/", 2);
    assert_contains(shell->err, "lamp.c");
    static const char *const tools[][3] = {{"CC", "no-such-compiler", "c"},
                                           {"CC", "true", "c"},
                                           {"GODOT", "no-such-godot", "gdscript"},
                                           {"GODOT", "true", "gdscript"}};
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_setenv(tools[i][0], tools[i][1], TRUE);
        assert_etape(shell, 2, "verify", "lamp.fsm.json", "--to", tools[i][2], "--runs", "1");
        g_assert_cmpstr(shell->out, ==, "");
        assert_contains(shell->err, i % 2 ? "lamp.fsm.json: " : tools[i][1]);
        g_unsetenv(tools[i][0]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/snake-case", test_snake_case);
    g_test_add_func("/export/identifiers-do-not-shift", test_identifiers_do_not_shift);
    g_test_add_func("/export/positions-change-nothing", test_positions_change_nothing);
    g_test_add_func("/export/unused-features-are-absent", test_unused_features_are_absent);
    g_test_add_func("/export/size-is-linear-in-regions", test_size_is_linear_in_regions);
    g_test_add_func("/export/pruning-follows-the-longest-chain",
                    test_pruning_follows_the_longest_chain);
    g_test_add_func("/export/marks", test_marks);
    g_test_add_func("/export/users-files-are-safe", test_users_files_are_safe);
    g_test_add_func("/verify/catches-broken-code", test_verify_catches_broken_code);
    g_test_add_func("/verify/never-passes-unbuilt", test_verify_never_passes_unbuilt);
    return g_test_run();
}
