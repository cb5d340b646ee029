/* Turns GTK's pointer events into the tools' events, and into panning and zooming. */

#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

#define WHEEL_PIXELS 60.0 /* scrolled by one notch */
#define WHEEL_ZOOM 1.15
#define EDGE_SPEED 8.0 /* pixels a second, for each pixel that a drag is outside the view */

static EtPointer pointer_of(EtCanvas *self)
{
    return (EtPointer){et_viewport_to_diagram(&self->view, self->pointer), self->view.zoom,
                       (self->modifiers & GDK_SHIFT_MASK) != 0,
                       (self->modifiers & GDK_CONTROL_MASK) != 0};
}

static void note_pointer(EtCanvas *self, gpointer controller, double x, double y)
{
    self->pointer = (EtPoint){x, y};
    self->modifiers = gtk_event_controller_get_current_event_state(controller);
}

static const char *cursor_for(EtCanvas *self, const EtFeedback *feedback)
{
    EtHit hit = feedback->hover;
    if (self->panning || self->space_held)
        return self->panning ? "grabbing" : "grab";
    if (feedback->slide != ET_SLIDES_NOT && !self->simulating)
        return feedback->slide == ET_SLIDES_ACROSS ? "col-resize" : "row-resize";
    switch (hit.part) {
    case ET_PART_BORDER:
        return "crosshair";
    case ET_PART_RESIZE:
        if (!(hit.index & (ET_SIDE_TOP | ET_SIDE_BOTTOM)))
            return "ew-resize";
        return !(hit.index & ET_SIDE_LEFT) == !(hit.index & ET_SIDE_TOP) ? "nwse-resize"
                                                                         : "nesw-resize";
    case ET_PART_HEAD:
    case ET_PART_TAIL:
    case ET_PART_BEND:
    case ET_PART_INITIAL:
        return "move";
    case ET_PART_TOGGLE:
    case ET_PART_TAG:
    case ET_PART_ADD:
        return "pointer";
    case ET_PART_ARROW:
    case ET_PART_LABEL:
        return self->simulating ? "pointer" : "default";
    default:
        return "default";
    }
}

void et_canvas_follow_tools(EtCanvas *self)
{
    const EtFeedback *feedback = et_tools_feedback(self->tools);
    et_marks_set_one(self->marks, ET_MARK_HOVER,
                     self->pointer_inside ? feedback->hover.handle : ET_NONE);
    et_marks_set_one(self->marks, ET_MARK_TARGET,
                     feedback->target == ET_ROOT ? ET_NONE : feedback->target);
    const char *name = cursor_for(self, feedback);
    GdkCursor *cursor = gtk_widget_get_cursor(self->area);
    if (!cursor || !g_str_equal(gdk_cursor_get_name(cursor), name))
        gtk_widget_set_cursor_from_name(self->area, name);
    gtk_widget_queue_draw(self->area);
}

static void send_motion(EtCanvas *self)
{
    EtFeedback before = *et_tools_feedback(self->tools);
    et_tools_motion(self->tools, pointer_of(self));
    const EtFeedback *now = et_tools_feedback(self->tools);
    if (et_tools_is_dragging(self->tools) || now->hover.part == ET_PART_BORDER ||
        now->hover.part != before.hover.part || now->hover.handle != before.hover.handle ||
        now->slide != before.slide)
        et_canvas_follow_tools(self);
}

static void obey(EtCanvas *self, EtRequest request)
{
    et_canvas_follow_tools(self);
    if (request.activated != ET_NONE)
        g_signal_emit_by_name(self, "transition-activated", request.activated);
    if (request.edit.kind != ET_IN_PLACE_NONE)
        et_canvas_start_typing(self, request);
    if (request.revealed != ET_NONE)
        et_canvas_reveal(self, request.revealed);
}

