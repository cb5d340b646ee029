#pragma once

/* A checked machine, resolved to indices. Behaviour is decided here once, for the simulator and for
 * every generator. A plan never changes, so threads may share it (but not its document's lists).
 *
 * States are numbered in document order, from 0 for the machine itself. So the states inside s are
 * those from s + 1 to states[s].last, and sorting states gives their order of entry.
 *
 * A region is the machine, or a child of a parallel state. What is active is one state for each
 * region: the deepest active one that is not in an inner region, or 0 if the region is inactive.
 * Regions, timers and clocks (for `elapsed`) live in numbered slots, which states that are never
 * active together share. Among active states, slot order is document order. */

#include "base/diagnostics.h"
#include "lang/syntax.h"
#include "model/document.h"

enum {
    ET_MAX_STEPS = 1000,
    ET_MAX_FIRINGS = 1000000,
    ET_DEFAULT_STACK_DEPTH = 8,
    ET_DEFAULT_QUEUE_SIZE = 16,
};

typedef enum {
    ET_SHAPE_LEAF,
    ET_SHAPE_COMPOUND,
    ET_SHAPE_PARALLEL,
    ET_SHAPE_HISTORY,
} EtShape;

/* The slots from `first` up to, but not including, `end`. */
typedef struct {
    int first, end;
} EtSpan;

typedef enum {
    ET_PATH_ENTER,   /* enter this one state */
    ET_PATH_DEFAULT, /* run this state's initial_do, and follow its default path */
    ET_PATH_HISTORY, /* restore this history state's record, else follow its default path */
} EtPathOp;

typedef struct {
    EtPathOp op;
    int state;
} EtPathStep;

/* The way in to some targets, in order. Steps for states outside the domain are skipped. */
typedef struct {
    EtPathStep *at;
    int n;
} EtPath;

typedef struct {
    const EtState *record;
    EtShape shape;
    int parent; /* -1 for the machine */
    int last;
    EtInts children; /* without history states */
    EtInts histories;
    EtInts transitions; /* in the order that they are tried */
    EtInts variables;
    EtNode *code[ET_N_MOMENTS]; /* NULL if empty; a history's ET_ON_INITIAL is its default's `do` */
    EtInts defaults;            /* the targets of default_path */
    EtPath default_path;
    int region;         /* the slot that shows whether it is active */
    EtSpan regions;     /* that slot, and those of the regions inside it */
    EtInts timers;      /* its own; the nth is in slot timer_slots.first + n */
    EtSpan timer_slots; /* its own and its descendants' */
    bool has_clock;     /* if so, in slot clock_slots.first */
    EtSpan clock_slots;
    int saved_at;   /* a history's record: where it starts among the saved regions */
    int stack;      /* the stack that it owns, or -1 */
    int done_event; /* raised when it is done, or -1 if it never is */
} EtPlanState;

enum {
    ET_NO_DOMAIN = -1,     /* it has no target */
    ET_DOMAIN_VARIES = -2, /* a pop, or a move to the history of a state that holds the source */
};

typedef struct {
    const EtTransition *record;
    int source;
    EtInts targets;
    EtInts triggers; /* all that it hears, sorted */
    int timer;       /* or -1 */
    EtNode *delay;   /* a time, or NULL */
    EtNode *guard;   /* or NULL */
    EtNode *code;    /* or NULL */
    int weight;      /* or 0 */
    EtMode mode;
    int stack;  /* of a push or a pop, else -1 */
    int domain; /* the state whose active descendants it leaves */
    EtPath path;
} EtPlanTransition;

typedef struct {
    int state;
    int slot;
    const EtNode *delay; /* its first transition's */
} EtPlanTimer;

/* A frame of a stack saves the slots of its owner's regions, and of the timers and clocks inside
 * it. Frame n starts n frames after the offsets here. */
typedef struct {
    int owner;
    EtSpan regions, timers, clocks;
    int regions_at, timers_at, clocks_at;
} EtPlanStack;

typedef struct {
    const EtDeclaration *record;
    int owner;
    EtValue initial;
} EtPlanVariable;

typedef struct {
    char *name;                  /* NULL for other_event */
    const EtDeclaration *record; /* NULL if it is not declared */
    bool named;                  /* false for other_event, and for frame events that go unused */
    EtSpan parameters;
} EtPlanEvent;

typedef struct {
    const EtParameter *record;
    int event;
} EtPlanParameter;

