/* Variables, conditions, actions and events: their numbers, and which events each transition hears.
 */

#include "plan/builder.h"

#include "base/text.h"
#include "lang/label.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static bool check_name(EtBuilder *builder, const EtDeclaration *record, const char *field,
                       const char *name)
{
    if (!et_is_identifier(name))
        et_builder_error(
            builder, record, field,
            _("“%s” is not a name: use letters, digits and “_”, and start with a letter"),
            name ? name : "");
    else if (et_is_reserved(name))
        et_builder_error(builder, record, field,
                         _("“%s” is a word of the language; choose another name"), name);
    else if (g_hash_table_contains(builder->plan->symbols, name))
        et_builder_error(builder, record, field,
                         _("a variable, condition or action is already called “%s”"), name);
    else
        return true;
    return false;
}

static void declare(EtBuilder *builder, const EtDeclaration *record, int index)
{
    builder->plan->index_of_handle[record->record.handle] = index;
    if (check_name(builder, record, "name", record->name))
        g_hash_table_insert(builder->plan->symbols, record->name, (gpointer)record);
    if (record->record.kind != ET_KIND_ACTION && !et_declaration_allows(record, record->type))
        et_builder_error(builder, record, "type",
                         _("text can only be passed to an action; use bool, int, float or time"));
}

static void check_parameters(EtBuilder *builder, const EtDeclaration *record)
{
    bool of_event = record->record.kind == ET_KIND_EVENT;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < et_declaration_n_params(record); i++) {
        const EtParameter *parameter = et_declaration_param(record, i);
        /* Only an event's parameters are read by code, where they could hide other names. */
        if (of_event || !parameter->name)
            check_name(builder, record, "params", parameter->name);
        if (parameter->name && !g_hash_table_add(seen, parameter->name))
            et_builder_error(builder, record, "params", _("two parameters are called “%s”"),
                             parameter->name);
        if (!et_declaration_allows(record, parameter->type))
            et_builder_error(
                builder, record, "params",
                of_event ? _("an event's parameter is a bool, an int or a float")
                         : _("an action's parameter is a bool, an int, a float or a string"));
    }
}

static const EtDeclaration **declare_all(EtBuilder *builder, EtKind kind, int *count)
{
    EtInts handles = et_document_all(builder->document, kind);
    const EtDeclaration **records = g_new(const EtDeclaration *, (gsize)handles.n);
    ET_EACH (handle, handles) {
        records[handle_at] = et_document_declaration(builder->document, handle);
        declare(builder, records[handle_at], handle_at);
        check_parameters(builder, records[handle_at]);
    }
    *count = handles.n;
    return records;
}

void et_plan_add_declarations(EtBuilder *builder)
{
    EtPlan *plan = builder->plan;
    plan->variables =
        g_new(EtPlanVariable, (gsize)et_document_all(builder->document, ET_KIND_VARIABLE).n);
    for (int s = 0; s < plan->n_states; s++) {
        ET_EACH (handle, et_document_owned(builder->document, plan->states[s].record->record.handle,
                                           ET_KIND_VARIABLE)) {
            int index = plan->n_variables++;
            plan->variables[index] =
                (EtPlanVariable){et_document_declaration(builder->document, handle), s};
            et_ints_add(&plan->states[s].variables, index);
            et_plan_initial_value(builder, index);
            declare(builder, plan->variables[index].record, index);
        }
    }
    plan->conditions = declare_all(builder, ET_KIND_CONDITION, &plan->n_conditions);
    plan->actions = declare_all(builder, ET_KIND_ACTION, &plan->n_actions);
}

int et_plan_find_symbol(const EtPlan *plan, const char *name, EtKind *kind)
{
    const EtRecord *record = g_hash_table_lookup(plan->symbols, name);
    *kind = record ? record->kind : ET_KIND_MACHINE;
    return record ? plan->index_of_handle[record->handle] : -1;
}

char *et_event_descriptor(const char *on)
{
    gsize length = strlen(on);
    return g_strndup(on, length > 2 && g_str_has_suffix(on, ".*") ? length - 2 : length);
}

/* The index of the event with exactly this name, or -1. */
static int exact_event(const EtPlan *plan, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(plan->event_names, name)) - 1;
}

