/* The Table and Code views. */

#include "harness.h"

#include "automata/drawing.h"
#include "automata/operations.h"
#include "editing/commands/field-text.h"
#include "formats/registry.h"
#include "panels/inspector.h"
#include "panels/outline.h"
#include "views/code-view.h"
#include "views/table-view.h"

static EtWindow *window;

static void assert_summary(EtHandle handle, const char *expected)
{
    g_autofree char *text = et_record_summary(gui_document(window), handle);
    g_assert_cmpstr(text, ==, expected);
}

static EtHandle transition_of(const char *state, int position)
{
    EtInts transitions =
        et_document_owned(gui_document(window), gui_state(window, state), ET_KIND_TRANSITION);
    g_assert_cmpint(position, <, transitions.n);
    return transitions.at[position];
}

/* The cell in a column, from 0, of the row that shows some text. */
static GtkWidget *cell(GtkWidget *table, const char *text, int column)
{
    GtkWidget *button = gtk_widget_get_ancestor(gui_find(table, text), GTK_TYPE_BUTTON);
    GtkWidget *holder =
        gtk_widget_get_first_child(gtk_widget_get_parent(gtk_widget_get_parent(button)));
    while (column-- > 0)
        holder = gtk_widget_get_next_sibling(holder);
    return gtk_widget_get_first_child(holder);
}

static GtkWidget *popover(GtkWidget *table)
{
    return gui_find_type(table, GTK_TYPE_POPOVER);
}

static void test_table_picking(void)
{
    window = gui_start_on_example("swordsman");
    gui_press(window, "Table");
    GtkWidget *table = gui_find_type(window, ET_TYPE_TABLE_VIEW);
    gui_screenshot("table");
    gui_press(table, "dir != 0");
    gui_press(popover(table), "or");
    gui_press(popover(table), "landed");
    gui_press(popover(table), "and");
    gui_press(popover(table), "not");
    gui_screenshot("table-picking");
    gui_press(popover(table), "hp: int");
    gui_key("Escape");
    static const char guard[] = "(dir != 0 or landed) and hp == 0";
    gui_click(cell(table, guard, 3));
    gui_press(popover(table), "play(string)");
    gui_key("Escape");
    gui_click(cell(table, guard, 4));
    gui_press(popover(table), "OnGround");
    assert_summary(transition_of("Idle", 0),
                   "Idle → OnGround: update [(dir != 0 or landed) and hp == 0] / play(\"\")");

    gui_click(cell(table, "hp -= 1", 5));
    gui_press(popover(table), "Try Earlier");
    gui_key("Escape");
    assert_summary(transition_of("Жив", 0), "Жив → Stagger: hit / hp -= 1");

    gui_press(table, guard);
    gui_press(popover(table), "Show Where It Is Used");
    gui_find(gui_find_type(window, ET_TYPE_INSPECTOR), "Jump: update [landed]");
}

static void test_table_from_nothing(void)
{
    window = gui_start_blank();
    gui_key("ctrl+2");
    GtkWidget *table = gui_find_type(window, ET_TYPE_TABLE_VIEW);
    static const char *const names[] = {"Off\n", "On\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        gui_press(table, "Add State");
        gui_find(table, "id");
        gui_type(names[i]);
    }
    gui_click(cell(table, "Off", 1));
    gui_press(popover(table), "Transition");
    gui_find(table, "trigger");
    gui_type("flip\n");
    gui_key("Right Right Right");
    /* Unlike gui_key(), this waits for no button: what is typed straight after must arrive. */
    gui_hold_key("Return", true);
    gui_hold_key("Return", false);
    gui_type("On\n");
    assert_summary(transition_of("Off", 0), "Off → On: flip");

    gui_click(cell(table, "Off", 1));
    gui_press(popover(table), "On exit");
    gui_find(table, "exit");
    gui_type("count += 1\n");
    g_assert_cmpstr(
        et_document_state(gui_document(window), gui_state(window, "Off"))->code[ET_ON_EXIT], ==,
        "count += 1");
    g_assert_cmpstr(gtk_widget_get_tooltip_text(cell(table, "On exit", 3)), ==,
                    "“count” is not declared");
    gui_key("Delete");
    g_assert_null(
        et_document_state(gui_document(window), gui_state(window, "Off"))->code[ET_ON_EXIT]);
}

static char *line_at_cursor(GtkTextView *view)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_mark(buffer, &start, gtk_text_buffer_get_insert(buffer));
    end = start;
    gtk_text_iter_forward_to_line_end(&end);
    return gtk_text_iter_get_text(&start, &end);
}

static bool cursor_is_in_view(GtkTextView *view)
{
    GdkRectangle cursor, visible;
    gtk_text_view_get_cursor_locations(view, NULL, &cursor, NULL);
    gtk_text_view_get_visible_rect(view, &visible);
    return cursor.y >= visible.y && cursor.y < visible.y + visible.height && visible.y > 0;
}

