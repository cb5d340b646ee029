#pragma once

/* The generated source, made again in the background after each edit, and scrolled to the
 * selection. The language, style and extras that it shows are also those that the window exports.
 */

#include "editing/editor.h"
#include "widgets/code-chooser.h"

#define ET_TYPE_CODE_VIEW (et_code_view_get_type())
G_DECLARE_FINAL_TYPE(EtCodeView, et_code_view, ET, CODE_VIEW, GtkBox)

GtkWidget *et_code_view_new(EtEditor *editor);
EtCodeChooser *et_code_view_chooser(EtCodeView *self);
