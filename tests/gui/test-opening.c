#include "drawing.h"

static EtWindow *start_on_boss(void)
{
    g_autofree char *path = source_path("tests/machines/real/boss.fsm.json");
    g_autofree char *text = read_text(path);
    g_assert_true(g_file_set_contents("boss.fsm.json", text, -1, NULL));
    return gui_start_on("boss.fsm.json");
}

static void assert_opened(EtWindow *window, const char *id)
{
    EtHandle parent = id ? gui_state(window, id) : ET_ROOT;
    gui_wait(et_editor_opened(et_window_editor(window)) == parent);
}

static void test_in_and_out(void)
{
    EtWindow *window = start_on_boss();
    EtCanvas *canvas = et_window_canvas(window);
    GtkWidget *breadcrumb = et_canvas_breadcrumb(canvas);
    et_editor_select_one(et_window_editor(window), gui_state(window, "Combat"));
    gui_settle();
    gui_screenshot("opening-whole");
    gui_press(breadcrumb, "Open Combat");
    assert_opened(window, "Combat");
    gui_screenshot("opening-combat");
    draw_menu(window, draw_name_of(window, "Slam"), "Look Inside");
    assert_opened(window, "Slam");
    gui_screenshot("opening-slam");
    gui_double_click_at(canvas, draw_name_of(window, "Recover"));
    assert_opened(window, "Combat");
    gui_press(breadcrumb, "Alive");
    assert_opened(window, "Alive");
    gui_key("z");
    assert_opened(window, "Combat");
    gui_key("shift+z Escape Escape");
    assert_opened(window, "Alive");
    g_assert_false(et_editor_is_modified(et_window_editor(window)));
}

static void test_editing_and_exporting(void)
{
    EtWindow *window = start_on_boss();
    EtEditor *editor = et_window_editor(window);
    et_editor_open(editor, gui_state(window, "Slam"));
    gui_type("nTaunt\n");
    g_assert_cmpint(et_owner(gui_document(window), gui_state(window, "Taunt")), ==,
                    gui_state(window, "Slam"));
    gui_key("ctrl+a");
    g_assert_true(et_editor_is_selected(editor, gui_state(window, "Strike")));
    g_assert_false(et_editor_is_selected(editor, gui_state(window, "Recover")));
    gui_key("Escape");
    guint revision = et_editor_revision(editor);
    gui_key("ctrl+l");
    gui_wait(et_editor_revision(editor) != revision);
    assert_opened(window, "Slam");
    gui_screenshot("opening-arranged");

    gtk_widget_activate_action(GTK_WIDGET(window), "win.export-file", "s", "geometry");
    gui_choose_file("slam.geometry.json");
    gui_wait(g_file_test("slam.geometry.json", G_FILE_TEST_EXISTS));
    g_autofree char *text = read_text("slam.geometry.json");
    assert_contains(text, "\"Taunt\"");
    g_assert_null(strstr(text, "\"Volley\""));
}

static void test_following(void)
{
    EtWindow *window = gui_start_blank();
    gui_key("ctrl+k");
    gui_type("Off, On { Dim, Lit { Warm } }\nOff -> Warm : go\nWarm -> Dim : go\n");
    gui_key("Escape F5");
    gui_press(window, "Follow");
    gui_key("ctrl+i");
    gui_type("go go");
    gui_key("F8");
    assert_opened(window, "Lit");
    gui_screenshot("opening-following");
    gui_key("F8");
    assert_opened(window, "On");
    gui_key("shift+F7");
    assert_opened(window, NULL);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/opening/in-and-out", test_in_and_out);
    gui_add("/gui/opening/editing-and-exporting", test_editing_and_exporting);
    gui_add("/gui/opening/following", test_following);
    return gui_run();
}
