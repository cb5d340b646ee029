#include "widgets/step-log.h"

#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

struct _EtStepLog {
    GObject parent;
    GtkWidget *list;
    GtkWidget *(*make)(void);
    EtStepFiller fill;
    gpointer data;
    GPtrArray *bound; /* the list items that show a row */
    int length, current, scrolls_left;
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return (guint)ET_STEP_LOG(model)->length;
}

static gpointer get_item(GListModel *model, guint position)
{
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(EtStepLog, et_step_log, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void show_row(EtStepLog *self, GtkListItem *item, int stale)
{
    int position = (int)gtk_list_item_get_position(item);
    GtkWidget *row = gtk_list_item_get_child(item);
    if (position >= MAX(stale, 0) && position < self->length)
        self->fill(row, position, self->data);
    et_set_css_class(row, "current", position == self->current);
    et_set_css_class(row, "future", position > self->current);
}

static void on_setup(EtStepLog *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, self->make());
}

static void on_bind(EtStepLog *self, GtkListItem *item)
{
    g_ptr_array_add(self->bound, item);
    show_row(self, item, 0);
}

static void on_unbind(EtStepLog *self, GtkListItem *item)
{
    g_ptr_array_remove_fast(self->bound, item);
}

static gboolean scroll_once(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    EtStepLog *self = data;
    if (self->current >= 0 && gtk_widget_get_mapped(list))
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", self->current);
    return --self->scrolls_left > 0;
}

/* A new row has no height until it has been laid out, so one try would fall short of it. */
void et_step_log_reveal(EtStepLog *self)
{
    if (self->scrolls_left == 0)
        gtk_widget_add_tick_callback(self->list, scroll_once, self, NULL);
    self->scrolls_left = 3;
}

void et_step_log_update(EtStepLog *self, int length, int stale, int current)
{
    int old = self->length, kept = MIN(old, length);
    if (current != self->current)
        et_step_log_reveal(self);
    self->length = length;
    self->current = current;
    for (guint i = 0; i < self->bound->len; i++)
        show_row(self, self->bound->pdata[i], stale);
    if (length != old)
        g_list_model_items_changed(G_LIST_MODEL(self), (guint)kept, (guint)(old - kept),
                                   (guint)(length - kept));
}

static void et_step_log_class_init(EtStepLogClass *class)
{
}

static void et_step_log_init(EtStepLog *self)
{
    self->bound = et_own(self, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

EtStepLog *et_step_log_new(GtkWidget *list, GtkWidget *(*make)(void), EtStepFiller fill,
                           gpointer data)
{
    EtStepLog *self = g_object_new(ET_TYPE_STEP_LOG, NULL);
    self->list = list;
    self->make = make;
    self->fill = fill;
    self->data = data;
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(G_LIST_MODEL(self));
    et_follow(self, factory, "setup", on_setup);
    et_follow(self, factory, "bind", on_bind);
    et_follow(self, factory, "unbind", on_unbind);
    et_follow(self, list, "map", et_step_log_reveal);
    g_object_set(list, "name", "sim-log", "single-click-activate", TRUE, "factory", factory,
                 "model", rows, NULL);
    et_set_accessible_name(list, _("Log of Steps"));
    return self;
}
