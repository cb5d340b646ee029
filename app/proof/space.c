#include "proof/space.h"

#include "base/text.h"
#include "lang/arithmetic.h"
#include "lang/label.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    MOST_MOVES = 100000,
    STEPS_PAST_CAP = 8, /* a count that stops within these is known not to overflow */
};

gint64 et_frame_length(EtFrame frame)
{
    return frame == ET_FRAME_UPDATE ? 16000 : 20000;
}

static const EtUse *use_of(const EtSpace *space, int quantity)
{
    return &space->influence->uses[quantity];
}

static GArray *range_of(const EtSpace *space, int quantity)
{
    return space->ranges->pdata[quantity];
}

bool et_space_caps(const EtSpace *space, int quantity)
{
    const EtUse *use = use_of(space, quantity);
    return use->matters && !use->exact &&
           (use->grows || quantity >= et_quantity_of_clock(space->plan, 0));
}

static bool is_count(const EtSpace *space, int quantity)
{
    return et_space_caps(space, quantity) && et_quantity_type(space->plan, quantity) == ET_TYPE_INT;
}

bool et_space_may_have_wrapped(const EtSpace *space, const EtSim *sim, int variable)
{
    return is_count(space, variable) &&
           (double)et_sim_variable(sim, variable).i > use_of(space, variable)->most;
}

/* Ranges that were not given */

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_value(GArray *values, const EtType *type, double number)
{
    double most = type == ET_TYPE_INT ? G_MAXINT32 : 1e18;
    EtValue value = {.f = number};
    if (type != ET_TYPE_FLOAT)
        value.i = (gint64)CLAMP(floor(number), -most - 1, most);
    for (guint i = values->len; i > 0 && i + 3 > values->len; i--)
        if (g_array_index(values, EtValue, i - 1).i == value.i)
            return;
    g_array_append_val(values, value);
}

/* For a number that takes part in arithmetic, or meets another: small ones, and those near each
 * that the machine names, its double and its tenfold. */
static void add_wide_points(GArray *points, const GArray *numbers, const EtType *type)
{
    double unit = type == ET_TYPE_TIME ? 1e6 : 1;
    for (int i = -1; i <= 8; i++)
        g_array_append_val(points, (double){i * unit});
    g_array_append_val(points, (double){unit / 2});
    for (guint i = 0; i < numbers->len; i++) {
        double number = g_array_index(numbers, double, i) * unit;
        double near[] = {number - unit, number,      number + unit, number + 2 * unit,
                         2 * number,    10 * number, -10 * number};
        g_array_append_vals(points, near, G_N_ELEMENTS(near));
    }
}

static bool is_open_ended(const EtSpace *space, int quantity)
{
    return use_of(space, quantity)->exact &&
           et_quantity_type(space->plan, quantity) != ET_TYPE_BOOL;
}

/* Its first value, each number that it is compared with, and one on either side of those. */
static GArray *guess_range(const EtSpace *space, int quantity)
{
    const EtPlan *plan = space->plan;
    const EtType *type = et_quantity_type(plan, quantity);
    GArray *marks = use_of(space, quantity)->marks;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(double));
    EtValue first = et_quantity_initial(plan, quantity);
    double unit = type == ET_TYPE_TIME ? 1e6 : 1;
    double start = type == ET_TYPE_FLOAT ? first.f : (double)first.i;
    double usual[] = {start, start == 0 ? unit : 0};
    g_array_append_vals(points, usual, type == ET_TYPE_BOOL || (!marks->len && start == 0) ? 2 : 1);
    g_array_sort(marks, compare_numbers);
    for (guint i = 0; i < marks->len; i++) {
        const double *mark = &g_array_index(marks, double, i);
        double around[] = {*mark - unit, *mark, *mark + unit};
        if (type != ET_TYPE_INT && i > 0)
            around[0] = (mark[-1] + *mark) / 2;
        g_array_append_vals(points, around, type == ET_TYPE_INT || i + 1 == marks->len ? 3 : 2);
    }
    if (space->breadth == ET_SAMPLE_WIDE && is_open_ended(space, quantity))
        add_wide_points(points, space->influence->numbers, type);
    g_array_sort(points, compare_numbers);
    GArray *values = g_array_new(FALSE, FALSE, sizeof(EtValue));
    /* A negative time is tried only where a comparison tells it from zero. */
    bool is_signed = type != ET_TYPE_TIME || (quantity != et_quantity_of_dt(plan) && marks->len &&
                                              g_array_index(marks, double, 0) <= 0);
    for (guint i = 0; i < points->len; i++)
        add_value(values, type, fmax(g_array_index(points, double, i), is_signed ? -INFINITY : 0));
    if (space->is_whole && type == ET_TYPE_FLOAT && !is_open_ended(space, quantity))
        add_value(values, type, NAN);
    return values;
}

