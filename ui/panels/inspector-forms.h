#pragma once

/* Which controls each kind of record gets. `event` names one without a declaration to show in place
 * of the selection, and may be NULL. */

#include "panels/form.h"

EtForm *et_form_for_selection(EtEditor *editor, const char *event);
/* Text that changes whenever that form would have other controls. */
char *et_form_shape(EtEditor *editor, const char *event);
