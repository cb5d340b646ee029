#include "modes/tape/word-table.h"

#include "automata/accept.h"
#include "modes/tape/word-runner.h"
#include "widgets/controls.h"
#include "widgets/rows.h"

#include <glib/gi18n-lib.h>

enum {
    N_SUGGESTED = 31
};

struct _EtWordTable {
    GtkBox parent_instance;
    GtkTextView *words;
    GtkLabel *tally;
    GtkWidget *list;
    EtEditor *editor;
    EtWordRunner runner;
    GPtrArray *shown; /* a row's `detail` is its word's place here */
    EtRows *rows;
};

G_DEFINE_FINAL_TYPE(EtWordTable, et_word_table, GTK_TYPE_BOX)

static void add_typed(EtWordTable *self)
{
    g_autofree char *text = et_text_of(self->words);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (int i = 0; lines[i]; i++)
        if (*g_strstrip(lines[i]))
            g_ptr_array_add(self->shown, g_strdup(lines[i]));
}

static void add_shortest(EtWordTable *self)
{
    const GPtrArray *alphabet = self->runner.alphabet;
    const char *space = et_alphabet_needs_spaces(alphabet) ? " " : "";
    g_ptr_array_add(self->shown, g_strdup(ET_EPSILON_SIGN));
    for (guint n = 0; alphabet->len > 0 && self->shown->len < N_SUGGESTED; n++) {
        guint start = n / alphabet->len;
        g_ptr_array_add(self->shown,
                        g_strconcat(start ? self->shown->pdata[start] : "", start ? space : "",
                                    alphabet->pdata[n % alphabet->len], NULL));
    }
}

static void refresh(EtWordTable *self)
{
    et_rows_replace(self->rows, et_row_array_new());
    et_word_runner_clear(&self->runner);
    self->runner = et_word_runner_new(self->editor);
    g_ptr_array_set_size(self->shown, 0);
    if (self->runner.alphabet)
        add_typed(self);
    if (self->runner.alphabet && self->shown->len == 0)
        add_shortest(self);
    GArray *rows = et_row_array_new();
    guint accepted = 0;
    for (guint i = 0; i < self->shown->len; i++) {
        g_array_append_val(rows, ((EtRow){.detail = (int)i}));
        accepted +=
            self->runner.automaton && et_accepts(self->runner.automaton, self->shown->pdata[i]);
    }
    g_autofree char *tally = g_strdup_printf(_("%u of %u accepted"), accepted, self->shown->len);
    gtk_label_set_text(self->tally, self->runner.automaton ? tally : "");
    et_rows_replace(self->rows, rows);
}

static GtkWidget *make_row(gpointer data)
{
    GtkWidget *word = et_label_new(NULL, "code");
    gtk_widget_set_hexpand(word, TRUE);
    return et_line_new(8, word, et_label_new(NULL, NULL), NULL);
}

static void fill_row(GtkWidget *box, const EtRow *row, gpointer data)
{
    EtWordTable *self = data;
    const char *word = self->shown->pdata[row->detail];
    g_autoptr(EtTape) tape = et_word_runner_run(&self->runner, word);
    GtkWidget *result = gtk_widget_get_last_child(box);
    const char *verdict = tape->accepted ? _("accept") : _("reject");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), word);
    gtk_label_set_text(GTK_LABEL(result), tape->output ? tape->output : verdict);
    et_set_css_class(result, "code", tape->output != NULL);
    et_set_css_class(result, "success", tape->accepted);
    et_set_css_class(result, "error", !tape->accepted && !tape->output);
}

static void on_chosen(EtWordTable *self, guint position)
{
    g_signal_emit_by_name(self, "chosen",
                          self->shown->pdata[et_rows_get(self->rows, position)->detail]);
}

static void et_word_table_class_init(EtWordTableClass *table_class)
{
    GtkWidgetClass *class = et_use_template(table_class, "modes/tape/word-table.ui");
    et_signal_new(class, "chosen", G_TYPE_STRING);
    gtk_widget_class_bind_template_child(class, EtWordTable, words);
    gtk_widget_class_bind_template_child(class, EtWordTable, tally);
    gtk_widget_class_bind_template_child(class, EtWordTable, list);
}

static void et_word_table_init(EtWordTable *self)
{
    et_own_member(self, shown, g_ptr_array_unref);
    et_own(self, &self->runner, (GDestroyNotify)et_word_runner_clear);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->shown = g_ptr_array_new_with_free_func(g_free);
    self->rows = et_rows_new(self, NULL);
    et_rows_show_in(self->rows, self->list, make_row, fill_row, self);
    et_follow(self, self->rows, "chosen", on_chosen);
    et_set_accessible_name(self->words, _("Words to test"));
    et_refresh_install(self, refresh);
    et_refresh_on(self, gtk_text_view_get_buffer(self->words), "changed");
}

GtkWidget *et_word_table_new(EtEditor *editor)
{
    EtWordTable *self = g_object_new(ET_TYPE_WORD_TABLE, NULL);
    self->editor = et_hold(self, editor);
    et_refresh_on(self, editor, "checked");
    return GTK_WIDGET(self);
}
