#include "lang/syntax.h"

#include "base/bounds.h"
#include "lang/lexer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    const char *text;
    EtToken token;
    int previous_end;
    int brackets; /* inside any, a line end is only a space */
    int depth;
    bool failed;
    EtDiagnostics *problems;
} Parser;

static EtNode *parse_expression(Parser *parser, int lowest_precedence);
static EtNode *parse_statement(Parser *parser);

/* After a mistake the parser sees only the end of the text, so every rule winds up by itself. */
static void stop(Parser *parser)
{
    int end = (int)strlen(parser->text);
    parser->failed = true;
    parser->token = (EtToken){ET_TOKEN_END, end, end};
}

static void advance(Parser *parser)
{
    parser->previous_end = parser->token.end;
    do
        parser->token = et_lex(parser->text, parser->token.end, parser->problems);
    while (parser->token.kind == ET_TOKEN_NEWLINE && parser->brackets > 0);
    if (parser->token.kind == ET_TOKEN_MISTAKE)
        stop(parser);
}

static void fail_at(Parser *parser, int start, int end, const char *message)
{
    if (!parser->failed)
        et_report_span(parser->problems, start, end, "%s", message);
    stop(parser);
}

static void fail_expecting(Parser *parser, const char *expected)
{
    EtToken token = parser->token;
    bool at_end = token.kind == ET_TOKEN_END || token.kind == ET_TOKEN_NEWLINE;
    g_autofree char *found =
        g_strndup(parser->text + token.start, (gsize)(token.end - token.start));
    g_autofree char *message =
        at_end ? g_strdup_printf(_("%s is missing at the end"), expected)
               : g_strdup_printf(_("%s is expected before “%s”"), expected, found);
    if (at_end && parser->previous_end > 0)
        token.start = (int)(g_utf8_prev_char(parser->text + parser->previous_end) - parser->text);
    fail_at(parser, token.start, token.end, message);
}

static bool at(const Parser *parser, const char *spelling)
{
    return et_token_is(parser->text, parser->token, spelling);
}

static bool eat(Parser *parser, const char *spelling)
{
    bool found = at(parser, spelling);
    if (found)
        advance(parser);
    return found;
}

static void skip_newlines(Parser *parser)
{
    while (parser->token.kind == ET_TOKEN_NEWLINE)
        advance(parser);
}

static void open_bracket(Parser *parser)
{
    parser->brackets++;
    if (!eat(parser, "("))
        fail_expecting(parser, _("“(”"));
}

static void close_bracket(Parser *parser)
{
    parser->brackets--;
    if (at(parser, "="))
        fail_at(parser, parser->token.start, parser->token.end, _("write “==” to compare"));
    else if (!eat(parser, ")"))
        fail_expecting(parser, _("“)”"));
}

static void check_depth(Parser *parser, int depth)
{
    if (depth <= ET_MAX_EXPRESSION_DEPTH)
        return;
    g_autofree char *message = g_strdup_printf(
        _("this is nested deeper than the limit of %d levels"), ET_MAX_EXPRESSION_DEPTH);
    fail_at(parser, parser->token.start, parser->token.end, message);
}

static EtNode *node_here(const Parser *parser, EtNodeKind kind)
{
    return et_node_new(kind, parser->token.start, parser->token.end);
}

static void take_name(Parser *parser, EtNode *node)
{
    node->name = et_token_text(parser->text, parser->token);
    node->name_start = parser->token.start;
    node->name_end = node->end = parser->token.end;
    advance(parser);
}

/* dotted = string | name ("." (name | digits))* */
static void parse_dotted(Parser *parser, EtNode *node, const char *expected)
{
    if (parser->token.kind == ET_TOKEN_NAME) {
        const char *end = parser->text + parser->token.end;
        while (*end == '.' || *end == '_' || g_unichar_isalnum(g_utf8_get_char(end)) ||
               g_unichar_ismark(g_utf8_get_char(end)))
            end = g_utf8_next_char(end);
        parser->token.end = (int)(end - parser->text);
    } else if (parser->token.kind != ET_TOKEN_STRING) {
        fail_expecting(parser, expected);
    }
    take_name(parser, node);
}

/* arguments = "(" (expression ("," expression)*)? ")" */
static void parse_arguments(Parser *parser, EtNode *node)
{
    open_bracket(parser);
    if (!at(parser, ")")) {
        do
            et_node_add(node, parse_expression(parser, 1));
        while (eat(parser, ","));
    }
    close_bracket(parser);
    node->end = parser->previous_end;
}

static EtNode *parse_literal(Parser *parser, const EtType *type, EtValue value)
{
    EtNode *node = node_here(parser, ET_NODE_LITERAL);
    node->type = type;
    node->value = value;
    if (type == ET_TYPE_STRING)
        node->value.s = node->name = et_token_text(parser->text, parser->token);
    if (type == ET_TYPE_INT && value.i > G_MAXINT32)
        fail_at(parser, node->start, node->end, _("this number does not fit in an int's 32 bits"));
    advance(parser);
    return node;
}

