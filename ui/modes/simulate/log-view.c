#include "modes/simulate/log-view.h"

#include "base/text.h"
#include "runs/scenario.h"
#include "runs/trace.h"
#include "widgets/step-log.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_LINES = 6,
    MAX_CHARACTERS = 600,
    DIM_ALPHA = 42000, /* of 65535 */
};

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

static void fill_row(GtkWidget *box, int row, gpointer data)
{
    const EtRun *run = data;
    EtSession *session = run->session;
    int first = 0;
    int last = 0;
    et_replay_row(et_session_replay(session), row, &first, &last);
    const EtStep *step = et_session_peek(session, last);
    g_autofree char *number = g_strdup_printf("%d", last);
    g_autofree char *input = input_text(step, last - first + 1);
    g_autofree char *time = et_clock_text(et_sim_time(step->sim));
    bool time_moved = et_sim_time(step->sim) != et_sim_time(step->before) || last > first;

    GtkWidget *label = gtk_widget_get_first_child(box);
    gtk_label_set_text(GTK_LABEL(label), number);
    label = gtk_widget_get_next_sibling(label);
    gtk_inscription_set_text(GTK_INSCRIPTION(label), input);
    et_tooltip_update(label, input);
    label = gtk_widget_get_next_sibling(label);
    show_details(label, step);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(label)), time_moved ? time : "");
}

static void add_column(GtkWidget *row, GtkWidget *label, int width, const char *css_class)
{
    g_object_set(label, "yalign", 0.0, "width-chars", width, "max-width-chars", width, NULL);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    gtk_box_append(GTK_BOX(row), label);
}

static GtkWidget *make_row(gpointer data)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    add_column(row, g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL), 3, "sim-figure");
    /* Unlike a label's, its width does not depend on its text, and it gives way in a narrow log. */
    GtkWidget *input = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", 9, "nat-chars", 19, "valign",
                                    GTK_ALIGN_START, "text-overflow",
                                    GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(input, "sim-input");
    gtk_box_append(GTK_BOX(row), input);
    add_column(row,
               g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                            "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL),
               22, NULL);
    add_column(row, g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL), -1, "sim-figure");
    return row;
}

static void go_to_row(EtRun *run, guint row)
{
    int first = 0;
    int last = 0;
    et_replay_row(et_session_replay(run->session), (int)row, &first, &last);
    et_run_go_to(run, last);
}

static void refresh(GtkWidget *log, EtRun *run)
{
    EtSession *session = run->session;
    const EtReplay *replay = et_session_replay(session);
    if (!replay) {
        et_step_log_update(log, 0, 0, -1);
        return;
    }
    /* The last row may have taken in more frames. */
    int stale = MIN(
        (int)g_list_model_get_n_items(G_LIST_MODEL(gtk_list_view_get_model(GTK_LIST_VIEW(log)))) -
            1,
        et_replay_row_of(replay, run->changes.step - 1));
    et_step_log_update(log, et_replay_n_rows(replay), stale,
                       et_replay_row_of(replay, et_session_now(session)->number));
    if (run->changes.byte != G_MAXINT)
        et_step_log_reveal(log);
}

GtkWidget *et_log_view_new(EtRun *run)
{
    GtkWidget *list = gtk_list_view_new(NULL, NULL);
    et_step_log_install(list, make_row, fill_row, run);
    et_run_add_view(run, list, G_CALLBACK(refresh));
    et_follow(run, list, "activate", go_to_row);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                        list, NULL);
}
