#include "editing/editor.h"

#include "analysis/check.h"
#include "automata/chart.h"
#include "editing/structure/placement.h"
#include "editing/structure/push.h"
#include "editing/views.h"

#include <gio/gio.h>

enum {
    /* A snapshot costs about 12 bytes a record, so history stays near 100 MiB at most. */
    MAX_HISTORY_RECORDS = 8 * 1000 * 1000,
    MAX_HISTORY_STEPS = 10000,
    MIN_HISTORY_STEPS = 20,
    /* Checking more records than this would be felt while typing. */
    MAX_RECORDS_CHECKED_AT_ONCE = 1500,
};

typedef struct {
    EtDocument *document;
    EtInts selection;
} Step;

typedef struct {
    EtDocument *document; /* a snapshot, for a check in the background */
    guint revision;
    EtPlan *plan;
    EtDiagnostics *problems;
} Check;

enum {
    PROP_MODIFIED = 1,
    PROP_CAN_UNDO,
    PROP_CAN_REDO,
    N_PROPERTIES
};

struct _EtEditor {
    GObject parent_instance;
    EtDocument *document;
    EtDocument *saved;
    Step *before;     /* the start of the open gesture */
    EtPlaces *places; /* likewise */
    int depth;
    GQueue undo, redo;        /* of Step, the nearest first */
    bool flags[N_PROPERTIES]; /* as last notified */

    EtInts selection;
    GHashTable *selected; /* the same handles, as a set */
    EtViews views;

    guint revision;
    Check *check;
    bool checking;
};

enum {
    CHANGED,
    COMMITTED,
    LOADED,
    SELECTION_CHANGED,
    OPENED,
    CHECKED,
    N_SIGNALS
};

static guint signals[N_SIGNALS];
static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_FINAL_TYPE(EtEditor, et_editor, G_TYPE_OBJECT)

static Step *step_new(EtDocument *document, EtInts selection)
{
    Step *step = g_new(Step, 1);
    *step = (Step){document, et_ints_copy(selection)};
    return step;
}

static void step_free(gpointer data)
{
    Step *step = data;
    et_document_free(step->document);
    et_ints_clear(&step->selection);
    g_free(step);
}

static Check *check_new(guint revision)
{
    Check check = {.revision = revision, .problems = et_diagnostics_new()};
    return g_memdup2(&check, sizeof check);
}

static void check_free(gpointer data)
{
    Check *check = data;
    et_document_free(check->document);
    g_clear_pointer(&check->plan, et_plan_unref);
    g_ptr_array_unref(check->problems);
    g_free(check);
}

/* The document without the changes of an open gesture. */
static const EtDocument *committed_document(EtEditor *self)
{
    return self->before ? self->before->document : self->document;
}

static void publish_check(EtEditor *self, Check *check)
{
    Check *old = self->check;
    self->check = check;
    g_signal_emit(self, signals[CHECKED], 0);
    check_free(old);
}

void et_editor_check_now(EtEditor *self)
{
    if (self->check->revision == self->revision)
        return;
    Check *check = check_new(self->revision);
    check->plan = et_check(committed_document(self), check->problems);
    publish_check(self, check);
}

static void check_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Check *check = data;
    check->plan = et_check(check->document, check->problems);
    g_clear_pointer(&check->document, et_document_free);
    g_task_return_pointer(task, check, check_free);
}

static void start_check(EtEditor *self);

static void finish_check(GObject *source, GAsyncResult *result, gpointer data)
{
    EtEditor *self = ET_EDITOR(source);
    Check *check = g_task_propagate_pointer(G_TASK(result), NULL);
    self->checking = false;
    if (check->revision == self->revision && self->check->revision != self->revision) {
        publish_check(self, check);
        return;
    }
    check_free(check);
    start_check(self);
}

static void start_check(EtEditor *self)
{
    if (et_document_handle_limit(self->document) <= MAX_RECORDS_CHECKED_AT_ONCE)
        et_editor_check_now(self);
    if (self->checking || self->check->revision == self->revision)
        return;
    Check *check = check_new(self->revision);
    check->document = et_document_snapshot(committed_document(self));
    g_autoptr(GTask) task = g_task_new(self, NULL, finish_check, NULL);
    g_task_set_task_data(task, check, NULL);
    self->checking = true;
    g_task_run_in_thread(task, check_in_thread);
}

/* Keeps those of the handles that exist, each once. True if the selection is now different. */
static bool store_selection(EtEditor *self, EtInts handles)
{
    EtInts kept = {0};
    g_hash_table_remove_all(self->selected);
    ET_EACH (handle, handles)
        if (et_document_get(self->document, handle) &&
            g_hash_table_add(self->selected, GINT_TO_POINTER(handle)))
            et_ints_add(&kept, handle);
    bool differs = !et_ints_equal(kept, self->selection);
    /* A list that stays the same may be borrowed. */
    et_ints_clear(differs ? &self->selection : &kept);
    if (differs)
        self->selection = kept;
    return differs;
}