/* named = "in" "(" dotted ")" | built-in arguments | name arguments? */
static EtNode *parse_named(Parser *parser)
{
    EtNode *node = node_here(parser, ET_NODE_NAME);
    if (eat(parser, "in")) {
        node->kind = ET_NODE_IN;
        open_bracket(parser);
        parse_dotted(parser, node, _("a state's name"));
        close_bracket(parser);
        node->end = parser->previous_end;
        return node;
    }
    for (EtOp op = ET_OP_ABS; op <= ET_OP_INT; op++) {
        if (eat(parser, et_ops[op].spelling)) {
            node->kind = ET_NODE_OPERATION;
            node->op = op;
            parse_arguments(parser, node);
            return node;
        }
    }
    if (at(parser, "and") || at(parser, "or") || at(parser, "if") || at(parser, "else") ||
        at(parser, "raise"))
        fail_expecting(parser, _("a value"));
    take_name(parser, node);
    if (at(parser, "(")) {
        node->kind = ET_NODE_CALL;
        parse_arguments(parser, node);
    }
    return node;
}

/* primary = literal | "(" expression ")" | named */
static EtNode *parse_primary(Parser *parser)
{
    EtToken token = parser->token;
    if (token.kind == ET_TOKEN_NUMBER)
        return parse_literal(parser, token.type, token.value);
    if (token.kind == ET_TOKEN_STRING)
        return parse_literal(parser, ET_TYPE_STRING, token.value);
    if (at(parser, "true") || at(parser, "false"))
        return parse_literal(parser, ET_TYPE_BOOL, (EtValue){at(parser, "true")});
    if (token.kind == ET_TOKEN_NAME)
        return parse_named(parser);
    if (!at(parser, "(")) {
        fail_expecting(parser, _("a value"));
        return node_here(parser, ET_NODE_LITERAL);
    }
    open_bracket(parser);
    EtNode *inner = parse_expression(parser, 1);
    close_bracket(parser);
    inner->start = token.start;
    inner->end = MAX(inner->end, parser->previous_end);
    return inner;
}

/* unary = ("!" | "not" | "~" | "-" | "+") unary | primary */
static EtNode *parse_unary(Parser *parser)
{
    check_depth(parser, ++parser->depth);
    eat(parser, "+");
    EtNode *node = NULL;
    for (EtOp op = ET_OP_NOT; op <= ET_OP_NEGATE && !node; op++) {
        if (!at(parser, et_ops[op].spelling) && !(op == ET_OP_NOT && at(parser, "not")))
            continue;
        node = node_here(parser, ET_NODE_OPERATION);
        node->op = op;
        advance(parser);
        /* The least int has no positive twin, but negating it gives itself. */
        if (op == ET_OP_NEGATE && parser->token.kind == ET_TOKEN_NUMBER &&
            parser->token.type == ET_TYPE_INT && parser->token.value.i > G_MAXINT32)
            parser->token.value.i = G_MININT32;
        et_node_add(node, parse_unary(parser));
    }
    if (!node)
        node = parse_primary(parser);
    parser->depth--;
    return node;
}

static bool at_binary(const Parser *parser, EtOp *found)
{
    for (*found = ET_OP_OR; *found <= ET_OP_REMAINDER; (*found)++)
        if (at(parser, et_ops[*found].spelling))
            return true;
    *found = at(parser, "or") ? ET_OP_OR : ET_OP_AND;
    return at(parser, "or") || at(parser, "and");
}

static EtNode *join(EtOp op, EtNode *left, EtNode *right)
{
    EtNode *node = et_node_new(ET_NODE_OPERATION, left->start, right->end);
    node->op = op;
    et_node_add(node, left);
    et_node_add(node, right);
    return node;
}

/* expression = unary (operator unary)*, binding as in C */
static EtNode *parse_expression(Parser *parser, int lowest_precedence)
{
    EtNode *left = parse_unary(parser);
    for (EtOp op; at_binary(parser, &op) && et_ops[op].precedence >= lowest_precedence;) {
        advance(parser);
        skip_newlines(parser);
        left = join(op, left, parse_expression(parser, et_ops[op].precedence + 1));
        check_depth(parser, left->height);
    }
    return left;
}

/* statements = (statement? (";" | line end))*, where a statement ending in "}" needs neither */
static EtNode *parse_statements(Parser *parser)
{
    EtNode *block = node_here(parser, ET_NODE_BLOCK);
    for (;;) {
        while (at(parser, ";") || parser->token.kind == ET_TOKEN_NEWLINE)
            advance(parser);
        if (parser->token.kind == ET_TOKEN_END || at(parser, "}"))
            return block;
        EtNode *statement = parse_statement(parser);
        et_node_add(block, statement);
        bool ended = parser->token.kind == ET_TOKEN_END || parser->token.kind == ET_TOKEN_NEWLINE ||
                     at(parser, ";") || at(parser, "}");
        if (!ended && statement->kind != ET_NODE_IF)
            fail_expecting(parser, _("“;”"));
    }
}

