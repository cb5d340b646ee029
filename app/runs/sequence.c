#include "runs/sequence.h"

#include "base/text.h"
#include "lang/script.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_PROBLEMS = 100,
    PIECE_BYTES = 32 * 1024,
    LINE_BYTES = 400, /* a text view lays out a whole line at a time */
};

typedef struct {
    int distinct;
    int start;
} Step;

struct EtSequence {
    EtPlan *plan;
    GString *text;
    EtDiagnostics *problems;
    GArray *steps;
    GPtrArray
        *distinct; /* of lists of one input, in order of first use, where each has its `start` */
    GHashTable *by_text; /* an input's text to its place in `distinct`, plus one */
};

static const EtInput *distinct_input(const EtSequence *sequence, int index)
{
    return ((GPtrArray *)sequence->distinct->pdata[index])->pdata[0];
}

static int find_distinct(const EtSequence *sequence, const char *text)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(sequence->by_text, text)) - 1;
}

static void add_step(EtSequence *sequence, GPtrArray *parsed, int start)
{
    EtInput *input = parsed->pdata[0];
    Step step = {find_distinct(sequence, input->text), start};
    if (step.distinct < 0) {
        input->start = start;
        step.distinct = (int)sequence->distinct->len;
        g_ptr_array_add(sequence->distinct, g_ptr_array_ref(parsed));
        g_hash_table_insert(sequence->by_text, input->text, GINT_TO_POINTER(step.distinct + 1));
    }
    g_array_append_val(sequence->steps, step);
}

static GPtrArray *parse(const EtSequence *sequence, const char *text, EtDiagnostics *problems)
{
    int known = find_distinct(sequence, text);
    return known < 0 ? et_inputs_parse(sequence->plan, text, problems)
                     : g_ptr_array_ref(sequence->distinct->pdata[known]);
}

/* Where a piece of the script starts. */
typedef struct {
    int byte, line;
} Origin;

static void move_problems(EtSequence *sequence, guint first, Origin origin, int length)
{
    for (guint i = first; i < sequence->problems->len; i++) {
        EtDiagnostic *problem = sequence->problems->pdata[i];
        bool whole = problem->start == problem->end && length > 0;
        problem->start = origin.byte + (whole ? 0 : problem->start);
        problem->end = origin.byte + (whole ? length : problem->end);
        problem->line = origin.line + MAX(problem->line, 1) - 1;
    }
}

/* Returns whether the inputs up to and with this one are all right. */
static bool read_item(EtSequence *sequence, const EtScriptItem *item, Origin piece, bool runs)
{
    Origin origin = {piece.byte + item->start, piece.line + item->line - 1};
    guint first = sequence->problems->len;
    g_autoptr(GPtrArray) parsed = parse(sequence, item->text, sequence->problems);
    move_problems(sequence, first, origin, item->end - item->start);
    if (runs && parsed)
        add_step(sequence, parsed, origin.byte);
    return runs && parsed;
}

/* Splits some whole lines, so that a long script is never held as items all at once. */
static GPtrArray *split_piece(const GString *text, int from, int *length, EtDiagnostics *mistakes)
{
    for (gsize size = PIECE_BYTES;; size *= 2) {
        const char *end = text->str + MIN((gsize)from + size, text->len);
        end += strcspn(end, "\n");
        *length = (int)(end - text->str) - from;
        g_autofree char *piece = g_strndup(text->str + from, (gsize)*length);
        bool whole = true;
        /* Before the end, a mistake may only be an input that goes on in the next line. */
        g_autoptr(GPtrArray) items = et_script_split(piece, &whole, *end ? NULL : mistakes);
        if (whole || !*end)
            return g_steal_pointer(&items);
    }
}

static void read_script(EtSequence *sequence)
{
    bool runs = true;
    for (Origin piece = {0, 1}; piece.byte < (int)sequence->text->len;) {
        int length = 0;
        g_autoptr(EtDiagnostics) mistakes = et_diagnostics_new();
        g_autoptr(GPtrArray) items = split_piece(sequence->text, piece.byte, &length, mistakes);
        for (guint i = 0; i < items->len; i++) {
            if (!runs && sequence->problems->len >= MAX_PROBLEMS)
                return;
            runs = read_item(sequence, items->pdata[i], piece, runs);
        }
        guint first = sequence->problems->len;
        g_ptr_array_extend_and_steal(sequence->problems, g_steal_pointer(&mistakes));
        move_problems(sequence, first, piece, 0);
        piece.line += et_text_line_at(sequence->text->str + piece.byte, (gsize)length) - 1;
        piece.byte += length;
    }
}

