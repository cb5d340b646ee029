/* Opens a big machine in the real window, and prints in ms how long that takes, and the longest
 * that the window is deaf during each kind of work: window MACHINE. */

#include "gui/harness.h"

#include <json-glib/json-glib.h>

static const char *path;
static gint64 awake_since, longest;

/* All the time between two waits for events is time in which none is heard. */
static gint timed_poll(GPollFD *fds, guint count, gint timeout)
{
    longest = MAX(longest, g_get_monotonic_time() - awake_since);
    gint ready = g_poll(fds, count, timeout);
    awake_since = g_get_monotonic_time();
    return ready;
}

static void print_ms(const char *name, gint64 microseconds)
{
    g_printerr("%s\t%.1f\n", name, (double)microseconds / 1000);
}

/* What follows in the background counts too. */
static void print_pause(const char *name)
{
    for (gint64 end = g_get_monotonic_time() + G_USEC_PER_SEC; g_get_monotonic_time() < end;)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(500);
    if (name)
        print_ms(name, longest);
    longest = 0;
    awake_since = g_get_monotonic_time();
}

static void measure(void)
{
    /* The toolkit's own start is no part of opening a file. */
    EtWindow *window = gui_start_blank();
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GFile) file = g_file_new_for_path(path);
    gint64 start = g_get_monotonic_time();
    g_assert_true(json_parser_load_from_file(parser, path, NULL));
    print_ms("parse", g_get_monotonic_time() - start);
    start = g_get_monotonic_time();
    et_window_open(window, file, NULL);
    gui_settle();
    print_ms("open", g_get_monotonic_time() - start);

    EtHandle state = gui_state(window, "S5050");
    gui_key("ctrl+0");
    et_canvas_reveal(et_window_canvas(window), state);
    g_main_context_set_poll_func(NULL, timed_poll);
    print_pause(NULL);
    gui_click_at(et_window_canvas(window), et_rect_centre(gui_box(window, state)), 1);
    print_pause("selecting");
    gui_key("F2");
    gui_type("Renamed");
    print_pause("typing");
    gui_key("Return");
    print_pause("renaming");
    gui_key("ctrl+z");
    print_pause("undo");
    gui_press(window, "Simulate");
    gui_key("ctrl+i");
    gui_type("next next next next next next");
    gui_key("shift+F7");
    print_pause(NULL);
    gui_key("F8 F8 F8");
    print_pause("stepping");
}

int main(int argc, char **argv)
{
    path = argv[1];
    gui_init(&argc, &argv);
    gui_add("/bench/window", measure);
    return gui_run();
}