/* Also marks as unknown each quantity for which no list of values can stand. */
static void guess_ranges(EtSpace *space, bool *unknown)
{
    for (int quantity = 0; quantity < et_quantity_of_dt(space->plan); quantity++) {
        const EtUse *use = use_of(space, quantity);
        if (!use->matters)
            g_clear_pointer(&space->ranges->pdata[quantity], g_array_unref);
        if (!use->matters || use->assigned || range_of(space, quantity))
            continue;
        space->ranges->pdata[quantity] = guess_range(space, quantity);
        unknown[quantity] = is_open_ended(space, quantity);
        space->can_widen |= unknown[quantity];
        g_autofree char *name = et_quantity_name(space->plan, quantity);
        if (unknown[quantity])
            g_ptr_array_add(
                space->untried,
                g_strdup_printf(_("other values of %s; list all that the host gives in a range"),
                                name));
        else if (et_quantity_type(space->plan, quantity) == ET_TYPE_FLOAT)
            g_ptr_array_add(
                space->untried,
                g_strdup_printf(_("%s being NaN; a range for it leaves that out"), name));
    }
}

static void guess_frame_lengths(EtSpace *space, bool *unknown)
{
    int dt = et_quantity_of_dt(space->plan);
    const EtUse *use = use_of(space, dt);
    space->reads_dt = use->matters;
    space->limits_frames = range_of(space, dt) || (use->matters && !space->is_whole);
    if (!use->matters || range_of(space, dt))
        return;
    g_ptr_array_add(space->untried, g_strdup(_("frames of other lengths; list all that the host "
                                               "gives in a range, such as “dt=16ms,33ms”")));
    space->can_widen |= use->marks->len > 0;
    /* Lengths that compare alike differ only in how far they move time. */
    unknown[dt] = use->exact || space->breadth != ET_WHOLE_UNTIMED;
    if (!unknown[dt])
        space->ranges->pdata[dt] = guess_range(space, dt);
    if (space->breadth != ET_SAMPLE_WIDE || use->marks->len == 0)
        return;
    /* As long as each thing that a frame is compared with, twice that, and the shortest. */
    GArray *lengths = space->ranges->pdata[dt] = g_array_new(FALSE, FALSE, sizeof(EtValue));
    add_value(lengths, ET_TYPE_TIME, (double)et_frame_length(space->plan->clock));
    for (guint i = 0; i < 2 * use->marks->len; i++)
        add_value(lengths, ET_TYPE_TIME,
                  fmax(g_array_index(use->marks, double, i / 2) * (1 + i % 2), 0));
    add_value(lengths, ET_TYPE_TIME, 0);
}

/* A whole space keeps no value for an unknown: each comparison with it goes both ways. */
static void drop_unknowns(EtSpace *space)
{
    for (int quantity = 0; quantity < space->influence->n; quantity++) {
        EtUse *use = &space->influence->uses[quantity];
        if (use->unknown) {
            use->matters = false;
            g_clear_pointer(&space->ranges->pdata[quantity], g_array_unref);
        } else if (is_count(space, quantity)) {
            use->most += STEPS_PAST_CAP * use->step;
            /* One that could overflow within an input is followed exactly. */
            int steps = space->breadth == ET_WHOLE_TIMED ? ET_MAX_FIRINGS : ET_MAX_STEPS;
            use->exact = use->most + steps * use->step > G_MAXINT32;
        }
    }
}

