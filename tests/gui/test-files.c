/* Opening, saving, closing and exporting. */

#include "harness.h"

#include "editing/commands/field-text.h"
#include "formats/native/native.h"
#include "formats/registry.h"
#include "panels/inspector.h"

#include <glib/gstdio.h>

static const char *title_of(EtWindow *window)
{
    return gtk_window_get_title(GTK_WINDOW(window));
}

static void write_text(const char *path, const char *text)
{
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void assert_file_holds(const char *path, const char *part)
{
    g_autofree char *text = read_text(path);
    assert_contains(text, part);
}

static void edit(EtWindow *window, const char *prefix)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.inspect", "s", "prefix");
    gui_fill(gui_find_type(window, ET_TYPE_INSPECTOR), "prefix", prefix);
    g_assert_true(g_str_has_prefix(title_of(window), "• "));
}

static void test_bad_files(void)
{
    static const char *const cases[][3] = {
        {"missing.fsm.json", NULL, "missing.fsm.json: "},
        {"empty.fsm.json", "", "empty"},
        {"cut.fsm.json", "{\"etape\": 1,\n\"states\": [\n{\"id\": \"A", "cut.fsm.json:3: "},
        {"typed.fsm.json", "{\"etape\": 1,\n\"states\": 7}", "typed.fsm.json:2: "},
        {"<b>&.fsm.json", "{\"etape\": 2}", "<b>&.fsm.json"},
    };
    EtWindow *window = gui_start_on_example("heroine");
    edit(window, "kept");
    g_autofree char *before = et_native_write(gui_document(window));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i][1])
            write_text(cases[i][0], cases[i][1]);
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_null(et_document_load(cases[i][0], ET_READ_AS_USUAL, NULL, problems));
        if (i == 2) {
            gui_key("ctrl+o");
            gui_choose_file(cases[i][0]);
        } else {
            gui_start_on(cases[i][0]);
        }
        GtkWidget *dialog = gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG);
        gui_screenshot("bad-file");
        g_assert_true(gui_shows(dialog, cases[i][2]));
        g_assert_true(gui_shows(dialog, et_diagnostics_first_error(problems)->message));
        gui_press(dialog, "Close");
        g_autofree char *after = et_native_write(gui_document(window));
        g_assert_cmpstr(after, ==, before);
        g_assert_cmpstr(title_of(window), ==, "• heroine.fsm.json – Étape");
        g_assert_cmpint(gui_count_windows(), ==, 1);
    }
}

static void test_close_prompt(void)
{
    EtWindow *window = gui_start_on_example("heroine");
    g_autofree char *original = read_text("heroine.fsm.json");
    edit(window, "lost");
    gui_key("ctrl+w");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Cancel");
    g_assert_cmpint(gui_count_windows(), ==, 1);
    gui_key("ctrl+q");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Discard");
    gui_wait(gui_count_windows() == 0);
    g_autofree char *kept = read_text("heroine.fsm.json");
    g_assert_cmpstr(kept, ==, original);

    /* Text that is still being typed counts as a change. */
    window = gui_start_on("heroine.fsm.json");
    gui_press(window, "More");
    gui_press(gui_find_type(window, ET_TYPE_INSPECTOR), "prefix");
    gui_type("typed");
    gui_key("ctrl+w");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Save");
    gui_wait(gui_count_windows() == 0);
    assert_file_holds("heroine.fsm.json", "\"prefix\": \"typed\"");

    window = gui_start_on("heroine.fsm.json");
    edit(window, "undone");
    gui_key("ctrl+z ctrl+w");
    gui_wait(gui_count_windows() == 0);
}

static void test_cancelled_save_keeps_window(void)
{
    EtWindow *window = gui_start_blank();
    edit(window, "draft");
    gui_key("ctrl+w Return");
    gui_press(gui_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG), "Cancel");
    gui_key("ctrl+s");
    gui_choose_file("lamp");
    gui_wait(g_str_equal(title_of(window), "lamp.fsm.json – Étape"));
    g_assert_cmpint(gui_count_windows(), ==, 1);
    assert_file_holds("lamp.fsm.json", "\"name\": \"lamp\"");
}

static void test_failed_save(void)
{
    g_assert_cmpint(g_mkdir("gone", 0700), ==, 0);
    write_text("gone/a.fsm.json", "{\"etape\": 1, \"name\": \"a\", \"states\": [{\"id\": \"A\"}]}");
    EtWindow *window = gui_start_on("gone/a.fsm.json");
    edit(window, "precious");
    g_assert_cmpint(g_rename("gone", "moved"), ==, 0);
    gui_key("ctrl+w Return");
    gui_wait(gui_shows(NULL, "Cannot Save “a.fsm.json”"));
    gui_key("Return");
    g_assert_cmpstr(title_of(window), ==, "• a.fsm.json – Étape");
}

