#include "widgets/text-area.h"

#include "widgets/controls.h"

enum {
    SIDE_MARGIN = 8,
    END_MARGIN = 7,
    MIN_WIDTH = 60,
    CURSOR_WIDTH = 1,
};

struct _EtTextArea {
    GtkTextView parent_instance;
};

G_DEFINE_FINAL_TYPE(EtTextArea, et_text_area, GTK_TYPE_TEXT_VIEW)

static GtkSizeRequestMode et_text_area_get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void et_text_area_measure(GtkWidget *widget, GtkOrientation orientation, int width,
                                 int *minimum, int *natural, int *minimum_baseline,
                                 int *natural_baseline)
{
    *minimum = *natural = MIN_WIDTH;
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        return;
    g_autofree char *text = et_text_of(widget);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (width >= MIN_WIDTH)
        pango_layout_set_width(layout, (width - 2 * SIDE_MARGIN - CURSOR_WIDTH) * PANGO_SCALE);
    pango_layout_get_pixel_size(layout, NULL, minimum);
    *minimum += 2 * END_MARGIN;
    *natural = *minimum;
}

static void et_text_area_class_init(EtTextAreaClass *class)
{
    GTK_WIDGET_CLASS(class)->get_request_mode = et_text_area_get_request_mode;
    GTK_WIDGET_CLASS(class)->measure = et_text_area_measure;
}

static void et_text_area_init(EtTextArea *self)
{
    g_object_set(self, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, "left-margin",
                 SIDE_MARGIN, "right-margin", SIDE_MARGIN, "top-margin", END_MARGIN,
                 "bottom-margin", END_MARGIN, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "field");
    et_follow(self, gtk_text_view_get_buffer(GTK_TEXT_VIEW(self)), "changed",
              gtk_widget_queue_resize);
}
