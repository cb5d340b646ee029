#include "modes/simulate/scenario-list.h"

#include "modes/simulate/scenario-row.h"

#include <glib/gi18n-lib.h>

/* All the scenarios of one plan, run away from the main thread. */
typedef struct {
    EtPlan *plan;
    EtInts handles;
    GPtrArray *outcomes;
    EtCoverage *coverage;
} Batch;

struct _EtScenarioList {
    AdwBin parent;
    EtRun *run;
    EtCanvas *canvas;
    GtkWidget *list, *footer, *summary, *shading;
    EtCoverage *coverage;
    bool grew; /* by a new last row, which is yet to be scrolled to */
};

G_DEFINE_FINAL_TYPE(EtScenarioList, et_scenario_list, ADW_TYPE_BIN)

static void batch_free(gpointer data)
{
    Batch *batch = data;
    et_coverage_free(batch->coverage);
    g_ptr_array_unref(batch->outcomes);
    et_ints_clear(&batch->handles);
    et_plan_unref(batch->plan);
    g_free(batch);
}

static Batch *batch_new(EtPlan *plan)
{
    Batch *batch = g_new(Batch, 1);
    batch->plan = et_plan_ref(plan);
    batch->handles = et_ints_copy(et_document_all(plan->document, ET_KIND_SCENARIO));
    batch->outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)et_outcome_free);
    batch->coverage = et_coverage_new(plan);
    return batch;
}

static void run_batch(gpointer data, GCancellable *cancellable)
{
    Batch *batch = data;
    for (int i = 0; i < batch->handles.n && !g_cancellable_is_cancelled(cancellable); i++) {
        const EtScenario *scenario =
            et_document_scenario(batch->plan->document, batch->handles.at[i]);
        g_ptr_array_add(batch->outcomes,
                        et_scenario_run(batch->plan, scenario->inputs, batch->coverage, NULL));
    }
}

static void shade_with(EtScenarioList *self, EtMark mark, bool shown)
{
    g_auto(EtInts) handles = {0};
    if (shown) {
        handles = et_coverage_list(self->coverage, ET_KIND_STATE, mark == ET_MARK_COVERED);
        g_auto(EtInts) transitions =
            et_coverage_list(self->coverage, ET_KIND_TRANSITION, mark == ET_MARK_COVERED);
        ET_EACH (handle, transitions)
            et_ints_add(&handles, handle);
    }
    et_canvas_set_mark(self->canvas, mark, handles);
}

static void shade(EtScenarioList *self)
{
    bool shown = self->coverage && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
                 gtk_check_button_get_active(GTK_CHECK_BUTTON(self->shading));
    shade_with(self, ET_MARK_COVERED, shown);
    shade_with(self, ET_MARK_UNCOVERED, shown);
}

static EtScenarioRow *row_at(EtScenarioList *self, int position)
{
    return ET_SCENARIO_ROW(gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list), position));
}

/* `batch` is NULL when there are no results. */
static void show_results(EtScenarioList *self, Batch *batch)
{
    EtInts handles = et_document_all(et_editor_document(self->run->editor), ET_KIND_SCENARIO);
    int n_passed = 0;
    for (int i = 0; i < handles.n && row_at(self, i); i++) {
        int position = batch ? et_ints_find(batch->handles, handles.at[i]) : -1;
        const EtOutcome *outcome = position >= 0 ? batch->outcomes->pdata[position] : NULL;
        et_scenario_row_set_outcome(row_at(self, i), outcome);
        n_passed += outcome && outcome->verdict == ET_SCENARIO_PASSED;
    }
    g_clear_pointer(&self->coverage, et_coverage_free);
    if (batch) {
        self->coverage = g_steal_pointer(&batch->coverage);
        g_autofree char *reach = et_coverage_summary(self->coverage);
        /* Translators: %s is like “5 of 6 states, 7 of 9 transitions”. */
        g_autofree char *text =
            g_strdup_printf(_("%d of %d pass · %s reached"), n_passed, batch->handles.n, reach);
        gtk_label_set_text(GTK_LABEL(self->summary), text);
        et_tooltip_update(self->summary, text);
    }
    gtk_widget_set_visible(self->footer, batch != NULL);
    GtkWidget *pages = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_STACK);
    if (pages)
        gtk_stack_page_set_needs_attention(
            gtk_stack_get_page(GTK_STACK(pages), gtk_widget_get_parent(GTK_WIDGET(self))),
            batch && n_passed < batch->handles.n);
    shade(self);
}

