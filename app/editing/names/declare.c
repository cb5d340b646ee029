#include "editing/names/declare.h"

#include "base/text.h"
#include "editing/names/uses.h"
#include "lang/lexer.h"
#include "lang/syntax.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const EtDocument *document;
    const EtDeclaration *event; /* whose parameters are visible, or NULL */
    GPtrArray *proposals;
} Guess;

static void proposal_free(gpointer data)
{
    EtProposal *proposal = data;
    g_free(proposal->name);
    g_clear_pointer(&proposal->params, g_array_unref);
    g_free(proposal);
}

static EtProposal *find_proposal(const Guess *guess, const char *name, bool event)
{
    for (guint i = 0; i < guess->proposals->len; i++) {
        EtProposal *proposal = guess->proposals->pdata[i];
        if ((proposal->kind == ET_KIND_EVENT) == event && g_str_equal(proposal->name, name))
            return proposal;
    }
    return NULL;
}

static EtProposal *propose(Guess *guess, EtKind kind, const char *name, const EtType *type)
{
    EtProposal *proposal = g_new(EtProposal, 1);
    *proposal = (EtProposal){kind, g_strdup(name), type};
    g_ptr_array_add(guess->proposals, proposal);
    return proposal;
}

static const EtDeclaration *find_declared(const Guess *guess, const char *name)
{
    return et_document_declaration(guess->document, et_find_named(guess->document, name));
}

static bool is_declared(const Guess *guess, const char *name)
{
    return et_is_reserved(name) || et_find_parameter(guess->event, name) >= 0 ||
           find_declared(guess, name);
}

static const EtType *type_of_name(const Guess *guess, const char *name)
{
    int position = et_find_parameter(guess->event, name);
    if (position >= 0)
        return et_declaration_param(guess->event, position)->type;
    if (g_str_equal(name, "dt") || g_str_equal(name, "elapsed"))
        return ET_TYPE_TIME;
    const EtDeclaration *declared = find_declared(guess, name);
    const EtProposal *proposal = find_proposal(guess, name, false);
    if (declared)
        return declared->type ? declared->type : ET_TYPE_BOOL;
    return proposal ? proposal->type : NULL;
}

static bool is_logical(EtOp op)
{
    return op == ET_OP_OR || op == ET_OP_AND || op == ET_OP_NOT;
}

static bool is_for_ints(EtOp op)
{
    return (op >= ET_OP_BIT_OR && op <= ET_OP_BIT_AND) || op == ET_OP_SHIFT_LEFT ||
           op == ET_OP_SHIFT_RIGHT || op == ET_OP_REMAINDER || op == ET_OP_COMPLEMENT;
}

static bool scales(EtOp op)
{
    return op == ET_OP_MULTIPLY || op == ET_OP_DIVIDE;
}

static const EtType *type_of(const Guess *guess, const EtNode *node);

/* The widest known type among the operands. */
static const EtType *operand_type(const Guess *guess, const EtNode *node)
{
    bool has_float = false, has_time = false, has_int = false, has_bool = false,
         has_unknown = false;
    for (int i = 0; i < node->n_kids; i++) {
        const EtType *type = type_of(guess, node->kids[i]);
        has_unknown |= !type;
        has_float |= type && type->is_float;
        has_time |= type && type->is_time;
        has_int |= type && type->is_whole;
        has_bool |= type && type->is_flag;
    }
    /* An unknown factor of a time is most likely a speed. */
    if (has_float || (has_time && has_unknown && scales(node->op)))
        return ET_TYPE_FLOAT;
    return has_time ? ET_TYPE_TIME : has_int ? ET_TYPE_INT : has_bool ? ET_TYPE_BOOL : NULL;
}

/* NULL if nothing in the expression tells. */
static const EtType *type_of(const Guess *guess, const EtNode *node)
{
    switch (node->kind) {
    case ET_NODE_LITERAL:
        return node->type;
    case ET_NODE_NAME:
        return type_of_name(guess, node->name);
    case ET_NODE_DT:
    case ET_NODE_ELAPSED:
        return ET_TYPE_TIME;
    case ET_NODE_IN:
        return ET_TYPE_BOOL;
    case ET_NODE_OPERATION:
        if (is_logical(node->op) || et_op_compares(node->op))
            return ET_TYPE_BOOL;
        if (is_for_ints(node->op) || node->op == ET_OP_INT)
            return ET_TYPE_INT;
        return node->op == ET_OP_LERP ? ET_TYPE_FLOAT : operand_type(guess, node);
    default:
        return NULL;
    }
}

