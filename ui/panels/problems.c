#include "panels/problems.h"

#include "editing/commands/fixes.h"
#include "editing/problem-words.h"
#include "widgets/controls.h"
#include "widgets/offers.h"
#include "widgets/rows.h"

#include <glib/gi18n.h>

enum {
    ROW_HEIGHT = 26,
    LIST_PADDING = 12,
    MAX_ROWS_IN_VIEW = 5,
};

struct _EtProblems {
    GtkBox parent_instance;
    GtkWidget *nothing, *scroller, *list, *footer, *show_button, *hide_button;
    EtEditor *editor;
    EtDiagnostics *shown; /* a row's `detail` is its place here */
    EtRows *rows;
};

G_DEFINE_FINAL_TYPE(EtProblems, et_problems, GTK_TYPE_BOX)

static const EtDiagnostic *problem_of(EtProblems *self, const EtRow *row)
{
    return self->shown->pdata[row->detail];
}

static bool lists_unfinished_work(EtProblems *self)
{
    for (guint i = 0; i < self->shown->len; i++)
        if (et_problem_is_unfinished_work(self->shown->pdata[i]))
            return true;
    return false;
}

/* It is as tall as its rows, up to a few, and without any it is one small line. */
static void fit(EtProblems *self, guint n_rows)
{
    guint n_waiting = et_editor_count_waiting(self->editor);
    g_autofree char *offer = g_strdup_printf(
        ngettext("Show %u unfinished part", "Show %u unfinished parts", n_waiting), n_waiting);
    gtk_button_set_label(GTK_BUTTON(self->show_button), offer);
    gtk_widget_set_visible(self->show_button, n_waiting > 0);
    gtk_widget_set_visible(self->hide_button, lists_unfinished_work(self));
    gtk_widget_set_visible(self->nothing, n_rows == 0);
    gtk_widget_set_visible(self->footer,
                           n_rows == 0 || n_waiting > 0 || lists_unfinished_work(self));
    gtk_widget_set_visible(self->scroller, n_rows > 0);
    gtk_scrolled_window_set_min_content_height(GTK_SCROLLED_WINDOW(self->scroller),
                                               (int)MIN(n_rows, MAX_ROWS_IN_VIEW) * ROW_HEIGHT +
                                                   LIST_PADDING);
}

static void on_show_waiting(EtProblems *self, GtkWidget *button)
{
    et_editor_show_waiting(self->editor, button == self->show_button);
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
    fit(self, rows->len);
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
        et_append_declare_buttons(offers, ET_OFFER_IN_LIST, self->editor, problem->subject,
                                  problem->name);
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
    gtk_widget_class_bind_template_child(widget_class, EtProblems, scroller);
    gtk_widget_class_bind_template_child(widget_class, EtProblems, footer);
    gtk_widget_class_bind_template_child(widget_class, EtProblems, show_button);
    gtk_widget_class_bind_template_child(widget_class, EtProblems, hide_button);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_show_waiting);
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
