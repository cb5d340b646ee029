#pragma once

/* The input sequence as text, with the place in it and its mistakes marked. */

#include "modes/simulate/run.h"

#define ET_TYPE_SEQUENCE_VIEW (et_sequence_view_get_type())
G_DECLARE_FINAL_TYPE(EtSequenceView, et_sequence_view, ET, SEQUENCE_VIEW, AdwBin)

GtkWidget *et_sequence_view_new(EtRun *run);
