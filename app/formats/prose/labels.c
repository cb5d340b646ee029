#include "formats/prose/labels.h"

#include "base/text.h"
#include "formats/common/patterns.h"
#include "formats/prose/shorthand.h"
#include "lang/infer.h"
#include "lang/label.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Splitting */

static char *part(const char *start, gsize length)
{
    g_autofree char *text = g_strstrip(g_strndup(start, length));
    return *text ? g_steal_pointer(&text) : NULL;
}

EtProseLabel et_prose_split(const char *text)
{
    EtProseLabel label = {0};
    g_auto(GStrv) numbered = et_match("^\\s*(\\d{1,6})\\.\\s+(?=\\S)", text);
    int at = numbered ? (int)strlen(numbered[0]) : 0;
    label.priority = numbered ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
    int start = at;
    for (; text[at] && text[at] != '/'; at++) {
        int close = strchr("([", text[at]) ? et_find_closing(text, at) : at;
        if (close < 0 || text[at] == '[') {
            at = close < 0 ? (int)strlen(text) : at;
            break;
        }
        at = close;
    }
    label.trigger = part(text + start, (gsize)(at - start));
    if (text[at] == '[') {
        int close = et_find_closing(text, at);
        label.guard = part(text + at + 1, (gsize)(close - at - 1));
        at = close + 1 + (int)strspn(text + close + 1, " \t\n");
    }
    at += text[at] == '/';
    label.action = part(text + at, strlen(text + at));
    return label;
}

void et_prose_label_clear(EtProseLabel *label)
{
    g_free(label->trigger);
    g_free(label->guard);
    g_free(label->action);
}

void et_prose_set_trigger(EtTransition *transition, const char *trigger)
{
    g_autofree char *line = et_text_one_line(trigger);
    transition->after = et_shorthand_delay(line);
    if (transition->after)
        return;
    if (et_matches("^\\(?\\s*[$w.]+(\\s*[,|]\\s*[$w.]+)+\\s*\\)?$", line)) {
        g_autofree char *bare = et_replace("[()\\s]", line, "");
        transition->on = g_strsplit_set(bare, ",|", -1);
        return;
    }
    transition->on = g_new0(char *, 2);
    transition->on[0] = et_replace("^([$w]+)\\(\\)$", line, "\\1");
}

/* Names */

static const char *stand_in(EtSketch *sketch, EtKind kind, const char *original)
{
    g_autofree char *text = et_text_one_line(original);
    EtDeclaration *made = NULL;
    const char *name = et_import_stand_in(&sketch->names, kind, text, text, sketch->line, &made);
    if (!made)
        return name;
    et_text_set(&made->note, original);
    et_sketch_warn(sketch,
                   kind == ET_KIND_ACTION
                       ? _("“%s” became the action “%s”, whose note has the original")
                       : _("“%s” became the condition “%s”, whose note has the original"),
                   text, name);
    return name;
}

static bool is_free(const EtSketch *sketch, const char *name)
{
    return !g_hash_table_contains(sketch->names.taken, name) && !et_is_reserved(name);
}

static EtDeclaration *declare(EtSketch *sketch, EtKind kind, const char *name, const EtType *type)
{
    EtDeclaration *declaration =
        et_document_declare(sketch->document, kind, et_import_id(sketch->names.taken, name), type);
    declaration->record.line = sketch->line;
    g_hash_table_insert(sketch->names.declared, g_strdup(name), declaration);
    return declaration;
}

/* Other people's code is kept only where its values are plain: NULL for any but a literal. */
static const EtType *literal_type(const EtNode *node)
{
    bool negated = node->kind == ET_NODE_OPERATION && node->op == ET_OP_NEGATE;
    const EtType *type = negated ? node->kids[0]->type : node->type;
    return type && type->uses & ET_FOR_ACTION && (!negated || type->is_number) ? type : NULL;
}

/* Actions */

static bool keep_call(EtSketch *sketch, const EtNode *call)
{
    EtDeclaration *action = g_hash_table_lookup(sketch->names.declared, call->name);
    if (action ? action->record.kind != ET_KIND_ACTION ||
                     et_declaration_n_params(action) != call->n_kids
               : !is_free(sketch, call->name))
        return false;
    for (int i = 0; i < call->n_kids; i++) {
        const EtType *type = literal_type(call->kids[i]);
        if (!type || (action && et_declaration_param(action, i)->type != type))
            return false;
    }
    if (action)
        return true;
    action = declare(sketch, ET_KIND_ACTION, call->name, NULL);
    for (int i = 0; i < call->n_kids; i++) {
        g_autofree char *name =
            call->n_kids > 1 ? g_strdup_printf("value%d", i + 1) : g_strdup("value");
        et_declaration_add_param(action, name, literal_type(call->kids[i]));
    }
    return true;
}

