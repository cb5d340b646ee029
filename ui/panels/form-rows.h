#pragma once

/* How a form looks in the inspector: libadwaita's boxed lists, and a last row, More, that folds
 * away what is seldom needed. */

#include <adwaita.h>
#include <stdbool.h>

#define ET_TYPE_FORM_ROWS (et_form_rows_get_type())
G_DECLARE_FINAL_TYPE(EtFormRows, et_form_rows, ET, FORM_ROWS, GtkBox)

/* A control under its title. The title and the button beside it may be NULL. */
GtkWidget *et_titled_new(const char *title, GtkWidget *button, GtkWidget *control);

/* Whatever is not a row is put in one, and a click on that focuses `field`, which may be NULL. */
void et_form_rows_add(EtFormRows *self, GtkWidget *content, GtkWidget *field, bool under_more);
/* What is added next goes in a new list. */
void et_form_rows_end_group(EtFormRows *self);

bool et_form_rows_shows_more(EtFormRows *self);
void et_form_rows_show_more(EtFormRows *self, bool shown);
/* Opens More if the widget is under it. */
void et_form_rows_uncover(GtkWidget *widget);
