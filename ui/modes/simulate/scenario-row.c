#include "modes/simulate/scenario-row.h"

#include "base/text.h"
#include "editing/names/rename.h"

#include <glib/gi18n-lib.h>

struct _EtScenarioRow {
    GtkListBoxRow parent;
    EtRun *run;
    EtHandle handle;
    int failing_step;
    GtkWidget *icon, *title, *verdict, *menu, *name;
};

G_DEFINE_FINAL_TYPE(EtScenarioRow, et_scenario_row, GTK_TYPE_LIST_BOX_ROW)

static EtDocument *begin_change(EtScenarioRow *self)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->menu));
    return et_editor_begin(self->run->editor);
}

static void rename_scenario(EtScenarioRow *self)
{
    g_autofree char *name = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name)));
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    if (!et_rename(begin_change(self), self->handle, name, problems))
        et_run_say(self->run, "%s", et_diagnostics_first_error(problems)->message);
    et_editor_commit(self->run->editor);
}

static void replace_scenario(EtScenarioRow *self)
{
    EtScenario *scenario = et_document_edit(begin_change(self), self->handle);
    g_free(scenario->inputs);
    scenario->inputs = g_strdup(et_sequence_text(et_session_sequence(self->run->session)));
    et_editor_commit(self->run->editor);
}

static void delete_scenario(EtScenarioRow *self)
{
    et_document_remove_one(begin_change(self), self->handle);
    et_editor_commit(self->run->editor);
}

static void et_scenario_row_class_init(EtScenarioRowClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "modes/simulate/scenario-row.ui");
    gtk_widget_class_bind_template_child(widget_class, EtScenarioRow, icon);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioRow, title);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioRow, verdict);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioRow, menu);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioRow, name);
    gtk_widget_class_bind_template_callback(widget_class, rename_scenario);
    gtk_widget_class_bind_template_callback(widget_class, replace_scenario);
    gtk_widget_class_bind_template_callback(widget_class, delete_scenario);
}

static void et_scenario_row_init(EtScenarioRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *et_scenario_row_new(EtRun *run)
{
    EtScenarioRow *self = g_object_new(ET_TYPE_SCENARIO_ROW, NULL);
    self->run = run;
    return GTK_WIDGET(self);
}

void et_scenario_row_set_scenario(EtScenarioRow *self, const EtScenario *scenario)
{
    const char *name = scenario->name ? scenario->name : "";
    if (self->handle != scenario->record.handle)
        et_scenario_row_set_outcome(self, NULL);
    self->handle = scenario->record.handle;
    gtk_label_set_text(GTK_LABEL(self->title), name);
    gtk_editable_set_text(GTK_EDITABLE(self->name), name);
}

static char *verdict_text(const EtOutcome *outcome)
{
    if (!outcome)
        return g_strdup(_("Not run"));
    if (outcome->message)
        return et_text_one_line(outcome->message);
    if (outcome->n_expects == 0)
        return g_strdup(_("Passes, but expects nothing"));
    return g_strdup(_("Passes"));
}

void et_scenario_row_set_outcome(EtScenarioRow *self, const EtOutcome *outcome)
{
    bool passes = outcome && outcome->verdict == ET_SCENARIO_PASSED;
    bool fails = outcome && !passes;
    self->failing_step = outcome ? outcome->step : 0;
    gtk_image_set_from_icon_name(GTK_IMAGE(self->icon), passes  ? "emblem-ok-symbolic"
                                                        : fails ? "dialog-error-symbolic"
                                                                : "content-loading-symbolic");
    et_set_css_class(self->icon, "success", passes);
    et_set_css_class(self->icon, "error", fails);
    g_autofree char *text = verdict_text(outcome);
    gtk_label_set_text(GTK_LABEL(self->verdict), text);
    et_tooltip_update(self->verdict, fails ? text : NULL);
    et_set_css_class(self->verdict, "error", fails);
    et_set_css_class(self->verdict, "dim-label", !fails);
    g_autofree char *spoken =
        g_strdup_printf("%s: %s", gtk_label_get_text(GTK_LABEL(self->title)), text);
    et_set_accessible_name(self, spoken);
}

void et_scenario_row_load(EtScenarioRow *self)
{
    const EtScenario *scenario =
        et_document_scenario(et_editor_document(self->run->editor), self->handle);
    if (!scenario)
        return;
    et_run_set_seed(self->run, 0);
    et_run_load_script(self->run, scenario->inputs ? scenario->inputs : "", self->failing_step);
}
