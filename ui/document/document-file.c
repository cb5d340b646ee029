#include "document/document-file.h"

#include "base/files.h"
#include "base/text.h"
#include "common/lifetime.h"
#include "editing/names/rename.h"
#include "formats/native/native.h"
#include "model/exports.h"

#include <glib/gi18n-lib.h>

/* A checkout removes a file and writes it again, and only the outcome matters. */
enum {
    SETTLE_MS = 400
};

struct _EtDocumentFile {
    GObject parent_instance;
    EtEditor *editor;
    char *path, *imported_path;
    char *stamp;      /* of `path`, as it was last read or written */
    char *seen_stamp; /* the latest that the user has been told of */
    EtDraftKeeper *keeper;
    GFileMonitor *monitor;
    GPtrArray *saves; /* their paths, the one under way first */
    guint revision;   /* when reloading began */
};

G_DEFINE_FINAL_TYPE(EtDocumentFile, et_document_file, G_TYPE_OBJECT)

/* Names */

static const char *machine_name(EtDocumentFile *self)
{
    const char *name = et_document_machine(et_editor_document(self->editor))->state.name;
    return name ? name : ET_UNNAMED_MACHINE;
}

static char *stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *suffix =
        g_strrstr(name, g_str_has_suffix(name, ET_NATIVE_SUFFIX) ? ET_NATIVE_SUFFIX : ".");
    if (suffix && suffix != name)
        *suffix = '\0';
    return name;
}

const char *et_document_file_path(EtDocumentFile *self)
{
    return self->path;
}

const char *et_document_file_source(EtDocumentFile *self)
{
    return self->path ? self->path : self->imported_path;
}

bool et_document_file_is(EtDocumentFile *self, const char *path)
{
    return et_document_file_source(self) && et_same_file(et_document_file_source(self), path);
}

bool et_document_file_was_imported_from(EtDocumentFile *self, const char *path)
{
    return self->imported_path && et_same_file(self->imported_path, path);
}

char *et_document_file_name(EtDocumentFile *self)
{
    if (et_document_file_source(self))
        return g_filename_display_basename(et_document_file_source(self));
    return g_strdup(g_str_equal(machine_name(self), ET_UNNAMED_MACHINE) ? _("New Machine")
                                                                        : machine_name(self));
}

char *et_document_file_suggest(EtDocumentFile *self, const char *suffix)
{
    const char *source = et_document_file_source(self);
    g_autofree char *folder = source ? g_path_get_dirname(source) : g_get_current_dir();
    g_autofree char *stem =
        source ? stem_of(source) : g_strdelimit(g_strdup(machine_name(self)), "/", '_');
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    return g_build_filename(folder, name, NULL);
}

/* The monitor */

/* NULL if the file is not there. */
static char *stamp_of(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "time::*,standard::size", 0, NULL, NULL);
    if (!info)
        return NULL;
    return g_strdup_printf("%" G_GUINT64_FORMAT ".%u %" G_GOFFSET_FORMAT,
                           g_file_info_get_attribute_uint64(info, "time::modified"),
                           g_file_info_get_attribute_uint32(info, "time::modified-nsec"),
                           g_file_info_get_size(info));
}

static void look_at_disk(EtDocumentFile *self)
{
    /* The change may be our own, whose stamp is not known yet. */
    if (et_document_file_is_saving(self)) {
        et_after(self, SETTLE_MS, look_at_disk);
        return;
    }
    g_autofree char *stamp = stamp_of(self->path);
    if (g_strcmp0(stamp, self->seen_stamp) == 0)
        return;
    et_text_set(&self->seen_stamp, stamp);
    g_signal_emit_by_name(self, "wants-typing");
    if (!stamp) {
        et_editor_mark_unsaved(self->editor);
        g_signal_emit_by_name(self, "message",
                              _("The file is gone from the disk; save to keep this machine"));
    } else if (et_editor_is_modified(self->editor)) {
        g_signal_emit_by_name(self, "conflict");
    } else {
        et_document_file_reload(self);
    }
}

