#pragma once

/* A machine as a module, with what a target must know beyond the tree: which symbol stands for
 * each thing that the user named. */

#include "codegen/tree/options.h"
#include "codegen/tree/syntax.h"
#include "plan/plan.h"

/* The files through which `etape verify` and a driver talk, as verify-protocol.h describes. */
#define ET_DRIVER_INPUT "inputs.txt"
#define ET_DRIVER_OUTPUT "outputs.txt"
/* With ET_WITH_TRACE a driver also traces to this file, and never restores a save. */
#define ET_DRIVER_TRACE "trace.jsonl"

enum {
    ET_ORDER_START = -1
};

typedef enum {
    ET_STYLE_SWITCH,    /* one switch over the active state */
    ET_STYLE_FUNCTIONS, /* a function for each state, and a pointer to the active one's */
    ET_STYLE_OBJECTS,   /* an object for each state, whose methods the machine calls */
} EtStyle;

typedef enum {
    ET_METHOD_ENTER, /* these five are in the order of EtMoment */
    ET_METHOD_EXIT,
    ET_METHOD_RESUME,
    ET_METHOD_UPDATE,
    ET_METHOD_FIXED_UPDATE,
    ET_METHOD_HANDLE_EVENT,
    ET_N_METHODS,
} EtMethod;

/* A method that is not overridden is NULL. */
typedef struct {
    EtSymbol *methods[ET_N_METHODS];
} EtObject;

/* After the members of EtStatus, in the same order. */
enum {
    ET_CODE_NOT_STARTED,
    ET_CODE_RUNNING,
    ET_CODE_ASLEEP,
    ET_CODE_DONE,
    ET_CODE_TOO_MANY_STEPS,
    ET_CODE_TOO_MANY_FIRINGS,
    ET_CODE_QUEUE_FULL,
    ET_CODE_REENTERED,
    ET_N_CODE_STATUSES,
};

typedef enum {
    ET_CHANGE_EXIT,
    ET_CHANGE_ENTER,
    ET_CHANGE_RESUME,
    ET_N_CHANGES,
} EtChange;

typedef struct {
    EtModule *module;
    const EtPlan *plan;
    const EtSyntax *syntax;
    EtStyle style;
    EtExtras extras;
    const EtCodeOptions *options; /* borrowed; its style is not NULL */
    const char *stem;             /* of its files' names */
    const char *prefix;           /* of its identifiers, in snake case */

    /* By the plan's indices. State 0 stands for no state; a frame event that is not named is NULL.
     */
    EtSymbol **states, **events, **variables, **conditions, **actions;
    EtSymbol **senders; /* by event, for those with parameters */
    EtSymbol *state_count, *event_count;
    EtSymbol *statuses[ET_N_CODE_STATUSES];
    EtSymbol *changes[ET_N_CHANGES], *hook; /* with ET_WITH_HOOK */

    GPtrArray *handlers; /* leaf states' functions, which may be named before they are defined */
    EtSymbol *status;    /* the field */
    EtSymbol *busy;      /* the field that is set during an input, or NULL */
    EtSymbol *active;    /* the field that holds the active state of each region */
    EtObject base, *objects; /* in the objects style; by state */

    EtBlock *reset; /* gives every variable and field its first value */
    int save_size;
    bool multiplies_floats;
    EtModule *driver; /* the program through which `etape verify` feeds the machine, or NULL */
} EtProgram;

static inline bool et_program_has_host(const EtProgram *program)
{
    return program->plan->n_actions + program->plan->n_conditions > 0 || program->hook;
}
