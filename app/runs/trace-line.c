#include "runs/trace-line.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MAX_SHAPES = 4096,
    MAX_SHAPE_BYTES = 1 << 14,
};

static bool holds(JsonNode *node, GType type)
{
    return node && json_node_get_value_type(node) == type;
}

static JsonNode *member(JsonNode *node, const char *name)
{
    return holds(node, JSON_TYPE_OBJECT) ? json_object_get_member(json_node_get_object(node), name)
                                         : NULL;
}

static JsonNode *item(JsonNode *node, guint position)
{
    JsonArray *list = holds(node, JSON_TYPE_ARRAY) ? json_node_get_array(node) : NULL;
    return list && position < json_array_get_length(list) ? json_array_get_element(list, position)
                                                          : NULL;
}

/* A string as it is, and anything else as JSON. NULL for none. */
static char *text_of(JsonNode *node)
{
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return NULL;
    if (holds(node, G_TYPE_STRING))
        return g_strdup(json_node_get_string(node));
    if (!holds(node, G_TYPE_DOUBLE))
        return json_to_string(node, FALSE);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.9g", json_node_get_double(node)));
}

static void add_text(GStrvBuilder *list, JsonNode *node)
{
    g_autofree char *text = text_of(node);
    g_strv_builder_add(list, text ? text : "null");
}

static GStrv texts_of(JsonNode *node)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (guint i = 0; item(node, i); i++)
        add_text(texts, item(node, i));
    return g_strv_builder_end(texts);
}

static void append_effect(GString *out, GStrv words)
{
    if (g_str_equal(words[0], "call")) {
        g_autofree char *arguments = g_strjoinv(", ", words + 2);
        g_string_append_printf(out, "%s(%s)", words[1], arguments);
    } else if (g_str_equal(words[0], "enter")) {
        g_string_append_printf(out, _("enter %s"), words[1]);
    } else if (g_str_equal(words[0], "exit")) {
        g_string_append_printf(out, _("exit %s"), words[1]);
    } else if (g_str_equal(words[0], "resume")) {
        g_string_append_printf(out, _("resume %s"), words[1]);
    } else {
        g_string_append_printf(out, "%s %s", words[0], words[1]);
    }
}

static char *describe_effects(JsonNode *node)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; item(node, i); i++) {
        g_auto(GStrv) words = texts_of(item(node, i));
        if (g_strv_length(words) < 2)
            continue;
        g_string_append(out, out->len ? ", " : "");
        append_effect(out, words);
    }
    return g_string_free(out, FALSE);
}

static void read_variables(EtTraceLine *line, JsonNode *node)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    JsonObject *object = holds(node, JSON_TYPE_OBJECT) ? json_node_get_object(node) : NULL;
    g_autoptr(GList) keys = object ? json_object_get_members(object) : NULL;
    for (GList *key = keys; key; key = key->next) {
        g_strv_builder_add(names, key->data);
        add_text(values, member(node, key->data));
    }
    line->variables = g_strv_builder_end(names);
    line->values = g_strv_builder_end(values);
}

static bool is_notable(JsonNode *step)
{
    const char *input = et_json_string(member(step, "input"));
    bool is_time =
        input && (g_str_has_prefix(input, "update(") || g_str_has_prefix(input, "wait(") ||
                  g_str_has_prefix(input, "fixed_update("));
    JsonNode *did = member(step, "did");
    for (guint i = 0; item(did, i); i++)
        if (g_strcmp0(et_json_string(item(item(did, i), 0)), "exit") == 0)
            return true;
    return (member(step, "input") && !is_time) || item(member(step, "transitions"), 0) ||
           member(step, "error");
}

static JsonNode *parse_step(const char *text, gsize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    g_autoptr(EtJson) json = et_json_parse(valid, NULL);
    bool is_step = json && holds(member(et_json_root(json), "active"), JSON_TYPE_ARRAY);
    return is_step ? json_node_ref(et_json_root(json)) : NULL;
}

EtLineShapes *et_line_shapes_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The line with a 0 for each run of digits. NULL if it is too long, or is not a string. */
static char *shape_of(const GString *line)
{
    if (line->len > MAX_SHAPE_BYTES || strlen(line->str) != line->len)
        return NULL;
    char *shape = g_malloc(line->len + 1), *end = shape;
    for (const char *at = line->str; *at; at++) {
        if (!g_ascii_isdigit(*at))
            *end++ = *at;
        else if (!g_ascii_isdigit(at[1]))
            *end++ = '0';
    }
    *end = '\0';
    return shape;
}

