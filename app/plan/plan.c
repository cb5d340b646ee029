#include "plan/builder.h"

#include "base/bounds.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>

void et_diagnostic_place(EtDiagnostic *diagnostic, const EtDocument *document, gconstpointer record,
                         const char *field)
{
    if (!diagnostic)
        return;
    diagnostic->subject = ((const EtRecord *)record)->handle;
    diagnostic->field = field;
    diagnostic->line = et_record_line(record, field);
    g_autofree char *subject = et_document_describe(document, diagnostic->subject);
    /* Translators: a record, as in "state “Idle”", then one of its fields in the file. */
    diagnostic->where =
        field ? g_strdup_printf(_("%s, %s"), subject, field) : g_steal_pointer(&subject);
}

EtDiagnostic *et_builder_error(EtBuilder *builder, gconstpointer record, const char *field,
                               const char *format, ...)
{
    va_list args;
    va_start(args, format);
    EtDiagnostic *diagnostic = et_report_valist(builder->problems, ET_ERROR, 0, format, args);
    va_end(args);
    et_diagnostic_place(diagnostic, builder->document, record, field);
    return diagnostic;
}

static int read_size(EtBuilder *builder, const char *field, int given, int otherwise, int most)
{
    if (given == ET_UNSET)
        return otherwise;
    if (given < 0 || given > most)
        et_builder_error(builder, et_document_machine(builder->document), field,
                         _("this must be from %d to %d"), 0, most);
    return given;
}

static void read_settings(EtBuilder *builder)
{
    const EtMachine *machine = et_document_machine(builder->document);
    EtPlan *plan = builder->plan;
    plan->name = machine->state.name ? machine->state.name : "machine";
    plan->clock = machine->clock;
    plan->stack_depth = read_size(builder, "stack_depth", machine->stack_depth,
                                  ET_DEFAULT_STACK_DEPTH, ET_MAX_STACK_DEPTH);
    plan->queue_size = read_size(builder, "queue_size", machine->queue_size, ET_DEFAULT_QUEUE_SIZE,
                                 ET_MAX_QUEUE_SIZE);
}

EtPlan *et_plan_new(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtDiagnostics) own_problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = g_atomic_rc_box_new0(EtPlan);
    plan->document = et_document_snapshot(document);
    plan->state_ids = g_hash_table_new(g_str_hash, g_str_equal);
    plan->event_names = g_hash_table_new(g_str_hash, g_str_equal);
    plan->symbols = g_hash_table_new(g_str_hash, g_str_equal);
    plan->index_of_handle = g_new(int, (gsize)et_document_handle_limit(document));
    for (int handle = 0; handle < et_document_handle_limit(document); handle++)
        plan->index_of_handle[handle] = -1;

    EtBuilder builder = {plan, plan->document, problems ? problems : own_problems};
    if (!et_traits(document)->has_code) {
        et_builder_error(&builder, et_document_machine(document), "kind",
                         _("this is an automaton, and only a statechart will do here"));
        return NULL;
    }
    int earlier_errors = et_diagnostics_count(builder.problems, ET_ERROR);
    read_settings(&builder);
    et_plan_add_states(&builder);
    et_plan_add_transitions(&builder);
    et_plan_add_declarations(&builder);
    et_plan_parse_code(&builder);
    et_plan_add_events(&builder);
    et_plan_check_code(&builder);
    if (et_diagnostics_count(builder.problems, ET_ERROR) > earlier_errors)
        return NULL;
    et_plan_lay_out(plan);
    et_plan_add_triggers(plan);
    et_plan_add_paths(plan);
    return g_steal_pointer(&plan);
}

static void state_clear(EtPlanState *state)
{
    et_ints_clear(&state->children);
    et_ints_clear(&state->histories);
    et_ints_clear(&state->transitions);
    et_ints_clear(&state->variables);
    et_ints_clear(&state->defaults);
    et_ints_clear(&state->timers);
    for (int moment = 0; moment < ET_N_MOMENTS; moment++)
        et_node_free(state->code[moment]);
    g_free(state->default_path.at);
}

static void transition_clear(EtPlanTransition *transition)
{
    et_ints_clear(&transition->targets);
    et_ints_clear(&transition->triggers);
    et_node_free(transition->delay);
    et_node_free(transition->guard);
    et_node_free(transition->code);
    g_free(transition->path.at);
}

static void plan_clear(gpointer data)
{
    EtPlan *plan = data;
    for (int i = 0; i < plan->n_states; i++)
        state_clear(&plan->states[i]);
    for (int i = 0; i < plan->n_transitions; i++)
        transition_clear(&plan->transitions[i]);
    for (int i = 0; i < plan->n_events; i++)
        g_free(plan->events[i].name);
    g_free(plan->states);
    g_free(plan->transitions);
    g_free(plan->variables);
    g_free(plan->conditions);
    g_free(plan->actions);
    g_free(plan->parameters);
    g_free(plan->timers);
    g_free(plan->stacks);
    g_free(plan->events);
    g_free(plan->listeners);
    g_free(plan->index_of_handle);
    g_hash_table_unref(plan->state_ids);
    g_hash_table_unref(plan->event_names);
    g_hash_table_unref(plan->symbols);
    et_document_free(plan->document);
    g_clear_pointer(&plan->automaton, et_document_free);
}

EtPlan *et_plan_ref(EtPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

void et_plan_unref(EtPlan *plan)
{
    if (plan)
        g_atomic_rc_box_release_full(plan, plan_clear);
}

int et_plan_index(const EtPlan *plan, EtHandle handle)
{
    return handle > ET_NONE && handle < et_document_handle_limit(plan->document)
               ? plan->index_of_handle[handle]
               : -1;
}

int et_plan_find_state(const EtPlan *plan, const char *id)
{
    int state = GPOINTER_TO_INT(g_hash_table_lookup(plan->state_ids, id));
    return state > 0 ? state : -1;
}

void et_plan_walk(const EtPlan *plan, void (*visit)(const EtNode *node, gpointer data),
                  gpointer data)
{
    for (int s = 0; s < plan->n_states; s++)
        for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
            et_node_walk(plan->states[s].code[moment], visit, data);
    for (int t = 0; t < plan->n_transitions; t++) {
        et_node_walk(plan->transitions[t].delay, visit, data);
        et_node_walk(plan->transitions[t].guard, visit, data);
        et_node_walk(plan->transitions[t].code, visit, data);
    }
}
