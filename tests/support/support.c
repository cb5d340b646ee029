#include "support/support.h"

#include "base/files.h"
#include "formats/native/native.h"
#include "formats/registry.h"

#include <string.h>

char *source_path(const char *relative)
{
    const char *root = g_getenv("ETAPE_SOURCE_DIR");
    return g_build_filename(root ? root : ".", relative, NULL);
}

char *read_text(const char *path)
{
    char *text = et_file_read_text(path, NULL);
    if (!text)
        g_error("cannot read %s", path);
    return text;
}

static void add_machines(GPtrArray *stems, const char *relative)
{
    g_autofree char *path = source_path(relative);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_assert_nonnull(folder);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ET_NATIVE_SUFFIX))
            g_ptr_array_add(stems, g_strdup_printf("%s/%.*s", path, (int)strcspn(name, "."), name));
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *reference_machines(void)
{
    GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
    add_machines(stems, "tests/machines");
    add_machines(stems, "tests/machines/pitfalls");
    add_machines(stems, "tests/machines/real");
    g_ptr_array_sort(stems, compare_paths);
    return stems;
}

EtDocument *document_from(const char *members)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "{'etape': 1, %s%s}",
                    g_str_has_prefix(members, "'name'") ? "" : "'name': 'test', ", members);
    g_string_replace(text, "'", "\"", 0);
    g_string_replace(text, "`", "\\\"", 0);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDocument *document = et_native_read(text->str, problems);
    if (!document)
        g_error("%s", et_diagnostics_format(problems, NULL));
    return document;
}

EtDocument *load_document(const char *path)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDocument *document = et_document_load(path, ET_READ_AS_USUAL, NULL, problems);
    if (!document)
        g_error("%s", et_diagnostics_format(problems, path));
    return document;
}

void assert_contains_at(const char *text, const char *part, const char *place)
{
    if (!text || !strstr(text, part))
        g_error("%s: expected “%s” in:\n%s", place, part, text ? text : "(nothing)");
}

char *find_corpus(const char *folder)
{
    g_autofree char *beside = source_path("../shared");
    const char *shared = g_getenv("ETAPE_SHARED_DIR");
    g_autofree char *path = g_build_filename(shared ? shared : beside, "corpus", folder, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&path);
    g_test_skip_printf("there is no corpus at %s; set ETAPE_SHARED_DIR", path);
    return NULL;
}
