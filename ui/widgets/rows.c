#include "widgets/rows.h"

#include "widgets/controls.h"

struct _EtRows {
    GObject parent_instance;
    EtEditor *editor;
    GArray *rows;
    guint count;       /* of rows that have no EtRow */
    GHashTable *bound; /* GtkListItem -> Factory */
    guint loose;       /* a selected row that has no record */
};

typedef struct {
    EtRows *rows;
    GtkListItemFactory *factory;
    EtRowMaker make;
    EtRowFiller fill;
    gpointer data;
} Factory;

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return ET_ROWS(model)->rows->len + ET_ROWS(model)->count;
}

/* Views read a row by its position, so an item need hold nothing. */
static gpointer get_item(GListModel *model, guint position)
{
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    EtRows *self = ET_ROWS(model);
    const EtRow *row = et_rows_get(self, position);
    return row && (position == self->loose ||
                   (self->editor && et_editor_is_selected(self->editor, row->handle)));
}

static void announce_selection(EtRows *self)
{
    if (self->rows->len > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->rows->len);
}

static void on_selection_changed(EtRows *self)
{
    self->loose = GTK_INVALID_LIST_POSITION;
    announce_selection(self);
}

static void share_selection(EtRows *self, GtkBitset *selected, GtkBitset *mask)
{
    bool replaces = gtk_bitset_get_size(mask) >= self->rows->len;
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    g_auto(EtInts) added = {0};
    for (guint i = 0; i < self->rows->len; i++) {
        EtHandle handle = et_rows_get(self, i)->handle;
        if (gtk_bitset_contains(mask, i))
            g_hash_table_add(touched, GINT_TO_POINTER(handle));
        if (gtk_bitset_contains(mask, i) && gtk_bitset_contains(selected, i))
            et_ints_add(&added, handle);
    }
    g_auto(EtInts) handles = {0};
    ET_EACH (handle, et_editor_selection(self->editor))
        if (!replaces && !g_hash_table_contains(touched, GINT_TO_POINTER(handle)))
            et_ints_add(&handles, handle);
    ET_EACH (handle, added)
        et_ints_add(&handles, handle);
    et_editor_select(self->editor, handles);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    EtRows *self = ET_ROWS(model);
    guint position = gtk_bitset_get_size(selected) == 1 ? gtk_bitset_get_minimum(selected)
                                                        : GTK_INVALID_LIST_POSITION;
    if (self->editor)
        share_selection(self, selected, mask);
    const EtRow *row = et_rows_get(self, position);
    self->loose = row && !(self->editor && row->handle) ? position : GTK_INVALID_LIST_POSITION;
    announce_selection(self);
    if (row)
        g_signal_emit_by_name(self, "chosen", position);
    return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *iface)
{
    iface->is_selected = is_selected;
    iface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(EtRows, et_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static void et_rows_class_init(EtRowsClass *class)
{
    et_signal_new(class, "chosen", G_TYPE_UINT);
}

static void et_rows_init(EtRows *self)
{
    et_own_member(self, editor, g_object_unref);
    et_own_member(self, rows, g_array_unref);
    et_own_member(self, bound, g_hash_table_unref);
    self->rows = et_row_array_new();
    self->bound = g_hash_table_new(NULL, NULL);
    self->loose = GTK_INVALID_LIST_POSITION;
}

EtRows *et_rows_new(gpointer view, EtEditor *editor)
{
    EtRows *self = et_own(view, g_object_new(ET_TYPE_ROWS, NULL), g_object_unref);
    if (g_set_object(&self->editor, editor))
        et_follow(self, editor, "selection-changed", on_selection_changed);
    return self;
}

static void row_clear(gpointer data)
{
    g_free(((EtRow *)data)->name);
}

GArray *et_row_array_new(void)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(EtRow));
    g_array_set_clear_func(rows, row_clear);
    return rows;
}

bool et_row_equal(const EtRow *a, const EtRow *b)
{
    return a->role == b->role && a->handle == b->handle && a->detail == b->detail;
}

static void fill_item(GtkListItem *item, const Factory *factory)
{
    guint position = gtk_list_item_get_position(item);
    const EtRow *row = position < factory->rows->count ? &(EtRow){.detail = (int)position}
                                                       : et_rows_get(factory->rows, position);
    if (row)
        factory->fill(gtk_list_item_get_child(item), row, factory->data);
}

void et_rows_refill(EtRows *self)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->bound);
    for (gpointer item, factory; g_hash_table_iter_next(&each, &item, &factory);)
        fill_item(item, factory);
}

