#include "support/kept-answers.h"

#include "support/support.h"

#include <string.h>

static const EtTarget *real;
static const char *store, *tools_name;
static GHashTable *sources; /* the files in each folder */

static bool put_off_build(const char *folder, const GPtrArray *files, EtDiagnostics *problems)
{
    g_hash_table_insert(sources, g_strdup(folder), g_ptr_array_ref((GPtrArray *)files));
    return true;
}

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static char *kept_path(const char *folder)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *inputs_path = g_build_filename(folder, ET_DRIVER_INPUT, NULL);
    g_autofree char *inputs = read_text(inputs_path);
    add_text(sum, tools_name);
    add_text(sum, inputs);
    const GPtrArray *files = g_hash_table_lookup(sources, folder);
    for (guint i = 0; i < files->len; i++) {
        const EtSourceFile *file = files->pdata[i];
        add_text(sum, file->name);
        add_text(sum, file->text);
    }
    return g_build_filename(store, g_checksum_get_string(sum), NULL);
}

/* False if there is nothing to copy. */
static bool copy(const char *from, const char *to)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(from, &text, NULL, NULL) && g_file_set_contents(to, text, -1, NULL);
}

static bool run_unknown(const char *const *folders, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (int i = 0; folders[i]; i++) {
        g_autofree char *kept = kept_path(folders[i]);
        g_autofree char *answers = g_build_filename(folders[i], ET_DRIVER_OUTPUT, NULL);
        /* The first two always run, as the code that starts the tools is watched too. */
        if (i >= 2 && copy(kept, answers))
            continue;
        const GPtrArray *files = g_hash_table_lookup(sources, folders[i]);
        if (real->build && !real->build(folders[i], files, problems))
            return false;
        g_ptr_array_add(unknown, (char *)folders[i]);
    }
    if (!real->run((const char *const *)unknown->pdata, problems))
        return false;
    for (guint i = 0; i < unknown->len; i++) {
        g_autofree char *kept = kept_path(unknown->pdata[i]);
        g_autofree char *answers = g_build_filename(unknown->pdata[i], ET_DRIVER_OUTPUT, NULL);
        copy(answers, kept);
    }
    return true;
}

const EtTarget *keeping_answers(const EtTarget *target, const char *tools)
{
    static EtTarget keeping;
    store = g_getenv("ETAPE_KEPT_ANSWERS");
    if (!store)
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
