#include "base/json.h"

#include "base/bounds.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

typedef struct {
    int line;
    int start, end;
} Place;

struct EtJsonSource {
    const char *text;
    JsonParser *parser;
    GArray *places;      /* of every value, in the order that they start */
    GHashTable *of_node; /* JsonNode to its position in `places` */
};

typedef struct {
    const char *text;
    const char *p;
    int line;
    GArray *places;
    char *tame; /* the text for json-glib, with each number a 0: it rejects some valid ones */
    EtDiagnostics *problems;
    bool after_states; /* the last field's name was "states" */
    int n_states;
} Scanner;

static bool scan_value(Scanner *scanner, int depth);

static bool fail(Scanner *scanner, const char *message)
{
    const char *p = scanner->p;
    if (*p == '\0')
        message = _("the file ends too soon; it may have been cut off");
    else if (g_str_has_prefix(p, "<<<<<<<") || g_str_has_prefix(p, "=======") ||
             g_str_has_prefix(p, ">>>>>>>"))
        message = _(
            "this is a marker of a merge conflict; resolve the conflict, then open the file again");
    else if (g_str_has_prefix(p, "//") || g_str_has_prefix(p, "/*"))
        message = _("JSON has no comments; use a “note” field");
    else if (g_str_has_prefix(p, "```"))
        message = _("this ``` is Markdown, not JSON; remove its line");
    et_report(scanner->problems, ET_ERROR, scanner->line, "%s", message);
    return false;
}

static void skip_space(Scanner *scanner)
{
    for (; *scanner->p == ' ' || *scanner->p == '\t' || *scanner->p == '\n'; scanner->p++)
        scanner->line += *scanner->p == '\n';
}

static bool eat(Scanner *scanner, char c)
{
    skip_space(scanner);
    if (*scanner->p != c)
        return false;
    scanner->p++;
    return true;
}

