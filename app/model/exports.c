#include "model/exports.h"

#include "base/files.h"
#include "base/text.h"

/* The same however the file was reached, so that ".." always leads to one place. */
static char *folder_of(const char *home)
{
    g_autofree char *real = et_real_path(home);
    return g_path_get_dirname(real);
}

/* Both are canonical. */
static char *way_between(const char *from, const char *to)
{
    g_auto(GStrv) up = g_strsplit(from + 1, "/", -1);
    g_auto(GStrv) down = g_strsplit(to + 1, "/", -1);
    int shared = 0;
    while (up[shared] && g_strcmp0(up[shared], down[shared]) == 0)
        shared++;
    GString *way = g_string_new(NULL);
    for (int i = shared; up[i]; i++)
        g_string_append(way, way->len ? "/.." : "..");
    for (int i = shared; down[i]; i++)
        g_string_append_printf(way, "%s%s", way->len ? "/" : "", down[i]);
    if (way->len == 0)
        g_string_append_c(way, '.');
    return g_string_free(way, FALSE);
}

char *et_export_folder(const EtExport *export, const char *home)
{
    g_autofree char *base = home ? folder_of(home) : NULL;
    return g_canonicalize_filename(export->path ? export->path : ".", base);
}

char *et_export_path(const char *folder, const char *home)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    if (!home)
        return g_steal_pointer(&whole);
    g_autofree char *base = folder_of(home);
    g_autofree char *way = way_between(base, whole);
    /* A link inside the project is the project's own, and is kept. */
    if (!g_str_has_prefix(way, "../"))
        return g_steal_pointer(&way);
    g_autofree char *real = et_real_path(folder);
    return way_between(base, real);
}

void et_exports_move(EtDocument *document, const char *old_home, const char *new_home)
{
    g_autofree char *old_base = old_home ? folder_of(old_home) : NULL;
    g_autofree char *new_base = folder_of(new_home);
    if (g_strcmp0(old_base, new_base) == 0)
        return;
    ET_EACH (handle, et_document_all(document, ET_KIND_EXPORT)) {
        const EtExport *export = et_document_export(document, handle);
        /* An absolute path in a file was written so on purpose. */
        if (g_path_is_absolute(export->path ? export->path : ".") == (old_home != NULL))
            continue;
        g_autofree char *folder = et_export_folder(export, old_home);
        g_autofree char *path = et_export_path(folder, new_home);
        if (g_utf8_validate(path, -1, NULL))
            et_text_set(&((EtExport *)et_document_edit(document, handle))->path, path);
    }
}