void et_rows_replace(EtRows *self, GArray *rows)
{
    g_autoptr(GArray) old = self->rows;
    const EtRow *was = (EtRow *)old->data, *now = (EtRow *)rows->data;
    guint shared = MIN(old->len, rows->len), head = 0, tail = 0;
    while (head < shared && et_row_equal(&was[head], &now[head]))
        head++;
    while (head + tail < shared &&
           et_row_equal(&was[old->len - 1 - tail], &now[rows->len - 1 - tail]))
        tail++;
    self->rows = rows;
    if (head < MAX(old->len, rows->len)) {
        bool had_loose = self->loose != GTK_INVALID_LIST_POSITION;
        self->loose = GTK_INVALID_LIST_POSITION;
        g_list_model_items_changed(G_LIST_MODEL(self), head, old->len - head - tail,
                                   rows->len - head - tail);
        if (had_loose)
            announce_selection(self);
    }
    et_rows_refill(self);
}

void et_rows_set_count(EtRows *self, guint count)
{
    guint old = self->count, kept = MIN(old, count);
    self->count = count;
    if (count != old)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, old - kept, count - kept);
}

const EtRow *et_rows_get(EtRows *self, guint position)
{
    return position < self->rows->len ? &g_array_index(self->rows, EtRow, position) : NULL;
}

const EtRow *et_row_of(GtkWidget *widget)
{
    for (; widget; widget = gtk_widget_get_parent(widget)) {
        GtkListItem *item = g_object_get_data(G_OBJECT(widget), "et-item");
        if (item)
            return et_rows_get(g_object_get_data(G_OBJECT(widget), "et-rows"),
                               gtk_list_item_get_position(item));
    }
    return NULL;
}

GtkWidget *et_rows_widget(EtRows *self, GtkListItemFactory *factory, guint position)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->bound);
    for (gpointer item, maker; g_hash_table_iter_next(&each, &item, &maker);)
        if (((Factory *)maker)->factory == factory && gtk_list_item_get_position(item) == position)
            return gtk_list_item_get_child(item);
    return NULL;
}

static void on_setup(GtkSignalListItemFactory *source, GtkListItem *item, Factory *factory)
{
    GtkWidget *widget = factory->make(factory->data);
    g_object_set_data(G_OBJECT(widget), "et-rows", factory->rows);
    gtk_list_item_set_child(item, widget);
}

static void on_bind(GtkSignalListItemFactory *source, GtkListItem *item, Factory *factory)
{
    g_hash_table_insert(factory->rows->bound, item, factory);
    g_object_set_data(G_OBJECT(gtk_list_item_get_child(item)), "et-item", item);
    fill_item(item, factory);
}

static void on_unbind(GtkSignalListItemFactory *source, GtkListItem *item, Factory *factory)
{
    g_hash_table_remove(factory->rows->bound, item);
    g_object_set_data(G_OBJECT(gtk_list_item_get_child(item)), "et-item", NULL);
}

GtkListItemFactory *et_rows_factory(EtRows *self, EtRowMaker make, EtRowFiller fill, gpointer data)
{
    Factory *factory = g_new(Factory, 1);
    *factory = (Factory){self, gtk_signal_list_item_factory_new(), make, fill, data};
    et_hold(factory->factory, self);
    g_signal_connect(factory->factory, "setup", G_CALLBACK(on_setup), factory);
    g_signal_connect(factory->factory, "bind", G_CALLBACK(on_bind), factory);
    g_signal_connect(factory->factory, "unbind", G_CALLBACK(on_unbind), factory);
    et_own(factory->factory, factory, g_free);
    return factory->factory;
}

void et_rows_show_in(EtRows *self, GtkWidget *list, EtRowMaker make, EtRowFiller fill,
                     gpointer data)
{
    g_autoptr(GtkListItemFactory) factory = et_rows_factory(self, make, fill, data);
    g_object_set(list, "model", self, "factory", factory, NULL);
}

void et_list_scroll_to(GtkWidget *view, guint position)
{
    /* A column view's action belongs to the list inside it. */
    GtkWidget *list = GTK_IS_LIST_VIEW(view) ? view : gtk_widget_get_first_child(view);
    while (list && !GTK_IS_LIST_VIEW(list))
        list = gtk_widget_get_next_sibling(list);
    if (list && position != GTK_INVALID_LIST_POSITION && gtk_widget_get_height(list) > 0)
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", position);
}

void et_rows_reveal_selection(EtRows *self, GtkWidget *view)
{
    EtInts selection = et_editor_selection(self->editor);
    for (guint i = 0; selection.n > 0 && i < self->rows->len; i++) {
        if (et_rows_get(self, i)->handle == selection.at[selection.n - 1]) {
            et_list_scroll_to(view, i);
            return;
        }
    }
}

void et_walk_states(const EtDocument *document, EtHandle parent, int depth, EtStateVisitor visit,
                    gpointer data)
{
    EtInts children = et_document_owned(document, parent, ET_KIND_STATE);
    ET_EACH (child, children)
        if (visit(et_document_state(document, child), depth, data))
            et_walk_states(document, child, depth + 1, visit, data);
}
