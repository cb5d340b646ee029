#include "runs/trace.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *state_id(const EtPlan *plan, int state)
{
    return plan->states[state].record->id;
}

static void append_comma_unless_first(GString *out)
{
    char last = out->str[out->len - 1];
    if (last != '[' && last != '{')
        g_string_append_c(out, ',');
}

static void append_json_call(GString *out, const EtDeclaration *action, const EtValue *values)
{
    append_comma_unless_first(out);
    g_string_append(out, "[\"call\",");
    et_append_quoted(out, action->name);
    for (int i = 0; i < et_declaration_n_params(action); i++) {
        g_string_append_c(out, ',');
        et_append_json_value(out, et_declaration_param(action, i)->type, values[i]);
    }
    g_string_append_c(out, ']');
}

static void append_json_move(GString *out, const char *verb, const char *id)
{
    append_comma_unless_first(out);
    g_string_append_printf(out, "[\"%s\",", verb);
    et_append_quoted(out, id);
    g_string_append_c(out, ']');
}

static void append_json_did(GString *out, const EtPlan *plan, const EtReaction *reaction)
{
    g_string_append(out, ",\"did\":[");
    for (guint i = 0; i < reaction->effects->len; i++) {
        const EtEffect *effect = et_reaction_effect(reaction, i);
        if (effect->kind == ET_EFFECT_EXIT)
            append_json_move(out, "exit", state_id(plan, effect->index));
        else if (effect->kind == ET_EFFECT_ENTER)
            append_json_move(out, "enter", state_id(plan, effect->index));
        else if (effect->kind == ET_EFFECT_RESUME)
            append_json_move(out, "resume", state_id(plan, effect->index));
        else if (effect->kind == ET_EFFECT_CALL)
            append_json_call(out, plan->actions[effect->index],
                             et_reaction_values(reaction, effect));
    }
    g_string_append_c(out, ']');
}

static void append_json_active(GString *out, const EtSim *sim)
{
    g_auto(EtInts) leaves = et_sim_active(sim, true);
    g_string_append(out, ",\"active\":[");
    ET_EACH (state, leaves) {
        append_comma_unless_first(out);
        et_append_quoted(out, state_id(et_sim_plan(sim), state));
    }
    g_string_append_c(out, ']');
}

static void append_json_variables(GString *out, const EtSim *sim)
{
    const EtPlan *plan = et_sim_plan(sim);
    g_string_append(out, ",\"vars\":{");
    for (int i = 0; i < plan->n_variables; i++) {
        const EtDeclaration *variable = plan->variables[i].record;
        if (variable->constant)
            continue;
        append_comma_unless_first(out);
        et_append_quoted(out, variable->name);
        g_string_append_c(out, ':');
        et_append_json_value(out, variable->type, et_sim_variable(sim, i));
    }
    g_string_append_c(out, '}');
}

static void append_json_transitions(GString *out, const EtPlan *plan, const EtReaction *reaction)
{
    g_string_append(out, ",\"transitions\":[");
    for (guint i = 0; i < reaction->effects->len; i++) {
        const EtEffect *effect = et_reaction_effect(reaction, i);
        if (effect->kind != ET_EFFECT_TRANSITION)
            continue;
        const char *id = plan->transitions[effect->index].record->id;
        append_comma_unless_first(out);
        if (id)
            et_append_quoted(out, id);
        else
            g_string_append_printf(out, "%d", effect->index);
    }
    g_string_append_c(out, ']');
}

static bool is_expect(const EtInput *input)
{
    return input && input->kind == ET_INPUT_EXPECT;
}

bool et_trace_is_failed_expect(const EtSim *sim, const EtInput *input)
{
    return is_expect(input) && !et_sim_evaluate(sim, input->expression).i;
}

static const char *json_flag(bool flag)
{
    return flag ? "true" : "false";
}

void et_trace_append_json(GString *out, const EtSim *sim, const EtInput *input,
                          const EtReaction *reaction)
{
    g_string_append(out, "{\"input\":");
    if (input)
        et_append_quoted(out, input->text);
    else
        g_string_append(out, "null");
    append_json_did(out, et_sim_plan(sim), reaction);
    append_json_active(out, sim);
    append_json_variables(out, sim);
    g_string_append_printf(out, ",\"done\":%s,\"time\":%" G_GINT64_FORMAT,
                           json_flag(et_sim_status(sim) == ET_STATUS_DONE), et_sim_time(sim));
    append_json_transitions(out, et_sim_plan(sim), reaction);
    if (is_expect(input))
        g_string_append_printf(out, ",\"holds\":%s",
                               json_flag(!et_trace_is_failed_expect(sim, input)));
    g_autofree char *fault = et_sim_describe_fault(sim);
    if (fault) {
        g_string_append(out, ",\"error\":");
        et_append_quoted(out, fault);
    }
    g_string_append(out, "}\n");
}

void et_trace_append_states(GString *out, const EtPlan *plan, EtInts states)
{
    for (int i = 0; i < states.n; i++) {
        if (i > 0)
            g_string_append(out, ", ");
        g_string_append(out, state_id(plan, states.at[i]));
    }
}

void et_trace_append_transition(GString *out, const EtPlan *plan, int transition)
{
    const EtPlanTransition *taken = &plan->transitions[transition];
    const char *source = state_id(plan, taken->source);
    if (taken->mode == ET_MODE_POP) {
        g_string_append_printf(out, "%s (pop)", source);
    } else if (taken->targets.n == 0) {
        /* Translators: a transition without a target; %s is its state. */
        g_string_append_printf(out, _("%s (stays)"), source);
    } else {
        g_string_append_printf(out, "%s → ", source);
        et_trace_append_states(out, plan, taken->targets);
        if (taken->mode == ET_MODE_PUSH)
            g_string_append(out, " (push)");
    }
}

