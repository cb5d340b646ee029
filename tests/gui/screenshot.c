/* Simulates a machine in the real window, and saves a picture of that window:
 * screenshot MACHINE INPUTS PICTURE, with absolute paths. */

#include "harness.h"

#include <gdk/x11/gdkx.h>

static const char *machine, *inputs, *picture;

static void take(void)
{
    EtWindow *window = gui_start_on(machine);
    gtk_window_maximize(GTK_WINDOW(window));
    gui_wait(gtk_window_is_maximized(GTK_WINDOW(window)));
    gui_press(window, "Simulate");
    /* The outline's room goes to the diagram. */
    gui_key("F9 ctrl+i");
    gui_type(inputs);
    gui_key("ctrl+F8");
    gui_press(window, "Zoom to Fit (F)");
    /* Away from anything that would light up or show a tooltip. */
    gui_move(et_window_canvas(window), (EtPoint){2, 2});
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    g_autofree char *id = g_strdup_printf("%lu", gdk_x11_surface_get_xid(surface));
    g_free(gui_command((const char *[]){"import", "-window", id, picture, NULL}));
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        g_printerr("Usage: screenshot MACHINE INPUTS PICTURE\n");
        return 2;
    }
    machine = argv[1];
    inputs = argv[2];
    picture = argv[3];
    gui_init(&argc, &argv);
    gui_add("/screenshot", take);
    return gui_run();
}
