/* The buttons that send events and time. */

#include "modes/simulate/sections.h"
#include "runs/sendable.h"
#include "runs/trace.h"

#include <glib/gi18n-lib.h>

enum {
    HALF_A_ROW = 13, /* characters, in bold */
};

static int index_of(gpointer widget)
{
    return GPOINTER_TO_INT(g_object_get_data(widget, "et-index"));
}

/* `text` may be NULL, for what cannot be sent now. */
static void show_what_it_takes(GtkWidget *button, EtRun *run, const char *text)
{
    const EtSim *sim = et_run_ready_sim(run);
    g_auto(EtInts) taken = sim && text ? et_sendable_would_take(sim, text) : (EtInts){0};
    g_autoptr(GString) hint = g_string_new(NULL);
    for (int i = 0; i < MIN(taken.n, ET_MAX_LISTED); i++)
        et_trace_append_transition(g_string_append(hint, i ? "\n" : ""), et_sim_plan(sim),
                                   taken.at[i]);
    g_autofree char *tooltip = taken.n ? g_strdup_printf(_("%s would take %s"), text, hint->str)
                               : text  ? g_strdup_printf(_("%s would take no transition"), text)
                                       : NULL;
    gtk_widget_set_sensitive(button, sim && text);
    et_set_css_class(button, "sim-would-act", taken.n > 0);
    if (g_strcmp0(tooltip, gtk_widget_get_tooltip_text(button)) == 0)
        return;
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   tooltip ? tooltip : "", -1);
}

static GtkWidget *send_button_new(const char *name, int index, GCallback send, EtRun *run)
{
    GtkWidget *label = et_label_new(name, NULL);
    g_object_set(label, "xalign", 0.5, "max-width-chars", 12, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "hexpand", TRUE, NULL);
    et_set_accessible_name(button, name);
    g_object_set_data(G_OBJECT(button), "et-index", GINT_TO_POINTER(index));
    g_signal_connect_object(button, "clicked", send, run, 0);
    return button;
}

static GtkWidget *linked_row_new(GtkWidget *button)
{
    GtkWidget *row = et_line_new(0, button, NULL);
    gtk_widget_add_css_class(row, "linked");
    return row;
}

static void add_field(GtkWidget *row, GtkWidget *entry)
{
    et_follow(gtk_widget_get_first_child(row), entry, "activate", gtk_widget_activate);
    gtk_box_append(GTK_BOX(row), entry);
}

static void send_event(GtkWidget *button, EtRun *run)
{
    g_autofree char *input = et_run_event_input(run, index_of(button));
    et_run_send(run, input);
}

static void refresh_event(GtkWidget *button, EtRun *run)
{
    g_autofree char *input = et_run_event_input(run, index_of(button));
    show_what_it_takes(button, run, input);
}

static const char *argument_in(GtkWidget *field)
{
    if (GTK_IS_TOGGLE_BUTTON(field))
        return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(field)) ? "true" : "false";
    const char *text = gtk_editable_get_text(GTK_EDITABLE(field));
    return *text ? text : "0";
}

static void on_argument_changed(GtkWidget *changed, EtRun *run)
{
    GtkWidget *button = gtk_widget_get_first_child(gtk_widget_get_parent(changed));
    g_autoptr(GString) arguments = g_string_new(NULL);
    for (GtkWidget *field = gtk_widget_get_next_sibling(button); field;
         field = gtk_widget_get_next_sibling(field))
        g_string_append_printf(arguments, arguments->len ? ", %s" : "%s", argument_in(field));
    et_run_set_arguments(run, et_session_plan(run->session)->events[index_of(button)].name,
                         arguments->str);
    refresh_event(button, run);
}

static void add_parameter(GtkWidget *row, EtRun *run, const char *event,
                          const EtParameter *parameter)
{
    g_autofree char *name = g_strdup_printf(_("%s of %s"), parameter->name, event);
    if (parameter->type->is_flag) {
        GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "tooltip-text", name, "child",
                                         et_label_new(parameter->name, "caption"), NULL);
        et_set_accessible_name(toggle, name);
        g_signal_connect_object(toggle, "toggled", G_CALLBACK(on_argument_changed), run, 0);
        gtk_box_append(GTK_BOX(row), toggle);
        return;
    }
    GtkWidget *entry = et_value_entry_new("", name);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), parameter->name);
    g_signal_connect_object(entry, "changed", G_CALLBACK(on_argument_changed), run, 0);
    add_field(row, entry);
}

static GtkWidget *button_grid_new(void)
{
    return g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 6,
                        "row-spacing", 6, NULL);
}

/* Plain events go two to a row; one with parameters or a long name gets a row below them. */
static void add_event(GtkWidget *section, GtkWidget *grid, int *n_plain, EtRun *run, int index)
{
    const EtPlan *plan = et_session_plan(run->session);
    const EtPlanEvent *event = &plan->events[index];
    GtkWidget *button = send_button_new(event->name, index, G_CALLBACK(send_event), run);
    et_run_set_arguments(run, event->name, NULL);
    et_section_follow(button, run, refresh_event);
    if (et_span_size(event->parameters) == 0 && g_utf8_strlen(event->name, -1) <= HALF_A_ROW) {
        gtk_grid_attach(GTK_GRID(grid), button, *n_plain % 2, *n_plain / 2, 1, 1);
        ++*n_plain;
        return;
    }
    GtkWidget *row = linked_row_new(button);
    for (int i = event->parameters.first; i < event->parameters.end; i++)
        add_parameter(row, run, event->name, plan->parameters[i].record);
    gtk_box_append(GTK_BOX(section), row);
}

