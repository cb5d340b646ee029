#include "drawing.h"

#include "editing/bench.h"

static EtWindow *start_with(const char *lines)
{
    EtWindow *window = gui_start_blank();
    gui_key("ctrl+k");
    gui_type(lines);
    gui_key("Escape");
    return window;
}

static void assert_selected(EtWindow *window, const char *id)
{
    g_assert_cmpint(et_editor_selection(et_window_editor(window)).n, ==, 1);
    g_assert_true(et_editor_is_selected(et_window_editor(window), gui_state(window, id)));
}

static void test_keys(void)
{
    EtWindow *window = gui_start_blank();
    g_assert_true(gui_shows(window, "Double-click to add a state"));
    gui_type("nA\nnB\nNB1\n");
    g_assert_false(gui_shows(window, "Double-click to add a state"));
    gui_key("Page_Up");
    assert_selected(window, "B");
    gui_key("Left");
    assert_selected(window, "A");
    gui_type("cB1 : one\n");
    gui_key("Page_Up");
    gui_type("cB : two\n");
    gui_key("alt+Up Page_Up t Return End");
    gui_type(" [ready]");
    gui_key("ctrl+Return");
    assert_outline(gui_document(window), "A B{B1}; A>B two [ready]; A>B1 one");
    assert_runs(gui_document(window));

    gui_key("Page_Up");
    double y = et_document_state(gui_document(window), gui_state(window, "A"))->y;
    gui_key("shift+Down shift+Down");
    g_assert_cmpfloat(et_document_state(gui_document(window), gui_state(window, "A"))->y, ==,
                      y + 20);
    gui_key("ctrl+z");
    g_assert_cmpfloat(et_document_state(gui_document(window), gui_state(window, "A"))->y, ==, y);
    gui_key("Delete");
    assert_outline(gui_document(window), "B{B1}");
}

static void test_mistakes_keep_the_text(void)
{
    EtWindow *window = gui_start_blank();
    EtCanvas *canvas = et_window_canvas(window);
    draw_state(window, (EtPoint){150, 150}, "A");
    draw_state(window, (EtPoint){450, 150}, "A");
    g_assert_true(gui_shows(canvas, "is taken"));
    draw_text("b");
    gui_drag(canvas, draw_point_in(window, "A", 1, 0.5), draw_name_of(window, "Ab"));
    gui_type("go [hp > 0");
    gui_wait(gui_shows(canvas, "never closed"));
    gui_click_at(canvas, (EtPoint){300, 400}, GDK_BUTTON_PRIMARY);
    assert_outline(gui_document(window), "A Ab; A>Ab go [hp > 0");
    gui_double_click_at(canvas, draw_latest_label(window));
    gui_type("dropped");
    gui_key("Escape");
    assert_outline(gui_document(window), "A Ab; A>Ab go [hp > 0");
    /* Each was made and named in one step. */
    gui_key("ctrl+z ctrl+z");
    assert_outline(gui_document(window), "A");

    gui_key("ctrl+k");
    gui_type("B -> { C\n");
    g_assert_true(gui_shows(canvas, "name is missing") && gui_shows(canvas, "B -> { C"));
    assert_outline(gui_document(window), "A");
}

static void test_pan_and_zoom(void)
{
    EtWindow *window = start_with("A -> B\n");
    EtCanvas *canvas = et_window_canvas(window);
    EtPoint anchor = draw_point_in(window, "B", 0.5, 0.5);
    gui_hold_key("ctrl", true);
    for (int notch = 0; notch < 3; notch++)
        gui_click_at(canvas, anchor, 4);
    gui_hold_key("ctrl", false);
    g_assert_cmpfloat(gui_box(window, gui_state(window, "B")).width, >, ET_STATE_WIDTH);
    g_assert_cmpfloat(et_distance(anchor, draw_point_in(window, "B", 0.5, 0.5)), <, 1.5);

    gui_hold_button(GDK_BUTTON_MIDDLE, true);
    gui_move(canvas, (EtPoint){anchor.x + 100, anchor.y + 150});
    gui_hold_button(GDK_BUTTON_MIDDLE, false);
    g_assert_cmpfloat_with_epsilon(draw_point_in(window, "B", 0.5, 0.5).y, anchor.y + 150, 2);
    gui_key("f");
    g_assert_cmpfloat(gui_box(window, gui_state(window, "B")).width, ==, ET_STATE_WIDTH);
}

static void test_escape_cancels_a_drag(void)
{
    EtWindow *window = start_with("A -> B\n");
    EtRect before = gui_box(window, gui_state(window, "A"));
    gui_move(et_window_canvas(window), draw_name_of(window, "A"));
    gui_hold_button(GDK_BUTTON_PRIMARY, true);
    gui_move(et_window_canvas(window), draw_name_of(window, "B"));
    g_assert_true(gui_is_marked(window, gui_state(window, "B"), ET_MARK_TARGET));
    gui_key("Escape");
    gui_hold_button(GDK_BUTTON_PRIMARY, false);
    assert_outline(gui_document(window), "A B; A>B");
    g_assert_true(et_rect_equal(before, gui_box(window, gui_state(window, "A"))));
}

