#pragma once

#include "codegen/targets.h"
#include "editing/drafts.h"
#include "modes/watch/watch.h"
#include "window/window.h"

#define ET_UNNAMED_MACHINE "machine"

struct _EtWindow {
    AdwApplicationWindow parent_instance;
    EtEditor *editor;
    EtSimulator *simulator;
    EtWatch *watch;
    EtCanvas *canvas;
    GtkWidget *outline, *inspector, *problems, *code_view, *proof_panel, *tape_panel;

    GtkStack *pages, *views, *side, *bottom;
    bool outline_gave_way; /* to the simulator, in a narrow window */
    GtkWidget *left, *welcome, *document_start, *document_end, *modes;
    GtkPaned *rows;
    GtkLabel *name_label, *problems_label;
    GtkImage *problems_icon;
    GtkToggleButton *edit_button, *simulate_button, *tape_button, *prove_button, *watch_button;
    GtkMenuButton *export_button, *automaton_button;
    AdwSplitButton *open_button;
    AdwToastOverlay *toasts;

    bool has_document;
    char *path;          /* the native file that Save writes, or NULL */
    char *imported_path; /* the foreign file that it came from, which is never written */
    char *stamp;         /* of `path`, as it was last read or written */
    char *seen_stamp;    /* the latest that the user has been told of */
    EtDraftKeeper *keeper;
    GFileMonitor *monitor;
    guint disk_timer;
    bool asks_to_reload;
    bool closing; /* once the save that is under way is done */
    bool asking, discarding;
};

/* window.c */
/* Takes the document. */
void et_window_show_document(EtWindow *self, EtDocument *document);
void et_window_update_title(EtWindow *self);
void et_window_toast(EtWindow *self, const char *text);
/* An empty name returns to the view that is shown. */
void et_window_show_view(EtWindow *self, const char *name);
/* Keeps whatever is being typed. */
void et_window_finish_editing(EtWindow *self);

/* window-files.c */
void et_window_install_file_actions(GtkWidgetClass *class);
void et_window_set_up_files(EtWindow *self);
/* Shows a document that has no file, here if the window is still empty. Takes the document. */
EtWindow *et_window_present_new(EtWindow *self, EtDocument *document);
char *et_window_document_name(EtWindow *self);
/* Where to suggest writing: the document's place and name, with another suffix. */
char *et_window_suggest_path(EtWindow *self, const char *suffix);
bool et_window_holds_file(EtWindow *self, const char *path);
EtWindow *et_window_with_file(EtWindow *self, const char *path);
/* True, after asking, if there are changes to lose. */
bool et_window_ask_before_closing(EtWindow *self);

/* window-watch.c */
void et_window_install_watch_actions(GtkWidgetClass *class);
void et_window_set_up_watch(EtWindow *self);

/* window-export.c */
void et_window_install_export_actions(GtkWidgetClass *class);
void et_window_set_up_export(EtWindow *self);

/* window-automata.c */
void et_window_install_automaton_actions(GtkWidgetClass *class);
void et_window_set_up_automata(EtWindow *self);

/* window-modes.c */
void et_window_install_mode_actions(GtkWidgetClass *class);
void et_window_set_up_modes(EtWindow *self);

/* window-disk.c */
void et_window_set_up_disk(EtWindow *self);
void et_window_leave_disk(EtWindow *self);
/* Makes a file, as it is now, the one that Save writes and that is watched. */
void et_window_adopt_path(EtWindow *self, const char *path);
/* Something that changes whenever the file does; NULL if it is not there. */
char *et_file_stamp(const char *path);
