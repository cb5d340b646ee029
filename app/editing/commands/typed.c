#include "editing/commands/typed.h"

#include "base/text.h"
#include "editing/names/declare.h"
#include "editing/names/uses.h"
#include "editing/structure/fallback.h"
#include "formats/common/patterns.h"
#include "formats/prose/shorthand.h"
#include "lang/infer.h"
#include "lang/syntax.h"
#include "model/fields.h"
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

/* Reads `amount`, `int amount` or `amount: int`. The first leaves the type NULL. */
static bool add_parameter(const EtDocument *document, EtDeclaration *event, const char *text)
{
    g_autofree char *usual = et_replace("([$w]+)\\s*:\\s*([$w]+)", text, "\\2 \\1");
    g_auto(GStrv) words = et_match("^\\s*([$w]+\\s+)?([$w]+)\\s*$", usual);
    if (!words)
        return false;
    const char *name = words[2];
    const EtType *type = et_type_named(words[1]);
    if ((*words[1] && !(type && et_declaration_allows(event, type))) || !et_is_identifier(name) ||
        et_is_reserved(name) || et_find_named(document, name) ||
        et_find_parameter(event, name) >= 0)
        return false;
    et_declaration_add_param(event, name, type);
    return true;
}

static bool agrees_with(const EtDeclaration *event, const EtDeclaration *declared)
{
    int count = et_declaration_n_params(declared);
    for (int i = 0; i < MIN(count, et_declaration_n_params(event)); i++) {
        const EtParameter *typed = et_declaration_param(event, i);
        const EtParameter *known = et_declaration_param(declared, i);
        if (g_strcmp0(typed->name, known->name) != 0 || (typed->type && typed->type != known->type))
            return false;
    }
    return count == 0 || count == et_declaration_n_params(event);
}

static const EtDeclaration *declared_event(const EtDocument *document, const char *name)
{
    return et_document_declaration(document, et_document_find(document, ET_KIND_EVENT, name));
}

/* The event of `coin(amount)`, in no document. NULL for what may be a call or a timer, and for
 * parameters other than those that the event has. */
static EtDeclaration *event_with_parameters(const EtDocument *document, const char *trigger)
{
    g_auto(GStrv) call =
        et_match("^(?!(?:" TIMER_WORD "|every)\\b)([$w]+)\\s*\\((.+)\\)$", trigger);
    if (!call || et_find_named(document, call[1]) || et_is_reserved(call[1]) ||
        et_event_is_built_in(call[1]) || g_strv_contains(et_moment_names, call[1]))
        return NULL;
    EtDeclaration *event = (EtDeclaration *)et_record_new(ET_KIND_EVENT);
    event->name = g_strdup(call[1]);
    g_auto(GStrv) parameters = g_strsplit(call[2], ",", -1);
    bool valid = parameters[0] != NULL;
    for (int i = 0; parameters[i] && valid; i++)
        valid = add_parameter(document, event, parameters[i]);
    if (valid && agrees_with(event, declared_event(document, event->name)))
        return event;
    et_record_unref(&event->record);
    return NULL;
}

static char *written_trigger(const EtDocument *document, const char *trigger)
{
    if (strchr(trigger, '"'))
        return g_strdup(trigger);
    g_autofree char *line = et_text_one_line(trigger);
    g_autofree char *delay = delay_in(document, g_strstrip(line));
    if (delay)
        return g_strdup_printf("after(%s)", delay);
    EtDeclaration *event = event_with_parameters(document, line);
    if (event) {
        char *name = g_strdup(event->name);
        et_record_unref(&event->record);
        return name;
    }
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
    bool is_else, lacks_brackets;
} Parts;

