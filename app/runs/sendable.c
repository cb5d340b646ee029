#include "runs/sendable.h"

#include "lang/label.h"

static bool is_sendable(const EtPlan *plan, int event)
{
    return event < plan->other_event && !g_str_has_prefix(plan->events[event].name, ET_DONE_PREFIX);
}

EtInts et_sendable_events(const EtPlan *plan)
{
    EtInts events = {0};
    for (int i = 0; i < plan->other_event; i++)
        if (is_sendable(plan, i))
            et_ints_add(&events, i);
    return events;
}

char *et_sendable_event_input(const EtPlan *plan, int event, const char *arguments)
{
    GString *text = g_string_new(NULL);
    EtSpan parameters = plan->events[event].parameters;
    et_append_script_event(text, plan->events[event].name, et_span_size(parameters) > 0);
    if (et_span_size(parameters) == 0)
        return g_string_free(text, FALSE);
    g_string_append_printf(text, "(%s", arguments ? arguments : "");
    for (int i = parameters.first; i < parameters.end && !arguments; i++)
        et_append_value(g_string_append(text, i > parameters.first ? ", " : ""),
                        plan->parameters[i].record->type, (EtValue){0});
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

char *et_sendable_wait_input(gint64 microseconds)
{
    g_autofree char *length = et_value_to_text(ET_TYPE_TIME, (EtValue){.i = microseconds});
    return g_strdup_printf("wait(%s)", length);
}

EtInts et_sendable_would_take(const EtSim *sim, const char *text)
{
    EtInts taken = {0};
    g_autoptr(GPtrArray) inputs = et_inputs_parse(et_sim_plan(sim), text, NULL);
    if (!inputs || inputs->len != 1)
        return taken;
    g_autoptr(EtSim) copy = et_sim_copy(sim);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    et_sim_apply(copy, inputs->pdata[0], reaction);
    for (guint i = 0; i < reaction->effects->len; i++) {
        const EtEffect *effect = et_reaction_effect(reaction, i);
        if (effect->kind == ET_EFFECT_TRANSITION)
            et_ints_add(&taken, effect->index);
        else if (effect->kind == ET_EFFECT_STEP_END && taken.n > 0)
            break;
    }
    return taken;
}

int et_sendable_event_of(const EtPlan *plan, int transition)
{
    const EtPlanTransition *arrow = &plan->transitions[transition];
    /* It may hear longer names too; the one on its label is what a person expects. */
    for (char **name = arrow->record->on; name && *name; name++) {
        int event = et_plan_find_event(plan, *name);
        if (is_sendable(plan, event) && et_ints_has(arrow->triggers, event))
            return event;
    }
    ET_EACH (event, arrow->triggers)
        if (is_sendable(plan, event))
            return event;
    return -1;
}
