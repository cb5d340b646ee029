#include "editing/names/uses.h"

#include "base/arrays.h"
#include "lang/label.h"
#include "lang/lexer.h"
#include "lang/script.h"
#include "model/fields.h"

#include <string.h>

const char *const et_script_commands[] = {"wait",  "update", "fixed_update", "sleep",  "wake",
                                          "force", "expect", "seed",         "choose", NULL};

/* One pass over one text, from its start to its end. */
typedef struct {
    EtUseRewriter rewrite;
    gpointer data;
    const EtDocument *document;
    EtOccurrence use;
    const char *text;
    GString *result; /* NULL until something is replaced */
    int copied;      /* the bytes of the text that the result accounts for */
} Scan;

static void found(Scan *scan, EtRole role, const char *name, int start, int end)
{
    scan->use.role = role;
    scan->use.name = (char *)name;
    g_autofree char *replacement = scan->rewrite(&scan->use, scan->data);
    if (!replacement)
        return;
    if (!scan->result)
        scan->result = g_string_new(NULL);
    g_string_append_len(scan->result, scan->text + scan->copied, start - scan->copied);
    g_string_append(scan->result, replacement);
    scan->copied = end;
}

static int found_token(Scan *scan, EtRole role, EtToken token)
{
    g_autofree char *name = et_token_text(scan->text, token);
    found(scan, role, name, token.start, token.end);
    return token.end;
}

static bool is_word(EtToken token)
{
    return token.kind == ET_TOKEN_NAME || token.kind == ET_TOKEN_STRING;
}

static EtToken next_on_any_line(const char *text, int at)
{
    EtToken token = et_lex(text, at, NULL);
    while (token.kind == ET_TOKEN_NEWLINE)
        token = et_lex(text, token.end, NULL);
    return token;
}

/* Each of these two starts after its keyword, and returns where to go on. */
static int scan_in(Scan *scan, int at)
{
    EtToken open = next_on_any_line(scan->text, at);
    if (!et_token_is(scan->text, open, "("))
        return at;
    EtToken state = next_on_any_line(scan->text, open.end);
    return is_word(state) ? found_token(scan, ET_ROLE_STATE, state) : at;
}

static int scan_raise(Scan *scan, int at)
{
    EtToken first = et_lex(scan->text, at, NULL);
    if (first.kind != ET_TOKEN_NAME)
        return is_word(first) ? found_token(scan, ET_ROLE_RAISED, first) : at;
    g_autoptr(GString) name = g_string_new(NULL);
    for (EtToken part = first;;) {
        g_string_append_len(name, scan->text + part.start, part.end - part.start);
        at = part.end;
        EtToken dot = et_lex(scan->text, at, NULL);
        part = et_lex(scan->text, dot.end, NULL);
        if (!et_token_is(scan->text, dot, ".") || part.kind != ET_TOKEN_NAME)
            break;
        g_string_append_c(name, '.');
    }
    found(scan, ET_ROLE_RAISED, name->str, first.start, at);
    return at;
}

static void scan_code(Scan *scan, int at, int end, EtRole names)
{
    for (;;) {
        EtToken token = et_lex(scan->text, at, NULL);
        if (token.kind == ET_TOKEN_END || token.start >= end)
            return;
        at = token.end;
        if (et_token_is(scan->text, token, "in"))
            at = scan_in(scan, at);
        else if (et_token_is(scan->text, token, "raise"))
            at = scan_raise(scan, at);
        else if (token.kind == ET_TOKEN_NAME)
            found_token(scan, names, token);
    }
}

/* A label that could not be split: events for as long as it reads like a list of them, then code.
 */
static void scan_draft(Scan *scan)
{
    const char *text = scan->text;
    int at = 0;
    for (;;) {
        at += (int)strspn(text + at, " \t\n,");
        EtToken event = et_lex_event(text, at, NULL);
        if (!is_word(event) || event.start == event.end)
            break;
        if (et_token_is(text, event, "after")) {
            at = event.end;
            break;
        }
        at = found_token(scan, ET_ROLE_LISTENER, event);
        if (text[at + (int)strspn(text + at, " \t\n")] != ',')
            break;
    }
    scan_code(scan, at, G_MAXINT, ET_ROLE_NAME);
}

/* force() and expect() take a state's id whole, with or without quotes. */
static bool scan_whole_state(Scan *scan, int start, int end, bool expected)
{
    start += (int)strspn(scan->text + start, " \t\n");
    g_autofree char *text = g_strchomp(g_strndup(scan->text + start, (gsize)(end - start)));
    EtToken token = et_lex(text, 0, NULL);
    bool quoted = token.kind == ET_TOKEN_STRING && text[token.end] == '\0';
    g_autofree char *id = quoted ? et_token_text(text, token) : g_strdup(text);
    if (expected && !et_document_find(scan->document, ET_KIND_STATE, id))
        return false;
    found(scan, expected ? ET_ROLE_EXPECTED_STATE : ET_ROLE_STATE, id, start,
          start + (int)strlen(text));
    return true;
}

