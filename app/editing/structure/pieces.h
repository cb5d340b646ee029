#pragma once

/* What the palette draws. */

#include "diagram/scene/scene.h"

typedef enum {
    ET_PIECE_STATE,
    ET_PIECE_PARENT,
    ET_PIECE_REGION,
    ET_PIECE_CHOICE,
    ET_PIECE_FINAL,
    ET_PIECE_HISTORY,
    ET_PIECE_NOTE,
    ET_N_PIECES,
} EtPiece;

/* Whether this kind of machine has it, and the view of `opened` would show it. */
bool et_piece_suits(const EtDocument *document, EtHandle opened, EtPiece piece);
/* Roughly the box of one that is put at a point. */
EtRect et_piece_box(EtPiece piece, EtPoint centre);
/* The state that gains a region which is given to `state`: itself, or the parent of a region.
 * ET_NONE if it cannot have any. */
EtHandle et_region_host(const EtScene *scene, EtHandle state);

/* These return what should be named next. A region that has no state to go in comes with another,
 * in a new parallel state. */
EtHandle et_new_piece_at(EtScene *scene, EtDocument *document, EtPiece piece, EtHandle parent,
                         EtPoint centre);
/* At a free place beside the state `near`, or inside it where that is more likely meant. For
 * ET_NONE it goes near `spot`, in `parent`. */
EtHandle et_new_piece_near(EtScene *scene, EtDocument *document, EtPiece piece, EtHandle near,
                           EtHandle parent, EtPoint spot);
