#include "proof/quantities.h"

static EtQuantity *add(EtQuantities *all, char *name, const EtType *type)
{
    *all->end = (EtQuantity){name, type, .marks = g_array_new(FALSE, FALSE, sizeof(double))};
    return all->end++;
}

EtQuantities et_quantities_new(EtPlan *plan)
{
    int count = plan->n_variables + plan->n_conditions + plan->n_parameters + 2 + plan->n_states;
    EtQuantities all = {plan, .numbers = g_array_new(FALSE, FALSE, sizeof(double))};
    all.variables = all.end = g_new(EtQuantity, (gsize)count);
    for (int i = 0; i < plan->n_variables; i++) {
        const EtPlanVariable *variable = &plan->variables[i];
        add(&all, g_strdup(variable->record->name), variable->record->type)->initial =
            variable->initial;
    }
    all.conditions = all.end;
    for (int i = 0; i < plan->n_conditions; i++)
        add(&all, g_strdup(plan->conditions[i]->name), plan->conditions[i]->type);
    all.parameters = all.end;
    for (int i = 0; i < plan->n_parameters; i++) {
        const char *event = plan->events[plan->parameters[i].event].name;
        const EtParameter *record = plan->parameters[i].record;
        add(&all, g_strconcat(event, ".", record->name, NULL), record->type);
    }
    all.dt = add(&all, g_strdup("dt"), ET_TYPE_TIME);
    all.tick = add(&all, g_strdup("tick"), ET_TYPE_TIME);
    all.clocks = all.end;
    for (int i = 0; i < plan->n_states; i++)
        add(&all, NULL, ET_TYPE_TIME);
    return all;
}

void et_quantities_clear(EtQuantities *all)
{
    for (EtQuantity *quantity = all->variables; quantity < all->end; quantity++) {
        g_free(quantity->name);
        g_clear_pointer(&quantity->range, g_array_unref);
        g_array_unref(quantity->marks);
    }
    g_free(all->variables);
    g_array_unref(all->numbers);
}

EtQuantity *et_quantity_of(const EtQuantities *all, const EtNode *node)
{
    switch (node->kind) {
    case ET_NODE_VARIABLE:
        return &all->variables[node->index];
    case ET_NODE_CONDITION:
        return &all->conditions[node->index];
    case ET_NODE_PARAMETER:
        return &all->parameters[node->index];
    case ET_NODE_ELAPSED:
        return &all->clocks[node->index];
    default:
        return node->kind == ET_NODE_DT ? all->dt : NULL;
    }
}
