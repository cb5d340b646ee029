/* Beside the selected state or label, while the diagram has the focus, the buttons that declare its
 * new names. */

#include "canvas/canvas-private.h"
#include "editing/structure/placement.h"
#include "editing/tools/clear-spot.h"
#include "widgets/offers.h"

#include <glib/gi18n.h>

enum {
    ROOM_FOR_HANDLES = 30
};

static bool has_error(EtCanvas *self, EtHandle subject)
{
    const EtDiagnostics *problems = et_editor_problems(self->editor);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        if (problem->subject == subject && problem->severity == ET_ERROR)
            return true;
    }
    return false;
}

/* Where the selection is on screen, if it is. */
static bool find_subject(EtCanvas *self, EtRect *box)
{
    EtScene *scene = et_canvas_scene(self);
    EtHandle shown = et_scene_shown_as(scene, et_canvas_subject(self));
    bool is_box =
        et_document_state(et_canvas_document(self), shown) && !et_is_open_parent(scene, shown);
    if (!(is_box ? et_scene_box : et_scene_text_box)(scene, shown, box))
        return false;
    *box = et_rect_grow(et_viewport_to_screen(&self->view, *box), is_box ? ROOM_FOR_HANDLES : 0);
    return true;
}

static void refresh(EtCanvas *self)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    EtHandle subject = et_canvas_subject(self);
    EtRect box;
    bool is_wanted = focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self)) &&
                     subject > ET_ROOT && has_error(self, subject) && find_subject(self, &box) &&
                     self->typing.piece.kind == ET_IN_PLACE_NONE;
    et_box_clear(self->offers);
    if (is_wanted)
        et_append_declare_buttons(self->offers, ET_OFFER_ON_DIAGRAM, self->editor, subject, NULL);
    gtk_widget_set_visible(self->offers, gtk_widget_get_first_child(self->offers) != NULL);
}

static void refresh_soon(EtCanvas *self)
{
    et_soon(self, refresh);
}

static void follow_diagram(EtCanvas *self)
{
    if (gtk_widget_get_visible(self->offers))
        gtk_widget_queue_allocate(self->overlay);
}

static gboolean on_get_child_position(EtCanvas *self, GtkWidget *child, GdkRectangle *place)
{
    EtRect box;
    if (child != self->offers || !find_subject(self, &box))
        return FALSE;
    GtkRequisition size;
    gtk_widget_get_preferred_size(child, NULL, &size);
    EtRect below = {et_rect_centre(box).x - size.width / 2.0, et_rect_bottom(box) + 8, size.width,
                    size.height};
    EtRect spot = et_clear_spot(et_canvas_scene(self), &self->view, below, box);
    *place = (GdkRectangle){(int)spot.x, (int)spot.y, size.width, size.height};
    return TRUE;
}

void et_canvas_init_offers(EtCanvas *self)
{
    self->offers =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "visible",
                     FALSE, "tooltip-text", _("Ctrl+Enter accepts every offer"), NULL);
    gtk_widget_add_css_class(self->offers, "offers");
    gtk_overlay_add_overlay(GTK_OVERLAY(self->overlay), self->offers);
    g_signal_connect_swapped(self->overlay, "get-child-position", G_CALLBACK(on_get_child_position),
                             self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    gtk_widget_add_controller(self->root, focus);
    et_follow(self, focus, "notify::contains-focus", refresh_soon);
    et_follow(self, self->field_frame, "notify::visible", refresh_soon);
    et_follow(self, self->editor, "checked", refresh_soon);
    et_follow(self, self->editor, "selection-changed", refresh_soon);
    et_follow(self, self->editor, "changed", follow_diagram);
}
