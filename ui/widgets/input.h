#pragma once

/* How actions, keys and the focus reach their owner. */

#include "common/lifetime.h"

#include <gtk/gtk.h>

/* It belongs to the widget, inside which its actions are "PREFIX.NAME". */
GActionMap *et_action_group_new(gpointer widget, const char *prefix);
/* An action that calls `handler(owner, parameter, action)`. `type` and `state` may be NULL. */
void et_add_stateful_action(GActionMap *group, const char *name, const char *type, GVariant *state,
                            gpointer owner, GCallback handler);
#define et_add_action(group, name, type, owner, handler)                                           \
    et_add_stateful_action(group, name, type, NULL, owner, G_CALLBACK(handler))
#define et_action(group, name) G_SIMPLE_ACTION(g_action_map_lookup_action(group, name))
#define et_enable_action(group, name, on) g_simple_action_set_enabled(et_action(group, name), on)

/* Gives a widget a controller, and returns that. */
gpointer et_add_controller(gpointer widget, gpointer controller, GtkPropagationPhase phase);
/* Calls `handler(owner, key, code, modifiers, controller)`, which says whether it took the key. */
#define et_on_key(widget, phase, owner, handler)                                                   \
    et_follow(owner, et_add_controller(widget, gtk_event_controller_key_new(), phase),             \
              "key-pressed", handler)
/* Calls `handler(owner)` when the focus leaves a widget. */
#define et_on_leave(widget, owner, handler)                                                        \
    et_follow(owner,                                                                               \
              et_add_controller(widget, gtk_event_controller_focus_new(), GTK_PHASE_BUBBLE),       \
              "leave", handler)
