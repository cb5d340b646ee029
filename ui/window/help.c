#include "window/help.h"

#include "common/lifetime.h"
#include "config.h"
#include "dialogs/messages.h"

#include <glib/gi18n-lib.h>

#define FIRST_PAGE "editor.html"

/* A program in a build folder shows the manual that was built with it. */
static char *first_page(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    for (char *slash; program && (slash = strrchr(program, '/'));) {
        *slash = '\0';
        g_autofree char *marker = g_strconcat(program, "/build.ninja", NULL);
        if (g_file_test(marker, G_FILE_TEST_EXISTS))
            return g_strconcat(program, "/data/manual/" FIRST_PAGE, NULL);
    }
    return g_canonicalize_filename("../doc/etape/" FIRST_PAGE, ETAPE_DATA_DIR);
}

static void on_shown(GtkWindow *parent, GAsyncResult *result)
{
    g_autoptr(GError) error = NULL;
    if (gtk_show_uri_full_finish(parent, result, &error))
        return;
    g_autofree char *path = first_page();
    g_autofree char *place = g_filename_display_name(path);
    g_autofree char *body = g_strjoin("\n\n", error->message, place, NULL);
    et_show_message(parent, _("Cannot Open the Manual"), body);
}

void et_show_help(GtkWindow *parent)
{
    g_autofree char *path = first_page();
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    gtk_show_uri_full(parent, uri, GDK_CURRENT_TIME, NULL, et_awaited,
                      et_await(parent, G_CALLBACK(on_shown), NULL));
}
