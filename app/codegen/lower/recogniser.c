/* A function that tests a whole text against an automaton, a byte at a time, from a table. */

#include "codegen/lower/lowering.h"

#include "automata/accept.h"
#include "automata/drawing.h"
#include "automata/operations.h"

#include <string.h>

enum {
    N_BYTES = 256
};

/* Automata over bytes name each by its value, in an order that sorts. */
static GPtrArray *byte_alphabet(void)
{
    GPtrArray *alphabet = g_ptr_array_new_with_free_func(g_free);
    for (int byte = 0; byte < N_BYTES; byte++)
        g_ptr_array_add(alphabet, g_strdup_printf("%02x", byte));
    return alphabet;
}

static const guchar *spelling(const EtAutomaton *automaton, const EtEdge *edge)
{
    return automaton->symbols->pdata[edge->symbol];
}

/* The states that spell out an edge's symbol after its first byte, and with spaces, after its last.
 */
static int chain_length(const EtAutomaton *automaton, const EtEdge *edge, bool spaced)
{
    return (int)strlen((const char *)spelling(automaton, edge)) - 1 + spaced;
}

static void add_chain(EtAutomaton *bytes, const EtAutomaton *dfa, const EtEdge *edge, bool spaced)
{
    int length = chain_length(dfa, edge, spaced);
    for (int i = 1; i <= length; i++) {
        guchar byte = spelling(dfa, edge)[i];
        et_automaton_add_state(bytes, !byte && et_automaton_accepts_in(dfa, edge->to), NULL);
        et_automaton_add_edge(bytes, byte ? byte : ' ', i == length ? edge->to : bytes->n_states);
    }
}

static EtAutomaton *over_bytes(const EtAutomaton *dfa)
{
    g_autoptr(GPtrArray) alphabet = byte_alphabet();
    g_autoptr(EtAutomaton) bytes = et_automaton_new(alphabet);
    bool spaced = et_alphabet_needs_spaces(dfa->symbols);
    int next = dfa->n_states;
    bytes->initial = et_ints_copy(dfa->initial);
    for (int state = 0; state < dfa->n_states; state++) {
        et_automaton_add_state(bytes, et_automaton_accepts_in(dfa, state), NULL);
        if (spaced)
            et_automaton_add_edge(bytes, ' ', state);
        ET_EACH_EDGE (edge, dfa, state) {
            int length = chain_length(dfa, edge, spaced);
            et_automaton_add_edge(bytes, *spelling(dfa, edge), length > 0 ? next : edge->to);
            next += length;
        }
        et_automaton_tidy_edges(bytes);
    }
    for (int state = 0; state < dfa->n_states; state++)
        ET_EACH_EDGE (edge, dfa, state)
            add_chain(bytes, dfa, edge, spaced);
    return et_minimize(bytes, NULL);
}

/* Bytes that do the same everywhere share a column. Column 0 is for those that lead nowhere. */
static int find_columns(const EtAutomaton *dfa, int *column_of)
{
    g_autoptr(GPtrArray) effects =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (int byte = 0; byte < N_BYTES; byte++)
        g_ptr_array_add(effects, g_byte_array_new());
    for (int state = 0; state < dfa->n_states; state++)
        ET_EACH_EDGE (edge, dfa, state)
            g_byte_array_append(effects->pdata[edge->symbol], (guint8 *)(int[]){state, edge->to},
                                2 * sizeof(int));
    int count = 1;
    for (int byte = 0; byte < N_BYTES; byte++) {
        const GByteArray *effect = effects->pdata[byte];
        column_of[byte] = 0;
        for (int earlier = 0; effect->len > 0 && earlier <= byte && !column_of[byte]; earlier++) {
            const GByteArray *other = effects->pdata[earlier];
            if (other->len == effect->len && memcmp(other->data, effect->data, effect->len) == 0)
                column_of[byte] = earlier == byte ? count++ : column_of[earlier];
        }
    }
    return count;
}

static void put_recognising(EtLowering *l, EtSymbol *function, const EtAutomaton *dfa)
{
    EtSymbol *columns = et_lower_table(l, "column_of_byte", N_BYTES, N_BYTES - 1, NULL);
    int width = find_columns(dfa, columns->numbers);
    int cells = width * (dfa->n_states + 1);
    EtSymbol *rows = et_lower_table(l, "next_row", cells, cells - 1,
                                    "A row for each state of the minimal DFA, after one for "
                                    "rejection. An entry is where the next state's row starts.");
    EtSymbol *accepting = et_lower_table(l, "accepting", dfa->n_states + 1, 1, NULL);
    accepting->type = ET_TYPE_BOOL;
    for (int state = 0; state < dfa->n_states; state++) {
        ET_EACH_EDGE (edge, dfa, state)
            rows->numbers[(state + 1) * width + columns->numbers[edge->symbol]] =
                (edge->to + 1) * width;
        accepting->numbers[state + 1] = et_automaton_accepts_in(dfa, state);
    }

    EtExpr *zero = et_number(l->module, 0);
    EtExpr *text = et_parameter(function, ET_TYPE_STRING, "text");
    EtExpr *length = et_parameter(function, ET_CODE_SIZE, "length");
    EtExpr *row = et_put_local(function->body, ET_CODE_SIZE, "row", et_number(l->module, width));
    EtExpr *i = et_put_local(function->body, ET_CODE_SIZE, "i", zero);
    EtBlock *loop =
        et_put_while(function->body, et_plain(et_plain(i, ET_OP_LESS, length), ET_OP_AND,
                                              et_plain(row, ET_OP_NOT_EQUAL, zero)));
    et_put_assign(loop, row,
                  et_in_form(l->module, l->program->syntax->recogniser_step, ET_CODE_SIZE,
                             (EtExpr *[]){et_use(rows), row, et_use(columns), text, i}, 5));
    et_put_update(loop, i, ET_OP_ADD, et_number(l->module, 1));
    et_put_return(function->body,
                  et_element(accepting, et_plain(row, ET_OP_DIVIDE, et_number(l->module, width))));
}

void et_lower_recogniser(EtLowering *l)
{
    if (!l->plan->automaton || !l->program->syntax->recogniser_step)
        return;
    /* A snapshot's lists are built on demand, so each thread reads its own. */
    g_autoptr(EtDocument) document = et_document_snapshot(l->plan->automaton);
    g_autoptr(EtAutomaton) drawn = et_automaton_read(document, NULL);
    g_autoptr(EtAutomaton) minimal = et_minimize(drawn, NULL);
    g_autoptr(EtAutomaton) bytes = minimal ? over_bytes(minimal) : NULL;
    if (!bytes)
        return;
    EtSymbol *function = et_lower_public(
        l, ET_TYPE_BOOL, "accepts",
        et_module_text(
            l->module,
            "Whether the automaton accepts a whole word, given in UTF-8%s. It needs no instance. "
            "To read a symbol at a time, dispatch each, and look at vars.accepted.",
            et_alphabet_needs_spaces(drawn->symbols) ? " with spaces between its symbols" : ""));
    function->pure = true;
    put_recognising(l, function, bytes);
}
