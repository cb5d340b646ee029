/* Checking the document after each change, in the background if it is big. */

#include "editing/editor-private.h"

#include "analysis/check.h"
#include "automata/chart.h"
#include "editing/problem-words.h"

#include <gio/gio.h>

enum {
    /* Checking more records than this would be felt while typing. */
    MAX_RECORDS_CHECKED_AT_ONCE = 1500,
};

struct EtCheckRun {
    EtDocument *document; /* a snapshot, for a check in the background */
    guint revision;
    EtPlan *plan;
    EtDiagnostics *problems;
    EtDiagnostics *shown; /* copies of those that do not wait */
};

EtCheckRun *et_check_run_new(guint revision)
{
    EtCheckRun check = {
        .revision = revision, .problems = et_diagnostics_new(), .shown = et_diagnostics_new()};
    return g_memdup2(&check, sizeof check);
}

void et_check_run_free(gpointer data)
{
    EtCheckRun *check = data;
    et_document_free(check->document);
    g_clear_pointer(&check->plan, et_plan_unref);
    g_ptr_array_unref(check->problems);
    g_ptr_array_unref(check->shown);
    g_free(check);
}

static void show_problems(EtEditor *self)
{
    EtCheckRun *check = self->check;
    G_GNUC_UNUSED g_autoptr(EtDiagnostics) old = check->shown;
    check->shown = et_diagnostics_new();
    for (guint i = 0; i < check->problems->len; i++) {
        const EtDiagnostic *problem = check->problems->pdata[i];
        if (problem->subject < self->asked_below || !et_problem_is_unfinished_work(problem))
            et_problem_retell(check->shown, et_editor_committed(self), problem);
    }
    g_signal_emit_by_name(self, "checked");
}

static void publish_check(EtEditor *self, EtCheckRun *check)
{
    EtCheckRun *old = self->check;
    self->check = check;
    show_problems(self);
    et_check_run_free(old);
}

void et_editor_check_now(EtEditor *self)
{
    if (self->check->revision == self->revision)
        return;
    EtCheckRun *check = et_check_run_new(self->revision);
    check->plan = et_check(et_editor_committed(self), check->problems);
    publish_check(self, check);
}

static void check_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    EtCheckRun *check = data;
    check->plan = et_check(check->document, check->problems);
    g_clear_pointer(&check->document, et_document_free);
    g_task_return_pointer(task, check, et_check_run_free);
}

static void finish_check(GObject *source, GAsyncResult *result, gpointer data)
{
    EtEditor *self = ET_EDITOR(source);
    EtCheckRun *check = g_task_propagate_pointer(G_TASK(result), NULL);
    self->checking = false;
    if (check->revision == self->revision && self->check->revision != self->revision) {
        publish_check(self, check);
        return;
    }
    et_check_run_free(check);
    et_editor_start_check(self);
}

void et_editor_start_check(EtEditor *self)
{
    if (et_document_handle_limit(self->document) <= MAX_RECORDS_CHECKED_AT_ONCE)
        et_editor_check_now(self);
    if (self->checking || self->check->revision == self->revision)
        return;
    EtCheckRun *check = et_check_run_new(self->revision);
    check->document = et_document_snapshot(et_editor_committed(self));
    g_autoptr(GTask) task = g_task_new(self, NULL, finish_check, NULL);
    g_task_set_task_data(task, check, NULL);
    self->checking = true;
    g_task_run_in_thread(task, check_in_thread);
}

EtPlan *et_editor_plan(EtEditor *self)
{
    return self->check->plan;
}

EtPlan *et_editor_code_plan(EtEditor *self, EtDiagnostics *problems)
{
    const EtDocument *document = et_editor_committed(self);
    if (!et_traits(document)->has_code)
        return et_runnable_plan(document, problems);
    return self->check->plan ? et_plan_ref(self->check->plan) : NULL;
}

const EtDiagnostics *et_editor_problems(EtEditor *self)
{
    return self->check->shown;
}

guint et_editor_count_waiting(EtEditor *self)
{
    return self->check->problems->len - self->check->shown->len;
}

void et_editor_show_waiting(EtEditor *self, bool shown)
{
    self->asked_below = shown ? et_document_handle_limit(self->document) : ET_NONE;
    show_problems(self);
}
