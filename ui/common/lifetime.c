#include "common/lifetime.h"

typedef struct {
    gpointer thing;
    GDestroyNotify release;
    gpointer *member; /* in place of the thing */
} Owned;

typedef struct {
    gpointer owner; /* NULL once it has ended */
    GCallback call;
    guint source; /* of a timer */
    GCancellable *cancellable;
    EtWork work;
    Owned data;
} Pending;

static GList *all_pending;

guint et_signal_new(gpointer class, const char *name, GType parameter)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, parameter != G_TYPE_NONE, parameter);
}

static void release_owned(gpointer data)
{
    Owned *owned = data;
    g_clear_pointer(owned->member ? owned->member : &owned->thing, owned->release);
}

static void add_owned(gpointer owner, Owned owned)
{
    GArray *things = g_object_get_data(owner, "et-owned");
    if (!things) {
        things = g_array_new(FALSE, FALSE, sizeof(Owned));
        g_array_set_clear_func(things, release_owned);
        g_object_set_data_full(owner, "et-owned", things, (GDestroyNotify)g_array_unref);
    }
    g_array_append_val(things, owned);
}

gpointer et_own(gpointer owner, gpointer thing, GDestroyNotify release)
{
    add_owned(owner, (Owned){thing, release});
    return thing;
}

void et_own_at(gpointer owner, gpointer *member, GDestroyNotify release)
{
    add_owned(owner, (Owned){NULL, release, member});
}

static void cancel_pending(gpointer data, GObject *owner)
{
    Pending *pending = data;
    pending->owner = NULL;
    all_pending = g_list_remove(all_pending, pending);
    if (pending->source)
        g_source_remove(pending->source);
    else
        g_cancellable_cancel(pending->cancellable);
}

static Pending *pending_new(gpointer owner, GCallback call)
{
    Pending *pending = g_memdup2(&(Pending){owner, call}, sizeof(Pending));
    all_pending = g_list_prepend(all_pending, pending);
    g_object_weak_ref(owner, cancel_pending, pending);
    return pending;
}

/* Returns the owner, held for the length of the call, or NULL if it was cancelled. */
static GObject *come_due(Pending *pending)
{
    if (!pending->owner)
        return NULL;
    all_pending = g_list_remove(all_pending, pending);
    g_object_weak_unref(pending->owner, cancel_pending, pending);
    return g_object_ref(pending->owner);
}

bool et_find_pending(gpointer owner, GCallback call, bool cancel)
{
    for (GList *each = all_pending; each; each = each->next) {
        Pending *pending = each->data;
        if (pending->owner != owner || pending->call != call)
            continue;
        if (cancel) {
            g_object_weak_unref(owner, cancel_pending, pending);
            cancel_pending(pending, owner);
            et_find_pending(owner, call, true);
        }
        return true;
    }
    return false;
}

static gboolean on_timer(gpointer data)
{
    Pending *pending = data;
    g_autoptr(GObject) owner = come_due(pending);
    ((void (*)(gpointer))pending->call)(owner);
    return G_SOURCE_REMOVE;
}

void et_call_later(gpointer owner, GCallback call, int priority, guint ms)
{
    et_cancel(owner, call);
    Pending *pending = pending_new(owner, call);
    pending->source = g_timeout_add_full(priority, ms, on_timer, pending, g_free);
}

gpointer et_await(gpointer owner, GCallback done, GCancellable **cancellable)
{
    Pending *pending = pending_new(owner, done);
    pending->cancellable = g_cancellable_new();
    if (cancellable)
        *cancellable = pending->cancellable;
    return pending;
}

void et_awaited(GObject *source, GAsyncResult *result, gpointer awaiting)
{
    g_autofree Pending *pending = awaiting;
    g_autoptr(GObject) owner = come_due(pending);
    if (owner)
        ((void (*)(gpointer, gpointer))pending->call)(owner,
                                                      pending->work ? pending->data.thing : result);
    if (pending->work)
        release_owned(&pending->data);
    g_object_unref(pending->cancellable);
}

static void work_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Pending *pending = data;
    pending->work(pending->data.thing, cancellable);
    g_task_return_boolean(task, TRUE);
}

/* A task may be finalized in its thread, so it is given nothing to release. */
void et_in_background(gpointer owner, EtWork work, GCallback done, gpointer data,
                      GDestroyNotify release)
{
    Pending *pending = et_await(owner, done, NULL);
    pending->work = work;
    pending->data = (Owned){data, release};
    g_autoptr(GTask) task = g_task_new(NULL, pending->cancellable, et_awaited, pending);
    g_task_set_task_data(task, pending, NULL);
    g_task_run_in_thread(task, work_in_thread);
}
