#pragma once

/* What `prove` and `test` share. */

#include "cli/cli.h"
#include "proof/prove.h"

extern const GOptionEntry et_limit_options[];
/* Puts what those options say into a question. False after a usage error. */
bool et_limit_options_read(const EtCommand *command, EtQuestion *question);

/* et_prove(), showing its progress if standard error is a terminal. */
EtProof *et_cli_prove(EtPlan *plan, const EtQuestion *question, EtDiagnostics *problems);
/* Prints on standard error what goes with the summary, but for the counterexample. */
void et_cli_explain_proof(const EtProof *proof);
EtExit et_cli_proof_status(const EtProof *proof);
