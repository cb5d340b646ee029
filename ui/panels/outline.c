#include "panels/outline.h"

#include "editing/names/declare.h"
#include "editing/structure/structure.h"
#include "panels/outline-rows.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

enum {
    INDENT = 10,
    MAX_INDENTS = 7,
};

struct _EtOutline {
    GtkBox parent_instance;
    GtkWidget *search, *nothing, *list;
    EtEditor *editor;
    EtRows *rows;
    EtFolds *folds;
    bool rows_stale, selection_stale;
};

G_DEFINE_FINAL_TYPE(EtOutline, et_outline, GTK_TYPE_BOX)

static const EtDocument *document_of(EtOutline *self)
{
    return et_editor_document(self->editor);
}

static const char *search_text(EtOutline *self)
{
    return gtk_editable_get_text(GTK_EDITABLE(self->search));
}

static void queue_rows(EtOutline *self)
{
    self->rows_stale = true;
    et_refresh_queue(self);
}

static void on_selection_changed(EtOutline *self)
{
    self->selection_stale = true;
    et_refresh_queue(self);
}

static void on_loaded(EtOutline *self)
{
    g_hash_table_remove_all(self->folds);
}

static void open_way_to_selection(EtOutline *self)
{
    EtInts selection = et_editor_selection(self->editor);
    const EtRecord *record =
        selection.n == 1 ? et_document_get(document_of(self), selection.at[0]) : NULL;
    if (!record || (record->kind != ET_KIND_STATE && record->kind != ET_KIND_TRANSITION))
        return;
    if (record->kind == ET_KIND_TRANSITION)
        self->rows_stale |= et_outline_set_open(
            document_of(self), self->folds, &(EtRow){ET_OUTLINE_TRANSITIONS, record->owner}, true);
    for (EtHandle above = record->owner; above > ET_ROOT;
         above = et_document_get(document_of(self), above)->owner)
        self->rows_stale |= et_outline_set_open(document_of(self), self->folds,
                                                &(EtRow){ET_OUTLINE_RECORD, .handle = above}, true);
}

static void refresh(EtOutline *self)
{
    if (self->selection_stale)
        open_way_to_selection(self);
    if (self->rows_stale)
        et_rows_replace(self->rows,
                        et_outline_rows(document_of(self), self->folds, search_text(self)));
    if (self->selection_stale)
        et_rows_reveal_selection(self->rows, self->list);
    self->rows_stale = self->selection_stale = false;
    gtk_widget_set_visible(self->nothing, !et_rows_get(self->rows, 0));
}

static bool set_open(EtOutline *self, const EtRow *row, bool open)
{
    bool changed = row && et_outline_set_open(document_of(self), self->folds, row, open);
    if (changed)
        queue_rows(self);
    return changed;
}

static void toggle(EtOutline *self, const EtRow *row)
{
    set_open(self, row, !et_outline_is_open(document_of(self), self->folds, row));
}

static void on_toggle_clicked(GtkWidget *button, EtOutline *self)
{
    toggle(self, et_row_of(button));
}

static void add_record(EtOutline *self, EtKind kind)
{
    EtDocument *document = et_editor_begin(self->editor);
    EtHandle handle = kind == ET_KIND_STATE
                          ? et_new_state(document, et_editor_opened(self->editor), NULL)
                          : et_declare_new(document, kind, ET_ROOT);
    et_editor_commit(self->editor);
    set_open(self, &(EtRow){ET_OUTLINE_HEADING, (int)kind}, true);
    et_editor_select_one(self->editor, handle);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.reveal", "i", handle);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.inspect", "s", "");
}

static bool can_add(const EtRow *row)
{
    return row->role == ET_OUTLINE_HEADING && row->detail != ET_KIND_TRANSITION &&
           row->detail <= ET_KIND_EVENT;
}

static void delete_records(EtOutline *self, EtInts handles)
{
    g_auto(EtInts) doomed = {0};
    ET_EACH (handle, handles)
        if (handle != ET_ROOT)
            et_ints_add(&doomed, handle);
    et_document_remove(et_editor_begin(self->editor), doomed);
    et_editor_commit(self->editor);
}

