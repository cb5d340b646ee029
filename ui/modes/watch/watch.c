#include "modes/watch/watch.h"

#include "widgets/controls.h"

enum {
    POLL_MS = 40,
    SLICE_BYTES = 1 << 13,
    SLICE_US = 8000,
    MAX_STEPS = 4000000,
    MAX_UNKNOWN_SHOWN = 8,
};

G_DEFINE_FINAL_TYPE(EtWatch, et_watch, G_TYPE_OBJECT)

const EtInstance *et_watch_instance(EtWatch *self)
{
    GPtrArray *all = self->follower ? et_follower_result(self->follower)->instances : NULL;
    return all && self->chosen < all->len ? all->pdata[self->chosen] : NULL;
}

/* A transition would be lit for one frame, too briefly to see, so it stays until the next input
 * that matters. */
static EtInts latest_transitions(EtWatch *self, const EtDocument *document)
{
    const EtInstance *instance = et_watch_instance(self);
    int row = et_ints_floor(instance->notable, self->step);
    g_autoptr(EtTraceLine) line =
        row < 0 ? NULL : et_follower_read(self->follower, instance, instance->notable.at[row]);
    return line ? et_trace_line_transitions(line, document) : (EtInts){0};
}

static void mark_canvas(EtWatch *self)
{
    const EtDocument *document = et_editor_document(self->host.editor);
    g_auto(EtInts) states = {0};
    g_auto(EtInts) taken = {0};
    if (self->line && self->active) {
        states = et_trace_line_states(self->line, document, self->unknown);
        taken = latest_transitions(self, document);
    }
    et_canvas_set_mark(self->host.canvas, ET_MARK_ACTIVE, states);
    et_canvas_set_mark(self->host.canvas, ET_MARK_TAKEN, taken);
}

static void show(EtWatch *self)
{
    const EtInstance *instance = et_watch_instance(self);
    g_clear_pointer(&self->line, et_trace_line_free);
    if (instance) {
        self->step =
            self->live ? instance->last : CLAMP(self->step, instance->first, instance->last);
        self->line = et_follower_read(self->follower, instance, self->step);
    }
    if (self->active)
        mark_canvas(self);
    self->stale = false;
    self->shown_at = g_get_monotonic_time();
    g_signal_emit_by_name(self, "changed");
}

static void begin_run(EtWatch *self)
{
    self->run++;
    self->live = true;
    self->chosen = self->searched = 0;
    g_free(self->awaited);
    self->awaited = g_strdup(self->chosen_name);
    g_hash_table_remove_all(self->unknown);
}

static void find_awaited(EtWatch *self, const GPtrArray *instances)
{
    for (; self->awaited && self->searched < instances->len; self->searched++) {
        if (g_str_equal(((EtInstance *)instances->pdata[self->searched])->name, self->awaited)) {
            self->chosen = self->searched;
            g_clear_pointer(&self->awaited, g_free);
        }
    }
}

/* Reads for a few milliseconds at a time, and lets the window draw in between. */
static void poll_file(EtWatch *self)
{
    const EtFollowed *result = et_follower_result(self->follower);
    int run = result->run;
    gint64 start = g_get_monotonic_time();
    do
        self->stale |= et_follower_poll(self->follower, SLICE_BYTES);
    while (result->behind && g_get_monotonic_time() - start < SLICE_US);
    if (result->run != run)
        begin_run(self);
    find_awaited(self, result->instances);
    bool due = start - self->shown_at > (gint64)POLL_MS * 3 * G_TIME_SPAN_MILLISECOND;
    if (self->stale && (due || !result->behind || result->run != run))
        show(self);
    et_after(self, result->behind ? 0 : POLL_MS, poll_file);
}

static void restart_polling(EtWatch *self)
{
    et_cancel(self, poll_file);
    if (self->active && self->follower)
        poll_file(self);
}

static void on_committed(EtWatch *self)
{
    g_hash_table_remove_all(self->unknown);
    if (self->active)
        show(self);
}

void et_watch_follow(EtWatch *self, const char *path)
{
    g_clear_pointer(&self->follower, et_follower_free);
    g_clear_pointer(&self->chosen_name, g_free);
    g_free(self->path);
    self->path = g_strdup(path);
    self->follower = path ? et_follower_new(path, MAX_STEPS) : NULL;
    begin_run(self);
    show(self);
    restart_polling(self);
}

void et_watch_set_active(EtWatch *self, bool active)
{
    if (self->active == active)
        return;
    self->active = active;
    mark_canvas(self);
    self->stale = true;
    restart_polling(self);
}

void et_watch_choose(EtWatch *self, guint position)
{
    self->chosen = position;
    self->live = true;
    g_clear_pointer(&self->awaited, g_free);
    g_free(self->chosen_name);
    self->chosen_name = et_watch_instance(self) ? g_strdup(et_watch_instance(self)->name) : NULL;
    show(self);
}

void et_watch_go_to(EtWatch *self, int step)
{
    self->step = step;
    et_watch_set_live(self, false);
}

void et_watch_set_live(EtWatch *self, bool live)
{
    self->live = live;
    show(self);
}

char *et_watch_unknown_states(EtWatch *self)
{
    g_autoptr(GList) ids =
        g_list_sort(g_hash_table_get_keys(self->unknown), (GCompareFunc)g_strcmp0);
    if (!ids)
        return NULL;
    GString *text = g_string_new(ids->data);
    int count = 1;
    for (GList *id = ids->next; id && count <= MAX_UNKNOWN_SHOWN; id = id->next, count++)
        g_string_append_printf(text, ", %s", count < MAX_UNKNOWN_SHOWN ? (char *)id->data : "…");
    return g_string_free(text, FALSE);
}

static void et_watch_class_init(EtWatchClass *class)
{
    et_signal_new(class, "changed", G_TYPE_NONE);
}

static void et_watch_init(EtWatch *self)
{
    et_own_member(self, follower, et_follower_free);
    et_own_member(self, line, et_trace_line_free);
    et_own_member(self, unknown, g_hash_table_unref);
    et_own_member(self, path, g_free);
    et_own_member(self, awaited, g_free);
    et_own_member(self, chosen_name, g_free);
    self->live = true;
    self->unknown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

EtWatch *et_watch_new(const EtModeHost *host)
{
    EtWatch *self = g_object_new(ET_TYPE_WATCH, NULL);
    self->host = *host;
    et_follow(self, host->editor, "committed", on_committed);
    return self;
}
