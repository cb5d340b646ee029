#include "codegen/print/writer.h"

#include <string.h>

enum {
    LINE_LIMIT = 100
};

static bool is_too_long(const EtWriter *w, const char *line)
{
    return 4L * w->depth + g_utf8_strlen(line, -1) >= LINE_LIMIT;
}

static bool is_sum(const EtExpr *expr)
{
    return expr->kind == ET_EXPR_PLAIN && (expr->op == ET_OP_ADD || expr->op == ET_OP_SUBTRACT);
}

static const char *assignment(EtWriter *w, const EtExpr *target, const EtExpr *value)
{
    const EtType *type = et_expr_type(target);
    if (is_sum(value) && !type->is_enumeration && et_expr_equal(value->kids[0], target)) {
        const char *sign = et_ops[value->op].spelling;
        const EtExpr *amount = value->kids[1];
        if (w->syntax->grammar->has_increments && amount->type == ET_CODE_INDEX &&
            et_expr_equal(amount, et_number(w->module, 1)))
            return et_text(w, "%s%s%s", et_expr(w, target), sign, sign);
        if (et_spelled_alike(w, type, value->type))
            return et_text(w, "%s %s= %s", et_expr(w, target), sign, et_expr_as_number(w, amount));
    }
    return et_text(w, "%s = %s", et_expr(w, target), et_expr_as(w, value, type));
}

static void print_test(EtWriter *w, const char *form, const EtExpr *test)
{
    const char *long_test = w->syntax->grammar->long_test;
    const char *line = et_form(w, form, et_expr(w, test));
    bool is_chain = test->kind == ET_EXPR_PLAIN && (test->op == ET_OP_AND || test->op == ET_OP_OR);
    if (long_test && is_chain && is_too_long(w, line))
        line = et_form(w, form, et_form(w, long_test, et_expr_in_lines(w, test)));
    et_lines(w, "$1", line);
}

static void print_if(EtWriter *w, const EtStmt *statement, const char *form)
{
    print_test(w, form, statement->value);
    et_print_block(w, statement->body);
    const EtBlock *rest = statement->otherwise;
    if (rest && rest->statements->len == 1 && et_block_last(rest)->kind == ET_STMT_IF) {
        print_if(w, et_block_last(rest), w->syntax->grammar->else_when);
    } else if (!et_block_is_empty(rest)) {
        et_lines(w, w->syntax->grammar->otherwise);
        et_print_block(w, rest);
    }
}

static void print_case(EtWriter *w, const char *labels, const EtBlock *body)
{
    const EtGrammar *grammar = w->syntax->grammar;
    bool needs_scope = false;
    for (guint i = 0; grammar->end && body && i < body->statements->len; i++)
        needs_scope |= ((EtStmt *)body->statements->pdata[i])->kind == ET_STMT_DECLARE;
    et_lines(w, needs_scope ? "$1 {" : "$1", labels);
    et_print_block(w, body);
    if (!et_block_returns(body))
        et_lines(w, grammar->end_case);
    if (needs_scope)
        et_lines(w, grammar->end);
}

/* A strict enumeration must be made a number unless the value and all the labels are of it. */
static bool labels_match(const EtStmt *statement)
{
    for (guint i = 0; i < statement->cases->len; i++)
        for (EtExpr **label = (EtExpr **)((EtCase *)statement->cases->pdata[i])->labels->pdata;
             *label; label++)
            if (et_expr_type(statement->value) != et_expr_type(*label))
                return false;
    return true;
}

typedef const char *(*Spell)(EtWriter *w, const EtExpr *expr);

static const char *joined_labels(EtWriter *w, const GPtrArray *labels, Spell spell)
{
    const EtGrammar *grammar = w->syntax->grammar;
    g_autoptr(GString) text = g_string_new(spell(w, labels->pdata[0]));
    gsize line_start = 0;
    for (guint i = 1; i < labels->len; i++) {
        const char *label = spell(w, labels->pdata[i]);
        bool is_long = is_too_long(w, et_text(w, "%s, %s, \\", text->str + line_start, label));
        g_string_append_printf(
            text, "%s%s", is_long ? grammar->between_long_labels : grammar->between_labels, label);
        const char *line_end = strrchr(text->str + line_start, '\n');
        line_start = line_end ? (gsize)(line_end - text->str) : 0;
    }
    return et_form(w, grammar->labels, text->str);
}

