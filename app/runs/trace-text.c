#include "runs/trace.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *state_id(const EtPlan *plan, int state)
{
    return plan->states[state].record->id;
}

bool et_trace_is_failed_expect(const EtSim *sim, const EtInput *input)
{
    return input && input->kind == ET_INPUT_EXPECT && !et_sim_evaluate(sim, input->expression).i;
}

void et_trace_append_states(GString *out, const EtPlan *plan, EtInts states)
{
    for (int i = 0; i < states.n; i++)
        g_string_append(g_string_append(out, i > 0 ? ", " : ""), state_id(plan, states.at[i]));
}

char *et_trace_active(const EtSim *sim)
{
    g_auto(EtInts) leaves = et_sim_active(sim, true);
    GString *text = g_string_new(NULL);
    et_trace_append_states(text, et_sim_plan(sim), leaves);
    return g_string_free(text, FALSE);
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
    for (int i = 0; i < et_declaration_n_params(action); i++)
        et_append_value(g_string_append(out, i > 0 ? ", " : ""),
                        et_declaration_param(action, i)->type, values[i]);
    g_string_append_c(out, ')');
}

static void append_effect(GString *out, const EtPlan *plan, const EtReaction *reaction,
                          const EtEffect *effect)
{
    switch (effect->kind) {
    case ET_EFFECT_EXIT:
        g_string_append_printf(out, _("exit %s"), state_id(plan, effect->index));
        break;
    case ET_EFFECT_ENTER:
        g_string_append_printf(out, _("enter %s"), state_id(plan, effect->index));
        break;
    case ET_EFFECT_RESUME:
        g_string_append_printf(out, _("resume %s"), state_id(plan, effect->index));
        break;
    case ET_EFFECT_CALL:
        append_call(out, plan->actions[effect->index], et_reaction_values(reaction, effect));
        break;
    case ET_EFFECT_SET: {
        const EtDeclaration *variable = plan->variables[effect->index].record;
        g_string_append_printf(out, "%s = ", variable->name);
        et_append_value(out, variable->type, *et_reaction_values(reaction, effect));
        break;
    }
    case ET_EFFECT_RAISE: {
        const char *name = plan->events[effect->index].name;
        g_string_append_printf(out, "raise %s", name ? name : "*");
        break;
    }
    case ET_EFFECT_TRANSITION:
        et_trace_append_transition(out, plan, effect->index);
        break;
    default:
        break;
    }
}

void et_trace_append_steps(GString *out, const EtPlan *plan, const EtReaction *reaction,
                           int max_lines)
{
    const EtEffect *last = NULL; /* on the line being written */
    int n_lines = 0;
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        bool is_transition = effect->kind == ET_EFFECT_TRANSITION;
        bool after_transition = last && last->kind == ET_EFFECT_TRANSITION;
        if (last && (effect->kind == ET_EFFECT_STEP_END || (is_transition && !after_transition))) {
            g_string_append_c(out, '\n');
            last = NULL;
        }
        if (effect->kind == ET_EFFECT_STEP_END || effect->kind == ET_EFFECT_REFUSED)
            continue;
        if (!last && n_lines++ == max_lines) {
            g_string_append(out, "…\n");
            return;
        }
        if (last)
            g_string_append(out, is_transition ? "; " : after_transition ? ": " : ", ");
        append_effect(out, plan, reaction, effect);
        last = effect;
    }
    if (last)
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

static void append_situation(GString *out, const EtSim *sim)
{
    g_autofree char *states = et_trace_active(sim);
    g_string_append_printf(out, _("active: %s"), states);
    if (et_sim_has_fault(sim))
        g_string_append_printf(out, " (%s)", _("stopped by a fault"));
    else if (et_sim_status(sim) == ET_STATUS_DONE)
        g_string_append_printf(out, " (%s)", _("done"));
    else if (et_sim_status(sim) == ET_STATUS_ASLEEP)
        g_string_append_printf(out, " (%s)", _("asleep"));
}

void et_trace_append_text(GString *out, const EtSim *sim, const EtInput *input,
                          const EtReaction *reaction)
{
    g_autofree char *heading = et_text_one_line(input ? input->text : _("start"));
    g_string_append_printf(out, "%s\n", heading);

    g_autoptr(GString) body = g_string_new(NULL);
    if (et_input_runs_machine(input))
        et_trace_append_steps(body, et_sim_plan(sim), reaction,
                              et_sim_has_fault(sim) ? MAX_LINES_OF_FAULT : G_MAXINT);
    g_autofree char *why = et_trace_explain(sim, input, reaction);
    if (why)
        g_string_append_printf(body, "%s\n", why);
    if (!input || et_input_runs_machine(input))
        append_situation(body, sim);
    else if (input->kind == ET_INPUT_EXPECT)
        g_string_append(body, et_trace_is_failed_expect(sim, input) ? _("FAILED") : _("holds"));
    append_indented(out, body->str);
}
