#include "editing/commands/picking.h"

#include "base/text.h"
#include "lang/lexer.h"

#include <string.h>

static bool has_outer_or(const char *text)
{
    int depth = 0;
    for (EtToken token = et_lex(text, 0, NULL); token.kind != ET_TOKEN_END;
         token = et_lex(text, token.end, NULL)) {
        depth += et_token_is(text, token, "(") - et_token_is(text, token, ")");
        if (depth == 0 && (et_token_is(text, token, "||") || et_token_is(text, token, "or")))
            return true;
    }
    return false;
}

/* The end of the last token, which a comment may follow. */
static EtToken last_token(const char *text)
{
    EtToken last = {ET_TOKEN_END};
    for (EtToken token = et_lex(text, 0, NULL); token.kind != ET_TOKEN_END;
         token = et_lex(text, token.end, NULL))
        if (token.kind != ET_TOKEN_NEWLINE)
            last = token;
    return last;
}

char *et_guard_add(const char *guard, EtJoin join, bool negated, const EtDeclaration *tested)
{
    int end = last_token(guard).end;
    GString *text = g_string_new_len(guard, end);
    if (join == ET_JOIN_AND && has_outer_or(guard))
        g_string_append_c(g_string_prepend_c(text, '('), ')');
    if (end > 0)
        g_string_append(text, join == ET_JOIN_AND ? " and " : " or ");
    if (tested->type->is_flag)
        g_string_append_printf(text, "%s%s", negated ? "not " : "", tested->name);
    else
        g_string_append_printf(text, "%s %s %s", tested->name,
                               negated ? "==" : "!=", tested->type->zero);
    return g_string_free(g_string_append(text, guard + end), FALSE);
}

char *et_code_add(const char *code, const EtDeclaration *action)
{
    GString *text = g_string_new(code);
    EtToken last = last_token(code);
    if (strchr(code, '\n') || !et_text_is_blank(code + last.end))
        g_string_append_c(text, '\n');
    else if (last.end > 0)
        g_string_append(text, et_token_is(code, last, ";") ? " " : "; ");
    g_string_append_printf(text, "%s(", action->name);
    for (int i = 0; i < et_declaration_n_params(action); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               et_declaration_param(action, i)->type->zero);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}
