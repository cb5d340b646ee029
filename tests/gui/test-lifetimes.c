/* Whatever is under way when a window closes, or when its document is replaced, ends with it. A
 * result is only delivered by the main loop, so a test that does not run it has caught the work in
 * flight. */

#include "harness.h"

#include "formats/native/native.h"
#include "panels/inspector.h"

static EtWindow *window;

static void act(gpointer widget, const char *action)
{
    g_assert_true(gtk_widget_activate_action(widget, action, NULL));
}

static void show_view(const char *name)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.view", "s", name);
    gui_settle();
}

static void press(const char *title)
{
    g_signal_emit_by_name(gtk_widget_get_ancestor(gui_find(window, title), GTK_TYPE_BUTTON),
                          "clicked");
}

static void type(const char *text)
{
    g_signal_emit_by_name(gtk_root_get_focus(GTK_ROOT(window)), "insert-at-cursor", text);
}

static void add_states(int count)
{
    EtDocument *document = et_editor_begin(et_window_editor(window));
    for (int i = 0; i < count; i++) {
        g_autofree char *id = g_strdup_printf("S%d", et_document_handle_limit(document));
        EtState *state = et_document_add_state(document, ET_ROOT, id);
        state->x = 0;
        state->y = 100 * i;
    }
    et_editor_commit(et_window_editor(window));
}

/* Only a big machine is checked in the background. */
static void check(void)
{
    add_states(1600);
}

static void generate(void)
{
    show_view("code");
    add_states(1);
    g_main_context_iteration(NULL, FALSE);
}

static void arrange(void)
{
    et_canvas_arrange(et_window_canvas(window));
}

static void paste(void)
{
    act(et_window_canvas(window), "canvas.select-all");
    act(et_window_canvas(window), "canvas.copy");
    act(et_window_canvas(window), "canvas.paste");
}

static void type_a_name(void)
{
    et_editor_select_one(et_window_editor(window), gui_state(window, "Jump"));
    act(et_window_canvas(window), "canvas.edit");
    type("Leap");
}

static void type_a_line(void)
{
    act(et_window_canvas(window), "canvas.quick-entry");
    type("Jump -> Fall");
}

static void type_in_a_field(void)
{
    gtk_widget_grab_focus(gui_find(gui_find_type(window, ET_TYPE_INSPECTOR), "name"));
    type("typed");
}

static void edit_a_cell(void)
{
    show_view("table");
    press("Add State");
}

static void run_scenarios(void)
{
    act(window, "win.simulate");
}

static void play(void)
{
    act(window, "win.simulate");
    act(window, "sim.focus-inputs");
    type("jump land jump");
    act(window, "sim.play");
}

static void run_in_real_time(void)
{
    act(window, "win.simulate");
    act(window, "sim.real-time");
}

static void choose_inputs(void)
{
    act(window, "win.simulate");
    press("Load Inputs from a File");
}

static void play_a_word(void)
{
    act(window, "win.simulate");
    type("baab");
    press("Play the Word");
}

static void prove(void)
{
    press("Prove");
    press("Find Traps");
}

static void watch(void)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "watch.follow", "^ay", "trace.jsonl");
}

static void save(void)
{
    add_states(1);
    act(window, "win.save");
    act(window, "win.save");
}

static void open_another(void)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.open-recent", "^ay", "missing.fsm.json");
}

static void choose_a_file(void)
{
    act(window, "win.save-as");
}

static void ask_to_export(void)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.export-code", "s", "c");
}

static void list_exports(void)
{
    act(window, "win.remembered-exports");
}

typedef struct {
    const char *name;
    void (*begin)(void);
    const char *example;
} Work;

static const Work works[] = {
    {"check", check},
    {"code", generate},
    {"automaton's code", generate, "third_from_end"},
    {"arrange", arrange},
    {"paste", paste},
    {"name", type_a_name},
    {"quick entry", type_a_line},
    {"field", type_in_a_field},
    {"cell", edit_a_cell},
    {"scenarios", run_scenarios},
    {"play", play},
    {"real time", run_in_real_time},
    {"inputs chooser", choose_inputs},
    {"tape", play_a_word, "third_from_end"},
    {"prove", prove},
    {"watch", watch},
    {"save", save},
    {"open", open_another},
    {"file chooser", choose_a_file},
    {"export", ask_to_export},
    {"remembered exports", list_exports},
};

static void begin(const Work *work)
{
    g_test_message("%s", work->name);
    window = gui_start_on_example(work->example ? work->example : "swordsman");
    work->begin();
}

static void count_death(gpointer alive, GObject *widget)
{
    --*(int *)alive;
}

