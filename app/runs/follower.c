#include "runs/follower.h"

#include "base/text.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_LINE_BYTES = 1 << 22,
    MAX_NAME_BYTES = 1 << 10,
    MAX_INSTANCES = 200000,
    BLOCK_BYTES = 1 << 16,
    SAMPLE_BYTES = 1 << 10,
};

/* Bytes that were read, to tell whether the file was rewritten between two polls. */
typedef struct {
    gint64 offset;
    gsize length;
    char bytes[SAMPLE_BYTES];
} Sample;

struct EtFollower {
    EtFollowed result;
    GFile *file;
    GFileInputStream *stream; /* or NULL */
    char *identity;           /* of the file that `stream` reads, which may have lost its name */
    gint64 offset;            /* of the next byte to read */
    gint64 line_start;        /* of the line being read */
    GString *line;            /* that line so far, until it is too long */
    GHashTable *by_name;
    EtLineShapes *shapes;
    Sample head, tail;
    int n_steps, max_steps;
};

static void instance_free(gpointer data)
{
    EtInstance *instance = data;
    g_free(instance->name);
    et_ints_clear(&instance->notable);
    g_array_unref(instance->offsets);
    g_free(instance);
}

EtFollower *et_follower_new(const char *path, int max_steps)
{
    EtFollower *follower = g_new0(EtFollower, 1);
    follower->result.instances = g_ptr_array_new_with_free_func(instance_free);
    follower->file = g_file_new_for_path(path);
    follower->line = g_string_new(NULL);
    follower->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    follower->shapes = et_line_shapes_new();
    follower->max_steps = max_steps;
    return follower;
}

void et_follower_free(EtFollower *follower)
{
    g_clear_object(&follower->stream);
    g_ptr_array_unref(follower->result.instances);
    g_hash_table_unref(follower->by_name);
    g_hash_table_unref(follower->shapes);
    g_string_free(follower->line, TRUE);
    g_object_unref(follower->file);
    g_free(follower->identity);
    g_free(follower);
}

const EtFollowed *et_follower_result(const EtFollower *follower)
{
    return &follower->result;
}

/* Makes new lists, since shortened ones would keep their memory. */
static void forget_older_half(gpointer data, gpointer n_steps)
{
    EtInstance *instance = data;
    guint dropped = instance->offsets->len / 2;
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_array_append_vals(kept, &g_array_index(instance->offsets, gint64, dropped),
                        instance->offsets->len - dropped);
    g_array_unref(instance->offsets);
    instance->offsets = kept;
    instance->first += (int)dropped;
    g_auto(EtInts) old = instance->notable;
    instance->notable = (EtInts){0};
    ET_EACH (step, old)
        if (step >= instance->first)
            et_ints_add(&instance->notable, step);
    *(int *)n_steps -= (int)dropped;
}

static EtInstance *instance_named(EtFollower *follower, const char *name)
{
    EtInstance *instance = g_hash_table_lookup(follower->by_name, name);
    if (instance || follower->result.instances->len == MAX_INSTANCES ||
        strlen(name) > MAX_NAME_BYTES)
        return instance;
    instance = g_new(EtInstance, 1);
    *instance = (EtInstance){g_strdup(name), .last = -1,
                             .offsets = g_array_new(FALSE, FALSE, sizeof(gint64))};
    g_ptr_array_add(follower->result.instances, instance);
    g_hash_table_insert(follower->by_name, instance->name, instance);
    return instance;
}

static void take_line(EtFollower *follower)
{
    EtFollowed *result = &follower->result;
    const GString *line = follower->line;
    result->n_lines++;
    if (strspn(line->str, " \t\r") == line->len)
        return;
    bool notable = false;
    g_autofree char *name = line->len <= MAX_LINE_BYTES
                                ? et_trace_line_instance(follower->shapes, line, &notable)
                                : NULL;
    EtInstance *instance = name ? instance_named(follower, name) : NULL;
    if (!instance || instance->last == G_MAXINT - 1) {
        if (result->n_skipped++ == 0)
            result->first_skipped = result->n_lines;
        return;
    }
    g_array_append_val(instance->offsets, follower->line_start);
    instance->last++;
    if (notable)
        et_ints_add(&instance->notable, instance->last);
    /* An instance's latest step always stays, and is not counted. */
    if (instance->last > 0 && ++follower->n_steps > follower->max_steps)
        g_ptr_array_foreach(result->instances, forget_older_half, &follower->n_steps);
}

