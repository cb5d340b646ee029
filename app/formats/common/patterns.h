#pragma once

/* Regular expressions, each compiled once and blind to case. `$w` in one stands for the letters,
 * marks and digits of any script, inside brackets. */

#include <glib.h>
#include <stdbool.h>

/* The first match, then each of its groups, trimmed, and empty if it took no part. Else NULL. */
GStrv et_match(const char *pattern, const char *text);
bool et_matches(const char *pattern, const char *text);
/* The text with every match replaced, as by g_regex_replace(). */
char *et_replace(const char *pattern, const char *text, const char *replacement);
/* The same through a function. */
char *et_replace_with(const char *pattern, const char *text, GRegexEvalCallback replace);
