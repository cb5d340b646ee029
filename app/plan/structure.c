/* States and transitions: their numbers, and the errors in how they fit together. */

#include "plan/builder.h"

#include "base/bounds.h"
#include "base/text.h"
#include "lang/label.h"

#include <glib/gi18n-lib.h>

void et_plan_suggest_state(const EtPlan *plan, EtDiagnostic *diagnostic, const char *id)
{
    if (!diagnostic)
        return;
    EtNearest nearest = {id};
    const char *by_title = NULL;
    for (int s = 1; s < plan->n_states; s++) {
        const EtState *record = plan->states[s].record;
        if (record->id)
            et_nearest_offer(&nearest, record->id);
        if (g_strcmp0(record->name, id) == 0)
            by_title = record->id;
    }
    diagnostic->code = "unknown-state";
    diagnostic->name = g_strdup(id);
    et_diagnostic_suggest(diagnostic, by_title ? by_title : nearest.best);
}

static void report_unknown_state(EtBuilder *builder, gconstpointer record, const char *field,
                                 const char *id)
{
    EtDiagnostic *diagnostic =
        et_builder_error(builder, record, field, _("there is no state “%s”"), id);
    if (builder->problems->len <= ET_MOST_SUGGESTIONS)
        et_plan_suggest_state(builder->plan, diagnostic, id);
}

static const char *id_of(const EtPlan *plan, int state)
{
    const char *id = state == 0 ? plan->name : plan->states[state].record->id;
    return id ? id : "";
}

static int number_state(EtBuilder *builder, EtHandle handle, int parent, int depth)
{
    EtPlan *plan = builder->plan;
    int index = plan->n_states++;
    const EtState *record = et_document_state(builder->document, handle);
    EtPlanState *state = &plan->states[index];
    *state = (EtPlanState){.record = record, .parent = parent, .stack = -1, .done_event = -1};
    plan->index_of_handle[handle] = index;

    if (index > 0 && !record->id)
        et_builder_error(builder, record, "id", _("a state needs an id"));
    else if (index > 0 && g_hash_table_contains(plan->state_ids, record->id))
        et_builder_error(builder, record, "id",
                         _("another state has this id; to show the same text twice, give each its "
                           "own id and the same name"));
    else if (index > 0)
        g_hash_table_insert(plan->state_ids, record->id, GINT_TO_POINTER(index));
    if (depth == ET_MAX_STATE_DEPTH + 1)
        et_builder_error(builder, record, NULL,
                         _("states are nested deeper than the limit of %d levels"),
                         ET_MAX_STATE_DEPTH);

    ET_EACH (kid, et_children(builder->document, handle)) {
        int child = number_state(builder, kid, index, depth + 1);
        et_ints_add(plan->states[child].shape == ET_SHAPE_HISTORY ? &state->histories
                                                                  : &state->children,
                    child);
    }
    state->last = plan->n_states - 1;
    if (et_state_is_history(record))
        state->shape = ET_SHAPE_HISTORY;
    else if (state->children.n > 0)
        state->shape = record->type == ET_STATE_PARALLEL ? ET_SHAPE_PARALLEL : ET_SHAPE_COMPOUND;
    plan->has_parallel |= state->shape == ET_SHAPE_PARALLEL;
    return index;
}

/* Whether two targets can be entered at once. A history state stands for all of its parent. */
static bool fit_together(const EtPlan *plan, int a, int b)
{
    int first = plan->states[a].shape == ET_SHAPE_HISTORY ? plan->states[a].parent : a;
    int second = plan->states[b].shape == ET_SHAPE_HISTORY ? plan->states[b].parent : b;
    if (et_plan_within(plan, second, first))
        return first == a;
    if (et_plan_within(plan, first, second))
        return second == b;
    while (!et_plan_within(plan, second, first))
        first = plan->states[first].parent;
    return plan->states[first].shape == ET_SHAPE_PARALLEL;
}

