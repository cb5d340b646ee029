#include "modes/simulate/side-panel.h"

#include "lang/lexer.h"
#include "modes/simulate/sections.h"
#include "runs/trace.h"
#include "widgets/completer.h"
#include "widgets/offers.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_ERRORS_QUOTED = 3,
    FEW_NAMES = 24, /* up to this many need no filter */
};

struct _EtSidePanel {
    AdwBin parent;
    EtRun *run;
    GtkWidget *trouble, *trouble_title, *trouble_text, *remedies, *select_error;
    GtkWidget *controls, *active, *filter, *sections, *asleep, *force, *seed;
    char *signature; /* of the plan that the sections were built for */
};

G_DEFINE_FINAL_TYPE(EtSidePanel, et_side_panel, ADW_TYPE_BIN)

static void build_sections(EtSidePanel *self)
{
    const EtPlan *plan = et_session_plan(self->run->session);
    /* Unmapped first, so that a field that loses the focus sends nothing. */
    gtk_widget_set_visible(self->sections, FALSE);
    et_box_clear(self->sections);
    g_clear_pointer(&self->signature, g_free);
    if (!plan)
        return;
    self->signature = et_sections_signature(plan);
    bool many = plan->other_event + plan->n_conditions + plan->n_variables > FEW_NAMES;
    gtk_widget_set_visible(self->filter, many);
    const char *filter = many ? gtk_editable_get_text(GTK_EDITABLE(self->filter)) : "";
    /* Those whose height varies go last, so that no button moves from under the pointer. */
    GtkWidget *sections[] = {
        et_events_section_new(self->run, filter),
        et_values_section_new(self->run, ET_KIND_CONDITION, filter),
        et_time_section_new(self->run),
        et_values_section_new(self->run, ET_KIND_VARIABLE, filter),
        et_timers_section_new(self->run),
        et_stacks_section_new(self->run),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        if (sections[i])
            gtk_box_append(GTK_BOX(self->sections), sections[i]);
    gtk_widget_set_visible(self->sections, TRUE);
}

static const EtDiagnostic *first_error(EtSidePanel *self)
{
    return et_diagnostics_first_error(et_editor_problems(self->run->editor));
}

static void select_first_error(EtSidePanel *self)
{
    EtEditor *editor = self->run->editor;
    const EtDiagnostic *error = first_error(self);
    if (error && et_document_get(et_editor_document(editor), error->subject))
        et_editor_select_one(editor, error->subject);
}

static char *list_errors(const EtDiagnostics *problems)
{
    if (!et_diagnostics_first_error(problems))
        return NULL;
    GString *text = g_string_new(NULL);
    int n_errors = 0;
    for (guint i = 0; i < problems->len; i++) {
        EtDiagnostic problem = *(EtDiagnostic *)problems->pdata[i];
        if (problem.severity != ET_ERROR || n_errors++ >= MAX_ERRORS_QUOTED)
            continue;
        problem.line = 0;
        g_autofree char *line = et_diagnostic_format(&problem, NULL);
        g_autofree char *sentence = et_capitalised(line);
        g_string_append_printf(text, "%s\n\n", sentence);
    }
    g_string_append_printf(text,
                           ngettext("Fix %d error, and the run goes on from where it was.",
                                    "Fix %d errors, and the run goes on from where it was.",
                                    (gulong)n_errors),
                           n_errors);
    return g_string_free(text, FALSE);
}

static void refresh_trouble(EtSidePanel *self, const EtStep *now)
{
    g_autofree char *text =
        now ? et_sim_describe_fault(now->sim) : list_errors(et_editor_problems(self->run->editor));
    gtk_widget_set_visible(self->trouble, text != NULL);
    if (!text)
        return;
    gtk_label_set_text(GTK_LABEL(self->trouble_title),
                       now ? _("The Machine Stopped") : _("The Machine Cannot Run"));
    g_autofree char *sentence = et_capitalised(text);
    gtk_label_set_text(GTK_LABEL(self->trouble_text), sentence);
    EtHandle place = !now && first_error(self) ? first_error(self)->subject : ET_NONE;
    gtk_widget_set_visible(self->select_error, place > ET_ROOT);
    et_box_clear(self->remedies);
    if (place != ET_NONE)
        et_append_declare_buttons(self->remedies, ET_OFFER_IN_PANEL, self->run->editor, place,
                                  NULL);
}

static void refresh_active(EtSidePanel *self, EtSession *session)
{
    const EtPlan *plan = et_session_plan(session);
    g_auto(EtInts) active = et_session_active(session);
    g_auto(EtInts) leaves = {0};
    ET_EACH (state, active)
        if (plan->states[state].shape == ET_SHAPE_LEAF && leaves.n < ET_MAX_LISTED)
            et_ints_add(&leaves, state);
    g_autoptr(GString) names = g_string_new(NULL);
    et_trace_append_states(names, plan, leaves);
    g_autofree char *text = g_strdup_printf(_("Active: %s"), names->str);
    gtk_label_set_text(GTK_LABEL(self->active), text);
    et_tooltip_update(self->active, text);
}

static void refresh(EtSidePanel *self)
{
    if (!self->run->active)
        return;
    EtSession *session = self->run->session;
    const EtStep *now = et_session_now(session);
    refresh_trouble(self, now);
    gtk_widget_set_visible(self->controls, now != NULL);
    if (!now)
        return;
    if (self->run->changes.step == 0) {
        g_autofree char *signature = et_sections_signature(et_session_plan(session));
        if (g_strcmp0(signature, self->signature) != 0)
            build_sections(self);
    }
    refresh_active(self, session);
    EtStatus status = et_sim_status(now->sim);
    gtk_switch_set_active(GTK_SWITCH(self->asleep), status == ET_STATUS_ASLEEP);
    gtk_widget_set_sensitive(self->asleep,
                             status == ET_STATUS_RUNNING || status == ET_STATUS_ASLEEP);
    gtk_widget_set_sensitive(self->force, !et_sim_has_fault(now->sim));
    if ((guint32)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->seed)) != et_session_seed(session))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->seed), et_session_seed(session));
}

