#include "codegen/c/recogniser.h"

#include "automata/accept.h"
#include "automata/drawing.h"
#include "automata/operations.h"

#include <string.h>

enum {
    N_BYTES = 256,
    PER_LINE = 16,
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

static void append_numbers(GString *out, const int *numbers, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(out, "%s%d,", i % PER_LINE == 0 ? "\n        " : " ", numbers[i]);
}

static void append_function(GString *out, const EtAutomaton *dfa, const char *signature)
{
    int column_of[N_BYTES];
    int width = find_columns(dfa, column_of);
    gint64 cells = (gint64)width * (dfa->n_states + 1);
    const char *type = cells <= 256 ? "uint8_t" : cells <= 65536 ? "uint16_t" : "uint32_t";
    g_string_append_printf(out, "\n%s\n{\n    static const uint8_t column_of_byte[256] = {",
                           signature);
    append_numbers(out, column_of, N_BYTES);
    g_string_append_printf(
        out,
        "\n    };\n    /* A row for each state of the minimal DFA, after one for "
        "rejection. An entry is where the\n     * next state's row starts. */\n"
        "    static const %s next_row[%" G_GINT64_FORMAT "] = {",
        type, cells);
    g_autofree int *row = g_new0(int, (gsize)width);
    g_autofree int *accepting = g_new0(int, (gsize)dfa->n_states + 1);
    append_numbers(out, row, width);
    for (int state = 0; state < dfa->n_states; state++) {
        memset(row, 0, sizeof *row * (gsize)width);
        ET_EACH_EDGE (edge, dfa, state)
            row[column_of[edge->symbol]] = (edge->to + 1) * width;
        append_numbers(out, row, width);
        accepting[state + 1] = et_automaton_accepts_in(dfa, state);
    }
    g_string_append_printf(out, "\n    };\n    static const bool accepting[%d] = {",
                           dfa->n_states + 1);
    append_numbers(out, accepting, dfa->n_states + 1);
    g_string_append_printf(
        out,
        "\n    };\n    size_t row = %d;\n"
        "    for (size_t i = 0; i < length && row != 0; i++)\n"
        "        row = (next_row + column_of_byte[(unsigned char)text[i]])[row];\n"
        "    return accepting[row / %d];\n}\n",
        width, width);
}

static void insert_before_last(char **text, const char *landmark, const char *addition)
{
    GString *changed = g_string_new(*text);
    g_string_insert(changed, g_strrstr(*text, landmark) - *text, addition);
    g_free(*text);
    *text = g_string_free(changed, FALSE);
}

void et_c_add_recogniser(const EtProgram *program, GPtrArray *files)
{
    /* A snapshot's lists are built on demand, so each thread reads its own. */
    g_autoptr(EtDocument) document = et_document_snapshot(program->plan->automaton);
    g_autoptr(EtAutomaton) drawn = et_automaton_read(document, NULL);
    g_autoptr(EtAutomaton) minimal = et_minimize(drawn, NULL);
    g_autoptr(EtAutomaton) bytes = minimal ? over_bytes(minimal) : NULL;
    if (!bytes)
        return;
    EtSourceFile *source = files->pdata[0], *header = files->pdata[1];
    g_autofree char *signature =
        g_strdup_printf("bool %s_accepts(const char *text, size_t length)", program->prefix);
    g_autofree char *declaration = g_strdup_printf(
        "/* Whether the automaton accepts a whole word, given in UTF-8%s.\n * It needs no "
        "instance. To "
        "read a symbol at a time, dispatch each, and look at vars.accepted. */\n%s;\n\n",
        et_alphabet_needs_spaces(drawn->symbols) ? " with spaces between its symbols" : "",
        signature);
    insert_before_last(&header->text, "#include <stdint.h>", "#include <stddef.h>\n");
    insert_before_last(&header->text, "/* Sets an instance up", declaration);
    GString *text = g_string_new(source->text);
    append_function(text, bytes, signature);
    g_free(source->text);
    source->text = g_string_free(text, FALSE);
}