/* How far a drag has left the view, in each direction. */
static EtPoint overshoot(EtCanvas *self)
{
    if (!et_tools_is_dragging(self->tools))
        return (EtPoint){0, 0};
    return (EtPoint){self->pointer.x - CLAMP(self->pointer.x, 0, self->view.width),
                     self->pointer.y - CLAMP(self->pointer.y, 0, self->view.height)};
}

static gboolean scroll_at_edge(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    EtCanvas *self = ET_CANVAS(widget);
    EtPoint over = overshoot(self);
    if (over.x == 0 && over.y == 0) {
        self->edge_tick = 0;
        return G_SOURCE_REMOVE;
    }
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = CLAMP((double)(now - self->edge_time) / G_USEC_PER_SEC, 0, 0.05);
    self->edge_time = now;
    et_viewport_pan(&self->view, round(over.x * EDGE_SPEED * seconds),
                    round(over.y * EDGE_SPEED * seconds));
    et_canvas_view_changed(self);
    send_motion(self);
    return G_SOURCE_CONTINUE;
}

static void on_pressed(GtkGestureClick *gesture, int presses, double x, double y, EtCanvas *self)
{
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    note_pointer(self, gesture, x, y);
    et_canvas_finish_editing(self);
    gtk_widget_grab_focus(self->area);
    self->keeps_fit = false;
    self->has_spot = false;
    self->panning =
        button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && self->space_held);
    if (self->panning)
        et_canvas_follow_tools(self);
    else if (button == GDK_BUTTON_PRIMARY)
        obey(self, et_tools_press(self->tools, pointer_of(self), presses % 2 == 0 ? 2 : 1));
}

static void on_long_press(GtkGestureLongPress *gesture, double x, double y, EtCanvas *self)
{
    et_canvas_finish_editing(self);
    et_canvas_open_menu(self, (EtPoint){x, y});
}

static void on_drag_update(GtkGestureDrag *gesture, double dx, double dy, EtCanvas *self)
{
    EtPoint before = self->pointer, start;
    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    note_pointer(self, gesture, start.x + dx, start.y + dy);
    if (self->panning) {
        et_viewport_pan(&self->view, before.x - self->pointer.x, before.y - self->pointer.y);
        et_canvas_view_changed(self);
        return;
    }
    send_motion(self);
    EtPoint over = overshoot(self);
    if (!self->edge_tick && (over.x != 0 || over.y != 0))
        self->edge_tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_at_edge, NULL, NULL);
}

static void on_drag_end(GtkGestureDrag *gesture, double dx, double dy, EtCanvas *self)
{
    if (!self->area)
        return;
    self->panning = false;
    obey(self, et_tools_release(self->tools, pointer_of(self)));
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
    if (event && gdk_event_get_event_type(event) == GDK_BUTTON_RELEASE &&
        gdk_button_event_get_button(event) == GDK_BUTTON_SECONDARY &&
        !(gdk_event_get_modifier_state(event) & GDK_BUTTON1_MASK))
        et_canvas_open_menu(self, self->pointer);
}

static void on_drag_cancelled(EtCanvas *self)
{
    et_tools_cancel(self->tools);
}

static void on_motion(GtkEventControllerMotion *controller, double x, double y, EtCanvas *self)
{
    self->pointer_inside = true;
    /* With a button down, the drag gesture reports. */
    if (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller)) &
        (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK))
        return;
    note_pointer(self, controller, x, y);
    if (!et_tools_is_dragging(self->tools))
        send_motion(self);
}

static void on_leave(EtCanvas *self)
{
    self->pointer_inside = false;
    if (self->area)
        et_canvas_follow_tools(self);
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          EtCanvas *self)
{
    GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    double pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL
                        ? WHEEL_PIXELS
                        : 2;
    if (modifiers & GDK_CONTROL_MASK) {
        et_canvas_zoom_about(self, self->view.zoom * pow(WHEEL_ZOOM, -dy * pixels / WHEEL_PIXELS),
                             self->pointer);
    } else {
        bool sideways = (modifiers & GDK_SHIFT_MASK) && dx == 0;
        et_viewport_pan(&self->view, round((sideways ? dy : dx) * pixels),
                        sideways ? 0 : round(dy * pixels));
        et_canvas_view_changed(self);
    }
    send_motion(self);
    return TRUE;
}

