#include "formats/native/native.h"

#include "base/bounds.h"
#include "base/json.h"
#include "base/text.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* json-glib's own writer is not used: it spells 0.1 with 17 digits, and cannot keep a record to
 * one line. */
typedef struct {
    const EtDocument *document;
    GString *out;
    int indent;
} Writer;

static void write_object(Writer *writer, const EtField *fields, gconstpointer base, GStrv unknown);

static void new_line(Writer *writer)
{
    g_string_append_printf(writer->out, "\n%*s", 2 * writer->indent, "");
}

static void separate(Writer *writer, int position)
{
    if (position > 0)
        g_string_append(writer->out, ", ");
}

/* This, and the like of it below, give false for a value that goes without saying. */
static bool write_text(Writer *writer, const char *text)
{
    et_append_quoted(writer->out, text ? text : "");
    return text && *text;
}

/* One name is a string, and several are a list. */
static bool write_names(Writer *writer, EtInts states, GStrv others)
{
    int n_others = others ? (int)g_strv_length(others) : 0;
    bool listed = states.n + n_others != 1 || (n_others == 1 && *others[0] == '\0');
    g_string_append(writer->out, listed ? "[" : "");
    for (int i = 0; i < states.n + n_others; i++) {
        separate(writer, i);
        write_text(writer, i < states.n ? et_document_state(writer->document, states.at[i])->id
                                        : others[i - states.n]);
    }
    g_string_append(writer->out, listed ? "]" : "");
    return states.n + n_others > 0;
}

static bool write_array(Writer *writer, const EtField *field, const GArray *array)
{
    g_string_append_c(writer->out, '[');
    for (guint i = 0; array && i < array->len; i++) {
        separate(writer, (int)i);
        if (field->type == ET_FIELD_PARAMETERS) {
            const EtParameter *parameter = &g_array_index(array, EtParameter, i);
            write_object(writer, et_parameter_fields, parameter, parameter->unknown);
            continue;
        }
        g_string_append_c(writer->out, '[');
        et_append_number(writer->out, g_array_index(array, EtPoint, i).x);
        g_string_append(writer->out, ", ");
        et_append_number(writer->out, g_array_index(array, EtPoint, i).y);
        g_string_append_c(writer->out, ']');
    }
    g_string_append_c(writer->out, ']');
    return array && array->len > 0;
}

static bool is_bare_event(const EtRecord *record)
{
    const EtDeclaration *event = (const EtDeclaration *)record;
    return record->kind == ET_KIND_EVENT && !record->unknown && !event->symbol && !event->note &&
           et_declaration_n_params(event) == 0;
}

static bool write_records(Writer *writer, EtKind kind, EtHandle owner)
{
    EtInts handles = kind == ET_KIND_STATE || kind == ET_KIND_VARIABLE
                         ? et_document_owned(writer->document, owner, kind)
                         : et_document_all(writer->document, kind);
    g_string_append_c(writer->out, '[');
    writer->indent++;
    ET_EACH (handle, handles) {
        const EtRecord *record = et_document_get(writer->document, handle);
        if (handle_at > 0)
            g_string_append_c(writer->out, ',');
        new_line(writer);
        if (is_bare_event(record))
            write_text(writer, ((const EtDeclaration *)record)->name);
        else
            write_object(writer, et_fields_of(record->kind), record, record->unknown);
    }
    writer->indent--;
    if (handles.n > 0)
        new_line(writer);
    g_string_append_c(writer->out, ']');
    /* A machine always shows where its states and transitions go. */
    return handles.n > 0 ||
           (owner == ET_ROOT && (kind == ET_KIND_STATE || kind == ET_KIND_TRANSITION));
}

static bool write_literal(Writer *writer, const EtField *field, const char *text)
{
    bool is_value =
        text && (g_str_equal(field->key, "initial") || g_str_equal(field->key, "every"));
    if (is_value &&
        (g_str_equal(text, "true") || g_str_equal(text, "false") || et_json_is_number(text)))
        return g_string_append(writer->out, text);
    return write_text(writer, text);
}