typedef struct {
    EtPlan *plan;
    GArray *events;
    EtPlanEvent frames[ET_N_FRAMES];
} Collector;

static EtPlanEvent *name_event(Collector *collector, const char *name)
{
    int frame = et_word_index(et_frame_names, name);
    if (frame >= 0) {
        collector->frames[frame].named = true;
        return &collector->frames[frame];
    }
    if (exact_event(collector->plan, name) < 0) {
        EtPlanEvent event = {g_strdup(name), .named = true};
        g_array_append_val(collector->events, event);
        g_hash_table_insert(collector->plan->event_names, event.name,
                            GUINT_TO_POINTER(collector->events->len));
    }
    return &g_array_index(collector->events, EtPlanEvent, exact_event(collector->plan, name));
}

static void name_raised(const EtNode *node, gpointer data)
{
    Collector *collector = data;
    if (node->kind == ET_NODE_RAISE) {
        name_event(collector, node->name);
        collector->plan->raises = true;
    }
}

static void name_declared(EtBuilder *builder, Collector *collector, const EtDeclaration *record)
{
    if (et_text_is_blank(record->name) || g_str_equal(record->name, "*")) {
        et_builder_error(builder, record, "name", _("an event needs a name"));
        return;
    }
    EtPlanEvent *event = name_event(collector, record->name);
    if (event->record)
        et_builder_error(builder, record, "name", _("this event is declared twice"));
    event->record = record;
    check_parameters(builder, record);
    if (et_declaration_n_params(record) > 0 &&
        (g_strv_contains(et_frame_names, record->name) || et_done_state(record->name)))
        et_builder_error(builder, record, "params",
                         _("the machine sends this event by itself, so it cannot carry values"));
}

static void name_heard(EtBuilder *builder, Collector *collector, const EtTransition *record)
{
    for (int i = 0; record->on && record->on[i]; i++) {
        g_autofree char *name = et_event_descriptor(record->on[i]);
        if (*name == '\0')
            et_builder_error(builder, record, "on", _("an event needs a name"));
        else if (!g_str_equal(name, "*"))
            name_event(collector, name);
    }
}

static void add_parameters(EtPlan *plan)
{
    GArray *parameters = g_array_new(FALSE, FALSE, sizeof(EtPlanParameter));
    for (int e = 0; e < plan->n_events; e++) {
        EtPlanEvent *event = &plan->events[e];
        event->parameters.first = (int)parameters->len;
        for (int i = 0; i < et_declaration_n_params(event->record); i++) {
            EtPlanParameter parameter = {et_declaration_param(event->record, i), e};
            g_array_append_val(parameters, parameter);
        }
        event->parameters.end = (int)parameters->len;
        if (event->record)
            plan->index_of_handle[event->record->record.handle] = e;
    }
    plan->n_parameters = (int)parameters->len;
    plan->parameters = (EtPlanParameter *)g_array_free(parameters, FALSE);
}

void et_plan_add_events(EtBuilder *builder)
{
    EtPlan *plan = builder->plan;
    Collector collector = {plan, g_array_new(FALSE, TRUE, sizeof(EtPlanEvent))};
    ET_EACH (handle, et_document_all(builder->document, ET_KIND_EVENT))
        name_declared(builder, &collector, et_document_declaration(builder->document, handle));
    for (int t = 0; t < plan->n_transitions; t++)
        name_heard(builder, &collector, plan->transitions[t].record);
    for (int t = 0; t < plan->n_transitions; t++)
        et_node_walk(plan->transitions[t].code, name_raised, &collector);
    for (int s = 0; s < plan->n_states; s++)
        for (int moment = 0; moment < ET_N_MOMENTS; moment++)
            et_node_walk(plan->states[s].code[moment], name_raised, &collector);

    plan->other_event = (int)collector.events->len;
    g_array_set_size(collector.events, collector.events->len + 1);
    for (int frame = 0; frame < ET_N_FRAMES; frame++) {
        collector.frames[frame].name = g_strdup(et_frame_names[frame]);
        g_array_append_val(collector.events, collector.frames[frame]);
        g_hash_table_insert(plan->event_names, collector.frames[frame].name,
                            GUINT_TO_POINTER(collector.events->len));
    }
    plan->immediate = plan->n_events = (int)collector.events->len;
    plan->events = (EtPlanEvent *)g_array_free(collector.events, FALSE);
    add_parameters(plan);
}