static void on_disk_changed(EtDocumentFile *self)
{
    et_after(self, SETTLE_MS, look_at_disk);
}

static void set_file(EtDocumentFile *self, const char *path, const char *stamp)
{
    g_autofree char *real = et_real_path(path);
    g_autoptr(GFile) file = g_file_new_for_path(real);
    et_text_set(&self->path, path);
    et_text_set(&self->stamp, stamp);
    et_text_set(&self->seen_stamp, stamp);
    et_draft_keeper_set_file(self->keeper, path, stamp);
    g_clear_object(&self->monitor);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        et_follow(self, self->monitor, "changed", on_disk_changed);
    /* It may have changed since the stamp was taken. */
    on_disk_changed(self);
}

/* Reading */

static void reading_free(gpointer data)
{
    EtReading *reading = data;
    g_free(reading->path);
    g_free(reading->name);
    g_free(reading->stamp);
    et_document_free(reading->document);
    g_ptr_array_unref(reading->problems);
    g_free(reading);
}

static void read_in_thread(gpointer data, GCancellable *cancellable)
{
    EtReading *reading = data;
    reading->stamp = stamp_of(reading->path);
    reading->document =
        et_document_load(reading->path, reading->options, &reading->format, reading->problems);
}

void et_read_file(gpointer owner, const char *path, EtReadOptions options, GCallback done)
{
    EtReading *reading = g_new(EtReading, 1);
    *reading = (EtReading){g_strdup(path), g_filename_display_basename(path), options,
                           .problems = et_diagnostics_new()};
    et_in_background(owner, read_in_thread, done, reading, reading_free);
}

void et_document_file_adopt(EtDocumentFile *self, const EtReading *reading)
{
    if (reading->format == &et_native_format)
        set_file(self, reading->path, reading->stamp);
    else
        et_text_set(&self->imported_path, reading->path);
}

void et_document_file_recover(EtDocumentFile *self, EtDraft *draft)
{
    if (draft->path) {
        /* With the old stamp, saving asks first if the file has changed since. */
        set_file(self, draft->path, draft->stamp);
        g_free(self->seen_stamp);
        self->seen_stamp = stamp_of(draft->path);
    }
    et_editor_mark_unsaved(self->editor);
    if (et_draft_keeper_flush(self->keeper))
        et_draft_remove(draft);
}

static void on_reread(EtDocumentFile *self, EtReading *reading)
{
    g_signal_emit_by_name(self, "wants-typing");
    if (!reading->document) {
        et_editor_mark_unsaved(self->editor);
        g_signal_emit_by_name(self, "unreadable", reading);
    } else if (et_editor_revision(self->editor) != self->revision) {
        g_signal_emit_by_name(self, "conflict");
    } else {
        et_editor_load(self->editor, g_steal_pointer(&reading->document));
        set_file(self, reading->path, reading->stamp);
        g_signal_emit_by_name(self, "message", _("The file changed on disk, and was reloaded"));
    }
}

void et_document_file_reload(EtDocumentFile *self)
{
    et_cancel(self, on_reread);
    self->revision = et_editor_revision(self->editor);
    if (!et_document_file_is_saving(self))
        et_read_file(self, self->path, ET_READ_AS_USUAL, G_CALLBACK(on_reread));
}

/* Saving */

static void saving_free(gpointer data)
{
    EtSaving *saving = data;
    g_free(saving->path);
    g_free(saving->home);
    g_free(saving->stamp);
    et_document_free(saving->document);
    g_ptr_array_unref(saving->problems);
    g_free(saving);
}

static void move_exports(EtDocument *document, gconstpointer data)
{
    const EtSaving *saving = data;
    et_exports_move(document, saving->home, saving->path);
}