static void on_row_button(GtkWidget *button, EtOutline *self)
{
    EtRow row = *et_row_of(button);
    if (can_add(&row))
        add_record(self, row.detail);
    else
        delete_records(self, (EtInts){&row.handle, 1});
}

/* Setting a tooltip asks the display where the pointer is, too slow for each row that scrolls in.
 */
static gboolean show_cut_text(GtkLabel *label, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
    gtk_tooltip_set_text(tooltip, gtk_label_get_text(label));
    return pango_layout_is_ellipsized(gtk_label_get_layout(label));
}

static GtkWidget *make_row(gpointer data)
{
    GtkWidget *expander = et_icon_button_new("pan-down-symbolic", _("Open or Close"));
    GtkWidget *label = et_label_new(NULL, NULL);
    GtkWidget *remark = et_label_new(NULL, "dim-label");
    GtkWidget *button = et_icon_button_new("list-add-symbolic", _("Add"));
    /* The keyboard has Left, Right, Insert and Delete, so Tab need not stop on every row. */
    gtk_widget_set_can_focus(expander, FALSE);
    gtk_widget_set_can_focus(button, FALSE);
    /* The remark gets only the room that the name leaves. */
    g_object_set(remark, "hexpand", TRUE, "max-width-chars", 1, "margin-start", 4, NULL);
    gtk_widget_add_css_class(remark, "caption");
    gtk_widget_set_has_tooltip(label, TRUE);
    g_signal_connect(label, "query-tooltip", G_CALLBACK(show_cut_text), NULL);
    g_signal_connect(expander, "clicked", G_CALLBACK(on_toggle_clicked), data);
    g_signal_connect(button, "clicked", G_CALLBACK(on_row_button), data);
    return et_line_new(2, expander, label, remark, button, NULL);
}

static void fill_button(GtkWidget *button, const EtRow *row)
{
    static const char *const adding[ET_N_KINDS] = {
        [ET_KIND_STATE] = N_("Add a State"),         [ET_KIND_VARIABLE] = N_("Add a Variable"),
        [ET_KIND_CONDITION] = N_("Add a Condition"), [ET_KIND_ACTION] = N_("Add an Action"),
        [ET_KIND_EVENT] = N_("Add an Event"),
    };
    const char *title = can_add(row) ? _(adding[row->detail]) : _("Delete");
    gtk_widget_set_visible(button, can_add(row) || row->handle > ET_ROOT);
    gtk_button_set_icon_name(GTK_BUTTON(button),
                             can_add(row) ? "list-add-symbolic" : "user-trash-symbolic");
    et_tooltip_update(button, title);
    et_set_accessible_name(button, title);
    et_set_css_class(button, "on-hover", !can_add(row));
}

