#include "editing/commands/typed.h"

#include "base/text.h"
#include "editing/names/uses.h"
#include "editing/structure/fallback.h"
#include "formats/common/patterns.h"
#include "formats/prose/shorthand.h"
#include "model/outputs.h"

#include <string.h>

#define TIMER_WORD "(?:after|timeout(?: after)?|wait(?: for)?|delay)"

static bool has_event(const EtDocument *document, const char *name)
{
    g_auto(GStrv) events = et_event_names(document);
    return g_strv_contains((const char *const *)events, name);
}

/* What goes inside after(), or NULL. */
static char *delay_in(const EtDocument *document, const char *trigger)
{
    g_autofree char *usual = et_replace("^(?:" TIMER_WORD "|(?=\\d))", trigger, "after ");
    g_autofree char *delay = et_shorthand_delay(usual);
    if (delay)
        return has_event(document, trigger) ? NULL : g_steal_pointer(&delay);
    g_auto(GStrv) plain = et_match("^" TIMER_WORD "[ (]+([$w.]+) ?\\)?$", trigger);
    if (!plain || !strchr(trigger, '(') != !strchr(trigger, ')'))
        return NULL;
    if (et_matches("^\\d+(\\.\\d+)?$", plain[1]))
        return g_strconcat(plain[1], g_str_has_prefix(trigger, "after(") ? "" : "s", NULL);
    const EtDeclaration *named =
        et_document_declaration(document, et_find_named(document, plain[1]));
    return named && named->type == ET_TYPE_TIME ? g_strdup(plain[1]) : NULL;
}

/* Several words are one event. A timer that was not understood must not pass for one. */
static char *written_event(const EtDocument *document, const char *words)
{
    if (!et_matches("^[$w.'’-]+( [$w.'’-]+)+$", words))
        return g_strdup(words);
    if (has_event(document, words))
        return g_strconcat("\"", words, "\"", NULL);
    if (et_matches("(^| )(" TIMER_WORD "|every) \\d", words))
        return g_strdup(words);
    return g_strdelimit(g_strdup(words), " ", '_');
}

static char *written_trigger(const EtDocument *document, const char *trigger)
{
    if (strchr(trigger, '"'))
        return g_strdup(trigger);
    g_autofree char *line = et_text_one_line(trigger);
    g_autofree char *delay = delay_in(document, g_strstrip(line));
    if (delay)
        return g_strdup_printf("after(%s)", delay);
    if (strchr(line, '('))
        return g_strdup(trigger);
    g_auto(GStrv) events = g_strsplit(line, ",", -1);
    for (int i = 0; events[i]; i++) {
        g_autofree char *words = events[i];
        events[i] = written_event(document, g_strstrip(words));
    }
    return g_strjoinv(", ", events);
}

/* The offset of the guard or the code, or of the end. */
static int end_of_trigger(const char *text)
{
    int at = 0;
    while (!strchr("[/", text[at])) {
        int close = text[at] == '(' ? et_find_closing(text, at) : -1;
        at = text[at] == '"' ? et_lex(text, at, NULL).end : MAX(at, close) + 1;
    }
    return at;
}

typedef struct {
    char *trigger, *guard; /* the guard with its brackets; both are empty if absent */
    const char *rest;
    bool is_else;
} Parts;

static void parts_clear(Parts *parts)
{
    g_free(parts->trigger);
    g_free(parts->guard);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

/* Takes any `else` out. */
static Parts split(const EtDocument *document, const char *text)
{
    int start = end_of_trigger(text);
    int end = text[start] == '[' ? MAX(et_find_closing(text, start) + 1, start) : start;
    Parts parts = {g_strstrip(g_strndup(text, (gsize)start)),
                   g_strndup(text + start, (gsize)(end - start)),
                   text + end + strspn(text + end, " \t\n")};
    if (et_matches("^\\[\\s*else\\s*\\]$", parts.guard)) {
        parts.is_else = true;
        *parts.guard = '\0';
    } else if (!*parts.guard && et_matches("(^|\\s)else$", parts.trigger) &&
               !has_event(document, parts.trigger)) {
        parts.is_else = true;
        parts.trigger[strlen(parts.trigger) - strlen("else")] = '\0';
    }
    return parts;
}

static void append_spaced(GString *out, const char *part)
{
    g_string_append_printf(out, "%s%s", out->len > 0 && *part ? " " : "", part);
}

static bool is_taken_as_it_is(const EtDocument *document, const char *text)
{
    return et_traits(document)->reads_words || et_is_short_label(document, text);
}

char *et_typed_label(const EtDocument *document, EtHandle transition, const char *text)
{
    if (is_taken_as_it_is(document, text))
        return g_strdup(text);
    if (et_matches("^\\s*([$w]+(\\+\\+|--)|(\\+\\+|--)[$w]+)\\s*$", text) &&
        !has_event(document, text)) {
        g_autofree char *step = et_shorthand_steps(text + strspn(text, " \t"));
        return g_strconcat("/ ", step, NULL);
    }
    g_auto(Parts) parts = split(document, text);
    const EtTransition *partner =
        parts.is_else && !*parts.trigger ? et_else_partner(document, transition) : NULL;
    g_autofree char *trigger = partner ? et_label_format(&(EtLabel){partner->on, partner->after})
                                       : written_trigger(document, parts.trigger);
    bool has_code = *parts.rest == '/';
    g_autofree char *code = et_shorthand_steps(has_code ? parts.rest + 1 : "");
    g_autofree char *rest = has_code ? g_strconcat("/", code, NULL) : g_strdup(parts.rest);
    if (!parts.is_else && g_str_equal(trigger, parts.trigger) && g_str_equal(rest, parts.rest))
        return g_strdup(text);
    GString *label = g_string_new(trigger);
    append_spaced(label, parts.guard);
    append_spaced(label, rest);
    return g_string_free(label, FALSE);
}

bool et_typed_says_else(const EtDocument *document, const char *text)
{
    g_auto(Parts) parts = split(document, text);
    return parts.is_else && !is_taken_as_it_is(document, text);
}

static char *label_without_code(const EtDocument *document, EtHandle transition)
{
    const EtTransition *record = et_document_transition(document, transition);
    return et_label_format(&(EtLabel){record->on, record->after, record->guard});
}

/* A priority that was set by hand outlasts a change to the code alone. */
void et_type_label(EtDocument *document, EtHandle transition, const char *text)
{
    g_autofree char *before = label_without_code(document, transition);
    g_autofree char *written = et_typed_label(document, transition, text);
    et_document_set_label(document, transition, written);
    g_autofree char *after = label_without_code(document, transition);
    if (!g_str_equal(before, after) || et_typed_says_else(document, text))
        et_keep_else_last(document, transition);
}

void et_typed_locate(EtDiagnostic *mistake, const char *typed, const char *written)
{
    int length = (int)strlen(written);
    if (mistake->end > length || strncmp(typed, written, (gsize)mistake->end) == 0)
        return;
    g_autofree char *faulty =
        g_strndup(written + mistake->start, (gsize)(mistake->end - mistake->start));
    const char *found = g_str_has_suffix(typed, written + mistake->start)
                            ? typed + strlen(typed) - (length - mistake->start)
                            : strstr(typed, faulty);
    mistake->start = found ? (int)(found - typed) : 0;
    mistake->end = found ? mistake->start + (int)strlen(faulty) : 0;
}
