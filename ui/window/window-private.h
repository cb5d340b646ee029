#pragma once

#include "modes/mode.h"
#include "widgets/controls.h"
#include "window/window.h"

struct _EtWindow {
    AdwApplicationWindow parent_instance;
    EtEditor *editor;
    EtDocumentFile *file;
    const EtWindowMode *mode; /* NULL in Edit */
    GActionMap *actions;
    EtCanvas *canvas;
    GtkWidget *outline, *inspector, *problems, *code_view;

    GtkStack *pages, *views, *side, *bottom;
    AdwFlap *left_flap, *side_flap;
    GtkWidget *breadcrumb, *welcome, *document_start, *document_end, *modes, *edit_button;
    GtkPaned *rows;
    GtkLabel *name_label, *problems_label;
    GtkImage *problems_icon;
    GtkMenuButton *export_button, *automaton_button;
    AdwSplitButton *open_button;
    AdwToastOverlay *toasts;

    bool has_document;
    GQueue openings; /* the one under way first */
    bool closing;    /* once the saves that are under way are done */
    bool asks_to_reload, asks_to_close, discarding;
};

/* window.c */
/* Takes the document. */
void et_window_show_document(EtWindow *self, EtDocument *document);
void et_window_update_title(EtWindow *self);
void et_window_toast(EtWindow *self, const char *text);
/* The same with a button, and time to read it. */
void et_window_offer(EtWindow *self, const char *text, const char *label, const char *action);
/* An empty name returns to the view that is shown. */
void et_window_show_view(EtWindow *self, const char *name);
/* Keeps whatever is being typed. */
void et_window_finish_editing(EtWindow *self);

/* window-files.c */
void et_window_set_up_files(EtWindow *self);
/* Shows a document that has no file, here if the window is still empty. Takes the document. */
EtWindow *et_window_present_new(EtWindow *self, EtDocument *document);
EtWindow *et_window_with_file(EtWindow *self, const char *path);
/* True if it must stay open for now: to finish saving, or to ask about changes. */
bool et_window_ask_before_closing(EtWindow *self);

/* window-export.c and window-automata.c */
void et_window_set_up_export(EtWindow *self);
void et_window_set_up_automata(EtWindow *self);

/* window-sidebars.c */
void et_window_set_up_sidebars(EtWindow *self);
/* Sets the widths at which they fold, which depend on the mode. */
void et_window_share_width(EtWindow *self);
/* Closes those that lie over the view. */
void et_window_uncover_view(EtWindow *self);

/* window-modes.c */
void et_window_set_up_modes(EtWindow *self);
/* A name that no mode has is Edit. */
void et_window_show_mode(EtWindow *self, const char *name);
