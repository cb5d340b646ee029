#include "editing/names/completion.h"

#include "editing/names/declare.h"
#include "editing/names/uses.h"
#include "lang/label.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_COMPLETIONS = 50
};

/* What belongs at the cursor. */
typedef enum {
    WANT_NOTHING,
    WANT_TRIGGER,
    WANT_RAISED,
    WANT_STATE,       /* inside in() or force() */
    WANT_PLAIN_STATE, /* its id as it is */
    WANT_VALUE,
    WANT_STATEMENT,
    WANT_INPUT,
} Want;

typedef struct {
    const EtDocument *document;
    EtHandle scope;             /* the state whose variables are visible, or ET_NONE for all */
    const EtDeclaration *event; /* whose parameters are visible, or NULL */
    const char *text;           /* up to the cursor */
    Want want;
    int start;
    char *typed;           /* folded, and without an opening quote */
    GPtrArray *matches[2]; /* those that start with it, and those with a later word that does */
} Query;

/* Finding what is wanted */

static bool is_open_string(const char *text, EtToken token)
{
    return token.kind == ET_TOKEN_MISTAKE && text[token.start] == '"' && text[token.end] == '\0';
}

static Want want_after(const char *text, EtToken before, EtToken previous, Want first)
{
    if (previous.kind == ET_TOKEN_END)
        return first;
    if (et_token_is(text, previous, "raise"))
        return WANT_RAISED;
    if (et_token_is(text, previous, "(") && et_token_is(text, before, "in"))
        return WANT_STATE;
    bool separated = previous.kind == ET_TOKEN_NEWLINE || strchr(";{}", text[previous.start]);
    return separated ? first : WANT_VALUE;
}

static void read_code(Query *query, int from, Want first)
{
    const char *text = query->text;
    int length = (int)strlen(text);
    EtToken before = {ET_TOKEN_END, length, length}, previous = before;
    EtToken token = et_lex(text, from, NULL);
    while (token.kind != ET_TOKEN_END) {
        bool last =
            token.end == length && (token.kind == ET_TOKEN_NAME || is_open_string(text, token));
        /* A raised event's dotted name is one word. */
        if (last || (et_token_is(text, previous, "raise") &&
                     token.start + et_event_name_length(text + token.start) == length))
            break;
        before = previous;
        previous = token;
        token = et_lex(text, token.end, NULL);
    }
    query->start = token.start;
    query->want = want_after(text, before, previous, first);
    int gap = previous.kind == ET_TOKEN_END ? from : previous.end;
    bool in_comment = strstr(text + gap, "//") && token.kind == ET_TOKEN_END;
    bool in_literal =
        (previous.kind == ET_TOKEN_NUMBER && previous.end == length) ||
        (is_open_string(text, token) && query->want != WANT_STATE && query->want != WANT_RAISED);
    if (in_comment || in_literal)
        query->want = WANT_NOTHING;
}

static int skip_blanks(const char *text, int at)
{
    return at + (int)strspn(text + at, " \t\n");
}

static const EtDeclaration *declared_event(const Query *query, EtToken token)
{
    g_autofree char *name = et_token_text(query->text, token);
    return et_document_declaration(query->document,
                                   et_document_find(query->document, ET_KIND_EVENT, name));
}

static void read_label(Query *query, int at)
{
    const char *text = query->text;
    bool event_due = true;
    for (int n_events = 0;;) {
        at = skip_blanks(text, at);
        EtToken word = et_lex_event(text, at, NULL);
        if (text[word.end] == '\0') {
            query->start = at;
            query->want = event_due && word.kind != ET_TOKEN_STRING ? WANT_TRIGGER : WANT_NOTHING;
            return;
        }
        event_due = text[at] == ',';
        if (word.end > at) {
            query->event = n_events++ == 0 ? declared_event(query, word) : NULL;
            at = word.end;
        } else if (text[at] == '/') {
            read_code(query, at + 1, WANT_STATEMENT);
            return;
        } else if (strchr("([", text[at]) && et_find_closing(text, at) < 0) {
            read_code(query, at + 1, WANT_VALUE);
            return;
        } else {
            at = strchr("([", text[at]) ? et_find_closing(text, at) : at;
            at = (int)(g_utf8_next_char(text + at) - text);
        }
    }
}

