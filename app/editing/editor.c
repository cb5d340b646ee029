#include "editing/editor-private.h"

#include "editing/structure/placement.h"

enum {
    /* A snapshot costs about 12 bytes a record, so history stays near 100 MiB at most. */
    MAX_HISTORY_RECORDS = 8 * 1000 * 1000,
    MAX_HISTORY_STEPS = 10000,
    MIN_HISTORY_STEPS = 20,
};

enum {
    CHANGED,
    COMMITTED,
    LOADED,
    SELECTION_CHANGED,
    OPENED,
    CHECKED,
    TYPED,
    N_SIGNALS
};

static guint signals[N_SIGNALS];
static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_FINAL_TYPE(EtEditor, et_editor, G_TYPE_OBJECT)

static EtUndoStep *step_new(EtDocument *document, EtInts selection)
{
    EtUndoStep *step = g_new(EtUndoStep, 1);
    *step = (EtUndoStep){document, et_ints_copy(selection)};
    return step;
}

static void step_free(gpointer data)
{
    EtUndoStep *step = data;
    et_document_free(step->document);
    et_ints_clear(&step->selection);
    g_free(step);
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
    update_flag(self, PROP_MODIFIED, !et_document_equal(et_editor_committed(self), self->saved));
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
    et_editor_start_check(self);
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
    self->asked_below = ET_NONE;
    g_weak_ref_set(&self->typist, NULL);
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
    EtCheckRun *stale = self->check;
    self->check = et_check_run_new(self->revision++);
    announce(self, (EtInts){0}, LOADED);
    et_check_run_free(stale);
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
static EtUndoStep *close_gesture(EtEditor *self)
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
    EtUndoStep *before = close_gesture(self);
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
static void restore(EtEditor *self, EtUndoStep *step)
{
    et_document_free(self->document);
    self->document = g_steal_pointer(&step->document);
    announce(self, step->selection, COMMITTED);
    step_free(step);
}

void et_editor_cancel(EtEditor *self)
{
    EtUndoStep *before = close_gesture(self);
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
        amend(((EtUndoStep *)link->data)->document, data);
    for (GList *link = self->redo.head; link; link = link->next)
        amend(((EtUndoStep *)link->data)->document, data);
    announce(self, self->selection, self->before ? CHANGED : COMMITTED);
}

void et_editor_set_typing(EtEditor *self, gpointer field, EtAmendment store)
{
    g_autoptr(GObject) typist = g_weak_ref_get(&self->typist);
    if (!store && typist != field)
        return;
    g_weak_ref_set(&self->typist, store ? field : NULL);
    self->store_typed = store;
    g_signal_emit(self, signals[TYPED], 0);
}

EtDocument *et_editor_unsaved_work(EtEditor *self)
{
    g_autoptr(GObject) typist = g_weak_ref_get(&self->typist);
    g_autoptr(EtDocument) work = et_document_snapshot(self->document);
    if (typist)
        self->store_typed(work, typist);
    bool differs = et_editor_is_modified(self) || (typist && !et_document_equal(work, self->saved));
    return differs ? g_steal_pointer(&work) : NULL;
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
    et_check_run_free(self->check);
    G_OBJECT_CLASS(et_editor_parent_class)->finalize(object);
}

static void et_editor_class_init(EtEditorClass *klass)
{
    static const char *const signal_names[N_SIGNALS] = {
        "changed", "committed", "loaded", "selection-changed", "opened", "checked", "typed"};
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
    self->check = et_check_run_new(0);
}
