/* Questions about how states nest, for the parts of a machine that are settled at run time. */

#include "codegen/lower/lowering.h"

static int region_root(const EtPlan *plan, int state)
{
    while (state > 0 && plan->states[plan->states[state].parent].shape != ET_SHAPE_PARALLEL)
        state = plan->states[state].parent;
    return state;
}

EtExpr *et_lower_slot_at(EtSymbol *field, EtExpr *region)
{
    return field->length > 0 ? et_element(field, region) : et_use(field);
}

EtExpr *et_lower_slot(EtLowering *l, EtSymbol *field, int state)
{
    if (field->length == 0)
        return et_use(field);
    int root = region_root(l->plan, state);
    const char *name = root == 0 ? "top_region" : et_lower_name(l, "region", root);
    return et_element(
        field,
        et_lower_constant(l, name, et_number(l->module, l->plan->states[root].region), NULL));
}

/* A table with a number for each state, and a last 0 for ET_NO_DOMAIN. */
static EtExpr *look_up(EtLowering *l, const char *name, const char *comment,
                       int (*entry)(const EtPlan *plan, int state), EtExpr *state)
{
    EtSymbol *table = et_lower_find(l, name, 0);
    if (!table) {
        int count = l->plan->n_states;
        table = et_lower_keep(
            l, name, 0, et_lower_table(l, name, count + l->plan->has_parallel, count, comment));
        for (int s = 0; s < count; s++)
            table->numbers[s] = entry(l->plan, s);
    }
    return et_element(table, state);
}

static int region_entry(const EtPlan *plan, int state)
{
    return plan->states[state].region;
}

static int last_entry(const EtPlan *plan, int state)
{
    return plan->states[state].last;
}

static int outer_entry(const EtPlan *plan, int state)
{
    return state == 0 ? 0 : et_plan_enclosing(plan, plan->states[state].parent, state);
}

EtExpr *et_lower_region_of(EtLowering *l, EtExpr *state)
{
    return l->plan->has_parallel
               ? look_up(l, "region_of", "The region that each state is in.", region_entry, state)
               : et_number(l->module, 0);
}

EtExpr *et_lower_last_inside(EtLowering *l, EtExpr *state)
{
    return look_up(
        l, "last_inside",
        "States are numbered so that each is followed by all those inside it, up to this one.",
        last_entry, state);
}

EtExpr *et_lower_is_leaf(EtLowering *l, EtExpr *state)
{
    return et_plain(et_lower_last_inside(l, state), ET_OP_EQUAL, state);
}

EtExpr *et_lower_contains(EtLowering *l, EtExpr *outer, EtExpr *state)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_TYPE_BOOL, "contains",
                       "Whether a state is the outer one, or inside it.")) {
        function->pure = true;
        EtExpr *first = et_parameter(function, ET_CODE_INDEX, "outer");
        EtExpr *second = et_parameter(function, ET_CODE_INDEX, "state");
        et_put_return(function->body,
                      et_plain(et_plain(second, ET_OP_GREATER_EQUAL, first), ET_OP_AND,
                               et_plain(second, ET_OP_LESS_EQUAL, et_lower_last_inside(l, first))));
        et_lower_finish(l, function);
    }
    return et_call(function, outer, state, NULL);
}

EtExpr *et_lower_enclosing(EtLowering *l, EtExpr *from, EtExpr *target)
{
    EtSymbol *function = NULL;
    if (et_lower_begin(l, &function, 0, ET_CODE_INDEX, "enclosing",
                       "Widens a domain, the state that a transition "
                       "stays within, until the target is inside it.")) {
        function->pure = true;
        EtExpr *domain = et_parameter(function, ET_CODE_INDEX, "domain");
        EtExpr *inner = et_parameter(function, ET_CODE_INDEX, "target");
        EtBlock *climb =
            et_put_while(function->body, et_plain(et_plain(domain, ET_OP_EQUAL, inner), ET_OP_OR,
                                                  et_not(et_lower_contains(l, domain, inner))));
        et_put_assign(climb, domain,
                      look_up(l, "outer_domain",
                              "The nearest state around each one that is not parallel.",
                              outer_entry, domain));
        et_put_return(function->body, domain);
        et_lower_finish(l, function);
    }
    return et_call(function, from, target, NULL);
}

EtExpr *et_lower_domain(EtLowering *l, int domain)
{
    if (domain == ET_NO_DOMAIN)
        return et_lower_constant(l, "no_domain", et_use(l->program->state_count),
                                 "of a transition that leaves nothing");
    return domain == 0 ? et_lower_constant(l, "top", et_number(l->module, 0),
                                           "the whole machine, as a state")
                       : et_lower_state(l, domain);
}

static void add_slot_values(EtLowering *l, int state, GPtrArray *values)
{
    if (l->plan->states[state].shape != ET_SHAPE_COMPOUND)
        g_ptr_array_add(values, et_lower_state(l, state));
    else
        ET_EACH (child, l->plan->states[state].children)
            add_slot_values(l, child, values);
}

GPtrArray *et_lower_slot_values(EtLowering *l, int state)
{
    GPtrArray *values = et_module_list(l->module);
    add_slot_values(l, state, values);
    return values;
}

GPtrArray *et_lower_label(EtExpr *label)
{
    GPtrArray *labels = et_module_list(label->module);
    g_ptr_array_add(labels, label);
    return labels;
}
