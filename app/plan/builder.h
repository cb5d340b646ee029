#pragma once

/* The passes that make a plan, private to this folder. Each runs whatever errors came before it,
 * so that one check finds them all; only et_plan_lay_out() needs a sound plan. */

#include "plan/plan.h"

/* Looking for the nearest name costs a pass over all names, so a flood of errors goes without. */
enum {
    ET_MOST_SUGGESTIONS = 100
};

typedef struct {
    EtPlan *plan;
    const EtDocument *document;
    EtDiagnostics *problems; /* never NULL */
} EtBuilder;

EtDiagnostic *et_builder_error(EtBuilder *builder, gconstpointer record, const char *field,
                               const char *format, ...) G_GNUC_PRINTF(4, 5);

void et_plan_add_states(EtBuilder *builder);
void et_plan_add_transitions(EtBuilder *builder);
void et_plan_add_declarations(EtBuilder *builder);
void et_plan_parse_code(EtBuilder *builder);
void et_plan_add_events(EtBuilder *builder);
void et_plan_check_code(EtBuilder *builder);

/* Timers, slots, stacks, triggers, domains and paths. */
void et_plan_lay_out(EtPlan *plan);
void et_plan_add_triggers(EtPlan *plan);
void et_plan_add_paths(EtPlan *plan);

/* The owner of the stack that a transition from `source` uses. */
int et_plan_stack_owner(const EtPlan *plan, int source);

/* An event as `on` names it, without SCXML's trailing ".*". */
char *et_event_descriptor(const char *on);

/* The value of a variable's `initial`, which may use the constants before it. */
void et_plan_initial_value(EtBuilder *builder, int variable);
