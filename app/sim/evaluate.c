/* Runs guards and code. */

#include "sim/machine.h"

#include "lang/arithmetic.h"
#include "lang/lexer.h"

#include <string.h>

static inline EtValue operand(const EtSim *sim, const EtNode *node)
{
    if (node->kind == ET_NODE_LITERAL)
        return node->value;
    return node->kind == ET_NODE_VARIABLE ? sim->variables[node->index]
                                          : et_sim_evaluate(sim, node);
}

static EtValue evaluate_operation(const EtSim *sim, const EtNode *node)
{
    if (G_UNLIKELY(sim->is_open) && et_op_compares(node->op) && sim->is_open(sim, node))
        return (EtValue){et_draws_take(sim->draws, 2)};
    EtValue operands[3] = {operand(sim, node->kids[0])};
    if ((node->op == ET_OP_AND && !operands[0].i) || (node->op == ET_OP_OR && operands[0].i))
        return operands[0];
    for (int i = 1; i < node->n_kids; i++)
        operands[i] = operand(sim, node->kids[i]);
    return et_operate(node->op, node->kids[0]->type, operands);
}

EtValue et_sim_evaluate(const EtSim *sim, const EtNode *expression)
{
    switch (expression->kind) {
    case ET_NODE_VARIABLE:
        return sim->variables[expression->index];
    case ET_NODE_CONDITION:
        return sim->conditions[expression->index];
    case ET_NODE_PARAMETER:
        return sim->parameters[expression->index];
    case ET_NODE_DT:
        return (EtValue){sim->dt};
    case ET_NODE_ELAPSED:
        return (EtValue){sim->clocks[sim->plan->states[expression->index].clock_slots.first]};
    case ET_NODE_IN:
        return (EtValue){et_sim_is_in(sim, expression->index)};
    case ET_NODE_OPERATION:
        return evaluate_operation(sim, expression);
    default:
        return expression->value;
    }
}

void et_sim_set(EtSim *sim, int variable, EtValue value)
{
    sim->variables[variable] = value;
    if (sim->reaction)
        et_sim_record(sim, ET_EFFECT_SET, variable, &value, 1);
}

void et_sim_raise(EtSim *sim, int event, const EtValue *values, int state)
{
    if ((int)sim->queue.length >= sim->plan->queue_size) {
        sim->head->status = ET_STATUS_QUEUE_FULL;
        et_ints_add_once(&sim->involved, state);
        return;
    }
    gsize size = sizeof(EtValue) * (gsize)et_span_size(sim->plan->events[event].parameters);
    EtQueued *queued = g_malloc0(sizeof *queued + size);
    queued->event = event;
    if (values)
        memcpy(queued->values, values, size);
    g_queue_push_tail(&sim->queue, queued);
    et_sim_note(sim, ET_EFFECT_RAISE, event);
}

static void run_call(EtSim *sim, const EtNode *call, int state)
{
    if (call->kind == ET_NODE_CALL && !sim->reaction)
        return;
    g_autofree EtValue *values = g_new(EtValue, (gsize)call->n_kids);
    for (int i = 0; i < call->n_kids; i++)
        values[i] = et_sim_evaluate(sim, call->kids[i]);
    if (call->kind == ET_NODE_CALL)
        et_sim_record(sim, ET_EFFECT_CALL, call->index, values, call->n_kids);
    else
        et_sim_raise(sim, call->index, values, state);
}

void et_sim_run(EtSim *sim, const EtNode *code, int state)
{
    if (!code)
        return;
    if (code->kind == ET_NODE_BLOCK) {
        for (int i = 0; i < code->n_kids; i++)
            et_sim_run(sim, code->kids[i], state);
    } else if (code->kind == ET_NODE_ASSIGN) {
        et_sim_set(sim, code->kids[0]->index, et_sim_evaluate(sim, code->kids[1]));
    } else if (code->kind == ET_NODE_IF) {
        int branch = et_sim_evaluate(sim, code->kids[0]).i ? 1 : 2;
        if (branch < code->n_kids)
            et_sim_run(sim, code->kids[branch], state);
    } else {
        run_call(sim, code, state);
    }
}

/* Lists each value that an expression reads, once. */
static void describe_values(const EtSim *sim, const EtNode *node, GPtrArray *parts)
{
    for (int i = 0; i < node->n_kids; i++)
        describe_values(sim, node->kids[i], parts);
    if (node->kind == ET_NODE_LITERAL || node->kind == ET_NODE_OPERATION)
        return;
    g_autoptr(GString) part = g_string_new(node->kind == ET_NODE_IN ? "in(" : node->name);
    if (node->kind == ET_NODE_IN) {
        et_append_state_name(part, node->name);
        g_string_append_c(part, ')');
    }
    et_append_value(g_string_append(part, " = "), node->type, et_sim_evaluate(sim, node));
    if (!g_ptr_array_find_with_equal_func(parts, part->str, g_str_equal, NULL))
        g_ptr_array_add(parts, g_strdup(part->str));
}

char *et_sim_describe_values(const EtSim *sim, const EtNode *expression)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    describe_values(sim, expression, parts);
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(", ", (char **)parts->pdata);
}
