/* What a drawing leaves unsaid, or says with states that a machine does not have. */

#include "formats/prose/text-diagram.h"

#include "analysis/check.h"
#include "base/text.h"
#include "lang/label.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_ROUNDS = 10
};

static EtTransition *arrow_at(EtSketch *sketch, EtHandle handle)
{
    EtTransition *transition = et_document_edit(sketch->document, handle);
    sketch->line = transition->record.line;
    return transition;
}

static const EtState *state_of(const EtSketch *sketch, EtHandle handle)
{
    return et_document_state(sketch->document, handle);
}

static EtInts arrows_from(const EtSketch *sketch, EtHandle state)
{
    return et_document_owned(sketch->document, state, ET_KIND_TRANSITION);
}

static bool is_blank(const EtTransition *arrow)
{
    return !arrow->on && !arrow->after && !arrow->guard && arrow->to.states.n > 0;
}

/* A document's lists are rebuilt after each change, so each pass reads first and removes last. */
static void end_pass(EtSketch *sketch)
{
    et_document_remove(sketch->document, sketch->doomed);
    et_ints_clear(&sketch->doomed);
}

/* Regions */

/* A region that is just one state with no start needs nothing around it. */
static void unwrap_regions(EtSketch *sketch)
{
    g_auto(EtInts) moves = {0}; /* each a state, then its region */
    ET_EACH (region, et_document_all(sketch->document, ET_KIND_STATE)) {
        int count = 0;
        if (et_sketch_part(sketch, region) != ET_PART_REGION)
            continue;
        ET_EACH (child, et_children(sketch->document, region))
            count += !et_state_is_history(state_of(sketch, child));
        if (count > 1)
            continue;
        ET_EACH (child, et_children(sketch->document, region)) {
            et_ints_add(&moves, child);
            et_ints_add(&moves, region);
        }
        et_ints_add(&sketch->doomed, region);
    }
    for (int i = 0; i < moves.n; i += 2) {
        et_document_set_owner(sketch->document, moves.at[i],
                              state_of(sketch, moves.at[i + 1])->record.owner);
        et_document_reorder(sketch->document, moves.at[i], moves.at[i + 1]);
    }
    end_pass(sketch);
}

/* Forks and joins */

static bool are_concurrent(const EtSketch *sketch, EtInts states)
{
    ET_EACH (a, states) {
        for (int i = 0; i < a_at; i++) {
            EtHandle above = a;
            while (!et_document_is_within(sketch->document, states.at[i], above))
                above = state_of(sketch, above)->record.owner;
            if (above == a || above == states.at[i] ||
                state_of(sketch, above)->type != ET_STATE_PARALLEL)
                return false;
        }
    }
    return true;
}

static void resolve_fork(EtSketch *sketch, EtHandle fork, EtInts inward)
{
    g_auto(EtInts) targets = {0};
    bool is_bare = true;
    ET_EACH (handle, arrows_from(sketch, fork)) {
        const EtTransition *arrow = arrow_at(sketch, handle);
        is_bare &= is_blank(arrow) && !arrow->code;
        if (is_bare)
            et_ints_add(&targets, arrow->to.states.at[0]);
    }
    if (!is_bare || targets.n == 0 || !are_concurrent(sketch, targets)) {
        sketch->line = state_of(sketch, fork)->record.line;
        et_sketch_warn(
            sketch,
            _("the fork “%s” does not lead straight into the regions of one state, so it "
              "became a plain state, and only one branch is taken"),
            state_of(sketch, fork)->id);
        return;
    }
    ET_EACH (handle, inward)
        et_targets_assign(&arrow_at(sketch, handle)->to, targets);
    et_ints_add(&sketch->doomed, fork);
}

static void resolve_join(EtSketch *sketch, EtHandle join, EtInts inward)
{
    g_auto(EtInts) sources = {0};
    ET_EACH (handle, inward)
        et_ints_add(&sources, arrow_at(sketch, handle)->record.owner);
    sketch->line = state_of(sketch, join)->record.line;
    if (!are_concurrent(sketch, sources)) {
        et_sketch_warn(
            sketch,
            _("the join “%s” does not come from the regions of one state, so it became a "
              "plain state that waits for nothing"),
            state_of(sketch, join)->id);
        return;
    }
    et_sketch_warn(sketch, _("each arrow into the join “%s” got a guard that waits for the others"),
                   state_of(sketch, join)->id);
    ET_EACH (handle, inward) {
        EtTransition *arrow = arrow_at(sketch, handle);
        g_autoptr(GString) guard = g_string_new(NULL);
        if (arrow->guard)
            g_string_printf(guard, "(%s)", arrow->guard);
        ET_EACH (source, sources) {
            if (source == arrow->record.owner)
                continue;
            g_string_append(guard, guard->len > 0 ? " && in(" : "in(");
            et_append_state_name(guard, state_of(sketch, source)->id);
            g_string_append_c(guard, ')');
        }
        et_text_set(&arrow->guard, guard->str);
    }
}