/* body = "{" statements "}" | statement ";"? */
static EtNode *parse_body(Parser *parser)
{
    skip_newlines(parser);
    if (!eat(parser, "{")) {
        EtNode *block = node_here(parser, ET_NODE_BLOCK);
        et_node_add(block, parse_statement(parser));
        eat(parser, ";");
        return block;
    }
    EtNode *block = parse_statements(parser);
    if (!eat(parser, "}"))
        fail_expecting(parser, _("“}”"));
    return block;
}

/* if = "if" "(" expression ")" body ("else" (if | body))? */
static EtNode *parse_if(Parser *parser)
{
    EtNode *node = node_here(parser, ET_NODE_IF);
    advance(parser);
    open_bracket(parser);
    et_node_add(node, parse_expression(parser, 1));
    close_bracket(parser);
    et_node_add(node, parse_body(parser));
    skip_newlines(parser);
    if (eat(parser, "else")) {
        skip_newlines(parser);
        et_node_add(node, at(parser, "if") ? parse_statement(parser) : parse_body(parser));
    }
    return node;
}

/* raise = "raise" dotted arguments? */
static EtNode *parse_raise(Parser *parser)
{
    EtNode *node = node_here(parser, ET_NODE_RAISE);
    advance(parser);
    parse_dotted(parser, node, _("an event's name"));
    if (at(parser, "("))
        parse_arguments(parser, node);
    return node;
}

static bool at_compound_assignment(const Parser *parser, EtOp *found)
{
    for (*found = ET_OP_BIT_OR; *found <= ET_OP_REMAINDER; (*found)++) {
        char spelling[4];
        g_snprintf(spelling, sizeof spelling, "%s=", et_ops[*found].spelling);
        if (!et_op_compares(*found) && at(parser, spelling))
            return true;
    }
    return false;
}

static EtNode *copy_name(const EtNode *name)
{
    EtNode *copy = g_memdup2(name, sizeof *name);
    copy->name = g_strdup(name->name);
    return copy;
}

static void fail_after_name(Parser *parser, const EtNode *name)
{
    const char *rest = parser->text + parser->token.start;
    g_autofree char *message =
        g_str_has_prefix(rest, "++") || g_str_has_prefix(rest, "--")
            ? g_strdup_printf(_("write “%s %c= 1”"), name->name, *rest)
            : g_strdup_printf(_("write “%s()” to call an action, or “%s = …” to set a variable"),
                              name->name, name->name);
    fail_at(parser, name->start, name->end, message);
}

/* simple = name arguments | name ("=" | operator "=") expression */
static EtNode *parse_simple(Parser *parser)
{
    if (parser->token.kind != ET_TOKEN_NAME)
        fail_expecting(parser, _("an assignment, a call, “raise” or “if”"));
    EtNode *name = node_here(parser, ET_NODE_NAME);
    take_name(parser, name);
    if (at(parser, "(")) {
        name->kind = ET_NODE_CALL;
        parse_arguments(parser, name);
        return name;
    }
    EtOp op = ET_OP_ADD;
    bool compound = at_compound_assignment(parser, &op);
    if (!compound && !at(parser, "="))
        fail_after_name(parser, name);
    advance(parser);
    skip_newlines(parser);
    EtNode *value = parse_expression(parser, 1);
    EtNode *node = et_node_new(ET_NODE_ASSIGN, name->start, name->end);
    et_node_add(node, name);
    et_node_add(node, compound ? join(op, copy_name(name), value) : value);
    return node;
}

/* statement = if | raise | simple */
static EtNode *parse_statement(Parser *parser)
{
    check_depth(parser, ++parser->depth);
    EtNode *node = NULL;
    if (at(parser, "if"))
        node = parse_if(parser);
    else if (at(parser, "raise"))
        node = parse_raise(parser);
    else
        node = parse_simple(parser);
    parser->depth--;
    return node;
}

EtNode *et_parse(const char *text, const EtType *type, EtDiagnostics *problems)
{
    if (strlen(text) > ET_MAX_CODE_BYTES)
        return et_fail(problems, 0, _("this is longer than the limit of %d bytes"),
                       ET_MAX_CODE_BYTES);
    Parser parser = {.text = text, .brackets = type != NULL, .problems = problems};
    advance(&parser);
    g_autoptr(EtNode) node = type ? parse_expression(&parser, 1) : parse_statements(&parser);
    if (at(&parser, "="))
        fail_at(&parser, parser.token.start, parser.token.end, _("write “==” to compare"));
    else if (at(&parser, ")") || at(&parser, "}"))
        fail_at(&parser, parser.token.start, parser.token.end, _("this bracket closes nothing"));
    else if (parser.token.kind != ET_TOKEN_END)
        fail_expecting(&parser, _("an operator"));
    return parser.failed ? NULL : g_steal_pointer(&node);
}