/* Moves */

static bool is_heard(const EtPlan *plan, int event)
{
    return plan->listeners[event].end > 0;
}

static void add_event(EtSpace *space, int event, EtValue *arguments, int position)
{
    EtSpan parameters = space->plan->events[event].parameters;
    int count = et_span_size(parameters);
    if (position == count) {
        EtInput move = {ET_INPUT_EVENT, event,
                        .arguments = g_memdup2(arguments, sizeof(EtValue) * (gsize)count)};
        g_array_append_val(space->moves, move);
        return;
    }
    const GArray *values =
        range_of(space, et_quantity_of_parameter(space->plan, parameters.first + position));
    for (guint i = 0; i < (values ? values->len : 1) && space->moves->len <= MOST_MOVES; i++) {
        arguments[position] = values ? g_array_index(values, EtValue, i) : (EtValue){0};
        add_event(space, event, arguments, position + 1);
    }
}

static void add_events(EtSpace *space)
{
    const EtPlan *plan = space->plan;
    g_autofree EtValue *arguments = g_new(EtValue, (gsize)plan->n_parameters + 1);
    for (int event = 0; event < plan->other_event; event++)
        if (is_heard(plan, event) && !g_str_has_prefix(plan->events[event].name, ET_DONE_PREFIX))
            add_event(space, event, arguments, 0);
    /* Even an event that nobody hears has immediate transitions looked at again. */
    if (is_heard(plan, plan->other_event) || plan->has_immediate)
        add_event(space, plan->other_event, arguments, 0);
}

static void add_each(EtSpace *space, EtInputKind kind, int index, const GArray *values)
{
    for (guint i = 0; values && i < values->len; i++) {
        EtInput move = {kind, index, g_array_index(values, EtValue, i)};
        g_array_append_val(space->moves, move);
    }
}

static bool uses_frame(const EtSpace *space, EtFrame frame)
{
    const EtPlan *plan = space->plan;
    for (int s = 0; s < plan->n_states; s++)
        if (plan->states[s].code[ET_ON_UPDATE + frame])
            return true;
    /* A frame that nobody hears still has immediate transitions looked at. An unknown event does
     * as well for that, unless `dt` is read or `*` takes it. */
    return is_heard(plan, et_plan_frame_event(plan, frame)) ||
           (plan->has_immediate && (space->reads_dt || is_heard(plan, plan->other_event)));
}

/* Gives what divides the lengths of the frames that move time, or 0. */
static gint64 add_frames(EtSpace *space)
{
    const EtPlan *plan = space->plan;
    const GArray *lengths = range_of(space, et_quantity_of_dt(plan));
    gint64 grain = 0;
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++) {
        bool moves_time = frame == plan->clock && space->has_time;
        guint first = space->moves->len;
        if (!uses_frame(space, frame))
            continue;
        if (lengths)
            add_each(space, ET_INPUT_FRAME, (int)frame, lengths);
        else if (moves_time && !use_of(space, et_quantity_of_dt(plan))->matters)
            space->free_frame = true;
        else
            g_array_append_val(space->moves,
                               ((EtInput){ET_INPUT_FRAME, (int)frame, {et_frame_length(frame)}}));
        for (guint i = first; moves_time && i < space->moves->len; i++)
            grain = et_common_divisor(grain, g_array_index(space->moves, EtInput, i).value.i);
    }
    return grain;
}

/* Time */

static bool has_clocks(const EtSpace *space)
{
    for (int s = 0; s < space->plan->n_states; s++)
        if (use_of(space, et_quantity_of_clock(space->plan, s))->matters)
            return true;
    return false;
}

/* While all running timers started together, the moment at which an input comes cannot matter. */
static bool has_races(const EtSpace *space)
{
    for (int i = 0; i < space->plan->n_timers; i++)
        if (space->plan->states[space->plan->timers[i].state].timer_slots.first > 0)
            return true;
    return has_clocks(space);
}

