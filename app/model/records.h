#pragma once

/* What a document is made of. Records hold what the user wrote, right or wrong: plan/ judges it.
 * Absent text is NULL, an absent number NAN or ET_UNSET. fields.c lists every field. */

#include "base/ints.h"
#include "lang/types.h"

/* Names a record for the life of a document, through edits and undo. */
typedef int EtHandle;
enum {
    ET_NONE = 0,
    ET_ROOT = 1, /* the machine, which is also the state above all others */
};

#define ET_UNSET G_MININT

typedef enum {
    ET_KIND_MACHINE,
    ET_KIND_STATE,
    ET_KIND_TRANSITION,
    ET_KIND_VARIABLE,
    ET_KIND_CONDITION,
    ET_KIND_ACTION,
    ET_KIND_EVENT,
    ET_KIND_SCENARIO,
    ET_KIND_NOTE,
    ET_KIND_EXPORT,
    ET_KIND_PROPERTY,
    ET_N_KINDS,
} EtKind;

/* The start of every record. */
typedef struct {
    gatomicrefcount refs;
    EtKind kind;
    EtHandle handle;
    /* A state's parent, a transition's source (ET_NONE if the file named no real one), a variable's
     * state; ET_ROOT for the rest. Change it only with et_document_set_owner(). */
    EtHandle owner;
    int line;         /* in the file that it was read from, or 0 */
    int *field_lines; /* the same for each field, or NULL */
    GStrv unknown;    /* members that this version does not know, each as `"key": value` */
} EtRecord;

/* Some states. Ids that name no state are kept, so that a draft is saved whole. */
typedef struct {
    EtInts states;
    GStrv missing;
} EtTargets;

typedef enum {
    ET_STATE_NORMAL,
    ET_STATE_PARALLEL,
    ET_STATE_FINAL,
    ET_STATE_CHOICE,
    ET_STATE_HISTORY,
    ET_STATE_DEEP_HISTORY,
} EtStateType;

/* The moments at which a state's own code runs. */
typedef enum {
    ET_ON_ENTRY,
    ET_ON_EXIT,
    ET_ON_RESUME,
    ET_ON_UPDATE,
    ET_ON_FIXED_UPDATE,
    ET_ON_INITIAL, /* initial_do */
    ET_N_MOMENTS,
} EtMoment;

typedef struct {
    EtRecord record;
    char *id;
    char *name; /* what is drawn, if that is not the id */
    char *symbol;
    char *note;
    EtStateType type;
    bool accepting;
    EtTargets initial;
    char *code[ET_N_MOMENTS];
    double x, y, width, height; /* relative to the parent */
    char *color;
    bool collapsed;
} EtState;

typedef enum {
    ET_STATECHART,
    ET_AUTOMATON,
} EtMachineKind;

/* What sets a kind of machine apart. Ask for the trait that is meant, never for the kind. */
typedef struct {
    bool nests;    /* its states have types, and hold others */
    bool has_code; /* and so names to declare, guards, timers and a plan */
    /* Its labels are lists of symbols and its states accept. It is drawn as in a textbook. */
    bool reads_words;
    /* It takes every start and every transition that fits: none has priority, none is a default. */
    bool is_nondeterministic;
} EtTraits;

typedef enum {
    ET_FRAME_UPDATE,
    ET_FRAME_FIXED_UPDATE,
    ET_N_FRAMES,
} EtFrame;

typedef enum {
    ET_ARROWS_USUAL, /* for its kind of machine */
    ET_ARROWS_RIGHT_ANGLED,
    ET_ARROWS_CURVED,
} EtArrowStyle;

typedef struct {
    EtState state; /* its name, symbol, note, initial and initial_do */
    EtMachineKind kind;
    char *prefix;
    EtFrame clock;
    int stack_depth;
    int queue_size;
    EtArrowStyle arrows;
    bool show_notes;
} EtMachine;

typedef enum {
    ET_MODE_EXTERNAL,
    ET_MODE_LOCAL,
    ET_MODE_PUSH,
    ET_MODE_POP,
} EtMode;

typedef struct {
    double x, y;
} EtPoint;

typedef struct {
    EtRecord record;
    char *id;
    char *missing_source; /* the id in `from`, when it names no state */
    EtTargets to;
    GStrv on;
    char *after;
    char *guard;
    char *code;
    char *draft; /* a label that could not be split into the four above, as typed */
    int weight;
    EtMode mode;
    char *note;
    GArray *bends, *corners; /* of EtPoint, or NULL: a curve or right angles, shaped by hand */
    double label_dx, label_dy;
} EtTransition;

typedef struct {
    char *name;
    char *symbol;
    const EtType *type;
    GStrv unknown;
} EtParameter;

/* A variable, a condition, an action or an event. */
typedef struct {
    EtRecord record;
    char *name;
    char *symbol;
    char *note;
    const EtType *type; /* variables and conditions; else NULL */
    char *initial;      /* variables: a constant of the language */
    bool constant;      /* variables */
    GArray *params;     /* actions and events: of EtParameter, or NULL */
} EtDeclaration;

typedef struct {
    EtRecord record;
    char *name;
    char *inputs;
} EtScenario;

/* What must never be true. */
typedef struct {
    EtRecord record;
    char *name;
    char *never;
    char *ranges; /* see proof/ranges.h */
} EtProperty;

/* Text on the canvas. */
typedef struct {
    EtRecord record;
    char *text;
    double x, y, width;
} EtNote;

/* Code that is exported again and again. It is all text, so that one from a newer version is kept.
 */
typedef struct {
    EtRecord record;
    char *to;
    char *style;
    char *path; /* a folder: see exports.h */
    GStrv extras;
    char *base_class, *base_header, *every;
} EtExport;

/* Each enumeration's words in files, in its order, ending on NULL. */
extern const char *const et_state_type_names[];
extern const char *const et_moment_names[];
extern const char *const et_machine_kind_names[];
extern const char *const et_frame_names[];
extern const char *const et_mode_names[];
extern const char *const et_arrow_style_names[];

/* What is drawn for a state. */
const char *et_state_title(const EtState *state);
bool et_state_is_history(const EtState *state);

/* Whether a variable or a condition may have this type, or an action or an event such a parameter.
 */
bool et_declaration_allows(const EtDeclaration *declaration, const EtType *type);
int et_declaration_n_params(const EtDeclaration *declaration);
const EtParameter *et_declaration_param(const EtDeclaration *declaration, int position);
EtParameter *et_declaration_add_param(EtDeclaration *declaration, const char *name,
                                      const EtType *type);

/* Makes the list hold only `state`, or nothing for ET_NONE. */
void et_targets_set(EtTargets *targets, EtHandle state);
/* The same for a copy of `states`. */
void et_targets_assign(EtTargets *targets, EtInts states);

/* A transition's label, `event [guard] / code`. */
char *et_transition_label(const EtTransition *transition);
/* Where a field ("guard", "do"…) starts in that label, in bytes. */
int et_transition_label_offset(const EtTransition *transition, const char *field);
/* Sets the fields from a label. Text that cannot be split is kept in `draft`. */
void et_transition_set_label(EtTransition *transition, const char *text);
