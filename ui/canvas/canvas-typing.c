/* The field in which names, labels, code and notes are typed, over the place where they are drawn.
 */

#include "canvas/canvas-private.h"
#include "editing/commands/typed.h"
#include "editing/names/examples.h"
#include "editing/structure/structure.h"
#include "editing/tools/clear-spot.h"
#include "widgets/completer.h"

#include <glib/gi18n.h>
#include <string.h>

enum {
    CHECK_DELAY_MS = 350,
    NARROWEST_NAME = 70,
    NARROWEST_FIELD = 150,
};

static GtkTextBuffer *buffer_of(EtCanvas *self)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->field));
}

static const char *hint_for(EtInPlace piece)
{
    static const char *const moments[ET_N_MOMENTS] = {
        N_("Code to run on entry"),
        N_("Code to run on exit"),
        N_("Code to run on resuming after a pop"),
        N_("Code to run on each update"),
        N_("Code to run on each fixed update"),
        N_("Code to run on taking the default"),
    };
    if (piece.kind == ET_IN_PLACE_CODE)
        return _(moments[piece.moment]);
    if (piece.kind == ET_IN_PLACE_DECLARATION)
        return piece.handle == ET_ROOT
                   ? _("For example: int count = 0, condition ready, action beep(int times)")
                   : _("For example: int count = 0");
    return piece.kind == ET_IN_PLACE_NOTE ? _("Shift+Enter starts a new line") : NULL;
}

static char *label_hint(const EtDocument *document, EtHandle transition)
{
    const EtRecord *record = et_document_get(document, transition);
    const EtState *source = record ? et_document_state(document, record->owner) : NULL;
    if (source && source->type == ET_STATE_CHOICE)
        return g_strdup(
            _("[guard] / code, or else\nTo choose by chance, set a weight in the inspector"));
    if (et_traits(document)->reads_words)
        return g_strdup(_("Symbols, with commas between"));
    g_autofree char *example = et_example(document, ET_EXAMPLE_LABEL);
    return example ? g_strdup_printf(_("event [guard] / code, as in %s\nFor a timer, after(2s)"),
                                     example)
                   : g_strdup(_("event [guard] / code\nFor a timer, after(2s)"));
}

/* How the text will be written, if that is not as it was typed; else what can be typed. */
static char *advice(EtCanvas *self)
{
    const EtDocument *document = et_canvas_document(self);
    EtInPlace piece = self->typing.piece;
    g_autofree char *text = g_strstrip(et_text_of(self->field));
    g_autofree char *written = et_in_place_written(document, piece, text);
    if (piece.kind == ET_IN_PLACE_LABEL && et_typed_says_else(document, text))
        return g_strdup(_("Has no guard, and is tried after those that have one"));
    if (!g_str_equal(text, written))
        return g_strdup_printf(_("Will be written %s"), written);
    return piece.kind == ET_IN_PLACE_LABEL ? label_hint(document, piece.handle)
                                           : g_strdup(hint_for(piece));
}

/* A mistake without a place is in all of the text. */
static void underline(EtCanvas *self, const EtDiagnostic *mistake)
{
    g_autofree char *text = et_text_of(self->field);
    int length = (int)strlen(text);
    et_untag(buffer_of(self), "mistake");
    if (mistake && mistake->start < mistake->end && mistake->end <= length)
        et_tag(buffer_of(self), "mistake", text, mistake->start, mistake->end);
    else if (mistake)
        et_tag(buffer_of(self), "mistake", text, 0, length);
}

static void show_mistake(EtCanvas *self, const EtDiagnostic *mistake)
{
    g_autofree char *message = mistake ? et_capitalised(mistake->message) : advice(self);
    underline(self, mistake);
    gtk_label_set_text(GTK_LABEL(self->field_message), message ? message : "");
    gtk_widget_set_visible(self->field_message, message != NULL);
    et_set_css_class(self->field_message, "mistake", mistake != NULL);
}

static void check_text(EtCanvas *self)
{
    g_autofree char *text = et_text_of(self->field);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    show_mistake(self,
                 et_in_place_mistake(et_canvas_document(self), self->typing.piece, text, problems));
}

static void store_typed(EtDocument *document, gconstpointer canvas)
{
    const EtCanvas *self = canvas;
    g_autofree char *text = et_text_of(self->field);
    if (et_document_get(document, self->typing.piece.handle))
        et_in_place_store(document, self->typing.piece, text, NULL);
}

static void on_text_changed(EtCanvas *self)
{
    if (self->typing.piece.kind == ET_IN_PLACE_NONE)
        return;
    et_after(self, CHECK_DELAY_MS, check_text);
    et_editor_set_typing(self->editor, self, store_typed);
    gtk_widget_queue_allocate(self->overlay);
}

static bool field_has_focus(EtCanvas *self)
{
    GtkRoot *root = gtk_widget_get_root(self->field);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    return focus && (focus == self->field || gtk_widget_is_ancestor(focus, self->field));
}

