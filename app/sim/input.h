#pragma once

/* Inputs from a script, checked against one plan. */

#include "lang/script.h"
#include "plan/plan.h"

typedef enum {
    ET_INPUT_EVENT,         /* index; arguments */
    ET_INPUT_SET_VARIABLE,  /* index, value */
    ET_INPUT_SET_CONDITION, /* index, value */
    ET_INPUT_WAIT,          /* value */
    ET_INPUT_FRAME,         /* index is an EtFrame; value */
    ET_INPUT_SLEEP,
    ET_INPUT_WAKE,
    ET_INPUT_FORCE,  /* index */
    ET_INPUT_EXPECT, /* expression */
    ET_INPUT_SEED,   /* value */
    ET_INPUT_CHOOSE, /* value, from 1 */
} EtInputKind;

typedef struct {
    EtInputKind kind;
    int index;
    EtValue value;
    EtValue *arguments; /* one for each of the event's parameters; NULL means all zero */
    EtNode *expression;
    char *text;      /* as typed */
    int line, start; /* in the script */
} EtInput;

/* NULL if it is wrong. Problems carry a line, and bytes of the script. An event that the machine
 * never names is kept, with a warning unless it is in the set `warned`, which may be NULL. */
EtInput *et_input_read(const EtPlan *plan, const EtScriptItem *item, GHashTable *warned,
                       EtDiagnostics *problems);
void et_input_free(EtInput *input);

/* A list of EtInput pointers for a whole script, or NULL if it has errors. */
GPtrArray *et_inputs_parse(const EtPlan *plan, const char *script, EtDiagnostics *problems);

/* Whether it is an event, a wait, a frame, a force, or NULL for the start. */
bool et_input_runs_machine(const EtInput *input);

/* `wait(2s)`, or a frame under its own name. */
char *et_time_input(const char *command, gint64 microseconds);
/* `hit(3, true)`, with a value for each of the event's parameters; NULL gives zeros. */
char *et_event_input(const EtPlan *plan, int event, const EtValue *values);
/* Appends an event's name as a script takes it. With values to follow, a name such as wait is
 * quoted, to tell it from the command. */
void et_append_script_event(GString *out, const char *event, bool with_values);
