#pragma once

/* Moving the selection and the view. What gives a handle gives ET_NONE for nowhere to go. */

#include "editing/editor.h"

/* The nearest state or note in a direction, such as (1, 0), from any record that is drawn. From
 * nothing, the state that the view starts in. */
EtHandle et_neighbour(EtScene *scene, EtHandle from, EtPoint direction);

/* A state's first transition, or the one after a transition among its source's, going round. */
EtHandle et_next_transition(const EtDocument *document, EtHandle from, bool backwards);

/* The child that a state starts in, or a transition's target. */
EtHandle et_inward(const EtDocument *document, EtHandle from);
/* A state's parent, or a transition's source. */
EtHandle et_outward(const EtDocument *document, EtHandle from);

/* Opens the parent of a state, and selects the state. */
void et_go_to(EtEditor *editor, EtHandle state);
/* The same for the parent that is opened, if any. */
void et_go_out(EtEditor *editor);

/* The parent to open to watch a run: the innermost that holds all the `active` states. Of parallel
 * regions, one that is `opened` already, or holds what is, counts alone. */
EtHandle et_parent_to_watch(const EtDocument *document, EtInts active, EtHandle opened);
