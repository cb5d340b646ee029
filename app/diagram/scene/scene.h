#pragma once

/* Where everything in a document is drawn. One scene serves the screen, hit-testing and export.
 * It takes any document, drafts with errors too. All coordinates here are absolute.
 *
 * A state's x and y are its origin, measured from its parent's origin. Its box starts there, is at
 * least `width` by `height`, and grows on any side to hold its text and its children, so moving or
 * editing one state never moves another.
 *
 * States without a position are given one by the scene, which keeps it from update to update.
 * Arrows and labels are worked out when first needed, which is why queries take a mutable scene.
 * A scene belongs to the thread that made it. */

#include "diagram/geometry/geometry.h"
#include "model/document.h"

typedef struct EtScene EtScene;
typedef struct EtGraph EtGraph;

enum {
    ET_STATE_WIDTH = 80, /* of a state with a short name and no code */
    ET_STATE_HEIGHT = 40,
    ET_HANDLE_REACH = 6, /* in screen pixels, as is the next */
    ET_LEAST_WIDTH_FOR_HANDLES = 20,
};

/* The scene keeps its own snapshot of the document. */
EtScene *et_scene_new(const EtDocument *document);
/* The same, before anything has its place: for a caller that runs et_layout() itself. */
EtScene *et_scene_new_unplaced(const EtDocument *document);
/* Only one parent, even if collapsed, with its inside, where they are in the whole diagram. Arrows
 * from and to other states end on tags around it. ET_ROOT gives the whole. Pin the document first,
 * and update the scene only while it has that state. */
EtScene *et_scene_new_inside(const EtDocument *document, EtHandle parent);
/* Catches up with a later or earlier version of the same document. Another needs a new scene. */
void et_scene_update(EtScene *scene, const EtDocument *document);
/* During a drag, arrows that a change does not touch stay as they are. */
void et_scene_set_steady(EtScene *scene, bool steady);
void et_scene_free(EtScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtScene, et_scene_free)

const EtDocument *et_scene_document(const EtScene *scene);
EtGraph *et_scene_graph(const EtScene *scene);

/* All that is drawn; empty for an empty document. Cheap, and approximate for a big one. */
EtRect et_scene_bounds(EtScene *scene);
/* The same, at the cost of routing every arrow. */
EtRect et_scene_exact_bounds(EtScene *scene);

/* A state's or a note's box, or the extent of a transition with its label. False if the record is
 * not drawn, as inside a collapsed state. */
bool et_scene_box(EtScene *scene, EtHandle handle, EtRect *rect);
/* The record itself if it is drawn, else the collapsed state that hides it, else ET_NONE. For a
 * state's own variable, that state. */
EtHandle et_scene_shown_as(const EtScene *scene, EtHandle handle);
/* Where a state's name, a transition's label or a note's text is, for editing in place. For a
 * transition without a label, a small box where it would go. */
bool et_scene_text_box(EtScene *scene, EtHandle handle, EtRect *rect);
/* The point from which a state's children are measured; (0, 0) for ET_ROOT. */
EtPoint et_scene_origin(const EtScene *scene, EtHandle state);
/* The part of a state's box below its text and inside its padding: a child there does not make it
 * grow. It may have no height. */
EtRect et_scene_interior(const EtScene *scene, EtHandle state);
/* Where the line from a state's centre to a point leaves its outline. */
EtPoint et_scene_border_point(const EtScene *scene, EtHandle state, EtPoint toward);

/* A transition has a branch for each target that is drawn. The first runs from the source, and the
 * others fork off it. A pop has a short stub; any other without a target is a row of text in its
 * state, and its branch is the dash before that. Paths last until the next update. */
int et_scene_n_branches(EtScene *scene, EtHandle transition);
EtPolyline et_scene_branch(EtScene *scene, EtHandle transition, int branch);

/* The view inside a parent */

/* Whether a record is that parent or inside it, or is a transition that leads there. */
bool et_view_holds(const EtDocument *document, EtHandle opened, EtHandle handle);
/* What a state, or the machine, is called on the way to a view. */
const char *et_crumb(const EtDocument *document, EtHandle state);
/* ET_ROOT for the whole diagram. */
EtHandle et_scene_opened(const EtScene *scene);
/* Whether a state is outside, and drawn as a tag. */
bool et_scene_is_tag(const EtScene *scene, EtHandle handle);
/* The state outside that a transition comes from or leads to, or ET_NONE. */
EtHandle et_scene_far_end(const EtScene *scene, EtHandle transition);
/* The arrows from and to a state that is drawn. Borrowed. */
EtInts et_scene_arrows_at(const EtScene *scene, EtHandle state);

/* Hit-testing */

