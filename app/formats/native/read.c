#include "formats/native/native.h"

#include "base/bounds.h"
#include "base/json.h"
#include "base/text.h"
#include "formats/common/import.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Coordinates past this would overflow cairo's fixed point, and no drawing is that large. */
#define FARTHEST 1e8

typedef struct {
    EtJson *json;
    EtDocument *document;
    EtDiagnostics *problems;
    int depth;
} Reader;

static bool read_fields(Reader *reader, const EtField *fields, gpointer base, JsonNode *node,
                        GStrv *unknown, int *lines);

static int line_of(const Reader *reader, JsonNode *node)
{
    return et_json_line(reader->json, node);
}

static EtDiagnostic *report_wrong(Reader *reader, const char *key, JsonNode *node,
                                  const char *expected)
{
    g_autofree char *spelling = et_json_spelling(reader->json, node);
    g_autofree char *start = g_utf8_substring(spelling, 0, MIN(g_utf8_strlen(spelling, -1), 40));
    /* Translators: a field's name, then what it should hold ("a number"), then what it holds. */
    return et_report(reader->problems, ET_ERROR, line_of(reader, node),
                     _("“%s” must be %s, not %s%s"), key, expected, start,
                     g_str_equal(start, spelling) ? "" : "…");
}

#define wrong(...) (report_wrong(__VA_ARGS__), false)

static bool read_names(Reader *reader, const char *key, JsonNode *node, GStrv *names)
{
    JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    guint count = array ? json_array_get_length(array) : 1;
    *names = count ? g_new0(char *, count + 1) : NULL;
    for (guint i = 0; i < count; i++) {
        JsonNode *item = array ? json_array_get_element(array, i) : node;
        (*names)[i] = g_strdup(et_json_string(item));
        if (!(*names)[i])
            return wrong(reader, key, item, _("a string or a list of strings"));
    }
    /* Other programs write "" for "none". */
    if (!array && *(*names)[0] == '\0')
        g_clear_pointer(names, g_strfreev);
    return true;
}

static bool read_text(Reader *reader, const EtField *field, JsonNode *node, char **text)
{
    if (field->type == ET_FIELD_LINES && JSON_NODE_HOLDS_ARRAY(node)) {
        g_auto(GStrv) lines = NULL;
        if (!read_names(reader, field->key, node, &lines))
            return false;
        *text = lines ? g_strjoinv("\n", lines) : NULL;
    } else if (et_json_string(node)) {
        et_text_set(text, et_json_string(node));
    } else if (field->type == ET_FIELD_LITERAL && JSON_NODE_HOLDS_VALUE(node)) {
        *text = et_json_spelling(reader->json, node);
    } else {
        return wrong(reader, field->key, node, _("a string"));
    }
    return true;
}

static bool read_choice(Reader *reader, const char *key, const char *const *choices, JsonNode *node,
                        int *choice)
{
    const char *word = et_json_string(node);
    *choice = MAX(et_word_index(choices, word), 0);
    if (g_strcmp0(choices[*choice], word) == 0)
        return true;
    EtNearest nearest = {word};
    for (int i = 0; word && choices[i]; i++)
        et_nearest_offer(&nearest, choices[i]);
    g_autofree char *words = g_strjoinv(", ", (char **)choices);
    g_autofree char *expected = g_strdup_printf(_("one of %s"), words);
    et_diagnostic_suggest(report_wrong(reader, key, node, expected), nearest.best);
    return false;
}

static bool read_type(Reader *reader, const char *key, JsonNode *node, const EtType **type)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (int i = 0; et_types[i]; i++)
        g_ptr_array_add(names, (gpointer)et_types[i]->name);
    int choice = 0;
    bool known = read_choice(reader, key, (const char *const *)names->pdata, node, &choice);
    *type = et_types[choice];
    return known;
}

static bool read_whole(Reader *reader, const char *key, JsonNode *node, int *whole)
{
    double number = 0;
    if (!et_json_number(node, &number) || number != floor(number))
        return wrong(reader, key, node, _("a whole number"));
    if (fabs(number) > G_MAXINT)
        return wrong(reader, key, node, _("a smaller number"));
    *whole = (int)number;
    return true;
}

static bool read_coordinate(Reader *reader, const char *key, JsonNode *node, double *number)
{
    if (!et_json_number(node, number))
        return wrong(reader, key, node, _("a number"));
    return fabs(*number) <= FARTHEST || wrong(reader, key, node, _("a smaller number"));
}

static bool read_point(Reader *reader, const char *key, JsonNode *node, GArray **points)
{
    JsonArray *pair = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    if (!pair || json_array_get_length(pair) != 2)
        return wrong(reader, key, node, _("a list of [x, y] pairs"));
    EtPoint point;
    if (!read_coordinate(reader, key, json_array_get_element(pair, 0), &point.x) ||
        !read_coordinate(reader, key, json_array_get_element(pair, 1), &point.y))
        return false;
    if (!*points)
        *points = g_array_new(FALSE, FALSE, sizeof(EtPoint));
    g_array_append_val(*points, point);
    return true;
}

