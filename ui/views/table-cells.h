#pragma once

/* What each cell of the table shows and edits. */

#include "widgets/rows.h"

typedef enum {
    ET_TABLE_STATE,
    ET_TABLE_MOMENT, /* `detail` is the EtMoment */
    ET_TABLE_TRANSITION,
} EtTableRole;

typedef enum {
    ET_COLUMN_STATE,
    ET_COLUMN_EVENT,
    ET_COLUMN_CONDITIONS,
    ET_COLUMN_ACTIONS,
    ET_COLUMN_TARGET,
    ET_COLUMN_PRIORITY,
    ET_N_COLUMNS,
} EtColumn;

const char *et_column_title(EtColumn column);

/* A moment without code has no row, unless it is that of `opened`, which may be NULL. */
GArray *et_table_rows(const EtDocument *document, const EtRow *opened);

/* The key (see field-text.h) of the field that a cell edits, or NULL. */
const char *et_cell_key(const EtRow *row, EtColumn column);
/* The cell that offers to add code or a transition to a state. */
bool et_cell_adds(const EtRow *row, EtColumn column);
char *et_cell_text(const EtDocument *document, const EtRow *row, EtColumn column);

/* The contents of the popover that edits a cell. */
GtkWidget *et_cell_editor_new(EtEditor *editor, const EtRow *row, EtColumn column, GtkPopover *in);
