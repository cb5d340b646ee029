#include "formats/common/patterns.h"

/* Patterns are literals, so their addresses name them. */
static GRegex *compiled(const char *pattern)
{
    static GMutex lock;
    static GHashTable *cache;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!cache)
        cache = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(cache, pattern);
    if (!regex) {
        g_autoptr(GString) text = g_string_new(pattern);
        g_string_replace(text, "$w", "\\p{L}\\p{M}\\p{N}_", 0);
        regex = g_regex_new(text->str, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(cache, (gpointer)pattern, regex);
    }
    return regex;
}

GStrv et_match(const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(compiled(pattern), text, 0, &match))
        return NULL;
    int count = 1 + g_regex_get_capture_count(g_match_info_get_regex(match));
    GStrv groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        char *group = g_match_info_fetch(match, i);
        groups[i] = !group ? g_strdup("") : i > 0 ? g_strstrip(group) : group;
    }
    return groups;
}

bool et_matches(const char *pattern, const char *text)
{
    return g_regex_match(compiled(pattern), text, 0, NULL);
}

char *et_replace(const char *pattern, const char *text, const char *replacement)
{
    char *result = g_regex_replace(compiled(pattern), text, -1, 0, replacement, 0, NULL);
    return result ? result : g_strdup(text);
}

char *et_replace_with(const char *pattern, const char *text, GRegexEvalCallback replace)
{
    char *result = g_regex_replace_eval(compiled(pattern), text, -1, 0, 0, replace, NULL, NULL);
    return result ? result : g_strdup(text);
}