static bool read_record(Reader *reader, EtRecord *record, JsonNode *node)
{
    const EtField *fields = et_fields_of(record->kind);
    record->line = line_of(reader, node);
    record->field_lines = g_new0(int, (gsize)et_fields_count(fields));
    reader->depth++;
    bool sound = read_fields(reader, fields, record, node, &record->unknown, record->field_lines);
    reader->depth--;
    return sound;
}

static bool read_owned(Reader *reader, EtKind kind, EtHandle owner, JsonNode *node)
{
    EtRecord *record =
        et_document_add(reader->document, kind, kind == ET_KIND_TRANSITION ? ET_NONE : owner);
    record->line = line_of(reader, node);
    if (kind == ET_KIND_EVENT && et_json_string(node)) {
        et_text_set(&((EtDeclaration *)record)->name, et_json_string(node));
        return true;
    }
    if (kind == ET_KIND_STATE && reader->depth > ET_MAX_STATE_DEPTH)
        return et_fail(reader->problems, record->line,
                       _("states are nested deeper than the limit of %d levels"),
                       ET_MAX_STATE_DEPTH);
    return et_import_has_room(reader->document, record->line, reader->problems) &&
           read_record(reader, record, node);
}

static bool read_item(Reader *reader, const EtField *field, gpointer base, JsonNode *item)
{
    if (field->type == ET_FIELD_POINTS)
        return read_point(reader, field->key, item, &ET_FIELD_AT(GArray *, base, field));
    bool bare_event = field->owned == ET_KIND_EVENT && et_json_string(item);
    if (!JSON_NODE_HOLDS_OBJECT(item) && !bare_event)
        return wrong(reader, field->key, item, _("a list of objects"));
    if (field->type == ET_FIELD_RECORDS)
        return read_owned(reader, field->owned, ((EtRecord *)base)->handle, item);
    EtParameter *parameter = et_declaration_add_param(base, NULL, ET_TYPE_INT);
    return read_fields(reader, et_parameter_fields, parameter, item, &parameter->unknown, NULL);
}

static bool read_list(Reader *reader, const EtField *field, gpointer base, JsonNode *node)
{
    if (!JSON_NODE_HOLDS_ARRAY(node))
        return wrong(reader, field->key, node, _("a list"));
    JsonArray *array = json_node_get_array(node);
    for (guint i = 0; i < json_array_get_length(array); i++)
        if (!read_item(reader, field, base, json_array_get_element(array, i)))
            return false;
    return true;
}

static bool read_field(Reader *reader, const EtField *field, gpointer base, JsonNode *node)
{
    switch (field->type) {
    case ET_FIELD_NAMES:
        return read_names(reader, field->key, node, &ET_FIELD_AT(GStrv, base, field));
    case ET_FIELD_TARGETS:
        /* Every id counts as missing until all the states are read. */
        return read_names(reader, field->key, node, &ET_FIELD_AT(EtTargets, base, field).missing);
    case ET_FIELD_FLAG:
        if (json_node_get_value_type(node) != G_TYPE_BOOLEAN)
            return wrong(reader, field->key, node, _("true or false"));
        ET_FIELD_AT(bool, base, field) = json_node_get_boolean(node);
        return true;
    case ET_FIELD_WHOLE:
        return read_whole(reader, field->key, node, &ET_FIELD_AT(int, base, field));
    case ET_FIELD_NUMBER:
        return read_coordinate(reader, field->key, node, &ET_FIELD_AT(double, base, field));
    case ET_FIELD_CHOICE:
        return read_choice(reader, field->key, field->words, node, &ET_FIELD_AT(int, base, field));
    case ET_FIELD_TYPE:
        return read_type(reader, field->key, node, &ET_FIELD_AT(const EtType *, base, field));
    case ET_FIELD_POINTS:
    case ET_FIELD_PARAMETERS:
    case ET_FIELD_RECORDS:
        return read_list(reader, field, base, node);
    default:
        return read_text(reader, field, node, &ET_FIELD_AT(char *, base, field));
    }
}

/* Keeps a member that we do not know. One that is nearly a field is likely a slip, so say so. */
static void keep_unknown(Reader *reader, const EtField *fields, JsonObject *object, const char *key,
                         GStrvBuilder *kept)
{
    JsonNode *node = json_object_get_member(object, key);
    g_autofree char *spelling = et_json_spelling(reader->json, node);
    g_autoptr(GString) member = g_string_new(NULL);
    et_append_quoted(member, key);
    g_string_append_printf(member, ": %s", spelling);
    g_strv_builder_add(kept, member->str);

    EtNearest nearest = {key};
    for (; fields->key; fields++)
        if (!json_object_has_member(object, fields->key))
            et_nearest_offer(&nearest, fields->key);
    if (nearest.best && nearest.distance <= 1)
        et_diagnostic_suggest(et_report(reader->problems, ET_WARNING, line_of(reader, node),
                                        _("the field “%s” is unknown, and has no effect"), key),
                              nearest.best);
}

