#pragma once

/* Many words, each with its verdict or its output. Signal: "chosen" (const char *word). */

#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_TYPE_WORD_TABLE (et_word_table_get_type())
G_DECLARE_FINAL_TYPE(EtWordTable, et_word_table, ET, WORD_TABLE, GtkBox)

GtkWidget *et_word_table_new(EtEditor *editor);