GtkWidget *et_events_section_new(EtRun *run, const char *filter)
{
    const EtPlan *plan = et_session_plan(run->session);
    g_auto(EtInts) events = et_sendable_events(plan);
    if (events.n == 0)
        return NULL;
    GtkWidget *section = et_section_new(_("Events"));
    GtkWidget *grid = button_grid_new();
    gtk_box_append(GTK_BOX(section), grid);
    int n_matching = 0;
    int n_plain = 0;
    ET_EACH (event, events)
        if (et_text_matches(plan->events[event].name, filter) && n_matching++ < ET_MAX_LISTED)
            add_event(section, grid, &n_plain, run, event);
    gtk_widget_set_visible(grid, n_plain > 0);
    et_section_add_remainder(section, n_matching);
    return section;
}

/* A row's index is its frame, or this. */
enum {
    WAIT = -1
};

static const char *name_of_time_input(int index)
{
    return index == WAIT ? "wait" : et_frame_names[index];
}

static char *time_input(GtkWidget *button)
{
    return g_strdup_printf(
        "%s(%s)", name_of_time_input(index_of(button)),
        gtk_editable_get_text(GTK_EDITABLE(gtk_widget_get_next_sibling(button))));
}

static void send_time(GtkWidget *button, EtRun *run)
{
    g_autofree char *input = time_input(button);
    et_run_send(run, input);
}

static void refresh_time(GtkWidget *button, EtRun *run)
{
    if (index_of(button) == WAIT) {
        /* Trying a long wait at every step would be slow. */
        gtk_widget_set_sensitive(button, et_run_ready_sim(run) != NULL);
        return;
    }
    g_autofree char *input = time_input(button);
    show_what_it_takes(button, run, input);
}

static void on_length_changed(GtkWidget *entry, EtRun *run)
{
    GtkWidget *button = gtk_widget_get_prev_sibling(entry);
    g_autofree char *text = time_input(button);
    g_autoptr(GPtrArray) inputs = et_inputs_parse(et_session_plan(run->session), text, NULL);
    bool right = inputs && inputs->len == 1;
    et_set_css_class(entry, "error", !right);
    gint64 length = right ? ((EtInput *)inputs->pdata[0])->value.i : 0;
    /* Real time could not keep up with shorter frames. */
    if (index_of(button) != WAIT && length >= G_TIME_SPAN_MILLISECOND)
        run->pace.frame_length[index_of(button)] = length;
    refresh_time(button, run);
}

static void add_time_row(GtkWidget *section, EtRun *run, int index, gint64 length)
{
    const char *name = name_of_time_input(index);
    GtkWidget *button = send_button_new(name, index, G_CALLBACK(send_time), run);
    GtkWidget *row = linked_row_new(button);
    g_autofree char *text = et_value_to_text(ET_TYPE_TIME, (EtValue){.i = length});
    g_autofree char *field_name = g_strdup_printf(_("Length of %s"), name);
    GtkWidget *entry = et_value_entry_new(text, field_name);
    g_signal_connect_object(entry, "changed", G_CALLBACK(on_length_changed), run, 0);
    add_field(row, entry);
    gtk_box_append(GTK_BOX(section), row);
    et_section_follow(button, run, refresh_time);
}

static char *next_timer_input(EtRun *run)
{
    const EtSim *sim = et_run_ready_sim(run);
    if (!sim || et_sim_status(sim) != ET_STATUS_RUNNING || et_sim_next_deadline(sim) < 0)
        return NULL;
    return et_time_input("wait", et_sim_next_deadline(sim));
}

static void send_next_timer(GtkWidget *button, EtRun *run)
{
    g_autofree char *input = next_timer_input(run);
    if (input)
        et_run_send(run, input);
}

static void refresh_next_timer(GtkWidget *button, EtRun *run)
{
    g_autofree char *input = next_timer_input(run);
    show_what_it_takes(button, run, input);
}

GtkWidget *et_time_section_new(EtRun *run)
{
    const EtPlan *plan = et_session_plan(run->session);
    bool waits = plan->n_timers > 0 || plan->n_clock_slots > 0;
    if (!waits && !et_real_time_needs_frame(plan, ET_FRAME_UPDATE) &&
        !et_real_time_needs_frame(plan, ET_FRAME_FIXED_UPDATE))
        return NULL;
    GtkWidget *section = et_section_new(_("Time"));
    for (int frame = 0; frame < ET_N_FRAMES; frame++)
        if (et_real_time_needs_frame(plan, (EtFrame)frame))
            add_time_row(section, run, frame, run->pace.frame_length[frame]);
    if (waits)
        add_time_row(section, run, WAIT, G_TIME_SPAN_SECOND);
    if (plan->n_timers > 0) {
        GtkWidget *button =
            send_button_new(_("Skip to the Next Timer"), 0, G_CALLBACK(send_next_timer), run);
        gtk_label_set_max_width_chars(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), -1);
        gtk_box_append(GTK_BOX(section), button);
        et_section_follow(button, run, refresh_next_timer);
    }
    return section;
}
