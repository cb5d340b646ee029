#include "views/table-cells.h"

#include "base/text.h"
#include "editing/commands/field-text.h"
#include "panels/form.h"
#include "panels/titles.h"
#include "widgets/picker.h"
#include "widgets/text-field.h"

#include <glib/gi18n-lib.h>

static const char *const transition_keys[ET_N_COLUMNS] = {NULL, "trigger", "guard",
                                                          "do", "to",      "priority"};

const char *et_column_title(EtColumn column)
{
    return column == ET_COLUMN_STATE ? _("State")
                                     : et_transition_part_title(transition_keys[column]);
}

typedef struct {
    const EtDocument *document;
    const EtRow *opened;
    GArray *rows;
} Listing;

static bool add_state(const EtState *state, int depth, gpointer data)
{
    static const EtMoment order[] = {ET_ON_ENTRY,        ET_ON_INITIAL, ET_ON_UPDATE,
                                     ET_ON_FIXED_UPDATE, ET_ON_EXIT,    ET_ON_RESUME};
    Listing *listing = data;
    EtHandle handle = state->record.handle;
    g_array_append_val(listing->rows, ((EtRow){ET_TABLE_STATE, 0, depth, handle}));
    for (gsize i = 0; i < G_N_ELEMENTS(order); i++) {
        EtRow row = {ET_TABLE_MOMENT, (int)order[i], depth, handle};
        if (state->code[order[i]] || (listing->opened && et_row_equal(listing->opened, &row)))
            g_array_append_val(listing->rows, row);
    }
    ET_EACH (transition, et_document_owned(listing->document, handle, ET_KIND_TRANSITION))
        g_array_append_val(listing->rows, ((EtRow){ET_TABLE_TRANSITION, 0, depth, transition}));
    return true;
}

GArray *et_table_rows(const EtDocument *document, const EtRow *opened)
{
    Listing listing = {document, opened, et_row_array_new()};
    et_walk_states(document, ET_ROOT, 0, add_state, &listing);
    return listing.rows;
}

const char *et_cell_key(const EtRow *row, EtColumn column)
{
    if (row->role == ET_TABLE_STATE)
        return column == ET_COLUMN_STATE ? "id" : NULL;
    if (row->role == ET_TABLE_MOMENT)
        return column == ET_COLUMN_ACTIONS ? et_moment_names[row->detail] : NULL;
    return transition_keys[column];
}

bool et_cell_adds(const EtRow *row, EtColumn column)
{
    return row->role == ET_TABLE_STATE && column == ET_COLUMN_EVENT;
}

static char *with_remark(const char *text, const char *remark)
{
    return *text ? g_strdup_printf("%s (%s)", text, remark) : g_strdup_printf("(%s)", remark);
}

char *et_cell_text(const EtDocument *document, const EtRow *row, EtColumn column)
{
    const char *key = et_cell_key(row, column);
    if (et_cell_adds(row, column))
        return g_strdup(_("+ Add"));
    if (!key)
        return g_strdup(row->role == ET_TABLE_MOMENT && column == ET_COLUMN_EVENT
                            ? et_moment_title(row->detail)
                            : "");
    g_autofree char *stored = et_field_text_get(document, row->handle, key);
    g_autoptr(GString) lines = g_string_new(stored);
    g_string_replace(lines, "\n", " ⏎ ", 0);
    g_autofree char *text = et_text_one_line(lines->str);
    const EtTransition *transition = et_document_transition(document, row->handle);
    const EtState *state = et_document_state(document, row->handle);
    if (state && column == ET_COLUMN_STATE && state->type != ET_STATE_NORMAL)
        return with_remark(text, et_choice_title(et_state_type_names[state->type]));
    if (transition && column == ET_COLUMN_TARGET && transition->mode != ET_MODE_EXTERNAL)
        return with_remark(text, et_choice_title(et_mode_names[transition->mode]));
    if (transition && column == ET_COLUMN_PRIORITY && transition->weight != ET_UNSET)
        return g_strdup_printf("%s (×%d)", text, transition->weight);
    return g_steal_pointer(&text);
}

GtkWidget *et_cell_editor_new(EtEditor *editor, const EtRow *row, EtColumn column, GtkPopover *in)
{
    const char *key = et_cell_key(row, column);
    EtForm *form = et_form_new(editor, row->handle, NULL);
    GtkWidget *field = et_text_field_new(editor, row->handle, key, et_column_title(column), NULL);
    g_signal_connect_swapped(field, "entered", G_CALLBACK(gtk_popover_popdown), in);
    et_form_begin_row(form);
    et_form_add(form, NULL, field);
    if (column == ET_COLUMN_PRIORITY)
        et_form_add_order_buttons(form, NULL);
    else if (column == ET_COLUMN_TARGET)
        et_form_add_choice(form, "mode", NULL, et_mode_names, G_MAXUINT);
    et_form_end_row(form);
    if (et_picker_serves(editor, row->handle, key))
        et_form_add(form, NULL, et_picker_new(editor, row->handle, key));
    gtk_widget_remove_css_class(GTK_WIDGET(form), "form");
    gtk_widget_set_size_request(GTK_WIDGET(form), column == ET_COLUMN_PRIORITY ? -1 : 300, -1);
    et_form_update(form);
    return GTK_WIDGET(form);
}
