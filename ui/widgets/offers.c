#include "widgets/offers.h"

#include "editing/names/declare.h"
#include "widgets/controls.h"

enum {
    MAX_OFFERS = 4
};

/* The slot stays on screen while its button is hidden, and so tells when it could be shown. */
typedef struct {
    GtkWidget *slot;
    EtEditor *editor;
    EtOfferPlace place;
    const EtDeclaration *proposal;
} Offer;

/* The editor's offers that are on screen. */
static GPtrArray *offers_of(EtEditor *editor)
{
    if (!g_object_get_data(G_OBJECT(editor), "et-offers"))
        g_object_set_data_full(G_OBJECT(editor), "et-offers", g_ptr_array_new(),
                               (GDestroyNotify)g_ptr_array_unref);
    return g_object_get_data(G_OBJECT(editor), "et-offers");
}

static int nearness(const Offer *offer)
{
    return gtk_widget_get_ancestor(offer->slot, GTK_TYPE_POPOVER) ? G_MAXINT : (int)offer->place;
}

static void show_nearest(EtEditor *editor)
{
    GPtrArray *offers = offers_of(editor);
    g_autoptr(GHashTable) nearest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < offers->len; i++) {
        Offer *offer = offers->pdata[i];
        const Offer *rival = g_hash_table_lookup(nearest, offer->proposal->name);
        if (!rival || nearness(offer) > nearness(rival))
            g_hash_table_insert(nearest, offer->proposal->name, offer);
    }
    for (guint i = 0; i < offers->len; i++) {
        const Offer *offer = offers->pdata[i];
        gtk_widget_set_visible(gtk_widget_get_first_child(offer->slot),
                               g_hash_table_lookup(nearest, offer->proposal->name) == offer);
    }
}

static void on_map(Offer *offer)
{
    g_ptr_array_add(offers_of(offer->editor), offer);
    et_soon(offer->editor, show_nearest);
}

static void on_unmap(Offer *offer)
{
    g_ptr_array_remove(offers_of(offer->editor), offer);
    et_soon(offer->editor, show_nearest);
}

static void on_clicked(const Offer *offer)
{
    EtEditor *editor = offer->editor;
    et_declare(et_editor_begin(editor), offer->proposal);
    et_editor_commit(editor);
}

static GtkWidget *offer_new(EtOfferPlace place, EtEditor *editor, GPtrArray *proposals,
                            guint position)
{
    g_autofree char *words = et_proposal_describe(proposals->pdata[position]);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", et_label_new(words, NULL),
                                     "focus-on-click", FALSE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(button, "offer");
    GtkWidget *slot = et_line_new(0, button, NULL);
    g_object_set(slot, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
    Offer *offer = et_own(slot, g_new(Offer, 1), g_free);
    *offer = (Offer){slot, et_hold(slot, editor), place, proposals->pdata[position]};
    et_own(slot, g_ptr_array_ref(proposals), (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect_swapped(slot, "map", G_CALLBACK(on_map), offer);
    g_signal_connect_swapped(slot, "unmap", G_CALLBACK(on_unmap), offer);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), offer);
    return slot;
}

void et_append_declare_buttons(GtkWidget *box, EtOfferPlace place, EtEditor *editor,
                               EtHandle subject, const char *name)
{
    g_autoptr(GPtrArray) proposals = et_undeclared(et_editor_document(editor), subject);
    for (guint i = 0; i < proposals->len; i++)
        if (name ? g_str_equal(name, ((EtDeclaration *)proposals->pdata[i])->name) : i < MAX_OFFERS)
            gtk_box_append(GTK_BOX(box), offer_new(place, editor, proposals, i));
}
