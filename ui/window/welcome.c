#include "window/welcome.h"

#include "base/text.h"
#include "canvas/canvas.h"
#include "common/preferences.h"
#include "formats/native/native.h"
#include "formats/registry.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define EXAMPLES ET_RESOURCES "/examples/"

enum {
    COLUMNS = 4,
    PICTURE_HEIGHT = 100,
    MAX_RECENT_SHOWN = 5,
};

struct _EtWelcome {
    AdwBin parent_instance;
    GtkWidget *new_button;
    GtkBox *recent;
    GtkGrid *examples;
};

G_DEFINE_FINAL_TYPE(EtWelcome, et_welcome, ADW_TYPE_BIN)

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv et_example_names(void)
{
    GStrv names = g_resources_enumerate_children(EXAMPLES, 0, NULL);
    if (!names)
        return g_new0(char *, 1);
    for (int i = 0; names[i]; i++)
        names[i][strcspn(names[i], ".")] = '\0';
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    return names;
}

EtDocument *et_example_load(const char *name)
{
    g_autofree char *path = g_strconcat(EXAMPLES, name, ET_NATIVE_SUFFIX, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    return bytes ? et_document_read(bytes, path, ET_READ_AS_USUAL, NULL, NULL) : NULL;
}

static void draw_example(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer scene)
{
    EtRect bounds = et_rect_grow(et_scene_bounds(scene), ET_GRID);
    double scale = et_min(et_min(width / bounds.width, height / bounds.height), 0.6);
    EtPoint centre = et_rect_centre(bounds);
    cairo_translate(cr, width / 2.0, height / 2.0);
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, -centre.x, -centre.y);
    et_scene_print(scene, cr, et_canvas_theme());
}

static GtkWidget *example_card(const char *name)
{
    g_autoptr(EtDocument) document = et_example_load(name);
    GtkWidget *picture =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", PICTURE_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw_example, et_scene_new(document),
                                   (GDestroyNotify)et_scene_free);
    et_follow(picture, adw_style_manager_get_default(), "notify", gtk_widget_queue_draw);
    g_autofree char *title = g_strdelimit(et_capitalised(name), "_", ' ');
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_box_append(GTK_BOX(box), picture);
    gtk_box_append(GTK_BOX(box), et_label_new(title, "heading"));
    GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", box, "tooltip-text",
                                   et_document_machine(document)->state.note, NULL);
    gtk_widget_add_css_class(card, "card");
    et_set_accessible_name(card, title);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(card), "s", name);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(card), "win.open-example");
    return card;
}

static void add_recent_files(EtWelcome *self)
{
    g_auto(GStrv) paths = et_recent_files();
    if (paths[0])
        gtk_box_append(self->recent, et_label_new(_("Recent Files"), "heading"));
    for (int i = 0; paths[i] && i < MAX_RECENT_SHOWN; i++) {
        g_autofree char *name = g_filename_display_basename(paths[i]);
        g_autofree char *place = g_filename_display_name(paths[i]);
        GtkWidget *label = et_label_new(name, "body");
        gtk_label_set_max_width_chars(GTK_LABEL(label), 20);
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                         "tooltip-text", place, NULL);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "^ay", paths[i]);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.open-recent");
        gtk_box_append(self->recent, button);
    }
}

/* It is filled only if it is seen, which a window that opens on a file never does. */
static void fill(EtWelcome *self)
{
    add_recent_files(self);
    g_auto(GStrv) names = et_example_names();
    for (int i = 0; names[i]; i++)
        gtk_grid_attach(self->examples, example_card(names[i]), i % COLUMNS, i / COLUMNS, 1, 1);
}

static gboolean et_welcome_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(ET_WELCOME(widget)->new_button);
}

static void et_welcome_class_init(EtWelcomeClass *class)
{
    GtkWidgetClass *widget_class = et_use_template(class, "window/welcome.ui");
    widget_class->grab_focus = et_welcome_grab_focus;
    gtk_widget_class_bind_template_child(widget_class, EtWelcome, new_button);
    gtk_widget_class_bind_template_child(widget_class, EtWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, EtWelcome, examples);
}

static void et_welcome_init(EtWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    et_refresh_install(self, fill);
}
