#pragma once

/* Runs a plan. All that a running machine knows is one flat block, so a copy is a saved moment. */

#include "base/arrays.h"
#include "sim/input.h"

typedef enum {
    ET_STATUS_NOT_STARTED,
    ET_STATUS_RUNNING,
    ET_STATUS_ASLEEP,
    ET_STATUS_DONE,
    ET_STATUS_TOO_MANY_STEPS, /* this and the rest are faults */
    ET_STATUS_TOO_MANY_FIRINGS,
    ET_STATUS_QUEUE_FULL,
} EtStatus;

typedef enum {
    ET_EFFECT_EXIT,       /* index of a state */
    ET_EFFECT_ENTER,      /* likewise */
    ET_EFFECT_RESUME,     /* likewise */
    ET_EFFECT_CALL,       /* index of an action; one value for each parameter */
    ET_EFFECT_SET,        /* index of a variable; its new value */
    ET_EFFECT_RAISE,      /* index of an event, put in the queue */
    ET_EFFECT_TRANSITION, /* index of a transition; a step's come before its exits, but for the
                             default of a history state, which comes where it is followed */
    ET_EFFECT_STEP_END,   /* index of the trigger that caused the step just finished */
    ET_EFFECT_REFUSED,    /* index of a transition that heard an event or timer and was not enabled;
                             its value is a string that says why. Only with `explain`. */
} EtEffectKind;

typedef struct {
    EtEffectKind kind;
    int index;
    int values_at; /* in the reaction's `values` */
    int part;      /* from 1; an ET_EFFECT_STEP_END is the last of its part */
} EtEffect;

/* What one input did, in order. Its string values last as long as it and the plan do. */
typedef struct {
    GArray *effects; /* of EtEffect */
    GArray *values;  /* of EtValue */
    GPtrArray *reasons;
    int n_parts;
    bool explain; /* set it to get ET_EFFECT_REFUSED */
} EtReaction;

EtReaction *et_reaction_new(void);
void et_reaction_free(EtReaction *reaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtReaction, et_reaction_free)

/* NULL if the reaction has no values at all. */
static inline const EtValue *et_reaction_values(const EtReaction *reaction, const EtEffect *effect)
{
    return reaction->values->len ? &g_array_index(reaction->values, EtValue, effect->values_at)
                                 : NULL;
}

typedef struct EtSim EtSim;

EtSim *et_sim_new(EtPlan *plan);
EtSim *et_sim_copy(const EtSim *sim);
void et_sim_free(EtSim *sim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSim, et_sim_free)

/* Whether two machines of one plan are in the same situation, at the same time. */
bool et_sim_equal(const EtSim *a, const EtSim *b);

const EtPlan *et_sim_plan(const EtSim *sim);
void et_sim_seed(EtSim *sim, guint32 seed);

/* Both empty `reaction` and fill it; it may be NULL, which is faster. */
void et_sim_start(EtSim *sim, EtReaction *reaction);
/* For an expect(), whether it holds. For anything else, whether a transition was taken. */
bool et_sim_apply(EtSim *sim, const EtInput *input, EtReaction *reaction);

EtStatus et_sim_status(const EtSim *sim);
bool et_sim_has_fault(const EtSim *sim);
/* The fault in words, naming the states involved; NULL if there is none. */
char *et_sim_describe_fault(const EtSim *sim);

bool et_sim_is_in(const EtSim *sim, int state);
/* The active states in document order, all or only the leaves. Clear the list after use. */
EtInts et_sim_active(const EtSim *sim, bool leaves_only);
EtValue et_sim_variable(const EtSim *sim, int variable);
EtValue et_sim_condition(const EtSim *sim, int condition);
/* Microseconds that have passed while it ran. */
gint64 et_sim_time(const EtSim *sim);
/* Microseconds until one of the plan's timers fires, or -1 if it is not running. */
gint64 et_sim_timer_left(const EtSim *sim, int timer);
/* The least of those, or -1. */
gint64 et_sim_next_deadline(const EtSim *sim);
int et_sim_stack_size(const EtSim *sim, int stack);
/* The leaves saved in a frame, counting from 0 at the bottom. Clear the list after use. */
EtInts et_sim_stack_frame(const EtSim *sim, int stack, int frame);

EtValue et_sim_evaluate(const EtSim *sim, const EtNode *expression);
/* The values that an expression reads, as `hp = 3, on_floor = false`; empty if it reads none. */
char *et_sim_describe_values(const EtSim *sim, const EtNode *expression);
