#pragma once

/* From a plan to a module: what this folder's files share. Functions, tables and constants are made
 * when first asked for, so a machine gets only what it uses. */

#include "codegen/lower/lower.h"

typedef struct EtTracing EtTracing;

typedef struct {
    EtProgram *program;
    const EtPlan *plan;
    EtModule *module;
    GHashTable *made; /* symbols and blocks, by a key of their maker's choosing */

    bool has_host; /* it calls out, so an input may come in the middle of another */
    bool has_queue;
    bool settles;     /* more may follow the first step of an input */
    bool exact_exits; /* something looks at the active states between an exit and an entry */

    /* Fields; NULL where the machine has no use for one. */
    EtSymbol *active, *handlers, *timers, *clocks, *dt, *random;
    EtSymbol *saved, *saved_timers, *saved_clocks;
    EtSymbol **stack_sizes, **parameters;
    EtSymbol **handler_of; /* by leaf state, in the functions style */
    EtSymbol *is_in;
    EtSymbol *time; /* only for the trace */
    EtTracing *tracing;
    EtSymbol *after_restore; /* works out the fields that are not saved, or NULL */
    EtSymbol *after_input;   /* see EtSyntax */
} EtLowering;

/* symbols.c */
void et_lower_declarations(EtLowering *l);
/* Whether something was made under this key, which is formatted from a word and a number. */
gpointer et_lower_find(EtLowering *l, const char *word, int number);
gpointer et_lower_keep(EtLowering *l, const char *word, int number, gpointer made);
/* A private function, to be filled in and then passed to et_lower_finish(). */
EtSymbol *et_lower_function(EtLowering *l, const EtType *type, const char *name,
                            const char *comment);
/* Gets the one function of this name and number. True if it is new, for the caller to fill. */
bool et_lower_begin(EtLowering *l, EtSymbol **function, int number, const EtType *type,
                    const char *name, const char *comment);
EtSymbol *et_lower_finish(EtLowering *l, EtSymbol *function);
/* "enter" and the state Idle give enter_idle; for the machine itself, just the verb and `top`. */
const char *et_lower_name(EtLowering *l, const char *verb, int state);
EtSymbol *et_lower_public(EtLowering *l, const EtType *type, const char *name, const char *comment);
/* Makes a public function private under another name, and gives the empty one in its place. */
EtSymbol *et_lower_wrapper(EtLowering *l, EtSymbol *function, const char *private_name);
EtSymbol *et_lower_table(EtLowering *l, const char *name, int length, int largest,
                         const char *comment);
EtSymbol *et_lower_field(EtLowering *l, const EtType *type, const char *name, int length,
                         int largest, const char *comment);
EtExpr *et_lower_constant(EtLowering *l, const char *name, EtExpr *value, const char *comment);
EtExpr *et_lower_status(EtLowering *l, int status);
EtExpr *et_lower_has_status(EtLowering *l, EtOp op, int status);
EtExpr *et_lower_state(EtLowering *l, int state);
EtExpr *et_lower_trigger(EtLowering *l, int trigger);
EtExpr *et_lower_timer_off(EtLowering *l);
EtHandle et_lower_subject(EtLowering *l, int state);
/* Moves some work into a function named after a state, and gives a block that calls it. */
EtBlock *et_lower_outline(EtLowering *l, EtBlock *work, const char *verb, int state);
void et_lower_add_parameters(EtSymbol *function, const EtDeclaration *record);

/* hierarchy.c */
/* The slot of `field` (active, handlers) for the region of a state, or for a region's number. */
EtExpr *et_lower_slot(EtLowering *l, EtSymbol *field, int state);
EtExpr *et_lower_slot_at(EtSymbol *field, EtExpr *region);
EtExpr *et_lower_region_of(EtLowering *l, EtExpr *state);
EtExpr *et_lower_last_inside(EtLowering *l, EtExpr *state);
EtExpr *et_lower_is_leaf(EtLowering *l, EtExpr *state);
EtExpr *et_lower_contains(EtLowering *l, EtExpr *outer, EtExpr *state);
EtExpr *et_lower_enclosing(EtLowering *l, EtExpr *from, EtExpr *target);
/* A state as a domain: the machine and ET_NO_DOMAIN have names of their own. */
EtExpr *et_lower_domain(EtLowering *l, int domain);
/* What the slot of a state's region can hold while the state is active. */
GPtrArray *et_lower_slot_values(EtLowering *l, int state);
GPtrArray *et_lower_label(EtExpr *label);

/* values.c */
/* Whether any code has such a node; and any guard, with `guards`. */
bool et_lower_mentions(const EtPlan *plan, EtNodeKind kind, bool guards);
EtExpr *et_lower_literal(EtLowering *l, const EtType *type, EtValue value);
EtExpr *et_lower_value(EtLowering *l, const EtNode *node);
EtExpr *et_lower_seconds(EtExpr *time);
void et_lower_code(EtLowering *l, EtBlock *block, const EtNode *code);