typedef enum {
    ET_PART_NONE,
    ET_PART_BODY,   /* of a state */
    ET_PART_TITLE,  /* a state's name */
    ET_PART_CODE,   /* a state's code; `index` is the EtMoment, or -1 for its variables */
    ET_PART_BORDER, /* near a state's outline, inside or out: where an arrow is drawn from */
    ET_PART_TOGGLE, /* the button that collapses or expands a parent */
    ET_PART_RESIZE, /* a corner of a selected state, or a side of a note; `index` is EtSides */
    ET_PART_ARROW,  /* `index` is where et_scene_insert_bend() would put a bend made here */
    ET_PART_TAIL,   /* of a selected transition */
    ET_PART_HEAD,   /* of a selected transition; `index` is the position in `to.states` */
    ET_PART_BEND,   /* of a selected transition; `index` is the position in `bends` */
    ET_PART_LABEL,
    ET_PART_NOTE,
    ET_PART_INITIAL, /* the initial marker; the handle is the state that it points at */
    ET_PART_TAG,     /* only from the tools: the handle is an arrow, and `index` the tag's state */
    ET_PART_ADD,     /* likewise: the button that adds a connected state; `index` is EtSides */
} EtPart;

typedef enum {
    ET_SIDE_LEFT = 1,
    ET_SIDE_RIGHT = 2,
    ET_SIDE_TOP = 4,
    ET_SIDE_BOTTOM = 8,
} EtSides;

typedef struct {
    EtPart part;
    EtHandle handle; /* ET_NONE on empty space */
    int index;
} EtHit;

typedef void (*EtHandleVisitor)(gpointer data, EtPoint place, EtHit hit);

/* What is at a point. `zoom` is screen pixels per unit. Only what is in `selection` has handles,
 * and they win within ET_HANDLE_REACH. */
EtHit et_scene_hit(EtScene *scene, EtPoint point, double zoom, EtInts selection);
/* Visits the handles that a drawn box or a routed transition has when it is selected. */
void et_scene_each_handle(const EtScene *scene, EtHandle selected, EtHandleVisitor visit,
                          gpointer data);
/* The innermost state whose box, grown by `margin`, holds the point, or ET_ROOT. States in
 * `ignored`, and those inside them, do not count. */
EtHandle et_scene_state_at(EtScene *scene, EtPoint point, double margin, EtInts ignored);
/* The states, transitions and notes wholly inside an area, as for a marquee. Free the list. */
EtInts et_scene_enclosed(EtScene *scene, EtRect area);
/* The states and notes that overlap an area, from back to front. Free the list. */
EtInts et_scene_boxes_in(EtScene *scene, EtRect area);
/* Likewise the arrows, routed. An initial marker goes by its parent's handle. */
EtInts et_scene_arrows_in(EtScene *scene, EtRect area);
/* Whether the line or the label of any arrow lies in an area. */
bool et_scene_arrows_meet(EtScene *scene, EtRect area);

/* Edits in absolute coordinates. Each changes `document` and not the scene. They measure against
 * the scene as it stands, so calling one again and again during a drag does not add up. */

/* Sets a state's or a note's x and y as they are stored. Other records are left alone. */
void et_set_position(EtDocument *document, EtHandle handle, EtPoint position);
/* Writes into the document the positions that the scene chose for states and notes without one.
 * Call it at the start of any edit of geometry, so that the file reopens as it looked. */
void et_scene_pin(const EtScene *scene, EtDocument *document);
/* Puts the top left of a state's or note's box at `corner`; children go with it. The state's
 * parent is read from `document`, so this also serves after et_document_set_owner(). */
void et_scene_move(const EtScene *scene, EtDocument *document, EtHandle handle, EtPoint corner);
/* Gives a state this box, or the nearest that holds its contents; its children stay where they
 * are. A note takes only the left side and the width. */
void et_scene_resize(const EtScene *scene, EtDocument *document, EtHandle handle, EtRect rect);

/* Bends are stored as offsets from the point midway between the origins of the source and the
 * first target, so they follow the states. An arrow passes smoothly through its bends. */
void et_scene_insert_bend(const EtScene *scene, EtDocument *document, EtHandle transition,
                          int index, EtPoint point);
void et_scene_move_bend(const EtScene *scene, EtDocument *document, EtHandle transition, int index,
                        EtPoint point);
void et_transition_remove_bend(EtTransition *transition, int index);
/* Whether an arrow is shaped by moving its segments rather than by bends. */
bool et_scene_has_segments(EtScene *scene, EtHandle transition);
/* Gives it the corners of `path`, with the segment that ends at point `index` moved to pass
 * `point`. An end segment that leaves the side of its state gets another, from the next side. */
void et_scene_move_segment(const EtScene *scene, EtDocument *document, EtHandle transition,
                           EtPolyline path, int index, EtPoint point);
/* label_dx and label_dy run from the middle of the arrow to the centre of the label. */
void et_scene_move_label(EtScene *scene, EtDocument *document, EtHandle transition, EtPoint centre);
/* Forgets the bends and the label's place, so that both are automatic again. */
void et_transition_reset_route(EtTransition *transition);
