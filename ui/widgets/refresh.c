#include "widgets/refresh.h"

typedef struct {
    void (*update)(gpointer widget);
    bool stale;
} Refresh;

static Refresh *refresh_of(gpointer widget)
{
    return g_object_get_data(widget, "et-refresh");
}

void et_refresh_flush(gpointer widget)
{
    Refresh *refresh = refresh_of(widget);
    if (!refresh->stale)
        return;
    refresh->stale = false;
    refresh->update(widget);
}

static void follow_mapping(GtkWidget *widget)
{
    if (gtk_widget_get_mapped(widget) && refresh_of(widget)->stale)
        et_soon(widget, et_refresh_flush);
    else
        et_cancel(widget, et_refresh_flush);
}

void et_refresh_queue(gpointer widget)
{
    refresh_of(widget)->stale = true;
    follow_mapping(widget);
}

void et_refresh_install_callback(gpointer widget, GCallback update)
{
    g_object_set_data_full(widget, "et-refresh",
                           g_memdup2(&(Refresh){(void (*)(gpointer))update, true}, sizeof(Refresh)),
                           g_free);
    g_signal_connect_after(widget, "map", G_CALLBACK(follow_mapping), NULL);
    g_signal_connect_after(widget, "unmap", G_CALLBACK(follow_mapping), NULL);
}
