#pragma once

/* The inside of a scene, shared by the files of diagram/. */

#include "diagram/geometry/outline.h"
#include "diagram/geometry/spatial-index.h"
#include "diagram/geometry/typeset.h"
#include "diagram/scene/scene.h"

enum {
    ET_PADDING = 20,     /* between a parent's border and its children */
    ET_MARKER_ROOM = 20, /* more of it, to the left of an initial state */
    ET_TEXT_MARGIN = 10,
    ET_GLYPH_ROOM = 18, /* for a symbol beside a name or a row */
    ET_VARIABLES_ROW = -1,
    /* Up to this many arrows, any change routes them all again, so that the picture depends on the
     * document alone. Beyond it, only those near the change are, and only once they are in view. */
    ET_FEW_ARROWS = 150,
};

/* A line or more of text under a state's name. */
typedef struct {
    int moment;          /* an EtMoment, or ET_VARIABLES_ROW */
    EtHandle transition; /* if not ET_NONE, the row is this one's label and has no text itself */
    EtText keyword, code;
    double top; /* from the top of the text */
} EtRow;

/* A state or a note. */
typedef struct {
    EtHandle handle, parent;
    EtHandle shown;    /* itself, or the collapsed state that hides it */
    int order, last;   /* its place from back to front, and that of its last descendant */
    bool open;         /* its children are drawn */
    bool initial;      /* a marker points at it */
    bool stale;        /* its text must be measured again */
    bool has_guess;    /* the scene has chosen a position */
    bool guessed_size; /* the size in `guess` is in use, as some child has no position */
    EtRect given;      /* from the record, NAN where it is silent */
    EtRect guess;
    EtRect extent; /* the box, from its own origin */
    EtPoint origin;
    EtOutline outline;
    double least_width, least_height;
    double title_height, text_height; /* the first without rows, the second with them */
    EtInts children, transitions, variables;
    EtInts arrows;        /* those that start or end here */
    const EtState *state; /* NULL for a note */
    EtText title;
    GArray *rows; /* of EtRow, or NULL */
} EtFigure;

/* In the order in which they are routed. */
typedef enum {
    ET_ARROW_HIDDEN,
    ET_ARROW_ROW, /* without a target: written inside its state */
    ET_ARROW_LINK,
    ET_ARROW_NESTED, /* between a state and one inside it */
    ET_ARROW_INITIAL,
    ET_ARROW_LOOP,
    ET_ARROW_STUB, /* a pop, or another transition with nowhere to point */
    ET_N_ARROW_KINDS,
} EtArrowKind;

/* A transition or, under a parent's handle, its initial marker. */
typedef struct {
    EtHandle handle;
    EtArrowKind kind;
    EtHandle from;
    EtInts to;       /* as they are shown, without repeats */
    int order;       /* in `arrow_order` */
    int lane, lanes; /* among the links between the same two states, which are next in order */
    bool distant;    /* so long, in so big a document, that it is simply drawn straight */
    bool row;        /* it takes a row of its state, even while that is hidden */
    bool worded, routed, labelled;
    double route_cost, label_cost; /* how far each is from having a clear place */
    GArray *points;                /* of EtPoint: every branch's */
    EtInts ends;                   /* where each branch stops in `points` */
    EtText label;
    EtRect label_box;
    EtRect bounds;
} EtArrow;

struct EtScene {
    EtDocument *document;
    EtFonts *fonts;
    bool automaton;
    GPtrArray *figures, *arrows; /* by handle */
    EtInts figure_order;         /* parents before their children, then notes; without the root */
    EtInts arrow_order;          /* those that are drawn */
    EtSpatial *figure_index, *arrow_index, *distant_index;
    EtRect figure_bounds;
    bool settled; /* every arrow is routed and labelled */
    bool reindex; /* the arrows are new, and not in their indexes yet */
};

