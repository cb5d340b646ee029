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

static void refresh(EtProblemBar *self)
{
    const EtDiagnostic *error = first_selected_error(self->editor);
    et_box_clear(self->offers);
    gtk_widget_set_visible(GTK_WIDGET(self), error != NULL);
    if (!error)
        return;
    g_autofree char *message = et_capitalised(error->message);
    gtk_label_set_text(GTK_LABEL(self->message), message);
    g_autoptr(GPtrArray) proposals =
        et_undeclared(et_editor_document(self->editor), error->subject);
    for (guint i = 0; i < MIN(proposals->len, MAX_OFFERS); i++) {
        GtkWidget *button = et_declare_button_new(self->editor, proposals, i);
        gtk_widget_add_css_class(button, "text-button");
        gtk_widget_set_tooltip_text(button, _("Ctrl+Enter accepts every offer"));
        gtk_box_append(GTK_BOX(self->offers), button);
    }
    gtk_widget_set_visible(self->offers, proposals->len > 0);
}

void et_problem_bar_set_editor(EtProblemBar *self, EtEditor *editor)
{
    self->editor = et_hold(self, editor);
    et_follow(self, editor, "checked", refresh);
    et_follow(self, editor, "selection-changed", refresh);
    refresh(self);
}

static void et_problem_bar_class_init(EtProblemBarClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "canvas/problem-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, EtProblemBar, message);
    gtk_widget_class_bind_template_child(widget_class, EtProblemBar, offers);
}

static void et_problem_bar_init(EtProblemBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
