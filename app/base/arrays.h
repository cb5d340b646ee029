#pragma once

#include <glib.h>

/* Runs the following statement with `item` pointing at each element of a GArray, which may be NULL
 * and must not grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `Type` and `item` make a declaration. */
#define ET_EACH_IN(Type, item, array)                                                              \
    for (Type *item = (array) && (array)->len ? &g_array_index(array, Type, 0) : NULL,             \
              *item##_end = item ? item + (array)->len : NULL;                                     \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */
