/* The palette, whose buttons are clicked or dragged, and the actions that it shares with keys. */

#include "canvas/canvas-private.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct {
    const char *action, *icon, *title, *meaning;
} entries[ET_N_PIECES] = {
    {"canvas.new-state", "etape-state-symbolic", N_("State"),
     N_("Click, or drag onto the diagram")},
    {"canvas.new-parent", "etape-parent-symbolic", N_("Parent"), N_("A state that holds others")},
    {"canvas.add-region", "etape-region-symbolic", N_("Region"),
     N_("A part of a state that runs in parallel with the others")},
    {"canvas.new-choice", "etape-choice-symbolic", N_("Choice"),
     N_("Branches at once, by the guards of its transitions")},
    {"canvas.new-final", "etape-final-symbolic", N_("Final"),
     N_("Finishes its parent, or the machine")},
    {"canvas.new-history", "etape-history-symbolic", N_("History"),
     N_("Returns to the state that was last active in its parent")},
    {"canvas.new-note", "etape-note-symbolic", N_("Note"),
     N_("Text for whoever reads the diagram")},
};

static const char *action_name(EtPiece piece)
{
    return strchr(entries[piece].action, '.') + 1;
}

static EtPiece piece_of(gpointer object)
{
    return (EtPiece)GPOINTER_TO_INT(g_object_get_data(object, "piece"));
}

static void on_activate(EtCanvas *self, GVariant *parameter, GAction *action)
{
    et_canvas_finish_editing(self);
    EtScene *scene = et_canvas_scene(self);
    EtPoint spot = et_canvas_spot(self);
    EtHandle parent = self->has_spot ? et_tools_parent_at(self->tools, spot) : self->opened;
    EtDocument *document = et_editor_begin(self->editor);
    et_canvas_commit_and_name(self, et_new_piece_near(scene, document, piece_of(action),
                                                      et_canvas_state_at_hand(self), parent, spot));
    self->has_spot = false;
}

/* Where a drag from a button has got to. False if that is not on the diagram. */
static bool follow_drag(EtCanvas *self, GtkGestureDrag *drag, EtPoint travel, EtPointer *pointer)
{
    EtPoint at;
    gtk_gesture_drag_get_start_point(drag, &at.x, &at.y);
    gtk_widget_translate_coordinates(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag)),
                                     self->area, at.x + travel.x, at.y + travel.y, &at.x, &at.y);
    *pointer = (EtPointer){et_viewport_to_diagram(&self->view, at), self->view.zoom};
    return gtk_widget_pick(self->overlay, at.x, at.y, GTK_PICK_DEFAULT) == self->area;
}

static void on_drag_update(EtCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    GtkGesture *gesture = GTK_GESTURE(drag);
    GdkEventSequence *sequence = gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag));
    if (gtk_gesture_get_sequence_state(gesture, sequence) != GTK_EVENT_SEQUENCE_CLAIMED) {
        if (!gtk_drag_check_threshold(self->palette, 0, 0, (int)dx, (int)dy))
            return;
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        et_canvas_finish_editing(self);
        gtk_widget_grab_focus(self->area);
        et_tools_pick_up(self->tools, piece_of(drag));
    }
    EtPointer pointer;
    follow_drag(self, drag, (EtPoint){dx, dy}, &pointer);
    et_tools_motion(self->tools, pointer);
    et_canvas_follow_tools(self);
}

static void on_drag_end(EtCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
    if (!self->area || !et_tools_is_dragging(self->tools))
        return;
    EtPointer pointer;
    if (follow_drag(self, drag, (EtPoint){dx, dy}, &pointer))
        et_canvas_start_typing(self, et_tools_release(self->tools, pointer));
    else
        et_tools_cancel(self->tools);
    et_canvas_follow_tools(self);
}

static void on_drag_cancelled(EtCanvas *self)
{
    et_tools_cancel(self->tools);
}

static char *tooltip_for(EtPiece piece)
{
    const EtCanvasShortcut *shortcut = et_canvas_shortcuts();
    while (!g_str_equal(shortcut->action, entries[piece].action))
        shortcut++;
    g_autofree char *key = g_ascii_strup(shortcut->keys, -1);
    return g_strdup_printf("%s (%s)\n%s", _(entries[piece].title), key, _(entries[piece].meaning));
}

static void add_button(EtCanvas *self, EtPiece piece)
{
    g_autofree char *tooltip = tooltip_for(piece);
    GtkWidget *content = et_line_new(0, gtk_image_new_from_icon_name(entries[piece].icon),
                                     gtk_label_new(_(entries[piece].title)), NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "focus-on-click", FALSE,
                     "tooltip-text", tooltip, "action-name", entries[piece].action, "name",
                     action_name(piece), NULL);
    et_set_accessible_name(button, _(entries[piece].title));
    gtk_box_append(GTK_BOX(self->palette), button);

    GObject *drag = et_add_controller(button, gtk_gesture_drag_new(), GTK_PHASE_CAPTURE);
    g_object_set_data(drag, "piece", GINT_TO_POINTER(piece));
    et_follow(self, drag, "drag-update", on_drag_update);
    et_follow(self, drag, "drag-end", on_drag_end);
    et_follow(self, drag, "cancel", on_drag_cancelled);
}

/* The buttons are spelt out while the diagram is empty. */
void et_canvas_update_palette(EtCanvas *self)
{
    GtkWidget *button = gtk_widget_get_first_child(self->palette);
    for (EtPiece piece = 0; button; piece++, button = gtk_widget_get_next_sibling(button)) {
        bool suits = et_piece_suits(et_canvas_document(self), self->opened, piece);
        et_enable_action(self->actions, action_name(piece), suits);
        gtk_widget_set_visible(button, suits);
        gtk_widget_set_visible(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button))),
                               gtk_widget_get_visible(self->hint));
    }
    gtk_widget_set_visible(self->palette, !self->simulating);
}

void et_canvas_init_palette(EtCanvas *self)
{
    for (EtPiece piece = 0; piece < ET_N_PIECES; piece++) {
        et_add_action(self->actions, action_name(piece), NULL, self, on_activate);
        g_object_set_data(G_OBJECT(et_action(self->actions, action_name(piece))), "piece",
                          GINT_TO_POINTER(piece));
        add_button(self, piece);
    }
}
