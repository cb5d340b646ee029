#include "proof/space.h"

#include "base/arrays.h"
#include "lang/arithmetic.h"
#include "runs/sendable.h"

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

static bool is_capped(const EtQuantity *variable)
{
    return variable->matters && variable->grows && !variable->exact;
}

bool et_space_may_have_wrapped(const EtSpace *space, const EtSim *sim, int variable)
{
    const EtQuantity *count = &space->all.variables[variable];
    return is_capped(count) && count->type == ET_TYPE_INT &&
           (double)et_sim_variable(sim, variable).i > count->most;
}

/* Ranges that were not given */

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_value(EtQuantity *quantity, double number)
{
    GArray *values = quantity->range ? quantity->range : g_array_new(FALSE, FALSE, sizeof(EtValue));
    quantity->range = values;
    double most = quantity->type == ET_TYPE_INT ? G_MAXINT32 : 1e18;
    EtValue value = {.f = number};
    if (!quantity->type->is_float)
        value.i = (gint64)CLAMP(floor(number), -most - 1, most);
    for (guint i = values->len; i > 0 && i + 3 > values->len; i--)
        if (g_array_index(values, EtValue, i - 1).i == value.i)
            return;
    g_array_append_val(values, value);
}

/* For a number that takes part in arithmetic, or meets another: small ones, and those near each
 * that the machine names, its double and its tenfold. */
static void add_wide_points(GArray *points, const GArray *numbers, double unit)
{
    for (int i = -1; i <= 8; i++)
        g_array_append_val(points, (double){i * unit});
    g_array_append_val(points, (double){unit / 2});
    ET_EACH_IN (double, named, numbers) {
        double number = *named * unit;
        double near[] = {number - unit, number,      number + unit, number + 2 * unit,
                         2 * number,    10 * number, -10 * number};
        g_array_append_vals(points, near, G_N_ELEMENTS(near));
    }
}

/* Its first value, each number that it is compared with, and one on either side of those. */
static void guess_range(const EtSpace *space, EtQuantity *quantity)
{
    const EtType *type = quantity->type;
    GArray *marks = quantity->marks;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(double));
    double unit = type->is_time ? 1e6 : 1;
    double start = type->is_float ? quantity->initial.f : (double)quantity->initial.i;
    double usual[] = {start, start == 0 ? unit : 0};
    g_array_append_vals(points, usual, type->is_flag || (!marks->len && start == 0) ? 2 : 1);
    g_array_sort(marks, compare_numbers);
    for (guint i = 0; i < marks->len; i++) {
        const double *mark = &g_array_index(marks, double, i);
        double around[] = {*mark - unit, *mark, *mark + unit};
        if (type != ET_TYPE_INT && i > 0)
            around[0] = (mark[-1] + *mark) / 2;
        g_array_append_vals(points, around, type == ET_TYPE_INT || i + 1 == marks->len ? 3 : 2);
    }
    if (space->breadth == ET_SAMPLE_WIDE && quantity->unlisted)
        add_wide_points(points, space->all.numbers, unit);
    g_array_sort(points, compare_numbers);
    /* A negative time is tried only where a comparison tells it from zero. */
    bool is_signed = !type->is_time || (quantity != space->all.dt && marks->len &&
                                        g_array_index(marks, double, 0) <= 0);
    ET_EACH_IN (double, point, points)
        add_value(quantity, fmax(*point, is_signed ? -INFINITY : 0));
    if (space->is_whole && type->is_float && !quantity->unlisted)
        add_value(quantity, NAN);
}

static void guess_ranges(EtSpace *space)
{
    for (EtQuantity *quantity = space->all.variables; quantity < space->all.dt; quantity++) {
        if (!quantity->matters)
            g_clear_pointer(&quantity->range, g_array_unref);
        if (!quantity->matters || quantity->assigned || quantity->range)
            continue;
        quantity->unlisted = quantity->exact && !quantity->type->is_flag;
        space->can_widen |= quantity->unlisted;
        guess_range(space, quantity);
        if (quantity->unlisted)
            et_add_item(space->untried,
                        _("other values of %s; list all that the host gives in a range"),
                        quantity->name);
        else if (quantity->type->is_float)
            et_add_item(space->untried, _("%s being NaN; a range for it leaves that out"),
                        quantity->name);
    }
}

