#include "modes/watch/watch-side.h"

#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

struct _EtWatchSide {
    AdwBin parent_instance;
    EtWatch *watch;
    GtkLabel *file, *status, *trouble, *states;
    GtkWidget *instance_section, *states_section, *variables_section, *filter, *remainder;
    GtkDropDown *instances;
    GtkGrid *variables;
    int run, n_rows;
    bool updating;
};

G_DEFINE_FINAL_TYPE(EtWatchSide, et_watch_side, ADW_TYPE_BIN)

static char *describe_status(const EtFollowed *result)
{
    guint count = result->instances->len;
    if (result->failure)
        return g_strdup_printf(_("Cannot read it. %s."), result->failure);
    if (result->absent)
        return g_strdup(_("Waiting for the program to make this file."));
    if (result->behind)
        return g_strdup(_("Catching up…"));
    if (count == 0)
        return g_strdup(_("Waiting for the first step."));
    return g_strdup_printf(ngettext("%u instance", "%u instances", count), count);
}

static void show_trouble(EtWatchSide *self, const EtFollowed *result)
{
    const EtTraceLine *line = self->watch->line;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *unknown = et_watch_unknown_states(self->watch);
    if (line && line->error)
        g_string_append_printf(text, _("The machine reports a fault: %s.\n"), line->error);
    if (unknown)
        g_string_append_printf(
            text, _("States that this diagram lacks: %s. Export and build again.\n"), unknown);
    if (result->n_skipped > 0)
        g_string_append_printf(text,
                               ngettext("Skipped %ld unreadable line, at line %ld.",
                                        "Skipped %ld unreadable lines, from line %ld.",
                                        (gulong)result->n_skipped),
                               (long)result->n_skipped, (long)result->first_skipped);
    gtk_label_set_text(self->trouble, g_strchomp(text->str));
    gtk_widget_set_visible(GTK_WIDGET(self->trouble), text->len > 0);
}

static void show_instances(EtWatchSide *self, const GPtrArray *instances)
{
    GListModel *names = gtk_drop_down_get_model(self->instances);
    guint listed = g_list_model_get_n_items(names);
    guint kept = self->run == self->watch->run ? listed : 0;
    self->run = self->watch->run;
    g_autofree const char **added = g_new0(const char *, instances->len - kept + 1);
    for (guint i = kept; i < instances->len; i++) {
        const EtInstance *instance = instances->pdata[i];
        added[i - kept] = *instance->name ? instance->name : _("Unnamed");
    }
    self->updating = true;
    if (added[0] || kept < listed)
        gtk_string_list_splice(GTK_STRING_LIST(names), kept, listed - kept, added);
    if (instances->len > 0)
        gtk_drop_down_set_selected(self->instances, self->watch->chosen);
    self->updating = false;
    gtk_widget_set_visible(self->instance_section, instances->len > 1);
}

static void show_variable(EtWatchSide *self, int row, const char *name, const char *value)
{
    if (row == self->n_rows) {
        GtkWidget *label = et_label_new("", NULL);
        gtk_widget_set_hexpand(label, TRUE);
        gtk_grid_attach(self->variables, label, 0, row, 1, 1);
        label = et_label_new("", "numeric");
        gtk_label_set_xalign(GTK_LABEL(label), 1);
        gtk_grid_attach(self->variables, label, 1, row, 1, 1);
        self->n_rows++;
    }
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(self->variables, 0, row)), name);
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(self->variables, 1, row)), value);
}

static void show_variables(EtWatchSide *self, const EtTraceLine *line)
{
    const char *filter = gtk_editable_get_text(GTK_EDITABLE(self->filter));
    int count = line ? (int)g_strv_length(line->variables) : 0;
    int matching = 0;
    for (int i = 0; i < count; i++)
        if ((!*filter || et_text_matches(line->variables[i], filter)) && matching++ < ET_MAX_LISTED)
            show_variable(self, matching - 1, line->variables[i], line->values[i]);
    while (self->n_rows > matching)
        gtk_grid_remove_row(self->variables, --self->n_rows);
    gtk_widget_set_visible(self->variables_section, count > 0);
    gtk_widget_set_visible(self->filter, count > ET_MAX_LISTED || *filter);
    gtk_widget_set_visible(self->remainder, matching > ET_MAX_LISTED);
}

static void refresh(EtWatchSide *self)
{
    if (!self->watch->follower)
        return;
    const EtFollowed *result = et_follower_result(self->watch->follower);
    const EtTraceLine *line = self->watch->line;
    g_autofree char *name = g_filename_display_basename(self->watch->path);
    g_autofree char *place = g_filename_display_name(self->watch->path);
    g_autofree char *status = describe_status(result);
    g_autofree char *states = line ? g_strjoinv(", ", line->active) : g_strdup("");
    gtk_label_set_text(self->file, name);
    et_tooltip_update(self->file, place);
    gtk_label_set_text(self->status, status);
    gtk_label_set_text(self->states, line && line->done ? _("The machine has finished.") : states);
    gtk_widget_set_visible(self->states_section, line != NULL);
    show_trouble(self, result);
    show_instances(self, result->instances);
    show_variables(self, line);
}

static void on_instance_selected(EtWatchSide *self)
{
    guint position = gtk_drop_down_get_selected(self->instances);
    if (self->watch && !self->updating && position != GTK_INVALID_LIST_POSITION)
        et_watch_choose(self->watch, position);
}

static void et_watch_side_class_init(EtWatchSideClass *side_class)
{
    GtkWidgetClass *class = et_use_template(side_class, "modes/watch/watch-side.ui");
    gtk_widget_class_bind_template_child(class, EtWatchSide, file);
    gtk_widget_class_bind_template_child(class, EtWatchSide, status);
    gtk_widget_class_bind_template_child(class, EtWatchSide, trouble);
    gtk_widget_class_bind_template_child(class, EtWatchSide, states);
    gtk_widget_class_bind_template_child(class, EtWatchSide, instance_section);
    gtk_widget_class_bind_template_child(class, EtWatchSide, states_section);
    gtk_widget_class_bind_template_child(class, EtWatchSide, variables_section);
    gtk_widget_class_bind_template_child(class, EtWatchSide, filter);
    gtk_widget_class_bind_template_child(class, EtWatchSide, remainder);
    gtk_widget_class_bind_template_child(class, EtWatchSide, instances);
    gtk_widget_class_bind_template_child(class, EtWatchSide, variables);
    gtk_widget_class_bind_template_callback(class, on_instance_selected);
    gtk_widget_class_bind_template_callback(class, refresh);
}

/* GTK opens the list with its search unfocused, and among thousands, typing is the only way. */
static void focus_search_when_shown(GtkWidget *widget)
{
    if (GTK_IS_SEARCH_ENTRY(widget))
        g_signal_connect_object(gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER), "show",
                                G_CALLBACK(gtk_widget_grab_focus), widget,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        focus_search_when_shown(child);
}

static void et_watch_side_init(EtWatchSide *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    focus_search_when_shown(GTK_WIDGET(self->instances));
}

GtkWidget *et_watch_side_new(EtWatch *watch)
{
    EtWatchSide *self = g_object_new(ET_TYPE_WATCH_SIDE, NULL);
    self->watch = et_hold(self, watch);
    et_follow(self, watch, "changed", refresh);
    return GTK_WIDGET(self);
}