static bool shows_generated(GtkWidget *code, const EtCodeOptions *options)
{
    g_autoptr(GPtrArray) files =
        et_generate(et_editor_plan(et_window_editor(window)), options, NULL);
    return gui_lookup(code, ((EtSourceFile *)files->pdata[0])->text);
}

static void test_code_follows_edits(void)
{
    window = gui_start_on_example("heroine");
    gui_key("ctrl+3");
    GtkWidget *code = gui_find_type(window, ET_TYPE_CODE_VIEW);
    GtkWidget *inspector = gui_find_type(window, ET_TYPE_INSPECTOR);
    GtkTextView *view = GTK_TEXT_VIEW(gui_find_type(code, GTK_TYPE_TEXT_VIEW));
    const EtCodeOptions plain_c = {et_target_find("c")};
    gui_wait(shows_generated(code, &plain_c));
    gui_press(gui_find_type(window, ET_TYPE_OUTLINE), "Diving");
    gui_wait(cursor_is_in_view(view));
    g_autofree char *line = line_at_cursor(view);
    g_autofree char *upper = g_ascii_strup(line, -1);
    assert_contains(upper, "DIVING");
    gui_screenshot("code");

    gui_fill(inspector, "exit", "play(\"splash\"");
    gui_wait(gui_shows(code, "The machine has errors"));
    gui_fill(inspector, "exit", "play(\"splash\")");
    gui_wait(shows_generated(code, &plain_c));
    g_assert_true(gui_shows(code, "\"splash\""));
    g_assert_false(gui_shows(code, "The machine has errors"));
}

static void test_code_in_every_style(void)
{
    window = gui_start_on_example("heroine");
    gui_press(window, "Code");
    GtkWidget *code = gui_find_type(window, ET_TYPE_CODE_VIEW);
    for (const EtTarget *const *target = et_targets; *target; target++) {
        gui_press(code, "language");
        gui_press(popover(code), (*target)->title);
        for (const char *const *style = (*target)->styles; *style; style++) {
            gui_press(code, "style");
            gui_press(popover(code), *style);
            gui_wait(shows_generated(code, &(EtCodeOptions){*target, *style}));
        }
    }
}

static void test_code_past_the_limit(void)
{
    g_autoptr(EtAutomaton) automaton = et_from_regex("(a|b)*a(a|b){20}", NULL);
    g_autoptr(EtDocument) document = et_automaton_draw(automaton, "far", NULL, NULL);
    g_assert_true(et_document_save(document, "far.fsm.json", &et_native_format, NULL));
    window = gui_start_on("far.fsm.json");
    gui_key("ctrl+3");
    GtkWidget *code = gui_find_type(window, ET_TYPE_CODE_VIEW);
    gui_wait(gui_shows(code, "The automaton blows up"));
    gui_screenshot("code-limit");
    et_editor_select_one(et_window_editor(window), et_document_all(document, ET_KIND_STATE).at[0]);
    gui_settle();
    g_assert_true(gui_shows(code, "The automaton blows up"));
}

static int count_widgets(GtkWidget *widget)
{
    int count = 1;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count += count_widgets(child);
    return count;
}

static void test_ten_thousand_states(void)
{
    enum {
        STATES = 10000,
        ACROSS = 100
    };
    g_autoptr(EtDocument) document = et_document_new("big");
    EtHandle previous = ET_NONE;
    for (int i = 0; i < STATES; i++) {
        g_autofree char *id = g_strdup_printf("S%d", i);
        EtState *state = et_document_add_state(document, ET_ROOT, id);
        state->x = i % ACROSS * 200;
        state->y = (i - i % ACROSS) * 1.2;
        if (previous) {
            et_document_add_transition(document, previous, state->record.handle, "next");
            et_document_add_transition(document, state->record.handle, previous, "back");
        }
        previous = state->record.handle;
    }
    g_assert_true(et_document_save(document, "big.fsm.json", &et_native_format, NULL));
    window = gui_start_on("big.fsm.json");
    gui_key("ctrl+2 ctrl+f");
    gui_type("S9876\n");
    gui_fill(gui_find_type(window, ET_TYPE_INSPECTOR), "id", "Found");
    GtkWidget *table = gui_find_type(window, ET_TYPE_TABLE_VIEW);
    gui_find(table, "Found");
    g_assert_cmpint(count_widgets(GTK_WIDGET(window)), <, STATES);
    gui_key("ctrl+3");
    GtkWidget *code = gui_find_type(window, ET_TYPE_CODE_VIEW);
    gui_wait(cursor_is_in_view(GTK_TEXT_VIEW(gui_find_type(code, GTK_TYPE_TEXT_VIEW))));
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/table/picking", test_table_picking);
    gui_add("/gui/table/from-nothing", test_table_from_nothing);
    gui_add("/gui/code/edits", test_code_follows_edits);
    gui_add("/gui/code/styles", test_code_in_every_style);
    gui_add("/gui/code/limit", test_code_past_the_limit);
    gui_add("/gui/views/ten-thousand-states", test_ten_thousand_states);
    return gui_run();
}
