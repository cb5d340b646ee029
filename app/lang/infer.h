#pragma once

/* Guesses the types of undeclared names from their use, for the editor and for importers. It reads
 * unchecked trees, and a guess may still fail the check. */

#include "lang/check.h"

typedef struct EtInference EtInference;
struct EtInference {
    /* What is known so far of a name's type, or of a call's parameter at `position`; else NULL. */
    const EtType *(*known)(EtInference *self, const EtNode *node, int position);
    /* Hears of each name that is read or set, with the type that this suggests, if any; and of each
     * call or raise, after its arguments. */
    void (*suggest)(EtInference *self, const EtNode *node, EtUse use, const EtType *type);
};

/* An expression's type, or NULL if nothing in it tells. With no inference, no name is known. */
const EtType *et_infer_type(const EtNode *node, EtInference *inference);
/* Goes through an expression of the type `wanted`, or through code. `known` may be NULL. */
void et_infer_names(const EtNode *node, const EtType *wanted, EtInference *inference);

/* A guess after one more use: the first holds, unless it is whole and the second a finer number.
 * Either may be NULL. */
const EtType *et_infer_again(const EtType *first, const EtType *second);
/* The nearest type to a guess, which may be NULL, that can be declared for a use. */
const EtType *et_infer_declarable(const EtType *guess, EtTypeUse use);
