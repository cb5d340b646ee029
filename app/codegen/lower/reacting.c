/* Selecting transitions: each state tries its own in order, then passes the event to its parent. */

#include "codegen/lower/lowering.h"

typedef struct {
    EtLowering *l;
    EtExpr *event;
    EtInts transitions; /* those of one state that can ever be enabled */
} Examiner;

static const EtType *answer_type(const EtLowering *l)
{
    return l->plan->has_parallel ? ET_CODE_VOID : ET_TYPE_BOOL;
}

static const EtPlanTransition *transition_at(const Examiner *examiner, int position)
{
    return &examiner->l->plan->transitions[examiner->transitions.at[position]];
}

static EtExpr *hears(const Examiner *examiner, EtInts triggers)
{
    EtLowering *l = examiner->l;
    /* Only `*` hears other_event, and then it hears all before that too. */
    bool all = et_ints_has(triggers, l->plan->other_event);
    EtExpr *test =
        all ? et_plain(examiner->event, ET_OP_LESS_EQUAL, et_lower_trigger(l, l->plan->other_event))
            : NULL;
    ET_EACH (trigger, triggers)
        if (!all || trigger > l->plan->other_event)
            test = et_plain(test, ET_OP_OR,
                            et_plain(examiner->event, ET_OP_EQUAL, et_lower_trigger(l, trigger)));
    return test;
}

/* NULL if nothing but hearing is needed. */
static EtExpr *is_allowed(EtLowering *l, const EtPlanTransition *transition)
{
    EtExpr *test = NULL;
    if (transition->mode == ET_MODE_POP)
        test = et_plain(et_use(l->stack_sizes[transition->stack]), ET_OP_GREATER,
                        et_number(l->module, 0));
    else if (transition->mode == ET_MODE_PUSH)
        test = et_plain(
            et_use(l->stack_sizes[transition->stack]), ET_OP_LESS,
            et_lower_constant(l, "stack_depth", et_number(l->module, l->plan->stack_depth), NULL));
    return et_plain(test, ET_OP_AND,
                    transition->guard ? et_lower_value(l, transition->guard) : NULL);
}

static EtExpr *is_enabled(const Examiner *examiner, const EtPlanTransition *transition)
{
    return et_plain(hears(examiner, transition->triggers), ET_OP_AND,
                    is_allowed(examiner->l, transition));
}

static bool share_trigger(EtInts a, EtInts b)
{
    ET_EACH (trigger, a)
        if (et_ints_has(b, trigger))
            return true;
    return false;
}

static void put_taking(const Examiner *examiner, EtBlock *block, int position, EtExpr *test)
{
    int index = examiner->transitions.at[position];
    et_put_comment(block, et_lower_describe(examiner->l, index),
                   transition_at(examiner, position)->record->record.handle);
    et_lower_take(examiner->l, et_put_if(block, test), index);
}

/* The positions of the weighted transitions that may share a draw with this one, and all that they
 * hear between them. */
static EtInts draw_group(const Examiner *examiner, int position, EtInts *triggers)
{
    EtInts group = {0};
    et_ints_add(&group, position);
    for (int done = 0; done < group.n; done++) {
        EtInts heard = transition_at(examiner, group.at[done])->triggers;
        ET_EACH (trigger, heard)
            et_ints_add_once(triggers, trigger);
        for (int other = 0; other < examiner->transitions.n; other++)
            if (transition_at(examiner, other)->weight > 0 &&
                share_trigger(heard, transition_at(examiner, other)->triggers))
                et_ints_add_once(&group, other);
    }
    et_ints_sort(&group);
    et_ints_sort(triggers);
    return group;
}

static EtExpr *shifted_in(EtExpr *bits, int count)
{
    return et_plain(bits, ET_OP_BIT_XOR,
                    et_plain(bits, ET_OP_SHIFT_RIGHT, et_number(bits->module, count)));
}

static EtExpr *next_random(EtLowering *l)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_CODE_UNSIGNED, "next_random", NULL)) {
        EtExpr *seed = et_use(l->random);
        et_put_assign(function->body, seed,
                      et_exact(seed, ET_OP_ADD, et_hexadecimal(l->module, 0x9E3779B9)));
        EtExpr *mixed = et_put_local(
            function->body, ET_CODE_UNSIGNED, "mixed",
            et_exact(shifted_in(seed, 16), ET_OP_MULTIPLY, et_hexadecimal(l->module, 0x21F0AAAD)));
        et_put_assign(
            function->body, mixed,
            et_exact(shifted_in(mixed, 15), ET_OP_MULTIPLY, et_hexadecimal(l->module, 0x735A2D97)));
        et_put_return(function->body, shifted_in(mixed, 15));
        et_lower_finish(l, function);
    }
    return et_call(function, NULL);
}