static inline EtFigure *et_figure(const EtScene *scene, EtHandle handle)
{
    return (guint)handle < scene->figures->len ? scene->figures->pdata[handle] : NULL;
}

static inline EtArrow *et_arrow(const EtScene *scene, EtHandle handle)
{
    return (guint)handle < scene->arrows->len ? scene->arrows->pdata[handle] : NULL;
}

static inline bool et_figure_holds(const EtFigure *outer, const EtFigure *inner)
{
    return inner->order >= outer->order && inner->order <= outer->last;
}

static inline bool et_figure_is_loose(const EtFigure *figure)
{
    return isnan(figure->given.x) || isnan(figure->given.y);
}

/* Its origin, from its parent's. */
static inline EtPoint et_figure_position(const EtFigure *figure)
{
    return (EtPoint){isnan(figure->given.x) ? figure->guess.x : figure->given.x,
                     isnan(figure->given.y) ? figure->guess.y : figure->given.y};
}

static inline bool et_scene_is_small(const EtScene *scene)
{
    return scene->arrow_order.n <= ET_FEW_ARROWS;
}

static inline double et_grid_up(double value)
{
    return ceil(value / ET_GRID - 1e-6) * ET_GRID;
}

static inline double et_grid_round(double value)
{
    return round(value / ET_GRID) * ET_GRID + 0.0; /* never -0 */
}

/* A number from a file, kept within what cairo can draw. NAN stays NAN. */
static inline double et_bounded(double value)
{
    return isnan(value) ? value : et_clamp(value, -2e6, 2e6);
}

/* scene.c */

/* A scene whose text is measured, but in which nothing has its place yet. */
EtScene *et_scene_new_unplaced(const EtDocument *document);

/* structure.c */

/* Works out from the document what is inside what, what is hidden, and what each arrow joins. */
void et_structure_build(EtScene *scene);
void et_figure_free(EtFigure *figure);
void et_arrow_free(EtArrow *arrow);
/* The innermost state that holds both, which may be one of them, or the root. */
EtFigure *et_common_ancestor(const EtScene *scene, EtHandle a, EtHandle b);

/* wording.c */

void et_figure_word(EtScene *scene, EtFigure *figure);
EtText *et_arrow_text(EtScene *scene, EtArrow *arrow);

/* boxes.c */

/* Sets a figure's extent from its text and its children's extents. */
void et_figure_fit(const EtScene *scene, EtFigure *figure);
/* Fits and positions every figure, and unsettles the arrows that this affects. */
void et_boxes_update(EtScene *scene);
/* What a state's children need, from its origin, with its padding and text. */
EtRect et_figure_contents(const EtScene *scene, const EtFigure *figure);
bool et_figure_is_region(const EtScene *scene, const EtFigure *figure);
/* The room before its name for the symbol of a final or parallel state. */
double et_figure_glyph_room(const EtFigure *figure);
EtRect et_figure_title_box(const EtFigure *figure);
EtRect et_figure_row_box(const EtScene *scene, const EtFigure *figure, const EtRow *row);
EtRect et_figure_toggle_box(const EtFigure *figure);
/* The places of a selected figure's handles; gives how many. */
int et_figure_handles(const EtFigure *figure, EtPoint places[4], int sides[4]);

/* arrows.c */

void et_arrow_unsettle(EtScene *scene, EtArrow *arrow);
void et_arrows_unsettle_near(EtScene *scene, EtRect area);
void et_arrows_settle_all(EtScene *scene);
/* Routes and labels the arrows in an area, and lists them in order. The caller frees the list. */
EtInts et_arrows_in(EtScene *scene, EtRect area);
/* The arrow of a transition that is drawn, routed and labelled; else NULL. */
EtArrow *et_arrow_settled(EtScene *scene, EtHandle transition);
EtPolyline et_arrow_branch(const EtArrow *arrow, int branch);
/* The bends that shape it: none while a collapsed state hides one of its ends. */
int et_arrow_n_bends(const EtScene *scene, const EtArrow *arrow);
