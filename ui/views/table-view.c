#include "views/table-view.h"

#include "editing/commands/field-text.h"
#include "editing/structure/structure.h"
#include "panels/form.h"
#include "panels/titles.h"
#include "views/table-cells.h"
#include "widgets/controls.h"
#include "widgets/text-field.h"

#include <glib/gi18n-lib.h>

enum {
    INDENT = 10,
    MAX_INDENTS = 5,
};

typedef struct {
    EtTableView *table;
    EtColumn column;
    GtkListItemFactory *factory;
} Column;

struct _EtTableView {
    GtkWidget parent_instance;
    GtkWidget *view, *scroller, *footer;
    GtkPopover *popover; /* edits the cell of `opened` and `opened_column` */
    GtkPopover *menu;    /* adds to the state of `opened` */
    EtEditor *editor;
    EtRows *rows;
    Column columns[ET_N_COLUMNS];
    GHashTable *faulty; /* the handles that have errors */
    EtRow opened;
    EtColumn opened_column;
    bool editing, selection_stale;
};

G_DEFINE_FINAL_TYPE(EtTableView, et_table_view, GTK_TYPE_WIDGET)

static const EtDocument *document_of(EtTableView *self)
{
    return et_editor_document(self->editor);
}

static void refresh(EtTableView *self)
{
    const EtDiagnostics *problems = et_editor_problems(self->editor);
    g_hash_table_remove_all(self->faulty);
    for (guint i = 0; i < problems->len; i++)
        if (((EtDiagnostic *)problems->pdata[i])->severity == ET_ERROR)
            g_hash_table_add(self->faulty,
                             GINT_TO_POINTER(((EtDiagnostic *)problems->pdata[i])->subject));
    et_rows_replace(self->rows,
                    et_table_rows(document_of(self), self->editing ? &self->opened : NULL));
    if (self->editing && !et_document_get(document_of(self), self->opened.handle))
        gtk_popover_popdown(self->popover);
}

/* The first error in a cell, or NULL. */
static const char *mistake_in(EtTableView *self, const EtRow *row, const char *key)
{
    const EtDiagnostics *problems = et_editor_problems(self->editor);
    if (!key || !g_hash_table_contains(self->faulty, GINT_TO_POINTER(row->handle)))
        return NULL;
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        int start = 0, end = 0;
        if (problem->severity == ET_ERROR &&
            et_field_text_locate(document_of(self), row->handle, key, problem, &start, &end))
            return problem->message;
    }
    return NULL;
}

static void fill_cell(GtkWidget *cell, const EtRow *row, gpointer data)
{
    const Column *column = data;
    const char *key = et_cell_key(row, column->column);
    bool adds = et_cell_adds(row, column->column);
    bool is_name = row->role == ET_TABLE_STATE && key;
    g_autofree char *text = et_cell_text(document_of(column->table), row, column->column);
    const char *mistake = mistake_in(column->table, row, key);
    GtkWidget *label = gtk_button_get_child(GTK_BUTTON(cell));
    gtk_label_set_text(GTK_LABEL(label), text);
    gtk_widget_set_margin_start(label, is_name ? MIN(row->depth, MAX_INDENTS) * INDENT : 0);
    gtk_widget_set_tooltip_text(cell, mistake || !key ? mistake : text);
    gtk_widget_set_can_target(cell, key || adds);
    gtk_widget_set_focusable(cell, key || adds);
    gtk_accessible_update_property(GTK_ACCESSIBLE(cell), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   et_column_title(column->column), -1);
    et_set_css_class(cell, "state-row", row->role == ET_TABLE_STATE);
    et_set_css_class(cell, "state-name", is_name);
    et_set_css_class(cell, "moment", row->role == ET_TABLE_MOMENT && !key);
    et_set_css_class(label, "dim-label", !key);
    et_set_css_class(label, "error", mistake != NULL);
}

static guint position_of(EtTableView *self, const EtRow *wanted)
{
    const EtRow *row = NULL;
    for (guint i = 0; (row = et_rows_get(self->rows, i)); i++)
        if (et_row_equal(row, wanted))
            return i;
    return GTK_INVALID_LIST_POSITION;
}

static GtkWidget *opened_cell(EtTableView *self)
{
    return et_rows_widget(self->rows, self->columns[self->opened_column].factory,
                          position_of(self, &self->opened));
}

static void point_at(EtTableView *self, GtkPopover *popover, GtkWidget *cell)
{
    graphene_rect_t box;
    if (cell && gtk_widget_compute_bounds(cell, GTK_WIDGET(self), &box) && box.size.height > 0)
        gtk_popover_set_pointing_to(popover,
                                    &(GdkRectangle){(int)box.origin.x, (int)box.origin.y,
                                                    (int)box.size.width, (int)box.size.height});
}

static void show_editor(EtTableView *self)
{
    point_at(self, self->popover, opened_cell(self));
    GtkWidget *form =
        et_cell_editor_new(self->editor, &self->opened, self->opened_column, self->popover);
    gtk_popover_set_child(self->popover, form);
    gtk_popover_popup(self->popover);
    et_form_focus_first(ET_FORM(form));
}