void et_canvas_abandon_typing(EtCanvas *self)
{
    if (self->typing.piece.kind == ET_IN_PLACE_NONE)
        return;
    et_cancel(self, check_text);
    self->typing = (EtTyping){0};
    et_editor_set_typing(self->editor, self, NULL);
    if (field_has_focus(self))
        gtk_widget_grab_focus(self->area);
    gtk_widget_set_visible(self->field_frame, FALSE);
    gtk_widget_set_visible(self->field_message, FALSE);
    et_canvas_set_mark(self, ET_MARK_EDITING, (EtInts){0});
}

static void offer_completions(EtCanvas *self, EtInPlace piece)
{
    if (piece.kind == ET_IN_PLACE_LABEL || piece.kind == ET_IN_PLACE_CODE)
        et_completer_attach(self->field, self->editor,
                            piece.kind == ET_IN_PLACE_LABEL ? ET_TEXT_LABEL : ET_TEXT_CODE,
                            piece.handle);
    else
        et_completer_detach(self->field);
}

void et_canvas_start_typing(EtCanvas *self, EtRequest request)
{
    EtInPlace piece = request.edit;
    et_canvas_abandon_typing(self);
    if (piece.kind == ET_IN_PLACE_NONE || !et_document_get(et_canvas_document(self), piece.handle))
        return;
    if (piece.handle != ET_ROOT)
        et_canvas_select_and_reveal(self, piece.handle);
    self->spot = et_canvas_spot(self);
    g_autofree char *text = et_in_place_text(et_canvas_document(self), piece);
    GtkTextIter start, end;
    et_completer_detach(self->field);
    gtk_text_buffer_begin_irreversible_action(buffer_of(self));
    gtk_text_buffer_set_text(buffer_of(self), text, -1);
    gtk_text_buffer_end_irreversible_action(buffer_of(self));
    gtk_text_buffer_get_bounds(buffer_of(self), &start, &end);
    gtk_text_buffer_select_range(buffer_of(self), &end, &start);
    offer_completions(self, piece);

    self->typing =
        (EtTyping){piece, request.edit_next, request.is_new, et_editor_revision(self->editor)};
    if (piece.kind != ET_IN_PLACE_CODE && piece.kind != ET_IN_PLACE_DECLARATION)
        et_canvas_set_mark(self, ET_MARK_EDITING, (EtInts){&piece.handle, 1});
    bool centred =
        piece.kind == ET_IN_PLACE_NAME && !et_has_children(et_canvas_document(self), piece.handle);
    gtk_text_view_set_justification(GTK_TEXT_VIEW(self->field),
                                    centred ? GTK_JUSTIFY_CENTER : GTK_JUSTIFY_LEFT);
    gtk_widget_set_visible(self->field_frame, TRUE);
    gtk_widget_grab_focus(self->field);
    check_text(self);
}

static bool store_text(EtCanvas *self, EtDiagnostics *problems)
{
    EtTyping typing = self->typing;
    g_autofree char *text = et_text_of(self->field);
    if (!et_in_place_store(et_editor_begin(self->editor), typing.piece, text, problems)) {
        et_editor_cancel(self->editor);
        return false;
    }
    et_canvas_abandon_typing(self);
    if (typing.is_new)
        et_editor_commit_onto(self->editor, typing.revision);
    else
        et_editor_commit(self->editor);
    return true;
}

void et_canvas_finish_editing(EtCanvas *self)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    if (et_tools_cancel(self->tools))
        et_canvas_follow_tools(self);
    if (self->typing.piece.kind == ET_IN_PLACE_NONE || store_text(self, problems))
        return;
    et_canvas_abandon_typing(self);
    et_canvas_tell_problem(self, problems);
}

/* What is refused stays in the field, with the reason. */
static void accept(EtCanvas *self, bool declares)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtRequest next = {self->typing.next, .is_new = self->typing.is_new};
    if (!store_text(self, problems)) {
        et_cancel(self, check_text);
        show_mistake(self, et_diagnostics_first_error(problems));
        return;
    }
    if (declares)
        gtk_widget_activate_action(GTK_WIDGET(self), "canvas.declare", NULL);
    et_canvas_start_typing(self, next);
}

static gboolean on_key(EtCanvas *self, guint key, guint code, GdkModifierType modifiers,
                       GtkEventController *controller)
{
    bool is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;
    EtInPlaceKind kind = self->typing.piece.kind;
    if (kind == ET_IN_PLACE_NONE || (!is_enter && key != GDK_KEY_Tab && key != GDK_KEY_Escape))
        return FALSE;
    /* An input method takes these keys while it composes. */
    if (gtk_text_view_im_context_filter_keypress(
            GTK_TEXT_VIEW(self->field), gtk_event_controller_get_current_event(controller)))
        return TRUE;
    if (is_enter && (modifiers & GDK_SHIFT_MASK) && kind != ET_IN_PLACE_NAME &&
        kind != ET_IN_PLACE_DECLARATION)
        return FALSE;
    if (key == GDK_KEY_Escape)
        et_canvas_abandon_typing(self);
    else
        accept(self, (modifiers & GDK_CONTROL_MASK) != 0);
    return TRUE;
}

