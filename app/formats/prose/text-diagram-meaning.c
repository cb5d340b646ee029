/* What a drawing leaves unsaid, or says with states that a machine does not have. */

#include "formats/prose/text-diagram.h"

#include "analysis/check.h"
#include "base/text.h"
#include "formats/common/import.h"
#include "lang/label.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_ROUNDS = 10
};

/* The lists of a document are rebuilt after each change, so each pass reads first and removes last.
 */
typedef struct {
    EtSketch *sketch;
    EtDocument *document;
    EtInts doomed;
} Pass;

static EtTransition *arrow_at(const Pass *pass, EtHandle handle)
{
    EtTransition *transition = et_document_edit(pass->document, handle);
    pass->sketch->line = transition->record.line;
    return transition;
}

static const EtState *state_of(const Pass *pass, EtHandle handle)
{
    return et_document_state(pass->document, handle);
}

static EtInts arrows_from(const Pass *pass, EtHandle state)
{
    return et_document_owned(pass->document, state, ET_KIND_TRANSITION);
}

static bool is_blank(const EtTransition *arrow)
{
    return !arrow->on && !arrow->after && !arrow->guard && arrow->to.states.n > 0;
}

static void end_pass(Pass *pass)
{
    et_document_remove(pass->document, pass->doomed);
    et_ints_clear(&pass->doomed);
}

/* Regions */

/* A region that is just one state with no start needs nothing around it. */
static void unwrap_regions(Pass *pass)
{
    g_auto(EtInts) moves = {0}; /* each a state, then its region */
    ET_EACH (region, et_document_all(pass->document, ET_KIND_STATE)) {
        int count = 0;
        if (et_sketch_part(pass->sketch, region) != ET_PART_REGION)
            continue;
        ET_EACH (child, et_children(pass->document, region))
            count += !et_state_is_history(state_of(pass, child));
        if (count > 1)
            continue;
        ET_EACH (child, et_children(pass->document, region)) {
            et_ints_add(&moves, child);
            et_ints_add(&moves, region);
        }
        et_ints_add(&pass->doomed, region);
    }
    for (int i = 0; i < moves.n; i += 2) {
        et_document_set_owner(pass->document, moves.at[i],
                              state_of(pass, moves.at[i + 1])->record.owner);
        et_document_reorder(pass->document, moves.at[i], moves.at[i + 1]);
    }
    end_pass(pass);
}

/* Forks and joins */

static bool are_concurrent(const Pass *pass, EtInts states)
{
    ET_EACH (a, states) {
        for (int i = 0; i < a_at; i++) {
            EtHandle above = a;
            while (!et_document_is_within(pass->document, states.at[i], above))
                above = state_of(pass, above)->record.owner;
            if (above == a || above == states.at[i] ||
                state_of(pass, above)->type != ET_STATE_PARALLEL)
                return false;
        }
    }
    return true;
}

static void retarget(EtTransition *arrow, EtInts targets)
{
    et_ints_clear(&arrow->to.states);
    arrow->to.states = et_ints_copy(targets);
}

static void resolve_fork(Pass *pass, EtHandle fork, EtInts inward)
{
    g_auto(EtInts) targets = {0};
    bool is_bare = true;
    ET_EACH (handle, arrows_from(pass, fork)) {
        const EtTransition *arrow = arrow_at(pass, handle);
        is_bare &= is_blank(arrow) && !arrow->code;
        if (is_bare)
            et_ints_add(&targets, arrow->to.states.at[0]);
    }
    if (!is_bare || targets.n == 0 || !are_concurrent(pass, targets)) {
        pass->sketch->line = state_of(pass, fork)->record.line;
        et_sketch_warn(
            pass->sketch,
            _("the fork “%s” does not lead straight into the regions of one state, so it "
              "became a plain state, and only one branch is taken"),
            state_of(pass, fork)->id);
        return;
    }
    ET_EACH (handle, inward)
        retarget(arrow_at(pass, handle), targets);
    et_ints_add(&pass->doomed, fork);
}

static void resolve_join(Pass *pass, EtHandle join, EtInts inward)
{
    g_auto(EtInts) sources = {0};
    ET_EACH (handle, inward)
        et_ints_add(&sources, arrow_at(pass, handle)->record.owner);
    pass->sketch->line = state_of(pass, join)->record.line;
    if (!are_concurrent(pass, sources)) {
        et_sketch_warn(
            pass->sketch,
            _("the join “%s” does not come from the regions of one state, so it became a "
              "plain state that waits for nothing"),
            state_of(pass, join)->id);
        return;
    }
    et_sketch_warn(pass->sketch,
                   _("each arrow into the join “%s” got a guard that waits for the others"),
                   state_of(pass, join)->id);
    ET_EACH (handle, inward) {
        EtTransition *arrow = arrow_at(pass, handle);
        g_autoptr(GString) guard = g_string_new(NULL);
        if (arrow->guard)
            g_string_printf(guard, "(%s)", arrow->guard);
        ET_EACH (source, sources) {
            if (source == arrow->record.owner)
                continue;
            g_string_append(guard, guard->len > 0 ? " && in(" : "in(");
            et_append_state_name(guard, state_of(pass, source)->id);
            g_string_append_c(guard, ')');
        }
        et_text_set(&arrow->guard, guard->str);
    }
}