static EtInts resolve_targets(EtBuilder *builder, gconstpointer record, const char *field,
                              const EtTargets *targets)
{
    const EtPlan *plan = builder->plan;
    for (int i = 0; targets->missing && targets->missing[i]; i++)
        report_unknown_state(builder, record, field, targets->missing[i]);
    EtInts states = {0};
    ET_EACH (handle, targets->states)
        et_ints_add_once(&states, plan->index_of_handle[handle]);
    et_ints_sort(&states);
    for (int i = 0; i < states.n; i++) {
        for (int j = 0; j < i; j++) {
            if (fit_together(plan, states.at[j], states.at[i]))
                continue;
            et_builder_error(builder, record, field,
                             _("“%s” and “%s” cannot be entered together; several states must lie "
                               "in different regions of a parallel state"),
                             id_of(plan, states.at[j]), id_of(plan, states.at[i]));
            return states;
        }
    }
    return states;
}

static void check_inside(EtBuilder *builder, gconstpointer record, const char *field,
                         EtInts targets, int parent)
{
    ET_EACH (target, targets)
        if (target == parent || !et_plan_within(builder->plan, target, parent))
            et_builder_error(builder, record, field, _("“%s” is not inside “%s”"),
                             id_of(builder->plan, target), id_of(builder->plan, parent));
}

static void check_history(EtBuilder *builder, const EtPlanState *state)
{
    const EtState *record = state->record;
    if (builder->plan->states[state->parent].children.n == 0)
        et_builder_error(builder, record, "type",
                         _("a history state needs other states beside it to remember"));
    for (int moment = 0; moment < ET_N_MOMENTS; moment++)
        if (!et_text_is_blank(record->code[moment]))
            et_builder_error(builder, record, et_moment_names[moment],
                             _("a history state is never active, so it cannot have code"));
}

static void check_state(EtBuilder *builder, int index)
{
    EtPlanState *state = &builder->plan->states[index];
    const EtState *record = state->record;
    if (state->last > index && record->type != ET_STATE_NORMAL && record->type != ET_STATE_PARALLEL)
        et_builder_error(builder, record, "type",
                         _("a state of type “%s” cannot hold other states"),
                         et_state_type_names[record->type]);
    if (record->type == ET_STATE_FINAL &&
        builder->plan->states[state->parent].shape == ET_SHAPE_PARALLEL)
        et_builder_error(builder, record, "type",
                         _("a region cannot itself be final; put a final state inside it"));
    if (state->shape == ET_SHAPE_HISTORY)
        check_history(builder, state);

    state->defaults = resolve_targets(builder, record, "initial", &record->initial);
    if (record->type == ET_STATE_PARALLEL &&
        (state->defaults.n > 0 || !et_text_is_blank(record->code[ET_ON_INITIAL])))
        et_builder_error(builder, record, state->defaults.n > 0 ? "initial" : "initial_do",
                         _("a parallel state enters all its regions, so it takes no “initial” "
                           "state and no code for starting there"));
    else
        check_inside(builder, record, "initial", state->defaults, index);
    if (state->defaults.n == 0 && state->shape == ET_SHAPE_COMPOUND)
        et_ints_add(&state->defaults, state->children.at[0]);
}

void et_plan_add_states(EtBuilder *builder)
{
    EtPlan *plan = builder->plan;
    plan->states =
        g_new(EtPlanState, (gsize)et_document_all(builder->document, ET_KIND_STATE).n + 1);
    number_state(builder, ET_ROOT, -1, 0);
    if (plan->n_states == 1)
        et_builder_error(builder, plan->states[0].record, NULL, _("there are no states yet"))
            ->code = "no-states";
    for (int s = 0; s < plan->n_states; s++)
        check_state(builder, s);
}

int et_plan_stack_owner(const EtPlan *plan, int source)
{
    int owner = plan->states[source].parent;
    while (owner > 0 && !(plan->states[owner].shape == ET_SHAPE_COMPOUND &&
                          plan->states[plan->states[owner].parent].shape == ET_SHAPE_PARALLEL))
        owner = plan->states[owner].parent;
    return owner;
}

