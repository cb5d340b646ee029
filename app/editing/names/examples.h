#pragma once

/* Examples for hints, made of the machine's own names where it has any that fit. */

#include "model/document.h"

typedef enum {
    ET_EXAMPLE_LABEL,       /* coin [credit > 0] */
    ET_EXAMPLE_QUICK_ENTRY, /* Idle -> Paid : coin [credit > 0] */
    ET_EXAMPLE_NEVER,       /* in(Paid) && credit > 0 */
    ET_EXAMPLE_RANGE,       /* credit=0..3 */
} EtExample;

/* NULL for a label or a range if the machine has no name for one. */
char *et_example(const EtDocument *document, EtExample kind);

/* A timer, for lists of events. */
#define ET_EXAMPLE_TIMER "after(1s)"
