/* Finding things on the screen. */

#include "harness.h"

#include <string.h>

typedef bool (*Test)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *search(GtkWidget *widget, Test test, gconstpointer wanted)
{
    if (!gtk_widget_get_mapped(widget) ||
        g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkTooltipWindow"))
        return NULL;
    if (test(widget, wanted))
        return widget;
    /* What is in a popover lies on top, so it comes first. */
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *other = search(child, test, wanted);
        if (other && (!found || (!GTK_IS_POPOVER(gtk_widget_get_native(found)) &&
                                 GTK_IS_POPOVER(gtk_widget_get_native(other)))))
            found = other;
    }
    return found;
}

/* Dialogs are searched before the windows under them. */
static GtkWidget *search_from(GtkWidget *root, Test test, gconstpointer wanted)
{
    if (root)
        return search(root, test, wanted);
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    GtkWidget *found = NULL;
    for (GList *each = windows; each; each = each->next) {
        GtkWidget *other = search(each->data, test, wanted);
        if (other && (!found || gtk_window_get_transient_for(each->data)))
            found = other;
    }
    return found;
}

static char *text_of(GtkWidget *widget)
{
    char *text = NULL;
    if (GTK_IS_LABEL(widget))
        text = g_strdup(gtk_label_get_text(GTK_LABEL(widget)));
    else if (GTK_IS_INSCRIPTION(widget))
        text = g_strdup(gtk_inscription_get_text(GTK_INSCRIPTION(widget)));
    else if (GTK_IS_EDITABLE(widget))
        text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(widget)));
    else if (GTK_IS_TEXT_VIEW(widget))
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &text, NULL);
    return text;
}

static bool is_called(GtkWidget *widget, gconstpointer wanted)
{
    g_autofree char *text = text_of(widget);
    return g_strcmp0(text, wanted) == 0 || g_strcmp0(gtk_widget_get_name(widget), wanted) == 0 ||
           g_strcmp0(gtk_widget_get_tooltip_text(widget), wanted) == 0 ||
           (GTK_IS_TEXT(widget) &&
            g_strcmp0(gtk_text_get_placeholder_text(GTK_TEXT(widget)), wanted) == 0);
}

static bool holds(GtkWidget *widget, gconstpointer part)
{
    g_autofree char *text = text_of(widget);
    return text && strstr(text, part);
}

static bool is_a(GtkWidget *widget, gconstpointer type)
{
    return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

static GtkWidget *await(GtkWidget *root, Test test, gconstpointer wanted, const char *what)
{
    for (gint64 since = g_get_monotonic_time(); !search_from(root, test, wanted);)
        gui_keep_waiting(since, what);
    gui_settle();
    return search_from(root, test, wanted);
}

GtkWidget *gui_lookup(gpointer root, const char *text)
{
    return search_from(root, is_called, text);
}

GtkWidget *gui_find(gpointer root, const char *text)
{
    return await(root, is_called, text, text);
}

GtkWidget *gui_find_type(gpointer root, GType type)
{
    return await(root, is_a, &type, g_type_name(type));
}

bool gui_shows(gpointer root, const char *part)
{
    return search_from(root, holds, part) != NULL;
}

static bool has_class(GtkWidget *widget, gconstpointer css_class)
{
    return gtk_widget_has_css_class(widget, css_class);
}

bool gui_shows_class(const char *css_class)
{
    return search_from(NULL, has_class, css_class) != NULL;
}

void gui_press(gpointer root, const char *text)
{
    gui_click(gui_find(root, text));
}

static bool takes_text(GtkWidget *widget, gconstpointer unused)
{
    return GTK_IS_TEXT(widget) || GTK_IS_TEXT_VIEW(widget);
}

void gui_fill(gpointer root, const char *field, const char *text)
{
    gui_click(await(gui_find(root, field), takes_text, NULL, field));
    gui_key("ctrl+a BackSpace");
    gui_type(text);
    gui_key("Return");
}

void gui_choose_file(const char *path)
{
    g_autoptr(GtkWidget) chooser = g_object_ref(gui_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG));
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    bool saving =
        gtk_file_chooser_get_action(GTK_FILE_CHOOSER(chooser)) == GTK_FILE_CHOOSER_ACTION_SAVE;
    gui_key(saving ? "ctrl+a" : "ctrl+l");
    gui_type(absolute);
    /* Newer GTKs complete the name to that of a file which is there. */
    if (!gui_lookup(chooser, absolute))
        gui_key("Delete");
    /* It looks the path up in the background, and ignores Enter until then. */
    GtkWidget *accept =
        gtk_dialog_get_widget_for_response(GTK_DIALOG(chooser), GTK_RESPONSE_ACCEPT);
    gui_wait(gtk_widget_get_sensitive(accept));
    gui_key("Return");
    gui_wait(!gtk_widget_get_visible(chooser) || gui_lookup(NULL, "Replace"));
}

const EtDocument *gui_document(EtWindow *window)
{
    return et_editor_document(et_window_editor(window));
}

EtHandle gui_state(EtWindow *window, const char *id)
{
    EtHandle state = et_document_find(gui_document(window), ET_KIND_STATE, id);
    if (!state) {
        gui_screenshot("failure");
        g_error("there is no state “%s”", id);
    }
    return state;
}

EtRect gui_box(EtWindow *window, EtHandle handle)
{
    EtRect box = {0};
    g_assert_true(et_canvas_locate(et_window_canvas(window), handle, &box));
    return box;
}

bool gui_is_marked(EtWindow *window, EtHandle handle, EtMark mark)
{
    return et_marked(et_canvas_marks(et_window_canvas(window)), handle)->set & mark;
}
