#include "drawing.h"

#include "panels/inspector.h"
#include "panels/problems.h"

#include <string.h>

static int count_shown(GtkWidget *widget, const char *text)
{
    int count = GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_shown(child, text);
    return gtk_widget_get_mapped(widget) ? count : 0;
}

static void assert_clear_of_states(EtWindow *window, GtkWidget *widget)
{
    graphene_rect_t at;
    g_assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(et_window_canvas(window)), &at));
    EtRect place = {at.origin.x, at.origin.y, at.size.width, at.size.height};
    ET_EACH (state, et_document_all(gui_document(window), ET_KIND_STATE))
        g_assert_false(et_rect_overlaps(place, gui_box(window, state)));
}

static void test_vending_machine(void)
{
    static const char offer[] = "Declare variable credit: int";
    EtWindow *window = gui_start_blank();
    GtkWidget *problems = gui_find_type(window, ET_TYPE_PROBLEMS);
    draw_state(window, (EtPoint){240, 200}, "Idle");
    draw_state(window, (EtPoint){400, 200}, "Paid");
    g_assert_false(gui_is_marked(window, gui_state(window, "Paid"), ET_MARK_WARNING));
    g_assert_cmpint(gtk_widget_get_height(problems), <=, 24);

    gui_drag(et_window_canvas(window), draw_point_in(window, "Idle", 1, 0.5),
             draw_name_of(window, "Paid"));
    gui_wait(gui_shows(window, "after(2s)"));
    gui_screenshot("typing-hint");
    assert_clear_of_states(window, gui_find_type(et_window_canvas(window), GTK_TYPE_TEXT_VIEW));
    draw_text("insert coin [credit < 3] / credit++");
    gui_screenshot("typing-offer");
    assert_clear_of_states(window, gui_find(et_window_canvas(window), offer));
    g_assert_cmpint(count_shown(GTK_WIDGET(window), offer), ==, 1);

    gui_key("alt+Return");
    GtkWidget *button = gui_find(gui_find_type(window, ET_TYPE_INSPECTOR), offer);
    g_assert_cmpint(count_shown(GTK_WIDGET(window), offer), ==, 1);
    gui_click(button);
    gui_find(problems, "No problems");
}

static bool draft_holds(const char *text)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "etape", "drafts", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *draft = NULL;
        if (g_file_get_contents(path, &draft, NULL, NULL) && strstr(draft, text))
            return true;
    }
    return false;
}

static void test_draft_holds_typed_text(void)
{
    EtWindow *window = gui_start_on_example("airlock");
    gui_double_click_at(et_window_canvas(window), draw_name_of(window, "InnerOpen"));
    gui_type("Ajar");
    gui_wait(draft_holds("\"Ajar\""));
    gui_key("Escape");
    gui_wait(!draft_holds("\"etape\""));

    gui_key("alt+Return ctrl+a");
    gui_type("Gaping");
    gui_wait(draft_holds("\"Gaping\""));
    g_assert_false(et_editor_is_modified(et_window_editor(window)));
    gui_key("Escape");
    gui_wait(!draft_holds("\"etape\""));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/typing/vending-machine", test_vending_machine);
    gui_add("/gui/typing/draft-holds-typed-text", test_draft_holds_typed_text);
    return gui_run();
}
