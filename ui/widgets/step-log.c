#include "widgets/step-log.h"

#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EtRows *rows;
    EtStepFiller fill;
    gpointer data;
    int length, stale, current, scrolls_left;
} StepLog;

static StepLog *log_of(GtkWidget *list)
{
    return g_object_get_data(G_OBJECT(list), "et-step-log");
}

static void show_row(GtkWidget *widget, const EtRow *row, gpointer data)
{
    const StepLog *self = data;
    if (row->detail >= self->stale && row->detail < self->length)
        self->fill(widget, row->detail, self->data);
    et_set_css_class(widget, "current", row->detail == self->current);
    et_set_css_class(widget, "future", row->detail > self->current);
}

static gboolean scroll_once(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    if (log_of(list)->current >= 0 && gtk_widget_get_mapped(list))
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", log_of(list)->current);
    return --log_of(list)->scrolls_left > 0;
}

/* A new row has no height until it has been laid out, so one try would fall short of it. */
void et_step_log_reveal(GtkWidget *list)
{
    if (log_of(list)->scrolls_left == 0)
        gtk_widget_add_tick_callback(list, scroll_once, NULL, NULL);
    log_of(list)->scrolls_left = 3;
}

void et_step_log_update(GtkWidget *list, int length, int stale, int current)
{
    StepLog *self = log_of(list);
    if (current != self->current)
        et_step_log_reveal(list);
    self->length = length;
    self->current = current;
    self->stale = stale;
    et_rows_refill(self->rows);
    self->stale = 0;
    et_rows_set_count(self->rows, (guint)length);
}

void et_step_log_install(GtkWidget *list, EtRowMaker make, EtStepFiller fill, gpointer data)
{
    StepLog *self = g_memdup2(&(StepLog){et_rows_new(list, NULL), fill, data}, sizeof *self);
    g_object_set_data_full(G_OBJECT(list), "et-step-log", self, g_free);
    g_autoptr(GtkListItemFactory) factory = et_rows_factory(self->rows, make, show_row, self);
    g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(g_object_ref(G_LIST_MODEL(self->rows)));
    g_signal_connect(list, "map", G_CALLBACK(et_step_log_reveal), NULL);
    g_object_set(list, "name", "sim-log", "single-click-activate", TRUE, "factory", factory,
                 "model", rows, NULL);
    et_set_accessible_name(list, _("Log of Steps"));
}