/* The code unit of the \uXXXX at `p`, or -1. */
static int code_unit(const char *p)
{
    if (p[0] != '\\' || p[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(p[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(p[i]);
    }
    return unit;
}

static bool scan_escape(Scanner *scanner)
{
    char letter = scanner->p[1];
    if (letter && strchr("\"\\/bfnrt", letter)) {
        scanner->p += 2;
        return true;
    }
    int unit = code_unit(scanner->p);
    if (unit < 0) {
        scanner->p++;
        return fail(scanner, _("unknown escape; write \\\\ for a backslash"));
    }
    bool paired = (unit & 0xFC00) == 0xD800 && (code_unit(scanner->p + 6) & 0xFC00) == 0xDC00;
    if (unit == 0 || ((unit & 0xF800) == 0xD800 && !paired))
        return fail(scanner, _("this \\u escape is not a character that text can hold"));
    scanner->p += paired ? 12 : 6;
    return true;
}

static bool scan_string(Scanner *scanner)
{
    for (scanner->p++; *scanner->p != '"';) {
        if ((guchar)*scanner->p < 0x20 && *scanner->p != '\t')
            return fail(scanner,
                        _("this string is not closed on its line; write \\n for a line end"));
        if (*scanner->p != '\\')
            scanner->p++;
        else if (!scan_escape(scanner))
            return false;
    }
    scanner->p++;
    return true;
}

static const char *skip_digits(const char *p)
{
    gsize count = strspn(p, "0123456789");
    return count ? p + count : NULL;
}

/* The end of the number at `p`, or NULL. */
static const char *skip_number(const char *p)
{
    p += *p == '-';
    p = *p == '0' ? p + 1 : skip_digits(p);
    if (p && *p == '.')
        p = skip_digits(p + 1);
    if (p && (*p == 'e' || *p == 'E'))
        p = skip_digits(p + 1 + (p[1] == '+' || p[1] == '-'));
    return p;
}

bool et_json_is_number(const char *text)
{
    const char *end = skip_number(text);
    return end && *end == '\0';
}

static bool scan_scalar(Scanner *scanner)
{
    static const char *const words[] = {"true", "false", "null"};
    if (*scanner->p == '"')
        return scan_string(scanner);
    const char *end = skip_number(scanner->p);
    if (end) {
        char *digits = scanner->tame + (scanner->p - scanner->text);
        memset(digits, ' ', (gsize)(end - scanner->p));
        *digits = '0';
    }
    for (gsize i = 0; !end && i < G_N_ELEMENTS(words); i++)
        if (g_str_has_prefix(scanner->p, words[i]))
            end = scanner->p + strlen(words[i]);
    if (end) {
        scanner->p = end;
        return true;
    }
    if (!strpbrk(scanner->p, "]}") && scanner->places->len > 1)
        scanner->p += strlen(scanner->p);
    return fail(scanner, _("a value is expected here: text in double quotes, a number, true, "
                           "false, a list or an object"));
}

static bool scan_member_name(Scanner *scanner)
{
    if (*scanner->p != '"')
        return fail(scanner, _("a field's name in double quotes is expected here"));
    scanner->after_states = g_str_has_prefix(scanner->p, "\"states\"");
    return scan_string(scanner) &&
           (eat(scanner, ':') || fail(scanner, _("“:” is expected after the field's name")));
}

/* Past these limits a file is refused before json-glib spends time and memory on it. */
static bool has_room(Scanner *scanner, bool is_state)
{
    scanner->n_states += is_state;
    if (scanner->n_states > ET_MAX_STATES)
        et_report(scanner->problems, ET_ERROR, scanner->line,
                  _("there are more states than the limit of %d"), ET_MAX_STATES);
    else if (scanner->places->len > ET_MAX_JSON_VALUES)
        et_report(scanner->problems, ET_ERROR, scanner->line, _("there are over %d values"),
                  ET_MAX_JSON_VALUES);
    else
        return true;
    return false;
}

static bool scan_container(Scanner *scanner, int depth)
{
    bool is_object = *scanner->p == '{';
    bool lists_states = !is_object && scanner->after_states;
    char close = is_object ? '}' : ']';
    scanner->after_states = false;
    if (depth >= ET_MAX_JSON_DEPTH) {
        et_report(scanner->problems, ET_ERROR, scanner->line,
                  _("brackets are nested deeper than the limit of %d"), ET_MAX_JSON_DEPTH);
        return false;
    }
    scanner->p++;
    if (eat(scanner, close))
        return true;
    for (;;) {
        if (!has_room(scanner, lists_states) || (is_object && !scan_member_name(scanner)) ||
            !scan_value(scanner, depth + 1))
            return false;
        if (eat(scanner, close))
            return true;
        if (!eat(scanner, ','))
            return fail(scanner, is_object ? _("“,” or “}” is expected here")
                                           : _("“,” or “]” is expected here"));
        int comma_line = scanner->line;
        if (eat(scanner, close)) {
            et_report(scanner->problems, ET_ERROR, comma_line, _("remove the comma before “%c”"),
                      close);
            return false;
        }
    }
}

static bool scan_value(Scanner *scanner, int depth)
{
    skip_space(scanner);
    guint position = scanner->places->len;
    Place place = {scanner->line, (int)(scanner->p - scanner->text)};
    g_array_append_val(scanner->places, place);
    bool sound = *scanner->p == '{' || *scanner->p == '[' ? scan_container(scanner, depth)
                                                          : scan_scalar(scanner);
    g_array_index(scanner->places, Place, position).end = (int)(scanner->p - scanner->text);
    return sound;
}

static bool scan_text(Scanner *scanner)
{
    skip_space(scanner);
    if (*scanner->p == '\0') {
        et_report(scanner->problems, ET_ERROR, 1, _("the file is empty"));
        return false;
    }
    if (!scan_value(scanner, 0))
        return false;
    skip_space(scanner);
    return *scanner->p == '\0' || fail(scanner, _("there is more text after the end of the JSON"));
}

static const Place *place_at(const EtJsonSource *source, guint position)
{
    return &g_array_index(source->places, Place, position);
}

/* The position of the first value after the one at `position` and all that it holds. */
static guint skip_place(const EtJsonSource *source, guint position)
{
    int end = place_at(source, position)->end;
    while (position < source->places->len && place_at(source, position)->start < end)
        position++;
    return position;
}

/* Spells the name of the member whose value is at `position`, quotes and all. */
static char *member_name(const EtJsonSource *source, guint position)
{
    const char *end = source->text + place_at(source, position)->start;
    while (*--end != '"')
        continue;
    const char *start = end - 1;
    while (*start != '"' || start[-1] == '\\')
        start--;
    return g_strndup(start, (gsize)(end - start) + 1);
}

/* json-glib keeps the last of two equal keys, which shows as an object with too few members. */
static bool check_no_repeats(const EtJsonSource *source, JsonObject *object, guint position,
                             EtDiagnostics *problems)
{
    guint end = skip_place(source, position);
    guint written = 0;
    for (guint member = position + 1; member < end; member = skip_place(source, member))
        written++;
    if (written == json_object_get_size(object))
        return true;

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint member = position + 1; member < end; member = skip_place(source, member)) {
        char *name = member_name(source, member);
        if (!g_hash_table_add(seen, name)) {
            et_report(problems, ET_ERROR, place_at(source, member)->line,
                      _("the field %s is given twice"), name);
            return false;
        }
    }
    et_report(problems, ET_ERROR, place_at(source, position)->line,
              _("a field of this object is given twice"));
    return false;
}

/* Walks the tree in the order of the text, to pair each node with its place. */
static bool pair_places(EtJsonSource *source, JsonNode *node, guint *next, EtDiagnostics *problems)
{
    guint position = (*next)++;
    g_hash_table_insert(source->of_node, node, GUINT_TO_POINTER(position));
    if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        for (guint i = 0; i < json_array_get_length(array); i++)
            if (!pair_places(source, json_array_get_element(array, i), next, problems))
                return false;
    } else if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObject *object = json_node_get_object(node);
        if (!check_no_repeats(source, object, position, problems))
            return false;
        g_autoptr(GList) values = json_object_get_values(object);
        for (GList *value = values; value; value = value->next)
            if (!pair_places(source, value->data, next, problems))
                return false;
    }
    return true;
}