/* `x = 3` and `x += 3`. */
static bool keep_assignment(EtSketch *sketch, const EtNode *target, const EtNode *value)
{
    bool steps = value->kind == ET_NODE_OPERATION &&
                 (value->op == ET_OP_ADD || value->op == ET_OP_SUBTRACT) &&
                 value->kids[0]->kind == ET_NODE_NAME &&
                 g_str_equal(value->kids[0]->name, target->name);
    const EtType *type = literal_type(steps ? value->kids[1] : value);
    const EtDeclaration *variable = g_hash_table_lookup(sketch->names.declared, target->name);
    if (!type || type->is_text || (steps && type->is_flag))
        return false;
    if (variable)
        return variable->record.kind == ET_KIND_VARIABLE && et_type_converts(type, variable->type);
    if (!is_free(sketch, target->name))
        return false;
    declare(sketch, ET_KIND_VARIABLE, target->name, type);
    et_sketch_warn(sketch, _("“%s” became a variable of type %s, which starts as %s"), target->name,
                   type->name, type->is_flag ? "false" : "0");
    return true;
}

static char *translate_statement(EtSketch *sketch, const char *original)
{
    g_autofree char *called = et_replace("^([$w]+)$", original, "\\1()");
    g_autofree char *stepped = et_shorthand_steps(called);
    g_autoptr(EtNode) block = et_parse_code(stepped, NULL);
    const EtNode *node = block && block->n_kids == 1 ? block->kids[0] : NULL;
    if (node && ((node->kind == ET_NODE_CALL && keep_call(sketch, node)) ||
                 (node->kind == ET_NODE_ASSIGN && node->kids[0]->name &&
                  keep_assignment(sketch, node->kids[0], node->kids[1]))))
        return g_steal_pointer(&stepped);
    return g_strconcat(stand_in(sketch, ET_KIND_ACTION, original), "()", NULL);
}

char *et_prose_code(EtSketch *sketch, const char *action)
{
    g_autofree char *body =
        et_replace("(?s)^\\s*\\{([^{}]*)\\}\\s*;?\\s*$", action ? action : "", "\\1");
    g_autoptr(GString) code = g_string_new(NULL);
    /* Parts of a block, a loop or a comment make no sense alone. */
    bool is_whole = et_matches("[{}]|/[/*]|\\b(if|else|for|while)\\b", body);
    for (int start = 0, at = 0; body[start]; start = at += body[at] != '\0') {
        for (; body[at] && (is_whole || body[at] != ';'); at++)
            if (body[at] == '(')
                at = et_find_closing(body, at) < 0 ? (int)strlen(body) - 1
                                                   : et_find_closing(body, at);
        g_autofree char *statement = part(body + start, (gsize)(at - start));
        g_autofree char *translated = statement ? translate_statement(sketch, statement) : NULL;
        if (translated)
            g_string_append_printf(code, code->len > 0 ? "; %s" : "%s", translated);
    }
    return code->len > 0 ? g_strdup(code->str) : NULL;
}

/* Guards */

/* Logic over names, and over names compared with numbers. */
static bool is_plain_guard(const EtNode *node)
{
    if (node->kind != ET_NODE_OPERATION)
        return node->kind == ET_NODE_NAME || node->type == ET_TYPE_BOOL;
    if (et_op_compares(node->op)) {
        const EtType *type = literal_type(node->kids[1]);
        return node->kids[0]->kind == ET_NODE_NAME && type &&
               (type->is_number || (type->is_flag && node->op <= ET_OP_NOT_EQUAL));
    }
    bool is_plain = et_ops[node->op].takes == ET_TYPE_BOOL;
    for (int i = 0; is_plain && i < node->n_kids; i++)
        is_plain = is_plain_guard(node->kids[i]);
    return is_plain;
}

/* A guard's names are gone through twice, as none is declared unless all suit their uses. */
typedef struct {
    EtInference inference;
    EtSketch *sketch;
    GHashTable *types; /* of the new names */
    bool clashes;
} Guard;

static void try_name(EtInference *inference, const EtNode *node, EtUse use, const EtType *type)
{
    Guard *guard = (Guard *)inference;
    const EtDeclaration *declared = g_hash_table_lookup(guard->sketch->names.declared, node->name);
    const EtType *had = declared ? declared->type : g_hash_table_lookup(guard->types, node->name);
    guard->clashes |= had ? had->is_flag != type->is_flag : !is_free(guard->sketch, node->name);
    g_hash_table_insert(guard->types, node->name, (gpointer)type);
}

static void declare_name(EtInference *inference, const EtNode *node, EtUse use, const EtType *type)
{
    Guard *guard = (Guard *)inference;
    if (is_free(guard->sketch, node->name))
        declare(guard->sketch, ET_KIND_CONDITION, node->name, type);
}

char *et_prose_guard(EtSketch *sketch, const char *guard)
{
    if (!guard)
        return NULL;
    g_autofree char *flat = et_text_one_line(guard);
    g_autofree char *text = et_replace("(?<=[$w])\\(\\s*\\)", flat, "");
    g_autoptr(EtNode) node = et_parse_expression(text, NULL);
    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    Guard names = {{NULL, try_name}, sketch, types, !node || !is_plain_guard(node)};
    if (!names.clashes)
        et_infer_names(node, ET_TYPE_BOOL, &names.inference);
    if (names.clashes)
        return g_strdup(stand_in(sketch, ET_KIND_CONDITION, guard));
    names.inference.suggest = declare_name;
    et_infer_names(node, ET_TYPE_BOOL, &names.inference);
    return g_steal_pointer(&text);
}
