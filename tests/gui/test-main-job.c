/* Draw a machine, save it, step through it, export it as C, and run that. */

#include "drawing.h"

#include "dialogs/export-dialog.h"
#include "editing/commands/field-text.h"
#include "panels/problems.h"

static const char host_program[] =
    "#include \"door.h\"\n"
    "#include <stdio.h>\n"
    "void door_action_beep(Door *m, int32_t times) { (void)m; printf(\"beep %d\\n\", (int)times); "
    "}\n"
    "bool door_condition_jammed(const Door *m) { (void)m; return false; }\n"
    "static void send(Door *m, DoorEvent event) {\n"
    "    door_dispatch(m, event);\n"
    "    printf(\"%d%d%d\\n\", door_is_in(m, DOOR_STATE_CLOSED), door_is_in(m, DOOR_STATE_OPEN),\n"
    "           door_is_in(m, DOOR_STATE_LOCKED));\n"
    "}\n"
    "int main(void) {\n"
    "    Door door;\n"
    "    door_init(&door, NULL);\n"
    "    door_start(&door);\n"
    "    send(&door, DOOR_EVENT_PUSH);\n"
    "    send(&door, DOOR_EVENT_PULL);\n"
    "    send(&door, DOOR_EVENT_LOCK);\n"
    "    return 0;\n"
    "}\n";

static void draw_door(EtWindow *window)
{
    draw_state(window, (EtPoint){160, 120}, "Closed");
    draw_state(window, (EtPoint){520, 120}, "Open");
    draw_state(window, (EtPoint){160, 340}, "Locked");
    draw_arrow(window, draw_point_in(window, "Closed", 1, 0.5),
               draw_point_in(window, "Open", 0.5, 0.5), "push [!jammed] / beep(2)");
    draw_arrow(window, draw_point_in(window, "Open", 0.5, 1),
               draw_point_in(window, "Closed", 0.5, 0.5), "pull");
    draw_arrow(window, draw_point_in(window, "Closed", 0.5, 1),
               draw_point_in(window, "Locked", 0.5, 0.5), "lock");
    GtkWidget *problems = gui_find_type(window, ET_TYPE_PROBLEMS);
    gui_screenshot("main-job-drawn");
    gui_press(problems, "Declare condition jammed");
    gui_press(problems, "Declare action beep(int)");
    gui_wait(et_editor_plan(et_window_editor(window)));
}

static void assert_saved_door(void)
{
    static const char *const expected[] = {"Closed → Open: push [!jammed] / beep(2)",
                                           "Open → Closed: pull", "Closed → Locked: lock"};
    g_autoptr(EtDocument) saved = load_document("door.fsm.json");
    EtInts transitions = et_document_all(saved, ET_KIND_TRANSITION);
    g_assert_cmpint(et_document_all(saved, ET_KIND_STATE).n, ==, 3);
    g_assert_cmpint(transitions.n, ==, 3);
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autofree char *summary = et_record_summary(saved, transitions.at[i]);
        g_assert_cmpstr(summary, ==, expected[i]);
    }
}

static void wait_until_active(EtWindow *window, const char *id)
{
    gui_wait(gui_is_marked(window, gui_state(window, id), ET_MARK_ACTIVE));
    ET_EACH (state, et_document_all(gui_document(window), ET_KIND_STATE))
        g_assert_true(state == gui_state(window, id) ||
                      !gui_is_marked(window, state, ET_MARK_ACTIVE));
}

static void step_door(EtWindow *window)
{
    gui_press(window, "Simulate");
    wait_until_active(window, "Closed");
    gui_key("ctrl+i");
    gui_type("push pull lock");
    gui_key("F8");
    wait_until_active(window, "Open");
    g_assert_true(gui_is_marked(
        window, et_document_all(gui_document(window), ET_KIND_TRANSITION).at[0], ET_MARK_TAKEN));
    gui_screenshot("main-job-stepped");
    gui_key("F8 F8");
    wait_until_active(window, "Locked");
    gui_key("shift+F8");
    wait_until_active(window, "Closed");
}

static void export_and_run_door(EtWindow *window)
{
    gui_press(window, "Export");
    gui_press(window, "C…");
    gui_find_type(NULL, ET_TYPE_EXPORT_DIALOG);
    gui_screenshot("main-job-export");
    gui_key("ctrl+a");
    gui_type("generated\n");
    gui_wait(gui_shows(window, "Exported door."));
    g_assert_true(g_file_set_contents("host.c", host_program, -1, NULL));
    g_autofree char *warnings =
        gui_command((const char *[]){"cc", "-std=c99", "-Wall", "-Wextra", "-Igenerated", "host.c",
                                     "generated/door.c", "-o", "host", NULL});
    g_assert_cmpstr(warnings, ==, "");
    g_autofree char *output = gui_command((const char *[]){"./host", NULL});
    g_assert_cmpstr(output, ==, "beep 2\n010\n100\n001\n");
}

static void test_main_job(void)
{
    EtWindow *window = gui_start();
    gui_press(gui_find(window, "EtWelcome"), "New Machine");
    draw_door(window);
    gui_key("ctrl+s");
    gui_choose_file("door.fsm.json");
    gui_wait(g_str_equal(gtk_window_get_title(GTK_WINDOW(window)), "door.fsm.json – Étape"));
    assert_saved_door();
    step_door(window);
    export_and_run_door(window);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/main-job", test_main_job);
    return gui_run();
}
