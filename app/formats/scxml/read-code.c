/* Executable content. What the language cannot say becomes a call to an action named after it. */

#include "formats/scxml/reader.h"

#include "base/text.h"
#include "formats/common/import.h"
#include "formats/common/patterns.h"
#include "lang/infer.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void begin_statement(GString *code)
{
    if (code->len > 0)
        g_string_append(code, code->str[code->len - 1] == '{' ? " " : "; ");
}

void et_scxml_append_raise(EtScxmlReader *reader, GString *code, const char *event)
{
    begin_statement(code);
    g_string_append(code, "raise ");
    et_append_raised_name(code, event);
    reader->n_raises++;
}

/* An element's name and its attributes' values, to name an action by. */
static char *words_of(const xmlNode *element)
{
    GString *words = g_string_new(et_xml_name(element));
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const char *value = et_xml_attribute(element, (const char *)attribute->name);
        if (value && !strstr(value, "://"))
            g_string_append_printf(words, " %s", value);
    }
    return g_string_free(words, FALSE);
}

static void append_stand_in(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    g_autofree char *script = et_scxml_statements_of(element);
    g_autofree char *original = script ? g_strdup(script) : et_xml_source(element);
    g_autofree char *words =
        script && et_scxml_is(element, "script") ? g_strdup(script) : words_of(element);
    const char *name = et_import_stand_in(&reader->names, ET_KIND_ACTION, original, words,
                                          et_xml_line(element), NULL);
    begin_statement(code);
    g_string_append_printf(code, "%s()", name);
    et_scxml_warn(
        reader, element,
        _("this <%s> has no counterpart; it became the action “%s”, whose note has the original"),
        et_xml_name(element), name);
}

static bool append_statements(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    g_autofree char *script = et_scxml_statements_of(element);
    g_autofree char *text = script ? et_scxml_translate(reader, element, script, NULL) : NULL;
    if (text && *text) {
        begin_statement(code);
        g_string_append(code, text);
    }
    return text != NULL;
}

static void append_test(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    g_autofree char *guard = et_scxml_guard(reader, element);
    g_string_append_printf(code, "if (%s) {", guard ? guard : "false");
    if (!guard)
        et_scxml_warn(reader, element, _("this <%s> has no cond, so it is taken as false"),
                      et_xml_name(element));
}

static void append_if(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    begin_statement(code);
    append_test(reader, code, element);
    bool last_branch = false;
    ET_XML_EACH (child, element) {
        bool is_else = et_scxml_is(child, "else");
        if (!is_else && !et_scxml_is(child, "elseif")) {
            et_scxml_append_element(reader, code, child);
            continue;
        }
        if (last_branch) {
            et_scxml_warn(
                reader, child,
                _("what follows this <%s> comes after an <else>, so it never runs and is left out"),
                et_xml_name(child));
            break;
        }
        g_string_append(code, is_else ? " } else {" : " } else ");
        if (!is_else)
            append_test(reader, code, child);
        last_branch = is_else;
        /* These two are meant to be empty, but people do put the branch inside them. */
        et_scxml_append_content(reader, code, child);
    }
    g_string_append(code, " }");
}

/* The action that <log> calls: with a message, and perhaps with a number too. */
static const char *log_action(EtScxmlReader *reader, const xmlNode *element, bool with_number)
{
    EtDeclaration *action = NULL;
    const char *name = et_import_stand_in(
        &reader->names, ET_KIND_ACTION, with_number ? "<log label expr>" : "<log>",
        with_number ? "log_number" : "log_text", et_xml_line(element), &action);
    if (action)
        et_declaration_add_param(action, "message", ET_TYPE_STRING);
    if (action && with_number)
        et_declaration_add_param(action, "value", ET_TYPE_FLOAT);
    return name;
}

static bool append_log(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    const char *label = et_xml_attribute(element, "label");
    const char *script = et_xml_attribute(element, "expr");
    g_autofree char *literal = et_scxml_string_literal(script);
    g_autofree char *number =
        script && !literal ? et_scxml_translate(reader, element, script, ET_TYPE_FLOAT) : NULL;
    if (script && !literal && !number)
        return false;
    g_autofree char *message = label && literal ? g_strconcat(label, ": ", literal, NULL)
                                                : g_strdup(label ? label : literal);
    begin_statement(code);
    g_string_append_printf(code, "%s(", log_action(reader, element, number != NULL));
    et_append_quoted(code, message ? message : "");
    g_string_append_printf(code, "%s%s)", number ? ", " : "", number ? number : "");
    return true;
}

