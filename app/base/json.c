#include "base/json.h"

#include "base/bounds.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

typedef struct {
    int line, start, end;
    int name;   /* where its field's name starts, or 0 */
    int parent; /* the position of the list or object that holds it, or -1 */
    int n_items;
} Place;

struct EtJson {
    const char *text;
    GArray *places;      /* of every value, in the order that they start */
    GHashTable *of_node; /* JsonNode to its Place */
    JsonParser *parser;
};

/* One pass over the words and marks of a text. Versions of json-glib differ on which orders of them
 * they refuse, and on the line that they blame, so that is settled here. */
typedef struct {
    const char *text, *at;
    GArray *places;
    GString *tame;       /* what has been passed, as json-glib is given it */
    int line, last_line; /* of `at`, and of the last word or mark before it */
    int open, depth;     /* the innermost bracket's position, or -1 */
    int name;            /* where the name that waits for its value starts, or 0 */
    int n_states;
    const char *fault; /* what is wrong at `at` */
} Guard;

static Place *place_at(const GArray *places, int position)
{
    return &g_array_index(places, Place, position);
}

/* From GLib 2.76 on, g_str_has_prefix() may measure the whole text each time. */
static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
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

/* The code unit of the \uXXXX at `p`, or -1. */
static int code_unit(const char *p)
{
    int unit = starts(p, "\\u") ? 0 : -1;
    for (int i = 2; i < 6 && unit >= 0; i++)
        unit = g_ascii_isxdigit(p[i]) ? unit * 16 + g_ascii_xdigit_value(p[i]) : -1;
    return unit;
}

/* These move `at` past a word, or give what is wrong there. */
static const char *pass_string(const char **at)
{
    for (const char *p = ++*at; *p != '"'; *at = p) {
        int unit = *p == '\\' ? code_unit(p) : -1;
        bool paired = (unit & ~0x3FF) == 0xD800 && (code_unit(p + 6) & ~0x3FF) == 0xDC00;
        if ((guchar)*p < ' ' && *p != '\t')
            return _("this string is not closed on its line; write \\n for a line end");
        if (unit == 0 || ((unit & ~0x7FF) == 0xD800 && !paired))
            return _("this \\u escape is not a character that text can hold");
        if (*p == '\\' && unit < 0 && !strchr("\"\\/bfnrt", p[1]))
            return _("unknown escape; write \\\\ for a backslash");
        p += paired ? 12 : *p == '\\' && p[1] ? 2 : 1;
    }
    ++*at;
    return NULL;
}

static const char *pass_word(const char **at)
{
    static const char *const words[] = {"true", "false", "null"};
    const char *end = skip_number(*at);
    for (gsize i = 0; !end && i < G_N_ELEMENTS(words); i++)
        if (starts(*at, words[i]))
            end = *at + strlen(words[i]);
    if (!end)
        return _("a value is expected here: text in double quotes, a number, true, "
                 "false, a list or an object");
    *at = end;
    return NULL;
}

/* Notes a value's place. Too large a text is refused before json-glib spends memory on it. */
static bool add_place(Guard *guard, EtDiagnostics *problems)
{
    if (guard->open >= 0) {
        Place *parent = place_at(guard->places, guard->open);
        parent->n_items++;
        guard->n_states += !guard->name && starts(guard->text + parent->name, "\"states\"");
    }
    Place place = {guard->line, (int)(guard->at - guard->text), 0, guard->name, guard->open};
    g_array_append_val(guard->places, place);
    guard->name = 0;
    if (guard->n_states > ET_MAX_STATES)
        return et_fail(problems, guard->line, _("there are more states than the limit of %d"),
                       ET_MAX_STATES);
    if (guard->places->len - 1 > ET_MAX_JSON_VALUES)
        return et_fail(problems, guard->line, _("there are over %d values"), ET_MAX_JSON_VALUES);
    if (guard->depth == ET_MAX_JSON_DEPTH && strchr("[{", *guard->at))
        return et_fail(problems, guard->line, _("brackets are nested deeper than the limit of %d"),
                       ET_MAX_JSON_DEPTH);
    return true;
}

