/* The private desktop, the application on it, and waiting. */

#include "harness.h"

#include "application.h"
#include "base/files.h"

#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

static char *scratch;
static GPid window_manager;
static GApplication *application;
static bool strict;

static void die_with_parent(gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GPid start_daemon(const char *const *arguments, int *output)
{
    GPid pid = 0;
    g_autoptr(GError) error = NULL;
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_async_with_pipes(NULL, (char **)arguments, NULL,
                                  flags | (output ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL),
                                  die_with_parent, NULL, &pid, NULL, output, NULL, &error))
        g_error("%s", error->message);
    return pid;
}

static void stop_daemon(GPid pid)
{
    kill(pid, SIGTERM);
    waitpid(pid, NULL, 0);
}

static void write_scratch_file(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void isolate(void)
{
    static const char *const settings[][2] = {
        {"GDK_BACKEND", "x11"},
        {"GSK_RENDERER", "cairo"},
        {"GDK_DEBUG", "gl-disable"},
        {"GDK_SCALE", "1"},

        {"GTK_A11Y", "test"},
        {"GTK_IM_MODULE", "simple"},
        {"GIO_USE_VFS", "local"},
        {"GSETTINGS_BACKEND", "memory"},
        {"GIO_USE_VOLUME_MONITOR", "unix"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
    };
    static const char *const folders[] = {"HOME",          "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME",
                                          "XDG_DATA_HOME", "XDG_STATE_HOME",  "XDG_CACHE_HOME"};
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
    scratch = g_dir_make_tmp("etape-gui-XXXXXX", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
        g_setenv(folders[i], scratch, TRUE);
    write_scratch_file("gtk-4.0/settings.ini",
                       "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n");
    /* With no bindings it grabs no button, so a click never waits for it. */
    write_scratch_file("openbox/rc.xml", "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
                                         "<keyboard/><mouse/></openbox_config>\n");
}

static void start_server(void)
{
    int output = -1;
    start_daemon((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1700x1100x24",
                                  "-noreset", "-nolisten", "tcp", NULL},
                 &output);
    char display[16] = ":";
    for (gsize i = 1;
         i < sizeof display - 1 && read(output, &display[i], 1) == 1 && display[i] != '\n';)
        i++;
    g_assert_true(g_ascii_isdigit(display[1]));
    g_setenv("DISPLAY", g_strchomp(display), TRUE);
    window_manager = start_daemon(
        (const char *[]){"openbox", "--sm-disable", "--startup", "touch ready", NULL}, NULL);
    gui_wait(g_file_test("ready", G_FILE_TEST_EXISTS));
}

/* Warnings are fatal, but for this one of GTK 4.8's own making: a text view that finishes measuring
 * during a frame changes its scrollbar, whose private slider is then drawn before it is placed. */
static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                  gpointer data)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(fields[i].key, "MESSAGE") && fields[i].length < 0 &&
            g_str_has_prefix(fields[i].value, "Trying to snapshot GtkGizmo") && !strict)
            return G_LOG_WRITER_HANDLED;
    return g_log_writer_default(level, fields, count, data);
}

void gui_allow_no_warning(void)
{
    strict = true;
}

static void skip_all_without(const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    if (path)
        return;
    g_print("1..0 # SKIP %s is not installed\n", program);
    exit(EXIT_SUCCESS);
}

void gui_init(int *argc, char ***argv)
{
    skip_all_without("Xvfb");
    skip_all_without("openbox");
    skip_all_without("xdotool");
    g_autofree char *source = source_path("");
    g_autofree char *absolute = g_canonicalize_filename(source, NULL);
    g_setenv("ETAPE_SOURCE_DIR", absolute, TRUE);
    isolate();
    g_test_init(argc, argv, NULL);
    g_log_set_writer_func(write_log, NULL, NULL);
    g_assert_cmpint(g_chdir(scratch), ==, 0);
    start_server();
    /* As g_application_run() does. */
    g_assert_true(g_main_context_acquire(NULL));
    application = G_APPLICATION(et_application_new());
    g_application_set_flags(application,
                            g_application_get_flags(application) | G_APPLICATION_NON_UNIQUE);
    g_assert_true(g_application_register(application, NULL, NULL));
    XAutoRepeatOff(gdk_x11_display_get_xdisplay(gdk_display_get_default()));
}

typedef struct {
    void (*run)(void);
} Test;