/* queue.c */
void et_lower_raise(EtLowering *l, EtBlock *block, int event, EtExpr *const *values);
void et_lower_enqueue(EtLowering *l, EtBlock *block, EtExpr *event);
/* Takes a trigger and all that follows from it; gives whether any transition was taken. */
EtExpr *et_lower_run(EtLowering *l, EtExpr *trigger);

/* leaving.c */
void et_lower_leave(EtLowering *l, EtBlock *block, int source, int domain);
void et_lower_leave_inside(EtLowering *l, EtBlock *block, int state);
void et_lower_leave_within(EtLowering *l, EtBlock *block, EtExpr *domain);

/* entering.c. A path's domain is `varying` if that is not NULL. */
/* Puts `value` in the slot of the region of `state`. */
void et_lower_set_active(EtLowering *l, EtBlock *block, int state, int value);
void et_lower_report(EtLowering *l, EtBlock *block, EtChange change, int state);
void et_lower_announce_final(EtLowering *l, EtBlock *block, int state);
void et_lower_enter(EtLowering *l, EtBlock *block, int state);
void et_lower_enter_any(EtLowering *l, EtBlock *block, EtExpr *state);
void et_lower_default(EtLowering *l, EtBlock *block, int state);
/* Whether a state is strictly inside a domain. */
EtExpr *et_lower_is_inside(EtLowering *l, int state, EtExpr *domain);
void et_lower_path(EtLowering *l, EtBlock *block, EtPath path, int domain, EtExpr *varying);
/* Enters the states inside `state` that lead to a target, or its defaults if that is elsewhere. */
void et_lower_enter_towards(EtLowering *l, EtBlock *block, int state, EtExpr *target);

/* memory.c: histories and stacks */
void et_lower_record(EtLowering *l, EtBlock *block, int state);
void et_lower_restore(EtLowering *l, EtBlock *block, int history, int domain, EtExpr *varying);
EtExpr *et_lower_varying_domain(EtLowering *l, const EtPlanTransition *transition);
void et_lower_push(EtLowering *l, EtBlock *block, int stack);
void et_lower_pop(EtLowering *l, EtBlock *block, int stack, EtExpr *domain);

/* reacting.c */
EtExpr *et_lower_react(EtLowering *l, EtExpr *trigger);
/* For the functions style, before anything enters a state. */
void et_lower_declare_handlers(EtLowering *l);
/* taking.c */
const char *et_lower_describe(EtLowering *l, int transition);
/* Takes a transition, or with parallel states notes it for et_lower_take_chosen(); then returns. */
void et_lower_take(EtLowering *l, EtBlock *block, int transition);
EtSymbol *et_lower_chosen_count(EtLowering *l);
void et_lower_take_chosen(EtLowering *l, EtBlock *block);

/* objects.c */
void et_lower_declare_objects(EtLowering *l);
EtSymbol *et_lower_override(EtLowering *l, int state, EtMethod method);
/* A state's own code, or a call of the method that holds it. `us` is a frame's length, or NULL. */
void et_lower_state_code(EtLowering *l, EtBlock *block, int state, EtMoment moment, EtExpr *us);

/* timing.c */
void et_lower_pass_time(EtLowering *l, EtBlock *block, EtExpr *us);
void et_lower_frame(EtLowering *l, EtBlock *block, EtFrame frame, EtExpr *us);
EtExpr *et_lower_next_deadline(EtLowering *l, EtBlock *block);

/* tracing.c: without ET_WITH_TRACE these add nothing */
void et_lower_declare_trace(EtLowering *l);
void et_lower_trace_change(EtLowering *l, EtBlock *block, EtChange change, int state);
void et_lower_trace_call(EtLowering *l, EtBlock *block, int action, EtExpr *const *values);
void et_lower_trace_transition(EtLowering *l, EtBlock *block, EtExpr *transition);
/* Once the public functions are all there. */
void et_lower_trace_inputs(EtLowering *l);

/* interface.c */
void et_lower_interface(EtLowering *l);

/* skipping.c: acting only on every Nth frame */
int et_lower_every(const EtProgram *program);
void et_lower_skipping(EtLowering *l);

/* saving.c; once the fields that nothing uses are gone */
void et_lower_saving(EtLowering *l);
/* A value as a whole number that keeps all of it, and back. Floats need primitives of `role`. */
EtExpr *et_lower_to_bits(EtModule *module, EtRole role, EtExpr *value);
EtExpr *et_lower_from_bits(EtModule *module, EtRole role, const EtType *type, EtExpr *bits);

/* recogniser.c: for an automaton, a function that tests a whole text from a table */
void et_lower_recogniser(EtLowering *l);

/* driver.c */
EtModule *et_lower_driver(const EtProgram *program);
