#pragma once

/* Reading one line of a JSON trace, whatever program wrote it. */

#include "model/document.h"

/* What must be known of every line. */
typedef struct {
    const char *instance; /* its JSON text inside the line, or NULL */
    gsize instance_length;
    bool notable; /* it is more than time passing with no transition */
} EtTraceGlance;

/* Quick, and allocates nothing. False unless the line is a JSON object with a list `active`. */
bool et_trace_glance(const char *text, gsize length, EtTraceGlance *glance);
/* The instance's name, in UTF-8; empty if the line gives none. */
char *et_trace_instance_name(const EtTraceGlance *glance);

typedef struct {
    char *input; /* NULL for the start */
    char *did;   /* in words */
    char *error; /* or NULL */
    GStrv active;
    GStrv variables, values;
    GStrv transition_ids;
    EtInts transition_positions;
    gint64 time; /* in microseconds, or -1 */
    bool done;
} EtTraceLine;

/* NULL if it is not a line of a trace. */
EtTraceLine *et_trace_line_parse(const char *text, gsize length);
void et_trace_line_free(EtTraceLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtTraceLine, et_trace_line_free)

/* The active states and all above them. The ids that the document lacks join the set `unknown`,
 * which owns its strings. */
EtInts et_trace_line_states(const EtTraceLine *line, const EtDocument *document,
                            GHashTable *unknown);
EtInts et_trace_line_transitions(const EtTraceLine *line, const EtDocument *document);
