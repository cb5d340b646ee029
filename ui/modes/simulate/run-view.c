#include "modes/simulate/run-view.h"

EtRun *et_view_follow(gpointer view, EtRun *run, GCallback refresh)
{
    g_object_set_data_full(view, "et-run", g_object_ref(run), g_object_unref);
    g_signal_connect_object(run, "changed", refresh, view, G_CONNECT_SWAPPED);
    return run;
}

void et_label_update(gpointer label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text))
        gtk_label_set_text(label, text);
}

void et_tooltip_update(gpointer widget, const char *text)
{
    if (g_strcmp0(gtk_widget_get_tooltip_text(widget), text) != 0)
        gtk_widget_set_tooltip_text(widget, text);
}

char *et_clock_text(gint64 microseconds)
{
    if (microseconds < G_TIME_SPAN_MILLISECOND)
        return et_value_to_text(ET_TYPE_TIME, (EtValue){.i = microseconds});
    /* A fixed number of digits keeps a counting clock from jittering. */
    return g_strdup_printf("%" G_GINT64_FORMAT ".%03ds", microseconds / G_TIME_SPAN_SECOND,
                           (int)(microseconds % G_TIME_SPAN_SECOND / G_TIME_SPAN_MILLISECOND));
}
