/* Lines, and the files that they make. */

#include "codegen/print/writer.h"

#include <string.h>

enum {
    PAGE_WIDTH = 100
};

static void begin_file(EtWriter *w)
{
    w->text = g_string_new(NULL);
    w->marks = g_array_new(FALSE, FALSE, sizeof(EtSourceMark));
    w->line = w->depth = 0;
}

static void source_file_free(gpointer file)
{
    EtSourceFile *source = file;
    g_free(source->name);
    g_free(source->text);
    g_array_unref(source->marks);
    g_free(source);
}

GPtrArray *et_print_program(EtProgram *program, void (*print)(EtWriter *w))
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) bound = g_hash_table_new(g_str_hash, g_str_equal);
    EtWriter writer = {program,
                       program->module,
                       program->syntax,
                       .stem = program->stem,
                       .files = g_ptr_array_new_with_free_func(source_file_free),
                       .taken = taken,
                       .locals = et_module_list(program->module),
                       .bound = bound};
    begin_file(&writer);
    print(&writer);
    g_string_free(writer.text, TRUE);
    g_array_unref(writer.marks);
    return writer.files;
}

/* Until the file is finished, a mark that is not a main place has its subject negated. An
 * automaton's code is its DFA's, whose records the document does not have. */
void et_mark(EtWriter *w, EtHandle subject, bool main_place)
{
    EtSourceMark mark = {w->line, main_place ? subject : -subject};
    if (subject != ET_NONE && !w->program->plan->automaton)
        g_array_append_val(w->marks, mark);
}

static int main_places_first(gconstpointer a, gconstpointer b)
{
    return (((const EtSourceMark *)a)->subject < 0) - (((const EtSourceMark *)b)->subject < 0);
}

EtSourceFile *et_end_file(EtWriter *w, const char *name)
{
    g_array_sort(w->marks, main_places_first);
    for (guint i = 0; i < w->marks->len; i++) {
        EtSourceMark *mark = &g_array_index(w->marks, EtSourceMark, i);
        mark->subject = ABS(mark->subject);
    }
    if (g_str_has_suffix(w->text->str, "\n\n"))
        g_string_truncate(w->text, w->text->len - 1);
    EtSourceFile *file = g_new(EtSourceFile, 1);
    *file =
        (EtSourceFile){g_strdup(et_form(w, name)), g_string_free(w->text, FALSE), false, w->marks};
    g_ptr_array_add(w->files, file);
    begin_file(w);
    return file;
}

void et_print(EtWriter *w, const char *format, ...)
{
    for (int i = 0; i < w->depth; i++)
        g_string_append(w->text, w->syntax->indent);
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(w->text, format, args);
    va_end(args);
    g_string_append_c(w->text, '\n');
    w->line++;
}

static bool last_line_ends_on(const EtWriter *w, const char *characters)
{
    return w->text->len >= 2 && strchr(characters, w->text->str[w->text->len - 2]);
}

void et_print_gap(EtWriter *w)
{
    if (last_line_ends_on(w, "\n"))
        return;
    g_string_append_c(w->text, '\n');
    w->line++;
}

void et_part_functions(EtWriter *w)
{
    if (w->depth > 0 && last_line_ends_on(w, "{:"))
        return;
    et_print_gap(w);
    if (w->syntax->wide_gaps)
        et_print(w, "%s", "");
}

void et_print_wrapped(EtWriter *w, const char *first_start, const char *next_start,
                      const char *words)
{
    g_auto(GStrv) parts = g_strsplit(words, " ", -1);
    g_autoptr(GString) line = g_string_new(first_start);
    g_string_append(line, parts[0] ? parts[0] : "");
    for (int i = 1; parts[0] && parts[i]; i++) {
        /* A line that ended in a backslash would swallow the next in C. */
        if (4L * w->depth + g_utf8_strlen(line->str, -1) + g_utf8_strlen(parts[i], -1) >=
                PAGE_WIDTH &&
            !g_str_has_suffix(line->str, "\\")) {
            et_print(w, "%s", line->str);
            g_string_printf(line, "%s%s", next_start, parts[i]);
        } else if (*parts[i]) {
            g_string_append_printf(line, " %s", parts[i]);
        }
    }
    et_print(w, "%s", line->str);
}
