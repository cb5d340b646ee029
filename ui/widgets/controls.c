#include "widgets/controls.h"

#include <string.h>

GtkWidgetClass *et_use_template(gpointer class, const char *path)
{
    g_autofree char *resource = g_strconcat(ET_RESOURCES "/", path, NULL);
    gtk_widget_class_set_template_from_resource(class, resource);
    return class;
}

static GtkWidget *with_class(GtkWidget *widget, const char *css_class)
{
    if (css_class)
        gtk_widget_add_css_class(widget, css_class);
    return widget;
}

GtkWidget *et_label_new(const char *text, const char *css_class)
{
    return with_class(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL),
                      css_class);
}

GtkWidget *et_paragraph_new(const char *text, const char *css_class)
{
    return with_class(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 30, NULL),
                      css_class);
}

GtkWidget *et_icon_button_new(const char *icon, const char *title)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", title,
                                     "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    et_set_accessible_name(button, title);
    return button;
}

void et_set_accessible_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void et_set_css_class(GtkWidget *widget, const char *css_class, bool present)
{
    if (present)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

void et_tooltip_update(gpointer widget, const char *text)
{
    if (g_strcmp0(gtk_widget_get_tooltip_text(widget), text) != 0)
        gtk_widget_set_tooltip_text(widget, text);
}

GtkWidget *et_line_new(int spacing, ...)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
    va_list children;
    va_start(children, spacing);
    for (GtkWidget *child; (child = va_arg(children, GtkWidget *));)
        gtk_box_append(GTK_BOX(box), child);
    va_end(children);
    return box;
}

void et_box_clear(GtkWidget *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(box));)
        gtk_box_remove(GTK_BOX(box), child);
}

char *et_text_of(gpointer widget)
{
    char *text = NULL;
    g_object_get(GTK_IS_TEXT_VIEW(widget) ? gtk_text_view_get_buffer(widget) : widget, "text",
                 &text, NULL);
    return text;
}

void et_untag(GtkTextBuffer *buffer, const char *tag)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_remove_tag_by_name(buffer, tag, &start, &end);
}

void et_tag(GtkTextBuffer *buffer, const char *tag, const char *text, int start, int end)
{
    GtkTextIter from, to;
    gtk_text_buffer_get_iter_at_offset(buffer, &from, (int)g_utf8_strlen(text, start));
    gtk_text_buffer_get_iter_at_offset(buffer, &to, (int)g_utf8_strlen(text, end));
    gtk_text_buffer_apply_tag_by_name(buffer, tag, &from, &to);
}

char *et_clock_text(gint64 microseconds)
{
    if (microseconds < G_TIME_SPAN_MILLISECOND)
        return et_value_to_text(ET_TYPE_TIME, (EtValue){.i = microseconds});
    /* A fixed number of digits keeps a counting clock from jittering. */
    return g_strdup_printf("%" G_GINT64_FORMAT ".%03ds", microseconds / G_TIME_SPAN_SECOND,
                           (int)(microseconds % G_TIME_SPAN_SECOND / G_TIME_SPAN_MILLISECOND));
}

char *et_capitalised(const char *message)
{
    GString *text = g_string_new(*message ? g_utf8_next_char(message) : "");
    if (*message)
        g_string_prepend_unichar(text, g_unichar_totitle(g_utf8_get_char(message)));
    return g_string_free(text, FALSE);
}

bool et_text_matches(const char *name, const char *search)
{
    if (!*search || !name)
        return !*search;
    g_autofree char *folded_name = g_utf8_casefold(name, -1);
    g_autofree char *folded_search = g_utf8_casefold(search, -1);
    return strstr(folded_name, folded_search) != NULL;
}

void et_name_icon_buttons(GtkWidget *widget)
{
    bool wordless = (GTK_IS_BUTTON(widget) && !gtk_button_get_label(GTK_BUTTON(widget))) ||
                    GTK_IS_MENU_BUTTON(widget);
    if (wordless && gtk_widget_get_tooltip_text(widget))
        et_set_accessible_name(widget, gtk_widget_get_tooltip_text(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        et_name_icon_buttons(child);
}

void et_show_severity(GtkImage *image, EtSeverity severity, bool is_problem)
{
    const char *icon = severity == ET_ERROR ? "dialog-error-symbolic" : "dialog-warning-symbolic";
    gtk_image_set_from_icon_name(image, is_problem ? icon : "emblem-ok-symbolic");
    et_set_css_class(GTK_WIDGET(image), "error", is_problem && severity == ET_ERROR);
    et_set_css_class(GTK_WIDGET(image), "warning", is_problem && severity == ET_WARNING);
}

GtkWidget *et_problem_label_new(const EtDiagnostic *problem)
{
    g_autofree char *message = et_capitalised(problem->message);
    return with_class(
        et_paragraph_new(message, problem->severity == ET_ERROR ? "error" : "warning"), "caption");
}