/* Half of what divides all the machine's times, so that inputs also come strictly between them.
 * `frames` divides the frames that move time. False if a whole space cannot keep track of time. */
static bool choose_tick(EtSpace *space, gint64 frames)
{
    const EtPlan *plan = space->plan;
    const GArray *given = range_of(space, et_quantity_of_tick(plan));
    bool instants_matter = has_races(space) || frames > 0;
    /* Clocks that a push has stopped, like computed delays, can be any distance apart. */
    bool is_regular =
        plan->n_saved_timers == 0 && (plan->n_saved_clocks == 0 || !has_clocks(space));
    g_autoptr(EtSim) sim = et_sim_new(space->plan);
    gint64 grain = et_common_divisor(frames, space->influence->grain);
    for (const EtPlanTimer *timer = plan->timers; timer < plan->timers + plan->n_timers; timer++) {
        EtValue delay;
        is_regular &= et_node_constant(timer->delay, &delay);
        delay = et_sim_evaluate(sim, timer->delay);
        grain = et_common_divisor(grain, MAX(delay.i, space->is_whole));
        if (space->is_whole && (instants_matter || plan->states[timer->state].timers.n > 1) &&
            et_influence_is_unknown(space->influence, plan, timer->delay))
            return false;
    }
    if (!instants_matter)
        return true;
    if (given) {
        space->tick = g_array_index(given, EtValue, 0).i;
        /* Stopping at a timer that is due between two ticks puts time out of step with them. */
        if (plan->n_timers > 0 && (!is_regular || grain % space->tick != 0))
            add_each(space, ET_INPUT_WAIT, 0, given);
        return true;
    }
    g_ptr_array_add(space->untried,
                    g_strdup(_("inputs at other instants; if the host acts only on a tick, give "
                               "that as a range, such as “tick=10ms”")));
    grain = grain == 0 ? 2 * (gint64)G_USEC_PER_SEC : grain;
    if (space->is_whole) {
        space->tick = 1;
        space->grain = grain > plan->n_timer_slots + plan->n_clock_slots + 1 ? grain : 0;
        return is_regular;
    }
    /* Guards on `elapsed` can ask for several inputs, each later than the last, before any of
     * those. */
    space->can_widen |= has_clocks(space);
    bool is_fine = space->breadth == ET_SAMPLE_WIDE && has_clocks(space) && grain % 10 == 0;
    space->tick = has_races(space) ? grain / (is_fine ? 10 : 2 - grain % 2) : 0;
    return true;
}

static void move_clear(gpointer move)
{
    g_free(((EtInput *)move)->arguments);
}

EtSpace *et_space_new(EtPlan *plan, const EtNode *goal, const char *ranges, EtBreadth breadth,
                      EtDiagnostics *problems)
{
    EtRanges *given = et_ranges_parse(plan, ranges, problems);
    if (!given)
        return NULL;
    g_autoptr(EtSpace) space = g_new0(EtSpace, 1);
    space->plan = et_plan_ref(plan);
    space->breadth = breadth;
    space->is_whole = breadth >= ET_WHOLE_UNTIMED;
    space->ranges = given;
    space->untried = g_ptr_array_new_with_free_func(g_free);
    g_autofree bool *unknown = g_new0(bool, (gsize)et_quantity_count(plan));
    for (int s = 0; s < plan->n_states; s++)
        unknown[et_quantity_of_clock(plan, s)] = breadth == ET_WHOLE_UNTIMED;
    space->influence = et_influence_new(plan, goal, given, unknown);
    guess_ranges(space, unknown);
    guess_frame_lengths(space, unknown);
    /* The ranges just guessed may bound more. */
    et_influence_free(space->influence);
    space->influence = et_influence_new(plan, goal, given, unknown);
    if (space->is_whole)
        drop_unknowns(space);

    space->moves = g_array_new(FALSE, FALSE, sizeof(EtInput));
    g_array_set_clear_func(space->moves, move_clear);
    space->has_time = breadth != ET_WHOLE_UNTIMED && (plan->n_timers > 0 || has_clocks(space));
    add_events(space);
    for (int v = 0; v < plan->n_variables; v++) {
        add_each(space, ET_INPUT_SET_VARIABLE, v, range_of(space, v));
        if (is_count(space, v))
            et_ints_add(&space->counts, v);
    }
    for (int c = 0; c < plan->n_conditions; c++)
        add_each(space, ET_INPUT_SET_CONDITION, c,
                 range_of(space, et_quantity_of_condition(plan, c)));
    gint64 frames = add_frames(space);
    for (int slot = 0; breadth == ET_WHOLE_UNTIMED && slot < plan->n_timer_slots; slot++)
        g_array_append_val(space->moves, ((EtInput){ET_INPUT_WAIT, slot}));
    if (space->has_time && !choose_tick(space, frames))
        return NULL;
    if (space->moves->len > MOST_MOVES) {
        et_report(problems, ET_ERROR, 0,
                  _("the ranges make over %d different inputs; give narrower ones"), MOST_MOVES);
        return NULL;
    }
    return g_steal_pointer(&space);
}

