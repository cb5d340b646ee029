#include "lang/lexer.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static const char *const reserved_words[] = {"true",  "false", "and", "or",  "not",     "if",
                                             "else",  "raise", "in",  "abs", "min",     "max",
                                             "clamp", "lerp",  "int", "dt",  "elapsed", NULL};

/* Longer signs come first, so that the first match is the longest. */
static const char *const signs[] = {"<<=", ">>=", "||", "&&", "==", "!=", "<=", ">=", "<<", ">>",
                                    "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "|",  "^",
                                    "&",   "<",   ">",  "+",  "-",  "*",  "/",  "%",  "!",  "~",
                                    "=",   "(",   ")",  "{",  "}",  ",",  ";",  "."};

static const struct {
    const char *name;
    gint64 microseconds;
} units[] = {
    {"us", 1},
    {"µs", 1},
    {"μs", 1},
    {"ms", G_TIME_SPAN_MILLISECOND},
    {"s", G_TIME_SPAN_SECOND},
    {"min", G_TIME_SPAN_MINUTE},
    {"h", G_TIME_SPAN_HOUR},
};

static bool starts_name(gunichar c)
{
    return c == '_' || g_unichar_isalpha(c);
}

static const char *skip_name(const char *p)
{
    for (;; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        bool joiner = c == 0x200C || c == 0x200D;
        if (c != '_' && !g_unichar_isalnum(c) && !g_unichar_ismark(c) && !joiner)
            return p;
    }
}

static const char *skip_digits(const char *p)
{
    return p + strspn(p, "0123456789");
}

static const char *skip_space_and_comments(const char *p)
{
    for (;;) {
        const char *close = g_str_has_prefix(p, "/*") ? strstr(p + 2, "*/") : NULL;
        if (close)
            p = close + 2;
        else if (p[0] == '/' && p[1] == '/')
            p += strcspn(p, "\n");
        else if (*p != '\n' && g_unichar_isspace(g_utf8_get_char(p)))
            p = g_utf8_next_char(p);
        else
            return p;
    }
}

static EtToken mistake(EtToken token, EtDiagnostics *problems, const char *message)
{
    et_report_span(problems, token.start, token.end, "%s", message);
    token.kind = ET_TOKEN_MISTAKE;
    return token;
}

static bool read_hex(const char **p, int digits, gunichar *c)
{
    *c = 0;
    for (int i = 0; i < digits; i++, (*p)++) {
        if (!g_ascii_isxdigit(**p))
            return false;
        *c = *c * 16 + (gunichar)g_ascii_xdigit_value(**p);
    }
    return g_unichar_validate(*c);
}

/* Reads one character of a quoted literal, and moves past it. False for a bad escape. */
static bool read_character(const char **p, gunichar *c)
{
    static const char letters[] = "ntr0\\\"'/";
    static const char meanings[] = "\n\t\r\0\\\"'/";
    *c = g_utf8_get_char(*p);
    *p = g_utf8_next_char(*p);
    if (*c != '\\')
        return true;
    char letter = **p;
    const char *known = letter ? strchr(letters, letter) : NULL;
    if (!known && letter != 'x' && letter != 'u')
        return false;
    (*p)++;
    if (!known)
        return read_hex(p, letter == 'x' ? 2 : 4, c);
    *c = (gunichar)meanings[known - letters];
    return true;
}

static EtToken lex_quoted(const char *text, EtToken token, EtDiagnostics *problems)
{
    char quote = text[token.start];
    const char *p = text + token.start + 1;
    bool sound = true;
    int count = 0;
    gunichar c = 0;
    for (; *p && *p != quote && *p != '\n'; count++)
        sound &= read_character(&p, &c) && (c != 0 || quote == '\'');
    token.end = (int)(p - text) + (*p == quote);
    if (*p != quote)
        return mistake(token, problems, _("this quote is never closed"));
    if (!sound)
        return mistake(token, problems, _("unknown escape; write \\\\ for a backslash"));
    if (quote == '"') {
        token.kind = ET_TOKEN_STRING;
        return token;
    }
    if (count != 1)
        return mistake(token, problems,
                       _("single quotes hold one character; put text in double quotes"));
    token.type = ET_TYPE_INT;
    token.value.i = c;
    return token;
}

static EtToken lex_time(const char *text, EtToken token, const char *unit, EtDiagnostics *problems)
{
    const char *digits = text + token.start;
    g_autofree char *name = g_strndup(unit, (gsize)(text + token.end - unit));
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(name, units[i].name) != 0)
            continue;
        double rough = g_ascii_strtod(digits, NULL) * (double)units[i].microseconds;
        if (rough >= 9e18)
            return mistake(token, problems, _("this time is too long"));
        token.type = ET_TYPE_TIME;
        token.value.i = skip_digits(digits) == unit
                            ? g_ascii_strtoll(digits, NULL, 10) * units[i].microseconds
                            : llround(rough);
        return token;
    }
    return mistake(token, problems, _("unknown unit; a time ends in us, ms, s, min or h"));
}

