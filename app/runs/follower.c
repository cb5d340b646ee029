#include "runs/follower.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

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
    char *path;
    int fd;
    gint64 offset;     /* of the next byte to read */
    gint64 line_start; /* of the line being read */
    GString *line;     /* that line so far, until it is too long */
    GString *key;
    GHashTable *by_key; /* instances, by their names as JSON */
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
    follower->path = g_strdup(path);
    follower->fd = -1;
    follower->line = g_string_new(NULL);
    follower->key = g_string_new(NULL);
    follower->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    follower->max_steps = max_steps;
    return follower;
}

void et_follower_free(EtFollower *follower)
{
    if (follower->fd >= 0)
        close(follower->fd);
    g_ptr_array_unref(follower->result.instances);
    g_hash_table_unref(follower->by_key);
    g_string_free(follower->line, TRUE);
    g_string_free(follower->key, TRUE);
    g_free(follower->path);
    g_free(follower);
}

const EtFollowed *et_follower_result(const EtFollower *follower)
{
    return &follower->result;
}

int et_instance_notable_at(const EtInstance *instance, int step)
{
    int low = 0;
    int high = instance->notable.n;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (instance->notable.at[middle] <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/* Makes new lists, since shortened ones would keep their memory. */
static void forget_older_half(EtInstance *instance)
{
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
}

static void make_room(EtFollower *follower)
{
    GPtrArray *instances = follower->result.instances;
    /* An instance's latest step always stays, and is not counted. */
    follower->n_steps = 0;
    for (guint i = 0; i < instances->len; i++) {
        EtInstance *instance = instances->pdata[i];
        forget_older_half(instance);
        follower->n_steps += instance->last - instance->first;
    }
}

static EtInstance *instance_for(EtFollower *follower, const EtTraceGlance *glance)
{
    g_string_truncate(follower->key, 0);
    if (glance->instance)
        g_string_append_len(follower->key, glance->instance, (gssize)glance->instance_length);
    EtInstance *instance = g_hash_table_lookup(follower->by_key, follower->key->str);
    if (instance || follower->result.instances->len == MAX_INSTANCES ||
        follower->key->len > MAX_NAME_BYTES)
        return instance;
    instance = g_new0(EtInstance, 1);
    instance->name = et_trace_instance_name(glance);
    instance->last = -1;
    instance->offsets = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_ptr_array_add(follower->result.instances, instance);
    g_hash_table_insert(follower->by_key, g_strdup(follower->key->str), instance);
    return instance;
}

static void take_line(EtFollower *follower)
{
    EtFollowed *result = &follower->result;
    const GString *line = follower->line;
    result->n_lines++;
    if (strspn(line->str, " \t\r") == line->len)
        return;
    EtTraceGlance glance;
    bool sound = line->len <= MAX_LINE_BYTES && et_trace_glance(line->str, line->len, &glance);
    EtInstance *instance = sound ? instance_for(follower, &glance) : NULL;
    if (!instance || instance->last == G_MAXINT - 1) {
        if (result->n_skipped++ == 0)
            result->first_skipped = result->n_lines;
        return;
    }
    g_array_append_val(instance->offsets, follower->line_start);
    instance->last++;
    if (glance.notable)
        et_ints_add(&instance->notable, instance->last);
    if (instance->last > 0 && ++follower->n_steps > follower->max_steps)
        make_room(follower);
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

static bool still_holds(const EtFollower *follower, const Sample *sample)
{
    char bytes[SAMPLE_BYTES];
    return pread(follower->fd, bytes, sample->length, sample->offset) == (gssize)sample->length &&
           memcmp(bytes, sample->bytes, sample->length) == 0;
}

static bool is_same_run(const EtFollower *follower, const GStatBuf *now)
{
    GStatBuf held;
    return follower->fd >= 0 && fstat(follower->fd, &held) == 0 && held.st_dev == now->st_dev &&
           held.st_ino == now->st_ino && still_holds(follower, &follower->head) &&
           still_holds(follower, &follower->tail);
}

static void start_afresh(EtFollower *follower, int fd)
{
    if (follower->fd >= 0)
        close(follower->fd);
    follower->fd = fd;
    g_hash_table_remove_all(follower->by_key);
    g_ptr_array_set_size(follower->result.instances, 0);
    g_string_truncate(follower->line, 0);
    follower->result = (EtFollowed){follower->result.run + 1, follower->result.instances};
    follower->offset = follower->line_start = 0;
    follower->head.length = follower->tail.length = 0;
    follower->n_steps = 0;
}

/* A file that is removed stays open, so its history lasts until another takes its place. */
static void find_file(EtFollower *follower)
{
    EtFollowed *result = &follower->result;
    GStatBuf now;
    int failure = g_stat(follower->path, &now) == 0 ? 0 : errno;
    result->absent = failure == ENOENT;
    result->failure = failure && !result->absent ? g_strerror(failure) : NULL;
    if (!failure && !S_ISREG(now.st_mode))
        result->failure = _("It is not an ordinary file");
    if (failure || result->failure || is_same_run(follower, &now))
        return;
    int fd = g_open(follower->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
    if (fd < 0)
        result->failure = g_strerror(errno);
    else
        start_afresh(follower, fd);
}

bool et_follower_poll(EtFollower *follower, gsize max_bytes)
{
    EtFollowed *result = &follower->result;
    EtFollowed old = *result;
    find_file(follower);
    while (follower->fd >= 0 && max_bytes > 0) {
        char block[BLOCK_BYTES];
        gssize length = pread(follower->fd, block, MIN(sizeof block, max_bytes), follower->offset);
        if (length < 0)
            result->failure = g_strerror(errno);
        if (length <= 0)
            break;
        take_block(follower, block, (gsize)length);
        max_bytes -= (gsize)length;
    }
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
        gssize length = pread(follower->fd, text, size, start);
        const char *feed = length > 0 ? memchr(text, '\n', (gsize)length) : NULL;
        if (feed)
            return et_trace_line_parse(text, (gsize)(feed - text));
        if (length < (gssize)size)
            break;
    }
    return NULL;
}
