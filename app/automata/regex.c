/* From a regular expression to its position automaton: a state for each symbol written, and no ε.
 * The text is read straight into positions, and a counted repeat reads its operand again. */

#include "automata/operations.h"
#include "base/bounds.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MOST_DEPTH = 200,
    MOST_REPEATS = 10000,
    MOST_WORK = 1 << 20, /* mostly transitions */
    UNBOUNDED = -1,
};

typedef struct {
    bool nullable;
    EtInts first, last;
} Part;

typedef struct {
    const char *text, *at;
    EtDiagnostics *problems;
    bool failed, warned;
    int depth;
    gsize work;
    GPtrArray *symbols; /* by position; the start, position 0, has none */
    GArray *follows;    /* of EtInts, by position */
} Parser;

static void part_clear(Part *part)
{
    et_ints_clear(&part->first);
    et_ints_clear(&part->last);
}

static void fail(Parser *parser, const char *at, const char *message)
{
    int start = (int)(at - parser->text);
    if (!parser->failed)
        et_report_span(parser->problems, start, start + (*at ? g_utf8_skip[(guchar)*at] : 0),
                       _("at character %ld: %s"), g_utf8_strlen(parser->text, start) + 1, message);
    parser->failed = true;
}

static void spend(Parser *parser, gsize work)
{
    parser->work += work;
    if (parser->failed || (parser->work <= MOST_WORK && parser->symbols->len <= ET_MAX_STATES))
        return;
    et_report_too_big(parser->problems, ET_MAX_STATES, MOST_WORK);
    parser->failed = true;
}

static bool sees(Parser *parser, const char *sign)
{
    while (g_unichar_isspace(g_utf8_get_char(parser->at)))
        parser->at = g_utf8_next_char(parser->at);
    return g_str_has_prefix(parser->at, sign);
}

static bool takes(Parser *parser, const char *sign)
{
    bool seen = !parser->failed && sees(parser, sign);
    parser->at += seen ? strlen(sign) : 0;
    return seen;
}

static void append_all(EtInts *list, EtInts more)
{
    ET_EACH (position, more)
        et_ints_add(list, position);
}

static void link_up(Parser *parser, EtInts from, EtInts to)
{
    spend(parser, (gsize)from.n * (gsize)to.n);
    for (int i = 0; i < from.n && !parser->failed; i++)
        append_all(&g_array_index(parser->follows, EtInts, from.at[i]), to);
}

/* Takes `next`. */
static void concatenate(Parser *parser, Part *part, Part next)
{
    link_up(parser, part->last, next.first);
    if (part->nullable)
        append_all(&part->first, next.first);
    if (!next.nullable)
        et_ints_clear(&part->last);
    append_all(&part->last, next.last);
    part->nullable &= next.nullable;
    part_clear(&next);
}

/* Takes `symbol`. */
static void add_position(Parser *parser, Part *part, char *symbol)
{
    et_ints_add(&part->first, (int)parser->symbols->len);
    et_ints_add(&part->last, (int)parser->symbols->len);
    g_ptr_array_add(parser->symbols, symbol);
    g_array_set_size(parser->follows, parser->symbols->len);
    spend(parser, 1);
}

static gunichar read_character(Parser *parser)
{
    parser->at += *parser->at == '\\';
    gunichar character = g_utf8_get_char(parser->at);
    if (character)
        parser->at = g_utf8_next_char(parser->at);
    else
        fail(parser, parser->at, _("the expression ends too soon"));
    return character;
}

static void add_character(Parser *parser, Part *part, gunichar character)
{
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    if (character && g_unichar_validate(character))
        add_position(parser, part, g_strdup(bytes));
}

static void read_class(Parser *parser, Part *part)
{
    if (sees(parser, "^"))
        fail(parser, parser->at, _("list the symbols that are wanted, instead of using ^"));
    while (!parser->failed && !takes(parser, "]")) {
        const char *start = parser->at;
        gunichar first = read_character(parser), last = first;
        if (parser->at[0] == '-' && parser->at[1] != ']') {
            parser->at++;
            last = read_character(parser);
        }
        if (last < first)
            fail(parser, start, _("this range goes backward"));
        for (gunichar character = first; character <= last && !parser->failed; character++)
            add_character(parser, part, character);
    }
}

static Part read_choice(Parser *parser);

static Part read_atom(Parser *parser)
{
    Part part = {0};
    sees(parser, "");
    const char *start = parser->at;
    spend(parser, 1);
    if (takes(parser, "(")) {
        part = read_choice(parser);
        if (!takes(parser, ")"))
            fail(parser, start, _("this bracket is never closed"));
    } else if (takes(parser, "[")) {
        read_class(parser, &part);
    } else if (takes(parser, "\"")) {
        g_autoptr(GString) symbol = g_string_new(NULL);
        while (!parser->failed && *parser->at != '"')
            g_string_append_unichar(symbol, read_character(parser));
        takes(parser, "\"");
        part.nullable = symbol->len == 0;
        if (!part.nullable)
            add_position(parser, &part, g_strdup(symbol->str));
    } else if (takes(parser, "ε") || takes(parser, "λ")) {
        part.nullable = true;
    } else if (*start == '.') {
        fail(parser, start, _("list the symbols, as in (a|b), or write \\. for a dot"));
    } else if (*start && strchr("*+?{}]", *start)) {
        fail(parser, start, _("this sign needs something before it, or a backslash"));
    } else if (!takes(parser, "∅")) {
        add_character(parser, &part, read_character(parser));
    }
    return part;
}