static void on_pinch_begin(EtCanvas *self)
{
    et_tools_cancel(self->tools);
    self->pinch_zoom = self->view.zoom;
}

static void on_pinch(GtkGestureZoom *gesture, double scale, EtCanvas *self)
{
    EtPoint centre = self->pointer;
    gtk_gesture_get_bounding_box_center(GTK_GESTURE(gesture), &centre.x, &centre.y);
    et_canvas_zoom_about(self, self->pinch_zoom * scale, centre);
}

static gboolean on_key_pressed(EtCanvas *self, guint key)
{
    if (key != GDK_KEY_space)
        return FALSE;
    self->space_held = true;
    et_canvas_follow_tools(self);
    return TRUE;
}

static void on_key_released(EtCanvas *self)
{
    if (!self->space_held || !self->area)
        return;
    self->space_held = false;
    et_canvas_follow_tools(self);
}

/* A record's problems, or else its note. */
static gboolean on_query_tooltip(EtCanvas *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    EtHandle handle = et_tools_feedback(self->tools)->hover.handle;
    if (handle == ET_NONE || et_tools_is_dragging(self->tools) ||
        self->typing.piece.kind != ET_IN_PLACE_NONE)
        return FALSE;
    if (et_tools_feedback(self->tools)->hover.part == ET_PART_TAG) {
        gtk_tooltip_set_text(tooltip, _("This state is outside. Double-click to go there"));
        return TRUE;
    }
    if (et_tools_feedback(self->tools)->hover.part == ET_PART_ADD) {
        gtk_tooltip_set_text(tooltip, _("Click to add a connected state, or drag to another"));
        return TRUE;
    }
    /* It would cover the buttons that mend what it says. */
    if (handle == et_canvas_subject(self) && gtk_widget_get_visible(self->offers))
        return FALSE;
    const EtDiagnostics *problems = et_editor_problems(self->editor);
    const EtState *state = et_document_state(et_canvas_document(self), handle);
    const EtTransition *transition = et_document_transition(et_canvas_document(self), handle);
    g_autoptr(GString) text = g_string_new(state ? state->note : NULL);
    if (transition && transition->note)
        g_string_assign(text, transition->note);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        if (problem->subject == handle)
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", problem->message);
    }
    gtk_tooltip_set_text(tooltip, text->str);
    return text->len > 0;
}

static gpointer add_controller(EtCanvas *self, gpointer controller)
{
    return et_add_controller(self->area, controller, GTK_PHASE_BUBBLE);
}

void et_canvas_init_input(EtCanvas *self)
{
    GtkGestureSingle *click = add_controller(self, gtk_gesture_click_new());
    gtk_gesture_single_set_button(click, 0);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);

    GtkGestureSingle *drag = add_controller(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_drag_cancelled), self);

    GtkGestureSingle *hold = add_controller(self, gtk_gesture_long_press_new());
    gtk_gesture_single_set_touch_only(hold, TRUE);
    g_signal_connect(hold, "pressed", G_CALLBACK(on_long_press), self);

    GtkEventController *motion = add_controller(self, gtk_event_controller_motion_new());
    g_signal_connect(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);

    GtkEventController *scroll = add_controller(
        self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);

    GtkGesture *pinch = add_controller(self, gtk_gesture_zoom_new());
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), self);

    GtkEventController *keys = add_controller(self, gtk_event_controller_key_new());
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    et_on_leave(self->area, self, on_key_released);
    g_signal_connect_swapped(self->area, "query-tooltip", G_CALLBACK(on_query_tooltip), self);
}
