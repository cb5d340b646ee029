/* The switches and fields of conditions and variables. */

#include "modes/simulate/sections.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EtRun *run;
    EtKind kind;
    int index;
    char *name;
    const EtType *type;
    GtkWidget *control;
    char *shown; /* what a field held when it last matched the machine */
} ValueRow;

static void value_row_free(gpointer data)
{
    ValueRow *self = data;
    g_free(self->name);
    g_free(self->shown);
    g_free(self);
}

static ValueRow *value_row_of(GtkWidget *row)
{
    return g_object_get_data(G_OBJECT(row), "et-value-row");
}

static EtValue value_of(const ValueRow *self)
{
    EtSession *session = self->run->session;
    return self->kind == ET_KIND_VARIABLE
               ? et_session_variable(session, self->index)
               : et_sim_condition(et_session_now(session)->sim, self->index);
}

static bool just_changed(const ValueRow *self)
{
    const EtStep *now = et_session_now(self->run->session);
    EtValue before = self->kind == ET_KIND_VARIABLE ? et_sim_variable(now->before, self->index)
                                                    : et_sim_condition(now->before, self->index);
    return before.i != value_of(self).i;
}

static bool is_edited(const ValueRow *self)
{
    return self->shown &&
           !g_str_equal(self->shown, gtk_editable_get_text(GTK_EDITABLE(self->control)));
}

static void fill_field(ValueRow *self)
{
    g_free(self->shown);
    self->shown = et_value_to_text(self->type, value_of(self));
    if (is_edited(self))
        gtk_editable_set_text(GTK_EDITABLE(self->control), self->shown);
}

static void refresh_row(GtkWidget *row, EtRun *run)
{
    ValueRow *self = value_row_of(row);
    const EtPlan *plan = et_session_plan(run->session);
    int owner = self->kind == ET_KIND_VARIABLE ? plan->variables[self->index].owner : 0;
    bool in_use = owner <= 0 || et_sim_is_in(et_session_now(run->session)->sim, owner);
    et_set_css_class(gtk_widget_get_first_child(row), "dim-label", !in_use);
    et_set_css_class(row, "sim-changed", just_changed(self));
    gtk_widget_set_sensitive(self->control, et_run_ready_sim(run) != NULL);
    if (self->type->is_flag)
        gtk_switch_set_active(GTK_SWITCH(self->control), value_of(self).i != 0);
    else if (!is_edited(self))
        fill_field(self);
}

static void send_value(const ValueRow *self, const char *value)
{
    g_autofree char *input = g_strdup_printf("%s=%s", self->name, value);
    et_run_send(self->run, input);
}

/* False while the row is being taken down, when its index may be of an older plan. */
static bool is_live(GtkWidget *row)
{
    return gtk_widget_get_mapped(row) && et_run_ready_sim(value_row_of(row)->run);
}

static void on_switched(GtkWidget *row)
{
    const ValueRow *self = value_row_of(row);
    bool on = gtk_switch_get_active(GTK_SWITCH(self->control));
    if (is_live(row) && on != (value_of(self).i != 0))
        send_value(self, on ? "true" : "false");
}

static void on_field_done(GtkWidget *row)
{
    ValueRow *self = value_row_of(row);
    if (!is_live(row) || !is_edited(self))
        return;
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->control)));
    g_clear_pointer(&self->shown, g_free);
    if (*g_strstrip(text))
        send_value(self, text);
    fill_field(self);
}

static GtkWidget *control_new(GtkWidget *row, const ValueRow *self)
{
    if (self->type->is_flag) {
        GtkWidget *control = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
        et_set_accessible_name(control, self->name);
        et_follow(row, control, "notify::active", on_switched);
        return control;
    }
    GtkWidget *entry = et_value_entry_new("", self->name);
    et_follow(row, entry, "activate", on_field_done);
    et_on_leave(entry, row, on_field_done);
    return entry;
}

static GtkWidget *row_new(EtRun *run, EtKind kind, int index, const EtDeclaration *declaration)
{
    ValueRow *self = g_new(ValueRow, 1);
    *self = (ValueRow){run, kind, index, g_strdup(declaration->name), declaration->type};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_object_set_data_full(G_OBJECT(row), "et-value-row", self, value_row_free);
    GtkWidget *label = et_label_new(self->name, NULL);
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 12, "tooltip-text", self->name, NULL);
    self->control = control_new(row, self);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), self->control);
    et_section_follow(row, run, refresh_row);
    return row;
}

GtkWidget *et_values_section_new(EtRun *run, EtKind kind, const char *filter)
{
    const EtPlan *plan = et_session_plan(run->session);
    bool variables = kind == ET_KIND_VARIABLE;
    GtkWidget *section = NULL;
    int n_matching = 0;
    for (int i = 0; i < (variables ? plan->n_variables : plan->n_conditions); i++) {
        const EtDeclaration *declaration =
            variables ? plan->variables[i].record : plan->conditions[i];
        if (declaration->constant || !et_text_matches(declaration->name, filter))
            continue;
        if (!section)
            section = et_section_new(variables ? _("Variables") : _("Conditions"));
        if (n_matching++ < ET_MAX_LISTED)
            gtk_box_append(GTK_BOX(section), row_new(run, kind, i, declaration));
    }
    et_section_add_remainder(section, n_matching);
    return section;
}