static void print_switch(EtWriter *w, const EtStmt *statement)
{
    Spell spell = labels_match(statement) ? et_expr : et_expr_as_number;
    et_lines(w, w->syntax->grammar->branch, spell(w, statement->value));
    w->depth += w->syntax->indents_cases;
    for (guint i = 0; i < statement->cases->len; i++) {
        const EtCase *branch = statement->cases->pdata[i];
        et_mark(w, branch->subject, true);
        print_case(w, joined_labels(w, branch->labels, spell), branch->body);
    }
    if (w->syntax->needs_default || !et_block_is_empty(statement->otherwise))
        print_case(w, w->syntax->grammar->default_label, statement->otherwise);
    w->depth -= w->syntax->indents_cases;
}

static void print_for(EtWriter *w, const EtStmt *statement)
{
    const EtGrammar *grammar = w->syntax->grammar;
    EtSymbol *counter = statement->target->symbol;
    guint scope = w->locals->len;
    et_name_local(w, counter, "");
    const char *first = et_expr_as_number(w, statement->value);
    const char *upwards = g_str_equal(first, "0") ? grammar->count_from_zero : grammar->count_up;
    et_lines(w, statement->backwards ? grammar->count_down : upwards,
             et_declaration(w, counter->type, counter->spelling), counter->spelling, first,
             et_expr_as_number(w, statement->limit),
             et_expr_as_number(w, et_plus(statement->value, -1)));
    et_print_block(w, statement->body);
    et_close_scope(w, scope);
}

static void print_statement(EtWriter *w, const EtStmt *statement)
{
    const EtGrammar *grammar = w->syntax->grammar;
    const EtExpr *value = statement->value;
    switch (statement->kind) {
    case ET_STMT_COMMENT:
        et_mark(w, statement->subject, true);
        et_comment(w, statement->text);
        break;
    case ET_STMT_DO:
        et_lines(w, grammar->statement, et_expr(w, value));
        break;
    case ET_STMT_ASSIGN:
        et_lines(w, grammar->statement, assignment(w, statement->target, value));
        break;
    case ET_STMT_DECLARE:
        et_lines(w, grammar->local,
                 et_declaration(w, statement->target->type, statement->target->symbol->spelling),
                 et_expr_as(w, value, statement->target->type));
        break;
    case ET_STMT_RETURN:
        et_lines(w, grammar->statement,
                 value ? et_text(w, "return %s", et_expr_as(w, value, w->result)) : "return");
        break;
    case ET_STMT_IF:
        print_if(w, statement, grammar->when);
        break;
    case ET_STMT_SWITCH:
        print_switch(w, statement);
        break;
    case ET_STMT_WHILE:
        print_test(w, grammar->loop, value);
        et_print_block(w, statement->body);
        break;
    case ET_STMT_FOR:
        print_for(w, statement);
        break;
    }
    if (statement->body || statement->cases)
        et_lines(w, grammar->end);
}

/* A block's locals are named first, as C# and Godot object if an inner block has used the name. */
void et_print_block(EtWriter *w, const EtBlock *block)
{
    guint scope = w->locals->len;
    guint count = block ? block->statements->len : 0;
    for (guint i = 0; i < count; i++) {
        const EtStmt *statement = block->statements->pdata[i];
        if (statement->kind == ET_STMT_DECLARE)
            et_name_local(w, statement->target->symbol, "");
    }
    w->depth++;
    for (guint i = 0; i < count; i++)
        print_statement(w, block->statements->pdata[i]);
    if (et_block_is_empty(block))
        et_lines(w, w->syntax->grammar->nothing);
    w->depth--;
    et_close_scope(w, scope);
}
