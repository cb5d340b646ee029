#pragma once

/* A diagram as nested boxes and the arrows between them, with their text measured. The scene makes
 * it from a document, and it is all that layout/ and route/ see. */

#include "diagram/geometry/outline.h"
#include "diagram/geometry/spatial-index.h"
#include "diagram/geometry/typeset.h"

enum {
    ET_PADDING = 20,     /* between a parent's border and its children */
    ET_MARKER_ROOM = 20, /* more of it, to the left of an initial state */
    ET_TEXT_MARGIN = 10,
    ET_GLYPH_ROOM = 18, /* for a symbol beside a name or a row */
    ET_END_RADIUS = 7,  /* of what is drawn at an arrow's ends */
    ET_VARIABLES_ROW = -1,
    ET_NOTE_ROW = -2,
    /* Up to this many arrows, any change routes them all again, so that the picture depends on the
     * document alone. Beyond it, only those near the change are, and only once they are in view. */
    ET_FEW_ARROWS = 250,
};

/* Below this zoom, rows are not shown, and their state's name has their room. */
#define ET_LEAST_ZOOM_FOR_ROWS 0.55
#define ET_LEAST_ZOOM_FOR_PLAIN_NAMES 0.75

/* A line or more of text under a state's name. */
typedef struct {
    int moment;          /* an EtMoment, ET_VARIABLES_ROW or ET_NOTE_ROW */
    EtHandle transition; /* if not ET_NONE, the row is this one's label and has no text itself */
    EtText keyword, code;
    double top; /* from the top of the text */
} EtRow;

/* A state or a note. */
typedef struct {
    EtHandle handle, parent;
    EtHandle shown;  /* itself, or the collapsed state that hides it */
    int order, last; /* its place from back to front, and that of its last descendant */
    EtStateType type;
    bool note;
    bool tag;     /* only the name of a state outside the parent that is opened */
    bool open;    /* its children are drawn */
    bool initial; /* a marker points at it */
    bool stale;   /* its text must be measured again */
    EtInts children, transitions;
    EtInts arrows; /* those that are drawn to or from here */
    EtRect given;  /* position and least size, NAN where the layout may choose */
    EtText title;
    EtRect far_name; /* where its name was last painted from afar, from its top left */
    GArray *rows;    /* of EtRow, or NULL */
    double title_height, text_height; /* the first without rows, the second with them */
    double least_width, least_height;

    /* The layout sets the rest, but for the outline's shape. */
    bool has_guess;    /* it has chosen a position */
    bool guessed_size; /* the size in `guess` is in use, as some child has no position */
    EtRect guess;
    EtRect extent; /* what it covers, from its own origin */
    EtPoint origin;
    EtOutline outline;
} EtBox;

/* In the order in which they are routed. */
typedef enum {
    ET_ARROW_HIDDEN,
    ET_ARROW_ROW,    /* without a target: written inside its state */
    ET_ARROW_LINK,   /* between two states that are apart */
    ET_ARROW_NESTED, /* between a state and one inside it */
    ET_ARROW_INITIAL,
    ET_ARROW_LOOP,
    ET_ARROW_STUB, /* a pop, or another transition with nowhere to point */
} EtArrowKind;

/* A transition or, under a parent's handle, its initial marker. */
typedef struct {
    EtHandle handle;
    EtArrowKind kind;
    EtHandle from;
    EtInts to;       /* as they are shown, without repeats */
    EtHandle source; /* a transition's own ends, even if hidden; `targets` is borrowed */
    EtInts targets;
    int order;           /* in `arrow_order` */
    int lane, lanes;     /* among the links between the same two states, which are next in order */
    bool row;            /* it takes a row of its state, even while that is hidden */
    const GArray *bends; /* of EtPoint, from et_bend_base(); or NULL */
    const GArray *corners; /* likewise, with both ends, if it was given right angles by hand */
    bool measured, label_moved;
    EtPoint label_offset; /* if it was moved, from the middle of the arrow */
    EtText label;

    /* The router sets the rest. */
    bool routed, labelled;
    bool distant;                  /* so long, in so big a diagram, that it is drawn straight */
    bool crowded;                  /* its label covers something */
    double route_cost, label_cost; /* how far each is from having a clear place */
    GArray *points;                /* of EtPoint: every branch's */
    EtInts ends;                   /* where each branch stops in `points` */
    EtRect label_rect;
    EtRect bounds;
} EtArrow;

