#pragma once

#include "editing/tools/tools.h"

/* One kind of drag. If it `edits`, it runs inside a gesture of the editor. `start` and `finish` may
 * be NULL; `finish` is not called for a drag that is abandoned. */
typedef struct {
    bool edits;
    void (*start)(EtTools *tools);
    void (*drag)(EtTools *tools, EtPointer pointer);
    void (*finish)(EtTools *tools, EtPointer pointer);
    GDestroyNotify free_data;
} EtTool;

struct EtTools {
    EtEditor *editor;
    bool simulating;
    EtFeedback feedback;

    bool pressed;
    EtPointer press;
    double farthest;   /* that the pointer has been from there, in pixels */
    EtHit hit;         /* what the press was on */
    bool was_selected; /* whether that was selected before it */

    const EtTool *tool;   /* of the drag under way, or NULL */
    EtDocument *document; /* for that tool to change */
    gpointer data;        /* its own */
    EtInts kept;          /* the selection that a marquee adds to */
    EtRect start_box;     /* of what it drags */
    EtRequest request;    /* what it asks of the view at its finish */
    EtPiece piece;        /* what has been picked up */
};

extern const EtTool et_move_tool, et_marquee_tool;
extern const EtTool et_connect_tool, et_head_tool, et_tail_tool, et_initial_tool;
extern const EtTool et_resize_tool, et_bend_tool, et_label_tool;
extern const EtTool et_place_tool;

EtHit et_hit_adder(EtTools *tools, EtPointer pointer);
/* Adds a state, and a transition to it, on the side whose button was pressed. */
EtRequest et_add_connected(EtTools *tools, EtDocument *document);
EtSlide et_slide_at(EtScene *scene, EtHit hit, EtPoint point);

/* How far the pointer is from the press. */
static inline EtPoint et_tools_travel(const EtTools *tools, EtPointer pointer)
{
    return et_step(pointer.at, tools->press.at, -1);
}
