#include "panels/form-rows.h"

#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

struct _EtFormRows {
    GtkBox parent_instance;
    GtkWidget *group; /* NULL between groups */
    GtkWidget *more_group;
    AdwExpanderRow *more;
};

G_DEFINE_FINAL_TYPE(EtFormRows, et_form_rows, GTK_TYPE_BOX)

GtkWidget *et_titled_new(const char *title, GtkWidget *button, GtkWidget *control)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    if (title) {
        GtkWidget *label = et_label_new(title, "field-title");
        gtk_widget_set_hexpand(label, TRUE);
        if (button)
            gtk_widget_add_css_class(button, "small");
        gtk_box_append(GTK_BOX(box), et_line_new(0, label, button, NULL));
    }
    gtk_box_append(GTK_BOX(box), control);
    return box;
}

static GtkWidget *group_new(void)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    return list;
}

static void focus_field(GtkWidget *field)
{
    if (!gtk_widget_get_focus_child(gtk_widget_get_ancestor(field, GTK_TYPE_LIST_BOX_ROW)))
        gtk_widget_grab_focus(field);
}

/* AdwEntryRow holds one line, with no room for a hint or a mistake. */
static GtkWidget *row_around(GtkWidget *content, GtkWidget *field)
{
    GtkWidget *row = g_object_new(ADW_TYPE_PREFERENCES_ROW, "child", content, "activatable", FALSE,
                                  "focusable", FALSE, NULL);
    gtk_widget_add_css_class(row, "holder");
    if (field) {
        gtk_widget_add_css_class(row, "typed");
        et_follow(field, et_add_controller(row, gtk_gesture_click_new(), GTK_PHASE_BUBBLE),
                  "pressed", focus_field);
    }
    return row;
}

void et_form_rows_add(EtFormRows *self, GtkWidget *content, GtkWidget *field, bool under_more)
{
    GtkWidget *row = GTK_IS_LIST_BOX_ROW(content) ? content : row_around(content, field);
    if (under_more) {
        adw_expander_row_add_row(self->more, row);
        gtk_widget_show(self->more_group);
        return;
    }
    if (!self->group) {
        self->group = group_new();
        gtk_box_insert_child_after(GTK_BOX(self), self->group,
                                   gtk_widget_get_prev_sibling(self->more_group));
    }
    gtk_list_box_append(GTK_LIST_BOX(self->group), row);
}

void et_form_rows_end_group(EtFormRows *self)
{
    self->group = NULL;
}

bool et_form_rows_shows_more(EtFormRows *self)
{
    return adw_expander_row_get_expanded(self->more);
}

void et_form_rows_show_more(EtFormRows *self, bool shown)
{
    adw_expander_row_set_expanded(self->more, shown);
}

void et_form_rows_uncover(GtkWidget *widget)
{
    GtkWidget *more = gtk_widget_get_ancestor(widget, ADW_TYPE_EXPANDER_ROW);
    if (more)
        adw_expander_row_set_expanded(ADW_EXPANDER_ROW(more), TRUE);
}

static void et_form_rows_class_init(EtFormRowsClass *class)
{
}

static void et_form_rows_init(EtFormRows *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
    self->more = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("More"), NULL);
    self->more_group = group_new();
    gtk_widget_hide(self->more_group);
    gtk_list_box_append(GTK_LIST_BOX(self->more_group), GTK_WIDGET(self->more));
    gtk_box_append(GTK_BOX(self), self->more_group);
}
