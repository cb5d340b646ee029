#pragma once

/* Drives the real window with the X server's pointer and keys, on a private Xvfb. The editor runs
 * in the test's own process, so a test can ask it where things are and what they hold. Every input
 * returns once the editor has handled it and drawn the result. A warning fails the test.
 *
 *     int main(int argc, char **argv)
 *     {
 *         gui_init(&argc, &argv);
 *         gui_add("/gui/area/what", test_what);
 *         return gui_run();
 *     }
 *
 * With ETAPE_SHOTS naming a folder, gui_screenshot() and a failed wait leave pictures there. */

#include "support/support.h"
#include "window/window.h"

void gui_init(int *argc, char ***argv);
/* Each test starts in an empty working folder, and its windows are closed after it. */
void gui_add(const char *path, void (*test)(void));
int gui_run(void);
/* For the rest of a test, not even the one about a text view's scrollbar. */
void gui_allow_no_warning(void);

/* Starts as `etape-editor` does, on the welcome page. */
EtWindow *gui_start(void);
/* The same, then New Machine. */
EtWindow *gui_start_blank(void);
/* Starts as `etape-editor FILE` does. */
EtWindow *gui_start_on(const char *path);
/* The same on a copy, in the working folder, of data/examples/NAME.fsm.json. */
EtWindow *gui_start_on_example(const char *name);
int gui_count_windows(void);

/* Waits for files to be opened and saved, and for the result to be drawn. */
void gui_settle(void);
void gui_screenshot(const char *name);

/* Runs the editor until the condition holds. */
#define gui_wait(condition)                                                                        \
    for (gint64 since = g_get_monotonic_time(); !(condition);)                                     \
    gui_keep_waiting(since, G_STRLOC ": " #condition)
void gui_keep_waiting(gint64 since, const char *what);

/* Keys, by their names in X, with spaces between: "ctrl+s Return". */
void gui_key(const char *keys);
void gui_type(const char *text);
/* Holds or lets go of one, such as "shift". */
void gui_hold_key(const char *key, bool down);

/* The pointer. Points are in the widget's coordinates; buttons count from 1, and 4 to 7 scroll. */
void gui_move(gpointer widget, EtPoint point);
void gui_hold_button(int button, bool down);
void gui_click_at(gpointer widget, EtPoint point, int button);
void gui_double_click_at(gpointer widget, EtPoint point);
void gui_drag(gpointer widget, EtPoint from, EtPoint to);
/* Scrolls to a widget with the wheel if need be, and clicks its middle. */
void gui_click(gpointer widget);

/* A shown widget whose text, tooltip, placeholder or name is exactly this, inside `root`, or in any
 * window for NULL. gui_find() waits for one; gui_lookup() gives NULL. */
GtkWidget *gui_find(gpointer root, const char *text);
GtkWidget *gui_lookup(gpointer root, const char *text);
/* The same for a type, such as ET_TYPE_OUTLINE. */
GtkWidget *gui_find_type(gpointer root, GType type);
/* Whether a shown label, entry or text view holds this text anywhere. */
bool gui_shows(gpointer root, const char *part);
bool gui_shows_class(const char *css_class);
/* Finds and clicks. */
void gui_press(gpointer root, const char *text);
/* Finds a field, replaces its text by typing, and presses Enter. */
void gui_fill(gpointer root, const char *field, const char *text);
/* Types a path into the file chooser that is opening, and accepts it. */
void gui_choose_file(const char *path);

const EtDocument *gui_document(EtWindow *window);
/* The state with this id, which must exist. */
EtHandle gui_state(EtWindow *window, const char *id);
/* Where a state, or a transition's label, is on et_window_canvas(). */
EtRect gui_box(EtWindow *window, EtHandle handle);
bool gui_is_marked(EtWindow *window, EtHandle handle, EtMark mark);

/* Runs a command, with the editor running meanwhile. Returns its output; it must succeed. */
char *gui_command(const char *const *arguments);
