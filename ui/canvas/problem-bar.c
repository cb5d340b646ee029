#include "canvas/problem-bar.h"

#include "editing/names/declare.h"
#include "widgets/controls.h"

#include <glib/gi18n.h>

enum {
    MAX_OFFERS = 4
};

struct _EtProblemBar {
    GtkBox parent_instance;
    EtEditor *editor;
    GPtrArray *proposals; /* of EtProposal, one for each offer */
    GtkWidget *message, *offers;
};

G_DEFINE_FINAL_TYPE(EtProblemBar, et_problem_bar, GTK_TYPE_BOX)

static const EtDiagnostic *first_selected_error(EtEditor *editor)
{
    const EtDiagnostics *problems = et_editor_problems(editor);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        if (problem->severity == ET_ERROR && et_editor_is_selected(editor, problem->subject))
            return problem;
    }
    return NULL;
}

static void declare(GtkWidget *widget, const char *name, GVariant *position)
{
    EtProblemBar *self = ET_PROBLEM_BAR(widget);
    if (!self->proposals || g_variant_get_uint32(position) >= self->proposals->len)
        return;
    et_declare(et_editor_begin(self->editor),
               self->proposals->pdata[g_variant_get_uint32(position)]);
    g_clear_pointer(&self->proposals, g_ptr_array_unref);
    et_editor_commit(self->editor);
}

static void add_offer(EtProblemBar *self, guint position)
{
    g_autofree char *text = et_proposal_describe(self->proposals->pdata[position]);
    GtkWidget *button = gtk_button_new_with_label(text);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_halign(button, GTK_ALIGN_START);
    gtk_widget_set_tooltip_text(button, _("Ctrl+Enter accepts every offer"));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "offer.accept");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", position);
    gtk_box_append(GTK_BOX(self->offers), button);
}

static void refresh(EtProblemBar *self)
{
    const EtDiagnostic *error = first_selected_error(self->editor);
    g_clear_pointer(&self->proposals, g_ptr_array_unref);
    while (gtk_widget_get_first_child(self->offers))
        gtk_box_remove(GTK_BOX(self->offers), gtk_widget_get_first_child(self->offers));
    gtk_widget_set_visible(GTK_WIDGET(self), error != NULL);
    if (!error)
        return;
    g_autofree char *message = et_capitalised(error->message);
    gtk_label_set_text(GTK_LABEL(self->message), message);
    self->proposals = et_undeclared(et_editor_document(self->editor), error->subject);
    for (guint i = 0; i < MIN(self->proposals->len, MAX_OFFERS); i++)
        add_offer(self, i);
    gtk_widget_set_visible(self->offers, self->proposals->len > 0);
}

void et_problem_bar_set_editor(EtProblemBar *self, EtEditor *editor)
{
    self->editor = g_object_ref(editor);
    et_follow(self, editor, "checked", refresh);
    et_follow(self, editor, "selection-changed", refresh);
    refresh(self);
}

static void et_problem_bar_dispose(GObject *object)
{
    EtProblemBar *self = ET_PROBLEM_BAR(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), ET_TYPE_PROBLEM_BAR);
    g_clear_pointer(&self->proposals, g_ptr_array_unref);
    g_clear_object(&self->editor);
    G_OBJECT_CLASS(et_problem_bar_parent_class)->dispose(object);
}

static void et_problem_bar_class_init(EtProblemBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = et_problem_bar_dispose;
    gtk_widget_class_install_action(widget_class, "offer.accept", "u", declare);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ET_RESOURCES "/canvas/problem-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, EtProblemBar, message);
    gtk_widget_class_bind_template_child(widget_class, EtProblemBar, offers);
}

static void et_problem_bar_init(EtProblemBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