static void count_own_widgets(GtkWidget *widget, int *alive)
{
    if (g_str_has_prefix(G_OBJECT_TYPE_NAME(widget), "Et")) {
        ++*alive;
        g_object_weak_ref(G_OBJECT(widget), count_death, alive);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        count_own_widgets(child, alive);
}

/* No widget waits for its work to end, and no dialog is left behind. */
static void close_window(void)
{
    static int alive;
    alive = 0;
    count_own_widgets(GTK_WIDGET(window), &alive);
    gtk_window_destroy(GTK_WINDOW(window));
    g_assert_cmpint(alive, ==, 0);
    gui_settle();
    g_assert_null(gui_lookup(NULL, "Cancel"));
}

static void test_closing(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(works); i++) {
        begin(&works[i]);
        close_window();
    }
}

static void test_replacing(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(works); i++) {
        begin(&works[i]);
        et_editor_load(et_window_editor(window),
                       document_from("'states': [{'id': 'Only', 'x': 0, 'y': 0}]"));
        g_autofree char *loaded = et_native_write(gui_document(window));
        gui_settle();
        g_autofree char *later = et_native_write(gui_document(window));
        g_assert_cmpstr(later, ==, loaded);
        close_window();
    }
}

static void test_cell_of_a_replaced_document(void)
{
    window = gui_start_on_example("swordsman");
    edit_a_cell();
    GtkWidget *popover = gui_find_type(window, GTK_TYPE_POPOVER);
    et_editor_load(et_window_editor(window), et_document_snapshot(gui_document(window)));
    gui_settle();
    g_assert_false(gtk_widget_get_visible(popover));
}

static void assert_no_ownerless_calls(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        assert_no_ownerless_calls(inner);
    }
    if (!g_str_has_suffix(path, ".c") || g_str_has_suffix(path, "/common/lifetime.c"))
        return;
    g_autofree char *text = read_text(path);
    if (g_regex_match_simple("\\bg_(idle_add|timeout_add|task_new|thread_new)", text, 0, 0))
        g_test_fail_printf("%s should put its work off through common/lifetime.h", path);
}

static void test_all_work_has_an_owner(void)
{
    g_autofree char *ui = source_path("ui");
    g_assert_true(g_file_test(ui, G_FILE_TEST_IS_DIR));
    assert_no_ownerless_calls(ui);
}

/* GTK's threads that load icons may drop an icon's last reference. Until it is finalized, the
 * theme's cache still hands that icon out. Here a thread is held at that point, while the icon is
 * looked up again. */

static void (*finalize_icon)(GObject *icon);
static GAsyncQueue *arrived, *may_go_on;

static void finalize_slowly(GObject *icon)
{
    if (!g_main_context_is_owner(NULL)) {
        g_async_queue_push(arrived, icon);
        g_async_queue_pop(may_go_on);
    }
    finalize_icon(icon);
}

static gpointer drop(gpointer icon)
{
    g_object_unref(icon);
    g_async_queue_push(arrived, icon);
    return NULL;
}

/* Too big for the theme to keep a reference of its own. */
static GtkIconPaintable *look_up_icon(void)
{
    return gtk_icon_theme_lookup_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                      "list-add-symbolic", NULL, 200, 1, GTK_TEXT_DIR_LTR, 0);
}

static void test_icon_dropped_in_a_thread(void)
{
    GObjectClass *icons = g_type_class_ref(GTK_TYPE_ICON_PAINTABLE);
    arrived = g_async_queue_new();
    may_go_on = g_async_queue_new();
    finalize_icon = icons->finalize;
    icons->finalize = finalize_slowly;
    GThread *thread = g_thread_new("loader", drop, look_up_icon());
    gpointer dropped = g_async_queue_pop(arrived);
    gpointer icon = look_up_icon();
    g_assert_true(icon == dropped);
    g_async_queue_push(may_go_on, thread);
    g_thread_join(thread);
    icons->finalize = finalize_icon;
    g_object_unref(icon);
    g_async_queue_unref(arrived);
    g_async_queue_unref(may_go_on);
    g_type_class_unref(icons);
}

int main(int argc, char **argv)
{
    gui_init(&argc, &argv);
    gui_add("/gui/lifetimes/icon", test_icon_dropped_in_a_thread);
    gui_add("/gui/lifetimes/closing", test_closing);
    gui_add("/gui/lifetimes/replacing", test_replacing);
    gui_add("/gui/lifetimes/replaced-cell", test_cell_of_a_replaced_document);
    gui_add("/gui/lifetimes/owners", test_all_work_has_an_owner);
    return gui_run();
}