static void append_call(GString *out, const EtDeclaration *action, const EtValue *values)
{
    g_string_append_printf(out, "%s(", action->name);
    for (int i = 0; i < et_declaration_n_params(action); i++) {
        if (i > 0)
            g_string_append(out, ", ");
        et_append_value(out, et_declaration_param(action, i)->type, values[i]);
    }
    g_string_append_c(out, ')');
}

bool et_trace_append_effect(GString *out, const EtPlan *plan, const EtReaction *reaction,
                            const EtEffect *effect)
{
    switch (effect->kind) {
    case ET_EFFECT_EXIT:
        g_string_append_printf(out, _("exit %s"), state_id(plan, effect->index));
        return true;
    case ET_EFFECT_ENTER:
        g_string_append_printf(out, _("enter %s"), state_id(plan, effect->index));
        return true;
    case ET_EFFECT_RESUME:
        g_string_append_printf(out, _("resume %s"), state_id(plan, effect->index));
        return true;
    case ET_EFFECT_CALL:
        append_call(out, plan->actions[effect->index], et_reaction_values(reaction, effect));
        return true;
    case ET_EFFECT_SET: {
        const EtDeclaration *variable = plan->variables[effect->index].record;
        g_string_append_printf(out, "%s = ", variable->name);
        et_append_value(out, variable->type, *et_reaction_values(reaction, effect));
        return true;
    }
    case ET_EFFECT_RAISE: {
        const char *name = plan->events[effect->index].name;
        g_string_append_printf(out, "raise %s", name ? name : "*");
        return true;
    }
    case ET_EFFECT_TRANSITION:
        et_trace_append_transition(out, plan, effect->index);
        return true;
    default:
        return false;
    }
}

void et_trace_append_steps(GString *out, const EtPlan *plan, const EtReaction *reaction,
                           int max_lines)
{
    g_autoptr(GString) words = g_string_new(NULL);
    bool line_open = false;
    bool after_transition = false;
    int n_lines = 0;
    for (guint i = 0; i < reaction->effects->len; i++) {
        const EtEffect *effect = et_reaction_effect(reaction, i);
        bool is_transition = effect->kind == ET_EFFECT_TRANSITION;
        if (line_open &&
            (effect->kind == ET_EFFECT_STEP_END || (is_transition && !after_transition))) {
            g_string_append_c(out, '\n');
            line_open = false;
        }
        if (!et_trace_append_effect(g_string_truncate(words, 0), plan, reaction, effect))
            continue;
        if (!line_open && n_lines++ == max_lines) {
            g_string_append(out, "…\n");
            return;
        }
        if (line_open)
            g_string_append(out, is_transition ? "; " : after_transition ? ": " : ", ");
        g_string_append(out, words->str);
        line_open = true;
        after_transition = is_transition;
    }
    if (line_open)
        g_string_append_c(out, '\n');
}

/* A runaway would otherwise bury its own message under a thousand lines. */
enum {
    MAX_LINES_OF_FAULT = 12
};

static void append_indented(GString *out, const char *text)
{
    while (text && *text) {
        int length = (int)strcspn(text, "\n");
        g_string_append_printf(out, "    %.*s\n", length, text);
        text += length + (text[length] == '\n');
    }
}

static const char *status_note(const EtSim *sim)
{
    if (et_sim_has_fault(sim))
        return _("stopped by a fault");
    if (et_sim_status(sim) == ET_STATUS_DONE)
        return _("done");
    return et_sim_status(sim) == ET_STATUS_ASLEEP ? _("asleep") : NULL;
}

static void append_situation(GString *out, const EtSim *sim)
{
    g_auto(EtInts) leaves = et_sim_active(sim, true);
    g_autoptr(GString) states = g_string_new(NULL);
    et_trace_append_states(states, et_sim_plan(sim), leaves);
    g_string_append_printf(out, _("active: %s"), states->str);
    if (status_note(sim))
        g_string_append_printf(out, " (%s)", status_note(sim));
}

static bool runs_the_machine(const EtInput *input)
{
    return !input || input->kind == ET_INPUT_EVENT || input->kind == ET_INPUT_WAIT ||
           input->kind == ET_INPUT_FRAME || input->kind == ET_INPUT_FORCE;
}

void et_trace_append_text(GString *out, const EtSim *sim, const EtInput *input,
                          const EtReaction *reaction)
{
    g_autofree char *heading = et_text_one_line(input ? input->text : _("start"));
    g_string_append_printf(out, "%s\n", heading);

    g_autoptr(GString) body = g_string_new(NULL);
    if (runs_the_machine(input))
        et_trace_append_steps(body, et_sim_plan(sim), reaction,
                              et_sim_has_fault(sim) ? MAX_LINES_OF_FAULT : G_MAXINT);
    g_autofree char *why = et_trace_explain(sim, input, reaction);
    if (why)
        g_string_append_printf(body, "%s\n", why);
    if (is_expect(input))
        g_string_append(body, et_trace_is_failed_expect(sim, input) ? _("FAILED") : _("holds"));
    else if (runs_the_machine(input))
        append_situation(body, sim);
    append_indented(out, body->str);
}
