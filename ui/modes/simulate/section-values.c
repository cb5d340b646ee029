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
} Slot;

static void slot_free(gpointer data)
{
    Slot *slot = data;
    g_free(slot->name);
    g_free(slot->shown);
    g_free(slot);
}

static Slot *slot_of(GtkWidget *row)
{
    return g_object_get_data(G_OBJECT(row), "et-slot");
}

static EtValue value_of(const Slot *slot)
{
    EtSession *session = et_run_session(slot->run);
    return slot->kind == ET_KIND_VARIABLE
               ? et_session_variable(session, slot->index)
               : et_sim_condition(et_session_now(session)->sim, slot->index);
}

static bool just_changed(const Slot *slot)
{
    const EtStep *now = et_session_now(et_run_session(slot->run));
    EtValue before = slot->kind == ET_KIND_VARIABLE ? et_sim_variable(now->before, slot->index)
                                                    : et_sim_condition(now->before, slot->index);
    return before.i != value_of(slot).i;
}

static bool is_edited(const Slot *slot)
{
    return slot->shown &&
           !g_str_equal(slot->shown, gtk_editable_get_text(GTK_EDITABLE(slot->control)));
}

static void fill_field(Slot *slot)
{
    g_free(slot->shown);
    slot->shown = et_value_to_text(slot->type, value_of(slot));
    if (is_edited(slot))
        gtk_editable_set_text(GTK_EDITABLE(slot->control), slot->shown);
}

static void refresh_row(GtkWidget *row, EtRun *run)
{
    Slot *slot = slot_of(row);
    const EtPlan *plan = et_session_plan(et_run_session(run));
    int owner = slot->kind == ET_KIND_VARIABLE ? plan->variables[slot->index].owner : 0;
    bool in_use = owner <= 0 || et_sim_is_in(et_session_now(et_run_session(run))->sim, owner);
    et_set_css_class(gtk_widget_get_first_child(row), "dim-label", !in_use);
    et_set_css_class(row, "sim-changed", just_changed(slot));
    gtk_widget_set_sensitive(slot->control, et_run_ready_sim(run) != NULL);
    if (slot->type->is_flag)
        gtk_switch_set_active(GTK_SWITCH(slot->control), value_of(slot).i != 0);
    else if (!is_edited(slot))
        fill_field(slot);
}

static void send_value(const Slot *slot, const char *value)
{
    g_autofree char *input = g_strdup_printf("%s=%s", slot->name, value);
    et_run_send(slot->run, input);
}

/* False while the row is being taken down, when its index may be of an older plan. */
static bool is_live(GtkWidget *row)
{
    return gtk_widget_get_mapped(row) && et_run_ready_sim(slot_of(row)->run);
}

static void on_switched(GtkWidget *row)
{
    const Slot *slot = slot_of(row);
    bool on = gtk_switch_get_active(GTK_SWITCH(slot->control));
    if (is_live(row) && on != (value_of(slot).i != 0))
        send_value(slot, on ? "true" : "false");
}

static void on_field_done(GtkWidget *row)
{
    Slot *slot = slot_of(row);
    if (!is_live(row) || !is_edited(slot))
        return;
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(slot->control)));
    g_clear_pointer(&slot->shown, g_free);
    if (*g_strstrip(text))
        send_value(slot, text);
    fill_field(slot);
}

static GtkWidget *control_new(GtkWidget *row, const Slot *slot)
{
    if (slot->type->is_flag) {
        GtkWidget *control = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
        et_set_accessible_name(control, slot->name);
        et_follow(row, control, "notify::active", on_switched);
        return control;
    }
    GtkWidget *entry = et_value_entry_new("", slot->name);
    et_follow(row, entry, "activate", on_field_done);
    et_on_leave(entry, G_CALLBACK(on_field_done), row);
    return entry;
}

static GtkWidget *row_new(EtRun *run, EtKind kind, int index, const EtDeclaration *declaration)
{
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){run, kind, index, g_strdup(declaration->name), declaration->type};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_object_set_data_full(G_OBJECT(row), "et-slot", slot, slot_free);
    GtkWidget *label = et_label_new(slot->name, NULL);
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 12, "tooltip-text", slot->name, NULL);
    slot->control = control_new(row, slot);
    gtk_box_append(GTK_BOX(row), label);
    gtk_box_append(GTK_BOX(row), slot->control);
    et_section_follow(row, run, refresh_row);
    return row;
}

GtkWidget *et_values_section_new(EtRun *run, EtKind kind, const char *filter)
{
    const EtPlan *plan = et_session_plan(et_run_session(run));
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
