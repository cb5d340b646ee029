/* The Simulate mode, through the real window. */

#include "harness.h"

#include "modes/simulate/bottom-panel.h"
#include "modes/simulate/side-panel.h"

#include "modes/simulate/timeline.h"

static const char door[] =
    "{\"etape\": 1, \"name\": \"door\","
    " \"variables\": [{\"name\": \"dents\", \"type\": \"int\"}], \"conditions\": [{\"name\": "
    "\"locked\"}],"
    " \"events\": [{\"name\": \"kick\", \"params\": [{\"name\": \"power\", \"type\": \"int\"}]}],"
    " \"states\": [{\"id\": \"Shut\"}, {\"id\": \"Ajar\"}, {\"id\": \"Open\"}, {\"id\": \"Held\"}, "
    "{\"id\": \"Spinning\"}],"
    " \"transitions\": [{\"from\": \"Shut\", \"to\": \"Ajar\", \"on\": \"shove\", \"guard\": "
    "\"!locked\"},"
    "  {\"from\": \"Ajar\", \"to\": \"Open\"}, {\"from\": \"Open\", \"to\": \"Shut\", \"after\": "
    "\"2s\"},"
    "  {\"from\": \"Shut\", \"to\": \"Open\", \"on\": \"kick\", \"guard\": \"power > 2\", \"do\": "
    "\"dents += power\"},"
    "  {\"from\": \"Open\", \"to\": \"Held\", \"on\": \"hold\", \"mode\": \"push\"},"
    "  {\"from\": \"Held\", \"on\": \"release\", \"mode\": \"pop\"},"
    "  {\"from\": \"Shut\", \"to\": \"Spinning\", \"on\": \"spin\"}, {\"from\": \"Spinning\", "
    "\"to\": \"Spinning\"}]}";

enum {
    SHOVE,
    SWING,
    CLOSE,
    KICK
};

static EtWindow *window;
static GtkWidget *side, *bottom;

static void simulate(EtWindow *started)
{
    window = started;
    gui_press(window, "Simulate");
    side = gui_find_type(window, ET_TYPE_SIDE_PANEL);
    bottom = gui_find_type(window, ET_TYPE_BOTTOM_PANEL);
}

static void simulate_door(const char *inputs)
{
    g_assert_true(g_file_set_contents("door.fsm.json", door, -1, NULL));
    simulate(gui_start_on("door.fsm.json"));
    gui_key("ctrl+i");
    if (*inputs)
        gui_type(inputs);
}

static EtHandle arrow(int position)
{
    return et_document_all(gui_document(window), ET_KIND_TRANSITION).at[position];
}

static bool is_active(const char *id)
{
    return gui_is_marked(window, gui_state(window, id), ET_MARK_ACTIVE);
}

static void click_record(EtHandle handle)
{
    EtRect box = gui_box(window, handle);
    gui_click_at(et_window_canvas(window), (EtPoint){box.x + box.width / 2, box.y + box.height / 2},
                 1);
}

static GtkTextBuffer *sequence(void)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(gui_find(bottom, "sim-inputs")));
}

static bool sequence_is(const char *expected)
{
    g_autofree char *text = NULL;
    g_object_get(sequence(), "text", &text, NULL);
    return g_str_equal(text, expected);
}

static bool is_tagged(const char *tag_name, const char *expected)
{
    GtkTextTag *tag =
        gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(sequence()), tag_name);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(sequence(), &start);
    if (!gtk_text_iter_starts_tag(&start, tag))
        gtk_text_iter_forward_to_tag_toggle(&start, tag);
    GtkTextIter end = start;
    gtk_text_iter_forward_to_tag_toggle(&end, tag);
    g_autofree char *text = gtk_text_iter_get_text(&start, &end);
    return g_str_equal(text, expected);
}

static bool stands_out(const char *event)
{
    return gtk_widget_has_css_class(gtk_widget_get_ancestor(gui_find(side, event), GTK_TYPE_BUTTON),
                                    "sim-would-act");
}

/* The switch or field beside a name. */
static GtkWidget *control_of(const char *name)
{
    return gtk_widget_get_next_sibling(gui_find(side, name));
}

