#include "support/kept-answers.h"

#include "support/programs.h"

#include <string.h>

static const EtTarget *real;
static const char *tools_name;
static GHashTable *sources; /* the files in each folder */

static const char *store(void)
{
    return g_getenv("ETAPE_KEPT_ANSWERS");
}

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_contents(GChecksum *sum, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        g_autofree char *text = NULL;
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        add_text(sum, text);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *entry = g_build_filename(path, names->pdata[i], NULL);
        add_text(sum, names->pdata[i]);
        add_contents(sum, entry);
    }
    add_text(sum, "/");
}

/* Where to keep what the tools make of a folder of text files. */
static char *place_for(const char *folder, const char *tools)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    add_text(sum, tools);
    add_contents(sum, folder);
    return g_build_filename(store(), g_checksum_get_string(sum), NULL);
}

/* False if there is nothing to copy. */
static bool copy(const char *name, const char *from_folder, const char *to_folder)
{
    g_autofree char *from = g_build_filename(from_folder, name, NULL);
    g_autofree char *to = g_build_filename(to_folder, name, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(from, &text, NULL, NULL) &&
           g_mkdir_with_parents(to_folder, 0700) == 0 && g_file_set_contents(to, text, -1, NULL);
}

static bool copy_answers(const char *from, const char *to)
{
    copy(ET_DRIVER_TRACE, from, to);
    return copy(ET_DRIVER_OUTPUT, from, to);
}

static bool put_off_build(const char *folder, const GPtrArray *files, EtDiagnostics *problems)
{
    g_hash_table_insert(sources, g_strdup(folder), g_ptr_array_ref((GPtrArray *)files));
    return true;
}

static bool run_unknown(const char *const *folders, EtDiagnostics *problems)
{
    /* A target's first two always run, as the code that starts its tools is watched too. */
    static const EtTarget *watched;
    g_assert_nonnull(real);
    int always = watched == real ? 0 : 2;
    watched = real;

    g_autoptr(GPtrArray) unknown = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; folders[i]; i++) {
        g_autofree char *place = place_for(folders[i], tools_name);
        if (i >= always && copy_answers(place, folders[i]))
            continue;
        const GPtrArray *files = g_hash_table_lookup(sources, folders[i]);
        if (real->build && !real->build(folders[i], files, problems))
            return false;
        g_ptr_array_add(unknown, (char *)folders[i]);
        g_ptr_array_add(places, g_steal_pointer(&place));
    }
    if (unknown->len > 0 && !real->run((const char *const *)unknown->pdata, problems))
        return false;
    for (guint i = 0; i < unknown->len; i++)
        copy_answers(unknown->pdata[i], places->pdata[i]);
    return true;
}

const EtTarget *keeping_answers(const EtTarget *target, const char *tools)
{
    static EtTarget keeping;
    if (!store())
        return target;
    g_clear_pointer(&sources, g_hash_table_unref);
    sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    real = target;
    tools_name = tools;
    keeping = *target;
    keeping.build = put_off_build;
    keeping.run = run_unknown;
    return &keeping;
}

void assert_tools_accept(const Shell *shell, const char *script)
{
    g_autofree char *place = store() ? place_for(shell->folder, script) : NULL;
    if (place && g_file_test(place, G_FILE_TEST_EXISTS))
        return;
    assert_output(shell, script, "");
    if (place)
        g_assert_true(g_file_set_contents(place, "", 0, NULL));
}