static void describe_row(EtOutline *self, GtkWidget *box, const EtRow *row, bool can_open,
                         bool open)
{
    GtkAccessible *item = GTK_ACCESSIBLE(gtk_widget_get_parent(box));
    g_autofree char *speech = et_outline_speech(document_of(self), row);
    gtk_accessible_update_property(item, GTK_ACCESSIBLE_PROPERTY_LABEL, speech,
                                   GTK_ACCESSIBLE_PROPERTY_LEVEL, row->depth + 1, -1);
    if (can_open)
        gtk_accessible_update_state(item, GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
    else
        gtk_accessible_reset_state(item, GTK_ACCESSIBLE_STATE_EXPANDED);
}

static void fill_row(GtkWidget *box, const EtRow *row, gpointer data)
{
    EtOutline *self = data;
    const EtDocument *document = document_of(self);
    bool flat = *search_text(self);
    bool can_open = !flat && et_outline_can_open(document, row);
    bool open = can_open && et_outline_is_open(document, self->folds, row);
    GtkWidget *expander = gtk_widget_get_first_child(box);
    gtk_button_set_icon_name(GTK_BUTTON(expander), open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_widget_set_child_visible(expander, can_open);
    gtk_widget_set_margin_start(expander, MIN(row->depth, MAX_INDENTS) * INDENT);
    GtkWidget *label = gtk_widget_get_next_sibling(expander);
    g_autofree char *text = et_outline_text(document, row, flat);
    gtk_label_set_text(GTK_LABEL(label), text);
    et_set_css_class(label, "heading", row->depth == 0);
    et_set_css_class(label, "caption",
                     row->role == ET_OUTLINE_TRANSITIONS ||
                         et_document_transition(document, row->handle));
    GtkWidget *remark = gtk_widget_get_next_sibling(label);
    gtk_label_set_text(GTK_LABEL(remark), et_outline_remark(document, row));
    fill_button(gtk_widget_get_last_child(box), row);
    describe_row(self, box, row, can_open, open);
}

static void on_chosen(EtOutline *self, guint position)
{
    const EtRow *row = et_rows_get(self->rows, position);
    if (row->role == ET_OUTLINE_EVENT)
        g_signal_emit_by_name(self, "event-chosen", row->name);
    else if (row->handle > ET_ROOT)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.reveal", "i", row->handle);
}

static void on_activate(EtOutline *self, guint position)
{
    const EtRow *row = et_rows_get(self->rows, position);
    if (row->role == ET_OUTLINE_HEADING || row->role == ET_OUTLINE_TRANSITIONS) {
        toggle(self, row);
        return;
    }
    gtk_selection_model_select_item(GTK_SELECTION_MODEL(self->rows), position, TRUE);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.inspect", "s", "");
}

static gboolean on_list_key(EtOutline *self, guint key, guint code, GdkModifierType modifiers)
{
    GtkWidget *item = gtk_widget_get_focus_child(self->list);
    const EtRow *row = item ? et_row_of(gtk_widget_get_first_child(item)) : NULL;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        set_open(self, row, key == GDK_KEY_Right);
    else if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete)
        delete_records(self, et_editor_selection(self->editor));
    else if ((key == GDK_KEY_Insert || key == GDK_KEY_plus) && row && can_add(row))
        add_record(self, row->detail);
    else if (key == GDK_KEY_F2)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.inspect", "s", "");
    else
        return FALSE;
    return TRUE;
}

/* Each Enter goes on to the next match. */
static void on_search_entered(EtOutline *self)
{
    et_refresh_flush(self);
    GtkSelectionModel *model = GTK_SELECTION_MODEL(self->rows);
    guint count = g_list_model_get_n_items(G_LIST_MODEL(model));
    guint current = 0;
    for (guint i = 0; i < count; i++)
        if (gtk_selection_model_is_selected(model, i))
            current = i;
    for (guint step = 1; step <= count; step++) {
        if (et_rows_get(self->rows, (current + step) % count)->role != ET_OUTLINE_HEADING) {
            gtk_selection_model_select_item(model, (current + step) % count, TRUE);
            return;
        }
    }
}

static void on_search_stopped(EtOutline *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    on_selection_changed(self);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", "");
}

static void et_outline_class_init(EtOutlineClass *class)
{
    GtkWidgetClass *widget_class = et_use_template(class, "panels/outline.ui");
    et_signal_new(class, "event-chosen", G_TYPE_STRING);
    gtk_widget_class_bind_template_child(widget_class, EtOutline, search);
    gtk_widget_class_bind_template_child(widget_class, EtOutline, nothing);
    gtk_widget_class_bind_template_child(widget_class, EtOutline, list);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_search_entered);
    gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
}

static void et_outline_init(EtOutline *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->folds = et_own(self, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    self->rows_stale = true;
    et_refresh_install(self, refresh);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(queue_rows), self);
    et_on_key(self->list, GTK_PHASE_CAPTURE, self, on_list_key);
}

GtkWidget *et_outline_new(EtEditor *editor)
{
    EtOutline *self = g_object_new(ET_TYPE_OUTLINE, NULL);
    self->editor = et_hold(self, editor);
    self->rows = et_rows_new(self, editor);
    et_rows_show_in(self->rows, GTK_WIDGET(self->list), make_row, fill_row, self);
    et_follow(self, self->rows, "chosen", on_chosen);
    et_follow(self, editor, "committed", queue_rows);
    et_follow(self, editor, "loaded", on_loaded);
    et_follow(self, editor, "selection-changed", on_selection_changed);
    return GTK_WIDGET(self);
}

void et_outline_find(EtOutline *self)
{
    gtk_widget_grab_focus(self->search);
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}
