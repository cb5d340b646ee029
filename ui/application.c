#include "application.h"

#include "common/preferences.h"
#include "config.h"
#include "widgets/controls.h"
#include "window/window.h"

#include <glib/gi18n-lib.h>
#include <gtksourceview/gtksource.h>
#include <stdlib.h>

struct _EtApplication {
    AdwApplication parent_instance;
    char *trace; /* of --follow, until the first file is open */
};

G_DEFINE_FINAL_TYPE(EtApplication, et_application, ADW_TYPE_APPLICATION)

static void load_style_sheets(void)
{
    g_auto(GStrv) names = g_resources_enumerate_children(ET_RESOURCES "/css", 0, NULL);
    for (int i = 0; names[i]; i++) {
        g_autofree char *path = g_strconcat(ET_RESOURCES "/css/", names[i], NULL);
        g_autoptr(GtkCssProvider) sheet = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(sheet, path);
        gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                   GTK_STYLE_PROVIDER(sheet),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}

static void (*dispose_icon)(GObject *icon);

/* GTK loads icons in threads, one of which may drop an icon's last reference. Its cache would hand
 * that icon out again while it is being finalized, so such an icon is kept, and stays in the cache.
 * Releasing it on the main thread instead could still leave the last reference to the loader. */
static void dispose_icon_on_main_thread(GObject *icon)
{
    if (g_main_context_is_owner(NULL))
        dispose_icon(icon);
    else
        g_object_ref(icon);
}

static void guard_icon_cache(void)
{
    GObjectClass *icons = g_type_class_ref(GTK_TYPE_ICON_PAINTABLE);
    dispose_icon = icons->dispose;
    icons->dispose = dispose_icon_on_main_thread;
}

static void change_color_scheme(GSimpleAction *action, GVariant *value, gpointer data)
{
    const char *scheme = g_variant_get_string(value, NULL);
    AdwColorScheme chosen = ADW_COLOR_SCHEME_DEFAULT;
    if (g_str_equal(scheme, "light"))
        chosen = ADW_COLOR_SCHEME_FORCE_LIGHT;
    else if (g_str_equal(scheme, "dark"))
        chosen = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), chosen);
    g_simple_action_set_state(action, value);
    et_preference_set("color-scheme", scheme);
}

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    adw_show_about_window(
        gtk_application_get_active_window(data), "application-name", "Étape", "application-icon",
        ETAPE_APP_ID, "version", ETAPE_VERSION, "comments",
        _("Draw a state machine, simulate it, and ship exactly what you simulated."),
        "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Each window with unsaved changes asks for itself. */
static void quit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(data));
    for (GList *each = windows; each; each = each->next)
        gtk_window_close(each->data);
}

static void et_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"about", show_about},
        {"quit", quit},
        {"color-scheme", NULL, "s", "'system'", change_color_scheme},
    };
    G_APPLICATION_CLASS(et_application_parent_class)->startup(application);
    guard_icon_cache();
    gtk_source_init();
    load_style_sheets();
    gtk_window_set_default_icon_name(ETAPE_APP_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    gtk_application_set_accels_for_action(GTK_APPLICATION(application), "app.quit",
                                          (const char *[]){"<Control>q", NULL});
    g_autofree char *scheme = et_preference("color-scheme");
    if (scheme)
        g_action_group_change_action_state(G_ACTION_GROUP(application), "color-scheme",
                                           g_variant_new_string(scheme));
}

static void et_application_activate(GApplication *application)
{
    if (ET_APPLICATION(application)->trace) {
        g_printerr("etape-editor: %s\n", _("--follow needs a machine’s FILE to show the trace on"));
        exit(2);
    }
    EtWindow *window = et_window_new(GTK_APPLICATION(application));
    gtk_window_present(GTK_WINDOW(window));
    et_window_offer_drafts(window);
}

static void et_application_open(GApplication *application, GFile **files, int n_files,
                                const char *hint)
{
    g_autofree char *trace = g_steal_pointer(&ET_APPLICATION(application)->trace);
    if (!gtk_application_get_active_window(GTK_APPLICATION(application)))
        et_application_activate(application);
    EtWindow *window = ET_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)));
    for (int i = 0; i < n_files; i++)
        et_window_open(window, files[i], i == 0 ? trace : NULL);
}

static int et_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    const char *trace = NULL;
    if (g_variant_dict_lookup(options, "follow", "^&ay", &trace)) {
        ET_APPLICATION(application)->trace = g_canonicalize_filename(trace, NULL);
        /* An editor that is already running would be handed the files alone. */
        g_application_set_flags(application,
                                g_application_get_flags(application) | G_APPLICATION_NON_UNIQUE);
    }
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("etape-editor %s\n", ETAPE_VERSION);
    return 0;
}

static void et_application_shutdown(GApplication *application)
{
    g_settings_sync();
    G_APPLICATION_CLASS(et_application_parent_class)->shutdown(application);
}

static void et_application_class_init(EtApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    application_class->startup = et_application_startup;
    application_class->shutdown = et_application_shutdown;
    application_class->activate = et_application_activate;
    application_class->open = et_application_open;
    application_class->handle_local_options = et_application_handle_local_options;
}

static void et_application_init(EtApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(application,
                                             _("Draw, simulate and export state machines."));
    g_application_add_main_option(application, "follow", 0, G_OPTION_FLAG_NONE,
                                  G_OPTION_ARG_FILENAME,
                                  _("Watch the program that writes this trace"), _("TRACE"));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
}

EtApplication *et_application_new(void)
{
    g_set_application_name("Étape");
    return g_object_new(ET_TYPE_APPLICATION, "application-id", ETAPE_APP_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN, "resource-base-path", ET_RESOURCES, NULL);
}
