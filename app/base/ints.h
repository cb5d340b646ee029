#pragma once

#include <glib.h>
#include <stdbool.h>

/* A growing list of ints, held by value. All zero is the empty list. */
typedef struct {
    int *at;
    int n;
} EtInts;

void et_ints_add(EtInts *list, int value);
/* Adds the value unless it is there; true if it was added. */
bool et_ints_add_once(EtInts *list, int value);
/* The position of the value, or -1. */
int et_ints_find(EtInts list, int value);
/* In a rising list, the position of the last that is at most `value`, or -1. */
int et_ints_floor(EtInts list, int value);
void et_ints_remove_at(EtInts *list, int position);
void et_ints_insert(EtInts *list, int position, int value);
void et_ints_sort(EtInts *list);
bool et_ints_equal(EtInts a, EtInts b);
EtInts et_ints_copy(EtInts list);
void et_ints_clear(EtInts *list);

static inline bool et_ints_has(EtInts list, int value)
{
    return et_ints_find(list, value) >= 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtInts, et_ints_clear)

/* Runs the following statement with `item` set to each int. `list` is evaluated every round. */
#define ET_EACH(item, list)                                                                        \
    for (int item##_at = 0, (item) = 0;                                                            \
         item##_at < (list).n && ((item) = (list).at[item##_at], true); item##_at++)