static int read_count(Parser *parser)
{
    sees(parser, "");
    char *end = NULL;
    guint64 count = g_ascii_strtoull(parser->at, &end, 10);
    if (!g_ascii_isdigit(*parser->at) || count > MOST_REPEATS)
        fail(parser, parser->at, _("a count from 0 to 10000 goes here"));
    parser->at = end;
    return parser->failed ? 0 : (int)count;
}

static Part read_repeat(Parser *parser, const char *end);

/* `part` has been read from `start` to `end`, and the parser is past the brace that follows. */
static void repeat_counted(Parser *parser, Part *part, const char *start, const char *end)
{
    int least = read_count(parser), most = least;
    if (takes(parser, ","))
        most = sees(parser, "}") ? UNBOUNDED : read_count(parser);
    if (!takes(parser, "}") || (most != UNBOUNDED && most < least))
        fail(parser, end, _("a count reads like {3}, {2,5} or {2,}"));
    const char *after = parser->at;
    Part whole = {true};
    int copies = most == UNBOUNDED ? MAX(least, 1) : most;
    for (int i = 0; i < copies && !parser->failed; i++) {
        parser->at = start;
        Part copy = i == 0 ? *part : read_repeat(parser, end);
        *part = (Part){0};
        copy.nullable |= i >= least;
        if (most == UNBOUNDED && i == copies - 1)
            link_up(parser, copy.last, copy.first);
        concatenate(parser, &whole, copy);
    }
    part_clear(part);
    *part = whole;
    parser->at = after;
}

static bool ends_sequence(Parser *parser)
{
    return parser->failed || sees(parser, "|") || sees(parser, "∪") || sees(parser, ")") ||
           !*parser->at;
}

/* It stops at `end`, unless that is NULL. */
static Part read_repeat(Parser *parser, const char *end)
{
    const char *start = parser->at;
    if (++parser->depth > MOST_DEPTH)
        fail(parser, start, _("the expression is nested too deep"));
    Part part = parser->failed ? (Part){0} : read_atom(parser);
    for (const char *sign = parser->at; sign != end; sign = parser->at) {
        if (takes(parser, "{")) {
            repeat_counted(parser, &part, start, sign);
        } else if (takes(parser, "?")) {
            part.nullable = true;
        } else if (takes(parser, "*") || takes(parser, "+")) {
            bool is_plus = parser->at[-1] == '+';
            link_up(parser, part.last, part.first);
            part.nullable |= !is_plus;
            const char *after = parser->at;
            if (is_plus && !parser->warned && !ends_sequence(parser)) {
                et_report(parser->problems, ET_WARNING, 0,
                          _("+ is read as “one or more”; for “or”, write |"));
                parser->warned = true;
            }
            parser->at = after;
        } else {
            break;
        }
    }
    parser->depth--;
    return part;
}

static Part read_choice(Parser *parser)
{
    Part choice = {0};
    do {
        Part sequence = {true};
        while (!ends_sequence(parser))
            concatenate(parser, &sequence, read_repeat(parser, NULL));
        choice.nullable |= sequence.nullable;
        append_all(&choice.first, sequence.first);
        append_all(&choice.last, sequence.last);
        part_clear(&sequence);
    } while (takes(parser, "|") || takes(parser, "∪"));
    return choice;
}

static EtAutomaton *build(const Parser *parser, Part whole)
{
    guint count = parser->symbols->len;
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint position = 1; position < count; position++)
        g_hash_table_add(symbols, parser->symbols->pdata[position]);
    g_autoptr(GPtrArray) alphabet = et_alphabet_new(symbols);
    EtAutomaton *automaton = et_automaton_new(alphabet);
    g_autofree int *numbers = g_new0(int, count);
    for (guint position = 1; position < count; position++)
        numbers[position] = et_alphabet_find(alphabet, parser->symbols->pdata[position]);
    et_ints_add(&automaton->initial, 0);
    for (guint position = 0; position < count; position++) {
        et_automaton_add_state(automaton, position == 0 && whole.nullable, NULL);
        EtInts follows = g_array_index(parser->follows, EtInts, position);
        ET_EACH (next, follows)
            et_automaton_add_edge(automaton, numbers[next], next);
        et_automaton_tidy_edges(automaton);
    }
    ET_EACH (position, whole.last)
        automaton->accepting->data[position] = true;
    return automaton;
}

EtAutomaton *et_from_regex(const char *text, EtDiagnostics *problems)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GPtrArray) symbols = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) follows = g_array_new(FALSE, TRUE, sizeof(EtInts));
    g_array_set_clear_func(follows, (GDestroyNotify)et_ints_clear);
    g_ptr_array_add(symbols, NULL);
    g_array_set_size(follows, 1);
    Parser parser = {valid, valid, problems, .symbols = symbols, .follows = follows};
    Part whole = read_choice(&parser);
    if (sees(&parser, ")"))
        fail(&parser, parser.at, _("this bracket was never opened"));
    link_up(&parser, (EtInts){(int[]){0}, 1}, whole.first);
    EtAutomaton *automaton = parser.failed ? NULL : build(&parser, whole);
    part_clear(&whole);
    return automaton;
}
