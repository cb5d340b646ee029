#pragma once

/* json-glib's tree, made safe and given places. The text is first held to strict JSON, because
 * json-glib overflows its stack on deep nesting and silently misreads repeated keys, \u0000, lone
 * surrogates, huge numbers and trailing text. */

#include "base/diagnostics.h"

#include <json-glib/json-glib.h>

typedef struct EtJsonSource EtJsonSource;

/* `text` is UTF-8, and must outlive the result. NULL, with the place and the cause, if it is bad.
 */
EtJsonSource *et_json_source_parse(const char *text, EtDiagnostics *problems);
void et_json_source_free(EtJsonSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtJsonSource, et_json_source_free)

JsonNode *et_json_source_root(const EtJsonSource *source);
int et_json_source_line(const EtJsonSource *source, JsonNode *node);

/* A value exactly as it was spelled, on one line. */
char *et_json_source_spelling(const EtJsonSource *source, JsonNode *node);

/* Reads a finite number from its spelling. False for any other value. */
bool et_json_source_number(const EtJsonSource *source, JsonNode *node, double *number);

/* The text of a string, or NULL for any other value. */
const char *et_json_string(JsonNode *node);

/* Whether the whole text is one JSON number. */
bool et_json_is_number(const char *text);

/* Whether sound JSON is small and shallow enough to be parsed. */
bool et_json_is_within_limits(const char *text, EtDiagnostics *problems);