static void update_flag(EtEditor *self, int property, bool value)
{
    if (self->flags[property] == value)
        return;
    self->flags[property] = value;
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

static void update_flags(EtEditor *self)
{
    update_flag(self, PROP_MODIFIED, !et_document_equal(committed_document(self), self->saved));
    update_flag(self, PROP_CAN_UNDO, et_editor_can_undo(self));
    update_flag(self, PROP_CAN_REDO, et_editor_can_redo(self));
}

static void lead_out(EtEditor *self)
{
    if (et_views_lead_out(&self->views, self->document, self->selection))
        g_signal_emit(self, signals[OPENED], 0);
}

/* Tells the views of a change; `last` is the last of CHANGED, COMMITTED and LOADED to emit. */
static void announce(EtEditor *self, EtInts selection, int last)
{
    bool selection_differs = store_selection(self, selection);
    et_views_mark_stale(&self->views);
    /* A drag only borrows a state from its parent. */
    if (last != CHANGED)
        lead_out(self);
    for (int signal = CHANGED; signal <= last; signal++)
        g_signal_emit(self, signals[signal], 0);
    if (selection_differs)
        g_signal_emit(self, signals[SELECTION_CHANGED], 0);
    if (last == CHANGED)
        return;
    update_flags(self);
    start_check(self);
}

static void forget_documents(EtEditor *self)
{
    g_queue_clear_full(&self->undo, step_free);
    g_queue_clear_full(&self->redo, step_free);
    g_clear_pointer(&self->before, step_free);
    g_clear_pointer(&self->document, et_document_free);
    g_clear_pointer(&self->saved, et_document_free);
    g_clear_pointer(&self->places, g_array_unref);
    et_views_reset(&self->views);
    self->depth = 0;
}

EtEditor *et_editor_new(EtDocument *document)
{
    EtEditor *self = g_object_new(ET_TYPE_EDITOR, NULL);
    et_editor_load(self, document);
    return self;
}

void et_editor_load(EtEditor *self, EtDocument *document)
{
    forget_documents(self);
    self->document = document;
    self->saved = et_document_snapshot(document);
    /* The last check speaks of another document's handles. */
    Check *stale = self->check;
    self->check = check_new(self->revision++);
    announce(self, (EtInts){0}, LOADED);
    check_free(stale);
}

const EtDocument *et_editor_document(EtEditor *self)
{
    return self->document;
}

EtDocument *et_editor_begin(EtEditor *self)
{
    if (self->depth++ > 0)
        return self->document;
    self->before = step_new(et_document_snapshot(self->document), self->selection);
    g_clear_pointer(&self->places, g_array_unref);
    self->places = et_places_new(et_views_whole(&self->views, self->document));
    return self->document;
}

void et_editor_preview(EtEditor *self)
{
    announce(self, self->selection, CHANGED);
}

static void trim_history(EtEditor *self)
{
    int affordable = MAX_HISTORY_RECORDS / et_document_handle_limit(self->document);
    while (self->undo.length > (guint)CLAMP(affordable, MIN_HISTORY_STEPS, MAX_HISTORY_STEPS))
        step_free(g_queue_pop_tail(&self->undo));
}

/* The step that undoes the gesture, if this closes the outermost pair. A load closes them all. */
static Step *close_gesture(EtEditor *self)
{
    if (self->depth == 0 || --self->depth > 0)
        return NULL;
    return g_steal_pointer(&self->before);
}

static void make_room(EtEditor *self)
{
    et_views_mark_stale(&self->views);
    et_push_aside(et_views_whole(&self->views, self->document), self->document, self->places);
}

static void commit(EtEditor *self, bool joins_last_step)
{
    Step *before = close_gesture(self);
    if (!before)
        return;
    et_views_keep_collapsed(&self->views, self->document, before->document, self->selection);
    bool changed = !et_document_equal(before->document, self->document);
    if (changed && !joins_last_step)
        g_queue_push_head(&self->undo, before);
    else
        step_free(before);
    if (changed) {
        make_room(self);
        g_queue_clear_full(&self->redo, step_free);
        trim_history(self);
        self->revision++;
    }
    announce(self, self->selection, COMMITTED);
}

void et_editor_commit(EtEditor *self)
{
    commit(self, false);
}

guint et_editor_revision(EtEditor *self)
{
    return self->revision;
}

void et_editor_commit_onto(EtEditor *self, guint revision)
{
    commit(self, revision == self->revision && self->undo.length > 0);
}

/* Takes the step. */
static void restore(EtEditor *self, Step *step)
{
    et_document_free(self->document);
    self->document = g_steal_pointer(&step->document);
    announce(self, step->selection, COMMITTED);
    step_free(step);
}

void et_editor_cancel(EtEditor *self)
{
    Step *before = close_gesture(self);
    if (before)
        restore(self, before);
}

bool et_editor_can_undo(EtEditor *self)
{
    return self->undo.length > 0;
}

bool et_editor_can_redo(EtEditor *self)
{
    return self->redo.length > 0;
}

static void travel(EtEditor *self, GQueue *from, GQueue *to)
{
    if (self->depth > 0 || from->length == 0)
        return;
    g_queue_push_head(to, step_new(g_steal_pointer(&self->document), self->selection));
    self->revision++;
    restore(self, g_queue_pop_head(from));
}

void et_editor_undo(EtEditor *self)
{
    travel(self, &self->undo, &self->redo);
}

void et_editor_redo(EtEditor *self)
{
    travel(self, &self->redo, &self->undo);
}

void et_editor_amend(EtEditor *self, EtAmendment amend, gconstpointer data)
{
    amend(self->document, data);
    if (self->flags[PROP_MODIFIED] || self->before)
        amend(self->saved, data);
    else
        et_editor_mark_saved(self, self->document); /* which keeps their records shared */
    if (self->before)
        amend(self->before->document, data);
    for (GList *link = self->undo.head; link; link = link->next)
        amend(((Step *)link->data)->document, data);
    for (GList *link = self->redo.head; link; link = link->next)
        amend(((Step *)link->data)->document, data);
    announce(self, self->selection, self->before ? CHANGED : COMMITTED);
}

static void pin(EtDocument *document, gconstpointer scene)
{
    et_scene_pin(scene, document);
}

void et_editor_pin(EtEditor *self)
{
    if (et_count_unplaced(self->document) > 0)
        et_editor_amend(self, pin, et_views_whole(&self->views, self->document));
}

bool et_editor_is_modified(EtEditor *self)
{
    return self->flags[PROP_MODIFIED];
}

void et_editor_mark_saved(EtEditor *self, const EtDocument *saved)
{
    et_document_free(self->saved);
    self->saved = et_document_snapshot(saved);
    update_flags(self);
}

void et_editor_mark_unsaved(EtEditor *self)
{
    et_document_free(self->saved);
    self->saved = et_document_new(NULL);
    update_flags(self);
}

EtInts et_editor_selection(EtEditor *self)
{
    return self->selection;
}

bool et_editor_is_selected(EtEditor *self, EtHandle handle)
{
    return g_hash_table_contains(self->selected, GINT_TO_POINTER(handle));
}

void et_editor_select(EtEditor *self, EtInts handles)
{
    if (!store_selection(self, handles))
        return;
    if (!self->before)
        lead_out(self);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void et_editor_select_one(EtEditor *self, EtHandle handle)
{
    et_editor_select(self, (EtInts){&handle, 1});
}

EtHandle et_editor_opened(EtEditor *self)
{
    return self->views.opened;
}

void et_editor_open(EtEditor *self, EtHandle parent)
{
    g_return_if_fail(parent == ET_ROOT || et_has_children(self->document, parent));
    et_editor_pin(self);
    g_auto(EtInts) inside = {0};
    ET_EACH (handle, self->selection)
        if (handle != parent && et_view_holds(self->document, parent, handle))
            et_ints_add(&inside, handle);
    et_editor_select(self, inside);
    if (et_views_open(&self->views, self->document, parent))
        g_signal_emit(self, signals[OPENED], 0);
}

EtScene *et_editor_scene(EtEditor *self)
{
    return et_views_shown(&self->views, self->document);
}

EtPlan *et_editor_plan(EtEditor *self)
{
    return self->check->plan;
}

EtPlan *et_editor_code_plan(EtEditor *self, EtDiagnostics *problems)
{
    const EtDocument *document = committed_document(self);
    if (!et_traits(document)->has_code)
        return et_runnable_plan(document, problems);
    return self->check->plan ? et_plan_ref(self->check->plan) : NULL;
}

const EtDiagnostics *et_editor_problems(EtEditor *self)
{
    return self->check->problems;
}

static void et_editor_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, ET_EDITOR(object)->flags[id]);
}

static void et_editor_finalize(GObject *object)
{
    EtEditor *self = ET_EDITOR(object);
    forget_documents(self);
    et_ints_clear(&self->selection);
    g_hash_table_unref(self->selected);
    check_free(self->check);
    G_OBJECT_CLASS(et_editor_parent_class)->finalize(object);
}

static void et_editor_class_init(EtEditorClass *klass)
{
    static const char *const signal_names[N_SIGNALS] = {
        "changed", "committed", "loaded", "selection-changed", "opened", "checked"};
    static const char *const property_names[N_PROPERTIES] = {NULL, "modified", "can-undo",
                                                             "can-redo"};
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = et_editor_get_property;
    object_class->finalize = et_editor_finalize;
    for (int i = 0; i < N_SIGNALS; i++)
        signals[i] = g_signal_new(signal_names[i], ET_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    for (int i = PROP_MODIFIED; i < N_PROPERTIES; i++)
        properties[i] = g_param_spec_boolean(property_names[i], NULL, NULL, FALSE,
                                             G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);
}

static void et_editor_init(EtEditor *self)
{
    self->selected = g_hash_table_new(NULL, NULL);
    self->check = check_new(0);
}
