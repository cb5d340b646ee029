#include "formats/uml/uml.h"

#include "formats/common/patterns.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Whether the character at `at` could start markup, a comment or a macro. */
static bool is_risky(const char *text, const char *at, EtDialect dialect)
{
    bool starts_line = at == text || at[-1] == '\n';
    char before = starts_line ? ' ' : at[-1], after = at[1];
    if ((guchar)*at < ' ' || *at == '\\' || (*at == ' ' && (at == text || !after)))
        return true;
    if (*at == '<')
        return after != ' ' && after != '=';
    if (*at == '&' || *at == '%' || *at == '$')
        return g_ascii_isalpha(after) || after == '#' || (*at == '%' && after == '%');
    if (dialect == ET_MERMAID)
        return strchr(";:#{}`", *at) || (*at == '*' && (before != ' ' || after != ' ')) ||
               (*at == '_' && !g_ascii_isalnum(before)) || (*at == '[' && before == '[') ||
               g_ascii_strncasecmp(at, "direction", strlen("direction")) == 0;
    return *at == '~' || (*at == '\'' && (before == '/' || after == '/')) ||
           (strchr("*/-_\"[.{", *at) && before == *at) || (starts_line && strchr("*#=|", *at));
}

char *et_uml_escape(const char *text, EtDialect dialect, bool in_quotes)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        /* PlantUML ends a quotation at any of these, and readers take the others for white space.
         */
        bool is_quote = in_quotes && g_utf8_strchr("\"“”«»", -1, character);
        bool is_odd_space =
            character == 0x85 || character == 0xA0 || character == 0x2028 || character == 0x2029;
        if (*at == '\n')
            g_string_append(out, dialect == ET_MERMAID ? "<br/>" : "\\n");
        else if (is_quote || is_odd_space || is_risky(text, at, dialect))
            g_string_append_printf(out, dialect == ET_MERMAID ? "#%u;" : "<U+%04X>", character);
        else
            g_string_append_unichar(out, character);
    }
    return g_string_free(out, FALSE);
}

static gboolean decode_sign(const GMatchInfo *match, GString *out, gpointer data)
{
    static const char *const names[] = {"quot", "amp", "lt", "gt", "nbsp", "apos"};
    g_autofree char *whole = g_match_info_fetch(match, 0);
    const char *body = whole + strspn(whole, "&#");
    gunichar character =
        (gunichar)(*whole == '<' ? g_ascii_strtoull(whole + strlen("<U+"), NULL, 16)
                                 : g_ascii_strtoull(body, NULL, 10));
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(body, names[i]))
            character = (gunichar) "\"&<> '"[i];
    if (*whole == '\\')
        character = whole[1] == '\\' ? '\\' : whole[1] == 't' ? ' ' : '\n';
    if (character && g_unichar_validate(character))
        g_string_append_unichar(out, character);
    else
        g_string_append(out, whole);
    return FALSE;
}

#define ENTITY "(?:quot|amp|lt|gt|nbsp|apos);"

char *et_uml_unescape(const char *text, EtDialect dialect)
{
    g_autofree char *broken = et_replace("<br\\s*/?>", text, "\n");
    g_autofree char *untagged = et_replace(
        "</?(?:b|i|u|s|em|strong|sub|sup|code|color|size|font|back)(?:[:\\s][^>]*)?>", broken, "");
    g_autofree char *plain =
        et_replace("(\\*\\*|(?<!:)//|\"\"(?!\"))(?=\\S)(.+?)(?<=\\S)\\1", untagged, "\\2");
    const char *meant = dialect == ET_MERMAID && !strstr(untagged, "**") ? untagged : plain;
    return et_replace_with(dialect == ET_MERMAID
                               ? "(?-i)\\\\n|&?#\\d{1,7};|[&#]" ENTITY
                               : "(?-i)\\\\[nlrt\\\\]|<U\\+[0-9a-fA-F]{4,5}>|&#\\d{1,7};",
                           meant, decode_sign);
}

static bool recognise_plantuml(const char *text)
{
    return et_matches("(?m)^\\h*(?:@start[a-z]+|\\[\\*\\]\\h*-)", text);
}

static EtDocument *read_plantuml(const char *text, EtReadOptions options, EtDiagnostics *problems)
{
    return et_uml_read(text, ET_PLANTUML, problems);
}

static GBytes *write_plantuml(const EtDocument *document, EtDiagnostics *problems)
{
    return et_uml_write(document, ET_PLANTUML, problems);
}

static bool recognise_mermaid(const char *text)
{
    return et_matches("(?m)^\\h*(?:stateDiagram|sequenceDiagram|classDiagram|erDiagram|"
                      "(?:flowchart|graph)\\h+(?:LR|RL|TB|TD|BT)\\h*;?$)",
                      text) &&
           !et_matches("^\\s*@start", text);
}

static EtDocument *read_mermaid(const char *text, EtReadOptions options, EtDiagnostics *problems)
{
    return et_uml_read(text, ET_MERMAID, problems);
}

static GBytes *write_mermaid(const EtDocument *document, EtDiagnostics *problems)
{
    return et_uml_write(document, ET_MERMAID, problems);
}

const EtFormat et_plantuml_format = {
    "plantuml",
    N_("PlantUML"),
    ".puml",
    recognise_plantuml,
    read_plantuml,
    write_plantuml,
    {".plantuml", ".pu", ".iuml", ".wsd"},
};

const EtFormat et_mermaid_format = {
    "mermaid", N_("Mermaid"), ".mmd", recognise_mermaid, read_mermaid, write_mermaid, {".mermaid"},
};
