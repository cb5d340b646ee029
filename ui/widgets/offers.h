#pragma once

/* Buttons that declare a name. Many places may offer one, but of those on screen only the one that
 * is nearest to the eye is shown. */

#include "editing/editor.h"

#include <gtk/gtk.h>

/* From the farthest to the nearest. A field in a popover is nearer still. */
typedef enum {
    ET_OFFER_IN_LIST,
    ET_OFFER_IN_PANEL,
    ET_OFFER_ON_DIAGRAM,
} EtOfferPlace;

/* For the undeclared names in a record, or only the one called `name`. */
void et_append_declare_buttons(GtkWidget *box, EtOfferPlace place, EtEditor *editor,
                               EtHandle subject, const char *name);
