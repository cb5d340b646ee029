#include "codegen/print/writer.h"

#include "base/text.h"

const char *et_comment_text(EtWriter *w, const EtCommentStyle *style, const char *text)
{
    g_autofree char *line = et_text_one_line(text);
    g_autoptr(GString) safe = g_string_new(NULL);
    /* C# ends a line at Unicode's separators too. */
    for (const char *p = line; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        g_string_append_unichar(safe, g_unichar_isspace(c) || g_unichar_iscntrl(c) ? ' ' : c);
    }
    for (const char *const *escape = style->escapes; escape && *escape; escape += 2)
        g_string_replace(safe, escape[0], escape[1], 0);
    /* After a backslash, the next line would be part of the comment. */
    g_strstrip(safe->str);
    return et_text(w, "%s%s", safe->str, g_str_has_suffix(safe->str, "\\") ? "." : "");
}

void et_comment_in(EtWriter *w, const EtCommentStyle *style, const char *text)
{
    const char *safe = text ? et_comment_text(w, style, text) : "";
    if (*safe)
        et_print_wrapped(w, style->first, style->next, et_text(w, "%s%s", safe, style->last));
}

void et_comment(EtWriter *w, const char *text)
{
    et_comment_in(w, w->syntax->comment, text);
}

void et_document(EtWriter *w, const char *text)
{
    et_comment_in(w, w->syntax->documentation, text);
}

const char *et_origin(EtWriter *w)
{
    return et_text(w, ET_GENERATED_MARK " from the machine \"%s\". Change that, and export again.",
                   w->program->plan->name);
}

const char *et_starter_origin(EtWriter *w)
{
    return et_text(
        w,
        "What the machine \"%s\" asks of your program. This file is yours: it is never replaced.",
        w->program->plan->name);
}
