#include "editing/drafts.h"

#include "base/files.h"
#include "base/text.h"
#include "formats/native/native.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    DELAY_MS = 400
};

/* A draft is a line for the path, a line for the stamp, and then a native file. */
#define DRAFT ".draft"

struct EtDraftKeeper {
    EtEditor *editor;
    void (*failed)(gpointer data, const char *why);
    gpointer data;
    char *header, *base;
    guint timer; /* it runs while there is something to write, or a writer to wait for */
    bool is_behind;

    GThread *writer; /* until it is joined, the rest are its own */
    int is_writing;
    EtDocument *snapshot;
    GString *text;
    GSocket *lock;
};

static char *drafts_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "etape", "drafts", NULL);
}

static char *lock_path(const char *base)
{
    g_autofree char *name = g_path_get_basename(base);
    return g_strdup_printf("%s/etape-%s", g_get_user_runtime_dir(), name);
}

/* A lock is a local socket, which answers only while its process lives. NULL if another's does. */
static GSocket *take_lock(const char *base)
{
    g_autofree char *path = lock_path(base);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    g_autoptr(GSocket) lock = g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_DATAGRAM, 0, NULL);
    if (!lock || g_socket_connect(lock, address, NULL, NULL))
        return NULL;
    (void)g_unlink(path);
    g_socket_bind(lock, address, FALSE, NULL);
    return g_steal_pointer(&lock);
}

static void remove_files(const char *base, GSocket **lock)
{
    g_autofree char *draft = g_strconcat(base, DRAFT, NULL);
    g_autofree char *path = lock_path(base);
    if (!*lock)
        return;
    (void)g_unlink(draft);
    (void)g_unlink(path);
    g_clear_object(lock);
}

static gpointer write_draft(gpointer data)
{
    EtDraftKeeper *keeper = data;
    g_autoptr(EtDocument) snapshot = keeper->snapshot;
    g_autoptr(GString) text = keeper->text;
    g_autofree char *body = et_native_write(snapshot);
    g_autofree char *folder = drafts_folder();
    g_autofree char *path = g_strconcat(keeper->base, DRAFT, NULL);
    EtDiagnostics *problems = et_diagnostics_new();
    (void)g_mkdir_with_parents(folder, 0700);
    if (!keeper->lock)
        keeper->lock = take_lock(keeper->base);
    et_file_write(path, g_string_append(text, body)->str, -1, problems);
    g_atomic_int_set(&keeper->is_writing, false);
    return problems;
}

/* Waits for the writer, if there is one. False if it failed. */
static bool finish_writing(EtDraftKeeper *keeper)
{
    g_autoptr(EtDiagnostics) problems =
        keeper->writer ? g_thread_join(g_steal_pointer(&keeper->writer)) : NULL;
    const EtDiagnostic *error = et_diagnostics_first_error(problems);
    if (error && keeper->failed) {
        keeper->failed(keeper->data, error->message);
        keeper->failed = NULL;
    }
    return !error;
}

/* The last writer must have been joined. With nothing to keep, it removes the draft instead. */
static void start_writing(EtDraftKeeper *keeper)
{
    keeper->is_behind = false;
    keeper->snapshot = et_editor_unsaved_work(keeper->editor);
    if (!keeper->snapshot) {
        remove_files(keeper->base, &keeper->lock);
        return;
    }
    keeper->is_writing = true;
    keeper->text = g_string_new(keeper->header);
    keeper->writer = g_thread_new("draft", write_draft, keeper);
}

static gboolean on_tick(gpointer data)
{
    EtDraftKeeper *keeper = data;
    if (g_atomic_int_get(&keeper->is_writing))
        return G_SOURCE_CONTINUE;
    finish_writing(keeper);
    if (keeper->is_behind)
        start_writing(keeper);
    else
        g_clear_handle_id(&keeper->timer, g_source_remove);
    return G_SOURCE_CONTINUE;
}

static void discard(EtDraftKeeper *keeper)
{
    g_clear_handle_id(&keeper->timer, g_source_remove);
    finish_writing(keeper);
    remove_files(keeper->base, &keeper->lock);
}

