#pragma once

/* A sketch is a state diagram as PlantUML, Mermaid and DOT describe one: states that exist once
 * they are mentioned, and arrows with labels in no particular language. A reader tells it what each
 * line says, and text-diagram-meaning.c then makes a machine of that. */

#include "formats/common/import.h"

typedef enum {
    ET_PART_PLAIN,
    ET_PART_START, /* the [*] that arrows leave */
    ET_PART_FORK,
    ET_PART_JOIN,
    ET_PART_POINT,  /* an entry or exit point */
    ET_PART_REGION, /* made for what stands between two separators */
} EtPart;

typedef struct {
    EtHandle from, to; /* `to` is ET_NONE for a line of description */
    char *text;
    int line;
    EtHandle transition; /* that it became, if any; the rest is about that */
    int priority;        /* from 1; those with none come after, and an `else` last */
    char *guard;         /* as written, until all the actions have been read */
} EtStroke;

typedef struct {
    EtDocument *document; /* nothing takes a snapshot of it while the text is read */
    EtDiagnostics *problems;
    bool is_own; /* Étape wrote it, so its labels are in the language */
    int line;
    GHashTable *by_alias; /* what the text calls a state, to its handle */
    GHashTable *ids;
    GHashTable *parts;  /* from a handle, to its EtPart */
    GHashTable *placed; /* the states that have been put in their place on purpose */
    GArray *strokes;
    EtInts open; /* the states whose braces are open, or their current regions; the machine first */
    EtImportNames names;
    EtInts doomed; /* what the pass under way will remove at its end */
} EtSketch;

/* Takes `base`, which holds the declarations of a text that Étape wrote; else it is NULL. */
EtSketch et_sketch_new(EtDocument *base);
/* Ends the sketch, and adds its problems. NULL if any is an error. */
EtDocument *et_sketch_finish(EtSketch *sketch, EtDiagnostics *problems);

#define et_sketch_warn(sketch, ...)                                                                \
    et_report((sketch)->problems, ET_WARNING, (sketch)->line, __VA_ARGS__)
bool et_sketch_has_failed(const EtSketch *sketch);
EtState *et_sketch_edit(const EtSketch *sketch, EtHandle state);

/* The state with this alias, made in the open one if it is new. With `claim`, one that has only
 * been mentioned elsewhere moves here. */
EtHandle et_sketch_state(EtSketch *sketch, const char *alias, bool claim);
/* A state's one start, final state or history of a kind, made on first use. */
EtHandle et_sketch_start(EtSketch *sketch, EtHandle parent);
EtHandle et_sketch_special(EtSketch *sketch, EtHandle parent, EtStateType type);
/* Takes a word such as choice or fork. False if it is none of those. */
bool et_sketch_set_type(EtSketch *sketch, EtHandle state, const char *word);
void et_sketch_add_stroke(EtSketch *sketch, EtHandle from, EtHandle to, const char *text);

void et_sketch_open(EtSketch *sketch, EtHandle state);
void et_sketch_next_region(EtSketch *sketch);
void et_sketch_close(EtSketch *sketch);

static inline EtHandle et_sketch_scope(const EtSketch *sketch)
{
    return sketch->open.at[sketch->open.n - 1];
}

static inline EtPart et_sketch_part(const EtSketch *sketch, EtHandle state)
{
    return (EtPart)GPOINTER_TO_INT(g_hash_table_lookup(sketch->parts, GINT_TO_POINTER(state)));
}

/* text-diagram-labels.c: makes the strokes, even those from starts, into transitions and code. */
void et_sketch_read_labels(EtSketch *sketch);
/* text-diagram-meaning.c: starts, forks, joins, regions, and arrows without labels. */
void et_sketch_give_meaning(EtSketch *sketch);
