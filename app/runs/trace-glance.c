/* A game can write lines far faster than json-glib builds trees of them, so each is only checked
 * here, and parsed if it is ever shown. */

#include "runs/trace-line.h"

#include <string.h>

enum {
    MAX_DEPTH = 16
};

typedef struct {
    const char *at, *end;
    EtTraceGlance *glance;
    bool has_active;
} Scan;

static bool skip_value(Scan *scan, int depth);

static void skip_space(Scan *scan)
{
    while (scan->at < scan->end && g_ascii_isspace(*scan->at))
        scan->at++;
}

static bool starts(const Scan *scan, const char *text)
{
    gsize length = strlen(text);
    return (gsize)(scan->end - scan->at) >= length && memcmp(scan->at, text, length) == 0;
}

static bool take(Scan *scan, char mark)
{
    skip_space(scan);
    if (scan->at == scan->end || *scan->at != mark)
        return false;
    scan->at++;
    return true;
}

static bool skip_string(Scan *scan)
{
    if (!take(scan, '"'))
        return false;
    while (scan->at < scan->end && (guchar)*scan->at >= ' ') {
        char c = *scan->at++;
        if (c == '"')
            return true;
        if (c == '\\' && scan->at < scan->end)
            scan->at++;
    }
    return false;
}

static bool skip_word(Scan *scan)
{
    bool known = starts(scan, "-") || (scan->at < scan->end && g_ascii_isdigit(*scan->at)) ||
                 starts(scan, "true") || starts(scan, "false") || starts(scan, "null");
    while (scan->at < scan->end &&
           (g_ascii_isalnum(*scan->at) || *scan->at == '.' || *scan->at == '-' || *scan->at == '+'))
        scan->at++;
    return known;
}

static void note_member(Scan *scan, const Scan *key, Scan value)
{
    EtTraceGlance *glance = scan->glance;
    if (starts(key, "\"instance\"")) {
        glance->instance = value.at;
        glance->instance_length = (gsize)(scan->at - value.at);
    } else if (starts(key, "\"active\"")) {
        scan->has_active = take(&value, '[');
    } else if (starts(key, "\"input\"")) {
        glance->notable |= !starts(&value, "\"update(") && !starts(&value, "\"fixed_update(") &&
                           !starts(&value, "\"wait(");
    } else if (starts(key, "\"transitions\"")) {
        glance->notable |= take(&value, '[') && !take(&value, ']');
    } else if (starts(key, "\"did\"")) {
        glance->notable |= g_strstr_len(value.at, scan->at - value.at, "[\"exit\"") != NULL;
    } else if (starts(key, "\"error\"")) {
        glance->notable = true;
    }
}

static bool skip_member(Scan *scan, int depth)
{
    skip_space(scan);
    Scan key = *scan;
    if (!skip_string(scan) || !take(scan, ':'))
        return false;
    skip_space(scan);
    Scan value = *scan;
    if (!skip_value(scan, depth))
        return false;
    if (depth == 1)
        note_member(scan, &key, value);
    return true;
}

static bool skip_items(Scan *scan, char close, int depth)
{
    if (take(scan, close))
        return true;
    do {
        if (depth > MAX_DEPTH ||
            !(close == '}' ? skip_member(scan, depth) : skip_value(scan, depth)))
            return false;
    } while (take(scan, ','));
    return take(scan, close);
}

static bool skip_value(Scan *scan, int depth)
{
    if (take(scan, '{'))
        return skip_items(scan, '}', depth + 1);
    if (take(scan, '['))
        return skip_items(scan, ']', depth + 1);
    return starts(scan, "\"") ? skip_string(scan) : skip_word(scan);
}

bool et_trace_glance(const char *text, gsize length, EtTraceGlance *glance)
{
    *glance = (EtTraceGlance){0};
    Scan scan = {text, text + length, glance};
    if (!skip_value(&scan, 0))
        return false;
    skip_space(&scan);
    return scan.has_active && scan.at == scan.end;
}
