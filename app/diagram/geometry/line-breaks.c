/* Where a label or some code goes on to a new line. */

#include "diagram/geometry/line-breaks.h"

#include <string.h>

enum {
    SHORT_NAME = 5, /* of a call, which would look lost on a line of its own */
};

/* The kinds of place, best first. */
typedef enum {
    BETWEEN_PARTS,
    BETWEEN_STATEMENTS,
    AFTER_BLOCK,
    BEFORE_BLOCK,
    BEFORE_OR,
    BEFORE_AND,
    AFTER_COMMA,
    AT_SPACE,
    AFTER_BRACKET,
    IN_QUOTES,
    IN_NAME,
    NOWHERE,
} Place;

typedef struct {
    const EtText *text;
    double tidy;
    guint8 *places; /* of a break before each byte */
    EtInts chosen;
} Breaker;

static Place place_at_space(const EtText *text, int at)
{
    const char *next = text->string + at + 1;
    char previous = text->string[at - 1];
    EtLabelParts parts = text->parts;
    /* Neither a priority nor the slash before code may be left alone on a line. */
    if (at + 1 == parts.event || (at == parts.code + 1 && previous == '/'))
        return NOWHERE;
    if (at + 1 == parts.guard || at + 1 == parts.code || at == parts.remarks)
        return BETWEEN_PARTS;
    if (previous == ';')
        return BETWEEN_STATEMENTS;
    if (previous == '}' || *next == '{')
        return previous == '}' ? AFTER_BLOCK : BEFORE_BLOCK;
    if (g_str_has_prefix(next, "||") || g_str_has_prefix(next, "or "))
        return BEFORE_OR;
    if (g_str_has_prefix(next, "&&") || g_str_has_prefix(next, "and "))
        return BEFORE_AND;
    return previous == ',' ? AFTER_COMMA : AT_SPACE;
}

static guint8 *find_places(const EtText *text)
{
    const char *string = text->string;
    guint8 *places = g_malloc0(strlen(string) + 1);
    bool quoted = false, escaped = false;
    places[0] = NOWHERE;
    for (int at = 1, word = 0; string[at - 1]; at++) {
        char previous = string[at - 1];
        word = g_ascii_isspace(previous) ? at : word;
        quoted ^= previous == '"' && !escaped;
        escaped = previous == '\\' && !escaped;
        if (string[at] == ' ')
            places[at] = (guint8)(quoted ? IN_QUOTES : place_at_space(text, at));
        else if (previous == '(' && string[at] != ')' && !quoted && at - word > SHORT_NAME)
            places[at] = AFTER_BRACKET;
        else
            places[at] =
                strchr("_.,", previous) && !g_ascii_isdigit(string[at]) ? IN_NAME : NOWHERE;
    }
    return places;
}

static bool fits(const Breaker *breaker, int start, int end, Place place)
{
    double room = place <= BETWEEN_STATEMENTS ? breaker->tidy : breaker->text->wrap;
    return et_typeset_width(breaker->text, start, end) <= room;
}

static int next_place(const Breaker *breaker, int at, int end, Place place)
{
    do
        at++;
    while (at < end && breaker->places[at] != place);
    return at;
}

/* Fills lines with the pieces between places of one kind. A piece too long for a line is broken
 * at the next kind. */
static void break_range(Breaker *breaker, int start, int end, Place place)
{
    if (place == NOWHERE || fits(breaker, start, end, place))
        return;
    while (start < end) {
        int stop = next_place(breaker, start, end, place);
        break_range(breaker, start, stop, place + 1);
        while (stop < end && fits(breaker, start, next_place(breaker, stop, end, place), place))
            stop = next_place(breaker, stop, end, place);
        if (stop < end)
            et_ints_add(&breaker->chosen, stop);
        start = stop + (breaker->text->string[stop] == ' ');
    }
}

static void apply(EtText *text, EtInts chosen)
{
    GString *broken = g_string_new(text->string);
    int *starts[] = {&text->parts.guard, &text->parts.code, &text->parts.remarks};
    for (int i = chosen.n - 1; i >= 0; i--) {
        int at = chosen.at[i];
        if (broken->str[at] == ' ') {
            broken->str[at] = '\n';
            continue;
        }
        g_string_insert_c(broken, at, '\r');
        for (gsize j = 0; j < G_N_ELEMENTS(starts); j++)
            *starts[j] += *starts[j] >= at;
    }
    g_free(text->string);
    text->string = g_string_free(broken, FALSE);
}

void et_break_lines(EtText *text, double tidy)
{
    Breaker breaker = {text, tidy};
    for (int start = 0, end = 0; text->string[end]; start = end + 1) {
        end = start + (int)strcspn(text->string + start, "\n");
        if (fits(&breaker, start, end, BETWEEN_PARTS))
            continue;
        if (!breaker.places)
            breaker.places = find_places(text);
        break_range(&breaker, start, end, BETWEEN_PARTS);
    }
    if (breaker.chosen.n > 0)
        apply(text, breaker.chosen);
    g_free(breaker.places);
    et_ints_clear(&breaker.chosen);
}