/* Only a guess, until parsing a line of the same shape has borne it out. */
static char *likely_name(const char *line)
{
    const char *at = g_strrstr(line, "\"instance\":");
    at = at ? at + strlen("\"instance\":") : "";
    at += strspn(at, " \"");
    return g_utf8_make_valid(at, (gssize)strcspn(at, "\",}"));
}

/* A game can write lines far faster than json-glib builds trees of them. But most differ from an
 * earlier one only in their digits, which changes nothing here except the name. */
char *et_trace_line_instance(EtLineShapes *shapes, const GString *line, bool *notable)
{
    g_autofree char *shape = shape_of(line);
    g_autofree char *likely = likely_name(line->str);
    gpointer known = NULL;
    if (shape && g_hash_table_lookup_extended(shapes, shape, NULL, &known)) {
        *notable = GPOINTER_TO_INT(known);
        return et_text_one_line(likely);
    }
    g_autoptr(JsonNode) step = parse_step(line->str, line->len);
    if (!step)
        return NULL;
    *notable = is_notable(step);
    g_autofree char *name = text_of(member(step, "instance"));
    if (g_hash_table_size(shapes) == MAX_SHAPES)
        g_hash_table_remove_all(shapes);
    if (shape && g_str_equal(name ? name : "", likely))
        g_hash_table_insert(shapes, g_steal_pointer(&shape), GINT_TO_POINTER(*notable));
    return et_text_one_line(name ? name : "");
}

EtTraceLine *et_trace_line_parse(const char *text, gsize length)
{
    JsonNode *step = parse_step(text, length);
    if (!step)
        return NULL;
    JsonNode *time = member(step, "time");
    JsonNode *done = member(step, "done");
    EtTraceLine *line = g_new0(EtTraceLine, 1);
    line->step = step;
    line->input = text_of(member(step, "input"));
    line->error = text_of(member(step, "error"));
    line->did = describe_effects(member(step, "did"));
    line->active = texts_of(member(step, "active"));
    line->time = holds(time, G_TYPE_INT64) ? MAX(json_node_get_int(time), -1) : -1;
    line->done = holds(done, G_TYPE_BOOLEAN) && json_node_get_boolean(done);
    read_variables(line, member(step, "vars"));
    return line;
}

void et_trace_line_free(EtTraceLine *line)
{
    g_free(line->input);
    g_free(line->did);
    g_free(line->error);
    g_strfreev(line->active);
    g_strfreev(line->variables);
    g_strfreev(line->values);
    json_node_unref(line->step);
    g_free(line);
}

EtInts et_trace_line_states(const EtTraceLine *line, const EtDocument *document,
                            GHashTable *unknown)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; line->active[i]; i++)
        g_hash_table_add(wanted, line->active[i]);
    g_autofree bool *listed = g_new0(bool, et_document_handle_limit(document));
    EtInts states = {0};
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const char *id = et_document_state(document, handle)->id;
        if (!id || !g_hash_table_remove(wanted, id))
            continue;
        for (EtHandle up = handle; up != ET_ROOT && !listed[up];
             up = et_document_get(document, up)->owner) {
            listed[up] = true;
            et_ints_add(&states, up);
        }
    }
    for (int i = 0; line->active[i]; i++)
        if (g_hash_table_contains(wanted, line->active[i]))
            g_hash_table_add(unknown, g_strdup(line->active[i]));
    return states;
}

EtInts et_trace_line_transitions(const EtTraceLine *line, const EtDocument *document)
{
    JsonNode *listed = member(line->step, "transitions");
    EtInts taken = {0};
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const char *id = et_document_transition(document, handle)->id;
        for (guint i = 0; item(listed, i); i++) {
            JsonNode *node = item(listed, i);
            if (holds(node, G_TYPE_INT64) ? json_node_get_int(node) == handle_at
                                          : id && g_strcmp0(et_json_string(node), id) == 0)
                et_ints_add_once(&taken, handle);
        }
    }
    return taken;
}
