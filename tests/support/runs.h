#pragma once

#include "runs/session.h"

/* Checks a document that must have no errors, and frees it. */
EtPlan *plan_taking(EtDocument *document);
/* A session with this machine (see document_from) and script, at its start. */
EtSession *session_from(const char *members, const char *script);
/* The states that are active at its position, as `Outer, Inner`. */
char *active_states(const EtSession *session);

#define assert_active(session, expected)                                                           \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *active_now = active_states(session);                                      \
        g_assert_cmpstr(active_now, ==, expected);                                                 \
    }                                                                                              \
    G_STMT_END