static bool read_fields(Reader *reader, const EtField *fields, gpointer base, JsonNode *node,
                        GStrv *unknown, int *lines)
{
    JsonObject *object = json_node_get_object(node);
    for (const EtField *field = fields; field->key; field++) {
        JsonNode *member = field->required ? json_object_get_member(object, field->key) : node;
        if (!member || JSON_NODE_HOLDS_NULL(member))
            return et_fail(reader->problems, line_of(reader, node),
                           _("this object needs the field “%s”"), field->key);
    }

    g_autoptr(GStrvBuilder) kept = NULL;
    g_autoptr(GList) keys = json_object_get_members(object);
    for (GList *key = keys; key; key = key->next) {
        JsonNode *member = json_object_get_member(object, key->data);
        const EtField *field = et_field_find(fields, key->data);
        if (field && lines)
            lines[field - fields] = line_of(reader, member);
        if (field && !JSON_NODE_HOLDS_NULL(member) && !read_field(reader, field, base, member))
            return false;
        if (field || (fields == et_fields_of(ET_KIND_MACHINE) && g_str_equal(key->data, "etape")))
            continue;
        if (!kept)
            kept = g_strv_builder_new();
        keep_unknown(reader, fields, object, key->data, kept);
    }
    *unknown = kept ? g_strv_builder_end(kept) : NULL;
    return true;
}

static void resolve_targets(EtTargets *targets, GHashTable *ids)
{
    int kept = 0;
    for (int i = 0; targets->missing && targets->missing[i]; i++) {
        char *id = g_steal_pointer(&targets->missing[i]);
        EtHandle state = GPOINTER_TO_INT(g_hash_table_lookup(ids, id));
        if (state == ET_NONE) {
            targets->missing[kept++] = id;
        } else {
            et_ints_add(&targets->states, state);
            g_free(id);
        }
    }
    if (kept == 0)
        g_clear_pointer(&targets->missing, g_free);
}

static void resolve_ids(EtDocument *document)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    EtInts states = et_document_all(document, ET_KIND_STATE);
    for (int i = states.n - 1; i >= 0; i--) {
        char *id = et_document_state(document, states.at[i])->id;
        if (id)
            g_hash_table_insert(ids, id, GINT_TO_POINTER(states.at[i]));
    }
    resolve_targets(&((EtState *)et_document_edit(document, ET_ROOT))->initial, ids);
    ET_EACH (handle, states)
        resolve_targets(&((EtState *)et_document_edit(document, handle))->initial, ids);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        EtTransition *transition = et_document_edit(document, handle);
        resolve_targets(&transition->to, ids);
        gpointer source = transition->missing_source
                              ? g_hash_table_lookup(ids, transition->missing_source)
                              : NULL;
        if (source)
            et_document_set_owner(document, handle, GPOINTER_TO_INT(source));
    }
}

static bool check_version(Reader *reader, JsonNode *root)
{
    JsonNode *node = JSON_NODE_HOLDS_OBJECT(root)
                         ? json_object_get_member(json_node_get_object(root), "etape")
                         : NULL;
    if (!node)
        return et_fail(reader->problems, line_of(reader, root),
                       _("this JSON is not an Étape machine: it has no field \"etape\": 1"));
    int version = 0;
    if (!read_whole(reader, "etape", node, &version))
        return false;
    if (version > ET_FORMAT_VERSION)
        return et_fail(reader->problems, line_of(reader, node),
                       _("the file has format version %d, from a newer Étape; this one reads up to "
                         "version %d"),
                       version, ET_FORMAT_VERSION);
    return version >= 1 || wrong(reader, "etape", node, "1");
}

EtDocument *et_native_read(const char *text, EtDiagnostics *problems)
{
    g_autoptr(EtJson) json = et_json_parse(text, problems);
    if (!json)
        return NULL;
    g_autoptr(EtDocument) document = et_document_new(NULL);
    Reader reader = {json, document, problems};
    JsonNode *root = et_json_root(json);
    if (!check_version(&reader, root) ||
        !read_record(&reader, et_document_edit(document, ET_ROOT), root))
        return NULL;
    resolve_ids(document);
    return g_steal_pointer(&document);
}

static bool recognise_native(const char *text)
{
    return text[strspn(text, " \t\n")] == '{';
}

static EtDocument *read_native(const char *text, EtReadOptions options, EtDiagnostics *problems)
{
    return et_native_read(text, problems);
}

const EtFormat et_native_format = {
    "json",         N_("Étape machine (JSON)"), ET_NATIVE_SUFFIX, recognise_native, read_native,
    et_native_save,
};
