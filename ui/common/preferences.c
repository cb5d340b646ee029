#include "common/preferences.h"

#include "base/files.h"
#include "config.h"

#include <gio/gio.h>

#define GROUP "editor"

enum {
    MAX_RECENT_FILES = 8
};

static char *settings_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "etape", "editor.ini", NULL);
}

static GKeyFile *load(void)
{
    GKeyFile *settings = g_key_file_new();
    g_autofree char *path = settings_path();
    g_key_file_load_from_file(settings, path, G_KEY_FILE_NONE, NULL);
    return settings;
}

/* NULL if the schema is not installed, or if there is nothing to keep GSettings in. */
static GSettings *desktop_settings(void)
{
    GSettingsSchemaSource *source = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, ETAPE_APP_ID, TRUE) : NULL;
    bool is_forgetful = g_strcmp0(g_getenv("GSETTINGS_BACKEND"), "memory") == 0;
    return schema && !is_forgetful ? g_settings_new_full(schema, NULL, NULL) : NULL;
}

char *et_preference(const char *key)
{
    g_autoptr(GSettings) desktop = desktop_settings();
    g_autofree char *value = desktop ? g_settings_get_string(desktop, key) : NULL;
    if (value)
        return *value ? g_steal_pointer(&value) : NULL;
    g_autoptr(GKeyFile) settings = load();
    return g_key_file_get_string(settings, GROUP, key, NULL);
}

void et_preference_set(const char *key, const char *value)
{
    g_autofree char *old = et_preference(key);
    if (g_strcmp0(old, value) == 0)
        return;
    g_autoptr(GSettings) desktop = desktop_settings();
    if (desktop) {
        g_settings_set_string(desktop, key, value);
        return;
    }
    g_autoptr(GKeyFile) settings = load();
    g_key_file_set_string(settings, GROUP, key, value);
    g_autofree char *path = settings_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_key_file_to_data(settings, NULL, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        et_file_write(path, text, -1, NULL);
}

/* They are kept as addresses, since a path may hold any bytes. */
static GStrv recent_addresses(void)
{
    g_autofree char *list = et_preference("recent-files");
    return g_strsplit(list ? list : "", " ", -1);
}

GStrv et_recent_files(void)
{
    g_auto(GStrv) addresses = recent_addresses();
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (int i = 0; addresses[i]; i++) {
        g_autofree char *path = g_filename_from_uri(addresses[i], NULL, NULL);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

void et_recent_files_add(const char *path)
{
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    if (!address)
        return;
    g_auto(GStrv) old = recent_addresses();
    g_autoptr(GString) list = g_string_new(address);
    for (int i = 0, count = 1; old[i] && count < MAX_RECENT_FILES; i++) {
        if (!g_str_equal(old[i], address)) {
            g_string_append_printf(list, " %s", old[i]);
            count++;
        }
    }
    et_preference_set("recent-files", list->str);
}