void et_space_free(EtSpace *space)
{
    et_plan_unref(space->plan);
    g_ptr_array_unref(space->ranges);
    g_ptr_array_unref(space->untried);
    et_influence_free(space->influence);
    g_array_unref(space->moves);
    et_ints_clear(&space->counts);
    g_free(space);
}

/* Assumptions */

static GString *separate(GString *list, const char *separator)
{
    return g_string_append(list, list->len > 0 ? separator : "");
}

GStrv et_space_assumptions(const EtSpace *space)
{
    const EtPlan *plan = space->plan;
    int dt = et_quantity_of_dt(plan);
    g_autoptr(GString) ranges = g_string_new(NULL);
    g_autoptr(GString) own = g_string_new(NULL);
    g_autoptr(GString) frames = g_string_new(NULL);
    for (int quantity = 0; quantity < dt; quantity++) {
        const EtUse *use = use_of(space, quantity);
        if (range_of(space, quantity))
            et_range_append(separate(ranges, "; "), plan, quantity, range_of(space, quantity));
        else if (use->assigned && (use->matters || use->unknown))
            g_string_append(separate(own, ", "), plan->variables[quantity].record->name);
    }
    for (guint i = 0; space->limits_frames && i < space->moves->len; i++) {
        const EtInput *move = &g_array_index(space->moves, EtInput, i);
        if (move->kind != ET_INPUT_FRAME)
            continue;
        g_autofree char *length = et_value_to_text(ET_TYPE_TIME, move->value);
        g_string_append_printf(separate(frames, ", "), "%s(%s)", et_frame_names[move->index],
                               length);
    }
    g_autofree char *tick = et_value_to_text(ET_TYPE_TIME, (EtValue){space->tick});
    GPtrArray *lines = g_ptr_array_new();
    g_ptr_array_add(lines, g_strdup(_("the host sends any event at any moment, but for done.state, "
                                      "and never uses force() or sleep()")));
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        if (is_heard(plan, et_plan_frame_event(plan, frame)))
            g_ptr_array_add(lines, g_strdup_printf(_("the event “%s” comes only with a frame"),
                                                   et_frame_names[frame]));
    if (ranges->len > 0)
        g_ptr_array_add(lines,
                        g_strdup_printf(_("the host gives only these values: %s"), ranges->str));
    if (own->len > 0)
        g_ptr_array_add(lines, g_strdup_printf(_("only the machine sets %s"), own->str));
    if (frames->len > 0)
        g_ptr_array_add(lines, g_strdup_printf(_("frames are only %s"), frames->str));
    if (space->tick > 0 && space->grain == 0)
        g_ptr_array_add(
            lines, g_strdup_printf(_("time passes in ticks of %s, or up to the next timer"), tick));
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}
