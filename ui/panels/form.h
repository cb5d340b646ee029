#pragma once

/* A column of controls that edit one record, each change being one step of undo. Keys are those of
 * field-text.h, and each control is named after its key. */

#include "editing/editor.h"
#include "panels/form-rows.h"

#define ET_TYPE_FORM (et_form_get_type())
G_DECLARE_FINAL_TYPE(EtForm, et_form, ET, FORM, GtkBox)

/* Under a heading, it lists the problems that belong to none of its fields, and sets its controls
 * in rows. With none it is bare, for a popover. */
EtForm *et_form_new(EtEditor *editor, EtHandle subject, const char *heading);
EtEditor *et_form_editor(EtForm *self);
EtHandle et_form_subject(EtForm *self);
EtFormRows *et_form_rows(EtForm *self);
void et_form_add_to_heading(EtForm *self, GtkWidget *button);

/* Brings the controls up to date with the document and its problems. */
void et_form_update(EtForm *self);
void et_form_focus_first(EtForm *self);

/* Whether the controls added from now on are folded away. */
void et_form_put_under_more(EtForm *self, bool under_more);

/* Puts the controls added between these two side by side. */
void et_form_begin_row(EtForm *self);
void et_form_end_row(EtForm *self);

/* A title may be NULL, and so may a hint. */
void et_form_add(EtForm *self, const char *title, GtkWidget *control);
void et_form_add_text(EtForm *self, const char *key, const char *title, const char *hint);
/* `words` ends on NULL; bit n of `allowed` offers the nth. */
void et_form_add_choice(EtForm *self, const char *key, const char *title, const char *const *words,
                        guint allowed);
void et_form_add_flag(EtForm *self, const char *key, const char *title);
/* Two that move a transition among its source's. */
void et_form_add_order_buttons(EtForm *self, const char *title);
/* It colours all the selected states. */
void et_form_add_colors(EtForm *self);

/* An edit, called between begin and commit. It returns what to select, or ET_NONE to leave the
 * selection alone. */
typedef EtHandle (*EtFormEdit)(EtForm *form, EtDocument *document, int argument);
GtkWidget *et_form_button(EtForm *self, const char *icon, const char *title, EtFormEdit edit,
                          int argument);

/* Links to other records. `add` may be NULL. The form frees the list that `list` returns. */
typedef EtInts (*EtFormList)(EtForm *form, const EtDocument *document);
void et_form_add_links(EtForm *self, const char *title, EtFormList list, GtkWidget *add);
