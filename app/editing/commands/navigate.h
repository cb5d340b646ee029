#pragma once

/* Moving the selection by keyboard. Each gives ET_NONE where there is nowhere to go. */

#include "diagram/scene/scene.h"

/* The nearest state or note in a direction, such as (1, 0), from any record that is drawn. From
 * nothing, the state that the machine starts in. */
EtHandle et_neighbour(EtScene *scene, EtHandle from, EtPoint direction);

/* A state's first transition, or the one after a transition among its source's, going round. */
EtHandle et_next_transition(const EtDocument *document, EtHandle from, bool backwards);

/* The child that a state starts in, or a transition's target. */
EtHandle et_inward(const EtDocument *document, EtHandle from);
/* A state's parent, or a transition's source. */
EtHandle et_outward(const EtDocument *document, EtHandle from);
