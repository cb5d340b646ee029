#pragma once

/* The warnings about a machine that can run. Each check takes time in proportion to the machine's
 * size, since the editor runs them after every edit. */

#include "analysis/flow.h"

typedef struct {
    const EtDocument *document;
    EtDiagnostics *problems;
    EtPlan *plan; /* these two, unless it is an automaton */
    const EtFlow *flow;
} EtChecker;

EtDiagnostic *et_warn(const EtChecker *checker, const char *code, gconstpointer record,
                      const char *format, ...) G_GNUC_PRINTF(4, 5);

void et_check_loops(const EtChecker *checker);
void et_check_reach(const EtChecker *checker);
void et_check_rivals(const EtChecker *checker);
void et_check_stacks(const EtChecker *checker);
void et_check_unused(const EtChecker *checker);

/* Reports errors too. */
void et_check_automaton(const EtChecker *checker);
