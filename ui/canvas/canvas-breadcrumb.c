/* Opening a parent: the way in and back out, and following a run there. */

#include "canvas/canvas-private.h"

#include "editing/commands/navigate.h"

#include <glib/gi18n.h>

enum {
    LONGEST_CRUMB = 24, /* characters */
    MOST_CRUMBS = 6,    /* after the machine's; the first of them stands for any more */
};

void et_canvas_open(EtCanvas *self, EtHandle parent)
{
    et_canvas_finish_editing(self);
    if (parent == ET_ROOT || et_has_children(et_canvas_document(self), parent))
        et_editor_open(self->editor, parent);
}

static void follow_run(EtCanvas *self)
{
    if (!self->follows || self->active.n == 0 || et_tools_is_dragging(self->tools) ||
        self->typing.piece.kind != ET_IN_PLACE_NONE)
        return;
    EtHandle opened = et_editor_opened(self->editor);
    EtHandle parent = et_parent_to_watch(et_canvas_document(self), self->active, opened);
    if (parent != opened)
        et_editor_open(self->editor, parent);
}

void et_canvas_note_active(EtCanvas *self, EtInts states)
{
    if (et_ints_equal(states, self->active))
        return;
    et_ints_clear(&self->active);
    self->active = et_ints_copy(states);
    gtk_widget_set_visible(self->follow_button, states.n > 0);
    /* Not at once, as a run may be in the middle of telling its views. */
    et_soon(self, follow_run);
}

void et_canvas_toggle_following(EtCanvas *self)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->follow_button), !self->follows);
}

static void on_follow_toggled(EtCanvas *self, GtkToggleButton *button)
{
    self->follows = gtk_toggle_button_get_active(button);
    follow_run(self);
}

static void on_crumb_clicked(EtCanvas *self, GObject *button)
{
    et_canvas_open(self, GPOINTER_TO_INT(g_object_get_data(button, "state")));
    gtk_widget_grab_focus(self->area);
}

static GtkWidget *crumb_new(EtCanvas *self, EtHandle state, const char *text, const char *css_class)
{
    GtkWidget *label = et_label_new(text, css_class);
    gtk_label_set_max_width_chars(GTK_LABEL(label), LONGEST_CRUMB);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", label, "focus-on-click", FALSE, NULL);
    g_object_set_data(G_OBJECT(button), "state", GINT_TO_POINTER(state));
    et_follow(self, button, "clicked", on_crumb_clicked);
    return button;
}

static void append_crumbs(EtCanvas *self, EtHandle state, int room)
{
    const EtDocument *document = et_canvas_document(self);
    EtHandle parent = et_owner(document, state);
    if (state != ET_ROOT) {
        append_crumbs(self, room > 1 ? parent : ET_ROOT, room - 1);
        GtkWidget *separator = gtk_label_new("›");
        gtk_widget_add_css_class(separator, "dim-label");
        gtk_box_append(GTK_BOX(self->crumbs), separator);
    }
    const char *text = room == 1 && parent > ET_ROOT ? "…" : et_crumb(document, state);
    gtk_box_append(GTK_BOX(self->crumbs),
                   crumb_new(self, state, text, room == MOST_CRUMBS ? "current" : NULL));
}

static bool has_parents(const EtDocument *document)
{
    return et_children(document, ET_ROOT).n < et_document_all(document, ET_KIND_STATE).n;
}

static void rebuild(EtCanvas *self)
{
    const EtDocument *document = et_canvas_document(self);
    EtHandle opened = et_editor_opened(self->editor), subject = et_canvas_subject(self);
    gtk_widget_set_visible(self->breadcrumb,
                           gtk_widget_get_mapped(GTK_WIDGET(self)) && has_parents(document));
    et_box_clear(self->crumbs);
    append_crumbs(self, opened, MOST_CRUMBS);
    if (subject == ET_ROOT || subject == opened || !et_has_children(document, subject))
        return;
    /* Translators: a button that makes the state of this name fill the diagram. */
    g_autofree char *offer = g_strdup_printf(_("Open %s"), et_crumb(document, subject));
    GtkWidget *button = crumb_new(self, subject, offer, NULL);
    gtk_widget_add_css_class(button, "way-in");
    gtk_widget_set_tooltip_text(button, _("Fill the Diagram with This Parent (Z)"));
    gtk_box_append(GTK_BOX(self->crumbs), button);
}

/* Later, since one of its own buttons may be the cause. */
static void refresh(EtCanvas *self)
{
    et_soon(self, rebuild);
}

GtkWidget *et_canvas_breadcrumb(EtCanvas *self)
{
    return self->breadcrumb;
}

void et_canvas_init_breadcrumb(EtCanvas *self)
{
    self->crumbs =
        g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    self->follow_button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Follow"), "tooltip-text",
                                       _("Open the Parent of the Active State (A)"),
                                       "focus-on-click", FALSE, "visible", FALSE, NULL);
    self->breadcrumb =
        et_own(self, g_object_ref_sink(et_line_new(3, self->crumbs, self->follow_button, NULL)),
               g_object_unref);
    gtk_widget_add_css_class(self->breadcrumb, "breadcrumb");
    et_follow(self, self->follow_button, "toggled", on_follow_toggled);
    et_follow(self, self->editor, "opened", refresh);
    et_follow(self, self->editor, "committed", refresh);
    et_follow(self, self->editor, "selection-changed", refresh);
    g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(refresh), NULL);
}
