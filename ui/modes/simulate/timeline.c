#include "modes/simulate/timeline.h"

#include "base/text.h"
#include "diagram/paint/paint.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    COLUMN = 80,
    LANE = 24,
    HEADER = 24,
    PADDING = 5,
};

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

struct _EtTimeline {
    GtkWidget parent;
    EtRun *run;
    GtkAdjustment *across, *down;
    int *lanes; /* of each state */
    int n_lanes;
    int current_column;
    bool follow; /* bring the current column into view */
};

G_DEFINE_FINAL_TYPE_WITH_CODE(EtTimeline, et_timeline, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

/* States that are never active together share a lane. Returns the first lane left free. */
static int assign_lanes(const EtPlan *plan, int *lanes, int state, int lane)
{
    lanes[state] = lane;
    int end = lane + 1;
    ET_EACH (child, plan->states[state].children) {
        int child_end = assign_lanes(
            plan, lanes, child, plan->states[state].shape == ET_SHAPE_PARALLEL ? end : lane + 1);
        end = MAX(end, child_end);
    }
    return end;
}

static int count_columns(EtTimeline *self)
{
    const EtReplay *replay = et_session_replay(self->run->session);
    return replay ? et_replay_n_rows(replay) : 0;
}

static const EtStep *step_of_column(EtTimeline *self, int column)
{
    EtSession *session = self->run->session;
    int first = 0;
    int last = 0;
    et_replay_row(et_session_replay(session), column, &first, &last);
    return et_session_peek(session, last);
}

static float left_of(EtTimeline *self, int column)
{
    return (float)((double)column * COLUMN - gtk_adjustment_get_value(self->across));
}

static int column_at(EtTimeline *self, double x)
{
    return (int)floor((x + gtk_adjustment_get_value(self->across)) / COLUMN);
}

static GdkRGBA ink(EtTimeline *self, float alpha)
{
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(self)), &color);
    color.alpha *= alpha;
    return color;
}

static GdkRGBA active_color(float alpha)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    EtColor color =
        et_theme(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style))
            ->active;
    return (GdkRGBA){(float)color.red, (float)color.green, (float)color.blue, alpha};
}

static void draw_text(EtTimeline *self, GtkSnapshot *snapshot, const char *text,
                      graphene_rect_t box, GdkRGBA color)
{
    if (box.size.width < 3 * PADDING)
        return;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)(box.size.width - PADDING) * PANGO_SCALE);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot,
        &GRAPHENE_POINT_INIT(box.origin.x + PADDING,
                             box.origin.y + floorf((box.size.height - (float)height) / 2)));
    gtk_snapshot_append_layout(snapshot, layout, &color);
    gtk_snapshot_restore(snapshot);
}

static void draw_bar(EtTimeline *self, GtkSnapshot *snapshot, int state, int from, int to)
{
    const EtPlan *plan = et_session_plan(self->run->session);
    float top = (float)(HEADER + self->lanes[state] * LANE - gtk_adjustment_get_value(self->down));
    if (top < 0 || top > (float)gtk_widget_get_height(GTK_WIDGET(self)))
        return;
    float left = MAX(left_of(self, from), 0) + 1;
    graphene_rect_t box =
        GRAPHENE_RECT_INIT(left, top + 1, MAX(left_of(self, to) - left - 1, 0), LANE - 2);
    bool is_leaf = plan->states[state].shape == ET_SHAPE_LEAF;
    GdkRGBA fill = from <= self->current_column && self->current_column < to
                       ? active_color(is_leaf ? .4F : .2F)
                       : ink(self, is_leaf ? .16F : .08F);
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &box, 4));
    gtk_snapshot_append_color(snapshot, &fill, &box);
    gtk_snapshot_pop(snapshot);
    draw_text(self, snapshot, et_state_title(plan->states[state].record), box, ink(self, 1));
}

typedef struct {
    int state, since;
} Bar;

static void draw_bars(EtTimeline *self, GtkSnapshot *snapshot, int first, int end)
{
    g_autofree Bar *bars = g_new0(Bar, self->n_lanes);
    for (int column = first; column <= end; column++) {
        g_autofree int *states = g_new0(int, self->n_lanes);
        g_auto(EtInts) active =
            column < end ? et_sim_active(step_of_column(self, column)->sim, false) : (EtInts){0};
        ET_EACH (state, active)
            states[self->lanes[state]] = state;
        for (int lane = 0; lane < self->n_lanes; lane++) {
            if (states[lane] == bars[lane].state)
                continue;
            if (bars[lane].state > 0)
                draw_bar(self, snapshot, bars[lane].state, bars[lane].since, column);
            bars[lane] = (Bar){states[lane], column};
        }
    }
}

static char *column_title(const EtStep *step)
{
    if (!step->input)
        return g_strdup(_("start"));
    if (et_sim_time(step->sim) != et_sim_time(step->before))
        return et_clock_text(et_sim_time(step->sim));
    return et_text_one_line(step->input->text);
}