static void parts_clear(Parts *parts)
{
    g_free(parts->trigger);
    g_free(parts->guard);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static bool is_bare_guard(const EtDocument *document, const char *trigger)
{
    if (!et_matches("[<>]|[=!]=|&&|\\|\\|", trigger) || has_event(document, trigger))
        return false;
    g_autoptr(EtNode) guard = et_parse_expression(trigger, NULL);
    return guard && guard->n_kids > 0 && guard->kind != ET_NODE_CALL;
}

/* Takes any `else` out, and gives a comparison its brackets. */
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
    } else if (!*parts.guard && is_bare_guard(document, parts.trigger)) {
        g_free(parts.guard);
        parts.guard = g_strdup_printf("[%s]", parts.trigger);
        parts.lacks_brackets = true;
        *parts.trigger = '\0';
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

static bool may_be_action(const EtDocument *document, const char *code, EtToken token)
{
    g_autofree char *name = et_token_text(code, token);
    EtHandle named = et_find_named(document, name);
    if (named != ET_NONE)
        return et_document_get(document, named)->kind == ET_KIND_ACTION;
    return !et_is_reserved(name) && !has_event(document, name);
}

char *et_typed_code(const EtDocument *document, const char *text)
{
    g_autofree char *code = et_shorthand_steps(text);
    g_autoptr(GString) called = g_string_new(NULL);
    bool starts_statement = true, may_end = true;
    for (int at = 0; code[at];) {
        EtToken token = et_lex(code, at, NULL);
        g_string_append_len(called, code + at, token.end - at);
        at = token.end;
        if (starts_statement && token.kind == ET_TOKEN_NAME &&
            strchr(";}\n", code[et_lex(code, at, NULL).start]) &&
            may_be_action(document, code, token))
            g_string_append(called, "()");
        if (token.kind == ET_TOKEN_NEWLINE) {
            starts_statement = starts_statement || may_end;
        } else {
            starts_statement = strchr(";{", code[token.start]) != NULL;
            may_end = token.kind != ET_TOKEN_SIGN || strchr(")}", code[token.start]);
        }
    }
    /* Code that is still wrong is explained as it was typed. */
    g_autoptr(EtNode) tree = et_parse(called->str, NULL, NULL);
    return g_strdup(tree ? called->str : code);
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
    g_autofree char *code = et_typed_code(document, has_code ? parts.rest + 1 : "");
    g_autofree char *rest = has_code ? g_strconcat("/", code, NULL) : g_strdup(parts.rest);
    if (!parts.is_else && !parts.lacks_brackets && g_str_equal(trigger, parts.trigger) &&
        g_str_equal(rest, parts.rest))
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

/* What its use suggests for a name that is not declared yet. */
static const EtType *guessed_type(const GPtrArray *proposals, const char *name)
{
    for (guint i = 0; i < proposals->len; i++) {
        const EtDeclaration *proposal = proposals->pdata[i];
        EtKind kind = proposal->record.kind;
        if ((kind == ET_KIND_VARIABLE || kind == ET_KIND_CONDITION) &&
            g_str_equal(proposal->name, name))
            return et_infer_declarable(proposal->type, ET_FOR_EVENT);
    }
    return ET_TYPE_INT;
}

void et_typed_declare_event(EtDocument *document, EtHandle transition, const char *text)
{
    g_auto(Parts) parts = split(document, text);
    g_autofree char *trigger = et_text_one_line(parts.trigger);
    EtDeclaration *event = is_taken_as_it_is(document, text)
                               ? NULL
                               : event_with_parameters(document, g_strstrip(trigger));
    if (!event)
        return;
    const EtDeclaration *declared = declared_event(document, event->name);
    if (et_declaration_n_params(declared) == 0) {
        g_autoptr(GPtrArray) proposals = et_undeclared(document, transition);
        if (!declared)
            declared = et_document_declare(document, ET_KIND_EVENT, event->name, ET_TYPE_BOOL);
        EtDeclaration *edited = et_document_edit(document, declared->record.handle);
        for (int i = 0; i < et_declaration_n_params(event); i++) {
            const EtParameter *typed = et_declaration_param(event, i);
            et_declaration_add_param(edited, typed->name,
                                     typed->type ? typed->type
                                                 : guessed_type(proposals, typed->name));
        }
    }
    et_record_unref(&event->record);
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
    et_typed_declare_event(document, transition, text);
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