EtSequence *et_sequence_new(EtPlan *plan, const char *script)
{
    EtSequence *sequence = g_new0(EtSequence, 1);
    sequence->text = g_string_new(script);
    sequence->problems = et_diagnostics_new();
    sequence->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    sequence->distinct = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    sequence->by_text = g_hash_table_new(g_str_hash, g_str_equal);
    if (plan) {
        sequence->plan = et_plan_ref(plan);
        read_script(sequence);
    }
    return sequence;
}

void et_sequence_free(EtSequence *sequence)
{
    g_hash_table_unref(sequence->by_text);
    g_ptr_array_unref(sequence->distinct);
    g_array_unref(sequence->steps);
    g_ptr_array_unref(sequence->problems);
    g_string_free(sequence->text, TRUE);
    g_clear_pointer(&sequence->plan, et_plan_unref);
    g_free(sequence);
}

const char *et_sequence_text(const EtSequence *sequence)
{
    return sequence->text->str;
}

const EtDiagnostics *et_sequence_problems(const EtSequence *sequence)
{
    return sequence->problems;
}

int et_sequence_length(const EtSequence *sequence)
{
    return (int)sequence->steps->len;
}

const EtInput *et_sequence_input(const EtSequence *sequence, int step)
{
    return distinct_input(sequence, g_array_index(sequence->steps, Step, step - 1).distinct);
}

void et_sequence_span(const EtSequence *sequence, int step, int *start, int *end)
{
    *start = g_array_index(sequence->steps, Step, step - 1).start;
    *end = *start + (int)strlen(et_sequence_input(sequence, step)->text);
}

int et_sequence_common_length(const EtSequence *a, const EtSequence *b)
{
    int limit = MIN(et_sequence_length(a), et_sequence_length(b));
    int length = 0;
    while (length < limit && g_str_equal(et_sequence_input(a, length + 1)->text,
                                         et_sequence_input(b, length + 1)->text))
        length++;
    return length;
}

/* Comments before the first input that goes are kept. */
static int place_to_cut(const EtSequence *sequence, int keep)
{
    int start = 0;
    int end = 0;
    if (keep < et_sequence_length(sequence)) {
        et_sequence_span(sequence, keep + 1, &start, &end);
        return start;
    }
    if (!et_diagnostics_first_error(sequence->problems))
        return (int)sequence->text->len;
    if (keep > 0)
        et_sequence_span(sequence, keep, &start, &end);
    return end;
}

static void cut(EtSequence *sequence, int keep)
{
    int place = place_to_cut(sequence, keep);
    g_string_truncate(sequence->text, (gsize)place);
    g_array_set_size(sequence->steps, (guint)keep);
    for (int i = (int)sequence->distinct->len - 1;
         i >= 0 && distinct_input(sequence, i)->start >= place; i--) {
        g_hash_table_remove(sequence->by_text, distinct_input(sequence, i)->text);
        g_ptr_array_set_size(sequence->distinct, i);
    }
    for (guint i = sequence->problems->len; i > 0; i--)
        if (((EtDiagnostic *)sequence->problems->pdata[i - 1])->start >= place)
            g_ptr_array_remove_index(sequence->problems, i - 1);
}

static void append_separator(GString *text)
{
    const char *line = text->str + text->len;
    while (line > text->str && line[-1] != '\n')
        line--;
    if (strchr(line, '#') || strlen(line) > LINE_BYTES)
        g_string_append_c(text, '\n');
    else if (*line && !g_ascii_isspace(text->str[text->len - 1]))
        g_string_append_c(text, ' ');
}

int et_sequence_branch(EtSequence *sequence, int keep, const char *text, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) parsed = parse(sequence, text, problems);
    if (parsed && parsed->len != 1)
        et_report(problems, ET_ERROR, 0, _("“%s” is not one input"), text);
    if (!parsed || parsed->len != 1)
        return -1;
    cut(sequence, keep);
    int changed_at = (int)sequence->text->len;
    append_separator(sequence->text);
    add_step(sequence, parsed, (int)sequence->text->len);
    g_string_append(sequence->text, ((EtInput *)parsed->pdata[0])->text);
    return changed_at;
}