static void check_history_default(EtBuilder *builder, const EtPlanTransition *transition)
{
    const EtTransition *record = transition->record;
    const EtPlanState *history = &builder->plan->states[transition->source];
    if (history->transitions.n > 1)
        et_builder_error(builder, record, NULL,
                         _("a history state has only one transition, its default"));
    if (record->on || record->after || record->guard || record->weight != ET_UNSET ||
        record->mode >= ET_MODE_PUSH)
        et_builder_error(
            builder, record, NULL,
            _("a history state's default takes no event, delay, guard, weight, push or pop"));
    if (transition->targets.n == 0 && !record->to.missing)
        et_builder_error(builder, record, "to", _("a history state's default needs a target"));
    check_inside(builder, record, "to", transition->targets, history->parent);
    ET_EACH (target, transition->targets)
        if (et_ints_has(builder->plan->states[history->parent].histories, target))
            et_builder_error(builder, record, "to",
                             _("a history state's default cannot be a history of the same state"));
}

static void check_mode(EtBuilder *builder, const EtPlanTransition *transition)
{
    const EtPlan *plan = builder->plan;
    const EtTransition *record = transition->record;
    if (record->mode == ET_MODE_POP && transition->targets.n > 0)
        et_builder_error(builder, record, "to",
                         _("a pop returns to what was pushed, so it takes no target"));
    if (record->mode != ET_MODE_PUSH)
        return;
    if (transition->targets.n == 0 && !record->to.missing)
        et_builder_error(builder, record, "to", _("a push needs a target"));
    int owner = et_plan_stack_owner(plan, transition->source);
    ET_EACH (target, transition->targets)
        if (target == owner || !et_plan_within(plan, target, owner))
            et_builder_error(builder, record, "to",
                             _("this push uses the stack of the region “%s”, so its target must be "
                               "inside that region"),
                             id_of(plan, owner));
}

static void check_label(EtBuilder *builder, const EtTransition *record)
{
    if (record->draft) {
        g_auto(EtLabel) label = {0};
        if (et_label_parse(record->draft, &label, builder->problems))
            et_builder_error(builder, record, "draft_label",
                             _("this label is unfinished; type it again"));
        else
            et_diagnostic_place(builder->problems->pdata[builder->problems->len - 1],
                                builder->document, record, "draft_label");
    }
    if (record->on && record->after)
        et_builder_error(builder, record, "after",
                         _("a transition has an event or a delay, not both"));
    if (record->weight != ET_UNSET && (record->weight < 1 || record->weight > ET_MAX_WEIGHT))
        et_builder_error(builder, record, "weight", _("this must be from %d to %d"), 1,
                         ET_MAX_WEIGHT);
}

static void add_transition(EtBuilder *builder, const EtTransition *record)
{
    EtPlan *plan = builder->plan;
    check_label(builder, record);
    int source = et_plan_index(plan, record->record.owner);
    if (source <= 0) {
        report_unknown_state(builder, record, "from",
                             record->missing_source ? record->missing_source : "");
        return;
    }
    int index = plan->n_transitions++;
    EtPlanTransition *transition = &plan->transitions[index];
    *transition = (EtPlanTransition){
        .record = record,
        .source = source,
        .targets = resolve_targets(builder, record, "to", &record->to),
        .timer = -1,
        .weight = MAX(record->weight, 0),
        .mode = record->mode,
        .stack = -1,
        .domain = ET_NO_DOMAIN,
    };
    plan->index_of_handle[record->record.handle] = index;
    plan->has_weights |= transition->weight > 0;

    EtPlanState *state = &plan->states[source];
    et_ints_add(&state->transitions, index);
    if (state->shape == ET_SHAPE_HISTORY)
        check_history_default(builder, transition);
    else
        check_mode(builder, transition);
    if (state->record->type == ET_STATE_CHOICE && (record->on || record->after))
        et_builder_error(builder, record, record->on ? "on" : "after",
                         _("a choice is left at once, so its transitions take no event or delay"));
}

void et_plan_add_transitions(EtBuilder *builder)
{
    EtInts handles = et_document_all(builder->document, ET_KIND_TRANSITION);
    builder->plan->transitions = g_new(EtPlanTransition, (gsize)handles.n);
    ET_EACH (handle, handles)
        add_transition(builder, et_document_transition(builder->document, handle));
}
