/* Transitions that keep others from being taken, and choices that can take none. */

#include "analysis/warnings.h"

#include "base/text.h"
#include "lang/arithmetic.h"

#include <glib/gi18n-lib.h>

static char *key_of(bool weighted, int trigger, const char *guard)
{
    return g_strdup_printf("%d %d %s", weighted, trigger, guard);
}

/* The text of a guard, or of a part of it, without its spaces. */
static char *guard_key(const EtPlanTransition *transition, const EtNode *part)
{
    GString *key = g_string_new(NULL);
    const char *guard = et_is_unconditional(transition) ? NULL : transition->record->guard;
    for (int at = part ? part->start : 0; guard && guard[at] && (!part || at < part->end); at++)
        if (guard[at] != ' ')
            g_string_append_c(key, guard[at]);
    return g_string_free(key, FALSE);
}

/* `part` is NULL for the whole guard. `[a]` also shadows `[a && b]`. */
static const EtPlanTransition *rival_of(GHashTable *first, const EtPlanTransition *transition,
                                        int trigger, const EtNode *part)
{
    g_autofree char *guard = guard_key(transition, part);
    const EtPlanTransition *rival = NULL;
    /* Plain ones come before weighted ones, and of each, one without a guard before its twin. */
    for (int i = 0; !rival && i < 4; i++) {
        g_autofree char *key = key_of(i >= 2, trigger, i % 2 ? guard : "");
        rival = g_hash_table_lookup(first, key);
    }
    const EtNode *node = part ? part : transition->guard;
    bool is_and = node && node->kind == ET_NODE_OPERATION && node->op == ET_OP_AND;
    for (int i = 0; is_and && !rival && i < 2; i++)
        rival = rival_of(first, transition, trigger, node->kids[i]);
    return rival;
}

static char *describe_rival(const EtChecker *checker, const EtPlanTransition *rival)
{
    g_autofree char *label = et_transition_label(rival->record);
    g_autofree char *line = et_text_one_line(label);
    g_autofree char *what = et_document_describe(checker->document, rival->record->record.handle);
    return *line ? g_strdup_printf("%s (%s)", what, line) : g_strdup(what);
}

/* When a transition is sure to leave its state: 0 for at once, a delay, or G_MAXINT64 for never. */
static gint64 due_time(const EtPlan *plan, const EtPlanTransition *transition)
{
    EtValue delay;
    if (et_is_immediate(plan, transition))
        return 0;
    return transition->delay && et_node_constant(transition->delay, &delay) ? MAX(delay.i, 1)
                                                                            : G_MAXINT64;
}

/* A blank arrow leaves before any event can come, and a short timer before a longer one. */
static void check_latecomers(const EtChecker *checker, int index)
{
    const EtPlan *plan = checker->plan;
    const EtPlanTransition *soonest = NULL;
    bool may_stay = false;
    ET_EACH (t, plan->states[index].transitions) {
        const EtPlanTransition *transition = &plan->transitions[t];
        /* A pop brings a state back with its later timers still running. */
        may_stay |= transition->delay && (transition->domain < 0 || transition->domain == index ||
                                          transition->mode == ET_MODE_PUSH);
        if (et_is_unconditional(transition) && transition->domain >= 0 &&
            transition->domain != index &&
            due_time(plan, transition) < (soonest ? due_time(plan, soonest) : G_MAXINT64))
            soonest = transition;
    }
    gint64 due = soonest ? due_time(plan, soonest) : G_MAXINT64;
    ET_EACH (t, plan->states[index].transitions) {
        const EtPlanTransition *transition = &plan->transitions[t];
        gint64 own = due_time(plan, transition);
        if (!soonest || own <= due || (due > 0 && (own == G_MAXINT64 || may_stay)))
            continue;
        g_autofree char *rival = describe_rival(checker, soonest);
        et_warn(
            checker, "shadowed", transition->record,
            _("this is never taken, as %s always leaves sooner; give that one an event or a guard"),
            rival);
    }
}

static void warn_shadowed(const EtChecker *checker, const EtPlanTransition *transition,
                          const EtPlanTransition *rival)
{
    g_autofree char *both = describe_rival(checker, rival);
    bool is_narrower = et_is_unconditional(rival) && (!et_is_unconditional(transition) ||
                                                      transition->triggers.n < rival->triggers.n);
    bool misses_draw = rival->record->weight != ET_UNSET && transition->record->weight == ET_UNSET;
    if (is_narrower)
        et_warn(checker, "shadowed", transition->record,
                misses_draw
                    ? _("this is never taken, as %s is tried first; give this one a weight too, or "
                        "try it first")
                    : _("this is never taken, as %s is tried first; try this one before it"),
                both)
            ->other = rival->record->record.handle;
    else
        et_warn(checker, "shadowed", transition->record,
                _("this is never taken, as %s is tried first; give them different guards, or "
                  "weights"),
                both);
}

static void check_shadows(const EtChecker *checker, const EtPlanState *state)
{
    /* From key_of() to the first such transition, and the triggers that have a draw. */
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    ET_EACH (t, state->transitions) {
        const EtPlanTransition *transition = &checker->plan->transitions[t];
        g_autofree char *guard = guard_key(transition, NULL);
        const EtPlanTransition *rival = NULL;
        bool weighted = transition->weight > 0, has_a_chance = false;
        ET_EACH (trigger, transition->triggers) {
            /* A weighted transition takes part in any draw, wherever it stands. */
            bool in_draw = weighted && g_hash_table_contains(drawn, GINT_TO_POINTER(trigger));
            rival = in_draw ? NULL : rival_of(first, transition, trigger, NULL);
            if (rival)
                continue;
            has_a_chance = true;
            if (weighted)
                g_hash_table_add(drawn, GINT_TO_POINTER(trigger));
            if (transition->stack < 0)
                g_hash_table_insert(first, key_of(weighted, trigger, guard), (gpointer)transition);
        }
        if (rival && !has_a_chance)
            warn_shadowed(checker, transition, rival);
    }
}