bool et_json_is_within_limits(const char *text, EtDiagnostics *problems)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autofree char *tame = g_strdup(text);
    return scan_text(&(Scanner){text, text, 1, places, tame, problems});
}

EtJsonSource *et_json_source_parse(const char *text, EtDiagnostics *problems)
{
    g_autoptr(EtJsonSource) source = g_new0(EtJsonSource, 1);
    source->text = text;
    source->parser = json_parser_new();
    source->places = g_array_new(FALSE, FALSE, sizeof(Place));
    source->of_node = g_hash_table_new(NULL, NULL);

    g_autofree char *tame = g_strdup(text);
    Scanner scanner = {text, text, 1, source->places, tame, problems};
    if (!scan_text(&scanner))
        return NULL;
    g_autoptr(GError) error = NULL;
    if (!json_parser_load_from_data(source->parser, tame, -1, &error)) {
        et_report(problems, ET_ERROR, 0, "%s", error->message);
        return NULL;
    }
    guint next = 0;
    if (!pair_places(source, et_json_source_root(source), &next, problems))
        return NULL;
    return g_steal_pointer(&source);
}

void et_json_source_free(EtJsonSource *source)
{
    g_object_unref(source->parser);
    g_array_unref(source->places);
    g_hash_table_unref(source->of_node);
    g_free(source);
}

JsonNode *et_json_source_root(const EtJsonSource *source)
{
    return json_parser_get_root(source->parser);
}

static const Place *place_of(const EtJsonSource *source, JsonNode *node)
{
    return place_at(source, GPOINTER_TO_UINT(g_hash_table_lookup(source->of_node, node)));
}

int et_json_source_line(const EtJsonSource *source, JsonNode *node)
{
    return place_of(source, node)->line;
}

char *et_json_source_spelling(const EtJsonSource *source, JsonNode *node)
{
    const Place *place = place_of(source, node);
    GString *out = g_string_new(NULL);
    bool in_string = false;
    for (const char *p = source->text + place->start; p < source->text + place->end; p++) {
        if (!in_string && g_ascii_isspace(*p))
            continue;
        g_string_append_c(out, *p);
        if (*p == '\\')
            g_string_append_c(out, *++p);
        else if (*p == '"')
            in_string = !in_string;
        else if (!in_string && (*p == ',' || *p == ':'))
            g_string_append_c(out, ' ');
    }
    return g_string_free(out, FALSE);
}

bool et_json_source_number(const EtJsonSource *source, JsonNode *node, double *number)
{
    const char *spelling = source->text + place_of(source, node)->start;
    if (!skip_number(spelling))
        return false;
    *number = g_ascii_strtod(spelling, NULL);
    return isfinite(*number);
}

const char *et_json_string(JsonNode *node)
{
    return JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_STRING
               ? json_node_get_string(node)
               : NULL;
}
