/* Functions, data and enumerations. */

#include "codegen/print/writer.h"

#include <string.h>

enum {
    LONGEST_COMMENTED = 88
};

const char *et_function_name(const EtSymbol *function)
{
    return (function->overrides ? function->overrides : function)->spelling;
}

/* NULL if its body is in the tree. */
static const char *text_of(const EtWriter *w, const EtSymbol *function)
{
    for (gsize list = 0;
         function->role >= ET_ROLE_PRIMITIVE && list < G_N_ELEMENTS(w->syntax->primitives); list++)
        for (const EtPrimitive *row = w->syntax->primitives[list]; row && row->body; row++)
            if (g_str_equal(row->name, function->name))
                return row->body;
    return function->text;
}

static bool is_unused(const EtWriter *w, const EtSymbol *function, const EtSymbol *parameter)
{
    return !text_of(w, function) && !et_block_uses(function->body, parameter);
}

const char *et_parameters(EtWriter *w, const EtSymbol *function, const char *first)
{
    g_autoptr(GString) text = g_string_new(et_form(w, first));
    for (guint i = 0; i < function->parameters->len; i++) {
        EtSymbol *parameter = function->parameters->pdata[i];
        const char *excuse = w->syntax->unused_name;
        et_name_local(w, parameter, excuse && is_unused(w, function, parameter) ? excuse : "");
        g_hash_table_insert(w->bound, (char *)parameter->name, (char *)parameter->spelling);
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "",
                               et_declaration(w, parameter->type, parameter->spelling));
    }
    return et_text(w, "%s", text->str);
}

static void print_body(EtWriter *w, const EtSymbol *function)
{
    const EtSyntax *syntax = w->syntax;
    const char *text = et_form(w, text_of(w, function));
    if (w->view.self && !function->pure && is_unused(w, function, NULL))
        et_lines(w, syntax->unused, "m");
    for (EtSymbol **parameter = (EtSymbol **)function->parameters->pdata; *parameter; parameter++)
        if (syntax->unused && is_unused(w, function, *parameter))
            et_lines(w, syntax->unused, (*parameter)->spelling);
    if (!*text)
        et_print_block(w, function->body);
    else
        et_lines(w, "    $1",
                 function->text && syntax->exactly ? et_form(w, syntax->exactly, text) : text);
}

void et_print_function(EtWriter *w, const EtSymbol *function, const char *form)
{
    const EtSyntax *syntax = w->syntax;
    et_part_functions(w);
    et_mark(w, function->subject, function->main_place);
    if (function->role != ET_ROLE_PUBLIC || !syntax->has_headers)
        (function->role <= ET_ROLE_METHOD ? et_document : et_comment)(w, function->comment);
    et_lines(w, syntax->grammar->function, et_form(w, form, syntax->head(w, function)));
    bool is_property = function->is_property && syntax->has_properties;
    w->depth += is_property;
    if (is_property)
        et_lines(w, syntax->grammar->function, "get");
    w->result = function->type;
    print_body(w, function);
    if (is_property)
        et_lines(w, syntax->grammar->end);
    w->depth -= is_property;
    et_lines(w, syntax->grammar->end);
    et_close_scope(w, 0);
}

void et_print_functions(EtWriter *w, const EtModule *module, EtRole first, EtRole last,
                        const char *form)
{
    for (EtRole role = first; role <= last; role++)
        ET_EACH_SYMBOL (function, module, role)
            et_print_function(w, function, form);
}

void et_print_prototype(EtWriter *w, const EtSymbol *function, const char *form)
{
    if (function->comment && function->role == ET_ROLE_PUBLIC)
        et_print_gap(w);
    if (function->role <= ET_ROLE_HOOK)
        et_document(w, function->comment);
    et_lines(w, form, w->syntax->head(w, function));
    et_close_scope(w, 0);
}

void et_print_prototypes(EtWriter *w, const EtModule *module, EtRole first, EtRole last,
                         const char *form)
{
    for (EtRole role = first; role <= last; role++)
        ET_EACH_SYMBOL (function, module, role)
            et_print_prototype(w, function, form);
}

