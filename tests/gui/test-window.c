/* The window as a whole: its width, its keys, its help, and what it says of files. */

#include "harness.h"

#include "modes/simulate/timeline.h"
#include "panels/inspector.h"
#include "panels/outline.h"
#include "views/code-view.h"

enum {
    HALF_A_SCREEN = 640
};

static EtWindow *window;

static void resize(int width)
{
    gtk_window_set_default_size(GTK_WINDOW(window), width, 800);
    gui_wait(ABS(gtk_widget_get_width(GTK_WIDGET(window)) - width) <= 10);
    gui_settle();
}

static void assert_fits(const char *picture)
{
    int width = 0;
    gui_screenshot(picture);
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                       NULL);
    g_assert_cmpint(width, <=, HALF_A_SCREEN);
}

static void test_narrow(void)
{
    window = gui_start_on_example("swordsman");
    GtkWidget *outline = gui_find_type(window, ET_TYPE_OUTLINE);
    GtkWidget *inspector = gui_find_type(window, ET_TYPE_INSPECTOR);
    GtkWidget *canvas = GTK_WIDGET(et_window_canvas(window));
    assert_fits("wide");
    resize(HALF_A_SCREEN);
    g_assert_cmpint(gtk_widget_get_width(canvas), ==, gtk_widget_get_width(GTK_WIDGET(window)));
    gui_key("ctrl+f");
    gui_type("Stagger\n");
    gui_key("alt+Return");
    g_assert_false(gtk_widget_get_mapped(outline));
    gui_find(inspector, "Stagger");
    assert_fits("narrow-inspector");
    gui_key("Escape");
    g_assert_false(gtk_widget_get_mapped(inspector));
    static const char *const pages[] = {"Table",     "Code",  "Simulate", "Timeline",
                                        "Scenarios", "Prove", "Edit"};
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++) {
        gui_press(window, pages[i]);
        assert_fits(pages[i]);
    }
    g_assert_true(g_file_set_contents("trace", "", 0, NULL));
    gtk_widget_activate_action(GTK_WIDGET(window), "watch.follow", "^ay", "trace");
    gui_find(window, "Live");
    assert_fits("Watch");
    GtkLabel *longest = GTK_LABEL(gui_find(window, "Simulate"));
    g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(longest)));
    gui_press(window, "Edit");
    resize(1280);
    g_assert_true(gtk_widget_get_mapped(outline) && gtk_widget_get_mapped(inspector));

    window = gui_start_on_example("edge_detector");
    resize(HALF_A_SCREEN);
    gui_press(window, "Tape");
    assert_fits("Tape");
}

static void test_deep_names(void)
{
    g_assert_true(g_file_set_contents(
        "deep.fsm.json",
        "{\"etape\": 1, \"name\": \"deep\", \"states\": [{\"id\": \"A\", \"states\": ["
        " {\"id\": \"B\", \"states\": [{\"id\": \"C\", \"states\": ["
        " {\"id\": \"D\", \"states\": [{\"id\": \"WindUpForTheSlam\"}]}]}]}]}],"
        " \"transitions\": [{\"from\": \"B\", \"to\": \"A\", \"on\": \"go\"}]}",
        -1, NULL));
    window = gui_start_on("deep.fsm.json");
    GtkWidget *outline = gui_find_type(window, ET_TYPE_OUTLINE);
    GtkLabel *name = GTK_LABEL(gui_find(outline, "WindUpForTheSlam"));
    g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(name)));
    g_assert_null(gui_lookup(outline, "→ A: go"));
    gui_press(outline, "1 transition");
    gui_key("Right");
    gui_find(outline, "→ A: go");
}

static void test_help(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "applications", NULL);
    g_autofree char *browser = g_build_filename(folder, "browser.desktop", NULL);
    g_autofree char *choices = g_build_filename(g_get_user_config_dir(), "mimeapps.list", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(browser,
                                      "[Desktop Entry]\nType=Application\nName=Browser\n"
                                      "Exec=ln -s %f shown\nMimeType=text/html;\n",
                                      -1, NULL));
    g_assert_true(g_file_set_contents(
        choices, "[Default Applications]\ntext/html=browser.desktop\n", -1, NULL));
    window = gui_start();
    gui_key("F1");
    gui_wait(g_file_test("shown", G_FILE_TEST_EXISTS));
    g_autofree char *page = read_text("shown");
    assert_contains(page, "<h2 id=\"the-inspector\">");
    gui_press(window, "Main Menu");
    gui_find(window, "Help");
    gui_key("Escape");
}