static bool write_value(Writer *writer, const EtField *field, gconstpointer base)
{
    const EtState *source = NULL;
    switch (field->type) {
    case ET_FIELD_LITERAL:
        return write_literal(writer, field, ET_FIELD_AT(char *, base, field));
    case ET_FIELD_NAMES:
        return write_names(writer, (EtInts){0}, ET_FIELD_AT(GStrv, base, field));
    case ET_FIELD_TARGETS:
        return write_names(writer, ET_FIELD_AT(EtTargets, base, field).states,
                           ET_FIELD_AT(EtTargets, base, field).missing);
    case ET_FIELD_SOURCE:
        source = et_document_state(writer->document, ((const EtRecord *)base)->owner);
        return write_text(writer, source ? source->id : ET_FIELD_AT(char *, base, field));
    case ET_FIELD_FLAG:
        g_string_append(writer->out, "true");
        return ET_FIELD_AT(bool, base, field);
    case ET_FIELD_WHOLE:
        g_string_append_printf(writer->out, "%d", ET_FIELD_AT(int, base, field));
        return ET_FIELD_AT(int, base, field) != ET_UNSET;
    case ET_FIELD_NUMBER:
        if (!isfinite(ET_FIELD_AT(double, base, field)))
            return false;
        et_append_number(writer->out, ET_FIELD_AT(double, base, field));
        return true;
    case ET_FIELD_CHOICE:
        write_text(writer, field->words[ET_FIELD_AT(int, base, field)]);
        return ET_FIELD_AT(int, base, field) != 0;
    case ET_FIELD_TYPE:
        write_text(writer, ET_FIELD_AT(const EtType *, base, field)->name);
        return ET_FIELD_AT(const EtType *, base, field) != ET_TYPE_BOOL;
    case ET_FIELD_POINTS:
    case ET_FIELD_PARAMETERS:
        return write_array(writer, field, ET_FIELD_AT(GArray *, base, field));
    case ET_FIELD_RECORDS:
        return write_records(writer, field->owned, ((const EtRecord *)base)->handle);
    default:
        return write_text(writer, ET_FIELD_AT(char *, base, field));
    }
}

/* The machine's members get a line each; any other object's share one. */
static void start_member(Writer *writer, bool own_line)
{
    if (writer->out->str[writer->out->len - 1] == '{')
        return;
    g_string_append(writer->out, own_line ? "," : ", ");
    if (own_line)
        new_line(writer);
}

static void write_members(Writer *writer, const EtField *fields, gconstpointer base, GStrv unknown,
                          bool own_lines)
{
    for (const EtField *field = fields; field->key; field++) {
        gsize start = writer->out->len;
        start_member(writer, own_lines);
        write_text(writer, field->key);
        g_string_append(writer->out, ": ");
        if (!write_value(writer, field, base) && !field->required)
            g_string_truncate(writer->out, start);
    }
    for (int i = 0; unknown && unknown[i]; i++) {
        start_member(writer, own_lines);
        g_string_append(writer->out, unknown[i]);
    }
}

static void write_object(Writer *writer, const EtField *fields, gconstpointer base, GStrv unknown)
{
    g_string_append_c(writer->out, '{');
    write_members(writer, fields, base, unknown, false);
    g_string_append_c(writer->out, '}');
}

char *et_native_write(const EtDocument *document)
{
    const EtRecord *machine = et_document_get(document, ET_ROOT);
    Writer writer = {document, g_string_new(NULL), 1};
    g_string_printf(writer.out, "{\n  \"etape\": %d", ET_FORMAT_VERSION);
    write_members(&writer, et_fields_of(ET_KIND_MACHINE), machine, machine->unknown, true);
    g_string_append(writer.out, "\n}\n");
    return g_string_free(writer.out, FALSE);
}

GBytes *et_native_save(const EtDocument *document, EtDiagnostics *problems)
{
    g_autofree char *text = et_native_write(document);
    gsize size = strlen(text);
    if (size > ET_MAX_FILE_BYTES || et_document_all(document, ET_KIND_STATE).n > ET_MAX_STATES)
        return et_fail(
            problems, 0,
            _("it could not be opened again, as it passes the limit of %d MiB or of %d states"),
            ET_MAX_FILE_BYTES >> 20, ET_MAX_STATES);
    /* Each value takes at least two bytes. */
    if (size > (gsize)ET_MAX_JSON_VALUES * 2 && !et_json_is_within_limits(text, problems))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&text), size);
}
