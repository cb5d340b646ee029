#include "editing/structure/pieces.h"

#include "base/text.h"
#include "diagram/arrange.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *name; /* NULL for the usual one */
    EtStateType type;
    double width, height;
} pieces[ET_N_PIECES] = {
    [ET_PIECE_STATE] = {NULL, ET_STATE_NORMAL, ET_STATE_WIDTH, ET_STATE_HEIGHT},
    [ET_PIECE_PARENT] = {N_("Group"), ET_STATE_NORMAL, 280, 160},
    [ET_PIECE_REGION] = {N_("Group"), ET_STATE_NORMAL, 280, 320},
    [ET_PIECE_CHOICE] = {N_("Choice"), ET_STATE_CHOICE, ET_STATE_WIDTH, ET_STATE_HEIGHT},
    [ET_PIECE_FINAL] = {N_("Final"), ET_STATE_FINAL, ET_STATE_WIDTH, ET_STATE_HEIGHT},
    [ET_PIECE_HISTORY] = {N_("History"), ET_STATE_HISTORY, ET_STATE_HEIGHT, ET_STATE_HEIGHT},
    [ET_PIECE_NOTE] = {NULL, ET_STATE_NORMAL, ET_STATE_WIDTH, ET_STATE_HEIGHT},
};

bool et_piece_suits(const EtDocument *document, EtHandle opened, EtPiece piece)
{
    if (piece == ET_PIECE_NOTE)
        return opened == ET_ROOT;
    return piece == ET_PIECE_STATE || et_traits(document)->nests;
}

EtRect et_piece_box(EtPiece piece, EtPoint centre)
{
    EtRect box = et_rect_around(centre, pieces[piece].width, pieces[piece].height);
    return (EtRect){et_on_grid(box.x), et_on_grid(box.y), box.width, box.height};
}

EtHandle et_region_host(const EtScene *scene, EtHandle state)
{
    const EtDocument *document = et_scene_document(scene);
    if (state <= ET_ROOT || et_scene_is_tag(scene, state) || !et_can_hold_states(document, state))
        return ET_NONE;
    EtHandle parent = et_owner(document, state);
    bool is_region = et_document_state(document, parent)->type == ET_STATE_PARALLEL &&
                     et_document_state(document, state)->type != ET_STATE_PARALLEL;
    return is_region && parent != ET_ROOT && state != et_scene_opened(scene) ? parent : state;
}

/* Turns a new state into the piece. */
static EtHandle shape(EtDocument *document, EtPiece piece, EtHandle handle)
{
    if (pieces[piece].name) {
        g_autofree char *id = et_unique_id(document, _(pieces[piece].name));
        et_text_set(&((EtState *)et_document_edit(document, handle))->id, id);
    }
    et_set_state_type(document, handle, pieces[piece].type);
    if (piece == ET_PIECE_REGION)
        et_add_region(document, handle);
    if (piece == ET_PIECE_PARENT) {
        EtState *state = et_document_edit(document, handle);
        state->width = pieces[piece].width;
        state->height = pieces[piece].height;
    }
    return handle;
}

EtHandle et_new_piece_at(EtScene *scene, EtDocument *document, EtPiece piece, EtHandle parent,
                         EtPoint centre)
{
    EtPoint corner = et_rect_corner(et_piece_box(piece, centre));
    if (piece == ET_PIECE_NOTE)
        return et_new_note_at(document, corner);
    EtHandle state = et_new_state_at(scene, document, parent, centre);
    et_scene_move(scene, document, state, corner);
    return shape(document, piece, state);
}

/* An empty parent is waiting for its first state, and a history is of the parent that holds it. */
static bool goes_inside(EtScene *scene, EtPiece piece, EtHandle state)
{
    return et_is_open_parent(scene, state) &&
           (piece == ET_PIECE_HISTORY || !et_has_children(et_scene_document(scene), state));
}

EtHandle et_new_piece_near(EtScene *scene, EtDocument *document, EtPiece piece, EtHandle near,
                           EtHandle parent, EtPoint spot)
{
    if (piece == ET_PIECE_REGION && et_region_host(scene, near) != ET_NONE)
        return et_add_region(document, et_region_host(scene, near));
    EtHandle made;
    if (piece == ET_PIECE_NOTE || near == ET_NONE || near == et_scene_opened(scene) ||
        et_scene_is_tag(scene, near))
        made = et_new_piece_at(scene, document, piece, parent, spot);
    else if (goes_inside(scene, piece, near))
        made = shape(document, piece, et_new_state(document, near, NULL));
    else
        made = shape(document, piece,
                     et_new_state_near(document, et_owner(document, near), NULL, near, NULL));
    et_move_clear(document, (EtInts){&made, 1}, et_owner(document, made));
    return made;
}
