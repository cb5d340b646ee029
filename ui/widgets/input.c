#include "widgets/input.h"

GActionMap *et_action_group_new(gpointer widget, const char *prefix)
{
    gpointer group = et_own(widget, g_simple_action_group_new(), g_object_unref);
    gtk_widget_insert_action_group(widget, prefix, group);
    return group;
}

void et_add_stateful_action(GActionMap *group, const char *name, const char *type, GVariant *state,
                            gpointer owner, GCallback handler)
{
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful(name, type ? G_VARIANT_TYPE(type) : NULL, state);
    et_follow(owner, action, "activate", handler);
    g_action_map_add_action(group, G_ACTION(action));
}

gpointer et_add_controller(gpointer widget, gpointer controller, GtkPropagationPhase phase)
{
    gtk_event_controller_set_propagation_phase(controller, phase);
    gtk_widget_add_controller(widget, controller);
    return controller;
}
