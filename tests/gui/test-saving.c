/* What happens while a file is being read or written. A result is only delivered by the main loop,
 * so whatever a test does before it runs that happens in the middle of the work. */

#include "harness.h"

#include "base/files.h"
#include "document/document-file.h"

#include <glib/gstdio.h>

#define ONE_STATE "{\"etape\": 1, \"name\": \"m\", \"states\": [{\"id\": \"One\"}]}"

static EtEditor *editor;
static EtDocumentFile *file;
static int n_messages, n_conflicts, n_refusals;

static void write_file(const char *path, const char *text)
{
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static bool has_state(const char *path, const char *id)
{
    g_autoptr(EtDocument) document = et_document_load(path, ET_READ_AS_USUAL, NULL, NULL);
    g_assert_nonnull(document);
    return et_document_find(document, ET_KIND_STATE, id) != ET_NONE;
}

static void add_state(const char *id)
{
    et_document_add_state(et_editor_begin(editor), ET_ROOT, id);
    et_editor_commit(editor);
}

static void count(int *counter)
{
    ++*counter;
}

static void on_saved(EtDocumentFile *source, const EtSaving *saving)
{
    n_refusals += saving->was_refused;
}

static void on_read(EtDocumentFile *owner, EtReading *reading)
{
    et_editor_load(editor, g_steal_pointer(&reading->document));
    et_document_file_adopt(file, reading);
}

static void begin_without_window(void)
{
    write_file("m.fsm.json", ONE_STATE);
    editor = et_editor_new(et_document_new(NULL));
    file = et_document_file_new(editor);
    n_messages = n_conflicts = n_refusals = 0;
    g_signal_connect_swapped(file, "message", G_CALLBACK(count), &n_messages);
    g_signal_connect_swapped(file, "conflict", G_CALLBACK(count), &n_conflicts);
    g_signal_connect(file, "saved", G_CALLBACK(on_saved), NULL);
    et_read_file(file, "m.fsm.json", ET_READ_AS_USUAL, G_CALLBACK(on_read));
    gui_wait(et_document_file_path(file));
}

static void end_without_window(void)
{
    g_clear_object(&file);
    g_clear_object(&editor);
}

static void test_edit_during_save(void)
{
    begin_without_window();
    add_state("Before");
    et_document_file_save(file, NULL);
    add_state("During");
    gui_wait(!et_document_file_is_saving(file));
    g_assert_true(has_state("m.fsm.json", "Before"));
    g_assert_false(has_state("m.fsm.json", "During"));
    g_assert_true(et_editor_is_modified(editor));
    et_editor_undo(editor);
    g_assert_false(et_editor_is_modified(editor));
    end_without_window();
}

static void test_saves_in_a_row(void)
{
    begin_without_window();
    add_state("First");
    et_document_file_save(file, NULL);
    add_state("Second");
    et_document_file_save(file, NULL);
    et_document_file_save(file, "copy.fsm.json");
    et_document_file_save(file, NULL);
    gui_wait(!et_document_file_is_saving(file));
    g_assert_true(has_state("m.fsm.json", "Second"));
    g_assert_true(has_state("copy.fsm.json", "Second"));
    g_assert_cmpstr(et_document_file_path(file), ==, "copy.fsm.json");
    g_assert_false(et_editor_is_modified(editor));
    g_assert_cmpint(n_refusals, ==, 0);
    end_without_window();
}

static void test_failure_stops_no_save_elsewhere(void)
{
    begin_without_window();
    add_state("Mine");
    et_document_file_save(file, "nowhere/m.fsm.json");
    et_document_file_save(file, NULL);
    gui_wait(!et_document_file_is_saving(file));
    g_assert_cmpstr(et_document_file_path(file), ==, "m.fsm.json");
    g_assert_false(has_state("m.fsm.json", "Mine"));
    g_assert_true(et_editor_is_modified(editor));

    et_document_file_save(file, "nowhere/m.fsm.json");
    et_document_file_save(file, "copy.fsm.json");
    gui_wait(!et_document_file_is_saving(file));
    g_assert_true(has_state("copy.fsm.json", "Mine"));
    end_without_window();
}

static void keep_saving(EtDocumentFile *source)
{
    g_autofree char *id = g_strdup_printf("S%u", et_editor_revision(editor));
    add_state(id);
    et_document_file_save(file, NULL);
}

static void note_time_is_up(gpointer flag)
{
    *(bool *)flag = true;
}

static void let_monitor_look(void)
{
    g_autofree bool *is_up = g_new0(bool, 1);
    g_timeout_add_once(1200, note_time_is_up, is_up);
    gui_wait(*is_up);
}

static void test_own_writes_are_no_news(void)
{
    begin_without_window();
    gulong again = g_signal_connect(file, "saved", G_CALLBACK(keep_saving), NULL);
    keep_saving(file);
    let_monitor_look();
    g_signal_handler_disconnect(file, again);
    gui_wait(!et_document_file_is_saving(file));
    let_monitor_look();
    g_assert_cmpint(n_messages + n_conflicts + n_refusals, ==, 0);
    g_assert_true(et_editor_can_undo(editor));
    write_file("m.fsm.json", ONE_STATE);
    gui_wait(n_messages == 1);
    end_without_window();
}

static void test_edit_during_reload(void)
{
    begin_without_window();
    et_document_file_reload(file);
    add_state("Mine");
    gui_wait(n_conflicts == 1);
    g_assert_cmpint(et_document_find(et_editor_document(editor), ET_KIND_STATE, "Mine"), !=,
                    ET_NONE);
    end_without_window();
}

static void test_save_during_reload(void)
{
    begin_without_window();
    write_file("m.fsm.json", "{\"etape\": 1, \"states\": [{\"id\": \"Theirs\"}]}");
    et_document_file_reload(file);
    et_document_file_save(file, NULL);
    gui_wait(n_refusals == 1);
    g_assert_true(has_state("m.fsm.json", "Theirs"));
    end_without_window();
}

static EtWindow *begin_saving_in_window(const char *path)
{
    write_file(path, ONE_STATE);
    EtWindow *window = gui_start_on(path);
    editor = et_window_editor(window);
    add_state("Before");
    return window;
}

static void save_and_quit(EtWindow *window)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.save", NULL);
    g_action_group_activate_action(G_ACTION_GROUP(g_application_get_default()), "quit", NULL);
    g_assert_cmpint(gui_count_windows(), ==, 1);
}