static void scan_input(Scan *scan, const EtScriptItem *item)
{
    bool command = item->form == ET_SCRIPT_CALL && !item->quoted &&
                   g_strv_contains(et_script_commands, item->name);
    if (!command)
        found(scan, item->form == ET_SCRIPT_ASSIGNMENT ? ET_ROLE_NAME : ET_ROLE_SENT, item->name,
              item->start, item->name_end);
    if (!item->argument)
        return;
    int start = item->argument_start;
    int end = start + (int)strlen(item->argument);
    bool expects = command && g_str_equal(item->name, "expect");
    bool takes_state = expects || (command && g_str_equal(item->name, "force"));
    if (!takes_state || !scan_whole_state(scan, start, end, expects))
        scan_code(scan, start, end, expects ? ET_ROLE_EXPECTED : ET_ROLE_NAME);
}

/* After a mistake, it goes on from the next space. */
static void scan_script(Scan *scan)
{
    for (EtScriptCursor cursor = {scan->text}; scan->text[cursor.at];) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtScriptItem) item = et_script_next(&cursor, problems);
        if (item) {
            scan_input(scan, item);
        } else if (problems->len > 0) {
            cursor.at = et_diagnostics_first_error(problems)->start;
            cursor.at += (int)strcspn(scan->text + cursor.at, " \t\n");
        }
    }
}

static bool holds_code(const char *key)
{
    static const char *const keys[] = {"after", "guard", "do", "initial", "ranges", NULL};
    return g_strv_contains(keys, key) || g_strv_contains(et_moment_names, key);
}

/* The text with its replacements, or NULL if there are none. */
static char *scan_text(Scan scan, const char *text, EtKind kind, const EtField *field)
{
    int length = (int)strlen(text);
    scan.text = text;
    scan.use.field = field->key;
    scan.use.verbatim = field->type == ET_FIELD_NAMES || g_str_equal(field->key, "name");
    if (field->type == ET_FIELD_NAMES)
        found(&scan, ET_ROLE_LISTENER, text, 0, length);
    else if (kind == ET_KIND_EVENT && scan.use.verbatim)
        found(&scan, ET_ROLE_SENT, text, 0, length);
    else if (g_str_equal(field->key, "draft_label"))
        scan_draft(&scan);
    else if (g_str_equal(field->key, "inputs"))
        scan_script(&scan);
    else if (g_str_equal(field->key, "never"))
        scan_code(&scan, 0, length, ET_ROLE_EXPECTED);
    else if (holds_code(field->key))
        scan_code(&scan, 0, length, ET_ROLE_NAME);
    if (!scan.result)
        return NULL;
    return g_string_free(g_string_append(scan.result, text + scan.copied), FALSE);
}

/* The place of a field's nth text, or NULL past the last. */
static char **text_slot(const EtRecord *record, const EtField *field, int n)
{
    char **slot = NULL;
    if (field->type == ET_FIELD_NAMES && ET_FIELD_AT(GStrv, record, field))
        slot = ET_FIELD_AT(GStrv, record, field) + n;
    else if (n == 0 && (field->type == ET_FIELD_TEXT || field->type == ET_FIELD_LINES ||
                        field->type == ET_FIELD_LITERAL))
        slot = &ET_FIELD_AT(char *, record, field);
    return slot && *slot ? slot : NULL;
}

/* `editable` is the same document, or NULL if nothing will be replaced. */
static void scan_record(const EtDocument *document, EtDocument *editable, EtHandle handle,
                        Scan scan)
{
    const EtRecord *record = et_document_get(document, handle);
    scan.document = document;
    scan.use.subject = handle;
    for (const EtField *field = et_fields_of(record->kind); field->key; field++) {
        for (int n = 0; text_slot(record, field, n); n++) {
            char *text = scan_text(scan, *text_slot(record, field, n), record->kind, field);
            if (!text)
                continue;
            record = et_document_edit(editable, handle);
            g_free(*text_slot(record, field, n));
            *text_slot(record, field, n) = text;
        }
    }
}

static void scan_document(const EtDocument *document, EtDocument *editable, Scan scan)
{
    static const EtKind kinds[] = {ET_KIND_EVENT,    ET_KIND_TRANSITION, ET_KIND_STATE,
                                   ET_KIND_VARIABLE, ET_KIND_SCENARIO,   ET_KIND_PROPERTY,
                                   ET_KIND_MACHINE};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        ET_EACH (handle, et_document_all(document, kinds[i]))
            scan_record(document, editable, handle, scan);
}

void et_uses_rewrite(EtDocument *document, EtUseRewriter rewrite, gpointer data)
{
    scan_document(document, document, (Scan){rewrite, data});
}