static void on_editor_closed(EtTableView *self)
{
    self->editing = false;
    et_refresh_queue(self);
    if (opened_cell(self))
        gtk_widget_grab_focus(opened_cell(self));
}

static gboolean show_editor_once_placed(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    EtTableView *self = ET_TABLE_VIEW(widget);
    GtkWidget *cell = opened_cell(self);
    if (cell && gtk_widget_get_height(cell) == 0 && gtk_widget_get_mapped(cell))
        return G_SOURCE_CONTINUE;
    self->editing = et_document_get(document_of(self), self->opened.handle) != NULL;
    if (self->editing)
        show_editor(self);
    return G_SOURCE_REMOVE;
}

static void edit_new_row(EtTableView *self, EtRow row, EtColumn column)
{
    self->opened = row;
    self->opened_column = column;
    self->editing = true;
    et_editor_select_one(self->editor, row.handle);
    refresh(self);
    et_list_scroll_to(self->view, position_of(self, &row));
    gtk_widget_add_tick_callback(GTK_WIDGET(self), show_editor_once_placed, NULL, NULL);
}

static void on_cell_clicked(GtkWidget *cell, Column *column)
{
    EtTableView *self = column->table;
    self->opened = *et_row_of(cell);
    self->opened_column = column->column;
    et_editor_select_one(self->editor, self->opened.handle);
    if (et_cell_adds(&self->opened, column->column)) {
        point_at(self, self->menu, cell);
        gtk_popover_popup(self->menu);
    } else if (et_cell_key(&self->opened, column->column)) {
        self->editing = true;
        show_editor(self);
    }
}

static GtkWidget *make_cell(gpointer column)
{
    GtkWidget *label = et_label_new(NULL, NULL);
    GtkWidget *cell = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(cell, "cell");
    g_object_set_data(G_OBJECT(cell), "column", column);
    g_signal_connect(cell, "clicked", G_CALLBACK(on_cell_clicked), column);
    return cell;
}

static void add_state(GtkWidget *widget, const char *action, GVariant *parameter)
{
    EtTableView *self = ET_TABLE_VIEW(widget);
    EtHandle state = et_new_state(et_editor_begin(self->editor), ET_ROOT, NULL);
    et_editor_commit(self->editor);
    edit_new_row(self, (EtRow){ET_TABLE_STATE, .handle = state}, ET_COLUMN_STATE);
}

static void add_transition(GtkWidget *widget, const char *action, GVariant *parameter)
{
    EtTableView *self = ET_TABLE_VIEW(widget);
    EtHandle transition = et_connect(et_editor_begin(self->editor), self->opened.handle, ET_NONE);
    et_editor_commit(self->editor);
    edit_new_row(self, (EtRow){ET_TABLE_TRANSITION, .handle = transition}, ET_COLUMN_EVENT);
}

static void add_code(GtkWidget *widget, const char *action, GVariant *moment)
{
    EtTableView *self = ET_TABLE_VIEW(widget);
    edit_new_row(
        self, (EtRow){ET_TABLE_MOMENT, g_variant_get_int32(moment), .handle = self->opened.handle},
        ET_COLUMN_ACTIONS);
}

/* On a row of code, it clears that code and leaves the state. */
static bool delete_row(EtTableView *self, GtkWidget *focus)
{
    while (focus && !et_row_of(focus))
        focus = gtk_widget_get_first_child(focus);
    if (!focus)
        return false;
    EtRow row = *et_row_of(focus);
    EtDocument *document = et_editor_begin(self->editor);
    if (row.role == ET_TABLE_MOMENT)
        et_field_text_set(document, row.handle, et_moment_names[row.detail], "", NULL);
    else if (et_editor_is_selected(self->editor, row.handle))
        et_document_remove(document, et_editor_selection(self->editor));
    else
        et_document_remove(document, (EtInts){&row.handle, 1});
    et_editor_commit(self->editor);
    return true;
}

/* Focuses the nearest cell that can be edited, a step at a time across or down. */
static bool move_focus(EtTableView *self, GtkWidget *cell, int column, int across, int down)
{
    guint position = position_of(self, et_row_of(cell));
    do {
        column += across;
        position += (guint)down;
        cell = column >= 0 && column < ET_N_COLUMNS
                   ? et_rows_widget(self->rows, self->columns[column].factory, position)
                   : NULL;
        if (!cell)
            return across != 0;
    } while (!gtk_widget_get_focusable(cell));
    et_editor_select_one(self->editor, et_row_of(cell)->handle);
    et_list_scroll_to(self->view, position);
    return gtk_widget_grab_focus(cell);
}

