/* From an automaton to a regular expression, by taking out one state after another. */

#include "automata/operations.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MOST_STATES = 1000,
    MOST_BYTES = 32 << 20, /* of all the expressions made on the way */
    LONGEST = 200000,      /* bytes of any one */
};

/* These stand for themselves only after a backslash. */
#define SIGNS "|∪*+?(){}[].\\\"ελ∅"

typedef enum {
    FORM_CHOICE,
    FORM_SEQUENCE,
    FORM_STAR,
    FORM_ATOM,
} Form;

/* NULL stands for ∅. */
typedef struct Regex Regex;
struct Regex {
    Form form;
    bool nullable;
    const Regex *without_empty; /* of `ε|x`: the x */
    gsize length;
    char text[];
};

typedef struct {
    GPtrArray *made;
    gsize bytes;
    bool overflowed;
    const Regex *empty;
    int size; /* the states, then a new start and a new end */
    const Regex **between;
} Work;

/* Takes `text`. */
static Regex *make(Work *work, Form form, bool nullable, char *text)
{
    gsize length = strlen(text);
    work->overflowed |= length > LONGEST || (work->bytes += length + sizeof(Regex)) > MOST_BYTES;
    length = work->overflowed ? 0 : length;
    Regex *regex = g_malloc0(sizeof(Regex) + length + 1);
    *regex = (Regex){form, nullable, NULL, length};
    memcpy(regex->text, text, length);
    g_free(text);
    g_ptr_array_add(work->made, regex);
    return regex;
}

static const Regex *symbol(Work *work, const char *name)
{
    bool is_long = g_utf8_strlen(name, -1) > 1;
    GString *text = g_string_new(is_long ? "\"" : "");
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_utf8_strchr(is_long ? "\"\\" : SIGNS, -1, character) ||
            (!is_long && g_unichar_isspace(character)))
            g_string_append_c(text, '\\');
        g_string_append_unichar(text, character);
    }
    g_string_append(text, is_long ? "\"" : "");
    return make(work, FORM_ATOM, false, g_string_free(text, FALSE));
}

static const Regex *either(Work *work, const Regex *a, const Regex *b)
{
    if (!a || !b || g_str_equal(a->text, b->text))
        return a ? a : b;
    if (b == work->empty)
        return either(work, b, a);
    if (a == work->empty && b->nullable)
        return b;
    Regex *choice = make(work, FORM_CHOICE, a->nullable || b->nullable,
                         g_strconcat(a->text, "|", b->text, NULL));
    choice->without_empty = a == work->empty ? b : NULL;
    return choice;
}

static const Regex *then(Work *work, const Regex *a, const Regex *b)
{
    g_assert(a && b);
    if (a == work->empty || b == work->empty)
        return a == work->empty ? b : a;
    bool first = a->form == FORM_CHOICE, second = b->form == FORM_CHOICE;
    return make(work, FORM_SEQUENCE, a->nullable && b->nullable,
                g_strconcat(first ? "(" : "", a->text, first ? ")" : "", second ? "(" : "", b->text,
                            second ? ")" : "", NULL));
}

static const Regex *star(Work *work, const Regex *a)
{
    if (!a || a == work->empty)
        return work->empty;
    if (a->without_empty)
        return star(work, a->without_empty);
    if (a->form == FORM_STAR)
        return a;
    return make(work, FORM_STAR, true,
                g_strdup_printf(a->form == FORM_ATOM ? "%s*" : "(%s)*", a->text));
}

static const Regex **cell(const Work *work, int from, int to)
{
    return &work->between[from * work->size + to];
}

/* How much longer everything gets if this state goes next. */
static double cost(const Work *work, int state)
{
    double n_in = 0, n_out = 0, in = 0, out = 0;
    for (int other = 0; other < work->size; other++) {
        const Regex *inward = other == state ? NULL : *cell(work, other, state);
        const Regex *outward = other == state ? NULL : *cell(work, state, other);
        n_in += inward != NULL;
        in += inward ? (double)inward->length : 0;
        n_out += outward != NULL;
        out += outward ? (double)outward->length : 0;
    }
    const Regex *loop = *cell(work, state, state);
    return in * (n_out - 1) + out * (n_in - 1) +
           (loop ? (double)loop->length : 0) * (n_in * n_out - 1);
}

static void take_out(Work *work, int state, double *costs)
{
    const Regex *loop = star(work, *cell(work, state, state));
    g_auto(EtInts) neighbours = {0};
    *cell(work, state, state) = NULL;
    for (int from = 0; from < work->size; from++) {
        const Regex *inward = *cell(work, from, state);
        const Regex *prefix = inward ? then(work, inward, loop) : NULL;
        for (int to = 0; prefix && to < work->size && !work->overflowed; to++)
            if (*cell(work, state, to))
                *cell(work, from, to) =
                    either(work, *cell(work, from, to), then(work, prefix, *cell(work, state, to)));
        if (inward || *cell(work, state, from))
            et_ints_add(&neighbours, from);
    }
    ET_EACH (other, neighbours)
        *cell(work, other, state) = *cell(work, state, other) = NULL;
    ET_EACH (other, neighbours)
        costs[other] = cost(work, other);
    costs[state] = G_MAXDOUBLE;
}

/* NULL if it is too long. */
static char *eliminate(const EtAutomaton *automaton)
{
    int count = automaton->n_states, start = count, end = count + 1;
    if (count > MOST_STATES)
        return NULL;
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    g_autofree const Regex **between =
        g_new0(const Regex *, (gsize)(count + 2) * (gsize)(count + 2));
    g_autofree double *costs = g_new0(double, (gsize)count + 2);
    Work work = {made, .size = count + 2, .between = between};
    work.empty = make(&work, FORM_ATOM, true, g_strdup(ET_EPSILON_SIGN));
    ET_EACH (state, automaton->initial)
        *cell(&work, start, state) = work.empty;
    for (int state = 0; state < count; state++) {
        *cell(&work, state, end) = et_automaton_accepts_in(automaton, state) ? work.empty : NULL;
        ET_EACH_EDGE (edge, automaton, state)
            *cell(&work, state, edge->to) =
                either(&work, *cell(&work, state, edge->to),
                       edge->symbol == ET_EPSILON
                           ? work.empty
                           : symbol(&work, automaton->symbols->pdata[edge->symbol]));
    }
    for (int state = 0; state < count; state++)
        costs[state] = cost(&work, state);
    for (int round = 0; round < count && !work.overflowed; round++) {
        int cheapest = 0;
        for (int state = 1; state < count; state++)
            cheapest = costs[state] <= costs[cheapest] ? state : cheapest;
        take_out(&work, cheapest, costs);
    }
    const Regex *whole = *cell(&work, start, end);
    return work.overflowed ? NULL : g_strdup(whole ? whole->text : "∅");
}

char *et_to_regex(const EtAutomaton *automaton, EtDiagnostics *problems)
{
    /* Either may give by far the shorter expression. */
    g_autoptr(EtAutomaton) minimal = et_minimize(automaton, NULL);
    g_autofree char *direct = eliminate(automaton);
    g_autofree char *other = minimal ? eliminate(minimal) : NULL;
    if (other && (!direct || strlen(other) < strlen(direct)))
        return g_steal_pointer(&other);
    EtDiagnostic *problem =
        direct ? NULL
               : et_report(problems, ET_ERROR, 0,
                           _("a regular expression is made from at most %d states, and is at most "
                             "%d bytes long; this one would not be"),
                           MOST_STATES, LONGEST);
    if (problem)
        problem->code = "too-big";
    return g_steal_pointer(&direct);
}