static char *collect(const EtOccurrence *use, gpointer uses)
{
    EtOccurrence copy = *use;
    copy.name = g_strdup(use->name);
    g_array_append_val(uses, copy);
    return NULL;
}

static void occurrence_clear(gpointer use)
{
    g_free(((EtOccurrence *)use)->name);
}

GArray *et_uses(const EtDocument *document)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(EtOccurrence));
    g_array_set_clear_func(uses, occurrence_clear);
    scan_document(document, NULL, (Scan){collect, uses});
    return uses;
}

bool et_listener_hears(const char *listener, const char *event)
{
    if (g_str_equal(listener, "*"))
        return !g_strv_contains(et_frame_names, event);
    if (et_done_state(listener))
        return g_str_equal(listener, event);
    gsize length = strlen(listener);
    if (g_str_has_suffix(listener, ".*"))
        length -= 2;
    else if (g_str_has_suffix(listener, "."))
        length--;
    return strncmp(listener, event, length) == 0 && (event[length] == '\0' || event[length] == '.');
}

bool et_event_is_built_in(const char *event)
{
    return g_str_equal(event, "*") || g_strv_contains(et_frame_names, event) ||
           et_done_state(event);
}

GStrv et_event_names(const EtDocument *document)
{
    g_autoptr(GArray) uses = et_uses(document);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    ET_EACH_IN (const EtOccurrence, use, uses)
        if (et_use_is_event(use) && !et_event_is_built_in(use->name) &&
            !et_document_scenario(document, use->subject) && g_hash_table_add(seen, use->name))
            g_strv_builder_add(names, use->name);
    return g_strv_builder_end(names);
}

GStrv et_done_events(const EtDocument *document)
{
    g_auto(EtInts) parents = {0};
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        EtHandle parent = et_owner(document, handle), above = et_owner(document, parent);
        if (et_document_state(document, handle)->type != ET_STATE_FINAL || parent == ET_ROOT)
            continue;
        et_ints_add_once(&parents, parent);
        if (et_document_state(document, above)->type == ET_STATE_PARALLEL)
            et_ints_add_once(&parents, above);
    }
    GStrv events = g_new0(char *, (gsize)parents.n + 1);
    ET_EACH (parent, parents)
        events[parent_at] =
            g_strconcat(ET_DONE_PREFIX, et_document_state(document, parent)->id, NULL);
    return events;
}

static bool is_use_of(const EtOccurrence *use, EtKind kind, const char *name)
{
    if (kind == ET_KIND_STATE && et_use_is_event(use))
        return g_strcmp0(et_done_state(use->name), name) == 0;
    if (!g_str_equal(use->name, name))
        return false;
    if (kind == ET_KIND_EVENT)
        return et_use_is_event(use) && !g_str_equal(use->field, "name");
    if (use->role == ET_ROLE_EXPECTED_STATE)
        return kind == ET_KIND_STATE;
    return use->role == ET_ROLE_EXPECTED ||
           use->role == (kind == ET_KIND_STATE ? ET_ROLE_STATE : ET_ROLE_NAME);
}

static EtInts users_of(const EtDocument *document, EtKind kind, const char *name)
{
    g_autoptr(GArray) uses = et_uses(document);
    EtInts users = {0};
    ET_EACH_IN (const EtOccurrence, use, uses) {
        bool known = users.n > 0 && users.at[users.n - 1] == use->subject;
        if (name && !known && is_use_of(use, kind, name))
            et_ints_add(&users, use->subject);
    }
    return users;
}

EtInts et_users_of(const EtDocument *document, EtHandle handle)
{
    const EtState *state = et_document_state(document, handle);
    const EtDeclaration *declaration = et_document_declaration(document, handle);
    if (declaration)
        return users_of(document, declaration->record.kind, declaration->name);
    return users_of(document, ET_KIND_STATE, state ? state->id : NULL);
}

EtInts et_users_of_event(const EtDocument *document, const char *event)
{
    return users_of(document, ET_KIND_EVENT, event);
}

const EtDeclaration *et_sole_event(const EtDocument *document, EtHandle transition)
{
    const EtTransition *record = et_document_transition(document, transition);
    g_autofree char *first_word = NULL;
    const char *event = NULL;
    if (record && record->draft)
        event = first_word = g_strndup(record->draft, (gsize)et_event_name_length(record->draft));
    else if (record && record->on && record->on[0] && !record->on[1])
        event = record->on[0];
    if (!event)
        return NULL;
    return et_document_declaration(document, et_document_find(document, ET_KIND_EVENT, event));
}

int et_find_parameter(const EtDeclaration *declaration, const char *name)
{
    for (int i = 0; i < et_declaration_n_params(declaration); i++)
        if (g_strcmp0(et_declaration_param(declaration, i)->name, name) == 0)
            return i;
    return -1;
}