static const EtType *storable(const EtType *type)
{
    return type && type->uses & ET_FOR_VARIABLE ? type : ET_TYPE_INT;
}

static const EtType *wanted_of_operands(const Guess *guess, const EtNode *node,
                                        const EtType *wanted)
{
    if (is_logical(node->op))
        return ET_TYPE_BOOL;
    if (is_for_ints(node->op))
        return ET_TYPE_INT;
    if (node->op == ET_OP_INT || node->op == ET_OP_LERP)
        return ET_TYPE_FLOAT;
    const EtType *known = operand_type(guess, node);
    if (et_op_compares(node->op) || wanted == ET_TYPE_BOOL)
        return known;
    return wanted == ET_TYPE_FLOAT || !known ? wanted : known;
}

static void visit(Guess *guess, const EtNode *node, const EtType *wanted);

/* A yes-or-no question that is only read is the host's to answer; anything else is kept here. */
static void visit_name(Guess *guess, const char *name, const EtType *type, bool assigned)
{
    if (is_declared(guess, name))
        return;
    EtKind kind = type == ET_TYPE_BOOL && !assigned ? ET_KIND_CONDITION : ET_KIND_VARIABLE;
    EtProposal *proposal = find_proposal(guess, name, false);
    if (!proposal) {
        propose(guess, kind, name, storable(type));
    } else if (proposal->kind != ET_KIND_ACTION) {
        if (assigned)
            proposal->kind = ET_KIND_VARIABLE;
        if (proposal->type == ET_TYPE_INT && (type == ET_TYPE_FLOAT || type == ET_TYPE_TIME))
            proposal->type = type;
    }
}

static GArray *guess_parameters(const Guess *guess, const EtNode *call)
{
    EtDeclaration holder = {0};
    for (int i = 0, number = 1; i < call->n_kids; i++) {
        const EtNode *argument = call->kids[i];
        const EtType *type = type_of(guess, argument);
        /* An event's parameter may not hide another name; an action's may repeat one. */
        bool borrows = call->kind == ET_NODE_CALL && argument->kind == ET_NODE_NAME;
        g_autofree char *name = g_strdup(type == ET_TYPE_STRING ? "text" : "value");
        if (borrows)
            et_text_set(&name, argument->name);
        while (et_is_reserved(name) || et_find_parameter(&holder, name) >= 0 ||
               (call->kind == ET_NODE_RAISE &&
                (find_declared(guess, name) || find_proposal(guess, name, false)))) {
            g_free(name);
            name = g_strdup_printf("value%d", ++number);
        }
        if (type == ET_TYPE_TIME)
            type = ET_TYPE_FLOAT;
        et_declaration_add_param(&holder, name, !type ? ET_TYPE_INT : type);
    }
    return holder.params;
}

static void visit_call(Guess *guess, const EtNode *node)
{
    bool raise = node->kind == ET_NODE_RAISE;
    EtKind kind = raise ? ET_KIND_EVENT : ET_KIND_ACTION;
    const EtDeclaration *callee = et_document_declaration(
        guess->document, et_document_find(guess->document, kind, node->name));
    for (int i = 0; i < node->n_kids; i++)
        visit(guess, node->kids[i],
              callee && i < et_declaration_n_params(callee) ? et_declaration_param(callee, i)->type
                                                            : NULL);
    bool lacking = raise ? !callee && node->n_kids > 0 && !et_event_is_built_in(node->name)
                         : !is_declared(guess, node->name);
    if (lacking && !find_proposal(guess, node->name, raise)) {
        GArray *params = guess_parameters(guess, node);
        propose(guess, kind, node->name, ET_TYPE_BOOL)->params = params;
    }
}

static void visit(Guess *guess, const EtNode *node, const EtType *wanted)
{
    switch (node->kind) {
    case ET_NODE_NAME:
        visit_name(guess, node->name, wanted, false);
        return;
    case ET_NODE_CALL:
    case ET_NODE_RAISE:
        visit_call(guess, node);
        return;
    case ET_NODE_ASSIGN:
        if (node->kids[0]->kind == ET_NODE_NAME)
            visit_name(guess, node->kids[0]->name, type_of(guess, node->kids[1]), true);
        visit(guess, node->kids[1], type_of(guess, node->kids[0]));
        return;
    case ET_NODE_OPERATION:
        wanted = wanted_of_operands(guess, node, wanted);
        break;
    default:
        wanted = ET_TYPE_BOOL; /* the test of an `if`; statements take no notice */
        break;
    }
    for (int i = 0; i < node->n_kids; i++)
        visit(guess, node->kids[i], wanted);
}

