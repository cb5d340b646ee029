#include "runs/sequence.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_PROBLEMS = 100,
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
    GPtrArray *distinct; /* of EtInput, in order of first use, where each has its `start` */
    GHashTable *by_text; /* an input's text to its place in `distinct`, plus one */
};

static const EtInput *distinct_input(const EtSequence *sequence, int index)
{
    return sequence->distinct->pdata[index];
}

static int find_distinct(const EtSequence *sequence, const char *text)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(sequence->by_text, text)) - 1;
}

/* `input` is taken. It is NULL if the sequence has one with this text already. */
static void add_step(EtSequence *sequence, const char *text, EtInput *input, int start)
{
    if (input) {
        input->start = start;
        g_ptr_array_add(sequence->distinct, input);
        g_hash_table_insert(sequence->by_text, input->text,
                            GINT_TO_POINTER(sequence->distinct->len));
    }
    Step step = {find_distinct(sequence, text), start};
    g_array_append_val(sequence->steps, step);
}

/* After an error, it reads on only to find more. */
static void read_script(EtSequence *sequence)
{
    EtScriptCursor cursor = {sequence->text->str, .line = 1};
    for (bool runs = true; runs || sequence->problems->len < MAX_PROBLEMS;) {
        g_autoptr(EtScriptItem) item = et_script_next(&cursor, sequence->problems);
        if (!item)
            return;
        bool known = find_distinct(sequence, item->text) >= 0;
        EtInput *input =
            known ? NULL : et_input_read(sequence->plan, item, NULL, sequence->problems);
        runs &= known || input;
        if (runs)
            add_step(sequence, item->text, input, item->start);
        else
            et_input_free(input);
    }
}

EtSequence *et_sequence_new(EtPlan *plan, const char *script)
{
    EtSequence *sequence = g_new0(EtSequence, 1);
    sequence->text = g_string_new(script);
    sequence->problems = et_diagnostics_new();
    sequence->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    sequence->distinct = g_ptr_array_new_with_free_func((GDestroyNotify)et_input_free);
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
    /* An input that the script has already was warned of there. */
    g_autoptr(GPtrArray) parsed =
        et_inputs_parse(sequence->plan, text, find_distinct(sequence, text) < 0 ? problems : NULL);
    if (parsed && parsed->len != 1)
        et_report(problems, ET_ERROR, 0, _("“%s” is not one input"), text);
    if (!parsed || parsed->len != 1)
        return -1;
    text = ((EtInput *)parsed->pdata[0])->text;
    cut(sequence, keep);
    int changed_at = (int)sequence->text->len;
    append_separator(sequence->text);
    bool known = find_distinct(sequence, text) >= 0;
    add_step(sequence, text, known ? NULL : g_ptr_array_steal_index(parsed, 0),
             (int)sequence->text->len);
    g_string_append(sequence->text, text);
    return changed_at;
}