static int check_keys(GtkWidget *widget)
{
    int count = GTK_IS_SHORTCUT_LABEL(widget);
    if (count)
        g_assert_false(g_regex_match_simple(
            "(<Control><Shift>|<Shift><Control>)[di]\\b",
            gtk_shortcut_label_get_accelerator(GTK_SHORTCUT_LABEL(widget)), G_REGEX_CASELESS, 0));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += check_keys(child);
    return count;
}

static void test_keys_are_not_gtks(void)
{
    window = gui_start_on_example("heroine");
    gui_key("ctrl+shift+n");
    gui_find(window, "Every name is already declared");
    gui_key("ctrl+question");
    g_assert_cmpint(check_keys(gui_find_type(NULL, ADW_TYPE_PREFERENCES_WINDOW)), >, 50);
}

static void test_keys_after_a_menu(void)
{
    window = gui_start_on_example("heroine");
    gui_fill(gui_find_type(window, ET_TYPE_INSPECTOR), "name", "other");
    gui_key("Escape");
    gui_press(window, "Main Menu");
    gui_press(window, "Appearance");
    gui_press(window, "Dark");
    gui_key("Escape");
    gui_press(window, "Arrange (Ctrl+L)");
    gui_key("ctrl+z ctrl+z");
    g_assert_false(et_editor_can_undo(et_window_editor(window)));
    gtk_widget_activate_action(GTK_WIDGET(window), "app.color-scheme", "s", "system");
}

static void test_suffix_survives_typing(void)
{
    window = gui_start_blank();
    gui_key("ctrl+s");
    gui_choose_file("door.json");
    gui_wait(g_file_test("door.fsm.json", G_FILE_TEST_EXISTS));
    g_assert_false(g_file_test("door.json", G_FILE_TEST_EXISTS));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.export-file", "s", "svg");
    gui_choose_file("picture");
    gui_wait(g_file_test("picture.svg", G_FILE_TEST_EXISTS));
}

static void test_export_is_explained_and_shown(void)
{
    window = gui_start_on_example("heroine");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.export-code", "s", "cpp");
    gui_fill(gui_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "base-class", "Arcade");
    gui_wait(gui_shows(window, "now remembers this export"));
    gui_key("ctrl+3");
    gui_screenshot("export-explained");
    GtkWidget *code = gui_find_type(window, ET_TYPE_CODE_VIEW);
    gui_press(code, "heroine.cpp");
    gui_press(code, "heroine.hxx");
    gui_wait(gui_shows(code, "public Arcade"));
}

static bool is_green(GtkWidget *widget, int x, int y)
{
    g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(widget)->snapshot(widget, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_to_node(snapshot);
    guint32 pixel = 0;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, sizeof pixel);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, -x, -y);
    gsk_render_node_draw(node, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return (pixel >> 8 & 0xFF) > (pixel >> 16 & 0xFF) + 10;
}

static void test_timeline(void)
{
    window = gui_start_on_example("heroine");
    gui_key("F5");
    gui_press(window, "Timeline");
    GtkWidget *timeline = gui_find_type(window, ET_TYPE_TIMELINE);
    gui_allow_no_warning();
    g_autoptr(GString) inputs = g_string_new(NULL);
    for (int i = 0; i < 20; i++)
        g_string_append(inputs, "jump land ");
    gui_key("ctrl+i");
    gtk_text_buffer_set_text(
        gtk_text_view_get_buffer(GTK_TEXT_VIEW(gui_find(window, "sim-inputs"))), inputs->str, -1);
    gui_key("ctrl+F8");
    gui_wait(gui_shows(window, "Step 40 of 40"));
    gui_key("shift+F7 F8");
    gui_screenshot("timeline");
    for (int column = 0; column < 4; column++)
        g_assert_cmpint(is_green(timeline, column * 80 + 74, 36), ==, column == 1);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/window/help", test_help);
    gui_add("/gui/window/narrow", test_narrow);
    gui_add("/gui/window/deep-names", test_deep_names);
    gui_add("/gui/window/keys-are-not-gtks", test_keys_are_not_gtks);
    gui_add("/gui/window/keys-after-a-menu", test_keys_after_a_menu);
    gui_add("/gui/window/suffix", test_suffix_survives_typing);
    gui_add("/gui/window/export", test_export_is_explained_and_shown);
    gui_add("/gui/window/timeline", test_timeline);
    return gui_run();
}
