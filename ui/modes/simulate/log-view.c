#include "modes/simulate/log-view.h"

#include "base/text.h"
#include "runs/scenario.h"
#include "runs/trace.h"
#include "widgets/log-model.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_LINES = 6,
    MAX_CHARACTERS = 600,
    DIM_ALPHA = 42000, /* of 65535 */
};

struct _EtLogView {
    AdwBin parent;
    EtRun *run;
    GtkWidget *list;
    EtLogModel *model;
    GPtrArray *bound; /* the list items that show a row */
    int current_row;
    int scrolls_left;
};

G_DEFINE_FINAL_TYPE(EtLogView, et_log_view, ADW_TYPE_BIN)

static int count_rows(EtLogView *self)
{
    const EtReplay *replay = et_session_replay(et_run_session(self->run));
    return replay ? et_replay_n_rows(replay) : 0;
}

/* Returns the style of the text. */
static const char *describe(GString *text, const EtStep *step)
{
    if (et_sim_has_fault(step->sim) || et_trace_is_failed_expect(step->sim, step->input)) {
        g_autofree char *trouble = et_sim_has_fault(step->sim)
                                       ? et_sim_describe_fault(step->sim)
                                       : et_scenario_describe_failure(step->sim, step->input);
        g_string_append(text, trouble);
        return "error";
    }
    if (step->input && step->input->kind == ET_INPUT_EXPECT) {
        g_string_append(text, _("holds"));
        return "success";
    }
    et_trace_append_steps(text, et_sim_plan(step->sim), step->reaction, MAX_LINES);
    g_autofree char *why = et_trace_explain(step->sim, step->input, step->reaction);
    if (why)
        g_string_append(text, why);
    return why ? "sim-why" : NULL;
}

/* Transitions stand out from what they did, which follows a colon. */
static PangoAttrList *dim_effects(const char *text)
{
    PangoAttrList *attributes = pango_attr_list_new();
    for (const char *line = text; *line;) {
        const char *end = line + strcspn(line, "\n");
        const char *colon = g_strstr_len(line, end - line, ": ");
        if (colon) {
            PangoAttribute *dim = pango_attr_foreground_alpha_new(DIM_ALPHA);
            dim->start_index = (guint)(colon - text);
            dim->end_index = (guint)(end - text);
            pango_attr_list_insert(attributes, dim);
        }
        line = end + (*end == '\n');
    }
    return attributes;
}

static void show_details(GtkWidget *label, const EtStep *step)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *style = describe(text, step);
    if (g_utf8_strlen(text->str, -1) > MAX_CHARACTERS) {
        g_string_truncate(text,
                          (gsize)(g_utf8_offset_to_pointer(text->str, MAX_CHARACTERS) - text->str));
        g_string_append(text, "…");
    }
    g_strchomp(text->str);
    g_autoptr(PangoAttrList) attributes = style ? NULL : dim_effects(text->str);
    gtk_label_set_text(GTK_LABEL(label), text->str);
    gtk_label_set_attributes(GTK_LABEL(label), attributes);
    gtk_widget_set_css_classes(label, (const char *[]){style, NULL});
}

static char *input_text(const EtStep *step, int count)
{
    g_autofree char *text = et_text_one_line(step->input ? step->input->text : _("start"));
    if (count == 1 || !step->input)
        return g_steal_pointer(&text);
    return g_strdup_printf(step->input->kind == ET_INPUT_FRAME
                               ? ngettext("%d frame", "%d frames", (gulong)count)
                               : ngettext("%d wait", "%d waits", (gulong)count),
                           count);
}

static void fill_row(EtLogView *self, GtkListItem *item)
{
    EtSession *session = et_run_session(self->run);
    int row = (int)gtk_list_item_get_position(item);
    if (row < 0 || row >= count_rows(self))
        return;
    int first = 0;
    int last = 0;
    et_replay_row(et_session_replay(session), row, &first, &last);
    const EtStep *step = et_session_peek(session, last);
    g_autofree char *number = g_strdup_printf("%d", last);
    g_autofree char *input = input_text(step, last - first + 1);
    g_autofree char *time = et_clock_text(et_sim_time(step->sim));
    bool time_moved = et_sim_time(step->sim) != et_sim_time(step->before) || last > first;

    GtkWidget *label = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    et_label_update(label, number);
    label = gtk_widget_get_next_sibling(label);
    et_label_update(label, input);
    et_tooltip_update(label, input);
    label = gtk_widget_get_next_sibling(label);
    show_details(label, step);
    et_label_update(gtk_widget_get_next_sibling(label), time_moved ? time : "");
}