static void put_draw(const Examiner *examiner, EtBlock *block, EtInts group, EtInts triggers)
{
    EtLowering *l = examiner->l;
    EtExpr **bounds = et_module_alloc(l->module, sizeof(EtExpr *) * (gsize)group.n);
    EtExpr *zero = et_literal(l->module, ET_CODE_UNSIGNED, (EtValue){0});
    EtExpr *total = zero;
    bool certain = false;
    block = et_put_if(block, hears(examiner, triggers));
    ET_EACH (position, group) {
        const EtPlanTransition *transition = transition_at(examiner, position);
        EtExpr *test = transition->triggers.n == triggers.n ? is_allowed(l, transition)
                                                            : is_enabled(examiner, transition);
        EtExpr *share = et_literal(l->module, ET_CODE_UNSIGNED, (EtValue){transition->weight});
        certain |= !test;
        if (!test && total->kind == ET_EXPR_LITERAL) {
            total = et_literal(l->module, ET_CODE_UNSIGNED,
                               (EtValue){total->value.i + transition->weight});
        } else {
            share = test ? et_choice(test, share, zero) : share;
            total = et_put_local(block, ET_CODE_UNSIGNED,
                                 et_module_text(l->module, "up_to_%d", position_at + 1),
                                 total == zero ? share : et_plain(total, ET_OP_ADD, share));
        }
        bounds[position_at] = total;
    }
    block = et_put_if(block, certain ? NULL : et_plain(total, ET_OP_GREATER, zero));
    EtExpr *draw = next_random(l);
    EtExpr *roll = NULL;
    if (group.n > 1)
        roll =
            et_put_local(block, ET_CODE_UNSIGNED, "roll", et_plain(draw, ET_OP_REMAINDER, total));
    else
        et_put_do(block, draw);
    ET_EACH (position, group)
        put_taking(examiner, block, position,
                   position_at + 1 < group.n ? et_plain(roll, ET_OP_LESS, bounds[position_at])
                                             : NULL);
}

/* A draw is written where its last candidate stands. So a plain transition between two candidates
 * must give way to the weighted ones before it. */
static void put_transitions(const Examiner *examiner, EtBlock *block)
{
    g_auto(EtInts) waiting = {0};
    for (int position = 0; position < examiner->transitions.n; position++) {
        const EtPlanTransition *transition = transition_at(examiner, position);
        if (transition->weight == 0) {
            EtExpr *test = is_enabled(examiner, transition);
            ET_EACH (earlier, waiting)
                if (share_trigger(transition->triggers, transition_at(examiner, earlier)->triggers))
                    test = et_plain(test, ET_OP_AND,
                                    et_not(is_enabled(examiner, transition_at(examiner, earlier))));
            put_taking(examiner, block, position, test);
            continue;
        }
        g_auto(EtInts) triggers = {0};
        g_auto(EtInts) group = draw_group(examiner, position, &triggers);
        et_ints_add(&waiting, position);
        if (position != group.at[group.n - 1])
            continue;
        put_draw(examiner, block, group, triggers);
        ET_EACH (member, group)
            et_ints_remove_at(&waiting, et_ints_find(waiting, member));
    }
}

/* Whether the transitions hear named events, and any two hear the same ones or share none. */
static bool suit_a_switch(const Examiner *examiner)
{
    g_autoptr(GHashTable) hearers = g_hash_table_new(NULL, NULL);
    int n_cases = 0;
    for (int position = 0; position < examiner->transitions.n; position++) {
        const EtPlanTransition *transition = transition_at(examiner, position);
        if (transition->weight > 0)
            return false;
        ET_EACH (trigger, transition->triggers) {
            const EtPlanTransition *other = g_hash_table_lookup(hearers, GINT_TO_POINTER(trigger));
            if (trigger >= examiner->l->plan->other_event ||
                (other && !et_ints_equal(other->triggers, transition->triggers)))
                return false;
            n_cases += !other && trigger_at == 0;
            g_hash_table_insert(hearers, GINT_TO_POINTER(trigger), (gpointer)transition);
        }
    }
    return n_cases > 1;
}

