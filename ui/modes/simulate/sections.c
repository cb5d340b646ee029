#include "modes/simulate/sections.h"

#include "runs/trace.h"

#include <glib/gi18n-lib.h>

static void sign(GString *signature, const char *name, int detail)
{
    g_string_append_printf(signature, "%s\n%d\n", name, detail);
}

char *et_sections_signature(const EtPlan *plan)
{
    GString *signature = g_string_new(NULL);
    for (int i = 0; i < plan->other_event; i++)
        sign(signature, plan->events[i].name, -1);
    for (int i = 0; i < plan->n_parameters; i++) {
        g_string_append_printf(signature, "%s %s\n", plan->parameters[i].record->name,
                               plan->parameters[i].record->type->name);
        sign(signature, "of", plan->parameters[i].event);
    }
    sign(signature, "conditions", plan->n_conditions);
    for (int i = 0; i < plan->n_conditions; i++)
        g_string_append_printf(signature, "%s %s\n", plan->conditions[i]->name,
                               plan->conditions[i]->type->name);
    for (int i = 0; i < plan->n_variables; i++) {
        const EtDeclaration *variable = plan->variables[i].record;
        g_string_append_printf(signature, "%s %s\n", variable->name,
                               variable->constant ? "const" : variable->type->name);
    }
    for (int frame = 0; frame < ET_N_FRAMES; frame++)
        sign(signature, "frame", et_real_time_needs_frame(plan, (EtFrame)frame));
    sign(signature, "clock", (int)plan->clock);
    sign(signature, "timers", plan->n_timers > 0);
    sign(signature, "clocks", plan->n_clock_slots > 0);
    sign(signature, "stacks", plan->n_stacks > 0);
    return g_string_free(signature, FALSE);
}

GtkWidget *et_section_new(const char *title)
{
    GtkWidget *section =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                     "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    et_set_accessible_name(section, title);
    gtk_box_append(GTK_BOX(section), et_label_new(title, "sim-heading"));
    return section;
}

void et_section_add_remainder(GtkWidget *section, int n_matching)
{
    int left = n_matching - ET_MAX_LISTED;
    if (left <= 0)
        return;
    g_autofree char *text = g_strdup_printf(
        ngettext("%d more; filter to find it", "%d more; filter to find them", (gulong)left), left);
    gtk_box_append(GTK_BOX(section), et_label_new(text, "dim-label"));
}

GtkWidget *et_value_entry_new(const char *text, const char *name)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 3,
                                    "max-width-chars", 8, "tooltip-text", name, NULL);
    gtk_widget_add_css_class(entry, "numeric");
    et_set_accessible_name(entry, name);
    return entry;
}

typedef void (*Refresh)(GtkWidget *widget, EtRun *run);

static void on_changed(GtkWidget *widget, EtRun *run)
{
    const Refresh *refresh = g_object_get_data(G_OBJECT(widget), "et-follower");
    /* A section that was taken out may linger, with indices of an older plan. */
    if (et_session_plan(run->session) && gtk_widget_get_ancestor(widget, ADW_TYPE_BIN))
        (*refresh)(widget, run);
}

void et_section_follow(GtkWidget *widget, EtRun *run, Refresh refresh)
{
    g_object_set_data_full(G_OBJECT(widget), "et-follower", g_memdup2(&refresh, sizeof refresh),
                           g_free);
    et_follow(widget, run, "changed", on_changed);
    refresh(widget, run);
}

static void show_lines(GtkWidget *label, GString *lines, const char *when_empty)
{
    gtk_label_set_text(GTK_LABEL(label), lines->len ? g_strchomp(lines->str) : when_empty);
    et_set_css_class(label, "dim-label", lines->len == 0);
}

static void refresh_timers(GtkWidget *label, EtRun *run)
{
    const EtSim *sim = et_session_now(run->session)->sim;
    const EtPlan *plan = et_sim_plan(sim);
    g_autoptr(GString) lines = g_string_new(NULL);
    int n_listed = 0;
    for (int i = 0; i < plan->n_timers && n_listed < ET_MAX_LISTED; i++) {
        if (et_sim_timer_left(sim, i) < 0)
            continue;
        g_autofree char *left = et_clock_text(et_sim_timer_left(sim, i));
        /* Translators: a time, then a state. */
        g_string_append_printf(lines, _("%s left in %s"), left,
                               plan->states[plan->timers[i].state].record->id);
        g_string_append_c(lines, '\n');
        n_listed++;
    }
    show_lines(label, lines, _("None running"));
}

static void refresh_stacks(GtkWidget *label, EtRun *run)
{
    const EtSim *sim = et_session_now(run->session)->sim;
    const EtPlan *plan = et_sim_plan(sim);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int stack = 0; stack < plan->n_stacks; stack++) {
        int owner = plan->stacks[stack].owner;
        for (int frame = et_sim_stack_size(sim, stack) - 1; frame >= 0; frame--) {
            g_auto(EtInts) leaves = et_sim_stack_frame(sim, stack, frame);
            if (owner > 0)
                g_string_append_printf(lines, "%s ", plan->states[owner].record->id);
            g_string_append_printf(lines, "%d:  ", frame + 1);
            et_trace_append_states(lines, plan, leaves);
            g_string_append_c(lines, '\n');
        }
    }
    show_lines(label, lines, _("Empty"));
}

static GtkWidget *text_section_new(EtRun *run, const char *title, const char *name,
                                   void (*refresh)(GtkWidget *, EtRun *))
{
    GtkWidget *section = et_section_new(title);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", name, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, "numeric");
    gtk_box_append(GTK_BOX(section), label);
    et_section_follow(label, run, refresh);
    return section;
}

GtkWidget *et_timers_section_new(EtRun *run)
{
    if (et_session_plan(run->session)->n_timers == 0)
        return NULL;
    return text_section_new(run, _("Timers"), "sim-timers", refresh_timers);
}

GtkWidget *et_stacks_section_new(EtRun *run)
{
    if (et_session_plan(run->session)->n_stacks == 0)
        return NULL;
    return text_section_new(run, _("Stack"), "sim-stacks", refresh_stacks);
}