static void list_scenarios(EtScenarioList *self)
{
    const EtDocument *document = et_editor_document(self->run->editor);
    EtInts handles = et_document_all(document, ET_KIND_SCENARIO);
    self->grew = handles.n > 1 && row_at(self, handles.n - 2) && !row_at(self, handles.n - 1);
    while (row_at(self, handles.n))
        gtk_list_box_remove(GTK_LIST_BOX(self->list), GTK_WIDGET(row_at(self, handles.n)));
    for (int i = 0; i < handles.n; i++) {
        if (!row_at(self, i))
            gtk_list_box_append(GTK_LIST_BOX(self->list), et_scenario_row_new(self->run));
        et_scenario_row_set_scenario(row_at(self, i),
                                     et_document_scenario(document, handles.at[i]));
    }
}

static void run_scenarios(EtScenarioList *self)
{
    et_cancel(self, show_results);
    list_scenarios(self);
    EtPlan *plan = et_session_plan(self->run->session);
    if (plan && row_at(self, 0))
        et_in_background(self, run_batch, G_CALLBACK(show_results), batch_new(plan), batch_free);
    else
        show_results(self, NULL);
}

static void refresh(EtScenarioList *self)
{
    if (self->run->active && (self->run->changes.step == 0 || !et_session_plan(self->run->session)))
        run_scenarios(self);
}

static void on_list_resized(EtScenarioList *self, GtkAdjustment *adjustment)
{
    if (self->grew)
        gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
    self->grew = false;
}

static void on_row_activated(EtScenarioList *self, EtScenarioRow *row)
{
    et_scenario_row_load(row);
}

static void et_scenario_list_class_init(EtScenarioListClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "modes/simulate/scenario-list.ui");
    gtk_widget_class_bind_template_child(widget_class, EtScenarioList, list);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioList, footer);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioList, summary);
    gtk_widget_class_bind_template_child(widget_class, EtScenarioList, shading);
    gtk_widget_class_bind_template_callback(widget_class, shade);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void et_scenario_list_init(EtScenarioList *self)
{
    et_own_member(self, coverage, et_coverage_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    et_follow(self, gtk_list_box_get_adjustment(GTK_LIST_BOX(self->list)), "changed",
              on_list_resized);
}

GtkWidget *et_scenario_list_new(EtRun *run, EtCanvas *canvas)
{
    EtScenarioList *self = g_object_new(ET_TYPE_SCENARIO_LIST, NULL);
    self->run = et_run_add_view(run, self, G_CALLBACK(refresh));
    self->canvas = et_hold(self, canvas);
    return GTK_WIDGET(self);
}

static char *unused_name(const EtDocument *document)
{
    for (int number = et_document_all(document, ET_KIND_SCENARIO).n + 1;; number++) {
        g_autofree char *name = g_strdup_printf(_("Scenario %d"), number);
        if (et_document_find(document, ET_KIND_SCENARIO, name) == ET_NONE)
            return g_steal_pointer(&name);
    }
}

bool et_save_run_as_scenario(EtRun *run)
{
    EtSession *session = run->session;
    if (et_session_now(session)->number == 0 && et_session_can_step(session))
        et_run_finish(run);
    g_autofree char *inputs = et_session_record(session);
    if (!inputs) {
        et_run_say(run,
                   _("The seed decides how this run starts, but a scenario starts from seed 0"));
        return false;
    }
    EtDocument *document = et_editor_begin(run->editor);
    char *name = unused_name(document);
    EtScenario *scenario = et_document_add(document, ET_KIND_SCENARIO, ET_ROOT);
    scenario->name = name;
    scenario->inputs = g_steal_pointer(&inputs);
    et_editor_commit(run->editor);
    return true;
}
