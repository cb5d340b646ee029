#pragma once

/* Asks the prover, in the background, and keeps the document's properties.
 *
 * Signal: "replay" (const char *script, guint seed), to see a counterexample in the simulator. */

#include "editing/editor.h"

#include <adwaita.h>

#define ET_TYPE_PROOF_PANEL (et_proof_panel_get_type())
G_DECLARE_FINAL_TYPE(EtProofPanel, et_proof_panel, ET, PROOF_PANEL, AdwBin)

GtkWidget *et_proof_panel_new(EtEditor *editor);
