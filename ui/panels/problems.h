#pragma once

/* The errors and warnings of the latest check. Choosing one selects its cause. */

#include "editing/editor.h"

#include <adwaita.h>

#define ET_TYPE_PROBLEMS (et_problems_get_type())
G_DECLARE_FINAL_TYPE(EtProblems, et_problems, ET, PROBLEMS, GtkBox)

GtkWidget *et_problems_new(EtEditor *editor);