static void print_commented(EtWriter *w, const EtSymbol *symbol, const char *line, bool may_trail)
{
    const EtSyntax *syntax = w->syntax;
    bool is_aside =
        symbol->role >= ET_ROLE_FIELD || (symbol->type->is_enumeration && syntax->trailing_comment);
    const EtCommentStyle *style = is_aside ? syntax->comment : syntax->documentation;
    if (symbol->comment && may_trail && syntax->trailing_comment && style == syntax->comment &&
        strlen(line) + strlen(symbol->comment) < LONGEST_COMMENTED) {
        et_print(
            w, "%s",
            et_form(w, syntax->trailing_comment, line, et_comment_text(w, style, symbol->comment)));
        return;
    }
    et_comment_in(w, style, symbol->comment);
    et_lines(w, "$1", line);
}

/* The constant's own value, as the constant may not be known where an array is declared. */
static const EtExpr *filling_of(const EtSymbol *array)
{
    const EtSymbol *constant = array->value ? array->value->symbol : NULL;
    return constant && constant->role == ET_ROLE_CONSTANT ? constant->value : NULL;
}

void et_print_datum(EtWriter *w, const EtSymbol *symbol, const char *form)
{
    bool is_list = g_str_has_suffix(form, "{") || g_str_has_suffix(form, "[");
    print_commented(w, symbol,
                    et_form(w, form, et_declaration(w, symbol->type, symbol->spelling),
                            symbol->value ? et_expr_as(w, symbol->value, symbol->type) : "0",
                            et_text(w, "%d", symbol->length), symbol->spelling,
                            et_type_name(w, symbol->type)),
                    !is_list);
    if (!is_list)
        return;
    g_autoptr(GString) values = g_string_new(NULL);
    for (int i = 0; i < symbol->length; i++)
        if (symbol->numbers)
            g_string_append_printf(values, " %d,", symbol->numbers[i]);
        else
            g_string_append_printf(values, " %s,", et_expr(w, filling_of(symbol)));
    w->depth++;
    et_print_wrapped(w, "", "", values->str + 1);
    w->depth--;
    et_lines(w, w->syntax->grammar->end_list);
    if (symbol->numbers)
        et_print_gap(w);
}

void et_print_data(EtWriter *w, EtRole role, const char *single, const char *array,
                   const char *list)
{
    ET_EACH_SYMBOL (symbol, w->module, role) {
        const char *several = symbol->numbers || filling_of(symbol) ? list : array;
        et_print_datum(w, symbol, symbol->length > 0 ? several : single);
    }
}

void et_print_enumerations(EtWriter *w, const char *opening, const char *last_member,
                           const char *closing)
{
    const EtProgram *program = w->program;
    const struct {
        EtSymbol *const *members; /* some may be NULL */
        int count;
        const EtSymbol *last;
    } enumerations[] = {
        {program->states, program->plan->n_states, program->state_count},
        {program->events, program->plan->n_events, program->event_count},
        {program->statuses, ET_N_CODE_STATUSES - 1, program->statuses[ET_N_CODE_STATUSES - 1]},
        {program->changes, ET_N_CHANGES - 1, program->changes[ET_N_CHANGES - 1]},
    };
    for (gsize e = 0; e < G_N_ELEMENTS(enumerations) && enumerations[e].last; e++) {
        const EtSymbol *last = enumerations[e].last;
        const char *name = et_own_type_name(w, last->type);
        /* Timers are numbered after the events, so those stay as wide as an int. */
        const char *storage =
            et_type_name(w, last->type == ET_CODE_EVENT ? ET_CODE_INDEX
                                                        : et_narrowest_type(enumerations[e].count));
        et_lines(w, opening, name, storage);
        w->depth++;
        for (int i = 0; i < enumerations[e].count; i++) {
            const EtSymbol *member = enumerations[e].members[i];
            if (member)
                print_commented(w, member, et_text(w, "%s,", member->spelling), true);
        }
        print_commented(w, last, et_form(w, last_member, last->spelling), true);
        w->depth--;
        et_lines(w, closing, name, storage);
    }
}
