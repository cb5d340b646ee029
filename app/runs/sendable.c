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
    if (!arguments || et_span_size(plan->events[event].parameters) == 0)
        return et_event_input(plan, event, NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    et_append_script_event(name, plan->events[event].name, true);
    return g_strdup_printf("%s(%s)", name->str, arguments);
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
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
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
