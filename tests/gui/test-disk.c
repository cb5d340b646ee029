/* Crashes, and other programs changing the file. ETAPE_KILLS sets how often the editor is killed.
 */

#include "harness.h"

#include "base/files.h"
#include "editing/drafts.h"
#include "formats/registry.h"

#include <glib/gstdio.h>

static int count_states(const EtDocument *document)
{
    return et_document_all(document, ET_KIND_STATE).n;
}

static void write_file(const char *path, const char *text)
{
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void add_state(EtWindow *window)
{
    et_document_add_state(et_editor_begin(et_window_editor(window)), ET_ROOT, "Mine");
    et_editor_commit(et_window_editor(window));
}

static void test_changed_on_disk(void)
{
    EtWindow *window = gui_start_on_example("heroine");
    write_file("heroine.fsm.json", "{\"etape\": 1, \"states\": [{\"id\": \"One\"}]}");
    gui_wait(count_states(gui_document(window)) == 1);
    g_assert_false(et_editor_is_modified(et_window_editor(window)));

    add_state(window);
    write_file("heroine.fsm.json", "{\"etape\": 1, \"states\": [{\"id\": \"Other\"}]}");
    gui_press(NULL, "Keep Mine");
    gui_state(window, "Mine");
    write_file("heroine.fsm.json", "{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}");
    gui_press(NULL, "Reload");
    gui_wait(gui_shows(NULL, "heroine.fsm.json:2: this is a marker of a merge conflict"));
    gui_press(NULL, "Close");
    gui_state(window, "Mine");
}

static void test_vanished_folder(void)
{
    g_assert_cmpint(g_mkdir("folder", 0700), ==, 0);
    write_file("folder/m.fsm.json", "{\"etape\": 1, \"states\": [{\"id\": \"One\"}]}");
    EtWindow *window = gui_start_on("folder/m.fsm.json");
    et_folder_remove("folder");
    gui_wait(et_editor_is_modified(et_window_editor(window)));
    gui_key("ctrl+s");
    gui_wait(gui_shows(NULL, "Cannot Save"));
    gui_press(NULL, "Close");
    gui_state(window, "One");
}

/* Types into another process's window, for as long as that lives. */
static GSubprocess *start_editor(GSubprocess **typist, const char *keys)
{
    GSubprocess *editor = g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                                           g_getenv("ETAPE_EDITOR"), "m.fsm.json", NULL);
    g_free(gui_command((const char *[]){"xdotool", "search", "--sync", "--onlyvisible", "--pid",
                                        g_subprocess_get_identifier(editor), "--name", "m.fsm.json",
                                        "windowfocus", "--sync", NULL}));
    *typist = g_subprocess_new(0, NULL, "sh", "-c", "while [ ! -e stop ]; do xdotool key $0; done",
                               keys, NULL);
    return editor;
}

static void kill_editor(GSubprocess *editor, GSubprocess *typist)
{
    g_subprocess_force_exit(editor);
    g_subprocess_wait(editor, NULL, NULL);
    write_file("stop", "");
    g_subprocess_wait(typist, NULL, NULL);
    (void)g_unlink("stop");
}

static bool has_draft(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "etape", "drafts", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ".draft"))
            return true;
    return false;
}

static int count_saved(void)
{
    g_autoptr(EtDocument) document = et_document_load("m.fsm.json", ET_READ_AS_USUAL, NULL, NULL);
    g_assert_nonnull(document);
    return count_states(document);
}

static void test_draft_comes_back(void)
{
    write_file("m.fsm.json", "{\"etape\": 1, \"states\": [{\"id\": \"One\"}]}");
    g_autoptr(GSubprocess) typist = NULL;
    g_autoptr(GSubprocess) editor = start_editor(&typist, "ctrl+a ctrl+d");
    gui_wait(has_draft());
    g_autoptr(GPtrArray) while_alive = et_drafts_abandoned();
    g_assert_cmpuint(while_alive->len, ==, 0);
    kill_editor(editor, typist);

    EtWindow *window = gui_start();
    gui_screenshot("recovery");
    gui_press(NULL, "Recover");
    gui_wait(count_states(gui_document(window)) > 1);
    g_assert_cmpint(count_saved(), ==, 1);
    gui_key("ctrl+s");
    g_assert_cmpint(count_saved(), ==, count_states(gui_document(window)));
    g_assert_false(has_draft());
}

/* Every other editor saves all the time, and the rest never do. */
static void test_kills(void)
{
    const char *wanted = g_getenv("ETAPE_KILLS");
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int round = 0; round < (wanted ? g_ascii_strtoll(wanted, NULL, 10) : 6); round++) {
        bool saves = round % 2 == 0;
        write_file("m.fsm.json", "{\"etape\": 1, \"states\": [{\"id\": \"One\"}]}");
        g_autoptr(GSubprocess) typist = NULL;
        g_autoptr(GSubprocess) editor =
            start_editor(&typist, saves ? "ctrl+a ctrl+d ctrl+s ctrl+s ctrl+s" : "ctrl+a ctrl+d");
        gui_wait(saves ? count_saved() > 1 : has_draft());
        g_usleep((gulong)g_rand_int_range(dice, 0, 200000));
        kill_editor(editor, typist);
        g_assert_cmpint(count_saved() > 1, ==, saves);
        g_autoptr(GPtrArray) drafts = et_drafts_abandoned();
        g_assert_true(saves || drafts->len == 1);
        for (guint i = 0; i < drafts->len; i++) {
            g_assert_cmpint(count_states(((EtDraft *)drafts->pdata[i])->document), >, 1);
            et_draft_remove(drafts->pdata[i]);
        }
        g_assert_false(has_draft());
    }
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/disk/draft-comes-back", test_draft_comes_back);
    gui_add("/gui/disk/kills", test_kills);
    gui_add("/gui/disk/changed", test_changed_on_disk);
    gui_add("/gui/disk/vanished-folder", test_vanished_folder);
    return gui_run();
}
