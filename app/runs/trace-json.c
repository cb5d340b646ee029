#include "runs/trace.h"

#include "base/text.h"

/* Starts an item of the list or object that is being written. */
static GString *next_item(GString *out)
{
    char last = out->str[out->len - 1];
    return last == '[' || last == '{' ? out : g_string_append_c(out, ',');
}

static void append_did(GString *out, const EtPlan *plan, const EtReaction *reaction)
{
    static const char *const verbs[] = {[ET_EFFECT_EXIT] = "exit",
                                        [ET_EFFECT_ENTER] = "enter",
                                        [ET_EFFECT_RESUME] = "resume",
                                        [ET_EFFECT_CALL] = "call"};
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        if (effect->kind >= G_N_ELEMENTS(verbs) || !verbs[effect->kind])
            continue;
        const EtDeclaration *action =
            effect->kind == ET_EFFECT_CALL ? plan->actions[effect->index] : NULL;
        g_string_append_printf(next_item(out), "[\"%s\",", verbs[effect->kind]);
        et_append_quoted(out, action ? action->name : plan->states[effect->index].record->id);
        for (int p = 0; action && p < et_declaration_n_params(action); p++)
            et_append_json_value(next_item(out), et_declaration_param(action, p)->type,
                                 et_reaction_values(reaction, effect)[p]);
        g_string_append_c(out, ']');
    }
}

static void append_variables(GString *out, const EtSim *sim)
{
    const EtPlan *plan = et_sim_plan(sim);
    for (int i = 0; i < plan->n_variables; i++) {
        const EtDeclaration *variable = plan->variables[i].record;
        if (variable->constant)
            continue;
        et_append_quoted(next_item(out), variable->name);
        et_append_json_value(g_string_append_c(out, ':'), variable->type, et_sim_variable(sim, i));
    }
}

static void append_transitions(GString *out, const EtPlan *plan, const EtReaction *reaction)
{
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        if (effect->kind != ET_EFFECT_TRANSITION)
            continue;
        const char *id = plan->transitions[effect->index].record->id;
        if (id)
            et_append_quoted(next_item(out), id);
        else
            g_string_append_printf(next_item(out), "%d", effect->index);
    }
}

void et_trace_append_json(GString *out, const EtSim *sim, const EtInput *input,
                          const EtReaction *reaction)
{
    const EtPlan *plan = et_sim_plan(sim);
    g_string_append(out, input ? "{\"input\":" : "{\"input\":null");
    if (input)
        et_append_quoted(out, input->text);
    append_did(g_string_append(out, ",\"did\":["), plan, reaction);
    g_string_append(out, "],\"active\":[");
    g_auto(EtInts) leaves = et_sim_active(sim, true);
    ET_EACH (state, leaves)
        et_append_quoted(next_item(out), plan->states[state].record->id);
    append_variables(g_string_append(out, "],\"vars\":{"), sim);
    g_string_append_printf(out, "},\"done\":%s,\"time\":%" G_GINT64_FORMAT,
                           et_sim_status(sim) == ET_STATUS_DONE ? "true" : "false",
                           et_sim_time(sim));
    append_transitions(g_string_append(out, ",\"transitions\":["), plan, reaction);
    g_string_append_c(out, ']');
    if (input && input->kind == ET_INPUT_EXPECT)
        g_string_append_printf(out, ",\"holds\":%s",
                               et_trace_is_failed_expect(sim, input) ? "false" : "true");
    g_autofree char *fault = et_sim_describe_fault(sim);
    if (fault)
        et_append_quoted(g_string_append(out, ",\"error\":"), fault);
    g_string_append(out, "}\n");
}