static void take_block(EtFollower *follower, const char *block, gsize length)
{
    Sample *sample = follower->offset == 0 ? &follower->head : &follower->tail;
    sample->length = MIN(length, SAMPLE_BYTES);
    sample->offset = follower->offset + (gint64)(length - sample->length);
    memcpy(sample->bytes, block + length - sample->length, sample->length);

    for (const char *at = block, *end = block + length; at < end;) {
        const char *feed = memchr(at, '\n', (gsize)(end - at));
        if (follower->line->len <= MAX_LINE_BYTES)
            g_string_append_len(follower->line, at, (feed ? feed : end) - at);
        if (!feed)
            break;
        take_line(follower);
        g_string_truncate(follower->line, 0);
        at = feed + 1;
        follower->line_start = follower->offset + (at - block);
    }
    follower->offset += (gint64)length;
}

/* How many bytes there were: none if the file is not open, or on an error. */
static gsize read_at(const EtFollower *follower, gint64 offset, char *bytes, gsize size,
                     GError **error)
{
    gsize length = 0;
    if (follower->stream &&
        g_seekable_seek(G_SEEKABLE(follower->stream), offset, G_SEEK_SET, NULL, error))
        g_input_stream_read_all(G_INPUT_STREAM(follower->stream), bytes, size, &length, NULL,
                                error);
    return length;
}

static bool still_holds(const EtFollower *follower, const Sample *sample)
{
    char bytes[SAMPLE_BYTES];
    return read_at(follower, sample->offset, bytes, sample->length, NULL) == sample->length &&
           memcmp(bytes, sample->bytes, sample->length) == 0;
}

static void start_afresh(EtFollower *follower, GFileInputStream *stream, const char *identity)
{
    g_set_object(&follower->stream, stream);
    et_text_set(&follower->identity, identity);
    g_hash_table_remove_all(follower->by_name);
    g_ptr_array_set_size(follower->result.instances, 0);
    g_string_truncate(follower->line, 0);
    follower->result = (EtFollowed){follower->result.run + 1, follower->result.instances};
    follower->offset = follower->line_start = 0;
    follower->head.length = follower->tail.length = 0;
    follower->n_steps = 0;
}

/* A file that is removed stays open, so its history lasts until another takes its place. */
static void find_file(EtFollower *follower, GError **error)
{
    g_autoptr(GFileInfo) info = g_file_query_info(
        follower->file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_ID_FILE,
        G_FILE_QUERY_INFO_NONE, NULL, error);
    if (!info)
        return;
    if (g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_STANDARD_TYPE) !=
        G_FILE_TYPE_REGULAR) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                            _("It is not an ordinary file"));
        return;
    }
    const char *identity = g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE);
    if (follower->stream && g_strcmp0(identity, follower->identity) == 0 &&
        still_holds(follower, &follower->head) && still_holds(follower, &follower->tail))
        return;
    g_autoptr(GFileInputStream) stream = g_file_read(follower->file, NULL, error);
    if (stream)
        start_afresh(follower, stream, identity);
}

bool et_follower_poll(EtFollower *follower, gsize max_bytes)
{
    EtFollowed *result = &follower->result;
    EtFollowed old = *result;
    g_autoptr(GError) error = NULL;
    find_file(follower, &error);
    for (gsize length = 1; length > 0 && max_bytes > 0; max_bytes -= length) {
        char block[BLOCK_BYTES];
        length = read_at(follower, follower->offset, block, MIN(sizeof block, max_bytes),
                         error ? NULL : &error);
        if (length > 0)
            take_block(follower, block, length);
    }
    result->absent = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
    result->failure = error && !result->absent ? g_intern_string(error->message) : NULL;
    result->behind = max_bytes == 0;
    return result->run != old.run || result->n_lines != old.n_lines ||
           result->behind != old.behind || result->absent != old.absent ||
           result->failure != old.failure;
}

EtTraceLine *et_follower_read(const EtFollower *follower, const EtInstance *instance, int step)
{
    if (step < instance->first || step > instance->last)
        return NULL;
    gint64 start = g_array_index(instance->offsets, gint64, step - instance->first);
    for (gsize size = SAMPLE_BYTES; size <= (gsize)2 * MAX_LINE_BYTES; size *= 2) {
        g_autofree char *text = g_malloc(size);
        gsize length = read_at(follower, start, text, size, NULL);
        const char *feed = memchr(text, '\n', length);
        if (feed)
            return et_trace_line_parse(text, (gsize)(feed - text));
        if (length < size)
            break;
    }
    return NULL;
}
