/* Pointer and keys, sent through the X server by xdotool. */

#include "harness.h"

#include <gdk/x11/gdkx.h>
#include <string.h>

enum {
    DRAG_STEPS = 4,
    /* A key that no layout uses, lent to each character that the keyboard lacks. */
    SPARE_KEYCODE = 248,
};

static gint64 last_click_time;

static void keep_line(GObject *answers, GAsyncResult *result, gpointer slot)
{
    *(char **)slot =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(answers), result, NULL, NULL);
    g_assert_nonnull(*(char **)slot);
}

/* One xdotool takes all the orders, as it costs more to start than to obey. */
G_GNUC_PRINTF(1, 2)
static void xdotool(const char *format, ...)
{
    static GSubprocess *tool;
    static GDataInputStream *answers;
    if (!tool) {
        tool = g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                    G_SUBPROCESS_FLAGS_STDERR_MERGE,
                                NULL, "xdotool", "-", NULL);
        g_assert_nonnull(tool);
        answers = g_data_input_stream_new(g_subprocess_get_stdout_pipe(tool));
    }
    va_list args;
    va_start(args, format);
    g_autofree char *order = g_strdup_vprintf(format, args);
    va_end(args);
    /* The server answers the question only after it has carried out the order. */
    g_assert_true(g_output_stream_printf(g_subprocess_get_stdin_pipe(tool), NULL, NULL, NULL,
                                         "%s\ngetdisplaygeometry\n", order));
    g_autofree char *answer = NULL;
    g_data_input_stream_read_line_async(answers, G_PRIORITY_DEFAULT, NULL, keep_line, &answer);
    while (!answer)
        g_main_context_iteration(NULL, TRUE);
    if (!g_ascii_isdigit(*answer))
        g_error("xdotool %s: %s", order, answer);
    gui_settle();
}

static Display *x_display(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static bool has_dialog(GtkWindow *window, GList *windows)
{
    for (; windows; windows = windows->next)
        if (gtk_widget_get_visible(windows->data) &&
            gtk_window_get_transient_for(windows->data) == window)
            return true;
    return false;
}

/* The window manager takes its time to pass the focus on. */
static bool is_listening(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *each = windows; each; each = each->next)
        if (gtk_widget_get_mapped(each->data) && gtk_window_is_active(each->data) &&
            !has_dialog(each->data, windows))
            return true;
    return false;
}

void gui_key(const char *keys)
{
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (int i = 0; names[i]; i++) {
        gui_wait(is_listening());
        xdotool("key --delay 0 %s", names[i]);
        /* Newer GTKs show a button pressed for a while before they click it. */
        if (gui_shows_class("keyboard-activating")) {
            gui_wait(!gui_shows_class("keyboard-activating"));
            gui_settle();
        }
    }
}

void gui_hold_key(const char *key, bool down)
{
    xdotool("%s %s", down ? "keydown" : "keyup", key);
}

/* xdotool would lend a key too, but takes it back before a busy editor has read its meaning. */
static void type_character(gunichar character)
{
    KeySym symbol = gdk_unicode_to_keyval(character);
    XChangeKeyboardMapping(x_display(), SPARE_KEYCODE, 2, (KeySym[]){symbol, symbol}, 1);
    gui_settle();
    xdotool("key %d", SPARE_KEYCODE);
}

void gui_type(const char *text)
{
    gui_wait(is_listening());
    while (*text) {
        gsize plain = 0;
        while (g_ascii_isprint(text[plain]))
            plain++;
        g_autofree char *run = g_strndup(text, plain);
        if (plain > 0)
            g_free(
                gui_command((const char *[]){"xdotool", "type", "--delay", "2", "--", run, NULL}));
        else if (*text == '\n')
            gui_key("Return");
        else
            type_character(g_utf8_get_char(text));
        text = plain > 0 ? text + plain : g_utf8_next_char(text);
        gui_settle();
    }
}