static void run_test(gconstpointer test)
{
    g_autofree char *folder = g_build_filename(scratch, "work-XXXXXX", NULL);
    g_assert_cmpint(g_chdir(g_mkdtemp(folder)), ==, 0);
    ((const Test *)test)->run();
    strict = false;
    for (GList *windows; (windows = gtk_application_get_windows(GTK_APPLICATION(application)));)
        gtk_window_destroy(windows->data);
    gui_settle();
    g_autofree char *remembered = g_build_filename(scratch, "etape", NULL);
    et_folder_remove(remembered);
}

void gui_add(const char *path, void (*test)(void))
{
    g_test_add_data_func_full(path, g_memdup2(&(Test){test}, sizeof(Test)), run_test, g_free);
}

int gui_run(void)
{
    int status = g_test_run();
    stop_daemon(window_manager);
    /* The server goes when this process does; sooner would break its connection. */
    et_folder_remove(scratch);
    return status;
}

static void run_pending(void)
{
    /* A running animation always has something pending. */
    gint64 until = g_get_monotonic_time() + G_TIME_SPAN_SECOND / 2;
    while (g_main_context_iteration(NULL, FALSE) && g_get_monotonic_time() < until)
        continue;
}

void gui_keep_waiting(gint64 since, const char *what)
{
    if (g_get_monotonic_time() - since > PATIENCE) {
        gui_screenshot("failure");
        g_error("gave up waiting for %s", what);
    }
    g_usleep(2 * G_TIME_SPAN_MILLISECOND);
    run_pending();
}

static void wait_for_frame(GtkWidget *window)
{
    if (!gtk_widget_get_mapped(window))
        return;
    g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
    gui_wait(!gtk_widget_get_mapped(window) || gdk_frame_clock_get_frame_counter(clock) > frame);
}

static bool is_any_window_busy(void)
{
    for (GList *each = gtk_application_get_windows(GTK_APPLICATION(application)); each;
         each = each->next)
        if (ET_IS_WINDOW(each->data) && et_window_is_busy(each->data))
            return true;
    return false;
}

void gui_settle(void)
{
    for (int round = 0; round < 2; round++) {
        gdk_display_sync(gdk_display_get_default());
        run_pending();
        gui_wait(!is_any_window_busy());
        g_autolist(GtkWidget) windows = gtk_window_list_toplevels();
        for (GList *each = windows; each; each = each->next)
            g_object_ref(each->data);
        for (GList *each = windows; each; each = each->next)
            wait_for_frame(each->data);
    }
}

static void keep_result(GObject *source, GAsyncResult *result, gpointer slot)
{
    *(GAsyncResult **)slot = g_object_ref(result);
}

char *gui_command(const char *const *arguments)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) child = g_subprocess_newv(
        arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &error);
    g_assert_no_error(error);
    g_autoptr(GAsyncResult) result = NULL;
    g_subprocess_communicate_utf8_async(child, NULL, NULL, keep_result, &result);
    while (!result)
        g_main_context_iteration(NULL, TRUE);
    char *output = NULL;
    g_subprocess_communicate_utf8_finish(child, result, &output, NULL, &error);
    g_assert_no_error(error);
    if (!g_subprocess_get_successful(child))
        g_error("%s failed:\n%s", arguments[0], output);
    return output;
}

void gui_screenshot(const char *name)
{
    if (!g_getenv("ETAPE_SHOTS"))
        return;
    g_autofree char *path = g_strdup_printf("%s/%s.png", g_getenv("ETAPE_SHOTS"), name);
    g_free(gui_command((const char *[]){"import", "-window", "root", "-trim", path, NULL}));
}

static EtWindow *newest_window(void)
{
    gui_settle();
    return ET_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
}

EtWindow *gui_start(void)
{
    g_application_activate(application);
    return newest_window();
}

EtWindow *gui_start_blank(void)
{
    EtWindow *window = gui_start();
    gui_key("ctrl+n");
    gui_wait(gtk_widget_get_width(GTK_WIDGET(et_window_canvas(window))) > 0);
    return window;
}

EtWindow *gui_start_on(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_application_open(application, &file, 1, "");
    return newest_window();
}

EtWindow *gui_start_on_example(const char *name)
{
    g_autofree char *copy = g_strconcat(name, ".fsm.json", NULL);
    g_autofree char *relative = g_build_filename("data", "examples", copy, NULL);
    g_autofree char *original = source_path(relative);
    g_autofree char *text = read_text(original);
    g_assert_true(g_file_set_contents(copy, text, -1, NULL));
    return gui_start_on(copy);
}

int gui_count_windows(void)
{
    return (int)g_list_length(gtk_application_get_windows(GTK_APPLICATION(application)));
}