static void resolve_bars(EtSketch *sketch)
{
    EtInts *inward = g_new0(EtInts, (gsize)et_document_handle_limit(sketch->document));
    ET_EACH (handle, et_document_all(sketch->document, ET_KIND_TRANSITION))
        ET_EACH (target, et_document_transition(sketch->document, handle)->to.states)
            et_ints_add(&inward[target], handle);
    ET_EACH (state, et_document_all(sketch->document, ET_KIND_STATE)) {
        EtPart part = et_sketch_part(sketch, state);
        if (part == ET_PART_FORK && inward[state].n > 1 && arrows_from(sketch, state).n == 1 &&
            !sketch->is_own)
            part = ET_PART_JOIN;
        if (part == ET_PART_FORK)
            resolve_fork(sketch, state, inward[state]);
        else if (part == ET_PART_JOIN)
            resolve_join(sketch, state, inward[state]);
    }
    for (int handle = 0; handle < et_document_handle_limit(sketch->document); handle++)
        et_ints_clear(&inward[handle]);
    g_free(inward);
    end_pass(sketch);
}

/* Starts and ends */

static void resolve_start(EtSketch *sketch, EtHandle start)
{
    EtInts arrows = arrows_from(sketch, start);
    EtState *parent = et_sketch_edit(sketch, state_of(sketch, start)->record.owner);
    EtTransition *first = arrows.n > 0 ? arrow_at(sketch, arrows.at[0]) : NULL;
    if (et_traits(sketch->document)->is_nondeterministic) {
        ET_EACH (handle, arrows)
            ET_EACH (target, arrow_at(sketch, handle)->to.states)
                et_ints_add_once(&parent->initial.states, target);
    } else if (arrows.n > 1 ||
               (first && (first->guard ||
                          !et_leads_inside(sketch->document, first, parent->record.handle)))) {
        et_targets_set(&parent->initial, start);
        et_sketch_warn(sketch,
                       _("this start has several arrows, a guard or a target outside, so it became "
                         "the state “%s”"),
                       state_of(sketch, start)->id);
        return;
    } else if (first) {
        if (first->on || first->after)
            et_sketch_warn(sketch,
                           _("a start waits for nothing, so this arrow’s event is left out"));
        et_ints_clear(&parent->initial.states);
        parent->initial.states = et_ints_copy(first->to.states);
        et_text_set(&parent->code[ET_ON_INITIAL], first->code);
    }
    et_ints_add(&sketch->doomed, start);
}

/* Étape draws a final or accepting state with an arrow to [*]. */
static void resolve_own_ends(EtSketch *sketch)
{
    g_autofree bool *is_end = g_new0(bool, (gsize)et_document_handle_limit(sketch->document));
    ET_EACH (state, et_document_all(sketch->document, ET_KIND_STATE))
        is_end[state] = state_of(sketch, state)->type == ET_STATE_FINAL;
    ET_EACH (handle, et_document_all(sketch->document, ET_KIND_TRANSITION)) {
        const EtTransition *arrow = arrow_at(sketch, handle);
        EtState *source = et_sketch_edit(sketch, arrow->record.owner);
        if (!is_blank(arrow) || !is_end[arrow->to.states.at[0]])
            continue;
        if (et_traits(sketch->document)->reads_words)
            source->accepting = true;
        else
            source->type = ET_STATE_FINAL;
        et_ints_add(&sketch->doomed, handle);
    }
    end_pass(sketch);
    ET_EACH (handle, et_document_all(sketch->document, ET_KIND_TRANSITION))
        ET_EACH (target, et_document_transition(sketch->document, handle)->to.states)
            is_end[target] = false;
    ET_EACH (state, et_document_all(sketch->document, ET_KIND_STATE))
        if (is_end[state])
            et_ints_add(&sketch->doomed, state);
    end_pass(sketch);
}

