#include "formats/prose/shorthand.h"

#include "formats/common/patterns.h"
#include "lang/label.h"

#include <string.h>

char *et_shorthand_delay(const char *trigger)
{
    g_auto(GStrv) match = et_match(
        "^after\\s*\\(?\\s*(\\d{1,9}(?:\\.\\d{1,6})?)\\s*(?:(us)|(ms|msec|milliseconds?)|(s|secs?|"
        "seconds?)|(mins?|minutes?)|(h|hours?))\\s*\\)?$",
        trigger);
    static const char *const units[] = {"us", "ms", "s", "min", "h"};
    for (gsize i = 0; match && i < G_N_ELEMENTS(units); i++)
        if (*match[i + 2])
            return g_strconcat(match[1], units[i], NULL);
    return NULL;
}

static bool is_double_sign(const char *code, EtToken token)
{
    return g_str_has_prefix(code + token.start, "++") || g_str_has_prefix(code + token.start, "--");
}

static bool ends_statement(const char *code, EtToken token)
{
    return strchr(";}\n", code[token.start]) || et_token_is(code, token, "else");
}

/* Appends the step that starts at `first` and gives its end, or gives 0 if there is none. */
static int append_step(GString *out, const char *code, EtToken first)
{
    bool is_prefix = is_double_sign(code, first);
    EtToken second = et_lex(code, is_prefix ? first.start + 2 : first.end, NULL);
    EtToken name = is_prefix ? second : first, sign = is_prefix ? first : second;
    if (name.kind != ET_TOKEN_NAME || !is_double_sign(code, sign))
        return 0;
    int end = is_prefix ? name.end : sign.start + 2;
    if (!ends_statement(code, et_lex(code, end, NULL)))
        return 0;
    g_string_append_printf(out, "%.*s %c= 1", name.end - name.start, code + name.start,
                           code[sign.start]);
    return end;
}

char *et_shorthand_steps(const char *code)
{
    GString *out = g_string_new(NULL);
    bool starts_statement = true;
    int condition_end = -1;
    for (int at = 0; code[at];) {
        EtToken token = et_lex(code, at, NULL);
        g_string_append_len(out, code + at, token.start - at);
        at = starts_statement ? append_step(out, code, token) : 0;
        if (at == 0) {
            g_string_append_len(out, code + token.start, token.end - token.start);
            at = token.end;
        }
        if (et_token_is(code, token, "if") && code[et_lex(code, at, NULL).start] == '(')
            condition_end = et_find_closing(code, et_lex(code, at, NULL).start);
        starts_statement =
            ends_statement(code, token) || code[token.start] == '{' || token.start == condition_end;
    }
    return g_string_free(out, FALSE);
}