typedef struct EtGraph {
    GPtrArray *boxes, *arrows; /* by handle */
    EtInts box_order;          /* parents before their children, then notes; without the root */
    EtInts arrow_order;        /* those that are drawn */
    bool right_angled;         /* else arrows are straight or curved */
    bool textbook; /* curved, with labels beside the arrows, and bowed where they go both ways */
    /* A big diagram opens sooner if each label is measured only when first needed. */
    void (*measure_label)(gpointer owner, EtArrow *arrow);
    gpointer owner;
    EtSpatial *box_index, *arrow_index, *distant_index;
    EtRect box_bounds;
    int work;   /* steps of search in the latest routing, which keeps to a budget */
    bool rough; /* a layout is only being tried, so arrows are not untangled */
    bool
        steady; /* during a drag: as in a big diagram, only arrows near a change are routed again */
    bool reindex; /* the arrows are new, and not in their indexes yet */
} EtGraph;

EtGraph *et_graph_new(void);
void et_graph_free(EtGraph *graph);
void et_box_free(EtBox *box);
void et_arrow_free(EtArrow *arrow);

static inline bool et_graph_is_small(const EtGraph *graph)
{
    return graph->arrow_order.n <= ET_FEW_ARROWS;
}

static inline EtBox *et_box(const EtGraph *graph, EtHandle handle)
{
    return (guint)handle < graph->boxes->len ? graph->boxes->pdata[handle] : NULL;
}

static inline EtArrow *et_arrow(const EtGraph *graph, EtHandle handle)
{
    return (guint)handle < graph->arrows->len ? graph->arrows->pdata[handle] : NULL;
}

static inline bool et_box_holds(const EtBox *outer, const EtBox *inner)
{
    return inner->order >= outer->order && inner->order <= outer->last;
}

static inline bool et_box_is_loose(const EtBox *box)
{
    return isnan(box->given.x) || isnan(box->given.y);
}

/* Its origin, from its parent's. */
static inline EtPoint et_box_position(const EtBox *box)
{
    return (EtPoint){et_given_or(box->given.x, box->guess.x),
                     et_given_or(box->given.y, box->guess.y)};
}

/* The innermost state that holds both, which may be one of them, or the root. */
EtBox *et_common_ancestor(const EtGraph *graph, EtHandle a, EtHandle b);
/* What it covers, from its parent's origin. */
EtRect et_box_in_parent(const EtBox *box);
/* The height above its children. */
double et_box_header(const EtBox *box);
/* What its children need, from its origin, with its padding and text. */
EtRect et_box_contents(const EtGraph *graph, const EtBox *box);
/* The room before its name for the symbol of a final or parallel state. */
double et_box_glyph_room(const EtBox *box);
EtRect et_box_title_rect(const EtBox *box);
EtRect et_box_row_rect(const EtGraph *graph, const EtBox *box, const EtRow *row);
EtRect et_box_toggle_rect(const EtBox *box);

EtText *et_arrow_label(const EtGraph *graph, EtArrow *arrow);
/* Whether the line runs through its label, rather than beside it. */
bool et_arrow_wears_label(const EtGraph *graph, const EtArrow *arrow);
EtPolyline et_arrow_branch(const EtArrow *arrow, int branch);
/* Midway between the origins of a source and its first target, so that bends follow them. */
EtPoint et_bend_base(const EtGraph *graph, EtHandle source, EtInts targets);
/* Whether it is drawn between its own states, as what was shaped by hand assumes. */
bool et_arrow_shows_ends(const EtArrow *arrow);
bool et_arrow_is_right_angled(const EtGraph *graph, const EtArrow *arrow);
/* The bends that shape it. */
int et_arrow_n_bends(const EtArrow *arrow);
EtPoint et_arrow_bend(const EtGraph *graph, const EtArrow *arrow, int index);
/* The smallest rectangle around its states and bends. */
EtRect et_arrow_span(const EtGraph *graph, const EtArrow *arrow);
/* The state, or the root, that it should stay inside. */
const EtBox *et_arrow_room(const EtGraph *graph, const EtArrow *arrow);
/* The ring that a stub ends on. */
EtRect et_stub_ring(EtPolyline path);
