#include "widgets/code-chooser.h"

#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

struct _EtCodeChooser {
    GtkBox parent_instance;
    GtkDropDown *targets, *styles;
    GtkWidget *extras; /* a check button for each of et_extras */
    GtkWidget *extras_holder;
    bool updating;
};

G_DEFINE_FINAL_TYPE(EtCodeChooser, et_code_chooser, GTK_TYPE_BOX)

EtCodeOptions et_code_chooser_get(EtCodeChooser *self)
{
    EtCodeOptions options = {et_targets[gtk_drop_down_get_selected(self->targets)]};
    options.style = options.target->styles[gtk_drop_down_get_selected(self->styles)];
    GtkWidget *check = gtk_widget_get_first_child(self->extras);
    for (const EtExtra *extra = et_extras; check;
         extra++, check = gtk_widget_get_next_sibling(check))
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(check)))
            options.extras |= extra->flag & options.target->extras;
    return options;
}

void et_code_chooser_set(EtCodeChooser *self, EtCodeOptions options)
{
    g_return_if_fail(options.target);
    self->updating = true;
    for (guint i = 0; et_targets[i]; i++)
        if (et_targets[i] == options.target)
            gtk_drop_down_set_selected(self->targets, i);
    g_autoptr(GtkStringList) styles = gtk_string_list_new(options.target->styles);
    gtk_drop_down_set_model(self->styles, G_LIST_MODEL(styles));
    for (guint i = 0; options.target->styles[i]; i++)
        if (g_strcmp0(options.target->styles[i], options.style) == 0)
            gtk_drop_down_set_selected(self->styles, i);
    GtkWidget *check = gtk_widget_get_first_child(self->extras);
    for (const EtExtra *extra = et_extras; check;
         extra++, check = gtk_widget_get_next_sibling(check)) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check), (options.extras & extra->flag) != 0);
        gtk_widget_set_visible(check, (options.target->extras & extra->flag) != 0);
    }
    gtk_widget_set_visible(self->extras_holder, options.target->extras != 0);
    self->updating = false;
    g_signal_emit_by_name(self, "changed");
}

static void on_target_changed(EtCodeChooser *self)
{
    if (!self->updating)
        et_code_chooser_set(self,
                            (EtCodeOptions){et_targets[gtk_drop_down_get_selected(self->targets)]});
}

static void on_changed(EtCodeChooser *self)
{
    if (!self->updating)
        g_signal_emit_by_name(self, "changed");
}

static GtkDropDown *add_drop_down(EtCodeChooser *self, GtkWidget *box, const char *title,
                                  GListModel *model, void (*changed)(EtCodeChooser *self))
{
    GtkWidget *drop_down = gtk_drop_down_new(model, NULL);
    gtk_widget_set_tooltip_text(drop_down, title);
    gtk_widget_set_name(drop_down, model ? "language" : "style");
    et_set_accessible_name(drop_down, title);
    et_follow(self, drop_down, "notify::selected", changed);
    gtk_box_append(GTK_BOX(box), drop_down);
    return GTK_DROP_DOWN(drop_down);
}

static void et_code_chooser_class_init(EtCodeChooserClass *class)
{
    et_signal_new(class, "changed", G_TYPE_NONE);
}

static void et_code_chooser_init(EtCodeChooser *self)
{
    GtkWidget *pair = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkStringList *titles = gtk_string_list_new(NULL);
    for (const EtTarget *const *target = et_targets; *target; target++)
        gtk_string_list_append(titles, (*target)->title);
    self->targets =
        add_drop_down(self, pair, _("Language"), G_LIST_MODEL(titles), on_target_changed);
    self->styles = add_drop_down(self, pair, _("Style"), NULL, on_changed);
    gtk_box_append(GTK_BOX(self), pair);
    self->extras = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (const EtExtra *extra = et_extras; extra->name; extra++) {
        g_autofree char *title = et_capitalised(_(extra->title));
        GtkWidget *check = gtk_check_button_new_with_label(title);
        gtk_widget_set_name(check, extra->name);
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_changed), self);
        gtk_box_append(GTK_BOX(self->extras), check);
    }
}

GtkWidget *et_code_chooser_new(GtkOrientation orientation)
{
    EtCodeChooser *self =
        g_object_new(ET_TYPE_CODE_CHOOSER, "orientation", orientation, "spacing", 6, NULL);
    self->extras_holder = self->extras;
    if (orientation == GTK_ORIENTATION_VERTICAL)
        gtk_box_set_homogeneous(GTK_BOX(gtk_widget_get_first_child(GTK_WIDGET(self))), TRUE);
    else
        self->extras_holder =
            g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Extras"), "popover",
                         g_object_new(GTK_TYPE_POPOVER, "child", self->extras, NULL), NULL);
    gtk_box_append(GTK_BOX(self), self->extras_holder);
    et_code_chooser_set(self, (EtCodeOptions){et_targets[0]});
    return GTK_WIDGET(self);
}
