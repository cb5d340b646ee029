#pragma once

/* Answers questions about every situation that a machine can settle in, by running the simulator
 * breadth first. It touches nothing but its arguments, so it may run in a thread. */

#include "plan/plan.h"

enum {
    ET_DEFAULT_MAX_SITUATIONS = 5000000,
    ET_DEFAULT_MAX_MEBIBYTES = 512,
    ET_DEFAULT_MAX_SECONDS = 30,
};

typedef enum {
    ET_ASK_NEVER, /* can `never` be true? */
    ET_ASK_STUCK, /* can it come to states that no inputs lead out of, short of its end? */
    ET_ASK_COVER, /* which scripts take every transition that can be taken? */
} EtAsk;

typedef struct {
    EtAsk ask;
    const char *never;
    const char *ranges;                                 /* see ranges.h; or NULL */
    guint32 max_situations, max_mebibytes, max_seconds; /* 0 for the default */
    /* Called many times a second, if it is not NULL. False cancels. */
    bool (*progress)(guint32 n_situations, gpointer data);
    gpointer data;
} EtQuestion;

typedef enum {
    ET_ANSWER_NEVER, /* proved, for all that the ranges and the assumptions allow */
    ET_ANSWER_FOUND,
    ET_ANSWER_UNDECIDED, /* a limit came first, or something that went untried could matter */
} EtAnswer;

typedef struct {
    EtAnswer answer;
    char *summary; /* the answer, in a sentence */
    guint32 n_situations;
    GPtrArray *assumptions; /* none for a counterexample, which is simply real */
    GPtrArray *untried; /* what was left out and could change the answer, each with its remedy */
    char *script;  /* to a counterexample, or to what may be a trap; an input a line, or NULL */
    guint32 seed;  /* that it must start from, which is 0 unless the start itself draws */
    char *runaway; /* a script that makes the machine run away, or NULL if none was met */
    /* For ET_ASK_COVER: */
    GPtrArray *scenarios; /* scripts, with expects */
    EtInts untaken;       /* handles of the transitions that they leave out */
} EtProof;

/* NULL if the expression or the ranges have a mistake. */
EtProof *et_prove(EtPlan *plan, const EtQuestion *question, EtDiagnostics *problems);
void et_proof_free(EtProof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtProof, et_proof_free)

/* Puts a proof's scenarios in a document, in place of those that an earlier one put there. */
void et_proof_save_scenarios(const EtProof *proof, EtDocument *document);
