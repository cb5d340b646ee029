#include "lang/script.h"

#include "lang/label.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void et_script_item_free(EtScriptItem *item)
{
    g_free(item->text);
    g_free(item->name);
    g_free(item->argument);
    g_free(item);
}

static bool is_separator(const char *p)
{
    return *p == ',' || *p == ';' || g_unichar_isspace(g_utf8_get_char(p));
}

static int skip_gap(const char *script, int at, int *line)
{
    for (;;) {
        if (script[at] == '#')
            at += (int)strcspn(script + at, "\n");
        if (!is_separator(script + at))
            return at;
        *line += script[at] == '\n';
        at = (int)(g_utf8_next_char(script + at) - script);
    }
}

static int skip_blanks(const char *script, int at)
{
    return at + (int)strspn(script + at, " \t");
}

/* The end of a bracketed part, or -1 after reporting that it has none. */
static int skip_brackets(const char *script, int open, EtDiagnostics *problems)
{
    int close = et_find_closing(script, open);
    if (close < 0)
        et_report_span(problems, open, open + 1, _("this “%c” is never closed"), script[open]);
    return close < 0 ? -1 : close + 1;
}

static int skip_value(const char *script, int at, EtDiagnostics *problems)
{
    while (at >= 0 && script[at] && script[at] != '#' && !is_separator(script + at)) {
        if (script[at] == '(')
            at = skip_brackets(script, at, problems);
        else if (script[at] == '\'')
            at = et_lex(script, at, NULL).end;
        else
            at = (int)(g_utf8_next_char(script + at) - script);
    }
    return at;
}

static bool read_item(const char *script, EtScriptItem *item, EtDiagnostics *problems)
{
    item->quoted = script[item->start] == '"';
    EtToken name = et_lex_event(script, item->start, problems);
    if (name.start == name.end)
        return et_fail_span(problems, name.start, name.start + 1,
                            _("an input cannot start with “%c”; put a name like that in quotes"),
                            script[name.start]);
    if (name.kind == ET_TOKEN_MISTAKE)
        return false;
    item->name = et_token_text(script, name);
    item->end = item->name_end = name.end;

    int next = skip_blanks(script, name.end);
    if (script[next] == '(') {
        item->form = ET_SCRIPT_CALL;
        item->argument_start = next + 1;
        item->end = skip_brackets(script, next, problems);
    } else if (script[next] == '=') {
        item->form = ET_SCRIPT_ASSIGNMENT;
        item->argument_start = skip_blanks(script, next + 1);
        item->end = skip_value(script, item->argument_start, problems);
    }
    if (item->end < 0)
        return false;
    if (item->form != ET_SCRIPT_WORD)
        item->argument =
            g_strndup(script + item->argument_start,
                      (gsize)(item->end - item->argument_start - (item->form == ET_SCRIPT_CALL)));
    item->text = g_strndup(script + item->start, (gsize)(item->end - item->start));
    return true;
}

EtScriptItem *et_script_next(EtScriptCursor *cursor, EtDiagnostics *problems)
{
    cursor->at = skip_gap(cursor->script, cursor->at, &cursor->line);
    if (!cursor->script[cursor->at])
        return NULL;
    g_autoptr(EtScriptItem) item = g_new(EtScriptItem, 1);
    *item = (EtScriptItem){.line = cursor->line, .start = cursor->at};
    if (!read_item(cursor->script, item, problems)) {
        if (problems)
            ((EtDiagnostic *)problems->pdata[problems->len - 1])->line = cursor->line;
        return NULL;
    }
    while (cursor->at < item->end)
        cursor->line += cursor->script[cursor->at++] == '\n';
    return g_steal_pointer(&item);
}

GPtrArray *et_script_split(const char *script, bool *whole, EtDiagnostics *problems)
{
    GPtrArray *items = g_ptr_array_new_with_free_func((GDestroyNotify)et_script_item_free);
    EtScriptCursor cursor = {script, .line = 1};
    for (EtScriptItem *item; (item = et_script_next(&cursor, problems));)
        g_ptr_array_add(items, item);
    *whole = !script[cursor.at];
    return items;
}
