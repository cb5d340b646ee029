#pragma once

/* Finds the rectangles that overlap an area. Moving one takes constant time. */

#include "diagram/geometry/geometry.h"

typedef struct EtSpatial EtSpatial;

EtSpatial *et_spatial_new(void);
void et_spatial_free(EtSpatial *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSpatial, et_spatial_free)

/* Adds or moves an item, which is a small number above 0. */
void et_spatial_put(EtSpatial *index, int item, EtRect rect);
void et_spatial_remove(EtSpatial *index, int item);
/* Appends the items that overlap the area, in no particular order. */
void et_spatial_find(const EtSpatial *index, EtRect area, EtInts *found);
