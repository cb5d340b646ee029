/* Filling in the forms that syntax.h describes. */

#include "codegen/print/writer.h"

#include <string.h>

/* Text of several lines is indented as far as the line that it goes into. */
static void append_indented(GString *out, const char *text)
{
    const char *line = strrchr(out->str, '\n');
    int indent = (int)strspn(line ? line + 1 : out->str, " ");
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        g_string_append_printf(out, "%.*s\n%*s", (int)(end - text), text, indent, "");
    g_string_append(out, text);
}

static const char *local_called(EtWriter *w, const char *name)
{
    if (!g_hash_table_contains(w->bound, name))
        g_hash_table_insert(w->bound, (char *)name, (char *)et_take_local(w, name));
    return g_hash_table_lookup(w->bound, name);
}

static const char *meaning_of(EtWriter *w, char sign, const char *const *parts)
{
    g_autofree char *all = sign == '*' ? g_strjoinv(",\n", (char **)parts + 1) : NULL;
    switch (sign) {
    case '*':
        return et_text(w, "%s", all);
    case 'C':
        return w->view.self ? et_text(w, "%s, ", w->view.self) : "";
    case 'I':
        return et_form(w, w->view.instance);
    case 'O':
        return et_form(w, w->view.types);
    case 'P':
        return w->program->prefix;
    case 'R':
        return et_type_name(w, w->result);
    case 'S':
        return w->stem;
    case 'T':
        return w->type;
    case 'U':
        return et_in_case(w, w->program->prefix, ET_CASE_UPPER);
    default:
        g_assert(g_ascii_isdigit(sign));
        return parts[sign - '0'];
    }
}

const char *et_fill_form(EtWriter *w, const char *const *parts)
{
    const char *form = parts[0] ? parts[0] : "";
    if (!strchr(form, '$'))
        return form;
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *sign; (sign = strchr(form, '$'));) {
        g_string_append_len(out, form, sign - form);
        int length = (int)strspn(sign + 1, G_CSET_a_2_z "_");
        append_indented(out, length > 0 ? local_called(w, et_text(w, "%.*s", length, sign + 1))
                                        : meaning_of(w, sign[1], parts));
        form = sign + 1 + MAX(length, 1);
    }
    return et_text(w, "%s%s", out->str, form);
}

static void print_line(EtWriter *w, char *line)
{
    bool closes = w->syntax->braces_apart && g_str_has_prefix(line, "} ");
    bool opens = w->syntax->braces_apart && g_str_has_suffix(line, " {");
    if (opens)
        line[strlen(line) - 2] = '\0';
    if (closes)
        et_print(w, "}");
    et_print(w, "%s", closes ? line + 2 : line);
    if (opens)
        et_print(w, "{");
}

void et_print_form(EtWriter *w, const char *const *parts)
{
    g_auto(GStrv) lines = g_strsplit(et_fill_form(w, parts), "\n", -1);
    for (char **line = lines; *line; line++) {
        int levels = (int)strspn(*line, " ") / 4;
        w->depth += levels;
        if ((*line)[4L * levels])
            print_line(w, *line + 4L * levels);
        else
            et_print_gap(w);
        w->depth -= levels;
    }
}
