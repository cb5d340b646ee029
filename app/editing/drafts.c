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

/* The threads that write share it, and may outlive the editor. */
struct EtDraftKeeper {
    EtEditor *editor; /* NULL once it is freed */
    void (*failed)(gpointer data, const char *why);
    gpointer data;
    char *header, *base;
    guint timer;
    bool is_writing, is_behind;

    GMutex mutex; /* holds the files and these two */
    guint revision;
    GSocket *lock;
};

typedef struct {
    EtDraftKeeper *keeper;
    guint revision;
    EtDocument *document;
    char *header;
    EtDiagnostics *problems;
} Writing;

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

static void keeper_clear(gpointer data)
{
    EtDraftKeeper *keeper = data;
    g_free(keeper->header);
    g_free(keeper->base);
    g_mutex_clear(&keeper->mutex);
}

/* Whatever is being written is out of date after this. */
static guint supersede(EtDraftKeeper *keeper, bool remove)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->mutex);
    if (remove)
        remove_files(keeper->base, &keeper->lock);
    return ++keeper->revision;
}

static Writing *writing_new(EtDraftKeeper *keeper)
{
    Writing *writing = g_new(Writing, 1);
    *writing = (Writing){g_atomic_rc_box_acquire(keeper), supersede(keeper, false),
                         et_document_snapshot(et_editor_document(keeper->editor)),
                         g_strdup(keeper->header), et_diagnostics_new()};
    return writing;
}

static void write_draft(Writing *writing)
{
    EtDraftKeeper *keeper = writing->keeper;
    g_autofree char *folder = drafts_folder();
    g_autofree char *body = et_native_write(writing->document);
    g_autofree char *text = g_strconcat(writing->header, body, NULL);
    g_autofree char *path = g_strconcat(keeper->base, DRAFT, NULL);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->mutex);
    if (writing->revision != keeper->revision)
        return;
    (void)g_mkdir_with_parents(folder, 0700);
    if (!keeper->lock)
        keeper->lock = take_lock(keeper->base);
    et_file_write(path, text, -1, writing->problems);
}

/* Frees it, and says whether it worked. */
static bool writing_end(Writing *writing)
{
    EtDraftKeeper *keeper = writing->keeper;
    const EtDiagnostic *error = et_diagnostics_first_error(writing->problems);
    bool worked = !error;
    if (error && keeper->failed) {
        keeper->failed(keeper->data, error->message);
        keeper->failed = NULL;
    }
    et_document_free(writing->document);
    g_free(writing->header);
    g_ptr_array_unref(writing->problems);
    g_free(writing);
    g_atomic_rc_box_release_full(keeper, keeper_clear);
    return worked;
}

static void write_in_thread(GTask *task, gpointer source, gpointer writing,
                            GCancellable *cancellable)
{
    write_draft(writing);
    g_task_return_boolean(task, TRUE);
}

static void on_changed(EtDraftKeeper *keeper);

static void on_written(GObject *source, GAsyncResult *result, gpointer data)
{
    Writing *writing = data;
    writing->keeper->is_writing = false;
    if (writing->keeper->editor && writing->keeper->is_behind)
        on_changed(writing->keeper);
    writing_end(writing);
}

static gboolean on_due(gpointer data)
{
    EtDraftKeeper *keeper = data;
    Writing *writing = writing_new(keeper);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_written, writing);
    keeper->timer = 0;
    keeper->is_writing = true;
    keeper->is_behind = false;
    g_task_set_task_data(task, writing, NULL);
    g_task_run_in_thread(task, write_in_thread);
    return G_SOURCE_REMOVE;
}

/* Further edits do not put the writing off, or steady work would never be kept. */
static void on_changed(EtDraftKeeper *keeper)
{
    keeper->is_behind = et_editor_is_modified(keeper->editor);
    if (!keeper->is_behind) {
        g_clear_handle_id(&keeper->timer, g_source_remove);
        supersede(keeper, true);
    } else if (!keeper->timer && !keeper->is_writing) {
        keeper->timer = g_timeout_add(DELAY_MS, on_due, keeper);
    }
}

EtDraftKeeper *et_draft_keeper_new(EtEditor *editor, void (*failed)(gpointer data, const char *why),
                                   gpointer data)
{
    g_autofree char *folder = drafts_folder();
    g_autofree char *name = g_uuid_string_random();
    EtDraftKeeper *keeper = g_atomic_rc_box_new0(EtDraftKeeper);
    *keeper = (EtDraftKeeper){g_object_ref(editor), failed, data, g_strdup("\n\n"),
                              g_build_filename(folder, name, NULL)};
    g_mutex_init(&keeper->mutex);
    g_signal_connect_swapped(editor, "committed", G_CALLBACK(on_changed), keeper);
    g_signal_connect_swapped(editor, "notify::modified", G_CALLBACK(on_changed), keeper);
    return keeper;
}

void et_draft_keeper_free(EtDraftKeeper *keeper)
{
    g_signal_handlers_disconnect_by_data(keeper->editor, keeper);
    g_clear_object(&keeper->editor);
    g_clear_handle_id(&keeper->timer, g_source_remove);
    keeper->failed = NULL;
    supersede(keeper, true);
    g_atomic_rc_box_release_full(keeper, keeper_clear);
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
    if (!et_editor_is_modified(keeper->editor))
        return true;
    Writing *writing = writing_new(keeper);
    write_draft(writing);
    return writing_end(writing);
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