static void supply_start(EtSketch *sketch, EtHandle handle)
{
    EtState *parent = et_sketch_edit(sketch, handle);
    EtInts children = et_children(sketch->document, handle);
    if (parent->initial.states.n > 0 || parent->type == ET_STATE_PARALLEL || children.n < 2)
        return;
    ET_EACH (child, children) {
        if (state_of(sketch, child)->type > ET_STATE_PARALLEL ||
            et_sketch_part(sketch, child) != ET_PART_PLAIN)
            continue;
        et_targets_set(&parent->initial, child);
        sketch->line = state_of(sketch, child)->record.line;
        et_sketch_warn(sketch, _("no start is marked here, so “%s”, the first state, is the start"),
                       state_of(sketch, child)->id);
        return;
    }
}

static void resolve_starts(EtSketch *sketch)
{
    ET_EACH (state, et_document_all(sketch->document, ET_KIND_STATE))
        if (et_sketch_part(sketch, state) == ET_PART_START)
            resolve_start(sketch, state);
    end_pass(sketch);
    supply_start(sketch, ET_ROOT);
    ET_EACH (state, et_document_all(sketch->document, ET_KIND_STATE))
        supply_start(sketch, state);
}

/* Arrows without events */

static void give_event(EtSketch *sketch, EtTransition *arrow, char *event)
{
    arrow->on = g_new0(char *, 2);
    arrow->on[0] = event;
    et_sketch_warn(sketch, _("the arrow from “%s” has no event, and got “%s”"),
                   state_of(sketch, arrow->record.owner)->id, event);
}

static void name_after_target(EtSketch *sketch, EtTransition *arrow)
{
    EtHandle target = arrow->to.states.n > 0 ? arrow->to.states.at[0] : arrow->record.owner;
    give_event(sketch, arrow, g_strconcat("to_", state_of(sketch, target)->id, NULL));
}

static bool can_be_done(const EtSketch *sketch, EtHandle state)
{
    bool is_parallel = state_of(sketch, state)->type == ET_STATE_PARALLEL;
    ET_EACH (child, et_children(sketch->document, state))
        if ((is_parallel ? can_be_done(sketch, child)
                         : state_of(sketch, child)->type == ET_STATE_FINAL) != is_parallel)
            return !is_parallel;
    return is_parallel;
}

/* In UML such an arrow is taken at once, or when its source is done. But where that would hide the
 * state's other arrows or its inside, the drawing only meant that this may happen. */
static void resolve_blanks(EtSketch *sketch, bool all)
{
    ET_EACH (state, et_document_all(sketch->document, ET_KIND_STATE)) {
        EtInts arrows = arrows_from(sketch, state);
        bool is_parent = et_has_children(sketch->document, state);
        int rivals = -1;
        if (state_of(sketch, state)->type > ET_STATE_PARALLEL)
            continue;
        ET_EACH (handle, arrows) {
            const EtTransition *arrow = arrow_at(sketch, handle);
            rivals += arrow->to.states.n > 0 && (arrow->on || arrow->after || !arrow->guard);
        }
        ET_EACH (handle, arrows) {
            EtTransition *arrow = arrow_at(sketch, handle);
            if (!is_blank(arrow) || arrow->note)
                continue;
            if (is_parent && can_be_done(sketch, state))
                give_event(sketch, arrow,
                           g_strconcat(ET_DONE_PREFIX, state_of(sketch, state)->id, NULL));
            else if (all || is_parent || rivals > 0)
                name_after_target(sketch, arrow);
        }
    }
}

static void break_cycles(EtSketch *sketch)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtPlan) plan = et_check(sketch->document, problems);
        g_auto(EtInts) blamed = {0};
        for (guint i = 0; i < problems->len; i++)
            if (g_strcmp0(((EtDiagnostic *)problems->pdata[i])->code, "immediate-cycle") == 0)
                et_ints_add(&blamed, ((EtDiagnostic *)problems->pdata[i])->subject);
        if (blamed.n == 0)
            return;
        if (round == 0)
            resolve_blanks(sketch, true);
        for (int i = 0; round > 0 && i < blamed.n; i++) {
            EtTransition *arrow = arrow_at(sketch, blamed.at[i]);
            EtState *source = et_sketch_edit(sketch, arrow->record.owner);
            source->type = source->type == ET_STATE_CHOICE ? ET_STATE_NORMAL : source->type;
            if (!arrow->on)
                name_after_target(sketch, arrow);
        }
    }
}

void et_sketch_give_meaning(EtSketch *sketch)
{
    if (sketch->is_own)
        resolve_own_ends(sketch);
    unwrap_regions(sketch);
    resolve_bars(sketch);
    resolve_starts(sketch);
    if (sketch->is_own)
        return;
    resolve_blanks(sketch, false);
    et_import_make_runnable(sketch->document, sketch->problems);
    break_cycles(sketch);
}
