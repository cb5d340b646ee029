#pragma once

/* The diagram view of one editor, with its in-place editors, context menu, zoom buttons, minimap
 * and quick-entry bar. It shares the editor's selection and shows its problems.
 *
 * Its actions are in the group "canvas"; reach them from outside with
 * gtk_widget_activate_action(canvas, "canvas.arrange", NULL). Their keys work while the diagram has
 * the focus, and et_canvas_shortcuts() lists them. The window may want to offer these:
 *   canvas.quick-entry  <Control>K      canvas.zoom-in         <Control>plus
 *   canvas.arrange      <Control>L      canvas.zoom-out        <Control>minus
 *   canvas.new-state    N               canvas.zoom-reset      <Control>0
 *   canvas.edit         Return, F2      canvas.zoom-fit        F
 *   canvas.delete       Delete          canvas.zoom-selection  <Shift>F
 *   canvas.cut, canvas.copy, canvas.paste, canvas.duplicate, canvas.select-all
 * Undo, redo and find are the window's. Keys without <Control> are the canvas's own, and so are
 * <Control> with A C D G K L V X 0 plus minus.
 *
 * Signals:
 *   "transition-activated" (int handle)  an arrow or its label was clicked while simulating
 *   "breakpoint-toggled" (int handle)    the user asked for one on a state or transition, or off it
 *   "message" (const char *text)         plain text for a toast, such as why an edit was refused */

#include "diagram/paint/paint.h"
#include "editing/editor.h"

#include <gtk/gtk.h>

#define ET_TYPE_CANVAS (et_canvas_get_type())
G_DECLARE_FINAL_TYPE(EtCanvas, et_canvas, ET, CANVAS, GtkWidget)

GtkWidget *et_canvas_new(EtEditor *editor);

/* The way to the parent that is opened, for the window to place. */
GtkWidget *et_canvas_breadcrumb(EtCanvas *self);

void et_canvas_zoom_to_fit(EtCanvas *self);
/* Scrolls until a state, transition or note is in view. It does not select it. */
void et_canvas_reveal(EtCanvas *self, EtHandle handle);
/* Arranges the selected states, or all in view, in the background, as one step of undo. */
void et_canvas_arrange(EtCanvas *self);
/* Keeps what is being typed in place. Call it before saving, exporting, undoing or closing. */
void et_canvas_finish_editing(EtCanvas *self);

/* While simulating, a click on an arrow activates it. The rest
 * of panning, selecting and editing goes on working. */
void et_canvas_set_simulating(EtCanvas *self, bool simulating);

/* Puts a mark (ET_MARK_ACTIVE, TAKEN, ENABLED, BREAKPOINT, COVERED or UNCOVERED) on these records,
 * and takes it off all others. */
void et_canvas_set_mark(EtCanvas *self, EtMark mark, EtInts handles);
/* A few words beside a state or a label. NULL removes them. */
void et_canvas_set_caption(EtCanvas *self, EtHandle handle, const char *text);
void et_canvas_clear_captions(EtCanvas *self);
const EtMarks *et_canvas_marks(EtCanvas *self);

/* Where a record is in the widget: a state's or note's box, or a transition's label. False if it
 * is not drawn. */
bool et_canvas_locate(EtCanvas *self, EtHandle handle, EtRect *box);

/* The colours for the desktop's present style. */
const EtTheme *et_canvas_theme(void);

typedef struct {
    const char *action;
    const char *keys;  /* accelerators with spaces between, as GtkShortcutsShortcut takes them */
    const char *group; /* this and the title are untranslated: pass them through _() */
    const char *title;
} EtCanvasShortcut;

/* In the order of showing, ending on one whose action is NULL. */
const EtCanvasShortcut *et_canvas_shortcuts(void);