/* The longest named event that also hears this longer name, or -1. */
static int shorter_event(const EtPlan *plan, const char *name)
{
    g_autofree char *prefix = g_strdup(name);
    for (char *dot; (dot = strrchr(prefix, '.'));) {
        *dot = '\0';
        int event = exact_event(plan, prefix);
        if (event >= 0 && event < plan->other_event && !et_done_state(prefix))
            return event;
    }
    return -1;
}

int et_plan_find_event(const EtPlan *plan, const char *name)
{
    int event = exact_event(plan, name);
    if (event < 0)
        event = shorter_event(plan, name);
    return event < 0 ? plan->other_event : event;
}

static void add_heard(EtPlan *plan, EtPlanTransition *transition, const EtInts *heard_as)
{
    for (GStrv on = transition->record->on; *on; on++) {
        g_autofree char *name = et_event_descriptor(*on);
        if (g_str_equal(name, "*")) {
            for (int event = 0; event <= plan->other_event; event++)
                et_ints_add(&transition->triggers, event);
            continue;
        }
        EtInts events = heard_as[exact_event(plan, name)];
        ET_EACH (event, events)
            et_ints_add(&transition->triggers, event);
    }
    et_ints_sort(&transition->triggers);
    int kept = 0;
    ET_EACH (event, transition->triggers)
        if (kept == 0 || transition->triggers.at[kept - 1] != event)
            transition->triggers.at[kept++] = event;
    transition->triggers.n = kept;
}

static void mark_done(EtPlan *plan, int state)
{
    g_autofree char *name = g_strconcat(ET_DONE_PREFIX, plan->states[state].record->id, NULL);
    plan->states[state].done_event = et_plan_find_event(plan, name);
    plan->raises = true;
}

static void find_listeners(EtPlan *plan)
{
    plan->n_triggers = et_plan_timer_trigger(plan, plan->n_timer_slots);
    plan->listeners = g_new0(EtSpan, (gsize)plan->n_triggers);
    for (int t = 0; t < plan->n_transitions; t++) {
        EtSpan regions = plan->states[plan->transitions[t].source].regions;
        ET_EACH (trigger, plan->transitions[t].triggers) {
            EtSpan *span = &plan->listeners[trigger];
            span->first = span->end == 0 ? regions.first : MIN(span->first, regions.first);
            span->end = MAX(span->end, regions.end);
        }
    }
}

void et_plan_add_triggers(EtPlan *plan)
{
    g_autofree EtInts *heard_as = g_new0(EtInts, (gsize)plan->n_events);
    for (int event = 0; event < plan->n_events; event++)
        for (int name = event; name >= 0 && plan->events[name].name;
             name = shorter_event(plan, plan->events[name].name))
            et_ints_add(&heard_as[name], event);

    for (int t = 0; t < plan->n_transitions; t++) {
        EtPlanTransition *transition = &plan->transitions[t];
        if (transition->timer >= 0) {
            et_ints_add(&transition->triggers,
                        et_plan_timer_trigger(plan, plan->timers[transition->timer].slot));
        } else if (transition->record->on) {
            add_heard(plan, transition, heard_as);
        } else if (plan->states[transition->source].shape != ET_SHAPE_HISTORY) {
            et_ints_add(&transition->triggers, plan->immediate);
            plan->has_immediate = true;
        }
    }
    for (int event = 0; event < plan->n_events; event++)
        et_ints_clear(&heard_as[event]);
    find_listeners(plan);

    for (int s = 1; s < plan->n_states; s++) {
        int parent = plan->states[s].parent;
        if (plan->states[s].record->type != ET_STATE_FINAL || parent == 0)
            continue;
        mark_done(plan, parent);
        if (plan->states[plan->states[parent].parent].shape == ET_SHAPE_PARALLEL)
            mark_done(plan, plan->states[parent].parent);
    }
}
