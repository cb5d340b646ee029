#pragma once

/* Things that slide along a line, in steps of the grid, with limits on how they move against each
 * other. Each is a number from 1, and starts with no travel. */

#include "diagram/geometry/geometry.h"

typedef struct EtSliders EtSliders;

EtSliders *et_sliders_new(void);
void et_sliders_free(EtSliders *sliders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtSliders, et_sliders_free)

int et_sliders_add(EtSliders *sliders);
/* They move as one. */
void et_sliders_join(EtSliders *sliders, int a, int b);
/* `high` travels at least this much further than `low`. An amount above 0 is a wish, which is
 * dropped if it cannot be met. */
void et_sliders_keep(EtSliders *sliders, int low, int high, double amount);
/* They are drawn together with this strength. */
void et_sliders_pull(EtSliders *sliders, int low, int high, int strength);

/* Meets the wishes, and then gives way to the pulls if asked. */
void et_sliders_solve(EtSliders *sliders, bool pulled);
double et_sliders_travel(const EtSliders *sliders, int slider);