static void test_typed_sequence(void)
{
    simulate_door("shove wait(2s) dentz=1 ");
    gui_wait(is_tagged("error", "dentz=1") && gui_shows(bottom, "did you mean “dents”?"));
    gui_key("F8");
    g_assert_true(is_active("Open") && !is_active("Shut"));
    g_assert_true(gui_is_marked(window, arrow(SHOVE), ET_MARK_TAKEN));
    g_assert_true(gui_is_marked(window, arrow(SWING), ET_MARK_TAKEN));
    g_assert_true(is_tagged("current", "shove") && is_tagged("next", "wait(2s)"));
    g_assert_true(gui_shows(side, "2.000s left in Open"));
    gui_key("shift+F8 F7");
    g_assert_true(is_active("Ajar") && gui_shows(bottom, "Transition 1 of 2"));
    gui_key("shift+F7 F6");
    gui_wait(gui_shows(bottom, "Step 2 of 2"));
    g_assert_true(is_active("Shut"));
}

static void test_loaded_sequence(void)
{
    simulate_door("");
    g_assert_true(g_file_set_contents("door.inputs", "# in\r\nkick(3)\r\n", -1, NULL));
    gui_press(bottom, "Load Inputs from a File");
    gui_choose_file("door.inputs");
    gui_wait(sequence_is("# in\nkick(3)\n"));
    gui_press(bottom, "Run to the End (Ctrl+F8)");
    g_assert_true(is_active("Open"));
}

static void test_clicking(void)
{
    simulate_door("");
    g_assert_true(stands_out("shove") && !stands_out("hold") && !stands_out("kick"));
    gui_click(control_of("locked"));
    gui_wait(!stands_out("shove"));
    gui_press(side, "shove");
    g_assert_true(gui_shows(bottom, "[!locked] is false, as locked = true"));
    gui_fill(side, "power of kick", "4");
    gui_wait(is_active("Open"));
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(control_of("dents"))), ==, "4");
    gui_press(side, "hold");
    g_assert_true(gui_shows(gui_find(side, "sim-stacks"), "Open"));
    gui_press(side, "release");
    click_record(arrow(CLOSE));
    g_assert_true(is_active("Shut"));
    click_record(arrow(KICK));
    gui_click(control_of("dents"));
    gui_key("ctrl+a");
    gui_type("-1\n");
    gui_wait(sequence_is("locked=true shove kick(4) hold release wait(2s) kick(4) dents=-1"));
}

static void test_from_outside(void)
{
    simulate_door("");
    click_record(gui_state(window, "Held"));
    gui_press(side, "From Outside");
    gui_click(control_of("Force"));
    gui_key("Return");
    gui_wait(is_active("Held"));
    gui_click(control_of("Asleep"));
    gui_wait(sequence_is("force(Held) sleep()"));
    gui_press(side, "release");
    g_assert_true(gui_shows(bottom, "The machine is asleep"));
}

static void test_going_back(void)
{
    simulate_door("shove wait(2s) kick(5)");
    gui_key("ctrl+F8");
    gui_press(gui_find(bottom, "sim-log"), "wait(2s)");
    g_assert_true(is_active("Shut"));
    gui_press(side, "shove");
    g_assert_true(sequence_is("shove wait(2s) shove"));
    gui_press(window, "Restore");
    gui_wait(sequence_is("shove wait(2s) kick(5)"));
    gui_press(bottom, "Timeline");
    gui_click_at(gui_find_type(bottom, ET_TYPE_TIMELINE), (EtPoint){96, 30}, 1);
    g_assert_true(is_active("Open") && gui_shows(bottom, "Step 1 of 3"));
}

static void test_real_time_to_a_breakpoint(void)
{
    simulate_door("shove");
    click_record(gui_state(window, "Shut"));
    gui_key("ctrl+b F8");
    g_assert_true(gui_is_marked(window, gui_state(window, "Shut"), ET_MARK_BREAKPOINT));
    gui_press(bottom, "Real Time");
    gui_wait(gui_shows(bottom, "Breakpoint on state “Shut”"));
    g_assert_true(sequence_is("shove wait(2s)"));
    g_assert_nonnull(gui_lookup(bottom, "Play the Sequence (F6)"));
}

static void relabel(int position, const char *label)
{
    EtEditor *editor = et_window_editor(window);
    et_transition_set_label(et_document_edit(et_editor_begin(editor), arrow(position)), label);
    et_editor_commit(editor);
    gui_settle();
}