static void guess_frame_lengths(EtSpace *space, EtQuantity *dt)
{
    space->limits_frames = dt->range || (dt->matters && !space->is_whole);
    if (!dt->matters || dt->range)
        return;
    et_add_item(space->untried, _("frames of other lengths; list all that the host gives in a "
                                  "range, such as “dt=16ms,33ms”"));
    space->can_widen |= dt->marks->len > 0;
    /* Lengths that compare alike differ only in how far they move time. */
    dt->unlisted = dt->exact || space->breadth != ET_WHOLE_UNTIMED;
    if (!dt->unlisted)
        guess_range(space, dt);
    if (space->breadth != ET_SAMPLE_WIDE || dt->marks->len == 0)
        return;
    /* As long as each thing that a frame is compared with, twice that, and the shortest. */
    add_value(dt, (double)et_frame_length(space->plan->clock));
    for (guint i = 0; i < 2 * dt->marks->len; i++)
        add_value(dt, fmax(g_array_index(dt->marks, double, i / 2) * (1 + i % 2), 0));
    add_value(dt, 0);
}

/* A whole space keeps no value for an unknown: each comparison with it goes both ways. */
static void drop_unknowns(EtSpace *space)
{
    int steps = space->breadth == ET_WHOLE_TIMED ? ET_MAX_FIRINGS : ET_MAX_STEPS;
    for (EtQuantity *quantity = space->all.variables; quantity < space->all.end; quantity++) {
        if (quantity->unknown) {
            quantity->matters = false;
            g_clear_pointer(&quantity->range, g_array_unref);
        } else if (is_capped(quantity) && quantity->type == ET_TYPE_INT) {
            quantity->most += STEPS_PAST_CAP * quantity->step;
            /* One that could overflow within an input is followed exactly. */
            quantity->exact = quantity->most + steps * quantity->step > G_MAXINT32;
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
    const GArray *values = space->all.parameters[parameters.first + position].range;
    for (guint i = 0; i < (values ? values->len : 1) && space->moves->len <= MOST_MOVES; i++) {
        arguments[position] = values ? g_array_index(values, EtValue, i) : (EtValue){0};
        add_event(space, event, arguments, position + 1);
    }
}

static void add_events(EtSpace *space)
{
    const EtPlan *plan = space->plan;
    g_autofree EtValue *arguments = g_new(EtValue, (gsize)plan->n_parameters + 1);
    g_auto(EtInts) events = et_sendable_events(plan);
    ET_EACH (event, events)
        if (is_heard(plan, event))
            add_event(space, event, arguments, 0);
    /* Even an event that nobody hears has immediate transitions looked at again. */
    if (is_heard(plan, plan->other_event) || plan->has_immediate)
        add_event(space, plan->other_event, arguments, 0);
}

static void add_each(EtSpace *space, EtInputKind kind, int index, const GArray *values)
{
    ET_EACH_IN (EtValue, value, values)
        g_array_append_val(space->moves, ((EtInput){kind, index, *value}));
}

static bool uses_frame(const EtSpace *space, EtFrame frame)
{
    const EtPlan *plan = space->plan;
    for (int s = 0; s < plan->n_states; s++)
        if (plan->states[s].code[ET_ON_UPDATE + frame])
            return true;
    /* A frame that nobody hears still has immediate transitions looked at. An unknown event does
     * as well for that, unless `dt` is read or `*` takes it. */
    bool reads_dt = space->all.dt->matters || space->all.dt->unknown;
    return is_heard(plan, et_plan_frame_event(plan, frame)) ||
           (plan->has_immediate && (reads_dt || is_heard(plan, plan->other_event)));
}

/* Gives what divides the lengths of the frames that move time, or 0. */
static gint64 add_frames(EtSpace *space, const EtQuantity *dt)
{
    gint64 grain = 0;
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++) {
        bool moves_time = frame == space->plan->clock && space->has_time;
        guint first = space->moves->len;
        if (!uses_frame(space, frame))
            continue;
        if (dt->range)
            add_each(space, ET_INPUT_FRAME, (int)frame, dt->range);
        else if (moves_time && !dt->matters)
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

/* Half of what divides all the machine's times, so that inputs also come strictly between them.
 * `frames` divides the frames that move time. False if a whole space cannot keep track of time. */
static bool choose_tick(EtSpace *space, gint64 frames)
{
    const EtPlan *plan = space->plan;
    const GArray *given = space->all.tick->range;
    bool has_clocks = space->clocks.n > 0;
    /* While all running timers started together, the moment of an input cannot matter. */
    bool has_races = has_clocks;
    for (int i = 0; i < plan->n_timers; i++)
        has_races |= plan->states[plan->timers[i].state].timer_slots.first > 0;
    bool instants_matter = has_races || frames > 0;
    /* Clocks that a push has stopped, like computed delays, can be any distance apart. */
    bool is_regular = plan->n_saved_timers == 0 && (plan->n_saved_clocks == 0 || !has_clocks);
    g_autoptr(EtSim) sim = et_sim_new(space->plan);
    gint64 grain = et_common_divisor(frames, space->all.grain);
    for (const EtPlanTimer *timer = plan->timers; timer < plan->timers + plan->n_timers; timer++) {
        EtValue delay;
        is_regular &= et_node_constant(timer->delay, &delay);
        delay = et_sim_evaluate(sim, timer->delay);
        grain = et_common_divisor(grain, MAX(delay.i, space->is_whole));
        if (space->is_whole && (instants_matter || plan->states[timer->state].timers.n > 1) &&
            et_is_unknown(&space->all, timer->delay))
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
    et_add_item(space->untried, _("inputs at other instants; if the host acts only on a tick, "
                                  "give that as a range, such as “tick=10ms”"));
    grain = grain == 0 ? 2 * (gint64)G_USEC_PER_SEC : grain;
    if (space->is_whole) {
        space->tick = 1;
        space->grain = grain > plan->n_timer_slots + plan->n_clock_slots + 1 ? grain : 0;
        return is_regular;
    }
    /* Guards on `elapsed` can ask for several inputs, each later than the last, before any of
     * those. */
    space->can_widen |= has_clocks;
    bool is_fine = space->breadth == ET_SAMPLE_WIDE && has_clocks && grain % 10 == 0;
    space->tick = has_races ? grain / (is_fine ? 10 : 2 - grain % 2) : 0;
    return true;
}

EtSpace *et_space_new(EtPlan *plan, const EtNode *goal, const char *ranges, EtBreadth breadth,
                      EtDiagnostics *problems)
{
    g_autoptr(EtSpace) space = g_new(EtSpace, 1);
    *space = (EtSpace){breadth,
                       breadth >= ET_WHOLE_UNTIMED,
                       plan,
                       et_quantities_new(plan),
                       .moves = g_array_new(FALSE, FALSE, sizeof(EtInput)),
                       .untried = g_ptr_array_new_with_free_func(g_free)};
    EtQuantities *all = &space->all;
    if (!et_ranges_parse(all, ranges, problems))
        return NULL;
    for (int s = 0; s < plan->n_states; s++)
        all->clocks[s].unlisted = breadth == ET_WHOLE_UNTIMED;
    et_influence_study(all, goal);
    guess_ranges(space);
    guess_frame_lengths(space, all->dt);
    et_influence_study(all, goal);
    if (space->is_whole)
        drop_unknowns(space);

    for (int s = 0; s < plan->n_states; s++)
        if (all->clocks[s].matters)
            et_ints_add(&space->clocks, s);
    space->has_time = breadth != ET_WHOLE_UNTIMED && plan->n_timers + space->clocks.n > 0;
    add_events(space);
    for (int v = 0; v < plan->n_variables; v++) {
        add_each(space, ET_INPUT_SET_VARIABLE, v, all->variables[v].range);
        if (is_capped(&all->variables[v]))
            et_ints_add(&space->capped, v);
    }
    for (int c = 0; c < plan->n_conditions; c++)
        add_each(space, ET_INPUT_SET_CONDITION, c, all->conditions[c].range);
    gint64 frames = add_frames(space, all->dt);
    for (int slot = 0; breadth == ET_WHOLE_UNTIMED && slot < plan->n_timer_slots; slot++)
        g_array_append_val(space->moves, ((EtInput){ET_INPUT_WAIT, slot}));
    if (space->has_time && !choose_tick(space, frames))
        return NULL;
    if (space->moves->len > MOST_MOVES)
        return et_fail(problems, 0,
                       _("the ranges make over %d different inputs; give narrower ones"),
                       MOST_MOVES);
    return g_steal_pointer(&space);
}

void et_space_free(EtSpace *space)
{
    et_quantities_clear(&space->all);
    g_ptr_array_unref(space->untried);
    ET_EACH_IN (EtInput, move, space->moves)
        g_free(move->arguments);
    g_array_unref(space->moves);
    et_ints_clear(&space->capped);
    et_ints_clear(&space->clocks);
    g_free(space);
}

/* Assumptions */

static GString *separate(GString *list, const char *separator)
{
    return g_string_append(list, list->len > 0 ? separator : "");
}

static bool lacks_zero(const GArray *range)
{
    ET_EACH_IN (EtValue, value, range)
        if (value->i == 0)
            return false;
    return true;
}

void et_space_assumptions(const EtSpace *space, GPtrArray *lines)
{
    g_autoptr(GString) ranges = g_string_new(NULL);
    g_autoptr(GString) own = g_string_new(NULL);
    g_autoptr(GString) frames = g_string_new(NULL);
    for (const EtQuantity *quantity = space->all.variables; quantity < space->all.dt; quantity++) {
        if (quantity->range)
            et_range_append(separate(ranges, "; "), quantity);
        else if (quantity->assigned && (quantity->matters || quantity->unknown))
            g_string_append(separate(own, ", "), quantity->name);
    }
    ET_EACH_IN (EtInput, move, space->moves)
        if (move->kind == ET_INPUT_FRAME && space->limits_frames)
            et_append_time_input(separate(frames, ", "), move);
    g_autofree char *tick = et_value_to_text(ET_TYPE_TIME, (EtValue){space->tick});
    g_ptr_array_set_size(lines, 0);
    et_add_item(lines, _("the host sends any event at any moment, but for done.state, and never "
                         "uses force() or sleep()"));
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        if (is_heard(space->plan, et_plan_frame_event(space->plan, frame)))
            et_add_item(lines, _("the event “%s” comes only with a frame"), et_frame_names[frame]);
    if (ranges->len > 0)
        et_add_item(lines, _("the host gives only these values: %s"), ranges->str);
    for (const EtQuantity *each = space->all.variables; each < space->all.dt; each++)
        if (each >= space->all.parameters && each->range && lacks_zero(each->range))
            et_add_item(lines, _("no event with a longer name makes %s zero"), each->name);
        else if (each->type->is_time && each->assigned && each->matters)
            et_add_item(lines, _("%s does not overflow"), each->name);
    if (own->len > 0)
        et_add_item(lines, _("only the machine sets %s"), own->str);
    if (frames->len > 0)
        et_add_item(lines, _("frames are only %s"), frames->str);
    if (space->tick > 0 && space->grain == 0)
        et_add_item(lines, _("time passes in ticks of %s, or up to the next timer"), tick);
}

void et_append_time_input(GString *out, const EtInput *input)
{
    g_string_append(out, input->kind == ET_INPUT_WAIT ? "wait" : et_frame_names[input->index]);
    et_append_value(g_string_append_c(out, '('), ET_TYPE_TIME, input->value);
    g_string_append_c(out, ')');
}