static void put_switch_on_event(const Examiner *examiner, EtBlock *block)
{
    EtLowering *l = examiner->l;
    g_autoptr(GHashTable) branches = g_hash_table_new(NULL, NULL);
    g_auto(EtInts) firsts = {0};
    for (int position = 0; position < examiner->transitions.n; position++) {
        const EtPlanTransition *transition = transition_at(examiner, position);
        gpointer key = GINT_TO_POINTER(transition->triggers.at[0]);
        if (!g_hash_table_contains(branches, key)) {
            g_hash_table_insert(branches, key, et_block_new(l->module));
            et_ints_add(&firsts, position);
        }
        EtBlock *branch = g_hash_table_lookup(branches, key);
        if (et_block_is_empty(branch) || et_block_last(branch)->kind != ET_STMT_RETURN)
            put_taking(examiner, branch, position, is_allowed(l, transition));
    }
    EtStmt *choice = et_switch_new(examiner->event);
    ET_EACH (position, firsts) {
        EtInts triggers = transition_at(examiner, position)->triggers;
        GPtrArray *labels = et_module_list(l->module);
        ET_EACH (trigger, triggers)
            g_ptr_array_add(labels, et_lower_trigger(l, trigger));
        et_switch_add(choice, labels,
                      g_hash_table_lookup(branches, GINT_TO_POINTER(triggers.at[0])), ET_NONE);
    }
    et_put_switch(block, choice);
}

static EtSymbol *examined_field(EtLowering *l)
{
    EtSymbol *field = et_lower_find(l, "examined", 0);
    return field ? field
                 : et_lower_keep(
                       l, "examined", 0,
                       et_lower_field(
                           l, ET_TYPE_BOOL, "examined", l->plan->n_regions, 0,
                           "the parallel state there has had the event from one of its regions"));
}

static EtSymbol *parent_function(EtLowering *l, int state);

static EtExpr *offer_to_object(EtLowering *l, EtExpr *state, EtExpr *event)
{
    return et_call(l->program->base.methods[ET_METHOD_HANDLE_EVENT], state, event, NULL);
}

/* A state's own transitions, then its ancestors'. */
static void put_reaction(EtLowering *l, EtBlock *block, int state, EtExpr *event)
{
    g_auto(EtInts) possible = {0};
    ET_EACH (t, l->plan->states[state].transitions)
        if (l->plan->transitions[t].stack < 0 || l->plan->stack_depth > 0)
            et_ints_add(&possible, t);
    Examiner examiner = {l, event, possible};
    (suit_a_switch(&examiner) ? put_switch_on_event : put_transitions)(&examiner, block);
    EtSymbol *above = parent_function(l, l->plan->states[state].parent);
    if (!above)
        return;
    EtExpr *call =
        above->role == ET_ROLE_METHOD
            ? offer_to_object(l, et_lower_state(l, et_plan_index(l->plan, above->subject)), event)
            : et_call(above, event, NULL);
    if (l->plan->has_parallel)
        et_put_do(block, call);
    else
        et_put_return(block, call);
}

static EtSymbol *new_state_function(EtLowering *l, int state)
{
    if (l->program->objects)
        return et_lower_override(l, state, ET_METHOD_HANDLE_EVENT);
    EtSymbol *function = et_lower_function(l, answer_type(l), et_lower_name(l, "in", state), NULL);
    function->subject = et_lower_subject(l, state);
    function->main_place = true;
    et_parameter(function, ET_CODE_INDEX, "event");
    return function;
}

static void fill_state_function(EtLowering *l, EtSymbol *function, int state)
{
    if (l->plan->states[state].shape == ET_SHAPE_PARALLEL) {
        EtExpr *examined = et_lower_slot(l, examined_field(l), state);
        et_put_return(et_put_if(function->body, examined), NULL);
        et_put_assign(function->body, examined, et_truth(l->module, true));
    }
    put_reaction(l, function->body, state, et_use(function->parameters->pdata[0]));
    if (function->type == ET_TYPE_BOOL)
        et_put_return(function->body, et_truth(l->module, false));
    et_lower_finish(l, function);
}

/* The function that a child hands an event to; NULL if no state from there up has transitions. */
static EtSymbol *parent_function(EtLowering *l, int state)
{
    if (state == 0)
        return NULL;
    const EtPlanState *parent = &l->plan->states[state];
    if (parent->transitions.n == 0) {
        EtSymbol *above = parent_function(l, parent->parent);
        if (!above || parent->shape != ET_SHAPE_PARALLEL)
            return above;
    }
    EtSymbol *function = et_lower_find(l, "in", state);
    if (!function) {
        function = et_lower_keep(l, "in", state, new_state_function(l, state));
        fill_state_function(l, function, state);
    }
    return function;
}

static void put_switch_on_leaves(EtLowering *l, EtBlock *block, EtExpr *state, EtExpr *event)
{
    EtStmt *choice = et_switch_new(state);
    for (int s = 1; s < l->plan->n_states; s++) {
        if (l->plan->states[s].shape != ET_SHAPE_LEAF)
            continue;
        EtBlock *branch = et_block_new(l->module);
        put_reaction(l, branch, s, event);
        et_switch_add(choice, et_lower_label(et_lower_state(l, s)), branch, et_lower_subject(l, s));
    }
    et_put_switch(block, choice);
}

