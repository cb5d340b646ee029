#pragma once

/* All that the window knows of a mode. Whatever else a mode offers is an action that it gives the
 * window, and it asks to be shown with the action "win.mode" and its name. */

#include "canvas/canvas.h"
#include "document/document-file.h"

enum {
    ET_LOG_HEIGHT = 190 /* for a bottom panel that holds a log of steps */
};

typedef struct {
    GtkWidget *window;
    EtEditor *editor;
    EtDocumentFile *file;
    EtCanvas *canvas;
} EtModeHost;

typedef struct {
    const char *name;
    GtkWidget *side;
    GtkWidget *bottom; /* comes into view with the diagram; NULL leaves the problems there */
    gpointer self;     /* lasts as long as the panels */
    /* The label of its button, or NULL while it is not offered. */
    const char *(*title)(gpointer self, const EtDocument *document);
    void (*set_active)(gpointer self, bool active);
    bool unfolds_side;
    bool needs_room; /* which the outline gives, in a narrow window */
} EtWindowMode;

/* Action: "sim.replay" (a script, a seed), which runs it to its end. */
EtWindowMode et_simulate_mode(const EtModeHost *host);
EtWindowMode et_tape_mode(const EtModeHost *host);
EtWindowMode et_prove_mode(const EtModeHost *host);
/* Actions: "watch.choose", "watch.follow" (a trace's path) and "watch.stop". */
EtWindowMode et_watch_mode(const EtModeHost *host);
