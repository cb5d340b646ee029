#include "widgets/text-field.h"

#include "editing/commands/field-text.h"
#include "editing/names/rename.h"
#include "model/fields.h"
#include "widgets/completer.h"
#include "widgets/controls.h"
#include "widgets/offers.h"
#include "widgets/text-area.h"

#include <string.h>

struct _EtTextField {
    GtkBox parent_instance;
    EtEditor *editor;
    EtHandle handle;
    char *key;
    char *event;
    GtkWidget *input;      /* a GtkEntry or a GtkTextView */
    GtkTextBuffer *buffer; /* NULL for an entry */
    GtkWidget *mistakes;
    char *shown;            /* the document's text, which the user's may differ from */
    EtDiagnostics *refusal; /* why the user's text was not taken, or NULL */
    bool is_prose;          /* Enter starts a new line */
};

G_DEFINE_FINAL_TYPE(EtTextField, et_text_field, GTK_TYPE_BOX)

static char *stored_text(EtTextField *self)
{
    if (self->event)
        return g_strdup(self->event);
    return et_field_text_get(et_editor_document(self->editor), self->handle, self->key);
}

static bool is_dirty(EtTextField *self)
{
    g_autofree char *text = et_text_of(self->input);
    return !g_str_equal(text, self->shown);
}

static void clear_underlines(EtTextField *self)
{
    if (self->buffer)
        et_untag(self->buffer, "mistake");
    else if (gtk_entry_get_attributes(GTK_ENTRY(self->input)))
        gtk_entry_set_attributes(GTK_ENTRY(self->input), NULL);
}

static void underline(EtTextField *self, int start, int end)
{
    g_autofree char *text = et_text_of(self->input);
    if (start >= end || end > (int)strlen(text))
        return;
    if (self->buffer) {
        et_tag(self->buffer, "mistake", text, start, end);
        return;
    }
    PangoAttrList *old = gtk_entry_get_attributes(GTK_ENTRY(self->input));
    g_autoptr(PangoAttrList) attributes = old ? pango_attr_list_copy(old) : pango_attr_list_new();
    PangoAttribute *wave = pango_attr_underline_new(PANGO_UNDERLINE_ERROR);
    wave->start_index = (guint)start;
    wave->end_index = (guint)end;
    pango_attr_list_insert(attributes, wave);
    gtk_entry_set_attributes(GTK_ENTRY(self->input), attributes);
}

/* `said` gathers the messages, to say each once. */
static void show_mistake(EtTextField *self, const EtDiagnostic *problem, GString *said)
{
    g_autofree char *message = et_capitalised(problem->message);
    if (strstr(said->str, message))
        return;
    g_string_append_printf(said, "%s%s", said->len ? "\n" : "", message);
    gtk_box_append(GTK_BOX(self->mistakes), et_problem_label_new(problem));
    if (problem->severity == ET_ERROR)
        gtk_widget_add_css_class(self->input, "mistaken");
    if (problem->name)
        et_append_declare_buttons(self->mistakes, ET_OFFER_IN_PANEL, self->editor, self->handle,
                                  problem->name);
}

static void show_mistakes(EtTextField *self)
{
    const EtDiagnostics *problems =
        self->refusal ? self->refusal : et_editor_problems(self->editor);
    g_autoptr(GString) said = g_string_new(NULL);
    et_box_clear(self->mistakes);
    clear_underlines(self);
    gtk_widget_remove_css_class(self->input, "mistaken");
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        int start = problem->start, end = problem->end;
        if (!self->refusal && !et_field_text_locate(et_editor_document(self->editor), self->handle,
                                                    self->key, problem, &start, &end))
            continue;
        show_mistake(self, problem, said);
        underline(self, start, end);
    }
    gtk_widget_set_visible(self->mistakes, said->len > 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->input), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   said->str, -1);
}

static bool store(const EtTextField *self, EtDocument *document, EtDiagnostics *problems)
{
    g_autofree char *text = g_strstrip(et_text_of(self->input));
    return self->event ? et_rename_event(document, self->event, text, problems)
                       : et_field_text_set(document, self->handle, self->key, text, problems);
}

static void store_typed(EtDocument *document, gconstpointer self)
{
    store(self, document, NULL);
}

static void on_text_changed(EtTextField *self)
{
    et_editor_set_typing(self->editor, self, is_dirty(self) ? store_typed : NULL);
}

static void show_stored(EtTextField *self)
{
    g_free(self->shown);
    self->shown = stored_text(self);
    g_clear_pointer(&self->refusal, g_ptr_array_unref);
    if (is_dirty(self))
        g_object_set(self->buffer ? (gpointer)self->buffer : self->input, "text", self->shown,
                     NULL);
    on_text_changed(self);
    et_refresh_queue(self);
}

/* What is being typed survives changes to other things. */
static void on_committed(EtTextField *self)
{
    g_autofree char *stored = stored_text(self);
    if (!g_str_equal(stored, self->shown))
        show_stored(self);
}

bool et_text_field_commit(EtTextField *self)
{
    if (!is_dirty(self) && !self->refusal)
        return true;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    bool taken = store(self, et_editor_begin(self->editor), problems);
    if (taken && self->event) {
        g_free(self->event);
        self->event = g_strstrip(et_text_of(self->input));
    }
    et_editor_commit(self->editor);
    if (taken) {
        show_stored(self);
    } else {
        g_clear_pointer(&self->refusal, g_ptr_array_unref);
        self->refusal = g_steal_pointer(&problems);
        et_refresh_queue(self);
    }
    return taken;
}

void et_text_field_commit_focused(GtkWidget *in_window)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(in_window));
    GtkWidget *field = focus ? gtk_widget_get_ancestor(focus, ET_TYPE_TEXT_FIELD) : NULL;
    if (field)
        et_text_field_commit(ET_TEXT_FIELD(field));
}

