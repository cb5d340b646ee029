#pragma once

/* All that the host may do to a machine, as a search tries it. */

#include "proof/quantities.h"
#include "sim/sim.h"

/* A sample is made of real runs, so what it finds is a counterexample. A whole space stands for
 * every real run and perhaps for more, so what it does not find is proved absent. */
typedef enum {
    ET_SAMPLE_NARROW, /* the fewest values that might do */
    ET_SAMPLE_WIDE,
    ET_WHOLE_UNTIMED, /* any running timer may fire at any moment, and `elapsed` is unknown */
    ET_WHOLE_TIMED,   /* with every order in which instants can come */
} EtBreadth;

typedef struct {
    EtBreadth breadth;
    bool is_whole;
    EtPlan *plan;     /* borrowed */
    EtQuantities all; /* with ranges as given, and filled in for all else that the host decides */
    /* Of EtInput, without their text: events, settings, and frames and waits of set lengths. In an
     * untimed space, a wait fires just the timer slot that is its index. */
    GArray *moves;
    EtInts capped;      /* the variables whose values above their `most` all count as one */
    EtInts clocks;      /* the states whose `elapsed` matters */
    bool limits_frames; /* whether it holds only for the lengths of frames among its moves */
    bool has_time;      /* whether waiting can change anything */
    bool free_frame;    /* whether the clock's frames matter but their lengths do not */
    gint64 tick;        /* time also stops at each of these, if it is not 0 */
    gint64 grain;       /* if it is not 0, only the order of instants within each of these counts */
    GPtrArray *untried; /* what a sample leaves out, each with how to cover it */
    bool can_widen;
} EtSpace;

#define et_add_item(lines, ...) g_ptr_array_add(lines, g_strdup_printf(__VA_ARGS__))

/* `goal` and `ranges` may be NULL. NULL after a mistake, or if no timed space can be whole. */
EtSpace *et_space_new(EtPlan *plan, const EtNode *goal, const char *ranges, EtBreadth breadth,
                      EtDiagnostics *problems);
void et_space_free(EtSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSpace, et_space_free)

/* Whether a variable is a count that has passed its cap, and so may have overflowed to anything. */
bool et_space_may_have_wrapped(const EtSpace *space, const EtSim *sim, int variable);
/* The usual length of a frame. */
gint64 et_frame_length(EtFrame frame);
/* Appends a wait or a frame as a script has it. */
void et_append_time_input(GString *out, const EtInput *input);
/* Sets `lines` to what a search of it takes for granted, a sentence each. */
void et_space_assumptions(const EtSpace *space, GPtrArray *lines);
