#pragma once

/* json-glib's tree, with the place of each value, behind a guard. By itself the library overflows
 * its stack on deep nesting, accepts much that is not JSON, and silently misreads repeated keys,
 * \u0000, lone surrogates, huge numbers and trailing text. */

#include "base/diagnostics.h"

#include <json-glib/json-glib.h>

typedef struct EtJson EtJson;

/* `text` must outlive the result. NULL, with the line and the cause, if it is not JSON in UTF-8.
 * A number's node holds an int if it is spelled as one and fits, else a double, maybe infinite. */
EtJson *et_json_parse(const char *text, EtDiagnostics *problems);
void et_json_free(EtJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtJson, et_json_free)

JsonNode *et_json_root(const EtJson *json);
int et_json_line(const EtJson *json, JsonNode *node);
/* A value exactly as it was spelled, on one line. */
char *et_json_spelling(const EtJson *json, JsonNode *node);

/* The text of a string; NULL for any other value, and for NULL. */
const char *et_json_string(JsonNode *node);
/* False for anything but a finite number. */
bool et_json_number(JsonNode *node, double *number);

/* Whether the whole text is one JSON number. */
bool et_json_is_number(const char *text);
/* Whether sound JSON is small and shallow enough to be parsed. */
bool et_json_is_within_limits(const char *text, EtDiagnostics *problems);