static void finish_if_left(EtCanvas *self)
{
    if (self->typing.piece.kind != ET_IN_PLACE_NONE && !field_has_focus(self))
        et_canvas_finish_editing(self);
}

/* This also comes when another window is activated, which should not end the typing. */
static void on_focus_left(EtCanvas *self)
{
    et_call_later(self, G_CALLBACK(finish_if_left), G_PRIORITY_HIGH, 0);
}

/* The pixel on which the field is centred; code goes just under its state's name. */
static EtPoint field_centre(EtCanvas *self, int width, int height)
{
    EtInPlace piece = self->typing.piece;
    EtScene *scene = et_canvas_scene(self);
    EtRect box = et_rect_around(self->spot, 0, 0);
    if (piece.handle != ET_ROOT)
        et_scene_text_box(scene, et_scene_shown_as(scene, piece.handle), &box);
    box = et_viewport_to_screen(&self->view, box);
    EtPoint centre = et_rect_centre(box);
    if (piece.kind == ET_IN_PLACE_CODE || piece.kind == ET_IN_PLACE_DECLARATION)
        centre.y = et_rect_bottom(box) + height / 2.0 + 4;
    /* A parent's name is at its left. */
    if (piece.handle != ET_ROOT && et_has_children(et_canvas_document(self), piece.handle))
        centre.x = box.x + width / 2.0 - 6;
    return centre;
}

static GdkRectangle within_view(EtCanvas *self, EtPoint centre, int width, int height)
{
    double x = et_min(centre.x - width / 2.0, self->view.width - width);
    double y = et_min(centre.y - height / 2.0, self->view.height - height);
    return (GdkRectangle){(int)et_max(x, 0), (int)et_max(y, 0), width, height};
}

static EtRect rect_of(GdkRectangle place)
{
    return (EtRect){place.x, place.y, place.width, place.height};
}

static GdkRectangle clear_of_states(EtCanvas *self, GdkRectangle place, GdkRectangle taken)
{
    EtRect spot = et_clear_spot(et_canvas_scene(self), &self->view, rect_of(place), rect_of(taken));
    return (GdkRectangle){(int)spot.x, (int)spot.y, place.width, place.height};
}

/* The label of a transition without a target is a line of its state. */
static bool is_on_arrow(EtCanvas *self)
{
    const EtTransition *transition =
        et_document_transition(et_canvas_document(self), self->typing.piece.handle);
    return transition && transition->to.states.n > 0;
}

/* A text view learns its size only after it is laid out, so the text is measured here. */
static GdkRectangle field_place(EtCanvas *self)
{
    GtkTextView *view = GTK_TEXT_VIEW(self->field);
    g_autofree char *text = et_text_of(self->field);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->field, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 4 * gtk_text_view_get_left_margin(view);
    height += 2 * gtk_text_view_get_top_margin(view);
    width =
        MAX(width, self->typing.piece.kind == ET_IN_PLACE_NAME ? NARROWEST_NAME : NARROWEST_FIELD);
    GdkRectangle place =
        within_view(self, field_centre(self, width, height), MIN(width, (int)self->view.width),
                    MIN(height, (int)self->view.height));
    return is_on_arrow(self) ? clear_of_states(self, place, (GdkRectangle){0}) : place;
}

/* The message goes above the field, as completions go below. */
static gboolean on_get_child_position(EtCanvas *self, GtkWidget *child, GdkRectangle *place)
{
    if (child != self->field_frame && child != self->field_message)
        return FALSE;
    GdkRectangle field = field_place(self);
    GtkRequisition least, natural;
    gtk_widget_get_preferred_size(child, &least, &natural);
    if (child == self->field_frame) {
        *place = (GdkRectangle){field.x, field.y, MAX(field.width, least.width),
                                MAX(field.height, least.height)};
        return TRUE;
    }
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, natural.width, NULL, &natural.height, NULL,
                       NULL);
    double offset = natural.height / 2.0 + (self->typing.piece.kind == ET_IN_PLACE_CODE ? 32 : 6);
    EtPoint centre = {field.x + field.width / 2.0, field.y - offset};
    if (centre.y < natural.height / 2.0)
        centre.y = field.y + field.height + offset;
    *place = clear_of_states(self, within_view(self, centre, natural.width, natural.height), field);
    return TRUE;
}

void et_canvas_init_typing(EtCanvas *self)
{
    gtk_text_buffer_create_tag(buffer_of(self), "mistake", "underline", PANGO_UNDERLINE_ERROR,
                               NULL);
    et_follow(self, buffer_of(self), "changed", on_text_changed);
    g_signal_connect_swapped(self->overlay, "get-child-position", G_CALLBACK(on_get_child_position),
                             self);
    et_on_key(self->field, GTK_PHASE_BUBBLE, self, on_key);
    et_on_leave(self->field, self, on_focus_left);
}
