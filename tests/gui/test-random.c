/* Random clicks, drags and keys: nothing crashes or warns, and undoing it all gives back the file.
 * ETAPE_GESTURES says how many, and ETAPE_SEED which. */

#include "harness.h"

#include "editing/bench.h"
#include "formats/native/native.h"

enum {
    USUAL_GESTURES = 30,
    DOUBLE_CLICK_MS = 80, /* the harness waits this long between clicks */
    HEADER_HEIGHT = 60,   /* left alone, as its buttons close the window and open others */
};

static GRand *dice;
static EtWindow *window;

static int roll(int sides)
{
    return g_rand_int_range(dice, 0, sides);
}

#define ONE_OF(array) (array)[roll(G_N_ELEMENTS(array))]

static GtkWidget *canvas(void)
{
    return GTK_WIDGET(et_window_canvas(window));
}

static EtPoint point_in(EtRect area)
{
    double across = g_rand_double(dice), down = g_rand_double(dice);
    return (EtPoint){area.x + across * area.width, area.y + down * area.height};
}

static EtRect area_of(GtkWidget *widget)
{
    graphene_rect_t bounds = {0};
    g_assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(window), &bounds));
    return (EtRect){bounds.origin.x, bounds.origin.y, bounds.size.width, bounds.size.height};
}

static EtRect below_header(void)
{
    EtRect area = et_rect_grow(area_of(GTK_WIDGET(window)), -16);
    return (EtRect){area.x, HEADER_HEIGHT, area.width, et_rect_bottom(area) - HEADER_HEIGHT};
}

/* In the window: mostly on a state or a label, on its border, or where its buttons are. */
static EtPoint some_point(void)
{
    static const double margins[] = {0, 0, 22};
    EtInts records =
        et_document_all(gui_document(window), roll(3) ? ET_KIND_STATE : ET_KIND_TRANSITION);
    EtRect box;
    if (!gtk_widget_get_mapped(canvas()))
        return point_in(below_header());
    EtRect view = et_rect_grow(area_of(canvas()), -12); /* off the panes' handles */
    if (records.n == 0 || roll(5) == 0 ||
        !et_canvas_locate(et_window_canvas(window), records.at[roll(records.n)], &box))
        return point_in(view);
    box = et_rect_shift(box, et_rect_corner(area_of(canvas())));
    EtPoint point = point_in(box);
    if (roll(2)) {
        box = et_rect_grow(box, ONE_OF(margins));
        point = (EtPoint){box.x + box.width * roll(3) / 2, 0};
        point.y = box.y + box.height * roll(3) / 2;
    }
    return et_rect_nearest(view, point);
}

static void click(void)
{
    gui_click_at(window, some_point(), GDK_BUTTON_PRIMARY);
}

static void click_anywhere(void)
{
    gui_click_at(window, point_in(below_header()), GDK_BUTTON_PRIMARY);
}

static void type(void)
{
    static const char *const texts[] = {
        "Idle\n", "go [n > 0] / n += 1\n", "after(1s)\n", "A -> B : hit\n", "[else", "int n = 2\n"};
    gui_type(ONE_OF(texts));
}

static void double_click(void)
{
    gui_double_click_at(window, some_point());
    if (roll(2))
        type();
}

/* Any of the diagram's keys, or one of the window's that stays within it. */
static void press_key(void)
{
    static const char *const others[] = {"ctrl+z", "ctrl+z", "ctrl+y", "F5",     "F8",
                                         "F7",     "F9",     "ctrl+1", "ctrl+1", "ctrl+2",
                                         "ctrl+3", "Escape", "Return", "Tab",    "alt+Return"};
    const EtCanvasShortcut *shortcuts = et_canvas_shortcuts();
    int count = 0;
    while (shortcuts[count].action)
        count++;
    if (roll(3) == 0) {
        gui_key(ONE_OF(others));
        return;
    }
    g_auto(GStrv) keys = g_strsplit(shortcuts[roll(count)].keys, " ", -1);
    g_autoptr(GString) key = g_string_new(keys[roll((int)g_strv_length(keys))]);
    g_string_replace(key, "<", "", 0);
    g_string_replace(key, ">", "+", 0);
    g_test_message("%s", key->str);
    gui_key(key->str);
}

