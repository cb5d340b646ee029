#include "widgets/picker.h"

#include "editing/commands/field-text.h"
#include "editing/commands/picking.h"
#include "editing/names/examples.h"
#include "editing/names/uses.h"
#include "lang/label.h"
#include "widgets/controls.h"
#include "widgets/rows.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_ROWS_WITHOUT_FILTER = 6
};

struct _EtPicker {
    GtkBox parent_instance;
    GtkWidget *joiners, *search, *empty;
    GtkToggleButton *or_button, *not_button;
    GtkListView *list;
    EtEditor *editor;
    EtRows *rows;
    EtHandle handle;
    char *key;
    EtTextKind kind;
};

G_DEFINE_FINAL_TYPE(EtPicker, et_picker, GTK_TYPE_BOX)

static void add_records(EtPicker *self, GArray *rows, EtKind kind)
{
    const EtDocument *document = et_editor_document(self->editor);
    ET_EACH (handle, et_document_all(document, kind)) {
        const EtRecord *record = et_document_get(document, handle);
        bool visible = true;
        if (kind == ET_KIND_VARIABLE)
            visible = !((const EtDeclaration *)record)->constant &&
                      et_document_is_within(document, self->handle, record->owner);
        else if (g_str_equal(self->key, "initial"))
            visible =
                handle != self->handle && et_document_is_within(document, handle, self->handle);
        if (visible)
            g_array_append_val(
                rows, ((EtRow){.handle = handle, .name = et_record_summary(document, handle)}));
    }
}

static void add_events(EtPicker *self, GArray *rows)
{
    g_auto(GStrv) events = et_event_names(et_editor_document(self->editor));
    if (et_traits(et_editor_document(self->editor))->has_code)
        g_array_append_val(rows, ((EtRow){.name = g_strdup(ET_EXAMPLE_TIMER)}));
    for (int i = 0; events[i]; i++)
        g_array_append_val(rows, ((EtRow){.name = g_strdup(events[i])}));
    for (int i = 0; et_frame_names[i]; i++)
        g_array_append_val(rows, ((EtRow){.name = g_strdup(et_frame_names[i])}));
}

static void refresh(EtPicker *self)
{
    g_autoptr(GArray) all = et_row_array_new();
    if (self->kind == ET_TEXT_TRIGGER) {
        add_events(self, all);
    } else if (self->kind == ET_TEXT_EXPRESSION) {
        add_records(self, all, ET_KIND_CONDITION);
        add_records(self, all, ET_KIND_VARIABLE);
    } else {
        add_records(self, all, self->kind == ET_TEXT_CODE ? ET_KIND_ACTION : ET_KIND_STATE);
    }
    GArray *rows = et_row_array_new();
    const char *filter = gtk_editable_get_text(GTK_EDITABLE(self->search));
    for (guint i = 0; i < all->len; i++) {
        EtRow *row = &g_array_index(all, EtRow, i);
        if (et_text_matches(row->name, filter)) {
            g_array_append_val(rows, *row);
            row->name = NULL;
        }
    }
    gtk_widget_set_visible(self->search, all->len > MAX_ROWS_WITHOUT_FILTER);
    gtk_widget_set_visible(self->empty, all->len == 0);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->list)), all->len > 0);
    et_rows_replace(self->rows, rows);
}

static void close_popover(EtPicker *self)
{
    GtkWidget *popover = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER);
    if (popover)
        gtk_popover_popdown(GTK_POPOVER(popover));
}

static char *text_with(EtPicker *self, const EtRow *row)
{
    const EtDocument *document = et_editor_document(self->editor);
    const EtDeclaration *picked = et_document_declaration(document, row->handle);
    g_autofree char *text = et_field_text_get(document, self->handle, self->key);
    if (self->kind == ET_TEXT_CODE)
        return et_code_add(text, picked);
    if (self->kind == ET_TEXT_EXPRESSION)
        return et_guard_add(
            text, gtk_toggle_button_get_active(self->or_button) ? ET_JOIN_OR : ET_JOIN_AND,
            gtk_toggle_button_get_active(self->not_button), picked);
    if (self->kind == ET_TEXT_TRIGGER && g_str_equal(row->name, ET_EXAMPLE_TIMER))
        return g_strdup(row->name);
    GString *name = g_string_new(NULL);
    if (self->kind == ET_TEXT_TRIGGER)
        et_append_event_name(name, row->name);
    else
        g_string_append(name, et_document_state(document, row->handle)->id);
    return g_string_free(name, FALSE);
}