static EtPoint on_screen(GtkWidget *widget, EtPoint point)
{
    GtkNative *native = gtk_widget_get_native(widget);
    double dx = 0, dy = 0;
    g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), point.x, point.y,
                                                   &point.x, &point.y));
    gtk_native_get_surface_transform(native, &dx, &dy);
    int x = 0, y = 0;
    Window child = None;
    XTranslateCoordinates(x_display(), gdk_x11_surface_get_xid(gtk_native_get_surface(native)),
                          DefaultRootWindow(x_display()), 0, 0, &x, &y, &child);
    return (EtPoint){round(x + dx + point.x), round(y + dy + point.y)};
}

void gui_move(gpointer widget, EtPoint point)
{
    gui_wait(is_listening());
    point = on_screen(widget, point);
    xdotool("mousemove %d %d", (int)point.x, (int)point.y);
}

/* Two clicks that a test means as two must not be taken for a double click, which GTK does even
 * when they are far apart. */
static void separate_from_last_click(void)
{
    int milliseconds = 0;
    g_object_get(gtk_settings_get_default(), "gtk-double-click-time", &milliseconds, NULL);

    gui_wait(g_get_monotonic_time() - last_click_time >
             (milliseconds + 50) * G_TIME_SPAN_MILLISECOND);
}

static void remember_click(void)
{
    last_click_time = g_get_monotonic_time();
}

void gui_hold_button(int button, bool down)
{
    if (down)
        separate_from_last_click();
    xdotool("%s %d", down ? "mousedown" : "mouseup", button);
    remember_click();
}

static void click(int button, int times)
{
    if (button <= GDK_BUTTON_SECONDARY)
        separate_from_last_click();
    xdotool("click --repeat %d --delay 1 %d", times, button);
    remember_click();
}

void gui_click_at(gpointer widget, EtPoint point, int button)
{
    gui_move(widget, point);
    if (button != GDK_BUTTON_PRIMARY) {
        click(button, 1);
        return;
    }
    /* The button stays down until the editor has seen it. If a frame is laid out after the press
     * while the server already has the button up, GTK cancels the click. */
    gui_hold_button(button, true);
    gui_hold_button(button, false);
}

void gui_double_click_at(gpointer widget, EtPoint point)
{
    gui_move(widget, point);
    click(GDK_BUTTON_PRIMARY, 2);
}

void gui_drag(gpointer widget, EtPoint from, EtPoint to)
{
    gui_move(widget, from);
    gui_hold_button(GDK_BUTTON_PRIMARY, true);
    for (int step = 1; step <= DRAG_STEPS; step++)
        gui_move(widget, et_between(from, to, (double)step / DRAG_STEPS));
    gui_hold_button(GDK_BUTTON_PRIMARY, false);
}

static EtPoint middle(GtkWidget *widget)
{
    return (EtPoint){gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0};
}

/* The wheel's button that brings the widget nearer to being in view, or 0 if it is. */
static int way_to(GtkWidget *widget, GtkWidget *scroller)
{
    EtPoint place = middle(widget);
    gtk_widget_translate_coordinates(widget, scroller, place.x, place.y, &place.x, &place.y);
    if (place.y < 2)
        return 4;
    return place.y > gtk_widget_get_height(scroller) - 2 ? 5 : 0;
}

void gui_click(gpointer widget)
{
    gui_wait(gtk_widget_get_width(widget) > 0);
    GtkWidget *scroller =
        gtk_widget_get_ancestor(gtk_widget_get_parent(widget), GTK_TYPE_SCROLLED_WINDOW);
    if (scroller && gtk_widget_get_native(scroller) != gtk_widget_get_native(widget))
        scroller = NULL;
    for (int turns = 0; scroller && way_to(widget, scroller); turns++) {
        g_assert_cmpint(turns, <, 200);
        gui_click_at(scroller, (EtPoint){3, middle(scroller).y}, way_to(widget, scroller));
    }
    gui_click_at(widget, middle(widget), GDK_BUTTON_PRIMARY);
}
