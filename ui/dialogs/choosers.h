#pragma once

/* The desktop's file chooser, over the window of a widget that owns it. */

#include <gtk/gtk.h>

/* It is not called if the user cancels. */
typedef void (*EtPathChosen)(gpointer owner, const char *path, gpointer data);

/* Each starts in the folder that holds `beside` or `suggested`. */
void et_choose_machine(gpointer owner, const char *beside, EtPathChosen chosen, gpointer data);
/* The owner is a window. A name typed without `suffix`, a static string, gets it. */
void et_choose_destination(gpointer owner, const char *title, const char *suggested,
                           const char *suffix, EtPathChosen chosen, gpointer data);
/* `accept`, the button's label, may be NULL, and so may `beside`. */
void et_choose_file(gpointer owner, const char *title, const char *accept, const char *beside,
                    EtPathChosen chosen);
void et_choose_folder(gpointer owner, const char *beside, EtPathChosen chosen);

/* The file's path, or NULL after a message. */
const char *et_require_local(GtkWindow *parent, GFile *file);