/* By handle. Free it with free_lists(). */
static EtInts *arrows_into(const Pass *pass)
{
    EtInts *inward = g_new0(EtInts, (gsize)et_document_handle_limit(pass->document));
    ET_EACH (handle, et_document_all(pass->document, ET_KIND_TRANSITION))
        ET_EACH (target, et_document_transition(pass->document, handle)->to.states)
            et_ints_add(&inward[target], handle);
    return inward;
}

static void resolve_bars(Pass *pass)
{
    EtInts *inward = arrows_into(pass);
    ET_EACH (state, et_document_all(pass->document, ET_KIND_STATE)) {
        EtPart part = et_sketch_part(pass->sketch, state);
        if (part == ET_PART_FORK && inward[state].n > 1 && arrows_from(pass, state).n == 1 &&
            !pass->sketch->is_own)
            part = ET_PART_JOIN;
        if (part == ET_PART_FORK)
            resolve_fork(pass, state, inward[state]);
        else if (part == ET_PART_JOIN)
            resolve_join(pass, state, inward[state]);
    }
    for (int handle = 0; handle < et_document_handle_limit(pass->document); handle++)
        et_ints_clear(&inward[handle]);
    g_free(inward);
    end_pass(pass);
}

/* Starts and ends */

static void resolve_start(Pass *pass, EtHandle start)
{
    EtInts arrows = arrows_from(pass, start);
    EtState *parent = et_sketch_edit(pass->sketch, state_of(pass, start)->record.owner);
    EtTransition *first = arrows.n > 0 ? arrow_at(pass, arrows.at[0]) : NULL;
    if (et_traits(pass->document)->is_nondeterministic) {
        ET_EACH (handle, arrows)
            ET_EACH (target, arrow_at(pass, handle)->to.states)
                et_ints_add_once(&parent->initial.states, target);
    } else if (arrows.n > 1 ||
               (first &&
                (first->guard || !et_leads_inside(pass->document, first, parent->record.handle)))) {
        et_targets_set(&parent->initial, start);
        et_sketch_warn(pass->sketch,
                       _("this start has several arrows, a guard or a target outside, so it became "
                         "the state “%s”"),
                       state_of(pass, start)->id);
        return;
    } else if (first) {
        if (first->on || first->after)
            et_sketch_warn(pass->sketch,
                           _("a start waits for nothing, so this arrow’s event is left out"));
        et_ints_clear(&parent->initial.states);
        parent->initial.states = et_ints_copy(first->to.states);
        et_text_set(&parent->code[ET_ON_INITIAL], first->code);
    }
    et_ints_add(&pass->doomed, start);
}

/* Étape draws a final or accepting state with an arrow to [*]. */
static void resolve_own_end(Pass *pass, EtHandle handle, GHashTable *ends)
{
    const EtTransition *arrow = arrow_at(pass, handle);
    EtState *source = et_sketch_edit(pass->sketch, arrow->record.owner);
    if (!is_blank(arrow) || !g_hash_table_contains(ends, GINT_TO_POINTER(arrow->to.states.at[0])))
        return;
    if (et_traits(pass->document)->reads_words)
        source->accepting = true;
    else
        source->type = ET_STATE_FINAL;
    et_ints_add(&pass->doomed, handle);
}

static void resolve_own_ends(Pass *pass)
{
    g_autoptr(GHashTable) ends = g_hash_table_new(NULL, NULL);
    ET_EACH (state, et_document_all(pass->document, ET_KIND_STATE))
        if (state_of(pass, state)->type == ET_STATE_FINAL)
            g_hash_table_add(ends, GINT_TO_POINTER(state));
    ET_EACH (handle, et_document_all(pass->document, ET_KIND_TRANSITION))
        resolve_own_end(pass, handle, ends);
    end_pass(pass);
    ET_EACH (handle, et_document_all(pass->document, ET_KIND_TRANSITION))
        ET_EACH (target, et_document_transition(pass->document, handle)->to.states)
            g_hash_table_remove(ends, GINT_TO_POINTER(target));
    ET_EACH (state, et_document_all(pass->document, ET_KIND_STATE))
        if (g_hash_table_contains(ends, GINT_TO_POINTER(state)))
            et_ints_add(&pass->doomed, state);
    end_pass(pass);
}

