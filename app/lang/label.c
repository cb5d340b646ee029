#include "lang/label.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void et_label_clear(EtLabel *label)
{
    g_strfreev(label->on);
    g_free(label->after);
    g_free(label->guard);
    g_free(label->code);
    *label = (EtLabel){0};
}

int et_event_name_length(const char *text)
{
    const char *p = text;
    while (*p && !strchr(",;[]/\"()=#", *p) && !g_unichar_isspace(g_utf8_get_char(p)))
        p = g_utf8_next_char(p);
    return (int)(p - text);
}

EtToken et_lex_event(const char *text, int at, EtDiagnostics *problems)
{
    return text[at] == '"' ? et_lex(text, at, problems)
                           : (EtToken){ET_TOKEN_NAME, at, at + et_event_name_length(text + at)};
}

const char *et_done_state(const char *event)
{
    return g_str_has_prefix(event, ET_DONE_PREFIX) ? event + strlen(ET_DONE_PREFIX) : NULL;
}

void et_append_event_name(GString *out, const char *event)
{
    if (*event && event[et_event_name_length(event)] == '\0')
        g_string_append(out, event);
    else
        et_append_quoted(out, event);
}

int et_find_closing(const char *text, int open)
{
    char opening = text[open];
    char closing = opening == '(' ? ')' : ']';
    int depth = 0;
    for (int at = open; text[at]; at++) {
        if (text[at] == '"' || text[at] == '\'') {
            EtToken quoted = et_lex(text, at, NULL);
            if (quoted.kind != ET_TOKEN_MISTAKE)
                at = quoted.end - 1;
        } else if (text[at] == opening) {
            depth++;
        } else if (text[at] == closing && --depth == 0) {
            return at;
        }
    }
    return -1;
}

static int skip_space(const char *text, int at)
{
    while (g_unichar_isspace(g_utf8_get_char(text + at)))
        at = (int)(g_utf8_next_char(text + at) - text);
    return at;
}

/* The text between two offsets without its outer spaces, or NULL if that is empty. */
static char *trimmed_part(const char *text, int start, int end, int *part_at)
{
    *part_at = MIN(skip_space(text, start), end);
    if (*part_at == end)
        return NULL;
    return g_strchomp(g_strndup(text + *part_at, (gsize)(end - *part_at)));
}

/* Each of these reads from `*at`, and leaves it at the next thing that is not a space. */
static bool read_bracketed(const char *text, int *at, char **part, int *part_at,
                           EtDiagnostics *problems)
{
    int close = et_find_closing(text, *at);
    if (close < 0)
        return et_fail_span(problems, *at, (int)strlen(text), _("this “%c” is never closed"),
                            text[*at]);
    *part = trimmed_part(text, *at + 1, close, part_at);
    *at = skip_space(text, close + 1);
    return true;
}

static bool read_delay(const char *text, int *at, EtLabel *label, EtDiagnostics *problems)
{
    int start = *at;
    *at = skip_space(text, *at + (int)strlen("after"));
    if (!read_bracketed(text, at, &label->after, &label->after_at, problems))
        return false;
    return label->after || et_fail_span(problems, start, *at, _("give the delay, as in after(2s)"));
}

static bool read_events(const char *text, int *at, EtLabel *label, EtDiagnostics *problems)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (;;) {
        EtToken name = et_lex_event(text, *at, problems);
        if (name.kind == ET_TOKEN_MISTAKE)
            return false;
        if (name.start == name.end)
            return et_fail_span(
                problems, *at, *at + (text[*at] != '\0'),
                _("an event's name is missing; a label reads event [guard] / code"));
        g_autofree char *event = et_token_text(text, name);
        g_strv_builder_add(names, event);
        *at = skip_space(text, name.end);
        if (text[*at] != ',')
            break;
        *at = skip_space(text, *at + 1);
    }
    label->on = g_strv_builder_end(names);
    return true;
}

static const char *advice_on_leftover(const char *rest, const EtLabel *label)
{
    if (!label->on || label->guard)
        return _("put “/” before the code; a label reads event [guard] / code");
    if (*rest == '(')
        return _("write the event's name alone; its parameters are declared with the event, and a "
                 "call goes after “/”");
    if (g_str_equal(label->on[0], "after"))
        return _("put the delay in brackets, as in after(2s)");
    if (et_event_name_length(rest) > 0)
        return _("put a comma between events, or quotes round a name with spaces");
    return _("a label reads event [guard] / code");
}

static bool read_parts(const char *text, EtLabel *label, EtDiagnostics *problems)
{
    int at = skip_space(text, 0);
    int length = (int)strlen(text);
    if (g_str_has_prefix(text + at, "after") &&
        text[skip_space(text, at + (int)strlen("after"))] == '(') {
        if (!read_delay(text, &at, label, problems))
            return false;
    } else if (text[at] && !strchr("[/", text[at]) && !read_events(text, &at, label, problems)) {
        return false;
    }
    if (text[at] == '[' && !read_bracketed(text, &at, &label->guard, &label->guard_at, problems))
        return false;
    if (text[at] == '/')
        label->code = trimmed_part(text, at + 1, length, &label->code_at);
    else if (text[at])
        return et_fail_span(problems, at, length, "%s", advice_on_leftover(text + at, label));
    return true;
}

bool et_label_parse(const char *text, EtLabel *label, EtDiagnostics *problems)
{
    *label = (EtLabel){0};
    if (read_parts(text, label, problems))
        return true;
    et_label_clear(label);
    return false;
}

static int append_part(GString *text, const char *before, const char *part, const char *after)
{
    if (et_text_is_blank(part))
        return 0;
    g_string_append_printf(text, "%s%s", text->len ? " " : "", before);
    int at = (int)text->len;
    g_string_append_printf(text, "%s%s", part, after);
    return at;
}

char *et_label_format(EtLabel *label)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; label->on && label->on[i]; i++) {
        if (i > 0)
            g_string_append(text, ", ");
        et_append_event_name(text, label->on[i]);
    }
    label->after_at = append_part(text, "after(", label->after, ")");
    label->guard_at = append_part(text, "[", label->guard, "]");
    label->code_at = append_part(text, "/ ", label->code, "");
    return g_string_free(text, FALSE);
}
