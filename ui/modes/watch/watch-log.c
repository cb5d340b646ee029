#include "modes/watch/watch-log.h"

#include "base/text.h"
#include "widgets/controls.h"
#include "widgets/step-log.h"

#include <glib/gi18n-lib.h>

struct _EtWatchLog {
    AdwBin parent_instance;
    EtWatch *watch;
    GtkWidget *controls, *list, *back;
    GtkToggleButton *live;
    GtkAdjustment *steps;
    GtkLabel *place;
    int run, first; /* with `chosen`, what the rows were filled from */
    guint chosen;
    int current_row;
    bool updating;
};

G_DEFINE_FINAL_TYPE(EtWatchLog, et_watch_log, ADW_TYPE_BIN)

/* The step that a row stands for, or -1. */
static int step_of(EtWatchLog *self, guint row)
{
    const EtInstance *instance = et_watch_instance(self->watch);
    return instance && row < (guint)instance->notable.n ? instance->notable.at[row] : -1;
}

static char *time_text(const EtTraceLine *line)
{
    return line && line->time >= 0 ? et_clock_text(line->time) : g_strdup("");
}

static void fill_row(GtkWidget *row, int position, gpointer data)
{
    EtWatchLog *self = data;
    int step = step_of(self, (guint)position);
    if (step < 0)
        return;
    g_autoptr(EtTraceLine) line =
        et_follower_read(self->watch->follower, et_watch_instance(self->watch), step);
    const char *input = line && line->input ? line->input : _("start");
    const char *did = _("This step cannot be read.");
    if (line)
        did = line->error ? line->error : line->did;
    char *texts[] = {g_strdup_printf("%d", step), et_text_one_line(line ? input : ""),
                     et_text_one_line(did), time_text(line)};
    GtkWidget *label = gtk_widget_get_first_child(row);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++, label = gtk_widget_get_next_sibling(label)) {
        gtk_label_set_text(GTK_LABEL(label), texts[i]);
        et_tooltip_update(label, texts[i]);
        g_free(texts[i]);
    }
}

static GtkWidget *make_row(gpointer data)
{
    static const struct {
        int width;
        float align;
        const char *css_class;
    } columns[] = {
        {7, 1, "sim-figure"}, {22, 0, "sim-input"}, {-1, 0, NULL}, {10, 1, "sim-figure"}};
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
        GtkWidget *label = et_label_new("", columns[i].css_class);
        g_object_set(label, "width-chars", columns[i].width, "max-width-chars", columns[i].width,
                     "hexpand", columns[i].width < 0, "xalign", (double)columns[i].align, NULL);
        gtk_box_append(GTK_BOX(row), label);
    }
    return row;
}

static void show_rows(EtWatchLog *self, const EtInstance *instance)
{
    int first = instance ? instance->first : -1;
    bool other = self->run != self->watch->run || self->chosen != self->watch->chosen ||
                 self->first != first;
    self->run = self->watch->run;
    self->chosen = self->watch->chosen;
    self->first = first;
    self->current_row = instance ? et_ints_floor(instance->notable, self->watch->step) : -1;
    if (other)
        et_step_log_update(self->list, 0, 0, -1);
    et_step_log_update(self->list, instance ? instance->notable.n : 0, G_MAXINT, self->current_row);
}

static void refresh(EtWatchLog *self)
{
    const EtInstance *instance = et_watch_instance(self->watch);
    int step = instance ? self->watch->step : 0;
    int last = instance ? instance->last : 0;
    g_autofree char *time = time_text(self->watch->line);
    /* Translators: two step numbers, then a time. */
    g_autofree char *place = g_strdup_printf(_("Step %d of %d   %s"), step, last, time);
    gtk_label_set_text(self->place, instance ? place : "");
    gtk_widget_set_sensitive(self->controls, instance != NULL);
    self->updating = true;
    gtk_adjustment_configure(self->steps, step, instance ? instance->first : 0, last, 1, 60, 0);
    gtk_toggle_button_set_active(self->live, self->watch->live);
    self->updating = false;
    show_rows(self, instance);
}

static void on_row_activated(EtWatchLog *self, guint row)
{
    et_watch_go_to(self->watch, step_of(self, row));
}

static void on_skip(EtWatchLog *self, GtkWidget *button)
{
    int step = self->watch->step;
    int row = button == self->back
                  ? et_ints_floor(et_watch_instance(self->watch)->notable, step - 1)
                  : self->current_row + 1;
    int found = step_of(self, (guint)row);
    et_watch_go_to(self->watch, found >= 0 || button == self->back ? found : G_MAXINT);
}

static void on_scrubbed(EtWatchLog *self)
{
    if (!self->updating)
        et_watch_go_to(self->watch, (int)gtk_adjustment_get_value(self->steps));
}

static void on_live_toggled(EtWatchLog *self)
{
    if (!self->updating)
        et_watch_set_live(self->watch, gtk_toggle_button_get_active(self->live));
}

static void et_watch_log_class_init(EtWatchLogClass *log_class)
{
    GtkWidgetClass *class = et_use_template(log_class, "modes/watch/watch-log.ui");
    gtk_widget_class_bind_template_child(class, EtWatchLog, controls);
    gtk_widget_class_bind_template_child(class, EtWatchLog, list);
    gtk_widget_class_bind_template_child(class, EtWatchLog, back);
    gtk_widget_class_bind_template_child(class, EtWatchLog, live);
    gtk_widget_class_bind_template_child(class, EtWatchLog, steps);
    gtk_widget_class_bind_template_child(class, EtWatchLog, place);
    gtk_widget_class_bind_template_callback(class, on_row_activated);
    gtk_widget_class_bind_template_callback(class, on_skip);
    gtk_widget_class_bind_template_callback(class, on_scrubbed);
    gtk_widget_class_bind_template_callback(class, on_live_toggled);
}

static void et_watch_log_init(EtWatchLog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    et_step_log_install(self->list, make_row, fill_row, self);
}

GtkWidget *et_watch_log_new(EtWatch *watch)
{
    EtWatchLog *self = g_object_new(ET_TYPE_WATCH_LOG, NULL);
    self->watch = et_hold(self, watch);
    et_follow(self, watch, "changed", refresh);
    return GTK_WIDGET(self);
}
