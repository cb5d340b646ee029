/* The data model. Its variables have no types, so each gets the one that fits all that is put in
 * it. */

#include "formats/scxml/reader.h"

#include "base/text.h"
#include "lang/arithmetic.h"
#include "lang/infer.h"

#include <glib/gi18n-lib.h>

/* A type passes from one variable to the next in each round. What is unsettled after this many is
 * left to the host, like any other script that does not fit. */
enum {
    MOST_ROUNDS = 20
};

typedef struct {
    EtScope scope;
    const EtScxmlReader *reader;
} Scope;

static bool is_declarable(const EtScxmlVariable *variable)
{
    return variable && variable->type && !variable->type->is_text;
}

static bool resolve(EtScope *scope, EtNode *node, EtUse use, GPtrArray *signature,
                    EtDiagnostics *problems)
{
    if (node->kind == ET_NODE_IN) {
        node->type = ET_TYPE_BOOL;
        return true;
    }
    const EtScxmlVariable *variable =
        g_hash_table_lookup(((Scope *)scope)->reader->by_our_name, node->name);
    if (node->kind != ET_NODE_NAME || !is_declarable(variable))
        return false;
    node->kind = ET_NODE_VARIABLE;
    node->type = variable->type;
    return true;
}

/* Whether text of the language is a sound expression of this type, or statements for none. */
static bool fits(const EtScxmlReader *reader, const char *text, const EtType *type)
{
    Scope scope = {{resolve}, reader};
    g_autoptr(EtNode) node = et_parse(text, type, NULL);
    return node && et_check_tree(&node, type, &scope.scope, NULL);
}

typedef struct {
    EtInference inference;
    const EtScxmlReader *reader;
} Inference;

static const EtType *known(EtInference *inference, const EtNode *node, int position)
{
    const EtScxmlVariable *variable =
        g_hash_table_lookup(((Inference *)inference)->reader->by_our_name, node->name);
    return is_declarable(variable) ? variable->type : NULL;
}

const EtType *et_scxml_type_of(const EtScxmlReader *reader, EtNode **value)
{
    Inference inference = {{known}, reader};
    Scope scope = {{resolve}, reader};
    const EtType *type =
        et_infer_declarable(et_infer_type(*value, &inference.inference), ET_FOR_EVENT);
    return et_check_tree(value, type, &scope.scope, NULL) ? type : NULL;
}

char *et_scxml_translate(EtScxmlReader *reader, xmlNode *element, const char *script,
                         const EtType *type)
{
    g_autofree char *text =
        et_scxml_respell(reader, element, script, !type ? ET_SCXML_STATEMENTS : ET_SCXML_VALUE);
    return text && fits(reader, text, type) ? g_steal_pointer(&text) : NULL;
}

/* A number as a condition, which is true unless it is 0. NULL for anything else. */
static char *number_as_guard(EtScxmlReader *reader, xmlNode *element, const char *script)
{
    g_autofree char *text = et_scxml_respell(reader, element, script, ET_SCXML_VALUE);
    bool negated = text && *text == '!';
    g_autoptr(EtNode) node = text ? et_parse_expression(text + negated, NULL) : NULL;
    if (!node || !fits(reader, text + negated, ET_TYPE_FLOAT))
        return NULL;
    if (node->n_kids == 0)
        return g_strdup_printf(negated ? "%s == 0" : "%s != 0", text + negated);
    return negated ? NULL : g_strdup_printf("(%s) != 0", text);
}

char *et_scxml_guard(EtScxmlReader *reader, xmlNode *element)
{
    const char *script = et_xml_attribute(element, "cond");
    if (!script)
        return NULL;
    char *guard = et_scxml_translate(reader, element, script, ET_TYPE_BOOL);
    guard = guard ? guard : number_as_guard(reader, element, script);
    if (guard)
        return guard;
    g_autofree char *shown = et_text_one_line(script);
    g_autofree char *trial = et_scxml_respell(reader, element, script, ET_SCXML_TRIAL_TEST);
    if (trial && fits(reader, trial, ET_TYPE_BOOL))
        guard = et_scxml_respell(reader, element, script, ET_SCXML_TEST);
    else
        guard = g_strdup(et_import_stand_in(&reader->names, ET_KIND_CONDITION, script, script,
                                            et_xml_line(element), NULL));
    et_scxml_warn(reader, element, _("the condition “%s” became [%s], which the host must answer"),
                  shown, guard);
    return guard;
}

/* What an element's `expr` or else its content says, or NULL. */
static char *value_of(const xmlNode *element)
{
    const char *expression = et_xml_attribute(element, "expr");
    if (!expression && xmlFirstElementChild((xmlNode *)element))
        return g_strdup("<…>");
    g_autofree char *text = expression ? g_strdup(expression) : et_xml_text(element);
    return *text ? et_text_one_line(text) : NULL;
}

char *et_scxml_statements_of(const xmlNode *element)
{
    if (et_scxml_is(element, "script"))
        return et_xml_attribute(element, "src") ? NULL : et_xml_text(element);
    const char *target = NULL;
    if (et_scxml_is(element, "data"))
        target = et_xml_attribute(element, "id");
    else if (et_scxml_is(element, "assign"))
        target = et_xml_attribute(element, "location");
    else if (g_str_equal(et_xml_name(element), "var")) /* of Apache Commons SCXML */
        target = et_xml_attribute(element, "name");
    g_autofree char *value = target ? value_of(element) : NULL;
    return value ? g_strdup_printf("%s = %s", target, value) : NULL;
}

