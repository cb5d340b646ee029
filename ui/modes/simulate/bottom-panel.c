#include "modes/simulate/bottom-panel.h"

#include "modes/simulate/log-view.h"
#include "modes/simulate/scenario-list.h"
#include "modes/simulate/sequence-view.h"
#include "modes/simulate/timeline.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>

struct _EtBottomPanel {
    AdwBin parent;
    EtRun *run;
    GtkButton *play;
    GtkDropDown *speed;
    GtkWidget *status;
    GtkPaned *panes;
    GtkStack *pages;
    AdwBin *log, *scenarios;
    GtkScrolledWindow *timeline;
};

G_DEFINE_FINAL_TYPE(EtBottomPanel, et_bottom_panel, ADW_TYPE_BIN)

static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 5, 20};
enum {
    NORMAL_SPEED = 3
};

static void on_speed_chosen(EtBottomPanel *self)
{
    if (self->run)
        self->run->speed = speeds[gtk_drop_down_get_selected(self->speed)];
}

static void append_part(GString *text, EtSession *session)
{
    g_auto(EtInts) taken = et_session_taken(session);
    g_string_append_printf(text, _("Transition %d of %d"), et_session_part(session),
                           et_session_n_parts(session));
    if (taken.n > 0)
        et_trace_append_transition(g_string_append(text, ": "), et_session_plan(session),
                                   taken.at[0]);
}

/* What matters most about the position, if anything does. Returns its style. */
static const char *append_news(GString *text, EtSession *session)
{
    const EtStep *now = et_session_now(session);
    if (et_session_breakpoint_hit(session) != ET_NONE) {
        g_autofree char *place = et_document_describe(et_session_plan(session)->document,
                                                      et_session_breakpoint_hit(session));
        g_string_append_printf(text, _("Breakpoint on %s"), place);
        return "accent";
    }
    if (et_session_is_midway(session) ||
        (et_session_part(session) > 0 && et_session_n_parts(session) > 1)) {
        append_part(text, session);
        return "accent";
    }
    if (et_sim_has_fault(now->sim) || et_trace_is_failed_expect(now->sim, now->input)) {
        g_string_append(text, et_sim_has_fault(now->sim) ? _("Runaway") : _("Expect failed"));
        return "error";
    }
    if (et_sim_status(now->sim) != ET_STATUS_RUNNING)
        g_string_append(text, et_sim_status(now->sim) == ET_STATUS_DONE ? _("Done") : _("Asleep"));
    return "";
}

static void append_position(GString *text, EtSession *session)
{
    const EtStep *now = et_session_now(session);
    int length = et_sequence_length(et_session_sequence(session));
    if (text->len > 0)
        g_string_append(text, " · ");
    if (length == 0)
        g_string_append(text, _("Started"));
    else
        g_string_append_printf(text, _("Step %d of %d"), now->number, length);
    g_autofree char *time = et_clock_text(et_sim_time(now->sim));
    if (et_sim_time(now->sim) > 0)
        g_string_append_printf(text, " · %s", time);
}

static void refresh_status(EtBottomPanel *self)
{
    EtSession *session = self->run->session;
    g_autoptr(GString) text = g_string_new(NULL);
    const char *style = "error";
    if (et_session_plan(session)) {
        style = append_news(text, session);
        append_position(text, session);
    } else if (et_diagnostics_first_error(et_editor_problems(self->run->editor))) {
        g_string_append(text, _("The machine has errors"));
    }
    gtk_label_set_text(GTK_LABEL(self->status), text->str);
    et_tooltip_update(self->status, *style ? text->str : NULL);
    et_set_css_class(self->status, "error", g_str_equal(style, "error"));
    et_set_css_class(self->status, "accent", g_str_equal(style, "accent"));
}

static void refresh(EtBottomPanel *self)
{
    bool paused = self->run->mode == ET_RUN_PAUSED;
    const char *tooltip = paused ? _("Play the Sequence (F6)") : _("Pause (F6)");
    if (g_strcmp0(tooltip, gtk_widget_get_tooltip_text(GTK_WIDGET(self->play))) != 0) {
        gtk_button_set_icon_name(self->play, paused ? "media-playback-start-symbolic"
                                                    : "media-playback-pause-symbolic");
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), tooltip);
        et_set_accessible_name(self->play, paused ? _("Play") : _("Pause"));
    }
    refresh_status(self);
}

static void et_bottom_panel_class_init(EtBottomPanelClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "modes/simulate/bottom-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, play);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, speed);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, status);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, panes);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, pages);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, log);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, timeline);
    gtk_widget_class_bind_template_child(widget_class, EtBottomPanel, scenarios);
    gtk_widget_class_bind_template_callback(widget_class, on_speed_chosen);
}

static void et_bottom_panel_init(EtBottomPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(speeds); i++)
        gtk_string_list_take(names, g_strdup_printf("%g×", speeds[i]));
    gtk_drop_down_set_model(self->speed, G_LIST_MODEL(names));
    gtk_drop_down_set_selected(self->speed, NORMAL_SPEED);
}

GtkWidget *et_bottom_panel_new(EtRun *run, EtCanvas *canvas)
{
    EtBottomPanel *self = g_object_new(ET_TYPE_BOTTOM_PANEL, NULL);
    self->run = et_run_add_view(run, self, G_CALLBACK(refresh));
    gtk_paned_set_start_child(self->panes, et_sequence_view_new(run));
    adw_bin_set_child(self->log, et_log_view_new(run));
    gtk_scrolled_window_set_child(self->timeline, et_timeline_new(run));
    adw_bin_set_child(self->scenarios, et_scenario_list_new(run, canvas));
    refresh(self);
    return GTK_WIDGET(self);
}

void et_bottom_panel_focus_inputs(EtBottomPanel *self)
{
    gtk_widget_grab_focus(gtk_paned_get_start_child(self->panes));
}

void et_bottom_panel_save_scenario(EtBottomPanel *self)
{
    if (et_save_run_as_scenario(self->run))
        gtk_stack_set_visible_child(self->pages, GTK_WIDGET(self->scenarios));
}
