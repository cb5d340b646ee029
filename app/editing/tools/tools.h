#pragma once

/* What the pointer does on a diagram. Events come in diagram units from any toolkit, or from a
 * test; each press, drag and release becomes at most one step of undo. */

#include "editing/commands/in-place.h"
#include "editing/editor.h"
#include "editing/structure/align.h"
#include "editing/structure/pieces.h"

typedef struct EtTools EtTools;

typedef struct {
    EtPoint at;
    double zoom;
    bool shift;   /* adds to the selection; while moving, keeps the parent */
    bool control; /* adds to the selection; while dragging, turns snapping off */
} EtPointer;

typedef enum {
    ET_SLIDES_NOT,
    ET_SLIDES_ACROSS,
    ET_SLIDES_DOWN,
} EtSlide;

/* What the tools show over the diagram. */
typedef struct {
    EtHit hover;
    EtHandle target; /* the state that a release would drop into or connect to */
    bool has_marquee, has_arrow, has_ghost;
    EtRect marquee;
    EtPoint arrow_from, arrow_to;
    EtRect ghost; /* a state that a release would make, or one held over another */
    EtGuide guides[2];
    EtSlide slide; /* the way that a drag moves the segment of an arrow under the pointer */
} EtFeedback;

/* What the view should do after an event. */
typedef struct {
    EtInPlace edit, edit_next; /* text to type in place, and more once that is accepted */
    bool is_new;               /* the text belongs to what the latest step made */
    EtHandle activated;        /* a transition clicked while simulating */
    EtHandle revealed;         /* a state to scroll to */
} EtRequest;

EtTools *et_tools_new(EtEditor *editor);
void et_tools_free(EtTools *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtTools, et_tools_free)

/* The editor's. Ask again after any change. */
EtScene *et_tools_scene(EtTools *tools);
const EtFeedback *et_tools_feedback(const EtTools *tools);
void et_tools_set_simulating(EtTools *tools, bool simulating);

/* What is under the pointer. A tag stands for its first arrow. */
EtHit et_tools_hit(EtTools *tools, EtPointer pointer);
/* `clicks` is 2 for the second press of a double click. */
EtRequest et_tools_press(EtTools *tools, EtPointer pointer, int clicks);
void et_tools_motion(EtTools *tools, EtPointer pointer);
EtRequest et_tools_release(EtTools *tools, EtPointer pointer);
/* Starts a drag of something new, which motion and release then carry on. */
void et_tools_pick_up(EtTools *tools, EtPiece piece);
/* Abandons a drag, leaving the document as it was before. False if there was none. */
bool et_tools_cancel(EtTools *tools);
bool et_tools_is_dragging(const EtTools *tools);

enum {
    ET_ADDER_RADIUS = 8, /* in screen pixels */
};

/* Visits the buttons round the one selected state that add a connected state. They keep off arrows,
 * labels and other states, and a side without room has none. */
void et_tools_each_adder(EtTools *tools, double zoom, EtHandleVisitor visit, gpointer data);

/* The open parent whose box holds a point, or else the one that is opened: where something put
 * there belongs. */
EtHandle et_tools_parent_at(EtTools *tools, EtPoint point);