static void on_asleep_switched(EtSidePanel *self)
{
    const EtSim *sim = et_run_ready_sim(self->run);
    bool asleep = gtk_switch_get_active(GTK_SWITCH(self->asleep));
    if (sim && asleep != (et_sim_status(sim) == ET_STATUS_ASLEEP))
        et_run_send(self->run, asleep ? "sleep()" : "wake()");
}

static void force_state(EtSidePanel *self)
{
    const char *id = gtk_editable_get_text(GTK_EDITABLE(self->force));
    if (*id == '\0') {
        et_run_say(self->run, _("Type a state, or select one in the diagram"));
        return;
    }
    g_autoptr(GString) input = g_string_new("force(");
    et_append_state_name(input, id);
    et_run_send(self->run, g_string_append_c(input, ')')->str);
}

static void offer_selected_state(EtSidePanel *self, EtEditor *editor)
{
    EtInts selection = et_editor_selection(editor);
    if (selection.n != 1 || selection.at[0] == ET_ROOT)
        return;
    const EtState *state = et_document_state(et_editor_document(editor), selection.at[0]);
    if (state && state->id)
        gtk_editable_set_text(GTK_EDITABLE(self->force), state->id);
}

static void on_seed_changed(EtSidePanel *self)
{
    guint32 seed = (guint32)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->seed));
    if (seed != et_session_seed(self->run->session))
        et_run_set_seed(self->run, seed);
}

static void et_side_panel_class_init(EtSidePanelClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "modes/simulate/side-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, trouble);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, trouble_title);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, trouble_text);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, remedies);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, select_error);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, controls);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, active);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, filter);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, sections);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, asleep);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, force);
    gtk_widget_class_bind_template_child(widget_class, EtSidePanel, seed);
    gtk_widget_class_bind_template_callback(widget_class, build_sections);
    gtk_widget_class_bind_template_callback(widget_class, select_first_error);
    gtk_widget_class_bind_template_callback(widget_class, on_asleep_switched);
    gtk_widget_class_bind_template_callback(widget_class, force_state);
    gtk_widget_class_bind_template_callback(widget_class, on_seed_changed);
}

static void et_side_panel_init(EtSidePanel *self)
{
    et_own_member(self, signature, g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *et_side_panel_new(EtRun *run)
{
    EtSidePanel *self = g_object_new(ET_TYPE_SIDE_PANEL, NULL);
    /* Before any section does, so that those of an older plan are gone when their turn comes. */
    self->run = et_run_add_view(run, self, G_CALLBACK(refresh));
    et_completer_attach(self->force, run->editor, ET_TEXT_STATES, ET_ROOT);
    et_follow(self, run->editor, "selection-changed", offer_selected_state);
    return GTK_WIDGET(self);
}