static void test_quit_during_save(void)
{
    save_and_quit(begin_saving_in_window("m.fsm.json"));
    gui_wait(gui_count_windows() == 0);
    g_assert_true(has_state("m.fsm.json", "Before"));

    save_and_quit(begin_saving_in_window("m.fsm.json"));
    add_state("During");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Save");
    gui_wait(gui_count_windows() == 0);
    g_assert_true(has_state("m.fsm.json", "During"));
}

static void test_quit_during_failing_save(void)
{
    g_assert_cmpint(g_mkdir("folder", 0700), ==, 0);
    EtWindow *window = begin_saving_in_window("folder/m.fsm.json");
    et_folder_remove("folder");
    save_and_quit(window);
    gui_wait(gui_shows(NULL, "Cannot Save “m.fsm.json”"));
    gui_key("Return");
    g_assert_true(et_editor_is_modified(editor));

    /* The wish to quit went with that save. */
    g_assert_cmpint(g_mkdir("folder", 0700), ==, 0);
    gui_key("ctrl+s");
    g_assert_true(has_state("folder/m.fsm.json", "Before"));
    g_assert_cmpint(gui_count_windows(), ==, 1);
}

static void test_closing_outlasts_questions(void)
{
    editor = et_window_editor(gui_start_blank());
    add_state("Mine");
    write_file("m.fsm.json", ONE_STATE);
    gui_key("ctrl+w Return");
    gui_choose_file("m");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Replace");
    gui_wait(gui_count_windows() == 0);
    g_assert_true(has_state("m.fsm.json", "Mine"));
}

static void test_opening_in_turn(void)
{
    write_file("a.fsm.json", ONE_STATE);
    write_file("b.fsm.json", ONE_STATE);
    g_autoptr(GFile) a = g_file_new_for_path("a.fsm.json");
    g_autoptr(GFile) b = g_file_new_for_path("b.fsm.json");
    EtWindow *window = gui_start();
    et_window_open(window, a, "trace.jsonl");
    et_window_open(window, b, NULL);
    et_window_open(window, a, NULL);
    gui_settle();
    g_assert_cmpint(gui_count_windows(), ==, 2);
    g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "a.fsm.json – Étape");
    gui_find(window, "trace.jsonl");
}

static void test_edit_during_opening(void)
{
    write_file("a.fsm.json", ONE_STATE);
    g_autoptr(GFile) a = g_file_new_for_path("a.fsm.json");
    EtWindow *window = gui_start_blank();
    editor = et_window_editor(window);
    et_window_open(window, a, NULL);
    add_state("Mine");
    gui_settle();
    g_assert_cmpint(gui_count_windows(), ==, 2);
    gui_state(window, "Mine");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/saving/edit-during-save", test_edit_during_save);
    gui_add("/gui/saving/in-a-row", test_saves_in_a_row);
    gui_add("/gui/saving/failure", test_failure_stops_no_save_elsewhere);
    gui_add("/gui/saving/own-writes", test_own_writes_are_no_news);
    gui_add("/gui/saving/edit-during-reload", test_edit_during_reload);
    gui_add("/gui/saving/save-during-reload", test_save_during_reload);
    gui_add("/gui/saving/quit", test_quit_during_save);
    gui_add("/gui/saving/quit-failing", test_quit_during_failing_save);
    gui_add("/gui/saving/closing", test_closing_outlasts_questions);
    gui_add("/gui/saving/opening-in-turn", test_opening_in_turn);
    gui_add("/gui/saving/edit-during-opening", test_edit_during_opening);
    return gui_run();
}