static void test_paste_in_another_window(void)
{
    EtWindow *first = start_with("int hp = 2\nA -> B -> C : hit [hp > 0]\n");
    gui_click_at(et_window_canvas(first), draw_name_of(first, "A"), GDK_BUTTON_PRIMARY);
    gui_hold_key("shift", true);
    gui_click_at(et_window_canvas(first), draw_name_of(first, "B"), GDK_BUTTON_PRIMARY);
    gui_hold_key("shift", false);
    gui_key("ctrl+x");
    assert_outline(gui_document(first), "C");
    gui_key("ctrl+n");
    gui_wait(gui_count_windows() == 2 && !gtk_window_is_active(GTK_WINDOW(first)));
    EtWindow *second =
        ET_WINDOW(gtk_application_get_active_window(gtk_window_get_application(GTK_WINDOW(first))));
    gui_key("ctrl+v");
    gui_wait(et_editor_is_modified(et_window_editor(second)));
    assert_outline(gui_document(second), "A B; A>B hit [hp > 0]");
    assert_runs(gui_document(second));
}

static void test_file_without_positions(void)
{
    g_autofree char *path = source_path("tests/machines/swordsman.fsm.json");
    EtWindow *window = gui_start_on(path);
    gui_wait(gtk_widget_get_width(GTK_WIDGET(et_window_canvas(window))) > 0);
    g_assert_false(et_editor_is_modified(et_window_editor(window)));
    EtRect before = gui_box(window, gui_state(window, "Attack"));
    draw_menu(window, draw_name_of(window, "Die"), "Delete");
    gui_key("Escape n Escape");
    g_assert_true(et_rect_equal(before, gui_box(window, gui_state(window, "Attack"))));
    gui_key("ctrl+z ctrl+z");
    g_assert_false(et_editor_is_modified(et_window_editor(window)));
}

static void test_menu_waits_for_the_release(void)
{
    EtWindow *window = gui_start_blank();
    EtCanvas *canvas = et_window_canvas(window);
    for (int button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_SECONDARY; button++) {
        gui_move(canvas, (EtPoint){300, 100});
        gui_hold_button(button, true);
        gui_key("Menu");
        gui_move(canvas, (EtPoint){340, 130});
        g_assert_false(gui_shows(canvas, "Paste"));
        gui_hold_button(button, false);
    }
    gui_wait(gui_shows(canvas, "Paste"));
    gui_key("Escape");
    gui_move(canvas, (EtPoint){300, 100});
}

static EtPoint middle_on_canvas(EtWindow *window, const char *name)
{
    GtkWidget *button = gui_find(et_window_canvas(window), name);
    EtPoint at = {gtk_widget_get_width(button) / 2.0, gtk_widget_get_height(button) / 2.0};
    gtk_widget_translate_coordinates(button, GTK_WIDGET(et_window_canvas(window)), at.x, at.y,
                                     &at.x, &at.y);
    return at;
}

static void test_palette(void)
{
    EtWindow *window = gui_start_blank();
    EtCanvas *canvas = et_window_canvas(window);
    g_assert_true(gui_shows(canvas, "History"));
    gui_screenshot("palette-empty");
    gui_drag(canvas, middle_on_canvas(window, "new-parent"), (EtPoint){250, 150});
    draw_text("P");
    g_assert_false(gui_shows(canvas, "History"));
    gui_press(canvas, "new-state");
    draw_text("A");
    EtPoint below = draw_point_in(window, "A", 0.5, 1);
    gui_screenshot("palette-state");
    gui_click_at(canvas, (EtPoint){below.x, below.y + 22}, GDK_BUTTON_PRIMARY);
    gui_type("B\ngo\nxEnd\n");
    assert_outline(gui_document(window), "P{A B End(final)}; A>B go");
    /* Dropped back on the palette, it makes nothing. */
    gui_drag(canvas, middle_on_canvas(window, "new-choice"), middle_on_canvas(window, "new-note"));
    assert_outline(gui_document(window), "P{A B End(final)}; A>B go");
    gui_key("ctrl+a ctrl+g Return");
    assert_outline(gui_document(window), "Group{P{A B End(final)}}; A>B go");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/canvas/keys", test_keys);
    gui_add("/gui/canvas/mistakes-keep-the-text", test_mistakes_keep_the_text);
    gui_add("/gui/canvas/pan-and-zoom", test_pan_and_zoom);
    gui_add("/gui/canvas/escape-cancels-a-drag", test_escape_cancels_a_drag);
    gui_add("/gui/canvas/paste-in-another-window", test_paste_in_another_window);
    gui_add("/gui/canvas/file-without-positions", test_file_without_positions);
    gui_add("/gui/canvas/menu-waits-for-the-release", test_menu_waits_for_the_release);
    gui_add("/gui/canvas/palette", test_palette);
    return gui_run();
}
