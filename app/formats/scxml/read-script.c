/* Respells ECMAScript, and the like of it in other data models, word by word. Whatever is not known
 * to mean the same in the language makes the whole script fail. */

#include "formats/scxml/reader.h"

#include "base/text.h"
#include "formats/common/import.h"
#include "lang/lexer.h"

#include <math.h>
#include <string.h>

typedef struct {
    EtScxmlReader *reader;
    xmlNode *element;
    EtScxmlUse use;
    const char *at;
    GString *out;
} Speller;

static const char *const synonyms[][2] = {
    {"true", "true"},
    {"false", "false"},
    {"and", "&&"},
    {"or", "||"},
    {"not", "!"},
    {"if", "if"},
    {"else", "else"},
    {"eq", "=="},
    {"ne", "!="},
    {"lt", "<"},
    {"le", "<="},
    {"gt", ">"},
    {"ge", ">="},
    {"is", "=="},
    {"Math.abs", "abs"},
    {"Math.min", "min"},
    {"Math.max", "max"},
    {"Math.trunc", "int"},
    {"Math.PI", "3.141592653589793"},
};

static const char *after_blanks(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static bool is_name_character(const char *at)
{
    return *at == '_' || *at == '$' || g_unichar_isalnum(g_utf8_get_char(at)) ||
           g_unichar_ismark(g_utf8_get_char(at));
}

static bool makes_statements(const Speller *speller)
{
    return speller->use == ET_SCXML_STATEMENTS || speller->use == ET_SCXML_SURVEY;
}

static bool starts_assignment(const char *at)
{
    if (g_str_has_prefix(at, "++") || g_str_has_prefix(at, "--"))
        return true;
    at += g_str_has_prefix(at, "<<") || g_str_has_prefix(at, ">>") ? 2
                                                                   : MIN(strspn(at, "+-*/%&|^"), 1);
    return at[0] == '=' && at[1] != '=';
}

EtScxmlVariable *et_scxml_note_variable(EtScxmlReader *reader, xmlNode *element, const char *id)
{
    EtScxmlVariable *variable = g_hash_table_lookup(reader->variables, id);
    if (variable)
        return variable;
    variable = g_new(EtScxmlVariable, 1);
    *variable = (EtScxmlVariable){et_import_name(reader->names.taken, id, "data"), NULL,
                                  .element = element};
    g_hash_table_insert(reader->variables, g_strdup(id), variable);
    g_hash_table_insert(reader->by_our_name, (gpointer)variable->name, variable);
    g_ptr_array_add(reader->variable_order, variable);
    return variable;
}

/* After `In`: a state's id in brackets, with quotes or without. */
static bool spell_in(Speller *speller)
{
    const char *open = after_blanks(speller->at);
    const char *close = strchr(open, ')');
    if (*open != '(' || !close)
        return false;
    g_autofree char *inside = g_strstrip(g_strndup(open + 1, (gsize)(close - open - 1)));
    g_autofree char *quoted = et_scxml_string_literal(inside);
    const char *id = quoted ? quoted : inside;
    g_string_append(speller->out, "in(");
    et_append_state_name(speller->out, id);
    g_string_append_c(speller->out, ')');
    speller->at = close + 1;
    return g_hash_table_contains(speller->reader->states, id) &&
           (quoted || !g_hash_table_contains(speller->reader->variables, id));
}

/* A name, or a call with no arguments, that only the host can answer. */
static bool spell_question(Speller *speller, const char *name)
{
    static const char *const values[] = {"null", "undefined", "NaN", "Infinity", "typeof", NULL};
    if ((speller->use != ET_SCXML_TEST && speller->use != ET_SCXML_TRIAL_TEST) || *name == '_' ||
        strchr(name, '.') || g_strv_contains(values, name))
        return false;
    const char *next = after_blanks(speller->at);
    bool called = *next == '(' && *after_blanks(next + 1) == ')';
    if (called)
        speller->at = after_blanks(next + 1) + 1;
    g_autofree char *original = g_strconcat(name, called ? "()" : "", NULL);
    g_string_append(speller->out,
                    speller->use == ET_SCXML_TEST
                        ? et_import_stand_in(&speller->reader->names, ET_KIND_CONDITION, original,
                                             name, et_xml_line(speller->element), NULL)
                        : "true");
    return true;
}

static bool spell_name(Speller *speller)
{
    const char *start = speller->at;
    while (is_name_character(speller->at) || *speller->at == '.')
        speller->at = g_utf8_next_char(speller->at);
    g_autofree char *name = g_strndup(start, (gsize)(speller->at - start));
    if (g_str_equal(name, "In"))
        return spell_in(speller);
    if (speller->use == ET_SCXML_SURVEY && !strchr(name, '.') &&
        starts_assignment(after_blanks(speller->at)))
        et_scxml_note_variable(speller->reader, speller->element, name)->assigned = true;
    const EtScxmlVariable *variable = g_hash_table_lookup(speller->reader->variables, name);
    if (variable) {
        g_string_append(speller->out, variable->name);
        return true;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (g_str_equal(name, synonyms[i][0])) {
            g_string_append(speller->out, synonyms[i][1]);
            speller->at = g_str_equal(name, "not") ? after_blanks(speller->at) : speller->at;
            return true;
        }
    }
    if (makes_statements(speller) && g_str_equal(name, "var")) {
        speller->at = after_blanks(speller->at);
        return true;
    }
    return spell_question(speller, name);
}

static bool spell_number(Speller *speller, bool as_float)
{
    char *end = NULL;
    double value = g_ascii_strtod(speller->at, &end);
    gsize length = (gsize)(end - speller->at);
    bool hexadecimal = g_ascii_strncasecmp(speller->at, "0x", 2) == 0;
    bool whole = hexadecimal || strspn(speller->at, "0123456789") == length;
    bool octal = speller->at[0] == '0' && g_ascii_isdigit(speller->at[1]);
    if (octal || is_name_character(end) || !isfinite(value))
        return false;
    if (whole && value <= G_MAXINT32 && !as_float)
        g_string_append_len(speller->out, speller->at, (gssize)length);
    else
        et_append_float(speller->out, value);
    speller->at = end;
    return true;
}

/* In ECMAScript 7 / 2 is 3.5, so a division must never be one of ints. */
static bool spell_division(Speller *speller)
{
    bool assigns = speller->at[1] == '=';
    speller->at = after_blanks(speller->at + 1 + assigns);
    bool by_number = g_ascii_isdigit(*speller->at);
    if (assigns)
        g_string_append(speller->out, by_number ? "/= " : "/= 1.0 * ");
    else
        g_string_append(speller->out, by_number ? "/ " : "* 1.0 / ");
    return !by_number || spell_number(speller, true);
}

static void spell_blanks(Speller *speller)
{
    const char *end = after_blanks(speller->at);
    bool ends_line =
        makes_statements(speller) && memchr(speller->at, '\n', (gsize)(end - speller->at));
    g_string_append_c(speller->out, ends_line ? '\n' : ' ');
    speller->at = end;
}

static bool spell_sign(Speller *speller)
{
    static const char *const signs[][2] = {
        {"===", "=="}, {"!==", "!="}, {"++", " += 1"}, {"--", " -= 1"}};
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (!g_str_has_prefix(speller->at, signs[i][0]))
            continue;
        g_string_append(speller->out, signs[i][1]);
        speller->at += strlen(signs[i][0]);
        /* x++ is only taken as a whole statement. */
        return signs[i][1][0] != ' ' || strchr(";}\n", speller->at[strspn(speller->at, " \t\r")]);
    }
    g_string_append_c(speller->out, *speller->at);
    return strchr("+-*%&|^~!<>=(),;{}", *speller->at++);
}

static bool spell_token(Speller *speller)
{
    const char *at = speller->at;
    if (strchr(" \t\r\n", *at)) {
        spell_blanks(speller);
        return true;
    }
    if (g_str_has_prefix(at, "//")) {
        speller->at += strcspn(at, "\n");
        return true;
    }
    if (g_str_has_prefix(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        speller->at = end ? end + 2 : at;
        g_string_append_c(speller->out, ' ');
        return end;
    }
    if (*at == '/')
        return spell_division(speller);
    if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1])))
        return spell_number(speller, false);
    return is_name_character(at) ? spell_name(speller) : spell_sign(speller);
}

char *et_scxml_respell(EtScxmlReader *reader, xmlNode *element, const char *script, EtScxmlUse use)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Speller speller = {reader, element, use, script, out};
    while (*speller.at)
        if (!spell_token(&speller))
            return NULL;
    g_string_replace(out, ";\n", "\n", 0);
    while (makes_statements(&speller) && out->len > 0 && strchr("; \n", out->str[out->len - 1]))
        g_string_truncate(out, out->len - 1);
    return g_strstrip(g_strdup(out->str));
}
