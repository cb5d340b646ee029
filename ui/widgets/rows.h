#pragma once

/* The model behind the outline, the table and other long lists: plain rows that stand for records.
 * It is a GtkSelectionModel that shares the editor's selection, and makes objects only for the rows
 * that are shown.
 *
 * Signal: "chosen" (guint position), after the user selects one row. */

#include "editing/editor.h"

#include <gtk/gtk.h>

typedef struct {
    int role; /* these two mean what the view likes */
    int detail;
    int depth;
    EtHandle handle; /* what selecting the row selects, or ET_NONE */
    char *name;      /* owned; may be NULL */
} EtRow;

#define ET_TYPE_ROWS (et_rows_get_type())
G_DECLARE_FINAL_TYPE(EtRows, et_rows, ET, ROWS, GObject)

/* They belong to `view`. Without an editor, they keep a selection of their own. */
EtRows *et_rows_new(gpointer view, EtEditor *editor);

bool et_row_equal(const EtRow *a, const EtRow *b);
GArray *et_row_array_new(void);
/* Takes an array of EtRow. Rows that stay keep their widgets, and all are filled again. */
void et_rows_replace(EtRows *self, GArray *rows);

/* In place of an array, rows that are only counted. A filler gets the position as `detail`. */
void et_rows_set_count(EtRows *self, guint count);
void et_rows_refill(EtRows *self);

/* NULL past the end. */
const EtRow *et_rows_get(EtRows *self, guint position);
/* The row that a widget made by a factory shows, given it or anything inside it; else NULL. */
const EtRow *et_row_of(GtkWidget *widget);
/* The widget that a factory made for a row, or NULL if there is none just now. */
GtkWidget *et_rows_widget(EtRows *self, GtkListItemFactory *factory, guint position);

typedef GtkWidget *(*EtRowMaker)(gpointer data);
typedef void (*EtRowFiller)(GtkWidget *widget, const EtRow *row, gpointer data);
GtkListItemFactory *et_rows_factory(EtRows *self, EtRowMaker make, EtRowFiller fill, gpointer data);
/* Gives a GtkListView the rows and such a factory. */
void et_rows_show_in(EtRows *self, GtkWidget *list, EtRowMaker make, EtRowFiller fill,
                     gpointer data);

/* Scrolls a GtkListView or GtkColumnView to the record that was selected last. */
void et_rows_reveal_selection(EtRows *self, GtkWidget *view);
void et_list_scroll_to(GtkWidget *view, guint position);

typedef bool (*EtStateVisitor)(const EtState *state, int depth, gpointer data);
/* Visits the states inside `parent` in document order. The visitor returns whether to go deeper. */
void et_walk_states(const EtDocument *document, EtHandle parent, int depth, EtStateVisitor visit,
                    gpointer data);
