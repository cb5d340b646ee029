#pragma once

#include "base/diagnostics.h"

#include <adwaita.h>

/* All text here is plain. */
AdwMessageDialog *et_show_details(GtkWindow *parent, const char *heading, const char *body,
                                  GtkWidget *details);
#define et_show_message(parent, heading, body) et_show_details(parent, heading, body, NULL)
/* Each problem with its place. `file` may be NULL. */
AdwMessageDialog *et_show_diagnostics(GtkWindow *parent, const char *heading,
                                      const EtDiagnostics *problems, const char *file);

/* Shows a question with the answer "cancel" and one that loses something. It leads to
 * `answered(parent, answer, dialog)`. */
AdwMessageDialog *et_ask(GtkWindow *parent, const char *heading, const char *body,
                         const char *answer, const char *label, GCallback answered);
/* Adds the answer that Enter gives. */
void et_suggest_answer(AdwMessageDialog *dialog, const char *answer, const char *label);
