#include "panels/problems.h"

#include "editing/commands/fixes.h"
#include "widgets/controls.h"
#include "widgets/rows.h"

struct _EtProblems {
    GtkBox parent_instance;
    GtkWidget *nothing, *list;
    EtEditor *editor;
    EtDiagnostics *shown; /* a row's `detail` is its place here */
    EtRows *rows;
};

G_DEFINE_FINAL_TYPE(EtProblems, et_problems, GTK_TYPE_BOX)

static const EtDiagnostic *problem_of(EtProblems *self, const EtRow *row)
{
    return self->shown->pdata[row->detail];
}

static void refresh(EtProblems *self)
{
    g_autoptr(EtDiagnostics) old = self->shown;
    self->shown = g_ptr_array_ref((EtDiagnostics *)et_editor_problems(self->editor));
    GArray *rows = et_row_array_new();
    for (EtSeverity severity = ET_ERROR; severity <= ET_WARNING; severity++)
        for (guint i = 0; i < self->shown->len; i++)
            if (((EtDiagnostic *)self->shown->pdata[i])->severity == severity &&
                et_problem_is_listed(self->shown->pdata[i]))
                g_array_append_val(rows, ((EtRow){.detail = (int)i}));
    gtk_widget_set_visible(self->nothing, rows->len == 0);
    et_rows_replace(self->rows, rows);
}

static GtkWidget *make_row(gpointer data)
{
    GtkWidget *box = et_line_new(8, gtk_image_new(), et_label_new(NULL, NULL),
                                 et_label_new(NULL, "dim-label"), et_line_new(6, NULL), NULL);
    gtk_widget_set_margin_start(box, 4);
    return box;
}

static void on_fix(EtProblems *self, GObject *button)
{
    g_autoptr(EtDiagnostics) shown = g_ptr_array_ref(g_object_get_data(button, "problems"));
    et_fix_apply(et_editor_begin(self->editor), g_object_get_data(button, "problem"));
    et_editor_commit(self->editor);
}

static void offer_fix(EtProblems *self, GtkWidget *offers, const EtDiagnostic *problem)
{
    const char *title = et_fix_title(et_editor_document(self->editor), problem);
    if (!title)
        return;
    GObject *button = g_object_new(GTK_TYPE_BUTTON, "label", title, "valign", GTK_ALIGN_CENTER,
                                   "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(button), "offer");
    g_object_set_data(button, "problem", (gpointer)problem);
    g_object_set_data_full(button, "problems", g_ptr_array_ref(self->shown),
                           (GDestroyNotify)g_ptr_array_unref);
    et_follow(self, button, "clicked", on_fix);
    gtk_box_append(GTK_BOX(offers), GTK_WIDGET(button));
}

static void fill_row(GtkWidget *box, const EtRow *row, gpointer data)
{
    EtProblems *self = data;
    const EtDiagnostic *problem = problem_of(self, row);
    GtkWidget *icon = gtk_widget_get_first_child(box);
    GtkWidget *message = gtk_widget_get_next_sibling(icon);
    GtkWidget *offers = gtk_widget_get_last_child(box);
    g_autofree char *sentence = et_capitalised(problem->message);
    et_show_severity(GTK_IMAGE(icon), problem->severity, true);
    gtk_label_set_text(GTK_LABEL(message), sentence);
    gtk_widget_set_tooltip_text(message, sentence);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(message)), problem->where);
    et_box_clear(offers);
    offer_fix(self, offers, problem);
    if (problem->name && problem->subject)
        et_append_declare_buttons(offers, self->editor, problem->subject, problem->name);
}

static void on_chosen(EtProblems *self, guint position)
{
    EtHandle subject = problem_of(self, et_rows_get(self->rows, position))->subject;
    et_editor_select_one(self->editor, subject);
    if (subject > ET_ROOT)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.reveal", "i", subject);
}

static void on_activate(EtProblems *self, guint position)
{
    on_chosen(self, position);
    const char *field = problem_of(self, et_rows_get(self->rows, position))->field;
    gtk_widget_activate_action(GTK_WIDGET(self), "win.inspect", "s", field ? field : "");
}

static void et_problems_class_init(EtProblemsClass *class)
{
    GtkWidgetClass *widget_class = et_use_template(class, "panels/problems.ui");
    gtk_widget_class_bind_template_child(widget_class, EtProblems, nothing);
    gtk_widget_class_bind_template_child(widget_class, EtProblems, list);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void et_problems_init(EtProblems *self)
{
    et_own_member(self, shown, g_ptr_array_unref);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = et_rows_new(self, NULL);
    et_rows_show_in(self->rows, self->list, make_row, fill_row, self);
    et_follow(self, self->rows, "chosen", on_chosen);
    et_refresh_install(self, refresh);
}

GtkWidget *et_problems_new(EtEditor *editor)
{
    EtProblems *self = g_object_new(ET_TYPE_PROBLEMS, NULL);
    self->editor = et_hold(self, editor);
    et_refresh_on(self, editor, "checked");
    return GTK_WIDGET(self);
}