static bool pass_value(Guard *guard, EtDiagnostics *problems)
{
    if (!add_place(guard, problems))
        return false;
    int position = (int)guard->places->len - 1;
    if (*guard->at == '{' || *guard->at == '[') {
        guard->open = position;
        guard->depth++;
        guard->at++;
    } else {
        guard->fault = *guard->at == '"' ? pass_string(&guard->at) : pass_word(&guard->at);
    }
    place_at(guard->places, position)->end = (int)(guard->at - guard->text);
    return true;
}

/* json-glib rejects some valid numbers, and in newer versions a tab in a string, which we take. */
static void add_tame(GString *tame, const char *start, const char *end)
{
    if (*start == '-' || g_ascii_isdigit(*start)) {
        g_string_append_c(tame, '0');
        return;
    }
    for (const char *p = start; p < end; p++) {
        if (*p == '\t')
            g_string_append_c(tame, '\\');
        g_string_append_c(tame, *p == '\t' ? 't' : *p);
    }
}

/* Passes the word or mark at `at`. `last` is the mark before it, or none after a name or a value.
 */
static bool pass_next(Guard *guard, char last, EtDiagnostics *problems)
{
    Place *open = guard->open >= 0 ? place_at(guard->places, guard->open) : NULL;
    bool in_object = open && guard->text[open->start] == '{';
    char c = *guard->at;
    if (!open && guard->places->len > 0) {
        guard->fault = _("there is more text after the end of the JSON");
    } else if (open && !guard->name && c == (in_object ? '}' : ']')) {
        if (last == ',')
            return et_fail(problems, guard->last_line, _("remove the comma before “%c”"), c);
        open->end = (int)(++guard->at - guard->text);
        guard->open = open->parent;
        guard->depth--;
    } else if (open && !last && c == (guard->name ? ':' : ',')) {
        guard->at++;
    } else if (open && !last) {
        guard->fault = guard->name ? _("“:” is expected after the field's name")
                       : in_object ? _("“,” or “}” is expected here")
                                   : _("“,” or “]” is expected here");
    } else if (in_object && !guard->name) {
        guard->name = (int)(guard->at - guard->text);
        guard->fault = c == '"' ? pass_string(&guard->at)
                                : _("a field's name in double quotes is expected here");
    } else {
        return pass_value(guard, problems);
    }
    return true;
}

/* Goes to the end of the text or to a fault. False if it has reported one itself. */
static bool pass_text(Guard *guard, EtDiagnostics *problems)
{
    for (char last = '\0'; *guard->at && !guard->fault;) {
        const char *start = guard->at;
        if (strchr(" \t\r\n", *start)) {
            guard->line += *guard->at++ == '\n';
            continue;
        }
        if (!pass_next(guard, last, problems))
            return false;
        add_tame(guard->tame, start, guard->at);
        guard->last_line = guard->line;
        last = strchr("{[,:", *start) ? *start : '\0';
    }
    return true;
}

bool et_json_is_within_limits(const char *text, EtDiagnostics *problems)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GString) tame = g_string_new(NULL);
    return pass_text(&(Guard){text, text, places, tame, .line = 1, .open = -1}, problems);
}

/* Why the guard stopped, or NULL if the text is whole. */
static const char *guard_fault(const Guard *guard)
{
    const char *p = guard->at;
    if (guard->places->len == 0)
        return _("the file is empty");
    if (starts(p, "<<<<<<<") || starts(p, "=======") || starts(p, ">>>>>>>"))
        return _(
            "this is a marker of a merge conflict; resolve the conflict, then open the file again");
    if (starts(p, "//") || starts(p, "/*"))
        return _("JSON has no comments; use a “note” field");
    if (starts(p, "```"))
        return _("this ``` is Markdown, not JSON; remove its line");
    if (guard->open >= 0 && !strpbrk(p, "]}"))
        return _("the file ends too soon; it may have been cut off");
    return guard->fault;
}