/* An argument in the language, with its type. NULL if it has no spelling there. */
static char *translate_argument(EtScxmlReader *reader, xmlNode *element, const char *text,
                                const EtType **type)
{
    g_autofree char *string = et_scxml_string_literal(text);
    EtToken token = et_lex(text, 0, NULL);
    *type = ET_TYPE_STRING;
    if (string || (token.kind == ET_TOKEN_STRING && !text[token.end]))
        return string ? et_value_to_text(*type, (EtValue){.s = string}) : g_strdup(text);
    g_autofree char *argument = et_scxml_respell(reader, element, text, ET_SCXML_VALUE);
    g_autoptr(EtNode) node = argument ? et_parse_expression(argument, NULL) : NULL;
    *type = node ? et_scxml_type_of(reader, &node) : NULL;
    return *type ? g_steal_pointer(&argument) : NULL;
}

/* Splits at the commas outside brackets and strings. NULL if the brackets do not match. */
static GStrv split_arguments(const char *list)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    while (*list) {
        g_auto(GStrv) match = et_match(
            "^((?:\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|(\\((?:[^()]|(?2))*\\))|[^,()\"'])+)(?:,|$)",
            list);
        if (!match)
            return NULL;
        g_strv_builder_add(arguments, match[1]);
        list += strlen(match[0]);
    }
    return g_strv_builder_end(arguments);
}

/* A script that is one call, such as beep(2), is a call to the action of that name. */
static bool append_call(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    g_autofree char *script =
        et_scxml_is(element, "script") ? et_scxml_statements_of(element) : NULL;
    g_auto(GStrv) match = script ? et_match("^([$w]+)\\s*\\((.*)\\)\\s*;?$", script) : NULL;
    const char *name = match ? match[1] : NULL;
    g_auto(GStrv) arguments = match ? split_arguments(match[2]) : NULL;
    EtDeclaration *action = arguments ? g_hash_table_lookup(reader->names.declared, name) : NULL;
    if (!arguments || (action && et_declaration_n_params(action) != (int)g_strv_length(arguments)))
        return false;
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (int i = 0; arguments[i]; i++) {
        const EtType *type = NULL;
        g_autofree char *argument = translate_argument(reader, element, arguments[i], &type);
        const EtType *both =
            et_infer_again(action ? et_declaration_param(action, i)->type : NULL, type);
        if (!argument || !et_type_converts(type, both))
            return false;
        et_text_set(&arguments[i], argument);
        g_ptr_array_add(types, (gpointer)both);
    }
    if (!action) {
        action = et_document_declare(reader->document, ET_KIND_ACTION,
                                     et_import_name(reader->names.taken, name, "action"), NULL);
        action->record.line = et_xml_line(element);
        g_hash_table_insert(reader->names.declared, g_strdup(name), action);
        for (guint i = 0; i < types->len; i++) {
            g_autofree char *parameter = g_strdup_printf("value%u", i + 1);
            et_declaration_add_param(action, parameter, types->pdata[i]);
        }
        et_scxml_warn(reader, element, _("the call to “%s” became the action “%s”"), name,
                      action->name);
    }
    for (guint i = 0; i < types->len; i++)
        g_array_index(action->params, EtParameter, i).type = types->pdata[i];
    g_autofree char *joined = g_strjoinv(", ", arguments);
    begin_statement(code);
    g_string_append_printf(code, "%s(%s)", action->name, joined);
    return true;
}

static bool append_counterpart(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    if (et_scxml_is(element, "raise") && et_xml_attribute(element, "event")) {
        et_scxml_check_attributes(reader, element, "event");
        g_autofree char *event = g_strstrip(g_strdup(et_xml_attribute(element, "event")));
        et_scxml_append_raise(reader, code, event);
        return true;
    }
    if (et_scxml_is(element, "if")) {
        append_if(reader, code, element);
        return true;
    }
    if (et_scxml_is(element, "log"))
        return append_log(reader, code, element);
    if (et_scxml_is(element, "send"))
        return et_scxml_append_send(reader, code, element);
    if (et_scxml_is(element, "cancel"))
        return et_scxml_cancel_is_implied(reader, element);
    return append_statements(reader, code, element);
}

void et_scxml_append_element(EtScxmlReader *reader, GString *code, xmlNode *element)
{
    if (g_str_equal(et_xml_name(element), "editorinfo") || et_scxml_is_state(element) ||
        et_scxml_is(element, "transition"))
        et_scxml_leave_out(reader, element);
    else if (!append_counterpart(reader, code, element) && !append_call(reader, code, element))
        append_stand_in(reader, code, element);
}

void et_scxml_append_content(EtScxmlReader *reader, GString *code, xmlNode *parent)
{
    et_scxml_check_text(reader, parent);
    ET_XML_EACH (child, parent)
        et_scxml_append_element(reader, code, child);
}