/* Now and then a key comes in the middle of it. */
static void drag_from(EtPoint from)
{
    EtPoint to = some_point();
    gui_move(window, from);
    gui_hold_button(GDK_BUTTON_PRIMARY, true);
    gui_move(window, et_between(from, to, 0.5));
    if (roll(4) == 0)
        press_key();
    gui_move(window, to);
    gui_hold_button(GDK_BUTTON_PRIMARY, false);
}

static void drag(void)
{
    drag_from(some_point());
}

static void drag_with_shift(void)
{
    gui_hold_key("shift", true);
    drag();
    gui_hold_key("shift", false);
}

static void use_palette(void)
{
    GtkWidget *button = gui_lookup(window, "new-state");
    if (button)
        drag_from(point_in(area_of(gtk_widget_get_parent(button))));
}

static void use_menu(void)
{
    EtPoint point = some_point();
    gui_click_at(window, point, GDK_BUTTON_SECONDARY);
    point = point_in((EtRect){point.x + 20, point.y, 80, 320});
    gui_click_at(window, et_rect_nearest(below_header(), point), GDK_BUTTON_PRIMARY);
}

static void zoom(void)
{
    gui_hold_key("ctrl", true);
    EtPoint point = some_point();
    gui_click_at(window, point, 4 + roll(2));
    gui_hold_key("ctrl", false);
}

static void close_dialogs(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *each = windows; each; each = each->next) {
        if (each->data != window && gtk_widget_get_visible(each->data)) {
            gtk_window_close(each->data);
            gui_settle();
            return;
        }
    }
}

static guint32 setting(const char *name, guint32 usual)
{
    return g_getenv(name) ? (guint32)g_ascii_strtoull(g_getenv(name), NULL, 10) : usual;
}

static void assert_saves_as(const char *expected)
{
    g_autofree char *text = et_native_write(gui_document(window));
    g_assert_cmpstr(text, ==, expected);
}

static void assert_undoes_to(const char *original)
{
    EtEditor *editor = et_window_editor(window);
    gui_key("Escape Escape ctrl+1 Escape Escape");
    assert_reopens(gui_document(window));
    g_autofree char *last = et_native_write(gui_document(window));
    int steps = 0;
    for (; et_editor_can_undo(editor); steps++) {
        guint revision = et_editor_revision(editor);
        et_editor_undo(editor);
        g_assert_cmpuint(et_editor_revision(editor), !=, revision);
    }
    g_test_message("undid %d steps", steps);
    gui_settle();
    assert_saves_as(original);
    g_assert_false(et_editor_is_modified(editor));
    while (steps-- > 0)
        et_editor_redo(editor);
    gui_settle();
    assert_saves_as(last);
}

static void test_gestures(void)
{
    static const char *const examples[] = {"swordsman", "platformer", "even_zeros", "airlock"};
    static const struct {
        const char *name;
        void (*make)(void);
    } gestures[] = {
        {"click", click},         {"click anywhere", click_anywhere},
        {"drag", drag},           {"double click", double_click},
        {"drag", drag},           {"drag with Shift", drag_with_shift},
        {"key", press_key},       {"key", press_key},
        {"key", press_key},       {"key", press_key},
        {"palette", use_palette}, {"menu", use_menu},
        {"type", type},           {"zoom", zoom},
    };
    guint32 seed = setting("ETAPE_SEED", 0);
    g_autoptr(GRand) seeded = g_rand_new_with_seed(seed);
    dice = seeded;
    g_object_set(gtk_settings_get_default(), "gtk-double-click-time", DOUBLE_CLICK_MS, NULL);
    window = gui_start_on_example(examples[seed % G_N_ELEMENTS(examples)]);
    g_autofree char *original = et_native_write(gui_document(window));
    for (guint32 step = 1; step <= setting("ETAPE_GESTURES", USUAL_GESTURES); step++) {
        int which = roll(G_N_ELEMENTS(gestures));
        g_test_message("%u: %s", step, gestures[which].name);
        gestures[which].make();
        close_dialogs();
        /* Most of the time should go on the diagram. */
        if (!gtk_widget_get_mapped(canvas()) && roll(4) == 0)
            gui_key("ctrl+1");
    }
    gui_screenshot("random");
    assert_undoes_to(original);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/random/gestures", test_gestures);
    return gui_run();
}