/* Further edits do not put the writing off, or steady work would never be kept. */
static void fall_behind(EtDraftKeeper *keeper)
{
    keeper->is_behind = true;
    if (!keeper->timer)
        keeper->timer = g_timeout_add(DELAY_MS, on_tick, keeper);
}

static void on_changed(EtDraftKeeper *keeper)
{
    bool is_modified = et_editor_is_modified(keeper->editor);
    g_autoptr(EtDocument) typed = is_modified ? NULL : et_editor_unsaved_work(keeper->editor);
    if (is_modified || typed)
        fall_behind(keeper);
    else
        discard(keeper);
}

EtDraftKeeper *et_draft_keeper_new(EtEditor *editor, void (*failed)(gpointer data, const char *why),
                                   gpointer data)
{
    g_autofree char *folder = drafts_folder();
    g_autofree char *name = g_uuid_string_random();
    EtDraftKeeper *keeper = g_new(EtDraftKeeper, 1);
    *keeper = (EtDraftKeeper){g_object_ref(editor), failed, data, g_strdup("\n\n"),
                              g_build_filename(folder, name, NULL)};
    g_signal_connect_swapped(editor, "committed", G_CALLBACK(on_changed), keeper);
    g_signal_connect_swapped(editor, "notify::modified", G_CALLBACK(on_changed), keeper);
    g_signal_connect_swapped(editor, "typed", G_CALLBACK(fall_behind), keeper);
    return keeper;
}

void et_draft_keeper_free(EtDraftKeeper *keeper)
{
    g_signal_handlers_disconnect_by_data(keeper->editor, keeper);
    g_object_unref(keeper->editor);
    keeper->failed = NULL;
    discard(keeper);
    g_free(keeper->header);
    g_free(keeper->base);
    g_free(keeper);
}

void et_draft_keeper_set_file(EtDraftKeeper *keeper, const char *path, const char *stamp)
{
    g_autofree char *escaped = g_strescape(path ? path : "", NULL);
    g_free(keeper->header);
    keeper->header = g_strdup_printf("%s\n%s\n", escaped, stamp ? stamp : "");
    on_changed(keeper);
}

bool et_draft_keeper_flush(EtDraftKeeper *keeper)
{
    finish_writing(keeper);
    start_writing(keeper);
    return finish_writing(keeper);
}

static void draft_free(gpointer data)
{
    EtDraft *draft = data;
    g_clear_pointer(&draft->document, et_document_free);
    g_clear_pointer(&draft->time, g_date_time_unref);
    g_free(draft->path);
    g_free(draft->stamp);
    g_free(draft->base);
    g_clear_object(&draft->lock);
    g_free(draft);
}

void et_draft_remove(EtDraft *draft)
{
    remove_files(draft->base, &draft->lock);
}

/* One that cannot be read, perhaps as it is a newer version's, is left alone. */
static void read_draft(EtDraft *draft)
{
    g_autofree char *path = g_strconcat(draft->base, DRAFT, NULL);
    g_autofree char *text = et_file_read_text(path, NULL);
    g_auto(GStrv) parts = g_strsplit(text ? text : "", "\n", 3);
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        et_draft_remove(draft);
    if (!draft->lock || g_strv_length(parts) < 3)
        return;
    draft->path = *parts[0] ? g_strcompress(parts[0]) : NULL;
    et_text_set(&draft->stamp, parts[1]);
    draft->time = g_date_time_new_from_unix_local(status.st_mtime);
    g_autofree char *saved = draft->path ? et_file_read_text(draft->path, NULL) : NULL;
    if (g_strcmp0(saved, parts[2]) == 0)
        et_draft_remove(draft);
    else
        draft->document = et_native_read(parts[2], NULL);
}

GPtrArray *et_drafts_abandoned(void)
{
    GPtrArray *drafts = g_ptr_array_new_with_free_func(draft_free);
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, DRAFT))
            continue;
        EtDraft *draft = g_new0(EtDraft, 1);
        draft->base = g_strdup_printf("%s/%.*s", folder, (int)(strlen(name) - strlen(DRAFT)), name);
        draft->lock = take_lock(draft->base);
        if (draft->lock)
            read_draft(draft);
        if (draft->document)
            g_ptr_array_add(drafts, draft);
        else
            draft_free(draft);
    }
    return drafts;
}
