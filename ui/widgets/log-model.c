#include "widgets/log-model.h"

struct _EtLogModel {
    GObject parent;
    guint length;
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return ET_LOG_MODEL(model)->length;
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

G_DEFINE_FINAL_TYPE_WITH_CODE(EtLogModel, et_log_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void et_log_model_class_init(EtLogModelClass *klass)
{
}

static void et_log_model_init(EtLogModel *self)
{
}

void et_log_model_set_length(EtLogModel *self, guint length)
{
    guint old = self->length;
    guint kept = MIN(old, length);
    self->length = length;
    if (length != old)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, old - kept, length - kept);
}
