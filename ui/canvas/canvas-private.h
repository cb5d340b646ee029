#pragma once

#include "canvas/canvas.h"
#include "editing/tools/tools.h"
#include "editing/tools/viewport.h"
#include "widgets/controls.h"

/* Text being typed in place. */
typedef struct {
    EtInPlace piece; /* of kind ET_IN_PLACE_NONE while there is none */
    EtInPlace next;
    bool is_new;
    guint revision; /* of the step that made it */
} EtTyping;

struct _EtCanvas {
    GtkWidget parent_instance;
    EtEditor *editor;
    EtTools *tools;
    EtMarks *marks;
    GActionMap *actions;
    bool simulating;

    EtViewport view;
    bool keeps_fit; /* until the user does anything, the view follows the widget's size */
    EtHandle opened;
    EtViewport whole_view; /* to go back to from inside a parent; all zero to fit */
    EtInts active;
    bool follows;

    /* Input, in pixels */
    EtPoint pointer;
    GdkModifierType modifiers;
    bool pointer_inside, space_held, panning;
    double pinch_zoom;
    guint edge_tick;
    gint64 edge_time;
    bool has_spot; /* whether an action comes from a menu opened at `spot`, in the diagram */
    EtPoint spot, paste_spot;

    EtTyping typing;
    guint nudge_revision;
    bool arranges_all;
    cairo_surface_t *minimap_cache;

    GtkWidget *root, *overlay, *area, *minimap, *hint, *progress, *zoom_label, *field, *field_frame,
        *field_message;
    GtkWidget *quick_bar, *offers, *menu, *breadcrumb, *crumbs, *follow_button;
    GtkWidget *palette;
    GtkBuilder *menus;
};

static inline const EtDocument *et_canvas_document(EtCanvas *self)
{
    return et_editor_document(self->editor);
}

static inline EtScene *et_canvas_scene(EtCanvas *self)
{
    return et_tools_scene(self->tools);
}

/* canvas.c */
/* The latest record selected, or ET_NONE. */
EtHandle et_canvas_subject(EtCanvas *self);
void et_canvas_view_changed(EtCanvas *self);
void et_canvas_zoom_about(EtCanvas *self, double zoom, EtPoint pixel);
void et_canvas_select_and_reveal(EtCanvas *self, EtHandle handle);
/* The same for several records. */
void et_canvas_select_new(EtCanvas *self, EtInts handles);
void et_canvas_tell(EtCanvas *self, const char *message);
void et_canvas_tell_problem(EtCanvas *self, const EtDiagnostics *problems);
/* Where something new goes: at an open menu, else the pointer, else the middle of the view. */
EtPoint et_canvas_spot(EtCanvas *self);

/* canvas-breadcrumb.c */
void et_canvas_init_breadcrumb(EtCanvas *self);
/* Does nothing for what is not a parent. */
void et_canvas_open(EtCanvas *self, EtHandle parent);
void et_canvas_note_active(EtCanvas *self, EtInts states);
void et_canvas_toggle_following(EtCanvas *self);

/* canvas-paint.c */
/* Gives style sheets the theme's @enabled_color. Call it once. */
void et_canvas_share_colors(void);
void et_canvas_paint(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer canvas);

/* canvas-palette.c */
void et_canvas_init_palette(EtCanvas *self);
void et_canvas_update_palette(EtCanvas *self);

/* canvas-minimap.c */
void et_canvas_init_minimap(EtCanvas *self);
void et_canvas_update_minimap(EtCanvas *self, bool diagram_changed);

/* canvas-input.c */
void et_canvas_init_input(EtCanvas *self);
/* Shows the tools' feedback. */
void et_canvas_follow_tools(EtCanvas *self);

/* canvas-typing.c */
void et_canvas_init_typing(EtCanvas *self);
void et_canvas_start_typing(EtCanvas *self, EtRequest request);
void et_canvas_abandon_typing(EtCanvas *self);

/* canvas-offers.c */
void et_canvas_init_offers(EtCanvas *self);

/* canvas-actions.c, canvas-keys.c and canvas-menu.c */
void et_canvas_init_actions(EtCanvas *self);
void et_canvas_update_actions(EtCanvas *self);
/* Commits the open gesture, and lets the user type the text of what it made. */
void et_canvas_commit_and_name(EtCanvas *self, EtHandle made);
/* The selected state, or the source of the selected transition, or ET_NONE. */
EtHandle et_canvas_state_at_hand(EtCanvas *self);
void et_canvas_init_keys(EtCanvas *self);
void et_canvas_init_menu(EtCanvas *self);
/* For what is at a pixel, which it selects. */
void et_canvas_open_menu(EtCanvas *self, EtPoint pixel);
void et_canvas_open_menu_on_selection(EtCanvas *self);

/* canvas-clipboard.c */
void et_canvas_copy(EtCanvas *self);
void et_canvas_paste(EtCanvas *self);
void et_canvas_stop_pasting(EtCanvas *self);

/* canvas-arrange.c */
/* False if nothing was being arranged. */
bool et_canvas_stop_arranging(EtCanvas *self);
