/* The outline, the inspector and the problems. */

#include "harness.h"

#include "editing/commands/field-text.h"
#include "formats/native/native.h"
#include "panels/inspector.h"
#include "panels/outline.h"
#include "panels/problems.h"
#include "views/table-cells.h"

static EtWindow *window;
static GtkWidget *outline, *inspector, *problems;

static void use(EtWindow *started)
{
    window = started;
    outline = gui_find_type(window, ET_TYPE_OUTLINE);
    inspector = gui_find_type(window, ET_TYPE_INSPECTOR);
    problems = gui_find_type(window, ET_TYPE_PROBLEMS);
}

static EtHandle selected(void)
{
    EtInts selection = et_editor_selection(et_window_editor(window));
    g_assert_cmpint(selection.n, ==, 1);
    return selection.at[0];
}

static void assert_property(EtHandle handle, const char *key, const char *expected)
{
    g_autofree char *text = et_field_text_get(gui_document(window), handle, key);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_spoken(GtkWidget *label, const char *speech)
{
    GtkWidget *row = gtk_widget_get_parent(gtk_widget_get_parent(label));
    gtk_test_accessible_assert_property(row, GTK_ACCESSIBLE_PROPERTY_LABEL, speech);
}

static void choose(const char *key, const char *option)
{
    gui_press(inspector, key);
    gui_press(gui_find_type(inspector, GTK_TYPE_POPOVER), option);
}

static void test_outline_shares_selection(void)
{
    use(gui_start_on_example("swordsman"));
    gui_press(outline, "Stagger");
    g_assert_cmpint(selected(), ==, gui_state(window, "Stagger"));
    g_assert_true(gui_is_marked(window, selected(), ET_MARK_SELECTED));
    assert_spoken(gui_find(outline, "Stagger"),
                  "state “Stagger”, 1 transition, On entry: play(\"stagger\")");
    gui_key("Right Down");
    assert_property(selected(), "trigger", "after(400ms)");

    EtHandle arrow =
        et_document_owned(gui_document(window), gui_state(window, "Idle"), ET_KIND_TRANSITION)
            .at[0];
    gui_click_at(et_window_canvas(window), et_rect_centre(gui_box(window, arrow)), 1);
    GtkWidget *label = gui_find(outline, "→ Move: update [dir != 0]");
    g_assert_true(gtk_widget_get_state_flags(gtk_widget_get_parent(gtk_widget_get_parent(label))) &
                  GTK_STATE_FLAG_SELECTED);
    assert_spoken(label, "transition “Idle” → “Move”, update [dir != 0]");
    gui_screenshot("inspector-transition");
}

static void test_find(void)
{
    use(gui_start_on_example("swordsman"));
    gui_key("F9");
    g_assert_false(gtk_widget_get_mapped(outline));
    gui_key("ctrl+f");
    gui_type("жив\n");
    g_assert_cmpint(selected(), ==, gui_state(window, "Жив"));
    g_assert_null(gui_lookup(outline, "Stagger"));
    gui_key("Escape");
    gui_find(outline, "Stagger");
}

static void test_add_and_remove(void)
{
    use(gui_start_blank());
    gui_press(outline, "Add a Variable");
    gui_type("speed\n");
    choose("type", "float");
    gui_fill(inspector, "initial", "1.5");
    gui_press(inspector, "const");
    gui_screenshot("inspector-variable");
    gui_press(outline, "Add an Action");
    gui_type("say\n");
    gui_press(inspector, "Add a Parameter");
    gui_fill(inspector, "param.0.name", "words");
    choose("param.0.type", "string");
    gui_screenshot("inspector-action");
    g_autofree char *text = et_native_write(gui_document(window));
    assert_contains(
        text, "{\"name\": \"speed\", \"type\": \"float\", \"initial\": 1.5, \"const\": true}");
    assert_contains(text, "{\"name\": \"words\", \"type\": \"string\"}");

    gui_press(outline, "speed: float");
    gui_key("Delete");
    g_assert_cmpint(et_document_all(gui_document(window), ET_KIND_VARIABLE).n, ==, 0);
    gui_key("ctrl+z");
    gui_find(outline, "speed: float");
}

static void test_rename(void)
{
    use(gui_start_on_example("swordsman"));
    g_autofree char *before = et_native_write(gui_document(window));
    gui_press(outline, "hp: int");
    gui_find(inspector, "Жив → Stagger: hit / hp -= 1");
    gui_fill(inspector, "name", "dir");
    g_assert_true(gui_shows(inspector, "That name is taken by variable “dir”"));
    gui_fill(inspector, "name", "health");
    gui_find(inspector, "Жив → Stagger: hit / health -= 1");
    gui_key("ctrl+z");
    g_autofree char *undone = et_native_write(gui_document(window));
    g_assert_cmpstr(undone, ==, before);

    gui_press(outline, "finished");
    gui_fill(inspector, "name", "swing over");
    gui_press(inspector, "Attack: \"swing over\"");
    assert_property(selected(), "mode", "pop");
    g_assert_cmpint(et_editor_problems(et_window_editor(window))->len, ==, 0);
}

static void test_mistakes_and_completion(void)
{
    use(gui_start_on_example("swordsman"));
    gui_press(outline, "Jump");
    gui_press(inspector, "exit");
    gui_type("pl");
    gui_find(inspector, "play(");
    gui_screenshot("completion");
    gui_key("Tab");
    gui_type("\"land\"); dust(0.5)\n");
    assert_property(gui_state(window, "Jump"), "exit", "play(\"land\"); dust(0.5)");
    g_assert_true(gui_shows(gui_find(inspector, "exit"), "“dust” is not declared"));
    gui_screenshot("inspector-mistake");

    gui_press(outline, "Die");
    gui_press(problems, "“dust” is not declared");
    g_assert_cmpint(selected(), ==, gui_state(window, "Jump"));
    gui_press(inspector, "Declare action dust(float)");
    gui_find(problems, "No problems");
}

static void test_transition_form(void)
{
    use(gui_start_on_example("swordsman"));
    g_assert_null(gui_lookup(outline, "→ Stagger: hit / hp -= 1"));
    gui_press(outline, "2 transitions");
    gui_key("Right");
    gui_press(outline, "→ Stagger: hit / hp -= 1");
    EtHandle arrow = selected();
    for (EtColumn column = ET_COLUMN_EVENT; column <= ET_COLUMN_TARGET; column++)
        gui_find(inspector, et_column_title(column));
    gui_press(inspector, "More");
    gui_press(inspector, "Try Earlier");
    assert_property(arrow, "priority", "1");
    choose("mode", "local");
    gui_fill(inspector, "weight", "3");
    gui_fill(inspector, "to", "Jumb");
    g_assert_true(gui_shows(inspector, "did you mean “Jump”?"));
    gui_key("Escape");
    gui_press(inspector, "Target: Pick from a List");
    gui_press(gui_find_type(inspector, GTK_TYPE_POPOVER), "Move");
    assert_property(arrow, "to", "Move");
    assert_property(arrow, "mode", "local");
    assert_property(arrow, "weight", "3");
}

static void test_weights(void)
{
    static const char dice[] =
        "{'etape': 1, 'name': 'dice', 'conditions': [{'name': 'near'}],"
        " 'states': [{'id': 'Idle'}, {'id': 'Slam'}, {'id': 'Sweep'}], 'transitions': ["
        " {'from': 'Idle', 'to': 'Slam', 'on': 'go', 'weight': 2},"
        " {'from': 'Idle', 'to': 'Sweep', 'on': 'go', 'guard': 'near'}]}";
    g_autofree char *json = g_strdelimit(g_strdup(dice), "'", '"');
    g_assert_true(g_file_set_contents("dice.fsm.json", json, -1, NULL));
    use(gui_start_on("dice.fsm.json"));
    gui_press(outline, "Idle");
    gui_find(inspector, "Idle → Slam ×2: go");
    gui_press(inspector, "Idle → Sweep: go [near]");
    gui_wait(gui_shows(inspector, "give this one a weight too"));
    gui_fill(inspector, "weight", "3");
    gui_find(outline, "→ Sweep ×3: go [near]");
    gui_wait(!gui_shows(inspector, "never taken"));
}

static void test_typing_survives_a_click(void)
{
    use(gui_start_on_example("swordsman"));
    gui_press(outline, "Jump");
    gui_press(inspector, "More");
    gui_press(inspector, "update");
    gui_type("dir = 0.5");
    EtRect box = gui_box(window, gui_state(window, "Stagger"));
    gui_click_at(et_window_canvas(window), et_rect_centre(box), 1);
    assert_property(gui_state(window, "Jump"), "update", "dir = 0.5");
    assert_property(selected(), "update", "");
}

static void test_more(void)
{
    use(gui_start_on_example("swordsman"));
    g_assert_null(gui_lookup(inspector, "Stack depth"));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.inspect", "s", "stack_depth");
    gui_type("3\n");
    assert_property(ET_ROOT, "stack_depth", "3");

    gui_press(outline, "Jump");
    gui_fill(inspector, "update", "dir = 0.5");
    gui_screenshot("inspector-more");
    gui_press(inspector, "More");
    gui_press(outline, "Stagger");
    g_assert_null(gui_lookup(inspector, "update"));
    gui_press(outline, "Jump");
    gui_find(inspector, "dir = 0.5");
    gui_press(inspector, "On exit");
    gui_type("dir = 1\n");
    assert_property(selected(), "exit", "dir = 1");
}

static void assert_fits(void)
{
    int width = 0, height = 0;
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                       NULL);
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL,
                       NULL);
    g_assert_cmpint(width, <=, 1024);
    g_assert_cmpint(height, <=, 560);
}