typedef struct {
    EtDocument *document;  /* a snapshot, which owns the records */
    EtDocument *automaton; /* the document that it stands for, if that is an automaton */
    const char *name;
    EtFrame clock;
    int stack_depth, queue_size;

    EtPlanState *states;
    int n_states;                  /* with the machine */
    EtPlanTransition *transitions; /* in document order, with the defaults of history states */
    int n_transitions;
    EtPlanVariable *variables; /* the machine's, then the states'; with named constants */
    int n_variables;
    const EtDeclaration **conditions;
    int n_conditions;
    const EtDeclaration **actions;
    int n_actions;
    EtPlanParameter *parameters;
    int n_parameters;
    EtPlanTimer *timers;
    int n_timers;
    EtPlanStack *stacks;
    int n_stacks;

    /* A trigger is what selects transitions. They are numbered: the events that the machine names,
     * other_event for all that it does not, the two frame events (these are `events`), then
     * `immediate`, then one for each timer slot. */
    EtPlanEvent *events;
    int n_events;
    int other_event;
    int immediate;
    int n_triggers;
    EtSpan *listeners; /* by trigger: region slots outside this span never react to it */

    int n_regions, n_timer_slots, n_clock_slots;
    int n_saved_regions, n_saved_timers, n_saved_clocks;
    bool has_parallel, has_immediate, has_weights;
    bool raises; /* it has a `raise`, or a state that can be done */

    int *index_of_handle;
    GHashTable *state_ids, *event_names, *symbols; /* the last to their declarations */
} EtPlan;

/* Checks a document. NULL if it has errors, each reported with its record, field, bytes and line.
 * An undeclared name has the code "undeclared-name" where it is read, "undeclared-variable" where
 * it is set, and "undeclared-action" where it is called; a wrong state, "unknown-state". */
EtPlan *et_plan_new(const EtDocument *document, EtDiagnostics *problems);
EtPlan *et_plan_ref(EtPlan *plan);
void et_plan_unref(EtPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtPlan, et_plan_unref)

/* Ties a diagnostic, which may be NULL, to a record and one of its fields (or NULL). */
void et_diagnostic_place(EtDiagnostic *diagnostic, const EtDocument *document, gconstpointer record,
                         const char *field);
/* Suggests the state whose id is nearest to one that is unknown. */
void et_plan_suggest_state(const EtPlan *plan, EtDiagnostic *diagnostic, const char *id);

/* A record's index among the plan's states, transitions, variables, conditions, actions or events,
 * or -1. */
int et_plan_index(const EtPlan *plan, EtHandle handle);
/* The state with this id, or -1. */
int et_plan_find_state(const EtPlan *plan, const char *id);
/* The event that is heard exactly as this name is: itself, the longest named prefix, or the other.
 */
int et_plan_find_event(const EtPlan *plan, const char *name);

static inline int et_plan_frame_event(const EtPlan *plan, EtFrame frame)
{
    return plan->other_event + 1 + (int)frame;
}

static inline int et_plan_timer_trigger(const EtPlan *plan, int slot)
{
    return plan->immediate + 1 + slot;
}

/* Whether `state` is `ancestor` or inside it. */
static inline bool et_plan_within(const EtPlan *plan, int state, int ancestor)
{
    return state >= ancestor && state <= plan->states[ancestor].last;
}

static inline int et_span_size(EtSpan span)
{
    return span.end - span.first;
}

/* et_node_walk() on all of a machine's code, guards and delays. */
void et_plan_walk(const EtPlan *plan, void (*visit)(const EtNode *node, gpointer data),
                  gpointer data);

/* The nearest compound state, from `from` upward, that has `target` strictly inside it. */
int et_plan_enclosing(const EtPlan *plan, int from, int target);
/* Where that search starts for a transition: its source if it is local, else the source's parent.
 */
int et_plan_lowest_domain(const EtPlan *plan, const EtPlanTransition *transition);
/* The way from inside `domain` to the targets. Free its `at`. */
EtPath et_plan_path(const EtPlan *plan, int domain, EtInts targets);

/* The variable, condition or action with this name, and its kind; -1 if there is none. */
int et_plan_find_symbol(const EtPlan *plan, const char *name, EtKind *kind);

/* Checks an expression from outside the machine, as in expect(): all variables are visible, and a
 * state's bare name means in(State). The result has the type wanted; NULL after a mistake. */
EtNode *et_plan_check_expression(const EtPlan *plan, const char *text, const EtType *wanted,
                                 EtDiagnostics *problems);