static gboolean on_key(EtTableView *self, guint key, guint code, GdkModifierType modifiers)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self->view));
    if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete)
        return delete_row(self, focus);
    Column *column = focus ? g_object_get_data(G_OBJECT(focus), "column") : NULL;
    /* Newer GTKs click a button a quarter of a second after its key, and lose what is typed. */
    bool opens = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space;
    if (column && opens && !(modifiers & gtk_accelerator_get_default_mod_mask())) {
        on_cell_clicked(focus, column);
        return TRUE;
    }
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    return column && (across || down) && move_focus(self, focus, (int)column->column, across, down);
}

static gboolean reveal_once_placed(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    EtTableView *self = ET_TABLE_VIEW(widget);
    if (gtk_widget_get_height(self->view) == 0)
        return G_SOURCE_CONTINUE;
    self->selection_stale = false;
    if (!self->editing)
        et_rows_reveal_selection(self->rows, self->view);
    return G_SOURCE_REMOVE;
}

/* A choice made in the table itself is in view already. */
static void on_selection_changed(EtTableView *self)
{
    if (self->selection_stale || gtk_widget_get_focus_child(GTK_WIDGET(self)))
        return;
    self->selection_stale = true;
    gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal_once_placed, NULL, NULL);
}

/* The handle would mean some other record. */
static void on_loaded(EtTableView *self)
{
    self->opened.handle = ET_NONE;
}

/* Newer GTKs call this when the cell's editor closes: a focus that is on a cell stays there. */
static gboolean et_table_view_grab_focus(GtkWidget *widget)
{
    EtTableView *self = ET_TABLE_VIEW(widget);
    et_refresh_flush(self);
    return gtk_widget_get_focus_child(self->scroller) ||
           gtk_widget_child_focus(self->scroller, GTK_DIR_TAB_FORWARD) ||
           gtk_widget_child_focus(self->footer, GTK_DIR_TAB_FORWARD);
}

static void et_table_view_dispose(GObject *object)
{
    for (GtkWidget *child; (child = gtk_widget_get_last_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(et_table_view_parent_class)->dispose(object);
}

static void et_table_view_class_init(EtTableViewClass *class)
{
    GtkWidgetClass *widget_class = et_use_template(class, "views/table-view.ui");
    G_OBJECT_CLASS(class)->dispose = et_table_view_dispose;
    widget_class->grab_focus = et_table_view_grab_focus;
    gtk_widget_class_bind_template_child(widget_class, EtTableView, view);
    gtk_widget_class_bind_template_child(widget_class, EtTableView, scroller);
    gtk_widget_class_bind_template_child(widget_class, EtTableView, footer);
    gtk_widget_class_bind_template_child(widget_class, EtTableView, popover);
    gtk_widget_class_bind_template_child(widget_class, EtTableView, menu);
    gtk_widget_class_bind_template_callback(widget_class, on_editor_closed);
    gtk_widget_class_install_action(widget_class, "table.add-state", NULL, add_state);
    gtk_widget_class_install_action(widget_class, "table.add-transition", NULL, add_transition);
    gtk_widget_class_install_action(widget_class, "table.add-code", "i", add_code);
}

static void et_table_view_init(EtTableView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->faulty = et_own(self, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, et_kind_title(ET_KIND_TRANSITION), "table.add-transition");
    for (EtMoment moment = 0; moment < ET_ON_INITIAL; moment++) {
        g_autofree char *action = g_strdup_printf("table.add-code(%d)", (int)moment);
        g_menu_append(menu, et_moment_title(moment), action);
    }
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), G_MENU_MODEL(menu));
    et_refresh_install(self, refresh);
    et_on_key(self->view, GTK_PHASE_CAPTURE, self, on_key);
}

/* Fixed widths spare the view from measuring every cell, and keep columns still as rows scroll. */
static void add_column(EtTableView *self, EtColumn index)
{
    static const int widths[ET_N_COLUMNS] = {80, 75, 95, 110, 76, 68};
    Column *column = &self->columns[index];
    *column = (Column){self, index, et_rows_factory(self->rows, make_cell, fill_cell, column)};
    g_autoptr(GtkColumnViewColumn) widget =
        gtk_column_view_column_new(et_column_title(index), column->factory);
    g_object_set(widget, "fixed-width", widths[index], "resizable", TRUE, "expand",
                 index != ET_COLUMN_PRIORITY, NULL);
    gtk_column_view_append_column(GTK_COLUMN_VIEW(self->view), widget);
}

GtkWidget *et_table_view_new(EtEditor *editor)
{
    EtTableView *self = g_object_new(ET_TYPE_TABLE_VIEW, NULL);
    self->editor = et_hold(self, editor);
    self->rows = et_rows_new(self, editor);
    for (EtColumn column = 0; column < ET_N_COLUMNS; column++)
        add_column(self, column);
    gtk_column_view_set_model(GTK_COLUMN_VIEW(self->view), GTK_SELECTION_MODEL(self->rows));
    et_refresh_on(self, editor, "committed");
    et_refresh_on(self, editor, "checked");
    et_follow(self, editor, "loaded", on_loaded);
    et_follow(self, editor, "selection-changed", on_selection_changed);
    return GTK_WIDGET(self);
}
