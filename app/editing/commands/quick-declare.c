/* Declarations typed as text, in the manner of C. */

#include "base/text.h"
#include "editing/commands/quick-entry.h"
#include "formats/common/patterns.h"
#include "lang/infer.h"
#include "lang/label.h"
#include "lang/lexer.h"
#include "lang/syntax.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    const char *text;
    EtToken token;
    EtDiagnostics *problems;
    EtDeclaration *result;
} Reader;

static void advance(Reader *reader)
{
    reader->token = et_lex(reader->text, reader->token.end, NULL);
}

static bool accept(Reader *reader, const char *spelling)
{
    if (!et_token_is(reader->text, reader->token, spelling))
        return false;
    advance(reader);
    return true;
}

static bool fail(Reader *reader, const char *message)
{
    return et_fail_span(reader->problems, reader->token.start, reader->token.end, "%s", message);
}

static bool accept_type(Reader *reader, const EtType **type)
{
    g_autofree char *word = et_token_text(reader->text, reader->token);
    if (!et_type_named(word) || !accept(reader, word))
        return false;
    *type = et_type_named(word);
    return true;
}

/* The language's own name for a type, or one of C's that fits in it. */
static bool accept_any_type(Reader *reader, const EtType **type)
{
    static const char *const spellings[][2] = {
        {"^(u?int(8|16|32)_t|size_t|((un)?signed |short |long )*(int|char|short|long|byte)|"
         "unsigned)\\b",
         "int"},
        {"^double\\b", "float"},
        {"^boolean\\b", "bool"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_auto(GStrv) match = et_match(spellings[i][0], reader->text + reader->token.start);
        if (match) {
            *type = et_type_named(spellings[i][1]);
            reader->token.end = reader->token.start + (int)strlen(match[0]);
            advance(reader);
            return true;
        }
    }
    return accept_type(reader, type);
}

static bool read_name(Reader *reader, char **name)
{
    if (reader->token.kind != ET_TOKEN_NAME)
        return fail(reader, _("a name is missing"));
    *name = et_token_text(reader->text, reader->token);
    if (et_is_reserved(*name))
        return fail(reader, _("this name is a word of the language"));
    advance(reader);
    return true;
}

static bool read_event_name(Reader *reader)
{
    EtToken *token = &reader->token;
    if (token->kind != ET_TOKEN_STRING)
        *token = (EtToken){ET_TOKEN_NAME, token->start,
                           token->start + et_event_name_length(reader->text + token->start)};
    if (token->start == token->end)
        return fail(reader, _("a name is missing"));
    reader->result->name = et_token_text(reader->text, *token);
    advance(reader);
    return true;
}

/* parameters = [ "(" [ type name { "," type name } ] ")" ] */
static bool read_parameters(Reader *reader)
{
    if (!accept(reader, "(") || accept(reader, ")"))
        return true;
    do {
        const EtType *type = NULL;
        g_autofree char *name = NULL;
        if (!accept_any_type(reader, &type))
            return fail(reader, _("give a parameter's type and name, as in (int times)"));
        if (reader->token.kind != ET_TOKEN_NAME)
            return fail(reader, _("give a parameter's type and name, as in (int times)"));
        if (!read_name(reader, &name))
            return false;
        et_declaration_add_param(reader->result, name, type);
    } while (accept(reader, ","));
    return accept(reader, ")") || fail(reader, _("“)” is missing"));
}

/* The type of `price: int`, or of the value in `const price = 150`; else NULL. */
static const EtType *type_after_name(Reader *reader, bool is_constant)
{
    const EtType *type = NULL;
    if (accept(reader, ":"))
        return accept_any_type(reader, &type) ? type : NULL;
    if (!is_constant || !et_token_is(reader->text, reader->token, "="))
        return NULL;
    g_autofree char *text = et_replace(";\\s*$", reader->text + reader->token.end, "");
    g_autoptr(EtNode) value = et_parse_expression(text, NULL);
    return value ? et_infer_type(value, NULL) : NULL;
}

/* variable = [ "const" ] ( type name | name [ ":" type ] ) [ "=" expression ] */
static bool read_variable(Reader *reader)
{
    EtDeclaration *variable = reader->result;
    variable->constant = accept(reader, "const");
    Reader at_type = *reader;
    const EtType *type = NULL;
    bool type_is_first = accept_any_type(reader, &type);
    Reader at_name = *reader;
    if (!type_is_first) {
        advance(reader);
        type = type_after_name(reader, variable->constant);
    }
    if (!type || !et_declaration_allows(variable, type))
        return fail(&at_type, _("start with bool, int, float or time, as in int hp = 3"));
    variable->type = type;
    if (!read_name(type_is_first ? reader : &at_name, &variable->name))
        return false;
    if (!accept(reader, "="))
        return true;
    variable->initial = g_strstrip(g_strdup(reader->text + reader->token.start));
    if (g_str_has_suffix(variable->initial, ";"))
        variable->initial[strlen(variable->initial) - 1] = '\0';
    g_autoptr(EtNode) value = et_parse_expression(variable->initial, NULL);
    reader->token.end = (int)strlen(reader->text);
    if (!value)
        return fail(reader, _("give the value after “=”, as in int hp = 3"));
    advance(reader);
    return true;
}

static EtKind read_kind(Reader *reader)
{
    if (accept(reader, "condition"))
        return ET_KIND_CONDITION;
    if (accept(reader, "action"))
        return ET_KIND_ACTION;
    return accept(reader, "event") ? ET_KIND_EVENT : ET_KIND_VARIABLE;
}

static bool read_declaration(Reader *reader)
{
    EtDeclaration *result = reader->result;
    switch (result->record.kind) {
    case ET_KIND_CONDITION:
        accept_type(reader, &result->type);
        return read_name(reader, &result->name);
    case ET_KIND_ACTION:
        return read_name(reader, &result->name) && read_parameters(reader);
    case ET_KIND_EVENT:
        return read_event_name(reader) && read_parameters(reader);
    default:
        return read_variable(reader);
    }
}

bool et_is_declaration(const char *text)
{
    /* Without its value, `double jump` is a state. */
    if (et_matches("^\\s*(([$w]+\\s+)+[$w]+\\s*=(?![=>])|[$w]+_t\\s+[$w]+\\s*(;|\\[|$))", text))
        return true;
    /* `Clock : time` is left out: that may well be a state and its event. */
    if (et_matches("^\\s*(const\\s+)?[$w]+\\s*:\\s*(?-i:(bool|int|float)\\s*;?\\s*$|"
                   "(bool|int|float|time)\\s*=)",
                   text))
        return true;
    Reader reader = {text};
    const EtType *type;
    advance(&reader);
    int start = reader.token.start;
    bool has_keyword = read_kind(&reader) != ET_KIND_VARIABLE || accept(&reader, "const") ||
                       accept_type(&reader, &type);
    if (!has_keyword || reader.token.start == start ||
        (reader.token.kind != ET_TOKEN_NAME && reader.token.kind != ET_TOKEN_STRING))
        return false;
    /* `time out -> Idle` is about a state called "time out". */
    const char *rest = text + reader.token.start;
    g_autofree char *head = g_strndup(rest, strcspn(rest, "=(\""));
    return !strstr(head, "->") && !strpbrk(head, ":{/");
}

static bool is_name_free(const EtDocument *document, const EtDeclaration *wanted,
                         EtDiagnostics *problems)
{
    for (EtKind kind = ET_KIND_VARIABLE;
         kind <= ET_KIND_ACTION && wanted->record.kind != ET_KIND_EVENT; kind++) {
        EtHandle other =
            kind == wanted->record.kind ? ET_NONE : et_document_find(document, kind, wanted->name);
        if (other != ET_NONE) {
            g_autofree char *description = et_document_describe(document, other);
            return et_fail(problems, 0, _("the name is taken by %s"), description);
        }
    }
    return true;
}

static EtHandle store(EtDocument *document, EtHandle owner, EtDeclaration *wanted)
{
    EtKind kind = wanted->record.kind;
    EtHandle handle = et_document_find(document, kind, wanted->name);
    if (handle == ET_NONE)
        handle = et_document_declare(document, kind, wanted->name, wanted->type)->record.handle;
    if (kind == ET_KIND_VARIABLE && owner != ET_ROOT)
        et_document_set_owner(document, handle, owner);
    EtDeclaration *declaration = et_document_edit(document, handle);
    declaration->type = wanted->type;
    declaration->constant = wanted->constant;
    et_text_set(&declaration->initial, wanted->initial);
    g_clear_pointer(&declaration->params, g_array_unref);
    declaration->params = g_steal_pointer(&wanted->params);
    return handle;
}

EtHandle et_quick_declare(EtDocument *document, EtHandle owner, const char *text,
                          EtDiagnostics *problems)
{
    Reader reader = {text, .problems = problems};
    advance(&reader);
    reader.result = (EtDeclaration *)et_record_new(read_kind(&reader));
    bool valid = read_declaration(&reader);
    accept(&reader, ";");
    valid = valid &&
            (reader.token.kind == ET_TOKEN_END ||
             fail(&reader, _("the declaration should end here"))) &&
            is_name_free(document, reader.result, problems);
    EtHandle handle = valid ? store(document, owner, reader.result) : ET_NONE;
    et_record_unref(&reader.result->record);
    return handle;
}
