#include "base/files.h"

#include "base/bounds.h"
#include "base/text.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    MOST_LINKS = 40
};

static GBytes *report_unreadable(EtDiagnostics *problems)
{
    return et_fail(problems, 0, _("cannot read the file: %s"), g_strerror(errno));
}

GBytes *et_stream_read(FILE *stream, EtDiagnostics *problems)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    while (!feof(stream) && bytes->len <= ET_MAX_FILE_BYTES) {
        char block[1 << 16];
        gsize length = fread(block, 1, sizeof block, stream);
        if (ferror(stream))
            return report_unreadable(problems);
        g_string_append_len(bytes, block, (gssize)length);
    }
    if (bytes->len > ET_MAX_FILE_BYTES)
        return et_fail(problems, 0, _("the file is larger than the limit of %d MiB"),
                       ET_MAX_FILE_BYTES >> 20);
    return g_string_free_to_bytes(g_steal_pointer(&bytes));
}

GBytes *et_file_read(const char *path, EtDiagnostics *problems)
{
    FILE *file = g_fopen(path, "rbe");
    if (!file)
        return report_unreadable(problems);
    GBytes *bytes = et_stream_read(file, problems);
    (void)fclose(file);
    return bytes;
}

char *et_file_read_text(const char *path, EtDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = et_file_read(path, problems);
    return et_bytes_decode(bytes, problems);
}

static char *resolve(const char *path, int *hops_left)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_equal(folder, path))
        return g_canonicalize_filename(path, NULL);
    g_autofree char *real_folder = resolve(folder, hops_left);
    /* The folder of "a/" is "a". */
    g_autofree char *name =
        g_str_has_suffix(path, G_DIR_SEPARATOR_S) ? g_strdup(".") : g_path_get_basename(path);
    g_autofree char *whole = g_canonicalize_filename(name, real_folder);
    g_autofree char *link = g_file_read_link(whole, NULL);
    if (!link || --*hops_left < 0)
        return g_steal_pointer(&whole);
    g_autofree char *target =
        g_build_filename(g_path_is_absolute(link) ? "" : real_folder, link, NULL);
    return resolve(target, hops_left);
}

char *et_real_path(const char *path)
{
    g_autofree char *here = g_path_is_absolute(path) ? g_strdup("") : g_get_current_dir();
    g_autofree char *whole = g_build_filename(here, path, NULL);
    return resolve(whole, &(int){MOST_LINKS});
}

/* g_file_new_for_path() would load GVfs and call on the session bus. */
static GFile *local_file(const char *path)
{
    return g_vfs_get_file_for_path(g_vfs_get_local(), path);
}

/* Takes the stream, which may be NULL. After a failed write it is closed as cancelled, or GIO would
 * put the broken copy in the old file's place, as g_file_replace_contents() does. */
static bool write_and_close(GFileOutputStream *taken, const void *data, gsize size, GError **error)
{
    g_autoptr(GOutputStream) stream = G_OUTPUT_STREAM(taken);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    bool written =
        stream && g_output_stream_write_all(stream, size ? data : "", size, NULL, NULL, error);
    if (!written)
        g_cancellable_cancel(cancellable);
    return stream && g_output_stream_close(stream, cancellable, written ? error : NULL) && written;
}

static bool replace(GFile *file, const void *data, gsize size, GError **error)
{
    g_autoptr(GBytes) old = g_file_load_bytes(file, NULL, NULL, NULL);
    if (write_and_close(g_file_replace(file, NULL, FALSE, 0, NULL, error), data, size, error))
        return true;
    /* Where a copy would lose a hard link or the owner, GIO has written over the file itself. */
    g_autoptr(GBytes) left = g_file_load_bytes(file, NULL, NULL, NULL);
    if (old && left && !g_bytes_equal(old, left))
        write_and_close(g_file_replace(file, NULL, FALSE, 0, NULL, NULL),
                        g_bytes_get_data(old, NULL), g_bytes_get_size(old), NULL);
    return false;
}

static bool write_file(const char *path, const void *data, gsize size, GError **error)
{
    bool is_regular = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    /* GIO would write through a symbolic link in place, and not in one step. */
    g_autofree char *real = et_real_path(path);
    g_autoptr(GFile) file = local_file(is_regular ? real : path);
    if (is_regular)
        return replace(file, data, size, error);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) /* a pipe or a device */
        return write_and_close(g_file_append_to(file, 0, NULL, error), data, size, error);
    return g_file_set_contents_full(
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? real : path, data, (gssize)size,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

bool et_file_write(const char *path, const void *data, gssize length, EtDiagnostics *problems)
{
    g_autoptr(GError) error = NULL;
    if (write_file(path, data, length < 0 ? strlen(data) : (gsize)length, &error))
        return true;
    /* GLib's messages end on the system's reason, after the name of a temporary file. */
    const char *reason = g_strrstr(error->message, ": ");
    g_autofree char *shown = g_filename_display_name(path);
    return et_fail(problems, 0, _("cannot write “%s”: %s"), shown,
                   reason ? reason + 2 : error->message);
}

void et_folder_remove(const char *path)
{
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        et_folder_remove(entry);
    }
    (void)g_remove(path);
}

bool et_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_file_test(a, G_FILE_TEST_IS_REGULAR) && g_stat(a, &first) == 0 &&
           g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
