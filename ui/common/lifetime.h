#pragma once

/* Whatever happens later, on a signal, a timer or another thread, has a GObject as its owner and
 * ends when that is disposed. None of it holds the owner, so no callback has to ask whether its
 * widget is still there. It is all for the main thread. */

#include <gio/gio.h>
#include <stdbool.h>

/* A signal that returns nothing, with one parameter, or none for G_TYPE_NONE. */
guint et_signal_new(gpointer class, const char *name, GType parameter);
/* Calls `handler(owner, …)` on a signal. */
#define et_follow(owner, source, signal, handler)                                                  \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), owner, G_CONNECT_SWAPPED)

/* Returns `thing`, and releases it when the owner is finalized. */
gpointer et_own(gpointer owner, gpointer thing, GDestroyNotify release);
#define et_hold(owner, object) et_own(owner, g_object_ref(object), g_object_unref)
/* The same for whatever a member of the owner points to by then, if anything. */
#define et_own_member(owner, member, release)                                                      \
    et_own_at(owner, (gpointer *)&(owner)->member, (GDestroyNotify)(release))
void et_own_at(gpointer owner, gpointer *member, GDestroyNotify release);

/* Calls `call(owner)` once, in place of any such call that is pending. */
void et_call_later(gpointer owner, GCallback call, int priority, guint ms);
/* After a time, and after any frame that is due. */
#define et_after(owner, ms, call)                                                                  \
    et_call_later(owner, G_CALLBACK(call), G_PRIORITY_DEFAULT_IDLE, ms)
/* Before the next frame. */
#define et_soon(owner, call) et_call_later(owner, G_CALLBACK(call), G_PRIORITY_HIGH_IDLE, 0)

/* Runs `work(data, cancellable)` in a thread, and then `done(owner, data)` unless it was cancelled.
 * Either way `release(data)` follows, on the main thread. */
typedef void (*EtWork)(gpointer data, GCancellable *cancellable);
void et_in_background(gpointer owner, EtWork work, GCallback done, gpointer data,
                      GDestroyNotify release);

/* The callback and its data for an asynchronous function, which then lead to `done(owner, result)`.
 * `cancellable`, which may be NULL, gets one that is borrowed. */
void et_awaited(GObject *source, GAsyncResult *result, gpointer awaiting);
gpointer et_await(gpointer owner, GCallback done, GCancellable **cancellable);

/* What is pending is known by its owner and its `call` or `done`. */
bool et_find_pending(gpointer owner, GCallback call, bool cancel);
#define et_is_pending(owner, call) et_find_pending(owner, G_CALLBACK(call), false)
/* False if there was nothing to cancel. */
#define et_cancel(owner, call) et_find_pending(owner, G_CALLBACK(call), true)
