/* The outline and the side panel: beside the view where there is room, and over it where not. */

#include "window/window-private.h"

/* A sidebar folds when it and what is beside it cannot both have these widths. */
enum {
    OUTLINE_WIDTH = 260,
    SIDE_WIDTH = 300,
    EDITED_VIEW_WIDTH = 440,
    /* A run is hard to follow on less, so the outline gives way. */
    RUNNING_VIEW_WIDTH = 540,
};

static GtkSizeRequestMode request_mode(GtkWidget *bin)
{
    return gtk_widget_get_request_mode(gtk_widget_get_first_child(bin));
}

static void measure(GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(bin), orientation, for_size, minimum, natural,
                       NULL, NULL);
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        *natural = MAX(*minimum, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(bin), "width")));
}

static void allocate(GtkWidget *bin, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(bin), width, height, baseline, NULL);
}

/* AdwFlap goes by natural widths, which would otherwise change with every label. */
static void prefer_width(GtkWidget *bin, int width)
{
    g_object_set_data(G_OBJECT(bin), "width", GINT_TO_POINTER(width));
    gtk_widget_set_layout_manager(bin, gtk_custom_layout_new(request_mode, measure, allocate));
}

void et_window_share_width(EtWindow *self)
{
    bool runs = self->mode && self->mode->needs_room;
    prefer_width(adw_flap_get_content(self->left_flap),
                 SIDE_WIDTH + (runs ? RUNNING_VIEW_WIDTH : EDITED_VIEW_WIDTH));
    /* A mode is worked from its panel while watching the diagram, so neither covers the other. */
    prefer_width(adw_flap_get_content(self->side_flap), self->mode ? 0 : EDITED_VIEW_WIDTH);
}

void et_window_uncover_view(EtWindow *self)
{
    AdwFlap *flaps[] = {self->left_flap, self->side_flap};
    for (gsize i = 0; i < G_N_ELEMENTS(flaps); i++)
        if (adw_flap_get_folded(flaps[i]))
            adw_flap_set_reveal_flap(flaps[i], FALSE);
}

/* Left to itself, a flap would also bring back a sidebar that the user had closed. */
static void on_folded(AdwFlap *flap)
{
    bool shown = adw_flap_get_reveal_flap(flap);
    bool gave_way = g_object_get_data(G_OBJECT(flap), "gave-way") != NULL;
    g_object_set_data(G_OBJECT(flap), "gave-way", GINT_TO_POINTER(shown));
    adw_flap_set_reveal_flap(flap, !adw_flap_get_folded(flap) && (shown || gave_way));
}

static void set_up(AdwFlap *flap, int width)
{
    g_object_set(flap, "locked", TRUE, "fold-threshold-policy", ADW_FOLD_THRESHOLD_POLICY_NATURAL,
                 "swipe-to-open", FALSE, "swipe-to-close", FALSE, "separator",
                 gtk_separator_new(GTK_ORIENTATION_VERTICAL), NULL);
    GtkWidget *sidebar = adw_flap_get_flap(flap);
    gtk_widget_set_hexpand(sidebar, FALSE);
    gtk_widget_set_size_request(sidebar, width, -1);
    gtk_widget_add_css_class(sidebar, "background");
    prefer_width(sidebar, width);
    g_signal_connect(flap, "notify::folded", G_CALLBACK(on_folded), NULL);
}

void et_window_set_up_sidebars(EtWindow *self)
{
    set_up(self->left_flap, OUTLINE_WIDTH);
    set_up(self->side_flap, SIDE_WIDTH);
    et_window_share_width(self);
}