static bool is_negation(const EtNode *a, const EtNode *b)
{
    return a->kind == ET_NODE_OPERATION && a->op == ET_OP_NOT && et_node_equal(a->kids[0], b);
}

enum {
    BELOW = 1,
    LEVEL = 2,
    ABOVE = 4
};

/* Which of the three outcomes a guard takes, if it compares the same two things as another. */
static int outcomes_of(const EtNode *guard, const EtNode *other)
{
    static const int outcomes[ET_N_OPS] = {
        [ET_OP_EQUAL] = LEVEL,   [ET_OP_NOT_EQUAL] = BELOW | ABOVE,
        [ET_OP_LESS] = BELOW,    [ET_OP_LESS_EQUAL] = BELOW | LEVEL,
        [ET_OP_GREATER] = ABOVE, [ET_OP_GREATER_EQUAL] = ABOVE | LEVEL};
    bool alike = guard->n_kids == 2 && other->n_kids == 2 &&
                 et_node_equal(guard->kids[0], other->kids[0]) &&
                 et_node_equal(guard->kids[1], other->kids[1]);
    return alike ? outcomes[guard->op] : 0;
}

static void check_choice(const EtChecker *checker, const EtPlanState *choice)
{
    const EtPlanTransition *last = NULL;
    int covered = 0;
    ET_EACH (t, choice->transitions) {
        const EtPlanTransition *next = &checker->plan->transitions[t];
        if (!next->guard || et_is_unconditional(next) ||
            (last &&
             (is_negation(last->guard, next->guard) || is_negation(next->guard, last->guard))))
            return;
        covered = (last && outcomes_of(next->guard, last->guard) ? covered : 0) |
                  outcomes_of(next->guard, next->guard);
        if (covered == (BELOW | LEVEL | ABOVE))
            return;
        last = next;
    }
    EtDiagnostic *warning =
        et_warn(checker, "no-fallback", choice->record,
                _("the machine waits here when no guard holds; add a last transition without a "
                  "guard"));
    if (last && choice->transitions.n > 1)
        warning->other = last->record->record.handle;
}

static bool hears(const EtPlan *plan, int state, int trigger)
{
    ET_EACH (t, plan->states[state].transitions)
        if (et_ints_has(plan->transitions[t].triggers, trigger))
            return true;
    return false;
}

/* Whether every child of a state has a transition that takes this event and stays inside. */
static bool children_all_take(const EtPlan *plan, int parent, int event)
{
    ET_EACH (child, plan->states[parent].children) {
        bool takes = false;
        ET_EACH (t, plan->states[child].transitions) {
            const EtPlanTransition *transition = &plan->transitions[t];
            takes |= et_is_unconditional(transition) && et_ints_has(transition->triggers, event) &&
                     (transition->domain == ET_NO_DOMAIN || transition->domain >= parent);
        }
        if (!takes)
            return false;
    }
    return plan->states[parent].shape == ET_SHAPE_COMPOUND;
}

static bool stays(const EtPlanTransition *transition)
{
    return transition->domain == ET_NO_DOMAIN ||
           (transition->targets.n == 1 && transition->targets.at[0] == transition->source);
}

static void check_starving(const EtChecker *checker, EtFrame frame)
{
    const EtPlan *plan = checker->plan;
    int event = et_plan_frame_event(plan, frame);
    /* The nearest state at or above each that hears the frame, or 0. A parallel state also hears
     * it through its other regions. */
    g_autofree int *listener = g_new0(int, (gsize)plan->n_states);
    for (int index = 1; index < plan->n_states; index++) {
        const EtPlanState *state = &plan->states[index];
        int above =
            plan->states[state->parent].shape == ET_SHAPE_PARALLEL ? 0 : listener[state->parent];
        listener[index] = hears(plan, index, event) ? index : above;
        bool all_take = above && plan->states[state->parent].children.at[0] == index &&
                        children_all_take(plan, state->parent, event);
        ET_EACH (t, state->transitions) {
            const EtPlanTransition *transition = &plan->transitions[t];
            if (!above || !et_is_unconditional(transition) || !(all_take || stays(transition)) ||
                !et_ints_has(transition->triggers, event))
                continue;
            et_warn(checker, "starves-parent", transition->record,
                    _("this takes every “%s”, so “%s” never hears one while here; give it a guard, "
                      "or move its code to the state’s own %s code"),
                    et_frame_names[frame], plan->states[above].record->id, et_frame_names[frame]);
            break;
        }
    }
}

void et_check_rivals(const EtChecker *checker)
{
    const EtPlan *plan = checker->plan;
    for (int index = 1; index < plan->n_states; index++) {
        const EtPlanState *state = &plan->states[index];
        if (state->transitions.n > 1)
            check_shadows(checker, state);
        check_latecomers(checker, index);
        if (state->record->type == ET_STATE_CHOICE)
            check_choice(checker, state);
    }
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        check_starving(checker, frame);
}
