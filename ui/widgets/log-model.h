#pragma once

/* A list that is only a length. Its rows are worked out from their positions when they are shown,
 * so a million cost nothing. */

#include <gio/gio.h>

#define ET_TYPE_LOG_MODEL (et_log_model_get_type())
G_DECLARE_FINAL_TYPE(EtLogModel, et_log_model, ET, LOG_MODEL, GObject)

void et_log_model_set_length(EtLogModel *self, guint length);