static void et_timeline_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    EtTimeline *self = ET_TIMELINE(widget);
    if (count_columns(self) == 0)
        return;
    float width = (float)gtk_widget_get_width(widget);
    float height = (float)gtk_widget_get_height(widget);
    int first = MAX(column_at(self, 0), 0);
    int end = MIN(column_at(self, width) + 1, count_columns(self));

    GdkRGBA band = ink(self, .12F);
    gtk_snapshot_append_color(
        snapshot, &band,
        &GRAPHENE_RECT_INIT(left_of(self, self->current_column), 0, COLUMN, height));
    for (int column = first; column < end; column++) {
        g_autofree char *title = column_title(step_of_column(self, column));
        draw_text(self, snapshot, title,
                  GRAPHENE_RECT_INIT(left_of(self, column), 0, COLUMN, HEADER),
                  ink(self, column == self->current_column ? 1 : .65F));
    }
    gtk_snapshot_push_clip(snapshot, &GRAPHENE_RECT_INIT(0, HEADER, width, height));
    draw_bars(self, snapshot, first, end);
    gtk_snapshot_pop(snapshot);
}

static int extent(EtTimeline *self, GtkOrientation orientation)
{
    return orientation == GTK_ORIENTATION_HORIZONTAL
               ? MIN(count_columns(self), G_MAXINT / 2 / COLUMN) * COLUMN
               : HEADER + self->n_lanes * LANE;
}

static void fit(GtkAdjustment *adjustment, double whole, double page, double step)
{
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, MAX(whole, page),
                             step, page, page);
}

/* The scrolled window chooses its bars by this. Finding them needed only while it allocates, it
 * would be drawn with no allocation. */
static void et_timeline_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                int *minimum, int *natural, int *minimum_baseline,
                                int *natural_baseline)
{
    *minimum = *natural = extent(ET_TIMELINE(widget), orientation);
}

static void et_timeline_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    EtTimeline *self = ET_TIMELINE(widget);
    fit(self->across, (double)count_columns(self) * COLUMN, width, COLUMN);
    fit(self->down, extent(self, GTK_ORIENTATION_VERTICAL), height, LANE);
    double left = (double)self->current_column * COLUMN;
    if (self->follow)
        gtk_adjustment_clamp_page(self->across, left - COLUMN, left + 2 * COLUMN);
    self->follow = false;
}

static gboolean et_timeline_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                          GtkTooltip *tooltip)
{
    EtTimeline *self = ET_TIMELINE(widget);
    int column = column_at(self, x);
    if (column < 0 || column >= count_columns(self))
        return FALSE;
    const EtStep *step = step_of_column(self, column);
    g_autofree char *time = et_clock_text(et_sim_time(step->sim));
    g_autofree char *text = g_strdup_printf(_("Step %d, at %s: %s"), step->number, time,
                                            step->input ? step->input->text : _("start"));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void on_pressed(EtTimeline *self, int n_press, double x)
{
    int column = column_at(self, x);
    if (column >= 0 && column < count_columns(self))
        et_run_go_to(self->run, step_of_column(self, column)->number);
}

static void refresh(EtTimeline *self)
{
    EtSession *session = self->run->session;
    const EtPlan *plan = et_session_plan(session);
    if (plan && self->run->changes.step == 0) {
        self->lanes = g_renew(int, self->lanes, (gsize)plan->n_states);
        self->n_lanes = assign_lanes(plan, self->lanes, 0, -1);
    }
    int column =
        plan ? et_replay_row_of(et_session_replay(session), et_session_now(session)->number) : 0;
    self->follow = self->follow || column != self->current_column;
    self->current_column = column;
    gtk_widget_queue_resize(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void et_timeline_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    EtTimeline *self = ET_TIMELINE(object);
    if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
        g_value_set_object(value, id == PROP_HADJUSTMENT ? self->across : self->down);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void et_timeline_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
    EtTimeline *self = ET_TIMELINE(object);
    if (id != PROP_HADJUSTMENT && id != PROP_VADJUSTMENT)
        return;
    GtkAdjustment *adjustment = g_value_get_object(value);
    g_set_object(id == PROP_HADJUSTMENT ? &self->across : &self->down, adjustment);
    if (adjustment)
        et_follow(self, adjustment, "value-changed", gtk_widget_queue_draw);
}

static void et_timeline_class_init(EtTimelineClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = et_timeline_get_property;
    object_class->set_property = et_timeline_set_property;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->snapshot = et_timeline_snapshot;
    widget_class->measure = et_timeline_measure;
    widget_class->size_allocate = et_timeline_size_allocate;
    widget_class->query_tooltip = et_timeline_query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void et_timeline_init(EtTimeline *self)
{
    et_own_member(self, across, g_object_unref);
    et_own_member(self, down, g_object_unref);
    et_own_member(self, lanes, g_free);
    g_object_set(self, "name", "sim-timeline", "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                 NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "caption");
    et_set_accessible_name(self, _("Timeline of Active States"));
    et_follow(self, et_add_controller(self, gtk_gesture_click_new(), GTK_PHASE_BUBBLE), "pressed",
              on_pressed);
}

GtkWidget *et_timeline_new(EtRun *run)
{
    EtTimeline *self = g_object_new(ET_TYPE_TIMELINE, NULL);
    self->run = et_run_add_view(run, self, G_CALLBACK(refresh));
    return GTK_WIDGET(self);
}
