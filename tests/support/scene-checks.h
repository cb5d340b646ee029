#pragma once

/* Properties of a drawn diagram, each asserted for the whole scene. */

#include "diagram/scene/scene.h"

EtHandle state_named(const EtDocument *document, const char *id);
EtHandle nth_transition(const EtDocument *document, int position);
/* Without routing any arrow. */
double label_width_of(EtScene *scene, EtHandle transition);
EtRect box_of(EtScene *scene, EtHandle handle);
EtRect text_box_of(EtScene *scene, EtHandle handle);

/* Each state is inside its parent, below the parent's name. */
void assert_states_nest(EtScene *scene);
/* No two siblings or notes overlap. */
void assert_boxes_apart(EtScene *scene);
/* Each arrow starts on its source's outline, and each branch ends on a target's. */
void assert_arrows_attach(EtScene *scene);
/* How many arrows run through a state that holds neither of their ends. */
int count_blocked_arrows(EtScene *scene);
/* How many labels overlap a childless state, a note, a parent's name, another label or an arrow. */
int count_covering_labels(EtScene *scene);
/* Pairs of right-angled arrows that share a stretch of line: with one target, or else with two. */
int count_shared_lines(EtScene *scene, bool same_target);
/* All of the above hold, and both counts are 0. */
void assert_readable(EtScene *scene);