static void on_picked(EtPicker *self, guint position)
{
    g_autofree char *text = text_with(self, et_rows_get(self->rows, position));
    bool taken =
        et_field_text_set(et_editor_begin(self->editor), self->handle, self->key, text, NULL);
    et_editor_commit(self->editor);
    gtk_toggle_button_set_active(self->not_button, FALSE);
    if (!taken)
        gtk_widget_error_bell(GTK_WIDGET(self));
    else if (self->kind == ET_TEXT_TRIGGER || self->kind == ET_TEXT_STATES)
        close_popover(self);
}

/* The inspector lists the uses of a selected declaration. */
static void on_show_uses(GtkWidget *button, EtPicker *self)
{
    EtHandle picked = et_row_of(button)->handle;
    close_popover(self);
    et_editor_select_one(self->editor, picked);
    gtk_widget_activate_action(button, "win.inspect", "s", "");
}

static GtkWidget *make_row(gpointer data)
{
    GtkWidget *label = et_label_new(NULL, NULL);
    GtkWidget *uses = et_icon_button_new("edit-find-symbolic", _("Show Where It Is Used"));
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 24, NULL);
    g_signal_connect(uses, "clicked", G_CALLBACK(on_show_uses), data);
    return et_line_new(6, label, uses, NULL);
}

static void fill_row(GtkWidget *box, const EtRow *row, gpointer data)
{
    EtPicker *self = data;
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), row->name);
    gtk_widget_set_visible(gtk_widget_get_last_child(box),
                           self->kind == ET_TEXT_CODE || self->kind == ET_TEXT_EXPRESSION);
}

static void et_picker_class_init(EtPickerClass *class)
{
    GtkWidgetClass *widget_class = et_use_template(class, "widgets/picker.ui");
    gtk_widget_class_bind_template_child(widget_class, EtPicker, joiners);
    gtk_widget_class_bind_template_child(widget_class, EtPicker, search);
    gtk_widget_class_bind_template_child(widget_class, EtPicker, empty);
    gtk_widget_class_bind_template_child(widget_class, EtPicker, or_button);
    gtk_widget_class_bind_template_child(widget_class, EtPicker, not_button);
    gtk_widget_class_bind_template_child(widget_class, EtPicker, list);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
}

static void et_picker_init(EtPicker *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = et_rows_new(self, NULL);
    et_rows_show_in(self->rows, GTK_WIDGET(self->list), make_row, fill_row, self);
    et_refresh_install(self, refresh);
    et_refresh_on(self, self->search, "changed");
}

bool et_picker_serves(EtEditor *editor, EtHandle handle, const char *key)
{
    EtTextKind kind = ET_TEXT_CODE;
    return et_field_text_kind(et_editor_document(editor), handle, key, &kind) &&
           kind != ET_TEXT_LABEL && kind != ET_TEXT_SCRIPT &&
           (kind != ET_TEXT_EXPRESSION || g_str_equal(key, "guard"));
}

GtkWidget *et_picker_new(EtEditor *editor, EtHandle handle, const char *key)
{
    EtPicker *self = g_object_new(ET_TYPE_PICKER, NULL);
    self->editor = et_hold(self, editor);
    self->handle = handle;
    self->key = et_own(self, g_strdup(key), g_free);
    et_field_text_kind(et_editor_document(editor), handle, key, &self->kind);
    gtk_widget_set_visible(self->joiners, self->kind == ET_TEXT_EXPRESSION);
    et_refresh_on(self, editor, "committed");
    et_refresh_flush(self);
    return GTK_WIDGET(self);
}