static void test_changed_on_disk(void)
{
    EtWindow *window = gui_start_on_example("heroine");
    edit(window, "mine");
    write_text("heroine.fsm.json", "theirs");
    gui_press(NULL, "Keep Mine");
    gui_key("ctrl+s");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Cancel");
    assert_file_holds("heroine.fsm.json", "theirs");
    gui_key("ctrl+s");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Replace");
    assert_file_holds("heroine.fsm.json", "\"prefix\": \"mine\"");
}

static void test_import(void)
{
    static const char chart[] = "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>\n"
                                "<state id='a'>\n<invoke src='other.scxml'/>\n</state>\n</scxml>\n";
    write_text("chart.scxml", chart);
    EtWindow *window = gui_start_on("chart.scxml");
    gui_wait(gui_shows(NULL, "chart.scxml:3: "));
    gui_key("Return");
    edit(window, "mine");
    gui_key("ctrl+s");
    gui_find(NULL, "chart.fsm.json");
    gui_choose_file("chart.fsm.json");
    gui_wait(g_str_equal(title_of(window), "chart.fsm.json – Étape"));
    assert_file_holds("chart.fsm.json", "\"id\": \"a\"");
    g_autofree char *kept = read_text("chart.scxml");
    g_assert_cmpstr(kept, ==, chart);
}

static void test_several_documents(void)
{
    EtWindow *first = gui_start_on_example("heroine");
    gui_start_on_example("walker");
    g_assert_cmpint(gui_count_windows(), ==, 2);
    gui_start_on("heroine.fsm.json");
    g_assert_cmpint(gui_count_windows(), ==, 2);
    gui_wait(gtk_window_is_active(GTK_WINDOW(first)));
    gui_key("ctrl+q");
    gui_wait(gui_count_windows() == 0);

    EtWindow *window = gui_start();
    gui_press(window, "walker.fsm.json");
    g_assert_cmpstr(title_of(window), ==, "walker.fsm.json – Étape");
}

static void test_every_example_is_offered(void)
{
    g_autofree char *path = source_path("data/examples");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    EtWindow *window = gui_start();
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".fsm.json"))
            continue;
        g_autofree char *title = g_strdelimit(g_strndup(name, strcspn(name, ".")), "_", ' ');
        title[0] = g_ascii_toupper(title[0]);
        gui_find(window, title);
    }
    gui_press(window, "Swordsman");
    gui_state(window, "Stagger");
    g_assert_cmpstr(title_of(window), ==, "swordsman – Étape");
}

static void test_export_every_format(void)
{
    EtWindow *window = gui_start_on_example("heroine");
    for (const EtFormat *const *format = et_formats; *format; format++) {
        if (!(*format)->write)
            continue;
        g_autofree char *item = g_strconcat((*format)->title, "…", NULL);
        g_autofree char *name = g_strconcat("out", (*format)->suffix, NULL);
        gui_press(window, "Export");
        gui_press(window, item);
        gui_choose_file(name);
        gui_wait(g_file_test(name, G_FILE_TEST_EXISTS));
        if (gui_lookup(NULL, "Exported with Warnings"))
            gui_key("Return");
    }
    g_autofree char *exported = read_text("out.fsm.json");
    g_autofree char *shown = et_native_write(gui_document(window));
    g_assert_cmpstr(exported, ==, shown);
    assert_file_holds("out.svg", "<svg");
    g_assert_cmpstr(title_of(window), ==, "heroine.fsm.json – Étape");
}

static void test_export_code(void)
{
    EtWindow *window = gui_start_on_example("heroine");
    write_text("heroine.c", "/* mine */\n");
    gui_key("ctrl+e Return");
    gui_wait(gui_shows(NULL, "Cannot Export"));
    gui_key("Return");
    assert_file_holds("heroine.c", "/* mine */");

    g_assert_cmpint(g_remove("heroine.c"), ==, 0);
    gui_key("ctrl+shift+e");
    assert_file_holds("heroine.h", "heroine_dispatch");
    gui_press(window, "More");
    gui_fill(gui_find_type(window, ET_TYPE_INSPECTOR), "initial_do", "oops(");
    gui_key("ctrl+e");
    gui_wait(gui_shows(NULL, "Mend the Errors"));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/files/bad", test_bad_files);
    gui_add("/gui/files/close-prompt", test_close_prompt);
    gui_add("/gui/files/cancelled-save", test_cancelled_save_keeps_window);
    gui_add("/gui/files/failed-save", test_failed_save);
    gui_add("/gui/files/changed-on-disk", test_changed_on_disk);
    gui_add("/gui/files/import", test_import);
    gui_add("/gui/files/several", test_several_documents);
    gui_add("/gui/files/examples", test_every_example_is_offered);
    gui_add("/gui/files/export-formats", test_export_every_format);
    gui_add("/gui/files/export-code", test_export_code);
    return gui_run();
}
