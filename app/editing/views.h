#pragma once

/* What an editor shows of its document: the whole machine, or the inside of one parent. */

#include "diagram/scene/scene.h"

typedef struct {
    EtHandle opened;         /* ET_ROOT for the whole machine */
    EtInts way_out;          /* the states around it, the nearest first, for when it is gone */
    EtScene *whole, *inside; /* NULL until they are asked for */
    bool whole_is_stale, inside_is_stale;
} EtViews;

/* Forgets the scenes, and shows the whole. */
void et_views_reset(EtViews *views);
void et_views_mark_stale(EtViews *views);

EtScene *et_views_whole(EtViews *views, const EtDocument *document);
EtScene *et_views_shown(EtViews *views, const EtDocument *document);

/* True if it was another. */
bool et_views_open(EtViews *views, const EtDocument *document, EtHandle parent);
/* Goes out until what is opened is still a parent, and holds all of the selection that is ever
 * drawn. True if it had to. */
bool et_views_lead_out(EtViews *views, const EtDocument *document, EtInts selection);

/* Edits expand a parent to place what they put in it. Inside that parent there is no call for it,
 * so this collapses again what was collapsed `before`. */
void et_views_keep_collapsed(const EtViews *views, EtDocument *document, const EtDocument *before,
                             EtInts selection);