static EtToken lex_hexadecimal(const char *text, EtToken token, EtDiagnostics *problems)
{
    const char *digits = text + token.start + 2;
    const char *end = skip_name(digits);
    token.end = (int)(end - text);
    if (end == digits || digits + strspn(digits, "0123456789abcdefABCDEF") != end)
        return mistake(token, problems, _("this is not a hexadecimal number"));
    guint64 bits = g_ascii_strtoull(digits, NULL, 16);
    if (bits > G_MAXUINT32)
        return mistake(token, problems, _("this number does not fit in an int's 32 bits"));
    token.type = ET_TYPE_INT;
    token.value.i = (gint32)(guint32)bits;
    return token;
}

static EtToken lex_number(const char *text, EtToken token, EtDiagnostics *problems)
{
    const char *start = text + token.start;
    if (start[0] == '0' && g_ascii_tolower(start[1]) == 'x')
        return lex_hexadecimal(text, token, problems);
    const char *whole_end = skip_digits(start);
    const char *p = *whole_end == '.' ? skip_digits(whole_end + 1) : whole_end;
    if (g_ascii_tolower(*p) == 'e') {
        const char *exponent = p + 1 + (p[1] == '+' || p[1] == '-');
        if (g_ascii_isdigit(*exponent))
            p = skip_digits(exponent);
    }
    token.end = (int)(skip_name(p) - text);
    if (text + token.end != p)
        return lex_time(text, token, p, problems);

    double number = g_ascii_strtod(start, NULL);
    if (p != whole_end) {
        token.type = ET_TYPE_FLOAT;
        token.value.f = number;
        return isfinite(number) ? token : mistake(token, problems, _("this number is too large"));
    }
    if (number > 2147483648.0)
        return mistake(token, problems, _("this number does not fit in an int's 32 bits"));
    token.type = ET_TYPE_INT;
    token.value.i = (gint64)number;
    return token;
}

EtToken et_lex(const char *text, int offset, EtDiagnostics *problems)
{
    const char *p = skip_space_and_comments(text + offset);
    int start = (int)(p - text);
    if (*p == '\0')
        return (EtToken){ET_TOKEN_END, start, start};
    if (*p == '\n')
        return (EtToken){ET_TOKEN_NEWLINE, start, start + 1};
    if (starts_name(g_utf8_get_char(p)))
        return (EtToken){ET_TOKEN_NAME, start, (int)(skip_name(p) - text)};
    if (g_ascii_isdigit(*p) || (*p == '.' && g_ascii_isdigit(p[1])))
        return lex_number(text, (EtToken){ET_TOKEN_NUMBER, start}, problems);
    if (*p == '"' || *p == '\'')
        return lex_quoted(text, (EtToken){ET_TOKEN_NUMBER, start}, problems);
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (*p == *signs[i] && strncmp(p, signs[i], strlen(signs[i])) == 0)
            return (EtToken){ET_TOKEN_SIGN, start, start + (int)strlen(signs[i])};

    int end = (int)(g_utf8_next_char(p) - text);
    et_report_span(problems, start, end, _("“%.*s” has no meaning here"), end - start, p);
    return (EtToken){ET_TOKEN_MISTAKE, start, end};
}

bool et_token_is(const char *text, EtToken token, const char *spelling)
{
    gsize length = (gsize)(token.end - token.start);
    return text[token.start] == *spelling && strncmp(text + token.start, spelling, length) == 0 &&
           spelling[length] == '\0';
}

char *et_token_text(const char *text, EtToken token)
{
    if (token.kind != ET_TOKEN_STRING)
        return g_strndup(text + token.start, (gsize)(token.end - token.start));
    GString *content = g_string_new(NULL);
    gunichar c = 0;
    for (const char *p = text + token.start + 1;
         p < text + token.end - 1 && read_character(&p, &c);)
        g_string_append_unichar(content, c);
    return g_string_free(content, FALSE);
}

bool et_is_identifier(const char *text)
{
    return text && starts_name(g_utf8_get_char(text)) && *skip_name(text) == '\0';
}

bool et_is_reserved(const char *name)
{
    return g_strv_contains(reserved_words, name);
}

void et_append_state_name(GString *out, const char *id)
{
    if (et_is_identifier(id) && !et_is_reserved(id))
        g_string_append(out, id);
    else
        et_append_quoted(out, id);
}

void et_append_raised_name(GString *out, const char *event)
{
    g_auto(GStrv) parts = g_strsplit(event, ".", -1);
    bool plain = parts[0] != NULL;
    for (int i = 0; parts[i]; i++)
        plain &= et_is_identifier(parts[i]);
    if (plain)
        g_string_append(out, event);
    else
        et_append_quoted(out, event);
}