static void on_activate(EtTextField *self)
{
    if (et_text_field_commit(self))
        g_signal_emit_by_name(self, "entered");
}

static void on_leave(EtTextField *self)
{
    if (!self->refusal || is_dirty(self))
        et_text_field_commit(self);
}

static gboolean on_key(EtTextField *self, guint key, guint code, GdkModifierType modifiers)
{
    if (key == GDK_KEY_Escape && (is_dirty(self) || self->refusal)) {
        show_stored(self);
        return !gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER);
    }
    bool breaks_line =
        modifiers & GDK_SHIFT_MASK || (self->is_prose && !(modifiers & GDK_CONTROL_MASK));
    if (!self->buffer || breaks_line || (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
        return FALSE;
    on_activate(self);
    return TRUE;
}

/* Undo is the document's, but the text widgets would keep these keys even with their own off. */
static gboolean on_undo_key(EtTextField *self, guint key, guint code, GdkModifierType modifiers)
{
    key = gdk_keyval_to_lower(key);
    if (!(modifiers & GDK_CONTROL_MASK) || (key != GDK_KEY_z && key != GDK_KEY_y))
        return FALSE;
    bool redo = key == GDK_KEY_y || modifiers & GDK_SHIFT_MASK;
    if (!redo && (is_dirty(self) || self->refusal))
        show_stored(self);
    else
        gtk_widget_activate_action(GTK_WIDGET(self), redo ? "win.redo" : "win.undo", NULL);
    return TRUE;
}

static void make_entry(EtTextField *self, const char *hint)
{
    self->input = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "enable-undo", FALSE,
                               "width-chars", 4, "max-width-chars", 10, NULL);
    g_signal_connect_swapped(self->input, "activate", G_CALLBACK(on_activate), self);
    g_signal_connect_swapped(self->input, "changed", G_CALLBACK(clear_underlines), self);
}

static void make_text_view(EtTextField *self)
{
    self->input = g_object_new(ET_TYPE_TEXT_AREA, NULL);
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->input));
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_text_buffer_create_tag(self->buffer, "mistake", "underline", PANGO_UNDERLINE_ERROR, NULL);
}

static void build(EtTextField *self, const char *title, const char *hint)
{
    const EtDocument *document = et_editor_document(self->editor);
    const EtRecord *record = et_document_get(document, self->handle);
    const EtField *field = record ? et_field_find(et_fields_of(record->kind), self->key) : NULL;
    EtTextKind kind = ET_TEXT_CODE;
    bool has_names = et_field_text_kind(document, self->handle, self->key, &kind);
    self->is_prose = !has_names || kind == ET_TEXT_SCRIPT;
    if (field && field->type == ET_FIELD_LINES)
        make_text_view(self);
    else
        make_entry(self, hint);
    et_set_accessible_name(self->input, title);
    et_set_css_class(self->input, "code", has_names && kind != ET_TEXT_STATES);

    et_on_key(self->input, self->buffer ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE, self, on_key);
    et_on_key(GTK_WIDGET(self), GTK_PHASE_CAPTURE, self, on_undo_key);
    et_on_leave(self->input, self, on_leave);
    /* The controller added last hears a key first. */
    if (has_names)
        et_completer_attach(self->input, self->editor, kind,
                            kind == ET_TEXT_SCRIPT ||
                                    et_document_declaration(document, self->handle)
                                ? ET_NONE
                                : self->handle);

    self->mistakes = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  3, "visible", FALSE, NULL);
    gtk_box_append(GTK_BOX(self), self->input);
    gtk_box_append(GTK_BOX(self), self->mistakes);
    gtk_widget_set_name(GTK_WIDGET(self), self->key);
    et_refresh_install(self, show_mistakes);
    et_refresh_on(self, self->editor, "checked");
    et_follow(self, self->editor, "committed", on_committed);
    et_follow(self, self->editor, "loaded", show_stored);
    show_stored(self);
    et_follow(self, self->buffer ? (gpointer)self->buffer : self->input, "changed",
              on_text_changed);
}

static gboolean et_text_field_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(ET_TEXT_FIELD(widget)->input);
}

static void et_text_field_dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(ET_TEXT_FIELD(object)->editor, object);
    G_OBJECT_CLASS(et_text_field_parent_class)->dispose(object);
}

static void et_text_field_class_init(EtTextFieldClass *class)
{
    G_OBJECT_CLASS(class)->dispose = et_text_field_dispose;
    GTK_WIDGET_CLASS(class)->grab_focus = et_text_field_grab_focus;
    et_signal_new(class, "entered", G_TYPE_NONE);
}

static void et_text_field_init(EtTextField *self)
{
    et_own_member(self, key, g_free);
    et_own_member(self, event, g_free);
    et_own_member(self, shown, g_free);
    et_own_member(self, refusal, g_ptr_array_unref);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "hexpand", TRUE,
                 NULL);
}

GtkWidget *et_text_field_new(EtEditor *editor, EtHandle handle, const char *key, const char *title,
                             const char *hint)
{
    EtTextField *self = g_object_new(ET_TYPE_TEXT_FIELD, NULL);
    self->editor = et_hold(self, editor);
    self->handle = handle;
    self->key = g_strdup(key);
    build(self, title, hint);
    return GTK_WIDGET(self);
}

GtkWidget *et_text_field_new_for_event(EtEditor *editor, const char *event, const char *title)
{
    EtTextField *self = ET_TEXT_FIELD(et_text_field_new(editor, ET_NONE, "name", title, NULL));
    self->event = g_strdup(event);
    show_stored(self);
    return GTK_WIDGET(self);
}

const char *et_text_field_event(EtTextField *self)
{
    return self->event;
}
