#include "runs/trace-line.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

static JsonNode *parse(const char *text, gsize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return json_from_string(valid, NULL);
}

static bool holds(JsonNode *node, GType type)
{
    return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

/* A string as it is, and anything else as JSON. NULL for none. */
static char *text_of(JsonNode *node)
{
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return NULL;
    if (holds(node, G_TYPE_STRING))
        return g_utf8_make_valid(json_node_get_string(node), -1);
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

static GList *items_of(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_array_get_elements(json_node_get_array(node))
                                               : NULL;
}

static GStrv texts_of(JsonNode *node)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    g_autoptr(GList) items = items_of(node);
    for (GList *item = items; item; item = item->next)
        add_text(texts, item->data);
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
    g_autoptr(GList) items = items_of(node);
    for (GList *item = items; item; item = item->next) {
        g_auto(GStrv) words = texts_of(item->data);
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
    JsonObject *object = node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
    g_autoptr(GList) keys = object ? json_object_get_members(object) : NULL;
    for (GList *key = keys; key; key = key->next) {
        g_autofree char *name = g_utf8_make_valid(key->data, -1);
        g_strv_builder_add(names, name);
        add_text(values, json_object_get_member(object, key->data));
    }
    line->variables = g_strv_builder_end(names);
    line->values = g_strv_builder_end(values);
}

static void read_transitions(EtTraceLine *line, JsonNode *node)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_autoptr(GList) items = items_of(node);
    for (GList *item = items; item; item = item->next) {
        if (holds(item->data, G_TYPE_INT64))
            et_ints_add(&line->transition_positions,
                        (int)CLAMP(json_node_get_int(item->data), -1, G_MAXINT));
        else
            add_text(ids, item->data);
    }
    line->transition_ids = g_strv_builder_end(ids);
}

char *et_trace_instance_name(const EtTraceGlance *glance)
{
    if (!glance->instance)
        return g_strdup("");
    g_autofree char *list =
        g_strdup_printf("[%.*s]", (int)glance->instance_length, glance->instance);
    g_autoptr(JsonNode) node = parse(list, glance->instance_length + 2);
    g_autofree char *name =
        node ? text_of(json_array_get_element(json_node_get_array(node), 0)) : NULL;
    return et_text_one_line(name ? name : "");
}

EtTraceLine *et_trace_line_parse(const char *text, gsize length)
{
    EtTraceGlance glance;
    g_autoptr(JsonNode) root = et_trace_glance(text, length, &glance) ? parse(text, length) : NULL;
    if (!root)
        return NULL;
    JsonObject *object = json_node_get_object(root);
    JsonNode *time = json_object_get_member(object, "time");
    JsonNode *done = json_object_get_member(object, "done");
    EtTraceLine *line = g_new0(EtTraceLine, 1);
    line->input = text_of(json_object_get_member(object, "input"));
    line->error = text_of(json_object_get_member(object, "error"));
    line->did = describe_effects(json_object_get_member(object, "did"));
    line->active = texts_of(json_object_get_member(object, "active"));
    line->time = holds(time, G_TYPE_INT64) ? MAX(json_node_get_int(time), -1) : -1;
    line->done = holds(done, G_TYPE_BOOLEAN) && json_node_get_boolean(done);
    read_variables(line, json_object_get_member(object, "vars"));
    read_transitions(line, json_object_get_member(object, "transitions"));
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
    g_strfreev(line->transition_ids);
    et_ints_clear(&line->transition_positions);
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
    EtInts taken = {0};
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const char *id = et_document_transition(document, handle)->id;
        if (et_ints_has(line->transition_positions, handle_at) ||
            (id && g_strv_contains((const char *const *)line->transition_ids, id)))
            et_ints_add(&taken, handle);
    }
    return taken;
}