static void read_states(Query *query, const char *separators)
{
    int at = (int)strlen(query->text);
    while (at > 0 && !strchr(separators, query->text[at - 1]))
        at--;
    query->start = skip_blanks(query->text, at);
    query->want = WANT_PLAIN_STATE;
}

static void read_script(Query *query)
{
    const char *text = query->text;
    for (int at = 0; text[at]; at++) {
        if (text[at] == '#') {
            at += (int)strcspn(text + at, "\n");
            if (!text[at])
                return;
        } else if (text[at] == '(' && et_find_closing(text, at) < 0) {
            bool force = strncmp(text + query->start, "force(", strlen("force(")) == 0;
            read_code(query, at + 1, force ? WANT_STATE : WANT_VALUE);
            return;
        } else if (text[at] == '(') {
            at = et_find_closing(text, at);
        }
        if (strchr(" \t\n,;", text[at]))
            query->start = at + 1;
    }
    query->want = WANT_INPUT;
}

static void read_text(Query *query, EtTextKind kind)
{
    const char *colon = strchr(query->text, ':');
    if (kind == ET_TEXT_QUICK_ENTRY && colon)
        read_label(query, (int)(colon - query->text) + 1);
    else if (kind == ET_TEXT_QUICK_ENTRY || kind == ET_TEXT_STATES)
        read_states(query, kind == ET_TEXT_STATES ? "," : ",>");
    else if (kind == ET_TEXT_LABEL || kind == ET_TEXT_TRIGGER)
        read_label(query, 0);
    else if (kind == ET_TEXT_SCRIPT)
        read_script(query);
    else
        read_code(query, 0, kind == ET_TEXT_CODE ? WANT_STATEMENT : WANT_VALUE);
}

/* Offering */

static void completion_free(gpointer data)
{
    EtCompletion *completion = data;
    g_free(completion->text);
    g_free(completion->detail);
    g_free(completion);
}

/* An index into `matches`, or -1. */
static int rank(const Query *query, const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    if (g_str_has_prefix(folded, query->typed))
        return 0;
    for (const char *at = folded; (at = strpbrk(at, "_. ")); at++)
        if (g_str_has_prefix(at + 1, query->typed))
            return 1;
    return -1;
}

/* `spell` may be NULL for a name that is written as it is. */
static void offer(Query *query, const char *name, void (*spell)(GString *, const char *),
                  const char *suffix, const char *detail)
{
    int place = name ? rank(query, name) : -1;
    if (place < 0 || query->matches[place]->len >= MAX_COMPLETIONS)
        return;
    GString *text = g_string_new(spell ? NULL : name);
    if (spell)
        spell(text, name);
    EtCompletion *completion = g_new(EtCompletion, 1);
    *completion =
        (EtCompletion){g_string_free(g_string_append(text, suffix), FALSE), g_strdup(detail)};
    g_ptr_array_add(query->matches[place], completion);
}

static void offer_words(Query *query, const char *const *words, const char *suffix)
{
    for (; *words; words++)
        offer(query, *words, NULL, suffix, _("built in"));
}

static void offer_states(Query *query, void (*spell)(GString *, const char *))
{
    ET_EACH (state, et_document_all(query->document, ET_KIND_STATE))
        offer(query, et_document_state(query->document, state)->id, spell, "", _("state"));
}

/* Takes the list. */
static void offer_events(Query *query, GStrv events, void (*spell)(GString *, const char *))
{
    for (int i = 0; events[i]; i++)
        offer(query, events[i], spell, "", _("event"));
    g_strfreev(events);
}