static void supply_start(Pass *pass, EtHandle handle)
{
    EtState *parent = et_sketch_edit(pass->sketch, handle);
    EtInts children = et_children(pass->document, handle);
    if (parent->initial.states.n > 0 || parent->type == ET_STATE_PARALLEL || children.n < 2)
        return;
    ET_EACH (child, children) {
        if (state_of(pass, child)->type > ET_STATE_PARALLEL ||
            et_sketch_part(pass->sketch, child) != ET_PART_PLAIN)
            continue;
        et_targets_set(&parent->initial, child);
        pass->sketch->line = state_of(pass, child)->record.line;
        et_sketch_warn(pass->sketch,
                       _("no start is marked here, so “%s”, the first state, is the start"),
                       state_of(pass, child)->id);
        return;
    }
}

static void resolve_starts(Pass *pass)
{
    ET_EACH (state, et_document_all(pass->document, ET_KIND_STATE))
        if (et_sketch_part(pass->sketch, state) == ET_PART_START)
            resolve_start(pass, state);
    end_pass(pass);
    supply_start(pass, ET_ROOT);
    ET_EACH (state, et_document_all(pass->document, ET_KIND_STATE))
        supply_start(pass, state);
}

/* Arrows without events */

static void give_event(Pass *pass, EtTransition *arrow, char *event)
{
    arrow->on = g_new0(char *, 2);
    arrow->on[0] = event;
    et_sketch_warn(pass->sketch, _("the arrow from “%s” has no event, and got “%s”"),
                   state_of(pass, arrow->record.owner)->id, event);
}

static void name_after_target(Pass *pass, EtTransition *arrow)
{
    EtHandle target = arrow->to.states.n > 0 ? arrow->to.states.at[0] : arrow->record.owner;
    give_event(pass, arrow, g_strconcat("to_", state_of(pass, target)->id, NULL));
}

static bool can_be_done(const Pass *pass, EtHandle state)
{
    bool is_parallel = state_of(pass, state)->type == ET_STATE_PARALLEL;
    ET_EACH (child, et_children(pass->document, state))
        if ((is_parallel ? can_be_done(pass, child)
                         : state_of(pass, child)->type == ET_STATE_FINAL) != is_parallel)
            return !is_parallel;
    return is_parallel;
}

/* In UML such an arrow is taken at once, or when its source is done. But where that would hide the
 * state's other arrows or its inside, the drawing only meant that this may happen. */
static void resolve_blanks(Pass *pass, bool all)
{
    ET_EACH (state, et_document_all(pass->document, ET_KIND_STATE)) {
        EtInts arrows = arrows_from(pass, state);
        bool is_parent = et_has_children(pass->document, state);
        int rivals = -1;
        if (state_of(pass, state)->type > ET_STATE_PARALLEL)
            continue;
        ET_EACH (handle, arrows) {
            const EtTransition *arrow = arrow_at(pass, handle);
            rivals += arrow->to.states.n > 0 && (arrow->on || arrow->after || !arrow->guard);
        }
        ET_EACH (handle, arrows) {
            EtTransition *arrow = arrow_at(pass, handle);
            if (!is_blank(arrow) || arrow->note)
                continue;
            if (is_parent && can_be_done(pass, state))
                give_event(pass, arrow,
                           g_strconcat(ET_DONE_PREFIX, state_of(pass, state)->id, NULL));
            else if (all || is_parent || rivals > 0)
                name_after_target(pass, arrow);
        }
    }
}

static void break_cycles(Pass *pass)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtPlan) plan = et_check(pass->document, problems);
        g_auto(EtInts) blamed = {0};
        for (guint i = 0; i < problems->len; i++)
            if (g_strcmp0(((EtDiagnostic *)problems->pdata[i])->code, "immediate-cycle") == 0)
                et_ints_add(&blamed, ((EtDiagnostic *)problems->pdata[i])->subject);
        if (blamed.n == 0)
            return;
        if (round == 0)
            resolve_blanks(pass, true);
        for (int i = 0; round > 0 && i < blamed.n; i++) {
            EtTransition *arrow = arrow_at(pass, blamed.at[i]);
            EtState *source = et_sketch_edit(pass->sketch, arrow->record.owner);
            source->type = source->type == ET_STATE_CHOICE ? ET_STATE_NORMAL : source->type;
            if (!arrow->on)
                name_after_target(pass, arrow);
        }
    }
}

void et_sketch_give_meaning(EtSketch *sketch)
{
    Pass pass = {sketch, sketch->document};
    if (sketch->is_own)
        resolve_own_ends(&pass);
    unwrap_regions(&pass);
    resolve_bars(&pass);
    resolve_starts(&pass);
    if (sketch->is_own)
        return;
    resolve_blanks(&pass, false);
    et_import_make_runnable(sketch->document, sketch->problems);
    break_cycles(&pass);
}