static void write_in_thread(gpointer data, GCancellable *cancellable)
{
    EtSaving *saving = data;
    g_autofree char *found = stamp_of(saving->path);
    saving->was_refused = saving->is_careful && found && g_strcmp0(found, saving->stamp) != 0;
    if (saving->was_refused)
        return;
    g_autoptr(EtDocument) moved = et_document_snapshot(saving->document);
    move_exports(moved, saving);
    saving->was_written =
        et_document_save(moved, saving->path, &et_native_format, saving->problems);
    g_free(saving->stamp);
    saving->stamp = stamp_of(saving->path);
}

static void save_next(EtDocumentFile *self);

static void on_written(EtDocumentFile *self, EtSaving *saving)
{
    if (saving->was_written) {
        et_editor_mark_saved(self->editor, saving->document);
        /* The history too, so that undoing brings back no path from the old place. */
        if (g_strcmp0(saving->home, saving->path) != 0)
            et_editor_amend(self->editor, move_exports, saving);
        set_file(self, saving->path, saving->stamp);
    }
    g_ptr_array_remove_index(self->saves, 0);
    /* Saves to its own file that wait behind this one were meant for one that was not written. */
    while (!saving->was_written && g_ptr_array_remove(self->saves, NULL))
        continue;
    if (et_document_file_is_saving(self))
        save_next(self);
    g_signal_emit_by_name(self, "saved", saving);
}

static void save_next(EtDocumentFile *self)
{
    const char *path = self->saves->pdata[0];
    if (!self->path && g_str_equal(machine_name(self), ET_UNNAMED_MACHINE)) {
        g_autofree char *stem = stem_of(path);
        g_autofree char *name = g_filename_display_name(stem);
        et_rename(et_editor_begin(self->editor), ET_ROOT, name, NULL);
        et_editor_commit(self->editor);
    }
    EtSaving *saving = g_new(EtSaving, 1);
    *saving = (EtSaving){.path = g_strdup(path ? path : self->path),
                         .is_careful = !path,
                         .problems = et_diagnostics_new(),
                         .home = g_strdup(self->path),
                         .stamp = g_strdup(self->stamp),
                         .document = et_document_snapshot(et_editor_document(self->editor))};
    et_in_background(self, write_in_thread, G_CALLBACK(on_written), saving, saving_free);
}

void et_document_file_save(EtDocumentFile *self, const char *path)
{
    et_cancel(self, on_reread);
    g_ptr_array_add(self->saves, g_strdup(path));
    if (self->saves->len == 1)
        save_next(self);
}

bool et_document_file_is_saving(EtDocumentFile *self)
{
    return self->saves->len > 0;
}

/* The object */

static void on_draft_failed(gpointer self, const char *why)
{
    g_autofree char *text = g_strdup_printf(_("Unsaved work is not safe from a crash: %s"), why);
    g_signal_emit_by_name(self, "message", text);
}

static void et_document_file_class_init(EtDocumentFileClass *class)
{
    et_signal_new(class, "wants-typing", G_TYPE_NONE);
    et_signal_new(class, "message", G_TYPE_STRING);
    et_signal_new(class, "conflict", G_TYPE_NONE);
    et_signal_new(class, "unreadable", G_TYPE_POINTER);
    et_signal_new(class, "saved", G_TYPE_POINTER);
}

static void et_document_file_init(EtDocumentFile *self)
{
    self->saves = g_ptr_array_new_with_free_func(g_free);
    et_own_member(self, saves, g_ptr_array_unref);
    et_own_member(self, keeper, et_draft_keeper_free);
    et_own_member(self, monitor, g_object_unref);
    et_own_member(self, path, g_free);
    et_own_member(self, imported_path, g_free);
    et_own_member(self, stamp, g_free);
    et_own_member(self, seen_stamp, g_free);
}

EtDocumentFile *et_document_file_new(EtEditor *editor)
{
    EtDocumentFile *self = g_object_new(ET_TYPE_DOCUMENT_FILE, NULL);
    self->editor = et_hold(self, editor);
    self->keeper = et_draft_keeper_new(editor, on_draft_failed, self);
    return self;
}
