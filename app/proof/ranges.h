#pragma once

/* The values that a search tries for what the host decides. They are typed as
 * `hp=0..3; dir=-1,0,1; hit.damage=0..10 by 5; dt=16ms; tick=100ms`. */

#include "plan/plan.h"

/* A quantity is anything that an expression can read. They are numbered: variables, conditions,
 * parameters, dt, the search's step of time, then each state's `elapsed`. */
static inline int et_quantity_of_condition(const EtPlan *plan, int condition)
{
    return plan->n_variables + condition;
}

static inline int et_quantity_of_parameter(const EtPlan *plan, int parameter)
{
    return et_quantity_of_condition(plan, plan->n_conditions) + parameter;
}

static inline int et_quantity_of_dt(const EtPlan *plan)
{
    return et_quantity_of_parameter(plan, plan->n_parameters);
}

static inline int et_quantity_of_tick(const EtPlan *plan)
{
    return et_quantity_of_dt(plan) + 1;
}

static inline int et_quantity_of_clock(const EtPlan *plan, int state)
{
    return et_quantity_of_tick(plan) + 1 + state;
}

static inline int et_quantity_count(const EtPlan *plan)
{
    return et_quantity_of_clock(plan, plan->n_states);
}

static inline EtValue et_quantity_initial(const EtPlan *plan, int quantity)
{
    return quantity < plan->n_variables ? plan->variables[quantity].initial : (EtValue){0};
}

/* What a node reads, or -1. */
int et_quantity_of(const EtPlan *plan, const EtNode *node);
const EtType *et_quantity_type(const EtPlan *plan, int quantity);
/* As in a range. */
char *et_quantity_name(const EtPlan *plan, int quantity);

/* By quantity: an array of EtValue, or NULL. */
typedef GPtrArray EtRanges;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtRanges, g_ptr_array_unref)

/* `text` may be NULL. NULL after a mistake. */
EtRanges *et_ranges_parse(const EtPlan *plan, const char *text, EtDiagnostics *problems);
/* As `hp=3 ready=true`. By quantity, a pick counts its values from 1, or is 0 to leave it out. */
char *et_ranges_describe_picks(const EtPlan *plan, const EtRanges *ranges, const guint *picks);
/* Appends `hp=0..3`, which reads back the same. */
void et_range_append(GString *out, const EtPlan *plan, int quantity, const GArray *values);