static void offer_declared(Query *query, EtKind kind, const char *suffix)
{
    ET_EACH (handle, et_document_all(query->document, kind)) {
        const EtDeclaration *declared = et_document_declaration(query->document, handle);
        bool visible = !query->scope ||
                       et_document_is_within(query->document, query->scope, declared->record.owner);
        if (!visible || (declared->constant && query->want != WANT_VALUE))
            continue;
        if (kind == ET_KIND_ACTION) {
            g_autofree char *takes = et_signature(declared);
            offer(query, declared->name, NULL, et_declaration_n_params(declared) ? "(" : "()",
                  takes);
        } else {
            offer(query, declared->name, NULL, suffix,
                  kind == ET_KIND_CONDITION ? _("condition") : declared->type->name);
        }
    }
}

static void offer_values(Query *query)
{
    static const char *const values[] = {"true", "false", "elapsed", "dt",
                                         "and",  "or",    "not",     NULL};
    static const char *const functions[] = {"in",    "abs",  "min", "max",
                                            "clamp", "lerp", "int", NULL};
    for (int i = 0; query->event && i < et_declaration_n_params(query->event); i++)
        offer(query, et_declaration_param(query->event, i)->name, NULL, "", _("parameter"));
    offer_declared(query, ET_KIND_CONDITION, "");
    offer_declared(query, ET_KIND_VARIABLE, "");
    offer_words(query, values, "");
    offer_words(query, functions, "(");
}

static void spell_timer(GString *out, const char *word)
{
    g_string_append(out, "after");
}

/* It is also found by the other words that people try. */
static void offer_timer(Query *query)
{
    static const char *const words[] = {"after", "timeout", "timer", "wait", "delay", NULL};
    int i = 0;
    while (words[i] && (rank(query, words[i]) < 0 || (i > 0 && strlen(query->typed) < 3)))
        i++;
    offer(query, words[i], spell_timer, "(", _("timer, as in after(2s)"));
}

static void offer_wanted(Query *query)
{
    switch (query->want) {
    case WANT_TRIGGER:
        /* With nothing typed, a long list of events would hide the timer. */
        if (!*query->typed)
            offer_timer(query);
        offer_events(query, et_event_names(query->document), et_append_event_name);
        if (*query->typed)
            offer_timer(query);
        offer_words(query, et_frame_names, "");
        offer_events(query, et_done_events(query->document), et_append_event_name);
        break;
    case WANT_RAISED:
        offer_events(query, et_event_names(query->document), et_append_raised_name);
        break;
    case WANT_STATE:
    case WANT_PLAIN_STATE:
        offer_states(query, query->want == WANT_STATE ? et_append_state_name : NULL);
        break;
    case WANT_VALUE:
        offer_values(query);
        break;
    case WANT_STATEMENT:
        offer_declared(query, ET_KIND_ACTION, "");
        offer_declared(query, ET_KIND_VARIABLE, "");
        offer_words(query, (const char *const[]){"raise", "if", "else", NULL}, " ");
        break;
    case WANT_INPUT:
        offer_events(query, et_event_names(query->document), et_append_event_name);
        offer_declared(query, ET_KIND_CONDITION, "=");
        offer_declared(query, ET_KIND_VARIABLE, "=");
        offer_words(query, et_script_commands, "(");
        break;
    case WANT_NOTHING:
        break;
    }
}

GPtrArray *et_complete(const EtDocument *document, EtHandle subject, EtTextKind kind,
                       const char *text, int cursor, int *start)
{
    g_autofree char *head = g_strndup(text, (gsize)cursor);
    const EtTransition *transition = et_document_transition(document, subject);
    Query query = {
        .document = document,
        .scope = transition ? transition->record.owner : subject,
        .event = et_sole_event(document, subject),
        .text = head,
        .matches = {g_ptr_array_new_with_free_func(completion_free),
                    g_ptr_array_new_with_free_func(completion_free)},
    };
    read_text(&query, kind);
    g_autofree char *typed = g_utf8_casefold(head + query.start + (head[query.start] == '"'), -1);
    query.typed = typed;
    offer_wanted(&query);
    g_ptr_array_extend_and_steal(query.matches[0], query.matches[1]);
    *start = query.start;
    return query.matches[0];
}
