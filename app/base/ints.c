#include "base/ints.h"

#include <stdlib.h>
#include <string.h>

/* The capacity is not stored: it is at least the length rounded up to a power of two. */
static gsize capacity_for(int length)
{
    return (gsize)1 << g_bit_storage((gulong)length);
}

void et_ints_add(EtInts *list, int value)
{
    if ((list->n & (list->n - 1)) == 0)
        list->at = g_renew(int, list->at, capacity_for(list->n));
    list->at[list->n++] = value;
}

bool et_ints_add_once(EtInts *list, int value)
{
    if (et_ints_has(*list, value))
        return false;
    et_ints_add(list, value);
    return true;
}

int et_ints_find(EtInts list, int value)
{
    for (int i = 0; i < list.n; i++)
        if (list.at[i] == value)
            return i;
    return -1;
}

int et_ints_floor(EtInts list, int value)
{
    int low = 0;
    for (int high = list.n; low < high;) {
        int middle = low + (high - low) / 2;
        if (list.at[middle] <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

void et_ints_remove_at(EtInts *list, int position)
{
    list->n--;
    memmove(list->at + position, list->at + position + 1,
            sizeof(int) * (gsize)(list->n - position));
}

void et_ints_insert(EtInts *list, int position, int value)
{
    et_ints_add(list, value);
    memmove(list->at + position + 1, list->at + position,
            sizeof(int) * (gsize)(list->n - 1 - position));
    list->at[position] = value;
}

static int compare_ints(const void *a, const void *b)
{
    int left = *(const int *)a;
    int right = *(const int *)b;
    return (left > right) - (left < right);
}

void et_ints_sort(EtInts *list)
{
    if (list->n > 1)
        qsort(list->at, (gsize)list->n, sizeof(int), compare_ints);
}

bool et_ints_equal(EtInts a, EtInts b)
{
    return a.n == b.n && (a.n == 0 || memcmp(a.at, b.at, sizeof(int) * (gsize)a.n) == 0);
}

EtInts et_ints_copy(EtInts list)
{
    if (list.n == 0)
        return (EtInts){0};
    int *items = g_new(int, capacity_for(list.n));
    memcpy(items, list.at, sizeof(int) * (gsize)list.n);
    return (EtInts){items, list.n};
}

void et_ints_clear(EtInts *list)
{
    g_free(list->at);
    *list = (EtInts){0};
}