static void test_editing_replays(void)
{
    simulate_door("shove");
    gui_key("F8");
    relabel(SHOVE, "shove [locked]");
    gui_wait(is_active("Shut") && gui_shows(bottom, "[locked] is false"));
    relabel(SHOVE, "shove [lockd]");
    gui_wait(gui_shows(side, "The Machine Cannot Run") && gui_shows(side, "lockd"));
    g_assert_false(is_active("Shut"));
    gui_press(side, "Declare condition lockd");
    gui_wait(is_active("Shut") && gui_shows(bottom, "[lockd] is false"));
    relabel(SHOVE, "nudge");
    gui_wait(is_active("Open") && sequence_is("nudge"));
    g_assert_null(gui_lookup(side, "shove"));
}

static void test_runaway(void)
{
    simulate_door("spin shove");
    gui_key("ctrl+F8");
    g_assert_true(gui_shows(gui_find(side, "sim-trouble"), "“Spinning”"));
    g_assert_true(gui_shows(bottom, "Runaway · Step 1 of 2"));
    gui_key("shift+F8");
    g_assert_null(gui_lookup(side, "sim-trouble"));
}

static void test_scenarios(void)
{
    simulate_door("kick(3)");
    gui_press(bottom, "Save as Scenario");
    gui_wait(gui_shows(bottom, "1 of 1 pass · 2 of 5 states, 1 of 8 transitions"));
    EtHandle saved = et_document_find(gui_document(window), ET_KIND_SCENARIO, "Scenario 1");
    g_assert_cmpstr(et_document_scenario(gui_document(window), saved)->inputs, ==,
                    "expect(Shut)\nkick(3) expect(Open)\nexpect(dents == 3)");
    g_assert_true(gui_is_marked(window, arrow(KICK), ET_MARK_COVERED));
    g_assert_true(gui_is_marked(window, arrow(SHOVE), ET_MARK_UNCOVERED));

    relabel(KICK, "kick / dents += 1");
    gui_wait(gui_shows(bottom, "expect(dents == 3) failed: dents = 1"));
    gui_press(bottom, "Scenario 1");
    gui_wait(is_tagged("current", "expect(dents == 3)"));

    gui_press(bottom, "Change This Scenario");
    gui_fill(bottom, "Press Enter to rename", "A hard kick");
    gui_wait(et_document_find(gui_document(window), ET_KIND_SCENARIO, "A hard kick") == saved);
    gui_press(bottom, "Change This Scenario");
    gui_press(bottom, "Delete Scenario");
    gui_wait(gui_shows(bottom, "No scenarios yet"));
    g_assert_false(gui_is_marked(window, arrow(SHOVE), ET_MARK_UNCOVERED));
}

static bool is_cut(GtkWidget *label)
{
    return pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(label)));
}

static void test_readable(void)
{
    simulate_door("");
    relabel(SHOVE, "animation_finished");
    g_assert_false(is_cut(gui_find(side, "animation_finished")));
    double x = 0, y = 0;
    gtk_widget_translate_coordinates(gui_find(side, "Time"), gui_find(side, "Variables"), 0, 0, &x,
                                     &y);
    g_assert_cmpfloat(y, <, 0);

    gtk_window_set_default_size(GTK_WINDOW(window), 640, 800);
    gui_wait(gtk_widget_get_width(GTK_WIDGET(window)) <= 640);
    GtkWidget *input = gui_find(gui_find(bottom, "sim-log"), "start");
    g_assert_cmpint(gtk_widget_get_width(gtk_widget_get_next_sibling(input)), >,
                    gtk_widget_get_width(input));
}

static void test_leaving(void)
{
    simulate_door("shove");
    gui_key("F8");
    gui_press(window, "Edit");
    g_assert_false(is_active("Open"));
    gui_press(window, "Simulate");
    g_assert_true(is_active("Open"));
    /* The window is closed while time runs. */
    gui_key("shift+F6");
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/simulator/typed-sequence", test_typed_sequence);
    gui_add("/gui/simulator/loaded-sequence", test_loaded_sequence);
    gui_add("/gui/simulator/clicking", test_clicking);
    gui_add("/gui/simulator/from-outside", test_from_outside);
    gui_add("/gui/simulator/going-back", test_going_back);
    gui_add("/gui/simulator/real-time-to-a-breakpoint", test_real_time_to_a_breakpoint);
    gui_add("/gui/simulator/editing-replays", test_editing_replays);
    gui_add("/gui/simulator/runaway", test_runaway);
    gui_add("/gui/simulator/scenarios", test_scenarios);
    gui_add("/gui/simulator/readable", test_readable);
    gui_add("/gui/simulator/leaving", test_leaving);
    return gui_run();
}
