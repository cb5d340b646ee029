/* Remembered exports, and watching the exported code run. */

#include "harness.h"

#include <glib/gstdio.h>

static const char door[] =
    "{'etape': 1, 'name': 'door', 'variables': [{'name': 'openings', 'type': 'int'}],"
    " 'states': [{'id': 'Shut'}, {'id': 'Open', 'entry': 'openings += 1'}, {'id': 'Broken'}],"
    " 'transitions': [{'from': 'Shut', 'to': 'Open', 'on': 'shove'},"
    " {'from': 'Open', 'to': 'Shut', 'on': 'slam'}, {'from': 'Shut', 'to': 'Broken', 'on': "
    "'kick'}]}";

/* It opens the trace in the mode that it is given. */
static const char game[] =
    "#include 'door.h'\n"
    "static Door doors[2000];\n"
    "static char names[2000][16];\n"
    "int main(int argc, char **argv) {\n"
    "    FILE *file = fopen('trace.jsonl', argv[1]);\n"
    "    for (int i = 0; i < 2000; i++) {\n"
    "        sprintf(names[i], 'door %d', i);\n"
    "        door_init(&doors[i], NULL);\n"
    "        door_trace(&doors[i], file, names[i]);\n"
    "        door_start(&doors[i]);\n"
    "    }\n"
    "    for (int i = 2; i < argc; i++)\n"
    "        door_dispatch(&doors[0], i % 2 ? DOOR_EVENT_SLAM : DOOR_EVENT_SHOVE);\n"
    "    door_dispatch(&doors[1234], DOOR_EVENT_KICK);\n"
    "    return fclose(file);\n"
    "}\n";

static EtWindow *window;

/* Appends, with ' for ". */
static void append(const char *path, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    FILE *file = g_fopen(path, "a");
    g_assert_nonnull(file);
    g_assert_cmpint(fputs(quoted, file), >=, 0);
    g_assert_cmpint(fclose(file), ==, 0);
}

static bool is_active(const char *id)
{
    return gui_is_marked(window, gui_state(window, id), ET_MARK_ACTIVE);
}

static const char *exported_to(void)
{
    EtInts exports = et_document_all(gui_document(window), ET_KIND_EXPORT);
    return exports.n == 1 ? et_document_export(gui_document(window), exports.at[0])->path : NULL;
}

static void export_door(void)
{
    append("door.fsm.json", door);
    window = gui_start_on("door.fsm.json");
    gui_press(window, "Export");
    gui_press(window, "C…");
    gui_find(NULL, "trace");
    gui_key("ctrl+a");
    gui_type("gen");
    gui_press(NULL, "trace");
    gui_press(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "Export");
    gui_wait(g_strcmp0(exported_to(), "gen") == 0);
}

static void test_remembering(void)
{
    export_door();
    gui_key("ctrl+z");
    g_assert_null(exported_to());
    gui_key("ctrl+y");
    g_assert_cmpint(g_mkdir("art", 0700), ==, 0);
    gui_key("ctrl+shift+s");
    gui_choose_file("art/door.fsm.json");
    gui_wait(g_strcmp0(exported_to(), "../gen") == 0);
    g_assert_false(et_editor_is_modified(et_window_editor(window)));
    g_assert_cmpint(g_remove("gen/door.c"), ==, 0);
    gui_key("ctrl+shift+e");
    g_free(gui_command(
        (const char *[]){g_getenv("ETAPE"), "export", "art/door.fsm.json", "--check", NULL}));

    gtk_widget_activate_action(GTK_WIDGET(window), "win.remembered-exports", NULL);
    gui_wait(gui_shows(NULL, "C (switch), trace"));
    gui_move(gui_find(NULL, "Close"), (EtPoint){1, 1});
    gui_screenshot("remembered-exports");
    gui_press(NULL, "Forget This Export");
    g_assert_null(exported_to());
    gui_press(NULL, "Close");
    gui_key("ctrl+z");
    g_assert_cmpstr(exported_to(), ==, "../gen");
}

static void test_settings(void)
{
    append("door.fsm.json", door);
    window = gui_start_on("door.fsm.json");
    gui_press(window, "Export");
    gui_press(window, "C++…");
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG));
    gui_press(dialog, "every");
    gui_type("0");
    g_assert_false(adw_message_dialog_get_response_enabled(dialog, "export"));
    gui_screenshot("export-settings");
    gui_key("BackSpace 3 Return");
    gui_wait(g_strcmp0(exported_to(), ".") == 0);
    gui_key("ctrl+e");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gui_find(NULL, "every"))), ==, "3");
}

static void scrub_and_return(void)
{
    gui_press(window, "Previous Entry");
    g_assert_true(is_active("Shut"));
    append("trace.jsonl", "oops\n{'input':'kick','active':['Broken','Ghost'],'instance':'door 0'");
    gui_wait(gui_shows(window, "Skipped 1 unreadable line"));
    g_assert_true(gui_shows(window, "Step 2 of 3"));
    append("trace.jsonl", "}\n");
    gui_wait(gui_shows(window, "Step 2 of 4"));
    g_assert_true(is_active("Shut"));
    gui_click_at(gui_find(window, "watch-steps"), (EtPoint){2, 10}, 1);
    gui_wait(gui_shows(window, "Step 0 of 4"));
    gui_press(window, "Live");
    g_assert_true(is_active("Broken") && gui_shows(window, "Ghost. Export"));
    gui_screenshot("watch-trouble");
}

static void test_watching(void)
{
    export_door();
    append("game.c", game);
    g_free(
        gui_command((const char *[]){"cc", "-Igen", "game.c", "gen/door.c", "-o", "game", NULL}));
    gui_press(window, "Simulate");
    gtk_widget_activate_action(GTK_WIDGET(window), "watch.follow", "^ay", "trace.jsonl");
    gui_wait(gui_shows(window, "Waiting for the program"));
    g_assert_false(is_active("Shut"));
    g_free(gui_command((const char *[]){"./game", "w", "shove", "slam", "shove", NULL}));
    gui_wait(gui_shows(window, "Step 3 of 3") && gui_shows(window, "2000 instances"));
    g_assert_true(is_active("Open") && gui_shows(window, "exit Shut, enter Open"));
    g_assert_true(gui_is_marked(
        window, et_document_all(gui_document(window), ET_KIND_TRANSITION).at[0], ET_MARK_TAKEN));
    gui_screenshot("watch");
    scrub_and_return();

    gui_press(window, "door 0");
    gui_type("door 123");
    gui_wait(!gui_lookup(NULL, "door 1"));
    gui_press(NULL, "door 1234");
    gui_wait(gui_shows(window, "Step 1 of 1"));
    g_free(gui_command((const char *[]){"./game", "w", NULL}));
    gui_wait(!gui_shows(window, "Skipped") && is_active("Broken"));

    gui_press(window, "Edit");
    g_assert_false(is_active("Broken"));
    gui_press(window, "Watch");
    g_assert_true(is_active("Broken"));
    gui_press(window, "Simulate");
    g_assert_true(is_active("Shut") && !is_active("Broken"));
    gui_press(window, "Watch");
    gui_press(window, "Stop");
    g_assert_null(gui_lookup(window, "Watch"));
    gui_key("ctrl+F5");
    gui_choose_file("trace.jsonl");
    gui_wait(is_active("Shut"));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/shipping/watching", test_watching);
    gui_add("/gui/shipping/remembering", test_remembering);
    gui_add("/gui/shipping/settings", test_settings);
    return gui_run();
}