static EtExpr *invoke(EtLowering *l, EtExpr *handler, EtExpr *event)
{
    return et_expr_new(l->module, ET_EXPR_INVOKE, answer_type(l), (EtExpr *[]){handler, event}, 2);
}

static void put_regions(EtLowering *l, EtBlock *block, EtExpr *event)
{
    EtExpr *count = et_use(et_lower_chosen_count(l));
    et_put_assign(block, count, et_number(l->module, 0));
    EtSymbol *offer = NULL;
    if (!l->handlers && !l->program->objects) {
        offer =
            et_lower_function(l, ET_CODE_VOID, "offer",
                              "Lets one active state, or else one around it, choose a transition.");
        EtExpr *state = et_parameter(offer, ET_CODE_INDEX, "state");
        put_switch_on_leaves(l, offer->body, state, et_parameter(offer, ET_CODE_INDEX, "event"));
        et_lower_finish(l, offer);
    }
    EtExpr *region = NULL;
    EtBlock *loop = et_put_for(block, "region", et_number(l->module, 0),
                               et_number(l->module, l->plan->n_regions), &region);
    if (et_lower_find(l, "examined", 0))
        et_put_assign(loop, et_element(examined_field(l), region), et_truth(l->module, false));
    EtExpr *active = et_element(l->active, region);
    if (offer)
        et_put_do(loop, et_call(offer, active, event, NULL));
    else
        et_put_do(et_put_if(loop, et_lower_is_leaf(l, active)),
                  l->handlers ? invoke(l, et_element(l->handlers, region), event)
                              : offer_to_object(l, active, event));
    et_lower_take_chosen(l, block);
    et_put_return(block, et_plain(count, ET_OP_GREATER, et_number(l->module, 0)));
}

static EtSymbol *make_react(EtLowering *l)
{
    EtSymbol *function = et_lower_function(
        l, ET_TYPE_BOOL, "react",
        l->plan->has_parallel
            ? "One step: takes the transitions that an event selects, in all regions together."
            : "One step: takes the transition that an event selects, if there is one.");
    EtExpr *event = et_parameter(function, ET_CODE_INDEX, "event");
    for (int s = 1; l->handlers && s < l->plan->n_states; s++)
        if (l->handler_of[s])
            fill_state_function(l, l->handler_of[s], s);
    for (int s = 1; l->program->objects && s < l->plan->n_states; s++)
        if (l->plan->states[s].shape == ET_SHAPE_LEAF)
            fill_state_function(l, new_state_function(l, s), s);
    if (l->plan->has_parallel) {
        put_regions(l, function->body, event);
    } else if (l->program->objects) {
        et_put_return(function->body, offer_to_object(l, et_use(l->active), event));
    } else if (l->handlers) {
        et_put_return(function->body, invoke(l, et_use(l->handlers), event));
    } else {
        put_switch_on_leaves(l, function->body, et_use(l->active), event);
        et_put_return(function->body, et_truth(l->module, false));
    }
    return et_lower_finish(l, function);
}

EtExpr *et_lower_react(EtLowering *l, EtExpr *trigger)
{
    EtSymbol *function = et_lower_find(l, "react", 0);
    return et_call(function ? function : et_lower_keep(l, "react", 0, make_react(l)), trigger,
                   NULL);
}

void et_lower_declare_handlers(EtLowering *l)
{
    l->handler_of = et_module_alloc(l->module, sizeof(EtSymbol *) * (gsize)l->plan->n_states);
    EtSymbol *finder = l->after_restore =
        et_lower_function(l, ET_CODE_VOID, "find_handlers",
                          "A save holds no pointers, so they are worked out from the states.");
    EtExpr *region = NULL;
    EtBlock *loop = et_put_for(finder->body, "region", et_number(l->module, 0),
                               et_number(l->module, l->plan->n_regions), &region);
    EtStmt *choice = et_switch_new(et_lower_slot_at(l->active, region));
    for (int s = 1; s < l->plan->n_states; s++) {
        if (l->plan->states[s].shape != ET_SHAPE_LEAF)
            continue;
        l->handler_of[s] = new_state_function(l, s);
        g_ptr_array_add(l->program->handlers, l->handler_of[s]);
        et_put_assign(et_switch_case(choice, et_lower_state(l, s)),
                      et_lower_slot_at(l->handlers, region), et_use(l->handler_of[s]));
    }
    et_put_switch(loop, choice);
}
