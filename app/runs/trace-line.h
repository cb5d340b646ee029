#pragma once

/* Reading one line of a JSON trace, whatever program wrote it. */

#include "base/json.h"
#include "model/document.h"

/* What has been learnt from earlier lines, so that most need no parsing. */
typedef GHashTable EtLineShapes;
EtLineShapes *et_line_shapes_new(void);

/* The name of the instance that wrote a line, empty if it gives none; NULL unless the line is a
 * JSON object with a list `active`. `notable` is set if it is more than time passing with no
 * transition. This is all that must be known of a line that is not shown. */
char *et_trace_line_instance(EtLineShapes *shapes, const GString *line, bool *notable);

typedef struct {
    char *input; /* NULL for the start */
    char *did;   /* in words */
    char *error; /* or NULL */
    GStrv active;
    GStrv variables, values;
    JsonNode *step; /* all of it */
    gint64 time;    /* in microseconds, or -1 */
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