/* `wanted` is NULL for statements. */
static void visit_text(Guess *guess, const char *text, const EtType *wanted)
{
    if (et_text_is_blank(text))
        return;
    g_autoptr(EtNode) tree = !wanted ? et_parse_code(text, NULL) : et_parse_expression(text, NULL);
    if (tree)
        visit(guess, tree, wanted);
}

static void visit_record(Guess *guess, EtHandle handle)
{
    const EtState *state = et_document_state(guess->document, handle);
    const EtTransition *transition = et_document_transition(guess->document, handle);
    guess->event = et_sole_event(guess->document, handle);
    for (EtMoment moment = 0; state && moment < ET_N_MOMENTS; moment++)
        visit_text(guess, state->code[moment], NULL);
    if (transition) {
        visit_text(guess, transition->after, ET_TYPE_TIME);
        visit_text(guess, transition->guard, ET_TYPE_BOOL);
        visit_text(guess, transition->code, NULL);
    }
}

GPtrArray *et_undeclared(const EtDocument *document, EtHandle subject)
{
    Guess guess = {document, NULL, g_ptr_array_new_with_free_func(proposal_free)};
    visit_record(&guess, subject ? subject : ET_ROOT);
    for (EtKind kind = ET_KIND_STATE; !subject && kind <= ET_KIND_TRANSITION; kind++)
        ET_EACH (handle, et_document_all(document, kind))
            visit_record(&guess, handle);
    return guess.proposals;
}

char *et_signature(EtKind kind, const char *name, const EtType *type, const GArray *params)
{
    GString *text = g_string_new(name);
    guint n_params = params ? params->len : 0;
    if (kind == ET_KIND_VARIABLE || (kind == ET_KIND_CONDITION && type != ET_TYPE_BOOL))
        g_string_append_printf(text, ": %s", type->name);
    if (kind == ET_KIND_ACTION || n_params > 0) {
        g_string_append_c(text, '(');
        for (guint i = 0; i < n_params; i++)
            g_string_append_printf(text, "%s%s", i ? ", " : "",
                                   g_array_index(params, EtParameter, i).type->name);
        g_string_append_c(text, ')');
    }
    return g_string_free(text, FALSE);
}

char *et_proposal_describe(const EtProposal *proposal)
{
    g_autofree char *signature =
        et_signature(proposal->kind, proposal->name, proposal->type, proposal->params);
    switch (proposal->kind) {
    case ET_KIND_VARIABLE:
        return g_strdup_printf(_("Declare variable %s"), signature);
    case ET_KIND_CONDITION:
        return g_strdup_printf(_("Declare condition %s"), signature);
    case ET_KIND_ACTION:
        return g_strdup_printf(_("Declare action %s"), signature);
    default:
        return g_strdup_printf(_("Declare event %s"), signature);
    }
}

EtHandle et_declare(EtDocument *document, const EtProposal *proposal)
{
    EtDeclaration *declaration =
        et_document_declare(document, proposal->kind, proposal->name, proposal->type);
    for (guint i = 0; proposal->params && i < proposal->params->len; i++) {
        const EtParameter *parameter = &g_array_index(proposal->params, EtParameter, i);
        et_declaration_add_param(declaration, parameter->name, parameter->type);
    }
    return declaration->record.handle;
}

EtHandle et_declare_new(EtDocument *document, EtKind kind, EtHandle owner)
{
    static const char *const stems[ET_N_KINDS] = {
        [ET_KIND_VARIABLE] = "variable",
        [ET_KIND_CONDITION] = "condition",
        [ET_KIND_ACTION] = "action",
        [ET_KIND_EVENT] = "event",
    };
    g_auto(GStrv) events = kind == ET_KIND_EVENT ? et_event_names(document) : g_new0(char *, 1);
    g_autofree char *name = g_strdup(stems[kind]);
    for (int number = 2;
         et_find_named(document, name) || g_strv_contains((const char *const *)events, name);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s%d", stems[kind], number);
    }
    const EtType *type = kind == ET_KIND_VARIABLE ? ET_TYPE_INT : ET_TYPE_BOOL;
    EtHandle handle = et_document_declare(document, kind, name, type)->record.handle;
    et_document_set_owner(document, handle, owner);
    return handle;
}