static void test_small_screen(void)
{
    window = gui_start();
    gtk_window_set_default_size(GTK_WINDOW(window), 1024, 600);
    gui_wait(gtk_widget_get_width(GTK_WIDGET(window)) <= 1024);
    assert_fits();
    gui_screenshot("small-welcome");
    gui_press(window, "Traffic light");
    static const char *const keys[] = {"ctrl+1", "ctrl+2", "ctrl+3", "F5"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        gui_key(keys[i]);
        assert_fits();
        gui_screenshot(keys[i]);
    }
    /* Simulating has folded the outline already, and editing brings it back. */
    g_assert_null(gui_lookup(window, "Find"));
    gui_press(window, "Edit");
    gui_find(window, "Find");
    gui_key("F9 ctrl+F9 shift+F9");
    gui_wait(gtk_widget_get_width(GTK_WIDGET(et_window_canvas(window))) ==
             gtk_widget_get_width(GTK_WIDGET(window)));
}

static void test_shortcuts_and_about(void)
{
    window = gui_start_blank();
    gui_key("ctrl+question");
    gui_find(gui_find_type(NULL, ADW_TYPE_PREFERENCES_WINDOW), "Export code again");
    gui_screenshot("shortcuts");
    gui_key("Escape");
    gui_press(window, "Main Menu");
    gui_press(window, "About Étape");
    gui_find_type(NULL, ADW_TYPE_ABOUT_WINDOW);
    gui_key("Escape");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/outline/selection", test_outline_shares_selection);
    gui_add("/gui/outline/find", test_find);
    gui_add("/gui/outline/add-and-remove", test_add_and_remove);
    gui_add("/gui/inspector/rename", test_rename);
    gui_add("/gui/inspector/mistakes", test_mistakes_and_completion);
    gui_add("/gui/inspector/transition", test_transition_form);
    gui_add("/gui/inspector/weights", test_weights);
    gui_add("/gui/inspector/more", test_more);
    gui_add("/gui/inspector/click-away", test_typing_survives_a_click);
    gui_add("/gui/window/small-screen", test_small_screen);
    gui_add("/gui/window/shortcuts-and-about", test_shortcuts_and_about);
    return gui_run();
}