/* json-glib keeps the last of two equal keys, which shows as an object with too few members. */
static bool refuse_repeat(const EtJson *json, int object, EtDiagnostics *problems)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = object; i < (int)json->places->len; i++) {
        const Place *member = place_at(json->places, i);
        if (member->parent != object)
            continue;
        const char *start = json->text + member->name, *end = start;
        pass_string(&end);
        char *name = g_strndup(start, (gsize)(end - start));
        if (!g_hash_table_add(seen, name))
            return et_fail(problems, member->line, _("the field %s is given twice"), name);
    }
    return et_fail(problems, place_at(json->places, object)->line,
                   _("a field of this object is given twice"));
}

static void restore_number(JsonNode *node, const char *start, const char *end)
{
    char *stop = NULL;
    errno = 0;
    gint64 whole = g_ascii_strtoll(start, &stop, 10);
    if (stop == end && errno == 0 && !starts(start, "-0"))
        json_node_set_int(node, whole);
    else
        json_node_set_double(node, g_ascii_strtod(start, NULL));
}

/* Walks the tree in the order of the text, to pair each node with its place. */
static bool pair_places(EtJson *json, JsonNode *node, int *next, EtDiagnostics *problems)
{
    Place *place = place_at(json->places, (*next)++);
    const char *start = json->text + place->start;
    g_hash_table_insert(json->of_node, node, place);
    if (*start == '-' || g_ascii_isdigit(*start))
        restore_number(node, start, json->text + place->end);
    g_autoptr(GList) items = *start == '{'   ? json_object_get_values(json_node_get_object(node))
                             : *start == '[' ? json_array_get_elements(json_node_get_array(node))
                                             : NULL;
    if ((int)g_list_length(items) != place->n_items)
        return refuse_repeat(json, *next - 1, problems);
    for (GList *item = items; item; item = item->next)
        if (!pair_places(json, item->data, next, problems))
            return false;
    return true;
}

EtJson *et_json_parse(const char *text, EtDiagnostics *problems)
{
    g_autoptr(EtJson) json = g_new(EtJson, 1);
    *json = (EtJson){text, g_array_new(FALSE, FALSE, sizeof(Place)), g_hash_table_new(NULL, NULL),
                     json_parser_new()};
    g_autoptr(GString) tame = g_string_new(NULL);
    Guard guard = {text, text, json->places, tame, .line = 1, .open = -1};
    if (!pass_text(&guard, problems))
        return NULL;
    const char *fault = guard_fault(&guard);
    if (fault)
        return et_fail(problems, json->places->len ? guard.line : 1, "%s", fault);
    if (!json_parser_load_from_data(json->parser, tame->str, (gssize)tame->len, NULL))
        return et_fail(problems, 0, _("this is not a text file, or it is damaged"));
    return pair_places(json, et_json_root(json), &(int){0}, problems) ? g_steal_pointer(&json)
                                                                      : NULL;
}

void et_json_free(EtJson *json)
{
    g_object_unref(json->parser);
    g_array_unref(json->places);
    g_hash_table_unref(json->of_node);
    g_free(json);
}

JsonNode *et_json_root(const EtJson *json)
{
    return json_parser_get_root(json->parser);
}

int et_json_line(const EtJson *json, JsonNode *node)
{
    return ((const Place *)g_hash_table_lookup(json->of_node, node))->line;
}

char *et_json_spelling(const EtJson *json, JsonNode *node)
{
    const Place *place = g_hash_table_lookup(json->of_node, node);
    GString *out = g_string_new(NULL);
    for (const char *p = json->text + place->start; p < json->text + place->end;) {
        const char *start = p;
        if (*p == '"')
            pass_string(&p);
        else if (g_ascii_isspace(*p++))
            continue;
        g_string_append_len(out, start, p - start);
        if (*start == ',' || *start == ':')
            g_string_append_c(out, ' ');
    }
    return g_string_free(out, FALSE);
}

const char *et_json_string(JsonNode *node)
{
    return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                   : NULL;
}

bool et_json_number(JsonNode *node, double *number)
{
    GType type = json_node_get_value_type(node);
    *number = type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double(node) : NAN;
    return isfinite(*number);
}