static void mark_row(EtLogView *self, GtkListItem *item)
{
    int row = (int)gtk_list_item_get_position(item);
    et_set_css_class(gtk_list_item_get_child(item), "current", row == self->current_row);
    et_set_css_class(gtk_list_item_get_child(item), "future", row > self->current_row);
}

static void add_column(GtkWidget *row, GtkWidget *label, int width, const char *css_class)
{
    g_object_set(label, "yalign", 0.0, "width-chars", width, "max-width-chars", width, NULL);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    gtk_box_append(GTK_BOX(row), label);
}

static void on_setup(EtLogView *self, GtkListItem *item)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    add_column(row, g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL), 3, "sim-figure");
    add_column(row, et_label_new("", NULL), 19, "sim-input");
    add_column(row,
               g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                            "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL),
               12, NULL);
    add_column(row, g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL), -1, "sim-figure");
    gtk_list_item_set_child(item, row);
}

static void on_bind(EtLogView *self, GtkListItem *item)
{
    g_ptr_array_add(self->bound, item);
    fill_row(self, item);
    mark_row(self, item);
}

static void on_unbind(EtLogView *self, GtkListItem *item)
{
    g_ptr_array_remove(self->bound, item);
}

static void on_activate(EtLogView *self, guint row)
{
    int first = 0;
    int last = 0;
    et_replay_row(et_session_replay(et_run_session(self->run)), (int)row, &first, &last);
    et_run_go_to(self->run, last);
}

static gboolean scroll_once(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    EtLogView *self = ET_LOG_VIEW(widget);
    if (self->current_row >= 0 && gtk_widget_get_mapped(widget))
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", self->current_row);
    return --self->scrolls_left > 0;
}

/* A new row has no height until it has been laid out, so one try would fall short of it. */
static void scroll_to_current(EtLogView *self)
{
    if (self->scrolls_left == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_once, NULL, NULL);
    self->scrolls_left = 3;
}

static void refresh(EtLogView *self)
{
    EtSession *session = et_run_session(self->run);
    const EtReplay *replay = et_session_replay(session);
    int old_row = self->current_row;
    /* The last row may have taken in more frames. */
    int stale = (int)g_list_model_get_n_items(G_LIST_MODEL(self->model)) - 1;
    if (replay)
        stale = MIN(stale, et_replay_row_of(replay, et_run_changes(self->run).step - 1));
    self->current_row = replay ? et_replay_row_of(replay, et_session_now(session)->number) : -1;
    for (guint i = 0; i < self->bound->len; i++) {
        if ((int)gtk_list_item_get_position(self->bound->pdata[i]) >= stale)
            fill_row(self, self->bound->pdata[i]);
        mark_row(self, self->bound->pdata[i]);
    }
    et_log_model_set_length(self->model, (guint)count_rows(self));
    if (self->current_row != old_row || et_run_changes(self->run).byte != G_MAXINT)
        scroll_to_current(self);
}

static void et_log_view_finalize(GObject *object)
{
    g_ptr_array_unref(ET_LOG_VIEW(object)->bound);
    G_OBJECT_CLASS(et_log_view_parent_class)->finalize(object);
}

static void et_log_view_class_init(EtLogViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = et_log_view_finalize;
}

static void et_log_view_init(EtLogView *self)
{
    self->bound = g_ptr_array_new();
    g_signal_connect(self, "map", G_CALLBACK(scroll_to_current), NULL);
    self->model = g_object_new(ET_TYPE_LOG_MODEL, NULL);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);
    self->list = gtk_list_view_new(
        GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->model))), factory);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(self->list), TRUE);
    gtk_widget_set_name(self->list, "sim-log");
    et_set_accessible_name(self->list, _("Log of Steps"));
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(on_activate), self);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", self->list, NULL));
}

GtkWidget *et_log_view_new(EtRun *run)
{
    EtLogView *self = g_object_new(ET_TYPE_LOG_VIEW, NULL);
    self->run = et_view_follow(self, run, G_CALLBACK(refresh));
    return GTK_WIDGET(self);
}