static void note_data(EtScxmlReader *reader, xmlNode *element)
{
    if (!et_scxml_is(element, "data"))
        return;
    et_scxml_check_attributes(reader, element, "id expr src");
    const char *id = et_xml_attribute(element, "id");
    if (!id)
        et_scxml_warn(reader, element, _("this <data> has no id, and is left out"));
    else if (g_hash_table_contains(reader->variables, id))
        et_scxml_warn(reader, element, _("“%s” is declared again; the first declaration holds"),
                      id);
    else
        et_scxml_note_variable(reader, element, id)->type =
            et_xml_attribute(element, "src") ? ET_TYPE_STRING : NULL;
}

static void note_setter(EtScxmlReader *reader, xmlNode *element)
{
    g_autofree char *script = et_scxml_statements_of(element);
    if (!script)
        return;
    g_free(et_scxml_respell(reader, element, script, ET_SCXML_SURVEY));
    g_ptr_array_add(reader->setters, element);
}

/* Gives each variable that the code sets a type that holds its value. True if any changed. */
static bool widen_targets(const EtScxmlReader *reader, EtNode *code)
{
    bool changed = false;
    if (code->kind != ET_NODE_ASSIGN) {
        for (int i = 0; i < code->n_kids; i++)
            changed |= widen_targets(reader, code->kids[i]);
        return changed;
    }
    EtScxmlVariable *variable = g_hash_table_lookup(reader->by_our_name, code->kids[0]->name);
    const EtType *before = variable ? variable->type : NULL;
    if (variable)
        variable->type = et_infer_again(before, et_scxml_type_of(reader, &code->kids[1]));
    return variable && variable->type != before;
}

static bool infer_round(EtScxmlReader *reader)
{
    bool changed = false;
    for (guint i = 0; i < reader->setters->len; i++) {
        xmlNode *element = reader->setters->pdata[i];
        g_autofree char *script = et_scxml_statements_of(element);
        g_autofree char *code = et_scxml_respell(reader, element, script, ET_SCXML_STATEMENTS);
        g_autoptr(EtNode) tree = code ? et_parse_code(code, NULL) : NULL;
        changed |= tree && widen_targets(reader, tree);
    }
    return changed;
}

static void infer_types(EtScxmlReader *reader)
{
    for (guint i = 0; i < reader->variable_order->len; i++) {
        EtScxmlVariable *variable = reader->variable_order->pdata[i];
        g_autofree char *value =
            et_scxml_is(variable->element, "data") ? value_of(variable->element) : NULL;
        g_autofree char *spelled =
            value ? et_scxml_respell(reader, variable->element, value, ET_SCXML_VALUE) : NULL;
        g_autoptr(EtNode) node = spelled ? et_parse_expression(spelled, NULL) : NULL;
        if (value && !node)
            variable->type = ET_TYPE_STRING;
        else if (!variable->type && !value && !variable->assigned)
            variable->type = ET_TYPE_INT;
    }
    for (int round = 0; round < MOST_ROUNDS && infer_round(reader); round++)
        continue;
}

static bool is_constant(const char *text, const EtType *type)
{
    g_autoptr(EtNode) node = et_parse_expression(text, NULL);
    EtValue value;
    return node && et_check_tree(&node, type, NULL, NULL) && et_node_constant(node, &value) &&
           et_value_is_finite(type, value);
}

static void declare(EtScxmlReader *reader, const EtScxmlVariable *variable, GString *start)
{
    xmlNode *element = variable->element;
    bool is_condition = !variable->assigned &&
                        g_strcmp0(et_xml_prefixed_attribute(element, "kind"), "condition") == 0;
    EtDeclaration *declaration =
        et_document_declare(reader->document, is_condition ? ET_KIND_CONDITION : ET_KIND_VARIABLE,
                            variable->name, variable->type);
    declaration->record.line = et_xml_line(element);
    if (is_condition)
        return;
    if (!et_scxml_is(element, "data")) {
        et_scxml_warn(reader, element,
                      _("no <data> declares “%s”; it became a variable of the machine"),
                      variable->name);
        return;
    }
    const char *id = et_xml_attribute(element, "id");
    if (!g_str_equal(id, variable->name))
        et_scxml_warn(reader, element, _("“%s” cannot be a name here, and became “%s”"), id,
                      variable->name);
    g_autofree char *value = value_of(element);
    g_autofree char *text =
        value ? et_scxml_translate(reader, element, value, variable->type) : NULL;
    if (text && is_constant(text, variable->type))
        declaration->initial = g_steal_pointer(&text);
    else if (value)
        et_scxml_append_element(reader, start, element);
    if (value && element->parent->parent != reader->root &&
        g_strcmp0(et_xml_attribute(reader->root, "binding"), "late") == 0)
        et_scxml_warn(reader, element,
                      _("“%s” gets its value at the start, not when its state is first entered"),
                      id);
}

void et_scxml_read_variables(EtScxmlReader *reader, GString *start)
{
    et_scxml_walk(reader, reader->root, note_data);
    et_scxml_walk(reader, reader->root, note_setter);
    infer_types(reader);
    for (guint i = 0; i < reader->variable_order->len; i++) {
        const EtScxmlVariable *variable = reader->variable_order->pdata[i];
        if (is_declarable(variable))
            declare(reader, variable, start);
        else if (et_scxml_is(variable->element, "data"))
            et_scxml_warn(reader, variable->element,
                          _("“%s” is not known to be a number or a boolean, so it is left for the "
                            "host to keep"),
                          et_xml_attribute(variable->element, "id"));
    }
}
